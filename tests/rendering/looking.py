"""Ways to look at a picture: its pixels, what its stamps cover, and how other eyes see its colours."""

import re
from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

from rendering.art.palette import OPAQUE

# In linear RGB. The three dichromacies are from Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "typical": np.eye(3),
    "greyscale": np.array([[0.2126, 0.7152, 0.0722]] * 3),
    "protanopia": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    "deuteranopia": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "tritanopia": np.array([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
}


def opened(data):
    return Image.open(BytesIO(data))


def pixels(data):
    return np.asarray(opened(data).convert("RGB"))


def durations(data):
    """Of a GIF's frames. Read from their control blocks, since decoding every frame is slow."""
    blocks = re.findall(rb"\x21\xf9\x04\x05(..).\x00\x2c", data, re.DOTALL)
    return [10 * int.from_bytes(hundredths, "little") for hundredths in blocks]


def frames(data):
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(opened(data))]


def light(colours, eyes):
    """The linear light that these eyes get from sRGB colours."""
    srgb = np.asarray(colours) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return (linear @ EYES[eyes].T).clip(0, 1)


def contrast(one, other, eyes):
    """As WCAG measures it, from 1 to 21."""
    dark, bright = sorted(light([one, other], eyes) @ EYES["greyscale"][0])
    return (bright + 0.05) / (dark + 0.05)


def bounds(stamps):
    """Left, top, right and bottom of all that the stamps cover."""
    corners = []
    for sprite, left, top in stamps:
        rows, columns = np.nonzero(sprite.pixels >> 8)
        corners.append((left + columns.min(), top + rows.min(), left + columns.max(), top + rows.max()))
    return (*np.min(corners, axis=0)[:2], *np.max(corners, axis=0)[2:] + 1)


def overlap(ones, others):
    """How many pixels both groups of stamps cover solidly."""
    count = 0
    for one in ones:
        for other in others:
            left, top = max(one.left, other.left), max(one.top, other.top)
            a, b = (each.sprite.pixels[top - each.top :, left - each.left :] for each in (one, other))
            height, width = min(len(a), len(b)), min(a.shape[1], b.shape[1])
            if height and width:
                count += (np.minimum(a[:height, :width], b[:height, :width]) >> 8 == OPAQUE).sum()
    return count

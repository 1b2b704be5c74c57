"""Outlines, as arrays of complex points x + yj, so that moving one is a sum and turning it a product."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Shape = NDArray[np.complexfloating]

_ALONG = np.linspace(0, 1, 13)
_CIRCLE = np.exp(2j * np.pi * np.arange(48) / 48)


def curve(*controls: complex) -> Shape:
    """A Bézier curve."""
    points = np.array(controls, complex)[:, None]
    while len(points) > 1:
        points = points[:-1] * (1 - _ALONG) + points[1:] * _ALONG
    shape: Shape = points[0]
    return shape


@lru_cache(maxsize=256)
def path(svg: str) -> Shape:
    """An SVG path of the commands M, L, Q and C."""
    outline: list[complex] = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]*)", svg):
        points = [complex(*map(float, pair.split(","))) for pair in arguments.split()]
        outline.extend(points if command in "ML" else curve(outline[-1], *points)[1:])
    return np.array(outline)


def polygon(*corners: complex) -> Shape:
    return np.array(corners, complex)


def stretch(shape: Shape, across: float, down: float) -> Shape:
    return np.asarray(shape.real * across + 1j * shape.imag * down)


def turn(degrees: float) -> complex:
    return complex(np.exp(1j * np.radians(degrees)))


def oval(centre: complex, across: float, down: float | None = None, tilt: float = 0) -> Shape:
    circle = _CIRCLE if across > 10 else _CIRCLE[::3]
    return centre + stretch(circle, across, down or across) * turn(tilt)


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    corners = polygon(right + 1j * bottom, left + 1j * bottom, left + 1j * top, right + 1j * top)
    if not radius:
        return corners
    arcs = polygon(1, 1j, -1, -1j)[:, None] * _CIRCLE[:13:2] * radius
    return (corners[:, None] + arcs).ravel()


def star(points: int, inner: float, outer: float) -> Shape:
    return polygon(*(turn(180 * n / points - 90) * (inner if n % 2 else outer) for n in range(2 * points)))


def limb(spine: Shape, first: float, last: float) -> Shape:
    """A tube with round ends, whose radius tapers from `first` to `last`."""
    heading = np.gradient(spine)
    side = -1j * heading / abs(heading) * np.linspace(first, last, len(spine))
    cap = _CIRCLE[4:24:4]
    return np.concatenate(
        [spine + side, spine[-1] + side[-1] * cap, (spine - side)[::-1], spine[0] - side[0] * cap]
    )


def points_along(line: Shape, stride: float) -> list[tuple[complex, float]]:
    """Evenly spaced points along a line, each with the line's heading there in degrees."""
    walked = np.concatenate([[0], abs(np.diff(line)).cumsum()])
    points = np.interp(np.arange(0, walked[-1], stride), walked, line)
    return list(zip(points.tolist(), np.degrees(np.angle(np.gradient(points))).tolist(), strict=True))

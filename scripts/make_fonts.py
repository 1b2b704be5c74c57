# /// script
# dependencies = ["fonttools>=4.55"]
# ///
"""Make the fallback fonts in rendering/fonts, their licence, and the table of what each font covers.

    apt-get install fonts-noto-core fonts-noto-cjk
    uv run scripts/make_fonts.py /usr/share/fonts

The fonts are large, so commit them again only when they gain something.
"""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "rendering" / "fonts"
SCRIPTS = [
    *("", "Arabic", "Hebrew", "Armenian", "Georgian", "Ethiopic", "Thai", "Lao", "Khmer", "Myanmar"),
    *("Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Kannada", "Malayalam", "Sinhala", "Tamil", "Telugu"),
]
"""The first, plain Noto Sans, has Vietnamese, Greek and the rest of Latin and Cyrillic."""


def is_korean(code: int) -> bool:
    return 0x1100 <= code <= 0x11FF or 0x3131 <= code <= 0x318E or 0xAC00 <= code <= 0xD7A3 or code == 0x20


def is_chinese_or_japanese(code: int) -> bool:
    """Kana, Bopomofo, punctuation, the main block of Han, and the rarer Han used in Japan and Hong Kong."""
    if 0x3000 <= code <= 0x312F or 0x4E00 <= code <= 0x9FFF or 0xFF01 <= code <= 0xFF60:
        return True
    if 0x25A0 <= code <= 0x266F or code in (0x20, ord("𠮷")):  # Shapes and stars, and a common surname's Han.
        return True
    return code >= 0x3400 and any(chr(code).encode(each, "ignore") for each in ("euc_jis_2004", "big5hkscs"))


def cut(source: Path, name: str, wanted: Callable[[int], bool] | None = None) -> Path:
    """Save a font without its hinting. With `wanted`, keep only those characters, in their default forms."""
    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=["*"], font_number=0)
    options.layout_features = ["kern"] if wanted else ["*"]
    font = subset.load_font(source, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=filter(wanted, font.getBestCmap()))
    subsetter.subset(font)
    subset.save_font(font, FONTS / name, options)
    return FONTS / name


def edges(codes: Iterable[int]) -> list[int]:
    """Where each range of code points starts, and where it stops."""
    covered = set(codes)
    return sorted(covered ^ {code + 1 for code in covered})


def main(installed: Path) -> None:
    noto = installed / "truetype" / "noto"
    cjk = installed / "opentype" / "noto" / "NotoSansCJK-Bold.ttc"  # Its first face has the Japanese forms.
    made = [cut(noto / f"NotoSans{script}-Bold.ttf", f"NotoSans{script}.ttf") for script in SCRIPTS]
    made += [cut(cjk, "NotoSansHan.otf", is_chinese_or_japanese), cut(cjk, "NotoSansHangul.otf", is_korean)]

    rows = (
        f' "{f.name}": {json.dumps(edges(TTFont(f).getBestCmap()))}' for f in (FONTS / "Rubik.ttf", *made)
    )
    (FONTS / "coverage.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")

    notices = sorted({TTFont(file)["name"].getDebugName(0) for file in made})
    licence = (FONTS / "OFL.txt").read_text("utf-8")
    terms = licence[licence.index("This Font Software is licensed") :]
    heading = "The NotoSans files in this folder are subsets of Noto Sans Bold and Noto Sans CJK JP Bold."
    (FONTS / "OFL-Noto.txt").write_text("\n".join([heading, "", *notices, "", terms]), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

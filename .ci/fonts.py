"""Cuts the charts' fonts down from DejaVu Sans 2.37, which Debian has as fonts-dejavu-core.

    python .ci/fonts.py /usr/share/fonts/truetype/dejavu

Hints and shaping go, since the charts use neither.
"""

import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path

from fontTools import subset, ttLib  # type: ignore[import-untyped]

FONTS = Path(__file__).resolve().parent.parent / "src/report/chart/fonts"
SYMBOLS = "−≈≠≤≥←↑→↓™№★☆✓⚀⚁⚂⚃⚄⚅"


def is_regular(letter: str) -> bool:
    """The letters, marks, numbers, punctuation and money of every script."""
    kind = unicodedata.category(letter)
    is_text = kind[0] in "LMNPZ" or kind == "Sc"
    return letter < "\u0300" or letter in SYMBOLS or (is_text and letter <= "\uffff")


def is_bold(letter: str) -> bool:
    """Latin, Greek, Cyrillic and punctuation. The regular face stands in for the rest."""
    spans = ["\u0000\u017f", "\u0384\u03ce", "\u0400\u045f", "\u2010\u202f"]
    return letter == "−" or any(span[0] <= letter <= span[1] for span in spans)


def cut(source: Path, is_kept: Callable[[str], bool], name: str) -> None:
    options = subset.Options(hinting=False, legacy_kern=True, notdef_outline=True)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM"]

    font = ttLib.TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=[code for code in font.getBestCmap() if is_kept(chr(code))])
    cutter.subset(font)
    font.save(FONTS / name)


if __name__ == "__main__":
    cut(Path(sys.argv[1]) / "DejaVuSans.ttf", is_regular, "regular.ttf")
    cut(Path(sys.argv[1]) / "DejaVuSans-Bold.ttf", is_bold, "bold.ttf")

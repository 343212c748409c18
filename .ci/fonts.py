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
SYMBOLS = "ᵃᵇᶜ−≈≠≤≥←↑→↓™№★☆✓✔✗✘⚀⚁⚂⚃⚄⚅♠♣♥♦♡♀♂⚔☠⚠⚡●○■□▲▼►◆◇①②③④⑤⑥⑦⑧⑨⑩∞√⇒↔"

NOT_IN_NAMES = [
    "\u1d00\u1dff",  # phonetic signs
    "\u2100\u214f",  # letters of mathematics
    "\u2460\u2bff",  # ornaments
    "\ua700\ua71f",  # tone marks
    "\ufb50\ufeff",  # Arabic's joined forms, which only shaping would use
    "\U00010000\U0010ffff",  # more mathematics, and pictures
]
IN_BOLD = [
    "\u0000\u017f",  # Latin
    "\u0384\u03ce",  # Greek
    "\u0400\u045f",  # Cyrillic
    "\u2010\u202f",  # punctuation
]


def is_among(letter: str, spans: list[str]) -> bool:
    return any(span[0] <= letter <= span[1] for span in spans)


def is_regular(letter: str) -> bool:
    """The letters, marks, numbers, punctuation and money of every script."""
    kind = unicodedata.category(letter)
    is_text = kind[0] in "LMNPZ" or kind == "Sc"
    return letter < "\u0300" or letter in SYMBOLS or (is_text and not is_among(letter, NOT_IN_NAMES))


def is_bold(letter: str) -> bool:
    """The regular face stands in for the rest."""
    return letter == "−" or is_among(letter, IN_BOLD)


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

"""The type and the page of each style, which every format follows."""

from dataclasses import dataclass

from PySide6.QtGui import QFont, QFontMetricsF

from bpdesk.charts.language import CHINESE_FONTS
from bpdesk.charts.theme import LIGHT, blend

A4_MILLIMETRES = (210, 297)


@dataclass(frozen=True)
class Look:
    """Sizes are in points. Each list of fonts starts with the one that Windows has.

    A `formal` page has three-line tables, captions below figures, a centred title and indented paragraphs.
    """

    formal: bool
    margin_millimetres: int
    latin_fonts: tuple[str, ...]
    chinese_fonts: tuple[str, ...]
    title: float
    heading: float
    body: float
    caption: float
    cell: float
    ink: str = LIGHT.text
    muted: str = LIGHT.muted
    accent: str = LIGHT.accent

    @property
    def text_millimetres(self) -> int:
        return A4_MILLIMETRES[0] - 2 * self.margin_millimetres


SERIF_FONTS = ("Times New Roman", "Liberation Serif", "Times", "DejaVu Serif")
_SONG_FONTS = ("宋体", "SimSun", "Songti SC", "Noto Serif CJK SC")
_BLACK = "#000000"
LOOKS = {
    "full": Look(False, 20, ("Calibri",), CHINESE_FONTS, 20, 13, 9.5, 8.5, 7.5),
    "summary": Look(False, 20, ("Calibri",), CHINESE_FONTS, 20, 13, 10, 9, 8.5),
    "paper": Look(True, 25, SERIF_FONTS, _SONG_FONTS, 16, 12, 10.5, 9, 9, _BLACK, _BLACK, _BLACK),
}


def digit_ems() -> float:
    """How wide a digit is in the font that the report is being set in: 0.5 in Times, and more in its stand-ins."""
    font = QFont()
    font.setPixelSize(1000)
    return QFontMetricsF(font).horizontalAdvance("0") / font.pixelSize()


def tint(tone: str) -> str:
    return blend(LIGHT.surface, LIGHT.colour("accent" if tone == "info" else tone), 0.13)

"""What a report is made of. All text in these is plain text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bpdesk.charts.base import Figure
from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.base.editing import edited
from bpdesk.charts.files import PrintSettings, render_png
from bpdesk.charts.theme import LIGHT, blend
from bpdesk.core.messages import format_number, tr, width_in_digits
from bpdesk.data.table import Column, Table
from bpdesk.project.figure_edits import FigureEdits

_MOST_ROWS = 40
_MOST_COLUMNS, _MOST_COLUMNS_IN_ALL = 10, 40
_MOST_LETTERS = 100
_MOST_BULLETS = 20
_FEW_PANELS = 3
_WIDTH_MILLIMETRES = 170
_DPI = 200
# Chinese can wrap anywhere.
_WORD = re.compile(r"[^\s\u2e80-\uffff]+")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    """With a `tone` (info, good, warning or danger) it stands out in a tinted box."""

    text: str
    tone: str = ""


@dataclass(frozen=True)
class Bullets:
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]

    def shares(self) -> list[float]:
        """Of the width, by column. Each gets room for its longest word, and what is left goes to those that wrap."""
        least, most = zip(*(_widths(texts) for texts in zip(self.header, *self.rows, strict=True)), strict=True)
        spare = min(max(_MOST_LETTERS - sum(least), 0) / max(sum(most) - sum(least), 1), 1)
        widths = [low + spare * (high - low) for low, high in zip(least, most, strict=True)]
        return [width / sum(widths) for width in widths]


@dataclass(frozen=True)
class Picture:
    """`aspect` is height over width; it fills the width of the text."""

    caption: str
    drawing: Drawing
    aspect: float
    __match_args__ = ("caption", "png", "aspect")

    def edited(self, figures: Mapping[str, FigureEdits]) -> "Picture":
        """With the user's edits. A title of their own is the caption."""
        drawing = edited(self.drawing, figures)
        retitled = drawing.title not in ("", self.drawing.title)
        return Picture(drawing.title if retitled else self.caption, drawing, self.aspect)

    @property
    def png(self) -> bytes:
        sheet = PrintSettings(_WIDTH_MILLIMETRES, _WIDTH_MILLIMETRES * self.aspect, _DPI, text_points=8.5, titled=False)
        return render_png(self.drawing, sheet)


Block = Heading | Paragraph | Bullets | Grid | Picture


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    language: str
    blocks: tuple[Block, ...]


def tint(tone: str) -> str:
    return blend(LIGHT.surface, LIGHT.colour("accent" if tone == "info" else tone), 0.13)


def bullets(lines: Sequence[object]) -> list[Bullets]:
    shown = [str(line) for line in lines[:_MOST_BULLETS]]
    if len(lines) > len(shown):
        shown.append(tr("{count} more", count=len(lines) - len(shown)))
    return [Bullets(tuple(shown))] if shown else []


def picture(drawing: Drawing, caption: str = "", aspect: float | None = None) -> Picture:
    """The drawing's title is the caption, unless another is given."""
    few_panels = isinstance(drawing, Figure) and len(drawing.panels) <= _FEW_PANELS
    aspect = aspect or min(drawing.aspect(), 0.5 if few_panels else 0.75)
    return Picture(caption or drawing.title, drawing, aspect)


def grids(caption: str, table: Table, most_rows: int = _MOST_ROWS) -> list[Grid]:
    """A table cut to fit a page: its first rows, and its columns in several grids that each repeat the first."""
    rows = range(min(table.rows, most_rows))
    if len(rows) < table.rows:
        caption = tr("{caption} (the first {shown} of {rows} rows)", caption=caption, shown=len(rows), rows=table.rows)
    first, *others = [(column, [_text(column, row) for row in rows]) for column in table.columns[:_MOST_COLUMNS_IN_ALL]]
    pages = [[first]]
    for other in others:
        letters = sum(_widths([column.name, *cells])[0] for column, cells in (*pages[-1], other))
        squeeze = 10 if other is others[-1] else 0  # rather than a further grid of one column
        if len(pages[-1]) > 1 and (len(pages[-1]) == _MOST_COLUMNS or letters > _MOST_LETTERS + squeeze):
            pages.append([first])
        pages[-1].append(other)
    return [
        Grid(
            tr("{caption} (continued)", caption=caption) if number else caption,
            tuple(column.name for column, _ in page),
            tuple(zip(*(cells for _, cells in page), strict=True)),
            tuple(column.kind == "number" for column, _ in page),
        )
        for number, page in enumerate(pages)
    ]


def _text(column: Column, row: int) -> str:
    return format_number(column.values[row]) if column.kind == "number" else column.text(row)


def _widths(texts: Sequence[str]) -> tuple[float, float]:
    """A column's width in letters, with its heading first: if every text wraps, and if none does."""
    words = [word for text in texts[1:] for word in _WORD.findall(text)]
    # The heading is bold, and so wider.
    least = max([4, *map(len, words), *(1.15 * len(word) for word in _WORD.findall(texts[0]))])
    most = max(least, *map(width_in_digits, texts))
    return min(least, 30) + 2, min(most, 45) + 2

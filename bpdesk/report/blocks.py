"""What a report is made of. All text in these is plain text, apart from the marks of `inline`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bpdesk.charts.base import Figure
from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.base.editing import edited
from bpdesk.charts.files import PrintSettings, render_png
from bpdesk.core.messages import format_number, tr, width_in_digits
from bpdesk.data.table import Column, Table
from bpdesk.project.figure_edits import FigureEdits
from bpdesk.report.decimals import even_decimals, halves, widest_halves, with_minus
from bpdesk.report.inline import unmarked
from bpdesk.report.looks import Look
from bpdesk.report.maths import Formula

_MOST_ROWS = 40
_MOST_COLUMNS, _MOST_COLUMNS_IN_ALL = 10, 40
_MOST_LETTERS = 100
_POINTS_PER_MILLIMETRE, _SMALLEST_POINTS = 72 / 25.4, 6.0
_CAPITAL_DIGITS = 1.4
_MOST_BULLETS = 20
_FEW_PANELS = 3
_MOSTLY = 0.6
_BLANKS = ("", "–")
_DPI, _FORMAL_DPI = 200, 300
# Chinese can wrap anywhere.
_WORD = re.compile(r"[^\s\u2e80-\uffff]+")


@dataclass(frozen=True)
class Heading:
    text: str
    new_page: bool = False


@dataclass(frozen=True)
class Paragraph:
    """With a `tone` (info, good, warning or danger) it stands out in a tinted box."""

    text: str
    tone: str = ""


@dataclass(frozen=True)
class Bullets:
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Equation:
    formula: Formula
    number: int = 0


@dataclass(frozen=True)
class Grid:
    """`numbers` has each column's values, or None for text. `lead` is the sentence by which a paper introduces it.

    A paper gives it a `label`, such as Table 2. One that `continues` the last has more columns of the same table.
    """

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numbers: tuple[tuple[float, ...] | None, ...]
    lead: str = ""
    label: str = ""
    continues: bool = False

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        return [tuple(row[index] for row in self.rows) for index in range(len(self.header))]

    @cached_property
    def numeric(self) -> list[bool]:
        """By column, whether it holds numbers, even as text."""
        return [
            numbers is not None
            or sum(halves(cell) is not None for cell in cells) > _MOSTLY * sum(cell not in _BLANKS for cell in cells)
            for numbers, cells in zip(self.numbers, self.columns, strict=True)
        ]

    @cached_property
    def extents(self) -> list[tuple[float, float]]:
        """By column, how far its numbers reach to the left and to the right of the decimal point, in digits."""
        return [widest_halves(cells) for cells in self.columns]

    def inset(self, column: int, cell: str) -> float | None:
        """How many digits right of its column's centre a number ends, so that the points align. None for other text."""
        if not self.numeric[column] or halves(cell) is None:
            return None
        left, right = self.extents[column]
        return (left - right) / 2 + widest_halves([cell])[1]

    def with_even_decimals(self) -> "Grid":
        columns = [
            even_decimals(numbers) if numbers else tuple(with_minus(cell) if halves(cell) else cell for cell in cells)
            for numbers, cells in zip(self.numbers, self.columns, strict=True)
        ]
        return replace(self, rows=tuple(zip(*columns, strict=True)))

    def fitted(self, look: Look, digit_ems: float) -> tuple[float, list[float]]:
        """The size of its type, and each column's share of the width, in a font whose digits are so wide.

        Each column gets room for its longest word or number, in smaller type if need be. What is left goes to those
        that wrap.
        """
        least, most = zip(*(_widths(texts) for texts in zip(self.header, *self.rows, strict=True)), strict=True)
        room = look.text_millimetres * _POINTS_PER_MILLIMETRE / (look.cell * digit_ems)
        spare = min(max(room - sum(least), 0) / max(sum(most) - sum(least), 1), 1)
        widths = [low + spare * (high - low) for low, high in zip(least, most, strict=True)]
        points = math.floor(2 * look.cell * min(room / sum(least), 1)) / 2  # Word has half points.
        return max(points, _SMALLEST_POINTS), [width / sum(widths) for width in widths]


@dataclass(frozen=True)
class Picture:
    """`aspect` is height over width; it fills the width of the text. `lead` and `label` are as for a `Grid`."""

    caption: str
    drawing: Drawing
    aspect: float
    lead: str = ""
    label: str = ""

    def edited(self, figures: Mapping[str, FigureEdits]) -> "Picture":
        """With the user's edits. A title of their own is the caption."""
        drawing = edited(self.drawing, figures)
        retitled = drawing.title not in ("", self.drawing.title)
        return replace(self, caption=drawing.title if retitled else self.caption, drawing=drawing)

    def png(self, look: Look) -> bytes:
        width, dpi = look.text_millimetres, _FORMAL_DPI if look.formal else _DPI
        points = look.caption + 0.5 * look.formal  # Times runs small.
        return render_png(self.drawing, PrintSettings(width, width * self.aspect, dpi, points, titled=False))


Block = Heading | Paragraph | Bullets | Equation | Grid | Picture


@dataclass(frozen=True)
class Report:
    title: str
    author: str
    subtitle: str
    language: str
    look: Look
    blocks: tuple[Block, ...]


def full_caption(block: Grid | Picture) -> str:
    return f"{block.label}\u2002{block.caption}" if block.label else block.caption


def bullets(lines: Sequence[object]) -> list[Bullets]:
    shown = [str(line) for line in lines[:_MOST_BULLETS]]
    if len(lines) > len(shown):
        shown.append(tr("{count} more", count=len(lines) - len(shown)))
    return [Bullets(tuple(shown))] if shown else []


def picture(drawing: Drawing, lead: str, caption: str = "", aspect: float | None = None) -> Picture:
    """The drawing's title is the caption, unless another is given."""
    few_panels = isinstance(drawing, Figure) and len(drawing.panels) <= _FEW_PANELS
    aspect = aspect or min(drawing.aspect(), 0.5 if few_panels else 0.75)
    return Picture(caption or drawing.title, drawing, aspect, lead)


def grids(caption: str, table: Table, lead: str, most_rows: int | None = _MOST_ROWS) -> list[Grid]:
    """A table cut to fit a page: its first rows, and its columns in several grids that each repeat the first.

    With no `most_rows`, every row and column is kept.
    """
    rows = range(min(table.rows, most_rows or table.rows))
    if len(rows) < table.rows:
        caption = tr("{caption} (the first {shown} of {rows} rows)", caption=caption, shown=len(rows), rows=table.rows)
    columns = table.columns[:_MOST_COLUMNS_IN_ALL] if most_rows else table.columns
    first, *others = [(column, [_text(column, row) for row in rows]) for column in columns]
    pages = [[first]]
    for other in others:
        letters = sum(_widths([column.name, *cells])[0] for column, cells in (*pages[-1], other))
        squeeze = 10 if other is others[-1] else 0  # rather than a further grid of one column
        if len(pages[-1]) > 1 and (len(pages[-1]) == _MOST_COLUMNS or letters > _MOST_LETTERS + squeeze):
            pages.append([first])
        pages[-1].append(other)
    found = []
    for number, page in enumerate(pages):
        # A continuation does not repeat the rows for which it has nothing.
        kept = [row for row in rows if not number or any(cells[row] for _, cells in page[1:])] or list(rows)
        found.append(
            Grid(
                tr("{caption} (continued)", caption=caption) if number else caption,
                tuple(column.name for column, _ in page),
                tuple(tuple(cells[row] for _, cells in page) for row in kept),
                tuple(tuple(c.values[kept].tolist()) if c.kind == "number" else None for c, _ in page),
                lead,
                continues=bool(number),
            )
        )
    return found


def pairs_grid(
    caption: str, header: tuple[str, str], pairs: Sequence[tuple[str, str]], across: int, lead: str = ""
) -> Grid:
    """Names and their values, running down so many pairs of columns."""
    down = math.ceil(len(pairs) / across)
    padded = [*pairs, *[("", "")] * (across * down - len(pairs))]
    rows = tuple(tuple(text for pair in padded[row::down] for text in pair) for row in range(down))
    return Grid(caption, header * across, rows, (None, None) * across, lead)


def _text(column: Column, row: int) -> str:
    return (
        format_number(column.values[row]) if column.kind == "number" and row not in column.unread else column.text(row)
    )


def _widths(texts: Sequence[str]) -> tuple[float, float]:
    """A column's width in letters, with its heading first: if every text wraps, and if none does."""
    texts = [unmarked(text) for text in texts]
    words = [word for text in texts[1:] for word in _WORD.findall(text)]
    # The heading is bold, and so wider.
    heading = (1.15 * _word_width(word) for word in _WORD.findall(texts[0]))
    least = max([4, sum(widest_halves(texts[1:])), *map(_word_width, words), *heading])
    most = max(least, *map(width_in_digits, texts))
    return min(least, 30) + 2, min(most, 45) + 2


def _word_width(word: str) -> float:
    return sum(_CAPITAL_DIGITS if letter.isupper() else 1 for letter in word)

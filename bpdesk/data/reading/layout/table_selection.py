"""Which of a file's sheets and blocks is the table, and which way round it lies."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import groupby

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.names import ID, words
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.layout.blocks import Block
from bpdesk.data.reading.layout.cuts import find_blocks
from bpdesk.data.reading.layout.sheet_marks import without_uncalculated
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, ReadOptions, count_expected
from bpdesk.data.reading.types.cell_type import CellType, is_text, is_value
from bpdesk.data.table import fold_name

_FEWEST_USABLE_ROWS = 5
_MOST_CANDIDATES = 60
_LEAST_SHARE_FILLED = 0.3
_MOST_LIST_ROWS, _MOST_LIST_COLUMNS = 100, 3
_MOST_SHARE_CLASHING, _LEAST_SHARE_REGULAR = 0.25, 0.7
_MOST_SHARE_OF_DETAILS = 0.1  # Of the cells of the table below them.
_MOST_VARIABLES_IN_ROWS = 500
_NEARLY_ALL = 0.9
_LEAST_SIZE_SPREAD = 0.3  # In powers of ten, between rows that are different variables.


class TableQuality(IntEnum):
    """Lists, prose, calculations and blank forms are not tables. A small table has too few rows to learn from."""

    NOT_A_TABLE = 0
    SMALL = 1
    USABLE = 2


@dataclass(frozen=True, eq=False)
class Candidate:
    layout: Layout
    sheet: str | None
    notes: tuple[Message, ...] = ()

    @cached_property
    def cells(self) -> int:
        return int(self.layout.block.counts[self.layout.is_sample].sum())

    @cached_property
    def quality(self) -> TableQuality:
        layout, block = self.layout, self.layout.block
        rows, columns = len(layout.rows), len(layout.used_columns)
        if columns < 2 or not rows or self.cells < _LEAST_SHARE_FILLED * rows * columns:
            return TableQuality.NOT_A_TABLE
        if not block.value_columns.any():
            codes = block.grid.codes[np.ix_(layout.rows[:200], block.columns)]
            has_levels = sum(len(set(column.tolist())) <= len(column) / 2 for column in codes.T) >= 2
            return TableQuality.USABLE if has_levels and rows >= _FEWEST_USABLE_ROWS else TableQuality.NOT_A_TABLE
        if rows < _MOST_LIST_ROWS and not self._is_consistent():
            return TableQuality.NOT_A_TABLE
        if rows >= _FEWEST_USABLE_ROWS:
            return TableQuality.USABLE
        return TableQuality.SMALL if sum(map(bool, layout.names.names)) > columns / 2 else TableQuality.NOT_A_TABLE

    def _is_consistent(self) -> bool:
        """Whether columns keep to their types. In a list of settings they do not, and the lines differ in length."""
        layout, block = self.layout, self.layout.block
        clashes = block.clashes[layout.is_sample & ~(block.is_keyed & block.value_columns[0])].sum()
        if clashes > _MOST_SHARE_CLASHING * (clashes + block.fitting[layout.is_sample].sum()):
            return False
        fields = block.grid.fields
        if fields is None or block.value_columns[layout.used_columns].mean() > 1 / 2:
            return True
        return bool(np.bincount(fields[layout.rows]).max() >= _LEAST_SHARE_REGULAR * len(layout.rows))

    def describes(self, table: "Candidate") -> bool:
        """Whether these are details above a text file's table: a record or two, or settings, under other names."""
        layout, other = self.layout, table.layout
        if layout.block.grid.fields is None or layout.rows[-1] > other.rows[0]:
            return False
        is_brief = self.quality == TableQuality.SMALL or layout.block.value_columns[layout.used_columns].mean() < 1 / 2
        is_slight = self.cells < _MOST_SHARE_OF_DETAILS * table.cells or len(layout.rows) == 1
        is_slight |= self.cells < table.cells and layout.block.value_columns.sum() < 2
        return is_brief and is_slight and len({*layout.names.names} & {*other.names.names} - {""}) < 2

    @property
    def is_list(self) -> bool:
        """Names with a value each, as the details above an instrument's export are."""
        layout = self.layout
        is_narrow = len(layout.used_columns) <= _MOST_LIST_COLUMNS or not layout.header
        return is_narrow and len(layout.rows) < _MOST_LIST_ROWS and layout.block.value_columns.sum() < 2

    def label(self, with_sheet: bool) -> Message:
        layout = self.layout
        size = f"{layout.span} ({len(layout.rows)} × {len(layout.used_columns)})"
        parts = (self.sheet if with_sheet else "", size, layout.title)
        return Message("part.table_label", "{table}", table=" · ".join(filter(None, parts)))


def choose_table(grids: Iterable[tuple[str | None, Grid]], options: ReadOptions, expected: Expected) -> Candidate:
    """The first usable table in these sheets, whose later ones are not read. If others are as likely, ask."""
    everything: list[Candidate] = []
    for sheet, grid in grids:
        found = _candidates(grid, sheet, options, expected)
        everything += found
        if any(_ends_the_search(each, expected) for each in found):
            break
    if not everything:
        if options.range:
            raise BpdeskError("empty_file", "The range {range} is empty.", range=options.range)
        raise BpdeskError("empty_file", "The file is empty: it holds no table.")
    best = max(each.layout.matches(expected) for each in everything)
    alternatives = _alternatives([each for each in everything if each.layout.matches(expected) == best])
    if len(alternatives) > 1:
        raise _several_tables(alternatives, options)
    chosen = alternatives[0]
    others = [each.layout.block.span for each in everything if each.sheet == chosen.sheet and each is not chosen]
    if not others:
        return chosen
    table = chosen.layout.span if len(chosen.layout.rows) else ""
    note = Message(
        "outside_table", "The table is {table}. The cells in {cells} were left out.", table=table, cells=others
    )
    return replace(chosen, notes=(*chosen.notes, note))


def _ends_the_search(candidate: Candidate, expected: Expected) -> bool:
    if expected:
        return candidate.layout.matches(expected) == len(expected)
    return candidate.quality == TableQuality.USABLE and not candidate.is_list


def _alternatives(candidates: list[Candidate]) -> list[Candidate]:
    """The main table, and any others that the user may as well have meant."""
    if any(_ends_the_search(each, {}) for each in candidates):  # Then a list with no names is one of settings.
        candidates = [each for each in candidates if each.layout.header or not each.is_list]
    main = max(candidates, key=lambda each: (each.quality > TableQuality.NOT_A_TABLE, each.cells))

    def is_alternative(other: Candidate) -> bool:
        like_main = main.is_list and other.layout.names.name_rows and other.cells > main.cells / 2
        if other.quality == TableQuality.NOT_A_TABLE or (other.is_list and not like_main) or other.describes(main):
            return False
        as_wide = len(other.layout.used_columns) >= len(main.layout.used_columns) / 2
        return other.quality == TableQuality.USABLE or as_wide or other.sheet != main.sheet

    last = max(index for index, each in enumerate(candidates) if each.sheet == main.sheet)
    return [each for each in candidates[: last + 1] if each is main or is_alternative(each)]


def _several_tables(tables: list[Candidate], options: ReadOptions) -> AmbiguousFile:
    sheets = [each.sheet for each in tables]
    several_sheets = len(set(sheets)) > 1
    choices = []
    for each in tables:
        sheet = each.sheet if several_sheets else options.sheet
        span = each.layout.span if sheets.count(each.sheet) > 1 else options.range
        choices.append(Choice(each.label(several_sheets), replace(options, sheet=sheet, range=span)))
    # Tables that follow each other under the same names, such as a training and a test set, can be read as one.
    for _, run in groupby(tables, _columns_and_names):
        first, *rest = run
        if rest:
            span = f"{first.layout.span.split(':')[0]}:{rest[-1].layout.span.split(':')[1]}"
            label = _joined_label(
                span, sum(len(each.layout.rows) for each in (first, *rest)), len(first.layout.used_columns)
            )
            choices.append(Choice(label, replace(choices[tables.index(first)].options, range=span)))
    left, right = tables[0].layout, tables[-1].layout
    names = [name for each in tables for name in each.layout.names.names if name]
    are_panels = names == [name for name in left.names.names if name] * len(tables) != []
    side_by_side = not several_sheets and len({each.layout.rows[0] for each in tables}) == 1
    if side_by_side and (are_panels or len(set(names)) == len(names)):
        top = min(each.layout.block.rows[each.layout.header.start] for each in tables)
        bottom = max(each.layout.rows[-1] for each in tables)
        span = left.block.grid.span(np.array([top, bottom]), np.append(left.block.columns, right.block.columns))
        heights, widths = zip(*((len(each.layout.rows), len(each.layout.used_columns)) for each in tables), strict=True)
        rows, columns = (sum(heights), widths[0]) if are_panels else (max(heights), sum(widths))
        joined = replace(options, range=span, unfold="yes" if are_panels else options.unfold)
        choices.append(Choice(_joined_label(span, rows, columns), joined))
    question = Message("several_tables", "The file holds {count} tables.", count=len(tables))
    return AmbiguousFile(question, choices, options)


def _joined_label(span: str, rows: int, columns: int) -> Message:
    return Message(
        "part.joined_tables", "{where} ({rows} × {columns}) · joined as one", where=span, rows=rows, columns=columns
    )


def _columns_and_names(table: Candidate) -> tuple[object, ...]:
    layout = table.layout
    return table.sheet, [(layout.block.columns[at], layout.names.names[at]) for at in layout.used_columns]


def _candidates(grid: Grid, sheet: str | None, options: ReadOptions, expected: Expected) -> list[Candidate]:
    grid = without_uncalculated(grid, options)
    grid = grid.transpose() if options.orientation == "columns" else grid
    whole = Block.of(grid, *grid.select(options.range or "A:"))
    blocks = [whole] if options.range and whole.types.size else find_blocks(whole)
    largest = sorted(blocks, key=lambda block: -int(block.counts.sum()))[:_MOST_CANDIDATES]
    found = [_oriented(block, sheet, options, expected) for block in blocks if block in largest]
    if len(found) > 1 and 0 < (best := max(each.layout.matches(expected) for each in found)) < len(expected):
        # A model's columns may lie on both sides of a gap.
        together = _oriented(whole, sheet, options, expected)
        return [together] if together.layout.matches(expected) > best else found
    return found


def _oriented(block: Block, sheet: str | None, options: ReadOptions, expected: Expected) -> Candidate:
    layout = Layout.of(block, options, expected)
    if options.orientation or not len(layout.rows):
        return Candidate(layout, sheet)
    if _has_samples_in_columns(layout, expected):
        transposed = Block.of(block.grid.transpose(), block.columns, block.rows[int(block.is_wide.argmax()) :])
        note = Message(
            "samples_in_columns.cells",
            "The names run down from {cell}, so each column was taken as a sample.",
            cell=transposed.span.split(":")[0],
        )
        return Candidate(Layout.of(transposed, options, expected), sheet, (note,))
    if len(layout.used_columns) >= max(len(layout.rows), 4) and not layout.names.name_rows and not expected:
        note = Message(
            "samples_in_rows.cells",
            "Each row of {cells} was taken as a sample. If each column is one, change the orientation.",
            cells=layout.span,
        )
        return Candidate(layout, sheet, (note,))
    return Candidate(layout, sheet)


def _has_samples_in_columns(layout: Layout, expected: Expected) -> bool:
    """Names down the first column, and rows that each keep to one type or size of value while the columns do not."""
    block = layout.block
    rows = np.flatnonzero(block.is_wide)
    if len(rows) > _MOST_VARIABLES_IN_ROWS or len(block.columns) < 2:
        return False
    first_column = [block.grid.text(row, block.columns[0]) for row in block.rows[rows]]
    if expected:
        return count_expected(first_column, expected) > max(1, layout.matches(expected))
    down = list(map(fold_name, first_column))
    types = block.types[rows]
    has_names = is_text(types[1:, 0]).all() and len(set(down)) == len(down)
    if len(rows) < 2 or len(block.columns) <= max(len(rows), 5) or not has_names:
        return False
    across = block.texts(rows[0])[1:]
    numbered = len({fold_name(text).rstrip("0123456789#号组").lstrip("0123456789") for text in across}) == 1
    if not numbered and not is_value(types[0, 1:]).all():
        return False
    samples = block.rows[rows[0 if not layout.names.name_rows else 1 :]]
    with warnings.catch_warnings(action="ignore"):  # Of zeros, and rows with no number.
        sizes = np.log10(np.abs(block.grid.values(samples[:, None], block.columns[1:200])))
        sizes[np.isinf(sizes)] = np.nan
        between = np.nanstd(np.nanmean(sizes, axis=1))
        within = np.nanmean(np.nanstd(sizes, axis=1))
    worded = (types[1:, 1:] == CellType.TEXT).mean(axis=1) > _NEARLY_ALL
    stems = {text.strip("0123456789") for text in down[1:]}
    counted = across == [str(number + 1) for number in range(len(across))] and ID.search(words(down[0]))
    if counted and len(stems) > 1 and len(across) > 2 * len(rows):
        return True
    sizes_differ = between > max(_LEAST_SIZE_SPREAD, 2 * within) and (len(stems) > 1 or len(rows) < 3)
    return bool(sizes_differ or 0 < worded.sum() < len(worded))

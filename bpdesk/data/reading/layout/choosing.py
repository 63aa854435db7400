"""Which of a file's sheets and blocks is the table, and which way round it lies."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.names import ID, words
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.layout.blocks import Block, find_blocks, is_value
from bpdesk.data.reading.layout.structure import Layout
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, ReadOptions
from bpdesk.data.reading.types.vocabulary import Sort
from bpdesk.data.table import fold_name

_FEWEST_REAL_ROWS = 5
_MOST_CANDIDATES = 60


class Grade(IntEnum):
    """A scrap is a list, prose, a calculation or a blank form. A small table has too few rows to learn from."""

    SCRAP = 0
    SMALL = 1
    REAL = 2


@dataclass(frozen=True, eq=False)
class Candidate:
    layout: Layout
    sheet: str | None
    notes: tuple[Message, ...] = ()

    @cached_property
    def cells(self) -> int:
        return int(self.layout.block.counts[self.layout.is_sample].sum())

    @cached_property
    def grade(self) -> Grade:
        layout, block = self.layout, self.layout.block
        rows, columns = len(layout.rows), len(layout.places)
        if columns < 2 or not rows or self.cells < 0.3 * rows * columns:
            return Grade.SCRAP
        if not block.value_columns.any():
            codes = block.grid.codes[np.ix_(layout.rows[:200], block.columns)]
            has_levels = sum(len(set(column.tolist())) <= len(column) / 2 for column in codes.T) >= 2
            return Grade.REAL if has_levels and rows >= _FEWEST_REAL_ROWS else Grade.SCRAP
        if rows >= _FEWEST_REAL_ROWS:
            return Grade.REAL
        return Grade.SMALL if sum(map(bool, layout.names.names)) > columns / 2 else Grade.SCRAP

    @property
    def is_list(self) -> bool:
        """Names with a value each, as the details above an instrument's export are."""
        return (
            len(self.layout.places) <= 3 and self.layout.block.value_columns.sum() < 2 and len(self.layout.rows) < 100
        )

    def label(self, with_sheet: bool) -> Message:
        layout = self.layout
        size = f"{layout.span} ({len(layout.rows)} × {len(layout.places)})"
        return Message(
            "part.table_label",
            "{table}",
            table=" · ".join(filter(None, (self.sheet if with_sheet else "", size, layout.title))),
        )


def choose_table(
    sheets: Sequence[str | None], grid_of: Callable[[str | None], Grid], options: ReadOptions, expected: Expected
) -> Candidate:
    """The first real table, unless a tidy table comes before it or stands beside it. Later sheets are not read."""
    seen: list[list[Candidate]] = []
    for sheet in sheets:
        if found := _candidates(grid_of(sheet), sheet, options, expected):
            seen.append(found)
            if any(_ends_the_search(each, expected) for each in found):
                break
    everything = [each for found in seen for each in found]
    if not everything:
        if options.range:
            raise BpdeskError("empty_file", "The range {range} is empty.", range=options.range)
        raise BpdeskError("empty_file", "The file is empty: it holds no table.")
    best = max(each.layout.matches(expected) for each in everything)
    rivals = _rivals([each for each in everything if each.layout.matches(expected) == best])
    if len(rivals) > 1:
        raise _several_tables(rivals, options)
    chosen = rivals[0]
    others = [each.layout.block.span for each in everything if each.sheet == chosen.sheet and each is not chosen]
    notes = list(chosen.notes)
    if others:
        notes.append(
            Message(
                "outside_table",
                "The table is {table}. The cells in {cells} were left out.",
                table=chosen.layout.span if len(chosen.layout.rows) else "",
                cells=others,
            )
        )
    return replace(chosen, notes=tuple(notes))


def _ends_the_search(candidate: Candidate, expected: Expected) -> bool:
    if expected:
        return candidate.layout.matches(expected) == len(expected)
    return candidate.grade == Grade.REAL and not candidate.is_list


def _rivals(candidates: list[Candidate]) -> list[Candidate]:
    """The main table, and any others that the user may as well have meant."""
    main = max(candidates, key=lambda each: (each.grade > Grade.SCRAP, each.cells))

    def is_rival(other: Candidate) -> bool:
        if other.grade == Grade.SCRAP or (
            other.is_list and not (main.is_list and other.layout.names.name_rows and other.cells > main.cells / 2)
        ):
            return False
        as_wide = len(other.layout.places) >= len(main.layout.places) / 2
        return other.grade == Grade.REAL or as_wide or other.sheet != main.sheet

    last = max(index for index, each in enumerate(candidates) if each.sheet == main.sheet)
    return [each for each in candidates[: last + 1] if each is main or is_rival(each)]


def _several_tables(rivals: list[Candidate], options: ReadOptions) -> AmbiguousFile:
    sheets = [each.sheet for each in rivals]
    several_sheets = len(set(sheets)) > 1
    choices = [
        Choice(
            each.label(several_sheets),
            replace(
                options,
                sheet=each.sheet if several_sheets else options.sheet,
                range=each.layout.span if sheets.count(each.sheet) > 1 else options.range,
            ),
        )
        for each in rivals
    ]
    # Tables that follow each other under the same names, such as a training and a test set, can be read as one.
    start = 0
    for stop in range(1, len(rivals) + 1):
        if stop == len(rivals) or not _continues(rivals[stop - 1], rivals[stop]):
            if stop - start > 1:
                span = f"{rivals[start].layout.span.split(':')[0]}:{rivals[stop - 1].layout.span.split(':')[1]}"
                rows = sum(len(each.layout.rows) for each in rivals[start:stop])
                label = Message(
                    "part.joined_tables",
                    "{where} ({rows} × {columns}) · joined as one",
                    where=span,
                    rows=rows,
                    columns=len(rivals[start].layout.places),
                )
                choices.append(Choice(label, replace(choices[start].options, range=span)))
            start = stop
    return AmbiguousFile(
        Message("several_tables", "The file holds {count} tables.", count=len(rivals)), choices, options
    )


def _continues(upper: Candidate, lower: Candidate) -> bool:
    same_place = upper.sheet == lower.sheet and np.array_equal(upper.layout.block.columns, lower.layout.block.columns)
    return same_place and upper.layout.names.names == lower.layout.names.names


def _candidates(grid: Grid, sheet: str | None, options: ReadOptions, expected: Expected) -> list[Candidate]:
    grid = grid.turn() if options.orientation == "columns" else grid
    whole = Block.of(grid, *grid.select(options.range or "A:"))
    blocks = [whole] if options.range and whole.sorts.size else find_blocks(whole)
    largest = sorted(blocks, key=lambda block: -int(block.counts.sum()))[:_MOST_CANDIDATES]
    return [_oriented(block, sheet, options, expected) for block in blocks if block in largest]


def _oriented(block: Block, sheet: str | None, options: ReadOptions, expected: Expected) -> Candidate:
    layout = Layout.of(block, options, expected)
    if options.orientation or not len(layout.rows):
        return Candidate(layout, sheet)
    if _lies_in_columns(layout, expected):
        turned = Block.of(block.grid.turn(), block.columns, block.rows[int(block.wide.argmax()) :])
        note = Message(
            "samples_in_columns.cells",
            "The names run down from {cell}, so each column was taken as a sample.",
            cell=turned.span.split(":")[0],
        )
        return Candidate(Layout.of(turned, options, expected), sheet, (note,))
    if len(layout.places) >= max(len(layout.rows), 4) and not layout.names.name_rows and not expected:
        note = Message(
            "samples_in_rows.cells",
            "Each row of {cells} was taken as a sample. If each column is one, change the orientation.",
            cells=layout.span,
        )
        return Candidate(layout, sheet, (note,))
    return Candidate(layout, sheet)


def _lies_in_columns(layout: Layout, expected: Expected) -> bool:
    """Names down the first column, and rows that each keep to one sort or size of value while the columns do not."""
    block = layout.block
    rows = np.flatnonzero(block.wide)
    if len(rows) > 500 or len(block.columns) < 2:
        return False
    down = [fold_name(block.grid.text(row, block.columns[0])) for row in block.rows[rows]]
    if expected:
        return len(set(down) & set(map(fold_name, expected))) > max(1, layout.matches(expected))
    sorts = block.sorts[rows]
    if (
        len(rows) < 2
        or len(block.columns) <= max(len(rows), 5)
        or (sorts[1:, 0] < Sort.NEAR_NUMBER).any()
        or len(set(down)) < len(down)
    ):
        return False
    across = block.texts(rows[0])[1:]
    numbered = len({fold_name(text).rstrip("0123456789#号组").lstrip("0123456789") for text in across}) == 1
    if not numbered and not is_value(sorts[0, 1:]).all():
        return False
    samples = block.rows[rows[0 if not layout.names.name_rows else 1 :]]
    with warnings.catch_warnings(action="ignore"):  # Of zeros, and rows with no number.
        sizes = np.log10(np.abs(block.grid.values(samples[:, None], block.columns[1:200])))
        sizes[np.isinf(sizes)] = np.nan
        between, within = np.nanstd(np.nanmean(sizes, axis=1)), np.nanmean(np.nanstd(sizes, axis=1))
    worded = (sorts[1:, 1:] == Sort.TEXT).mean(axis=1) > 0.9
    stems = {text.strip("0123456789") for text in down[1:]}
    counted = across == [str(number + 1) for number in range(len(across))] and ID.search(words(down[0]))
    if counted and len(stems) > 1 and len(across) > 2 * len(rows):
        return True
    return bool(
        (0 < worded.sum() < len(worded)) or (between > max(0.3, 2 * within) and (len(stems) > 1 or len(rows) < 3))
    )

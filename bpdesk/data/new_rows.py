"""Rows to predict, both as a model reads them and as their owner typed them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.matching import Matches, Quantity, in_model_units, with_matches
from bpdesk.data.reading import AmbiguousFile, ReadOptions, ReadResult, Source, with_file_name
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.options import Expected, Progress
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.table import Column, Table, distinct_names, last_kept, number_text


@dataclass(frozen=True, eq=False)
class NewRows:
    """`typed` has the user's columns with their cells as they were typed: 007, 1.10, NA, 3/1/24.

    `typed_forms` has the one for each column of `table`, unless that was converted and so says something else.
    """

    table: Table
    typed: tuple[Column, ...]
    typed_forms: Mapping[Column, Column]

    @classmethod
    def of_table(cls, table: Table, typed: Sequence[Column] = ()) -> "NewRows":
        typed = tuple(typed or table.columns)
        return cls(table, typed, dict(zip(table.columns, typed, strict=True)))

    def for_model(self, inputs: Sequence[Quantity], targets: Sequence[Quantity], matches: Matches = ()) -> "NewRows":
        """With `table` under the model's names and in its units."""
        table = in_model_units(with_matches(self.table, matches, (*inputs, *targets)), inputs, optional=targets)
        # A column that was only renamed still has the same array.
        forms = {id(column.values): typed for column, typed in self.typed_forms.items()}
        kept = {column: forms[id(column.values)] for column in table.columns if id(column.values) in forms}
        return NewRows(table, self.typed, kept)

    def others(self, shown: Iterable[Column]) -> list[Column]:
        """The typed columns that these columns of `table` do not stand for, in the order of the file."""
        covered = {self.typed_forms.get(column) for column in shown}
        return [column for column in self.typed if column not in covered]


def read_new_rows(
    origin: Path | str, options: ReadOptions, expected: Expected, progress: Progress | None = None
) -> NewRows:
    """From a file's path, or from pasted text."""
    try:
        source = Source.of_file(origin) if isinstance(origin, Path) else Source.of_text(origin)
        reading = source.read(options, progress, expected)
    except BpdeskError as error:
        if isinstance(error, AmbiguousFile) or isinstance(origin, str):
            raise
        named = with_file_name(origin.name, error.message)
        raise BpdeskError(error.message.code, named.template, **named.arguments) from error
    table = reading.table
    grid, places = _cells_of(reading)
    if grid is None or table.source_rows is None:
        return NewRows.of_table(table)
    # A long file is parsed without keeping its texts. The model's own columns need none.
    used = {table.find(name) for name in expected}
    if wanted := grid.parsed.intersection(place for column, place in places.items() if column not in used):
        grid = _cells_of(source.read(options, progress, expected, wanted))[0] or grid
    rows = table.source_rows
    typed = (
        _typed(column, grid, rows, places[column]) if column in places and places[column] not in grid.parsed else column
        for column in table.columns
    )
    return NewRows.of_table(table, list(typed))


def followed_by(table: Table, columns: Sequence[Column]) -> Table:
    """With these columns at the end. One that is named like an earlier one is numbered."""
    both = (*table.columns, *columns)
    names = distinct_names(column.name for column in both)
    return replace(table, columns=tuple(replace(each, name=name) for each, name in zip(both, names, strict=True)))


def _cells_of(reading: ReadResult) -> tuple[Grid | None, dict[Column, int]]:
    """The grid that has a row for each sample, and the place in it of each column that was read from one of its own."""
    layout, table = reading.layout, reading.table
    if layout is None or len(layout.used_columns) == 1 < len(table.columns):
        return None, {}
    grid = layout.block.grid
    if not grid.transposed:
        return grid, {each: each.source_column - grid.left for each in table.columns if each.source_column is not None}
    places = layout.block.columns[layout.used_columns].tolist()
    return grid, dict(zip(table.columns, places, strict=True)) if len(places) == len(table.columns) else {}


def _typed(column: Column, grid: Grid, rows: np.ndarray, place: int) -> Column:
    """Numbers and dates that would be written just as they were typed stay numbers and dates. The rest is text."""
    filled = grid.types[rows, place] != CellType.EMPTY
    merged = ~filled & ~np.isnan(column.values)  # Such a cell has the value above it.
    above = last_kept(~merged)
    codes, numbers = np.where(filled, grid.codes[rows, place], 0)[above], grid.numbers[rows[above], place]
    distinct, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    texts = grid.pool.texts(distinct)
    stored = (codes == 0) & ~np.isnan(numbers)  # as numbers, by a workbook
    if stored.any():
        unread = {row: texts[inverse[row]] for row in np.flatnonzero(codes).tolist()}
        return Column(column.name, "number", np.where(stored, numbers, np.nan), unread=unread)
    values = column.values[first]
    if column.kind != "category":
        write: Callable[[float], str] = _plain_number if column.kind == "number" else column.text_of
        written = ("" if value != value else write(value) for value in values.tolist())
        ending = " 00:00:00" if grid.fields is None else ""  # as a workbook's dates have
        if all(text.removesuffix(ending) == other for text, other in zip(texts, written, strict=True)):
            return column
    # In the order of their values, so that sorting puts 9.0 before 10.0.
    levels = {texts[at]: None for at in np.argsort(values, kind="stable").tolist() if texts[at]}
    ranks: dict[str, float] = {text: rank for rank, text in enumerate(levels)}
    return Column(
        column.name, "category", np.array([ranks.get(text, np.nan) for text in texts])[inverse], tuple(levels)
    )


def _plain_number(value: float) -> str:
    """Writers spell exponents in their own ways, so none counts as written the way it was typed."""
    return number_text(value).replace("e", "")

"""The typed, immutable table that every other package works from."""

from __future__ import annotations

import difflib
import operator
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, starmap
from typing import Any, Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr

Kind = Literal["number", "category", "date"]
# What bpdesk puts before a number, in each language, to name a class or a column. Projects move between languages.
CODE_PREFIX = re.compile(r"^(code|代码) ")  # The bare number means the same class.
NUMBERED_COLUMN = re.compile(r"(?:Column|列) (\d+)")
Parts = tuple[tuple[str, str], ...]  # The fields of a clock, each with the name of the column that gives it.
KIND_NAMES: dict[Kind, Message] = {
    "number": Message("part.kind_number", "Number"),
    "category": Message("part.kind_category", "Category"),
    "date": Message("part.kind_date", "Date"),
}
SECONDS_PER_DAY = 86_400
EXCEL_DAYS_TO_1970 = 25_569
_LEVELS_NAMED = 8


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is float64 whatever the kind, with NaN for missing.

    A category is an index into `levels`; a date is seconds since 1970. `unread` keeps, by row, the text of cells in a
    number or date column that could not be read as one; their values are NaN. `unit` is from a row of units.
    A formula column keeps its `formula`, as `formulas.tree.stored` writes it.
    If the numbers were written with percent signs, `one_percent` is what 1% became: 1 or 0.01.
    A `clock` holds hours that were written as 8:30. A time that was joined from several columns has its `parts`.
    """

    name: str
    kind: Kind
    values: np.ndarray
    levels: tuple[str, ...] = ()
    unread: dict[int, str] = field(default_factory=dict)
    source_column: int | None = None
    unit: str = ""
    formula: str = ""
    one_percent: float | None = None
    clock: bool = False
    parts: Parts = ()

    @classmethod
    def of_texts(cls, name: str, texts: Iterable[str]) -> Column:
        """A category column; an empty text is missing. Letter case orders no level, so it changes no model."""
        cells = list(texts)
        rising = starmap(operator.lt, pairwise(map(str.casefold, cells)))
        if all(cells[:1]) and all(rising):  # A million IDs in order need no look-up.
            return cls(name, "category", np.arange(len(cells), dtype=float), tuple(cells))
        levels = tuple(sorted(sorted(set(cells) - {""}), key=str.casefold))
        codes: dict[str, float] = dict(zip(levels, range(len(levels)), strict=True))
        codes[""] = np.nan
        return cls(name, "category", np.fromiter(map(codes.__getitem__, cells), float, len(cells)), levels)

    @property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def known(self) -> np.ndarray:
        """The values that are not missing."""
        return self.values[~np.isnan(self.values)]

    @property
    def codes(self) -> np.ndarray:
        """A category's values as integers, with -1 for missing."""
        return np.nan_to_num(self.values, nan=-1).astype(np.intp)

    def text(self, row: int) -> str:
        """The cell in full, as it would be written to a file."""
        value = float(self.values[row])
        return self.unread.get(row, "") if value != value else self.text_of(value)

    def text_of(self, value: float) -> str:
        if self.kind == "category":
            return self.levels[int(value)]
        if self.kind == "date":
            return date_text(value)
        return clock_text(value) if self.clock else number_text(value)

    def span(self) -> Message:
        """The range of the values, or the first few levels, in words."""
        if (more := len(self.levels) - _LEVELS_NAMED) > 0:
            return Message(
                "part.named_and_more", "{named} and {more} more", named=self.levels[:_LEVELS_NAMED], more=more
            )
        if self.kind == "category" or self.missing == len(self.values):
            return Message("part.level_list", "{levels}", levels=self.levels)
        low, high = float(np.nanmin(self.values)), float(np.nanmax(self.values))
        ends = (low, high) if self.kind == "number" and not self.clock else (self.text_of(low), self.text_of(high))
        return Message("part.column_range", "{low} to {high}", low=ends[0], high=ends[1])

    def as_category(self) -> Column:
        """Each distinct value as a level, in the values' own order: class codes 1, 2, 10."""
        if self.kind == "category":
            return self
        known = ~np.isnan(self.values)
        distinct, codes = np.unique(self.values[known], return_inverse=True)
        texts = sorted(sorted(set(self.unread.values())), key=str.casefold)
        values = np.full(len(known), np.nan)
        values[known] = codes
        for row, text in self.unread.items():
            values[row] = len(distinct) + texts.index(text)
        levels = (*map(self.text_of, distinct), *texts)
        return replace(self, kind="category", values=values, levels=levels, unread={})

    def take(self, rows: np.ndarray) -> Column:
        return replace(self, values=self.values[rows], unread=_taken(self.unread, rows))


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length with distinct names. `notes` say what reading did; `source_rows` are 0-based file rows.

    `marked_targets` are the columns that the source itself sets apart as outputs, and `marked_test` the source
    rows that it sets apart as a test set. `comments` are the user's own notes, by row; they change no model.
    """

    columns: tuple[Column, ...]
    notes: tuple[Message, ...] = ()
    source_rows: np.ndarray | None = None
    marked_targets: tuple[str, ...] = ()
    comments: dict[int, str] = field(default_factory=dict)
    marked_test: frozenset[int] = frozenset()

    @property
    def test_rows(self) -> frozenset[int]:
        """Where the `marked_test` rows are now."""
        if self.source_rows is None or not self.marked_test:
            return self.marked_test
        return frozenset(np.flatnonzero(np.isin(self.source_rows, list(self.marked_test))).tolist())

    @property
    def rows(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def find(self, name: str) -> Column | None:
        """The column of that name; failing that, the only one that differs in letter case, width, spaces or _."""
        return self._by_name.get(name) or self._by_folded_name.get(fold_name(name))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in reversed(self.columns)}

    @cached_property
    def _by_folded_name(self) -> dict[str, Column | None]:
        found: dict[str, Column | None] = {}
        for column in self.columns:
            key = fold_name(column.name)
            found[key] = None if key in found else column
        return found

    def __getitem__(self, name: str) -> Column:
        column = self.find(name)
        if column is None:
            raise BpdeskError(
                "unknown_column",
                "The table has no column named “{name}”. Similar names: {nearest}.",
                name=name,
                nearest=difflib.get_close_matches(name, self.names, cutoff=0),
            )
        return column

    def take(self, rows: np.ndarray) -> Table:
        """The rows with these indices."""
        source_rows = rows if self.source_rows is None else self.source_rows[rows]
        columns = tuple(column.take(rows) for column in self.columns)
        return replace(self, columns=columns, source_rows=source_rows, comments=_taken(self.comments, rows))

    def with_comment(self, rows: Iterable[int], text: str) -> Table:
        """Give the rows this note, or with no text none."""
        comments = self.comments | dict.fromkeys(rows, text.strip())
        return replace(self, comments={row: comments[row] for row in sorted(comments) if comments[row]})

    def with_column(self, new: Column) -> Table:
        """Replace the column of that name, or append it."""
        if new.name not in self.names:
            return replace(self, columns=(*self.columns, new))
        return replace(self, columns=tuple(new if column.name == new.name else column for column in self.columns))

    def address(self, name: str, row: int) -> Message:
        """Where the user finds a cell: C12 in the source file, or its row in a table that came from none."""
        source_column = self[name].source_column
        if source_column is None or self.source_rows is None or self.source_rows[row] < 0:
            return row_number(row)
        return Message("part.cell_address", "{cell}", cell=cell_address(int(self.source_rows[row]), source_column))


def _taken(texts: dict[int, str], rows: np.ndarray) -> dict[int, str]:
    moved = np.flatnonzero(np.isin(rows, list(texts))) if texts else ()
    return {int(new): texts[int(rows[new])] for new in moved}


def last_kept(keep: np.ndarray) -> np.ndarray:
    """For each row, the nearest at or above it that is marked, or else the first."""
    return np.maximum.accumulate(np.where(keep, np.arange(len(keep)), 0))


def table_of_lines(names: Sequence[object], lines: list[list[Any]]) -> Table:
    """A small table whose columns hold either text or numbers."""
    columns = []
    for index, name in enumerate(names):
        cells = [line[index] for line in lines]
        is_text = any(isinstance(cell, str) for cell in cells)
        columns.append(
            Column.of_texts(str(name), cells) if is_text else Column(str(name), "number", np.array(cells, float))
        )
    return Table(tuple(columns))


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number the columns that have no name, and the second and later of those that share one."""
    given = list(names)
    taken = set(given)
    result: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for number, name in enumerate(given, 1):
        stem = unique = name or str(tr("Column {number}", number=number))
        while unique in result or (unique != name and unique in taken):
            repeats[stem] = repeats.get(stem, 1) + 1
            unique = f"{stem} ({repeats[stem]})"
        result[unique] = None
    return list(result)


def row_number(row: int) -> Message:
    return Message("part.row_number", "row {row}", row=row + 1)


def list_cells(first: list[Message], total: int) -> Message:
    """The first few of `total` cells, and how many more there are."""
    if more := total - len(first):
        return Message("part.named_and_more", "{named} and {more} more", named=first, more=more)
    return Message("part.cell_list", "{cells}", cells=first)


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value)).removesuffix(".0")


def date_text(seconds: float) -> str:
    moment = np.datetime64(round(seconds * 1000), "ms")
    return str(moment).replace("T", " ").removesuffix(".000").removesuffix(" 00:00:00")


def clock_text(hours: float) -> str:
    minutes, milliseconds = divmod(round(abs(hours) * 3_600_000), 60_000)
    seconds = f":{milliseconds / 1000:06.3f}".removesuffix(".000").removesuffix(":00")
    return f"{'-' if hours < 0 else ''}{minutes // 60:02}:{minutes % 60:02}{seconds}"


def fold(text: str) -> str:
    """The text without case, spaces or full-width forms: how names and levels are compared."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def fold_name(name: str) -> str:
    """As `fold`, but flow_rate is Flow Rate too, and a numbered column is the same in any language."""
    if numbered := NUMBERED_COLUMN.fullmatch(name):
        name = f"Column {numbered[1]}"
    return fold(name).replace("_", "")


def cell_address(row: int, column: int) -> str:
    """A1 notation, from 0-based indices."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = chr(ord("A") + letter) + letters
        column -= 1
    return f"{letters}{row + 1}"

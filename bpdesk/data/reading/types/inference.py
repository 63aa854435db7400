"""The kind of each column, and its numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.options import AmbiguousFile, Choice, DecimalMark, ReadOptions
from bpdesk.data.reading.types.category_column import category_column
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.codes import are_codes
from bpdesk.data.reading.types.date_column import (
    dates_from_text,
    dates_in_numbers,
    fitting_orders,
    months_under_their_year,
)
from bpdesk.data.reading.types.date_formats import DATE_ORDERS
from bpdesk.data.reading.types.hours_column import hours_column
from bpdesk.data.reading.types.shorthand import column_of_repeats, column_with_parts
from bpdesk.data.reading.types.units import (
    column_of_ratios,
    column_with_tolerance,
    column_with_unit,
    read_measures,
    with_percentages,
)
from bpdesk.data.table import Column, Kind, number_text

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_CELLS_SAMPLED = 200
_FEWEST_READINGS, _MOST_STATUS_WORDS = 10, 3


class TypeInference:
    """Types the columns of one table. What a column leaves open, such as 1,234, the others may settle."""

    def __init__(self, columns: Sequence[Cells], options: ReadOptions, separator: str | None) -> None:
        self._options = options
        self._separator = separator
        self._kinds = {cells: _infer_kind(cells) for cells in columns}
        self._marks: dict[Cells, set[DecimalMark]] = {}
        self._orders = np.ones(len(DATE_ORDERS), bool)
        self._unusual: dict[Cells, int] = {}  # the first number that is not written as a program would
        self._examples: dict[str, Message] = {}
        for cells, kind in self._kinds.items():
            if kind == "number":
                counts = cells.pool.count_by_mark(cells.codes[cells.with_text])
                self._marks[cells] = {mark for mark in _MARKS if counts[mark]}
            elif kind == "date":
                self._orders &= fitting_orders(cells)
        self._marks_seen: set[DecimalMark] = set().union(*self._marks.values())

    @cached_property
    def _has_missing_numbers(self) -> bool:
        """Whether the file writes NA for a missing number, as R does. It then means the same among texts."""
        marks = (each.codes[each.types == CellType.MISSING][:_CELLS_SAMPLED] for each in self._marks)
        return any("NA" in cells.pool.texts(codes) for cells, codes in zip(self._marks, marks, strict=True))

    def doubtful_columns(self, mark: DecimalMark) -> list[bool]:
        """Which columns were parsed by this guessed decimal mark, without the cells that have text confirming it."""
        if self._marks_seen or mark == "," or self._separator == ";":
            settled = self._marks_seen == {mark}
        else:
            settled = not any(map(_has_commas, self._kinds))
        return [not settled and self._marks.get(each) != {mark} and bool(each.lacks_text.any()) for each in self._kinds]

    def column(self, cells: Cells, kind: Kind | None = None) -> Column:
        inferred = self._kinds[cells]
        if hours := hours_column(cells, kind, inferred, self._options):
            return hours
        if inferred == "category" and kind in (None, "date") and (months := months_under_their_year(cells)) is not None:
            return cells.column("date", months)
        may_be_measured = inferred == "category" and kind in (None, "number")
        if may_be_measured and (
            column := column_with_parts(cells) or column_with_unit(cells) or column_with_tolerance(cells)
        ):
            return column
        if may_be_measured and (column := column_of_ratios(cells, wanted=kind == "number") or column_of_repeats(cells)):
            return column
        if (kind or inferred) == "category":
            return category_column(cells, lambda: kind is None and self._has_missing_numbers)
        if inferred == "date" and kind != "number":
            return cells.column("date", dates_from_text(cells, self._options, self._orders))
        values = self._numbers(cells)
        if kind != "number" and (dates := dates_in_numbers(cells, values, kind == "date")) is not None:
            return cells.column("date", dates)
        if kind == "date":
            return cells.column("date", cells.pool.dates[0, cells.codes])
        rows = _percentages(cells, values)
        read_measures(cells, values)
        _read_words(cells, values)
        column = with_percentages(cells, values, rows) if len(rows) else cells.column("number", values)
        if (at := self._unusual.get(cells)) is not None:
            self._examples[cells.name] = Message(
                "part.cell_as_value", "{cell} as {value}", cell=cells.quote([at]), value=column.text(at)
            )
        return column

    def notes(self) -> list[Message]:
        """One for all the columns whose numbers are written unusually, then those on single columns."""
        spelling = Message(
            "number_spelling",
            "Numbers in {columns} were read like this: {examples}.",
            columns=list(self._examples),
            examples=list(self._examples.values())[:3],
        )
        notes = [note for cells in self._kinds for note in cells.notes]
        return [spelling, *notes] if self._examples else notes

    def _numbers(self, cells: Cells) -> np.ndarray:
        with_text = cells.with_text
        if not len(with_text):
            return cells.numbers
        codes = cells.codes[with_text]
        numbers = cells.pool.numbers
        mark = self._options.decimal or self._decimal_mark(cells, with_text)
        read = numbers[mark][codes]
        if not self._options.decimal:  # Typed by hand, a column may hold both 1.5 and 2,5.
            read = np.where(np.isnan(read), numbers["," if mark == "." else "."][codes], read)
        values = cells.numbers  # Filled in place: a copy would double the memory that a long file takes.
        values[with_text] = read
        unusual = ~np.isnan(read) & ~(cells.pool.plain[codes] & (read == numbers["."][codes]))
        if unusual.any():
            self._unusual[cells] = int(with_text[unusual.argmax()])
        return values

    def _decimal_mark(self, cells: Cells, with_text: np.ndarray) -> DecimalMark:
        counts = cells.pool.count_by_mark(cells.codes[with_text])
        point, comma = (cells.pool.numbers[mark][cells.codes[with_text]] for mark in _MARKS)
        unsure = with_text[np.abs(point - comma) > 0]
        if counts["."] != counts[","] or not len(unsure):
            return max(counts, key=counts.__getitem__)
        if len(self._marks_seen) == 1:
            return next(iter(self._marks_seen))
        # A spreadsheet that separates by commas has the decimal point; one that takes semicolons seldom has.
        points_only = cells.pool.plain[cells.codes[unsure]].all()
        if (self._separator == "," and not self._marks_seen) or (points_only and self._separator != ";"):
            return "."
        choices = []
        for mark in _MARKS:
            value = number_text(cells.pool.numbers[mark][cells.codes[unsure[0]]])
            label = Message("part.number_choice", "It is {value}", value=value)
            choices.append(Choice(label, replace(self._options, decimal=mark)))
        question = Message(
            "ambiguous_number",
            "In “{name}”, {cell} may have a decimal mark or a thousands separator.",
            name=cells.name,
            cell=cells.quote(unsure[:1]),
        )
        raise AmbiguousFile(question, choices, self._options)


def _percentages(cells: Cells, values: np.ndarray) -> np.ndarray:
    """The positions of the numbers that are written or formatted as percentages."""
    signed = cells.pool.percent[cells.codes] if cells.pool.has_percent else False
    rows = np.flatnonzero(signed | cells.shown_as_percent)
    return rows[~np.isnan(values[rows])]


def _read_words(cells: Cells, values: np.ndarray) -> None:
    rows, value = cells.worded
    if len(rows):
        values[rows] = value
        cell = cells.quote(rows[:1])
        cells.notes.append(
            Message("words_as_number", "Words such as {cell} were read as {value}.", cell=cell, value=value)
        )


def _has_commas(cells: Cells) -> bool:
    codes = cells.codes[cells.codes > 0]
    return bool((~np.isnan(cells.pool.numbers[","][codes]) & ~cells.pool.plain[codes]).any())


def _infer_kind(cells: Cells) -> Kind:
    """The kind of most cells. Near numbers such as <0.01 count for half, as they belong among numbers."""
    if cells.types.max(initial=0) <= CellType.NUMBER:
        return "category" if are_codes(cells) else "number"
    tally = np.array([np.count_nonzero(cells.types == cell_type.value) for cell_type in CellType])
    numbers, dates, texts = tally[CellType.NUMBER], tally[CellType.DATE], tally[CellType.TIME :].sum()
    texts -= len(cells.worded[0]) if numbers else 0
    if dates > numbers and dates >= texts and not (tally[CellType.TIME] and _are_times_of_day(cells)):
        return "date"
    if numbers < texts + dates - tally[CellType.NEAR_NUMBER] / 2:
        return "number" if numbers >= _FEWEST_READINGS and _are_readings(cells) else "category"
    return "category" if are_codes(cells) else "number"


def _are_readings(cells: Cells) -> bool:
    """Many different fractions, and a word or two such as “Bad” or “MM” for the rest, however often."""
    words = cells.codes[cells.types > CellType.NUMBER]
    if len(np.unique(words[: 10 * _CELLS_SAMPLED])) > _MOST_STATUS_WORDS:
        return False
    texts = set(map(cells.text, np.flatnonzero(cells.types == CellType.NUMBER)[:_CELLS_SAMPLED].tolist()))
    return sum(not text.isdecimal() for text in texts) >= _FEWEST_READINGS


def _are_times_of_day(cells: Cells) -> bool:
    """18.00.00 can only be a time, which makes 10.10.10 beside it one too."""
    dates = np.flatnonzero(cells.types == CellType.DATE)[:_CELLS_SAMPLED]
    return all(re.fullmatch(r"[0-2]?\d\.[0-5]\d\.[0-5]\d", cells.text(at)) for at in dates)

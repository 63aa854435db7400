"""The kind of each column, and its numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.reading.options import AmbiguousFile, Choice, DecimalMark, ReadOptions
from bpdesk.data.reading.types.category_column import category_column
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.date_column import dates_in_numbers, fitting_orders, spelled_dates
from bpdesk.data.reading.types.dates import ORDERS
from bpdesk.data.reading.types.units import central_values, measures
from bpdesk.data.reading.types.vocabulary import Sort
from bpdesk.data.table import Column, Kind, number_text

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_CELLS_SAMPLED = 200


class Typist:
    """Types the columns of one table. What a column leaves open, such as 1,234, the others may settle."""

    def __init__(self, columns: Sequence[Cells], options: ReadOptions, separator: str | None) -> None:
        self._options, self._separator = options, separator
        self._kinds = {cells: _kind(cells) for cells in columns}
        self._marks: dict[Cells, set[DecimalMark]] = {}
        self._orders = np.ones(len(ORDERS), bool)
        self._respelled: dict[str, Message] = {}
        for cells, kind in self._kinds.items():
            if kind == "number":
                self._marks[cells] = {mark for mark, count in _mark_counts(cells).items() if count}
            elif kind == "date":
                self._orders &= fitting_orders(cells)
        self._marks_seen: set[DecimalMark] = set().union(*self._marks.values())

    def doubts(self, mark: DecimalMark) -> list[bool]:
        """Which columns have bare numbers, read by this decimal mark, that the cells with a text do not bear out."""
        settled = self._marks_seen == {mark} or (
            mark == "." and self._separator != ";" and not self._marks_seen and not any(map(_has_commas, self._kinds))
        )
        return [not settled and self._marks.get(cells) != {mark} and bool(cells.bare.any()) for cells in self._kinds]

    def column(self, cells: Cells, kind: Kind | None = None) -> Column:
        natural = self._kinds[cells]
        if natural == "category" and kind in (None, "number"):
            if measured := measures(cells):
                return replace(cells.column("number", measured[0]), unit=measured[1])
            if (central := central_values(cells)) is not None:
                return cells.column("number", central)
        if (kind or natural) == "category":
            return category_column(cells)
        if natural == "date" and kind != "number":
            return cells.column("date", spelled_dates(cells, self._options, self._orders))
        values = self._numbers(cells)
        if kind != "number" and (dates := dates_in_numbers(cells, values, kind == "date")) is not None:
            return cells.column("date", dates)
        return (
            cells.column("date", cells.words.dates[0, cells.codes])
            if kind == "date"
            else cells.column("number", values)
        )

    def notes(self) -> list[Message]:
        """One for all the columns whose numbers are spelled unusually, then those on single columns."""
        spelling = Message(
            "number_spelling",
            "Numbers in {columns} were read like this: {examples}.",
            columns=list(self._respelled),
            examples=list(self._respelled.values())[:3],
        )
        return [spelling] * bool(self._respelled) + [note for cells in self._kinds for note in cells.notes]

    def _numbers(self, cells: Cells) -> np.ndarray:
        spelled = np.flatnonzero(cells.codes != 0)
        if not len(spelled):
            return cells.numbers
        codes, numbers = cells.codes[spelled], cells.words.numbers
        mark = self._options.decimal or self._decimal_mark(cells, spelled)
        read = numbers[mark][codes]
        if not self._options.decimal:  # Typed by hand, a column may hold both 1.5 and 2,5.
            read = np.where(np.isnan(read), numbers["," if mark == "." else "."][codes], read)
        values = cells.numbers  # Filled in place: a copy would double the memory that a long file takes.
        values[spelled] = read
        if len(percentages := spelled[cells.words.percent[codes]]):
            # Beside 11 and 13, 12% is 12; anywhere else it is 0.12, as in a spreadsheet.
            others = np.abs(np.delete(values, percentages))
            if (others > 1).sum() > ((others > 0) & (others <= 1)).sum():
                values[percentages] = (values[percentages] * 100).round(10)
        unusual = ~np.isnan(read) & ~(cells.words.plain[codes] & (read == numbers["."][codes]))
        for at in spelled[unusual][:1].tolist():
            self._respelled[cells.name] = Message(
                "part.cell_as_value", "{cell} as {value}", cell=cells.cited([at]), value=number_text(values[at])
            )
        return values

    def _decimal_mark(self, cells: Cells, spelled: np.ndarray) -> DecimalMark:
        counts = _mark_counts(cells)
        point, comma = (cells.words.numbers[mark][cells.codes[spelled]] for mark in _MARKS)
        unsure = spelled[np.abs(point - comma) > 0]
        if counts["."] != counts[","] or not len(unsure):
            return max(counts, key=counts.__getitem__)
        if len(self._marks_seen) == 1:
            return next(iter(self._marks_seen))
        # A spreadsheet that separates by commas has the decimal point; one that takes semicolons seldom has.
        points_only = cells.words.plain[cells.codes[unsure]].all()
        if (self._separator == "," and not self._marks_seen) or (points_only and self._separator != ";"):
            return "."
        raise AmbiguousFile(
            Message(
                "ambiguous_number",
                "In “{name}”, {cell} may have a decimal mark or a thousands separator.",
                name=cells.name,
                cell=cells.cited(unsure[:1]),
            ),
            [
                Choice(
                    Message(
                        "part.number_choice",
                        "It is {value}",
                        value=number_text(cells.words.numbers[mark][cells.codes[unsure[0]]]),
                    ),
                    replace(self._options, decimal=mark),
                )
                for mark in _MARKS
            ],
            self._options,
        )


def _mark_counts(cells: Cells) -> dict[DecimalMark, int]:
    """How many cells are numbers by one mark only."""
    codes = cells.codes[cells.codes != 0]
    point, comma = (~np.isnan(cells.words.numbers[mark][codes]) for mark in _MARKS)
    return {".": int((point & ~comma).sum()), ",": int((comma & ~point).sum())}


def _has_commas(cells: Cells) -> bool:
    codes = cells.codes[cells.codes > 0]
    return bool((~np.isnan(cells.words.numbers[","][codes]) & ~cells.words.plain[codes]).any())


def _kind(cells: Cells) -> Kind:
    """That of most cells. Near numbers such as <0.01 count for half, as they belong among numbers."""
    tally = np.array([np.count_nonzero(cells.sorts == sort.value) for sort in Sort])
    numbers, dates, texts = tally[Sort.NUMBER], tally[Sort.DATE], tally[Sort.CLOCK :].sum()
    if dates > numbers and dates >= texts and not (tally[Sort.CLOCK] and _are_clock_times(cells)):
        return "date"
    mostly_text = numbers < texts + dates - tally[Sort.NEAR_NUMBER] / 2
    return "category" if mostly_text or _are_codes(cells) or (texts >= numbers / 4 and _are_grades(cells)) else "number"


def _are_grades(cells: Cells) -> bool:
    """A few values that all recur, such as 2, 3, 4 and “5 or more”."""
    counts = Counter(map(cells.text, np.flatnonzero(cells.sorts > Sort.MARK)[: 10 * _CELLS_SAMPLED].tolist()))
    return 0 < len(counts) <= 8 and min(counts.values()) > 2


def _are_clock_times(cells: Cells) -> bool:
    """18.00.00 can only be a time, which makes 10.10.10 beside it one too."""
    dates = np.flatnonzero(cells.sorts == Sort.DATE)[:_CELLS_SAMPLED]
    return all(re.fullmatch(r"[0-2]?\d\.[0-5]\d\.[0-5]\d", cells.text(at)) for at in dates)


def _are_codes(cells: Cells) -> bool:
    """Digits that a number would lose: those past the fifteenth, or the leading zeros of an identifier."""
    first = cells.codes[:_CELLS_SAMPLED][cells.sorts[:_CELLS_SAMPLED] == Sort.NUMBER]
    texts = cells.words.texts(first)
    if not all(map(str.isdecimal, texts)):
        return False
    if any(len(text) > 15 and text not in (str(int(float(text))), number_text(float(text))) for text in texts):
        return True
    name = names.words(cells.name)
    identifies = any(pattern.search(name) for pattern in (names.ID, names.GROUP, names.CODE))
    return identifies and any(text[0] == "0" and text[1:] for text in texts)

"""The options for reading a file, the questions that it may raise, and the columns that a model expects of it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.table import Kind, fold_name
from bpdesk.data.units import stem_key

Progress = Callable[[float], object]
Expected = Mapping[str, Kind]
DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
KeepOrSkip = Literal["keep", "skip"]
SEPARATOR_NAMES = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. `None` leaves a choice to the reader.

    `range` is in A1 notation and includes the header; `header` counts the rows of column names, 0 for none;
    `orientation` says whether a sample is a row or a column; `variables` are those of a MATLAB file;
    `ragged` says what to do with lines that have more or fewer fields than the header. `totals` keeps or skips every
    row that is labelled as a total or statistic, whatever its values. Hidden rows and columns are kept unless skipped.
    Formulas that are `uncalculated` are kept as they were saved, which may be as 0, or skipped.
    What is `struck` through is skipped, unless that is most rows.
    """

    sheet: str | None = None
    range: str | None = None
    header: int | None = None
    encoding: str | None = None
    separator: str | None = None
    orientation: Literal["rows", "columns"] | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    variables: tuple[str, ...] | None = None
    ragged: Literal["fill", "skip"] | None = None
    unfold: Literal["yes", "no"] | None = None  # a year-by-month or day-by-hour table, into one series
    convert: Literal["yes", "no"] | None = None  # times into clocks and hours, and one-hot targets into classes
    totals: KeepOrSkip | None = None
    hidden_rows: KeepOrSkip | None = None
    hidden_columns: KeepOrSkip | None = None
    uncalculated: KeepOrSkip | None = None
    struck: KeepOrSkip | None = None


class Choice(NamedTuple):
    label: Message
    options: ReadOptions


class Reversal(NamedTuple):
    """The option that reverses what a note tells of."""

    label: Message
    option: str
    value: KeepOrSkip


_KEEP, _SKIP = Message("part.keep_them", "Keep them"), Message("part.skip_them", "Leave them out")
#: By the key of the note.
REVERSALS = {
    "total_rows": Reversal(_KEEP, "totals", "keep"),
    "kept_totals.given": Reversal(_SKIP, "totals", "skip"),
    "kept_totals.unconfirmed": Reversal(_SKIP, "totals", "skip"),
    "hidden_rows.kept": Reversal(_SKIP, "hidden_rows", "skip"),
    "hidden_rows.skipped": Reversal(_KEEP, "hidden_rows", "keep"),
    "hidden_columns.kept": Reversal(_SKIP, "hidden_columns", "skip"),
    "hidden_columns.skipped": Reversal(_KEEP, "hidden_columns", "keep"),
    "struck.rows": Reversal(_KEEP, "struck", "keep"),
    "struck.cells": Reversal(_KEEP, "struck", "keep"),
    "struck.kept": Reversal(_SKIP, "struck", "skip"),
}


class AmbiguousFile(BpdeskError):
    """The file can be read in several ways. `question` is for the window; the message adds the options to type."""

    def __init__(self, question: Message, choices: Sequence[Choice], given: ReadOptions) -> None:
        self.question = question
        self.choices = tuple(choices)
        self._given = given
        listed = "".join(f"\n  {_flags(each.options, given)}    {each.label}" for each in choices)
        super().__init__(question.code, "{question} Choose one:{ways}", question=question, ways=listed)

    def __reduce__(self) -> tuple[Any, ...]:
        return AmbiguousFile, (self.question, self.choices, self._given)


def count_expected(names: Iterable[str], expected: Expected) -> int:
    """How many of the expected columns are among these, in whatever unit."""
    if not expected:
        return 0
    given = list(names)
    folded, stems = set(map(fold_name, given)), set(map(stem_key, given))
    return sum(fold_name(name) in folded or stem_key(name) in stems for name in expected)


def expected_kinds(names: Iterable[str], expected: Expected) -> list[Kind | None]:
    given = list(names)
    folded = {fold_name(name): kind for name, kind in expected.items()}
    present = set(map(fold_name, given))
    # A number that is not there under its name may be there in another unit.
    stems = {stem_key(name): k for name, k in expected.items() if k == "number" and fold_name(name) not in present}
    kinds = [expected.get(name) or folded.get(fold_name(name)) for name in given]
    return [kind or stems.get(stem_key(name)) for name, kind in zip(given, kinds, strict=True)] if stems else kinds


def by_position_note(expected: Expected) -> Message:
    return Message("named_by_position", "The columns were taken to be, in order: {names}.", names=list(expected))


def flag(option: str, value: object) -> str:
    """An option as it is typed on the command line."""
    text = ",".join(value) if isinstance(value, tuple) else str(value)
    if option == "separator":
        text = next((name for name, mark in SEPARATOR_NAMES.items() if mark == value), text)
    return f"--{option.replace('_', '-')} " + (text if re.fullmatch(r"[\w:]+", text) else f'"{text}"')


def _flags(options: ReadOptions, given: ReadOptions) -> str:
    """What to add to the command line to get from `given` to `options`."""
    return " ".join(flag(name, value) for name, value in vars(options).items() if value != getattr(given, name))

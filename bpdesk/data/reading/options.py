"""The user's say in how a file is read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message

Progress = Callable[[float], object]


@dataclass(frozen=True)
class ReadOptions:
    """`None` leaves a choice to the reader.

    `range` is in A1 notation and includes the header; `header` counts the rows of column names, 0 for none;
    `orientation` says whether a sample is a row or a column; `variables` are those of a MATLAB file.
    """

    sheet: str | None = None
    range: str | None = None
    header: int | None = None
    encoding: str | None = None
    separator: str | None = None
    orientation: Literal["rows", "columns"] | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    variables: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Choice:
    label: Message
    options: ReadOptions


class AmbiguousFile(BpdeskError):
    """The file can be read in several ways. `question` is for the window; the message adds the options to type."""

    def __init__(self, question: Message, choices: Sequence[Choice], flags: Sequence[str]) -> None:
        self.question, self.choices, self.flags = question, tuple(choices), tuple(flags)
        super().__init__(question.code, "{question} Choose with one of: {flags}", question=question, flags=self.flags)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(AmbiguousFile, self.question, self.choices, self.flags), ()

"""A further file or sheet of a project's table, and what adding it gives."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from bpdesk.core.messages import Message
from bpdesk.data.matching import Matches
from bpdesk.data.reading import ReadOptions
from bpdesk.data.table import NUMBERED_COLUMN, Table

AddedAs = Literal["rows", "test", "columns"]


@dataclass(frozen=True)
class Addition:
    """`use` says whether its rows are appended, appended and held out for the test, or its columns joined.

    A join pairs rows by the `key` columns, or `by_position`; with neither, by what the two tables share.
    `rows` and `columns` are what it added when last read, by which they are found again if the file goes missing.
    """

    path: str
    options: ReadOptions
    use: AddedAs
    matches: Matches = ()
    key: tuple[str, ...] = ()
    by_position: bool = False
    rows: int = field(default=0, compare=False)
    columns: tuple[str, ...] = field(default=(), compare=False)

    @property
    def title(self) -> str:
        name = Path(self.path).name
        return f"{name} ({self.options.sheet})" if self.options.sheet else name


class Combined(NamedTuple):
    """`notes` say what was done, and `mismatches` what found no counterpart. New rows equal the `repeated` ones."""

    table: Table
    notes: list[Message]
    mismatches: list[Message]
    repeated: tuple[int, ...] = ()


def is_unnamed(name: str) -> bool:
    """Whether reading had to number the column. Such a name says nothing about what it holds."""
    return bool(NUMBERED_COLUMN.fullmatch(name))


def has_no_header(table: Table) -> bool:
    return all(map(is_unnamed, table.names))

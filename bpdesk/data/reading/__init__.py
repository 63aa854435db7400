"""From a file, a paste or a Python object to a typed table.

Every format becomes a `grid` of cells. It is cut into `blocks`; `header` and `body` find the layout of each, `choosing`
picks one, and `assembly` types its `columns`.
"""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

from bpdesk.data.reading.arrays import table_of_objects, typed_column
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, Progress, ReadOptions
from bpdesk.data.reading.source import WORKBOOK_SUFFIXES, Reading, Source
from bpdesk.data.table import Table

__all__ = [
    "SUFFIXES",
    "AmbiguousFile",
    "Choice",
    "ReadOptions",
    "Reading",
    "Source",
    "as_table",
    "read_table",
    "read_text",
    "typed_column",
]

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", *WORKBOOK_SUFFIXES)
_AUTOMATIC = ReadOptions()


def read_table(
    path: str | Path,
    options: ReadOptions = _AUTOMATIC,
    progress: Progress | None = None,
    expected: Expected | None = None,
) -> Table:
    """`progress` gets a fraction now and then, and may raise to cancel.

    `expected` holds the columns of a model with their kinds, which settle where the header is and how cells are read.
    """
    return Source.of_file(path).read(options, progress, expected).table


def read_text(text: str, options: ReadOptions = _AUTOMATIC, expected: Expected | None = None) -> Table:
    return Source.of_text(text).read(options, None, expected).table


def as_table(data: Any, expected: Expected | None = None) -> Table:
    """From a table, a path, a dict of columns, a list of dicts, a data frame or rows.

    The columns of bare rows are named as in `expected`, or else x1, x2 and so on.
    """
    if isinstance(data, Table):
        return data
    if isinstance(data, str | PathLike):
        return read_table(Path(data), expected=expected)
    return table_of_objects(data, expected or {})

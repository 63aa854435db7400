"""From a file, a paste or a Python object to a typed table.

`formats` turns bytes into a `grid` of cells, `layout` finds the table in it, and `types` gives each column its values.
"""

from os import PathLike
from pathlib import Path
from typing import Any

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.python_objects import table_of_objects, typed_column
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, Progress, ReadOptions
from bpdesk.data.reading.source import WORKBOOK_SUFFIXES, ReadResult, Source
from bpdesk.data.table import Table

__all__ = [
    "SUFFIXES",
    "AmbiguousFile",
    "Choice",
    "ReadOptions",
    "ReadResult",
    "Source",
    "as_table",
    "read_table",
    "read_text",
    "typed_column",
    "with_file_name",
]

_INSTRUMENT_SUFFIXES = (".lvm", ".dta", ".mpt", ".asc", ".prn", ".log", ".xy", ".epw", ".las")
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", *_INSTRUMENT_SUFFIXES)
SUFFIXES = (*_TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, ".mat", ".arff", ".sav", ".zsav")
_AUTOMATIC = ReadOptions()


def read_table(
    path: str | Path,
    options: ReadOptions = _AUTOMATIC,
    progress: Progress | None = None,
    expected: Expected | None = None,
) -> Table:
    """Read a file. `progress` gets a fraction now and then, and may raise to cancel.

    `expected` holds the columns of a model with their kinds, which settle where the header is and how cells are read.
    """
    try:
        return Source.of_file(path).read(options, progress, expected).table
    except AmbiguousFile:
        raise
    except BpdeskError as error:
        named = with_file_name(Path(path).name, error.message)
        raise BpdeskError(error.message.code, named.template, **named.arguments) from error


def with_file_name(name: str, cause: Message) -> Message:
    """The cause of a failure, with the file's name if it lacks that."""
    if "path" in cause.arguments:
        return cause
    return Message("not_opened", "“{name}” was not opened. {cause}", name=name, cause=cause)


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

"""From a file, a paste or a Python object to a typed table."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.options import AmbiguousFile, Choice, Progress, ReadOptions
from bpdesk.data.table import Column, Kind, Table

__all__ = ["SUFFIXES", "AmbiguousFile", "Choice", "ReadOptions", "as_table", "read_table", "read_text", "typed_column"]

SUFFIXES = (".csv", ".xlsx")
_AUTOMATIC = ReadOptions()


def read_table(
    path: str | Path,
    options: ReadOptions = _AUTOMATIC,
    progress: Progress | None = None,
    expected: Mapping[str, Kind] | None = None,
) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if Path(path).suffix.lower() != ".xlsx":
            return read_text(Path(path).read_text(options.encoding or "utf-8-sig"), options, expected)
        return _from_rows(CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python(), expected)
    except (OSError, UnicodeError, CalamineError) as error:
        raise BpdeskError("cannot_read", "“{path}” could not be read: {cause}.", path=path, cause=error) from error


def read_text(text: str, options: ReadOptions = _AUTOMATIC, expected: Mapping[str, Kind] | None = None) -> Table:
    separator = options.separator or ("\t" if "\t" in text else ",")
    return _from_rows([row for row in csv.reader(io.StringIO(text), delimiter=separator) if row], expected)


def as_table(data: Any, expected: Mapping[str, Kind] | None = None) -> Table:
    if isinstance(data, Table):
        return data
    if isinstance(data, str | Path):
        return read_table(data, expected=expected)
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        data = {name: [row.get(name) for row in data] for name in data[0]}
    if hasattr(data, "items"):
        return Table(tuple(typed_column(str(name), cells) for name, cells in data.items()))
    matrix = np.asarray(data, dtype=float)
    return Table(tuple(Column(f"x{index}", "number", values) for index, values in enumerate(matrix.T, 1)))


def typed_column(name: str, texts: Iterable[Any], kind: Kind | None = None) -> Column:
    cells = ["" if text is None else str(text).strip() for text in texts]
    values, unread = np.full(len(cells), np.nan), {}
    for row, cell in enumerate(cells):
        try:
            values[row] = float(cell or "nan")
        except ValueError:
            unread[row] = cell
    if kind == "category" or (kind is None and len(unread) > len(cells) / 2):
        return Column.of_texts(name, cells)
    return Column(name, "number", values, unread=unread)


def _from_rows(rows: list[Any], expected: Mapping[str, Kind] | None) -> Table:
    if len(rows) < 2:
        raise BpdeskError("empty_file", "The file holds no table.")
    columns = zip(*rows, strict=False)
    return Table(tuple(typed_column(str(name), cells, (expected or {}).get(name)) for name, *cells in columns))

"""Weka's ARFF files: a list of attributes, above lines of comma-separated values."""

import csv
import re

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.formats.isolation import damaged
from bpdesk.data.reading.formats.python_objects import table_of_columns
from bpdesk.data.reading.limits import check_shape
from bpdesk.data.reading.options import Expected
from bpdesk.data.table import Kind, Table

_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*(?:%[^\r\n]*)?[\r\n])*+[ \t]*@relation\b", re.IGNORECASE)
_DATA = re.compile(r"^\s*@data\b.*", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE | re.MULTILINE)
_SPARSE_CELL = re.compile(rf"(\d{{1,9}})\s+({_QUOTED}|[^,}}]+)")
_WEIGHT = re.compile(r",\s*\{[\d.]+\}$")


def is_arff(data: bytes) -> bool:
    return bool(_START.match(data))


def read_arff(data: bytes, encoding: str | None, expected: Expected) -> Table:
    """The attributes under their names. A nominal one is a category, even if its values are numbers."""
    text = _decoded(data, encoding)
    header, *body = _DATA.split(text.replace("\r\n", "\n").replace("\r", "\n"), 1)
    attributes = [(_unquoted(name), kind.strip()) for name, kind in _ATTRIBUTE.findall(header)]
    lines = [line for line in map(str.strip, "".join(body).split("\n")) if line and line[0] != "%"]
    if not attributes or not lines:
        raise BpdeskError("no_rows", "The table has column names but no rows of data.")
    check_shape(len(lines), len(attributes))
    # What a sparse line leaves out is 0, or the first of the nominal values.
    zeros = [_cells(kind[1:].partition("}")[0] or "?")[0] if kind[0] == "{" else "0" for _, kind in attributes]
    rows = [_sparse_cells(line, zeros) if line[0] == "{" else _cells(_WEIGHT.sub("", line)) for line in lines]
    if wrong := [number for number, row in enumerate(rows, 1) if len(row) != len(attributes)]:
        raise BpdeskError(
            "damaged_file",
            "Row {row} of the data does not have a value for each of the {count} attributes.",
            row=wrong[0],
            count=len(attributes),
        )
    nominal: dict[str, Kind] = {name: "category" for name, kind in attributes if kind[0] == "{"}
    columns = [(name, cells) for (name, _), cells in zip(attributes, zip(*rows, strict=True), strict=True)]
    return table_of_columns(columns, {**nominal, **expected})


def _decoded(data: bytes, encoding: str | None) -> str:
    """Weka writes UTF-8, or else the system's code page."""
    try:
        return data.decode(encoding or "utf-8-sig")
    except (UnicodeError, LookupError) as error:
        from charset_normalizer import from_bytes

        best = None if encoding else from_bytes(data, cp_isolation=["gb18030", "cp1252"], threshold=10.0).best()
        if best is None:
            raise damaged(error) from error
        return str(best)


def _cells(line: str) -> list[str]:
    quote = '"' if re.search(r"(^|[,\t])\s*\"", line) else "'"
    separator = "," if "," in line else "\t" if "\t" in line else " "
    try:
        cells = next(csv.reader([line], delimiter=separator, quotechar=quote, escapechar="\\", skipinitialspace=True))
    except csv.Error:
        return []
    return ["" if cell == "?" else cell for cell in map(_unquoted, cells)]


def _sparse_cells(line: str, zeros: list[str]) -> list[str]:
    given = {int(place): _unquoted(cell) for place, cell in _SPARSE_CELL.findall(line)}
    cells = (given.get(place, zero) for place, zero in enumerate(zeros))
    return ["" if cell == "?" else cell for cell in cells] if max(given, default=0) < len(zeros) else []


def _unquoted(text: str) -> str:
    text = text.strip()
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if len(text) > 1 and text[0] == text[-1] in "'\"" else text

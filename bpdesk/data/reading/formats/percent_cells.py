"""The cells that an xlsx sheet shows as percentages. The parser gives 0.2 for 20%, and no word of the format."""

import re
from collections import defaultdict
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np

from bpdesk.data.reading.grid import column_number

_BUILT_IN_FORMATS = ("9", "10")  # 0% and 0.00%
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')  # The % of 0"%" is only printed.
_STYLES, _BOOK, _LINKS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_BLOCK_BYTES = 1 << 20


def percent_cells(archive: ZipFile, sheet: str) -> dict[int, np.ndarray]:
    """The rows of such cells by their column, both from 0. Empty if the workbook's formats cannot be read."""
    try:
        styles = _percent_styles(archive)
        return _cells_with(archive, _sheet_path(archive, sheet), styles) if styles else {}
    except (KeyError, ElementTree.ParseError):
        return {}


def _percent_styles(archive: ZipFile) -> list[int]:
    root = ElementTree.fromstring(archive.read(_STYLES))
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    formats = {*_BUILT_IN_FORMATS, *(key for key, code in codes.items() if "%" in _LITERAL.sub("", code))}
    return [index for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in formats]


def _sheet_path(archive: ZipFile, sheet: str) -> str:
    book, links = (ElementTree.fromstring(archive.read(name)) for name in (_BOOK, _LINKS))
    paths = {link.get("Id"): link.get("Target", "") for link in links}
    attributes = {each.get("name"): each.attrib for each in book.iterfind("{*}sheets/{*}sheet")}[sheet]
    path = paths[next((value for key, value in attributes.items() if key.endswith("}id")), None)]
    return path[1:] if path.startswith("/") else f"xl/{path}"


def _cells_with(archive: ZipFile, path: str, styles: list[int]) -> dict[int, np.ndarray]:
    style = "|".join(map(str, styles))
    cell = re.compile(rf'<(?:\w+:)?c\b(?=[^<>]* s="(?:{style})")[^<>]* r="([A-Z]{{1,3}})(\d{{1,9}})"'.encode())
    rows = defaultdict(list)
    with archive.open(path) as stream:
        rest = b""
        while block := stream.read(_BLOCK_BYTES):
            whole, _, rest = (rest + block).rpartition(b">")
            for letters, row in cell.findall(whole):
                rows[letters].append(int(row) - 1)
    return {column_number(letters.decode()) - 1: np.array(found) for letters, found in rows.items()}

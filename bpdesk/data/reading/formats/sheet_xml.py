"""What the parser does not tell of an xlsx sheet: percent formats, strikes, what is hidden, uncalculated formulas.

All of it, and the sheet's size, comes from one pass over the XML, before the sheet is parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np

from bpdesk.data.reading.grid import SheetMarks, column_number
from bpdesk.data.reading.limits import MOST_CELLS, MOST_COLUMNS, check_shape

_BUILT_IN_FORMATS = ("9", "10")  # 0% and 0.00%
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')  # The % of 0"%" is only printed.
_STYLES, _BOOK, _LINKS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_BLOCK_BYTES = 1 << 20
_CELL = rb'<(?:\w+:)?c\b(?=[^<>]* r="([A-Z]{1,3})(\d{1,9})")'
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(_CELL + rb"[^<>]*(?<!/)><(?:\w+:)?(?:v|is|f)\b")
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row\b(?=[^<>]* hidden="(?:1|true)")[^<>]* r="(\d{1,9})"')
_HIDDEN_COLUMNS = re.compile(rb'<(?:\w+:)?col\b(?=[^<>]* hidden="(?:1|true)")(?=[^<>]* min="(\d+)")[^<>]* max="(\d+)"')
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
# An empty result is a result if the cell says that it is text.
_FORMULA = _CELL + rb'(?![^<>]* t="str")[^<>]*><(?:\w+:)?f\b[^<>]*(?:/>|>[^<>]*</(?:\w+:)?f>)'
_NO_RESULT = rb"(?!<(?:\w+:)?(?:v>[^<]|is\b))"
_ZERO = rb"<(?:\w+:)?v>0<"
# These begin with plain text, which makes them quick to look for.
_ANY_WITHOUT_RESULT = (re.compile(rb"f>(?=<)" + _NO_RESULT), re.compile(rb'"shared"[^<>]*/>' + _NO_RESULT))
_ANY_RESULT = re.compile(rb"f><(?:\w+:)?v>(?!0?<)")
_Cells = list[tuple[bytes, bytes]]


@dataclass
class _Findings:
    has_merges: bool = False
    has_superscripts: bool = False
    has_results: bool = False
    hidden_rows: list[bytes] = field(default_factory=list)
    hidden_columns: list[tuple[bytes, bytes]] = field(default_factory=list)
    styled: defaultdict[str, _Cells] = field(default_factory=lambda: defaultdict(list))
    without_result: _Cells = field(default_factory=list)
    zeros: _Cells = field(default_factory=list)


def scan_sheet(archive: ZipFile, sheet: str) -> tuple[SheetMarks, bool, bool]:
    """The sheet's marks, and whether it has merged cells, and superscripts. Refuses a sheet that is too large."""
    try:
        book = ElementTree.fromstring(archive.read(_BOOK))
        path = _sheet_path(archive, book, sheet)
    except (KeyError, ElementTree.ParseError):  # The parser is more lenient, so any sheet may be the one.
        paths = [name for name in archive.namelist() if re.search(r"worksheets/[^/]+\.xml$", name)]
        return SheetMarks(), sum(_scan(archive, each, {}, False).has_merges for each in paths) > 0, False
    # A program that cannot calculate writes 0 for each result, and asks for them to be calculated on opening.
    stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    found = _scan(archive, path, _marking_styles(archive), stale)
    columns = {at for low, high in found.hidden_columns for at in range(int(low) - 1, min(int(high), MOST_COLUMNS))}
    marks = SheetMarks(
        percentages=_by_column(found.styled["percentages"]),
        struck=_by_column(found.styled["struck"]),
        uncalculated=_by_column(found.without_result + ([] if found.has_results else found.zeros)),
        hidden_rows=np.array([int(row) - 1 for row in found.hidden_rows], int),
        hidden_columns=np.array(sorted(columns), int),
    )
    return marks, found.has_merges, found.has_superscripts


def _scan(archive: ZipFile, path: str, styles: dict[str, list[int]], stale: bool) -> _Findings:
    found = _Findings(has_results=not stale)
    wanted = {mark: "|".join(map(str, numbers)).encode() for mark, numbers in styles.items() if numbers}
    size = [0, 0]
    doubtful = None
    for block in _blocks(archive, path):
        if doubtful is None:
            # One stray value far from the table would make the parser allocate every cell in between.
            stated = _DIMENSION.search(block)
            doubtful = not stated or column_number(stated[1].decode()) * int(stated[2]) > MOST_CELLS
            if stated and not doubtful:
                check_shape(int(stated[2]), 1)
        if doubtful and (cells := _FILLED_CELL.findall(block)):
            widest = max(column_number(letters.decode()) for letters in {cell[0] for cell in cells})
            size = [max(size[0], int(cells[-1][1])), max(size[1], widest)]
            check_shape(*size)
        for mark, numbers in wanted.items():
            found.styled[mark] += re.findall(rb'(?=<[^<>]* s="(?:' + numbers + rb')")' + _CELL, block)
        # Looking for one rare byte is many times quicker than looking for a word.
        found.has_merges |= b"g" in block and b"mergeCell " in block
        found.has_superscripts |= b"g" in block and b'"superscript"' in block
        if b"h" in block and b" hidden=" in block:
            found.hidden_rows += _HIDDEN_ROW.findall(block)
            found.hidden_columns += _HIDDEN_COLUMNS.findall(block)
        if b"f" in block:
            if any(pattern.search(block) for pattern in _ANY_WITHOUT_RESULT):
                found.without_result += re.findall(_FORMULA + _NO_RESULT, block)
            found.has_results = found.has_results or bool(_ANY_RESULT.search(block))
            if not found.has_results and b"f><" in block:
                found.zeros += re.findall(_FORMULA + _ZERO, block)
    return found


def _blocks(archive: ZipFile, path: str) -> Iterator[bytes]:
    """The XML in pieces that end with a cell or, where there is none, with a tag."""
    with archive.open(path) as stream:
        rest = b""
        while more := stream.read(_BLOCK_BYTES):
            block = rest + more
            ends = [found.end() for found in _CELL_END.finditer(block, max(len(block) - _BLOCK_BYTES // 64, 0))]
            end = ends[-1] if ends else block.rfind(b">") + 1 or len(block)
            yield block[:end]
            rest = block[end:]
        yield rest


def _marking_styles(archive: ZipFile) -> dict[str, list[int]]:
    """The styles of percentages, and of what is struck through."""
    try:
        root = ElementTree.fromstring(archive.read(_STYLES))
    except (KeyError, ElementTree.ParseError):
        return {}
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    formats = {*_BUILT_IN_FORMATS, *(key for key, code in codes.items() if "%" in _LITERAL.sub("", code))}
    fonts = {
        str(index)
        for index, font in enumerate(root.iterfind("{*}fonts/{*}font"))
        if any(each.get("val", "1") in ("1", "true") for each in font.iterfind("{*}strike"))
    }
    styles = list(enumerate(root.iterfind("{*}cellXfs/{*}xf")))
    return {
        "percentages": [index for index, style in styles if style.get("numFmtId") in formats],
        "struck": [index for index, style in styles if style.get("fontId") in fonts],
    }


def _sheet_path(archive: ZipFile, book: ElementTree.Element, sheet: str) -> str:
    paths = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(archive.read(_LINKS))}
    attributes = {each.get("name"): each.attrib for each in book.iterfind("{*}sheets/{*}sheet")}[sheet]
    path = paths[next((value for key, value in attributes.items() if key.endswith("}id")), None)]
    return archive.getinfo(path[1:] if path.startswith("/") else f"xl/{path}").filename


def _by_column(cells: _Cells) -> dict[int, np.ndarray]:
    rows = defaultdict(list)
    for letters, row in cells:
        rows[letters].append(int(row) - 1)
    return {column_number(letters.decode()) - 1: np.array(found) for letters, found in rows.items()}

"""Sheets of xlsx, xls and ods workbooks as grids."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.formats.isolation import damaged, run_isolated
from bpdesk.data.reading.formats.percent_cells import percent_cells
from bpdesk.data.reading.grid import Grid, GridBuilder, column_number
from bpdesk.data.reading.limits import MOST_CELLS, check_shape, check_unpacked_size
from bpdesk.data.reading.options import Progress
from bpdesk.data.table import fold

_CELLS_PER_BLOCK = 20_000
_SHAPES = (
    "[(sheet.height, sheet.width) for book in [python_calamine.CalamineWorkbook.from_filelike(file)] "
    "for sheet in (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)]"
)
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)><(?:\w+:)?(?:v|is|f)\b')


class Workbook:
    """An open workbook. `sheets` names all the sheets of cells, and `shown` those that are not hidden."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        if "EncryptedPackage".encode("utf-16-le") in data[: 1 << 16]:
            raise BpdeskError("damaged_file", "The workbook has a password. Save a copy without one, and open that.")
        with _reporting_damage():
            archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
            self._may_have_merges = archive is None or _scan_archive(archive)
        self._xlsx = archive if archive and "xl/workbook.xml" in archive.namelist() else None
        if self._xlsx is None:
            # The size of an xls or ods sheet is only known once it has been parsed, which may exhaust the memory.
            for rows, columns in run_isolated("python_calamine", _SHAPES, data, progress):
                check_shape(rows, columns)
        with _reporting_damage():
            self._book: Any = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.shown = tuple(sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible) or self.sheets

    def find(self, wanted: str) -> str:
        """The sheet with that name, or that number counting from 1."""
        by_number = {str(number): name for number, name in enumerate(self.sheets, 1)}
        by_name = {fold(name): name for name in self.sheets}
        name = wanted if wanted in self.sheets else by_name.get(fold(wanted)) or by_number.get(wanted)
        if name:
            return name
        raise BpdeskError(
            "unknown_sheet", "The workbook has no sheet “{name}”. It has {sheets}.", name=wanted, sheets=self.sheets
        )

    def grid(self, name: str, progress: Progress) -> Grid:
        progress(0.05)
        with _reporting_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._may_have_merges)
        if sheet.start is None:
            return GridBuilder().finish()
        left = sheet.start[1]
        height = sheet.end[0] + 1
        builder = GridBuilder(height)
        rows = sheet.iter_rows(preserve_errors=True)
        step = max(50, _CELLS_PER_BLOCK // sheet.width)
        for done in range(0, height, step):
            progress(0.6 + 0.3 * done / height)
            with _reporting_damage():
                block = list(islice(rows, step))
            builder.add_rows(block)
        ranges = sheet.merged_cell_ranges if self._may_have_merges else ()
        merged = [((top, first - left), (bottom, last - left)) for (top, first), (bottom, last) in ranges or ()]
        with _reporting_damage():
            percentages = percent_cells(self._xlsx, name) if self._xlsx else {}
        return builder.finish(lambda: progress(0.9), left=left, merged=merged, percent_cells=percentages)


def _scan_archive(archive: zipfile.ZipFile) -> bool:
    """Refuse what is too large before it is unpacked, and say whether any xlsx sheet has merged cells."""
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    sheets = [name for name in archive.namelist() if re.search(r"worksheets/[^/]+\.xml$", name)]
    merges = False
    for name in sheets:
        with archive.open(name) as sheet:
            block = sheet.read(1 << 20)
            stated = _DIMENSION.search(block)
            # One stray value far from the table would make the parser allocate every cell in between.
            doubtful = not stated or column_number(stated[1].decode()) * int(stated[2]) > MOST_CELLS
            if stated and not doubtful:
                check_shape(int(stated[2]), 1)
            rows = columns = 0
            tail = b""
            while block:
                merges = merges or b"mergeCell " in tail + block
                if doubtful and (cells := _FILLED_CELL.findall(tail + block)):
                    rows = max(rows, int(cells[-1][1]))
                    columns = max(columns, *(column_number(each.decode()) for each in {cell[0] for cell in cells}))
                    check_shape(rows, columns)
                tail = block[-200:]
                block = sheet.read(1 << 20)
    return merges


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (BpdeskError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # The parser's panics are not Exceptions.
        raise damaged(error) from error

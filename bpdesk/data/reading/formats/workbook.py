"""Sheets of xlsx, xls and ods workbooks as grids."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.formats.isolation import damaged, run_isolated
from bpdesk.data.reading.formats.sheet_xml import scan_sheet
from bpdesk.data.reading.formats.superscripts import shares_superscripts, with_superscript_characters
from bpdesk.data.reading.grid import Grid, GridBuilder, SheetMarks
from bpdesk.data.reading.limits import check_shape, check_unpacked_size
from bpdesk.data.reading.options import Progress
from bpdesk.data.table import fold

_CELLS_PER_BLOCK = 20_000
_SHAPES = (
    "[(sheet.height, sheet.width) for book in [python_calamine.CalamineWorkbook.from_filelike(file)] "
    "for sheet in (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)]"
)


class Workbook:
    """An open workbook. `sheets` names all the sheets of cells, and `shown` those that are not hidden."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        if "EncryptedPackage".encode("utf-16-le") in data[: 1 << 16]:
            raise BpdeskError("damaged_file", "The workbook has a password. Save a copy without one, and open that.")
        with _reporting_damage():
            archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive:
            check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        self._is_xls = archive is None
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
            marks, may_have_merges, book = SheetMarks(), self._is_xls, self._book
            if self._xlsx:
                marks, may_have_merges, has_superscripts = scan_sheet(self._xlsx, name)
                if has_superscripts or shares_superscripts(self._xlsx):
                    book = book.from_filelike(io.BytesIO(with_superscript_characters(self._xlsx)))
            sheet = book.get_sheet_by_name(name, load_merged_cells=may_have_merges)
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
        ranges = sheet.merged_cell_ranges if may_have_merges else ()
        merged = [((top, first - left), (bottom, last - left)) for (top, first), (bottom, last) in ranges or ()]
        return builder.finish(lambda: progress(0.9), left=left, merged=merged, marks=marks)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (BpdeskError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # The parser's panics are not Exceptions.
        raise damaged(error) from error

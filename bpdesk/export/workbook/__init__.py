"""The model as an Excel workbook with live formulas and no macros."""

import io
from collections.abc import Callable

import xlsxwriter

from bpdesk.export.context import ExportContext, one_line
from bpdesk.export.workbook.book import Book
from bpdesk.export.workbook.calculator import write_calculator, write_many_cases
from bpdesk.export.workbook.working import WorkingSheet


def serialised(context: ExportContext, _name: str, progress: Callable[[float], None]) -> bytes:
    packed = io.BytesIO()
    workbook = xlsxwriter.Workbook(packed, {"in_memory": True})
    workbook.set_properties({"title": one_line(context.name), "comments": str(context.origin)})
    book = Book(workbook)
    working = WorkingSheet(context, book)
    typed = write_calculator(context, book, working)
    write_many_cases(context, book, working)
    working.write(typed, progress)
    workbook.close()
    return packed.getvalue()

"""The two sheets that people type in: one case with its ranges and warnings, and a table of many."""

import math
from collections.abc import Iterable
from typing import Any

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from bpdesk.core.messages import phrase, tr, width_in_digits
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.data.variables import Variable
from bpdesk.export.computation import OUTPUTS
from bpdesk.export.context import ExportContext, one_line
from bpdesk.export.expressions import INPUTS
from bpdesk.export.workbook.book import Book, address, literal, put_text
from bpdesk.export.workbook.reading import UNUSABLE, in_sheet_units
from bpdesk.export.workbook.working import WorkingSheet

_NAME, _VALUE, _LOW, _HIGH, _STATUS, _GAP, _OUTPUT, _RESULT, _ERROR = range(1, 10)
_VERDICT_ROW, _WARNING_ROW, _HEADING_ROW = 3, 5, 7
_LINE_POINTS, _ROW_POINTS, _TALLEST_ROW_POINTS = 15, 21, 409  # The last is Excel's limit.
_MOST_DECIMALS, _LARGEST_IN_FULL = 8, 1e11  # Beyond these a result is shown with an exponent.
_CASES_HEADING_ROW = 2


class _Page:
    """The calculator's columns, sized for the names that they hold."""

    def __init__(self, context: ExportContext, book: Book) -> None:
        self.book = book
        self.sheet = book.calculator
        inputs = [context.titled(variable) for variable in context.inputs]
        outputs = [context.model.targets[0].name, *(title for title, _ in _outputs(context))]
        levels = [level for variable in context.inputs for level in variable.levels]
        end = 17 if context.has_dates else 11
        input_widths = [_width(inputs, 16, 34), max(end, _width(levels, 13, 24)), end, end, 21]
        output_widths = [_width(outputs, 16, 34), _width(context.model.targets[0].levels, 14, 24)]
        self.widths = [2, *input_widths, 2, *output_widths, 17 if context.errors else 0.1]
        for column, width in enumerate(self.widths):
            self.sheet.set_column(column, column, width)
        self._heights: dict[int, float] = {}

    def text(self, row: int, first: int, last: int, text: object, look: str, least: float = _ROW_POINTS) -> None:
        """Wrapped over these columns, in a row that is high enough for it."""
        style = self.book.look(f"{look} wrap")
        if last > first:
            self.sheet.merge_range(row, first, row, last, "", style)
        put_text(self.sheet, row, first, text, style)
        room = sum(self.widths[first : last + 1]) - 2
        lines = sum(max(1, math.ceil(width_in_digits(line) / room)) for line in str(text).split("\n"))
        self._heights[row] = min(_TALLEST_ROW_POINTS, max(self._heights.get(row, 0), least, lines * _LINE_POINTS + 4))
        self.sheet.set_row(row, self._heights[row])


def write_calculator(context: ExportContext, book: Book, working: WorkingSheet) -> None:
    page = _Page(context, book)
    sheet = page.sheet
    typed = [address(sheet, _HEADING_ROW + 1 + index, _VALUE) for index in range(len(context.inputs))]
    case = working.add_case(sheet.name, typed, is_example=True)
    page.text(0, _NAME, _ERROR, one_line(context.name), "title", 36)
    page.text(1, _NAME, _ERROR, phrase("Type in the yellow cells. {origin}", origin=context.origin), "muted")
    tone = "good" if context.verdict_tone == "good" else "warning"
    page.text(_VERDICT_ROW, _NAME, _ERROR, phrase("Verdict: {verdict}", verdict=context.verdict[0]), f"{tone} left", 30)
    for row in (_VERDICT_ROW - 1, _WARNING_ROW - 1, _HEADING_ROW - 1):
        sheet.set_row(row, 6)
    _write_warning(page, working.cell(case, "outside"))
    last = max(_write_inputs(context, page, working, case), _write_results(context, page, working, case))
    for row, note in enumerate([*context.cost, *context.verdict[1:], *context.cautions()], last + 2):
        page.text(row, _NAME, _ERROR, note, "muted top", _LINE_POINTS)
    sheet.set_selection(_HEADING_ROW + 1, _VALUE, _HEADING_ROW + 1, _VALUE)
    _set_up_page(sheet)


def _write_warning(page: _Page, outside: str) -> None:
    calm = phrase("No input is outside the range of the training rows.")
    alarm = phrase("Warning: an input is out of range or not understood, so the result may be far off.")
    page.text(_WARNING_ROW, _NAME, _ERROR, alarm, "muted left", 24)
    formula = f"IF({outside}>0,{literal(alarm)},{literal(calm)})"
    page.sheet.write_formula(_WARNING_ROW, _NAME, formula, page.book.look("muted left wrap"), str(calm))
    # Conditions that look at other sheets need Excel 2010's extensions, so this one looks at the cell itself.
    own = xl_rowcol_to_cell(_WARNING_ROW, _NAME, True, True)
    page.book.highlight(page.sheet, (_WARNING_ROW, _NAME, _WARNING_ROW, _ERROR), f"{own}={literal(alarm)}")


def _write_inputs(context: ExportContext, page: _Page, working: WorkingSheet, case: int) -> int:
    sheet, book = page.sheet, page.book
    titles = {_NAME: phrase("Input"), _VALUE: phrase("Value"), _LOW: phrase("Lowest"), _HIGH: phrase("Highest")}
    for column, title in (titles | {_STATUS: phrase("Check")}).items():
        page.text(_HEADING_ROW, column, column, title, f"heading {'left' if column in (_NAME, _STATUS) else 'right'}")
    for index, variable in enumerate(context.inputs):
        row = _HEADING_ROW + 1 + index
        x = working.cell(case, INPUTS, index)
        page.text(row, _NAME, _NAME, context.titled(variable), "line left")
        _write_entries(book, sheet, row, row, _VALUE, variable, working.choices(index))
        if variable.levels:
            page.text(row, _LOW, _HIGH, phrase("Pick from the list"), "line muted right")
        else:
            look = book.look("line muted", _digits(variable))
            sheet.write_number(row, _LOW, in_sheet_units(variable, variable.low), look)
            sheet.write_number(row, _HIGH, in_sheet_units(variable, variable.high), look)
        low, high = working.range_of(index)
        cases = {
            f'{x}=""': phrase("Empty, so filled in"),
            f"{x}={UNUSABLE}": phrase("Not understood"),
            f"{x}<{low}": phrase("Below the range"),
            f"{x}>{high}": phrase("Above the range"),
        }
        status = "".join(f"IF({test},{literal(text)}," for test, text in cases.items()) + '""' + ")" * len(cases)
        sheet.write_formula(row, _STATUS, status, book.look("line left"), "")
    first = xl_rowcol_to_cell(_HEADING_ROW + 1, _STATUS)
    book.highlight(sheet, (_HEADING_ROW + 1, _STATUS, row, _STATUS), f'{first}<>""')
    return row


def _write_results(context: ExportContext, page: _Page, working: WorkingSheet, case: int) -> int:
    sheet, look, model = page.sheet, page.book.look, context.model
    row = _HEADING_ROW
    page.text(row, _OUTPUT, _OUTPUT, phrase("Output"), "heading left")
    page.text(row, _RESULT, _RESULT, phrase("Result"), "heading right")
    if model.coding:
        row += 1
        page.text(row, _OUTPUT, _OUTPUT, model.targets[0].name, "line left strong")
        style = look("line result large")
        sheet.write_formula(row, _RESULT, working.cell(case, "class"), style, working.class_names[0])
    for index, (title, digits) in enumerate(_outputs(context)):
        row += 1
        page.text(row, _OUTPUT, _OUTPUT, title, "line left" if model.coding else "line left strong")
        style = look("line" if model.coding else "line result large", digits)
        sheet.write_formula(row, _RESULT, working.cell(case, OUTPUTS, index), style, working.example[index])
        if not model.coding and (error := context.errors.get(model.output_names[index])) is not None:
            page.text(_HEADING_ROW, _ERROR, _ERROR, phrase("Typical error"), "heading right")
            sheet.write_number(row, _ERROR, error, look("line muted", f'"± "{digits}'))
    if context.errors:
        row += 1
        page.text(row, _OUTPUT, _ERROR, phrase("The typical error is the RMSE on unseen rows."), "muted right")
    return row


def write_many_cases(context: ExportContext, book: Book, working: WorkingSheet) -> None:
    sheet, model, look = book.cases, context.model, book.look
    first, last = _CASES_HEADING_ROW + 1, _CASES_HEADING_ROW + working.spare_cases
    count = len(context.inputs)
    put_text(sheet, 0, 0, one_line(context.name), look("title"))
    hint = phrase(
        "Type or paste a case in each row. For more rows, fill down the last row here and on the sheet “{name}”.",
        name=book.working.name,
    )
    put_text(sheet, 1, 0, hint, look("muted"))
    results: list[tuple[str, str, str, int, object]] = [
        (title, digits, OUTPUTS, index, working.example[index])
        for index, (title, digits) in enumerate(_outputs(context))
    ]
    if model.coding:
        results.insert(0, (model.targets[0].name, "General", "class", 0, working.class_names[0]))
    titles = [*map(context.titled, context.inputs), *(result[0] for result in results), tr("Warning")]
    end = len(titles) - 1
    for column, title in enumerate(titles):
        put_text(sheet, _CASES_HEADING_ROW, column, title, look("heading right wrap"))
        sheet.set_column(column, column, _width([title], 17 if context.has_dates else 13, 30))
    for index, variable in enumerate(context.inputs):
        _write_entries(book, sheet, first, last, index, variable, working.choices(index))
    for row in range(first, last + 1):
        typed = [f"'{sheet.name}'!{xl_rowcol_to_cell(row, column)}" for column in range(count)]
        case = working.add_case(tr("Row {row}", row=row + 1), typed, is_example=row == first)
        filled = f"COUNTA({xl_range(row, 0, row, count - 1)})"
        for column, (_, digits, step, index, value) in enumerate(results, count):
            formula = f'IF({filled}=0,"",{working.cell(case, step, index)})'
            sheet.write_formula(row, column, formula, look("line result", digits), value if row == first else "")
        gaps = f'IF({filled}=0,"",IF({filled}<{count},{literal(phrase("Filled in"))},""))'
        warning = f"IF({working.cell(case, 'outside')}>0,{literal(phrase('Out of range'))},{gaps})"
        sheet.write_formula(row, end, warning, look("line right"), "")
    book.highlight(sheet, (first, end, last, end), f'{xl_rowcol_to_cell(first, end)}<>""')
    sheet.set_row(0, 36)
    sheet.set_row(1, _ROW_POINTS)
    sheet.freeze_panes(first, 0)
    sheet.repeat_rows(_CASES_HEADING_ROW)
    _set_up_page(sheet)


def _write_entries(
    book: Book, sheet: Any, first: int, last: int, column: int, variable: Variable, choices: str
) -> None:
    """Cells to type in, from row `first`, which holds the typical value, to row `last`."""
    look = book.look("input", _digits(variable))
    for row in range(first + 1, last + 1):
        sheet.write_blank(row, column, None, look)
    if variable.levels:
        put_text(sheet, first, column, variable.levels[int(variable.typical)], look)
        sheet.data_validation(first, column, last, column, {"validate": "list", "source": choices, "show_error": False})
    else:
        sheet.write_number(first, column, in_sheet_units(variable, variable.typical), look)


def _outputs(context: ExportContext) -> list[tuple[str, str]]:
    """Each output's title and number format."""
    model = context.model
    if model.coding == "softmax":
        return [(tr("Probability of {level}", level=level), "0.0%") for level in model.output_names]
    if model.coding:
        return [(tr("Output for {level}", level=level), "0.000") for level in model.output_names]
    return [(context.titled(target), _result_digits(target)) for target in model.targets]


def _digits(variable: Variable) -> str:
    """An input's number format. A text's cell is formatted as text, so that 007 and =1+1 stay as they are typed."""
    if variable.kind == "date":
        return "yyyy-mm-dd hh:mm" if variable.low % SECONDS_PER_DAY or variable.high % SECONDS_PER_DAY else "yyyy-mm-dd"
    return "@" if variable.levels else "General"


def _result_digits(target: Variable) -> str:
    """Enough decimals to show about a thousandth of the range."""
    decimals = 3 - math.floor(math.log10(target.high - target.low or 1))
    if decimals > _MOST_DECIMALS or max(abs(target.low), abs(target.high)) >= _LARGEST_IN_FULL:
        return "0.0000E+00"
    return f"0.{'0' * decimals}" if decimals > 0 else "0"


def _width(texts: Iterable[str], least: int, most: int) -> int:
    return min(max([least, *(width_in_digits(text) + 4 for text in texts)]), most)


def _set_up_page(sheet: Any) -> None:
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.set_paper(9)  # A4
    sheet.fit_to_pages(1, 0)

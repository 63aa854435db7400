"""The two sheets that people type in: one case with its ranges and warnings, and a table of many."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from bpdesk.core.messages import phrase, tr, width_in_digits
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.data.variables import Variable
from bpdesk.export.computation import OUTPUTS
from bpdesk.export.context import ExportContext, one_line
from bpdesk.export.expressions import INPUTS
from bpdesk.export.safeguards.checks import HIGH, LOW
from bpdesk.export.workbook.book import Book, address, first_that_holds, literal, put_text, whole_column
from bpdesk.export.workbook.reading import UNUSABLE, in_sheet_units
from bpdesk.export.workbook.working import CLASS, FIRST_CASE_ROW, REASONS, STRAYS, WARNING, WorkingSheet

_NAME, _VALUE, _LOW, _HIGH, _STATUS, _GAP, _OUTPUT, _RESULT, _ERROR, _FROM, _TO = range(1, 12)
_LAST = _TO
_VERDICT_ROW, _WARNING_ROW, _HEADING_ROW = 3, 5, 7
_LINE_POINTS, _ROW_POINTS, _TALLEST_ROW_POINTS = 15, 21, 409  # The last is Excel's limit.
_MOST_DECIMALS, _LARGEST_IN_FULL = 8, 1e11  # Beyond these a result is shown with an exponent.
_CASES_HEADING_ROW = FIRST_CASE_ROW - 1
_WARNING_WIDTH, _REASONS_WIDTH = 20, 70
_INTERVAL = ((_FROM, LOW, phrase("90% lower")), (_TO, HIGH, phrase("90% upper")))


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
        interval_widths = [12 if context.checks.has_intervals else 0.1] * 2
        self.widths = [2, *input_widths, 2, *output_widths, 15 if context.errors else 0.1, *interval_widths]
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


def write_calculator(context: ExportContext, book: Book, working: WorkingSheet) -> list[str]:
    """Gives the formulas that read its inputs. Each goes by the row of the input's name, so a cut value is harmless."""
    page = _Page(context, book)
    sheet = page.sheet
    page.text(0, _NAME, _LAST, one_line(context.name), "title", 36)
    page.text(1, _NAME, _LAST, phrase("Type in the yellow cells. {origin}", origin=context.origin), "muted")
    tone = "good" if context.verdict_tone == "good" else "warning"
    page.text(_VERDICT_ROW, _NAME, _LAST, phrase("Verdict: {verdict}", verdict=context.verdict[0]), f"{tone} left", 30)
    for row in (_VERDICT_ROW - 1, _WARNING_ROW - 1, _HEADING_ROW - 1):
        sheet.set_row(row, 6)
    _write_warning(page, working)
    last = max(_write_inputs(context, page, working), _write_results(context, page, working))
    for row, note in enumerate([*context.cost, *context.verdict[1:], *context.cautions()], last + 2):
        page.text(row, _NAME, _LAST, note, "muted top", _LINE_POINTS)
    sheet.set_selection(_HEADING_ROW + 1, _VALUE, _HEADING_ROW + 1, _VALUE)
    _set_up_page(sheet)
    to_names = (address(sheet, 0, _NAME, (_HEADING_ROW + 1 + index, _NAME)) for index in range(len(context.inputs)))
    return [f"INDEX({whole_column(sheet, _VALUE)},ROWS({cells}))" for cells in to_names]


def _write_warning(page: _Page, working: WorkingSheet) -> None:
    calm = tr("This case passes every check.")
    before, _, after = tr("Warning: the result may be far off, because {reasons}.", reasons="\t").partition("\t")
    reasons, [stored] = working.cell(REASONS), working.example[REASONS]
    page.text(_WARNING_ROW, _NAME, _LAST, calm, "muted left", 36)
    formula = f'IF({reasons}="",{literal(calm)},{literal(before)}&{reasons}&{literal(after)})'
    look = page.book.look("muted left wrap")
    page.sheet.write_formula(_WARNING_ROW, _NAME, formula, look, before + stored + after if stored else calm)
    # Conditions that look at other sheets need Excel 2010's extensions, so this one looks at the cell itself.
    own = xl_rowcol_to_cell(_WARNING_ROW, _NAME, True, True)
    page.book.highlight(page.sheet, (_WARNING_ROW, _NAME, _WARNING_ROW, _LAST), f"{own}<>{literal(calm)}")


def _write_inputs(context: ExportContext, page: _Page, working: WorkingSheet) -> int:
    sheet, book = page.sheet, page.book
    titles = {_NAME: phrase("Input"), _VALUE: phrase("Value"), _LOW: phrase("Minimum"), _HIGH: phrase("Maximum")}
    for column, title in (titles | {_STATUS: phrase("Check")}).items():
        page.text(_HEADING_ROW, column, column, title, f"heading {'left' if column in (_NAME, _STATUS) else 'right'}")
    for index, variable in enumerate(context.inputs):
        row = _HEADING_ROW + 1 + index
        x = working.cell(INPUTS, index)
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
            f'{x}=""': "" if variable.derivation else phrase("Empty, so filled in"),
            f"{x}={UNUSABLE}": phrase("Not understood"),
            f"{x}<{low}": phrase("Below the range"),
            f"{x}>{high}": phrase("Above the range"),
        }
        sheet.write_formula(row, _STATUS, first_that_holds(cases), book.look("line left"), "")
    first = xl_rowcol_to_cell(_HEADING_ROW + 1, _STATUS)
    book.highlight(sheet, (_HEADING_ROW + 1, _STATUS, row, _STATUS), f'{first}<>""')
    return row


def _write_results(context: ExportContext, page: _Page, working: WorkingSheet) -> int:
    sheet, look, model = page.sheet, page.book.look, context.model
    row = _HEADING_ROW
    page.text(row, _OUTPUT, _OUTPUT, phrase("Output"), "heading left")
    page.text(row, _RESULT, _RESULT, phrase("Result"), "heading right")
    if model.coding:
        row += 1
        page.text(row, _OUTPUT, _OUTPUT, model.targets[0].name, "line left strong")
        style = look("line result large")
        sheet.write_formula(row, _RESULT, working.cell(CLASS), style, working.example[CLASS][0])
    for index, (title, digits) in enumerate(_outputs(context)):
        row += 1
        page.text(row, _OUTPUT, _OUTPUT, title, "line left" if model.coding else "line left strong")
        style = look("line" if model.coding else "line result large", digits)
        sheet.write_formula(row, _RESULT, working.cell(OUTPUTS, index), style, working.example[OUTPUTS][index])
        for column, step, heading in _INTERVAL if context.checks.has_intervals else ():
            page.text(_HEADING_ROW, column, column, heading, "heading right")
            sheet.write_formula(
                row, column, working.cell(step, index), look("line", digits), working.example[step][index]
            )
        if not model.coding and (error := context.errors.get(model.output_names[index])) is not None:
            page.text(_HEADING_ROW, _ERROR, _ERROR, phrase("Typical error"), "heading right")
            factor = context.factors.get(model.output_names[index])
            sheet.write_number(
                row, _ERROR, factor or error, look("line muted", '"×÷ "General' if factor else f'"± "{digits}')
            )
    if context.errors:
        row += 1
        meaning = phrase("The typical error is the RMSE on unseen rows.")
        if context.factors:
            meaning = phrase("The typical error is the RMSE on unseen rows; after ×÷, it is a factor either way.")
        page.text(row, _OUTPUT, _LAST, meaning, "muted right")
    return row


def write_many_cases(context: ExportContext, book: Book, working: WorkingSheet) -> None:
    """A column's formulas are all the same and name no row, so the rows may be put in any order."""
    sheet, look = book.cases, book.look
    first, last = FIRST_CASE_ROW, _CASES_HEADING_ROW + working.spare_cases
    count = len(context.inputs)
    hint = phrase(
        "Type or paste a case in each row. For more rows, fill down the last row here and on the sheet “{name}”.",
        name=book.working.name,
    )
    # An empty row follows, or a sort would take the title for a part of the table.
    sheet.write_rich_string(0, 0, look("title"), f"{one_line(context.name)}   ", look("muted"), str(hint), look(""))
    answers = _answer_columns(context, book, working)
    titles = [*map(context.titled, context.inputs), *(answer.title for answer in answers)]
    end = len(titles) - 1
    for column, title in enumerate(titles):
        put_text(
            sheet,
            _CASES_HEADING_ROW,
            column,
            title,
            look("heading left wrap" if column == end else "heading filtered wrap"),
        )
        sheet.set_column(column, column, _width([f"{title}   "], 17 if context.has_dates else 13, 30))
    for index, variable in enumerate(context.inputs):
        _write_entries(book, sheet, first, last, index, variable, working.choices(index))
    for column, answer in enumerate(answers, count):
        for row in range(first, last + 1):
            sheet.write_formula(row, column, answer.formula, answer.look, answer.example if row == first else "")
        if answer.is_warning:
            sheet.set_column(column, column, _WARNING_WIDTH)
            book.highlight(sheet, (first, column, last, column), f'{xl_rowcol_to_cell(first, column)}<>""')
    sheet.set_column(end, end, _REASONS_WIDTH)
    sheet.autofilter(_CASES_HEADING_ROW, 0, last, end)
    sheet.set_row(0, 36)
    sheet.set_row(1, 6)
    sheet.freeze_panes(first, 0)
    sheet.repeat_rows(_CASES_HEADING_ROW)
    _set_up_page(sheet)


class _Answer(NamedTuple):
    title: str
    formula: str
    look: Any
    example: object
    is_warning: bool = False


def _answer_columns(context: ExportContext, book: Book, working: WorkingSheet) -> list[_Answer]:
    """The results and the warning, and after them the intervals and the warning's reasons."""

    def shown(title: str, look: str, digits: str, step: str, index: int = 0) -> _Answer:
        formula = working.if_filled(working.beside(step, index))
        return _Answer(title, formula, book.look(look, digits), working.example[step][index])

    model, outputs = context.model, list(enumerate(_outputs(context)))
    answers = [shown(model.targets[0].name, "line result", "General", CLASS)] if model.coding else []
    answers += [shown(title, "line result", digits, OUTPUTS, index) for index, (title, digits) in outputs]
    inputs = f"INDEX($A:${xl_col_to_name(len(context.inputs) - 1)},ROW(),0)"
    unserved = first_that_holds({f"COUNTA({inputs})>0": phrase("Fill down “{name}”", name=book.working.name)})
    warning = working.if_filled(working.beside(WARNING), unserved)
    answers.append(_Answer(tr("Warning"), warning, book.look("line right"), working.example[WARNING][0], True))
    for index, (_, digits) in outputs if context.checks.has_intervals else ():
        name = model.output_names[index]
        answers.append(shown(tr("{name} low", name=name), "line right", digits, LOW, index))
        answers.append(shown(tr("{name} high", name=name), "line right", digits, HIGH, index))
    reasons = working.beside(REASONS)
    slight = first_that_holds({f"{working.beside(STRAYS)}>0": phrase("an input is just outside its range")})
    formula = working.if_filled(f'IF({reasons}="",{slight},{reasons})')
    return [*answers, _Answer(tr("Reasons"), formula, book.look("line muted left"), working.example[REASONS][0])]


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
    if target.logarithmic or decimals > _MOST_DECIMALS or max(abs(target.low), abs(target.high)) >= _LARGEST_IN_FULL:
        return "0.0000E+00"
    return f"0.{'0' * decimals}" if decimals > 0 else "0"


def _width(texts: Iterable[str], least: int, most: int) -> int:
    return min(max([least, *(width_in_digits(text) + 4 for text in texts)]), most)


def _set_up_page(sheet: Any) -> None:
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.set_paper(9)  # A4
    sheet.fit_to_pages(1, 0)

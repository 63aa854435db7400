"""The sheet that computes, with a row for each case and a column for each value, and the sheet of weights it uses."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, ClassVar

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase, tr
from bpdesk.data.table import fold, number_text
from bpdesk.export.computation import OUTPUTS
from bpdesk.export.context import ExportContext
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import INPUTS, Block, Constants, Dot, Pick, Span, Step, constants, evaluate, symbol
from bpdesk.export.notation import Notation
from bpdesk.export.safeguards.checks import FLAGS
from bpdesk.export.workbook.book import Book, address, first_that_holds, literal, put_text, whole_column
from bpdesk.export.workbook.reading import UNUSABLE, Levels, number_formula
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import INVALID_CLASS

MOST_VALUES, MOST_WEIGHTS = 16_000, 500_000
_FORMULAS_FOR_CASES, _FEWEST_CASES, _MOST_CASES = 20_000, 10, 200
_HEADER_ROWS = 3
# The first row is the calculator's, and the others serve the rows of many cases in turn.
_ROWS_ABOVE_CASES = _HEADER_ROWS + 1
FIRST_CASE_ROW = 3
_MOST_REASONS = 3
_WEIGHED = "weighed"
_EXCEL_COLUMNS = 16_384
_LABEL_POINTS = 48
# After the steps come the counts of the inputs that are given and that pass their ranges at all, and the words to show.
FILLED, STRAYS, REASONS, WARNING, CLASS, _END = "filled", "strays", "reasons", "warning", "class", "end"
_OUT_OF_RANGE, _UNUSUAL = phrase("Out of range"), phrase("Outside the data")
_BETWEEN = "; "
# Formulas are spelled once, with this in place of the case's row number. No user's text is ever in a formula.
_ROW = "@"


class _Formulas(Notation):
    """Spells value `index` of a block, putting the block's constants on the sheet of weights as it meets them."""

    functions: ClassVar[Mapping[str, str]] = {
        **{name: f"{name.upper()}({{}})" for name in ("abs", "exp", "sign", "sin", "sqrt", "tanh")},
        "fill": "IF(ISNUMBER({0}),{0},{1})",
        "match": "IF(ISNUMBER({0}),IF({0}={1},1,0),{2})",
        "log": "LN({})",
        "max": "MAX({},{})",
        "min": "MIN({},{})",
        # POWER gives an error where its result is too small to hold.
        "power": "EXP(LN(MAX({},1E-300))*({}))",
        # In the user's formulas an error stands for a missing value, and spreads as one does.
        **{"number": "IF(ISNUMBER({0}),{0},NA())", "or_missing": 'IFERROR({},"")', "choose": "IF(({})<>0,{},{})"},
        **{"divided": "(({})/({}))", "least": "MIN({},{})", "greatest": "MAX({},{})"},
        **{"exponential": "EXP({})", "ln": "LN({})", "root": "SQRT({})"},
        **{"less": "IF({}<{},1,0)", "at_most": "IF({}<={},1,0)", "equal": "IF({}={},1,0)"},
        # Spreadsheets take odd roots of negative numbers, and fail where a power is tiny. Excel has no 0^0.
        "raised": "IF({1}=0,1+0*({0}),IF(AND({0}<0,{1}<>INT({1})),NA(),"
        "IFERROR(POWER({0},{1}),IF(({1})*LN(ABS({0}))<0,0,NA()))))",
        **{"squares_of": "SUMSQ({})", "known_of": "COUNT({})", "unusable_of": f"SUMPRODUCT(--({{}}={UNUSABLE}))"},
        "sum_of": "SUM({})",
        "max_of": "MAX({})",
    }
    signs: ClassVar[Mapping[str, str]] = {sign: sign for sign in Notation.signs}

    def __init__(self, book: Book, columns: Mapping[str, int], row: int) -> None:
        self._book, self._columns, self._header = book, columns, row
        self._placed: dict[Constants | Dot, int] = {}
        self._free_column = 1
        self.index = 0

    def block(self, step: Step, start: int, block: Block) -> list[str]:
        self._placed = {}
        self._free_column = 1
        formulas = []
        for self.index in range(block.size):
            formulas.append(self.spell(block.formula))
        if self._placed:
            put_text(self._book.weights, self._header, 0, step.title, self._book.look("heading"))
            for index in range(block.size):
                put_text(self._book.weights, self._header + 1 + index, 0, symbol(step.name, start + index))
            self._header += block.size + 2
        return formulas

    def _place(self, key: Constants | Dot, titles: Sequence[str], values: np.ndarray) -> tuple[int, int]:
        if key not in self._placed:
            sheet = self._book.weights
            first = self._placed[key] = self._free_column
            for column, title in enumerate(titles, first):
                put_text(sheet, self._header, column, title, self._book.look("heading right"))
            for row, numbers in enumerate(values.tolist(), self._header + 1):
                sheet.write_row(row, first, numbers)
            self._free_column += len(titles)
        return self._header + 1 + self.index, self._placed[key]

    def number(self, value: float) -> str:
        return number_text(value).upper()

    def constants(self, constants: Constants) -> str:
        return address(self._book.weights, *self._place(constants, [constants.name], constants.values[:, None]))

    def pick(self, pick: Pick) -> str:
        return _cell(self._columns[pick.step] + pick.indices[self.index])

    def span(self, span: Span) -> str:
        return f"{_cell(self._columns[span.step] + span.start)}:{_cell(self._columns[span.step] + span.stop - 1)}"

    def dot(self, dot: Dot) -> str:
        sources = range(dot.span.start, dot.span.stop)
        titles = [] if dot in self._placed else [symbol(dot.span.step, index) for index in sources]
        row, column = self._place(dot, titles, dot.weights)
        weights = address(self._book.weights, row, column, (row, column + len(sources) - 1))
        return f"SUMPRODUCT({self.span(dot.span)},{weights})"


class WorkingSheet:
    """The sheet that computes: one row for the calculator, and `spare_cases` for the table of many cases.

    That table and this sheet find each other's cells by row number, in whole columns, and never by address. An address
    would follow a cell that is sorted, cut or deleted, and put a prediction beside the wrong inputs.

    Each formula is stored with its value, for viewers that do not calculate. A case is therefore the typical one, whose
    values are in `example`, or else empty.
    """

    def __init__(self, context: ExportContext, book: Book) -> None:
        self._context, self._book = context, book
        model = context.model
        self._steps = (*context.steps, *_weighing(model), *context.checks.steps)
        sizes = {INPUTS: len(context.inputs)} | {step.name: step.size for step in self._steps}
        sizes |= dict.fromkeys((FILLED, STRAYS, REASONS, WARNING, *([CLASS] if model.coding else [])), 1)
        self._columns = dict(zip([*sizes, _END], accumulate(sizes.values(), initial=1), strict=True))
        self._classes = book.add_list(model.targets[0].name, model.output_names) if model.coding else ""
        self._levels = {index: Levels(context.inputs[index], book) for index in context.text_inputs}
        values = sum(sizes.values()) + sum(levels.cells_needed for levels in self._levels.values())
        if values > MOST_VALUES or context.weight_count > MOST_WEIGHTS:
            raise BpdeskError(
                "too_big_for_workbook",
                "This model has {values} values and {weights} weights; a workbook holds {most_values} and "
                "{most_weights}. Simplify it, or export it as code.",
                values=values,
                weights=context.weight_count,
                most_values=MOST_VALUES,
                most_weights=MOST_WEIGHTS,
            )
        if not (self._levels or model.coding):
            book.lists.hide()
        own = values - sum(step.size for step in context.checks.steps)
        self.spare_cases = min(max(_FORMULAS_FOR_CASES // own, _FEWEST_CASES), _MOST_CASES)
        results = evaluate(self._steps, np.array([[variable.typical, np.nan] for variable in context.inputs]).T)
        self.example, self._empty = (self._stored(results, row) for row in range(2))

    def _stored(self, results: dict[str, np.ndarray], row: int) -> dict[str, list[Any]]:
        """What the formulas give for one row of the results, by step."""
        model, checks = self._context.model, self._context.checks
        stored = {name: ["" if v != v else v for v in values[row].tolist()] for name, values in results.items()}
        filled = int(np.isfinite(results[INPUTS][row]).sum())
        flagged = np.flatnonzero(results[FLAGS][row]).tolist()
        reasons = [checks.reasons[index] for index in flagged[:_MOST_REASONS]]
        warning = "" if not (flagged and filled) else _OUT_OF_RANGE if flagged[0] < checks.range_reasons else _UNUSUAL
        stored |= {FILLED: [filled], STRAYS: [0], REASONS: [_BETWEEN.join(reasons)], WARNING: [str(warning)]}
        if model.coding:
            stored[CLASS] = [model.class_name(results[OUTPUTS][row]) if filled else ""]
        return stored

    def choices(self, index: int) -> str:
        """The range that lists an input's levels, if it has any."""
        return self._levels[index].choices if index in self._levels else ""

    def range_of(self, index: int) -> tuple[str, str]:
        return address(self._book.weights, 1, index + 1), address(self._book.weights, 2, index + 1)

    def cell(self, step: str, index: int = 0) -> str:
        """The calculator's value in a step."""
        return address(self._book.working, _HEADER_ROWS, self._columns[step] + index)

    def beside(self, step: str, index: int = 0) -> str:
        """The value for whichever row of many cases the formula stands in."""
        return self._beside(self._columns[step] + index)

    def _beside(self, column: int) -> str:
        sheet = self._book.working
        above = address(sheet, _HEADER_ROWS - 1, 0)
        return f"INDEX({whole_column(sheet, column)},ROW()-{above}+{_ROWS_ABOVE_CASES})"

    def if_filled(self, formula: str, unserved: str = '""') -> str:
        """For a row of many cases: nothing if it is empty, and `unserved` if this sheet has no row for it."""
        return f'IF({self._beside(0)}=ROW(),IF({self.beside(FILLED)}=0,"",{formula}),{unserved})'

    def write(self, calculator_cells: Sequence[str], progress: Callable[[float], None]) -> None:
        sheet, context, look = self._book.working, self._context, self._book.look
        self._write_ranges()
        notation = _Formulas(self._book, self._columns, row=4)
        self._write_header(INPUTS, phrase("Inputs"), [variable.name for variable in context.inputs])
        formulas = []
        for done, step in enumerate(self._steps):
            progress(0.3 * done / len(self._steps))
            self._write_header(step.name, step.title, step.labels or [""] * step.size)
            formulas += [formula for start, block in step.placed() for formula in notation.block(step, start, block)]
        formulas += self._summaries()
        sheet.freeze_panes(_HEADER_ROWS, 1)
        sheet.set_column(0, self._columns[_END], 14)
        sheet.set_row(_HEADER_ROWS - 1, _LABEL_POINTS)
        put_text(sheet, _HEADER_ROWS, 0, self._book.calculator.name, look("strong"))
        self._write_case(_HEADER_ROWS, calculator_cells, formulas, self.example)
        columns = [whole_column(self._book.cases, index) for index in range(len(context.inputs))]
        row_number = look("strong left", '"' + tr("Row {row}", row='"0"') + '"')
        # People may delete the title above the cases, so its rows are counted.
        above = address(self._book.cases, 0, 0, (FIRST_CASE_ROW - 1, 0))
        put_text(sheet, _HEADER_ROWS - 2, 0, phrase("Header rows"), look("heading right"))
        sheet.write_formula(_HEADER_ROWS - 1, 0, f"IFERROR(ROWS({above}),0)", look("muted line top"), FIRST_CASE_ROW)
        served = f"ROW()-{_ROWS_ABOVE_CASES}+$A${_HEADER_ROWS}"
        for case in range(self.spare_cases):
            progress(0.3 + 0.3 * case / self.spare_cases)
            row = _ROWS_ABOVE_CASES + case
            sheet.write_formula(row, 0, served, row_number, FIRST_CASE_ROW + 1 + case)
            typed = [f"INDEX({column},$A{row + 1})" for column in columns]
            self._write_case(row, typed, formulas, self._empty if case else self.example)

    def _write_case(self, row: int, typed: Sequence[str], formulas: list[str], stored: dict[str, list[Any]]) -> None:
        inputs = self._read(row, typed, is_example=stored is self.example)
        for column, (formula, value) in enumerate(zip([*inputs, *formulas], chain(*stored.values()), strict=True), 1):
            self._book.working.write_formula(row, column, formula.replace(_ROW, str(row + 1)), None, value)

    def _write_header(self, step: str, title: object, labels: Sequence[str]) -> None:
        sheet, look, first = self._book.working, self._book.look, self._columns[step]
        put_text(sheet, 0, first, title, look("strong"))
        for index, label in enumerate(labels):
            put_text(sheet, 1, first + index, symbol(step, index), look("heading right"))
            put_text(sheet, 2, first + index, label, look("muted line wrap right top"))

    def _write_ranges(self) -> None:
        sheet, look = self._book.weights, self._book.look
        sheet.set_column(0, 0, 36)
        sheet.freeze_panes(0, 1)
        put_text(sheet, 0, 0, phrase("Inputs"), look("heading"))
        put_text(sheet, 1, 0, phrase("Minimum"))
        put_text(sheet, 2, 0, phrase("Maximum"))
        for index, variable in enumerate(self._context.inputs):
            put_text(sheet, 0, index + 1, symbol(INPUTS, index), look("heading right"))
            sheet.write_column(1, index + 1, (variable.low, variable.high))

    def _read(self, row: int, sources: Sequence[str], is_example: bool) -> list[str]:
        """The formulas for the inputs. The plain forms of texts go to the right of everything else."""
        sheet = self._book.working
        free = self._columns[_END]
        formulas = []
        for index, (variable, typed) in enumerate(zip(self._context.inputs, sources, strict=True)):
            if not (levels := self._levels.get(index)):
                formulas.append(number_formula(variable, typed))
                continue
            cells = [f"{xl_col_to_name(free + offset)}{row + 1}" for offset in range(levels.cells_needed)]
            value = fold(variable.levels[int(variable.typical)]) if is_example else ""
            for formula in levels.folding(typed, cells):
                put_text(sheet, 1, free, variable.name, self._book.look("heading"))
                sheet.write_formula(row, free, formula, None, value)
                free += 1
            formulas.append(levels.formula(typed, cells[-1]))
        return formulas

    def _summaries(self) -> list[str]:
        """The formulas for `FILLED`, `STRAYS`, `REASONS`, `WARNING` and, if there are classes, `CLASS`."""
        context, columns = self._context, self._columns
        count, checks = len(context.inputs), context.checks
        x, flags = self._range(INPUTS, count), self._range(FLAGS, len(checks.reasons))
        lows, highs = (address(self._book.weights, row, 1, (row, count)) for row in (1, 2))
        strays = f"SUMPRODUCT(ISNUMBER({x})*(({x}<{lows})+({x}>{highs})))"
        if context.formula_steps:
            strays += f"+{_cell(columns[FAULTS])}"
        # Each flag's reason heads its column.
        places = f"COLUMN({flags})+(1-{flags})*{_EXCEL_COLUMNS}"
        reasons = (
            f"IF(SUM({flags})>{rank},{literal(_BETWEEN if rank else '')}"
            f'&INDEX(${_HEADER_ROWS}:${_HEADER_ROWS},1,SUMPRODUCT(SMALL({places},{rank + 1}))),"")'
            for rank in range(min(_MOST_REASONS, len(checks.reasons)))
        )
        filled = _cell(columns[FILLED])
        # A computed column may be left empty.
        computed = (_cell(columns[INPUTS] + index) for index, each in enumerate(context.inputs) if each.derivation)
        complete = "+".join([filled, *(f'IF({cell}="",1,0)' for cell in computed)])
        warnings = {
            f"{filled}=0": "",
            f"SUM({self._range(FLAGS, checks.range_reasons)})>0": _OUT_OF_RANGE,
            f"SUM({flags})>0": _UNUSUAL,
            f"{complete}<{count}": phrase("Filled in"),
        }
        summaries = {
            FILLED: (phrase("Inputs given"), f'SUMPRODUCT(--({x}<>""))'),
            STRAYS: (_OUT_OF_RANGE, strays),
            REASONS: (phrase("Reasons"), "&".join(reasons)),
            WARNING: (phrase("Warning"), first_that_holds(warnings)),
        }
        if context.model.coding:
            summaries[CLASS] = phrase("Class"), self._class_formula()
        for name, (title, _) in summaries.items():
            put_text(self._book.working, 1, columns[name], title, self._book.look("heading right"))
        return [formula for _, formula in summaries.values()]

    def _class_formula(self) -> str:
        model = self._context.model
        decision, count = model.decision, len(model.output_names)
        y = self._range(OUTPUTS, count)
        weighed = self._range(_WEIGHED, count) if decision.weighs else y
        formula = f"INDEX({self._classes},MATCH(MAX({weighed}),{weighed},0))"
        if model.coding == "binary":
            formula = f"IF(SUMPRODUCT(--({y}>0.5))=1,{formula},{literal(INVALID_CLASS)})"
        if decision.threshold is not None:
            event, threshold = model.event_class, self._book.add_list(tr("Decision threshold"), [decision.threshold])
            reached = f"{_cell(self._columns[OUTPUTS] + event)}>={threshold}"
            formula = f"IF({reached},INDEX({self._classes},{event + 1}),{formula})"
        return f'IF(COUNT({self._range(INPUTS, len(self._context.inputs))})=0,"",{formula})'

    def _range(self, step: str, count: int) -> str:
        return f"{_cell(self._columns[step])}:{_cell(self._columns[step] + count - 1)}"


def _weighing(model: Model) -> list[Step]:
    """The step that multiplies the outputs by the decision's weights, if it has any."""
    if not model.decision.weighs:
        return []
    count = len(model.output_names)
    weighed = Span(OUTPUTS, 0, count).each() * constants("cost", model.decision.weights(count))
    return [Step(_WEIGHED, phrase("Outputs times their costs"), (Block(count, weighed),), model.output_names)]


def _cell(column: int) -> str:
    return f"{xl_col_to_name(column)}{_ROW}"

"""The sheet that computes, with a row for each case and a column for each value, and the sheet of weights it uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.data.table import fold, number_text
from bpdesk.export.computation import OUTPUTS
from bpdesk.export.context import ExportContext
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import INPUTS, Block, Constants, Dot, Pick, Span, Step, evaluate, symbol
from bpdesk.export.notation import Notation
from bpdesk.export.workbook.book import Book, address, literal, put_text
from bpdesk.export.workbook.reading import UNUSABLE, Levels, number_formula
from bpdesk.model.predictor.prediction import INVALID_CLASS

MOST_VALUES, MOST_WEIGHTS = 16_000, 500_000
_FORMULAS_FOR_CASES, _FEWEST_CASES, _MOST_CASES = 20_000, 10, 200
_HEADER_ROWS = 3
# Formulas are spelled once, with this in place of the case's row number. No user's text is ever in a formula.
_ROW = "@"


@dataclass(frozen=True)
class _Case:
    name: str
    typed: Sequence[str]
    is_example: bool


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
        **{"divided": "(({})/({}))", "raised": "POWER({},{})", "least": "MIN({},{})", "greatest": "MAX({},{})"},
        **{"exponential": "EXP({})", "ln": "LN({})", "root": "SQRT({})"},
        **{"less": "IF({}<{},1,0)", "at_most": "IF({}<={},1,0)", "equal": "IF({}={},1,0)"},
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
    """The sheet that computes. The sheets that people use add their cases to it, and show its cells.

    Each formula is stored with its value, for viewers that do not calculate. A case is therefore the typical one, whose
    values are `example`, or else empty.
    """

    def __init__(self, context: ExportContext, book: Book) -> None:
        self._context, self._book = context, book
        model = context.model
        sizes = {INPUTS: len(context.inputs)} | {step.name: step.size for step in context.steps}
        self._columns = dict(zip([*sizes, "outside"], accumulate(sizes.values(), initial=1), strict=True))
        self._columns["class"] = self._columns["outside"] + 1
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
        self.spare_cases = min(max(_FORMULAS_FOR_CASES // values, _FEWEST_CASES), _MOST_CASES)
        self._cases: list[_Case] = []
        results = evaluate(context.steps, np.array([[variable.typical, np.nan] for variable in context.inputs]).T)
        self._values = np.hstack(list(results.values()))  # the typical case, then an empty one
        self.example: list[float] = results[OUTPUTS][0].tolist()
        self.class_names = [(*model.output_names, str(INVALID_CLASS))[code] for code in model.classes(results[OUTPUTS])]

    def choices(self, index: int) -> str:
        """The range that lists an input's levels, if it has any."""
        return self._levels[index].choices if index in self._levels else ""

    def range_of(self, index: int) -> tuple[str, str]:
        return address(self._book.weights, 1, index + 1), address(self._book.weights, 2, index + 1)

    def add_case(self, name: str, typed: Sequence[str], is_example: bool) -> int:
        self._cases.append(_Case(name, typed, is_example))
        return len(self._cases) - 1

    def cell(self, case: int, step: str, index: int = 0) -> str:
        """A case's cell in a step, in `class`, or in `outside`, which counts the inputs that are out of range."""
        return f"'{self._book.working.name}'!{xl_col_to_name(self._columns[step] + index)}{_HEADER_ROWS + case + 1}"

    def write(self, progress: Callable[[float], None]) -> None:
        sheet, context = self._book.working, self._context
        self._write_ranges()
        notation = _Formulas(self._book, self._columns, row=4)
        self._write_header(INPUTS, phrase("Inputs"), [variable.name for variable in context.inputs])
        formulas = []
        for done, step in enumerate(context.steps):
            progress(0.3 * done / len(context.steps))
            self._write_header(step.name, step.title, step.labels or [""] * step.size)
            formulas += [formula for start, block in step.placed() for formula in notation.block(step, start, block)]
        checks = self._checks()
        sheet.freeze_panes(_HEADER_ROWS, 1)
        sheet.set_column(0, self._columns["class"], 14)
        for row, case in enumerate(self._cases, _HEADER_ROWS):
            progress(0.3 + 0.3 * (row - _HEADER_ROWS) / len(self._cases))
            put_text(sheet, row, 0, case.name, self._book.look("strong"))
            stored = 0 if case.is_example else 1
            values = ["" if value != value else value for value in self._values[stored].tolist()]
            values += [0, self.class_names[stored]][: len(checks)]
            cells = zip([*self._read(row, case), *formulas, *checks], values, strict=True)
            for column, (formula, value) in enumerate(cells, 1):
                sheet.write_formula(row, column, formula.replace(_ROW, str(row + 1)), None, value)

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
        put_text(sheet, 1, 0, phrase("Lowest"))
        put_text(sheet, 2, 0, phrase("Highest"))
        for index, variable in enumerate(self._context.inputs):
            put_text(sheet, 0, index + 1, symbol(INPUTS, index), look("heading right"))
            sheet.write_column(1, index + 1, (variable.low, variable.high))

    def _read(self, row: int, case: _Case) -> list[str]:
        """The formulas for the inputs. The plain forms of texts go to the right of everything else."""
        sheet = self._book.working
        free = self._columns["class"] + 1
        formulas = []
        for index, (variable, typed) in enumerate(zip(self._context.inputs, case.typed, strict=True)):
            if not (levels := self._levels.get(index)):
                formulas.append(number_formula(variable, typed))
                continue
            cells = [f"{xl_col_to_name(free + offset)}{row + 1}" for offset in range(levels.cells_needed)]
            value = fold(variable.levels[int(variable.typical)]) if case.is_example else ""
            for formula in levels.folding(typed, cells):
                put_text(sheet, 1, free, variable.name, self._book.look("heading"))
                sheet.write_formula(row, free, formula, None, value)
                free += 1
            formulas.append(levels.formula(typed, cells[-1]))
        return formulas

    def _checks(self) -> list[str]:
        """The formulas for `outside` and, if there are classes, for `class`."""
        context, columns = self._context, self._columns
        model = context.model
        heading = self._book.look("heading right")
        x = f"{_cell(1)}:{_cell(len(context.inputs))}"
        y = f"{_cell(columns[OUTPUTS])}:{_cell(columns['outside'] - 1)}"
        put_text(self._book.working, 1, columns["outside"], phrase("Out of range"), heading)
        lows, highs = (address(self._book.weights, row, 1, (row, len(context.inputs))) for row in (1, 2))
        outside = f"SUMPRODUCT(ISNUMBER({x})*(({x}<{lows})+({x}>{highs}))+({x}={UNUSABLE}))"
        if context.formula_steps:
            outside += f"+{_cell(columns[FAULTS])}"
        if not model.coding:
            return [outside]
        put_text(self._book.working, 1, columns["class"], phrase("Class"), heading)
        best = f"INDEX({self._classes},MATCH(MAX({y}),{y},0))"
        valid = f"IF(SUMPRODUCT(--({y}>0.5))=1,{best},{literal(INVALID_CLASS)})"
        return [outside, valid if model.coding == "binary" else best]


def _cell(column: int) -> str:
    return f"{xl_col_to_name(column)}{_ROW}"

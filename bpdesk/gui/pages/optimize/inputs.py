"""How far each input may move."""

from functools import partial

from bpdesk.analysis.constraints import Tolerance
from bpdesk.analysis.context import shown_value
from bpdesk.analysis.recipes.ranges import usual_step
from bpdesk.analysis.recipes.tolerances import takes_tolerance
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.formulas.parser import shown
from bpdesk.data.units import is_percent, stated_unit
from bpdesk.data.variables import Variable
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.form_card import FormCard, FormState, step_of, text_of, value_of
from bpdesk.gui.widgets.basics import ElidedLabel, column, label, row
from bpdesk.gui.widgets.checklist import ask_for_several
from bpdesk.gui.widgets.form_table import Cell, FormTable

_SETTINGS = 6  # the columns after the name
_STEP_COLUMN = 4


class Inputs(FormCard):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        headings = [
            tr("Input"),
            tr("Minimum"),
            tr("Maximum"),
            tr("Fixed at"),
            tr("Step"),
            tr("Integer"),
            tr("Tolerance ±"),
        ]
        self.table = FormTable(tr("Inputs"), headings, (72, 72, 72, 60, 40, 72), self._cells)
        self.table.form.refused.connect(self.problem.say)
        hint = ElidedLabel(tr("Grey values come from the data. Enter a tolerance as 0.5 or 2%."), "muted")
        heading = row(label(tr("What may vary?"), "strong"), (hint, 1))
        self.setLayout(column(heading, (self.table, 1), self.problem, margin=SPACE.m))

    def show_state(self, state: FormState) -> None:
        super().show_state(state)
        self.table.form.renew(len(state.context.inputs))
        self.table.clearSpans()
        for place, variable in enumerate(state.context.inputs):
            if variable.levels:
                self.table.setSpan(place, 1, 1, _SETTINGS)
            elif variable.derivation:
                self.table.setSpan(place, _STEP_COLUMN, 1, 3)

    def _cells(self, place: int) -> list[Cell]:
        variable = self.state.context.inputs[place]
        input_range = self.state.constraints.input_range(variable.name)
        if variable.levels:
            allowed = "" if input_range.levels is None else tr("{levels}", levels=input_range.levels) + "  ▾"
            hint = tr("any of {levels}", levels=variable.levels) + "  ▾"
            levels = Cell(allowed, hint, click=partial(self._choose_levels, variable))
            return [Cell(variable.name), *[levels] * _SETTINGS]

        def value(shown: float | None, hint: str, *fields: str) -> Cell:
            return Cell(text_of(shown, variable), hint, partial(self._enter, variable, fields))

        if input_range.low is not None and input_range.low == input_range.high:
            fixed = value(input_range.low, "", "low", "high")
            return [Cell(variable.name), Cell(), Cell(), fixed, Cell(), Cell(), self._tolerance_cell(variable)]
        limits = [
            Cell(variable.name),
            value(input_range.low, shown_value(variable, variable.low, 5), "low"),
            value(input_range.high, shown_value(variable, variable.high, 5), "high"),
            value(None, "–", "low", "high"),
        ]
        if variable.derivation:  # It can be limited, but takes no steps of its own.
            return [*limits, Cell(hint=f"= {shown(variable.derivation.formula)}"), Cell(), Cell()]
        whole = input_range.step == 1
        usual = text_of(usual_step(self.state.context, place))
        return [
            *limits,
            Cell(text_of(input_range.step), usual, partial(self._set_step, variable)),
            Cell(ticked=whole, click=partial(self._set_step, variable, "" if whole else "1")),
            self._tolerance_cell(variable),
        ]

    def _tolerance_cell(self, variable: Variable) -> Cell:
        if not takes_tolerance(variable):
            return Cell()
        tolerance = self.state.constraints.tolerance(variable.name)
        return Cell(tolerance.text if tolerance.amount else "", "–", partial(self._set_tolerance, variable))

    def _set_tolerance(self, variable: Variable, text: str) -> None:
        tolerance = Tolerance.parse(variable.name, text, variable.unit)
        self.set_constraints(self.state.constraints.with_tolerance(tolerance))
        if tolerance.percent and is_percent(stated_unit(variable.name, variable.unit)):
            amount = text_of(tolerance.amount)
            meaning = tr(
                "“{name}” is itself in percent. {amount}% was taken as a share of its value: {value} ± {reach}.",
                name=variable.name,
                amount=amount,
                value=variable.typical,
                reach=abs(variable.typical) * tolerance.amount / 100,
            )
            in_points = partial(self._set_tolerance, variable, amount)
            self.problem.say(meaning, "warning", [(tr("Use ± {amount} points", amount=amount), in_points)])

    def _enter(self, variable: Variable, fields: tuple[str, ...], text: str) -> None:
        values = dict.fromkeys(fields, value_of(text, variable))
        self.set_constraints(self.state.constraints.with_input_range(variable.name, **values))

    def _set_step(self, variable: Variable, text: str) -> None:
        self.set_constraints(self.state.constraints.with_input_range(variable.name, step=step_of(text, variable)))

    def _choose_levels(self, variable: Variable) -> None:
        allowed = self.state.constraints.input_range(variable.name).levels or variable.levels
        question = tr("Tick the values that “{name}” may take.", name=variable.name)
        chosen = ask_for_several(self, tr("Allowed values"), question, variable.levels, allowed)
        if chosen is not None:
            levels = tuple(chosen) if 0 < len(chosen) < len(variable.levels) else None
            self.set_constraints(self.state.constraints.with_input_range(variable.name, levels=levels))

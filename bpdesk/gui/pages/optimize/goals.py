"""The goals: an aim and limits for each target, and for any input or sum that the user adds."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit

from bpdesk.analysis.constraints import AIM_NAMES, Aim
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.form_card import FormCard, FormState, text_of, value_of
from bpdesk.gui.pages.optimize.form_table import Cell, FormTable
from bpdesk.gui.widgets.basics import column, label, named, popup_menu, row

_MOST_ROWS_SHOWN = 5


class Goals(FormCard):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.names: list[str] = []
        headings = [tr("Goal"), tr("In the data"), tr("Aim"), tr("Value")]
        headings += [tr("At least"), tr("At most"), tr("Priority")]
        self.table = FormTable(tr("Goals"), headings, (130, 110, 90, 90, 90, 70), self._cells)
        self.table.form.refused.connect(self.problem.say)
        self.typed = QLineEdit()
        self.goal_box = named(QComboBox(), tr("Add a goal"))
        self.goal_box.setLineEdit(self.typed)
        self.goal_box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.goal_box.setFixedWidth(380)
        self.typed.setPlaceholderText(tr("Add a goal: an input, or a cost such as 2 * a + b"))
        self.goal_box.textActivated.connect(self.add)
        self.typed.returnPressed.connect(self._add_typed)
        heading = row(label(tr("What do you want?"), "strong"), None, self.goal_box)
        self.setLayout(column(heading, self.table, self.problem, margin=SPACE.m))

    def show_state(self, state: FormState) -> None:
        if not self.names or state.context is not self.state.context:
            self.goal_box.clear()
            self.goal_box.addItems([variable.name for variable in state.context.inputs if not variable.levels])
            self.goal_box.setCurrentIndex(-1)
        super().show_state(state)
        self.names = list(dict.fromkeys([*state.context.responses, *(goal.name for goal in state.constraints.goals)]))
        self.table.form.renew(len(self.names))
        self.table.setFixedHeight(self.table.height_for(min(len(self.names), _MOST_ROWS_SHOWN)))

    def add(self, text: str) -> None:
        """Add a goal for an input or a sum. That is usually a cost, so its first aim is to be low."""
        try:
            name = self.state.names.goal_name(text)
        except BpdeskError as error:
            self.problem.say(error.message)
            return
        self.goal_box.setCurrentIndex(-1)
        self.goal_box.clearEditText()
        if name not in self.names:
            self.set_aim(name, "minimize")
            self.table.scrollToBottom()

    def set_aim(self, name: str, aim: Aim) -> None:
        self.set_constraints(self.state.constraints.with_goal(name, aim=aim))
        if aim == "match" and self.state.constraints.goal(name).value is None:
            self.table.setCurrentIndex(self.table.form.index(self.names.index(name), 3))

    def _add_typed(self) -> None:
        if self.typed.text().strip():
            self.add(self.typed.text())

    def _cells(self, place: int) -> list[Cell]:
        goal = self.state.constraints.goal(self.names[place])
        aim = f"{AIM_NAMES[goal.aim]}  ▾"

        def number(field: str, value: float | None, hint: str = "–") -> Cell:
            return Cell(text_of(value), hint, partial(self._enter, goal.name, field))

        return [
            Cell(goal.name),
            Cell(hint=self._span(goal.name)),
            Cell("" if goal.aim == "none" else aim, aim, click=partial(self._offer_aims, goal.name)),
            number("value", goal.value, "?") if goal.aim == "match" else Cell(),
            number("low", goal.low),
            number("high", goal.high),
            Cell() if goal.aim == "none" else number("weight", None if goal.weight == 1 else goal.weight, "1"),
        ]

    def _span(self, name: str) -> str:
        try:
            quantity = self.state.names.quantity(name)
        except BpdeskError:
            return tr("not in this model")
        return f"{format_number(quantity.low)} … {format_number(quantity.low + quantity.span)}"

    def _enter(self, name: str, field: str, text: str) -> None:
        value = value_of(text)
        if field == "weight" and value is None:
            value = 1.0
        self.set_constraints(self.state.constraints.with_goal(name, **{field: value}))

    def _offer_aims(self, name: str) -> None:
        menu = popup_menu(self)
        for aim, text in AIM_NAMES.items():
            menu.addAction(str(text), partial(self.set_aim, name, aim))
        if name not in self.state.context.responses:
            menu.addSeparator()
            menu.addAction(tr("Remove this goal"), partial(self._remove, name))
        menu.popup(self.table.viewport().mapToGlobal(self.table.visualRect(self.table.currentIndex()).bottomLeft()))

    def _remove(self, name: str) -> None:
        constraints = self.state.constraints
        self.set_constraints(replace(constraints, goals=tuple(goal for goal in constraints.goals if goal.name != name)))

"""The goals: an aim and limits for each target, and for any input or sum that the user adds."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu

from bpdesk.analysis.constraints import AIM_NAMES, Aim
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.asking import Asking, FormCard, text_of, value_of
from bpdesk.gui.pages.optimize.form_table import Cell, FormTable
from bpdesk.gui.widgets.basics import column, label, row

_MOST_ROWS_SHOWN = 5


class Goals(FormCard):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.names: list[str] = []
        headings = [
            tr("Goal"),
            tr("In the data"),
            tr("Aim"),
            tr("Value"),
            tr("At least"),
            tr("At most"),
            tr("Priority"),
        ]
        self.table = FormTable(tr("Goals"), headings, (130, 110, 90, 90, 90, 70), self._cells)
        self.table.form.refused.connect(self.problem.say)
        self.adder, self.typed = QComboBox(), QLineEdit()
        self.adder.setLineEdit(self.typed)
        self.adder.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.adder.setAccessibleName(tr("Add a goal"))
        self.adder.setFixedWidth(380)
        self.typed.setPlaceholderText(tr("Add a goal: an input, or a cost such as 2 * a + b"))
        self.adder.textActivated.connect(self.add)
        self.typed.returnPressed.connect(self._add_typed)
        heading = row(label(tr("What do you want?"), "strong"), None, self.adder)
        self.setLayout(column(heading, self.table, self.problem, margin=SPACE.m))

    def show_demands(self, asking: Asking) -> None:
        if not self.names or asking.context is not self.asking.context:
            self.adder.clear()
            self.adder.addItems([variable.name for variable in asking.context.inputs if not variable.levels])
            self.adder.setCurrentIndex(-1)
        super().show_demands(asking)
        self.names = list(dict.fromkeys([*asking.context.responses, *(goal.name for goal in asking.constraints.goals)]))
        self.table.form.renew(len(self.names))
        self.table.setFixedHeight(self.table.height_for(min(len(self.names), _MOST_ROWS_SHOWN)))

    def add(self, text: str) -> None:
        """A cost is usually to be kept down, so that is its first aim."""
        try:
            name = self.asking.names.goal_name(text)
        except BpdeskError as error:
            self.problem.say(error.message)
            return
        self.adder.setCurrentIndex(-1)
        self.adder.clearEditText()
        if name not in self.names:
            self.set_aim(name, "minimize")
            self.table.scrollToBottom()

    def set_aim(self, name: str, aim: Aim) -> None:
        self.ask(self.asking.constraints.with_goal(name, aim=aim))
        if aim == "match" and self.asking.constraints.goal(name).value is None:
            self.table.setCurrentIndex(self.table.form.index(self.names.index(name), 3))

    def _add_typed(self) -> None:
        if self.typed.text().strip():
            self.add(self.typed.text())

    def _cells(self, place: int) -> list[Cell]:
        goal = self.asking.constraints.goal(self.names[place])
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
            quantity = self.asking.names.quantity(name)
        except BpdeskError:
            return tr("not in this model")
        return f"{format_number(quantity.low)} … {format_number(quantity.low + quantity.span)}"

    def _enter(self, name: str, field: str, text: str) -> None:
        value = value_of(text)
        self.ask(
            self.asking.constraints.with_goal(name, **{field: 1.0 if field == "weight" and value is None else value})
        )

    def _offer_aims(self, name: str) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for aim, text in AIM_NAMES.items():
            menu.addAction(str(text), partial(self.set_aim, name, aim))
        if name not in self.asking.context.responses:
            menu.addSeparator()
            menu.addAction(tr("Remove this goal"), partial(self._remove, name))
        menu.popup(self.table.viewport().mapToGlobal(self.table.visualRect(self.table.currentIndex()).bottomLeft()))

    def _remove(self, name: str) -> None:
        constraints = self.asking.constraints
        self.ask(replace(constraints, goals=tuple(goal for goal in constraints.goals if goal.name != name)))

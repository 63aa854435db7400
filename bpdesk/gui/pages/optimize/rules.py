"""The rules, one a line, and how careful the search is to be."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QMenu, QPlainTextEdit, QSpinBox

from bpdesk.analysis.recipes.problem import MOST_RECIPES, proposed_rules
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.asking import Asking, FormCard
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, row

_PAUSE_MILLISECONDS = 700


class Rules(FormCard):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(tr("Rules"))
        self.text.setPlaceholderText(tr("One a line, such as a + b + c = 100, or 2 * a + 5 * b <= 300"))
        self.text.setMinimumHeight(SPACE.xxl)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.finish_typing)
        self.text.textChanged.connect(self._pause.start)
        self._names = QMenu(self)
        self._names.aboutToShow.connect(self._list_names)
        insert = button(tr("Insert a name"), look="link")
        insert.setMenu(self._names)
        self.proposal = Banner()
        self.chance = QSpinBox(suffix="%", maximum=99, singleStep=5)
        self.count = QSpinBox(minimum=1, maximum=MOST_RECIPES)
        self.within = QCheckBox(tr("Stay within the data"))
        for box in (self.chance, self.count):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.finish_typing)
        self.within.toggled.connect(self.finish_typing)
        chance, count = tr("Least chance of meeting every limit"), tr("How many")
        self.chance.setAccessibleName(chance)
        self.count.setAccessibleName(count)
        self._showing = False
        self.setLayout(
            column(
                row(label(tr("Which rules hold?"), "strong"), None, insert),
                (self.text, 1),
                self.problem,
                self.proposal,
                row(label(chance), None, self.chance),
                row(self.within, None, label(count), self.count),
                margin=SPACE.m,
            )
        )

    def show_demands(self, asking: Asking) -> None:
        super().show_demands(asking)
        constraints, typing, self._showing = asking.constraints, self._pause.isActive(), True
        if self._typed() != constraints.rules and not typing:
            self.text.setPlainText("\n".join(constraints.rules))
            self._pause.stop()
        self.chance.setValue(round(100 * constraints.chance))
        self.count.setValue(constraints.count)
        self.within.setChecked(constraints.within_data)
        self._showing = False
        try:
            for rule in constraints.rules:
                asking.names.bounds(rule)
        except BpdeskError as error:
            self.problem.say(error.message)
        self.proposal.hide()
        for rule in proposed_rules(asking.context, constraints)[: self.problem.isHidden()]:
            text = tr("This sum hardly changes in the data: {rule}", rule=rule)
            self.proposal.say(text, "info", [(tr("Add"), partial(self.add, rule))])

    def add(self, rule: str) -> None:
        self.text.appendPlainText(rule)
        self.finish_typing()

    def finish_typing(self) -> None:
        if not self._showing:
            self._pause.stop()
            constraints = replace(self.asking.constraints, rules=self._typed(), within_data=self.within.isChecked())
            self.ask(replace(constraints, chance=self.chance.value() / 100, count=self.count.value()))

    def _typed(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.text.toPlainText().splitlines() if line.strip())

    def _list_names(self) -> None:
        self._names.clear()
        for name in self.asking.names.all:
            self._names.addAction(name.replace("&", "&&"), partial(self._insert, name))

    def _insert(self, name: str) -> None:
        self.text.insertPlainText(f"{name} ")
        self.text.setFocus()

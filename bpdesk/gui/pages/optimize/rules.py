"""The rules, one a line, and how careful the search is to be."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QMenu, QPlainTextEdit, QSpinBox

from bpdesk.analysis.recipes.problem import MOST_RECIPES, proposed_rules
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.form_card import FormCard, FormState
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, named, row

_PAUSE_MILLISECONDS = 700


class Rules(FormCard):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.text = named(QPlainTextEdit(tabChangesFocus=True), tr("Rules"))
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
        chance, count = tr("Least chance of meeting every limit"), tr("How many")
        self.chance = named(QSpinBox(suffix="%", maximum=99, singleStep=5), chance)
        self.count = named(QSpinBox(minimum=1, maximum=MOST_RECIPES), count)
        self.within = QCheckBox(tr("Stay within the data"))
        for box in (self.chance, self.count):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.finish_typing)
        self.within.toggled.connect(self.finish_typing)
        self._showing = False
        heading = row(label(tr("Which rules hold?"), "strong"), None, insert)
        options = row(label(chance), None, self.chance), row(self.within, None, label(count), self.count)
        self.setLayout(column(heading, (self.text, 1), self.problem, self.proposal, *options, margin=SPACE.m))

    def show_state(self, state: FormState) -> None:
        super().show_state(state)
        constraints = state.constraints
        self._showing = True
        if self._typed() != constraints.rules and not self._pause.isActive():
            self.text.setPlainText("\n".join(constraints.rules))
            self._pause.stop()
        self.chance.setValue(round(100 * constraints.chance))
        self.count.setValue(constraints.count)
        self.within.setChecked(constraints.within_data)
        self._showing = False
        try:
            for rule in constraints.rules:
                state.names.bounds(rule)
        except BpdeskError as error:
            self.problem.say(error.message)
        self.proposal.hide()
        proposals = proposed_rules(state.context, constraints)
        if proposals and self.problem.isHidden():
            text = tr("This sum hardly changes in the data: {rule}", rule=proposals[0])
            self.proposal.say(text, "info", [(tr("Add"), partial(self.add, proposals[0]))])

    def add(self, rule: str) -> None:
        self.text.appendPlainText(rule)
        self.finish_typing()

    def finish_typing(self) -> None:
        if not self._showing:
            self._pause.stop()
            constraints = replace(self.state.constraints, rules=self._typed(), within_data=self.within.isChecked())
            self.set_constraints(replace(constraints, chance=self.chance.value() / 100, count=self.count.value()))

    def _typed(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.text.toPlainText().splitlines() if line.strip())

    def _list_names(self) -> None:
        self._names.clear()
        for name in self.state.names.all:
            self._names.addAction(name.replace("&", "&&"), partial(self._insert, name))

    def _insert(self, name: str) -> None:
        self.text.insertPlainText(f"{name} ")
        self.text.setFocus()

"""The rules and named costs, one a line, and how careful the search is to be."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QMenu, QSpinBox

from bpdesk.analysis.recipes.editing import names_by_formula, with_rules
from bpdesk.analysis.recipes.problem import MOST_RECIPES, proposed_rules
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.form_card import FormCard, FormState
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, named, row
from bpdesk.gui.widgets.formula_edit import FormulaEdit

_PAUSE_MILLISECONDS = 700


class Rules(FormCard):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.text = FormulaEdit(tr("Constraints"), many=True)
        self.text.setPlaceholderText(
            tr("One per line, such as a + b + c = 100, a / b <= 0.5, or cost = 2 * a + 5 * b. Press ↓ for the names.")
        )
        self.text.setMinimumHeight(SPACE.xxl)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.finish_typing)
        self.text.textChanged.connect(self._pause.start)
        self._names = QMenu(self)
        self._names.aboutToShow.connect(self._list_names)
        insert = button(tr("Insert a name"), look="link")
        insert.setMenu(self._names)
        self.proposal = Banner()
        chance, count = tr("Required probability of meeting all limits"), tr("Number of recipes")
        self.chance = named(QSpinBox(suffix="%", maximum=99, singleStep=5), chance)
        self.count = named(QSpinBox(minimum=1, maximum=MOST_RECIPES), count)
        self.within = QCheckBox(tr("Stay within the data"))
        for box in (self.chance, self.count):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.finish_typing)
        self.within.toggled.connect(self.finish_typing)
        self._showing = False
        # Each formula's last name. It outlasts the moments in which a name is being typed over, and there is none.
        self._last_names: dict[str, str] = {}
        heading = row(label(tr("Constraints and costs"), "strong"), None, insert)
        options = row(label(chance), None, self.chance), row(self.within, None, label(count), self.count)
        self.setLayout(column(heading, (self.text, 1), self.problem, self.proposal, *options, margin=SPACE.m))

    def show_state(self, state: FormState) -> None:
        super().show_state(state)
        constraints = state.constraints
        self._showing = True
        if self._typed() != constraints.rules and not self._pause.isActive():
            self._show_rules(constraints.rules)
        self.text.set_names(state.names.book.vocabulary.names)
        self._last_names |= names_by_formula(constraints.rules, state.names.columns)
        self.chance.setValue(round(100 * constraints.chance))
        self.count.setValue(constraints.count)
        self.within.setChecked(constraints.within_data)
        self._showing = False
        self._show_faults()
        self.proposal.hide()
        proposals = proposed_rules(state.context, constraints)
        if proposals and self.problem.isHidden():
            text = tr("This sum is almost constant in the data: {rule}", rule=proposals[0])
            self.proposal.say(text, "info", [(tr("Add"), partial(self.add, proposals[0]))])

    def add(self, rule: str) -> None:
        self.text.appendPlainText(rule)
        self.finish_typing()

    def finish_typing(self) -> None:
        if not self._showing:
            self._pause.stop()
            constraints = with_rules(self.state.constraints, self._typed(), self.state.names.columns, self._last_names)
            constraints = replace(constraints, within_data=self.within.isChecked(), count=self.count.value())
            self.set_constraints(replace(constraints, chance=self.chance.value() / 100))
            self._show_faults()

    def edit_formula(self, name: str) -> None:
        """Put the cursor at the end of this name's line."""
        self.finish_typing()
        book = self.state.names.book
        if (number := book.line_of.get(name)) is not None:
            end = self._starts()[number] + len(book.lines[number])
            self.text.select(end, end)

    def _show_rules(self, rules: tuple[str, ...]) -> None:
        """Blank lines stay where they are if only a name has changed, since the cursor may be on one."""
        lines = list(rules)
        if len(rules) == len(self._typed()):
            new = iter(rules)
            lines = [next(new) if line.strip() else line for line in self.text.toPlainText().split("\n")]
        self.text.replace_text("\n".join(lines))
        self._pause.stop()

    def _show_faults(self) -> None:
        """New names are coloured too, which tells them from an equality on a column."""
        if self._typed() != self.state.constraints.rules:
            return
        book, starts = self.state.names.book, self._starts()
        faults = [(starts[number] + fault.start, starts[number] + fault.end) for number, fault in book.faults.items()]
        names = [(starts[number], starts[number] + each.start) for number, each in book.definitions.items()]
        self.text.mark_all(faults, names)
        self.problem.say(book.faults[min(book.faults)].cause if faults else None)

    def _starts(self) -> list[int]:
        """The place in the text of each line that is not blank."""
        text, starts, end = self.text.toPlainText(), [], 0
        for line in self._typed():
            starts.append(text.index(line, end))
            end = starts[-1] + len(line)
        return starts

    def _typed(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.text.toPlainText().split("\n") if line.strip())

    def _list_names(self) -> None:
        self._names.clear()
        for name in self.state.names.book.vocabulary.names:
            self._names.addAction(name.replace("&", "&&"), partial(self._insert, name))

    def _insert(self, name: str) -> None:
        self.text.insertPlainText(f"{name} ")
        self.text.setFocus()

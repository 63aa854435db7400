"""The goals: an aim and limits for each target, and for each named cost, and for what the user adds."""

from functools import partial
from itertools import count

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit

from bpdesk.analysis.constraints import AIM_NAMES, Aim
from bpdesk.analysis.recipes.editing import with_definition, with_goal_defined, without
from bpdesk.analysis.recipes.names import NameResolver
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, tr
from bpdesk.data.formulas.parser import FormulaError
from bpdesk.data.variables import Variable
from bpdesk.gui.document import Document
from bpdesk.gui.pages.optimize.form_card import FormCard, FormState, text_of, value_of
from bpdesk.gui.widgets.basics import column, label, named, popup_menu, row
from bpdesk.gui.widgets.form_table import Cell, FormTable

_MOST_ROWS_SHOWN = 5


class Goals(FormCard):
    edit_requested = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.names: list[str] = []
        headings = [tr("Goal"), tr("Data range"), tr("Aim"), tr("Value")]
        headings += [tr("At least"), tr("At most"), tr("Priority")]
        self.table = FormTable(tr("Goals"), headings, (130, 110, 90, 90, 90, 70), self._cells)
        self.table.form.refused.connect(self.problem.say)
        self.typed = QLineEdit()
        self.goal_box = named(QComboBox(), tr("Add a goal"))
        self.goal_box.setLineEdit(self.typed)
        self.goal_box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.goal_box.setFixedWidth(380)
        self.typed.setPlaceholderText(tr("Add a goal: an input, or cost = 2 * a + b"))
        self.goal_box.textActivated.connect(self.add)
        self.typed.returnPressed.connect(self._add_typed)
        heading = row(label(tr("What do you want to achieve?"), "strong"), None, self.goal_box)
        self.setLayout(column(heading, self.table, self.problem, margin=SPACE.m))

    def show_state(self, state: FormState) -> None:
        if not self.names or state.context is not self.state.context:
            self.goal_box.clear()
            self.goal_box.addItems([variable.name for variable in state.context.inputs if not variable.levels])
            self.goal_box.setCurrentIndex(-1)
        super().show_state(state)
        book = state.names.book
        # A cost keeps its row while its formula is half typed, so that the form does not jump.
        own = [name for name in book.line_of if name in state.names.value_names or name not in book.values]
        costs = [name for name in own if book.line_of[name] not in book.rules]
        added = [goal.name for goal in state.constraints.goals]
        self.names = list(dict.fromkeys([*state.context.responses, *costs, *added]))
        self.table.form.renew(len(self.names))
        self.table.setFixedHeight(self.table.height_for(min(len(self.names), _MOST_ROWS_SHOWN)))

    def add(self, text: str) -> None:
        """Add a goal for an input or a formula. That is usually a cost, so its first aim is to be low."""
        context, columns = self.state.context, self.state.names.columns
        try:
            constraints, name = with_goal_defined(self.state.constraints, text, columns)
            name = NameResolver(context, constraints, columns).goal_name(name)
        except BpdeskError as error:
            self.problem.say(error.message)
            if isinstance(error, FormulaError) and error.text == text.strip():
                self.typed.setSelection(text.index(error.text) + error.start, error.end - error.start)
            return
        self.goal_box.setCurrentIndex(-1)
        self.goal_box.clearEditText()
        if name not in context.responses and not constraints.goal(name).describe():
            constraints = constraints.with_goal(name, aim="minimize")
        self.set_constraints(constraints)
        self.table.scrollTo(self.table.form.index(self.names.index(name), 0))

    def edit_formula(self, name: str) -> None:
        """Formulas are edited among the rules, so one that has no name is given one first."""
        names = self.state.names
        if name not in names.book.line_of:
            offers = (tr("cost") + (str(number) if number > 1 else "") for number in count(1))
            new = next(offer for offer in offers if not names.book.vocabulary.find(offer))
            constraints, new = with_definition(self.state.constraints, f"{new} = {name}", names.columns)
            self.set_constraints(constraints.with_goal_renamed(name, new))
            name = new
        self.edit_requested.emit(name)

    def remove(self, name: str) -> None:
        self.set_constraints(without(self.state.constraints, name, self.state.names.columns))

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
            self._name_cell(goal.name),
            Cell(hint=self._span(goal.name)),
            Cell("" if goal.aim == "none" else aim, aim, click=partial(self._offer_aims, goal.name)),
            number("value", goal.value, "?") if goal.aim == "match" else Cell(),
            number("low", goal.low),
            number("high", goal.high),
            Cell() if goal.aim == "none" else number("weight", None if goal.weight == 1 else goal.weight, "1"),
        ]

    def _name_cell(self, name: str) -> Cell:
        book = self.state.names.book
        if name not in book.line_of:
            return Cell(name)
        return Cell(book.lines[book.line_of[name]], click=partial(self.edit_requested.emit, name))

    def _span(self, name: str) -> str:
        try:
            quantity = self.state.names.quantity(name)
        except BpdeskError:
            return "" if name in self.state.names.book.line_of else tr("not in this model")
        return f"{format_number(quantity.low)} … {format_number(quantity.low + quantity.span)}"

    def _variable(self, name: str) -> Variable:
        """What a typed limit is read against: 80% may be 80 or 0.8, and 6 Pa·s may be 6000."""
        context, quantity = self.state.context, self.state.names.quantity(name)
        units = {variable.name: variable.unit for variable in (*context.inputs, *context.model.targets)}
        return Variable(name, "number", quantity.low, quantity.low + quantity.span, 0, unit=units.get(name, ""))

    def _enter(self, name: str, field: str, text: str) -> None:
        value = value_of(text) if field == "weight" or not text else value_of(text, self._variable(name))
        if field == "weight" and value is None:
            value = 1.0
        self.set_constraints(self.state.constraints.with_goal(name, **{field: value}))

    def _offer_aims(self, name: str) -> None:
        menu = popup_menu(self)
        for aim, text in AIM_NAMES.items():
            menu.addAction(str(text), partial(self.set_aim, name, aim))
        if name not in self.state.context.responses:
            menu.addSeparator()
            is_named = name in self.state.names.book.line_of
            if is_named or not self.state.names.book.vocabulary.find(name):
                menu.addAction(tr("Edit the formula"), partial(self.edit_formula, name))
            menu.addAction(tr("Delete") if is_named else tr("Remove this goal"), partial(self.remove, name))
        menu.popup(self.table.viewport().mapToGlobal(self.table.visualRect(self.table.currentIndex()).bottomLeft()))

"""The names that goals and rules may use: one model's inputs and responses, and the user's own."""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.quantities import Quantity, quantity_of
from bpdesk.analysis.recipes.rules import RuleBook, no_column
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.formulas.parser import FormulaError
from bpdesk.data.formulas.tree import Name, Node, names_in
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.table import fold, fold_name
from bpdesk.data.variables import Variable

_MISSPELT = 0.8  # the likeness of two names, by difflib
_WORD = re.compile(r"[^\W_]+")


def vocabulary_of(context: AnalysisContext) -> Vocabulary:
    levels = {variable.name: variable.levels for variable in context.inputs if variable.levels}
    return Vocabulary((*context.names, *context.responses), levels)


class NameResolver:
    """Reads goals and rules in terms of one model. `constraints` are the given ones, in its names for the columns."""

    def __init__(self, context: AnalysisContext, constraints: Constraints, columns: Vocabulary | None = None) -> None:
        self.context = context
        self.columns = columns or vocabulary_of(context)
        self.constraints = constraints.in_terms_of(self.columns.names)
        self.book = RuleBook(self.columns, self.constraints.rules)
        for goal in self.constraints.goals:
            if goal.describe():
                with suppress(FormulaError):
                    self.book.formula(goal.name)  # Its names now count as used.
        self._refuse_exact_predictions()
        refuse_slips(self.book, self.columns, context.table.names)

    @property
    def value_names(self) -> list[str]:
        """The user's names for what differs from recipe to recipe, in the order of their lines."""
        return [name for name in self.book.line_of if name in self.book.values and names_in(self.book.values[name])]

    def check(self) -> None:
        """Raises the first fault in the rules."""
        if self.book.faults:
            raise self.book.faults[min(self.book.faults)]

    def predicts(self, tree: Node) -> bool:
        return not set(names_in(tree)).isdisjoint(self.context.responses)

    def formula(self, text: str) -> Node:
        """A goal's, in terms of the columns."""
        target = self.context.model.targets[0]
        if target.levels and fold(text) == fold(target.name):
            raise BpdeskError(
                "class_goal",
                "“{name}” is a category. Use the probability of one of its classes as the goal: {classes}.",
                name=target.name,
                classes=self.context.responses,
            )
        if not names_in(tree := self.book.formula(text)):
            raise FormulaError(no_column(), text, 0, len(text))
        return tree

    def quantity(self, text: str) -> Quantity:
        """A date on its own keeps the unit of the raw matrix. In a formula it counts in days."""
        tree = self.formula(text)
        return quantity_of(self.context, tree, in_days=not isinstance(tree, Name) or self.columns.find(text) is None)

    def goal_name(self, text: str) -> str:
        """As the model or the rules spell it. Raises the reason if it cannot be a goal."""
        self.formula(text)
        return self.book.vocabulary.find(text) or text.strip()

    def input_index(self, name: str) -> int:
        if (found := self.columns.find(name)) not in self.context.names:
            raise BpdeskError(
                "not_an_input", "“{name}” is not one of the inputs: {inputs}.", name=name, inputs=self.context.names
            )
        return self.context.names.index(found)

    @staticmethod
    def level_of(variable: Variable, text: str) -> str:
        for level in variable.levels:
            if fold(level) == fold(text):
                return level
        raise BpdeskError(
            "unknown_level",
            "“{name}” has no value “{text}”. It has: {levels}.",
            name=variable.name,
            text=text,
            levels=variable.levels,
        )

    def _refuse_exact_predictions(self) -> None:
        for number, comparisons in self.book.rules.items():
            if any(each.sign in ("=", "!=") and self.predicts(each.gap) for each in comparisons):
                cause = Message(
                    "exact_target", "A prediction cannot be exact. Match the value, or give limits on either side."
                )
                self.book.refuse(number, cause)


def refuse_slips(book: RuleBook, columns: Vocabulary, table_names: Sequence[str]) -> None:
    """“watr = 0.5 * cement” was meant as a rule. Taken for a new name that nothing uses, it would be lost."""
    for number, definition in book.definitions.items():
        name = definition.name
        if number in book.rules or name not in book.values or name in book.used or definition.is_quoted:
            continue
        sources = names_in(book.values[name])
        others = [other for other in table_names if other not in sources]
        if not sources or any(_resembles(name, other) for other in others):
            cause = Message(
                "unknown_name.unused",
                "“{name}” is not an input or a target, and no goal or constraint uses it. Similar names: {nearest}. If "
                "it is a new name, use it or put it in double quotes.",
                name=name,
                nearest=columns.nearest(name),
            )
            book.refuse(number, cause, book.lines[number].index(name) + len(name))


def _resembles(name: str, column: str) -> bool:
    """Misspelt, or shortened as “water” is for “Water (kg/m3)”."""
    short, full = fold_name(name), fold_name(column)
    if set(_WORD.findall(name.lower())) <= set(_WORD.findall(column.lower())) or (short[1:] and full.startswith(short)):
        return True
    spellings = [full, *_WORD.findall(column.lower())]
    return bool(difflib.get_close_matches(short, spellings, 1, _MISSPELT))

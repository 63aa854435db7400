"""The names that goals and rules may use."""

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.objectives import Quantity
from bpdesk.analysis.recipes.rules import Bound, RuleReader
from bpdesk.core.errors import BpdeskError
from bpdesk.data.table import fold
from bpdesk.data.variables import Variable


class NameResolver:
    """Reads goals and rules in terms of one model's inputs and responses."""

    def __init__(self, context: AnalysisContext) -> None:
        self._context = context
        self.all = (*context.names, *context.responses)
        self.reader = RuleReader(self.all)

    def form(self, text: str) -> np.ndarray:
        """A goal's weight on each name, and last a constant."""
        target = self._context.model.targets[0]
        if target.levels and fold(text) == fold(target.name):
            raise BpdeskError(
                "class_goal",
                "“{name}” is a class. Aim at the probability of one of: {classes}.",
                name=target.name,
                classes=self._context.responses,
            )
        return self._numeric(self.reader.form(text), text)

    def quantity(self, text: str) -> Quantity:
        return Quantity.of(self._context, self.form(text))

    def goal_name(self, text: str) -> str:
        """As the model spells it. Raises the reason if it cannot be a goal."""
        self.form(text)
        index = self.reader.index(text)
        return text.strip() if index is None else self.all[index]

    def input_index(self, name: str) -> int:
        index = self.reader.index(name)
        if index is None or index >= len(self._context.inputs):
            raise BpdeskError(
                "not_an_input", "“{name}” is not one of the inputs: {inputs}.", name=name, inputs=self._context.names
            )
        return index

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

    def bounds(self, text: str) -> list[Bound]:
        """The linear bounds that a rule sets. A rule that names a category's value, which `level` reads, sets none."""
        if self.level(text):
            return []
        bounds = self.reader.bounds(text)
        for bound in bounds:
            self._numeric(bound.weights, text)
            if bound.low == bound.high and bound.weights[len(self._context.inputs) :].any():
                raise BpdeskError(
                    "exact_target",
                    "“{rule}” asks for a prediction to be exact. Match the value, or give limits on either side.",
                    rule=text,
                )
        return bounds

    def level(self, text: str) -> tuple[str, str] | None:
        """The input and the value, if the rule is like “supplier = A”."""
        for variable in self._context.inputs:
            for level in variable.levels:
                if fold(text) == fold(f"{variable.name}={level}"):
                    return variable.name, level
        return None

    def _numeric(self, form: np.ndarray, text: str) -> np.ndarray:
        context = self._context
        for index in np.flatnonzero(context.is_category & (form[: len(context.inputs)] != 0)):
            raise BpdeskError(
                "category_in_rule",
                "“{name}” in “{rule}” is a category, not a number. Choose its allowed values instead.",
                name=context.names[index],
                rule=text,
            )
        return form

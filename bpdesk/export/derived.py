"""The steps in which an export computes its derived inputs, and checks them."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import groupby
from operator import add, mul, sub

from bpdesk.core.messages import Message, phrase
from bpdesk.data.formulas import tree
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.table import SECONDS_PER_DAY, Table
from bpdesk.export.expressions import INPUTS, Block, Expression, Number, Pick, Step, beyond, call

# Every input of the model, given or computed; and one value, the count of the formulas that put the row outside.
ALL_INPUTS, FAULTS = "r", "z"
# Another language's exp or log may differ in the last digit, which must not put a training row out of range.
SLACK = 1e-9
_FUNCTIONS = {"exp": "exponential", "log": "ln", "sqrt": "root", "power": "raised", "min": "least", "max": "greatest"}
_SIGNS: dict[str, Callable[[Expression, Expression], Expression]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": lambda a, b: call("divided", a, b),
    "<": lambda a, b: call("less", a, b),
    ">": lambda a, b: call("less", b, a),
    "<=": lambda a, b: call("at_most", a, b),
    ">=": lambda a, b: call("at_most", b, a),
    "=": lambda a, b: call("equal", a, b),
    "!=": lambda a, b: Number(1.0) - call("equal", a, b),
}


class Formulas:
    """`steps` lead from `INPUTS`, which holds the given inputs, to `ALL_INPUTS` if any is derived or has a `fill`.

    `FAULTS` is among them if any is derived.
    `flags` has, with its reason, what is 1 where a formula has no value or contradicts the value given.
    """

    def __init__(self, derived: DerivedInputs) -> None:
        self.steps: list[Step] = []
        self.flags: list[tuple[Message, Expression]] = []
        self._derived = derived
        self._values = {index: Pick(INPUTS, (place,)) for place, index in enumerate(derived.given)}
        self._terms = 0
        for index, variable in enumerate(derived.variables):
            if variable.fill is not None and not variable.levels:  # A category's features have its fill.
                title, value = (
                    phrase("Inputs as numbers, with gaps filled"),
                    call("fill", self._values[index], variable.fill),
                )
                self._values[index] = self._add(f"filled{index + 1}", title, value, variable.name)
        if faults := [self._compute(number, *pair) for number, pair in enumerate(derived.order.items(), 1)]:
            self._add(FAULTS, phrase("Formulas that are out of range, undefined or contradicted"), reduce(add, faults))
        if not self.steps:
            return
        runs = groupby((self._values[index] for index in range(len(derived.variables))), lambda pick: pick.step)
        picks = [Pick(step, tuple(pick.indices[0] for pick in run)) for step, run in runs]
        blocks = tuple(Block(len(pick.indices), pick) for pick in picks)
        names = tuple(variable.name for variable in derived.variables)
        self.steps.append(Step(ALL_INPUTS, phrase("Inputs, given and computed"), blocks, names))

    def _add(self, name: str, title: Message, formula: Expression, *labels: str) -> Pick:
        self.steps.append(Step(name, title, (Block(1, formula),), labels))
        return Pick(name, (0,))

    def _compute(self, number: int, index: int, derivation: Derivation) -> Expression:
        """Add one input's steps. Gives 1 where it is out of range, or has one of the `flags`."""
        variable, places = self._derived.variables[index], self._derived.places
        name = variable.name
        formula = call("or_missing", self._expression(derivation.tree))
        computed = self._add(f"f{number}", phrase("Formula {number}", number=number), formula, name)
        sources = (call("number", self._values[places[source]]) for source in tree.names_in(derivation.tree))
        undefined = call("fill", call("number", computed) * 0, call("fill", reduce(add, sources) * 0 + 1, 0))
        self.flags.append((phrase("“{name}” cannot be computed", name=name), undefined))
        slack = SLACK * max(abs(variable.low), abs(variable.high))
        fault = call("fill", beyond(computed, variable.low - slack, variable.high + slack), undefined)
        if not derivation.found:
            self._values[index] = computed
            return fault
        given = self._values[index]
        title = phrase("Formula {number}, or else the value given", number=number)
        self._values[index] = self._add(f"g{number}", title, call("fill", computed, given), name)
        gap = call("abs", call("number", given) - call("number", computed))
        contradicted = call("fill", call("less", derivation.tolerance, gap), 0)
        self.flags.append((phrase("“{name}” differs from what its formula gives", name=name), contradicted))
        return call("max", fault, contradicted)

    def _expression(self, node: tree.Node) -> Expression:
        """The formula in the language of exports."""
        if isinstance(node, tree.Constant):
            return Number(node.value)
        if isinstance(node, tree.Name | tree.Level):
            place = self._derived.places[node.name]
            variable, value = self._derived.variables[place], call("number", self._values[place])
            if isinstance(node, tree.Level):
                return call("equal", value, variable.levels.index(node.level) if node.level in variable.levels else -1)
            return value / SECONDS_PER_DAY if variable.kind == "date" else value
        if isinstance(node, tree.Function):
            operand = self._kept if node.function == "power" else self._expression
            return _function(node.function, list(map(operand, node.operands)))
        operands = list(map(self._expression, node.operands))
        if node.signs[0] in tree.COMPARISONS:
            return reduce(mul, (_SIGNS[sign](*operands[place : place + 2]) for place, sign in enumerate(node.signs)))
        result = operands[0]
        for sign, right in zip(node.signs, operands[1:], strict=True):
            result = _SIGNS[sign](result, right)
        return result

    def _kept(self, node: tree.Node) -> Expression:
        """A term that is worked out once, since a workbook must look at the terms of a power several times."""
        if isinstance(node, tree.Name):
            return self._expression(node)
        if not tree.names_in(node):
            value = float(evaluate(node, Table(()).__getitem__))
            return Number(value) if math.isfinite(value) else call("divided", 1, 0)
        formula = call("or_missing", self._expression(node))
        self._terms += 1
        return call("number", self._add(f"term{self._terms}", phrase("A term of a power"), formula))


def _function(function: str, operands: Sequence[Expression]) -> Expression:
    if function == "negative":
        return Number(0.0) - operands[0]
    if function == "log10":
        return call("ln", operands[0]) / math.log(10)
    if function in ("min", "max") and len(operands) > 2:  # In halves, since Excel limits how deep calls nest.
        halves = operands[: len(operands) // 2], operands[len(operands) // 2 :]
        operands = [half[0] if len(half) == 1 else _function(function, half) for half in halves]
    return call(_FUNCTIONS.get(function, "choose" if function == "if" else function), *operands)

"""The steps in which an export computes its derived inputs, and checks them."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import groupby
from operator import add, mul, sub

from bpdesk.core.messages import phrase
from bpdesk.data.formulas import tree
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.data.variables import Variable
from bpdesk.export.expressions import INPUTS, Block, Expression, Number, Pick, Step, call

# Every input of the model, given or computed; and one value, the count of the formulas that put the row outside.
ALL_INPUTS, FAULTS = "r", "z"
# Another language's exp or log may differ in the last digit, which must not put a training row out of range.
_SLACK = 1e-9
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


def derived_steps(derived: DerivedInputs) -> tuple[Step, ...]:
    """From `INPUTS`, which holds the `given` inputs, to `FAULTS` and `ALL_INPUTS`. None if nothing is derived."""
    if not derived.order:
        return ()
    variables = derived.variables
    given = {index: Pick(INPUTS, (place,)) for place, index in enumerate(derived.given)}
    values = dict(given)

    def column(name: str) -> tuple[Variable, Pick]:
        return variables[derived.places[name]], values[derived.places[name]]

    steps, faults = [], []
    for number, (index, derivation) in enumerate(derived.order.items(), 1):
        computed = Pick(f"f{number}", (0,))
        formula = call("or_missing", expression_of(derivation.tree, column))
        label = (variables[index].name,)
        steps.append(Step(computed.step, phrase("Formula {number}", number=number), (Block(1, formula),), label))
        if derivation.found:
            title = phrase("Formula {number}, or else the value given", number=number)
            steps.append(Step(f"g{number}", title, (Block(1, call("fill", computed, given[index])),), label))
        sources = [column(name)[1] for name in tree.names_in(derivation.tree)]
        faults.append(_fault(variables[index], derivation, computed, sources, given.get(index)))
        values[index] = Pick(steps[-1].name, (0,))
    runs = groupby((values[index] for index in range(len(variables))), lambda pick: pick.step)
    picks = [Pick(step, tuple(pick.indices[0] for pick in run)) for step, run in runs]
    names = tuple(variable.name for variable in variables)
    return (
        *steps,
        Step(
            FAULTS,
            phrase("Formulas that are out of range, undefined or contradicted"),
            (Block(1, reduce(add, faults)),),
        ),
        Step(ALL_INPUTS, phrase("Inputs, given and computed"), tuple(Block(len(p.indices), p) for p in picks), names),
    )


def expression_of(node: tree.Node, column: Callable[[str], tuple[Variable, Pick]]) -> Expression:
    """The formula in the language of exports. `column` gives a name's variable, and where its value is."""
    if isinstance(node, tree.Constant):
        return Number(node.value)
    if isinstance(node, tree.Name | tree.Level):
        variable, pick = column(node.name)
        value = call("number", pick)
        if isinstance(node, tree.Level):
            return call("equal", value, variable.levels.index(node.level) if node.level in variable.levels else -1)
        return value / SECONDS_PER_DAY if variable.kind == "date" else value
    operands = [expression_of(operand, column) for operand in node.operands]
    if isinstance(node, tree.Function):
        return _function(node.function, operands)
    if node.signs[0] in tree.COMPARISONS:
        return reduce(mul, (_SIGNS[sign](*operands[place : place + 2]) for place, sign in enumerate(node.signs)))
    result = operands[0]
    for sign, operand in zip(node.signs, operands[1:], strict=True):
        result = _SIGNS[sign](result, operand)
    return result


def _function(function: str, operands: Sequence[Expression]) -> Expression:
    if function == "negative":
        return Number(0.0) - operands[0]
    if function == "log10":
        return call("ln", operands[0]) / math.log(10)
    if function in ("min", "max") and len(operands) > 2:  # In halves, since Excel limits how deep calls nest.
        halves = operands[: len(operands) // 2], operands[len(operands) // 2 :]
        operands = [half[0] if len(half) == 1 else _function(function, half) for half in halves]
    return call(_FUNCTIONS.get(function, "choose" if function == "if" else function), *operands)


def _fault(
    variable: Variable, derivation: Derivation, computed: Pick, sources: list[Pick], given: Pick | None
) -> Expression:
    """1 where the value is out of range, is not the `given` one, or is missing though its `sources` are not."""
    value = call("number", computed)
    slack = _SLACK * max(abs(variable.low), abs(variable.high))
    beyond = call("less", value, variable.low - slack) + call("less", variable.high + slack, value)
    known = (call("number", source) for source in sources)
    fault = call("fill", beyond, call("fill", reduce(add, known) * 0 + 1, 0))
    if given is None:
        return fault
    gap = call("abs", call("number", given) - value)
    return call("max", fault, call("fill", call("less", derivation.tolerance, gap), 0))

"""The model as equations, one for each value, to be read or worked by hand."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import reduce
from textwrap import indent
from typing import ClassVar

from bpdesk.core.messages import phrase, tr
from bpdesk.data.table import number_text
from bpdesk.export.context import ExportContext, one_line
from bpdesk.export.expressions import (
    DEFINITIONS,
    INPUTS,
    NEUTRAL,
    Call,
    Constants,
    Dot,
    Expression,
    Pick,
    Span,
    Step,
    symbol,
)
from bpdesk.export.notation import ATOM, SUM, WIDTH, Notation, plain_functions, wrapped
from bpdesk.export.safeguards.checks import FLAGS, HIGH, LOW
from bpdesk.model.predictor.prediction import INVALID_CLASS

_WORDS = {
    "fill": phrase("fill(x, a) is x, or a if x is missing."),
    "match": phrase(
        "match(x, text, a) is 1 if x is that text, 0 if it is another of those listed, and otherwise a. "
        "Letter case and spaces count only where they tell two texts apart."
    ),
    "if": phrase("if(c, a, b) is a where c is not 0, and otherwise b."),
    "sumsq": phrase("sumsq is the sum of the squares."),
    "given": phrase("given counts the inputs that are not missing."),
    "unreadable": phrase(
        "unreadable counts the inputs that are neither a number nor a listed text. They count as missing."
    ),
    "sin": phrase("sin takes radians."),
    "ln": phrase("ln is the natural logarithm."),
}
_UNDEFINED = phrase(
    "In a formula, what cannot be computed, such as 1/0, is missing, and so is all that depends on a missing value. "
    "A comparison is 1 where it holds, and otherwise 0. A text stands for its place in the list above, from 0."
)
_POWERS = phrase("0^0 is 1. A negative number has only whole powers, and no root.")
_COMPARISONS = phrase("A comparison is 1 where it holds, otherwise 0, and missing if one of its sides is.")
_AS_WRITTEN = {"divided": "/", "raised": "^", "less": " < ", "at_most": " <= ", "equal": " == "}
_FORMULAS = {
    "clip": "clip(x, low, high) = min(max(x, low), high)",
    "soften": "soften(x, low, high, t) = min(max(x, low), high) + t*ln((t + max(x - high, 0))/(t + max(low - x, 0)))",
    "ln_or": "ln_or(x, a) = ln(x if x > 0 else a)",
    "sqrt_or": "sqrt_or(x, a) = sqrt(x if x >= 0 else a)",
    "tanh": "tanh(x) = 2/(1 + exp(-2*x)) - 1",
    "logsig": "logsig(x) = 1/(1 + exp(-x))",
    "relu": "relu(x) = max(x, 0)",
    "squareplus": "squareplus(x) = (x + sqrt(x*x + 1))/2",
    "square": "square(x) = x*x",
    "radial": "radial(x) = 1/sqrt(x)",
    "signed_power": "signed_power(x, p) = sign(x)*abs(x)^p",
}


class _Equations(Notation):
    """Spells value `index` of a block."""

    functions: ClassVar[Mapping[str, str]] = {
        **plain_functions("exp", "sin", "sqrt", "tanh"),
        **plain_functions("fill", "max", "min", arguments=2),
        **plain_functions("match", arguments=3),
        **{name: plain_functions(name, arguments=f.__code__.co_argcount)[name] for name, f in DEFINITIONS.items()},
        **plain_functions("abs", "ln"),
        **{"exponential": "exp({})", "root": "sqrt({})", "least": "min({}, {})", "greatest": "max({}, {})"},
        "choose": "if({}, {}, {})",
        "log": "ln({})",
        "power": "({})^{}",
        "sum_of": "sum({})",
        "max_of": "max({})",
        **{"squares_of": "sumsq({})", "known_of": "given({})", "unusable_of": "unreadable({})"},
    }
    signs: ClassVar[Mapping[str, str]] = {**Notation.signs, "*": "*", "/": "/"}
    dot_rank = SUM
    index = 0

    def spell(self, expression: Expression, least: int = SUM) -> str:
        match expression:
            case Call(sign, (left, Constants(_, values))) if values[self.index] == NEUTRAL.get(sign):
                return self.spell(left, least)
            case Call("number" | "or_missing", (inner,)):
                return self.spell(inner, least)
            case Call(function, operands) if function in _AS_WRITTEN:
                text = _AS_WRITTEN[function].join(self.spell(operand, ATOM) for operand in operands)
                return text if least == SUM and function in ("divided", "raised") else f"({text})"
        return super().spell(expression, least)

    def number(self, value: float) -> str:
        return number_text(value)

    def constants(self, constants: Constants) -> str:
        if constants.texts:
            return one_line(json.dumps(constants.texts[self.index], ensure_ascii=False))
        return self.number(constants.values[self.index])

    def pick(self, pick: Pick) -> str:
        return symbol(pick.step, pick.indices[self.index])

    def dot(self, dot: Dot) -> str:
        weights = enumerate(dot.weights[self.index].tolist(), dot.span.start)
        terms = (f"{self.number(weight)}*{symbol(dot.span.step, index)}" for index, weight in weights)
        return reduce(lambda left, right: self.join(left, "+", right), terms)

    def span(self, span: Span) -> str:
        return ", ".join(symbol(span.step, index) for index in range(span.start, span.stop))


def source(context: ExportContext, _name: str) -> str:
    body = _equations(context.steps)
    meanings = _meanings(body)
    if context.formula_steps:
        meanings += [_paragraph(_UNDEFINED), _paragraph(_POWERS)]
    inputs = [symbol(INPUTS, index) for index in range(len(context.inputs))]
    outputs = [symbol(context.steps[-1].name, index) for index in range(len(context.model.output_names))]
    heading = context.heading(inputs, outputs, usage=[])
    return "\n".join(
        [
            *heading,
            *body,
            *_decision(context, outputs),
            "",
            tr("Functions"),
            *meanings,
            "",
            *_appendix(context, meanings),
            "",
        ]
    )


def _decision(context: ExportContext, outputs: list[str]) -> list[str]:
    """The class, as conditions of which the first that holds decides."""
    model = context.model
    if not model.coding:
        return []
    decision = model.decision
    names = [one_line(json.dumps(name, ensure_ascii=False)) for name in model.output_names]
    conditions = []
    if decision.threshold is not None:
        event = model.event_class
        conditions.append((f"{outputs[event]} >= {number_text(decision.threshold)}", names[event]))
    if model.coding == "binary":
        conditions.append((" + ".join(f"({output} > 0.5)" for output in outputs) + " != 1", f'"{INVALID_CLASS}"'))
    weights = decision.weights(len(outputs)).tolist()
    terms = [
        (output if weight == 1 else f"{number_text(weight)}*{output}", name)
        for output, weight, name in zip(outputs, weights, names, strict=True)
        if weight > 0
    ]
    for place, (term, name) in enumerate(terms[:-1], 1):
        rest = [other for other, _ in terms[place:]]
        conditions.append((f"{term} >= " + (rest[0] if len(rest) == 1 else f"max({', '.join(rest)})"), name))
    lines = [f"  if {condition}: {name}" for condition, name in conditions]
    heading = ["", tr("The class: the first line that holds"), tr("With every input empty there is no class.")]
    return [*heading, *lines, f"  otherwise: {terms[-1][1]}"]


def _appendix(context: ExportContext, explained: list[str]) -> list[str]:
    """The checks come last, so that the model can be read and quoted without them."""
    checks = context.checks
    lines = [tr("The outputs are unreliable where any of these is 1:")]
    lines += [_paragraph(f"{symbol(FLAGS, index)}: {one_line(reason)}") for index, reason in enumerate(checks.reasons)]
    if checks.has_intervals:
        lines.append(tr("The 90% interval of y1 is from {low} to {high}.", low=symbol(LOW, 0), high=symbol(HIGH, 0)))
    body = _equations(checks.steps)
    meanings = [meaning for meaning in _meanings(body) if meaning not in explained]
    lines += [*body, "", tr("Functions"), *meanings, _paragraph(_COMPARISONS)]
    return [tr("Checks: the outputs do not depend on what follows"), "", *(indent(line, "  ") for line in lines)]


def _equations(steps: Iterable[Step]) -> list[str]:
    notation = _Equations()
    body = []
    for step in steps:
        body += ["", str(step.title)]
        for start, block in step.placed():
            for notation.index in range(block.size):
                equation = f"  {symbol(step.name, start + notation.index)} = {notation.spell(block.formula)}"
                body += [equation] if "match(" in equation else _in_lines(equation)
    return body


def _meanings(body: list[str]) -> list[str]:
    """Of the functions that these equations use."""
    used = set(re.findall(r"([a-z_]+)\(", "\n".join(body)))
    if used & {"soften", "ln_or"}:
        used.add("ln")
    meanings = [f"  {formula}" for name, formula in _FORMULAS.items() if name in used]
    return meanings + [_paragraph(words) for name, words in _WORDS.items() if name in used]


def _paragraph(words: object) -> str:
    return wrapped(f"  {words}", " " * 6)


def _in_lines(equation: str) -> list[str]:
    """In lines that fit, each after the first starting with a sign."""
    first, *terms = re.split(r" (?=[+-] )", equation)
    lines = [first]
    for term in terms:
        if len(lines[-1]) + len(term) >= WIDTH:
            lines.append(" " * 7)
        lines[-1] += f" {term}"
    return lines

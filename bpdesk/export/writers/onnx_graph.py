"""The model as an ONNX graph, in double precision and with standard operators only."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from bpdesk.core.messages import phrase
from bpdesk.data.table import fold
from bpdesk.data.variables import Variable
from bpdesk.export.context import ExportContext
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import INPUTS, Call, Constants, Dot, Expression, Number, Pick, Reduce
from bpdesk.export.matching import folded_codes, replacements
from bpdesk.export.notation import identifier
from bpdesk.export.safeguards.checks import FLAGS, HIGH, LOW
from bpdesk.model.predictor.prediction import INVALID_CLASS

# Older runtimes can load a model of numbers. Matching texts needs RegexFullMatch.
_OPSET, _OPSET_WITH_TEXTS = 13, 20
_OPSET_WITH_AXES_AS_INPUT = 18  # Before it, ReduceMax takes its axes as an attribute.
_OPERATORS = {"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "power": "Pow"} | {
    name: name.title() for name in ("abs", "exp", "log", "max", "min", "sign", "sin", "sqrt", "tanh")
}
_CHECKED = {"divided": "Div", "raised": "Pow", "exponential": "Exp", "ln": "Log", "root": "Sqrt", "least": "Min"}
_CHECKED |= {"greatest": "Max", "number": "Identity", "or_missing": "Identity"}
_COMPARISONS = {"less": "Less", "at_most": "LessOrEqual", "equal": "Equal"}


class _Graph:
    """Each method gives the name of a tensor with a row for each case."""

    def __init__(self, opset: int) -> None:
        self.opset = opset
        self.nodes: list[Any] = []
        self.tensors: list[Any] = []

    def node(self, operator: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def constant(self, values: Any, kind: type = np.float64) -> str:
        self.tensors.append(numpy_helper.from_array(np.array(values, dtype=kind), f"constant_{len(self.tensors)}"))
        return self.tensors[-1].name

    def columns(self, tensor: str, indices: Any) -> str:
        return self.node("Gather", tensor, self.constant(indices, np.int64), axis=1)

    def reduce(self, how: str, tensor: str, name: str = "", keep: int = 1) -> str:
        if how == "max" and self.opset < _OPSET_WITH_AXES_AS_INPUT:
            return self.node("ReduceMax", tensor, axes=[1], keepdims=keep, name=name)
        return self.node(f"Reduce{how.title()}", tensor, self.constant([1], np.int64), keepdims=keep, name=name)

    def ones_where(self, condition: str) -> str:
        return self.node("Cast", condition, to=TensorProto.DOUBLE)

    def is_finite(self, tensor: str) -> str:
        return self.node("Less", self.node("Abs", tensor), self.constant(np.inf))

    def summands(self, how: str, tensor: str) -> str:
        if how == "known":
            return self.ones_where(self.is_finite(tensor))
        if how == "unusable":
            return self.ones_where(self.node("Equal", self.node("Abs", tensor), self.constant(np.inf)))
        return self.node("Mul", tensor, tensor) if how == "squares" else tensor

    def checked(self, result: str, *needed: str) -> str:
        """The result, or NaN where it or a value that it needs is not finite."""
        for tensor in (result, *needed):
            result = self.node("Where", self.is_finite(tensor), result, self.constant(np.nan))
        return result

    def value(self, expression: Expression) -> str:
        match expression:
            case Number(values) | Constants(_, values):
                return self.constant(values)
            case Pick(step, indices):
                return self.columns(step, indices)
            case Dot(span, weights):
                return self.node("MatMul", self.value(span.each()), self.constant(weights.T))
            case Reduce("max", span):
                return self.reduce("max", self.value(span.each()))
            case Reduce(how, span):
                return self.reduce("sum", self.summands(how, self.value(span.each())))
            case Call("fill" | "match" as function, arguments):
                raw, *code, other = map(self.value, arguments)
                known = self.is_finite(raw)
                found = self.ones_where(self.node("Equal", raw, *code)) if function == "match" else raw
                return self.node("Where", known, found, other)
            case Call("choose", arguments):
                condition, then, otherwise = map(self.value, arguments)
                is_false = self.node("Equal", condition, self.constant(0))
                return self.checked(self.node("Where", is_false, otherwise, then), condition)
            case Call(function, arguments) if function in _COMPARISONS:
                sides = list(map(self.value, arguments))
                return self.checked(self.ones_where(self.node(_COMPARISONS[function], *sides)), *sides)
            case Call(function, arguments) if function in _CHECKED:
                operands = list(map(self.value, arguments))
                return self.checked(self.node(_CHECKED[function], *operands), *operands)
            case Call(function, arguments) if function in _OPERATORS:
                return self.node(_OPERATORS[function], *map(self.value, arguments))
        assert isinstance(expression, Call)
        return self.value(expression.expanded())

    def code(self, text: str, variable: Variable, pairs: dict[str, str]) -> str:
        """The code of a column of texts. Later patterns win, so the exact spellings come last."""
        keys = folded_codes(variable)
        gap = _any_of([character for character, folded in pairs.items() if not folded]) + "*"
        patterns: list[tuple[str, float]] = [(gap, np.nan)]
        patterns += [(gap + _spellings(key, pairs, gap), code) for key, code in keys.items()]
        patterns += [
            (_literal(level), code) for code, level in enumerate(variable.levels) if keys.get(fold(level)) != code
        ]
        result = self.constant(np.inf)
        for pattern, code in patterns:
            result = self.node("Where", self.node("RegexFullMatch", text, pattern=pattern), self.constant(code), result)
        return result


def serialised(context: ExportContext, name: str, _progress: Callable[[float], None]) -> bytes:
    return _serialised(context, name, with_checks=False)


def companion(context: ExportContext, name: str) -> bytes:
    """The graph with the checks as further outputs. It stands apart, since programs unpack all of a graph's outputs."""
    return _serialised(context, name, with_checks=True)


def _serialised(context: ExportContext, name: str, with_checks: bool) -> bytes:
    model = context.model
    graph = _Graph(_OPSET_WITH_TEXTS if context.text_inputs else _OPSET)
    inputs = _read_inputs(context, graph)
    for step in (*context.steps, *(context.checks.steps if with_checks else ())):
        graph.node("Concat", *(graph.value(block.formula) for block in step.blocks), axis=1, name=step.name)
    outputs = _give_outputs(context, graph)
    usage = phrase(
        "A missing number is NaN, and a missing text is empty. outside marks the rows with an input that is out of "
        "range or not listed."
    )
    more = phrase("The file beside this one, ending in .checked.onnx, also makes all the checks.")
    if with_checks:
        outputs += _give_checks(context, graph)
        more = phrase(
            "flagged marks the rows that fail any check, and reasons has a column for each of those in "
            "the metadata. low and high, if the model has them, are the ends of the 90% intervals."
        )
    places = [f"outputs[:, {index}]" for index in range(len(model.output_names))]
    opsets = [helper.make_opsetid("", graph.opset)]
    written = helper.make_model(
        helper.make_graph(graph.nodes, identifier(name), inputs, outputs, graph.tensors),
        opset_imports=opsets,
        ir_version=helper.find_min_ir_version_for(opsets),
        producer_name="bpdesk",
        doc_string="\n".join(context.heading(context.places_apart("{}[:, {}]"), places, [usage, more])),
    )
    facts = {
        "numbers": [context.inputs[index].name for index in context.number_inputs],
        "texts": [context.inputs[index].name for index in context.text_inputs],
        "outputs": model.output_names,
        "ranges": {v.name: v.levels or (v.low, v.high) for v in context.inputs},
        "verdict": {"code": context.verdict_code, "text": str(context.verdict[0])},
    }
    if with_checks:
        facts["reasons"] = context.checks.reasons
    helper.set_model_props(written, {key: json.dumps(value, ensure_ascii=False) for key, value in facts.items()})
    return written.SerializeToString()


def _read_inputs(context: ExportContext, graph: _Graph) -> list[Any]:
    variables, numbers, texts = context.inputs, context.number_inputs, context.text_inputs
    pairs = replacements(variables)
    codes = [graph.code(graph.columns("texts", [place]), variables[index], pairs) for place, index in enumerate(texts)]
    joined = graph.node("Concat", *(["numbers"] if numbers else []), *codes, axis=1)
    graph.node("Identity", graph.columns(joined, np.argsort(numbers + texts)), name=INPUTS)
    kinds = (("numbers", TensorProto.DOUBLE, numbers), ("texts", TensorProto.STRING, texts))
    return [helper.make_tensor_value_info(name, kind, ["rows", len(some)]) for name, kind, some in kinds if some]


def _give_outputs(context: ExportContext, graph: _Graph) -> list[Any]:
    model, info = context.model, helper.make_tensor_value_info
    result = graph.node("Identity", context.steps[-1].name, name="outputs")
    outputs = [info(result, TensorProto.DOUBLE, ["rows", len(model.output_names)])]
    if model.coding:
        decision, weighed = model.decision, result
        if decision.weighs:
            weighed = graph.node("Mul", result, graph.constant(decision.weights(len(model.output_names))))
        best = graph.node("ArgMax", weighed, axis=1, keepdims=0)
        if model.coding == "binary":
            over = graph.reduce("sum", graph.ones_where(graph.node("Greater", result, graph.constant(0.5))), keep=0)
            best = graph.node("Where", graph.node("Equal", over, graph.constant(1)), best, graph.constant(-1, np.int64))
        if decision.threshold is not None:
            below = graph.node("Less", graph.columns(result, decision.event), graph.constant(decision.threshold))
            best = graph.node("Where", below, best, graph.constant(decision.event, np.int64))
        # A row with no input gets no class: the last name but one.
        finite = graph.node("Less", graph.node("Abs", INPUTS), graph.constant(np.inf))
        given = graph.node("Greater", graph.reduce("sum", graph.ones_where(finite), keep=0), graph.constant(0))
        best = graph.node("Where", given, best, graph.constant(-2, np.int64))
        names = graph.constant([*model.output_names, "", str(INVALID_CLASS)], object)
        outputs.append(info(graph.node("Gather", names, best, name="classes"), TensorProto.STRING, ["rows"]))
    below = graph.node("Less", INPUTS, graph.constant([variable.low for variable in context.inputs]))
    above = graph.node("Greater", INPUTS, graph.constant([variable.high for variable in context.inputs]))
    count = graph.reduce("sum", graph.ones_where(graph.node("Or", below, above)), keep=0)
    if context.formula_steps:
        count = graph.node("Add", count, graph.reduce("sum", FAULTS, keep=0))
    return [*outputs, info(graph.node("Greater", count, graph.constant(0), name="outside"), TensorProto.BOOL, ["rows"])]


def _give_checks(context: ExportContext, graph: _Graph) -> list[Any]:
    checks, info = context.checks, helper.make_tensor_value_info
    flagged = graph.node("Greater", graph.reduce("sum", FLAGS, keep=0), graph.constant(0), name="flagged")
    reasons = graph.node("Greater", FLAGS, graph.constant(0), name="reasons")
    outputs = [
        info(flagged, TensorProto.BOOL, ["rows"]),
        info(reasons, TensorProto.BOOL, ["rows", len(checks.reasons)]),
    ]
    for name, step in (("low", LOW), ("high", HIGH)) if checks.has_intervals else ():
        ends = graph.node("Identity", step, name=name)
        outputs.append(info(ends, TensorProto.DOUBLE, ["rows", len(context.model.output_names)]))
    return outputs


def _literal(text: str) -> str:
    return "".join(c if c.isascii() and c.isalnum() else f"\\x{{{ord(c):x}}}" for c in text)


def _any_of(characters: list[str]) -> str:
    return f"[{_literal(''.join(characters))}]"


def _spellings(key: str, pairs: dict[str, str], gap: str) -> str:
    """A pattern for the texts that `pairs` turn into `key`. One character may stand for several, as Ⅱ does."""
    inner = partial(_spellings, pairs=pairs, gap=gap)
    pattern = ""
    while key:
        piece = max([key[0], *(folded for folded in pairs.values() if key.startswith(folded))], key=len)
        whole = [character for character, folded in pairs.items() if folded == piece]
        if len(piece) == 1:
            pattern += _any_of([piece, *whole]) + gap
        else:
            pattern += f"(?:{_any_of(whole)}{gap}|{inner(piece[:-1])}{inner(piece[-1])})"
        key = key[len(piece) :]
    return pattern

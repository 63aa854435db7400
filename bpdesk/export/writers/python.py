"""The model as one Python file that needs only the standard library."""

import keyword
from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.export.context import ExportContext
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import Span, Step
from bpdesk.export.notation import LoopNotation, listed, plain_functions, wrapped
from bpdesk.export.safeguards.checks import FLAGS, HIGH, LOW
from bpdesk.model.predictor.prediction import INVALID_CLASS

_IMPORTED = ("datetime", "math", "operator", "unicodedata")
_IMPORTS = """
from datetime import date, datetime, timezone
from math import copysign, exp, inf, isfinite, isinf, log, nan, sin, sqrt, tanh
from operator import eq, le, lt, mul, truediv
from unicodedata import normalize
"""
_NUMBERS = '''
def predict(rows):
    """A list of input lists, in the order of INPUTS -> a list of output lists, in the order of OUTPUTS."""
    return [compute(read(row)) for row in rows]
'''
_CLASSES = '''
def predict(rows):
    """Input lists, in the order of INPUTS -> for each, a list that holds its class, or "" if it has no input."""
    return [[class_of(compute(x)) if any(map(isfinite, x)) else ""] for x in map(read, rows)]


def class_of(y):
    """The class for one row's outputs."""
{choice}


def probabilities(rows):
    """For each row, the output for every class, in the order of OUTPUTS."""
    return [compute(read(row)) for row in rows]
'''
_OUTSIDE = '''
def outside(rows):
    """For each row, whether an input is out of its range, is a text that is not listed, or cannot be read."""
    return [any(x < low or x > high for x, (low, high) in zip(read(row), RANGES)){faults} for row in rows]
'''
_FLAGS = '''
def flags(rows):
    """For each row, the list of REASONS to doubt its prediction. It is empty if the row passes every check."""
    return [[reason for reason, holds in zip(REASONS, assess(read(row))[0]) if holds] for row in rows]
'''
_INTERVALS = '''
def intervals(rows):
    """For each row, the 90% interval of every output, as (low, high)."""
    return [list(zip(*assess(read(row))[1:])) for row in rows]
'''
_CHECKED_SUPPORT = '''
def checked(function, *values):
    """NaN where a value is missing, or the function has no finite result."""
    try:
        return fill(float(function(*values)), nan) if all(map(isfinite, values)) else nan
    except (ArithmeticError, TypeError, ValueError):
        return nan


def choose(condition, then, otherwise):
    return (then if condition else otherwise) if isfinite(condition) else nan
'''
_CHECKED = {"exponential": "exp", "ln": "log", "root": "sqrt"}
_CHECKED_PAIRS = {"divided": "truediv", "raised": "pow", "least": "min", "greatest": "max"}
_CHECKED_PAIRS |= {"less": "lt", "at_most": "le", "equal": "eq"}
_SUPPORT = '''
def read(row):
    """The row as numbers: NaN where a value is missing, and infinity where it cannot be used."""
    if isinstance(row, (str, dict)) or not hasattr(row, "__len__") or len(row) != len(INPUTS):
        raise ValueError(f"Give a list of rows, each a list of these {len(INPUTS)} inputs: {INPUTS}")
    return [read_cell(cell, column) for column, cell in enumerate(row)]


def read_cell(cell, column):
    if cell is None or str(cell).strip() == "" or (not isinstance(cell, str) and str(cell) in ("nan", "NaT", "<NA>")):
        return nan
    if column in LEVELS:
        levels = LEVELS[column]
        text = str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
        codes = {fold(level): code for code, level in enumerate(levels)}
        codes.update({level: code for code, level in enumerate(levels)})
        return codes.get(text, codes.get(fold(text), inf))
    try:
        if column in DATES and isinstance(cell, (str, date)):
            return datetime.fromisoformat(str(cell).strip()).replace(tzinfo=timezone.utc).timestamp()
        return float(cell)
    except (TypeError, ValueError):
        return inf


def fold(text):
    return "".join(normalize("NFKC", text).casefold().split())


def fill(x, other):
    return x if isfinite(x) else other


def match(x, code, other):
    return float(x == code) if isfinite(x) else other


def dot(weights, values):
    return sum(map(mul, weights, values))
'''


class _Python(LoopNotation):
    functions: ClassVar[Mapping[str, str]] = {
        **plain_functions("abs", "exp", "log", "sin", "sqrt", "tanh"),
        **plain_functions("fill", "max", "min", arguments=2),
        **plain_functions("match", "choose", arguments=3),
        **{name: f"checked({function}, {{}})" for name, function in _CHECKED.items()},
        **{name: f"checked({function}, {{}}, {{}})" for name, function in _CHECKED_PAIRS.items()},
        **dict.fromkeys(("number", "or_missing"), "fill({}, nan)"),
        "power": "pow({}, {})",
        "sign": "copysign(1.0, {})",
        "sum_of": "sum({})",
        "max_of": "max({})",
        "squares_of": "dot({0}, {0})",
        "known_of": "sum(map(isfinite, {}))",
        "unusable_of": "sum(map(isinf, {}))",
    }

    def table(self, name: str, values: np.ndarray) -> str:
        return super().table(name, values).upper()

    def span(self, span: Span) -> str:
        return f"{span.step}[{span.start}:{span.stop}]"


def source(context: ExportContext, name: str) -> str:
    if name in _IMPORTED:
        raise BpdeskError(
            "python_name",
            "“{name}.py” would hide a Python module that the model needs. Choose another name.",
            name=name,
        )
    model, notation = context.model, _Python()
    functions = [_function("compute", context.steps, "y", notation)]
    checks = context.checks
    results = f"{FLAGS}, {LOW}, {HIGH}" if checks.has_intervals else f"[{FLAGS}]"
    functions.append(_function("assess", (*context.steps, *checks.steps), results, notation))
    faults = ""
    if context.formula_steps:
        functions.append(_function("faults", context.formula_steps, f"{FAULTS}[0] > 0", notation))
        faults = " or faults(read(row))"
    levels = [f"\n    {index}: {_list(context.inputs[index].levels, 8)}," for index in context.text_inputs]
    names = [
        f"INPUTS = {_list([variable.name for variable in context.inputs])}",
        f"OUTPUTS = {_list(model.output_names)}",
        f"RANGES = {_list([(variable.low, variable.high) for variable in context.inputs])}",
        "LEVELS = {" + "".join(levels) + ("\n}" if levels else "}"),
        f"DATES = {_list([index for index, variable in enumerate(context.inputs) if variable.kind == 'date'])}",
        f"REASONS = {_list(checks.reasons)}",
    ]
    tables = [f"{table.upper()} = {_array(values)}" for table, values in notation.tables.items()]
    opening = f"{_docstring(context, name)}\n{_IMPORTS}\n" + "\n".join(names)
    public = [
        _predict(context),
        _FLAGS,
        *([_INTERVALS] if checks.has_intervals else []),
        _OUTSIDE.format(faults=faults),
    ]
    sections = [opening, *public, _SUPPORT, _CHECKED_SUPPORT, *functions, "\n".join(tables)]
    return "\n\n\n".join(section.strip() for section in sections) + "\n"


def _function(name: str, steps: Sequence[Step], result: str, notation: _Python) -> str:
    lines = [f"def {name}(x):"]
    for step in steps:
        notation.step = step.name
        lines.append(f"    # {step.title}")
        for start, block in step.placed():
            values = f"[{notation.spell(block.formula)} for i in range({block.size})]"
            lines.append(wrapped(f"    {step.name} {'+=' if start else '='} {values}", " " * 8))
    return "\n".join([*lines, f"    return {result}"])


def _predict(context: ExportContext) -> str:
    if not context.model.coding:
        return _NUMBERS
    model = context.model
    decision, lines = model.decision, []
    if decision.threshold is not None:
        lines += [f"if y[{decision.event}] >= {decision.threshold!r}:", f"    return OUTPUTS[{decision.event}]"]
    if model.coding == "binary":
        lines += ["if sum(value > 0.5 for value in y) != 1:", f"    return {str(INVALID_CLASS)!r}"]
    if decision.weighs:
        lines.append(f"y = list(map(mul, y, {_list(decision.weights(len(model.output_names)).tolist(), 8)}))")
    lines.append("return OUTPUTS[y.index(max(y))]")
    return _CLASSES.format(choice="\n".join(f"    {line}" for line in lines))


def _docstring(context: ExportContext, name: str) -> str:
    model = context.model
    example = [v.levels[int(v.typical)] if v.levels else v.typical for v in context.inputs]
    usage = [phrase("flags(rows) gives each row's reasons to doubt its prediction, by all the checks.")]
    if context.checks.has_intervals:
        usage.append(phrase("intervals(rows) gives each output's 90% interval."))
    usage.append(phrase("Use None for a missing input. outside(rows) tells which rows are out of range. For example:"))
    imports = [f"  from {name} import predict"] if name.isidentifier() and not keyword.iskeyword(name) else []
    outputs = "probabilities" if model.coding else "predict"
    lines = context.heading(
        [f"row[{index}]" for index in range(len(context.inputs))],
        [f"{outputs}(rows)[r][{index}]" for index in range(len(model.output_names))],
        [*usage, *imports, f"  predict([{example}])"],
        phrase("A date is given as a date, a datetime or a text such as 2024-03-31."),
    )
    text = "\n".join(lines).replace("\\", "\\\\").replace('""', '"\\"')
    return f'"""{text}\n"""'


def _list(items: Sequence[object], indent: int = 4) -> str:
    return f"[{listed(map(repr, items), ' ' * indent)}]"


def _array(values: np.ndarray) -> str:
    if values.ndim == 1:
        return _list(values.tolist())
    return "[\n" + "".join(f"    {_list(row, 5)},\n" for row in values.tolist()) + "]"

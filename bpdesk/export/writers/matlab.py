"""The model as a function for MATLAB (R2016b and later) and Octave. It needs no toolbox."""

import re
from collections.abc import Iterable, Mapping
from string import Template
from typing import ClassVar

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.data.variables import Variable
from bpdesk.export.context import ExportContext
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import Constants, Dot, Pick, Span, Step
from bpdesk.export.matching import folded_codes, replacements
from bpdesk.export.notation import Notation, ProgramNotation, comment, identifier, listed, plain_functions, wrapped
from bpdesk.export.safeguards.checks import FLAGS, HIGH, LOW
from bpdesk.model.predictor.prediction import INVALID_CLASS

_DATENUM_OF_1970 = 719_529
_KEYWORDS = re.compile(
    "break|case|catch|classdef|continue|do|else|elseif|for|function|global|if|otherwise|parfor|persistent|return|spmd|"
    "switch|try|until|while|unwind_protect(_cleanup)?|end(arguments|classdef|enumeration|events|for|function|if|"
    "methods|parfor|properties|spmd|switch|while|_try_catch|_unwind_protect)?"
)
_BODY = Template("""persistent k
if isempty(k)
    k = stored_numbers();
end
x = read_inputs(inputs, k);
outside = any(x < k.lowest | x > k.highest, 2);
$steps
if nargout < $results
    return
end
$checks
end

function x = read_inputs(inputs, k)
% NaN stands for a missing value, and Inf for one that cannot be used.
if ~(isnumeric(inputs) || islogical(inputs) || iscell(inputs)) || size(inputs, 2) ~= numel(k.lowest)
    error('Give a matrix or a cell array with a row for each case and %d columns.', numel(k.lowest));
end
x = zeros(size(inputs));
for column = 1:size(inputs, 2)
    cells = inputs(:, column);
    if ~iscell(cells) && isempty(k.levels{column})
        x(:, column) = double(cells);
    else
        if ~iscell(cells)
            cells = num2cell(cells);
        end
        x(:, column) = cellfun(@(value) read_cell(value, column, k), cells);
    end
end
x(:, k.dates) = (x(:, k.dates) - 719529) * 86400;
end

function x = read_cell(value, column, k)
if isa(value, 'datetime')
    value = datenum(value);
elseif isa(value, 'string') || isa(value, 'categorical')
    value = cellstr(value);
    value = value{1};
end
if isempty(value) || (ischar(value) && all(isspace(value))) || (isnumeric(value) && isnan(value))
    x = NaN;
elseif ~isempty(k.levels{column})
    x = code_of(value, column, k);
elseif ischar(value)
    x = str2double(value);
    x(isnan(x) || ~isreal(x) || any(value == ',')) = Inf;
else
    x = double(value);
end
end

function x = code_of(value, column, k)
% A text is matched exactly, or else apart from letter case, character width and spaces.
if islogical(value)
    value = mat2str(value);
elseif ~ischar(value)
    value = sprintf('%.15g', value);
end
x = find(strcmp(value, k.levels{column}), 1) - 1;
if isempty(x)
    for index = 1:numel(k.replaced)
        value = strrep(value, k.replaced{index}, k.replacements{index});
    end
    x = min([k.codes{column}(strcmp(value, k.folded{column})), Inf]);
end
end

function v = fill_in(x, other)
v = x;
other = other + zeros(size(x));
v(~isfinite(x)) = other(~isfinite(x));
end

function v = match_level(x, code, other)
v = (x == code) + ~isfinite(x) .* other;
end

function v = checked_value(operation, varargin)
% NaN where a value is missing, or the operation has no finite real result.
v = double(operation(varargin{:}));
known = isfinite(v) & imag(v) == 0;
for index = 1:numel(varargin)
    known = known & isfinite(varargin{index});
end
v = real(v);
v(~known) = NaN;
end

function v = real_power(a, b)
% One negative number would make power() take all the rows as complex, which blurs the others.
v = abs(a) .^ b .* (1 - 2 * (a < 0 & mod(b, 2) == 1));
v(a < 0 & b ~= round(b)) = NaN;
end

function v = choose_value(condition, chosen, other)
blank = zeros(size(condition + chosen + other));
condition = condition + blank;
chosen = chosen + blank;
v = other + blank;
v(condition ~= 0) = chosen(condition ~= 0);
v(~isfinite(condition)) = NaN;
end

function letters = utf8(varargin)
letters = native2unicode(uint8([varargin{:}]), 'UTF-8');
end

function k = stored_numbers()
$tables
end
""")
_CHECKED = {"exponential": "exp", "ln": "log", "root": "sqrt", "number": "uplus", "or_missing": "uplus"}
_CHECKED_PAIRS = {"divided": "rdivide", "raised": "real_power", "least": "min", "greatest": "max"}
_CHECKED_PAIRS |= {"less": "lt", "at_most": "le", "equal": "eq"}


class _Matlab(ProgramNotation):
    """A step is a matrix with a row for each case."""

    functions: ClassVar[Mapping[str, str]] = {
        **plain_functions("abs", "exp", "log", "sign", "sin", "sqrt", "tanh"),
        **plain_functions("max", "min", "power", arguments=2),
        **{name: f"checked_value(@{function}, {{}})" for name, function in _CHECKED.items()},
        **{name: f"checked_value(@{function}, {{}}, {{}})" for name, function in _CHECKED_PAIRS.items()},
        "choose": "choose_value({}, {}, {})",
        "fill": "fill_in({}, {})",
        "match": "match_level({}, {}, {})",
        "sum_of": "sum({}, 2)",
        "max_of": "max({}, [], 2)",
        "squares_of": "sum({} .^ 2, 2)",
        "known_of": "sum(isfinite({}), 2)",
        "unusable_of": "sum(isinf({}), 2)",
    }
    signs: ClassVar[Mapping[str, str]] = {**Notation.signs, "*": " .* ", "/": " ./ "}

    def constants(self, constants: Constants) -> str:
        return f"k.{self.table(constants.name, constants.values)}"

    def pick(self, pick: Pick) -> str:
        if pick.is_run:
            return self.span(Span(pick.step, pick.indices[0], pick.indices[-1] + 1))
        return f"{pick.step}(:, k.{self.table('from', np.array(pick.indices) + 1)})"

    def dot(self, dot: Dot) -> str:
        return f"({self.span(dot.span)} * k.{self.table('weights', dot.weights)}.')"

    def span(self, span: Span) -> str:
        return f"{span.step}(:, {span.stop if span.stop == span.start + 1 else f'{span.start + 1}:{span.stop}'})"


def source(context: ExportContext, name: str) -> str:
    model, notation = context.model, _Matlab()
    steps, checks = _predicting(context, notation), _checking(context, notation)
    tables = {table: _matrix(values) for table, values in notation.tables.items()} | _input_tables(context)
    if model.coding:
        tables["classes"] = _cells([*model.output_names, str(INVALID_CLASS)])
    if model.decision.weighs:
        tables["class_weights"] = _matrix(model.decision.weights(len(model.output_names)))
    tables["reasons"] = _cells(context.checks.reasons)
    results = [*(["classes"] if model.coding else []), "y", "outside", "safeguards"]
    numbers = "\n".join(f"k.{table} = {text};" for table, text in tables.items())
    body = _BODY.substitute(steps=steps, checks=checks, results=len(results), tables=numbers)
    _check_name(name, body)
    head = f"[{', '.join(results)}] = {name}"
    brackets = "{}" if context.text_inputs else "[]"
    example = [_typical(variable) for variable in context.inputs]
    usage = [
        phrase(
            "inputs has a row for each case: a matrix, or a cell array if some inputs are texts. A missing input is "
            "NaN or empty. outside marks the rows with an input that is out of range or not listed. For example:"
        ),
        f"  {head}({brackets[0]}{', '.join(example)}{brackets[1]})",
        phrase("safeguards.flagged marks the rows that fail any check, and safeguards.reasons says why."),
    ]
    if context.checks.has_intervals:
        ends = {"low": "safeguards.low", "high": "safeguards.high"}
        usage.append(phrase("{low} and {high} get the ends of each output's 90% interval.", **ends))
    heading = context.heading(
        [f"inputs(:, {index + 1})" for index in range(len(context.inputs))],
        [f"y(:, {index + 1})" for index in range(len(model.output_names))],
        usage,
        phrase("A date is given as a datenum or, in a cell array, as a datetime."),
    )
    return "\n".join([f"function {head}(inputs)", *(comment("%", line) for line in heading), "", body])


def _check_name(name: str, body: str) -> None:
    """MATLAB calls a function by its file's name, and the name must not hide one that the function uses."""
    code = re.sub(r"(?<!\.)'.*?'|%.*|\.\w+", " ", body)
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,62}", name):
        suggestion = identifier(name)
    elif _KEYWORDS.fullmatch(name) or re.search(rf"\b{name}\b", code):
        suggestion = f"{name}_model"
    else:
        return
    raise BpdeskError(
        "matlab_name",
        "MATLAB cannot call a function file named “{name}.m”. Choose another name, such as “{suggestion}.m”.",
        name=name,
        suggestion=suggestion,
    )


def _steps(steps: Iterable[Step], notation: _Matlab) -> list[str]:
    lines = []
    for step in steps:
        notation.step = step.name
        lines += ["", comment("%", str(step.title))]
        for start, block in step.placed():
            place = notation.span(Span(step.name, start, start + block.size)) if start else step.name
            lines.append(wrapped(f"{place} = {notation.spell(block.formula)};", " " * 4, " ..."))
        if step.name == FAULTS:
            lines.append(f"outside = outside | {FAULTS} > 0;")
    return lines


def _checking(context: ExportContext, notation: _Matlab) -> str:
    lines = _steps(context.checks.steps, notation)
    lines += [
        "",
        f"safeguards.flagged = any({FLAGS}, 2);",
        f"safeguards.reasons = cellfun(@(marks) k.reasons(marks > 0), num2cell({FLAGS}, 2), 'UniformOutput', false);",
    ]
    if context.checks.has_intervals:
        lines += [f"safeguards.low = {LOW};", f"safeguards.high = {HIGH};"]
    return "\n".join(lines)


def _predicting(context: ExportContext, notation: _Matlab) -> str:
    lines = _steps(context.steps, notation)
    if context.model.coding:
        decision = context.model.decision
        lines += ["", f"[~, best] = max({'y .* k.class_weights' if decision.weighs else 'y'}, [], 2);"]
        if context.model.coding == "binary":
            lines.append("best(sum(y > 0.5, 2) ~= 1) = numel(k.classes);")
        if decision.threshold is not None:
            event = context.model.event_class + 1
            lines.append(f"best(y(:, {event}) >= {decision.threshold!r}) = {event};")
        lines.append("classes = reshape(k.classes(best), [], 1);")
        lines.append("classes(~any(isfinite(x), 2)) = {''};  % A row with no input gets no class.")
    return "\n".join(lines)


def _input_tables(context: ExportContext) -> dict[str, str]:
    inputs = context.inputs
    tables = {
        "lowest": _matrix(np.array([variable.low for variable in inputs])),
        "highest": _matrix(np.array([variable.high for variable in inputs])),
        "dates": _matrix(np.flatnonzero([variable.kind == "date" for variable in inputs]) + 1),
        "levels": f"cell(1, {len(inputs)})",
    }
    for index in context.text_inputs:
        codes = folded_codes(inputs[index])
        tables[f"levels{{{index + 1}}}"] = _cells(inputs[index].levels)
        tables[f"folded{{{index + 1}}}"] = _cells(codes)
        tables[f"codes{{{index + 1}}}"] = _matrix(np.array(list(codes.values())))
    if context.text_inputs:
        pairs = replacements(inputs)
        tables |= {"replaced": _cells(pairs), "replacements": _cells(pairs.values())}
    return tables


def _typical(variable: Variable) -> str:
    if variable.levels:
        return _string(variable.levels[int(variable.typical)])
    return repr(variable.typical / SECONDS_PER_DAY + _DATENUM_OF_1970 if variable.kind == "date" else variable.typical)


def _string(text: str) -> str:
    """In plain ASCII, since MATLAB before R2020a reads a file in the system's encoding."""
    if text.isascii() and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return f"utf8({', '.join(map(str, text.encode()))})"


def _cells(texts: Iterable[str]) -> str:
    return f"{{{listed(map(_string, texts), ' ' * 4, ' ...')}}}"


def _matrix(values: np.ndarray) -> str:
    rows = [listed(row, " " * 8, " ...") for row in np.atleast_2d(values).tolist()]
    return f"[{rows[0]}]" if len(rows) == 1 else "[\n" + "".join(f"    {row}\n" for row in rows) + "]"

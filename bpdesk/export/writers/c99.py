"""The model as one C99 file. It allocates nothing and keeps no state."""

import re
from collections.abc import Iterable, Mapping
from string import Template
from typing import ClassVar

import numpy as np

from bpdesk.core.messages import phrase
from bpdesk.export.computation import OUTPUTS
from bpdesk.export.context import ExportContext
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import Span, Step
from bpdesk.export.matching import folded_codes, replacements
from bpdesk.export.notation import LoopNotation, comment, identifier, listed, plain_functions, wrapped
from bpdesk.export.safeguards.checks import FLAGS, HIGH, LOW
from bpdesk.model.predictor.model import Model

# Only those that the model calls are written, since compilers warn of the others.
_HELPERS = {
    "fill": "static double fill(double x, double other) { return isfinite(x) ? x : other; }",
    "match": "static double match(double x, double code, double other) { return isfinite(x) ? x == code : other; }",
    "dot": """static double dot(const double *weights, const double *values, int count)
{
    double total = 0.0;
    for (int i = 0; i < count; i++) total += weights[i] * values[i];
    return total;
}""",
    "max_of": """static double max_of(const double *values, int count)
{
    double largest = values[0];
    for (int i = 1; i < count; i++) largest = fmax(largest, values[i]);
    return largest;
}""",
}
_SUMMANDS = {"sum_of": "values[i]", "squares_of": "values[i] * values[i]"}
_SUMMANDS |= {"known_of": "isfinite(values[i]) != 0", "unusable_of": "isinf(values[i]) != 0"}
_SUM_HELPER = Template("""static double $name(const double *values, int count)
{
    double total = 0.0;
    for (int i = 0; i < count; i++) total += $summand;
    return total;
}""")
_HELPERS |= {name: _SUM_HELPER.substitute(name=name, summand=summand) for name, summand in _SUMMANDS.items()}
_CHECKED = {"exponential": "exp(a)", "ln": "log(a)", "root": "sqrt(a)", "number": "a"}
_CHECKED_PAIRS = {"divided": "a / b", "raised": "pow(a, b)", "least": "fmin(a, b)", "greatest": "fmax(a, b)"}
_CHECKED_PAIRS |= {"less": "a < b", "at_most": "a <= b", "equal": "a == b"}
_CHECKED_HELPER = Template("""static double checked_$name($parameters)
{
    const double result = $result;
    return $known && isfinite(result) ? result : NAN;
}""")
for _forms, _parameters, _known in (
    (_CHECKED, "double a", "isfinite(a)"),
    (_CHECKED_PAIRS, "double a, double b", "isfinite(a) && isfinite(b)"),
    ({"choose": "a != 0.0 ? b : c"}, "double a, double b, double c", "isfinite(a)"),
):
    _HELPERS |= {
        f"checked_{name}": _CHECKED_HELPER.substitute(name=name, parameters=_parameters, result=result, known=_known)
        for name, result in _forms.items()
    }
_TEXTS = Template("""struct spelling { int input; const char *text; int code; };
static const struct spelling exact[] = {
    $exact
};
static const struct spelling folded[] = {
    $folded
};
static const char *const replacements[][2] = {
    $replacements
};
#define COUNT(array) (sizeof array / sizeof array[0])

/* Whether the text is the key, apart from letter case, character width and spaces. */
static int folds_to(const char *text, const char *key)
{
    while (*text) {
        size_t taken = 1, given = 1;
        const char *piece = text;
        for (size_t i = 0; i < COUNT(replacements) && piece == text; i++) {
            if (strncmp(text, replacements[i][0], strlen(replacements[i][0])) == 0) {
                piece = replacements[i][1];
                taken = strlen(replacements[i][0]);
                given = strlen(piece);
            }
        }
        if (strncmp(key, piece, given) != 0) return 0;
        text += taken;
        key += given;
    }
    return *key == 0;
}

static double code_of(int input, const char *text)
{
    if (text == NULL || folds_to(text, "")) return NAN;
    for (size_t i = 0; i < COUNT(exact); i++) {
        if (exact[i].input == input && strcmp(text, exact[i].text) == 0) return exact[i].code;
    }
    for (size_t i = 0; i < COUNT(folded); i++) {
        if (folded[i].input == input && folds_to(text, folded[i].text)) return folded[i].code;
    }
    return INFINITY;
}""")
_PREDICT = Template("""$signature
{
    const double x[$inputs] = {$reading};
    int outside = 0;
    for (int i = 0; i < $inputs; i++) outside += x[i] < lowest[i] || x[i] > highest[i];
$steps
    return outside;
}""")
_ASSESS = Template("""$signature
{
    const double x[$inputs] = {$reading};
$steps

    int count = 0;
    for (int i = 0; i < $reasons; i++) {
        if (reasons) reasons[i] = $flags[i] > 0.0;
        count += $flags[i] > 0.0;
    }
    return count;
}""")
_CLASS = Template("""$signature
{
${weights}    int best = 0;
    if (isnan(y[0])) return -1;
$threshold    for (int i = 1; i < $outputs; i++) {
        if ($better) best = i;
    }
$validity    return best;
}""")
_NO_INPUT = Template("""

    /* A row with no input gets no class. */
    int given = 0;
    for (int i = 0; i < $inputs; i++) given += isfinite(x[i]) != 0;
    for (int i = 0; i < $outputs && !given; i++) y[i] = NAN;""")
_VALIDITY = Template("""    int over = 0;
    for (int i = 0; i < $outputs; i++) over += y[i] > 0.5;
    if (over != 1) return -1;
""")


class _C(LoopNotation):
    functions: ClassVar[Mapping[str, str]] = {
        **plain_functions("exp", "log", "sin", "sqrt", "tanh", "max_of", *_SUMMANDS),
        **{name: f"checked_{name}({{}})" for name in _CHECKED},
        **{name: f"checked_{name}({{}}, {{}})" for name in _CHECKED_PAIRS},
        "choose": "checked_choose({}, {}, {})",
        "or_missing": "checked_number({})",
        "abs": "fabs({})",
        "fill": "fill({}, {})",
        "match": "match({}, {}, {})",
        "max": "fmax({}, {})",
        "min": "fmin({}, {})",
        "power": "pow({}, {})",
        "sign": "copysign(1.0, {})",
    }

    def span(self, span: Span) -> str:
        return f"{span.step}{f' + {span.start}' if span.start else ''}, {span.stop - span.start}"


def _class_function(model: Model, signature: str) -> str:
    decision, outputs = model.decision, len(model.output_names)
    parts = {"weights": "", "threshold": "", "better": "y[i] > y[best]", "validity": ""}
    if decision.weighs:
        weights = listed(map(repr, decision.weights(outputs).tolist()), " " * 8)
        parts["weights"] = f"    static const double weight[{outputs}] = {{{weights}}};\n"
        parts["better"] = "y[i] * weight[i] > y[best] * weight[best]"
    if decision.threshold is not None:
        parts["threshold"] = f"    if (y[{decision.event}] >= {decision.threshold!r}) return {decision.event};\n"
    if model.coding == "binary":
        parts["validity"] = _VALIDITY.substitute(outputs=outputs)
    return _CLASS.substitute(parts, signature=signature, outputs=outputs)


def source(context: ExportContext, name: str) -> str:
    model = context.model
    notation = _C()
    prefix = identifier(name)
    inputs, outputs = len(context.inputs), len(model.output_names)
    arrays = {"const double numbers": context.number_inputs, "const char *const texts": context.text_inputs}
    parameters = [f"{array}[{len(indices)}]" for array, indices in arrays.items() if indices]
    signatures = [f"int {prefix}_predict({', '.join(parameters)}, double y[{outputs}])"]
    places = context.places_apart("{}[{}]")
    checks = context.checks
    results = [OUTPUTS, LOW, HIGH] if checks.has_intervals else [OUTPUTS]
    filled = [*(f"double {result}[{outputs}]" for result in results), f"int reasons[{len(checks.reasons)}]"]
    signatures.append(f"int {prefix}_assess({', '.join([*parameters, *filled])})")
    steps = _steps(context.steps, results, notation, counts_faults=True)
    all_steps = _steps((*context.steps, *checks.steps), results, notation, counts_faults=False)
    if model.coding:
        blanking = _NO_INPUT.substitute(inputs=inputs, outputs=outputs)
        steps, all_steps = steps + blanking, all_steps + blanking
    reading = listed(
        (f"code_of({i}, {at})" if i in context.text_inputs else at for i, at in enumerate(places)), " " * 8
    )
    functions = [_PREDICT.substitute(signature=signatures[0], inputs=inputs, reading=reading, steps=steps)]
    facts = {"inputs": inputs, "reading": reading, "reasons": len(checks.reasons), "flags": FLAGS}
    functions.append(_ASSESS.substitute(facts, signature=signatures[1], steps=all_steps))
    usage = [
        phrase(
            "{function} fills y, and returns how many inputs are out of range or not listed. "
            "A missing number is NAN; a text is UTF-8, or NULL if it is missing.",
            function=f"{prefix}_predict",
        ),
        phrase(
            "It allocates nothing, keeps no state and uses about {count} bytes of stack. "
            "Link with -lm, and do not compile with -ffast-math.",
            count=8 * (inputs + sum(step.size for step in context.steps)),
        ),
        phrase(
            "{function} also makes all the checks, with {count} more bytes of stack. It returns how many reasons there "
            "are to doubt the prediction, and marks them in reasons, which may be NULL. {table} has their words.",
            function=f"{prefix}_assess",
            count=8 * sum(step.size for step in checks.steps),
            table=f"{prefix}_reasons",
        ),
    ]
    if checks.has_intervals:
        usage.append(phrase("{low} and {high} get the ends of each output's 90% interval.", low=LOW, high=HIGH))
    if model.coding:
        usage.append(phrase("{function} gives the class's index in y, or -1 if invalid.", function=f"{prefix}_class"))
        signatures.append(f"int {prefix}_class(const double y[{outputs}])")
        functions.append(_class_function(model, signatures[-1]))
    heading = context.heading(places, [f"y[{index}]" for index in range(outputs)], usage)
    ranges = {
        "lowest": np.array([v.low for v in context.inputs]),
        "highest": np.array([v.high for v in context.inputs]),
    }
    names = {f"{prefix}_input_names": [v.name for v in context.inputs], f"{prefix}_output_names": model.output_names}
    names[f"{prefix}_reasons"] = checks.reasons
    signatures += [f"extern const char *const {table}[{len(texts)}]" for table, texts in names.items()]
    sections = [
        "\n".join(comment("//", line) for line in heading),
        "#include <math.h>" + ("\n#include <string.h>" if context.text_inputs else ""),
        "\n".join(f"{signature};" for signature in signatures),
        *(f"const char *const {n}[{len(texts)}] = {_braces(map(_string, texts))};" for n, texts in names.items()),
        "\n".join(_table(table, values) for table, values in (ranges | notation.tables).items()),
        *([_texts(context)] if context.text_inputs else []),
        *(helper for function, helper in _HELPERS.items() if f"{function}(" in all_steps),
        *functions,
    ]
    return "\n\n".join(sections) + "\n"


def _steps(steps: Iterable[Step], parameters: list[str], notation: _C, counts_faults: bool) -> str:
    lines = []
    for step in steps:
        notation.step = step.name
        lines += ["", f"    /* {step.title} */"]
        if step.name not in parameters:
            lines.append(f"    double {step.name}[{step.size}];")
        for start, block in step.placed():
            assignment = f"{step.name}[{notation.place(start)}] = {notation.spell(block.formula)};"
            lines.append(wrapped(f"    for (int i = 0; i < {block.size}; i++) {assignment}", " " * 8))
        if step.name == FAULTS:
            lines.append(f"    outside += (int) {FAULTS}[0];" if counts_faults else f"    (void) {FAULTS};")
    return "\n".join(lines)


def _texts(context: ExportContext) -> str:
    inputs = [(index, context.inputs[index]) for index in context.text_inputs]
    exact = ((index, level, code) for index, variable in inputs for code, level in enumerate(variable.levels))
    folded = ((index, key, code) for index, variable in inputs for key, code in folded_codes(variable).items())
    pairs = replacements(context.inputs).items()

    def entries(rows: Iterable[Iterable[str | int]]) -> str:
        cells = (", ".join(_string(cell) if isinstance(cell, str) else str(cell) for cell in row) for row in rows)
        return listed((f"{{{row}}}" for row in cells), " " * 4)

    return _TEXTS.substitute(exact=entries(exact), folded=entries(folded), replacements=entries(pairs))


def _string(text: str) -> str:
    """In plain ASCII, so that no compiler's idea of the file's encoding matters."""
    escaped = re.sub(rb'[^ -~]|["\\?]', lambda found: b"\\%03o" % found[0][0], text.encode())
    return f'"{escaped.decode()}"'


def _braces(items: Iterable[object], indent: int = 4) -> str:
    return f"{{{listed(items, ' ' * indent)}}}"


def _table(name: str, values: np.ndarray) -> str:
    kind = "double" if values.dtype.kind == "f" else "int"
    shape = "".join(f"[{size}]" for size in values.shape)
    if values.ndim == 1:
        return f"static const {kind} {name}{shape} = {_braces(values.tolist())};"
    rows = "".join(f"    {_braces(row, 5)},\n" for row in values.tolist())
    return f"static const {kind} {name}{shape} = {{\n{rows}}};"

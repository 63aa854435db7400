"""Every format computes formulas, and flags rows, as the app does."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports, sheet_of
from bpdesk.core.messages import phrase
from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.formulas.columns import with_formula
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.reading import as_table
from bpdesk.data.roles import Roles
from bpdesk.data.variables import Variable
from bpdesk.export.context import ExportContext, export_context, simplified_context
from bpdesk.export.formats import FORMATS
from bpdesk.export.workbook import working
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part, stack_of
from bpdesk.model.predictor.transforms import identity_transform
from bpdesk.model.tasks.registry import start_training

FORMULAS = {
    "f": "if(kind = 'p', log(a - c), -sqrt(b)^3) + log10(a) * (1 < a <= b) - exp(-abs(c))",
    "g": "max(f, ratio, 0.1) / (c != 1) + min(a, 2) + (a >= b) - (b > 3)",
}
ROWS = [  # a, b, ratio, c, kind; then whether it is flagged
    ([3.0, 2.0, 1.5, 0.5, "p"], False),
    ([3.0, 4.0, None, 0.5, "q"], False),
    ([None, 2.0, 1.5, 0.5, "q"], False),
    ([3.0, 2.0, None, None, None], False),
    ([3.0, 2.0, 1.0, 0.5, "p"], True),  # the ratio is contradicted
    ([3.0, 2.0, 1.5, 1.0, "q"], True),  # g divides by 0
    ([1.2, 2.0, 0.6, 1.5, "p"], True),  # f takes the logarithm of a negative
    ([3.0, 0.0, None, 0.5, "q"], True),
    ([3.0, -2.0, None, 0.5, "q"], True),
    ([3.0, 2.0, "?", 0.5, "other"], True),
]
POWERS = {(0.0, 0.0): 1, (0.0, -1.0): None, (0.0, 2.0): 0, (-8.0, 1 / 3): None, (-8.0, 0.5): None, (-2.0, 3.0): -8}
POWERS |= {(-2.0, -2.0): 0.25, (-2.0, 0.0): 1, (4.0, 0.5): 2, (1e-3, 200.0): 0, (10.0, 400.0): None}
NO_VALUE = -77.0


@pytest.fixture(scope="module")
def run():
    random = np.random.default_rng(0)
    a, b, c = random.uniform([1, 1, -1], [5, 5, 2], (80, 3)).round(2).T
    columns = {"a": a, "b": b, "ratio": (a / b).round(4), "c": c, "kind": ["p", "q"] * 40, "y": a / b + c}
    table, roles = (
        as_table(columns),
        Roles(dict.fromkeys(columns, "input")).assign("target", "y").assign("ignored", "c"),
    )
    for name, text in FORMULAS.items():
        table, roles = with_formula(table, roles, name, text)
    return start_training(table, roles, Settings().changed(algorithm="lm", hidden=2, max_epochs=5)).finish().result()


@pytest.mark.parametrize("suffix", [suffix for suffix in FORMATS if suffix != ".txt"])
def test_the_export_agrees_with_the_app(run, suffix, tmp_path, monkeypatch):
    if program := missing_program(suffix):
        pytest.skip(f"{program} is not installed")
    monkeypatch.setattr(working, "_MOST_CASES", len(ROWS) + 1)
    context = export_context(run, "m")
    example = [v.levels[int(v.typical)] if v.levels else v.typical for v in context.inputs]
    rows, flagged = map(list, zip(*ROWS, (example, False), strict=True))
    [found] = run_exports(suffix, [(context, rows)], tmp_path)
    expected = replace(run.model, domain=None).predict(as_table(rows, run.model.input_kinds))
    assert found.outputs == pytest.approx(expected.outputs, abs=1e-9)
    assert expected.extrapolation.tolist() == flagged and found.outside in (None, flagged)
    assert "“ratio” differs from what its formula gives" in found.reasons[4]
    assert "“g” cannot be computed" in found.reasons[5] and not found.reasons[-1]
    if suffix == ".xlsx":  # An empty ratio is computed; only an empty source is filled in.
        _, *cases = (row for row in sheet_of(tmp_path / "done" / "trial0.xlsx", 2) if row[1] != "")
        assert ["Filled in" in row for row in cases[:3]] == [False, False, True]


@pytest.mark.parametrize("suffix", [suffix for suffix in FORMATS if suffix != ".txt"])
def test_powers_and_roots_of_zero_and_of_negative_numbers(suffix, tmp_path, monkeypatch):
    if program := missing_program(suffix):
        pytest.skip(f"{program} is not installed")
    monkeypatch.setattr(working, "_MOST_CASES", len(POWERS))
    pairs, powers = [list(pair) for pair in POWERS], np.array(list(POWERS.values()), float)
    a = np.array(pairs)[:, 0]
    truths = {
        "a^b": powers,
        "((a + 0)^(b * 1))^1": powers,
        "a^(1/3)": np.where(a < 0, np.nan, np.cbrt(a)),
        "sqrt(a)^0": np.where(a < 0, np.nan, 1),
        "0^0 + (-2)^3 + a^2": a * a - 7,
    }
    context = ExportContext(_showing(truths), name="m", verdict=(phrase("Verdict"),), verdict_code="better")
    [found] = run_exports(suffix, [(context, pairs)], tmp_path)
    expected = np.nan_to_num(np.column_stack(list(truths.values())), nan=NO_VALUE)
    assert context.model.predict(as_table(pairs, context.model.input_kinds)).outputs == pytest.approx(expected)
    assert found.outputs == pytest.approx(expected)


def _showing(formulas):
    """A model whose outputs are the values of these formulas of a and b."""
    table, roles = as_table({"a": [1.0, 2.0], "b": [1.0, 3.0]}), Roles({"a": "input", "b": "input"})
    for number, text in enumerate(formulas):
        table, roles = with_formula(table, roles, f"f{number}", text)
    inputs = tuple(Variable(name, "number", -99.0, 99.0, 1.0) for name in "ab")
    inputs += tuple(replace(inputs[0], name=c.name, derivation=Derivation(c.formula, 0.0)) for c in table.columns[2:])
    count = len(formulas)
    encoding = Encoding(tuple(Feature(2 + index, NO_VALUE, 0.0, 1.0) for index in range(count)))
    part = Part(encoding, stack_of([np.eye(count + 1, count)], ("linear",)), identity_transform(count), (1.0,) * count)
    return Model(inputs, tuple(replace(each, derivation=None) for each in inputs[2:]), (part,))


def test_the_equations_of_a_simplified_model_have_the_formulas(run):
    text = FORMATS[".txt"].preview(simplified_context(run, "m", 1))
    assert "f1_1 = x1/x2\n" in text and "ln(x1 - x4)" in text

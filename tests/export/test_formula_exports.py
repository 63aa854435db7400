"""Every format computes formulas, and flags rows, as the app does."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.core.settings import Settings
from bpdesk.data.formulas.columns import with_formula
from bpdesk.data.reading import as_table
from bpdesk.data.roles import Roles
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS
from bpdesk.export.workbook import working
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
    assert found.outside == expected.extrapolation.tolist() == flagged


def test_the_equations_of_a_simplified_model_have_the_formulas(run):
    text = FORMATS[".txt"].preview(simplified_context(run, "m", 1))
    assert "f1_1 = x1/x2\n" in text and "ln(x1 - x4)" in text

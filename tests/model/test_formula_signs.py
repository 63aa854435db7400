"""Declared directions hold through formula columns. The data all go the other way somewhere."""

import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.formulas.columns import with_formula
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.reading import as_table
from bpdesk.data.roles import Roles
from bpdesk.engine.monotone import Sign
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS
from bpdesk.export.workbook import working
from bpdesk.model.priors import declared, signs_of
from bpdesk.model.problem import build_problem
from bpdesk.model.tasks.registry import start_training

QUICK = {"effort": "quick", "workers": 1}
MANUAL = {"algorithm": "lm", "hidden": 6, "max_epochs": 15}
FAR = np.concatenate([[1e-6, 1e-3, 0.1], np.linspace(0.5, 6, 23), [30, 1e3, 1e6]])
RISES, FALLS, UNUSED = Sign.RISING, Sign.FALLING, Sign.UNUSED


def posed(formulas=None, ignored="", found=False, target=None, task="regression", **directions):
    """a and b are positive, c has zeros, and d has both signs."""
    random = np.random.default_rng(0)
    a, b, c, d = random.uniform([1, 1, -1, -2], [5, 5, 3, 2], (70, 4)).round(2).T
    columns = {"a": a, "b": b, "c": c.clip(0), "d": d} | ({"ratio": (a / b).round(4)} if found else {})
    y = target(a, b) if target else np.sin(2 * a / b) + np.cos(a) + np.sin(b) + d / 4
    table = as_table(columns | {"y": y if task == "regression" else np.where(y > np.median(y), "yes", "no").tolist()})
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    for name, text in (formulas or {}).items():
        table, roles = with_formula(table, roles, name, text)
    return table, declared(table, roles.assign("ignored", *ignored), Settings(task=task), **directions)


def trained(table, roles, **settings):
    return start_training(table, roles, Settings().changed(**settings)).finish().result()


def curves(inputs, name, cases=40):
    """Raw rows in which `name` runs far past the data. The others lie anywhere of their own sign, or are empty."""
    random = np.random.default_rng(1)
    raw = 10 ** random.normal(0.3, np.linspace(0.1, 2, cases)[:, None], (cases, len(inputs)))
    raw[:, 2] *= random.random(cases) < 0.7
    raw[:, 3] *= random.choice([-1, 1], cases)
    raw[random.random(raw.shape) < 0.08] = np.nan
    values = {"c": np.append(0, FAR), "d": np.append(-FAR[::-1], FAR)}.get(name, FAR)
    raw = np.repeat(raw[:, None], len(values), axis=1)
    raw[..., "abcd".index(name)] = values
    return raw


def steps(model, name, output=0):
    raw = curves(model.inputs, name)
    return np.diff(model.predict_raw(raw.reshape(-1, raw.shape[2]))[:, output].reshape(len(raw), -1))


def findings(run, code):
    return " ".join(str(finding) for finding in run.verdict.findings if finding.code == code)


@pytest.mark.parametrize(
    ("formulas", "directions", "expected"),
    [
        ({"r": "a / b"}, {"rising": "b"}, {"b": RISES, "r": FALLS}),
        ({"r": "a / b"}, {"rising": "ab"}, {"a": RISES, "b": RISES, "r": UNUSED}),
        ({"r": "a / b", "s": "log(r)"}, {"falling": "r"}, {"a": FALLS, "b": RISES, "r": FALLS, "s": FALLS}),
        ({"r": "c / (a + c)"}, {"rising": "c"}, {"c": RISES, "r": RISES}),
        # Each of these has one direction within the training rows, or where it has a value, but not beyond.
        ({"r": "(a - 9)^2", "s": "1 / (7 - a)"}, {"rising": "a"}, {"a": RISES, "r": UNUSED, "s": UNUSED}),
        ({"r": "log(c)", "s": "log(1 + c)"}, {"rising": "c"}, {"c": RISES, "r": UNUSED, "s": RISES}),
        ({"r": "a * d"}, {"rising": "d"}, {"d": RISES, "r": RISES}),
        ({"r": "a * d"}, {"rising": "a"}, {"a": RISES, "r": UNUSED}),
        ({"r": "abs(d)", "s": "2 r"}, {"rising": "r"}, {"d": UNUSED, "r": RISES, "s": RISES}),
        ({"r": "a / b", "s": "a + b"}, {"rising": "rs"}, {"a": RISES, "b": UNUSED, "r": RISES, "s": RISES}),
    ],
    ids=str,
)
def test_the_signs_that_formulas_inherit(formulas, directions, expected):
    problem = build_problem(*posed(formulas, **directions), Settings())
    assert {v.name: sign for v, [sign] in zip(problem.inputs, signs_of(problem), strict=True) if sign} == expected


def test_with_any_formulas_each_input_that_moves_pushes_the_declared_way():
    texts = ["a / b", "a * d", "c / (b + c)", "abs(d) + a", "b - a", "if(a > 3, b, 0)", "sqrt(c) / a", "b / c"]
    later = ["log(p)", "p * q", "p - q", "max(p, b)", "q / a"]
    random, checked = np.random.default_rng(0), 0
    for _ in range(60):
        formulas = dict(zip("pqr", [*random.choice(texts, 2, replace=False), random.choice(later)], strict=True))
        wanted = dict(zip(random.choice([*"abcdpqr"], 2, replace=False), random.choice([1, -1], 2), strict=True))
        rising, falling = ([name for name in wanted if wanted[name] == sign] for sign in (1, -1))
        try:
            problem = build_problem(*posed(formulas, rising=rising, falling=falling), Settings(test=0), False)
            signs = signs_of(problem)[:, 0]
        except BpdeskError as refusal:
            assert refusal.message.code in ("directions_conflict", "empty_column")
            continue
        pulls = np.array([wanted.get(variable.name, 0) for variable in problem.inputs])
        for name in "abcd":
            raw = DerivedInputs(problem.inputs).completed(curves(problem.inputs, name))
            # A declared input that gains or loses its value has neither grown nor shrunk.
            ordered = ~(np.diff(np.isnan(raw), axis=1) * pulls).any(axis=2)
            raw = np.where(np.isnan(raw), [variable.typical for variable in problem.inputs], raw)
            moves = np.sign(np.diff(raw, axis=1)) * ~np.isclose(raw[:, 1:], raw[:, :-1], 1e-9, 0)
            for way in (1, -1):
                agreed = ordered & (way * pulls * moves >= 0).all(axis=2) & (pulls * moves).any(axis=2)
                assert ((moves[agreed] == 0) | (signs == UNUSED) | (moves[agreed] * signs == way)).all(), formulas
                checked += agreed.sum()
    assert checked > 50_000


@pytest.mark.parametrize("settings", [QUICK, MANUAL], ids=["auto", "manual"])
@pytest.mark.parametrize("found", [False, True], ids=["formula", "found"])
def test_a_direction_in_a_ratio_holds_whichever_term_moves(settings, found):
    run = trained(*posed({} if found else {"ratio": "a / b"}, found=found, falling=["ratio"]), **settings)
    for model in (run.model, *([simplified_context(run, "m", 2).model] if found and settings is MANUAL else [])):
        assert steps(model, "a").max() < 1e-9 and steps(model, "b").min() > -1e-9 and steps(model, "a").min() < -0.01
    assert "“y” falls with “a”, “y” rises with “b”" in findings(run, "direction_implied")
    assert "with the same sign" in findings(run, "directions")


def test_a_column_that_only_formulas_use_keeps_its_direction():
    run = trained(*posed({"r": "a / b", "s": "(a - 3)^2"}, ignored="ab", rising="a"), **MANUAL)
    assert steps(run.model, "a").min() > -1e-9 and steps(run.model, "a").max() > 0
    assert "“s” is not used" in findings(run, "direction_unused") and not findings(run, "direction_implied")


def test_the_chance_of_a_class_keeps_its_direction_through_formulas():
    posing = posed({"r": "a / b", "s": "(a - 3)^2"}, task="classification", rising=["r:yes"])
    run = trained(*posing, task="classification", **QUICK)
    yes = run.model.output_names.index("yes")
    assert steps(run.model, "a", yes).min() > -1e-9 and steps(run.model, "b", yes).max() < 1e-9
    assert "is “yes” falls with “b”" in findings(run, "direction_implied")


def test_directions_that_a_formula_sets_against_each_other_are_refused():
    with pytest.raises(BpdeskError, match="“y” rises with “a”, “y” falls with “r”"):
        trained(*posed({"r": "a / b"}, rising="a", falling="r"), **QUICK)


@pytest.mark.parametrize("way", ["rising", "falling"])
def test_the_data_contradict_only_the_wrong_direction_of_a_ratio(way):
    run = trained(*posed({"r": "a / b"}, target=lambda a, b: np.tanh(a / b), **{way: "r"}), **QUICK)
    assert bool(findings(run, "contradicted")) == (way == "falling")


@pytest.fixture(scope="module")
def exported():
    formulas = {"late": "log(a)", "hump": "(a - 3)^2"}
    return export_context(trained(*posed(formulas, found=True, rising=["ratio"]), **QUICK), "m")


@pytest.mark.parametrize("suffix", [suffix for suffix in FORMATS if suffix != ".txt"])
def test_every_export_keeps_the_directions(exported, suffix, tmp_path, monkeypatch):
    if program := missing_program(suffix):
        pytest.skip(f"{program} is not installed")
    values = [1e-4, 0.1, 1.0, 2.0, 3.0, 4.0, 5.0, 30.0, 1e4]
    rows = [[a, 2.0, 1.0, 0.5, None] for a in values] + [[3.0, b, None, -40.0, None] for b in values[::-1]]
    monkeypatch.setattr(working, "_MOST_CASES", len(rows) + 1)
    example = [variable.typical for variable in exported.inputs]
    [found] = run_exports(suffix, [(exported, [*rows, example])], tmp_path)
    changes = np.diff(np.reshape(found.outputs[:-1], (2, -1)))
    assert changes.min() > -1e-9 and (changes.sum(axis=1) > 0.01).all()

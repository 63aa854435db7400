"""An empty cell is no measurement: it supports no prediction, and breaks no sum."""

import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports
from benchmarks.exports.safeguards import exported, random_cases
from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.export.context import export_context

UNMEASURED = "“strength” was not measured for inputs like these"


@pytest.fixture
def glue(make_table, train):
    """Simulated. Both results rise with heat, and strength is empty where `lost(heat, hardener)`."""

    def run(lost, seed=0):
        random = np.random.default_rng(seed)
        heat, a, b = random.uniform(0, 1, (3, 150))
        hardener = random.choice(["p", "q"], 150)
        strength, flow = np.array([heat + 5 * a, 3 * heat + b]) + random.normal(0, 0.1, (2, 150))
        strength[lost(heat, hardener)] = np.nan
        table = make_table(heat=heat, a=a, b=b, hardener=hardener.tolist(), strength=strength, flow=flow)
        return train(table, "strength", "flow", hidden=2)

    return run


def when_hot(heat, _):
    return heat > 0.6


@pytest.mark.parametrize(
    ("lost", "case"), [(when_hot, [0.8, 0.5, 0.5, 0]), (lambda _, hardener: hardener == "q", [0.3, 0.5, 0.5, 1])]
)
def test_a_target_is_flagged_where_it_was_never_measured(glue, lost, case):
    model = glue(lost).model
    assessment = model.assess(np.array([[0.3, 0.5, 0.5, 0], case]))
    assert str(next(assessment.reasons())[0]) == UNMEASURED
    assert (assessment.distance > 1).tolist() == [False, True]


def test_a_region_of_empty_cells_is_flagged_though_many_other_inputs_hide_it(make_table, train):
    random = np.random.default_rng(0)
    others = dict(zip("abcdef", random.uniform(0, 1, (6, 150)), strict=True))
    heat, hardener = random.choice([80.0, 100, 120, 140], 150), random.choice(["p", "q", "r"], 150)
    strength = others["a"] + random.normal(0, 0.05, 150)
    strength[(hardener == "r") & (heat > 80) | (random.random(150) < 0.1)] = np.nan
    table = make_table(heat=heat, hardener=hardener.tolist(), **others, strength=strength, flow=others["b"] + heat / 99)
    run = train(table, "strength", "flow", hidden=2)
    cases = np.array([[heat, level, *[0.5] * 6] for heat, level in ((80, 2), (140, 0), (100, 2), (140, 2))])
    assert run.model.prediction(cases).extrapolation.tolist() == [False, False, True, True]
    assert exported(export_context(run, "glue"), cases)[0].tolist() == [False, False, True, True]


def test_cells_that_are_missing_by_chance_seldom_give_a_target_its_own_domain(glue):
    runs = [glue(lambda *_: np.arange(150) % 4 == 0, seed) for seed in range(10)]
    assert sum(bool(run.model.safeguards.domains) for run in runs) <= 2


def test_a_search_stays_where_its_own_targets_were_measured(glue):
    context = AnalysisContext(glue(when_hot))
    strongest, runniest = (
        find_recipes(context, Constraints((Goal(name, "maximize"),), count=1)) for name in ("strength", "flow")
    )
    assert strongest.qualifies[0] and strongest.prediction.raw[0, 0] < 0.62
    assert runniest.qualifies[0] and runniest.prediction.raw[0, 0] > 0.9 and runniest.prediction.extrapolation[0]


@pytest.mark.parametrize("suffix", [".py", ".c", ".m", ".xlsx"])
def test_exports_flag_it_too(glue, suffix, tmp_path):
    if program := missing_program(suffix):
        pytest.skip(f"{program} is not installed")
    run = glue(when_hot)
    context, cases = export_context(run, "glue"), random_cases(run.model, 2000)
    by_app, by_export = run.model.prediction(cases).extrapolation, exported(context, cases)[0]
    assert by_app.mean() > 0.3 and (by_app == by_export).mean() > 0.95
    [found] = run_exports(suffix, [(context, [[0.3, 0.5, 0.5, "p"], [0.8, 0.5, 0.5, "p"]])], tmp_path)
    assert [list(reasons) for reasons in found.reasons] == [[], [UNMEASURED]]
    prediction = run.model.prediction(np.array([[0.3, 0.5, 0.5, 0], [0.8, 0.5, 0.5, 0]]))
    assert found.ends == pytest.approx(np.array([prediction.low, prediction.high]), abs=0.15)


@pytest.mark.parametrize(("rows", "empty"), [(16, 1), (60, 1), (60, 20)])
def test_a_mixture_keeps_its_sum_though_some_parts_and_most_of_another_input_are_empty(make_table, train, rows, empty):
    random = np.random.default_rng(0)
    parts = random.multinomial(1000, random.dirichlet([4, 3, 2], rows)) / 10
    y, heat = parts @ [0.3, 0.1, 0.05], np.where(np.arange(rows) % 3, np.nan, random.uniform(80, 160, rows))
    parts[np.arange(empty), np.arange(empty) % 3] = np.nan
    context = AnalysisContext(
        train(make_table(**dict(zip("abc", parts.T, strict=True)), heat=heat, y=y), "y", hidden=1)
    )
    assert [relation.rule(context.names) for relation in context.relations] == ["a + b + c = 100"]
    recipes = find_recipes(context, Constraints((Goal("y", "maximize"),)))
    assert recipes.prediction.raw[:, :3].sum(axis=1) == pytest.approx(100)

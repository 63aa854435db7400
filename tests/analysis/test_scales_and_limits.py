"""Inputs and targets that span decades, and targets that are held at a limit."""

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.analysis.constraints import Constraints, Goal, InputRange, Tolerance
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.analysis.recipes.ranges import usual_step
from bpdesk.data.roles import Roles

MOST = Constraints((Goal("y", "maximize"),), within_data=False, count=1)
RATES = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]


def notes(result, code):
    return [str(note) for note in result.notes if note.code == code]


@pytest.mark.parametrize(
    ("values", "step"),
    [
        (RATES, 0.1),
        ([0, 1e-6, 1e-4, 0.01, 1, 100], 1e-6),
        ([0.25, 200, 400, 600], 0.01),
        (np.linspace(100, 500, 60).round(1), 0.1),
        ([0.2, 0.4, 0.6], 0.01),
        (np.linspace(0, 1, 200), 0.001),
        (np.geomspace(0.1, 1000, 50), 0.01),
    ],
)
def test_the_default_step_reaches_the_measured_values(exact, values, step):
    assert usual_step(exact(lambda x: x[:, 0], a=np.tile(values, 3)), 0) == pytest.approx(step)


@pytest.mark.parametrize(("peak", "edge"), [(0.1, -1), (0.3, 0), (1, 0)])
def test_low_levels_are_found_and_only_the_lowest_is_called_so(exact, peak, edge):
    recipes = find_recipes(exact(lambda x: -np.abs(np.log(x[:, 0] / peak)), a=RATES * 3), MOST)
    assert (recipes.prediction.raw[0, 0], recipes.edges[0, 0]) == (peak, edge)


def test_a_row_that_the_steps_forbid_is_not_called_scatter(exact):
    context = exact(lambda x: 1 / x[:, 0], a=RATES * 3)
    [note] = notes(find_recipes(context, replace(MOST, input_ranges=(InputRange("a", step=1),))), "measured_better")
    assert "a in steps of 1" in note and "scatter" not in note


@pytest.mark.parametrize("limit", [1.0, 5.0])
def test_a_broken_limit_heads_the_verdict_and_clipped_proposals_say_so(make_table, train, uniform, limit):
    columns = uniform("ab", 40)
    roles = Roles({"a": "input", "b": "input", "y": "target"}, bounds={"y": (None, limit)})
    y = columns["a"] + columns["b"] / 2 + np.random.default_rng(0).normal(0, 0.05, 40)
    run = train(make_table(**columns, y=y), roles=roles, hidden=())
    context, broken = AnalysisContext(run), limit == 1
    recipes = find_recipes(context, MOST)
    assert (
        ("is beyond the limit that you set" in str(run.verdict.headline)) == broken == (run.verdict.tone == "warning")
    )
    for result in (recipes, next_experiments(context, MOST, 10)):
        assert any("clipped at its limit of 1" in note for note in notes(result, "at_limit")) == broken
    assert not any("scatter" in note for note in notes(recipes, "measured_better"))


def test_experiments_pursue_the_goal_when_no_run_qualifies(exact, uniform):
    context = exact(lambda x: x[:, 0] + x[:, 1], **uniform("abc", 40))
    goals = Goal("a + 2 * b", "minimize"), Goal("y", low=0.8)
    runs = next_experiments(context, Constraints(goals, (InputRange("c", 0.505, 0.505),)), 4)
    a, b = runs["a"].values, runs["b"].values
    assert (a + b >= 0.79).all() and (a + 2 * b).max() < 1.2  # The least is 0.8, and the most 3.


@pytest.mark.parametrize("purpose", ["improve", "learn"])
def test_experiments_for_a_log_target_are_those_for_its_logarithm(make_table, train, uniform, purpose):
    columns = uniform("ab", 60)
    logs = 12 * columns["a"] + 3 * columns["b"] + np.random.default_rng(0).normal(0, 0.3, 60) - 30
    settings = {"hidden": (), "validation": 0, "test": 0}
    runs = (
        train(make_table(**columns, y=np.exp(logs)), "y", target_scale="log", **settings),
        train(make_table(**columns, y=logs), "y", target_scale="plain", **settings),
    )
    least = Constraints((Goal("y", "minimize"),))
    first, second = (next_experiments(AnalysisContext(run), least, 3, purpose) for run in runs)
    for name in "ab":
        assert first[name].values == pytest.approx(second[name].values, abs=0.05)


def test_a_row_on_a_narrow_peak_is_passed_over_for_its_tolerance(exact):
    def peaks(x):
        return 1.3 * np.exp(-(((x[:, 0] - 2) / 0.2) ** 2)) + np.exp(-(((x[:, 0] - 7) / 2) ** 2))

    context = exact(peaks, a=np.arange(101) / 10)
    recipes = find_recipes(context, replace(MOST, tolerances=(Tolerance("a", 1),)))
    [note] = notes(recipes, "measured_better")
    assert recipes.prediction.raw[0, 0] == pytest.approx(7, abs=0.2) and "sensitive to the tolerances" in note

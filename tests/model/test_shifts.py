"""A new material moves the latest results: the verdict, the intervals and the recipes allow for it."""

import numpy as np
import pytest

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.problem import build_problem
from bpdesk.model.validation.shifts import find_shifts


def mortar(seed, drop):
    """Simulated. The last 12 of 60 mixes are weaker by `drop`."""
    random = np.random.default_rng(seed)
    cement, water, sand = random.uniform(0, 1, (3, 60))
    strength = 40 + 25 * cement - 15 * water - drop * (np.arange(60) >= 48) + random.normal(0, 1, 60)
    return {"cement": cement, "water": water, "sand": sand, "strength": strength}


def shift_in(table, settings):
    problem = build_problem(table, Roles(dict.fromkeys(table.names, "input")).assign("target", "strength"), settings)
    design = np.c_[np.ones(60), problem.raw]
    return find_shifts(problem, design @ np.linalg.lstsq(design, problem.answers)[0])[0]


@pytest.mark.parametrize(("drop", "least", "most"), [(0, 0, 1), (4, 36, 40)])
def test_a_shift_is_found_where_there_is_one(make_table, drop, least, most):
    assert least <= sum(bool(shift_in(make_table(**mortar(seed, drop)), Settings())) for seed in range(40)) <= most


@pytest.mark.parametrize("key", ["cement", "strength"])
def test_a_misfit_at_the_end_of_a_sorted_table_is_no_shift(make_table, key):
    columns = mortar(0, 0)
    columns["strength"] += 60 * np.fmax(columns["cement"] - 0.8, 0) ** 0.2
    order = np.argsort(columns[key])
    assert shift_in(make_table(**{name: values[order] for name, values in columns.items()}), Settings()) is None


def test_intervals_and_recipes_hold_on_the_new_level(make_table, train):
    run = train(make_table(**mortar(0, 5)), "strength", algorithm="auto", effort="quick")
    assert run.verdict.targets[0].grade == "rough" and "From row 49 on" in str(run.verdict.headline)
    new = mortar(1, 0)
    later = new.pop("strength") - 5
    found = run.model.predict(make_table(**new))
    assert np.mean((found.low[:, 0] <= later) & (later <= found.high[:, 0])) >= 0.85
    goals = Goal("cement", "minimize"), Goal("strength", low=45)
    cement, water, _ = find_recipes(AnalysisContext(run), Constraints(goals=goals)).prediction.raw[0]
    assert 40 + 25 * cement - 15 * water - 5 > 45


@pytest.mark.parametrize(("drop", "found"), [(6, True), (0, False)])
def test_a_remark_shows_a_step_that_an_input_would_hide(make_table, drop, found):
    columns = mortar(0, drop)
    columns["sand"] += np.arange(60) >= 48
    table = make_table(**columns).with_comment([48], "New cement from here on")
    shift = shift_in(table, Settings())
    assert bool(shift) == found and (not shift or shift.error == pytest.approx(drop, abs=1.5))

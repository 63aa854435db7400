import numpy as np
import pytest

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.importance import importance
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.problem import build_problem
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.check import Check

QUICK = {"algorithm": "auto", "effort": "quick"}


def decades(random, rows, noise=0.25):
    a, b, c = random.random((3, rows))
    return {"a": a, "b": b, "c": c}, 10 ** (4 * a + 2 * np.sin(3 * b) - 2) * np.exp(random.normal(0, noise, rows))


def is_logarithmic(table, **settings):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    return build_problem(table, roles, Settings().changed(**settings)).targets[0].logarithmic


@pytest.mark.parametrize("settings", [QUICK, {"algorithm": "br", "hidden": (4,), "max_epochs": 60}])
def test_small_values_are_predicted_and_covered_as_well_as_large_ones(make_table, train, settings):
    random = np.random.default_rng(0)
    inputs, y = decades(random, 200)
    run = train(make_table(**inputs, y=y), "y", **settings)
    run = run if run.verdict.targets else Check(run).finish().result()
    inputs, y = decades(random, 4000)
    prediction = run.model.predict(make_table(**inputs))
    errors = np.log(prediction.outputs[:, 0] / y)
    assert np.mean(np.abs(errors) > np.log(2)) < 0.03
    covered = ((prediction.low[:, 0] <= y) & (y <= prediction.high[:, 0]))[np.argsort(y)]
    assert min(covered[:400].mean(), covered[-400:].mean()) >= 0.83 and covered.mean() < 0.96
    assert prediction.extrapolation.mean() < 0.05
    verdict = run.verdict.targets[0]
    assert np.log(verdict.expected_factor) == pytest.approx(errors.std(), rel=0.2)
    assert f"factor of about {verdict.expected_factor:.4g}" in str(verdict.sentence)
    metrics = task_of(run.settings).metrics(run)["y"]["cross_validation"]
    assert (metrics["rmse"], metrics["log"]["r2"]) == pytest.approx((verdict.expected_error, verdict.expected_r2))


def test_a_wide_range_is_not_enough_when_errors_are_absolute(make_table):
    for seed in range(10):
        random = np.random.default_rng(seed)
        inputs, y = decades(random, 100)
        assert is_logarithmic(make_table(**inputs, y=y))
        assert not is_logarithmic(make_table(**inputs, y=np.abs(100 * inputs["a"] ** 2 + random.normal(0, 1, 100))))


def test_the_user_can_choose_the_scale(make_table):
    inputs, y = decades(np.random.default_rng(0), 60)
    assert not is_logarithmic(make_table(**inputs, y=y), target_scale="plain")
    assert is_logarithmic(make_table(**inputs, y=1 + inputs["a"]), target_scale="log")
    with pytest.raises(BpdeskError, match="above 0"):
        is_logarithmic(make_table(**inputs, y=inputs["a"] - 0.5), target_scale="log")


def test_parts_are_blended_as_logarithms(make_table, train):
    inputs, y = decades(np.random.default_rng(1), 80)
    run = train(make_table(**inputs, y=y), "y", **QUICK)
    raw = run.raw(np.arange(80))
    by_hand = np.prod([part.predict(raw)[:, 0] ** part.weights[0] for part in run.model.parts], axis=0)
    assert len(run.model.parts) > 1 and run.model.predict_raw(raw)[:, 0] == pytest.approx(by_hand)


def test_recipes_and_importance_count_in_factors(make_table, train):
    inputs, y = decades(np.random.default_rng(2), 150, noise=0.6)
    context = AnalysisContext(train(make_table(**inputs, y=y), "y", **QUICK))
    limit = 0.2
    recipes = find_recipes(context, Constraints((Goal("a", "maximize"), Goal("y", high=limit)), count=1, chance=0.95))
    # The interval leaves 5% above it, and the winner's curse takes under one deviation (a factor of 1.8) more.
    assert limit / 1.8 < recipes.prediction.high[0, 0] <= limit
    least = find_recipes(context, Constraints((Goal("y", "minimize"),), count=1)).prediction.raw[0]
    assert max(least[:2]) < 0.1
    # The variances of 4a and of 2 sin 3b are 1.33 and 0.35.
    assert importance(context).shares[0] == pytest.approx([0.79, 0.21, 0], abs=0.07)

"""Runs that gave no number mark their region: for the flags, the recipes, the next experiments and the exports."""

import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.measured import best_row
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.settings import Settings
from bpdesk.data.reading import typed_column
from bpdesk.data.result_texts import censored_cells, failed_rows, mistyped_rows
from bpdesk.data.roles import Roles
from bpdesk.engine.posterior import posterior_networks
from bpdesk.export.context import export_context
from bpdesk.model.tasks.registry import start_training, task_of

FAILED = "runs with similar inputs gave no result for thickness"


def separates(raw):
    return raw[:, 0] > 0.6 * raw[:, 1] + 0.2 * raw[:, 2] + 0.3


@pytest.fixture
def soap(make_table, train):
    """Simulated. Salt thickens, and the cell reads `text` where `lost(inputs, thickness)`."""

    def run(text, lost=lambda raw, _: separates(raw), rows=90, seed=0):
        random = np.random.default_rng(seed)
        raw = random.uniform(0, 1, (rows, 5))
        thickness = 4 * raw[:, 0] - raw[:, 1] + 1 + random.normal(0, 0.05, rows)
        cells = [text if gone else f"{value:.3f}" for gone, value in zip(lost(raw, thickness), thickness, strict=True)]
        table = make_table(**dict(zip(["salt", "b", "c", "d", "e"], raw.T, strict=True)))
        return train(table.with_column(typed_column("thickness", cells, "number")), "thickness", hidden=1)

    return run


def test_texts_are_told_apart():
    texts = ["分层", "no gel", "<0.01", "≥ 8,000", "未检出", "待测", "Not tested", "1..5", "2.5", "", "sample lost"]
    column = typed_column("y", texts, "number")
    assert (failed_rows(column).tolist(), mistyped_rows(column)) == ([0, 1], {7})
    cells = censored_cells(column)
    assert cells == {2: pytest.approx((0.01, -np.inf)), 3: (8000, np.inf), 4: (0, 0)} and cells[2][0] < 0.01
    assert censored_cells(typed_column("y", ["2.5", "3500+", "9以上"], "number")) == {1: (3500, np.inf), 2: (9, np.inf)}


def test_the_posterior_mean_is_near_a_known_probability():
    random = np.random.default_rng(0)
    inputs = random.uniform(-1, 1, (400, 3))
    truth = 1 / (1 + np.exp(1 - 4 * inputs[:, 0]))
    found = posterior_networks(inputs, random.random(400) < truth).predict_mean(inputs)[:, 0]
    assert np.abs(found - truth).mean() < 0.05


@pytest.mark.parametrize("text", ["分层", ""])
def test_recipes_and_flags_respect_a_slanted_region_of_failures(soap, text):
    run = soap(text)
    cases = np.random.default_rng(1).uniform(0.05, 0.95, (2000, 5))
    flagged = run.model.prediction(cases).extrapolation
    assert flagged[separates(cases)].mean() > 0.9 and flagged[~separates(cases)].mean() < 0.2
    recipes = find_recipes(AnalysisContext(run), Constraints((Goal("thickness", "maximize", low=2.5),), count=3))
    assert recipes.qualifies.all() and not separates(recipes.prediction.raw).any()
    # The limit is met by far, so all that is in doubt is whether the batch separates.
    assert (recipes.chance < 0.97).all()


def test_a_few_failures_in_a_small_plan_keep_the_next_round_away(soap):
    run = soap("cracked", rows=20)
    runs = next_experiments(AnalysisContext(run), Constraints((Goal("thickness", "maximize"),)), 5)
    assert separates(np.column_stack([column.values for column in runs.columns[:5]])).sum() <= 2
    assert not len(task_of(run.settings).unanswered_rows(run))


@pytest.mark.parametrize("text", ["", "spoilt"])
def test_results_that_are_lost_by_chance_flag_few_cases(soap, text):
    cases = np.random.default_rng(1).uniform(0.05, 0.95, (500, 5))
    runs = [soap(text, lambda raw, _: np.arange(len(raw)) % 6 == 3, seed=seed) for seed in range(5)]
    assert np.mean([run.model.prediction(cases).extrapolation for run in runs]) < 0.08


def test_the_last_rows_await_their_results_wherever_they_lie(soap):
    def last(raw, _):
        raw[-20:, 0] += 1
        return np.arange(len(raw)) >= len(raw) - 20

    run = soap("", last)
    assert not run.model.safeguards.missing and len(task_of(run.settings).unanswered_rows(run)) == 20


def test_a_result_off_the_scale_is_flagged_but_can_be_the_best_run(soap):
    run = soap(">4", lambda _, thickness: thickness > 4)
    assert run.model.prediction(np.array([[0.5] * 5, [0.95, 0.2, 0.5, 0.5, 0.5]])).extrapolation.tolist() == [0, 1]
    context = AnalysisContext(run)
    over, between = (
        best_row(OptimizationProblem(context, Constraints((Goal("thickness", low=4, high=high),))))
        for high in (None, 5)
    )
    assert over.qualifies and run.table["thickness"].text(over.row) == ">4" and not between.qualifies


@pytest.mark.parametrize("suffix", [".py", ".c", ".m", ".xlsx"])
def test_exports_flag_the_same_cases(soap, suffix, tmp_path):
    if program := missing_program(suffix):
        pytest.skip(f"{program} is not installed")
    run = soap("分层")
    cases = np.random.default_rng(1).uniform(0.2, 0.8, (40, 5))
    [found] = run_exports(suffix, [(export_context(run, "soap"), cases.tolist())], tmp_path)
    by_app = {str(reason): rows for reason, rows in run.model.assess(cases).reasons()}[FAILED]
    assert [FAILED in reasons for reasons in found.reasons] == by_app.tolist() and not by_app.all()


@pytest.mark.parametrize(("remark", "failed"), [("too stiff to cast", True), ("28 d test pending", False)])
def test_a_remark_tells_why_one_of_two_results_is_empty(make_table, train, remark, failed):
    raw = np.random.default_rng(0).uniform(0, 1, (60, 5))
    gone = separates(raw)
    results = {"flow": raw[:, 1] - raw[:, 0] ** 2, "strength": np.where(gone, np.nan, raw[:, 0] + raw[:, 3] ** 2)}
    table = make_table(**dict(zip("abcde", raw.T, strict=True)), **results, notes=np.where(gone, remark, "").tolist())
    roles = Roles(dict.fromkeys("abcde", "input") | dict.fromkeys(results, "target") | {"notes": "label"})
    run = start_training(table, roles, Settings().changed(algorithm="lm", hidden=1)).finish().result()
    assert [region.outputs for region in run.model.safeguards.failures] == ([(1,)] if failed else [])


def test_recipes_keep_away_from_results_that_are_off_the_scale_on_the_wrong_side(soap):
    goals = Goal("salt", "maximize"), Goal("thickness", high=6)
    for text, avoided in ((">30", True), (">0.5", False)):
        raw = find_recipes(AnalysisContext(soap(text)), Constraints(goals=goals)).prediction.raw
        problem = OptimizationProblem(AnalysisContext(soap(text)), Constraints(goals=goals))
        assert (problem.success(np.array([[0.95, 0.1, 0.1, 0.5, 0.5]]))[0] < 0.5) == avoided
        assert not (avoided and separates(raw[:1]).any())

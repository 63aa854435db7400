import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.experiments import chance_of_gain, next_experiments
from bpdesk.analysis.recipes.gaussian_process import fit_processes

MOST = Constraints((Goal("y", "maximize"),))


def test_the_process_agrees_with_scikit_learn_and_finds_what_matters():
    random = np.random.default_rng(0)
    points, asked = random.uniform(size=(40, 2)), random.uniform(size=(5, 2))
    results = 100 + 10 * np.sin(6 * points[:, 0]) + random.normal(size=40)
    [process] = fit_processes(points, np.zeros(2, bool), results, 1, random)
    assert process.lengths[1] > 4 * process.lengths[0] and process.noise == pytest.approx(1, abs=0.5)
    kernel = ConstantKernel(process.signal) * Matern(process.lengths, nu=2.5)
    peer = GaussianProcessRegressor(kernel, alpha=process.noise, optimizer=None).fit(points, results - process.centre)
    mean, covariance = peer.predict(asked, return_cov=True)
    assert process.predict(asked)[0] == pytest.approx(mean + process.centre)
    factor = process.errors(asked, np.eye(5))
    assert factor.T @ factor == pytest.approx(covariance, abs=1e-3)


@pytest.mark.parametrize("rows", [20, 300])
def test_another_round_pays_only_while_there_is_more_to_gain(make_table, train, rows):
    random = np.random.default_rng(0)
    a = np.linspace(0, 1, rows)
    table = make_table(a=a, y=a + random.normal(0, 0.01, rows))
    context = AnalysisContext(train(table, "y", hidden=(), split="random"))
    assert chance_of_gain(context, MOST, 5) < 0.15
    assert chance_of_gain(context, MOST.with_input_range("a", high=1.3), 5) > 0.5


def test_a_round_goes_to_the_peak_that_the_runs_suggest_and_keeps_a_limit(make_table, train):
    a, b = np.random.default_rng(1).uniform(size=(2, 20)).round(2)
    table = make_table(a=a, b=b, y=-((a - 0.7) ** 2) - (b - 0.4) ** 2, z=a)
    context = AnalysisContext(train(table, "y", "z", hidden=(), validation=0, test=0))
    runs = next_experiments(context, MOST, 3)
    assert np.hypot(runs["a"].values - 0.7, runs["b"].values - 0.4).min() < 0.06
    assert (next_experiments(context, MOST.with_goal("z", high=0.4), 3)["a"].values < 0.45).all()

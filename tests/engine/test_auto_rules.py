import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon, orthogonalised


def fitted(rule, architecture, *rows):
    jobs = [Job(each, start=rule.start(architecture, np.random.default_rng(0))) for each in rows]
    return Fit(architecture, Settings(max_epochs=rule.epochs), jobs, rule).run().stack()


@pytest.mark.parametrize("shape", [(30, 8), (8, 30)])
def test_orthogonalising_keeps_the_singular_vectors_and_levels_the_values(shape):
    left, _, right = np.linalg.svd(np.random.default_rng(0).normal(size=shape), full_matrices=False)
    inner = left.T @ orthogonalised((left * np.geomspace(1, 30, 8) @ right)[None])[0] @ right.T
    assert np.allclose(inner, np.diag(inner.diagonal()))
    assert 0.6 < inner.diagonal().min() < inner.diagonal().max() < 1.3


def test_muon_learns_a_saddle():
    x = np.random.default_rng(0).uniform(-1.5, 1.5, (600, 2))
    y = x.prod(axis=1, keepdims=True)
    stack = fitted(Muon(250, 64), Architecture((2, 24, 24, 1), ("relu", "relu", "linear")), Rows(x[:400], y[:400]))
    assert np.std(stack.predict_mean(x[400:]) - y[400:]) < 0.04


@pytest.mark.parametrize("rows", [30, 120])
def test_a_decay_per_input_quietens_an_idle_one(rows):
    random = np.random.default_rng(rows)
    x = random.uniform(-2, 2, (rows, 3))
    y = np.sin(x[:, :1]) + random.normal(0, 0.02, (rows, 1))
    architecture = Architecture((3, 8, 1), ("tanh", "linear"))
    plain, per_input_fit = (fitted(Evidence(70, per_input), architecture, Rows(x, y)) for per_input in (False, True))
    fresh = random.uniform(-2, 2, (500, 3))
    idle_effects = [
        np.std(stack.predict_mean(fresh) - stack.predict_mean(fresh * [1, 0, 0])) for stack in (plain, per_input_fit)
    ]
    assert idle_effects[1] < idle_effects[0]
    assert np.std(per_input_fit.predict_mean(x) - np.sin(x[:, :1])) < 0.02

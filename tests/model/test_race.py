"""Auto's race and its preference for the simple fits."""

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.auto.candidates import Budget, Candidate
from bpdesk.model.auto.features import FeatureSpec
from bpdesk.model.auto.race import _hopeful
from bpdesk.model.auto.stacking import preferring
from bpdesk.model.predictor.part import stack_of
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.training.quadratic import as_squares, with_products


def auto(table):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    return start_training(table, roles, Settings().changed(effort="quick", workers=1)).finish()


def test_squaring_neurons_give_the_quadratic():
    random = np.random.default_rng(0)
    x, layer = random.normal(size=(30, 4)), random.normal(size=(15, 2))
    stack = stack_of(as_squares(layer, 4), ("square", "linear"))
    assert stack.predict(x)[0] == pytest.approx(with_products(x) @ layer[:-1] + layer[-1])


def test_a_network_is_dropped_only_if_it_is_behind_and_adds_nothing():
    shared, other = np.random.default_rng(1).normal(size=(2, 200, 1))
    best, useless, opposed = (Candidate((0,), FeatureSpec(), Muon(steps)) for steps in (1, 2, 3))
    linear = Candidate((0,), FeatureSpec("straight"))
    errors = {best: shared, useless: shared + 3 * other, opposed: -2 * shared + 0.1, linear: 9 * other + 9}
    assert _hopeful(errors) == {best, opposed, linear}


def test_the_simple_fit_keeps_the_weight_unless_the_gain_is_real():
    simple = np.random.default_rng(2).normal(size=100)
    weights = np.array([0.0, 1.0])
    ratios = np.exp(-np.array([1, 6, 20]) / 200)  # For gains of 1, 6 and 20.
    shares = [preferring(weights, np.array([simple, simple * ratio]), 100, 0, (2, 10))[0] for ratio in ratios]
    assert shares == pytest.approx([1, 0.5, 0])


@pytest.mark.parametrize("curved", [0, 1])
def test_an_exact_line_or_quadratic_with_noise_costs_little(make_table, curved):
    random = np.random.default_rng(3)
    x = random.normal(size=(1080, 3))
    terms = np.column_stack([with_products(x) if curved else x, np.ones(len(x))])
    y = terms @ random.normal(size=terms.shape[1]) + random.normal(0, 0.5, len(x))
    run = auto(make_table(a=x[:80, 0], b=x[:80, 1], c=x[:80, 2], y=y[:80])).result()
    least_squares = terms[80:] @ np.linalg.lstsq(terms[:80], y[:80])[0]
    assert np.linalg.norm(run.model.predict_raw(x[80:])[:, 0] - y[80:]) < 1.03 * np.linalg.norm(least_squares - y[80:])
    assert run.verdict.code == "same_as_simple"


def test_a_folds_answers_have_no_say_in_the_race_that_picks_its_blend(make_table, monkeypatch):
    monkeypatch.setattr("bpdesk.model.auto.training.budget_of", lambda problem: Budget(5, 1, 1))
    random = np.random.default_rng(4)
    a, b, noise = random.uniform(-2, 2, (3, 240))
    ensemble = auto(make_table(a=a, b=b, y=np.sin(2 * a) * b + 0.1 * noise))._ensemble
    [partition] = ensemble.partitions
    first, last = ensemble._hopefuls
    linear = next(iter(ensemble.members))
    # Were the first heat to keep only the linear fit and the last only networks, each fold must follow the other's.
    ensemble._hopefuls = {first: [{linear}], last: [set(ensemble.members) - {linear}]}
    blends = ensemble._section_blends[partition]
    assert blends[0].weights[linear][0] == 0 and blends[-1].weights[linear][0] == 1

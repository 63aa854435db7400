"""The short cuts for long, wide and many-levelled tables, each against the plain computation."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.roles import Roles
from bpdesk.data.variables import Variable
from bpdesk.engine.trainers.muon import orthogonalised
from bpdesk.model.auto.candidates import portfolio
from bpdesk.model.auto.features import FeatureSpec, fit_features
from bpdesk.model.problem import build_problem
from bpdesk.model.training.ridge import apply_linear, fit_linear
from bpdesk.model.uncertainty.extrapolation import fit_domain


def domain_of(training):
    inputs = tuple(Variable(f"x{i}", "number", x.min(), x.max(), 0.0) for i, x in enumerate(training.T))
    rows = np.arange(len(training))
    return fit_domain(training, rows, inputs, rows)


def problem_of(table, **settings):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    return build_problem(table, roles, Settings().changed(**settings))


def test_many_rows_get_the_flags_and_gaps_that_few_do():
    random = np.random.default_rng(0)
    mixing = random.normal(size=(5, 70))
    rows = 1000 + random.normal(size=(8300, 5)) @ mixing + 0.05 * random.normal(size=(8300, 70))
    domain, asked = domain_of(rows[:300]), rows[300:]
    asked[0, 0], asked[1, 1], asked[2] = 1e60, np.nan, rows[0]
    measures, gaps = domain.measures_and_gaps(asked)
    in_pieces = np.hstack([domain.measures_and_gaps(piece)[0] for piece in np.split(asked, 8)])
    assert np.array_equal(measures > 1, in_pieces > 1)
    assert 0 < (measures > 1).any(axis=0).mean() < 0.2
    assert gaps == pytest.approx(cdist(domain.encoding.apply(asked), domain.reference).min(axis=1), rel=1e-5)


def test_a_wide_table_has_the_mahalanobis_distance_of_its_whole_covariance():
    random = np.random.default_rng(0)
    domain = domain_of(random.normal(size=(15, 3)) @ random.normal(size=(3, 80)) + random.normal(size=(15, 80)))
    asked = np.vstack([random.normal(size=(5, 80)), domain.reference[:2]])
    covariance = np.cov(domain.reference.T, bias=True)
    covariance += (0.051 * covariance.diagonal().mean() + 1e-9) * np.eye(80)
    centre = domain.reference.mean(axis=0, keepdims=True)
    expected = cdist(asked, centre, "mahalanobis", VI=np.linalg.inv(covariance))[:, 0]
    assert domain.mahalanobis(asked) == pytest.approx(expected)


@pytest.mark.parametrize("reach", [0.1, 2.5])
def test_tails_are_logarithmic_whether_few_cells_or_most_are_in_them(reach):
    raw = np.random.default_rng(0).normal(size=(400, 3))
    tails = (0.5, 0.0, 2.0)
    encoding = Encoding(tuple(Feature(i, 0, 0, 1, low=-reach, high=reach, tail=t) for i, t in enumerate(tails)))
    expected = raw.clip(-reach, reach)
    for index in (0, 2):
        beyond = (raw - expected)[:, index]
        expected[:, index] += np.sign(beyond) * tails[index] * np.log(1 + abs(beyond) / tails[index])
    assert encoding.apply(raw) == pytest.approx(expected)


def test_columns_with_unlike_gaps_are_each_softened_at_three_deviations(make_table):
    x = np.random.default_rng(0).normal(size=(4, 50)) * [[1], [10], [100], [1]]
    x[0, :3] = x[1, 5:8] = x[2, :9] = np.nan
    problem = problem_of(make_table(a=x[0], b=x[1], c=x[2], y=x[3]))
    encoding, _ = fit_features(FeatureSpec(), problem, np.arange(50), problem.answers)
    assert [f.high for f in encoding.features] == pytest.approx(np.nanmean(x[:3], 1) + 3 * np.nanstd(x[:3], 1))
    other, _ = fit_features(FeatureSpec(), problem, np.arange(30), problem.answers[:30])
    assert other.features[0].tail == pytest.approx(np.nanstd(x[0, :30]))


def test_a_long_layer_is_orthogonalised_as_a_short_one_is():
    random = np.random.default_rng(0)
    short = (random.normal(size=(2, 40, 8)) * np.logspace(0, -2, 8)).astype(np.float32)
    long = np.pad(short, ((0, 0), (0, 600), (0, 0)))
    assert orthogonalised(long)[:, :40] == pytest.approx(orthogonalised(short), abs=2e-3)


def test_a_logistic_fit_of_many_classes_nears_the_best_possible():
    random = np.random.default_rng(0)
    centres, codes = random.normal(size=(40, 6)), np.arange(1600) % 40
    x = centres[codes] + 0.5 * random.normal(size=(1600, 6))
    chances = apply_linear(x[800:], fit_linear(x[:800], np.eye(40)[codes[:800]], True), True)
    best = np.mean(cdist(x[800:], centres).argmin(axis=1) == codes[800:])
    assert np.mean(chances.argmax(axis=1) == codes[800:]) > best - 0.05


def test_only_thinly_spread_levels_narrow_the_networks(make_table):
    def first_layers(rows, levels):
        x, y = np.random.default_rng(0).normal(size=(2, rows))
        table = make_table(x=x, kind=[f"k{row % levels}" for row in range(rows)], y=y)
        return max(candidate.hidden[0] for candidate in portfolio(problem_of(table)) if len(candidate.hidden) == 2)

    assert first_layers(500, 100) == 16
    assert first_layers(500, 20) == first_layers(3000, 100) == 64

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.roles import Roles
from bpdesk.data.variables import Variable
from bpdesk.model.uncertainty.calibration import fit_temperature
from bpdesk.model.uncertainty.extrapolation import fit_domain
from bpdesk.model.uncertainty.intervals import fit_bands

QUICK = {"algorithm": "auto", "effort": "quick"}


def flagged(training, asked):
    inputs = tuple(Variable(f"x{i}", "number", x.min(), x.max(), 0.0) for i, x in enumerate(training.T))
    rows = np.arange(len(training))
    return fit_domain(training, rows, inputs, rows).measures_and_gaps(asked)[0].max(axis=0) > 1


def test_the_band_of_a_noisy_sine_covers_nine_fresh_points_in_ten(make_table, train):
    random, covered = np.random.default_rng(0), []
    for _ in range(8):
        x = random.uniform(0, 6, 560)
        y = np.sin(x) + random.normal(0, 0.2, 560)
        prediction = train(make_table(x=x[:60], y=y[:60]), "y", **QUICK).model.predict(make_table(x=x[60:]))
        covered.append((prediction.low[:, 0] <= y[60:]) & (y[60:] <= prediction.high[:, 0]))
    assert 0.87 < np.mean(covered) < 0.95


def test_the_band_follows_noise_that_grows_with_the_prediction():
    random = np.random.default_rng(0)
    level = random.uniform(1, 5, (3000, 1))
    (band,) = fit_bands(level * random.normal(0, 0.1, level.shape), level, np.zeros(3000), np.ones(1), np.arange(3000))
    assert band.half_widths(np.array([1.5, 3, 4.5]), np.zeros(3)) == pytest.approx([0.247, 0.493, 0.74], rel=0.15)


@pytest.mark.parametrize("settings", [QUICK, {"hidden": 2}, {"hidden": 2, "validation": 0, "test": 0}])
def test_far_from_the_data_is_flagged_and_less_sure(make_table, train, settings):
    x = np.linspace(0, 10, 40)
    table = make_table(x=x, y=2 * x + np.random.default_rng(0).normal(0, 0.2, 40))
    model = train(table, "y", **settings).model
    assert model.predict(make_table(x=[5, 20])).extrapolation.tolist() == [False, True]
    inside, outside = model.spread(np.array([[5.0], [20.0]]))
    assert 0.1 < inside < 0.6
    assert outside > 5 * inside


def test_values_never_seen_together_are_flagged():
    random = np.random.default_rng(0)
    along = random.random(200)
    band = np.column_stack([along, along + random.normal(0, 0.03, 200)])
    assert flagged(band, np.array([[0.5, 0.5], [0.2, 0.8]])).tolist() == [False, True]
    ring = np.column_stack([np.cos(7 * along), np.sin(7 * along)])
    assert flagged(ring, np.array([[0.6, 0.8], [0, 0]])).tolist() == [False, True]


@pytest.mark.parametrize(("rows", "inputs"), [(20, 1), (20, 6), (50, 400), (200, 3), (300, 60), (3000, 10)])
def test_ordinary_rows_are_seldom_flagged_at_any_width(rows, inputs):
    random, shares = np.random.default_rng(0), []
    for _ in range(20 if rows * inputs < 1000 else 3):
        raw = random.standard_t(8, (rows + 400, inputs)) + random.normal(size=(rows + 400, 1))
        shares.append(flagged(raw[:rows], raw[rows:]).mean())
    assert np.mean(shares) < 0.06


def test_a_skewed_positive_target_stays_positive_at_the_corners(make_table, train):
    a, b, noise = np.random.default_rng(0).uniform(-1, 1, (3, 50))
    model = train(make_table(a=a, b=b, y=np.exp(2 * a + 2 * b + noise)), "y", **QUICK).model
    assert model.predict(make_table(a=[-1, -1, 1, -3], b=[-1, 1, -1, -3])).low.min() >= 0


def test_declared_bounds_replace_the_proposed_ones(make_table, train):
    table = make_table(x=range(20), y=range(20))

    def trained(bounds):
        return train(table, roles=Roles({"x": "input", "y": "target"}, bounds={"y": bounds}), hidden="none").model

    assert trained((None, 25.0)).predict_raw(np.array([[-10.0], [40.0]]))[:, 0] == pytest.approx([-10, 25], abs=0.01)
    with pytest.raises(BpdeskError, match="must be below"):
        trained((3.0, 1.0))


def test_the_temperature_undoes_overconfidence():
    random = np.random.default_rng(0)
    odds = np.exp(random.normal(0, 1.5, 4000))
    actual = np.eye(2)[(random.random(4000) < odds / (1 + odds)).astype(int)]
    claimed = np.column_stack([1 / (1 + odds**3), odds**3 / (1 + odds**3)])
    assert fit_temperature(claimed, actual) == pytest.approx(3, rel=0.12)


def test_the_band_keeps_its_cover_in_the_long_tail_of_a_positive_target():
    random = np.random.default_rng(0)
    level, widths = np.exp(random.normal(0, 1.6, (20, 60, 1))), []
    for each in level:
        (band,) = fit_bands(each * random.normal(0, 0.3, each.shape), each, np.zeros(60), np.ones(1), np.arange(60))
        widths.append(band.half_widths(np.array([1.0, 60.0]), np.zeros(2)))
    assert np.median(widths, axis=0) == pytest.approx([0.49, 29.6], rel=0.3)

import numpy as np
import pytest
from scipy.optimize import minimize

from bpdesk.model.tasks.forecast.grey import grey_forecast, rolling_grey
from bpdesk.model.tasks.forecast.smoothing import fit_smoothing

STEPS = np.arange(132)
NOISE = np.random.default_rng(0).normal(size=132)


def test_a_wandering_level_gets_the_constant_that_a_general_optimiser_finds():
    values = NOISE + 0.4 * np.r_[0, NOISE.cumsum()[:-1]]

    def squares(point):
        alpha, level = point
        total = 0.0
        for value in values:
            total += (value - level) ** 2
            level += alpha * (value - level)
        return total

    best = minimize(squares, [0.5, 0], method="Nelder-Mead")
    model = fit_smoothing(values, 12)
    assert model.name == "ETS(A,N,N)"
    assert [model.alpha, model.level] == pytest.approx(best.x, abs=0.02)
    assert model.aicc == pytest.approx(132 * np.log(best.fun / 132) + 6 + 24 / 128, abs=0.01)


def test_noise_gets_no_trend_or_season():
    model = fit_smoothing(NOISE, 12)
    assert model.name == "ETS(A,N,N)"
    assert np.abs(model.forecast(NOISE, np.array([131]), 12)).max() < 0.4


@pytest.mark.parametrize("gaps", [[], [0, 1, 30, 31, 32, 77, 119]])
def test_a_growing_season_is_forecast_on_the_log_scale(gaps):
    truth = 100 * np.exp(0.012 * STEPS + 0.3 * np.sin(STEPS * np.pi / 6))
    values = truth * np.exp(0.01 * NOISE)
    values[gaps] = np.nan
    model = fit_smoothing(values[:120], 12)
    assert model.name == "ln ETS(A,Ad,A)"
    assert model.forecast(values, np.array([119]), 12)[:, 0] == pytest.approx(truth[120:], rel=0.05)


@pytest.mark.parametrize("values", [[3.0], [3.0] * 30, [np.nan, 3.0, 3.0, np.nan]])
def test_the_least_of_series_is_forecast_as_it_is(values):
    values = np.array(values)
    assert fit_smoothing(values, 4).forecast(values, np.array([len(values) - 1]), 3) == pytest.approx(3)


def test_the_grey_model_solves_its_whitening_equation():
    values = np.array([2.874, 3.278, 3.337, 3.390, 3.679])
    sums = values.cumsum()
    a, b = np.linalg.lstsq(np.column_stack([-(sums[1:] + sums[:-1]) / 2, np.ones(4)]), values[1:])[0]
    expected = np.diff((values[0] - b / a) * np.exp(-a * np.arange(4, 8)) + b / a)
    assert grey_forecast(values, 3) == pytest.approx(expected)
    assert rolling_grey(np.r_[9, values, 99], np.array([5]), 3, 5)[:, 0] == pytest.approx(expected)
    assert grey_forecast(values - 10, 1)[0] > values[-1] - 10

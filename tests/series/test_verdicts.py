"""The grade of a forecast, and the roles proposed for it, on simulated series whose truth is known."""

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.tasks.forecast.limits import series_bounds
from bpdesk.model.tasks.registry import task_of
from bpdesk.results.members import summary

FORECAST = task_of(Settings(task="forecast"))


@pytest.mark.parametrize("seed", [1, 7, 13, 20])
def test_a_random_walk_is_not_good(forecast_run, seed):
    walk = 100 + np.random.default_rng(seed).normal(size=200).cumsum()
    assert forecast_run({"y": walk}, backtests=4).verdict.weakest.grade != "good"


@pytest.mark.parametrize(
    ("growth", "years", "grade"), [(1.07, 12, "rough"), (1.07, 23, "rough"), (1, 23, "unusable"), (1.07, 40, "good")]
)
def test_a_short_series_is_rough_if_its_errors_are_small(forecast_run, growth, years, grade):
    values = 100 * growth ** np.arange(years) * np.exp(np.random.default_rng(0).normal(0, 0.02, years))
    assert forecast_run({"y": values}).verdict.weakest.grade == grade


@pytest.mark.parametrize(("ending", "code"), [([0, 0, 0], "ends_in_zeros"), ([40], "last_value_leaps")])
def test_a_doubtful_ending_heads_the_verdict(forecast_run, ending, code):
    values = 500 + 3 * np.arange(60) + np.random.default_rng(0).normal(0, 5, 60)
    first = forecast_run({"y": np.append(values, ending)}).verdict.parts[0]
    assert (first.code, first.arguments["at"].arguments["value"]) == (code, ending[0])


def test_a_series_that_runs_down_to_zero_is_not_doubted(forecast_run):
    assert not forecast_run({"y": np.maximum(100 - 3 * np.arange(40), 0)}).verdict.caveats


def test_the_summary_names_smoothing_only_if_the_forecast_shown_has_it(forecast_run, driven):
    run = forecast_run(driven | {"y": np.append(driven["y"][:-3], [np.nan] * 3)})
    alone = "blend.lags_alone" in [choice.key for choice in run.outcome.choices]
    assert alone and "smoothing" not in str(summary(run))


def test_a_weekday_is_no_external_input_but_a_shift_is(series_table):
    days = np.datetime64("2024-01-01") + np.arange(70)
    weekday = [day.strftime("%a") for day in days.tolist()]
    table = series_table(t=days, weekday=weekday, shift=np.arange(70) % 5, y=np.sin(np.arange(70)))
    roles = Roles({"t": "label", "weekday": "input", "shift": "input", "y": "target"})
    assert list(FORECAST.roles(table, roles).inputs) == ["shift"]
    assert FORECAST.claims(table, roles.assign("label", "shift"))


def test_months_typed_as_decimals_are_the_time_of_a_forecast(series_table):
    months = [year + month / 100 for year in (2022, 2023) for month in range(1, 13)]
    table, roles = series_table(when=months, y=np.sin(np.arange(24))), Roles({"when": "input", "y": "target"})
    assert FORECAST.claims(table, roles)
    assert FORECAST.roles(table, roles).columns["when"] == "label"


@pytest.mark.parametrize("faster", [0.4, 0])
def test_the_interval_holds_a_settlement_that_has_just_sped_up(forecast_run, faster):
    steps = np.arange(134)
    y = -0.2 * steps - faster * np.fmax(steps - 116, 0) + np.random.default_rng(0).normal(0, 0.08, len(steps))
    run = forecast_run({"y": y[:120]}, horizon=14)
    low, high = run.details.result.low[:, 0], run.details.result.high[:, 0]
    assert [each.code for each in run.verdict.caveats] == ["recent_break"] * bool(faster)
    assert np.mean((low <= y[120:]) & (y[120:] <= high)) > 0.7 and (high[-1] - low[-1] > 2) == bool(faster)


@pytest.mark.parametrize(("share", "codes"), [(0.5, ["last_value_leaps"]), (1, [])])
def test_a_half_month_is_named_though_the_seasons_swing_as_far(forecast_run, share, codes):
    values = 300 + 110 * np.cos(np.arange(81) * np.pi / 6) + np.random.default_rng(0).normal(0, 5, 81)
    values[-1] *= share
    run = forecast_run({"t": np.datetime64("2019-01") + np.arange(81), "y": values})
    assert [caveat.code for caveat in run.verdict.caveats] == codes


@pytest.mark.parametrize(("lowered", "codes"), [(slice(40, None), ["meter_reset"]), (40, [])])
def test_a_meter_that_starts_again_is_named_but_a_slip_is_not(forecast_run, lowered, codes):
    total = 1000 + np.random.default_rng(0).uniform(8, 12, 60).cumsum()
    total[lowered] -= 1300
    assert [caveat.code for caveat in forecast_run({"y": total}).verdict.caveats] == codes


def test_a_pause_in_growth_is_no_ceiling_but_a_level_that_recurs_is():
    rising = np.minimum(200 + 10 * np.arange(60.0), 700)
    assert series_bounds("y", None, rising)[0][1] is None
    assert series_bounds("y", None, np.tile(rising, 3))[0][1] == 700


def test_the_verdict_says_when_the_forecast_is_of_a_mean(forecast_run):
    days = np.datetime64("2024-01-01") + np.arange(60).repeat(3)
    run = forecast_run({"t": days, "y": np.random.default_rng(0).normal(100, 5, 180)})
    assert run.verdict.parts[0].code == "steps_averaged"


@pytest.mark.parametrize("knee", [0.25, 0])
def test_a_fade_that_quickens_is_named_and_a_steady_one_is_not(forecast_run, knee):
    steps = np.arange(105)
    y = 100 - 0.08 * steps - knee * np.exp((steps - 60) / 14) + np.random.default_rng(0).normal(0, 0.15, len(steps))
    run = forecast_run({"y": y[:95]}, horizon=10)
    assert [each.key for each in run.verdict.caveats] == ["recent_break.quickening"] * bool(knee)
    assert np.mean(run.details.result.low[:, 0] <= y[95:]) >= 0.7

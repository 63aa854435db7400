import numpy as np
import pytest

from bpdesk.data.roles import Roles
from bpdesk.model.tasks.forecast.holiday_effects import fit_holidays
from bpdesk.model.tasks.forecast.series import read_series

# From the State Council's notices: each break's first day and length, and the weekend days worked in exchange.
BREAKS = {
    **{"2022-12-31": 3, "2023-01-21": 7, "2023-04-05": 1, "2023-04-29": 5, "2023-06-22": 3, "2023-09-29": 8},
    **{"2024-01-01": 1, "2024-02-10": 8, "2024-04-04": 3, "2024-05-01": 5, "2024-06-10": 1, "2024-09-15": 3},
    "2024-10-01": 7,
}
WORKED = ["2023-01-28", "2023-01-29", "2023-04-23", "2023-05-06", "2023-06-25", "2023-10-07", "2023-10-08"]
WORKED += [
    "2024-02-04",
    "2024-02-18",
    "2024-04-07",
    "2024-04-28",
    "2024-05-11",
    "2024-09-14",
    "2024-09-29",
    "2024-10-12",
]
DAYS = np.arange("2023-01-01", "2024-10-16", dtype="datetime64[D]")
OFF = np.concatenate([np.datetime64(first) + np.arange(length) for first, length in BREAKS.items()])
AT_WORK = np.is_busday(DAYS, holidays=OFF) | np.isin(DAYS, np.array(WORKED, "datetime64[D]"))


@pytest.mark.parametrize(("working", "resting"), [(100, 60), (100, 0), (20, -20)])
def test_chinas_holidays_and_moved_working_days_are_found_and_forecast(forecast_run, working, resting):
    truth = np.where(AT_WORK, working, resting)
    y = truth * (1 + 0.02 * np.random.default_rng(0).normal(size=len(DAYS)))
    run = forecast_run({"t": DAYS[:-20], "y": y[:-20]}, horizon=20, backtests=1)
    assert run.details.forecaster.holidays[0].country == "cn"
    assert run.details.result.predicted[:, 0] == pytest.approx(truth[-20:], abs=6)
    assert run.details.backtest.rmse("network", 0) < 0.3 * run.details.backtest.rmse("seasonal_naive", 0)
    assert "holidays.used" in [message.key for message in run.outcome.choices]


@pytest.mark.parametrize("slump", [0.5, 1.0])
def test_the_weeks_around_the_spring_festival_are_forecast_only_if_they_slump(forecast_run, slump):
    days = np.arange("2022-06-01", "2024-03-05", dtype="datetime64[D]")
    truth = np.where(np.is_busday(days, holidays=OFF) | np.isin(days, np.array(WORKED, "datetime64[D]")), 100.0, 70)
    for festival in ("2023-01-22", "2024-02-10"):
        truth *= np.interp((days - np.datetime64(festival)).astype(int), [-14, -1, 7, 20], [1, slump, slump, 1])
    y = truth * (1 + 0.02 * np.random.default_rng(0).normal(size=len(days)))
    result = forecast_run({"t": days[:-45], "y": y[:-45]}, horizon=45, backtests=0).details.result
    assert np.abs(result.predicted[:, 0] / truth[-45:] - 1).mean() < (0.06 if slump < 1 else 0.02)


def test_a_shift_of_level_just_before_a_holiday_is_not_repeated_next_year(series_table):
    y = np.where(AT_WORK, 100, 60) * (1 + 0.02 * np.random.default_rng(0).normal(size=len(DAYS)))
    y[np.datetime64("2023-09-22") <= DAYS] *= 0.6
    series = read_series(series_table(t=DAYS[:-60], y=y[:-60]), Roles({"t": "label", "y": "target"}))[0]
    (effect,) = fit_holidays(series, series.length, "auto")
    assert not effect.at(np.flatnonzero(np.datetime64("2024-09-26") == DAYS)).any()


def test_a_holiday_that_the_history_lacks_is_flagged(forecast_run):
    y = np.where(AT_WORK, 100, 60) + np.random.default_rng(0).normal(size=len(DAYS))
    result = forecast_run({"t": DAYS[60:360], "y": y[60:360]}, horizon=100, backtests=0).details.result
    flagged = DAYS[360:460][result.extrapolation]
    assert np.isin(np.datetime64("2024-02-10") + np.arange(8), flagged).all()
    assert np.datetime64("2024-01-20") not in flagged
    assert any("no such holiday" in str(note) for note in result.notes)


def test_a_holiday_lowers_an_hourly_series_only_by_day(forecast_run):
    hours = np.arange(24 * 420, 24 * len(DAYS))
    truth = 50 + 40 * AT_WORK[hours // 24] * np.isin(hours % 24, range(8, 18))
    y = truth + np.random.default_rng(0).normal(size=len(hours))
    columns = {"t": (DAYS[0] + hours.astype("timedelta64[h]"))[:-480], "y": y[:-480]}
    result = forecast_run(columns, horizon=480, backtests=0).details.result
    assert np.abs(result.predicted[:, 0] - truth[-480:]).max() < 6


@pytest.mark.parametrize("seed", range(6))
def test_no_calendar_is_found_where_none_acts(series_table, seed):
    noise = np.random.default_rng(seed).standard_t(4, size=len(DAYS))
    y = 500 + 30 * np.is_busday(DAYS) + (noise.cumsum() if seed % 2 else noise)
    y[np.datetime64("2023-04-05") == DAYS] *= 10
    series = read_series(series_table(t=DAYS, y=y), Roles({"t": "label", "y": "target"}))[0]
    assert fit_holidays(series, series.length, "auto") == (None,)


def test_a_driver_that_explains_the_holidays_leaves_nothing_to_the_calendar(series_table):
    y = 60 + 40 * AT_WORK + np.random.default_rng(0).normal(size=len(DAYS))
    roles = Roles({"t": "label", "y": "target", "open": "input"})
    series = read_series(series_table(t=DAYS, y=y, open=AT_WORK), roles)[0]
    assert fit_holidays(series, series.length, "auto") == (None,)


def test_a_chosen_calendar_with_no_effect_is_said_not_to_be_used(forecast_run):
    run = forecast_run({"t": DAYS[:200], "y": np.random.default_rng(0).normal(size=200)}, holidays="CN", backtests=0)
    assert "holidays.no_effect" in [message.key for message in run.outcome.choices]


@pytest.mark.parametrize(
    ("first", "last", "country"), [("2024-02-08", "2024-02-18", "cn"), ("2024-02-10", "2030", None)]
)
def test_a_stop_for_one_festival_makes_a_calendar_but_a_fall_that_lasts_does_not(series_table, first, last, country):
    days = DAYS[np.datetime64("2023-06-01") <= DAYS]
    stopped = (days >= np.datetime64(first)) & (days <= np.datetime64(last))
    y = np.where(stopped, 30, 100) * (1 + 0.02 * np.random.default_rng(0).normal(size=len(days)))
    series, _ = read_series(series_table(t=days, y=y), Roles({"t": "label", "y": "target"}))
    [effect] = fit_holidays(series, series.length, "auto")
    assert (effect and effect.country) == country


@pytest.mark.parametrize("weekend", [0.6, 1.0])
def test_a_weekend_that_was_seen_once_has_no_interval_if_it_stood_out(forecast_run, weekend):
    hours = np.datetime64("2026-06-01T00") + np.arange(12 * 24)
    y = (60 + 20 * np.sin(np.arange(len(hours)) * np.pi / 12)) * np.where(
        np.is_busday(hours.astype("M8[D]")), 1, weekend
    )
    y += np.random.default_rng(0).normal(size=len(y))
    result = forecast_run({"t": hours, "y": y}, horizon=24, backtests=1).details.result
    assert np.isnan(result.low).mean() == (weekend < 1)


FESTIVALS = "2016-02-08 2017-01-28 2018-02-16 2019-02-05 2020-01-25 2021-02-12 2022-02-01 2023-01-22 2024-02-10"


@pytest.mark.parametrize("slump", [0.3, 1.0])
@pytest.mark.parametrize("year", [2023, 2024])
def test_a_monthly_series_follows_the_spring_festival_only_if_it_slumps(forecast_run, slump, year):
    days = np.arange("2016", str(year + 1), dtype="datetime64[D]")
    since = (days[:, None] - np.array(FESTIVALS.split(), "datetime64[D]")).astype(int)
    months, month = np.unique(days.astype("datetime64[M]"), return_inverse=True)
    truth = np.bincount(month, np.where(((since >= -6) & (since < 14)).any(axis=1), slump, 1))
    y = truth * (1 + 0.02 * np.random.default_rng(0).normal(size=len(months)))
    run = forecast_run({"t": months[:-12].astype("datetime64[D]"), "y": y[:-12]}, horizon=12, backtests=1)
    assert run.details.result.predicted[:3, 0] == pytest.approx(truth[-12:-9], rel=0.08)
    assert ("holidays.festival" in [message.key for message in run.outcome.choices]) == (slump < 1)

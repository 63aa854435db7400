import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.roles import Roles
from bpdesk.model.tasks.forecast.series import read_series

DAY = np.datetime64("2024-01-01")


@pytest.fixture
def read(series_table):
    def read(t, y=None, **others):
        table = series_table(t=t, y=np.arange(len(t)) if y is None else y, **others)
        series, notes = read_series(table, Roles({"t": "label", "y": "target"} | dict.fromkeys(others, "input")))
        return series, {note.code: str(note) for note in notes}

    return read


@pytest.mark.parametrize(
    ("times", "following", "cycle"),
    [
        (DAY + np.arange(20), "2024-01-21", 7),
        (np.busday_offset(DAY, np.arange(20)), "2024-01-29", 5),
        (DAY + np.arange(30) * np.timedelta64(1, "h"), "2024-01-02 06:00:00", 24),
        ((np.datetime64("2023-02") + np.arange(13)).astype("M8[D]") - 1, "2024-02-29", 12),
        (np.datetime64("2020-01") + 3 * np.arange(10), "2022-07-01", 4),
        (DAY + 7 * np.arange(10), "2024-03-11", 52.18),
        (np.round(1990 + np.arange(24) / 12, 3), "1992", 12),
    ],
)
def test_the_calendar_goes_on(read, times, following, cycle):
    series, notes = read(times)
    assert (series.timeline.text(series.length), notes) == (following, {})
    assert series.timeline.cycles()[0] == pytest.approx(cycle, abs=0.01)


def test_unsorted_repeated_and_missing_times_are_handled_and_named(read):
    days = np.array([3, 0, 1, 2, 2, 5, 6, 7, 8, 9])
    series, notes = read(DAY + days, [3, 0, 1, 1, 3, 5, 6, 7, 8, 9])
    np.testing.assert_array_equal(series.values[:, 0], [0, 1, 2, 3, np.nan, 5, 6, 7, 8, 9])
    assert "sorted_times" in notes
    assert "2024-01-03" in notes["repeated_times"]
    assert "2024-01-05" in notes["missing_times"]


def test_a_year_given_for_each_month_is_divided(read):
    series, notes = read(np.repeat([2001, 2002, 2003], 12)[2:])
    assert (series.timeline.text(series.length), list(notes)) == ("2004", ["divided_times"])
    assert series.timeline.cycles() == (12,)


def test_a_mistyped_year_and_several_series_are_refused(read):
    with pytest.raises(BpdeskError, match="2204"):
        read(np.r_[DAY + np.arange(15), np.datetime64("2204-01-16")])
    with pytest.raises(BpdeskError, match="several series"):
        read(DAY + np.repeat(np.arange(10), 3), shop=np.tile(["a", "b", "c"], 10))


def test_a_spike_is_named_and_is_as_if_the_cell_were_empty(forecast_run, monthly):
    columns = monthly[0]
    slipped, blank = (columns | {"y": np.where(np.arange(120) == 110, value, columns["y"])} for value in (3000, np.nan))
    run, kept = forecast_run(slipped), forecast_run(slipped, spikes="keep")
    for each in (run, kept):
        assert "3000 at 2010-03-01" in str(each.notes[0])
    for same in (forecast_run(blank), forecast_run(columns, excluded=[110])):
        # Only the blend's shares differ, since no backtest starts from the step after a spike.
        np.testing.assert_array_equal(run.model.parts[-1].stack.weights, same.model.parts[-1].stack.weights)
        paths = (e.details.forecaster.smoothers[0].forecast(blank["y"], np.array([119]), 12) for e in (run, same))
        np.testing.assert_array_equal(*paths)
        np.testing.assert_allclose(run.details.result.predicted, same.details.result.predicted, rtol=0.005)
    assert not np.allclose(run.details.result.predicted, kept.details.result.predicted, rtol=0.01)


def test_bursts_and_level_shifts_are_not_spikes(forecast_run):
    random = np.random.default_rng(0)
    rain = np.where(random.random(200) < 0.15, random.exponential(20, 200), 0)
    shift = random.normal(size=200) + 100 * (np.arange(200) > 120)
    for y in (rain, shift):
        assert "spikes" not in [note.code for note in forecast_run({"y": y}, backtests=0).notes]


def test_a_code_for_missing_is_named_in_the_verdict(forecast_run):
    y = 20 + np.random.default_rng(0).normal(size=200)
    y[50:55] = y[120:124] = -999
    assert "sentinel" in [finding.code for finding in forecast_run({"y": y}).verdict.findings]


def test_a_long_gap_in_a_driver_is_never_filled(forecast_run, driven):
    def with_gap(start, stop):
        u = driven["u"].copy()
        u[start:stop] = np.nan
        run = forecast_run(driven | {"u": u}, backtests=0)
        return run.details, [note.code for note in run.notes]

    forecast, notes = with_gap(40, 70)
    assert "driver_gap" in notes
    assert not np.isin(np.arange(40, 72), forecast.steps).any()
    forecast, notes = with_gap(0, 100)
    assert ("driver_left_out" in notes, forecast.result.driver_channels) == (True, ())
    assert "driver_bridged" in with_gap(40, 42)[1]

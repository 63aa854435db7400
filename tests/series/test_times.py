import calendar

import holidays
import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import ReadOptions, read_text
from bpdesk.data.roles import Roles
from bpdesk.model.tasks.forecast.cleaning import start_of_stuck_values
from bpdesk.model.tasks.forecast.series import read_series
from bpdesk.model.tasks.forecast.timeline import Timeline
from bpdesk.model.tasks.registry import start_training, task_of
from bpdesk.project.migrations.times_1 import migrate_timeline
from bpdesk.project.starting import new_project

DAY = np.datetime64("2024-01-01")


def at_hours(days, hours):
    return (days[:, None] + np.array(hours, "m8[h]")).ravel()


def on_days(days):
    months = np.datetime64("2024-01") + np.arange(10)[:, None]
    return np.minimum(months.astype("M8[D]") + np.array(days) - 1, (months + 1).astype("M8[D]") - 1).ravel()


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
        (np.busday_offset(DAY, np.arange(10)), "2024-01-15", 5),
        (np.busday_offset(DAY, np.arange(2, 30), weekmask="1111110"), "2024-02-05", 6),
        (np.busday_offset(DAY, np.arange(15), weekmask="Mon Wed Fri"), "2024-02-05", 3),
        (np.busday_offset(DAY, np.arange(1, 20), weekmask="Mon Thu"), "2024-03-11", 2),
        (at_hours(DAY + np.arange(8), range(8, 18)), "2024-01-09 08:00:00", 10),
        (at_hours(DAY + np.arange(8), [8, 12, 18]), "2024-01-09 08:00:00", 3),
        (at_hours(np.busday_offset(DAY, np.arange(20)), range(8, 18))[3:], "2024-01-29 08:00:00", 10),
        (on_days([1, 11, 21]), "2024-11-01", 36),
        (on_days([10, 20, 31])[:-1], "2024-10-31", 36),
        (on_days([5, 10, 15, 20, 25, 30])[:-1], "2024-10-30", 72),
        (on_days([1, 15]), "2024-11-01", 24),
        (np.datetime64("2019-11") + (12 * np.arange(4)[:, None] + np.arange(5)).ravel(), "2023-11-01", 5),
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


@pytest.mark.parametrize("share", [0.1, 0.3, 0.45])
def test_gaps_at_random_make_no_schedule(read, share):
    rng = np.random.default_rng(0)
    for unit, count in [("D", 60), ("D", 200), ("h", 96), ("h", 600)] * 10:
        y = np.where(rng.random(count) < share, np.nan, 1.0 + np.arange(count))
        assert read(DAY + np.arange(count).astype(f"m8[{unit}]"), y)[0].timeline.period == 1


def test_a_worked_weekend_is_named_and_mondays_follow_fridays(forecast_run):
    days = np.sort(np.append(np.busday_offset(DAY, np.arange(150)), np.datetime64("2024-06-15")))
    usual = np.array([70, 40, 10, 0, 100, 60, 50])  # From Thursday.
    y = usual[days.astype(int) % 7] + np.random.default_rng(0).normal(size=len(days))
    run = forecast_run({"t": days, "y": y}, horizon=5)
    assert "2024-06-15" in str(next(note for note in run.notes if note.code == "skipped_times"))
    np.testing.assert_allclose(run.details.result.predicted[:, 0], [100, 60, 50, 70, 40], atol=2)
    assert not run.details.result.extrapolation.any()
    # The export has Mondays among its rows, and gets them right.
    step = task_of(run.settings).export(run).single_step
    assert step.answers.max() > 95 and np.abs(step.predict_raw(step.raw) - step.answers).max() < 5


@pytest.mark.parametrize(("effect", "following"), [(2, "2024-07-27"), (0, "2024-07-29")])
def test_the_weekends_rain_counts_if_it_tells_on_monday(read, effect, following):
    random = np.random.default_rng(0)
    days, rain = DAY + np.arange(208), random.exponential(size=208)
    y = np.where(np.is_busday(days), rain + effect * np.roll(rain, 1) + random.normal(size=208), np.nan)
    series, notes = read(days, y, u=rain)
    assert (series.timeline.text(series.length), "skipped_inputs" in notes) == (following, not effect)


def test_weekly_readings_that_daily_rain_tells_on_are_refused(read):
    rain = np.random.default_rng(0).exponential(size=400)
    with pytest.raises(BpdeskError, match="since the last reading"):
        read(DAY + np.arange(400), np.where(np.arange(400) % 7, np.nan, np.convolve(rain, np.ones(7))[:400]), u=rain)


@pytest.mark.parametrize(
    ("times", "parts", "following"),
    [
        (DAY + np.arange(10), ["白班", "夜班"], "2024-01-11 12:00:00"),
        (np.datetime64("2024-01") + np.arange(10), ["上旬", "中旬", "下旬"], "2024-11-11"),
    ],
)
def test_named_parts_keep_their_places_where_one_is_missing(read, times, parts, following):
    kept = np.delete(np.arange(10 * len(parts)), 2 * len(parts))
    series, _ = read(np.repeat(times, len(parts))[kept], kept, part=np.tile(parts, 10)[kept])
    assert series.values[kept, 0].tolist() == kept.tolist() and series.timeline.text(series.length + 1) == following


def test_an_office_is_not_forecast_on_the_holidays_that_it_closes_for(forecast_run):
    shut = list(holidays.China(years=[2024, 2025]))
    days = np.busday_offset("2024-01-02", np.arange(425), holidays=shut)
    result = forecast_run({"t": days, "y": np.random.default_rng(0).normal(size=425)}, horizon=15).details.result
    empty = [result.series.timeline.text(step)[5:] for step in result.steps[np.isnan(result.predicted[:, 0])]]
    assert empty == ["10-01", "10-02", "10-03", "10-06", "10-07", "10-08"]


@pytest.mark.parametrize("way", [1, -1])
def test_days_typed_as_decimals_keep_their_order(read, way):
    days = [float(f"{day.month}.{day.day}") for day in (DAY - 45 + np.arange(90)).tolist()]
    series, notes = read(days[::way], np.arange(90)[::way])
    assert (series.values[:, 0].tolist(), list(notes)) == (list(range(90)), ["month_and_day"])


def test_readings_that_grow_sparser_take_their_latest_spacing(read):
    days = np.r_[np.arange(30), 30 + 3 * np.arange(20), 90 + 9 * np.arange(10)]
    series, notes = read(DAY + days, days)
    assert (series.timeline.text(series.length), list(notes)) == (str(DAY + 180), ["latest_spacing"])
    np.testing.assert_allclose(series.values[:, 0], np.arange(0, 172, 9))


def test_working_days_of_format_1_keep_their_dates():
    stored = {"name": "t", "unit": "weekdays", "start": float(np.busday_count("1970-01-01", "2024-01-04")), "step": 1.0}
    migrate_timeline(stored)
    assert [Timeline(**stored).text(step)[5:] for step in (0, 1, 2, 7)] == ["01-04", "01-05", "01-08", "01-15"]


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


def series_in(text):
    project = new_project(read_text(text), None, ReadOptions())
    return read_series(project.table, project.roles)[0]


@pytest.mark.parametrize(
    ("name", "period"), [("日期", "3月{}日".format), ("年份", lambda step: 2000 + step), ("t", "Week {}".format)]
)
def test_a_serial_number_does_not_turn_a_newest_first_series_round(name, period):
    series = series_in(f"序号,{name},y\n" + "".join(f"{21 - n},{period(n)},{n}.5\n" for n in range(20, 0, -1)))
    assert series.values[:, 0].tolist() == (np.arange(1, 21) + 0.5).tolist()


@pytest.mark.parametrize("year_once", [True, False])
def test_yearly_totals_among_the_months_are_left_out(year_once):
    values, lines = 100 + np.arange(36) ** 2 % 17, ["年份,月份,y"]
    for year, months in enumerate(values.reshape(3, 12), 2020):
        cells = [*(f"{month}月,{value}" for month, value in enumerate(months, 1)), f"全年,{months.sum()}"]
        lines += [f"{'' if year_once and place else year},{cell}" for place, cell in enumerate(cells)]
    series = series_in("\n".join(lines))
    assert series.values[:, 0].tolist() == values.tolist() and series.timeline.text(36) == "2023-01-01"


def test_a_series_that_mostly_lacks_its_times_is_refused(read):
    with pytest.raises(BpdeskError, match="30 of the 40 rows have no time"):
        read(np.where(np.arange(40) % 4, np.nan, 2000 + np.arange(40) // 4))


def monthly_forecast(lines):
    project = new_project(read_text("month,y,remark\n" + "\n".join(lines)), None, ReadOptions())
    return start_training(project.table, project.roles, project.settings.changed(backtests=1)).finish().result()


def test_a_month_that_never_has_a_value_is_not_forecast_and_a_partial_one_is_named():
    noise = np.random.default_rng(0).normal(size=72)
    lines = [f"{2018 + n // 12}-{n % 12 + 1:02}-01,{100 + n + noise[n]:.1f}," for n in range(72) if n % 12]
    run = monthly_forecast([*lines[:-1], lines[-1] + "partial"])
    result = run.details.result
    assert result.series.timeline.text(result.steps[0]) == "2024-02-01"
    assert run.verdict.findings[0].code == "last_value_unfinished"


def test_january_of_a_financial_year_is_in_the_next():
    lines = (f"{2018 + n // 12},{(n + 3) % 12 + 1},{n}.5\n" for n in range(36))
    series = series_in("year,month,y\n" + "".join(lines))
    assert series.values[:, 0].tolist() == (np.arange(36) + 0.5).tolist() and series.timeline.text(36) == "2021-04-01"


def test_a_gauge_is_stuck_only_if_its_values_seldom_repeat():
    walk = np.random.default_rng(0).normal(size=100).cumsum()
    assert start_of_stuck_values(np.append(walk.round(2), [walk[-1].round(2)] * 5)) == 99
    assert start_of_stuck_values(np.append(walk.round(), [walk[-1].round()] * 3)) is None
    assert start_of_stuck_values(walk) is None


@pytest.mark.parametrize("mark", ["Y", "检修", "1"])
def test_a_column_that_marks_a_few_days_drives_the_forecast(mark):
    random = np.random.default_rng(0)
    marked = np.append(random.random(150) < 0.08, [False, True, False])
    y = [*(1000 - 500 * marked[:150] + random.normal(0, 20, 150)).round(), "", "", ""]
    lines = (f"{DAY + day},{y[day]},{mark * int(marked[day])}\n" for day in range(153))
    project = new_project(read_text("date,y,stop\n" + "".join(lines)), None, ReadOptions())
    settings = project.settings.changed(task="forecast", effort="quick", backtests=1)
    roles = task_of(settings).roles(project.table, project.roles)
    result = start_training(project.table, roles, settings).finish().result().details.result
    np.testing.assert_allclose(result.values, [[1000, 0], [500, 1], [1000, 0]], rtol=0.08)


def _retyped(times, rows, days):
    times = times.copy()
    times[rows] += days
    return times


DAYS = DAY + np.arange(400)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("times", "named"),
    [
        (_retyped(DAYS, 300, 365), "2025-10-27"),
        (_retyped(DAYS, 380, -366), "2024-01-15"),
        (_retyped(DAYS, 395, 31), "2025-03-02"),
        (_retyped(DAYS, -1, 365), "2026-02-03"),
        (_retyped(DAYS[:371], slice(366, None), -366), "2024-01-05"),
    ],
)
def test_a_time_that_does_not_follow_from_its_neighbours_is_refused(read, times, named, way):
    with pytest.raises(BpdeskError, match=named):
        read(times[::way])


@pytest.mark.parametrize(
    "rows",
    [
        np.r_[:50, 51:400, 50],
        np.r_[:400, 200],
        np.r_[390:400, :390],
        np.r_[:398, 399, 398],
        np.random.default_rng(0).permutation(400),
    ],
    ids=["entered late", "entered again", "newest on top", "swapped", "shuffled"],
)
def test_true_times_out_of_order_are_sorted(read, rows):
    assert read(DAYS[rows], rows)[0].values[:, 0].tolist() == list(range(400))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("first", "form", "start"),
    [(4, "{0}/{1}", "2017-04"), (4, "{0}", "2017-04"), (10, "{0}-{1}", "2017-10"), (10, "FY{0}", "2016-10")],
)
def test_a_grid_of_financial_years_is_one_series(first, form, start, turned):
    months = np.roll(["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"], 1 - first)
    years = [form.format(year, year - 1999) for year in range(2017, 2022)]
    values = np.arange(10, 70) ** 2
    grid = np.vstack([["Period", *months], np.column_stack([years, values.reshape(5, 12)])])
    series = series_in("\n".join(map(",".join, grid.T if turned else grid)))
    assert series.values[:, 0].tolist() == values.tolist() and series.timeline.text(0) == f"{start}-01"


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("days", "step"), [(100, 1), (500, 1), (40, 7)])
def test_a_log_that_keeps_its_year_past_december_is_refused(way, days, step):
    dates = (np.datetime64("2024-11-15") + step * np.arange(days))[::way]
    with pytest.raises(BpdeskError, match="does not change between December and January"):
        series_in("Date,y\n" + "".join(f"2025{str(date)[4:]},{at % 13}.5\n" for at, date in enumerate(dates)))


def test_blocks_of_one_year_in_the_wrong_order_are_sorted():
    days = np.r_[150:300, 0:150]
    assert series_in("Date,y\n" + "".join(f"{DAY + day},{day}.5\n" for day in days)).values[-1, 0] == 299.5


@pytest.mark.parametrize("way", [1, -1])
def test_months_that_a_spreadsheet_took_for_days_of_this_year_get_their_own_years(way):
    series = series_in("Month,y\n" + "".join(f"2025-{n % 12 + 1:02}-{19 + n // 12},{n}.5\n" for n in range(40)[::way]))
    assert series.values[:, 0].tolist() == (np.arange(40) + 0.5).tolist() and series.timeline.text(40) == "2022-05-01"


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("heading", "period"), [("FY,Part", "FY{year},P{month}"), ("Plan,Month", "P{year},{name}")])
def test_financial_years_or_names_of_months_tell_which_way_the_rows_run(way, heading, period):
    periods = [period.format(year=19 + n // 12, month=n % 12, name=calendar.month_abbr[n % 12 + 1]) for n in range(48)]
    table = read_text(f"{heading},y\n" + "".join(f"{periods[n]},{n}.5\n" for n in range(48)[::way]))
    series, _ = read_series(table, Roles(dict.fromkeys(heading.split(","), "input") | {"y": "target"}))
    assert series.values[:, 0].tolist() == (np.arange(48) + 0.5).tolist()


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    "form", ["{0.month}月{0.day}日", "{0:%d-%b}", "{0:%b %d}", "{0:%a %d %b}", "{0:%m/%d}", "{0:%d/%m}"]
)
def test_a_missing_day_keeps_its_place_in_a_log_with_no_year(way, form):
    days = np.delete(np.arange(140), [30, 135])[::way]
    series = series_in("Date,y\n" + "".join(f"{form.format((DAY - 20 + day).item())},{day}.5\n" for day in days))
    assert np.flatnonzero(np.isnan(series.values[:, 0])).tolist() == [30, 135] and series.values[-1, 0] == 139.5


@pytest.mark.parametrize("form", ["{written},{month}月", "{year}年{month}月份,"])
def test_years_may_fall_while_their_months_rise(form):
    lines = [
        form.format(year=year, written=year if month == 1 else "", month=month) + f",{12 * (year - 2022) + month}.5"
        for year in (2024, 2023, 2022)
        for month in range(1, 13)
    ]
    series = series_in("\n".join(["年份,月份,y" if "written" in form else "月份,备注,y", *lines]))
    assert series.values[:, 0].tolist() == (np.arange(1, 37) + 0.5).tolist()


def test_financial_years_may_fall_while_their_months_rise():
    lines = [f"FY{20 + year},{calendar.month_abbr[n + 1]},{12 * year + n}.5" for year in (2, 1, 0) for n in range(12)]
    series, _ = read_series(
        read_text("\n".join(["FY,Month,y", *lines])), Roles({"FY": "label", "Month": "label", "y": "target"})
    )
    assert series.values[:, 0].tolist() == (np.arange(36) + 0.5).tolist()


@pytest.mark.parametrize("way", [1, -1])
def test_a_financial_year_is_no_month(way):
    series = series_in("FY,y\n" + "".join(f"20{n:02}/{n + 1:02},{n}.5\n" for n in range(25)[::way]))
    assert series.values[:, 0].tolist() == (np.arange(25) + 0.5).tolist()


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("first", [4, 7])
def test_a_missing_month_of_a_financial_year_keeps_its_place(way, first):
    steps = np.delete(np.arange(36), 30)[::way]
    lines = [f"{2020 + n // 12}/{21 + n // 12},{calendar.month_abbr[(n + first - 1) % 12 + 1]},{n}.5" for n in steps]
    series = series_in("\n".join(["Financial year,Month,y", *lines]))
    assert np.flatnonzero(np.isnan(series.values[:, 0])).tolist() == [30]
    assert series.timeline.text(0) == f"2020-0{first}-01"


@pytest.mark.parametrize("between", [" - ", " to ", "至", "~"])
def test_a_period_is_dated_by_its_start(between):
    series = series_in("Period,y\n" + "".join(f"{DAY + 7 * n}{between}{DAY + 7 * n + 6},{n}.5\n" for n in range(20)))
    assert series.timeline.text(20) == "2024-05-20"

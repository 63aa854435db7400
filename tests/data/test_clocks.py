"""Times in every dress: joined, compact, numeric, folded. The truth is Python's own datetime."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.edits import with_texts
from bpdesk.data.matching import in_model_units
from bpdesk.data.reading import AmbiguousFile, ReadOptions, as_table, read_text
from bpdesk.data.times.calendar import full_years
from bpdesk.data.times.hours import hours_of
from bpdesk.data.times.parts import with_clocks_following
from bpdesk.data.variables import describe, raw_inputs
from bpdesk.model.tasks.forecast.series import read_series
from bpdesk.project.starting import new_project, with_settings

EPOCH = datetime(1970, 1, 1)
MONTHS = [f"{datetime(2000, month, 1):%b}" for month in range(1, 13)]


def seconds(time):
    return (time - EPOCH).total_seconds()


def text_of(header, rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in [header, *rows])


def opened(text, **options):
    return new_project(read_text(text, ReadOptions(**options)), None, ReadOptions())


def spelled(*formats):
    return lambda time: [time.strftime(each) for each in formats]


def ending_at_24(date, clock, last):
    def cells(time):
        is_midnight = (time.hour, time.minute) == (0, 0)
        return [*spelled(*date)(time - timedelta(days=is_midnight)), last if is_midnight else time.strftime(clock)]

    return cells


# The shortest step in minutes that each can show, its headings, and its cells.
CLOCKS = [
    (1, ["Date", "Time"], spelled("%Y-%m-%d", "%H:%M")),
    (1, ["Time", "Date"], spelled("%H:%M:%S", "%d/%m/%Y")),
    (1, ["Datum", "Uhrzeit"], spelled("%d.%m.%y", "%H.%M.%S")),
    (1, ["date", "time (local)"], spelled("%m/%d/%Y", "%I:%M %p")),
    (1, ["date", "time", "AM/PM"], spelled("%d-%b-%y", "%I:%M", "%p")),
    (1, ["Start date", "Start time"], spelled("%Y/%m/%d", "%H:%M")),
    (1, ["日期", "时间"], lambda t: [f"{t.year}年{t.month}月{t.day}日", f"{t.hour}时{t.minute}分"]),
    (1, ["date", "time"], ending_at_24(["%Y%m%d"], "%H:%M", "24:00")),
    (1, ["date", "time"], ending_at_24(["%Y-%m-%d"], "%H:%M", "00:00")),
    (1, ["date", "time"], spelled("%Y%m%d", "%H%M")),
    (1, ["date", "time"], lambda t: [f"{t:%Y-%m-%d}", round((t.hour * 60 + t.minute) / 1440, 8)]),
    (1, ["Year", "DOY", "hhmm"], ending_at_24(["%Y", "%j"], "%H%M", "2400")),
    (1, ["Year", "DoY", "Hour"], lambda t: [t.year, t.timetuple().tm_yday, round(t.hour + t.minute / 60, 3)]),
    (1, ["#YY", "MM", "DD", "hh", "mm"], spelled("%y", "%m", "%d", "%H", "%M")),
    (1, ["年", "月", "日", "时", "分"], lambda t: t.timetuple()[:5]),
    (1, ["stamp"], spelled("%Y%m%d:%H%M")),
    (1, ["file"], spelled("%Y%m%d_%H%M%S")),
    (1, ["when"], spelled("%Y-%m-%d_%H-%M-%S")),
    (1, ["time"], spelled("%Y%m%d%H%M")),
    (1, ["when"], spelled("%m/%d/%y %I:%M %p")),
    (1, ["timestamp"], lambda t: [int(seconds(t))]),
    (1, ["time (ms)"], lambda t: [int(seconds(t) * 1000)]),
    (1, ["t"], lambda t: [round(t.toordinal() + 366 + (t.hour * 60 + t.minute) / 1440, 6)]),
    (60, ["年", "月", "日", "时"], lambda t: t.timetuple()[:4]),
    (60, ["年份", "月份", "日", "时"], lambda t: [f"{t.year}年", f"{t.month}月", f"{t.day}日", f"{t.hour}时"]),
    (60, ["时间"], lambda t: [f"{t.year}年{t.month}月{t.day}日{t.hour}时"]),
    (60, ["Date", "Hour"], ending_at_24(["%Y-%m-%d"], "%H", "24")),
    (60, ["date", "time"], spelled("%Y-%m-%d", "%I %p")),
    (1440, ["Day", "Month", "Year"], spelled("%d", "%B", "%Y")),
    (1440, ["year", "day of year"], spelled("%Y", "%j")),
    (1440, ["date"], spelled("%y/%m/%d")),
]


def series_of(text, **options):
    project = opened(text, **options)
    assert project.settings.task == "forecast"
    series, _ = read_series(project.table, project.roles)
    known = np.flatnonzero(~np.isnan(series.values[:, 0]))
    return series.timeline.times(known).tolist(), series.values[known, 0].tolist()


@pytest.mark.parametrize("seed", range(4 * len(CLOCKS)))
def test_a_series_in_any_clock_comes_back_or_is_asked_about(seed):
    random = np.random.default_rng(seed)
    finest, header, cells = CLOCKS[seed % len(CLOCKS)]
    step = int(random.choice([each for each in (10, 15, 60, 180, 1440) if each >= finest][: 4 if finest < 1440 else 1]))
    start = datetime(1995, 1, 1) + timedelta(days=int(random.integers(10_000)), minutes=step * int(random.integers(9)))
    times = [start + timedelta(minutes=step * count) for count in range(int(random.integers(200, 400)))]
    gap = int(random.integers(20, 100))
    del times[gap : gap + int(random.integers(6))]
    values = random.normal(50, 10, len(times)).round(2).tolist()
    rows = [[*cells(time), value] for time, value in zip(times, values, strict=True)]
    text = text_of([*header, "load"], rows[:: random.choice([1, -1])], random.choice([",", "\t"]))
    truth = (list(map(seconds, times)), values)
    try:
        assert series_of(text) == truth
    except AmbiguousFile as question:
        assert truth in [series_of(text, **vars(choice.options)) for choice in question.choices]


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("8:30", 8.5),
        ("12:15 AM", 0.25),
        ("下午1:30", 13.5),
        ("162:30:00", 162.5),
        ("2 days 03:00:00", 51),
        ("1h 30min", 1.5),
        ("-0:45", -0.75),
        ("30:00.0", 0.5),
        ("1900-01-01 00:00:00", 24),
        ("8:75", np.nan),
        ("13:00 PM", np.nan),
        ("8", np.nan),
    ],
)
def test_hours(text, hours):
    np.testing.assert_equal(hours_of([text, "x"]), [hours, np.nan])


def test_a_duration_is_an_input_in_its_unit_and_a_ratio_is_no_time():
    rows = [["1:10", "1:30", "62:30", 1], ["1:20", "2:45", "9:15", 4], ["1:15", "1:15", "30:00", 2]]
    project = opened(text_of(["solid to liquid", "lap (min)", "cure", "y"], rows))
    ratio, lap, cure, _ = project.table.columns
    assert (ratio.kind, lap.values.tolist(), cure.values.tolist()) == ("category", [1.5, 2.75, 1.25], [62.5, 9.25, 30])
    assert project.roles.inputs == ("solid to liquid", "lap (min)", "cure")
    assert read_text("a to b,y\n90:10,1\n80:20,2\n70:30,3\n60:40,4")["a to b"].kind == "category"
    typed = as_table({"cure": ["12:30", 3]}, {"cure": "number"})
    assert raw_inputs(typed, [describe(cure, np.arange(3))], read_cells=True).values.tolist() == [[12.5], [3]]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (["date", "cure time", "y"], lambda i: [f"2024-01-{1 + i // 4:02}", f"0{i * 7 % 9}:30", i]),
        (["date", "time (h)", "y"], lambda i: [f"2024-01-{1 + i // 4:02}", 2 ** (i % 4), i]),
        (["date", "time", "y"], lambda i: [f"2024-01-{1 + i // 4:02}", 30 * (1 + i * 3 % 4), i]),
        (["years", "month", "y"], lambda i: [20 + i * 7 % 30, 1 + i * 5 % 12, i]),
        (["day", "hour", "y"], lambda i: [1 + i // 4, i % 4, i]),
        (["serial", "northing", "y"], lambda i: [1_700_000_000 + i, 730_000 + 2.5 * i, i]),
    ],
)
def test_what_is_no_clock_stays_as_it_is(header, row):
    table = read_text(text_of(header, map(row, range(40))))
    assert table.names == tuple(header)
    assert not {"joined_clock", "dates"} & {note.code for note in table.notes}


@pytest.mark.parametrize("years", [range(1955, 1991), range(1950, 1966), range(1890, 2021), range(1995, 2030)])
def test_two_digit_years_keep_their_order(years):
    for order in (list(years), list(years)[::-1]):
        assert full_years(np.array(order) % 100).tolist() == order
    times = [datetime(year, month, 1) for year in years for month in (1, 4, 7, 10)]
    for spelling in ("%d-%b", "%b"):  # Windows has no %y before 1900.
        table = read_text(text_of(["date", "y"], [[f"{time:{spelling}}-{time.year % 100:02}", 1] for time in times]))
        assert table["date"].values.tolist() == list(map(seconds, times))
    assert read_text("date,y\n01-Jan-2055,1\n13.01.2056,2")["date"].text(1) == "2056-01-13"


def test_new_rows_are_joined_as_the_training_rows_were():
    rows = [[2024, 60 + count // 48, count % 48 // 2 * 100 + count % 2 * 30, 1] for count in range(100)]
    clock = read_text(text_of(["year", "doy", "time", "y"], rows)).columns[0]
    new = as_table({"year": [2025], "doy": [2], "time": [15]})
    assert in_model_units(new, [describe(clock, np.arange(100))])[clock.name].text(0) == "2025-01-02 00:15:00"


@pytest.mark.parametrize(
    ("header", "step"),
    [
        (MONTHS, None),
        ([f"{month}月" for month in range(1, 13)], None),
        (list(range(1, 13)), None),
        ([f"{hour:02}:00" for hour in range(24)], 60),
        ([f"H{hour}" for hour in range(24)], 60),
        ([f"{hour}时" for hour in range(24)], 60),
        (list(range(24)), 60),
        ([f"T{minute // 60:02}{minute % 60:02}" for minute in range(0, 1440, 15)], 15),
    ],
)
def test_a_grid_is_unfolded_unless_that_is_declined(header, step):
    values = np.random.default_rng(0).normal(50, 10, (8, len(header))).round(1)
    starts = [datetime(2020, 2, 25) + timedelta(days=row) if step else datetime(2010 + row, 1, 1) for row in range(8)]
    times = [
        start + timedelta(minutes=step * place) if step else start.replace(month=place + 1)
        for start in starts
        for place in range(len(header))
    ]
    keys = [start.date() if step else start.year for start in starts]
    rows = [[key, *row, row.sum().round(1)] for key, row in zip(keys, values, strict=True)]
    text = text_of(["Date" if step else "Year", *header, "all"], rows[::-1])
    assert series_of(text) == (list(map(seconds, times)), values.ravel().tolist())
    assert opened(text, unfold="no").table.rows == 8


def test_other_grids_and_one_that_is_only_offered():
    values = np.random.default_rng(0).normal(50, 10, (12, 31)).round(1)
    by_year = text_of(["Month", *range(2001, 2007)], [[MONTHS[row], *values[row, :6]] for row in range(12)])
    assert series_of(by_year)[1] == values[:, :6].T.ravel().tolist()
    by_day = text_of(
        ["year", "month", *(f"D{d}" for d in range(1, 32))], [[2023, m + 1, *values[m]] for m in range(12)]
    )
    assert series_of(by_day)[0] == [seconds(datetime(2023, 1, 1) + timedelta(days=day)) for day in range(365)]
    harvests = text_of(["Year", *MONTHS, "harvest"], [[2001 + row, *values[row, :13]] for row in range(12)])
    assert (opened(harvests).roles.targets, opened(harvests, unfold="yes").table.rows) == (("harvest",), 144)
    with pytest.raises(BpdeskError, match="cannot be stacked"):
        opened("a,b\n1,2\n3,4", unfold="yes")


def test_a_lone_series_is_a_forecast_and_a_table_with_inputs_is_not():
    values = np.random.default_rng(0).normal(size=(60, 2)).round(3)
    assert opened(text_of(["y"], values[:, :1])).settings.task == "forecast"
    assert opened(text_of(["y", "flag"], [[y, 8] for y, _ in values])).settings.task == "forecast"
    rows = [[f"{count % 24:02}:00", *row] for count, row in enumerate(values)]
    project = opened(text_of(["time", "x", "y"], rows))
    assert (project.settings.task, project.roles.inputs) == ("regression", ("time", "x"))
    for order in (rows, rows[::-1]):
        assert series_of(text_of(["time", "y"], [row[::2] for row in order])) == (
            list(range(60)),
            values[:, 1].tolist(),
        )


def test_dates_across_the_top_or_only_where_they_change():
    values = np.random.default_rng(0).normal(50, 10, (5, 24)).round(1)
    truth = [seconds(datetime(2024, 3, 1) + timedelta(hours=hour)) for hour in range(120)], values.ravel().tolist()
    dates = [f"2024-03-0{day}" for day in range(1, 6)]
    assert series_of(text_of(["time", *dates], [[f"{hour}:00", *values[:, hour]] for hour in range(24)])) == truth
    rows = [["" if hour else dates[day], f"{hour}:00", value] for (day, hour), value in np.ndenumerate(values)]
    assert series_of(text_of(["date", "time", "y"], rows)) == truth


def test_the_parts_of_a_clock_are_inputs_again_in_a_regression():
    project = opened(
        text_of(["year", "month", "y"], [[2000 + i // 12, 1 + i % 12, i * 7 % 11 + 0.5] for i in range(48)])
    )
    assert (project.settings.task, project.roles.inputs) == ("forecast", ())
    assert with_settings(project, project.settings.changed(task="regression")).roles.inputs == ("year", "month")


def test_digits_that_go_round_the_clock_are_the_time_under_any_heading():
    times = [datetime(2018, 10, 18) + timedelta(minutes=30 * row) for row in range(96)]
    rows = [[2018, f"{time:%j}", 100 * time.hour + time.minute, row % 7] for row, time in enumerate(times)]
    table = read_text(text_of(["Year", "DOY", "MST", "wind"], rows))
    assert table["Year-DOY-MST"].values.tolist() == list(map(seconds, times))
    doses = [[year, day, 100 * (row % 48 // 6), wind] for row, (year, day, _, wind) in enumerate(rows)]
    assert "Year-DOY" in read_text(text_of(["Year", "DOY", "dose", "wind"], doses)).names


@pytest.mark.parametrize(
    ("header", "day", "clock"), [("date,time", "2024-03-04,{}:00", "date"), ("年,月,日,时", "2024,3,4,{}", "年月日时")]
)
def test_a_clock_follows_an_edit_of_its_part(header, day, clock):
    before = read_text(f"{header},y\n" + "".join(f"{day.format(hour)},{hour % 5}\n" for hour in (6, 12, 18, 24)))
    part = before[header.split(",")[-1]]
    edited = before.with_column(with_texts(part, np.array([0, 3]), ["7", "23"]))
    expected = [seconds(datetime(2024, 3, 4, hour)) for hour in (7, 12, 18, 23)]
    assert with_clocks_following(edited, before)[clock].values.tolist() == expected
    typed = edited.with_column(with_texts(edited[clock], np.array([0]), ["2020-01-01 05:00"]))
    assert with_clocks_following(typed, before)[clock].values[0] == seconds(datetime(2020, 1, 1, 5))

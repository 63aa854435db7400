"""Numbers, dates, missing values and levels, as people spell them."""

import datetime

import numpy as np
import pytest
import xlsxwriter

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import AmbiguousFile, ReadOptions, as_table, read_table, read_text, typed_column


def column(cells, name="x", separator="\t", **options):
    lines = [f"n{separator}{name}", *(f'{row}{separator}"{cell}"' for row, cell in enumerate(cells))]
    table = read_text("\n".join(lines), ReadOptions(**options))
    return table[name], " ".join(map(str, table.notes))


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1 234,5": 1234.5,
        "1\u202f234\u202f567": 1234567,
        "1'234.5": 1234.5,
        "12,34,567": 1234567,
        "0,125": 0.125,
        "１２．５": 12.5,
        "−3.5": -3.5,
        "(3.5)": -3.5,
        "3.5-": -3.5,
        "12.5%": 12.5,
        "-$1,200.50": -1200.5,
        "1,5E-3": 0.0015,
        "1.5D+03": 1500,
        "2.5×10⁻³": 0.0025,
        "2.5x10^3": 2500,
    }.items(),
)
def test_number_spellings(text, value):
    read, notes = column(["7", text, "8"])
    assert read.values.tolist() == [7, value, 8]
    assert "B3" in notes


@pytest.mark.parametrize("text", ["<0.01", "~5900", "10k", "1_000", "5²", "1,2,3", "1e999", "inf", "3-4", "--3", "½"])
def test_what_is_no_number_is_kept_and_named(text):
    read, notes = column(["7", text, "8"])
    assert (read.kind, read.missing, read.text(1)) == ("number", 1, text)
    assert f"B3 “{text}”" in notes


@pytest.mark.parametrize("mark", ["NA", "n/a", "NaN", "-", "—", "?", "/", "#DIV/0!", "NULL", "无"])
def test_marks_for_missing(mark):
    read, notes = column(["7", mark, "8"])
    assert (read.missing, read.unread) == (1, {})
    assert "B3" in notes


def test_a_mark_before_three_digits_is_settled_by_the_other_cells_or_asked():
    assert column(["1,234", "2,5"])[0].values.tolist() == [1.234, 2.5]
    assert column(["1,234", "2.5"])[0].values.tolist() == [1234, 2.5]
    assert column(["1,234", "5"], separator=",")[0].values.tolist() == [1234, 5]
    assert column(["1.234", "5"])[0].values.tolist() == [1.234, 5]
    assert read_text("a;b\n1.234;2,5\n7;3\n")["a"].values.tolist() == [1234, 7]
    with pytest.raises(AmbiguousFile, match=r"B2.*\n.*--decimal"):
        column(["1,234", "5"])
    assert column(["1,234", "5"], decimal=",")[0].values.tolist() == [1.234, 5]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d %H:%M",
        "%Y.%m.%d",
        "%d/%m/%Y",
        "%m/%d/%Y %I:%M:%S %p",
        "%d.%m.%Y",
        "%d.%m.%y",
        "%y/%m/%d",
        "%d %b %Y",
        "%d-%b-%y",
        "%B %d, %Y",
        "%Y年%m月%d日",
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y%m%d",
        "%Y%m%d%H%M",
        "%Y-%m",
        "%b %Y",
    ],
)
def test_date_spellings(form):
    moments = [
        datetime.datetime(2024, 1, 2, 0, 5),
        datetime.datetime(2024, 2, 29, 12, 30),
        datetime.datetime(2024, 3, 15, 23),
    ]
    texts = [moment.strftime(form) for moment in moments]
    read, _ = column(texts, "date")
    truth = [datetime.datetime.strptime(text, form).replace(tzinfo=datetime.UTC).timestamp() for text in texts]
    assert (read.kind, read.values.tolist()) == ("date", truth)


def test_numbers_are_dates_only_with_good_reason():
    assert column(["45292", "45293"], "Date")[0].text(0) == "2024-01-01"
    assert column(["45292", "45293"], "load")[0].kind == "number"
    assert column(["20000101", "20000102", "20000103"], "t")[0].kind == "date"
    assert column(["20000101", "20000102", "20004567"], "t")[0].kind == "number"
    assert column(["18.00.00", "10.10.10", "11.11.11"])[0].text(1) == "10:10:10"


def test_day_and_month_are_asked_for_when_nothing_settles_them():
    with pytest.raises(AmbiguousFile, match=r"--date-order dmy.*2024-02-01"):
        column(["01/02/2024", "03/04/2024"])
    assert column(["01/02/2024", "03/04/2024"], date_order="mdy")[0].text(0) == "2024-01-02"
    assert column(["2024-02-30", "2024-02-28", "2024-02-29"])[0].unread == {0: "2024-02-30"}


def test_a_unit_after_every_number_is_set_aside():
    read, notes = column(["12.5 MPa", "-3MPa", "n/a"])
    assert (read.values[:2].tolist(), read.unit, "B2" in notes) == ([12.5, -3], "MPa", True)
    for cells in (["1 MPa", "2 mm"], ["1A", "2A"], ["1 red", "2 red"]):
        assert column(cells)[0].kind == "category"


def test_a_recurring_word_among_few_numbers_is_a_grade():
    assert column(["2", "3", "4", "more"] * 3)[0].levels == ("2", "3", "4", "more")


def test_percentages_agree_with_a_spreadsheet():
    assert column(["12.3%", "0", "150%", "0.07"])[0].values.tolist() == [0.123, 0, 1.5, 0.07]


def test_identifiers_keep_their_digits():
    assert column(["007", "012"], "Sample ID")[0].levels == ("007", "012")
    assert column(["007", "012"], "depth")[0].values.tolist() == [7, 12]
    assert column(["110101199003071233", "110101199003071235"])[0].text(1) == "110101199003071235"


def test_spellings_of_one_level_are_joined_but_symbols_are_not():
    read, notes = column(["Steel", "steel ", "Steel", "Ｓteel.", "Co", "CO", "Cafe\u0301", "Café", "Co", "Co", "Co"])
    assert read.levels == ("Café", "CO", "Co", "Steel")
    assert "B3" in notes


def test_typed_in_cells():
    assert typed_column("x", ["1,5", "", "abc"], "number").unread == {2: "abc"}
    assert typed_column("x", ["1", "2"], "category").levels == ("1", "2")
    assert typed_column("x", ["20240131"], "date").text(0) == "2024-01-31"


def test_python_objects():
    for data in ({"a": [1, None], "b": np.array(["u", "v"])}, [{"a": 1, "b": "u"}, {"b": "v"}]):
        table = as_table(data)
        assert (table["a"].missing, table["b"].levels) == (1, ("u", "v"))
    assert as_table({"a": 1.5, "b": "u"}).rows == 1
    matrix = np.arange(6.0).reshape(3, 2)
    assert np.shares_memory(as_table(matrix)["x2"].values, matrix)
    assert as_table([[1, "u"], [2.5, "v"]])["x1"].values.tolist() == [1, 2.5]
    assert as_table([[0, "u"]], {"a": "number", "b": "category"})["b"].levels == ("u",)
    for bad in ({"a": [1], "b": [1, 2]}, [[1], [1, 2]], [1, 2], None):
        with pytest.raises(BpdeskError):
            as_table(bad)


def test_a_data_frame():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {"n": pandas.array([1, None], "Int64"), "t": pandas.to_datetime(["2024-01-31", None]), "c": ["u", None]}
    )
    assert [(each.kind, each.text(0), each.missing) for each in as_table(frame).columns] == [
        ("number", "1", 1),
        ("date", "2024-01-31", 1),
        ("category", "u", 1),
    ]


def test_a_unit_after_some_numbers_is_converted_to_that_of_the_heading():
    table = read_text("power (W),heat (°C)\n900,40\n1400W,50℃\n1.2 kW,60\n3 m,70\n800,80\n700,90\n")
    assert [table["power (W)"].text(row) for row in range(4)] == ["900", "1400", "1200", "3 m"]
    assert table["heat (°C)"].values[1] == 50


def test_not_added_is_0_among_amounts_and_a_category_among_names():
    doses, kinds = ["未加", "未加", "1", "未加", "2", "1"] * 3, ["未加", "A", "B"] * 6
    text = "dose,kind,y\n" + "".join(f"{dose},{kinds[row]},{row}.5\n" for row, dose in enumerate(doses))
    table = read_text(text)
    assert table["dose"].values.tolist() == [0, 0, 1, 0, 2, 1] * 3 and set(table["kind"].levels) == set(kinds)
    assert "未加" in read_text(text, expected={"dose": "category"})["dose"].levels


def test_a_ditto_mark_is_the_cell_above():
    table = read_text("mix,heat,y\nA,150,1\n同上,同上,2\n〃,同上,3\nB,170,4\nB,160,5\nA,165,6\n")
    assert table["heat"].values.tolist() == [150, 150, 150, 170, 160, 165] and table["mix"].levels == ("A", "B")


@pytest.mark.parametrize(
    ("name", "codes", "kind"),
    [("聚醚牌号", (635, 4110), "category"), ("grade", (30, 40), "number"), ("speed", (635, 4110), "number")],
)
def test_the_numbers_of_products_are_categories(name, codes, kind):
    table = read_text(f"{name},y\n" + "".join(f"{codes[row % 2]},{row}.5\n" for row in range(12)))
    assert table[name].kind == kind


def test_a_scatter_after_some_numbers_is_dropped():
    assert read_text("x,y\n1,7.5\n2,77.7 ± 0.6\n3,8\n")["y"].values.tolist() == [7.5, 77.7, 8]


def test_days_with_one_letter_are_numbers_under_the_name_of_a_time():
    table = read_text("龄期,mix,y\n" + "".join(f"{age}d,{age}d,{age}.5\n" for age in (7, 14, 28, 7)))
    assert (table["龄期"].values.tolist(), table["龄期"].unit, table["mix"].kind) == ([7, 14, 28, 7], "d", "category")


def test_room_temperature_is_a_number_only_among_temperatures():
    table = read_text("cure (°C),cure (K),site,y\n" + "RT,室温,RT,1\n60,333,A,2\n80,353,B,3\n" * 3)
    assert [table[name].text(0) for name in table.names[:3]] == ["25", "298.15", "RT"]


def test_a_remark_after_a_number_is_dropped_unless_it_voids_the_number():
    cells = ["7.1(内聚)", "30.4（复测）", "6*", "9(作废)", "2(kW)", *"123456"]
    table = read_text("x,y\n" + "".join(f"{row},{cell}\n" for row, cell in enumerate(cells)))
    np.testing.assert_array_equal(table["y"].values[:5], [7.1, 30.4, 6, np.nan, np.nan])


def test_a_footnoted_class_is_that_class():
    table = read_text(
        "x,y\n" + "".join(f"{row},{y}\n" for row, y in enumerate(["Strong*", *["Strong", "A*", "A"] * 3]))
    )
    assert set(table["y"].levels) == {"Strong", "A*", "A"}


def test_a_header_of_two_rows_may_end_in_remarks_that_no_row_has():
    rows = "".join(f"EP-{row},{row}.5,{row % 3},{9 - row},{row % 4},\n" for row in range(9))
    table = read_text("编号,配方,,测试结果,,备注\n,锌,云母,盐雾,粘度,\n" + rows)
    assert table.names[:5] == ("编号", "配方 锌", "配方 云母", "测试结果 盐雾", "测试结果 粘度")


@pytest.mark.parametrize("swapped", [True, False])
def test_dates_that_a_spreadsheet_half_converted_are_put_right(tmp_path, swapped):
    days = np.datetime64("2025-01-01") + np.arange(100)
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "mm/dd/yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Date", "flow"])
        for row, day in enumerate(days.tolist(), 1):
            stored = day.replace(month=day.day, day=day.month) if swapped and day.day <= 12 else day
            sheet.write_row(row, 0, [stored if day.day <= 12 else day.strftime("%d/%m/%Y"), row + 0.5])
    np.testing.assert_array_equal(read_table(tmp_path / "a.xlsx")["Date"].values, days.astype("M8[s]").astype(float))


@pytest.mark.parametrize(
    ("ratios", "numbers"),
    [("1:10 1:20 1：35", [10, 20, 35]), ("10:1 20:1 2.5:1", [10, 20, 2.5]), ("2:1 1:1 1:2", None), ("1:1 1:2", None)],
)
def test_ratios_to_one_are_numbers(ratios, numbers):
    column = typed_column("料液比", ratios.split())
    assert (column.values.tolist() if column.kind == "number" else None) == numbers
    assert typed_column("料液比", ["1:25"], "number").values.tolist() == [25]


@pytest.mark.parametrize(("cells", "classes"), [("Yes yes YES Y No no N No", 2), ("是 否 Y 0", 2), ("N No Y Co", 4)])
def test_the_spellings_of_yes_and_no_are_two_classes(cells, classes):
    assert len(typed_column("failed", cells.split() * 3).levels) == classes


@pytest.mark.parametrize(("total", "rows"), [(78, 24), (6.5, 26)])
def test_a_years_row_may_have_a_mean_beside_its_sum(total, rows):
    year = "".join(f"Y,{month}月,{month + 0.5},{month}\n" for month in range(1, 13)) + f",全年,7,{total}\n"
    lines = year.replace("Y", "2023年") + year.replace("Y", "2024年") + "2025年,1月,1.5,1\n"
    assert read_text("年份,月份,气温,供气量\n" + lines).rows == rows + 1


@pytest.mark.parametrize("label", ["Q{}", "Q{} total", "{}季度", "第{}季度", "小计"])
def test_the_quarters_subtotals_and_the_years_total_are_no_months(label):
    lines = ["year,month,y"]
    for year in (2023, 2024, 2025):
        for month in range(1, 13):
            lines.append(f"{year},{month}月,{100 + month}")
            lines += [f"{year},{label.format(month // 3)},{297 + 3 * month}"] * (month % 3 == 0)
        lines.append(f"{year},全年,1278")
    assert read_text("\n".join(lines))["y"].values.tolist() == list(range(101, 113)) * 3


def test_a_table_of_quarters_keeps_them_and_loses_its_total():
    lines = [f"Q{1 + row % 4},{row}" for row in range(12)]
    assert read_text("\n".join(["quarter,y", *lines, "Total,66"])).rows == 12


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        ("2026年1月 2月 3月 2025年10月 11月 12月", "2025-12-01"),
        ("2026年2月 1月 2025年12月 11月 10月", "2025-10-01"),
        ("3月 2月 2026年1月 12月 11月 2025年10月", "2025-10-01"),
        ("2025年10月 11月 12月 1月 2月", "2月"),
    ],
)
def test_a_year_that_is_typed_once_dates_its_months(cells, last):
    assert typed_column("月份", cells.split()).text(len(cells.split()) - 1) == last


def test_samples_named_like_periods_count_in_their_total():
    lines = [f"{name},{row},{row**2}" for row, name in enumerate(["A1", "A2", "B1", "B2", "C1", "C2", "H1", "H2"])]
    assert read_text("\n".join(["mix,x,y", *lines, "Total,28,140"])).rows == 8


def test_a_rarer_unit_goes_into_the_commonest():
    read = column(["150 °C", "392 °F", "170 °C"])[0]
    assert (read.values.round(6).tolist(), read.unit) == ([150, 200, 170], "°C")


def test_room_temperature_needs_no_unit_under_the_name_of_a_temperature():
    assert column(["RT", "60", "80"], "cure temp")[0].values[0] == 25


@pytest.mark.parametrize(
    ("name", "others", "value"), [("x", "9500", 12000), ("x", "1.5", np.nan), ("x (万)", "300", np.nan)]
)
def test_ten_thousands_are_read_among_numbers_of_their_size(name, others, value):
    np.testing.assert_equal(column(["1.2万", others, others], name)[0].values[0], value)


def test_readings_in_one_cell_are_averaged_but_not_two_ages_or_a_fraction():
    means = np.arange(20, 40, 2)
    readings = [f"{mean + (-1) ** row}/{mean - (-1) ** row}" for row, mean in enumerate(means)]
    assert column(readings)[0].values.tolist() == column([readings[0], *means[1:]])[0].values.tolist() == list(means)
    assert column([f"{mean}/{mean + 4}" for mean in means])[0].kind == "category"
    assert np.isnan(column(["3/4", *means / 20])[0].values[0])


@pytest.mark.parametrize(
    ("name", "cells", "value"),
    [("dose (%) KCl", ["0.8%"], 0.8), ("dose", ["0.8%", "0.4", "0.9"], 0.8), ("dose", ["60%", "0.4", "0.9"], 0.6)],
)
def test_a_percentage_takes_the_scale_of_its_column(name, cells, value):
    assert column(cells, name)[0].values[0] == value


@pytest.mark.parametrize("gap", ["", ","])
def test_panels_under_the_same_headings_are_stacked(gap):
    rows = [f"{row},{'ab'[row % 2]},{row**2}" for row in range(1, 14)]
    lines = [f"no,kind,y,{gap}no,kind,y", *map(f",{gap}".join, zip(rows[:7], [*rows[7:], ",,"], strict=True))]
    try:
        table = read_text("\n".join(lines))
    except AmbiguousFile as question:
        table = read_text("\n".join(lines), question.choices[-1].options)
    assert [",".join(each.text(row) for each in table.columns) for row in range(table.rows)] == rows


def test_the_channels_of_one_record_are_no_panels():
    assert read_text("t,v,t,v\n" + "".join(f"{t},{t**2},{t},{t**3}\n" for t in range(9))).rows == 9


@pytest.mark.parametrize("inline", [False, True])
def test_a_power_that_is_raised_by_its_font_is_a_power(tmp_path, inline):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"constant_memory": inline}) as book:
        sheet, raised = book.add_worksheet(), book.add_format({"font_script": 1})
        sheet.write_row(0, 0, ["n", "y"])
        for row, (base, power) in enumerate([("10", "7"), ("10", "10"), ("6.9×10", "-3")], 1):
            sheet.write(row, 0, row)
            sheet.write_rich_string(row, 1, base, raised, power)
    assert read_table(tmp_path / "a.xlsx")["y"].values.tolist() == [1e7, 1e10, 6.9e-3]


def test_dates_with_points_may_have_a_short_year_and_a_short_day():
    column = read_text("日期,y\n" + "".join(f"24.6.{day},{day}\n" for day in range(1, 31)))["日期"]
    assert [column.text(row) for row in range(30)] == [f"2024-06-{day:02}" for day in range(1, 31)]


def test_letters_of_significance_may_be_capitals():
    assert read_text("x,y\n1,6.5±0.2Bc\n2,7.5±0.1 a\n")["y"].values.tolist() == [6.5, 7.5]


@pytest.mark.parametrize(("heading", "code"), [("y", "read_as_numbers"), ("y (110℃/1500℃)", "several_numbers")])
def test_results_under_two_conditions_are_not_averaged_as_readings_are(heading, code):
    table = read_text(f"x,{heading}\n" + "".join(f"{n},{90 + 5 * n}.5/{90 + 5 * n + n % 3}.1\n" for n in range(12)))
    assert [note.code for note in table.notes] == [code]
    assert (table[heading].kind == "number") == (heading == "y")


@pytest.mark.parametrize("label", ["{}月合计", "本月小计", "2024年{}月份合计", "Month {} total", "Line A subtotal"])
def test_a_subtotal_may_say_what_it_is_of(label):
    lines = ["day,x,y"]
    for month in (1, 2, 3):
        lines += [f"2024-0{month}-0{day},{day},{day * month}" for day in range(1, 6)]
        lines.append(f"{label.format(month)},15,{15 * month}")
    assert read_text("\n".join(lines)).rows == 15


def test_samples_whose_names_end_like_a_summary_stay():
    lines = [
        f"{name},{row % 3 + 1},{row**2}" for row, name in enumerate(["A", "B", "C", "B mean", "D", "E total", "F"])
    ]
    assert read_text("\n".join(["mix,x,y", *lines])).rows == 7


@pytest.mark.parametrize("form", ["{}′{}″", "{}分{}秒", "{}m {}s"])
def test_minutes_and_seconds_are_minutes(form):
    read = typed_column("t90", [form.format(*each) for each in ((10, 30), (6, 15), (75, 6))])
    assert (read.values.tolist(), read.unit) == ([10.5, 6.25, 75.1], "min")


@pytest.mark.parametrize(
    ("name", "cells", "values", "unit"),
    [
        ("height", ["5′9″", "28'-6\"", "12 ft 3 in"], [5.75, 28.5, 12.25], "ft"),
        ("dip", ["57°30'", "8°7′30″", "12度15分"], [57.5, 8.125, 12.25], "°"),
        ("flow", ["12 1/4", "14", "9 3/8"], [12.25, 14, 9.375], ""),
        ("Mix time (m:ss)", ["2:30", "1:15", "3:45"], [2.5, 1.25, 3.75], "min"),
    ],
)
def test_a_whole_and_its_parts_are_one_number(name, cells, values, unit):
    read = typed_column(name, cells)
    assert (read.values.tolist(), read.unit) == (values, unit)


@pytest.mark.parametrize(("other", "value"), [("not timed", np.nan), ("1:02:30", 62.5), ("5:00", 5)])
def test_no_other_cell_changes_what_minutes_and_seconds_mean(other, value):
    read = typed_column("Mixing time (mm:ss)", ["4:30", "1:15", "2:00", "3:45", "10:06", other])
    assert read.values == pytest.approx([4.5, 1.25, 2, 3.75, 10.1, value], nan_ok=True)


@pytest.mark.parametrize(
    "form", ["2025年1月{}日 星期三", "2025-01-0{}（周三）", "Wed, {} Jan 2025", "2025/1/{} Wednesday"]
)
def test_a_date_may_have_its_weekday(form):
    read = typed_column("date", [form.format(day) for day in (1, 8)])
    assert (read.kind, read.text(1)) == ("date", "2025-01-08")


def test_a_negative_power_may_have_lost_its_raising():
    assert typed_column("k", ["2.84×10-5", "1.5 × 10-7"]).values.tolist() == [2.84e-5, 1.5e-7]
    assert typed_column("size", ["20×30-2", "15×15-3"]).kind == "category"


def test_signatures_under_columns_of_text_are_no_sample():
    lines = [f"P{n},{n + 20},{'卵石' if n % 2 else '砂岩'},{n % 4},{100 * n}" for n in range(12)]
    assert read_text("\n".join(["桩号,桩长,持力层,桩径,承载力", *lines, "制表：张工,,审核：李工,,"])).rows == 12

"""Checks find what was planted, leave honest tables alone, and their remedies work."""

import numpy as np
import pytest

from bpdesk.data.checks.giveaways import giveaways
from bpdesk.data.checks.problems import find_problems
from bpdesk.data.conversions import conversions
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import as_table, read_table, read_text
from bpdesk.data.summary import correlations, summarise

A, B, C, NOISE = np.random.default_rng(0).normal(50, 10, (4, 200)).round(2)


def with_roles(**columns):
    table = as_table(columns)
    return table, propose_roles(table, ["y"])


def with_cells(values, rows, value):
    cells = values.astype(object)
    cells[rows] = value
    return cells.tolist()


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ({"y": A + B}, ("a", "b")),
        ({"y": A - 0.003 * C}, ("a",)),
        ({"y": (0.3 * A - 2 * B + C).round(1), "near": A + B + NOISE / 5}, ("a", "b", "c")),
        ({"y": with_cells(A + B, [3, 90], 7)}, ("a", "b")),
        ({"y": NOISE, "psi": with_cells((NOISE * 145.04).round(), slice(150), None), "k": NOISE + 273}, ("psi", "k")),
        ({"y": np.where(A > 50, "pass", "fail")}, ("a",)),
        ({"y": list("uvwu") * 50, "code": list("ABCA") * 50}, ("code",)),
        ({"y": A + B + NOISE / 20}, ()),
        ({"y": A * B + NOISE}, ()),
        ({"y": np.where(A + NOISE > 100, "pass", "fail")}, ()),
    ],
)
def test_giveaways(columns, names):
    found = giveaways(*with_roles(a=A, b=B, c=C, **columns))
    assert [finding.columns for finding in found] == ([names] if names else [])


def test_many_inputs_on_few_rows_fit_by_chance_but_give_nothing_away():
    inputs = np.random.default_rng(1).normal(size=(400, 60))
    columns = {f"x{index}": values for index, values in enumerate(inputs)}
    assert not giveaways(*with_roles(**columns, y=inputs[0] + NOISE[:60] / 200))


def test_in_the_water_file_demand_is_the_sum_of_the_two_plants(shared_data):
    table = read_table(shared_data / "wild" / "water_supply_title_merged.xls")
    assert giveaways(table, propose_roles(table, [table.names[1]]))[0].columns == table.names[4:]


@pytest.mark.parametrize(
    ("column", "code", "rows"),
    [
        (np.full(200, 7.0), "constant_inputs", []),
        (A, "repeated_columns", []),
        (with_cells(B, [4, 9], -200), "sentinel", [4, 9]),
        (with_cells(B, [5], 9999), "sentinel", [5]),
        (with_cells(B, [6], 51234.5), "wild_values", [6]),
        (with_cells(B, slice(150), None), "mostly_missing", []),
    ],
)
def test_a_planted_fault_is_found_and_its_remedy_removes_it(column, code, rows):
    table, roles = with_roles(a=A, x=column, y=NOISE)
    finding = find_problems(table, roles)[0]
    assert (finding.message.code, finding.columns, finding.rows.tolist()) == (code, ("x",), rows)
    assert {each.message.code for each in find_problems(*finding.remedy.apply(table, roles))} <= {"missing_inputs"}


def test_an_honest_table_has_no_findings():
    levels = [-1, 0, 1, 2, 3, 4, 5, 6] * 25
    assert not find_problems(
        *with_roles(a=A, coded=levels, purity=with_cells(A / 2 + 60, [0], 99.9), mix=["S1", "S2"] * 100, y=NOISE)
    )


def test_repeats_are_excluded_unless_they_are_of_another_day():
    table, roles = with_roles(a=[1, 2, 1, 3, 2], y=[5, 6, 5, 7, 9])
    assert find_problems(table, roles)[0].remedy.apply(table, roles)[1].excluded == {2}
    assert not find_problems(*with_roles(day=["2024-01-01", "2024-01-02", "2024-01-03"], a=[1, 2, 1], y=[5, 6, 5]))


def test_text_among_numbers_and_blanks_are_pointed_out():
    findings = find_problems(*with_roles(f=["10k", "1M", "10k", "1M"], t=[1, "~2", 3, 5], y=[1, 2, 4, None]))
    assert [(each.message.code, each.converts) for each in findings] == [
        ("numbers_as_text", True),
        ("unread_cells", True),
        ("missing_inputs", False),
        ("no_target", False),
    ]


def test_summaries_agree_with_numpy():
    table = as_table({"a": with_cells(A, slice(30), None), "b": A + B + 1e9, "k": np.ones(200)})
    r = correlations(table.columns, np.arange(200))
    assert r[0, 1] == pytest.approx(np.corrcoef(A[30:], (A + B)[30:])[0, 1]) and np.isnan(r[2]).all()
    summary = summarise(table["a"])
    assert (summary.missing, summary.bars.tolist()) == (30, np.histogram(A[30:], 20)[0].tolist())


def test_a_text_among_numbers_is_named_once_and_converts_by_its_brackets():
    cells = ["10k" if row == 5 else "microwave (3.5G)" if row in (2, 7, 9) else row * 7 % 11 for row in range(20)]
    table = read_text("y,f\n" + "".join(f"{row**2},{cell}\n" for row, cell in enumerate(cells)))
    (finding,) = (each for each in find_problems(table, propose_roles(table)) if each.message.code == "unread_cells")
    assert "“microwave (3.5G)” at B4, “10k” at B7 (4 cells in all)" in str(finding.message)
    assert conversions(table["f"])[0].column.values[[2, 5]].tolist() == [3.5e9, 1e4]


def test_two_units_in_a_column_are_found_and_mended_but_a_wide_range_is_not():
    slipped = np.where(np.arange(200) < 30, B / 1000, B)
    table, roles = with_roles(a=A, wide=np.exp(C / 3), apart=np.where(C > 50, A + 2e4, A), y=slipped)
    [finding] = [each for each in find_problems(table, roles) if each.message.code == "mixed_units"]
    assert finding.columns == ("y",) and finding.rows.tolist() == list(range(30))
    assert finding.remedy.apply(table, roles)[0]["y"].values == pytest.approx(B)


@pytest.mark.parametrize("average", [np.mean, np.median])
@pytest.mark.parametrize("target", ["all", "r3"])
def test_readings_and_their_rounded_average_give_each_other_away(average, target):
    readings = (3 * A + np.random.default_rng(1).normal(0, 2, (3, 200))).round()
    columns = {"b": B, **dict(zip(["r1", "r2", "r3"], readings, strict=True))}
    table = as_table({**columns, "all": average(readings, axis=0).round()})
    [finding] = giveaways(table, propose_roles(table, [target]))
    assert {*finding.columns, target} == {"r1", "r2", "r3", "all"}
    assert not giveaways(as_table(columns), propose_roles(as_table(columns), ["r3"]))


@pytest.mark.parametrize("name", ["判定", "Pass/Fail"])
def test_a_verdict_on_the_results_can_be_the_target_but_is_no_input(name):
    table = as_table({"a": A, "hardness": B, name: np.where(B > 50, "good", "bad").tolist()})
    assert propose_roles(table).targets == (name,) and propose_roles(table, ["hardness"]).inputs == ("a",)


@pytest.mark.parametrize(
    ("names", "leaks"),
    [
        (("强度/MPa 1#", "强度/MPa 2#", "强度/MPa 平均"), True),
        (("Load rep 1 (N)", "Load rep 2 (N)", "Load rep 3 (N)"), True),
        (("T1", "T2", "T3"), False),
        (("strength 7d", "strength 14d", "strength mean"), False),
    ],
)
def test_another_specimen_of_a_target_is_no_input(names, leaks):
    table = as_table({"b": B, **dict(zip(names, A + np.random.default_rng(1).normal(0, 2, (3, 200)), strict=True))})
    roles = propose_roles(table, names[2:])
    assert roles.inputs == (("b",) if leaks else ("b", *names[:2]))
    found = giveaways(table, roles.assign("input", *names[:2]))
    assert [finding.columns for finding in found] == [names[:2]] * leaks


def test_a_duration_is_read_or_converted_in_the_columns_own_unit():
    table = read_text("time (min),y\n30,1\n2h30min,2\n1小时5分,3\n45,4\n1:30:00,5\n5:36,6\n60,7\n90,8\n75,9\n")
    assert table["time (min)"].values[:3].tolist() == [30, 150, 65]
    assert conversions(table["time (min)"])[0].preview == (("1:30:00", "90", 1), ("5:36", "", 1))


@pytest.mark.parametrize(("empty", "found"), [(np.arange(200) % 4 > 0, 1), (NOISE > 50, 0)])
def test_settings_that_are_written_once_for_a_batch_are_filled_from_above(empty, found):
    table, roles = with_roles(a=np.where(empty, np.nan, A), b=np.where(empty, np.nan, B), y=C)
    findings = [each for each in find_problems(table, roles) if each.message.code == "written_once"]
    assert [each.remedy.apply(table, roles)[0]["b"].values.tolist() for each in findings] == [
        B[::4].repeat(4).tolist()
    ] * found


def test_all_the_columns_under_a_heading_of_results_are_targets():
    table = as_table({"a": A, "b": B, "测试结果 保持率": C, "测试结果 内阻": NOISE})
    assert propose_roles(table).targets == table.names[2:]


def test_a_column_that_is_empty_for_just_one_class_gives_it_away():
    result = np.array(["sound", "crack", "pore"])[np.digitize(A, [48, 55])]
    for blank, names in ((result == "sound", [("repair",)]), (C < 48, [])):
        table, roles = with_roles(b=B, repair=with_cells(NOISE, blank, None), y=result.tolist())
        assert [finding.columns for finding in giveaways(table, roles)] == names


def test_a_setting_that_is_written_three_times_stays_an_input_and_is_named():
    table, roles = with_roles(a=A, heat=[75 + row // 67 if row % 67 == 0 else None for row in range(200)], y=NOISE)
    assert "heat" in roles.inputs and "written_once" in [each.message.code for each in find_problems(table, roles)]


def weighings(rows=60):
    random = np.random.default_rng(2)
    dry, dose, days = random.normal(25, 2, rows), random.choice([0.8, 1, 1.2], rows), random.choice([28, 35, 42], rows)
    wet, sunk = dry + random.normal(6, 0.8, rows), 0.6 * dry + random.normal(0, 0.3, rows)
    return {"dose": dose, "days": days, "dry": dry.round(1), "wet": wet.round(1), "sunk": sunk.round(1)}, random


@pytest.mark.parametrize(
    ("formula", "digits", "operands"),
    [
        (lambda dry, wet, **_: (wet - dry) / 14, 2, {"dry", "wet"}),
        (lambda dry, wet, days, **_: 1000 * (wet - dry) / days, 0, {"dry", "wet", "days"}),
        (lambda dry, wet, sunk, **_: 100 * (wet - dry) / (wet - sunk), 1, {"dry", "wet", "sunk"}),
        (lambda dry, wet, sunk, **_: dry / (wet - sunk), 2, {"dry", "wet", "sunk"}),
    ],
)
def test_a_rounded_result_of_a_difference_is_given_away_but_a_measured_one_is_not(formula, digits, operands):
    columns, random = weighings()
    exact = formula(**columns)
    [finding] = giveaways(*with_roles(**columns, y=exact.round(digits)))
    assert set(finding.columns) == operands
    measured = exact + random.normal(0, 0.3 * exact.std(), len(exact))
    assert not giveaways(*with_roles(**columns, y=measured.round(digits)))


@pytest.mark.parametrize("other_scale", [lambda celsius: 1.8 * celsius + 32, lambda celsius: celsius + 273.15])
def test_two_scales_of_temperature_are_found_and_mended_but_two_real_ranges_are_not(other_scale):
    celsius, odd = 37.0 + np.arange(200) % 10, np.arange(200) < 30
    mixed = np.where(odd, other_scale(celsius), celsius)
    table, roles = with_roles(**{"Oven (°C)": mixed, "Curing temp": celsius + 30 * odd, "Speed": mixed + 0.1, "y": B})
    [finding] = [each for each in find_problems(table, roles) if each.message.code == "mixed_units"]
    assert finding.columns == ("Oven (°C)",) and finding.rows.tolist() == list(range(30))
    assert finding.remedy.apply(table, roles)[0]["Oven (°C)"].values == pytest.approx(celsius)


@pytest.mark.parametrize("once", [False, True])
@pytest.mark.parametrize("is_mean", [True, False])
def test_specimens_in_rows_of_their_own_give_their_mean_away(once, is_mean):
    random = np.random.default_rng(0)
    specimens = A[:20, None] + random.normal(0, 1, (20, 3))
    stated = np.repeat(specimens.mean(axis=1) if is_mean else A[:20], 3).round(1)
    stated[once & (np.arange(60) % 3 > 0)] = np.nan
    _, roles = with_roles(b=B[:20].repeat(3), single=specimens.ravel().round(1), y=stated)
    assert ("single" in roles.inputs) != is_mean


def test_a_measurement_that_was_read_as_names_is_pointed_out():
    lines = [f"{n}-{n % 3},{n * 7 % 11},{n % 5},{n}.{n % 7}{'kM'[n % 2]}" for n in range(40)]
    table = read_text("\n".join(["Mix,x,y,Cycles", *lines]))
    found = [each for each in find_problems(table, propose_roles(table)) if each.converts]
    assert [(each.message.key, each.columns) for each in found] == [("numbers_as_text.label", ("Cycles",))]


def test_an_input_that_mostly_equals_the_target_gives_it_away_but_the_last_reading_does_not():
    [finding] = giveaways(*with_roles(b=B, load=np.where(C > 48, A, A * 1.5), y=A))
    assert finding.columns == ("load",)
    slow = A[:50].repeat(4)
    assert not giveaways(*with_roles(b=B, before=np.roll(slow, 1), earlier=np.roll(slow, 2) + 0.0, y=slow))


@pytest.mark.parametrize("with_mean", [True, False])
def test_no_repeat_at_the_end_of_a_table_is_proposed_as_an_input(with_mean):
    readings = (A + np.random.default_rng(1).normal(0, 1, (3, 200))).round(1)
    columns = {"b": B, "c": C, **{f"Gloss {n}": each for n, each in enumerate(readings, 1)}}
    roles = propose_roles(as_table(columns | ({"Mean": readings.mean(axis=0).round(1)} if with_mean else {})))
    assert roles.inputs == ("b", "c")
    assert roles.targets == (("Mean",) if with_mean else ("Gloss 1", "Gloss 2", "Gloss 3"))


def test_earlier_values_of_a_series_stay_inputs():
    walk = np.cumsum(NOISE - 50) + 500
    lags = {f"flow {n}": walk[n : n + 190] for n in (1, 2, 3)}
    assert "flow 2" in propose_roles(as_table({"b": B[:190], "c": C[:190], **lags})).inputs

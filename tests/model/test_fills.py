"""An empty input counts as 0 where the table shows that it means “not added”, and only there."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.data.reading import typed_column
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import without_inputs
from bpdesk.data.splits import Split
from bpdesk.data.table import Column
from bpdesk.export.context import export_context
from bpdesk.model.fills.finding import find_fills
from bpdesk.model.tasks.forecast.series import read_series


def tablets(empty, seed=0, rows=80):
    """Simulated. `empty(binder, random)` gives the true amounts and the cells that are left empty."""
    random = np.random.default_rng(seed)
    force, filler = random.uniform(0, 1, (2, rows))
    binder, gone = empty(random.uniform(2, 5, rows), random)
    time = binder + 2 * force - filler + random.normal(0, 0.1, rows)
    return {"binder": np.where(gone, np.nan, binder), "force": force, "filler": filler, "time": time}


def not_added(binder, random):
    gone = random.random(len(binder)) < 0.3
    return binder * ~gone, gone


def fills_of(columns):
    *inputs, target = (Column(name, "number", values) for name, values in columns.items())
    return find_fills(inputs, target.values[:, None], np.arange(len(target.values)))


def test_cells_that_were_lost_by_chance_keep_the_median():
    lost = (tablets(lambda binder, random: (binder, random.random(80) < 0.3), seed) for seed in range(40))
    assert sum(bool(fills_of(columns)) for columns in lost) <= 2


def test_of_two_inputs_that_are_empty_together_the_one_that_matters_is_filled():
    columns = tablets(not_added)
    soak = np.random.default_rng(1).uniform(60, 80, 80) + 0 * columns["binder"]
    assert fills_of({"soak": soak, **columns}) == {"binder": 0}


@pytest.mark.parametrize("kinds", [2, 3])
def test_ingredients_that_replace_each_other_count_as_0_but_sensors_that_drop_out_do_not(kinds):
    for seed in range(5):
        random = np.random.default_rng(seed)
        amounts, force = random.uniform(8, 20, (kinds, 60)), random.uniform(0, 1, 60)
        used = random.integers(kinds, size=60) == np.arange(kinds)[:, None]
        noise = 5 * force + random.normal(0, 0.5, 60)
        oils = dict(zip("abc", np.where(used, amounts, np.nan), strict=False))
        assert fills_of({**oils, "force": force, "y": (amounts * used).sum(axis=0) + noise}) == dict.fromkeys(oils, 0)
        sensors = dict(zip("abc", np.where(random.random(amounts.shape) < 0.2, np.nan, amounts), strict=False))
        assert not fills_of({**sensors, "force": force, "y": amounts.sum(axis=0) + noise})


@pytest.mark.parametrize(("name", "every"), [("化成温度 (℃)", None), ("Cure (°C)", None), ("dose", 4)])
def test_a_temperature_or_a_setting_written_once_for_a_batch_is_never_0(name, every):
    random = np.random.default_rng(0)
    gone = np.arange(80) % every > 0 if every else random.random(80) < 0.3
    setting = np.where(gone, np.nan, random.choice([25.0, 35, 45], 80))
    assert fills_of({name: setting, **tablets(not_added)}) == {"binder": 0}


def test_cells_above_a_scale_count_as_its_top():
    columns = tablets(lambda binder, _: (binder, binder > 4.2))
    assert fills_of(columns) == {"binder": np.nanmax(columns["binder"])}


@pytest.mark.parametrize(("added", "fills"), [(0, {"c": 0}), (1, {})])
def test_a_mixture_tells_an_absent_part_from_an_unknown_one(added, fills):
    random = np.random.default_rng(0)
    b, c = random.uniform(5, 30, (2, 20)).round(1)
    c[:2] *= added
    a = 100 - b - c
    c[:2] = np.nan
    assert fills_of({"a": a, "b": b, "c": c, "y": random.normal(size=20)}) == fills


@pytest.mark.parametrize("suffix", [".py", ".c", ".m", ".xlsx"])
def test_an_ingredient_that_was_not_added_counts_as_0_and_no_tick_as_no(make_table, train, suffix, tmp_path):
    if program := missing_program(suffix):
        pytest.skip(f"{program} is not installed")
    columns, coated = tablets(not_added), np.arange(80) % 3 == 0
    columns["time"] += coated
    run = train(make_table(coated=np.where(coated, "√", "").tolist(), **columns), "time", hidden=1)
    assert any("count as 0" in str(note) for note in run.notes)
    new = make_table(coated=["√", ""], binder=[np.nan, 3.5], force=[0.5, 0.5], filler=[0.5, 0.5])
    outputs = run.model.predict(new).outputs
    assert outputs[:, 0] == pytest.approx([1.5, 4], abs=0.2)
    cases = [["√", None, 0.5, 0.5], [None, 3.5, 0.5, 0.5]]
    [found] = run_exports(suffix, [(export_context(run, "tablet"), cases)], tmp_path)
    assert found.outputs == pytest.approx(outputs)


def test_a_forecast_takes_a_day_without_a_discount_as_0(make_table):
    random = np.random.default_rng(0)
    discount = random.choice([0.0, 10, 20], 120, p=[0.6, 0.2, 0.2])
    units = 500 + 8 * discount + random.normal(0, 15, 120)
    table = make_table(discount=np.where(discount, discount, np.nan), units=units)
    series, _ = read_series(table, Roles({"discount": "input", "units": "target"}))
    assert series.values[:, 1].tolist() == discount.tolist()


def test_a_result_without_any_input_is_no_sample(make_table, train):
    columns = tablets(lambda binder, _: (binder, False), rows=30)
    columns = {name: np.append(values, 5.5 if name == "time" else np.nan) for name, values in columns.items()}
    run = train(make_table(**columns), "time", hidden=1)
    assert np.flatnonzero(run.split == Split.UNUSED).tolist() == [30]
    assert any(note.code == "without_inputs" and "row 31" in str(note) for note in run.notes)


def test_a_row_without_inputs_is_a_control_where_every_input_is_optional():
    a, b = (Column(name, "number", np.array(values * 5)) for name, values in [("a", [1, np.nan]), ("b", [np.nan, 2])])
    a.values[0] = np.nan
    assert not len(without_inputs([a, b]))
    assert without_inputs([a, replace(b, values=np.append(np.nan, np.arange(9.0)))]).tolist() == [0]


@pytest.mark.parametrize(
    ("name", "dry", "fills"), [("日降雨量(mm)", np.nan, 1), ("日降雨量(mm)", 0, 0), ("level", np.nan, 0)]
)
def test_rain_that_is_never_0_is_0_where_it_is_empty(name, dry, fills):
    random = np.random.default_rng(0)
    rain = np.where(random.random(100) < 0.6, dry, random.exponential(10, 100))
    rain[::3] = np.nan
    assert fills_of({name: rain, "y": random.normal(size=100)}) == ({name: 0} if fills else {})


@pytest.mark.parametrize(("given", "future"), [([np.nan] * 2, [np.nan] * 2), ([np.nan, 9], [0, 9])])
def test_future_rain_is_0_only_beside_some_that_is_given(make_table, given, future):
    random = np.random.default_rng(0)
    rain = np.where(random.random(100) < 0.7, np.nan, random.exponential(10, 100))
    table = make_table(rain=np.append(rain, given), flow=np.append(random.normal(size=100), [np.nan] * 2))
    series, _ = read_series(table, Roles({"rain": "input", "flow": "target"}))
    np.testing.assert_array_equal(series.values[:, 1], np.append(np.nan_to_num(rain), future))


def test_rain_is_unknown_while_a_remark_says_that_the_gauge_was_broken(make_table):
    random = np.random.default_rng(0)
    rain = np.where(random.random(100) < 0.7, np.nan, random.exponential(10, 100))
    rain[60:70] = np.nan
    table = make_table(
        rain=rain, flow=random.normal(size=100), note=[""] * 60 + ["雨量计故障"] * 10 + ["节日"] * 2 + [""] * 28
    )
    series, _ = read_series(table, Roles({"rain": "input", "flow": "target", "note": "ignored"}))
    assert np.flatnonzero(np.isnan(series.values[:, 1])).tolist() == list(range(60, 70))


@pytest.mark.parametrize(("text", "fill"), [("未检出", 0), ("<0.5", 1), (">50", 30)])
def test_an_input_beyond_what_could_be_measured_is_at_that_end(text, fill):
    column = typed_column("gas", [*map(str, range(1, 31)), text, text])
    assert find_fills([column], np.random.default_rng(0).normal(size=(32, 1)), np.arange(32)) == {"gas": fill}


@pytest.mark.parametrize(("kept", "least", "most"), [(0, 36, 40), (1, 0, 1)])
def test_three_empty_cells_of_a_strong_input_are_the_least_amount_unless_they_were_lost(kept, least, most):
    found = 0
    for seed in range(40):
        random = np.random.default_rng(seed)
        dose, heat = random.uniform(0.3, 4, (2, 80)).round(1)
        gone = np.arange(80) < 3
        y = 25 * np.where(gone, kept * dose, dose) - 12 * heat + random.normal(0, 5, 80)
        found += fills_of({"dose": np.where(gone, np.nan, dose), "heat": heat, "y": y}).get("dose", 2) < 0.6
    assert least <= found <= most

"""A unit that differs from training is converted or refused, however the rows come in."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import xlsxwriter

from bpdesk.analysis.context import typed_value
from bpdesk.core.errors import BpdeskError
from bpdesk.data.conversions import conversions
from bpdesk.data.edits import pasted, with_texts
from bpdesk.data.reading import ReadOptions, as_table, read_table, read_text
from bpdesk.data.units import scale_between, split_heading
from bpdesk.data.variables import Variable, raw_inputs
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.experiments import read_results, with_results
from bpdesk.project.file import save_project
from bpdesk.project.reloading import reloaded
from bpdesk.project.starting import new_project
from bpdesk.results.tables import predict_new_rows

DEPTH, ASH = np.random.default_rng(0).uniform(5, 60, (2, 30)).round(1)


def variable(name, unit="", high=60.0):
    return Variable(name, "number", 0.0, high, high / 2, unit=unit)


def matched(text, trained):
    table = read_text(text, expected={trained.name: "number", "b": "number"})
    return raw_inputs(table, [trained], read_cells=True).values[:, 0].tolist()


@pytest.fixture
def project(tmp_path):
    """y = depth + 2 * ash."""
    path = tmp_path / "train.csv"
    rows = "".join(f"{depth},{ash},{depth + 2 * ash:.1f}\n" for depth, ash in zip(DEPTH, ASH, strict=True))
    path.write_text("depth (mm),ash (%),y (MPa)\n" + rows, encoding="utf-8")
    project = new_project(read_table(path), path, ReadOptions())
    project = replace(project, settings=project.settings.changed(algorithm="lm", hidden=0))
    return project.with_run(start_training(project.table, project.roles, project.settings).finish().result())


@pytest.mark.parametrize(
    ("heading", "stem", "unit"),
    [
        ("Depth [mm]", "Depth", "mm"),
        ("强度（MPa）", "强度", "MPa"),
        ("cement_kg_m3", "cement", "kg_m3"),
        ("k (W/(m·K))", "k", "W/(m·K)"),
        ("Depth/mm", "Depth", "mm"),
        ("Tunability %", "Tunability", "%"),
        ("MgO_wt_pct", "MgO", "wt_pct"),
        ("strength (28d)", "strength (28d)", ""),
        ("COD_in", "COD_in", ""),
        ("a (2)", "a (2)", ""),
    ],
)
def test_headings(heading, stem, unit):
    assert split_heading(heading) == (stem, unit)


@pytest.mark.parametrize(
    ("given", "wanted", "two_becomes"),
    [
        ("cm", "mm", 20),
        ("MW", "mW", 2e9),
        ("KPa", "Mpa", 0.002),
        ("MM", "mm", 2),
        ("g/cm³", "kg_m3", 2000),
        ("N/mm2", "MPa", 2),
        ("℃", "K", 275.15),
        ("C", "F", 35.6),
        ("°C/min", "K/h", 120),
        ("W/m·K", "mW/(m K)", 2000),
        ("万吨", "吨", 20_000),
        ("元/千克", "元/吨", 2000),
        ("r/min", "rpm", 2),
        ("%", "ppm", 20_000),
        ("wt%", "%", 2),
        ("wt%", "vol%", None),
        ("kg", "mm", None),
        ("deg", "%", None),
        ("Hz", "rpm", None),
        ("HV", "HB", None),
        ("dB", "%", None),
        ("N_m", "N_mm", None),
        ("m**9**9**9", "m", None),
    ],
)
def test_conversions(given, wanted, two_becomes):
    scale = scale_between(given, wanted)
    assert (scale and scale.apply(np.array([2.0]))[0]) == (two_becomes and pytest.approx(two_becomes))


def test_a_difference_of_temperatures_has_no_offset():
    assert matched("temperature rise (K),b\n10,1\n", variable("temperature rise (°C)")) == [10]


@pytest.mark.parametrize("trained", [variable("depth (mm)"), variable("Depth", "mm"), variable("depth_mm")], ids=str)
@pytest.mark.parametrize(
    "text",
    [
        "DEPTH (CM),b\n0.7,1\n3,2\n",
        "DEPTH (cm),b\n0.7,1\n3,2\n",
        "depth,b\ncm,s\n0.7,1\n3,2\n",
        "Title\ndepth [m],b\n0.007,1\n0.03,2\n",
        "{name},b\n0.7 cm,1\n3 cm,2\n",
        "{name},b\n7,1\n0.03m,2\n",
        "{name},b\n7 mm,1\n3cm,2\n",
        "{name},b\n7,1\n30,2\n",
    ],
)
def test_headings_units_rows_and_cells_are_converted_or_refused(trained, text):
    text = text.format(name=trained.name)
    assert matched(text, trained) == [7, 30]
    if "cm" in text:
        with pytest.raises(BpdeskError, match="in kg here, but the model was trained on mm"):
            matched(text.replace("cm", "kg"), trained)


def test_letter_case_counts_in_a_unit_and_not_in_a_name():
    assert matched("POWER (mW),b\n2,1\n", variable("power (mW)")) == [2]
    assert matched("power (MW),b\n2,1\n", variable("power (mW)")) == [2e9]


def test_a_column_of_the_model_does_not_stand_in_for_its_namesake():
    with pytest.raises(BpdeskError, match="lacks"):
        raw_inputs(as_table({"t (h)": [1.0]}), [variable("t (h)"), variable("t (s)")])


@pytest.mark.parametrize(
    ("trained", "cell", "value"),
    [
        (variable("ash (%)"), "20%", 20),
        (variable("ash (%)"), "0.5%", 0.5),
        (variable("ash (%)"), "300%", 300),
        (variable("ash"), "20%", 20),
        (variable("ash", "%"), "20%", 20),
        (variable("ash (%)", high=0.8), "0.5%", 0.5),
        (variable("ash (%)", high=0.4), "20%", 0.2),
        (variable("ash", high=0.4), "20%", 0.2),
        (variable("ash (ppm)", high=900), "0.02%", 200),
    ],
)
def test_a_percentage_is_read_as_training_had_it(trained, cell, value):
    assert matched(f"{trained.name},b\n{cell},1\n", trained) == [value]
    assert typed_value(trained, cell) == value


def test_cells_that_a_workbook_formats_as_percentages(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("empty")
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["ash (%)", "share", "literal (%)", "plain (%)"])
        for column, code in enumerate(["0.0%", 9, '0.0"%"', "0.0"], 1):
            sheet.write_column(2, column, [0.2, 0.35], book.add_format({"num_format": code}))
    assert [each.values[0] for each in read_table(tmp_path / "a.xlsx").columns] == [20, 0.2, 0.2, 0.2]


def test_every_way_to_predict(project, bpdesk_command, tmp_path):
    new = tmp_path / "new.csv"
    new.write_text("depth (cm),ash (%),y (kPa)\n3,20%,70000\n", encoding="utf-8")
    for rows in (new, {"depth (m)": 0.03, "ash (%)": "20%"}, [["3 cm", 20]]):
        assert np.asarray(project.predict(rows)) == pytest.approx(70, abs=0.01)
    answers = predict_new_rows(project.run, read_table(new, expected=project.model.input_kinds))
    assert [answers.table[name].values[0] for name in project.table.names] == [30, 20, 70]
    assert [note.code for note in answers.notes] == ["unit_converted"] * 2
    save_project(project, tmp_path / "a.bpdesk")
    done = bpdesk_command("predict", tmp_path / "a.bpdesk", new)
    assert done.out.splitlines()[1].startswith("30,20,") and done.err.count("from cm to mm") == 1
    depth = project.model.inputs[0]
    assert typed_value(depth, "3 cm") == 30 and np.isnan(typed_value(depth, "3 kg"))


def test_added_results_and_typed_cells(project, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("depth (cm),ash (%),y (kPa)\n3,20%,70000\n", encoding="utf-8")
    joined, note = with_results(project, read_results(project, path))
    assert [each.values[-1] for each in joined.table.columns] == [30, 20, 70] and "from kPa to MPa" in str(note)
    path.write_text("depth (mm),ash (%),y (kg)\n3,20,7\n", encoding="utf-8")
    with pytest.raises(BpdeskError, match="in kg here"):
        with_results(project, read_results(project, path))
    depth = project.table["depth (mm)"]
    assert with_texts(depth, np.array([0]), ["3 cm"]).values[0] == 30
    assert with_texts(depth, np.array([0]), ["3 kg"]).unread == {0: "3 kg"}
    table = pasted(project.table, "depth (cm)\tash (%)\n3\t20%\n", np.arange(1), np.arange(30), 0)
    assert [each.values[0] for each in table.columns[:2]] == [30, 20]


def test_a_table_trains_on_its_own_numbers(train):
    shares = ["2%"] * 20 + [f"{15 * number}%" for number in range(1, 11)]
    run = train(as_table({"share": shares, "depth (mm)": ["5 kg", *DEPTH[1:]], "y": ASH}), "y", hidden=0)
    assert run.raw(np.arange(30))[:, 0].tolist() == run.table["share"].values.tolist()
    assert typed_value(run.model.inputs[0], "3%") == 0.03


def test_a_reloaded_file_keeps_its_units_unless_only_the_unit_was_corrected(project, tmp_path):
    for depths in (DEPTH / 10, DEPTH):
        rows = "".join(f"{depth:.2f},{ash},1\n" for depth, ash in zip(depths, ASH, strict=True))
        (tmp_path / "train.csv").write_text("depth (cm),ash (%),y (MPa)\n" + rows, encoding="utf-8")
        again = reloaded(project).project
        assert again.table.columns[0].values.tolist() == DEPTH.tolist() and len(again.roles.inputs) == 2


def test_future_drivers():
    rain = np.random.default_rng(1).uniform(0, 50, 60).round(1)
    table = as_table({"year": np.arange(1950, 2010), "rain (mm)": rain, "flow": 2 * rain + np.roll(rain, 1)})
    project = new_project(table, None, ReadOptions())
    settings = project.settings.changed(task="forecast", algorithm="lm", hidden=0)
    project = project.with_run(start_training(table, project.roles, settings).finish().result())
    same, other = (project.forecast(2, future).table() for future in ({"rain (mm)": [30, 5]}, {"rain (cm)": [3, 0.5]}))
    assert [each.values.tolist() for each in other.columns] == [each.values.tolist() for each in same.columns]
    with pytest.raises(BpdeskError, match="in kg here"):
        project.forecast(2, {"rain (kg)": [3, 1]})


def test_mixed_units_convert_to_that_of_the_heading():
    column = as_table({"size (mm)": [5, 7, "~2 cm", "3 cm", 9]}).columns[0]
    assert conversions(column)[0].column.values.tolist() == [5, 7, 20, 30, 9]


def test_the_units_library_is_not_imported_for_equal_units(project, tmp_path):
    save_project(project, tmp_path / "a.bpdesk")
    program = "import sys, bpdesk; bpdesk.load(sys.argv[1]).predict(sys.argv[2]); print('pint' in sys.modules)"
    command = [sys.executable, "-c", program, tmp_path / "a.bpdesk", tmp_path / "train.csv"]
    assert subprocess.check_output(command, text=True).strip() == "False"


@pytest.mark.parametrize(
    ("trained", "given", "value"),
    [
        ("melt T (°C)", "melt T/K", 26.85),
        ("melt T/K", "melt T/℃", 573.15),
        ("melt_T_C", "melt_T_K", 26.85),
        ("hold time t/h", "hold time t/min", 5),
        ("bore d (cm)", "bore d/mm", 30),
        ("feed t/h", "feed t/d", 12.5),
        ("speed (m/s)", "speed m/min", 5),
    ],
)
def test_the_letter_of_a_quantity_is_no_part_of_its_unit(trained, given, value):
    assert matched(f"{given},b\n300,1\n", variable(trained)) == pytest.approx([value])


@pytest.mark.parametrize(("unit", "below"), [("MPa", [10, 20]), ("bar", [1, 2]), ("kg", [np.nan, np.nan])])
def test_a_second_row_of_units_holds_for_the_rows_below_it(unit, below):
    first = [f"{n + 3},{20 + n},{n * n}" for n in range(12)]
    table = read_text("\n".join(["P,T,y", "bar,°C,mm", *first, "P,T,y", f"{unit},°C,mm", "1,30,5", "2,31,6"]))
    assert table["P"].values == pytest.approx([*range(3, 15), *below], nan_ok=True)
    assert ("restated_unit" in [note.code for note in table.notes]) == (unit != "bar")

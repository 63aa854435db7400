import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import bpdesk
from bpdesk.data.reading import read_table
from bpdesk.data.writing import write_table


@pytest.fixture
def data(tmp_path):
    a, b = np.random.default_rng(0).uniform(0, 10, (2, 80)).round(3)
    path = tmp_path / "lab.csv"
    lines = [f"{number},{x},{z},{2 * x + z}" for number, (x, z) in enumerate(zip(a, b, strict=True), 1)]
    path.write_text("\n".join(["No.,温度,b,强度", *lines]), encoding="utf-8")
    return path


def test_a_table_is_trained_saved_and_used(bpdesk_command, data, tmp_path):
    trained = bpdesk_command("train", data, "--hidden", "3", "--json", "-o", tmp_path / "m.bpdesk")
    summary = json.loads(trained.out)
    assert {"epochs", "stop_reason", "sse", "seconds", "metrics", "verdict"} <= summary.keys()
    assert summary["metrics"]["强度"]["test"]["r2"] > 0.999
    assert "Target: 强度" in trained.err
    assert "Input: 温度, b" in trained.err

    (tmp_path / "new.csv").write_text("B,id,温度\n5,k,4\n5,m,50\n", encoding="utf-8")
    rows = list(csv.DictReader(io.StringIO(bpdesk_command("predict", tmp_path / "m.bpdesk", tmp_path / "new.csv").out)))
    assert list(rows[0]) == ["温度", "b", "强度_predicted", "强度_low", "强度_high", "extrapolation", "id"]
    assert float(rows[0]["强度_predicted"]) == pytest.approx(13, abs=0.05)
    assert [row["extrapolation"] for row in rows] == ["0", "1"]
    from_python = bpdesk.load(tmp_path / "m.bpdesk").predict(tmp_path / "new.csv")["强度_predicted"]
    assert from_python.tolist() == [float(row["强度_predicted"]) for row in rows]


def test_training_a_project_again_keeps_its_runs_and_settings(bpdesk_command, data, tmp_path):
    path = tmp_path / "m.bpdesk"
    bpdesk_command("train", data, "--target", "B", "--hidden", "2", "-o", path)
    assert "Baseline RMSE (mean only)" in bpdesk_command("train", path, "--seed", "5", "-o", path).out
    runs = bpdesk.load(path).runs
    assert [(run.roles.targets, run.settings.hidden, run.settings.seed) for run in runs] == [
        (("b",), (2,), 0),
        (("b",), (2,), 5),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("train absent.csv", "absent.csv"),
        ("train empty.csv", "empty"),
        ("train junk.xlsx", "junk.xlsx"),
        ("train lab.csv --target strength", "no column named “strength”"),
        ("train lab.csv --set momentum=2", "momentum"),
        ("train lab.csv --set momentum", "KEY=VALUE"),
        ("train lab.csv --algorithm magic", "one of"),
        ("train lab.csv -o lab.csv", "cannot be the output"),
        ("train lab.csv -o nowhere/m.bpdesk", "folder does not exist"),
        ("train --sample xor -o lab.csv", "is not a project"),
        ("train lab.csv --target b --ignore B", "both --target and --ignore"),
        ("train --sample xor --sheet 2", "--sheet"),
        (f"train lab.csv -o {'long' * 100}.bpdesk", "longlong"),
        ("lab.csv --sample xor", "not both"),
        ("train lab.csv --set lags=1-500", "up to 400"),
        ("train --sample mars", "highway"),
        ("train", "--sample"),
        ("predict lab.csv lab.csv", "not a bpdesk project"),
        ("trian lab.csv", "train"),
    ],
)
def test_bad_input_ends_with_its_cause_and_status_2(bpdesk_command, data, monkeypatch, words, cause):
    monkeypatch.chdir(data.parent)
    data.with_name("empty.csv").touch()
    data.with_name("junk.xlsx").write_bytes(b"PK\x03\x04 and then nothing")
    before = data.read_bytes()
    result = bpdesk_command(*words.split())
    assert (result.status, result.out, data.read_bytes()) == (2, "", before)
    assert cause in result.err


@pytest.mark.parametrize("words", ["explain", "optimize --maximize 强度", "predict new.csv"])
@pytest.mark.parametrize("moved", [False, True])
def test_no_output_replaces_the_projects_data(bpdesk_command, data, tmp_path, monkeypatch, words, moved):
    monkeypatch.chdir(tmp_path)
    bpdesk_command("train", data, "--hidden", "0", "-o", "lab.bpdesk")
    if moved:
        (tmp_path / "moved").mkdir()
        for name in ("lab.csv", "lab.bpdesk"):
            (tmp_path / name).rename(tmp_path / "moved" / name)
        monkeypatch.chdir(tmp_path / "moved")
    before = Path("lab.csv").read_bytes()
    command, *options = words.split()
    result = bpdesk_command(command, "lab.bpdesk", *options, "-o", "lab.csv")
    assert (result.status, Path("lab.csv").read_bytes()) == (2, before)
    assert "holds this project's data" in result.err


def test_the_exported_workbook_does_not_replace_the_data(bpdesk_command, data):
    workbook, project = data.with_suffix(".xlsx"), data.with_suffix(".bpdesk")
    write_table(read_table(data), workbook)
    bpdesk_command("train", workbook, "--hidden", "0", "-o", project)
    assert bpdesk_command("export", project, "-o", workbook).status == 2
    assert read_table(workbook).names == read_table(data).names


def test_a_project_is_known_under_any_name(bpdesk_command, data, tmp_path):
    path = tmp_path / "model"
    bpdesk_command("train", data, "--hidden", "0", "-o", path)
    bpdesk_command("train", path, "-o", path)
    assert len(bpdesk.load(path).runs) == 2
    assert "is a project" in bpdesk_command("predict", path, path).err


def test_a_column_made_an_input_is_not_proposed_as_the_target(bpdesk_command, data):
    summary = json.loads(bpdesk_command("train", data, "--input", "强度", "--hidden", "0", "--json").out)
    assert (summary["inputs"], summary["targets"]) == (["温度", "强度"], ["b"])


def test_suspect_marks_and_giveaways_are_named(bpdesk_command, data):
    assert "calculated exactly from" in bpdesk_command("train", data, "--hidden", "0").err
    data.write_text(data.read_text(encoding="utf-8") + "\n81,-200,3,9\n82,-200,4,7", encoding="utf-8")
    trained = bpdesk_command("train", data, "--hidden", "0", "--json")
    assert "-200 looks like a code" in trained.err
    assert any("-200 looks like a code" in note for note in json.loads(trained.out)["notes"])


def test_the_letter_case_of_text_changes_no_prediction(bpdesk_command, tmp_path):
    predicted = []
    for levels in ("aBc", "ABC"):
        path = tmp_path / "lab.csv"
        path.write_text("\n".join(["s,x,y", *(f"{levels[i % 3]},{i},{i * i % 7}" for i in range(30))]), "utf-8")
        bpdesk_command("train", path, "--hidden", "2", "-o", tmp_path / "m.bpdesk")
        predicted.append(bpdesk.load(tmp_path / "m.bpdesk").predict(path)["y_predicted"].tolist())
    assert predicted[0] == predicted[1]


def test_a_new_class_counts_as_wrong_and_an_input_does_not_hide_an_answer(bpdesk_command, tmp_path):
    path, project = tmp_path / "lab.csv", tmp_path / "m.bpdesk"
    path.write_text("\n".join(["extrapolation,y", *(f"{i},{'pq'[i > 15]}" for i in range(30))]), "utf-8")
    bpdesk_command("train", path, "--hidden", "2", "-o", project)
    path.write_text("extrapolation,y\n5,p\n25,z\n", "utf-8")
    assert "on the 2 rows with a known class: 50% correct" in bpdesk_command("predict", project, path).err
    assert bpdesk.load(project).predict(path)["extrapolation"].tolist() == [0, 0]


def test_an_unchecked_network_is_told_how_to_get_a_verdict(bpdesk_command, data):
    assert "add --check" in bpdesk_command("train", data, "--hidden", "0").out
    assert "add --check" not in bpdesk_command("train", data, "--hidden", "0", "--check").out


def test_kept_columns_never_repeat_a_name(bpdesk_command, data, tmp_path):
    bpdesk_command("train", data, "--hidden", "0", "-o", tmp_path / "m.bpdesk")
    (tmp_path / "new.csv").write_text("id,温度,b,强度_low\nk,4,5,1\n", encoding="utf-8")
    keep = [word for name in ("id", "ID", "b", "强度_low") for word in ("--keep", name)]
    heading = bpdesk_command("predict", tmp_path / "m.bpdesk", tmp_path / "new.csv", *keep).out.splitlines()[0]
    assert heading == "id,强度_low (2),温度,b,强度_predicted,强度_low,强度_high,extrapolation"


def test_the_simulated_samples_say_so(bpdesk_command):
    lines = {line.split()[0]: line for line in bpdesk_command("samples").out.splitlines()}
    assert {"highway", "xor", "iris"} < lines.keys()
    assert all("simulated" in lines[name] for name in ("ceramic", "landslide", "sine"))


def test_commands_do_not_import_qt():
    program = "import sys; from bpdesk.__main__ import main; main(); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program, "train", "--sample", "sine"], check=False).returncode == 0


def test_predicting_a_csv_file_loads_nothing_that_it_does_not_use(bpdesk_command, data, tmp_path):
    """Imports are most of a short command's time."""
    project = tmp_path / "m.bpdesk"
    bpdesk_command("train", data, "--hidden", "3", "-o", project)
    program = "import sys; from bpdesk.__main__ import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", program, "predict", project, data, "-o", tmp_path / "answers.csv"]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split()
    assert "bpdesk.model.tasks.tabular" in loaded
    unused = (
        *("scipy", "pyarrow", "joblib", "pint", "bpdesk.data.proposals", "bpdesk.data.reading.formats.workbook"),
        *("bpdesk.engine.fit", "bpdesk.model.auto", "bpdesk.model.tasks.forecast", "bpdesk.model.tasks.compression"),
        *("bpdesk.maps.map", "bpdesk.project.old_runs"),
    )
    assert [name for name in loaded if name.startswith(unused)] == []


def test_a_series_with_only_its_dates_is_forecast_unasked(bpdesk_command, tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text(
        "year,sales\n" + "".join(f"{1990 + row},{50 + 3 * row + row % 4}\n" for row in range(24)), encoding="utf-8"
    )
    assert json.loads(bpdesk_command("train", path, "--set", "effort=quick", "--json").out)["task"] == "forecast"

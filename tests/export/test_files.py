"""What the files say, what they may be called, and the command that writes them."""

import ast
import json
import re
import runpy
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from benchmarks.exports.runners import call, run_equations, sheet_of
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.export import formats
from bpdesk.export.context import export_context
from bpdesk.export.formats import FORMATS, export_model
from bpdesk.export.workbook import working
from bpdesk.model.validation.findings import about_groups
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project


@pytest.fixture
def square(make_table, train):
    x = np.linspace(0, 1, 41)
    return train(make_table(x=x, y=x**2), "y", hidden=3)


@pytest.fixture
def project_path(square, tmp_path):
    save_project(Project("square", square.table, square.roles, Settings()).with_run(square), tmp_path / "p.bpdesk")
    return tmp_path / "p.bpdesk"


def test_the_equations_of_a_square_give_squares(square, tmp_path):
    context = export_context(square, "square")
    export_model(context, tmp_path / "square.txt")
    found = run_equations(context, [[0.3], [0.75]], tmp_path / "square.txt").outputs
    assert found[:, 0] == pytest.approx([0.09, 0.5625], abs=1e-3)
    assert found == pytest.approx(square.model.predict_raw(np.array([[0.3], [0.75]])), abs=1e-12)


@pytest.mark.parametrize("suffix", [".txt", ".py", ".c", ".m"])
def test_a_text_file_states_names_ranges_and_the_verdict(suffix, built_trials):
    text = FORMATS[suffix].source(replace(built_trials["ensemble"][0], errors={"v": 0.25}), "mix")
    for fact in ('"a": -3 to 5', '"mix": one of "p", "q", "r"', "2022-01-08 to 2022-04-18", "is predicted well"):
        assert fact in text
    assert '"v": -4 to 4; RMSE on unseen rows 0.25' in text


@pytest.mark.parametrize("suffix", [".c", ".m"])
def test_no_comment_swallows_a_line_end_when_read_as_gbk(suffix, square):
    """A byte from 0x81 takes the next one with it. The names differ by a character, so that one ends on such a byte."""
    for name in ("强", "强度"):
        context = replace(export_context(square, "square"), verdict=(name,))
        written = FORMATS[suffix].source(context, "square").encode()
        assert name.encode() in written
        assert re.sub(rb"[\x81-\xfe].", b"?", written, flags=re.DOTALL).count(b"\n") == written.count(b"\n")


def test_onnx_states_them_too(built_trials, tmp_path):
    onnx = pytest.importorskip("onnx")
    export_model(built_trials["ensemble"][0], tmp_path / "mix.onnx")
    written = onnx.load(tmp_path / "mix.onnx")
    facts = {entry.key: json.loads(entry.value) for entry in written.metadata_props}
    assert (facts["numbers"], facts["texts"], facts["outputs"]) == (["a", "when", "b"], ["mix", "on"], list("uvw"))
    assert facts["ranges"]["a"] == [-3, 5] and facts["verdict"]["code"] == "better"
    assert 'texts[:, 1]    "on": one of "no", "yes"' in written.doc_string


def test_a_verdict_on_recurring_mixes_is_exported_with_the_code_that_was_released():
    run = load_project(Path(__file__).parents[1] / "project" / "format_1" / "regression.bpdesk").runs[1]
    assert export_context(run, "mixes").verdict_code == "worse_than_simple"


def test_a_workbook_shows_its_results_before_any_calculation(built_trials, tmp_path):
    context = built_trials["hostile names"][0]
    export_model(context, tmp_path / "names.xlsx")
    inputs = context.model.inputs
    lines = sheet_of(tmp_path / "names.xlsx", 1)[8 : 8 + len(inputs)]
    assert [line[1:5] for line in lines] == [[v.name, v.typical, v.low, v.high] for v in inputs]
    expected = context.model.predict_raw(np.array([[variable.typical for variable in inputs]]))[0]
    assert [line[8] for line in lines] == pytest.approx(expected, abs=1e-12)


def test_a_model_too_large_for_a_workbook_is_refused(built_trials, tmp_path, monkeypatch):
    monkeypatch.setattr(working, "MOST_VALUES", 50)
    with pytest.raises(BpdeskError, match="Simplify it"):
        export_model(built_trials["ensemble"][0], tmp_path / "large.xlsx")
    assert not list(tmp_path.iterdir())


def test_names_are_data_in_python(built_trials):
    context = built_trials["hostile names"][0]
    text, found = FORMATS[".py"].source(context, "names"), {}
    exec(text, found)
    assert found["INPUTS"] == [variable.name for variable in context.model.inputs]
    assert '"a"b*/": 0 to 1' in found["__doc__"]
    assert [type(node) for node in ast.parse(text).body].count(ast.Expr) == 1


def test_python_takes_cells_as_people_have_them(built_trials):
    found = {}
    exec(FORMATS[".py"].source(built_trials["ensemble"][0], "mix"), found)
    clean = found["predict"]([[1.0, "p", 19_024 * 86_400, None, None]])
    assert found["predict"]([["1", "P", "2022-02-01", "", np.nan]]) == clean
    assert found["predict"](np.array([[np.float32(1), "p", date(2022, 2, 1), np.nan, ""]], object)) == clean
    for wrong in ([1.0, 2.0, 3.0, 4.0, 5.0], [[1.0]], ["abcde"]):
        with pytest.raises(ValueError, match="these 5 inputs"):
            found["predict"](wrong)


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [("my model", "my_model.m"), ("模型", "“model.m"), ("2nd", "model_2nd.m"), ("end", "end_m"), ("tanh", "tanh_m")],
)
def test_a_name_that_matlab_cannot_call_is_refused(name, suggestion, built_trials, tmp_path):
    with pytest.raises(BpdeskError, match=suggestion):
        export_model(built_trials["ensemble"][0], tmp_path / f"{name}.m")


def test_python_must_not_hide_what_it_imports(built_trials, tmp_path):
    with pytest.raises(BpdeskError, match="another name"):
        export_model(built_trials["ensemble"][0], tmp_path / "operator.py")


@pytest.mark.parametrize("name", ["模型", "1.5 mix", "end", "stored numbers"])
def test_the_proposed_name_suits_every_language(name, built_trials):
    context = replace(built_trials["softmax"][0], name=name)
    proposed = FORMATS[".m"].file_name(context)
    assert (
        FORMATS[".m"].source(context, proposed).startswith(f"function [classes, y, outside, safeguards] = {proposed}(")
    )
    assert f"from {proposed} import predict" in FORMATS[".py"].preview(context)


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_c_files_of_any_name_link_together_and_keep_names_as_text(built_trials, tmp_path):
    context = built_trials["hostile names"][0]
    files = ["int.c", "3 号 mix-é.c"]
    for name in files:
        export_model(context, tmp_path / name)
    (tmp_path / "main.c").write_text("""#include <stdio.h>
extern const char *const int_input_names[], *const model_3_mix_e_output_names[];
int main(void) {
    for (int i = 0; i < 17; i++) {
        for (const char *c = int_input_names[i]; *c; c++) printf("%02x", *c & 255);
        puts("");
    }
    return !model_3_mix_e_output_names[0];
}""")
    call("gcc", "-std=c99", "main.c", *files, "-o", "main", "-lm", folder=tmp_path)
    printed = call(tmp_path / "main", folder=tmp_path).split()
    assert [bytes.fromhex(line).decode() for line in printed] == [variable.name for variable in context.model.inputs]


def test_the_command_writes_several_formats(bpdesk_command, project_path, square, tmp_path):
    done = bpdesk_command("export", project_path, "-o", tmp_path / "m.py", "-o", tmp_path / "m.XLSX")
    assert (done.status, done.out, done.err) == (0, "", "")
    ((found,),) = runpy.run_path(str(tmp_path / "m.py"))["predict"]([[0.4]])
    assert found == pytest.approx(square.model.predict_raw(np.array([[0.4]]))[0, 0], abs=1e-12)
    assert sheet_of(tmp_path / "m.XLSX", 1)[0][1] == "square"


def test_the_command_says_what_simplifying_costs(bpdesk_command, project_path, tmp_path):
    done = bpdesk_command("export", project_path, "--simplify", "--neurons", "1", "-o", tmp_path / "m.txt")
    text = (tmp_path / "m.txt").read_text(encoding="utf-8-sig")
    assert "on unseen rows; the full model has" in done.err
    assert "A 1-1-1 neural network" in text and done.err.strip() in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "m.java"], ".xlsx, .txt, .py, .c, .m, .onnx"),
        (["-o", "absent/m.py"], "its folder does not exist"),
        (["-o", "m.py", "--neurons", "3"], "needs --simplify"),
        (["-o", "m.py", "--simplify", "--neurons", "0"], "from 1 to 50"),
        (["-o", "m.py", "-o", "m.onnx"], "pip install onnx"),
    ],
)
def test_the_command_refuses_naming_the_cause(words, cause, bpdesk_command, project_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(formats, "find_spec", lambda _: None)
    done = bpdesk_command("export", project_path, *words)
    assert done.status == 2 and cause in done.err
    assert not Path("m.py").exists()


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="octave-cli is not installed")
def test_levels_that_are_numbers_may_be_given_as_numbers(make_table, train, tmp_path):
    run = train(make_table(cylinders=["4", "6", "8"] * 5, y=[30, 20, 15] * 5), "y", hidden=2)
    expected = run.model.predict_raw(np.array([[2.0], [0.0], [np.nan]]))[:, 0]
    for suffix in (".m", ".py"):
        export_model(export_context(run, "cars"), tmp_path / f"cars{suffix}")
    script = "printf('%.17g ', cars([8; 4; 1]), size(cars(zeros(0, 1))));"
    script += "try, cars([4, 6]); catch e, disp(e.message); end"
    printed = call("octave-cli", "--norc", "--no-history", "--eval", script, folder=tmp_path)
    assert [float(word) for word in printed.split()[:5]] == pytest.approx([*expected, 0, 1])
    assert "a row for each case and 1 columns" in printed
    found = runpy.run_path(str(tmp_path / "cars.py"))["predict"]([[8], [4.0], [1]])
    assert np.ravel(found) == pytest.approx(expected)


def test_an_exported_step_fed_back_gives_the_forecast(make_table, train):
    steps = np.arange(72)
    sales = (100 + 2 * steps) * (1 + 0.2 * np.sin(steps * np.pi / 3)) + np.random.default_rng(0).normal(0, 2, 72)
    run = train(
        make_table(sales=sales),
        "sales",
        task="forecast",
        effort="quick",
        algorithm="auto",
        season=6,
        blend=False,
        series_transform="sqrt",
    )
    found, history = {}, list(sales)
    exec(FORMATS[".py"].source(export_context(run, "sales"), "sales"), found)
    *lags, last = found["INPUTS"]
    assert last == "t"
    for _ in range(run.details.horizon):
        row = [history[-int(re.fullmatch(r"sales \(t-(\d+)\)", name)[1])] for name in lags]
        history += found["predict"]([[*row, len(history)]])[0]
    assert history[72:] == pytest.approx(run.details.result.table()["sales_predicted"].values, rel=1e-9)


def test_an_export_asks_no_question_that_only_the_window_can_take(square):
    findings = (about_groups(Message("question.area", "A new area?")), Message("kept", "This finding stays."))
    context = export_context(replace(square, verdict=replace(square.verdict, findings=findings)), "square")
    text = FORMATS[".txt"].source(context, "square")
    assert "This finding stays." in text and "A new area?" not in text and "Results page" not in text

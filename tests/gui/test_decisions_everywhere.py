"""One decision rule, and the same decisions in the window, the command line, Python, the exports and the report."""

import csv
import html
import io
import json
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialogButtonBox

import bpdesk
from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.splits import Split
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS
from bpdesk.gui.pages.results.decision_dialog import DecisionDialog
from bpdesk.project.file import save_project
from bpdesk.project.starting import new_project

SMALL = {"algorithm": "lm", "hidden": 2, "max_epochs": 15}
CASES = [[float(angle), 10.0] for angle in np.linspace(18, 42, 10).round(1)]


def write_slopes(path, levels):
    random = np.random.default_rng(0)
    angle, cohesion = random.uniform(15, 45, 240).round(2), random.uniform(5, 15, 240).round(2)
    danger = (angle - 30) / 5 - (cohesion - 10) / 4 + random.logistic(size=240)
    classes = np.digitize(danger, [0] if len(levels) == 2 else [-1, 1.5])
    lines = [f"{a},{c},{levels[code]}\n" for a, c, code in zip(angle, cohesion, classes, strict=True)]
    path.write_text("angle,cohesion,status\n" + "".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def slopes(desk, tmp_path):
    def train(levels=("Stable", "Failure"), **settings):
        path = write_slopes(tmp_path / "slopes.csv", levels)
        desk.open(new_project(read_table(path), path, ReadOptions()))
        desk.change(**SMALL | settings)
        desk.train()
        return desk.page("results").view

    return train


def state_rule(desk, view, costs=None, shares=None, **limit):
    view.edit_rule.click()
    dialog = view.findChildren(DecisionDialog)[-1]
    for boxes, texts in ((dialog.costs, costs), (dialog.shares, shares)):
        for level, text in (texts or {}).items():
            boxes[desk.project.model.output_names.index(level)].setText(text)
    for form, (level, text) in limit.items():
        dialog.form.set_value(form)
        dialog.level.set_value(level)
        dialog.percent.setText(text)
    dialog.findChild(QDialogButtonBox).accepted.emit()
    problem = dialog.problem.text()
    desk.settle()
    return problem


def test_the_same_decisions_everywhere(desk, slopes, bpdesk_command, tmp_path):
    view = slopes()
    plain = desk.project.model
    assert not state_rule(desk, view, costs={"Failure": "20"}, shares={"Failure": "20"})
    run, saved = desk.project.run, tmp_path / "slopes.bpdesk"
    assert not desk.project.is_stale and run.model.parts is plain.parts
    share = run.answers[run.rows(Split.TRAINING), 0].mean()

    def expected(raw):
        """By Bayes' rule, from the probabilities of before the rule."""
        failure, stable = (plain.predict_raw(np.array(raw)) * [0.2 / share, 0.8 / (1 - share)]).T
        return np.where(20 * failure >= stable, "Failure", "Stable").tolist()

    wanted = expected(CASES)
    assert set(wanted) == {"Failure", "Stable"}
    assert wanted != [plain.output_names[code] for code in plain.classes(plain.predict_raw(np.array(CASES)))]
    test = run.rows(Split.TEST)
    actual = [run.table["status"].text(row) for row in test]
    pairs = list(zip(actual, expected(run.raw(test)), strict=True))
    confusion = [[pairs.count((true, called)) for called in plain.output_names] for true in plain.output_names]
    assert np.transpose([column.values for column in view.confusion.drawing.table().columns[1:]]).tolist() == confusion
    assert [view.rows.table["status: predicted"].text(row) for row in test] == expected(run.raw(test))

    new = tmp_path / "new.csv"
    new.write_text("angle,cohesion\n" + "".join(f"{a},{c}\n" for a, c in CASES))
    page = desk.page("predict")
    page.rows.open(new)
    desk.settle()
    assert [page.rows.view.table["status: predicted"].text(row) for row in range(len(CASES))] == wanted
    for case, called in zip(CASES, wanted, strict=True):
        page.case.editor.set_case(np.array(case))
        assert page.case.prediction["status_predicted"][0] == called

    save_project(desk.project, saved)
    assert bpdesk.load(saved).predict(new)["status_predicted"].tolist() == wanted
    again = tmp_path / "again.bpdesk"
    settings = [word for key, value in SMALL.items() for word in ("--set", f"{key}={value}")]
    options = "--cost", "failure=20", "--true-share", "Failure=20%"
    trained = bpdesk_command("train", tmp_path / "slopes.csv", *settings, *options, "-o", again, "--json")
    assert json.loads(trained.out)["metrics"]["status"]["test"]["confusion"] == [[*line, 0] for line in confusion]
    for project in (saved, again):
        lines = csv.DictReader(io.StringIO(bpdesk_command("predict", project, new).out))
        assert [line["status_predicted"] for line in lines] == wanted

    assert not bpdesk_command("report", saved, "-o", tmp_path / "report.html").status
    words = " ".join(html.unescape(re.sub("<[^>]*>", " ", (tmp_path / "report.html").read_text("utf-8"))).split())
    assert "“Failure” is predicted when its probability is 4.762% or more" in words
    assert f"{100 * confusion[0][0] / sum(confusion[0]):.4g}" in words[words.index("Scores by class") :]

    simple = simplified_context(run, "slopes", neurons=2)
    assert simple.model.decision == run.model.decision
    assert np.abs(simple.model.predict_raw(run.raw(test)) - run.predicted[test]).mean() < 0.03

    # The other forms of a rule: costs for three classes, and thresholds under the textbook's coding and among three.
    projects = [desk.project]
    slopes(("Stable", "Creep", "Failure"))
    projects += [
        bpdesk.decide(desk.project, costs={"Failure": 6, "Creep": 1.5}),
        bpdesk.decide(desk.project, catch={"Creep": 0.7}),
    ]
    slopes(class_coding="binary")
    projects.append(bpdesk.decide(desk.project, threshold={"Failure": 0.1}, true_shares={"Failure": 0.3}))
    trials = [(export_context(project.run, "slopes"), CASES) for project in projects]
    absent = [suffix for suffix in FORMATS if missing_program(suffix)]
    for suffix in FORMATS.keys() - set(absent):
        for project, answer in zip(projects, run_exports(suffix, trials, tmp_path), strict=True):
            prediction = project.predict(new)
            assert answer.classes == prediction["status_predicted"].tolist(), suffix
            np.testing.assert_allclose(answer.outputs, prediction.outputs, atol=1e-9)
    if absent:
        pytest.skip(f"No program here runs {absent}")


def test_a_drag_is_one_step_to_undo_and_carries_over_to_the_next_training(desk, slopes, qtbot):
    view = slopes()
    steps, chart = desk.document.undo_stack.count(), view.roc.viewport()
    view.roc.grab()
    centre = view.roc.painted.planes[0].rect.center().toPoint()
    qtbot.mousePress(chart, Qt.MouseButton.LeftButton, pos=centre)
    view.roc.dragged.emit(0, 0.6, 1.0)
    assert not desk.project.model.decision.rule
    qtbot.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=centre + QPoint(9, 9))
    desk.settle()
    rule = desk.project.model.decision.rule
    assert rule.threshold < 0.5 and desk.document.undo_stack.count() == steps + 1
    assert desk.trainer.can_continue
    assert desk.train().model.decision.rule == rule
    desk.document.undo_stack.undo()
    assert [run.model.decision.rule for run in desk.project.runs] == [DecisionRule()] * 2
    assert not desk.project.is_stale


def test_the_dialog_names_a_bad_number_and_every_curve_draws(desk, slopes):
    view = slopes()
    assert "120%" in state_rule(desk, view, catch=("Failure", "120"))
    assert not state_rule(desk, view, catch=("Failure", "90"))
    assert desk.project.model.decision.rule.catch == 0.9
    for tab in range(view.curve.count()):
        view.curve.setCurrentIndex(tab)
        assert view.roc.drawing.panels and not view.roc.grab().isNull()


def test_decide_changes_a_saved_project_without_training(bpdesk_command, tmp_path):
    data, saved = write_slopes(tmp_path / "slopes.csv", ("Stable", "Failure")), tmp_path / "slopes.bpdesk"
    bpdesk_command("train", data, "--algorithm", "lm", "--set", "max_epochs=5", "--cost", "Failure=4", "-o", saved)
    weights = bpdesk.load(saved).model.parts[0].stack.weights
    assert "Stable" in bpdesk_command("decide", saved, "--cost", "Falure=2").err
    assert bpdesk_command("decide", saved, "--cost", "Failure=2", "-o", data).status == 2
    done = bpdesk_command("decide", saved, "--threshold", "Failure=30%", "-o", saved, "--json")
    assert json.loads(done.out)["decision"]["threshold"] == bpdesk.load(saved).model.decision.threshold == 0.3
    assert (bpdesk.load(saved).model.parts[0].stack.weights == weights).all()
    assert json.loads(bpdesk_command("train", saved, "--json").out)["decision"]["threshold"] == 0.3
    assert json.loads(bpdesk_command("decide", saved, "--reset", "--json").out)["decision"]["threshold"] is None
    assert "predicting a class" in bpdesk_command("train", data, "--target", "angle", "--cost", "a=2").err

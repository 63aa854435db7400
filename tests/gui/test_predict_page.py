import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton

from bpdesk.model.validation.check import Check
from bpdesk.project.project import Project


@pytest.fixture
def page(desk, make_table, train):
    x = np.arange(40.0)
    table = make_table(x=x, y=np.where(np.isin(x, (10, 20, 30)), np.nan, 2 * x))
    run = train(table, "y", hidden=0)
    desk.open(Project("line", table, run.roles, run.settings).with_run(run))
    return desk.page("predict")


def test_rows_with_no_target_are_waiting_there(page):
    assert page.rows.view.table["y: predicted"].values == pytest.approx([20, 40, 60], abs=0.01)


def test_a_typed_case_follows_each_key(page, qtbot):
    editor = page.case.editor
    editor.setFocus()
    editor.setCurrentIndex(editor.model().index(0, 1))
    box = editor.focusWidget()
    box.selectAll()
    qtbot.keyClicks(box, "7")
    assert page.case.prediction.outputs[0, 0] == pytest.approx(14, abs=0.01)
    qtbot.keyClicks(box, "00")
    assert "outside the training data: “x” is outside" in page.case.problem.text()
    qtbot.keyClicks(box, "x")
    assert "cannot be read: x" in page.case.problem.text()


def test_pasted_rows_are_predicted_scored_sorted_and_copied(page, desk):
    QGuiApplication.clipboard().setText("Y\tX\n11\t5\n17\t8\n")
    page.rows.paste()
    desk.settle()
    assert "RMSE 1," in page.rows.scores.text()
    view = page.rows.view
    view.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    desk.settle()
    view.copy()
    desk.settle()
    assert [line.split("\t")[0] for line in QGuiApplication.clipboard().text().splitlines()] == ["Y", "17", "11"]


def test_a_file_without_the_inputs_is_explained(page, desk, tmp_path):
    (tmp_path / "other.csv").write_text("p,q\n1,2\n3,4\n", encoding="utf-8")
    page.rows.open(tmp_path / "other.csv")
    desk.settle()
    assert "lacks: x" in page.rows.problem.text()


def test_predictions_come_with_a_bad_verdict_and_blank_rows_are_one_click_from_results(desk, make_table, train):
    a, y = np.random.default_rng(0).normal(size=(2, 40))
    y[:3] = np.nan
    run = Check(train(make_table(a=a, y=y), "y", hidden=2, max_epochs=10)).finish().result()
    desk.open(Project("noise", run.table, run.roles, run.settings).with_run(run))
    links = desk.page("results").verdict.findChildren(QAbstractButton)
    next(link for link in links if link.text() == "Predict the blank rows (3)").click()
    desk.settle()
    page = desk.window.workbench.page("predict")
    assert page.isVisible() and page.rows.view.table.rows == 3 and "no relationship was found" in page.verdict.text()

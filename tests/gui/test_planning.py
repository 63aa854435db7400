import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from bpdesk.data.table import Column
from bpdesk.data.writing import write_table
from bpdesk.gui.planning.dialog import PlanDialog
from bpdesk.gui.workbench import PAGES


def enter(view, row, column, text):
    view.model().setData(view.model().index(row, column), text, Qt.ItemDataRole.EditRole)


@pytest.fixture
def dialog(desk):
    desk.window.start_page.plan_button.click()
    dialog = desk.window.findChild(PlanDialog)
    for row, name in enumerate(["Size <2mm", "水泥", "c"]):
        for column, text in enumerate((name, "0", "80")):
            enter(dialog.factors.table, row, column, text)
        dialog.factors.change(row, is_part=True)
    dialog.refresh()
    desk.settle()
    return dialog


def create(desk, dialog):
    enter(dialog.results.table, 0, 0, "y")
    dialog.results.change(0, aim="maximize")
    dialog.create_button.click()
    desk.settle()
    return desk.page("data").plan


def test_the_dialog_shows_the_plan_and_names_what_is_wrong(desk, dialog):
    assert dialog.runs.value() == 9 and len(dialog.chart.drawing.panels) == 3
    dialog.create_button.click()
    desk.settle()
    assert "at least one result" in dialog.problem.text() and not desk.document.is_open
    dialog.kind.set_value("L9")
    dialog.refresh()
    desk.settle()
    assert "would violate" in dialog.problem.text() and not dialog.chart.drawing.panels


def test_a_plan_is_a_project_whose_pages_lead_to_its_sheet(desk, dialog):
    sheet = create(desk, dialog)
    assert desk.document.is_modified and sheet.isVisible() and "Do these 9 runs" in sheet.headline.text()
    assert sum(column.values for column in desk.project.table.columns[:3]) == pytest.approx(100)
    for key in list(PAGES)[1:]:
        page = desk.page(key)
        assert any("enter their results" in each.text() for each in page.findChildren(QLabel) if each.isVisible()), key
    next(b for b in page.findChildren(QAbstractButton) if b.isVisible() and b.text() == "Show the plan").click()
    assert sheet.isVisible()
    enter(sheet.view, 2, 3, "41.5")
    assert desk.project.table["y"].values[2] == 41.5 and "Of 9 runs, 8 still" in sheet.headline.text()
    desk.document.undo_stack.undo()
    assert desk.project.table["y"].missing == sheet.view.table["y"].missing == 9


def test_a_round_is_reviewed_and_the_call_to_train_goes_once_it_is_done(desk, dialog, tmp_path):
    dialog.runs.setValue(20)
    sheet = create(desk, dialog)
    runs = sheet.sheet()
    filled = runs.with_column(Column("y", "number", runs["c"].values + np.arange(20) % 5 * 3))
    write_table(filled.take(np.arange(20)[::-1]), tmp_path / "a.csv")
    sheet.open(tmp_path / "a.csv")
    desk.settle()
    desk.change(algorithm="lm", hidden=())
    desk.train()
    assert not sheet.problem.text()
    page = desk.page("optimize")
    page.show_view(lab := page.experiments)
    lab.propose()
    desk.settle()
    assert lab.view.model().headerData(0, Qt.Orientation.Vertical) == "21"
    for row in range(5):
        enter(lab.view, row, 3, "10")
    lab.write(tmp_path / "b.csv")
    lab.join.click()
    desk.settle()
    assert "added" in lab.problem.text()
    text = (tmp_path / "b.csv").read_text("utf-8-sig")
    (tmp_path / "b.csv").write_text(text.replace(",10,", ",11,"), "utf-8")
    lab.open(tmp_path / "b.csv")
    desk.settle()
    assert "y: predicted" in text and "replaced" in lab.problem.text() and not desk.project.roles.named("ignored")
    page.show_view(page.rounds)
    desk.settle()
    assert "all 5 results were below" in page.rounds.latest.text() and page.rounds.train.isVisible()
    desk.train()
    desk.page("optimize")
    assert not lab.problem.text() and not page.rounds.train.isVisible()
    assert "nother round" in page.rounds.outlook.text() and page.rounds.promise_chart.drawing.panels


def test_numbers_that_are_typed_with_units_keep_their_meaning(desk, tmp_path):
    desk.window.start_page.plan_button.click()
    dialog = desk.window.findChild(PlanDialog)
    lines = ("resin (%)", "35%", "65%", "5%"), ("time", "30 min", "2 h", ""), ("T (°C)", "40", "373.15 K", "10 K")
    for row, line in enumerate(lines):
        for column, text in enumerate(line):
            enter(dialog.factors.table, row, column, text)
    enter(dialog.results.table, 0, 0, "yield")
    enter(dialog.results.table, 0, 2, "80%")
    dialog.create_button.click()
    desk.settle()
    ranges = desk.project.constraints.input_ranges
    assert [(each.low, each.high) for each in ranges] == [(35, 65), (30, 120), (40, 100)]
    assert (ranges[0].step, ranges[2].step, desk.project.constraints.goal("yield").low) == (5, 10, 80)
    for row, text in enumerate(("82%", "79")):
        enter(desk.page("data").plan.view, row, 3, text)
    assert desk.project.table["yield"].values[:2].tolist() == [82, 79]
    sheet, path = desk.page("data").plan, tmp_path / "a.csv"
    sheet.write(path)
    desk.settle()
    heading, _, _, third, *_ = path.read_text("utf-8-sig").splitlines()
    assert heading == "Run no.,resin (%),time (min),T (°C),yield (%)"
    path.write_text(f"{heading}\n{third}77\n", "utf-8")
    names = desk.project.table.names
    sheet.open(path)
    desk.settle()
    assert desk.project.table["yield"].values[2] == 77 and desk.project.table.names == names


def test_remarks_on_a_sheet_stay_with_their_runs(desk, dialog, tmp_path):
    sheet = create(desk, dialog)
    (tmp_path / "a.csv").write_text("Run no.,y,remark\n4,1.5,cracked\n2,2.5,\n")
    sheet.open(tmp_path / "a.csv")
    desk.settle()
    assert [desk.project.table["remark"].text(row) for row in range(5)] == ["", "", "", "cracked", ""]
    assert desk.project.roles.named("ignored") == ("remark",) and "remark" in sheet.problem.text()
    desk.document.undo_stack.undo()
    assert "remark" not in (*desk.project.table.names, *desk.project.roles.columns)


def test_a_sheet_that_can_be_read_in_two_ways_asks_which(desk, dialog, tmp_path):
    sheet = create(desk, dialog)
    (tmp_path / "a.txt").write_text("Run no.\ty\n1\t1,746\n2\t980\n")
    sheet.open(tmp_path / "a.txt")
    desk.settle()
    assert "--decimal" not in sheet.problem.text()
    next(b for b in sheet.problem.findChildren(QAbstractButton) if b.text() == "It is 1746").click()
    desk.settle()
    assert desk.project.table["y"].values[:2].tolist() == [1746, 980]


def test_the_refusal_to_train_without_results_goes_when_they_come(desk, dialog):
    sheet = create(desk, dialog)
    desk.document.trainer.train()
    desk.settle()
    assert "this table has 0" in desk.window.banner.text()
    enter(sheet.view, 0, 3, "41.5")
    assert not desk.window.banner.text()

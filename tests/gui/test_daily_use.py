"""The row filter, notes, corrected conversions and what differs between runs, as a user would use them."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from bpdesk.data.filters import Condition, matching
from bpdesk.data.reading import ReadOptions, read_table, read_text
from bpdesk.gui.panel.run_list import RunList
from bpdesk.project.file import load_project, save_project
from bpdesk.project.starting import new_project
from bpdesk.results.runs import side_by_side

ROWS = [
    f"{['10k', '1M', 'n.d. x'][row % 3]},{row * 7 % 23},{row * 5 % 11},{row * 7 % 23 + row % 4}" for row in range(30)
]


@pytest.fixture
def page(desk, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("\n".join(["f,a,b,y", *ROWS]))
    desk.open(new_project(read_table(path), path, ReadOptions()))
    desk.change(algorithm="lm", hidden="2", max_epochs=5)
    return desk.page("data")


def add_condition(desk, page, name, sign, text):
    bar = page.filter_bar
    bar.name.set_value(name)
    bar.name.activated.emit(0)
    bar.sign.set_value(sign)
    bar.text.setText(text)
    bar.add.click()
    desk.settle()


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        ([("kind", "=", "a")], [0, 3]),
        ([("kind", "=", "A"), ("kind", "=", "B")], [0, 1, 3]),
        ([("kind", "contains", "b"), ("x", ">", "1")], [1, 2]),
        ([("x", "=", "")], [3]),
        ([("x", "!=", "2")], [0, 2, 3]),
        ([("when", "<=", "2024-03-02")], [0, 1, 2]),
    ],
)
def test_conditions(conditions, rows):
    table = read_text(
        "kind,x,when\nA,1,2024-03-01 08:00\nB,2,2024-03-02 09:00\nAB,3,2024-03-02 23:00\nA,,2024-03-03 00:00\n"
    )
    assert np.flatnonzero(matching(table, [Condition(*each) for each in conditions])).tolist() == rows


def test_hidden_rows_are_left_alone(desk, page):
    before = desk.project.table
    page.filter_button.click()
    add_condition(desk, page, "b", ">", "many")
    assert "many" in page.filter_bar.result.text() and page.view.cells.rowCount() == 30
    add_condition(desk, page, "b", ">", "7")
    shown = np.flatnonzero(before["b"].values > 7)
    assert page.view.cells.order.tolist() == shown.tolist()
    page.find_bar.open()
    page.find_bar.text.setText("10k")
    page.find_bar.replacement.setText("20k")
    page.find_bar.replace_all()
    page.filter_bar.keep.click()
    desk.settle()
    changed = [row for row in range(30) if desk.project.table["f"].text(row) == "20k"]
    assert changed == [row for row in shown if row % 3 == 0]
    assert desk.project.roles.excluded == set(range(30)) - set(shown.tolist())
    page.view.add_row()
    desk.settle()
    desk.settle()
    assert page.view.cells.rowCount() == 31


def test_notes_follow_their_rows_are_saved_and_change_no_run(desk, page, tmp_path):
    desk.train()
    page = desk.page("data")
    page.view.selectRow(5)
    desk.qtbot.keyClicks(page.view.write_note(), "<b>cracked\r")
    runs = desk.window.findChild(RunList)
    runs.annotate.trigger()
    desk.qtbot.keyClicks(runs.note, "first try\r")
    desk.settle()
    assert desk.project.table.comments == {5: "<b>cracked"} and not desk.project.is_stale
    page.view.selectRow(1)
    page.view.delete_rows()
    desk.settle()
    save_project(desk.project, tmp_path / "p.bpdesk")
    opened = load_project(tmp_path / "p.bpdesk")
    assert (opened.table.comments, opened.run.comment) == ({4: "<b>cracked"}, "first try")
    for _ in range(3):
        desk.document.undo_stack.undo()
    assert (desk.project.table.comments, desk.project.run.comment) == ({}, "")


def test_a_conversion_can_be_corrected(desk, page):
    page.converter.open("f")
    desk.settle()
    preview = page.converter.preview
    for text, number in (("n.d. x", "0.5"), ("1M", "seven"), ("10k", "11")):
        place = [preview.model().index(row, 0).data() for row in range(3)].index(text)
        preview.setCurrentIndex(preview.model().index(place, 1))
        preview.edit(preview.currentIndex())
        desk.qtbot.keyClicks(QApplication.focusWidget(), f"{number}\r")
        desk.settle()
    page.converter.convert.click()
    desk.settle()
    assert desk.project.table["f"].values[:3].tolist() == [11, 1e6, 0.5]


def test_compared_runs_show_their_rows_inputs_and_settings(desk, page):
    desk.train()
    desk.document.edit("", roles=desk.project.roles.assign("ignored", "b").mark([0, 1], "excluded"))
    desk.change(max_epochs=6)
    desk.train()
    table = side_by_side(desk.project.runs)
    lines = {table.columns[0].text(row): table.columns[2].text(row) for row in range(table.rows)}
    assert (lines["Rows"], lines["Inputs"]) == ("28: 2 fewer", "− b") and "Targets" not in lines
    assert "different rows" in desk.page("compare").caution.text()


def test_a_note_survives_reload(desk, page, tmp_path):
    desk.document.edit("", table=desk.project.table.with_comment([5], "cracked"))
    (tmp_path / "a.csv").write_text("\n".join(["f,a,b,y", "1M,1,2,3", *ROWS]))
    page.reload()
    desk.settle()
    assert desk.project.table.comments == {6: "cracked"}


def test_new_results_are_checked_and_one_click_learns_them(desk, page, tmp_path):
    desk.change(max_epochs=50, test=0.2)
    desk.train()
    new = [f"1M,{row},{row * 3 % 11},{row - 30}" for row in range(1, 21)]
    (tmp_path / "new.csv").write_text("\n".join(["f,a,b,y", *ROWS, *new, "1M,4,4,"]))
    rows = desk.page("predict").rows
    rows.open(tmp_path / "new.csv")
    desk.settle()
    assert "no longer valid" in rows.scores.text() and rows.drift.isVisible()
    assert not desk.page("predict").case.isVisible()
    rows.add_button.click()
    desk.settle()
    desk.settle()
    assert (desk.project.table.rows, len(desk.project.runs), desk.project.is_stale) == (50, 2, False)

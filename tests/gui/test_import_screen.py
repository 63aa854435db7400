"""From a dropped file to a project, through the real window."""

import pytest
import xlsxwriter
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

ROWS = "".join(f"{row + 1},{row % 7},{'AB'[row % 2]},{row * 3 % 11},{row % 7 * 2 + row % 2}\n" for row in range(30))
TEXT = f"Trials\nID,temp,mix,colour,strength\n{ROWS}"
KNOWN, PREDICT = 2, 3


@pytest.fixture
def drop(desk, tmp_path):
    def open_text(text, name="trials.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        desk.window.files.open_path(tmp_path / name)
        desk.settle()
        return desk.window.importing

    return open_text


def tick(desk, row, part):
    view = desk.window.importing.purpose.columns
    desk.qtbot.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(row, part)).center()
    )


def test_one_click_trains_on_the_proposals(desk, drop):
    screen = drop(TEXT)
    assert "A1" in screen.preview.notes.text()
    screen.train_button.click()
    desk.settle()
    assert (desk.project.roles.inputs, desk.project.roles.targets) == (("temp", "mix", "colour"), ("strength",))
    assert desk.project.run is not None
    assert desk.page("data").view.table.rows == 30


def test_ticks_set_the_roles_and_the_task_follows(desk, drop):
    screen = drop(TEXT)
    tick(desk, 4, PREDICT)
    assert not screen.train_button.isEnabled() and "what to predict" in screen.purpose.problem.text()
    tick(desk, 2, PREDICT)
    tick(desk, 3, KNOWN)
    assert screen.train_button.isEnabled() and screen.purpose.task_buttons["classification"].isChecked()
    screen.purpose.task_buttons["regression"].click()
    assert "does not hold numbers" in screen.purpose.problem.text()
    screen.purpose.task_buttons["classification"].click()
    screen.open_button.click()
    assert list(desk.project.roles.columns.values()) == ["label", "input", "target", "ignored", "input"]
    assert (desk.project.settings.task, desk.project.run) == ("classification", None)


def test_the_space_bar_ticks_every_selected_column(desk, drop):
    purpose = drop(TEXT).purpose
    view = purpose.columns
    view.setFocus()
    view.setCurrentIndex(view.model().index(1, KNOWN))
    desk.qtbot.keyClick(view, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    desk.qtbot.keyClick(view, Qt.Key.Key_Space)
    assert purpose.project.roles.inputs == ("colour",)


def test_what_is_ambiguous_is_asked_and_the_answer_is_kept(desk, drop):
    screen = drop("day,y\n01/02/2024,1\n03/04/2024,2\n")
    assert "A2" in screen.question.banner.text() and not screen.open_button.isEnabled()
    screen.question.buttons[1].click()
    desk.settle()
    screen.open_button.click()
    assert (desk.project.table["day"].text(0), desk.project.source.options.date_order) == ("2024-01-02", "mdy")


def test_the_reading_can_be_overruled_and_a_bad_choice_undone(desk, drop):
    screen = drop(TEXT)
    assert screen.options.editors["range"].text() == "A2:E32"
    cells = screen.preview.cells
    screen.preview.tabs.setCurrentIndex(1)
    corners = QItemSelection(cells.model().index(1, 1), cells.model().index(5, 2))
    cells.selectionModel().select(corners, QItemSelectionModel.SelectionFlag.Select)
    screen.preview.use_selection.click()
    desk.settle()
    assert (screen.preview.table.table.names, screen.preview.table.table.rows) == (("temp", "mix"), 4)
    desk.qtbot.keyClicks(screen.options.editors["range"], "!\r")
    desk.settle()
    assert "not a range" in screen.question.banner.text()
    screen.question.buttons[0].click()
    desk.settle()
    assert screen.preview.table.table.rows == 30


def test_a_bad_file_or_cancel_leaves_the_open_project_alone(desk, drop):
    desk.open_sample("xor")
    project = desk.project
    assert drop("", "nothing.csv") is None
    assert "nothing.csv" in desk.window.banner.text() and "empty" in desk.window.banner.text()
    drop(TEXT).cancel_button.click()
    assert desk.project is project and desk.window.shows_workbench


def test_a_paste_from_a_spreadsheet(desk):
    QGuiApplication.clipboard().setText("温度\t强度\r\n20\t31,5\r\n40\t35\r\n")
    desk.window.files.open_clipboard()
    desk.settle()
    desk.window.importing.open_button.click()
    assert (desk.project.table["强度"].values.tolist(), desk.project.source) == ([31.5, 35], None)


def test_a_giveaway_is_pointed_out_before_training(desk, drop):
    screen = drop("a,b,c,y\n" + "".join(f"{row % 7},{row % 5},{row % 3},{row % 7 + row % 5}\n" for row in range(30)))
    screen.purpose.problem.findChild(QPushButton).click()
    desk.settle()
    assert screen.purpose.project.roles.inputs == ("c",) and not screen.purpose.problem.text()


def test_one_click_keeps_a_total_or_leaves_hidden_rows_out(desk, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        for index, cells in enumerate([["n", "x", "y"], *([row, row % 3, 2] for row in range(9)), ["Total", 9, 18]]):
            sheet.write_row(index, 0, cells)
        sheet.set_row(4, options={"hidden": True})
    desk.window.files.open_path(tmp_path / "book.xlsx")
    desk.settle()
    screen = desk.window.importing
    for place, rows in ((0, 8), (1, 9), (0, 10)):
        screen.preview.offers[place].findChild(QPushButton).click()
        desk.settle()
        assert screen.purpose.project.table.rows == rows
    assert screen.purpose.project.source.options.totals == "keep"


def test_f5_trains_unless_an_option_is_still_being_typed(desk, drop, monkeypatch):
    trained = []
    monkeypatch.setattr(desk.trainer, "train", lambda: trained.append(desk.project.table.rows))
    screen = drop(TEXT)
    box = screen.options.editors["range"]
    box.setFocus()
    box.selectAll()
    desk.qtbot.keyClicks(box, "A2:E22")
    desk.qtbot.keyClick(box, Qt.Key.Key_F5)
    desk.settle()
    assert not desk.document.is_open
    desk.qtbot.keyClick(box, Qt.Key.Key_F5)
    desk.settle()
    assert trained == [20]

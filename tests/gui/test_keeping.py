"""Adding data, matching columns, reloading and saving in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

import bpdesk
from bpdesk.data.edits import with_texts
from bpdesk.gui import files
from bpdesk.gui.widgets.banner import Banner
from bpdesk.project.file import save_project


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def screen(desk, write):
    desk.window.files.open_path(
        write("a.csv", "id,x,y", *(f"S{row},{row * 7 % 20}.5,{row * 7 % 20 * 2 + 1}" for row in range(20)))
    )
    desk.settle()
    return desk.window.importing


@pytest.fixture
def opened(desk, screen):
    screen.open_button.click()
    desk.settle()


def test_a_file_is_joined_on_the_import_screen(desk, screen, write):
    dialog = screen.add_button.open(write("results.csv", "id,load", *(f"S{row},{row**2}" for row in range(21, 0, -1))))
    desk.settle()
    assert dialog.uses["columns"].isChecked() and "S0" in dialog.problem.text() and "S21" in dialog.problem.text()
    dialog.add_button.click()
    desk.settle()
    screen.open_button.click()
    desk.settle()
    assert desk.project.roles.targets == ("load",)
    assert desk.project.table["load"].values[1:].tolist() == [row**2 for row in range(1, 20)]


def test_a_test_set_with_other_names_is_matched_added_and_undone(desk, opened, write):
    dialog = desk.page("data").add_button.open(write("test.csv", "id,温度,y", "T1,3,6", "T2,4,8"))
    desk.settle()
    assert dialog.uses["test"].isChecked() and not dialog.add_button.isEnabled() and "温度" in dialog.problem.text()
    dialog.matcher.choose(1, "x")
    desk.settle()
    dialog.add_button.click()
    desk.settle()
    assert desk.project.table["x"].values[20:].tolist() == [3, 4] and desk.project.roles.pinned_test == {20, 21}
    desk.document.undo_stack.undo()
    assert (desk.project.table.rows, desk.project.source.additions) == (20, ())


def test_a_conflict_is_named_and_one_click_takes_the_files_value(desk, opened, tmp_path):
    page, table = desk.page("data"), desk.project.table
    desk.document.edit("Type", table=table.with_column(with_texts(table["y"], np.array([0, 1]), ["50", "60"])))
    (tmp_path / "a.csv").write_text((tmp_path / "a.csv").read_text().replace("S0,0.5,1", "S0,0.5,2"))
    page.reload_button.click()
    desk.settle()
    assert desk.project.table["y"].values[:2].tolist() == [50, 60] and "“2” in the file" in page.conflicts.text()
    page.file_version_button.click()
    desk.settle()
    assert desk.project.table["y"].values[:2].tolist() == [2, 60] and not page.conflicts.text()


def test_matched_rows_are_predicted_and_copied_with_their_own_columns(desk, opened, train):
    run = train(desk.project.table, roles=desk.project.roles, hidden=0)
    desk.document.update(desk.project.with_run(run))
    rows = desk.page("predict").rows
    QGuiApplication.clipboard().setText("well\t温度\teast\tlevel\n007\t3\t114.123456\t1.10\n010\t4\t114.5\t2\n")
    rows.paste()
    desk.settle()
    dialog = rows.match_columns()
    assert "lacks: x" in rows.problem.text() and not dialog.predict_button.isEnabled()
    dialog.matcher.choose(1, "x")
    dialog.predict_button.click()
    desk.settle()
    table = rows.view.table
    assert table["y: predicted"].values == pytest.approx([6, 8], abs=0.01)
    assert rows.view.table_model.text(table["east"], 0) == "114.123456"
    rows.view.copy()
    desk.settle()
    first = QGuiApplication.clipboard().text().splitlines()[1].split("\t")
    assert [first[0], *first[-2:]] == ["007", "114.123456", "1.10"]


def test_a_project_that_changed_on_disk_is_replaced_only_if_asked(desk, opened, tmp_path, answer, monkeypatch):
    path, buttons = tmp_path / "p.bpdesk", QMessageBox.StandardButton
    save_project(desk.project, path)
    desk.window.files.open_path(path)
    desk.settle()

    def save(button):
        answer.button, answer.asked = button, 0
        desk.window.files.save_to(path)
        desk.settle()
        return answer.asked, bpdesk.load(path).name

    assert save(buttons.Cancel) == save(buttons.Cancel) == (0, "a")
    save_project(replace(desk.project, name="theirs"), path)
    monkeypatch.setattr(files, "ask_to_save", lambda *_: tmp_path / "copy.bpdesk")
    assert save(buttons.Cancel) == save(buttons.Save) == (1, "theirs") and (tmp_path / "copy.bpdesk").exists()
    assert save(buttons.Yes) == (1, "a")


def test_a_forecast_does_not_train_on_a_test_file(desk, opened, write):
    dialog = desk.page("data").add_button.open(write("test.csv", "id,x,y", "T1,3,6", "T2,4,8"))
    desk.settle()
    dialog.add_button.click()
    desk.settle()
    desk.change(task="forecast")
    assert desk.train() is None
    assert any("cannot hold out" in banner.text() for banner in desk.window.findChildren(Banner))

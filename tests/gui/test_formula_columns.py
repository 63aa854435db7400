"""Formula columns in the window, driven as a user would."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from bpdesk.data.reading import ReadOptions
from bpdesk.project.starting import new_project


@pytest.fixture
def page(desk, make_table):
    water, cement = np.random.default_rng(0).uniform([150, 250], [220, 500], (40, 2)).round().T
    table = make_table(water=water, **{"cement (kg)": cement}, y=np.sqrt(cement - water))
    desk.open(new_project(table, None, ReadOptions()))
    return desk.page("data")


def add_ratio(desk, page):
    card = page.formula_card
    page.formula_button.click()
    desk.qtbot.keyClicks(card.name, "ratio\r")
    desk.qtbot.keyClicks(card.formula, "water / cem")
    desk.settle()
    assert card.formula.extraSelections()[0].cursor.selectedText() == "cem" and not card.save.isEnabled()
    desk.qtbot.keyClick(card.formula.completer.popup(), Qt.Key.Key_Return)
    desk.settle()
    assert card.formula.toPlainText() == 'water / "cement (kg)"' and card.preview.table.names[-1] == "ratio"
    desk.qtbot.keyClick(card.formula, Qt.Key.Key_Return)
    desk.settle()
    assert card.isHidden()


def choose(desk, page, column, text):
    next(action for action in page.view.column_menu(column).actions() if action.text() == text).trigger()
    desk.settle()


def test_a_formula_is_added_edited_deleted_and_undone(desk, page):
    before = desk.project.table
    add_ratio(desk, page)
    page.view.cells.setData(page.view.cells.index(0, 0), "0")
    desk.settle()
    assert desk.project.table["ratio"].values[0] == 0 and desk.project.roles.columns["ratio"] == "input"
    choose(desk, page, 3, "Edit the formula…")
    page.formula_card.name.setText("leak")
    page.formula_card.formula.set_formula("y / water")
    desk.settle()
    assert "row 1" in page.formula_card.outcome.text() and "cannot be an input" in page.formula_card.outcome.text()
    page.formula_card.save.click()
    desk.settle()
    assert desk.project.roles.named("ignored") == ("leak",)
    choose(desk, page, 3, "Delete the column")
    assert desk.project.table.names == before.names
    for _ in range(4):
        desk.document.undo_stack.undo()
    assert desk.project.table is before


def test_the_other_pages_compute_it(desk, page):
    add_ratio(desk, page)
    desk.change(algorithm="lm", hidden=2, max_epochs=5)
    desk.train()
    editor = desk.page("predict").case.editor
    for row, text in enumerate(["200", "400"]):
        editor.model().setData(editor.model().index(row, 1), text)
    assert editor.model().index(2, 1).data() == "0.5"
    profiler = desk.page("explore").profiler
    assert list(profiler.fields) == [0, 1]
    for index, value in enumerate([180.0, 450.0]):
        profiler.fields[index].entered.emit(index, value)
        desk.settle()
    assert profiler.readouts.readouts[-1][:2] == ("ratio", "0.4")

import numpy as np
import pytest
from PySide6.QtCore import Qt

from bpdesk.gui.panel.column_roles import assign_role
from bpdesk.gui.panel.setting_editor import change_setting
from bpdesk.results.runs import side_by_side


def test_runs_are_chosen_restored_renamed_deleted_and_brought_back(desk, qtbot):
    desk.open_sample("sine", hidden=1)
    first = desk.train()
    desk.change(hidden=5)
    second = desk.train()
    runs = desk.window.workbench.panel.runs
    assert [runs.view.topLevelItem(index).text(1) for index in range(2)] == ["lm 1-1-1", "lm 1-5-1"]
    table = side_by_side(desk.project.runs)
    assert [column.text(table.rows - 4) for column in table.columns] == ["Hidden neurons", "1", "5"]

    qtbot.keyClick(runs.view, Qt.Key.Key_Up)
    assert (desk.project.run, desk.project.is_stale) == (first, True)
    runs.restore.trigger()
    assert (desk.project.settings.hidden, desk.project.is_stale) == ((1,), False)

    runs.view.currentItem().setText(0, "<b>tiny")
    qtbot.waitUntil(lambda: desk.project.run.name == "<b>tiny")
    runs.delete.trigger()
    assert desk.project.runs == (second,)
    desk.train()
    desk.window.commands.undo.trigger()
    assert [run.name for run in desk.project.runs] == ["<b>tiny", "Run 2", "Run 3"]


@pytest.mark.parametrize("task", ["forecast", "compression"])
def test_restoring_a_run_brings_back_the_users_roles_and_trains_again(desk, task):
    desk.open_sample("highway", algorithm="lm", max_epochs=5)
    change_setting(desk.document, "task", task)
    roles, settings = desk.project.roles, desk.project.settings
    first = desk.train()
    change_setting(desk.document, "task", "regression")
    assign_role(desk.document, "ignored", roles.inputs[0])
    assert desk.project.roles != roles

    desk.window.workbench.panel.runs.restore.trigger()
    assert (desk.project.roles, desk.project.settings, desk.project.is_stale) == (roles, settings, False)
    second = desk.train()
    assert desk.project.runs == (first, second) and second is not first
    assert desk.window.banner.text() == ""
    np.testing.assert_array_equal(second.predicted, first.predicted)

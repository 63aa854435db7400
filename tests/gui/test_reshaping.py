"""Unfolding and test rows on the import screen."""

import numpy as np
from scipy.io import savemat


def test_unfolding_is_proposed_and_can_be_declined(desk, tmp_path):
    values = np.random.default_rng(0).random((6, 4)).round(2)
    lines = [",".join(map(str, [2010 + year, *row])) for year, row in enumerate(values)]
    (tmp_path / "a.csv").write_text("\n".join(["Year,Q1,Q2,Q3,Q4", *lines]))
    desk.window.files.open_path(tmp_path / "a.csv")
    desk.settle()
    purpose = desk.window.importing.purpose
    box = purpose.reshaping.boxes["unfold"]
    assert (box.isChecked(), purpose.project.table.rows, purpose.project.settings.task) == (True, 24, "forecast")
    box.click()
    desk.settle()
    assert (box.isChecked(), purpose.project.table.rows, purpose.project.source.options.unfold) == (False, 6, "no")


def test_the_test_rows_of_a_workspace_are_pinned(desk, tmp_path):
    values = np.random.default_rng(0).random((40, 3))
    savemat(tmp_path / "a.mat", {"Train": values[:30], "Test": values[30:]})
    desk.window.files.open_path(tmp_path / "a.mat")
    desk.settle()
    assert desk.window.importing.purpose.reshaping.isHidden()
    desk.window.importing.open_button.click()
    assert desk.project.roles.pinned_test == set(range(30, 40))

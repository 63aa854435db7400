from PySide6.QtWidgets import QDialogButtonBox

from bpdesk.gui.pages.results.numbers import NumberResults
from bpdesk.gui.panel.limits_dialog import LimitsDialog


def test_one_click_checks_a_manually_set_network(desk):
    desk.open_sample("sine")
    run = desk.train()
    page = desk.page("results")
    assert "not been cross-validated" in page.verdict.text()
    page.verdict.check()
    desk.settle()
    assert [checked.verdict.code for checked in desk.project.runs] == ["better"]
    assert desk.project.run.outcome is run.outcome
    assert page.verdict.text() == str(desk.project.run.verdict.headline)
    assert page.view.table.table.rows == 4
    page.verdict.toggle_reasons()
    assert isinstance(page.view, NumberResults)


def test_the_sweep_finds_that_one_neuron_is_too_few_and_trains_its_suggestion(desk):
    desk.open_sample("sine", hidden=1, max_epochs=40)
    sweep = desk.page("compare").sweep
    sweep.start()
    desk.settle()
    assert sweep.result.held_out[0] > 2 * sweep.result.held_out.min()
    sweep.use.click()
    desk.settle()
    assert desk.project.run.settings.hidden == (sweep.result.suggested,) != (1,)


def test_algorithms_are_compared_and_a_study_can_be_stopped(desk):
    desk.open_sample("sine", max_epochs=15)
    page = desk.page("compare")
    page.algorithms.start()
    desk.settle()
    errors = {each.key: each.held_out.mean() for each in page.algorithms.result.contenders}
    assert errors["lm"] < errors["gd"]
    assert page.algorithms.table.table.rows == len(errors)
    page.starts.start()
    page.starts.stop.click()
    desk.settle()
    assert page.starts.result is None


def test_declared_limits_hold_the_predictions(desk):
    desk.open_sample("sine")
    dialog = LimitsDialog(desk.document, "y", desk.window)
    accept = dialog.findChild(QDialogButtonBox).accepted.emit
    dialog.boxes[0].setText("half")
    accept()
    assert "must be a number" in dialog.problem.text()
    dialog.boxes[0].setText("-0.5")
    accept()
    assert desk.train().predicted.min() == -0.5

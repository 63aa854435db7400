from dataclasses import replace

from PySide6.QtWidgets import QDialogButtonBox

from bpdesk.charts.comparing import curves_figure
from bpdesk.gui.pages.compare import methods
from bpdesk.gui.pages.results.numbers import NumberResults
from bpdesk.gui.panel.limits_dialog import LimitsDialog
from bpdesk.report.outline import outline
from bpdesk.results.run_labels import run_labels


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
    assert "can differ from the table" in sweep.summary.text()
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
    page.methods.start()
    page.methods.stop.click()
    desk.settle()
    assert page.methods.result is None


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


def test_the_comparison_of_methods_is_kept_outdated_undone_and_reported(desk, monkeypatch):
    monkeypatch.setattr(methods, "ask_for_several", lambda *_: ["BP", "GWO-BP", "Linear regression"])
    desk.open_sample("sine", max_epochs=10, generations=3, population=4)
    view = desk.page("compare").methods
    view.choose()
    desk.settle()
    study = desk.project.comparison
    assert view.table.table.rows == 4 and view.summary.text() == str(study.summary())
    view.table.select_row(3)
    assert not view.use.isEnabled()
    view.table.select_row(0)
    view.use.click()
    desk.settle()
    assert desk.project.run.settings == study.methods[study.rankings[0].leader].settings
    texts = [getattr(block, "text", "") for block in outline(desk.project, "en").blocks]
    assert str(study.summary()) in texts
    desk.page("compare")
    view.start()
    view.stop.click()
    assert view.result is study and not view.problem.text()
    desk.document.edit("", roles=replace(desk.project.roles, excluded=frozenset({0})))
    assert "out of date" in view.problem.text()
    while desk.project.comparison:
        desk.document.undo_stack.undo()
    assert view.result is None


def test_runs_from_one_seed_are_told_apart_in_the_list_and_the_chart(make_table, train, qapp):
    table = make_table(x=range(30), y=[x % 7 for x in range(30)])
    changes = [{"max_epochs": 9}, {"max_epochs": 5}, {"init": "woa"}, {"seed": 5}]
    runs = [train(table, "y", **{"max_epochs": 9, "validation": 0} | own) for own in changes]
    assert len(set(run_labels(runs))) == 4
    lines = curves_figure([("", run.history) for run in runs]).panels[0].marks
    assert lines[0].width > lines[1].width == lines[2].width == lines[3].width


def test_runs_on_a_growing_table_are_told_apart_by_their_rows(make_table, train):
    tables = [make_table(x=range(rows), y=[x % 7 for x in range(rows)]) for rows in (16, 21, 26)]
    runs = [train(table, "y", hidden=size, max_epochs=1) for table, size in zip(tables, (2, 3, 3), strict=True)]
    assert run_labels(runs) == ["16 rows · lm 1-2-1", "21 rows · lm 1-3-1", "26 rows · lm 1-3-1"]

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QAbstractButton

from bpdesk.charts.compression import live_row_figure
from bpdesk.charts.topology import Weight
from bpdesk.gui.panel.setting_editor import change_setting
from bpdesk.gui.workbench import PAGES
from bpdesk.lesson.lesson import Stage
from bpdesk.results.tables import final_snapshot


def show_every_page(desk):
    for key in PAGES:
        assert not desk.page(key).grab().isNull()


def test_the_forecast_sample(desk):
    desk.open_sample("airline", effort="quick", backtests=1)
    run = desk.train()
    assert not desk.project.is_stale
    show_every_page(desk)
    view = desk.page("results").view
    assert {"History", "Backtests", "Forecast", "90% interval"} <= {m.name for m in view.left.drawing.panels[0].marks}
    assert view.left.drawing.panels[0].x.dates
    assert view.steps.table["Blend"].values == pytest.approx(run.details.backtest.rmse_by_step("network", 0))
    view.adopt.click()
    assert (desk.project.settings.season, desk.project.settings.series_transform) == (12, "log")


def test_future_drivers_are_typed_or_opened(desk, tmp_path):
    desk.open_sample("highway", algorithm="auto", effort="quick")
    change_setting(desk.document, "task", "forecast")
    desk.train()
    ahead = desk.page("predict").ahead
    in_turn, cells = ahead.result.predicted[0, 0], ahead.grid.model()
    cells.setData(cells.index(0, 0), "70")
    desk.settle()
    assert ahead.result.predicted[0, 0] != in_turn
    assert "as you gave it" in ahead.notes.text()
    cells.setData(cells.index(0, 0), "many")
    desk.settle()
    assert "“many”" in ahead.notes.text()
    (tmp_path / "future.csv").write_text("year,vehicles_10k\n2010,3.3\n2011,3.5\n")
    ahead.open(tmp_path / "future.csv")
    desk.settle()
    assert ahead.view.table["vehicles_10k"].values.tolist() == [3.3, 3.5]
    (tmp_path / "future.txt").write_text("year\tvehicles_10k\n2010\t3,125\n2011\t4\n")
    ahead.open(tmp_path / "future.txt")
    desk.settle()
    next(b for b in ahead.notes.findChildren(QAbstractButton) if b.text() == "It is 3.125").click()
    desk.settle()
    assert ahead.view.table["vehicles_10k"].values.tolist() == [3.125, 4]


def test_a_compression(desk):
    desk.open_sample("iris", algorithm="auto", effort="quick")
    change_setting(desk.document, "task", "compression")
    run = desk.train()
    show_every_page(desk)
    view = desk.page("results").view
    assert [mark.name for mark in view.left.drawing.panels[0].marks] == list(run.table["species"].levels)
    view.rows.selectRow(0)
    assert desk.document.picked_row == run.details.errors["network"].argmax()
    assert view.right.drawing.title == f"Row {desk.document.picked_row + 1}"
    assert view.codes.table.rows == view.reconstructions.table.rows == 150
    desk.document.undo_stack.undo()
    assert desk.project.roles.targets == ("species",)


def test_a_row_is_shown_beside_its_reconstruction_while_training(desk):
    desk.open_sample("digits", algorithm="adam", max_epochs=1)
    snapshot = final_snapshot(desk.train())
    actual, rebuilt = (panel.marks[0].values for panel in live_row_figure(snapshot).panels)
    assert actual.shape == rebuilt.shape == (8, 8)
    assert (snapshot.actual == actual.ravel()).all(axis=1).any()


def test_step_by_step(desk):
    desk.open_sample("xor")
    page = desk.page("training")
    page.step.click()
    desk.settle()
    panel = page.lesson
    for stage in list(Stage)[1:-1]:
        panel.next.click()
        assert panel.lesson.stage == stage == panel.stages.currentIndex() + 1
        assert not panel.grab().isNull()
    assert "Δw = 0.8 ×" in panel.working.lines.toPlainText()
    panel.working.lines.anchorClicked.emit(QUrl("#1"))
    assert panel.view.drawing.chosen == Weight(0, 1, 0)
    assert panel.chart.drawing.panels[0].x.label.startswith("b → ")
    panel.back.click()
    assert panel.lesson.stage == Stage.OUTPUT_WEIGHTS
    panel.finish_epochs(2)
    desk.settle()
    assert panel.lesson.epochs == 2
    desk.change(hidden=0, max_epochs=20)
    desk.settle()
    assert (panel.lesson.stage, panel.view.drawing.sizes) == (Stage.START, (2, 1))
    desk.train()
    assert not panel.isVisible()
    assert page.views.chart.drawing.title == "Fitted surface"


def test_one_input_shows_the_fitted_curve(desk):
    desk.open_sample("sine")
    run = desk.train()
    curve = desk.page("training").views.chart.drawing.panels[0].marks[-1]
    assert curve.y == pytest.approx(run.model.predict_raw(curve.x[:, None])[:, 0])

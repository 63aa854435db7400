import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog

from bpdesk.charts.base import Chart
from bpdesk.data.reading import read_table
from bpdesk.gui.exporting import figure_dialog
from bpdesk.gui.exporting.figure_dialog import FigureDialog


@pytest.fixture
def page(desk):
    desk.open_sample("highway", max_epochs=30)
    return desk.page("training")


def entries(canvas):
    canvas.grab()
    return {action.text(): action for action in canvas.menu().actions()}


def test_a_chart_copies_its_picture_and_its_numbers_once_it_has_some(desk, page, tmp_path, monkeypatch):
    assert not entries(page.error)["Copy picture"].isEnabled()
    assert entries(page.network.view)["Copy picture"].isEnabled()
    assert not entries(page.network.view)["Copy data"].isEnabled()
    run = desk.train()
    entries(page.error)["Copy picture"].trigger()
    desk.settle()
    assert QGuiApplication.clipboard().image().width() == round(160 / 25.4 * 300)
    entries(page.network.view)["Copy data"].trigger()
    desk.settle()
    assert len(QGuiApplication.clipboard().text().splitlines()) == 1 + 50
    monkeypatch.setattr("bpdesk.gui.widgets.table_view.ask_to_save", lambda *_: tmp_path / "error.csv")
    entries(page.error)["Save data…"].trigger()
    desk.settle()
    assert read_table(tmp_path / "error.csv")["SSE (Training)"].values == pytest.approx(run.history.training)
    QGuiApplication.clipboard().clear()


def test_the_dialog_previews_refuses_a_giant_saves_and_remembers(desk, page, tmp_path, monkeypatch):
    entries(page.network.view)["Save picture…"].trigger()
    dialog = desk.window.findChild(FigureDialog)
    for box in (dialog.width_mm, dialog.height_mm, dialog.dpi):
        box.setValue(box.maximum())
    assert "too large" in dialog.problem.text() and not dialog.save_button.isEnabled()
    dialog.preset.setCurrentIndex(0)
    dialog.preset.activated.emit(0)
    dialog.dpi.setValue(700)
    desk.settle()
    assert not dialog.problem.text() and dialog.preview.pixmap().width() > 400
    monkeypatch.setattr(figure_dialog, "ask_to_save", lambda *_: tmp_path / "network.png")
    dialog.save_button.click()
    desk.settle()
    assert QImage(str(tmp_path / "network.png")).width() == round(85 / 25.4 * 700)
    again = FigureDialog(desk.window, desk.document.jobs, page.network.view.drawing)
    assert (again.sheet().width_mm, again.sheet().dpi, again.preset.currentIndex()) == (85, 700, 0)


def test_an_enlarged_chart_keeps_the_run_that_it_was_opened_on(desk, page):
    desk.train()
    entries(page.error)["Enlarge"].trigger()
    desk.change(max_epochs=60)
    desk.train()
    assert (desk.window.findChild(QDialog).findChild(Chart).drawing.table().rows, page.error.drawing.table().rows) == (
        31,
        61,
    )

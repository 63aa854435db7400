import pytest
from PySide6.QtWidgets import QAbstractButton

from bpdesk.gui.exporting.figure_editor import FigureEditor
from bpdesk.gui.pages.lesson.weights_dialog import WeightsDialog
from bpdesk.gui.workbench import PAGES
from bpdesk.project.file import load_project, save_project
from bpdesk.report.blocks import Paragraph, Picture
from bpdesk.report.outline import outline


def press(parent, text):
    next(each for each in parent.findChildren(QAbstractButton) if each.text() == text and each.isVisible()).click()


def test_a_figure_is_edited_undone_saved_and_reported(desk, tmp_path):
    desk.open_sample("highway", max_epochs=30)
    desk.train()
    chart = desk.page("results").view.right
    chart.grab()
    next(action for action in chart.menu().actions() if action.text() == "Edit figure…").trigger()
    editor = desk.window.findChild(FigureEditor)
    title, (low, high) = next(iter(editor.texts.values())), next(iter(editor.limits.values()))
    title.setText("Traffic")
    for wrong in ("many", "inf", "90000"):
        high.setText("50000")
        low.setText(wrong)
        low.textEdited.emit(wrong)
        assert editor.problem.text() and not editor.ok.isEnabled()
    low.setText("0")
    editor.extras["R²"].click()
    editor.ok.click()
    chart.grab()
    assert (chart.shown.title, chart.painted.planes[0].x_range) == ("Traffic", (0, 50000))
    assert chart.painted.planes[1].x_range != (0, 50000)
    desk.document.undo_stack.undo()
    assert chart.shown.title == "Predicted against actual" and not desk.project.figures
    desk.document.undo_stack.redo()
    desk.train()
    assert desk.page("results").view.right.shown.title == "Traffic"
    save_project(desk.project, tmp_path / "p.bpdesk")
    loaded = load_project(tmp_path / "p.bpdesk")
    assert loaded.figures == desk.project.figures
    [picture] = [b for b in outline(loaded, "en").blocks if isinstance(b, Picture) and b.caption == "Traffic"]
    assert picture.drawing.home[0][0] == (0, 50000)


@pytest.fixture
def dialog(desk):
    desk.open_sample("xor")
    page = desk.page("training")
    page.step.click()
    desk.settle()
    page.lesson.type_weights.click()
    desk.settle()
    return desk.window.findChild(WeightsDialog)


def test_typed_weights_are_stepped_through_until_undone(desk, dialog):
    assert dialog.step.isEnabled() and not dialog.problem.text()
    dialog.text.setPlainText("W1 = [1 2 3]\ntheta1 = 0.5\nf1 = logsig\nx = [1 0 1]\nd = 1")
    dialog.read()
    desk.settle()
    assert not dialog.keep.isEnabled()
    dialog.step.click()
    desk.settle()
    panel = desk.page("training").lesson
    for _ in range(7):
        panel.next.click()
        assert not panel.grab().isNull()
    assert panel.lesson.before.weights.tolist() == [[1, 2, 3, -0.5]]
    desk.document.undo_stack.undo()
    desk.settle()
    assert panel.lesson.before.architecture.sizes == (2, 2, 1)


def test_pasted_weights_become_an_untested_run_that_every_page_shows(desk, dialog):
    dialog.text.setPlainText("IW = [20 20; 20 20]\nb1 = [-10; -30]\nLW = [20 -20]\nb2 = -10")
    dialog.read()
    for answer in ("All logsig", "Not scaled"):
        desk.settle()
        assert not dialog.keep.isEnabled()
        desk.qtbot.wait(20)  # for the banner's links to be shown
        press(dialog, answer)
    desk.settle()
    dialog.keep.click()
    assert desk.project.run.predicted.ravel() == pytest.approx([0, 1, 1, 0], abs=1e-3)
    for key in PAGES:
        assert not desk.page(key).grab().isNull()
    assert "neither trained nor tested" in desk.page("results").verdict.text()
    report = outline(desk.project, "en")
    assert not any("trained by back-propagation" in b.text for b in report.blocks if isinstance(b, Paragraph))


def test_the_side_panel_makes_way_for_the_page(desk):
    desk.open_sample("xor")
    page, toggle = desk.page("training"), desk.window.commands.panel
    usual = page.width()
    toggle.trigger()
    desk.settle()
    assert page.width() > usual + 200
    toggle.trigger()
    desk.settle()
    assert page.width() == usual


def test_all_text_can_be_enlarged(desk):
    desk.open_sample("xor")
    usual = desk.page("training").step.fontInfo().pointSizeF()
    try:
        desk.window.choose("text_size", "150%")
        desk.settle()
        page = desk.page("training")
        assert page.step.fontInfo().pointSizeF() == pytest.approx(1.5 * usual, rel=0.06)
        assert page.network.view.transform().m11() == page.error.transform().m11() == 1.5
    finally:
        desk.window.choose("text_size", "system")
        desk.settle()
    assert desk.page("training").step.fontInfo().pointSizeF() == usual

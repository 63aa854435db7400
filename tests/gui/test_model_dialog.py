import runpy

import pytest
from PySide6.QtWidgets import QApplication

from bpdesk.export import formats
from bpdesk.gui.exporting.model_dialog import ModelDialog
from bpdesk.gui.widgets import file_dialogs


@pytest.fixture
def dialog(desk):
    desk.open_sample("sine", algorithm="lm", hidden=6)
    desk.train()
    dialog = ModelDialog(desk.document, desk.window)
    dialog.show()
    desk.settle()
    return dialog


def save_as(desk, dialog, path, monkeypatch):
    monkeypatch.setattr(file_dialogs, "ask_to_save", lambda *_: path)
    dialog.save_button.click()
    desk.settle()


def test_what_is_previewed_is_copied_and_saved(desk, dialog, tmp_path, monkeypatch):
    assert "Verdict:" in dialog.preview.toPlainText() and not dialog.copy_button.isEnabled()
    dialog.choices[".py"].click()
    dialog.neurons.setValue(2)
    dialog.simplify.click()
    assert not dialog.save_button.isEnabled()
    desk.settle()
    assert "A 1-2-1 neural network" in dialog.preview.toPlainText() and "the full model has" in dialog.cost.text()
    dialog.copy_button.click()
    path = tmp_path / f"{formats.FORMATS['.py'].file_name(desk.project)}.py"
    save_as(desk, dialog, path, monkeypatch)
    assert path.read_text(encoding="utf-8") == QApplication.clipboard().text() == dialog.preview.toPlainText()
    assert len(runpy.run_path(str(path))["predict"]([[0.5]])) == 1 and not dialog.isVisible()


def test_problems_show_in_the_dialog(desk, dialog, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda _: None)
    dialog.choices[".onnx"].click()
    desk.settle()
    assert "pip install onnx" in dialog.problem.text() and not dialog.save_button.isEnabled()
    dialog.choices[".m"].click()
    desk.settle()
    save_as(desk, dialog, tmp_path / "my model.m", monkeypatch)
    assert "my_model.m" in dialog.problem.text() and dialog.isVisible() and dialog.save_button.isEnabled()


def test_closing_stops_the_work(desk, dialog):
    dialog.simplify.click()
    dialog.reject()
    assert desk.document.jobs.shown is None
    desk.settle()
    assert not dialog.cost.text()

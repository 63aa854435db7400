"""What a user does in the window for each feature, by group. Steps of one name are timed together."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QAbstractButton, QDialog, QDialogButtonBox, QMenu

from benchmarks.driving import Action, settle
from benchmarks.features.files import Files
from bpdesk.data.table import Column
from bpdesk.data.writing import write_table
from bpdesk.gui.exporting.figure_editor import FigureEditor
from bpdesk.gui.exporting.model_dialog import ModelDialog
from bpdesk.gui.exporting.report_dialog import ReportDialog
from bpdesk.gui.importing.add_dialog import AddDialog
from bpdesk.gui.importing.rasters_dialog import RastersDialog
from bpdesk.gui.pages.lesson.weights_dialog import WeightsDialog
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.results.decision_dialog import DecisionDialog
from bpdesk.gui.panel.direction_menu import add_directions
from bpdesk.gui.panel.limits_dialog import LimitsDialog
from bpdesk.gui.planning.dialog import PlanDialog
from bpdesk.gui.window import MainWindow
from bpdesk.maps.rasters import Layer

_COMPARING = "Compare BP, GA-BP and linear"


def _page(window: MainWindow, key: str) -> Page:
    window.workbench.show_page(key)
    settle(window)
    return window.workbench.page(key)


def _open(window: MainWindow, files: Files, name: str) -> None:
    window.document.open(files.project(name))
    settle(window)


def _dialog(window: MainWindow, kind: type[QDialog]) -> QDialog:
    return next(dialog for dialog in window.findChildren(kind) if dialog.isVisible())


def _press(button: QAbstractButton) -> None:
    """A step that was refused must not pass for a quick one."""
    if not button.isEnabled():
        raise RuntimeError(f"“{button.text()}” is disabled.")
    button.click()


def _data(window: MainWindow, files: Files) -> Iterator[Action]:
    _open(window, files, "numbers")
    document, page = window.document, _page(window, "data")
    for name, file in (("Append as many rows", "new.csv"), ("Join by a key", "columns.csv")):
        yield name, partial(page.add_button.open, files / file)
        yield name, partial(_press, _dialog(window, AddDialog).add_button)
        yield name, document.undo_stack.undo
    yield "Formula", page.formula_button.click
    yield "Formula", partial(page.formula_card.formula.set_formula, "x0 / (1 + x1 ^ 2)")
    yield "Formula", partial(_press, page.formula_card.save)
    yield "Filter, and exclude", page.filter_button.click
    page.filter_bar.name.set_value("id")
    page.filter_bar.name.activated.emit(0)
    page.filter_bar.sign.set_value("contains")
    page.filter_bar.text.setText("1")
    yield "Filter, and exclude", page.filter_bar.add.click
    yield "Filter, and exclude", partial(_press, page.filter_bar.exclude)
    page.view.setCurrentIndex(page.view.model().index(0, 1))
    note = page.view.write_note()
    note.setText("Sensor replaced")
    yield "Note on a row", note.editingFinished.emit
    menu = QMenu(window)
    yield "Direction and limits", partial(add_directions, menu, document, ["x0"])
    yield "Direction and limits", menu.actions()[1].trigger
    yield "Direction and limits", lambda: LimitsDialog(document, "y", window).open()
    yield "Direction and limits", _dialog(window, LimitsDialog).reject
    yield "Reload with edits", partial(_press, page.reload_button)
    document.close()
    yield "Read a date and a time", partial(window.files.open_path, files / "log.csv")


def _runs(window: MainWindow, files: Files) -> Iterator[Action]:
    _open(window, files, "numbers")
    document, chart = window.document, _page(window, "results").view.left
    yield "Edit a figure", lambda: FigureEditor(window, document, chart.drawing).open()
    editor = _dialog(window, FigureEditor)
    next(iter(editor.texts.values())).setText("Figure 1")
    yield "Edit a figure", editor.accept
    yield "Report dialog", window.commands.report.trigger
    _dialog(window, ReportDialog).reject()
    text = (files / "weights.txt").read_text(encoding="utf-8")
    yield "Paste weights, keep as a run", lambda: WeightsDialog(window, document, text).open()
    yield "Paste weights, keep as a run", partial(_press, _dialog(window, WeightsDialog).keep)
    document.update(replace(document.project, current=0))
    for _ in range(8):
        yield "Compare ten runs", lambda: document.update(document.project.with_run(document.project.runs[0]))
    yield "Compare ten runs", partial(window.workbench.show_page, "compare")
    window.workbench.panel.runs.note.setText("The best so far")
    yield "Note on a run", window.workbench.panel.runs.note.editingFinished.emit
    rows = _page(window, "predict").rows
    yield "Check new rows", partial(rows.open, files / "new.csv")
    yield "Check new rows", partial(rows.tabs.setCurrentIndex, 1)


def _recipes(window: MainWindow, files: Files) -> Iterator[Action]:
    dialog = PlanDialog(window.document, window.files, window)
    for place, name in enumerate(files.layers):
        dialog.factors.lines.append(dialog.factors.new_line(name))
        dialog.factors.change(place, low=0, high=10)
    dialog.results.lines.append(dialog.results.new_line("y"))
    yield "Plan experiments", lambda: (dialog.open(), dialog.refresh())
    yield "Plan experiments", dialog.create_button.click
    _open(window, files, "numbers")
    page = _page(window, "optimize")
    yield "Recipes with tolerances", page.find_button.click
    yield "Robustness", partial(page.show_view, page.robustness)
    yield "Operating window", partial(page.show_view, page.good_window)
    page.show_view(page.experiments)
    yield "Next round", page.experiments.proposing.click
    sheet = page.experiments.sheet()
    results = sheet.with_column(Column("y", "number", np.ones(sheet.rows)))
    write_table(results, files / "results.csv")
    yield "Add its results", partial(page.experiments.open, files / "results.csv")
    yield "Review the rounds", partial(page.show_view, page.rounds)


def _classes(window: MainWindow, files: Files) -> Iterator[Action]:
    _open(window, files, "classes")
    view = _page(window, "results").view
    for tab in (1, 2, 3):
        yield "Decision curves", partial(view.curve.setCurrentIndex, tab)
    for _ in range(4):
        window.document.update(window.document.project.with_run(window.document.project.run))
    yield "Move the threshold, five runs", partial(view.set_threshold, 0.3)
    yield "State costs", view.edit_rule.click
    dialog = _dialog(window, DecisionDialog)
    dialog.form.set_value("costs")
    dialog.costs[1].setText("10")
    yield "State costs", dialog.findChild(QDialogButtonBox).accepted.emit
    page = _page(window, "predict")
    yield "Map", page.show_map
    yield "Map", page.map.choose_rasters
    yield "Map", partial(page.map.dialog.add, list(files.layers.values()))
    layers = [Layer(name, str(path)) for name, path in files.layers.items()]
    yield "Map", partial(page.map.dialog.chosen.emit, layers, files.fixed)
    page.map.kind.set_value("grade")
    yield "Grades, and save them", partial(page.map.kind.activated.emit, 1)
    yield "Grades, and save them", partial(page.map.save, files / "grades.tif")
    window.document.close()
    yield "Extract", partial(window.files.open_rasters, *files.layers.values())
    extracting = _dialog(window, RastersDialog)
    yield "Extract", partial(extracting.open_points, files / "events.csv")
    yield "Extract", partial(_press, extracting.make_button)


def _training(window: MainWindow, files: Files) -> Iterator[Action]:
    _open(window, files, "numbers")
    document = window.document
    yield "Simplify", window.commands.export.trigger
    yield "Simplify", _dialog(window, ModelDialog).simplify.click
    _dialog(window, ModelDialog).reject()
    page = _page(window, "compare")
    yield _COMPARING, partial(page.tabs.setCurrentIndex, page.tabs.count() - 1)
    yield _COMPARING, partial(page.methods.compare, ["bp", "ga", "linear"])
    for tab in range(1, page.methods.tabs.count()):
        yield _COMPARING, partial(page.methods.tabs.setCurrentIndex, tab)
    window.commands.models["single"].trigger()
    yield "One network", document.trainer.train


GROUPS: dict[str, Callable[[MainWindow, Files], Iterator[Action]]] = {
    "data": _data,
    "runs": _runs,
    "recipes": _recipes,
    "classes": _classes,
    "training": _training,
}

"""A seeded user who does anything at any moment, to whatever the window shows."""

from __future__ import annotations

import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QDesktopServices, QWheelEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from benchmarks.driving import settle, wait
from bpdesk.charts.base.canvas import Canvas
from bpdesk.core.settings import Settings
from bpdesk.core.settings.values import choices_of
from bpdesk.data.edits import with_texts
from bpdesk.data.roles import ROLE_NAMES
from bpdesk.data.writing import write_table
from bpdesk.gui.panel.column_roles import assign_role
from bpdesk.gui.panel.setting_editor import change_setting
from bpdesk.gui.window import MainWindow
from bpdesk.gui.workbench import PAGES
from bpdesk.locations import SAMPLES

Item = TypeVar("Item")
NUMBERS = ["0", "1", "2", "3", "5", "0.5", "-2", "12", "40", "1e-3", "10%"]
ODD_TEXTS = ["", " ", "2,2", "abc", "<b>&", "温度", "nan", "1e400", "2024-03-01", "1=a, 2=b", '"', "{name}", "=1+1"]
FORMULAS = ["{} + {}", "{} / {}", "ln({}) * {}", "{} + {} <= 10", "{} > {}"]
_Key, _Button = Qt.Key, Qt.MouseButton
KEYS = [_Key.Key_Return, _Key.Key_Delete, _Key.Key_Space, _Key.Key_Down, _Key.Key_Right, _Key.Key_Tab, _Key.Key_F2]
_PLAIN = Qt.KeyboardModifier.NoModifier


class RandomUser:
    """`tried` counts the uses of each control, and the least used are preferred. `story` tells what was done.

    The user waits up to `patience` seconds for a result. Files are read from and written to `folder`.
    """

    def __init__(self, window: MainWindow, folder: Path, seed: str, tried: Counter[str], patience: float) -> None:
        self.window, self.document, self.folder = window, window.document, folder
        self.random, self.tried, self.patience = random.Random(seed), tried, patience
        self.story: list[str] = []

    def act(self) -> None:
        weights: dict[Callable[[], Any], float] = {self.click: 16, self.pick: 10, self.type: 8, self.point: 8}
        weights |= {self.fill_cell: 6, self.slide: 2, self.press_key: 2, self.wait_for_result: 6}
        if self._top() is not self.window.centralWidget():
            weights[self.leave_dialog] = 2
        elif self.window.shows_workbench:
            weights |= {self.command: 4, self.turn_page: 3, self.rest: 0.5, self.open: 0.1, self.restyle: 0.1}
            weights |= {self.edit: 0.5, self.assign_role: 0.3, self.change_task: 0.3}
        else:
            weights |= {self.open: 3, self.command: 1}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.story.append(action.__name__)
        action()
        wait(self.random.choice([0, 0, 5, 30]))
        while popup := QApplication.activePopupWidget():
            popup.close()
            if isinstance(popup, QMenu):
                self._choose_from(popup.actions())

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Within this, the user answers the dialogs that would wait. Nothing is printed or opened outside."""
        rasters = [str(path) for path in sorted((SAMPLES / "terrain").glob("*.tif"))]
        replies: dict[tuple[type, str], Callable[..., Any]] = {
            (QDialog, "exec"): lambda dialog: self._work_in(dialog),
            (QMessageBox, "exec"): lambda box: box.standardButton(self.random.choice(box.buttons())),
            (QMessageBox, "about"): lambda *_: None,
            (QInputDialog, "getText"): lambda *_, **__: (self._text(), True),
            (QFileDialog, "exec"): lambda _: self.random.random() < 0.8,
            (QFileDialog, "selectedFiles"): lambda dialog: self._file_to_write(dialog),
            (QFileDialog, "getOpenFileName"): lambda *_: (str(self._file_to_read()), ""),
            (QFileDialog, "getOpenFileNames"): lambda *_: (rasters[self.random.choice([0, 0, 3]) :], ""),
            (QPrintDialog, "exec"): lambda _: 0,
            (QDesktopServices, "openUrl"): lambda _: True,
        }
        with ExitStack() as patches:
            for (owner, name), reply in replies.items():
                patches.enter_context(patch.object(owner, name, reply))
            yield

    def click(self) -> None:
        if button := self._one(QAbstractButton):
            if menu := getattr(button, "menu", lambda: None)():  # A click would wait for the menu to close.
                menu.aboutToShow.emit()
                self._choose_from(menu.actions())
            else:
                button.click()

    def pick(self) -> None:
        if (chooser := self._one(self.random.choice([QComboBox, QTabBar]))) and chooser.count():
            index = self.random.randrange(chooser.count())
            if isinstance(chooser, QComboBox):
                chooser.setCurrentIndex(index)
                chooser.activated.emit(index)
            elif chooser.isTabVisible(index) and chooser.isTabEnabled(index):
                chooser.setCurrentIndex(index)

    def type(self) -> None:
        if box := self._one(QLineEdit) if self.random.random() < 0.9 else self._one(QPlainTextEdit):
            self._type_into(box)

    def slide(self) -> None:
        if box := self._one(QAbstractSpinBox):
            box.stepBy(self.random.randint(-3, 3))
        if bar := self._one(QAbstractSlider):
            bar.setValue(self.random.randint(bar.minimum(), bar.maximum()))

    def point(self) -> None:
        """Click, drag, scroll or ask for the menu, somewhere in a table or a chart."""
        if not (view := self._one(self.random.choice([QAbstractItemView, Canvas]))):
            return
        area = view.viewport()
        spot, end = (QPoint(*(self.random.randint(0, side) for side in area.size().toTuple())) for _ in range(2))
        far = area.mapToGlobal(spot)
        match self.random.choice(["click", "click", "double", "drag", "wheel", "menu", "menu"]):
            case "click":
                QTest.mouseClick(area, _Button.LeftButton, pos=spot)
            case "double":
                QTest.mouseDClick(area, _Button.LeftButton, pos=spot)
            case "drag":
                QTest.mousePress(area, _Button.LeftButton, pos=spot)
                QTest.mouseMove(area, end)
                QTest.mouseRelease(area, _Button.LeftButton, pos=end)
            case "wheel":
                turn = QPoint(0, self.random.choice([-600, 120, 600]))
                rest = _Button.NoButton, _PLAIN, Qt.ScrollPhase.NoScrollPhase, False
                QApplication.sendEvent(area, QWheelEvent(QPointF(spot), QPointF(far), QPoint(), turn, *rest))
            case "menu":
                QApplication.sendEvent(area, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, far))

    def fill_cell(self) -> None:
        view = self._one(QAbstractItemView)
        if view and (model := view.model()) and (rows := model.rowCount()):
            cells = [
                index for place in range(12) if (index := model.index(self.random.randrange(rows), place)).isValid()
            ]
            if cells:
                view.setCurrentIndex(self.random.choice(cells))
                self.random.choice([self._type_into_cell, self._use_own_action])(view)

    def press_key(self) -> None:
        if view := self._one(self.random.choice([QAbstractItemView, Canvas])):
            QTest.keyClick(view, self.random.choice(KEYS))

    def leave_dialog(self) -> None:
        self._top().close()

    def command(self) -> None:
        """Any from the menus, but those that would end the visit or change its language."""
        commands = self.window.commands
        if self.random.random() < 0.5:
            self._choose_from([self.random.choice([commands.train, commands.train, commands.undo, commands.stop])])
        else:
            file, edit, train, _view, help_ = (action.menu().actions() for action in self.window.menuBar().actions())
            offered = [action for action in (*file, *edit, *train, *help_) if action.shortcut() != "Ctrl+Q"]
            self._choose_from([*offered, commands.panel])

    def turn_page(self) -> None:
        self.window.workbench.show_page(self.random.choice(list(PAGES)))

    def open(self) -> None:
        self.window.files.open_path(self._file_to_read())

    def restyle(self) -> None:
        self.window.choose(*self.random.choice([("theme", "dark"), ("theme", "light"), ("text_size", "125%")]))

    def edit(self) -> None:
        table = self.document.project.table
        measured = [column for column in table.columns if not column.formula]
        if table.rows and measured:
            row = np.array([self.random.randrange(table.rows)])
            self.document.edit(
                "Edit", table=table.with_column(with_texts(self.random.choice(measured), row, [self._text()]))
            )

    def assign_role(self) -> None:
        name = self.random.choice(self.document.project.table.names)
        assign_role(self.document, self.random.choice(list(ROLE_NAMES)), name)

    def change_task(self) -> None:
        key = self.random.choice(["task", "algorithm"])
        change_setting(self.document, key, self.random.choice(choices_of(Settings.model_fields[key])))

    def wait_for_result(self) -> None:
        end = time.monotonic() + self.patience
        while time.monotonic() < end and (self.document.jobs.busy or self.document.trainer.state == "running"):
            wait(10)

    def rest(self) -> None:
        """Stop everything. Whatever is then shown must be of the current run."""
        self.stop()
        if self.window.shows_workbench:
            workbench, project = self.window.workbench, self.document.project
            before = workbench.current_page
            workbench.show_page("results")
            self.stop()
            results = workbench.page("results")
            assert bool(results.stale.text()) == project.is_stale
            assert results.verdict.text() == (str(project.run.verdict.headline) if project.run else "")
            workbench.show_page(before)

    def stop(self) -> None:
        def hurry() -> None:
            self.document.trainer.stop()
            if (job := self.document.jobs.shown) and job.cancellable:
                self.document.jobs.cancel_shown()

        settle(self.window, hurry)

    def close_dialogs(self) -> None:
        while (top := self._top()) is not self.window.centralWidget():
            top.close()

    def _top(self) -> QWidget:
        others = [each for each in self.window.findChildren(QWidget) if each.isWindow() and each.isVisible()]
        others = [each for each in others if each.windowType() in (Qt.WindowType.Dialog, Qt.WindowType.Window)]
        return QApplication.activeModalWidget() or (others[-1] if others else self.window.centralWidget())

    def _one(self, kind: type[Item]) -> Item | None:
        found = [each for each in self._top().findChildren(kind) if each.isVisible() and each.isEnabled()]
        return self._least_tried(found)

    def _least_tried(self, controls: Sequence[Item]) -> Item | None:
        if not controls:
            return None
        names = list(map(_name_of, controls))
        (place,) = self.random.choices(range(len(names)), [1 / (1 + self.tried[name]) for name in names])
        self.tried[names[place]] += 1
        self.story[-1] += f" {names[place]}"
        return controls[place]

    def _choose_from(self, actions: Sequence[QAction]) -> None:
        usable = [each for each in actions if each.isEnabled() and each.isVisible() and not each.isSeparator()]
        if action := self._least_tried(usable):
            if menu := action.menu():
                menu.aboutToShow.emit()
                self._choose_from(menu.actions())
            else:
                action.trigger()

    def _text(self) -> str:
        names = self.document.project.table.names if self.document.is_open else ("a", "b")
        formula = self.random.choice(FORMULAS).format(*self.random.choices(names, k=2))
        texts = self.random.choices([NUMBERS, ODD_TEXTS, [formula], names], [12, 4, 3, 1])[0]
        text = self.random.choice(texts)
        self.story[-1] += f" {text!r}"
        return text

    def _type_into(self, box: QLineEdit | QPlainTextEdit) -> None:
        if not box.isReadOnly():
            box.setFocus()
        if isValid(box) and not box.isReadOnly():
            box.selectAll()
            (box.insert if isinstance(box, QLineEdit) else box.insertPlainText)(self._text())
            QTest.keyClick(box, self.random.choice([_Key.Key_Return, _Key.Key_Tab]))

    def _type_into_cell(self, view: QAbstractItemView) -> None:
        index = view.currentIndex()
        if index.flags() & Qt.ItemFlag.ItemIsEditable and view.state() != QAbstractItemView.State.EditingState:
            view.edit(index)
        if isinstance(editor := view.indexWidget(index), QLineEdit):
            self._type_into(editor)

    def _use_own_action(self, view: QAbstractItemView) -> None:
        self._choose_from(view.actions())

    def _work_in(self, dialog: QDialog) -> int:
        dialog.setModal(True)
        dialog.show()
        for _ in range(4):
            if dialog.isVisible():
                self.click()
        dialog.hide()
        return 1

    def _file_to_write(self, dialog: QFileDialog) -> list[str]:
        suffix = self.random.choice(re.findall(r"\*(\.\w+)", " ".join(dialog.nameFilters())))
        self.story[-1] += f" {suffix}"
        return [str(self.folder / f"written{suffix}")]

    def _file_to_read(self) -> Path:
        """Most often some rows of the open table, since those get furthest."""
        if self.document.is_open and self.document.project.table.rows and self.random.random() < 0.7:
            table = self.document.project.table
            rows = self.random.sample(range(table.rows), min(table.rows, self.random.choice([1, 12, 40])))
            write_table(table.take(np.array(rows)), path := self.folder / f"rows{len(self.story)}.csv")
        else:
            written = sorted(path for path in self.folder.iterdir() if not path.name.startswith("."))
            path = self.random.choice([*written, SAMPLES / "terrain" / "inventory.csv", SAMPLES / "sine.csv"])
        self.story[-1] += f" {path.name}"
        return path


def _name_of(control: Any) -> str:
    """By the nearest of bpdesk's own widgets around it, and its text."""
    owner = control
    while (owner.parent() and not type(owner).__module__.startswith("bpdesk.gui.")) or _is_general(owner):
        owner = owner.parent()
    texts = [control.property("accessibleName"), control.property("toolTip")]
    text = control.text() if isinstance(control, QAbstractButton | QAction) else ""
    return f"{type(owner).__name__}/{type(control).__name__}/{next(filter(None, [text, *texts]), '')[:30]}"


def _is_general(widget: Any) -> bool:
    return bool(widget.parent()) and type(widget).__module__.startswith("bpdesk.gui.widgets")

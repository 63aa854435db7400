"""A seeded user who does anything at any moment. BPDESK_SHAKES=3000 makes a long run of it."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QTabBar,
)

from bpdesk.charts.base.canvas import Canvas
from bpdesk.core.settings import Settings
from bpdesk.core.settings.values import choices_of
from bpdesk.data.edits import with_texts
from bpdesk.data.roles import ROLE_NAMES
from bpdesk.gui.panel.column_roles import assign_role
from bpdesk.gui.panel.setting_editor import change_setting
from bpdesk.gui.workbench import PAGES

SHAKES = int(os.environ.get("BPDESK_SHAKES", "120"))
TEXTS = ["", "0", "1", "3", "0.5", "-2", "2,2", "abc", "<b>&", "温度", "1e-3"]


class RandomUser:
    def __init__(self, desk, answer, folder, seed):
        self.desk, self.window, self.document, self.answer = desk, desk.window, desk.document, answer
        self.random = random.Random(seed)
        self.saved, self.table = folder / "saved.bpdesk", folder / "lab.csv"
        lines = [f"{2000 + row},{row % 7},{'ABC'[row % 3]},{row * 7 % 11},{row % 7 + row / 9:.2f}" for row in range(36)]
        self.table.write_text("\n".join(["year,x <2mm,供应商,z,y", *lines, "2036,3,A,2,"]), encoding="utf-8")

    def act(self):
        weights = {
            self.open: 2,
            self.click: 14,
            self.pick: 4,
            self.type: 4,
            self.poke: 6,
            self.restyle: 0.3,
            self.close: 0.3,
        }
        if self.window.shows_workbench:
            weights |= {
                self.command: 10,
                self.page: 8,
                self.edit: 2,
                self.role: 1,
                self.task: 1,
                self.save: 1,
                self.rest: 3,
            }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.answer.button = self.random.choice(
            [QMessageBox.StandardButton.Discard] * 3 + [QMessageBox.StandardButton.Cancel]
        )
        action()
        self.desk.qtbot.wait(self.random.choice([0, 0, 5, 30]))
        self.dismiss_popups()

    def one(self, kind, within=None):
        top = within or QApplication.activeModalWidget() or self.window.centralWidget()
        found = [widget for widget in top.findChildren(kind) if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(found) if found else None

    def dismiss_popups(self):
        while (popup := QApplication.activePopupWidget()) is not None:
            actions = [action for action in popup.actions() if action.isEnabled()] if isinstance(popup, QMenu) else []
            popup.close()
            if actions:
                self.random.choice(actions).trigger()
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog) and self.random.random() < 0.4:
            dialog.reject()

    def open(self):
        choice = self.random.choice(["sine", "iris", "xor", "landslide", "highway", self.table, self.table, self.saved])
        (self.window.files.open_sample if isinstance(choice, str) else self.window.files.open_path)(choice)

    def click(self):
        # A button with a menu would wait for the menu to close.
        if (button := self.one(QAbstractButton)) and not (isinstance(button, QPushButton) and button.menu()):
            button.click()

    def pick(self):
        if (box := self.one(QComboBox)) and box.count():
            box.setCurrentIndex(self.random.randrange(box.count()))
            box.activated.emit(box.currentIndex())
        if (tabs := self.one(QTabBar)) and tabs.count():
            tabs.setCurrentIndex(self.random.randrange(tabs.count()))

    def type(self):
        if box := self.one(QLineEdit):
            box.selectAll()
            box.insert(self.random.choice(TEXTS))
            self.desk.qtbot.keyClick(box, Qt.Key.Key_Return)

    def poke(self):
        if view := self.one(self.random.choice([QAbstractItemView, Canvas])):
            spot = QPoint(self.random.randint(0, view.width()), self.random.randint(0, view.height()))
            self.desk.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)

    def restyle(self):
        self.window.choose(
            *self.random.choice([("theme", "dark"), ("theme", "light"), ("language", "zh"), ("language", "en")])
        )

    def close(self):
        self.window.files.close_project()

    def command(self):
        commands = self.window.commands
        self.random.choice(
            [commands.train] * 3 + [commands.pause, commands.resume, commands.stop, commands.undo, commands.redo]
        ).trigger()

    def page(self):
        self.window.workbench.show_page(self.random.choice(list(PAGES)))

    def edit(self):
        table = self.document.project.table
        row, name = self.random.randrange(table.rows), self.random.choice(table.names)
        self.document.edit(
            "Edit", table=table.with_column(with_texts(table[name], np.array([row]), [self.random.choice(TEXTS)]))
        )

    def role(self):
        assign_role(
            self.document, self.random.choice(list(ROLE_NAMES)), self.random.choice(self.document.project.table.names)
        )

    def task(self):
        key = self.random.choice(["task", "algorithm"])
        change_setting(self.document, key, self.random.choice(choices_of(Settings.model_fields[key])))

    def save(self):
        self.window.files.save_to(self.saved)

    def rest(self):
        """Stop and let things settle. Whatever is then shown must be of the current run."""
        self.desk.qtbot.wait(50)
        self.document.trainer.stop()
        while self.document.jobs.shown and self.document.jobs.shown.cancellable:
            self.document.jobs.cancel_shown()
        self.desk.settle()
        if self.window.shows_workbench:
            project, before = self.document.project, self.window.workbench.current_page
            results = self.desk.page("results")
            assert bool(results.stale.text()) == project.is_stale
            assert results.verdict.text() == (str(project.run.verdict.headline) if project.run else "")
            self.window.workbench.show_page(before)


@pytest.mark.timeout(120 + SHAKES)
@pytest.mark.parametrize("seed", range(2))
def test_random_use_never_crashes_hangs_or_shows_a_stale_result(desk, answer, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "lab.csv"), ""))
    user = RandomUser(desk, answer, tmp_path, seed + SHAKES)
    desk.open_sample("sine")
    desk.train()
    for _ in range(SHAKES):
        user.act()
    user.rest()

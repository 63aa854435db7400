"""Someone who follows the manual in the real window. Each control is found by its label, so a wrong label fails."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from benchmarks.driving import settle, wait
from bpdesk.core.messages import tr
from bpdesk.data.writing import write_table
from bpdesk.gui.window import MainWindow
from bpdesk.project.samples import open_sample

IMAGES = Path(__file__).parents[1] / "images"
Widget = TypeVar("Widget", bound=QWidget)


class Reader:
    """Labels are given in English, and looked for in the window's language. `folder` takes the files that are saved."""

    def __init__(self, window: MainWindow, language: str, folder: Path) -> None:
        self.window, self.language, self.folder = window, language, folder

    @property
    def front(self) -> QWidget:
        return QApplication.activeModalWidget() or self.window

    @property
    def page(self) -> QWidget:
        return self.window.workbench.page(self.window.workbench.current_page)

    def wait(self) -> None:
        settle(self.window)

    def find(self, kind: type[Widget], test: Callable[[Widget], bool], label: str) -> Widget:
        """Of several with one label, the last made: that of the page, and not that of the toolbar."""
        found = [each for each in self.front.findChildren(kind) if each.isVisible() and each.isEnabled() and test(each)]
        if not found:
            raise LookupError(f"The window shows no “{label}”.")
        return found[-1]

    def press(self, label: str) -> None:
        self.find(QAbstractButton, lambda each: tr(label) in _labels(each), label).click()
        self.wait()

    def go_to(self, *labels: str) -> None:
        """A page, and then tabs within it."""
        page, *tabs = labels
        self._show_tab(self.window.workbench.tabs, page)
        for label in tabs:
            self.tab(label)

    def tab(self, label: str) -> None:
        bar = self.find(QTabBar, lambda each: tr(label) in map(each.tabText, range(each.count())), label)
        self._show_tab(bar, label)

    def _show_tab(self, bar: QTabBar, label: str) -> None:
        place = [*map(bar.tabText, range(bar.count()))].index(tr(label))
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())
        self.wait()

    def choose(self, label: str) -> None:
        """From whichever drop-down list offers it."""
        box = self.find(QComboBox, lambda each: each.findText(tr(label)) >= 0, label)
        box.setCurrentText(tr(label))
        box.activated.emit(box.currentIndex())
        self.wait()

    def tick(self, view: QTableView, row: int, heading: str) -> None:
        place = view.visualRect(_cell(view, row, heading)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.wait()

    def pick(self, view: QTableView, row: int, heading: str, label: str) -> None:
        """From the menu that a click on the cell opens."""
        self.tick(view, row, heading)
        self.pick_from_menu(label)

    def pick_from_menu(self, label: str) -> None:
        menu = QApplication.activePopupWidget()
        [action] = [action for action in menu.actions() if action.text() == tr(label)]
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.wait()

    def fill(self, view: QTableView, row: int, heading: str, text: str) -> None:
        index = _cell(view, row, heading)
        view.setCurrentIndex(index)
        if view.indexWidget(index) is None:
            view.edit(index)
        editor = view.indexWidget(index)
        assert editor, f"Nothing can be typed under “{heading}”."
        typed = QInputMethodEvent()
        typed.setCommitString(text)
        QApplication.sendEvent(editor, typed)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        wait(10)

    def open_sample(self, name: str) -> None:
        self.window.document.close()
        self.wait()
        self.window.start_page.tiles[name].click()
        self.wait()

    def open_own_table(self, name: str) -> None:
        """A sample's table, opened from a file as the user's own would be, with its targets ticked."""
        sample, path = open_sample(name), self.folder / f"{name}.csv"
        write_table(sample.table, path)
        self.open("Open…", path)
        purpose = self.window.importing.purpose
        for target in set(sample.roles.targets) - set(purpose.project.roles.targets):
            self.tick(purpose.columns, sample.table.names.index(target), "Predict")

    def open(self, label: str, *paths: Path) -> None:
        """Press a button that asks for files, and name them."""

        def answer() -> None:
            dialog = QApplication.activeModalWidget()
            assert isinstance(dialog, QFileDialog)
            dialog.setDirectory(str(paths[0].parent))
            names = " ".join(f'"{path.name}"' for path in paths) if paths[1:] else paths[0].name
            dialog.findChild(QLineEdit, "fileNameEdit").setText(names)
            dialog.accept()

        QTimer.singleShot(0, answer)
        self.press(label)

    def save(self, label: str, name: str) -> Path:
        path = self.folder / name
        self.open(label, path)
        print(f"{name}: {path.stat().st_size:,} bytes")
        return path

    def shoot(self, name: str, widget: QWidget | None = None) -> None:
        """With 256 colours, a picture looks the same and takes a third of the room."""
        self.wait()
        full = self.folder / "picture.png"
        (widget or self.front).grab().save(str(full))
        path = IMAGES / ("" if self.language == "en" else self.language) / f"{name}.png"
        subprocess.run(["pngquant", "--force", "--nofs", "--strip", "--output", path, full], check=True)


def _cell(view: QTableView, row: int, heading: str) -> QModelIndex:
    model = view.model()
    headings = [model.headerData(place, Qt.Orientation.Horizontal) for place in range(model.columnCount())]
    return model.index(row, headings.index(tr(heading)))


def _labels(button: QAbstractButton) -> list[str]:
    """A button of the toolbar goes by its entry in the menu."""
    return [button.text(), button.accessibleName(), *(action.text() for action in button.actions())]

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
from bpdesk.gui.window import MainWindow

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
        self.find(QAbstractButton, lambda each: tr(label) in (each.text(), each.accessibleName()), label).click()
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

    def fill(self, view: QTableView, row: int, heading: str, text: str) -> None:
        index = _cell(view, row, heading)
        view.setCurrentIndex(index)
        if view.indexWidget(index) is None:
            view.edit(index)
        editor = view.indexWidget(index)
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(tr(text)))
            editor.activated.emit(editor.currentIndex())
        else:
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

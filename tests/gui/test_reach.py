"""Every control on every page can be reached by keyboard, has a name for screen readers, and shows its whole text."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTableView,
    QWidget,
)

from bpdesk.gui.widgets.basics import ElidedLabel
from bpdesk.gui.workbench import PAGES
from bpdesk.locations import SAMPLES

CONTROLS = (
    QAbstractButton | QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit
)


def faults(top):
    for widget in top.findChildren(QWidget):
        is_part = isinstance(widget.parent(), QAbstractSpinBox | QComboBox | QTabBar | QLineEdit)
        is_part |= isinstance(widget, QAbstractButton) and isinstance(widget.parent(), QTableView)
        if not widget.isVisible() or is_part or isinstance(widget, QScrollBar | QHeaderView | ElidedLabel):
            continue
        text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
        where = f"{type(widget).__name__} “{text or widget.accessibleName()}” in {type(widget.parent()).__name__}"
        if isinstance(widget, CONTROLS) and widget.isEnabled():
            if not (text or widget.accessibleName()):
                yield f"no name: {where}"
            # Arrow keys move within a group of radio buttons.
            if not widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.property("autoExclusive"):
                yield f"no keyboard: {where}"
        if (
            text
            and not widget.property("wordWrap")
            and widget.width() < min(widget.sizeHint().width(), widget.maximumWidth())
        ):
            yield f"clipped: {where}"


def faults_in_every_tab(desk, top):
    found = set(faults(top))
    for bar in [bar for bar in top.findChildren(QTabBar) if bar.isVisible()]:
        for index in reversed(range(bar.count())):
            bar.setCurrentIndex(index)
            desk.settle()
            found.update(faults(top))
    return found


@pytest.mark.parametrize(
    ("sample", "language"), [("ceramic", "en"), ("ceramic", "zh"), ("iris", "en"), ("airline", "en"), ("digits", "en")]
)
def test_the_workbench(desk, sample, language):
    desk.window.choose("language", language)
    desk.settle()
    desk.open_sample(sample, algorithm="adam", max_epochs=3)
    desk.train()
    found = set(faults(desk.window.workbench.panel))
    for key in PAGES:
        found |= faults_in_every_tab(desk, desk.page(key))
    assert found == set()
    assert desk.window.size().toTuple() == (1366, 768)


def test_the_start_page_and_the_import_screen(desk):
    found = set(faults(desk.window.start_page))
    desk.window.files.open_path(SAMPLES / "highway.csv")
    desk.settle()
    assert found | faults_in_every_tab(desk, desk.window.importing) == set()


def test_tab_goes_down_the_panel_in_order(desk, qtbot):
    desk.open_sample("sine", algorithm="auto")
    desk.change(algorithm="gdm")
    desk.settle()
    panel = desk.window.workbench.panel
    panel.editors["task"].control.setFocus()
    visited = []
    while not panel.more.hasFocus() and len(visited) < 60:
        qtbot.keyClick(desk.window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(desk.window.focusWidget())
    tops = [widget.mapTo(panel, widget.rect().center()).y() for widget in visited]
    assert tops == sorted(tops)
    assert panel.editors["momentum"].control in visited

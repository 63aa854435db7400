"""Labels, buttons and layouts in the house style. Text given to these is never read as markup."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterable
from typing import Any, Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from bpdesk.charts.theme import SPACE
from bpdesk.gui.style import icon

# In a row or column: a widget or a layout, either of them with a stretch factor, or None for stretching space.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def set_look(widget: QWidget, look: str) -> None:
    """Choose among the looks in resources/style.qss."""
    if (widget.property("look") or "") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def tooltip(text: object) -> str:
    """Plain text as a tooltip that wraps."""
    return f"<qt>{html.escape(str(text))}</qt>".replace("\n", "<br>")


def label(
    text: object = "", look: Literal["", "title", "heading", "strong", "muted", "error"] = "", wrap: bool = False
) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(str(text))
    widget.setWordWrap(wrap)
    set_look(widget, look)
    return widget


def button(
    text: object,
    clicked: Callable[[], Any] | None = None,
    look: Literal["", "primary", "link"] = "",
    icon_name: str = "",
) -> QPushButton:
    widget = QPushButton(str(text).replace("&", "&&"))
    set_look(widget, look)
    if icon_name:
        widget.setIcon(icon(icon_name, {"primary": "on_accent", "link": "accent"}.get(look, "muted")))
    if clicked:
        widget.clicked.connect(lambda: clicked())
    return widget


def row(*items: Item, spacing: int = SPACE.s, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def column(*items: Item, spacing: int = SPACE.s, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def boxed(layout: QLayout, look: str = "") -> QFrame:
    """A layout as a widget."""
    frame = QFrame()
    set_look(frame, look)
    frame.setLayout(layout)
    return frame


def card(*items: Item, title: str = "", margin: int = SPACE.m) -> QFrame:
    return boxed(column(*([label(title, "strong")] if title else []), *items, margin=margin), "card")


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    content.setObjectName("scrolled")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _fill(layout: QBoxLayout, items: Iterable[Item], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)


class Chooser(QComboBox):
    """A drop-down of values, never of indexes. `activated` tells of the user's choices only."""

    def __init__(self, name: object, choices: Iterable[tuple[Any, object]] = (), letters: int = 14) -> None:
        super().__init__()
        self.setAccessibleName(str(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(16)
        self._values: list[Any] = []
        self.set_choices(choices)

    def set_choices(self, choices: Iterable[tuple[Any, object]]) -> None:
        """Pairs of value and label. The chosen value stays chosen if it is still among them."""
        chosen, pairs = self.value, list(choices)
        self._values = [value for value, _ in pairs]
        self.clear()
        self.addItems([str(text) for _, text in pairs])
        self.set_value(chosen)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def set_value(self, value: Any) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + SPACE.xl, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change the values that pass under the pointer.
        event.ignore()


class ElidedLabel(QLabel):
    """One line that shortens itself to fit, with the whole text as its tooltip."""

    def __init__(self, text: object = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(str(text))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        set_look(self, look)

    def minimumSizeHint(self) -> QSize:
        return QSize(SPACE.xl, super().minimumSizeHint().height())

    def enterEvent(self, _event: QEvent) -> None:
        self.setToolTip(tooltip(self.text()) if self.sizeHint().width() > self.width() else "")

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)

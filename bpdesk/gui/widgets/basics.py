"""Labels, buttons and layouts in the house style. Text given to these is never read as markup."""

import html
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from bpdesk.charts.theme import SPACE
from bpdesk.gui.style import icon

# In a row or column: a widget or a layout, either of them with a stretch factor, or None for stretching space.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Margin = int | tuple[int, int, int, int]  # all round, or left, top, right and bottom
Widget = TypeVar("Widget", bound=QWidget)
_NARROWEST_CHOOSER = 100
_WIDEST_POPUP = 600


def named(widget: Widget, name: str) -> Widget:
    """The widget, with the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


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
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(str(text))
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


def icon_label(name: str, colour: str, size: int) -> QLabel:
    return QLabel(pixmap=icon(name, colour).pixmap(size, size))


def tab_bar(*titles: object, name: str = "") -> QTabBar:
    bar = named(QTabBar(expanding=False), name)
    for title in titles:
        bar.addTab(str(title))
    return bar


def stacked(*widgets: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for widget in widgets:
        stack.addWidget(widget)
    return stack


def split(first: QWidget, second: QWidget, sizes: list[int], vertical: bool = False, gap: int = SPACE.s) -> QSplitter:
    """Two panes with a handle between them. They share the room in proportion to `sizes`."""
    orientation = Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=gap)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes(sizes)
    return splitter


def add_action(
    widget: QWidget, text: str, act: Callable[[], Any], keys: QKeySequence.StandardKey | str = ""
) -> QAction:
    """An action whose keys work only while the widget has the focus."""
    action = widget.addAction(text, QKeySequence(keys))
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: act())
    return action


def popup_menu(parent: QWidget) -> QMenu:
    """A menu that is shown once."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def row(*items: Item, spacing: int = SPACE.s, margin: Margin = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = SPACE.s, margin: Margin = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def boxed(layout: QLayout, look: str = "") -> QFrame:
    """A layout as a widget."""
    frame = QFrame()
    set_look(frame, look)
    frame.setLayout(layout)
    return frame


def card(*items: Item, title: str = "", margin: int = SPACE.m) -> QFrame:
    return boxed(column(*([label(title, "strong")] if title else []), *items, margin=margin), "card")


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    content.setObjectName("scrolled")
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _filled(layout: QBoxLayout, items: Iterable[Item], spacing: int, margin: Margin) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margin if isinstance(margin, tuple) else (margin,) * 4))
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


class Chooser(QComboBox):
    """A drop-down of values, never of indexes. `activated` tells of the user's choices only."""

    def __init__(self, name: object, choices: Iterable[tuple[Any, object]] = (), letters: int = 14) -> None:
        super().__init__(minimumContentsLength=letters, maxVisibleItems=16)
        self.setAccessibleName(str(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values: list[Any] = []
        self.set_choices(choices)

    def set_choices(self, choices: Iterable[tuple[Any, object]]) -> None:
        """Pairs of value and label. The chosen value stays chosen if it is still among them."""
        chosen = self.value
        pairs = list(choices)
        self._values = [value for value, _ in pairs]
        self.clear()
        self.addItems([str(text) for _, text in pairs])
        self.set_value(chosen)

    def offer(self, choices: Iterable[tuple[Any, object]]) -> None:
        """Set the choices, and stay hidden unless there are several."""
        self.set_choices(choices)
        self.setVisible(self.count() > 1)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def set_value(self, value: Any) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def minimumSizeHint(self) -> QSize:
        """A crowded row squeezes its drop-downs, rather than making the window wider than the screen."""
        wanted = super().minimumSizeHint()
        return QSize(min(wanted.width(), _NARROWEST_CHOOSER), wanted.height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + SPACE.xl, _WIDEST_POPUP))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change the values that pass under the pointer.
        event.ignore()


class ElidedLabel(QLabel):
    """One line that shortens itself to fit, with the whole text as its tooltip."""

    def __init__(self, text: object = "", look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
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

"""A message shown inline, beside its cause."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QToolButton

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.style import icon
from bpdesk.gui.widgets.basics import button, clear, label, named, row, set_look

_MOST_LINES = 3
_ICONS = {
    "info": "information-outline",
    "good": "check-circle-outline",
    "warning": "alert-outline",
    "danger": "alert-circle-outline",
}


class Banner(QFrame):
    """An icon, a message and links to act on it. It is hidden while there is no message."""

    def __init__(self, closable: bool = False) -> None:
        super().__init__()
        self._icon = QLabel()
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._actions = row()
        layout = row(self._icon, (self._text, 1), self._actions, margin=(SPACE.m, SPACE.s - 2, SPACE.s, SPACE.s - 2))
        if closable:
            close = named(QToolButton(), tr("Dismiss"))
            close.setIcon(icon("close"))
            close.clicked.connect(self.hide)
            layout.addWidget(close)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def say(
        self, message: object, level: str = "danger", actions: Sequence[tuple[str, Callable[[], Any]]] = ()
    ) -> None:
        """`level` is info, good, warning or danger. An empty message hides the banner."""
        self._text.setText(str(message or ""))
        self._icon.setPixmap(icon(_ICONS[level], "accent" if level == "info" else level).pixmap(18, 18))
        set_look(self, level)
        clear(self._actions)
        for text, act in actions:
            self._actions.addWidget(button(text, act, "link"))
        self.setVisible(bool(message))

    def say_all(self, messages: Sequence[object], level: str, first: int = 0) -> None:
        """Several messages, a few at a time."""
        shown = "\n".join(map(str, messages[first : first + _MOST_LINES]))
        following = first + _MOST_LINES if first + _MOST_LINES < len(messages) else 0
        more = tr("{count} more", count=len(messages) - following) if following else tr("Back")
        self.say(shown, level, [(more, lambda: self.say_all(messages, level, following))] if first or following else [])

"""What a page with nothing to show says to do next."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.gui.widgets.basics import button, column, icon_label, label, row


class EmptyState(QWidget):
    def __init__(
        self, icon_name: str, title: str, text: str, action: tuple[str, Callable[[], Any]] | None = None
    ) -> None:
        super().__init__()
        picture = icon_label(icon_name, "goal", 48)
        self.title = label(title, "heading")
        self.text = label(text, "muted", wrap=True)
        for part in (picture, self.title, self.text):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(None, picture, self.title, row(None, (self.text, 2), None), spacing=SPACE.m, margin=SPACE.l)
        if action:
            layout.addLayout(row(None, button(*action, "primary"), None))
        layout.addStretch(1)
        self.setLayout(layout)

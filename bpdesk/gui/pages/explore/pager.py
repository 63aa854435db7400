"""Steps through more inputs or targets than fit at once."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.style import icon
from bpdesk.gui.widgets.basics import label, named, row


class Pager(QWidget):
    """Two arrows and the range on show. It is hidden while everything fits."""

    turned = Signal()

    def __init__(self, things: str) -> None:
        super().__init__()
        self._things = things
        self._page = 0
        self._label = label("", "muted")
        self.back, self.forward = named(QToolButton(), tr("Previous")), named(QToolButton(), tr("Next"))
        for button, side in ((self.back, "left"), (self.forward, "right")):
            button.setIcon(icon(f"chevron-{side}"))
            button.clicked.connect(self._turn)
        self.setLayout(row(self.back, self._label, self.forward, spacing=0))
        self.hide()

    def page_of(self, items: Sequence[int], size: int) -> list[int]:
        pages = math.ceil(len(items) / size)
        self._page = min(self._page, pages - 1)
        first, last = self._page * size, min((self._page + 1) * size, len(items))
        self._label.setText(
            tr("{things} {first}–{last} of {count}", things=self._things, first=first + 1, last=last, count=len(items))
        )
        self.back.setEnabled(self._page > 0)
        self.forward.setEnabled(self._page < pages - 1)
        self.setVisible(pages > 1)
        return list(items[first:last])

    def _turn(self) -> None:
        self._page += 1 if self.sender() is self.forward else -1
        self.turned.emit()

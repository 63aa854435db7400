"""Tabs that share a row with other controls."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from bpdesk.gui.widgets.basics import Chooser, row


class FoldingTabs(QWidget):
    """Takes the row's spare room. Where that would cut the `bar`, a drop-down list stands in for it."""

    def __init__(self, bar: QTabBar) -> None:
        super().__init__()
        self._bar = bar
        self.chooser = Chooser(bar.accessibleName(), (), letters=18)
        self.chooser.hide()
        self.chooser.activated.connect(bar.setCurrentIndex)
        bar.currentChanged.connect(self.chooser.set_value)
        self.setLayout(row(bar, self.chooser, None, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        """The same whichever is shown, so that folding does not change the room that decides it."""
        return self.chooser.minimumSizeHint().expandedTo(QSize(0, self._bar.sizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        bar = self._bar
        self.chooser.set_choices((place, bar.tabText(place)) for place in range(bar.count()))
        self.chooser.set_value(bar.currentIndex())
        fits = bar.sizeHint().width() <= self.width()
        bar.setVisible(fits)
        self.chooser.setVisible(not fits)

"""What every tab of the workbench has in common."""

from __future__ import annotations

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.project.project import Project


class Page(QWidget):
    """Made when first shown, and again for another project, theme or language. A hidden page does no work."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._shown: Project | None = None
        document.changed.connect(self._catch_up)

    @property
    def project(self) -> Project:
        return self.document.project

    def refresh(self) -> None:
        """Show `project`. It is immutable, so `is` tells which of its fields have changed since the last time."""
        raise NotImplementedError

    def receive(self, payload: object) -> None:
        """Take what another page sent through `Document.page_requested`."""

    def untrained(self, icon_name: str, text: str) -> EmptyState:
        """What to show while there is no run."""
        return EmptyState(icon_name, tr("Nothing is trained yet"), text, (tr("Train"), self.document.trainer.train))

    def showEvent(self, _event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self.isVisible() and self._shown is not self.project:
            self._shown = self.project
            self.refresh()

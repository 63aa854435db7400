"""What every tab of the workbench has in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.project.project import Project


class _Untrained(EmptyState):
    def __init__(self, document: Document, icon_name: str, text: str) -> None:
        super().__init__(icon_name, "", text, (tr("Train"), document.trainer.train))
        self._trainer, self._invitation = document.trainer, text
        self._trainer.state_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        idle = self._trainer.state == "idle"
        self.title.setText(tr("Nothing is trained yet") if idle else tr("The network is being trained"))
        self.text.setText(self._invitation if idle else tr("This page fills in when the training ends."))
        for train in self.findChildren(QAbstractButton):
            train.setVisible(idle)


class Page(QWidget):
    """A tab. It is made when first shown, and anew for another project, theme or language. Hidden, it does no work."""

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
        return _Untrained(self.document, icon_name, text)

    def showEvent(self, _event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self.isVisible() and self._shown is not self.project:
            self._shown = self.project
            self.refresh()

"""What every tab of the workbench has in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.project.campaign import awaits_results
from bpdesk.project.project import Project


class _Untrained(EmptyState):
    def __init__(self, document: Document, icon_name: str, text: str) -> None:
        super().__init__(icon_name, "", text, (tr("Train"), self._act))
        self._document, self._invitation = document, text
        document.trainer.state_changed.connect(self._follow)
        document.changed.connect(self._follow)
        self._follow()

    def _act(self) -> None:
        if awaits_results(self._document.project):
            self._document.page_requested.emit("data", "plan")
        else:
            self._document.trainer.train()

    def _follow(self) -> None:
        idle = self._document.trainer.state == "idle"
        waiting = awaits_results(self._document.project)
        self.title.setText(tr("Nothing is trained yet") if idle else tr("The network is being trained"))
        self.text.setText(self._invitation if idle else tr("This page will show results when training ends."))
        if waiting:
            self.title.setText(tr("No results yet"))
            self.text.setText(tr("Do the planned runs and enter their results. Then train."))
        for act in self.findChildren(QAbstractButton):
            act.setText(tr("Show the plan") if waiting else tr("Train"))
            act.setVisible(idle)


class Page(QWidget):
    """A tab. It is made when first shown, and anew for another project, theme or language. Hidden, it does no work."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        # A page that got its parent later would have every widget styled again.
        super().__init__(parent)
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

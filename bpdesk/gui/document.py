"""The open project, with its file, its training and its background work."""

from __future__ import annotations

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.project_state import ProjectState
from bpdesk.gui.trainer import Trainer

if TYPE_CHECKING:
    from bpdesk.project.project import Project


class Document(ProjectState):
    """What every page is handed. Connect its signals to methods of widgets, so that the link ends with the widget."""

    opened = Signal()  # another project took this one's place; the pages are made anew
    row_picked = Signal(int)  # the user chose this row of the table, on any page
    member_picked = Signal()  # the user chose another `picked_member`, on any page
    page_requested = Signal(str, object)  # a page's key, and a payload for its `receive` or None

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_open = False
        self.openings = 0  # counted, so that work which ends late can tell that its project has gone
        self.path: Path | None = None
        self.picked_row: int | None = None
        # A model's parts, and the (part, network) among them that is in view. None is the whole model.
        self.picked_member: tuple[object, tuple[int, int] | None] = None, None
        self._saved: Project | None = None
        self.jobs = JobRunner(self)
        self.trainer = Trainer(self)

    def open(self, project: Project, path: Path | None = None, unsaved: bool = False) -> None:
        self._leave()
        self.project, self.path = project, path
        self.is_open = True
        self.picked_row = None
        self._saved = None if unsaved else project
        self.opened.emit()
        self.changed.emit()

    def close(self) -> None:
        self._leave()
        self.is_open = False
        self.path = None
        self.opened.emit()
        self.changed.emit()

    def _leave(self) -> None:
        self.openings += 1
        self.trainer.discard()
        self.undo_stack.clear()

    def pick_member(self, parts: object, place: tuple[int, int] | None) -> None:
        self.picked_member = parts, place
        self.member_picked.emit()

    def pick_row(self, row: int) -> None:
        self.picked_row = row
        self.row_picked.emit(row)

    @property
    def is_modified(self) -> bool:
        if not self.is_open or self._saved is None:
            return self.is_open
        return any(getattr(self.project, f.name) != getattr(self._saved, f.name) for f in fields(self.project))

    def mark_saved(self, project: Project, path: Path) -> None:
        self._saved, self.path = project, path
        self.changed.emit()

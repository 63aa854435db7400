"""The open project, and the one door through which it changes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from bpdesk.gui.tasks import TaskRunner
from bpdesk.gui.trainer import Trainer

if TYPE_CHECKING:
    from bpdesk.project.project import Project

    Change = Callable[[Project], Project]

_UNDO_STEPS = 100


class Document(QObject):
    """Pages are handed this. Connect its signals to methods of widgets, so that the link ends with the widget.

    `opened`: another project took this one's place; the pages are made anew.
    `changed`: `project` is a new value.
    `row_picked`: the user chose this row of the table, somewhere.
    `page_requested`: show the page with this key, and give its `receive` this payload unless it is None.
    `announced`: a `Message` or text for the banner, with its level: info, good, warning or danger.
    """

    opened = Signal()
    changed = Signal()
    row_picked = Signal(int)
    page_requested = Signal(str, object)
    announced = Signal(object, str)

    project: Project

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_open = False
        self.openings = 0
        self.path: Path | None = None
        self.picked_row: int | None = None
        self._saved: Project | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)
        self.tasks = TaskRunner(self)
        self.trainer = Trainer(self)

    def open(self, project: Project, path: Path | None = None, unsaved: bool = False) -> None:
        self._leave()
        self.project, self.path, self.is_open, self.picked_row = project, path, True, None
        self._saved = None if unsaved else project
        self.opened.emit()
        self.changed.emit()

    def close(self) -> None:
        self._leave()
        self.is_open, self.path = False, None
        self.opened.emit()
        self.changed.emit()

    def _leave(self) -> None:
        self.openings += 1
        self.trainer.discard()
        self.undo_stack.clear()

    def edit(self, label: str, **values: Any) -> None:
        """Give fields of the project, such as `settings` or `table`, new values, as one step that can be undone."""
        old = {name: getattr(self.project, name) for name in values}
        if old != values:
            self.apply(label, lambda project: replace(project, **values), lambda project: replace(project, **old))

    def apply(self, label: str, do: Change, undo: Change) -> None:
        self.undo_stack.push(_Step(self, label, do, undo))

    def update(self, project: Project) -> None:
        """Change the project with no step to undo: a finished run must not be lost to Undo."""
        self.project = project
        self.changed.emit()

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


class _Step(QUndoCommand):
    def __init__(self, document: Document, label: str, do: Change, undo: Change) -> None:
        super().__init__(label.replace("&", "&&"))
        self._document, self._do, self._undo = document, do, undo

    def redo(self) -> None:
        self._document.update(self._do(self._document.project))

    def undo(self) -> None:
        self._document.update(self._undo(self._document.project))

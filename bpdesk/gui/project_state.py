"""The open project and its undo history: the part of a `Document` that needs no threads."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

if TYPE_CHECKING:
    from bpdesk.project.project import Project

    Change = Callable[[Project], Project]

_UNDO_STEPS = 100


class ProjectState(QObject):
    """Every change of `project` goes through `edit`, `apply` or `update`."""

    changed = Signal()
    announced = Signal(object, str)  # a `Message` or text for the banner, and info, good, warning or danger

    project: Project

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self, undoLimit=_UNDO_STEPS)

    def edit(self, label: str, **values: Any) -> None:
        """Give fields of the project, such as `settings` or `table`, new values, as one step that can be undone."""
        old = {name: getattr(self.project, name) for name in values}
        if old != values:
            self.apply(label, lambda project: replace(project, **values), lambda project: replace(project, **old))

    def edit_data(self, label: str, before: Project, after: Project) -> bool:
        """Take over a table that was reloaded or added to, unless that would undo what the user did meanwhile."""
        now = self.project
        if now.table is not before.table or now.roles != before.roles:
            return False
        fields = ("table", "roles", "source", "settings", "constraints", "batches", "experiments")
        self.edit(
            label,
            **{name: getattr(after, name) for name in fields if getattr(after, name) is not getattr(before, name)},
        )
        return True

    def apply(self, label: str, do: Change, undo: Change) -> None:
        self.undo_stack.push(_UndoStep(self, label, do, undo))

    def update(self, project: Project) -> None:
        """Change the project with no step to undo: a finished run must not be lost to Undo."""
        self.project = project
        self.changed.emit()


class _UndoStep(QUndoCommand):
    def __init__(self, state: ProjectState, label: str, do: Change, undo: Change) -> None:
        super().__init__(label.replace("&", "&&"))
        self._state, self._do, self._undo = state, do, undo

    def redo(self) -> None:
        self._state.update(self._do(self._state.project))

    def undo(self) -> None:
        self._state.update(self._undo(self._state.project))

"""A progress bar for a widget's own background work."""

from __future__ import annotations

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QProgressBar

from bpdesk.gui.tasks import TaskRunner


class TaskProgress(QProgressBar):
    def __init__(self, tasks: TaskRunner, owner: QObject) -> None:
        super().__init__(textVisible=False)
        self._tasks, self._owner = tasks, owner
        tasks.changed.connect(self._refresh)

    def _refresh(self) -> None:
        task = self._tasks.shown
        self.setValue(round(100 * (task.fraction or 0)) if task and task.owner is self._owner else 0)

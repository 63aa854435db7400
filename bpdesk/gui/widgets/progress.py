"""A progress bar for a widget's own background work."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QProgressBar

from bpdesk.gui.jobs import JobRunner


class JobProgress(QProgressBar):
    def __init__(self, jobs: JobRunner, owner: QObject) -> None:
        super().__init__(textVisible=False)
        self._jobs, self._owner = jobs, owner
        jobs.changed.connect(self._refresh)

    def _refresh(self) -> None:
        job = self._jobs.shown
        self.setValue(round(100 * (job.fraction or 0)) if job and job.owner is self._owner else 0)

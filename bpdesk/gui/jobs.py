"""Runs in a thread whatever might keep the window waiting."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from bpdesk.core.messages import Message, tr
from bpdesk.gui.worker import Worker

Progress = Callable[[float], None]
_REPORT_SECONDS = 0.03


class _Cancelled(BaseException):
    """Not an `Exception`, so that no handler in the work can swallow it."""


@dataclass(eq=False)
class BackgroundJob(Worker):
    """One piece of background work. `JobRunner.start` explains the fields."""

    owner: QObject
    name: str
    function: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[Message], None]
    cancelled: Callable[[], None] | None
    label: str
    cancellable: bool

    def __post_init__(self) -> None:
        super().__init__()
        self.result: Any = None
        self.fraction: float | None = None
        self.wanted = True
        self._next_report = 0.0

    def work(self) -> None:
        self.report(None)  # whatever led to this job is drawn first
        self._next_report = time.monotonic() + _REPORT_SECONDS
        with suppress(_Cancelled):
            self.result = self.function(self._progress)

    def _progress(self, fraction: float) -> None:
        if not self.wanted:
            raise _Cancelled
        if time.monotonic() >= self._next_report:
            self.fraction = fraction
            self.report(fraction)
            self._next_report = time.monotonic() + _REPORT_SECONDS


class JobRunner(QObject):
    """`changed` tells the status bar of a start, a step or an end. `failed` carries errors that nobody else took."""

    changed = Signal()
    failed = Signal(object)
    wrote = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: list[BackgroundJob] = []

    def start(
        self,
        owner: QObject,
        name: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None],
        failed: Callable[[Message], None] | None = None,
        cancelled: Callable[[], None] | None = None,
        label: str = "",
        cancellable: bool = True,
    ) -> None:
        """Run `work(progress)` in a thread, then `done(result)` or `failed(message)` in this one.

        Calling `progress(fraction)` is where the work can be cancelled. A job with a `label` shows in the status
        bar, whose Cancel calls `cancelled`. Nothing is called back once `owner` is deleted, or has started another
        job of this `name`.
        """
        self.cancel(owner, name)
        job = BackgroundJob(owner, name, work, done, failed or self.failed.emit, cancelled, label, cancellable)
        job.reported.connect(self.changed)
        job.finished.connect(self._collect)
        self._jobs.append(job)
        job.start()
        self.changed.emit()

    def write(self, path: Path, work: Callable[[Progress], Any]) -> None:
        """Run work that writes a file, and say so when it is done. It outlives the page that asked for it."""
        self.start(self, str(path), work, lambda _: self.wrote.emit(path), label=tr("Writing {name}", name=path.name))

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    @property
    def shown(self) -> BackgroundJob | None:
        """The newest job that the user should know of."""
        return next((job for job in reversed(self._jobs) if job.wanted and job.label), None)

    def cancel(self, owner: QObject | None = None, name: str | None = None) -> None:
        """Cancel the owner's job of that name, all its jobs, or everybody's."""
        for job in self._jobs:
            if (owner is None or job.owner is owner) and name in (None, job.name):
                job.wanted = False
                job.interrupt()
        self.changed.emit()

    def cancel_within(self, widget: QWidget) -> None:
        """Cancel the jobs of a widget that is going, and of everything in it."""
        for owner in [job.owner for job in self._jobs]:
            if isinstance(owner, QWidget) and isValid(owner) and (owner is widget or widget.isAncestorOf(owner)):
                self.cancel(owner)

    def cancel_shown(self) -> None:
        if job := self.shown:
            self.cancel(job.owner, job.name)
            if job.cancelled and isValid(job.owner):
                job.cancelled()

    def shut_down(self) -> None:
        """Dropping a running QThread aborts the process."""
        self.cancel()
        for job in self._jobs:
            job.wait()

    def _collect(self) -> None:
        job = self.sender()
        if not isinstance(job, BackgroundJob):
            return
        job.wait()
        self._jobs.remove(job)
        job.deleteLater()
        self.changed.emit()
        if not job.wanted or not isValid(job.owner):
            return
        if job.error:
            job.failed(job.error)
        else:
            job.done(job.result)

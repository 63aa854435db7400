"""Keeps a copy of unsaved work, to be recovered after a crash. A normal exit deletes it."""

from __future__ import annotations

import threading
import time
import uuid
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from bpdesk.core.messages import Message, tr
from bpdesk.data.atomic import patiently
from bpdesk.gui.document import Document
from bpdesk.gui.preferences import data_folder
from bpdesk.locations import PROJECT_SUFFIX

if TYPE_CHECKING:
    from bpdesk.project.project import Project

_SHORTEST_DELAY_SECONDS = 2.0
# A large project is copied less often, so that copying takes no more than this share of the time.
_SHARE_OF_TIME = 0.05


class Recovery(QObject):
    """Each window has one copy, and holds a lock on it. A copy whose lock is free was left by a crash."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._folder = data_folder() / "recovery"
        self._copy = self._folder / f"{uuid.uuid4().hex}{PROJECT_SUFFIX}"
        self._lock = _lock_of(self._copy)
        self._writing = False
        self.timer = QTimer(self, singleShot=True, interval=round(1000 * _SHORTEST_DELAY_SECONDS))
        self.timer.timeout.connect(self._write)
        document.changed.connect(self._follow)

    def abandoned(self) -> list[Path]:
        """The copies that crashes left, newest first."""
        others = [copy for copy in self._folder.glob(f"[!.~]*{PROJECT_SUFFIX}") if copy != self._copy]
        return sorted(filter(_is_free, others), key=lambda copy: -copy.stat().st_mtime)

    def take_over(self, copy: Path) -> None:
        """The recovered project is open now, and its copy becomes this window's."""
        self._lock.tryLock(0)
        patiently(lambda: copy.replace(self._copy))

    def forget(self) -> None:
        self.timer.stop()
        if self._lock.isLocked():
            if self._copy.exists():
                # Deleting a large file takes long enough to be felt, and renaming it does not.
                discarded = patiently(lambda: self._copy.replace(self._folder / f"{uuid.uuid4().hex}.old"))
                threading.Thread(target=discarded.unlink).start()
            self._lock.unlock()

    def _follow(self) -> None:
        if self._writing:
            return
        if not self._document.is_modified:
            self.forget()
        elif not self.timer.isActive():
            self.timer.start()

    def _write(self) -> None:
        project = self._document.project
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock.tryLock(0)
        self._writing = True

        def done(seconds: float) -> None:
            self._writing = False
            self.timer.setInterval(round(1000 * max(_SHORTEST_DELAY_SECONDS, seconds / _SHARE_OF_TIME)))
            if self._document.project is not project or not self._document.is_modified:
                self._follow()

        self._document.jobs.start(self, "copy", lambda _: _timed_save(project, self._copy), done, self._failed)

    def _failed(self, cause: Message) -> None:
        self._writing = False
        text = tr("Your unsaved work could not be backed up, so save it soon. {cause}", cause=cause)
        self._document.announced.emit(text, "warning")


def _timed_save(project: Project, path: Path) -> float:
    from bpdesk.project.file import save_project

    started = time.perf_counter()
    save_project(project, path)
    return time.perf_counter() - started


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has gone, however old it is
    return lock


def _is_free(copy: Path) -> bool:
    lock = _lock_of(copy)
    free = lock.tryLock(0)
    lock.unlock()
    return free

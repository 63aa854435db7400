"""Opening and saving, without ever losing work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

import bpdesk
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.preferences import add_recent_file
from bpdesk.gui.process import once_loaded
from bpdesk.gui.recovery import Recovery
from bpdesk.gui.widgets.file_dialogs import ask_to_open, ask_to_save
from bpdesk.locations import PROJECT_SUFFIX
from bpdesk.project.samples import open_sample

if TYPE_CHECKING:
    from bpdesk.gui.importing.screen import ImportScreen
    from bpdesk.project.project import Project

_Read = TypeVar("_Read")
_Button = QMessageBox.StandardButton


class Files(QObject):
    """Opens and saves projects. The open one goes only once its successor is read and the user agrees to leave it."""

    save_failed = Signal(object)

    def __init__(self, window: QWidget, document: Document, show_import_screen: Callable[[], ImportScreen]) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._show_import_screen = show_import_screen
        self.recovery = Recovery(document)
        self._saving = False
        self._last_seen: dict[Path, str | None] = {}  # the fingerprints of the files that this project was in
        self._save_again: Callable[[], None] | None = None

    @once_loaded
    def ask_to_open(self) -> None:
        from bpdesk.data.reading import SUFFIXES

        if path := ask_to_open(self._window, tr("Open"), tr("Tables and projects"), (PROJECT_SUFFIX, *SUFFIXES)):
            self.open_path(path)

    @once_loaded
    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == PROJECT_SUFFIX:
            self._load(path.name, partial(_read_project, path), lambda read: self.adopt(read[0], False, path, read[1]))
        elif path.suffix.lower() in (".tif", ".tiff"):
            self.open_rasters(path)
        else:
            self._show_import_screen().open(path)

    @once_loaded
    def open_rasters(self, *paths: Path) -> None:
        from bpdesk.gui.importing.rasters_dialog import RastersDialog

        dialog = RastersDialog(self._window, self._document.jobs)
        dialog.made.connect(self._adopt_points)
        dialog.add_rasters(paths)
        dialog.open()

    def _adopt_points(self, project: Project) -> None:
        """No import screen comes between, so what was left out or assumed is said here."""
        self.adopt(project)
        notes = [note for note in project.table.notes if note.code != "non_events_drawn"]
        if notes and self._document.is_open and self._document.project.table is project.table:
            self._document.announced.emit("\n".join(map(str, notes)), "warning")

    @once_loaded
    def open_clipboard(self) -> None:
        self._show_import_screen().open_text(QGuiApplication.clipboard().text())

    @once_loaded
    def open_sample(self, name: str) -> None:
        self._load(name, lambda: open_sample(name), self.adopt)

    @once_loaded
    def recover(self, copy: Path) -> None:
        def restore(project: Project) -> None:
            if self.may_leave(then=partial(restore, project)):
                self._document.open(project, unsaved=True)
                self.recovery.take_over(copy)

        self._load(tr("the unsaved work"), lambda: bpdesk.load(copy), restore)

    def adopt(self, project: Project, train: bool = False, path: Path | None = None, seen: str | None = None) -> None:
        """`seen` is the fingerprint of the project's file as it was read."""
        if not self.may_leave(then=partial(self.adopt, project, train, path, seen)):
            return
        self._last_seen = {path.resolve(): seen} if path else {}
        self._document.open(project, path)
        if opened := path or (project.source and Path(project.source.path)):
            add_recent_file(opened)
        if train:
            self._document.trainer.train()

    def close_project(self) -> None:
        if self.may_leave(then=self.close_project):
            self._document.close()

    def may_leave(self, then: Callable[[], Any]) -> bool:
        """Whether the open project can go now. If the user wants it saved first, `then` is called once it is."""
        document = self._document
        if not document.is_modified:
            return True
        if self._saving:
            self.save(then)
            return False
        text = tr("Save “{name}” first? Otherwise its changes and trained models are lost.", name=document.project.name)
        buttons = _Button.Save | _Button.Discard | _Button.Cancel
        question = QMessageBox(QMessageBox.Icon.Question, "bpdesk", text, buttons, self._window)
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setDefaultButton(_Button.Save)
        answer = question.exec()
        question.deleteLater()
        if answer == _Button.Save:
            self.save(then)
        return answer == _Button.Discard

    def save(self, then: Callable[[], Any] | None = None) -> None:
        if self._document.path:
            self.save_to(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], Any] | None = None, name: str = "") -> None:
        name = name or (self._document.path.stem if self._document.path else self._document.project.name)
        if path := ask_to_save(self._window, tr("Save project"), name, {PROJECT_SUFFIX: tr("bpdesk project")}):
            self.save_to(path, then)

    def save_to(self, path: Path, then: Callable[[], Any] | None = None) -> None:
        if self._saving:
            # Two writers could finish in either order, and the older project might then be the one kept.
            self._save_again = partial(self.save_to, path, then)
            return
        project, opening = self._document.project, self._document.openings
        self._saving = True
        seen = self._last_seen.get(path.resolve())

        def failed(error: Message) -> None:
            self._saving, self._save_again = False, None
            if error.code == "changed_on_disk" and self._document.openings == opening:
                self._ask_about_change(error, path, then)
            else:
                self.save_failed.emit(error)

        def saved(written: str | None) -> None:
            follow_up = self._save_again or then
            self._saving, self._save_again = False, None
            add_recent_file(path)
            self._document.jobs.wrote.emit(path)
            if self._document.openings == opening:
                self._last_seen[path.resolve()] = written
                self._document.mark_saved(project, path)
                if follow_up:
                    follow_up()

        def work(_progress: object) -> str | None:
            from bpdesk.project.file import save_project

            return save_project(project, path, seen)

        label = tr("Saving {name}", name=path.name)
        self._document.jobs.start(self, "save", work, saved, failed, label=label, cancellable=False)

    def _ask_about_change(self, change: Message, path: Path, then: Callable[[], Any] | None) -> None:
        advice = tr("Replacing it erases whatever was saved there, such as new results or trained models.")
        buttons = _Button.Save | _Button.Yes | _Button.Cancel
        question = QMessageBox(QMessageBox.Icon.Warning, "bpdesk", f"{change}\n\n{advice}", buttons, self._window)
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.button(_Button.Save).setText(tr("Keep both: save under another name…"))
        question.button(_Button.Yes).setText(tr("Replace it"))
        question.setDefaultButton(_Button.Save)
        answer = question.exec()
        question.deleteLater()
        if answer == _Button.Save:
            self.save_as(then, tr("{name} copy", name=path.stem))
        elif answer == _Button.Yes:
            self._last_seen.pop(path.resolve(), None)
            self.save_to(path, then)

    def _load(self, name: str, read: Callable[[], _Read], done: Callable[[_Read], None]) -> None:
        self._document.jobs.start(self, "open", lambda _: read(), done, label=tr("Opening {name}", name=name))


def _read_project(path: Path) -> tuple[Project, str | None]:
    """The fingerprint comes first: a change between the two is then asked about, not overlooked."""
    from bpdesk.project.file import fingerprint

    seen = fingerprint(path)
    return bpdesk.load(path), seen

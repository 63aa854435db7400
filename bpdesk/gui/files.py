"""Opening and saving, without ever losing work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

import bpdesk
from bpdesk.core.messages import tr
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
        self._save_again: Callable[[], None] | None = None

    @once_loaded
    def ask_to_open(self) -> None:
        from bpdesk.data.reading import SUFFIXES

        if path := ask_to_open(self._window, tr("Open"), tr("Tables and projects"), (PROJECT_SUFFIX, *SUFFIXES)):
            self.open_path(path)

    @once_loaded
    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == PROJECT_SUFFIX:
            self._load(path.name, lambda: bpdesk.load(path), partial(self.adopt, path=path))
        elif path.suffix.lower() in (".tif", ".tiff"):
            self.open_rasters(path)
        else:
            self._show_import_screen().open(path)

    @once_loaded
    def open_rasters(self, *paths: Path) -> None:
        from bpdesk.gui.importing.rasters_dialog import RastersDialog

        dialog = RastersDialog(self._window, self._document.jobs)
        dialog.made.connect(self.adopt)
        dialog.add_rasters(paths)
        dialog.open()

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

    def adopt(self, project: Project, train: bool = False, path: Path | None = None) -> None:
        if not self.may_leave(then=partial(self.adopt, project, train, path)):
            return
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

    def save_as(self, then: Callable[[], Any] | None = None) -> None:
        name = self._document.path.stem if self._document.path else self._document.project.name
        if path := ask_to_save(self._window, tr("Save project"), name, {PROJECT_SUFFIX: tr("bpdesk project")}):
            self.save_to(path, then)

    def save_to(self, path: Path, then: Callable[[], Any] | None = None) -> None:
        if self._saving:
            # Two writers could finish in either order, and the older project might then be the one kept.
            self._save_again = partial(self.save_to, path, then)
            return
        project, opening = self._document.project, self._document.openings
        self._saving = True

        def ended(error: object = None) -> None:
            self._saving = False
            follow_up = self._save_again or then
            self._save_again = None
            if error:
                self.save_failed.emit(error)
                return
            add_recent_file(path)
            self._document.jobs.wrote.emit(path)
            if self._document.openings == opening:
                self._document.mark_saved(project, path)
                if follow_up:
                    follow_up()

        def work(_progress: object) -> None:
            from bpdesk.project.file import save_project

            save_project(project, path)

        label = tr("Saving {name}", name=path.name)
        self._document.jobs.start(self, "save", work, ended, ended, label=label, cancellable=False)

    def _load(self, name: str, read: Callable[[], Project], done: Callable[[Project], None]) -> None:
        self._document.jobs.start(self, "open", lambda _: read(), done, label=tr("Opening {name}", name=name))

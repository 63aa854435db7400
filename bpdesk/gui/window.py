"""The main window: it shows the start page, the import screen or the workbench."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QByteArray, QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.commands import Commands
from bpdesk.gui.document import Document
from bpdesk.gui.files import Files
from bpdesk.gui.giveaway_question import GiveawayQuestion
from bpdesk.gui.preferences import apply_preferences, recall, remember
from bpdesk.gui.start_page import StartPage
from bpdesk.gui.status_bar import StatusBar
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, column, stacked

if TYPE_CHECKING:
    from bpdesk.gui.importing.screen import ImportScreen
    from bpdesk.gui.workbench import Workbench

_FIRST_SIZE = (1366, 860)
_TITLE_BAR = 60


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.files = Files(self, self.document, self.show_import_screen)
        self.files.save_failed.connect(self._offer_to_save_elsewhere)
        self.workbench: Workbench | None = None
        self.importing: ImportScreen | None = None
        self._build()
        self.document.opened.connect(self._show_project)
        self.document.changed.connect(self._show_title)
        self.document.announced.connect(self.announce)
        self.document.jobs.failed.connect(self.announce)
        self.document.trainer.state_changed.connect(self._clear_for_training)
        self.document.trainer.failed.connect(self._tell_why_untrained)
        self._why_untrained = ""
        self.document.changed.connect(self._drop_why_untrained)
        self.document.trainer.giveaways_found.connect(self._ask_about_giveaways)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(recall("geometry", QByteArray())):
            room = self.screen().availableSize()
            self.resize(min(_FIRST_SIZE[0], room.width()), min(_FIRST_SIZE[1], room.height() - _TITLE_BAR))
            if room.width() <= _FIRST_SIZE[0]:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _build(self) -> None:
        self.banner = Banner(closable=True)
        self.start_page = StartPage(self.document, self.files, self.show_workbench)
        self.screens = stacked(self.start_page)
        self._content = boxed(column(self.banner, (self.screens, 1), spacing=0))
        self.setCentralWidget(self._content)
        self.setStatusBar(StatusBar(self.document))
        self.commands = Commands(self, self.document, self.files, lambda: self.shows_workbench)
        self.commands.start_page_requested.connect(self.show_start_page)
        self.commands.preference_chosen.connect(self.choose)
        self.commands.panel_toggled.connect(self._show_panel)
        self.screens.currentChanged.connect(self.commands.refresh)
        self._show_title()

    def choose(self, preference: str, value: str) -> None:
        """Change the theme or the language. Every widget is made anew; the document, and any training, carry on."""
        remember(preference, value)
        page = self.workbench.current_page if self.workbench else None
        self._drop_screens()
        self.commands.remove()
        # At once, not later: a new style sheet polishes every widget that still exists, which takes most of a second.
        shiboken6.delete(self._content)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        apply_preferences(application)
        self._build()
        # In the next turn of the event loop, so that neither half keeps the window waiting; and unseen until then.
        self.setUpdatesEnabled(False)
        QTimer.singleShot(1, self, lambda: self._show_project(page))

    def announce(self, message: object, level: str = "danger") -> None:
        self.banner.say(message, level)

    def _ask_about_giveaways(self, findings: list) -> None:
        GiveawayQuestion(self, self.document, findings, self.document.trainer.train).open()

    def _offer_to_save_elsewhere(self, error: object) -> None:
        self.banner.say(error, "danger", [(tr("Save elsewhere…"), self.files.save_as)])

    @property
    def shows_workbench(self) -> bool:
        return self.workbench is not None and self.screens.currentWidget() is self.workbench

    def show_start_page(self) -> None:
        self.start_page.refresh()
        self._show(self.start_page)

    def show_workbench(self) -> None:
        """Back to the open project, if there is one."""
        if self.workbench:
            self._show(self.workbench)
        else:
            self.show_start_page()

    def show_import_screen(self) -> ImportScreen:
        from bpdesk.gui.importing.screen import ImportScreen

        screen = ImportScreen(self.document.jobs)
        screen.accepted.connect(self.files.adopt)
        screen.cancelled.connect(self.show_workbench)
        screen.failed.connect(self._import_failed)
        self._show(screen)
        self.importing = screen
        return screen

    def _import_failed(self, message: object) -> None:
        self.show_workbench()
        self.announce(message)

    def _show(self, screen: QWidget) -> None:
        self.banner.hide()
        self.screens.addWidget(screen)
        self.screens.setCurrentWidget(screen)
        self._drop(self.importing)
        self.importing = None

    def _drop(self, screen: QWidget | None) -> None:
        if screen is not None:
            self.document.jobs.cancel_within(screen)
            self.screens.removeWidget(screen)
            screen.hide()
            screen.deleteLater()

    def _drop_screens(self) -> None:
        screens = self.importing, self.workbench
        if self.workbench:
            self.workbench.remember_layout()
        self.importing = self.workbench = None
        for screen in screens:
            self._drop(screen)

    def _show_project(self, page: str | None = None) -> None:
        self._drop_screens()
        if self.document.is_open:
            from bpdesk.gui.workbench import Workbench

            self.workbench = Workbench(self.document, page)
            self.commands.panel.setChecked(True)
        self.show_workbench()
        self.setUpdatesEnabled(True)

    def _show_panel(self) -> None:
        if self.workbench:
            self.workbench.panel.setVisible(self.commands.panel.isChecked())

    def _show_title(self) -> None:
        document = self.document
        if document.is_open:
            name = document.path.name if document.path else document.project.name
            self.setWindowTitle(tr("{name}[*] – bpdesk", name=name.replace("[*]", "[*][*]")))
        else:
            self.setWindowTitle("bpdesk[*]")
        self.setWindowModified(document.is_modified)

    def _tell_why_untrained(self, cause: object) -> None:
        self.announce(cause)
        self._why_untrained = self.banner.text()

    def _drop_why_untrained(self) -> None:
        """It was said of the project as it stood, and the change may be the remedy."""
        if self._why_untrained and self.banner.text() == self._why_untrained:
            self.banner.hide()
        self._why_untrained = ""

    def _clear_for_training(self) -> None:
        if self.document.trainer.state == "running":
            self.banner.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.acceptProposedAction()
            self.files.open_path(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave(then=self.close):
            event.ignore()
            return
        remember("geometry", self.saveGeometry())
        self.hide()
        self.document.close()
        self.document.trainer.shut_down()
        self.document.jobs.shut_down()
        self.files.recovery.forget()


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)

"""The menus, the toolbar and their shortcuts."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QMessageBox, QToolBar

from bpdesk import __version__
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.files import Files
from bpdesk.gui.manual import Manual
from bpdesk.gui.preferences import TEXT_SIZES, log_path, recall, recent_files
from bpdesk.gui.style import icon
from bpdesk.gui.widgets.basics import set_look, tooltip

_Key = QKeySequence.StandardKey
_MNEMONIC = re.compile(r"\(&\w\)|&|…")


class Commands(QObject):
    """Gives a window its menus and toolbar. Commands on the project work only while `shows_workbench()`."""

    start_page_requested = Signal()
    panel_toggled = Signal()
    preference_chosen = Signal(str, str)

    def __init__(
        self, window: QMainWindow, document: Document, files: Files, shows_workbench: Callable[[], bool]
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._files = window, document, files
        self._shows_workbench = shows_workbench
        self._menus: list[QMenu] = []
        self._add_file_menu()
        self._add_edit_menu()
        self._add_train_menu()
        self._add_view_menu()
        self._add_help_menu()
        self._add_toolbar()
        self._document.changed.connect(self.refresh)
        self._document.undo_stack.indexChanged.connect(self.refresh)
        self._document.trainer.state_changed.connect(self.refresh)
        self.refresh()

    def remove(self) -> None:
        self._window.menuBar().clear()
        self._window.removeToolBar(self._toolbar)
        for part in (*self._menus, self._toolbar, self):
            part.deleteLater()

    def refresh(self) -> None:
        trainer, history = self._document.trainer, self._document.undo_stack
        working = self._shows_workbench()
        for action in self._need_project:
            action.setEnabled(working)
        for action in (self.export, self.report):
            action.setEnabled(working and self._document.is_open and self._document.project.run is not None)
        self.train.setEnabled(working and trainer.state == "idle")
        settings = self._document.project.settings if working and self._document.is_open else None
        for value, action in self.models.items():
            action.setVisible(settings is not None and settings.uses("model"))
            action.setEnabled(action.isVisible() and trainer.state == "idle")
            action.setChecked(settings is not None and settings.model == value)
        self.pause.setEnabled(trainer.state == "running")
        self.resume.setEnabled(working and trainer.can_continue)
        self.stop.setEnabled(trainer.state in ("running", "paused"))
        self.undo.setEnabled(working and history.canUndo())
        self.redo.setEnabled(working and history.canRedo())
        self.undo.setText(tr("&Undo {step}", step=history.undoText()))
        self.redo.setText(tr("&Redo {step}", step=history.redoText()))

    def _menu(self, title: str) -> QMenu:
        self._menus.append(self._window.menuBar().addMenu(title))
        return self._menus[-1]

    def _add(
        self, menu: QMenu, text: str, act: Callable[[], Any], keys: str | _Key = "", icon_name: str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: self._trigger(act))
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.setIconText(_MNEMONIC.sub("", text))
        action.setIconVisibleInMenu(False)
        if icon_name:
            action.setIcon(icon(icon_name))
        return action

    def _trigger(self, act: Callable[[], Any]) -> None:
        # A value typed just before F5 or Ctrl+S counts, though the cursor is still in its box.
        typing = QApplication.focusWidget()
        if isinstance(typing, QLineEdit) and typing.isModified():
            typing.editingFinished.emit()
            if act == self._document.trainer.train and typing.property("look") == "invalid":
                return
        act()

    def _add_file_menu(self) -> None:
        files = self._files
        menu = self._menu(tr("&File"))
        self.open = self._add(menu, tr("&Open…"), files.ask_to_open, _Key.Open, "folder-open-outline")
        self._add(menu, tr("Open from the &clipboard"), files.open_clipboard, "Ctrl+Shift+V")
        self._add(menu, tr("Open rasters an&d points…"), files.open_rasters)
        self._recent = menu.addMenu(tr("Open &recent"))
        self._recent.aboutToShow.connect(self._list_recent_files)
        self.samples = self._add(menu, tr("Sa&mples"), self.start_page_requested.emit, "Ctrl+N", "view-grid-outline")
        menu.addSeparator()
        self.save = self._add(menu, tr("&Save"), files.save, _Key.Save, "content-save-outline")
        save_as = self._add(menu, tr("Save &as…"), files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self.export = self._add(menu, tr("&Export model…"), self._export_model, "Ctrl+E", "export-variant")
        self.report = self._add(menu, tr("Re&port…"), self._write_report, "Ctrl+R", "file-document-outline")
        menu.addSeparator()
        close = self._add(menu, tr("C&lose project"), files.close_project, "Ctrl+W")
        self._need_project = [self.save, save_as, close]
        self._add(menu, tr("&Quit"), self._window.close, "Ctrl+Q")

    def _export_model(self) -> None:
        from bpdesk.gui.exporting.model_dialog import ModelDialog

        dialog = ModelDialog(self._document, self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _write_report(self) -> None:
        from bpdesk.gui.exporting.report import ask_for_report

        ask_for_report(self._document, self._window)

    def _list_recent_files(self) -> None:
        self._recent.clear()
        for path in recent_files():
            self._add(self._recent, str(path).replace("&", "&&"), partial(self._files.open_path, path))
        if self._recent.isEmpty():
            self._recent.addAction(tr("No recent files")).setEnabled(False)

    def _add_edit_menu(self) -> None:
        menu = self._menu(tr("&Edit"))
        history = self._document.undo_stack
        self.undo = self._add(menu, "", history.undo, _Key.Undo, "undo")
        self.redo = self._add(menu, "", history.redo, _Key.Redo, "redo")
        self.undo.setIconText(tr("Undo"))
        self.redo.setIconText(tr("Redo"))

    def _add_train_menu(self) -> None:
        menu = self._menu(tr("&Train"))
        trainer = self._document.trainer
        self.train = self._add(menu, tr("&Train"), trainer.train, "F5")
        self.train.setIcon(icon("play", "on_accent"))
        self.pause = self._add(menu, tr("&Pause"), trainer.pause, "F6", "pause")
        self.resume = self._add(menu, tr("&Continue"), trainer.resume, "F7", "play-pause")
        self.stop = self._add(menu, tr("&Stop"), trainer.stop, "Shift+F5", "stop")
        menu.addSeparator()
        group = QActionGroup(menu)
        self.models: dict[str, QAction] = {}
        for value, text, hint in (
            ("ensemble", tr("Most accurate"), tr("Train many networks, and average them.")),
            ("single", tr("One network"), tr("Train one classical BP network, small enough to print and publish.")),
        ):
            action = self._add(menu, text, partial(self._choose_model, value))
            action.setCheckable(True)
            action.setToolTip(tooltip(hint))
            self.models[value] = group.addAction(action)

    def _choose_model(self, value: str) -> None:
        from bpdesk.gui.panel.setting_editor import change_setting  # The start page does without the settings.

        change_setting(self._document, "model", value)

    def _add_view_menu(self) -> None:
        menu = self._menu(tr("&View"))
        themes = {"system": tr("System default"), "light": tr("Light"), "dark": tr("Dark")}
        self._add_preference(menu.addMenu(tr("&Theme")), "theme", themes)
        sizes = {"system": tr("System default")} | {size: size for size in TEXT_SIZES}
        self._add_preference(menu.addMenu(tr("Text &size")), "text_size", sizes)
        languages = {"system": tr("System default"), "en": "English", "zh": "简体中文"}
        self._add_preference(menu.addMenu(tr("&Language")), "language", languages)
        self.panel = self._add(menu, tr("Side &panel"), self.panel_toggled.emit, "F9")
        self.panel.setCheckable(True)
        self.panel.setChecked(True)
        self._need_project.append(self.panel)

    def _add_preference(self, menu: QMenu, key: str, choices: dict[str, str]) -> None:
        group = QActionGroup(menu)
        for value, text in choices.items():
            action = self._add(menu, text, partial(self.preference_chosen.emit, key, value))
            action.setCheckable(True)
            action.setChecked(value == recall(key, "system"))
            group.addAction(action)

    def _add_help_menu(self) -> None:
        menu = self._menu(tr("&Help"))
        self.manual = self._add(menu, tr("&Manual"), lambda: Manual(self._window).show(), "F1")
        self._add(menu, tr("Show the &log"), self._show_log)
        self._add(menu, tr("&About bpdesk"), self._show_about)

    def _show_log(self) -> None:
        if not (log_path().exists() and QDesktopServices.openUrl(QUrl.fromLocalFile(log_path()))):
            text = tr("Unexpected errors, if there are any, are logged in {path}.", path=log_path())
            self._document.announced.emit(text, "info")

    def _show_about(self) -> None:
        text = tr("bpdesk {version}\n\nA workbench for back-propagation neural networks.", version=__version__)
        QMessageBox.about(self._window, tr("About bpdesk"), text)

    def _add_toolbar(self) -> None:
        self._toolbar = bar = QToolBar(tr("Toolbar"), movable=False, iconSize=QSize(18, 18))
        bar.toggleViewAction().setVisible(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        groups = (
            [self.open, self.samples, self.save],
            [self.undo, self.redo],
            [self.train, *self.models.values(), self.pause, self.resume, self.stop],
            [self.export, self.report],
        )
        for group in groups:
            if bar.actions():
                bar.addSeparator()
            for action in group:
                if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                    action.setToolTip(f"{action.iconText()} ({keys})")
                bar.addAction(action)
        set_look(bar.widgetForAction(self.train), "primary")
        self._window.addToolBar(bar)

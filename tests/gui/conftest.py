from unittest.mock import patch

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtWidgets import QMessageBox

from bpdesk.gui import preferences, recovery
from bpdesk.gui.application import create_application
from bpdesk.gui.window import MainWindow


class WindowDriver:
    """The real window, and the waits that every test of it needs."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        self.document, self.trainer = self.window.document, self.window.document.trainer
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def project(self):
        return self.document.project

    def settle(self):
        self.qtbot.wait(1)
        self.qtbot.waitUntil(
            lambda: not self.document.jobs.busy and self.trainer.state in ("idle", "paused"), timeout=120_000
        )

    def open_sample(self, name, **settings):
        self.window.files.open_sample(name)
        self.settle()
        self.change(**settings)

    def open(self, project):
        self.document.open(project)
        self.settle()

    def change(self, **settings):
        self.document.edit("Settings", settings=self.project.settings.changed(**settings))

    def train(self):
        self.window.commands.train.trigger()
        self.settle()
        return self.project.run

    def page(self, key):
        self.window.workbench.show_page(key)
        self.settle()
        return self.window.workbench.page(key)


def keep_preferences_in(folder):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


@pytest.fixture(scope="session")
def application(qapp, tmp_path_factory):
    """In English, whatever the language and the preferences of whoever runs the tests."""
    keep_preferences_in(tmp_path_factory.mktemp("preferences"))
    with patch.object(preferences, "system_language", return_value="en"):
        yield create_application()


@pytest.fixture
def answer(monkeypatch):
    """The reply to "Save first?". It is Discard until a test sets `answer.button`; `answer.asked` counts."""

    def reply(_box):
        reply.asked += 1
        return reply.button

    reply.button, reply.asked = QMessageBox.StandardButton.Discard, 0
    monkeypatch.setattr(QMessageBox, "exec", reply)
    return reply


@pytest.fixture
def desk(application, qtbot, tmp_path, monkeypatch, answer, caplog):
    """A window with its own preferences. The test fails if a worker met an unexpected error."""
    keep_preferences_in(tmp_path / "preferences")
    monkeypatch.setattr(recovery, "data_folder", lambda: tmp_path / "data")
    desk = WindowDriver(qtbot)
    yield desk
    answer.button = QMessageBox.StandardButton.Discard
    desk.document.close()
    assert desk.window.close()
    desk.window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if {"theme", "language", "text_size"} & set(QSettings().allKeys()):
        QSettings().clear()
        preferences.apply_preferences(application)
    assert not [record.exc_info for record in caplog.get_records("call") if record.name == "bpdesk"]

"""Driving the real window from a script, for the window's benchmarks and the manual's pictures."""

from __future__ import annotations

import tempfile
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, QStandardPaths, Qt, QTimer

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.gui.application import create_application
from bpdesk.gui.process import preload
from bpdesk.gui.window import MainWindow
from bpdesk.project.project import Project

_PULSE_MILLISECONDS = 5
_PREFERENCES = tempfile.TemporaryDirectory()


class Watcher(QObject):
    """Counts a widget's paints, and finds the longest time for which the event loop did not turn."""

    def __init__(self) -> None:
        super().__init__()
        self.paints = 0
        self.pulses = [time.perf_counter()]
        self._timer = QTimer(self, interval=_PULSE_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._pulse)
        self._timer.start()

    def _pulse(self) -> None:
        self.pulses.append(time.perf_counter())

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def longest_block(self) -> float:
        self._timer.stop()
        return float(np.diff([*self.pulses, time.perf_counter()]).max())


def fresh_window() -> MainWindow:
    """As a new user sees it a moment after the start. The real preferences and recovery files are left alone."""
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, _PREFERENCES.name)
    create_application()
    window = MainWindow()
    window.showNormal()
    window.resize(1366, 768)
    preload()
    return window


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window: MainWindow) -> None:
    """Wait until training and every job that the user would wait for have ended, and their results are drawn."""
    document, quiet = window.document, 0
    while quiet < 3:
        wait(10)
        quiet = 0 if document.jobs.busy or document.trainer.state != "idle" else quiet + 1


def simulated(rows: int, inputs: int, targets: int = 1, **settings: object) -> Project:
    random = np.random.default_rng(0)
    x = random.normal(size=(inputs, rows))
    y = np.tanh(random.normal(size=(targets, inputs)) @ x / inputs**0.5) + 0.1 * random.normal(size=(targets, rows))
    table = Table(tuple(Column(f"column {index}", "number", values.round(4)) for index, values in enumerate([*x, *y])))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *table.names[inputs:])
    return Project("simulated", table, roles, Settings().changed(**settings))

"""Driving the real window from a script, for the window's benchmarks and the manual's pictures."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, QStandardPaths, Qt, QTimer

from benchmarks import print_table
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.gui.application import create_application
from bpdesk.gui.process import preload
from bpdesk.gui.window import MainWindow
from bpdesk.project.project import Project

Action = tuple[str, Callable[[], object]]
_PULSE_MILLISECONDS = 5
_PREFERENCES = tempfile.TemporaryDirectory()


class Watcher(QObject):
    """Counts a widget's paints, and finds the longest time for which the event loop did not turn."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self.paints = 0
        self._clock = clock
        self.pulses = [clock()]
        self._timer = QTimer(self, interval=_PULSE_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._pulse)
        self._timer.start()

    def _pulse(self) -> None:
        self.pulses.append(self._clock())

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def longest_block(self) -> float:
        self._timer.stop()
        return float(np.diff([*self.pulses, self._clock()]).max())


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


def settle(window: MainWindow, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Wait until training and every job that the user would wait for have ended, and their results are drawn."""
    document, quiet = window.document, 0
    while quiet < 3:
        meanwhile()
        wait(10)
        quiet = 0 if document.jobs.busy or document.trainer.state != "idle" else quiet + 1


def time_actions(
    window: MainWindow,
    actions: Iterable[Action],
    clock: Callable[[], float] = time.perf_counter,
    block_clock: Callable[[], float] = time.perf_counter,
) -> dict[str, tuple[float, float]]:
    """Each action's seconds until its result is drawn, and its longest block. Those of one name count as one."""
    timings: dict[str, tuple[float, float]] = {}
    for name, act in actions:
        settle(window)
        watcher, started = Watcher(block_clock), clock()
        act()
        settle(window)
        seconds, block = timings.get(name, (0.0, 0.0))
        timings[name] = seconds + clock() - started, max(block, watcher.longest_block())
    window.document.close()
    return timings


def timing_text(seconds: float, block: float) -> str:
    return f"{seconds:.2f} s ({1000 * block:.0f} ms)"


def print_timings(timings: dict[str, dict[str, str]]) -> None:
    """A column for each shape, and a row for each action."""
    actions = dict.fromkeys(action for found in timings.values() for action in found)
    print_table(
        ["Rows x inputs", *timings],
        [[action, *(found.get(action, "") for found in timings.values())] for action in actions],
    )


def simulated(rows: int, inputs: int, targets: int = 1, **settings: object) -> Project:
    random = np.random.default_rng(0)
    x = random.normal(size=(inputs, rows))
    y = np.tanh(random.normal(size=(targets, inputs)) @ x / inputs**0.5) + 0.1 * random.normal(size=(targets, rows))
    table = Table(tuple(Column(f"column {index}", "number", values.round(4)) for index, values in enumerate([*x, *y])))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *table.names[inputs:])
    return Project("simulated", table, roles, Settings().changed(**settings))

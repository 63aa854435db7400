"""How quickly the window starts, and how smooth it stays while a network trains.

It opens the real window, so it needs a display; QT_QPA_PLATFORM=offscreen paints the same pixels without one.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, QStandardPaths, Qt, QTimer

from benchmarks import best_time, duration, print_table
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.gui.application import create_application
from bpdesk.gui.window import MainWindow
from bpdesk.model.training import start_training
from bpdesk.project.project import Project
from bpdesk.project.samples import open_sample

_UNTIL_FIRST_PAINT = """
import os
from PySide6.QtCore import QStandardPaths, QTimer
from bpdesk.__main__ import main
from bpdesk.gui.window import MainWindow
QStandardPaths.setTestModeEnabled(True)
MainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
main()
"""
_PULSE_MILLISECONDS = 5


class Watcher(QObject):
    """Counts a widget's paints, and finds the longest time for which the event loop did not turn."""

    def __init__(self) -> None:
        super().__init__()
        self.paints = 0
        self.pulses = [time.perf_counter()]
        self._timer = QTimer(self, interval=_PULSE_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.pulses.append(time.perf_counter()))
        self._timer.start()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def longest_block(self) -> float:
        self._timer.stop()
        return float(np.diff([*self.pulses, time.perf_counter()]).max())


def _wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _train(window: MainWindow) -> tuple[float, float, float]:
    """Seconds from Train to the result, frames a second, and the longest block up to the last repaint."""
    watcher, loop, trainer = Watcher(), QEventLoop(), window.document.trainer
    window.workbench.page("training").error.viewport().installEventFilter(watcher)
    trainer.ended.connect(loop.quit)
    started = time.perf_counter()
    trainer.train()
    loop.exec()
    seconds, frames = time.perf_counter() - started, watcher.paints
    _wait(100)
    return seconds, frames / seconds, watcher.longest_block()


def _open_results(window: MainWindow) -> float:
    watcher = Watcher()
    window.workbench.show_page("results")
    _wait(20)
    while window.document.tasks.busy:
        _wait(20)
    _wait(50)
    return watcher.longest_block()


def _simulated(rows: int, inputs: int, targets: int, **settings: object) -> Project:
    random = np.random.default_rng(0)
    x = random.normal(size=(inputs, rows))
    y = np.tanh(random.normal(size=(targets, inputs)) @ x / inputs**0.5) + 0.1 * random.normal(size=(targets, rows))
    table = Table(tuple(Column(f"column {index}", "number", values) for index, values in enumerate([*x, *y])))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *table.names[inputs:])
    return Project("simulated", table, roles, Settings().changed(algorithm="gdm", patience=10_000, **settings))


def _measure(window: MainWindow, project: Project, repeats: int) -> list[str]:
    alone, _ = best_time(lambda: start_training(project.table, project.roles, project.settings).finish().result(), 3)
    runs = []
    for _ in range(repeats):
        window.document.open(replace(project))
        _wait(200)
        runs.append((*_train(window), _open_results(window)))
    seconds, rate, block, results = (statistics.median(values) for values in zip(*runs, strict=True))
    return [f"{rate:.0f}", duration(block), f"{alone / seconds:.0%}", duration(results)]


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks window", description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="each figure is the median of this many runs")
    repeats = parser.parse_args(argv).repeats
    command = [sys.executable, "-c", _UNTIL_FIRST_PAINT]
    starts = [best_time(lambda: subprocess.run(command, check=True), 1)[0] for _ in range(repeats)]
    print(f"From the command to the painted window: {duration(statistics.median(starts))}\n")
    projects = {
        "Highway sample": open_sample("highway"),
        "2,000 rows, 8-20-1": _simulated(2000, 8, 1, hidden=20, max_epochs=4000),
        "200,000 rows, 3-10-1": _simulated(200_000, 3, 1, max_epochs=100),
        "2,000 rows, 400-256-256-10": _simulated(2000, 400, 10, hidden="256,256", max_epochs=40),
    }
    with tempfile.TemporaryDirectory() as folder:
        # The user's own preferences and recovery files are left alone.
        QStandardPaths.setTestModeEnabled(True)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        create_application()
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        rows = [[name, *_measure(window, project, repeats)] for name, project in projects.items()]
        window.document.close()
        window.close()
    header = ["Training", "Frames a second", "Longest block", "Of the command line's speed", "Block opening Results"]
    print_table(header, rows)

"""How quickly the window starts, and how smooth it stays while a network trains.

It opens the real window, so it needs a display; QT_QPA_PLATFORM=offscreen paints the same pixels without one.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import time
from dataclasses import replace

from PySide6.QtCore import QEventLoop

from benchmarks import best_time, duration, print_table
from benchmarks.driving import Watcher, fresh_window, settle, simulated, wait
from bpdesk.gui.window import MainWindow
from bpdesk.model.tasks.registry import start_training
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


def _train(window: MainWindow) -> tuple[float, float, float, float]:
    """Seconds from Train to the result and to the first epoch, frames a second from then, and the longest block."""
    watcher, loop, trainer = Watcher(), QEventLoop(), window.document.trainer
    window.workbench.page("training").error.viewport().installEventFilter(watcher)
    offered: list[tuple[float, int]] = []
    note_time = trainer.progressed.connect(lambda _: offered.append((time.perf_counter(), watcher.paints)))
    trainer.ended.connect(loop.quit)
    started = time.perf_counter()
    trainer.train()
    loop.exec()
    seconds = time.perf_counter() - started
    (first, before), (last, frames) = offered[0], offered[-1]
    trainer.progressed.disconnect(note_time)
    wait(100)
    return seconds, first - started, (frames - before) / (last - first), watcher.longest_block()


def _open_results(window: MainWindow) -> float:
    watcher = Watcher()
    window.workbench.show_page("results")
    settle(window)
    return watcher.longest_block()


def _simulated(rows: int, inputs: int, targets: int, **settings: object) -> Project:
    return simulated(rows, inputs, targets, algorithm="gdm", patience=10_000, **settings)


def _measure(window: MainWindow, project: Project, repeats: int) -> list[str]:
    alone, _ = best_time(lambda: start_training(project.table, project.roles, project.settings).finish().result(), 3)
    runs = []
    for _ in range(repeats):
        window.document.open(replace(project))
        wait(200)
        runs.append((*_train(window), _open_results(window)))
    seconds, delay, rate, block, results = (statistics.median(values) for values in zip(*runs, strict=True))
    return [duration(delay), f"{rate:.0f}", duration(block), f"{alone / seconds:.0%}", duration(results)]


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
        "Auto, 1,000 rows x 8": simulated(1000, 8),
    }
    window = fresh_window()
    rows = [[name, *_measure(window, project, repeats)] for name, project in projects.items()]
    window.document.close()
    window.close()
    header = ["Training", "Until the first epoch", "Frames a second", "Longest block", "Of the command line's speed"]
    print_table([*header, "Block opening Results"], rows)

"""Every feature at 20, 2,000 and 200,000 rows and at 3 and 400 inputs, on simulated tables.

For the window it gives each action's time and, in brackets, the longest that the window did not respond. It needs a
display, or QT_QPA_PLATFORM=offscreen.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
from PySide6.QtWidgets import QTabBar

import bpdesk
from benchmarks import best_time, duration, print_table
from benchmarks.driving import Action, fresh_window, print_timings, settle, simulated, time_actions, timing_text
from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.data.writing import write_table
from bpdesk.gui.window import MainWindow
from bpdesk.gui.workbench import PAGES
from bpdesk.project.project import Project, without_run


def _window_actions(window: MainWindow, folder: Path, target: str) -> Iterator[Action]:
    document = window.document
    yield "Read the CSV", partial(window.files.open_path, folder / "table.csv")
    yield "Open it", window.importing.open_button.click
    document.edit(
        "",
        settings=document.project.settings.changed(effort="quick"),
        constraints=Constraints((Goal(target, "maximize"),)),
    )
    yield "Train (Auto, quick)", document.trainer.train
    for key, title in PAGES.items():
        yield str(title), partial(window.workbench.show_page, key)
        tabs = [bar for bar in window.workbench.page(key).findChildren(QTabBar) if bar.isVisible()]
        if key == "optimize":
            yield "Find recipes", window.workbench.page(key).find_button.click
        for bar in tabs if key != "compare" else ():
            for index in range(1, bar.count()):
                yield f"{title}: {bar.tabText(index).split(' (')[0]}", partial(bar.setCurrentIndex, index)
    yield "Save", partial(window.files.save_to, folder / "table.bpdesk")
    yield "Change the theme", partial(window.choose, "theme", "light")
    yield "Open the project", partial(window.files.open_path, folder / "table.bpdesk")


def _time_scripts(folder: Path, project: Project) -> dict[str, str]:
    table, saved, target = folder / "table.csv", folder / "table.bpdesk", project.roles.targets[0]
    commands = {
        "inspect": [table],
        "predict": [saved, table, "-o", folder / "predicted.csv"],
        "explain": [saved],
        "optimize": [saved, "--maximize", target],
        "export": [saved, "-o", folder / "model.py"],
        "report": [saved, "-o", folder / "report.pdf"],
    }
    timings = {}
    for name, words in commands.items():
        run = partial(subprocess.run, [sys.executable, "-m", "bpdesk", name, *words], check=True, capture_output=True)
        timings[f"`bpdesk {name}`"] = duration(best_time(run, 3 if project.table.rows < 100 else 1)[0])
    timings["`bpdesk.load().predict()`"] = duration(best_time(lambda: bpdesk.load(saved).predict(project.table), 1)[0])
    return timings


def _memory(window: MainWindow, cycles: int) -> None:
    project = simulated(2000, 8, algorithm="lm", max_epochs=3)
    window.document.open(project)
    sizes = []
    for cycle in range(cycles + 1):
        if cycle % 10 == 0:
            window.document.open(replace(project))
        window.document.trainer.train()
        settle(window)
        window.workbench.show_page(list(PAGES)[cycle % len(PAGES)])
        settle(window)
        window.document.update(without_run(window.document.project, 0))
        if cycle % (cycles // 4) == 0:
            sizes.append((cycle, f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"))
    print_table(["Train-and-discard cycles", "Resident memory"], sizes)


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks actions", description=__doc__)
    parser.add_argument(
        "--shapes", nargs="*", default=["20x3", "2000x3", "200000x3", "20x400", "2000x400", "200000x400"]
    )
    parser.add_argument("--cycles", type=int, default=200, help="of training and discarding; 0 for none")
    arguments = parser.parse_args(argv)
    window = fresh_window()
    if arguments.cycles:
        _memory(window, arguments.cycles)
    timings = {}
    for shape in arguments.shapes:
        window.document.close()
        project = simulated(*map(int, shape.split("x")))
        with tempfile.TemporaryDirectory() as name:
            write_table(project.table, Path(name, "table.csv"))
            timed = time_actions(window, _window_actions(window, Path(name), project.roles.targets[0]))
            timings[shape] = {action: timing_text(*timing) for action, timing in timed.items()}
            timings[shape] |= _time_scripts(Path(name), project)
    print_timings(timings)
    window.document.close()
    window.close()

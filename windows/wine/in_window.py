"""Run by the installed pythonw.exe, with no console: works the window, and writes what it saw to `seen.json`.

Its argument is the folder to work in, which holds `混凝土.csv`.
"""

import json
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from bpdesk.__main__ import main
from bpdesk.gui import process
from bpdesk.gui.window import MainWindow

FOLDER = Path(sys.argv[1])
seen: dict[str, Any] = {"console": sys.stderr is not None, "cores": cpu_count(), "errors": []}


def settle(window: MainWindow) -> None:
    document, quiet = window.document, 0
    while quiet < 10:
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        busy = process.preloading.is_alive() or document.jobs.busy or document.trainer.state != "idle"
        quiet = 0 if busy else quiet + 1


def train(window: MainWindow) -> None:
    """bpdesk carries on without workers that fail, so their results are counted here."""
    shared: list[Future] = []
    submit = ProcessPoolExecutor.submit

    def counted(executor: Any, *arguments: object) -> Future:
        shared.append(submit(executor, *arguments))
        seen["workers"] = len(executor._processes)
        return shared[-1]

    with patch.object(ProcessPoolExecutor, "submit", counted):
        assert window.importing
        window.importing.train_button.click()
        settle(window)
    seen["shared"] = len(shared)
    seen["done_by_workers"] = sum(not future.cancelled() and not future.exception() for future in shared)


def work(window: MainWindow) -> None:
    def step(act: Callable[[], object], picture: str = "") -> None:
        act()
        settle(window)
        if picture:
            window.grab().save(str(FOLDER / f"{picture}.png"))

    window.document.jobs.failed.connect(lambda error: seen["errors"].append(str(error)))
    step(lambda: window.files.open_path(FOLDER / "混凝土.csv"), "import")
    step(lambda: train(window), "trained")
    step(lambda: window.files.save_to(FOLDER / "混凝土.bpdesk"))
    step(window.files.close_project)
    step(lambda: window.files.open_path(FOLDER / "混凝土.bpdesk"))
    seen["reopened"] = window.document.project.trained_run.settings.algorithm

    from bpdesk.gui.exporting.report_dialog import ReportDialog
    from bpdesk.gui.workbench import PAGES

    for page in PAGES:
        assert window.workbench
        step(partial(window.workbench.show_page, page), f"page-{page}")
    step(window.commands.report.trigger)
    dialog = window.findChild(ReportDialog)
    assert dialog
    with patch("bpdesk.gui.exporting.report.ask_to_save", return_value=FOLDER / "报告.docx"):
        step(dialog.save_button.click)
    step(window.files.save)


def drive() -> None:
    window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, MainWindow))
    try:
        work(window)
    except Exception:
        seen["errors"].append(traceback.format_exc())
    window.document.close()
    window.close()


def when_started() -> None:
    """Once bpdesk's own start is over, and its event loop runs."""
    if process.preloading.ident:
        drive()
    else:
        QTimer.singleShot(100, when_started)


application = QApplication(sys.argv[:1])
QTimer.singleShot(0, when_started)
del sys.argv[1:]
main()
(FOLDER / "seen.json").write_text(json.dumps(seen), encoding="utf-8")

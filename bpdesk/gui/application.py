"""Starts the window."""

from __future__ import annotations

import builtins
import gc
import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bpdesk import __version__
from bpdesk.gui.preferences import apply_preferences, data_folder, log_path
from bpdesk.gui.preloading import preloading
from bpdesk.gui.style import application_icon
from bpdesk.gui.window import MainWindow
from bpdesk.gui.worker import explain

_COLLECTION_MILLISECONDS = 500


def create_application() -> QApplication:
    # PySide's import hook, for a feature that we do not use, pokes at modules that another thread is still importing.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        application = QApplication(sys.argv[:1])
    application.setOrganizationName("bpdesk")
    application.setApplicationName("bpdesk")
    application.setApplicationVersion(__version__)
    application.setWindowIcon(application_icon())
    application.setStyle("Fusion")
    apply_preferences(application)
    # With the usual 5 ms, each of a frame's many calls into Python waits that long for a busy worker.
    sys.setswitchinterval(0.0005)
    # A collection that a worker set off could destroy a widget in the wrong thread.
    gc.disable()
    collector = QTimer(application, interval=_COLLECTION_MILLISECONDS)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    return application


def run_window(file: Path | None, sample: str | None) -> int:
    if sample is not None:
        from bpdesk.project.samples import find_sample

        sample = find_sample(sample).name
    application = create_application()
    data_folder().mkdir(parents=True, exist_ok=True)
    log = RotatingFileHandler(log_path(), maxBytes=1 << 20, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[log, logging.StreamHandler()], format="%(asctime)s %(message)s")
    window = MainWindow()
    sys.excepthook = lambda _type, error, _traceback: window.announce(explain(error), "danger")
    window.show()
    application.processEvents()
    preloading.start()
    if sample is not None:
        window.files.open_sample(sample)
    elif file is not None:
        window.files.open_path(file)
    status = application.exec()
    preloading.join()
    return status


def _collect_garbage() -> None:
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)

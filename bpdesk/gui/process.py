"""Everything that the window changes for the whole Python process, each with its reason."""

import builtins
import gc
import logging
import sys
import threading
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from logging.handlers import RotatingFileHandler
from pathlib import Path
from pkgutil import walk_packages
from typing import ParamSpec

import shiboken6
from PySide6.QtCore import QObject, QTimer

from bpdesk.core.messages import Message
from bpdesk.gui.worker import explain

Arguments = ParamSpec("Arguments")
_SWITCH_SECONDS = 0.001
_COLLECTION_MILLISECONDS = 500
_RETRY_MILLISECONDS = 10
_LOG_BYTES = 1 << 20
_NEEDED_SOON = (
    "bpdesk.gui.importing.screen",
    "bpdesk.project.file",
    "scipy.linalg",
    "scipy.special",
)


def prepare_for_threads(application: QObject) -> None:
    """Make the interpreter safe and responsive with worker threads beside the GUI thread."""
    # PySide replaces `__import__`, for a feature that we do not use, and its version inspects modules that another
    # thread is still importing. It keeps the original under this undocumented name.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    # Each of a frame's many calls from Qt into Python can wait this long for a busy worker. The default is 5 ms.
    # Windows waits in whole milliseconds, so under less a waiting thread would spin.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A collection that a worker set off could destroy a widget in the wrong thread, so the GUI thread does them all.
    gc.disable()
    collector = QTimer(application, interval=_COLLECTION_MILLISECONDS)
    collector.timeout.connect(_collect_garbage)
    collector.start()


def _collect_garbage() -> None:
    """Once the youngest generation is due for collection, collect up to the oldest that is."""
    due = [generation for generation, count in enumerate(gc.get_count()) if count > gc.get_threshold()[generation]]
    if 0 in due:
        gc.collect(max(due))


def log_to(path: Path) -> None:
    """Send the log to a file as well as to stderr, because a window is often started without a console."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = RotatingFileHandler(path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[file, logging.StreamHandler()], format="%(asctime)s %(message)s")


def show_uncaught_errors(show: Callable[[Message], None]) -> None:
    """PySide hands an exception in a slot to `sys.excepthook` and carries on, so the user would never learn of it."""
    sys.excepthook = lambda _type, error, _traceback: show(explain(error))


def take_down(window: QObject) -> None:
    """Python's exit would destroy widgets in any order, and Qt crashes on an event for one that is gone."""
    sys.excepthook = sys.__excepthook__
    shiboken6.delete(window)
    gc.collect()


def preload() -> None:
    """Import what the start page did without. `preloading` does so while the user is choosing a file."""
    from bpdesk.gui.workbench import PAGES

    pages = [f"bpdesk.gui.pages.{key}.page" for key in PAGES]
    # A task imports its training only when it starts, which would be in a worker thread.
    model = [found.name for found in walk_packages(import_module("bpdesk.model").__path__, "bpdesk.model.")]
    for module in (*_NEEDED_SOON, *pages, *model):
        import_module(module)
    # Modules live to the end, and leaving them out keeps every later collection short.
    gc.freeze()


preloading = threading.Thread(target=preload)


def once_loaded(act: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Put off a call until `preloading` has ended: two threads that import one package can each see half of it."""

    @wraps(act)
    def when_ready(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        if preloading.is_alive():
            QTimer.singleShot(_RETRY_MILLISECONDS, lambda: when_ready(*arguments, **options))
        else:
            act(*arguments, **options)

    return when_ready

"""The start page needs few modules. The rest load in a thread while the user is choosing a file."""

from __future__ import annotations

import gc
import threading
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import ParamSpec

from PySide6.QtCore import QTimer

Arguments = ParamSpec("Arguments")
_NEEDED_SOON = (
    "bpdesk.gui.importing.screen",
    "bpdesk.model.tasks.registry",
    "bpdesk.project.file",
    "scipy.linalg",
    "scipy.special",
)
_RETRY_MILLISECONDS = 10


def preload() -> None:
    from bpdesk.gui.workbench import PAGES

    for module in (*_NEEDED_SOON, *(f"bpdesk.gui.pages.{key}.page" for key in PAGES)):
        import_module(module)
    # Modules live to the end, and leaving them out keeps every later collection short.
    gc.freeze()


preloading = threading.Thread(target=preload)


def once_loaded(act: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Put off what needs those modules: two threads that import one package can each see the other's half of it."""

    @wraps(act)
    def when_ready(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        if preloading.is_alive():
            QTimer.singleShot(_RETRY_MILLISECONDS, lambda: when_ready(*arguments, **options))
        else:
            act(*arguments, **options)

    return when_ready

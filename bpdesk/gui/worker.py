"""The base of every background thread, and the message for an error that ends one."""

import logging
import threading

from PySide6.QtCore import QThread, QTimer, Signal

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message

_LONGEST_WAIT_SECONDS = 0.25


class Worker(QThread):
    """A thread that stands still while the window draws, because each call from Qt into Python needs the GIL."""

    reported = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.error: Message | None = None
        self._drawn = threading.Event()
        self.reported.connect(self._release_once_drawn)

    def work(self) -> None:
        raise NotImplementedError

    def run(self) -> None:
        try:
            self.work()
        except Exception as error:
            self.error = explain(error)

    def report(self, news: object) -> None:
        """In the thread: send `news`, and wait until the window has shown it and caught up with the user."""
        self._drawn.clear()
        if not self.isInterruptionRequested():
            self.reported.emit(news)
            self._drawn.wait(_LONGEST_WAIT_SECONDS)

    def interrupt(self) -> None:
        self.requestInterruption()
        self._drawn.set()

    def _release_once_drawn(self) -> None:
        # A scene asks for its repaint one turn of the event loop after it changed, and is painted in the next.
        QTimer.singleShot(0, self, lambda: QTimer.singleShot(0, self, self._drawn.set))


def explain(error: BaseException) -> Message:
    """What to tell the user of an exception. One that nobody expected is logged too."""
    if isinstance(error, BpdeskError):
        return error.message
    if isinstance(error, MemoryError):
        return Message("memory", "There is not enough memory for this. Your project is unchanged.")
    logging.getLogger("bpdesk").error("Unexpected error", exc_info=error)
    return Message(
        "unexpected",
        "Something went wrong inside bpdesk ({cause}). Your project is unchanged and can be saved. "
        "Help ▸ Show the log has the details.",
        cause=f"{type(error).__name__}: {error}",
    )

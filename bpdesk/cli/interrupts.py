"""Ctrl+C at any moment ends a command with a message. This is imported before anything slow, so it imports little."""

import signal
import sys
from types import FrameType, TracebackType

INTERRUPTED = 130


class Interrupts:
    """Within this, Ctrl+C leads to `SystemExit`.

    Extension modules turn an exception in their import into other errors, or crash, and Python drops one that is raised
    in a finaliser. In both places the interrupt is put off until the next line outside them.
    """

    def __enter__(self) -> None:
        self._active = True
        self._previous = signal.getsignal(signal.SIGINT)
        if self._previous is signal.default_int_handler:  # A job in the background ignores the signal, and should.
            signal.signal(signal.SIGINT, self._interrupt)
        # This one stays, for an interrupt while Python shuts down.
        self._report, sys.unraisablehook = sys.unraisablehook, self._dropped

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: TracebackType | None) -> None:
        self._active = False
        if _is_interrupt(error):
            print("bpdesk: interrupted.", file=sys.stderr)
        if self._previous is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._previous)
        if _is_interrupt(error):
            sys.exit(INTERRUPTED)

    def _interrupt(self, _number: int, frame: FrameType | None) -> None:
        if not self._active:
            return
        if importer := _importer(frame):
            _interrupt_next_line(importer)
        else:
            raise KeyboardInterrupt

    def _dropped(self, unraisable: "sys.UnraisableHookArgs") -> None:
        if not _is_interrupt(unraisable.exc_value):
            self._report(unraisable)
        elif self._active:
            frame = sys._getframe(1)
            _interrupt_next_line(_importer(frame) or frame)


def _importer(frame: FrameType | None) -> FrameType | None:
    """The frame that began the outermost import under way."""
    importer = None
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            importer = frame.f_back
        frame = frame.f_back
    return importer


def _interrupt_next_line(frame: FrameType) -> None:
    """As a debugger stops there. A timer could come too late for a short command."""

    def interrupt(*_event: object) -> None:
        raise KeyboardInterrupt

    frame.f_trace = interrupt
    sys.settrace(lambda *_event: None)


def _is_interrupt(error: BaseException | None) -> bool:
    """Code that is interrupted may fail again as it tidies up."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None

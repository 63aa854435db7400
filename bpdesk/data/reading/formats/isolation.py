"""Runs a parser in a process of its own. Some crash on a damaged file, and would take unsaved work with them."""

import pickle
import subprocess
import sys
import tempfile
import time
from typing import Any

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.options import Progress

_PROGRAM = """
import io, pickle, sys, {module}
file = io.BytesIO(sys.stdin.buffer.read())
try:
    result = {expression}
except BaseException as error:
    result = str(error) or type(error).__name__
pickle.dump(result, sys.stdout.buffer)
"""
# The process may be very slow to start, as when a virus scanner first reads the libraries. The user can cancel sooner.
_TIMEOUT_SECONDS = 120
_SECONDS_PER_BYTE = 1e-5


def run_isolated(module: str, expression: str, data: bytes, progress: Progress) -> Any:
    """The value of a Python expression in `file`, which holds the data. It must not be a string."""
    deadline = time.monotonic() + _TIMEOUT_SECONDS + _SECONDS_PER_BYTE * len(data)
    command = [sys.executable, "-P", "-c", _PROGRAM.format(module=module, expression=expression)]
    no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with tempfile.TemporaryFile() as given:
        given.write(data)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, creationflags=no_window
        ) as child:
            try:
                output = _output(child, deadline, progress)
            finally:
                child.kill()
    if not output or child.returncode:
        raise BpdeskError("damaged_file", "The file is damaged.")
    if isinstance(result := pickle.loads(output), str):
        raise damaged(result)
    return result


def damaged(detail: object) -> BpdeskError:
    return BpdeskError(
        "damaged_file",
        "The file is damaged, or is not of a kind that can be read ({detail}).",
        detail=str(detail)[:200],
    )


def _output(child: subprocess.Popen[bytes], deadline: float, progress: Progress) -> bytes:
    while time.monotonic() < deadline:
        try:
            return child.communicate(timeout=0.1)[0]
        except subprocess.TimeoutExpired:
            progress(0.02)
    return b""

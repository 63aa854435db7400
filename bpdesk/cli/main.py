"""Finds the command, parses its arguments and reports its errors."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

from bpdesk import __version__
from bpdesk.core.errors import BpdeskError

# Each is a module here with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "samples": "list the worked examples",
    "design": "plan experiments with no data, and follow their rounds",
    "inspect": "show how a table is read",
    "train": "train a network on a table, a project or a sample",
    "weights": "add a network from MATLAB or a textbook to a project",
    "predict": "predict new rows with a saved project",
    "check": "tell whether a saved model still holds on new results",
    "map": "map a saved project over rasters or a table of cells",
    "extract": "make a training table from rasters and points",
    "decide": "change the rule that picks a class, without training again",
    "explain": "rank the inputs by importance",
    "compare": "compare BP, GA-BP, SVM and other methods on the same folds",
    "optimize": "find recipes, or the experiments to run next",
    "forecast": "forecast ahead with a saved project",
    "export": "write the model as a workbook, equations or code",
    "report": "write a report as Word, PDF or HTML",
}


def run_command(name: str, words: Sequence[str]) -> None:
    # Or pydantic would read the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    with _imported(f"bpdesk.cli.{name}") as command:
        parser = argparse.ArgumentParser(prog=f"bpdesk {name}", description=COMMANDS[name])
        command.add_arguments(parser)
        command.run(parser.parse_intermixed_args(words))
    sys.stdout.flush()


@contextmanager
def _imported(name: str) -> Iterator[ModuleType]:
    """Imports make no garbage. Searching them for it, at once and at exit, takes a fifth of a short command's time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        module = import_module(name)
    finally:
        gc.set_threshold(*thresholds)
    atexit.register(gc.freeze)
    gc.freeze()
    try:
        yield module
    finally:
        gc.unfreeze()


def parse_window_arguments(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bpdesk",
        usage="bpdesk [FILE | --sample NAME]\n       bpdesk COMMAND ...",
        description="A workbench for back-propagation neural networks. With no command, it opens the window.",
        epilog="commands (each has its own --help):\n" + "\n".join(f"  {n:10}{text}" for n, text in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or a project to open")
    parser.add_argument("--sample", metavar="NAME", help="a worked example to open")
    parser.add_argument("--version", action="version", version=f"bpdesk {__version__}")
    arguments, rest = parser.parse_known_args(words)
    if arguments.file and not arguments.file.suffix and not arguments.file.exists():
        parser.error(f"“{arguments.file}” is neither a file nor one of the commands: {', '.join(COMMANDS)}")
    if arguments.file and arguments.sample:
        parser.error("give a file or --sample NAME, not both")
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Print in UTF-8, and end on a user's error with its message and status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield
    except BpdeskError as error:
        print(f"bpdesk: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("bpdesk: there is not enough memory for this.", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:  # The reader, such as `head`, has all it wants.
        _discard_stdout()
        sys.exit(0)
    except OSError as error:  # Such as a full disk behind `>`, or a name that is too long.
        print(f"bpdesk: {error}", file=sys.stderr)
        _discard_stdout()
        sys.exit(2)


def _discard_stdout() -> None:
    """Python would complain again when it flushes at exit."""
    with suppress(io.UnsupportedOperation):  # It may have been replaced by something that is no file.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

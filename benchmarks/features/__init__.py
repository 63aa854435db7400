"""The features beyond training and predicting, through the window and the commands, on simulated tables.

It gives each one's processor time and, in brackets, the longest that the window's thread worked without a break. It
needs a display, or QT_QPA_PLATFORM=offscreen.
"""

import argparse
import io
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

from benchmarks import best_time
from benchmarks.driving import fresh_window, print_timings, time_actions, timing_text
from benchmarks.features.commands import commands
from benchmarks.features.files import Files, write_files
from benchmarks.features.window import GROUPS
from bpdesk.cli.main import run_command


def _time_commands(files: Files, group: str) -> dict[str, str]:
    timings = {}
    for title, (name, *words) in commands(files)[group].items():
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            seconds, _ = best_time(partial(run_command, name, list(map(str, words))), 1, time.process_time)
        timings[f"`{title}`"] = f"{seconds:.2f} s"
    return timings


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks features", description=__doc__)
    parser.add_argument("--shapes", nargs="+", default=["50x5", "2000x5", "200000x5", "2000x400"], help="rows x inputs")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the tables and models here for the next run")
    arguments = parser.parse_args(argv)
    window = fresh_window()
    timings: dict[str, dict[str, str]] = {shape: {} for shape in arguments.shapes}
    with tempfile.TemporaryDirectory() as temporary:
        for shape, found in timings.items():
            files = write_files(Path(arguments.keep or temporary, shape), *map(int, shape.split("x")))
            for group in arguments.only:
                timed = time_actions(window, GROUPS[group](window, files), time.process_time, time.thread_time)
                found |= {action: timing_text(*timing) for action, timing in timed.items()}
                found |= _time_commands(files, group)
    print_timings(timings)
    window.close()

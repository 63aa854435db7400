"""Random use of the real window, from each sample, a campaign and a forecast, in both languages.

It prints each unexpected error with the last steps before it, and fails if there was any. A seed fixes the user's
choices, but not how far the work in the background has got by then. It needs a display, or QT_QPA_PLATFORM=offscreen.
"""

from __future__ import annotations

import argparse
import faulthandler
import itertools
import logging
import tempfile
import traceback
from collections import Counter
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path

from benchmarks.driving import fresh_window, settle
from benchmarks.random_use.starts import STARTS
from benchmarks.random_use.user import RandomUser
from bpdesk.gui.process import show_uncaught_errors
from bpdesk.gui.workbench import PAGES
from bpdesk.project.project import Project

_HANG_SECONDS = 300
_STEPS_TOLD = 8


def visit(user: RandomUser, project: Project, pages: list[str], steps: int) -> None:
    """Train the project, and take so many steps from each of the pages. Each begins with that project again."""
    window, document = user.window, user.document
    document.open(project)
    settle(window)
    document.trainer.train()
    settle(window)
    trained = document.project
    assert trained.run
    for page in pages:
        document.open(trained)
        window.workbench.show_page(page)
        with user.answering():
            for _ in range(steps):
                user.act()
            user.close_dialogs()
            user.rest()
    document.close()


class _Faults(logging.Handler):
    """Prints an error the first time that it comes from its line."""

    def __init__(self) -> None:
        super().__init__()
        self.places: Counter[str] = Counter()
        self.story: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        assert record.exc_info
        lines = traceback.format_exception(record.exc_info[1])
        place = str(traceback.extract_tb(record.exc_info[2])[-2:])
        self.places[place] += 1
        if self.places[place] == 1:
            print(*self.story[-_STEPS_TOLD:], "".join(lines), sep="\n", flush=True)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks random_use", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=STARTS, default=list(STARTS), help="the projects to start from")
    parser.add_argument("--languages", nargs="+", choices=["en", "zh"], default=["en", "zh"])
    parser.add_argument("--pages", nargs="+", choices=PAGES, default=list(PAGES), help="the pages to start from")
    parser.add_argument("--steps", type=int, default=50, help="how many to take from each page")
    parser.add_argument("--patience", type=float, default=3, help="the seconds that the user waits for a result")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(argv)
    faulthandler.enable()
    window, faults, tried, steps = fresh_window(), _Faults(), Counter[str](), 0
    logging.getLogger("bpdesk").addHandler(faults)
    show_uncaught_errors(window.announce)
    for language, name in itertools.product(arguments.languages, arguments.only):
        print(f"--seed {arguments.seed} --languages {language} --only {name}", flush=True)
        faulthandler.dump_traceback_later(_HANG_SECONDS + arguments.steps * len(arguments.pages), exit=True)
        window.choose("language", language)
        project = STARTS[name]()
        quick = project.settings.changed(effort="quick", workers=1, max_epochs=min(project.settings.max_epochs, 200))
        with tempfile.TemporaryDirectory() as folder:
            user = RandomUser(window, Path(folder), f"{arguments.seed} {language} {name}", tried, arguments.patience)
            faults.story = user.story
            try:
                visit(user, replace(project, settings=quick), arguments.pages, arguments.steps)
            except Exception:
                logging.getLogger("bpdesk").exception("A step failed")
                user.close_dialogs()
                user.stop()
            steps += len(user.story)
    faulthandler.cancel_dump_traceback_later()
    window.document.close()
    window.close()
    print(f"{steps} steps on {len(tried)} controls. Unexpected errors: {faults.places.total()}.")
    return 1 if faults.places else 0

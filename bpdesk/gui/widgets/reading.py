"""Reading a table in the background, and asking in a banner if it can be read in several ways."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject

from bpdesk.data.reading import AmbiguousFile, ReadOptions
from bpdesk.gui.jobs import JobRunner, Progress
from bpdesk.gui.widgets.banner import Banner

Result = TypeVar("Result")


def start_reading(
    jobs: JobRunner,
    owner: QObject,
    name: str,
    work: Callable[[ReadOptions, Progress], Result],
    done: Callable[[Result], None],
    banner: Banner,
    label: str,
) -> None:
    """As `JobRunner.start`. Each answer to a question is a link, which does the work again with its options."""

    def start(options: ReadOptions) -> None:
        jobs.start(owner, name, partial(attempt, options), finish, banner.say, label=label)

    def attempt(options: ReadOptions, progress: Progress) -> Result | AmbiguousFile:
        try:
            return work(options, progress)
        except AmbiguousFile as question:
            return question

    def finish(result: Result | AmbiguousFile) -> None:
        if isinstance(result, AmbiguousFile):
            answers = [(str(one.label), partial(start, one.options)) for one in result.choices]
            banner.say(result.question, "warning", answers)
        else:
            done(result)

    start(ReadOptions())

"""Long work that ends in a plain result: the check, the sweep and the comparisons."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Self, TypeVar

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.core.settings.effort import TABLE_TASKS
from bpdesk.model.problem import Problem
from bpdesk.model.training.pool import Task, WorkerPool

Result = TypeVar("Result")


class CrewJob(ABC, Generic[Result]):
    """Driven like a training: `advance` yields about every 20 ms, and `stop` may be called between yields."""

    def __init__(self, problem: Problem, tasks: Sequence[Task]) -> None:
        self.problem = problem
        self._results: dict[int, Any] = {}
        self._pool = WorkerPool(problem)
        self._steps = self._pool.perform(tasks, self._results)
        self._count = len(tasks)
        self._stopped = False

    @property
    def progress(self) -> float:
        return 1.0 if self.complete else self._pool.progress

    @property
    def complete(self) -> bool:
        return len(self._results) == self._count

    def advance(self) -> Iterator[None]:
        try:
            while not (self._stopped or self.complete):
                next(self._steps, None)
                yield
        finally:
            self._pool.dismiss()

    def stop(self) -> None:
        self._stopped = True
        self._pool.dismiss()

    def finish(self, report: Callable[[float], object] | None = None) -> Self:
        """Work to the end, telling `report` the progress as it goes. An exception from `report` ends the work."""
        for _ in self.advance():
            if report:
                report(self.progress)
        return self

    @abstractmethod
    def result(self) -> Result:
        """From the work done so far, so it can be asked for between yields and after a stop."""


def require_table_task(settings: Settings) -> None:
    if settings.task not in TABLE_TASKS:
        raise BpdeskError(
            "not_for_this_task",
            "Checks, sweeps and comparisons are for predicting a number or a class. This task has a test of its own.",
        )

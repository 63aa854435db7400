"""Independent pieces of work, shared between this thread and worker processes."""

from __future__ import annotations

import multiprocessing
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol

from bpdesk.engine.calls import finish
from bpdesk.model.problem import Problem

# Starting a worker takes most of a second, so it needs more than that to do.
_LEAST_SHARED_COST = 1.5
# Every worker holds a copy of the table and of its encoded form.
_MOST_SHARED_BYTES = 400_000_000
_MOST_WORKERS = 8
_WAIT_SECONDS = 0.02


class Task(Protocol):
    """It can be pickled until it is started, and gives the same result in any process."""

    @property
    def cost(self) -> float:
        """Estimated from the sizes alone, in about seconds of one core."""

    @property
    def progress(self) -> float: ...

    def perform(self) -> Generator[None, None, Any]:
        """Yield about every 20 ms, and return the result."""


class WorkerPool:
    """This thread takes tasks too: there is always one to watch, and nobody waits for the workers to start."""

    def __init__(self, problem: Problem) -> None:
        self.current: Task | None = None
        self._cores = problem.settings.workers
        self._room = _MOST_SHARED_BYTES // max(problem.raw.nbytes, 1)
        self._helpers = 0
        self._executor: Any = None
        self._cost, self._cost_done = 0.0, 0.0

    @property
    def progress(self) -> float:
        """Through the tasks of the latest `perform`."""
        in_hand = self.current.cost * self.current.progress if self.current else 0.0
        return min(1.0, (self._cost_done + in_hand) / self._cost) if self._cost else 0.0

    def perform(self, tasks: Sequence[Task], results: dict[int, Any]) -> Iterator[None]:
        """Put each task's result into `results` under its index, as it comes."""
        self._cost, self._cost_done = sum(task.cost for task in tasks), 0.0
        if self._cost >= _LEAST_SHARED_COST:
            self._helpers = self._spare_cores()
        waiting = deque(range(len(tasks)))
        away: dict[Future, int] = {}

        def finished(index: int, result: Any) -> None:
            results[index] = result
            self._cost_done += tasks[index].cost

        def tend_workers() -> None:
            for future in [future for future in away if future.done()]:
                index = away.pop(future)
                if future.cancelled() or future.exception():
                    # A lost worker costs only time. A fault in the task itself comes up again here.
                    self.dismiss()
                    waiting.append(index)
                else:
                    finished(index, future.result())
            while waiting and len(away) < self._helpers:
                index = waiting.popleft()
                away[self._submit(tasks[index])] = index

        while waiting or away:
            if not waiting:
                wait(away, _WAIT_SECONDS, FIRST_COMPLETED)
                tend_workers()
                yield
                continue
            index = waiting.popleft()
            self.current = tasks[index]
            steps = tasks[index].perform()
            try:
                while True:
                    tend_workers()
                    next(steps)
                    yield
            except StopIteration as end:
                self.current = None
                finished(index, end.value)

    def dismiss(self) -> None:
        """End the workers at once. Tasks that they held are done here, if the work goes on."""
        self._helpers = 0
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _spare_cores(self) -> int:
        if self._cores == 1 or multiprocessing.parent_process():
            return 0
        from joblib import cpu_count

        return min((self._cores or min(cpu_count(), _MOST_WORKERS)) - 1, self._room)

    def _submit(self, task: Task) -> Future:
        from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

        self._executor = self._executor or ProcessPoolExecutor(self._helpers, env={"OPENBLAS_NUM_THREADS": "1"})
        try:
            return self._executor.submit(result_of, task)
        except (BrokenProcessPool, OSError) as error:
            failed: Future = Future()
            failed.set_exception(error)
            return failed


def result_of(task: Task) -> Any:
    return finish(task.perform())

"""Independent pieces of work, shared between this thread and worker processes."""

import multiprocessing
import os
from collections import deque
from collections.abc import Generator, Hashable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol

from bpdesk.engine.calls import finish
from bpdesk.model.problem import Problem
from bpdesk.model.training.worker_life import follow_parent, starting_workers

# Starting a worker takes most of a second, so it needs more than that to do.
_LEAST_SHARED_COST = 1.5
# Every worker holds a copy of the table and of its encoded form.
_MOST_SHARED_BYTES = 400_000_000
_MOST_WORKERS = 8
_WAIT_SECONDS = 0.02
# Unless told not to, loky turns on the fault handler, which ends a worker that has no console.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1", "PYTHONFAULTHANDLER": ""}


class WorkItem(Protocol):
    """A piece of work that can be pickled until it is started, and gives the same result in any process."""

    @property
    def cost(self) -> float:
        """Estimated from the sizes alone, in about seconds of one core."""

    @property
    def progress(self) -> float: ...

    def perform(self) -> Generator[None, None, Any]:
        """Yield about every 20 ms, and return the result."""


class WorkerPool:
    """Performs work items, and gathers their `results` by key.

    The calling thread takes items too, so there is always a `current` one to show, and no wait for workers to start.
    """

    def __init__(self, problem: Problem) -> None:
        self.results: dict[Hashable, Any] = {}
        self.current: WorkItem | None = None
        self._cores = problem.settings.workers
        self._most_copies = _MOST_SHARED_BYTES // max(problem.raw.nbytes, 1)
        self._workers = 0
        self._executor: Any = None
        self._costs: dict[Hashable, float] = {}

    @property
    def progress(self) -> float:
        """Through the items of the latest `perform`, from 0 to 1."""
        done = sum(cost for key, cost in self._costs.items() if key in self.results)
        running = self.current.cost * self.current.progress if self.current else 0.0
        return min(1.0, (done + running) / sum(self._costs.values())) if self._costs else 0.0

    def perform(self, items: Mapping[Any, WorkItem]) -> Iterator[None]:
        self._costs = {key: item.cost for key, item in items.items()}
        if sum(self._costs.values()) >= _LEAST_SHARED_COST:
            self._workers = self._spare_cores()
        waiting = deque(items)
        submitted: dict[Future, Hashable] = {}

        def exchange_with_workers() -> None:
            for future in [future for future in submitted if future.done()]:
                key = submitted.pop(future)
                if future.cancelled() or future.exception():
                    # A lost worker costs only time. A fault in the item itself comes up again here.
                    self.shut_down()
                    waiting.append(key)
                else:
                    self.results[key] = future.result()
            while waiting and len(submitted) < self._workers:
                key = waiting.popleft()
                submitted[self._submit(items[key])] = key

        while waiting or submitted:
            if not waiting:
                yield  # Before the wait, so that no stop can come between the last result and the end.
                wait(submitted, _WAIT_SECONDS, FIRST_COMPLETED)
                exchange_with_workers()
                continue
            key = waiting.popleft()
            self.current = items[key]
            steps = items[key].perform()
            try:
                while True:
                    exchange_with_workers()
                    next(steps)
                    yield
            except StopIteration as end:
                self.current = None
                self.results[key] = end.value

    def shut_down(self) -> None:
        """End the workers at once. Items that they held are done here, if the work goes on."""
        self._workers = 0
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def _spare_cores(self) -> int:
        if self._cores == 1 or multiprocessing.parent_process():
            return 0
        from joblib import cpu_count

        cores = self._cores or min(cpu_count(), _MOST_WORKERS)
        return min(cores - 1, self._most_copies)

    def _submit(self, item: WorkItem) -> Future:
        from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

        try:
            self._executor = self._executor or ProcessPoolExecutor(
                self._workers, initializer=follow_parent, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
            with starting_workers():
                return self._executor.submit(result_of, item)
        except (BrokenProcessPool, OSError) as error:
            failed: Future = Future()
            failed.set_exception(error)
            return failed


def result_of(item: WorkItem) -> Any:
    return finish(item.perform())

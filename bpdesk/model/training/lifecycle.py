"""The one lifecycle of long work: trainings, checks, sweeps and comparisons all advance, stop and finish alike."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from inspect import GEN_CLOSED, getgeneratorstate
from typing import Generic, Self, TypeVar

from bpdesk.engine.fit import Fit
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.pool import WorkerPool
from bpdesk.model.training.snapshot import Snapshot

Result = TypeVar("Result")


class Computation(ABC, Generic[Result]):
    """Work in short steps, which a subclass writes as the generator `_work`.

    The window's thread, the command line and the tests all drive it through `advance`. To pause, stop iterating.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.seconds = 0.0
        self.stopped = False
        self.finished = False
        self._pool = WorkerPool(problem)
        self._steps = self._work_to_end()

    @abstractmethod
    def _work(self) -> Iterator[None]:
        """Yield about every 20 ms."""

    @abstractmethod
    def result(self) -> Result:
        """From the work done so far, so it can be asked for between steps and after a stop."""

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return 1.0 if self.finished else self._pool.progress

    def advance(self) -> Iterator[None]:
        """Work until finished or stopped, yielding after each step. `seconds` counts the work, not the pauses."""
        try:
            while not (self.stopped or self.finished):
                if getgeneratorstate(self._steps) == GEN_CLOSED:
                    raise RuntimeError("This work ended in an error, and cannot go on.")
                started = time.perf_counter()
                next(self._steps, None)
                self.seconds += time.perf_counter() - started
                yield
        finally:
            self._pool.shut_down()

    def stop(self) -> None:
        """Call between steps. `advance` then ends."""
        self.stopped = not self.finished
        self._pool.shut_down()

    def finish(self, report: Callable[[float], object] | None = None) -> Self:
        """Work to the end, telling `report` the progress as it goes. An exception from `report` ends the work."""
        for _ in self.advance():
            if report:
                report(self.progress)
        return self

    def _work_to_end(self) -> Generator[None, None, None]:
        yield from self._work()
        self.finished = True


class Training(Computation[Run]):
    """A computation that ends in a run. It gives snapshots as it goes, and can be continued after a stop."""

    @abstractmethod
    def snapshot(self) -> Snapshot | None:
        """None while there is nothing to show yet."""

    @abstractmethod
    def model(self) -> Model:
        """The model alone, for callers that need no scores."""

    @abstractmethod
    def outcome(self) -> Outcome: ...

    @property
    def can_extend(self) -> bool:
        """Whether `extend` would give a training that has ended more to do."""
        return self.stopped

    def extend(self) -> None:
        """Let `advance` go on from where it ended."""
        self.stopped = False


class FitTraining(Training):
    """A training that consists of the engine's `fits`, run one after another."""

    fits: list[Fit]

    def _work(self) -> Iterator[None]:
        for fit in self.fits:
            yield from fit.advance()

    @property
    def progress(self) -> float:
        return sum(fit.progress for fit in self.fits) / len(self.fits)

    def stop(self) -> None:
        for fit in self.fits:
            fit.cancel()
        self.stopped = bool(self._cancelled_fits())

    def extend(self) -> None:
        for fit in self._cancelled_fits() or self.fits:
            fit.extend()
        self._steps = self._work_to_end()  # The fits keep their own place, so nothing is done twice.
        self.stopped = self.finished = False

    def _cancelled_fits(self) -> list[Fit]:
        return [fit for fit in self.fits if "cancelled" in fit.stop_reasons]

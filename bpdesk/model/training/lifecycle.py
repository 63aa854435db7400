"""What every kind of training offers to those who drive and watch it."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.training.outcome import Outcome

_FEWEST_LIVE_ROWS, _MOST_LIVE_ROWS = 100, 600
# Rows times weights: predicting the sample must stay a small part of a frame.
_MOST_LIVE_PRODUCTS = 10_000_000


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A moment of training, safe to hand to another thread. The arrays hold a sample of the rows."""

    progress: float
    status: Message
    history: History
    model: Model
    raw: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    split: np.ndarray

    @classmethod
    def of(cls, problem: Problem, model: Model, history: History, progress: float, status: Message) -> Snapshot:
        affordable = _MOST_LIVE_PRODUCTS // sum(part.stack.weights.size for part in model.parts)
        rows = sample_of_used(problem.split, min(max(affordable, _FEWEST_LIVE_ROWS), _MOST_LIVE_ROWS))
        raw = problem.raw[rows]
        return cls(
            progress, status, history, model, raw, problem.answers[rows], model.predict_raw(raw), problem.split[rows]
        )


def sample_of_used(split: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the rows in use, evenly spaced."""
    used = np.flatnonzero(split != Split.UNUSED)
    return used[:: -(-len(used) // most)]


class Training(ABC):
    """The window's thread, the command line and the tests all drive this. Pausing is not asking for more."""

    seconds = 0.0

    def advance(self) -> Iterator[None]:
        """Work until done or stopped, yielding about every 20 ms. `seconds` counts the work, not the pauses."""
        started = time.perf_counter()
        for _ in self._work():
            self.seconds += time.perf_counter() - started
            yield
            started = time.perf_counter()
        self.seconds += time.perf_counter() - started

    def finish(self) -> Self:
        for _ in self.advance():
            pass
        return self

    @abstractmethod
    def _work(self) -> Iterator[None]: ...

    @property
    @abstractmethod
    def progress(self) -> float:
        """From 0 to 1."""

    @abstractmethod
    def snapshot(self) -> Snapshot | None:
        """None while there is nothing to show yet."""

    @abstractmethod
    def stop(self) -> None:
        """Called between yields. `advance` then ends soon, and the result is the best so far."""

    @property
    @abstractmethod
    def can_extend(self) -> bool:
        """Whether `extend` would give a training that has ended more to do."""

    @abstractmethod
    def extend(self) -> None:
        """Let `advance` go on from where it ended."""

    @abstractmethod
    def model(self) -> Model:
        """The model alone, for callers that need no scores."""

    @abstractmethod
    def outcome(self) -> Outcome: ...

    @abstractmethod
    def result(self) -> Run: ...

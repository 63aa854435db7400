"""A moment of training, for the live charts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem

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
        predicted = model.predict_raw(raw)
        return cls(progress, status, history, model, raw, problem.answers[rows], predicted, problem.split[rows])


def sample_of_used(split: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the rows in use, evenly spaced."""
    used = np.flatnonzero(split != Split.UNUSED)
    return used[:: -(-len(used) // most)]

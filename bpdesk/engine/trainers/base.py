"""What every update rule has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable
from typing import Any, ClassVar, Protocol

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work
from bpdesk.engine.network import BLOCK_VALUES, Architecture
from bpdesk.engine.objective import Objective

LEAST_GRADIENT = 1e-10
_LONGEST_BURST = 250
# Weights x rows x epochs in one burst: a few milliseconds.
_BURST_WORK = 4_000_000
# Changing the weights costs about as much as passing this many rows.
_UPDATE_ROWS = 8

# A generator for each network of the stack.
Randoms = list[np.random.Generator]


class Rule(Protocol):
    """Makes trainers, and says which networks may share one. A `Trainer` class is a rule; see its methods."""

    dtype: ClassVar[type]
    states: ClassVar[tuple[str, ...]]

    def stack_key(self, rows: int) -> Hashable: ...

    def stack_size(self, architecture: Architecture, settings: Settings, rows: int) -> int: ...

    def __call__(self, objective: Objective, settings: Settings, randoms: Randoms) -> Trainer: ...


class Trainer(ABC):
    """Changes the weights of an objective's stack in place. Stopping, history and best weights are not its concern.

    After `start` and after each `epoch`, the objective's loss and gradient describe the weights, and `state` holds
    a (networks,) array for each name in `states`. `rule` holds the options that are not settings.
    """

    states: tuple[str, ...] = ()
    dtype: type = np.float64

    def __init__(self, objective: Objective, settings: Settings, randoms: Randoms, rule: Any = None) -> None:
        self.rule = rule
        self.objective = objective
        self.settings = settings
        self.randoms = randoms
        self.weights = objective.stack.weights
        self.gradient = objective.gradient
        self.state = [np.zeros(len(self.weights)) for _ in self.states]
        # Turns the objective's gradient into that of the mean error.
        self.to_mean = 2 / objective.divisor
        self.converged = False
        self.burst = max(1, min(_LONGEST_BURST, _BURST_WORK // self.epoch_work()))
        self.prepare()

    @classmethod
    def stack_key(cls, rows: int) -> Hashable:
        """Networks may share a trainer only if their numbers of training rows give the same key."""
        return rows

    @classmethod
    def stack_size(cls, architecture: Architecture, settings: Settings, rows: int) -> int:
        """How many networks one trainer should take. A stack's rows fit in one block, whose sums round as alone."""
        return max(1, BLOCK_VALUES // (rows * sum(architecture.sizes) + architecture.weight_count))

    def epoch_work(self) -> int:
        """An epoch's cost, roughly, in weights x rows."""
        return self.weights.size * (self.objective.table.longest + _UPDATE_ROWS)

    @abstractmethod
    def prepare(self) -> None:
        """Set up the rule's own memory."""

    def start(self) -> Work:
        return self.objective.evaluate()

    @abstractmethod
    def epoch(self) -> Work: ...


class SoloTrainer(Trainer):
    """A trainer that branches on its network's error, and so takes one network."""

    @classmethod
    def stack_size(cls, architecture: Architecture, settings: Settings, rows: int) -> int:
        return 1

    def evaluate_at(self, weights: np.ndarray) -> Generator[None, None, tuple[float, np.ndarray]]:
        """Move the network, and return its mean error there, with any decay, and the gradient of that."""
        self.weights[0] = weights
        yield from self.objective.evaluate()
        return self.error_and_gradient()

    def error_and_gradient(self) -> tuple[float, np.ndarray]:
        return self.objective.cost()[0] / self.objective.divisor[0], self.gradient[0] * self.to_mean[0]

    def feasible(self, direction: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        """The direction, in which a weight leaves its bound only if the projected gradient agrees."""
        if self.objective.bounds is None:
            return direction
        return np.where(self.objective.bounds.touched(self.weights)[0] & (direction * gradient >= 0), 0, direction)

    def converge_at(self, weights: np.ndarray) -> Work:
        """End at these weights, since no step from them lowers the error."""
        yield from self.evaluate_at(weights)
        self.converged = True

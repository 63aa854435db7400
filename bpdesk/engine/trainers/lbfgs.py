"""Limited-memory BFGS."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from bpdesk.engine.calls import Work
from bpdesk.engine.trainers.base import LEAST_GRADIENT, SoloTrainer

_MEMORY = 10
_MOST_TRIALS = 30
_SUFFICIENT_FALL = 1e-4
_SUFFICIENT_FLATTENING = 0.9


class LimitedMemoryBfgs(SoloTrainer):
    """A quasi-Newton step, from the last ten changes in the weights and the gradient (Liu and Nocedal 1989).

    The step is stretched or cut until it meets Wolfe's conditions; its length factor is shown as the rate.
    """

    states = ("rate",)

    def prepare(self) -> None:
        self.memory: deque[tuple[np.ndarray, np.ndarray, float]] = deque(maxlen=_MEMORY)
        self.state[0][0] = 1.0

    def epoch(self) -> Work:
        origin = self.weights[0].copy()
        error, gradient = self.here()
        if not gradient @ gradient > LEAST_GRADIENT**2:
            self.converged = True
            return
        direction = self._direction(gradient)
        slope = direction @ gradient
        rate, too_short, too_long = 1.0 if self.memory else min(1.0, 1 / np.abs(gradient).sum()), 0.0, math.inf
        for trial in range(_MOST_TRIALS):
            new_error, new_gradient = yield from self.evaluate_at(origin + rate * direction)
            if not new_error < error + _SUFFICIENT_FALL * rate * min(slope, 0.0):
                too_long = rate
            elif direction @ new_gradient >= _SUFFICIENT_FLATTENING * slope:
                move, turn = rate * direction, new_gradient - gradient
                self.memory.append((move, turn, move @ turn))
                self.state[0][0] = rate
                return
            elif trial >= _MOST_TRIALS // 2:
                return  # A kink, as ReLU makes: the fall is taken, but says nothing of the curvature.
            else:
                too_short = rate
            rate = min(4 * rate, (too_short + too_long) / 2)
        if self.memory:
            self.memory.clear()
            yield from self.evaluate_at(origin)
        else:
            yield from self.give_up(origin)

    def _direction(self, gradient: np.ndarray) -> np.ndarray:
        """The two-loop recursion."""
        direction, shares = -gradient, []
        for move, turn, overlap in reversed(self.memory):
            shares.append(move.dot(direction) / overlap)
            direction -= shares[-1] * turn
        if self.memory:
            _, turn, overlap = self.memory[-1]
            direction *= overlap / turn.dot(turn)
        for move, turn, overlap in self.memory:
            direction += (shares.pop() - turn.dot(direction) / overlap) * move
        return direction

"""Limited-memory BFGS."""

import math
from collections import deque

import numpy as np

from bpdesk.engine.calls import Work
from bpdesk.engine.trainers.base import LEAST_GRADIENT, SoloTrainer

_MEMORY = 10
_MOST_TRIALS = 30
# Wolfe's conditions.
_SUFFICIENT_DECREASE = 1e-4
_CURVATURE = 0.9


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
        error, gradient = self.error_and_gradient()
        if not gradient @ gradient > LEAST_GRADIENT**2:
            self.converged = True
            return
        direction = self.feasible(self._direction(gradient), gradient)
        slope = direction @ gradient
        rate = 1.0 if self.memory else min(1.0, 1 / np.abs(gradient).sum())
        too_short, too_long = 0.0, math.inf
        for trial in range(_MOST_TRIALS):
            new_error, new_gradient = yield from self.evaluate_at(origin + rate * direction)
            if not new_error < error + _SUFFICIENT_DECREASE * rate * min(slope, 0.0):
                too_long = rate
            elif direction @ new_gradient >= _CURVATURE * slope:
                s, y = rate * direction, new_gradient - gradient
                if self.objective.bounds:
                    s = self.weights[0] - origin  # A bound may have cut the step short.
                if (sy := s @ y) > 0:
                    self.memory.append((s, y, sy))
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
            yield from self.converge_at(origin)

    def _direction(self, gradient: np.ndarray) -> np.ndarray:
        """The two-loop recursion. As in the paper, s is a change in the weights and y that in the gradient."""
        direction, alphas = -gradient, []
        for s, y, sy in reversed(self.memory):
            alphas.append(s.dot(direction) / sy)
            direction -= alphas[-1] * y
        if self.memory:
            _, y, sy = self.memory[-1]
            direction *= sy / y.dot(y)
        for s, y, sy in self.memory:
            direction += (alphas.pop() - y.dot(direction) / sy) * s
        return direction

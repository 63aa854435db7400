"""Scaled conjugate gradient."""

import math

from bpdesk.engine.calls import Work
from bpdesk.engine.trainers.base import LEAST_GRADIENT, SoloTrainer

_SIGMA = 5e-5
_FIRST_LAMBDA = 5e-7
_LEAST_LAMBDA = 1e-15
_MOST_LAMBDA = 1e20
# Bounds on the ratio of the error's fall to that which the parabola predicts.
_GOOD_AGREEMENT = 0.75
_POOR_AGREEMENT = 0.25


class ScaledConjugateGradient(SoloTrainer):
    """Conjugate directions with no line search (Møller 1993).

    A second gradient, a distance σ along the direction, gives the curvature and so the step. λ is added to the
    curvature, and rises where the error departs from that parabola. Its value is shown as mu.
    """

    states = ("mu",)

    def prepare(self) -> None:
        self.state[0][0] = self.damping = _FIRST_LAMBDA
        self.steps = 0

    def start(self) -> Work:
        yield from super().start()
        self.direction = -self.error_and_gradient()[1]

    def epoch(self) -> Work:
        origin, direction = self.weights[0].copy(), self.direction
        error, gradient = self.error_and_gradient()
        length = direction @ direction
        descent = -(direction @ gradient)
        if not gradient @ gradient > LEAST_GRADIENT**2:
            self.converged = True
            return
        sigma = _SIGMA / math.sqrt(length)
        _, nearby = yield from self.evaluate_at(origin + sigma * direction)
        curvature = direction @ (nearby - gradient) / sigma
        if curvature + self.damping * length <= 0:
            self.damping = -2 * curvature / length
        while self.damping < _MOST_LAMBDA:
            damped = curvature + self.damping * length
            new_error, new_gradient = yield from self.evaluate_at(origin + descent / damped * direction)
            agreement = 2 * damped * (error - new_error) / descent**2
            if agreement >= _GOOD_AGREEMENT:
                self.damping = max(self.damping / 4, _LEAST_LAMBDA)
            elif not agreement >= _POOR_AGREEMENT:
                self.damping += damped * (1 - agreement) / length
            if agreement > 0:
                self.steps += 1
                restart = self.steps % len(origin) == 0
                beta = 0.0 if restart else new_gradient @ (new_gradient - gradient) / descent
                self.direction = self.feasible(beta * direction - new_gradient, new_gradient)
                if self.objective.bounds and self.direction @ new_gradient >= 0:
                    self.direction = -new_gradient  # A step backwards could run into a bound at once.
                self.state[0][0] = self.damping
                return
        yield from self.converge_at(origin)

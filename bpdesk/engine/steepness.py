"""The self-adjusting steepness factor."""

import numpy as np

from bpdesk.engine.activations import ACTIVATIONS
from bpdesk.engine.calls import Work
from bpdesk.engine.objective import Objective

EPOCHS_BETWEEN_CHECKS = 20
_PLATEAU_FALL = 0.01
_WIDEST = 64


class SteepnessControl:
    """Widens λ in f(x/λ) to get saturated neurons off a plateau, and returns it to its setting afterwards.

    A network is on a plateau if its error has fallen by under 1% between checks. λ is then doubled if that lowers the
    error, as it does when saturated neurons are confidently wrong. On the way back the weights are divided by as much
    as λ is, so the outputs do not jump.
    """

    def __init__(self, objective: Objective, setting: float) -> None:
        self._objective = objective
        self._setting = setting
        self._last_loss = np.full(objective.stack.networks, np.inf)

    def adjust(self) -> Work:
        objective, stack = self._objective, self._objective.stack
        steepness = stack.steepness
        loss = objective.loss.copy()
        widened = (loss > (1 - _PLATEAU_FALL) * self._last_loss) & (steepness < _WIDEST * self._setting)
        self._last_loss = loss
        if not widened.any() and (steepness == self._setting).all():
            return
        steepness[widened] *= 2
        yield from objective.measure()
        helped = widened & (objective.loss < loss)
        steepness[widened & ~helped] /= 2
        for layer, name in zip(stack.layers(), stack.architecture.activations, strict=True):
            if ACTIVATIONS[name].sigmoid:
                layer[~helped] *= self._setting / steepness[~helped, None, None]
        steepness[~helped] = self._setting
        yield from objective.evaluate()

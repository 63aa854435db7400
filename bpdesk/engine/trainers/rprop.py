"""Resilient back-propagation."""

import numpy as np

from bpdesk.engine.calls import Work
from bpdesk.engine.trainers.base import Trainer

_FIRST_STEP = 0.07
_LEAST_STEP = 1e-12
_MOST_STEP = 50.0


class Rprop(Trainer):
    """Each weight moves against the sign of its derivative by a step of its own (Riedmiller and Braun 1993).

    The step grows by a fifth while the sign holds. When the sign flips, the step is halved and the weight rests for
    an epoch; the paper also takes the last step back, which Igel and Hüsken (2000) leave out, as here.
    """

    def prepare(self) -> None:
        self.steps = np.full_like(self.weights, _FIRST_STEP)
        self.signs = np.zeros_like(self.weights)

    def epoch(self) -> Work:
        signs = np.sign(self.gradient)
        agreement = signs * self.signs
        self.steps *= 1 + agreement * (0.35 - 0.15 * agreement)  # 1.2, 1 or 0.5 for an agreement of 1, 0 or -1.
        self.steps.clip(_LEAST_STEP, _MOST_STEP, self.steps)
        signs *= agreement >= 0
        self.weights -= signs * self.steps
        self.signs = signs
        return self.objective.evaluate()

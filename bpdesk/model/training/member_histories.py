"""The training curve of each network of a model."""

from collections.abc import Iterable

import numpy as np

from bpdesk.engine.fit import Fit
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model


def member_histories(model: Model, trained: Iterable[tuple[np.ndarray, History | None]]) -> tuple[History | None, ...]:
    """One for each network, part by part, from the `trained` weights and their curves. A linear fit has none.

    A model drops some networks and reorders the rest, and their inputs, so each is known by the values of its weights.
    """
    curves = {np.sort(weights, axis=None).tobytes(): history for weights, history in trained}
    return tuple(curves.get(np.sort(weights).tobytes()) for part in model.parts for weights in part.stack.weights)


def networks_of(fits: Iterable[Fit]) -> list[tuple[np.ndarray, History]]:
    return [(weights, fit.history(index)) for fit in fits for index, weights in enumerate(fit.stack().weights)]

"""A series' limits, and the forecast steps that go beyond what it has shown."""

from collections.abc import Iterator

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.predictor.bounds import Bounds, fit_bounds, held_at, piles_up
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.uncertainty.safeguards import UsualOutputs, beyond_targets


def series_bounds(name: str, declared: Bounds | None, values: np.ndarray) -> tuple[Bounds, list[Message]]:
    """As for a table's target. The errors are those of a forecast from the last value."""
    known = values[~np.isnan(values)]
    return fit_bounds(name, declared, known, np.append(known[:1], known[:-1])[:, None], np.arange(len(known)))


def unusual_steps(
    series: Series, values: np.ndarray, bounds: tuple[Bounds, ...]
) -> Iterator[tuple[Message, np.ndarray]]:
    """Each reason to doubt the forecast `values`, steps x channels, with a mask of the steps that it holds for."""
    targets = series.targets
    excess = UsualOutputs.of(targets, bounds).excess(values[:, : len(targets)])
    yield from ((reason, steps) for reason, steps in beyond_targets(targets, excess > 1) if steps.any())
    for index, (target, ends) in enumerate(zip(targets, bounds, strict=True)):
        history = series.values[: series.length, index]
        for limit in (end for end in ends if end is not None):
            held = values[:, index] == limit
            if held.any() and not piles_up(history[~np.isnan(history)], limit):
                yield held_at(target.name, limit), held

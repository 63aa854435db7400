"""Rasters that show the events themselves, because they were mapped after them or made from them."""

import re
from collections.abc import Iterator

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.coordinates import find_coordinates
from bpdesk.model.problem import Problem

_FEWEST_FOR_SCARS, _SCARRED, _SCAR_RATIO = 40, 0.4, 40
_NEARLY_ALL = 0.95
_FROM_EVENTS = re.compile(r"(滑坡|灾害?)点?核?密度|(slide|event|hazard)s?.?(kernel.?)?density", re.IGNORECASE)


def about_scars(problem: Problem) -> Iterator[Message]:
    """The inputs whose values are found at many events and hardly anywhere else."""
    target, rows = problem.targets[0], problem.dependence.rows
    if len(target.levels) != 2 or not find_coordinates(problem.table, problem.roles.targets):
        return
    is_event = problem.answers[rows, problem.model_of(()).event_class] == 1
    enough = min(is_event.sum(), (~is_event).sum()) >= _FEWEST_FOR_SCARS
    for place, variable in enumerate(problem.inputs):
        values = problem.raw[rows, place]
        if not variable.levels and (_FROM_EVENTS.search(variable.name) or (enough and _parts(values, is_event))):
            yield Message(
                "giveaway.from_events",
                "“{name}” may have been made from the events, or measured after them. If so, the scores mean nothing: "
                "leave it out.",
                name=variable.name,
            )
        elif variable.levels and enough:
            edges = np.arange(len(variable.levels) + 1)
            inside, outside = (np.histogram(values[own], edges)[0] / own.sum() for own in (is_event, ~is_event))
            for code in np.flatnonzero((inside > _SCARRED) & (inside > _SCAR_RATIO * outside))[:1]:
                yield Message(
                    "giveaway.scars",
                    "“{name}” is “{level}” at {percent}% of the events, and almost nowhere else. If it was mapped "
                    "after them, the scores mean nothing: leave it out.",
                    name=variable.name,
                    level=variable.levels[code],
                    percent=round(100 * inside[code]),
                )


def _parts(values: np.ndarray, is_event: np.ndarray) -> bool:
    """Whether nearly all the events lie beyond nearly all the other points."""
    known = values[~is_event & ~np.isnan(values)]
    low, high = np.quantile(known, [1 - _NEARLY_ALL, _NEARLY_ALL]) if len(known) else (np.nan, np.nan)
    return bool(max(np.mean(values[is_event] < low), np.mean(values[is_event] > high)) > _NEARLY_ALL)

"""Whether the latest rows lie on another level than the rest, as they do after a change of material or instrument."""

import re
from typing import NamedTuple

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import subsample
from bpdesk.model.predictor.scales import in_units, on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.validation.dependence.designs import is_sorted
from bpdesk.model.validation.dependence.probe import standardised
from bpdesk.model.validation.dependence.sequence import clocks, file_order, in_order

_FEWEST_LATEST, _FEWEST_UNITS = 4, 16
# In deviations of the errors, and in standard errors. The second allows for trying every cut.
_LEAST_SIZE, _LEAST_T = 1.5, 4.5
# In an input's deviations. Rows that differ more are other cases, which the model may simply fit badly.
_MOST_INPUT_GAP = 1.0
_MOST_REMARKS = 50
_CHANGE = re.compile(
    r"[改换新]|[此以之]后|起$|\b(new|changed?|replaced?|switch|from (here|now)|onwards?)", re.IGNORECASE
)


class Shift(NamedTuple):
    """The `latest` rows, oldest first. On its scale, the model is `error` too high there: `step` more than before."""

    latest: np.ndarray
    error: float
    step: float


def find_shifts(problem: Problem, held_out: np.ndarray) -> list[Shift | None]:
    """For each target, from the `held_out` predictions of the table's rows."""
    dependence = problem.dependence
    if problem.classifies or dependence.space:
        return [None] * len(problem.targets)
    times = next(iter(clocks(problem.table, problem.roles)), file_order(problem.table))
    order = in_order(times, dependence.rows)
    rows, units = dependence.rows[order], dependence.groups.units[order]
    errors = problem.errors(rows, held_out[rows])
    changes = _remarked_changes(problem)
    shifts = []
    for target, known in enumerate(np.isfinite(errors).T):
        shift = _shift(rows[known], units[known], errors[known, target])
        is_found = shift and _is_unexplained(problem, target, rows[known], shift.latest)
        shifts.append(shift if is_found else _remarked_shift(problem, target, rows[known], changes))
    return shifts


def _shift(rows: np.ndarray, units: np.ndarray, errors: np.ndarray) -> Shift | None:
    """The cut with the largest two-sample t. Related rows count once, in the place of their first."""
    _, first, unit = np.unique(units, return_index=True, return_inverse=True)
    if (count := len(first)) < _FEWEST_UNITS:
        return None
    place = first.argsort().argsort()[unit]
    means = np.bincount(place, errors) / np.bincount(place)
    sizes = np.arange(_FEWEST_LATEST, count // 2 + 1)
    late = np.cumsum(means[::-1])[sizes - 1] / sizes
    steps = late - (means.sum() - late * sizes) / (count - sizes)
    weights = sizes * (count - sizes) / count
    best = int((weights * steps**2).argmax())
    early, latest = np.split(means, [count - sizes[best]])
    scatter = np.sqrt((early.var() * len(early) + latest.var() * len(latest)) / (count - 2))
    # By the medians too, so that a wild row or two make no step.
    size = min(abs(steps[best]), abs(np.median(latest) - np.median(early)))
    if size <= scatter * max(_LEAST_SIZE, _LEAST_T / weights[best] ** 0.5) or abs(late[best]) < abs(steps[best]) / 2:
        return None
    return Shift(rows[place >= len(early)], float(late[best]), float(steps[best]))


def _is_unexplained(problem: Problem, target: int, rows: np.ndarray, latest: np.ndarray) -> bool:
    """Not if the table is sorted by the result or by an input, or if the search has moved on to other inputs."""
    if is_sorted(problem.answers[rows, target]):
        return False
    earlier, latest = subsample(np.setdiff1d(rows, latest)), subsample(latest)
    values = standardised(problem.raw[np.append(earlier, latest)])
    gaps = np.abs(values[: len(earlier)].mean(axis=0) - values[len(earlier) :].mean(axis=0))
    return bool(gaps.max() < _MOST_INPUT_GAP + len(latest) ** -0.5)


def _remarked_changes(problem: Problem) -> list[int]:
    """The table's rows whose remark says that something is different from there on."""
    table = problem.table
    rows = [row for row, text in table.comments.items() if _CHANGE.search(text)]
    for column in table.columns:
        if 0 < len(column.levels) <= _MOST_REMARKS and 2 * column.missing > table.rows:
            codes = [code for code, level in enumerate(column.levels) if _CHANGE.search(level)]
            rows += [int((column.values == code).argmax()) for code in codes]
    return rows[:_MOST_REMARKS]


def _remarked_shift(problem: Problem, target: int, rows: np.ndarray, changes: list[int]) -> Shift | None:
    """A step that much improves a linear fit. If an input changed too, the model has put the step down to that."""
    if not (places := np.flatnonzero(np.isin(rows, changes)).tolist()):
        return None
    some = subsample(np.arange(len(rows)))
    design = np.column_stack([np.ones(len(some)), standardised(problem.raw[rows[some]])])
    answers = on_scale(problem.answers[rows[some]], problem.targets)[:, target]
    values = np.column_stack([answers, some[:, None] >= places])
    left, *steps = (values - design @ np.linalg.lstsq(design, values)[0]).T
    spare = len(some) - design.shape[1] - 1
    gains = [(step @ left) ** 2 / (step @ step) if step @ step > 1 else 0 for step in steps]
    best = int(np.argmax(gains))
    if spare < _FEWEST_UNITS or gains[best] <= (left @ left - gains[best]) * max(1, _LEAST_T**2 / spare):
        return None
    error = -float(steps[best] @ left / (steps[best] @ steps[best]))
    return Shift(rows[places[best] :], error, error)


def about_shift(problem: Problem, target: int, shift: Shift) -> Message:
    name = problem.targets[target].name
    answers = problem.answers[shift.latest]
    expected = in_units(on_scale(answers, problem.targets) + shift.error, problem.targets)
    change = np.mean((answers - expected)[:, target])
    return Message(
        "recent_shift",
        "From {cell} on, “{target}” is about {change} {side} than the inputs suggest. If something changed "
        "there, add it as an input, or exclude the earlier rows.",
        cell=problem.table.address(name, int(shift.latest[0])),
        target=name,
        change=float(f"{abs(change):.2g}"),
        side=Message("part.higher", "higher") if change > 0 else Message("part.lower", "lower"),
    )

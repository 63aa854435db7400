"""The limits that a target cannot pass: declared by the user, or shown by its training values."""

from collections.abc import Iterator

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.splits import subsample
from bpdesk.engine.threads import computing

Bounds = tuple[float | None, float | None]

# Values pile up at an end if so many rows have it, and so many times more than have each of the next few values.
_FEWEST_PILED, _LEAST_PILED_SHARE = 4, 0.01
_PILE_RATIO, _NEXT_VALUES = 3, 5
_LEAST_SKEWNESS = 0.8
# Errors shrink towards a limit if, in the quarter of the rows nearest to it, they are under this share of the others'.
_SHRUNK_ERRORS = 0.8
_STANDARD_ERRORS = 3
_WILD_SHARE = 0.02  # So many of the largest values count as the next one, so that a slip shows nothing.
_FEWEST_ROWS_FOR_ERRORS = 24
_MOST_ROWS = 2000
_MOST_INPUTS, _ROWS_PER_INPUT = 20, 6
# Those of a fraction and of a percentage. Values can only show one that they come within this share of their span of.
_CEILINGS, _NEAR_CEILING = (1.0, 100.0), 0.1
_ROUNDING = 1e-9

_PILED = Message("part.bound_piled", "many of its values are exactly at that limit")
_SKEWED = Message("part.bound_skewed", "its values are skewed, as if that limit held them back")
_SHRINKING = Message("part.bound_shrinking", "its errors shrink towards that limit")
_Limit = tuple[float, Message]


def fit_bounds(
    name: str, declared: Bounds | None, values: np.ndarray, raw: np.ndarray, rows: np.ndarray
) -> tuple[Bounds, list[Message]]:
    """A target's limits, and notes on them. Of its `values` and the inputs `raw`, only the training `rows` are read."""
    rows = rows[~np.isnan(values[rows])]
    if declared is not None:
        return declared, list(_check_declared(name, declared, values[rows]))
    some = subsample(rows, _MOST_ROWS)
    floor, ceiling = _shown_limits(values[rows], values[some], raw[some])
    notes = [_floor_note(name, *floor)] if floor else []
    if ceiling:
        facts = {"name": name, "limit": ceiling[0], "reason": ceiling[1]}
        notes.append(
            Message(
                "bounded.above",
                "“{name}” is never predicted above {limit}, because {reason}. To change that, set its limits.",
                **facts,
            )
        )
    return (floor[0] if floor else None, ceiling[0] if ceiling else None), notes


def _floor_note(name: str, limit: float, reason: Message) -> Message:
    return Message(
        "bounded.below",
        "“{name}” is never predicted below {limit}, because {reason}. To change that, set its limits.",
        name=name,
        limit=limit,
        reason=reason,
    )


def bounded(outputs: np.ndarray, bounds: tuple[Bounds, ...]) -> np.ndarray:
    """Clip rows x targets in place."""
    for index, (low, high) in enumerate(bounds):
        np.clip(outputs[:, index], low, high, out=outputs[:, index])
    return outputs


def held_at(name: str, limit: float) -> Message:
    return Message("part.at_limit", "“{name}” is clipped at its limit of {limit}", name=name, limit=limit)


def piles_up(values: np.ndarray, limit: float) -> bool:
    """Whether far more of the values sit at `limit` than at any value beside it."""
    distances, counts = np.unique(np.abs(values - limit), return_counts=True)
    if distances[0] > 0 or counts[0] < max(_FEWEST_PILED, _LEAST_PILED_SHARE * len(values)):
        return False
    return len(counts) <= 2 or bool(counts[0] >= _PILE_RATIO * counts[1 : 1 + _NEXT_VALUES].mean())


def _check_declared(name: str, declared: Bounds, values: np.ndarray) -> Iterator[Message]:
    """A measurement may stray past a true limit, so that gets a note. Limits that leave no value are refused."""
    low = -np.inf if declared[0] is None else declared[0]
    high = np.inf if declared[1] is None else declared[1]
    if low >= high:
        raise BpdeskError(
            "bad_bounds",
            "The lower limit of “{name}”, {low}, must be below its upper limit, {high}.",
            name=name,
            low=low,
            high=high,
        )
    if values.max() <= low or values.min() >= high:
        raise BpdeskError(
            "bounds_exclude_data",
            "“{name}” ranges from {lowest} to {highest}, which is entirely outside the limits that you set. Check the "
            "limits and their unit.",
            name=name,
            lowest=values.min(),
            highest=values.max(),
        )
    for limit, past, extreme in ((low, values < low, values.min()), (high, values > high, values.max())):
        if past.any():
            yield Message(
                "bounds_broken",
                "“{name}” is beyond the limit that you set, {limit}, in {count} of {rows} training rows, and reaches "
                "{extreme}. Predictions still respect the limit, so check it and those rows.",
                name=name,
                limit=limit,
                count=past.sum(),
                rows=len(values),
                extreme=extreme,
            )


def _shown_limits(values: np.ndarray, sample: np.ndarray, raw: np.ndarray) -> tuple[_Limit | None, _Limit | None]:
    """The floor and the ceiling, each with its evidence. `sample` holds some of the values, and `raw` their inputs."""
    if not len(values) or values.min() == values.max():
        return None, None
    lowest, highest = float(values.min()), float(values.max())
    span = highest - lowest
    floor = (lowest, _PILED) if piles_up(values, lowest) else None
    ceiling = (highest, _PILED) if piles_up(values, highest) else None
    if lowest < 0:
        return floor, ceiling
    if not floor and (reason := _approaches(sample / span, raw, within_reach=lowest < span)):
        floor = 0.0, reason
    whole = next((whole for whole in _CEILINGS if 0 <= whole - highest <= _NEAR_CEILING * span), None)
    if whole and not ceiling and (reason := _approaches((whole - sample) / span, raw, within_reach=True)):
        ceiling = whole, reason
    return floor, ceiling


def _approaches(distances: np.ndarray, raw: np.ndarray, within_reach: bool) -> Message | None:
    """The evidence, if any, that values at these distances from a limit cannot cross it."""
    tamed = _tamed(distances)
    centred = tamed - tamed.mean()
    if np.mean(centred**3) > _LEAST_SKEWNESS * np.mean(centred**2) ** 1.5:
        return _SKEWED
    measurable = within_reach and raw.shape[1] and len(distances) >= _FEWEST_ROWS_FOR_ERRORS
    return _SHRINKING if measurable and _errors_shrink(distances - distances.mean(), raw) else None


def _errors_shrink(centred: np.ndarray, raw: np.ndarray) -> bool:
    """Whether a linear fit's errors are clearly smaller where it predicts least.

    They are measured between rows that it predicts alike (Rice 1984), so a curve that it misses does not count.
    """
    fitted = _linear_fit(centred, raw)
    order = np.argsort(fitted, kind="stable")
    steps = _tamed(np.abs(np.diff((centred - fitted)[order])))
    near, others = np.split(steps, [len(steps) // 4])
    # The logarithm of a mean of such steps has about this standard error.
    chance = np.sqrt(0.8 / len(near) + 0.8 / len(others))
    share = min(_SHRUNK_ERRORS, np.exp(-_STANDARD_ERRORS * chance))
    return bool(others.mean() > _ROUNDING and near.mean() < share * others.mean())


def _tamed(values: np.ndarray) -> np.ndarray:
    return np.minimum(values, np.sort(values)[-1 - int(_WILD_SHARE * len(values))])


def _linear_fit(centred: np.ndarray, raw: np.ndarray) -> np.ndarray:
    """Least squares on the inputs that are most correlated with the target."""
    known = np.isfinite(raw)
    columns = np.where(known, raw, 0)
    columns /= np.abs(columns).max(axis=0) + 1e-300
    columns = np.where(known, columns - columns.sum(axis=0) / np.maximum(known.sum(axis=0), 1), 0)
    columns /= np.linalg.norm(columns, axis=0) + _ROUNDING
    with computing():
        telling = np.argsort(-np.abs(centred @ columns))[: min(_MOST_INPUTS, len(centred) // _ROWS_PER_INPUT)]
        return columns[:, telling] @ np.linalg.lstsq(columns[:, telling], centred)[0]

"""The limits that a target cannot pass: declared by the user, or proposed from its values."""

import re

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.roles import Roles
from bpdesk.data.table import fold
from bpdesk.data.variables import Variable

Bounds = tuple[float | None, float | None]

_PERCENT_NAME = re.compile(r"%|percent|pct|百分")
_FRACTION_NAME = re.compile(r"fraction|probability|proportion|分数|概率")


def propose_bounds(name: str, lowest: float, highest: float) -> Bounds:
    """A target that was never negative stays so. Values alone cannot show a ceiling, so that needs the name too."""
    if lowest < 0:
        return None, None
    if _PERCENT_NAME.search(fold(name)) and highest <= 100:
        return 0.0, 100.0
    if _FRACTION_NAME.search(fold(name)) and highest <= 1:
        return 0.0, 1.0
    return 0.0, None


def bounds_of(targets: tuple[Variable, ...], roles: Roles) -> tuple[Bounds, ...]:
    """Each target's limits, as declared or else as proposed. A class has none."""
    bounds = []
    for target in targets:
        if target.kind == "category":
            return ()
        low, high = roles.bounds.get(target.name) or propose_bounds(target.name, target.low, target.high)
        if low is not None and high is not None and low >= high:
            raise BpdeskError(
                "bad_bounds",
                "The lower limit of “{name}”, {low}, must be below its upper limit, {high}.",
                name=target.name,
                low=low,
                high=high,
            )
        bounds.append((low, high))
    return tuple(bounds)


def bounded(outputs: np.ndarray, bounds: tuple[Bounds, ...]) -> np.ndarray:
    """Clip rows x targets in place."""
    for index, (low, high) in enumerate(bounds):
        np.clip(outputs[:, index], low, high, out=outputs[:, index])
    return outputs

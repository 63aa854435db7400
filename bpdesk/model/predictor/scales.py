"""The scale on which each target is fitted, blended and scored: its own, or its natural logarithm."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data.variables import Variable
from bpdesk.model.predictor.transforms import LARGEST_EXPONENT


def on_scale(values: np.ndarray, targets: Sequence[Variable]) -> np.ndarray:
    """... x targets, from the user's units. A value that has no logarithm becomes unknown."""
    if not any(logs := [target.logarithmic for target in targets]):
        return values
    return np.where(logs, np.log(np.where(values > 0, values, np.nan)), values)


def in_units(values: np.ndarray, targets: Sequence[Variable]) -> np.ndarray:
    """The way back."""
    if not any(logs := [target.logarithmic for target in targets]):
        return values
    return np.where(logs, np.exp(np.minimum(values, LARGEST_EXPONENT)), values)


def slopes(outputs: np.ndarray, targets: Sequence[Variable]) -> np.ndarray | float:
    """What a small step on each target's scale is in the user's units, at these outputs."""
    return np.where(logs, outputs, 1.0) if any(logs := [target.logarithmic for target in targets]) else 1.0


def name_on_scale(name: str, logarithmic: bool) -> str:
    return f"ln({name})" if logarithmic else name

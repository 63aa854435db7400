"""External inputs at times that a series skips, such as the weekend's rain before Monday's reading."""

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.data.variables import side_by_side
from bpdesk.model.tasks.forecast.cleaning import LONGEST_BRIDGE

_BY_CHANCE = 0.02
_SHARE_EXAMINED = 2 / 3  # The rest is for the backtests.
_FEWEST_SPARE_ROWS = 5


def needs_every_step(table: Table, roles: Roles, rows: np.ndarray, places: np.ndarray, notes: list[Message]) -> bool:
    """Whether an input's values at the skipped times tell on the next reading. Those have NaN for their `places`."""
    skipped = np.isnan(places)
    if not skipped.any():
        return False
    answers = side_by_side([table[name] for name in roles.targets], table.rows)[rows]
    inputs = [table[name] for name in roles.inputs if table[name].kind == "number"]
    inputs = [column for column in inputs if len(np.unique(np.nan_to_num(column.values[rows[skipped]]))) > 1]
    readings = np.flatnonzero(~skipped & ~np.isnan(answers).any(axis=1))
    for column in inputs:
        values = np.nan_to_num(column.values[rows])
        if not _tells(values, skipped, answers, readings[: int(_SHARE_EXAMINED * len(readings))]):
            continue
        if np.diff(np.flatnonzero(~skipped)).max() > 1 + LONGEST_BRIDGE:
            raise BpdeskError(
                "readings_too_sparse",
                "“{name}” matters between the readings, but they are too far apart to follow it step by step. Give "
                "its total or mean since the last reading in each reading's row, and delete the other rows.",
                name=column.name,
            )
        return True
    if inputs:
        notes.append(
            Message(
                "skipped_inputs",
                "The series skips the times that have no readings. The values of {names} at those times showed no "
                "effect on the next reading, and are not used.",
                names=[column.name for column in inputs],
            )
        )
    return False


def _tells(values: np.ndarray, skipped: np.ndarray, answers: np.ndarray, readings: np.ndarray) -> bool:
    """A t test on the readings after a gap: the input's mean in it, beside its end values and the last result."""
    from scipy.special import stdtr

    totals, counts = np.cumsum(values * skipped), np.cumsum(skipped)
    before, after = (ends[np.diff(counts[readings]) > 0] for ends in (readings[:-1], readings[1:]))
    between = (totals[after] - totals[before]) / (counts[after] - counts[before])
    known = np.column_stack([np.ones(len(after)), values[before], values[after], answers[before]])
    if (spare := len(after) - known.shape[1] - 1) < _FEWEST_SPARE_ROWS:
        return False
    both = np.column_stack([between, answers[after]])
    left = both - known @ np.linalg.lstsq(known, both)[0]
    with np.errstate(all="ignore"):
        correlation = np.corrcoef(left.T)[0, 1:]
        scores = np.abs(correlation) * np.sqrt(spare / np.maximum(1 - correlation**2, 0))
    return bool((2 * stdtr(spare, -scores) < _BY_CHANCE).any())

"""Quick least-squares measurements of how one column follows others, for proposing roles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bpdesk.data.summary import standardised
from bpdesk.data.table import Column

ROWS_MEASURED = 2000
_MOST_LEVELS = 12
_ROWS_PER_TERM = 3
_ROUNDING = 1e-12
_FEWEST_ROWS = 6
_LEAST_SHARE_EXPLAINED, _EXPLAINED_P = 0.25, 0.002


class Gain(NamedTuple):
    """What some terms add to a fit. `share` is of the variance that was left, and `p` is from the F test."""

    share: float
    p: float
    residuals: np.ndarray


def terms_of(columns: Sequence[Column], rows: np.ndarray) -> np.ndarray:
    """Rows x terms: the numbers and, if the rows allow, their squares; and the levels of the categories with few."""
    numbers = standardised([column for column in columns if column.kind != "category"], rows)[0]
    few = [column for column in columns if 0 < len(column.levels) <= _MOST_LEVELS]
    terms = np.hstack([numbers, *(each.values[rows, None] == np.arange(1, len(each.levels)) for each in few)])
    with_squares = np.hstack([terms, numbers**2])
    return with_squares if has_room(with_squares) else terms


def has_room(terms: np.ndarray) -> bool:
    """Whether there are enough rows to fit these terms."""
    return len(terms) >= _ROWS_PER_TERM * terms.shape[1]


def gain(values: np.ndarray, added: np.ndarray, base: np.ndarray | None = None) -> Gain:
    """How much better the `values` are fitted with the `added` terms than with a constant and the `base` alone."""
    from scipy.special import fdtrc

    values = (values - values.mean()) / (values.std() or 1)
    simple = np.ones((len(values), 1)) if base is None else np.column_stack([np.ones(len(values)), base])
    before, simple_rank = _residuals(values, simple)
    after, rank = _residuals(values, np.hstack([simple, added]))
    left, spare = before @ before, len(values) - rank
    if rank == simple_rank or spare < 1 or left < _ROUNDING:
        return Gain(0.0, 1.0, after)
    share = float(np.clip(1 - after @ after / left, 0, 1 - _ROUNDING))
    ratio = share / (rank - simple_rank) / ((1 - share) / spare)
    return Gain(share, float(fdtrc(rank - simple_rank, spare, ratio)), after)


def depends_on(
    inputs: Sequence[Column], column: Column, rows: np.ndarray, least_share: float = _LEAST_SHARE_EXPLAINED
) -> bool:
    rows = rows[~np.isnan(column.values[rows])]
    if len(rows) < _FEWEST_ROWS:
        return False
    found = gain(ranks(column.values[rows]), terms_of(inputs, rows))
    return found.share >= least_share and found.p < _EXPLAINED_P


def ranks(values: np.ndarray) -> np.ndarray:
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def _residuals(values: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, int]:
    weights, _, rank, _ = np.linalg.lstsq(terms, values, rcond=1e-9)
    return values - terms @ weights, int(rank)

"""Cases for a model to answer, so that a network can learn from it (Bucilă, Caruana and Niculescu-Mizil 2006)."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.data.variables import Variable, name_order
from bpdesk.model.predictor.model import Model
from bpdesk.model.validation.metrics import column_means

_FURTHEST_MIX = 0.5
# The shares of a row's cells that are taken from a similar row, and from any row.
_NEAR_SWAPS, _FAR_SWAPS = 0.3, 0.12
# A similar row is the nearest of so many random ones, which takes time in proportion to the cases alone.
_NEIGHBOUR_DRAWS = 40
_REAL_SHARE = 0.3
# Both are multiples of the usual variance between a teacher's parts.
_EVEN_TRUST, _MOST_DOUBT = 2.0, 100.0
_BLOCK_ROWS = 1024


@dataclass(frozen=True, eq=False)
class Examples:
    """A raw matrix and its answers, in the user's units. `weights` is how much each row counts."""

    raw: np.ndarray
    answers: np.ndarray
    weights: np.ndarray | None = None

    def first(self, count: int) -> Examples:
        return Examples(self.raw[:count], self.answers[:count], None if self.weights is None else self.weights[:count])


def answered_by(teacher: Model, raw: np.ndarray) -> Examples:
    """Without the cases that it has no answer for, as where a formula divides by zero."""
    raw = teacher.derived.completed(raw)
    answers = teacher.predict_raw(raw)
    known = np.isfinite(answers).all(axis=1)
    return Examples(raw[known], answers[known])


def examples_around(
    teacher: Model, raw: np.ndarray, count: int, random: np.random.Generator
) -> Generator[None, None, Examples]:
    """The teacher's answers for these rows and for cases made from them. Any leading part is a fair sample."""
    inputs = teacher.inputs
    raw = subsample(raw, count)
    real_share = max(_REAL_SHARE, len(raw) / (2 * count))
    deviations = np.nan_to_num(raw - column_means(raw))
    standard = deviations / np.maximum(np.sqrt((deviations**2).mean(axis=0)), np.finfo(float).tiny)
    standard = standard[:, name_order(inputs)].astype(np.float32)
    real = np.resize(random.permutation(len(raw)), count)
    blocks, disagreements = [], []
    for start in range(0, count, _BLOCK_ROWS):
        size = min(_BLOCK_ROWS, count - start)
        each = int(size * (1 - real_share) / 3)
        near, far = random.integers(len(raw), size=(2, each))
        cases = [
            raw[real[int(start * real_share) :][: size - 3 * each]],
            between(raw, inputs, each, random),
            _swapped(raw[near], raw[_similar(standard, near, random)], _NEAR_SWAPS, inputs, random),
            _swapped(raw[far], raw[random.integers(len(raw), size=each)], _FAR_SWAPS, inputs, random),
        ]
        blocks.append(answered_by(teacher, random.permutation(np.vstack(cases))))
        if not teacher.coding and len(teacher.parts) > 1:
            disagreements.append(teacher.outputs_and_disagreement(blocks[-1].raw)[1])
        yield
    weights = _trust(np.vstack(disagreements) ** 2) if disagreements else None
    return Examples(np.vstack([each.raw for each in blocks]), np.vstack([each.answers for each in blocks]), weights)


def _trust(variances: np.ndarray) -> np.ndarray:
    """Row weights with a mean of 1, from the variance between the teacher's parts, rows x targets.

    Where the parts disagree the answer is a guess, often for a case that cannot occur, and is not worth scarce neurons.
    """
    usual = np.median(variances, axis=0)
    relative = (variances / np.where(usual > 0, usual, np.inf)).mean(axis=1)
    weights = 1 / (np.minimum(relative, _MOST_DOUBT) + _EVEN_TRUST)
    return weights / weights.mean()


def between(raw: np.ndarray, inputs: Sequence[Variable], count: int, random: np.random.Generator) -> np.ndarray:
    """Cases on the way from one row to another. A network could match every row and still stray between them."""
    near, far = raw[random.integers(len(raw), size=(2, count))]
    share = random.uniform(0, _FURTHEST_MIX, (count, 1))
    is_text = [variable.kind == "category" for variable in inputs]
    return np.where(is_text | np.isnan(far), _swapped(near, far, share, inputs, random), near + share * (far - near))


def _swapped(
    rows: np.ndarray,
    others: np.ndarray,
    share: float | np.ndarray,
    inputs: Sequence[Variable],
    random: np.random.Generator,
) -> np.ndarray:
    """A share of the cells come from the other rows. Drawn by name, so that the order of the columns has no effect."""
    draws = random.random(rows.shape)[:, np.argsort(name_order(inputs))]
    return np.where(draws < share, others, rows)


def _similar(standard: np.ndarray, rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each of these rows of a standardised matrix, one that is close to it."""
    others = random.integers(len(standard), size=(_NEIGHBOUR_DRAWS, len(rows)))
    own = standard[rows]
    distances = np.array([((standard[drawn] - own) ** 2).sum(axis=1) for drawn in others])
    nearest = np.where(others == rows, np.inf, distances).argmin(axis=0)
    return others[nearest, np.arange(len(rows))]

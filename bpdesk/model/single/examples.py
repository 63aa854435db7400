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
_BLOCK_ROWS = 1024


@dataclass(frozen=True, eq=False)
class Examples:
    """A raw matrix and its answers, in the user's units. `weights` is how much each row counts."""

    raw: np.ndarray
    answers: np.ndarray
    weights: np.ndarray | None = None

    def first(self, count: int, weighted: bool) -> Examples:
        weights = self.weights[:count] if weighted and self.weights is not None else None
        return Examples(self.raw[:count], self.answers[:count], weights)


def usable_examples(
    teacher: Model, raw: np.ndarray, answers: np.ndarray, weights: np.ndarray | None = None
) -> Examples:
    """With the teacher's formulas worked out, and without any case that it has no answer for."""
    known = np.isfinite(answers).all(axis=1)
    return Examples(teacher.derived.completed(raw[known]), answers[known], None if weights is None else weights[known])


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
    blocks, sources = [], []
    for start in range(0, count, _BLOCK_ROWS):
        size = min(_BLOCK_ROWS, count - start)
        each = int(size * (1 - real_share) / 3)
        kept = real[int(start * real_share) :][: size - 3 * each]
        mixed, near, far, *others = random.integers(len(raw), size=(5, each))
        made = [
            raw[kept],
            between(raw[mixed], raw[others[0]], inputs, random),
            _swapped(raw[near], raw[_similar(standard, near, random)], _NEAR_SWAPS, inputs, random),
            _swapped(raw[far], raw[others[1]], _FAR_SWAPS, inputs, random),
        ]
        order = random.permutation(size)
        blocks.append(np.vstack(made)[order])
        sources.append(np.concatenate([kept, mixed, near, far])[order])
        yield
    cases, source = np.vstack(blocks), np.concatenate(sources)
    answers, variances = yield from _consult(teacher, cases)
    _, at_rows = yield from _consult(teacher, raw)
    return usable_examples(teacher, cases, answers, _trust(variances, at_rows[source]))


def _consult(teacher: Model, raw: np.ndarray) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
    """Its answers, and the variance between its parts. For classes, doubt shows in the answers themselves."""
    answers, variances = np.zeros((2, len(raw), len(teacher.output_names)))
    for start in range(0, len(raw), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        if teacher.coding or len(teacher.parts) == 1:
            answers[block] = teacher.predict_raw(raw[block])
        else:
            answers[block], disagreement = teacher.outputs_and_disagreement(raw[block])
            variances[block] = np.nan_to_num(disagreement) ** 2
        yield
    return answers, variances


def _trust(variances: np.ndarray, at_sources: np.ndarray) -> np.ndarray:
    """A weight for each case, with a mean of 1.

    Where the teacher's parts disagree far more than at the row that a case was made from, the answer is a guess, often
    for a case that cannot occur, and is not worth scarce neurons.
    """
    usual = at_sources + at_sources.mean(axis=0) / 2
    doubt = (variances / np.where(usual > 0, usual, np.inf)).mean(axis=1)
    weights = 1 / (1 + doubt)
    return weights / weights.mean()


def between(near: np.ndarray, far: np.ndarray, inputs: Sequence[Variable], random: np.random.Generator) -> np.ndarray:
    """Cases on the way from each row to another. A network could match every row and still stray between them."""
    share = random.uniform(0, _FURTHEST_MIX, (len(near), 1))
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

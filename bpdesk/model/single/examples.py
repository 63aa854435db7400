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
# The shares of a row's cells that are taken from a neighbour, and from any row.
_NEAR_SWAPS, _FAR_SWAPS = 0.3, 0.2
_NEIGHBOURS = 8
# Neighbours are sought among a sample of the rows if comparing them all would take more cells than this.
_MOST_COMPARED_CELLS, _CELLS_PER_PAIR, _FEWEST_CANDIDATES = 60_000_000, 10, 40
_MOST_SWEPT = 0.5  # Rows that differ in a greater share of their cells are not of one sweep.
_REAL_SHARE = 0.15
# Swept, towards a neighbour, crossed with one, towards any row, crossed with any row. New rows lie where old ones do,
# so scarce neurons go there. The far cases count little, and only keep the network from straying.
_KIND_SHARES = np.array([0.42, 0.18, 0.12, 0.14, 0.14])
_KIND_WEIGHTS = (1.0, 0.5, 0.5, 0.1, 0.1)
_BLOCK_ROWS = 1024


@dataclass(frozen=True, eq=False)
class Examples:
    """A raw matrix and its answers, in the user's units. `weights` is how much each row counts."""

    raw: np.ndarray
    answers: np.ndarray
    weights: np.ndarray | None = None

    def first(self, count: int) -> Examples:
        return Examples(self.raw[:count], self.answers[:count], None if self.weights is None else self.weights[:count])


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
    neighbours, swept = yield from _surroundings(raw, inputs, random)
    real = np.resize(random.permutation(len(raw)), count)
    blocks, answers, weights = [], [], []
    for start in range(0, count, _BLOCK_ROWS):
        size = min(_BLOCK_ROWS, count - start)
        sizes = (size * (1 - real_share) * _KIND_SHARES).astype(int)
        rows = [random.integers(len(raw), size=each) for each in sizes]
        own = [raw[each] for each in rows]
        near = [raw[neighbours[each, random.integers(neighbours.shape[1], size=len(each))]] for each in rows]
        far = [raw[random.integers(len(raw), size=each)] for each in sizes]
        made = [
            raw[real[int(start * real_share) :][: size - sizes.sum()]],
            np.where(swept[rows[0]], far[0], own[0]),
            between(own[1], near[1], inputs, random),
            _swapped(own[2], near[2], _NEAR_SWAPS, inputs, random),
            between(own[3], far[3], inputs, random),
            _swapped(own[4], far[4], _FAR_SWAPS, inputs, random),
        ]
        order = random.permutation(size)
        blocks.append(np.vstack(made)[order])
        weights.append(np.repeat((1.0, *_KIND_WEIGHTS), list(map(len, made)))[order])
        answers.append(teacher.predict_raw(blocks[-1]))
        yield
    weight = np.concatenate(weights)
    return usable_examples(teacher, np.vstack(blocks), np.vstack(answers), weight / weight.mean())


def _surroundings(
    raw: np.ndarray, inputs: Sequence[Variable], random: np.random.Generator
) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
    """Each row's nearest rows, and which of its cells are swept: those that differ in the row that shares the most.

    Experiments vary a few inputs and hold the rest, such as the age of one mix. Another row's values in just those
    cells make a case that could well have been measured.
    """
    from scipy.spatial.distance import cdist  # Slow to import.

    order = name_order(inputs)
    deviations = np.nan_to_num(raw - column_means(raw))[:, order]
    standard = deviations / np.maximum(np.sqrt((deviations**2).mean(axis=0)), np.finfo(float).tiny)
    affordable = _MOST_COMPARED_CELLS // (len(raw) * (len(inputs) + _CELLS_PER_PAIR))
    candidates = min(len(raw), max(affordable, _FEWEST_CANDIDATES))
    count = max(1, min(_NEIGHBOURS, candidates - 1))
    neighbours, swept = [], []
    for start in range(0, len(raw), _BLOCK_ROWS):
        own = standard[start : start + _BLOCK_ROWS]
        drawn = random.choice(len(raw), candidates, replace=False)
        distances, differing = (cdist(own, standard[drawn], metric) for metric in ("sqeuclidean", "hamming"))
        same = differing == 0
        distances[same] = differing[same] = np.inf
        neighbours.append(drawn[np.argpartition(distances, count - 1, axis=1)[:, :count]])
        # The noise is less than one cell. It breaks ties, so that every input of a full grid has its turn.
        closest = (differing * len(inputs) + random.random(differing.shape, np.float32) / 2).argmin(axis=1)
        cells = own != standard[drawn[closest]]
        swept.append(cells & (cells.mean(axis=1, keepdims=True) <= _MOST_SWEPT))
        yield
    return np.vstack(neighbours), np.vstack(swept)[:, np.argsort(order)]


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

"""A class that lies in a few patches of ground.

A wide patch spans several blocks, so holding out blocks cannot show whether an input only tells where the patch is.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bpdesk.model.problem import Problem
from bpdesk.model.validation.dependence.probe import MOST_ROWS

_FEWEST_PATCHES = 4
_LINK = 1.5  # In usual spacings. Evenly strewn points start to join up at about 2.5.
_LEAST_EVIDENCE = 2.0  # In standard errors.


@dataclass(frozen=True, eq=False)
class Patches:
    """The class `code` is worth `count` equal patches. `points` and `is_member` have a line for each row."""

    code: int
    count: int
    points: np.ndarray
    is_member: np.ndarray

    def told_from_neighbours(self, rows: np.ndarray, outputs: np.ndarray) -> bool:
        """Whether the `outputs` for these rows rank the class above the very next points, which luck does not do."""
        from scipy.spatial import KDTree

        placed = ~np.isnan(self.points[rows]).any(axis=1)
        points, scores, member = self.points[rows[placed]], outputs[placed, self.code], self.is_member[rows[placed]]
        if member.all() or not member.any():
            return False
        # Pairs that are each other's nearest use no point twice.
        nearest_other = KDTree(points[~member]).query(points[member])[1]
        nearest_member = KDTree(points[member]).query(points[~member])[1]
        paired = nearest_member[nearest_other] == np.arange(member.sum())
        gains = (scores[member] - scores[~member][nearest_other])[paired]
        return bool(gains.sum() > _LEAST_EVIDENCE * np.linalg.norm(gains))


def few_patches(problem: Problem) -> Patches | None:
    if not problem.classifies or len(problem.targets[0].levels) != 2 or (space := problem.dependence.space) is None:
        return None
    rows, codes = problem.dependence.rows, problem.answers.argmax(axis=1)
    for code in (0, 1):
        count = _count(space.points[rows[codes[rows] == code]], space.points[rows[codes[rows] != code]])
        if count < _FEWEST_PATCHES:
            return Patches(code, round(count), space.points, codes == code)
    return None


def _count(points: np.ndarray, others: np.ndarray) -> float:
    """How many equal patches the `points` are worth, if those that lie as near as the `others` usually do are one.

    Infinite if the others are too sparse to measure by.
    """
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    own, rest = (np.unique(each[~np.isnan(each).any(axis=1)], axis=0) for each in (points, others))
    if not 1 < len(own) <= _LINK * len(rest):
        return np.inf
    random, share = np.random.default_rng(0), min(1.0, MOST_ROWS / len(own))
    own, rest = (random.permutation(each)[: round(share * len(each))] for each in (own, rest))
    spacing = np.median(KDTree(rest).query(rest, 2)[0][:, 1])
    tree = KDTree(own)
    sizes = np.bincount(connected_components(tree.sparse_distance_matrix(tree, _LINK * spacing))[1])
    return float(sizes.sum() ** 2 / (sizes @ sizes))

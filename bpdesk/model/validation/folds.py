"""Dividing the rows so that each part can be predicted by a model that never saw it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import by_case
from bpdesk.model.problem import Problem
from bpdesk.model.validation.dependence import Dependence

# So many held-out rows fix a score to a few percent, so a large table needs only some of its folds.
_ENOUGH_HELD_ROWS = 3000
# With no more groups than this, leaving out a fifth of them would make the model look much worse than it is.
_FEW_GROUPS, _FOLDS_FOR_FEW_GROUPS = 16, 8
# The later half of a drifting table is cut in four if it has enough times, and is small enough to train on so often.
_TIMES_FOR_FOUR_FOLDS = 40
_MOST_ROWS_FOR_FOUR_FOLDS = 20_000
_EARLIER_SHARE_OF_A_PANEL = 0.7
_FEWEST_RUNS, _MOST_RUNS, _MOST_DESIGN_LEVELS = 8, 27, 5
_FOLD_STREAM = 1 << 21


@dataclass(frozen=True, eq=False)
class Fold:
    training: np.ndarray
    held: np.ndarray


@dataclass(frozen=True, eq=False)
class Partition:
    """The folds of a cross-validation. `units` has a number for each table row, shared by rows that are related.

    `dependence` is what the folds respect. Where rows drift, each fold trains only on rows earlier than those it holds,
    and the `warm_up` is a still earlier stretch that is not scored: its errors guide the choices for the first fold.
    """

    folds: tuple[Fold, ...]
    units: np.ndarray
    description: Message
    dependence: Dependence
    warm_up: tuple[Fold, ...] = ()

    @property
    def held(self) -> np.ndarray:
        return np.concatenate([fold.held for fold in self.folds])

    @property
    def trial_folds(self) -> tuple[Fold, ...]:
        return (*self.warm_up, *self.folds)

    @property
    def drifts(self) -> bool:
        return bool(self.dependence.sequence and self.dependence.sequence.drift)

    def sections(self) -> list[Fold]:
        """The held rows in parts, each with the rows that may guide a choice scored on it. A lone fold is halved."""
        if self.dependence.panel:
            return [Fold(np.setdiff1d(self.held, fold.held), fold.held) for fold in self.folds]
        if len(self.folds) > 1 or self.drifts:
            return list(self.folds)
        second = np.unique(self.units[self.held], return_inverse=True)[1] % 2 == 1
        return [Fold(self.held[~half], self.held[half]) for half in (~second, second)]


def make_partition(problem: Problem, count: int = 5) -> Partition:
    """The cautious folds: nothing that a fold holds is related to what it trains on."""
    return _partition(problem, problem.dependence, count)


def make_partitions(problem: Problem, count: int = 5) -> tuple[Partition, ...]:
    """The cautious folds and, where that is a fair question too, folds for more rows of the known groups."""
    dependence = problem.dependence
    if not dependence.two_readings:
        return (make_partition(problem, count),)
    within = replace(dependence, groups=dependence.cases, panel=False, two_readings=False, space=None)
    return make_partition(problem, count), _partition(problem, within, count, dependence.groups.units)


def _partition(problem: Problem, dependence: Dependence, count: int, spread: np.ndarray | None = None) -> Partition:
    """Rows that share a number in `spread` are dealt out over the folds."""
    rows, groups, sequence, places = dependence.rows, dependence.groups, dependence.sequence, dependence.places
    warm_up: tuple[Fold, ...] = ()
    if sequence is None or places is None or places.max() == 0:
        dependence = replace(dependence, sequence=None, places=None, panel=False)
        if groups.count == 1:
            dependence = replace(dependence, groups=replace(groups, units=np.arange(len(rows))))
        if groups.columns and groups.count <= _FEW_GROUPS:
            count = max(count, _FOLDS_FOR_FEW_GROUPS)
        count = min(count, dependence.groups.count)
        if dependence.space:
            folds = _block_folds(problem, dependence, count)
            description = Message(
                "spatial_folds",
                "Nearby points are spatially correlated, so {blocks} spatial blocks were held out in {count} folds, "
                "each with a buffer around it. The errors are those for a new area.",
                blocks=groups.count,
                count=len(folds),
            )
        elif _is_small_design(problem, dependence):
            folds = _design_folds(rows, dependence.groups.units)
            description = Message(
                "design_folds",
                "Each of the {count} runs of the design was predicted from all the others (leave-one-out). A design "
                "has few runs to spare, so the model trained on all of them may do clearly better.",
                count=len(folds),
            )
        else:
            folds = _stratified_folds(problem, rows, dependence.groups.units, count, spread, dependence.cases.units)
            description = _describe_random(dependence, folds, count)
    elif dependence.panel:
        cut = int(_EARLIER_SHARE_OF_A_PANEL * places.max())
        earlier, later = rows[places <= max(cut - sequence.gap, 0)], rows[places > cut]
        folds = tuple(
            Fold(np.intersect1d(fold.training, earlier), np.intersect1d(fold.held, later))
            for fold in _stratified_folds(problem, rows, groups.units, count, None)
        )
        folds = tuple(fold for fold in folds if len(fold.training) and len(fold.held)) or (Fold(earlier, later),)
        description = Message(
            "panel_folds",
            "Cross-validated in {count} folds. The later rows of each group of {groups} were predicted from the "
            "earlier rows of other groups.",
            count=len(folds),
            groups=groups.columns,
        )
    elif sequence.drift:
        folds, warm_up = _forward_folds(rows, places, sequence.gap)
        description = Message(
            "time_folds",
            "The rows are in time order, so the later half was predicted in {count} periods, each from earlier rows "
            "only.",
            count=len(folds),
        )
    else:
        folds = _stretch_folds(rows, places, sequence.gap, count)
        description = Message(
            "stretch_folds",
            "Consecutive rows are very similar, so {count} blocks of rows were held out in turn, each with a gap of "
            "{gap} [row|rows] on either side.",
            count=len(folds),
            gap=sequence.gap,
        )
    units = np.full(len(problem.raw), -1)
    units[rows] = dependence.units
    return Partition(folds, units, description, dependence, warm_up)


def _describe_random(dependence: Dependence, folds: tuple[Fold, ...], count: int) -> Message:
    groups = dependence.groups
    if dependence.cases_cross_groups:
        return Message(
            "group_folds.crossed",
            "Cross-validated in {count} folds. The {rows} rows are only {cases} cases, which recur across groups of "
            "{groups}. Each was predicted without its group and without its copies.",
            count=len(folds),
            rows=len(groups.units),
            cases=dependence.cases.count,
            groups=groups.columns,
        )
    if dependence.grouped:
        return Message(
            "group_folds",
            "Cross-validated in {count} folds. Rows with the same {groups} stay together, so the errors are those for "
            "a new group.",
            count=count,
            groups=groups.columns,
        )
    if len(folds) < count:
        return Message(
            "some_folds",
            "Scored on {rows} rows drawn at random, each predicted by networks that never saw it or its replicates.",
            rows=sum(len(fold.held) for fold in folds),
        )
    if groups.nearly:
        return Message(
            "replicate_folds.near",
            "Cross-validated in {count} folds. The {rows} rows are near-duplicates of {cases} cases, and the rows of "
            "each case stay together.",
            count=count,
            rows=len(groups.units),
            cases=groups.count,
        )
    if groups.count < len(groups.units):
        return Message("replicate_folds", "Cross-validated in {count} folds. Replicates stay together.", count=count)
    return Message("random_folds", "Cross-validated in {count} random folds.", count=count)


def _stratified_folds(
    problem: Problem,
    rows: np.ndarray,
    units: np.ndarray,
    count: int,
    spread: np.ndarray | None,
    cases: np.ndarray | None = None,
) -> tuple[Fold, ...]:
    """Give the rows' units to the folds in turn, class by class and group by group.

    One of the `cases` may recur in several units, as when papers quote each other. It is then held out in one of them,
    and that fold trains on none of its copies.
    """
    size = units.max() + 1
    strata = np.zeros(size, dtype=int)
    if problem.classifies:
        classes = problem.answers[rows].argmax(axis=1)
        rarest_last = np.argsort(-np.bincount(classes)[classes], kind="stable")
        strata[units[rarest_last]] = classes[rarest_last] * len(rows)
    if spread is not None:
        strata[units] += spread
    random = np.random.default_rng((problem.settings.seed, _FOLD_STREAM))
    order = random.permutation(size)
    count = min(count, size)
    fold_of = np.empty(size, dtype=int)
    fold_of[order[np.argsort(strata[order], kind="stable")]] = np.arange(size) % count
    needed = min(count, math.ceil(_ENOUGH_HELD_ROWS * count / size))
    own = fold_of[units]
    shared = own if cases is None else by_case(own, cases, random)
    folds = (
        Fold(rows[(own != fold) & (shared != fold)], rows[(own == fold) & (shared == fold)]) for fold in range(needed)
    )
    return tuple(fold for fold in folds if len(fold.held) and len(fold.training))


def _block_folds(problem: Problem, dependence: Dependence, count: int) -> tuple[Fold, ...]:
    """Each block, the weightiest first, joins the fold that most lacks its classes, so that the folds are alike."""
    assert dependence.space
    rows, blocks = dependence.rows, dependence.groups.units
    kinds = problem.answers[rows] if problem.classifies else np.ones((len(rows), 1))
    shares = np.column_stack([np.bincount(blocks, kind) / max(kind.sum(), 1) for kind in kinds.T])
    filled = np.zeros((count, shares.shape[1]))
    fold_of = np.empty(len(shares), dtype=int)
    weights = np.linalg.norm(shares, axis=1)
    luck = np.random.default_rng((problem.settings.seed, _FOLD_STREAM)).uniform(1, 2, len(shares))
    for block in np.argsort(-weights * luck):
        fold_of[block] = (filled @ shares[block]).argmin()
        filled[fold_of[block]] += shares[block]
    folds = []
    for fold in np.unique(fold_of):
        others, held = rows[fold_of[blocks] != fold], rows[fold_of[blocks] == fold]
        folds.append(Fold(others[~dependence.space.too_near(others, held)], held))
    return tuple(folds)


def _is_small_design(problem: Problem, dependence: Dependence) -> bool:
    if problem.classifies or dependence.grouped or not _FEWEST_RUNS <= dependence.groups.count <= _MOST_RUNS:
        return False
    return all(len(np.unique(column)) <= _MOST_DESIGN_LEVELS for column in problem.raw[dependence.rows].T)


def _design_folds(rows: np.ndarray, units: np.ndarray) -> tuple[Fold, ...]:
    """One run at a time. The only repeated one is the centre, without which no curvature can be fitted, so it stays."""
    sizes = np.bincount(units)
    runs = np.flatnonzero(sizes == 1) if np.count_nonzero(sizes > 1) == 1 else np.arange(len(sizes))
    return tuple(Fold(rows[units != run], rows[units == run]) for run in runs)


def _forward_folds(rows: np.ndarray, places: np.ndarray, gap: int) -> tuple[tuple[Fold, ...], tuple[Fold, ...]]:
    """The later half in stretches, each predicted from what came before the gap; and the warm-up."""
    times = np.unique(places)
    first = len(times) - len(times) // 2
    count = 4 if len(times) >= _TIMES_FOR_FOUR_FOLDS and len(rows) < _MOST_ROWS_FOR_FOUR_FOLDS else 2
    stretches = np.array_split(times[first:], min(len(times) - first, count))
    early = times[max(1, first - len(stretches[0]), first * 2 // 3) : first]

    def predicting(spans: list[np.ndarray]) -> tuple[Fold, ...]:
        return tuple(
            Fold(rows[places < max(span[0] - gap, 1)], rows[(places >= span[0]) & (places <= span[-1])])
            for span in spans
            if len(span)
        )

    return predicting(stretches), predicting([early])


def _stretch_folds(rows: np.ndarray, places: np.ndarray, gap: int, count: int) -> tuple[Fold, ...]:
    """Each stretch in turn, predicted from the rows beyond a gap on either side."""
    times = np.unique(places)
    spans = np.array_split(times, min(count, len(times)))
    needed = max(2, math.ceil(_ENOUGH_HELD_ROWS * max(gap, 1) * len(spans) / len(rows)))
    folds = []
    for span in spans[-needed:]:
        held = (places >= span[0]) & (places <= span[-1])
        apart = (places < span[0] - gap) | (places >= span[0] + held.sum() + gap)
        folds.append(Fold(rows[apart if apart.any() else ~held], rows[held]))
    return tuple(folds)

"""The hidden-size sweep: held-out error against the number of hidden neurons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.predictor.scales import name_on_scale, on_scale
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.training.plan import doubling_rule, root_rule
from bpdesk.model.training.pool import WorkItem
from bpdesk.model.validation.baselines import Baselines
from bpdesk.model.validation.folds import make_partition
from bpdesk.model.validation.scoring import HeldOut, judge
from bpdesk.model.validation.significance import beyond_chance, standard_error
from bpdesk.model.validation.trials import FoldTrial, gather, manual_problem
from bpdesk.model.validation.verdict import TargetVerdict, Verdict

MOST_SIZES = 100
_SMALL_SIZES = (1, 2, 3, 4, 6, 8)
_LARGEST_DEFAULT_SIZE = 64


@dataclass(frozen=True, eq=False)
class SweepResult:
    """The arrays are sizes x targets, as RMSE or the share wrong; `spread` is the standard error of `held_out`.

    `settings` has the suggested size. The verdict scores the act of choosing a size, each fold with the size that the
    other folds preferred, because the lowest point of the curve is lower than new rows would find it.
    """

    targets: tuple[str, ...]
    sizes: tuple[int, ...]
    training: np.ndarray
    held_out: np.ndarray
    spread: np.ndarray
    root_rule: tuple[int, ...]
    doubling_rule: int
    best: int
    suggested: int
    settings: Settings
    summary: Message
    verdict: Verdict


class Sweep(Computation[SweepResult | None]):
    """Cross-validates each size of the first hidden layer. By default: small sizes, and those of the textbook rules."""

    def __init__(self, table: Table, roles: Roles, settings: Settings, sizes: Sequence[int] | None = None) -> None:
        problem = manual_problem(table, roles, settings)
        super().__init__(problem)
        self._root = root_rule(problem.width, problem.answers.shape[1])
        self._doubling = doubling_rule(problem.width)
        usual = [size for size in (*_SMALL_SIZES, *self._root, self._doubling) if size <= _LARGEST_DEFAULT_SIZE]
        self.sizes = sorted(set(usual if sizes is None else sizes))
        if not 0 < len(self.sizes) <= MOST_SIZES:
            raise BpdeskError("sweep_sizes", "From 1 to {most} network sizes can be compared.", most=MOST_SIZES)
        self._partition = partition = make_partition(problem)
        bare = problem.bare()
        self._items: dict[object, WorkItem] = {partition: Baselines(bare, partition)}
        for size in self.sizes:
            sized = replace(bare, settings=_with_size(problem.settings, size))
            self._items |= {(size, fold): FoldTrial(sized, partition, fold) for fold in partition.folds}

    def _work(self) -> Iterator[None]:
        yield from self._pool.perform(self._items)

    def result(self) -> SweepResult | None:
        """For the sizes that have been through every fold. None until there is one."""
        problem = self.problem
        partition = self._partition
        results = self._pool.results
        sizes = [size for size in self.sizes if all((size, fold) in results for fold in partition.folds)]
        if not sizes or partition not in results:
            return None
        trials = [[results[size, fold] for fold in partition.folds] for size in sizes]
        outputs = [gather(problem, partition, own) for own in trials]
        scores = [[_error_and_spread(verdict) for verdict in self._judge(each)] for each in outputs]
        errors, spreads = np.array(scores).transpose(2, 0, 1)
        losses = np.array([self._losses(each) for each in outputs])
        best = int(losses[:, partition.held].sum(axis=1).argmin())
        suggested = sizes[_simplest(losses[:, partition.held], partition.units[partition.held])]
        chosen = outputs[best].copy()
        for fold in partition.sections():
            others = np.setdiff1d(partition.held, fold.held)
            chosen[fold.held] = outputs[_simplest(losses[:, others], partition.units[others])][fold.held]
        summary = _summary(sizes[best], suggested)
        if problem.classifies and problem.roles.decisions.get(problem.targets[0].name):
            summary = Message(
                "sweep.without_rule",
                "{summary} These errors are those of the most probable class, without the decision rule.",
                summary=summary,
            )
        return SweepResult(
            targets=tuple(name_on_scale(target.name, target.logarithmic) for target in problem.targets),
            sizes=tuple(sizes),
            training=np.array([np.mean([trial.training_error for trial in own], axis=0) for own in trials]),
            held_out=errors,
            spread=spreads,
            root_rule=tuple(self._root),
            doubling_rule=self._doubling,
            best=sizes[best],
            suggested=suggested,
            settings=_with_size(problem.settings, suggested),
            summary=summary,
            verdict=Verdict.of(self._judge(chosen), partition.description),
        )

    def _judge(self, outputs: np.ndarray) -> list[TargetVerdict]:
        held_out = HeldOut(self._partition, outputs, self._pool.results[self._partition])
        return [judge(self.problem, held_out, target) for target in range(len(self.problem.targets))]

    def _losses(self, outputs: np.ndarray) -> np.ndarray:
        """Per row, 1 for a wrong class, or the squared errors of all the targets, each on its own scale."""
        problem = self.problem
        if problem.classifies:
            return (problem.model_of(()).classes(outputs) != problem.answers.argmax(axis=1)).astype(float)
        ends = np.array([[target.low, target.high] for target in problem.targets]).T
        spans = np.ptp(on_scale(ends, problem.targets), axis=0)
        return np.nansum((problem.errors(np.arange(len(outputs)), outputs) / spans) ** 2, axis=1)


def _simplest(losses: np.ndarray, units: np.ndarray) -> int:
    """The first size within a standard error of the best (Breiman et al. 1984), and not significantly worse.

    The test alone would pass a size that is far worse on a few rows, as that also makes the difference uncertain.
    """
    if not len(units):
        return 0
    units = np.unique(units, return_inverse=True)[1]
    best = losses[losses.sum(axis=1).argmin()]
    leeway = standard_error(best, units)
    return next(at for at, own in enumerate(losses - best) if own.mean() <= leeway and not beyond_chance(own, units))


def _error_and_spread(verdict: TargetVerdict) -> tuple[float, float]:
    return (verdict.scores[0].error, verdict.scores[0].spread) if verdict.scores else (np.nan, np.nan)


def _with_size(settings: Settings, size: int) -> Settings:
    return settings.changed(hidden=(size, *settings.hidden[1:]))


def _summary(best: int, suggested: int) -> Message:
    if best == suggested:
        return Message("sweep", "The held-out error is lowest with {best} hidden [neuron|neurons].", best=best)
    return Message(
        "sweep.simpler",
        "The held-out error is lowest with {best} hidden [neuron|neurons]. A network with {suggested} is simpler, and "
        "not significantly worse.",
        best=best,
        suggested=suggested,
    )

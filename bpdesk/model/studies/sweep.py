"""The hidden-size sweep: held-out error against the number of hidden neurons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.studies.problem import manual_problem
from bpdesk.model.training.jobs import CrewJob
from bpdesk.model.training.plan import doubling_rule, root_rule
from bpdesk.model.training.pool import Task
from bpdesk.model.validation.baselines import SimpleFits
from bpdesk.model.validation.conclusion import weakest
from bpdesk.model.validation.folds import make_folds
from bpdesk.model.validation.judging import HeldOut, error_of, judge
from bpdesk.model.validation.trials import FoldTrial, Tried, gather
from bpdesk.model.validation.verdict import Verdict

MOST_SIZES = 100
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


class Sweep(CrewJob[SweepResult | None]):
    """Cross-validates each size of the first hidden layer. By default: small sizes, and those of the textbook rules."""

    def __init__(self, table: Table, roles: Roles, settings: Settings, sizes: Sequence[int] | None = None) -> None:
        problem = manual_problem(table, roles, settings)
        self._root, self._doubling = root_rule(problem.width, problem.answers.shape[1]), doubling_rule(problem.width)
        usual = [size for size in {1, 2, 3, 4, 6, 8, *self._root, self._doubling} if size <= _LARGEST_DEFAULT_SIZE]
        self.sizes = sorted(set(usual if sizes is None else sizes))
        if not 0 < len(self.sizes) <= MOST_SIZES:
            raise BpdeskError("sweep_sizes", "A sweep takes from 1 to {most} sizes.", most=MOST_SIZES)
        self._folding, bare = make_folds(problem), problem.bare()
        tasks: list[Task] = [SimpleFits(bare, self._folding)]
        for size in self.sizes:
            sized = replace(bare, settings=_with_size(problem.settings, size))
            tasks += [FoldTrial(sized, self._folding, fold) for fold in self._folding.folds]
        super().__init__(problem, tasks)

    def result(self) -> SweepResult | None:
        """For the sizes that have been through every fold. None until there is one."""
        problem, folding, count = self.problem, self._folding, len(self._folding.folds)
        trials: dict[int, list[Tried]] = {}
        for index, size in enumerate(self.sizes):
            places = range(1 + index * count, 1 + (index + 1) * count)
            if all(place in self._results for place in (0, *places)):
                trials[size] = [self._results[place] for place in places]
        if not trials:
            return None
        sizes, simple, targets = tuple(trials), self._results[0], range(len(problem.targets))
        outputs = [gather(problem, folding, tried) for tried in trials.values()]
        scores = [[judge(problem, HeldOut(folding, each, simple), t).scores for t in targets] for each in outputs]
        figures = np.array([[(s[0].error, s[0].spread) if s else (np.nan, np.nan) for s in line] for line in scores])
        errors, spreads = figures[..., 0], figures[..., 1]
        best = int(self._relative(errors).argmin())
        suggested = int(np.argmax(self._relative(errors) <= self._relative(errors + spreads)[best]))
        chosen = outputs[best].copy()
        for fold in folding.sections():
            others = np.setdiff1d(folding.held, fold.held)
            ranks = (
                [self._relative(error_of(problem, others, each[others])) for each in outputs] if len(others) else [0]
            )
            chosen[fold.held] = outputs[np.argmin(ranks)][fold.held]
        verdicts = [judge(problem, HeldOut(folding, chosen, simple), target) for target in targets]
        return SweepResult(
            targets=tuple(target.name for target in problem.targets),
            sizes=sizes,
            training=np.array(
                [np.mean([trial.training_error for trial in tried], axis=0) for tried in trials.values()]
            ),
            held_out=errors,
            spread=spreads,
            root_rule=tuple(self._root),
            doubling_rule=self._doubling,
            best=sizes[best],
            suggested=sizes[suggested],
            settings=_with_size(problem.settings, sizes[suggested]),
            summary=_summary(sizes[best], sizes[suggested]),
            verdict=Verdict(weakest(verdicts), tuple(verdicts), folding.description),
        )

    def _relative(self, errors: np.ndarray) -> np.ndarray:
        """One figure for all the targets, each on its own scale."""
        if self.problem.classifies:
            return errors[..., 0]
        return np.nansum((errors / [target.high - target.low for target in self.problem.targets]) ** 2, axis=-1)


def _with_size(settings: Settings, size: int) -> Settings:
    return settings.changed(hidden=(size, *settings.hidden[1:]))


def _summary(best: int, suggested: int) -> Message:
    if best == suggested:
        return Message("sweep", "The held-out error is lowest at hidden size {best}.", best=best)
    return Message(
        "sweep",
        "The held-out error is lowest at hidden size {best}. Size {suggested} is as good within chance, and simpler.",
        best=best,
        suggested=suggested,
    )

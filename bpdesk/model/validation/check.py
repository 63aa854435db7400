"""The check of a manual network: the same cross-validation and verdict that Auto gets."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.training.pool import WorkItem
from bpdesk.model.uncertainty.calibration import fit_temperature
from bpdesk.model.validation.baselines import SimpleFits
from bpdesk.model.validation.conclusion import CrossValidation, checked_run
from bpdesk.model.validation.folds import fold_by_mix, make_folds
from bpdesk.model.validation.judging import HeldOut, error_of
from bpdesk.model.validation.trials import FoldTrial, gather

_SHORTFALL = 1.15
_FELL_SHORT = Message(
    "fell_short",
    "This network does worse on rows that it has seen than fresh ones with its settings do on unseen rows, so its own "
    "errors are the ones judged. It was stopped early or had an unlucky start: train it further, or use restarts.",
)


def can_check(run: Run) -> bool:
    return task_of(run.settings).allows("studies") and run.settings.algorithm != "auto" and not run.verdict.targets


class Check(Computation[Run]):
    """Trains the run's settings afresh on each fold. The run's own weights stay as they are."""

    def __init__(self, run: Run) -> None:
        task_of(run.settings).require("studies")
        if run.settings.algorithm == "auto":
            raise BpdeskError("auto_checks_itself", "Auto checks itself as it trains. Let it finish to get a verdict.")
        super().__init__(build_problem(run.table, run.roles, run.settings))
        self._run = run
        folding = make_folds(self.problem)
        by_mix = fold_by_mix(self.problem, folding)
        self._foldings = [folding, by_mix] if by_mix else [folding]

    def _work(self) -> Iterator[None]:
        bare = self.problem.bare()
        items: dict[object, WorkItem] = {}
        for folding in self._foldings:
            items[folding] = SimpleFits(bare, folding)
            items |= {fold: FoldTrial(bare, folding, fold) for fold in folding.folds}
        yield from self._pool.perform(items)

    def result(self) -> Run:
        """The run with its verdict and calibration, or as it was if the check has not finished."""
        run = self._run
        if not self.finished:
            return run
        problem = self.problem
        results = self._pool.results
        held_outs = [
            HeldOut(folding, gather(problem, folding, [results[fold] for fold in folding.folds]), results[folding])
            for folding in self._foldings
        ]
        models = tuple(results[fold].model for fold in self._foldings[0].folds)
        if run.model.coding == "softmax":
            rows = held_outs[0].folding.held
            model = replace(run.model, temperature=fit_temperature(held_outs[0].network[rows], problem.answers[rows]))
            run = replace(run, model=model, predicted=model.predict_raw(problem.raw))
        judged = [_no_better_than(problem, run, held_out) for held_out in held_outs]
        checked = checked_run(problem, run, CrossValidation(judged[0], models, *judged[1:]))
        if judged[0] is held_outs[0]:
            return checked
        verdict = replace(checked.verdict, findings=(_FELL_SHORT, *checked.verdict.findings))
        return replace(checked, verdict=verdict, cross_validated=held_outs[0].network)


def _no_better_than(problem: Problem, run: Run, held_out: HeldOut) -> HeldOut:
    """The folds judge the settings, but the user gets this network. Where it is worse, its own outputs are judged."""
    rows = held_out.folding.held
    own, fresh = (error_of(problem, rows, outputs[rows]) for outputs in (run.predicted, held_out.network))
    short = own > _SHORTFALL * fresh
    if not short.any():
        return held_out
    return replace(held_out, network=np.where(short & ~np.isnan(held_out.network), run.predicted, held_out.network))

"""The check of a hand-set network: the same cross-validation and verdict that Auto gets."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings.effort import TABLE_TASKS
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.run import Run
from bpdesk.model.training.jobs import CrewJob, require_table_task
from bpdesk.model.training.pool import Task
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
    settings = run.settings
    return settings.task in TABLE_TASKS and settings.algorithm != "auto" and not run.verdict.targets


class Check(CrewJob[Run]):
    """Trains the run's settings afresh on each fold. The run's own weights stay as they are."""

    def __init__(self, run: Run) -> None:
        require_table_task(run.settings)
        if run.settings.algorithm == "auto":
            raise BpdeskError("auto_checks_itself", "Auto checks itself as it trains. Let it finish to get a verdict.")
        self._run = run
        problem = build_problem(run.table, run.roles, run.settings)
        folding, bare = make_folds(problem), problem.bare()
        self._foldings = [folding, by_mix] if (by_mix := fold_by_mix(problem, folding)) else [folding]
        tasks: list[Task] = []
        for each in self._foldings:
            tasks += [SimpleFits(bare, each), *(FoldTrial(bare, each, fold) for fold in each.folds)]
        super().__init__(problem, tasks)

    def result(self) -> Run:
        """The run with its verdict and calibration, or as it was if the check is not complete."""
        if not self.complete:
            return self._run
        problem, run = self.problem, self._run
        results = (self._results[index] for index in range(len(self._results)))
        held_outs, models = [], []
        for folding in self._foldings:
            simple, trials = next(results), [next(results) for _ in folding.folds]
            held_outs.append(HeldOut(folding, gather(problem, folding, trials), simple))
            models.append(tuple(trial.model for trial in trials))
        if run.model.coding == "softmax":
            rows = held_outs[0].folding.held
            model = replace(run.model, temperature=fit_temperature(held_outs[0].network[rows], problem.answers[rows]))
            run = replace(run, model=model, predicted=model.predict_raw(problem.raw))
        judged = [_no_better_than(problem, run, held_out) for held_out in held_outs]
        checked = checked_run(problem, run, CrossValidation(judged[0], models[0], *judged[1:]))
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

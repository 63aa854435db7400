"""The check of a manual network: the same cross-validation and verdict that Auto gets."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.model.prior_findings import Undeclared, with_prior_findings
from bpdesk.model.priors import in_force, undeclared
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.training.pool import WorkItem
from bpdesk.model.uncertainty.calibration import fit_temperature, tempered_by_others
from bpdesk.model.validation.baselines import Baselines
from bpdesk.model.validation.deciding import decided, undecided
from bpdesk.model.validation.folds import make_partitions
from bpdesk.model.validation.readings import read_for, with_findings
from bpdesk.model.validation.run_builder import checked_run
from bpdesk.model.validation.scoring import HeldOut, error_of
from bpdesk.model.validation.trials import FoldTrial, gather

_SHORTFALL = 1.15  # The run's own error, over that of fresh networks, from which its own is the one judged.
_FELL_SHORT = Message(
    "fell_short",
    "This network does worse on its own training rows than new networks with the same settings do on unseen rows, so "
    "the verdict uses its own errors. It was stopped early or had poor initial weights: train it further, or use "
    "restarts.",
)


def can_check(run: Run) -> bool:
    if run.outcome.given:
        return False
    return task_of(run.settings).allows("studies") and run.settings.algorithm != "auto" and not run.verdict.targets


class Check(Computation[Run]):
    """Trains the run's settings afresh on each fold. The run's own weights stay as they are."""

    def __init__(self, run: Run) -> None:
        task_of(run.settings).require("studies")
        if run.outcome.given:
            raise BpdeskError(
                "not_trained_here", "These weights were not trained here, so only new rows can test them."
            )
        if run.settings.algorithm == "auto":
            raise BpdeskError("auto_checks_itself", "Auto checks itself as it trains. Let it finish to get a verdict.")
        super().__init__(build_problem(run.table, run.roles, run.settings))
        self._run = run
        self._partitions = make_partitions(self.problem)
        cautious = self._partitions[0]
        free = undeclared(self.problem.bare())
        self._undeclared = (
            [FoldTrial(free, cautious, fold) for fold in cautious.folds] if in_force(run.table, run.roles) else []
        )

    def _work(self) -> Iterator[None]:
        bare = self.problem.bare()
        items: dict[object, WorkItem] = {}
        for partition in self._partitions:
            items[partition] = Baselines(bare, partition)
            items |= {fold: FoldTrial(bare, partition, fold) for fold in partition.folds}
        yield from self._pool.perform(items | {trial: trial for trial in self._undeclared})

    def result(self) -> Run:
        """The run with its verdict and calibration, or as it was if the check has not finished."""
        run = self._run
        if not self.finished:
            return run
        run, problem = undecided(run), self.problem
        results = self._pool.results
        held_outs = []
        for partition in self._partitions:
            outputs = gather(problem, partition, [results[fold] for fold in partition.folds])
            held_outs.append(HeldOut(partition, outputs, results[partition]))
        models = tuple(results[fold].model for fold in self._partitions[0].folds)
        uncalibrated = held_outs[0].network
        if run.model.coding == "softmax":
            rows, balanced = held_outs[0].partition.held, problem.settings.balances_classes
            model = replace(run.model, temperature=fit_temperature(uncalibrated[rows], problem.answers[rows], balanced))
            run = replace(run, model=model, predicted=model.predict_raw(problem.raw))
            for index, held_out in enumerate(held_outs):
                sections = [section.held for section in held_out.partition.sections()]
                calibrated = tempered_by_others(held_out.network, problem.answers, sections, balanced)
                held_outs[index] = replace(held_out, network=calibrated)
        judged = [_no_better_than(problem, run, held_out) for held_out in held_outs]
        checked = checked_run(problem, run, models, judged)
        if free := [results[trial] for trial in self._undeclared]:
            partition = self._partitions[0]
            without = Undeclared(partition, [each.model for each in free], gather(problem, partition, free))
            checked = with_prior_findings(problem, replace(checked, cross_validated=uncalibrated), without)
            checked = replace(checked, cross_validated=judged[0].network)
        if any(own is not fresh for own, fresh in zip(judged, held_outs, strict=True)):
            checked = with_findings(checked, [_FELL_SHORT])
        return decided(read_for(checked, problem.settings.predict_for))


def _no_better_than(problem: Problem, run: Run, held_out: HeldOut) -> HeldOut:
    """The folds judge the settings, but the user gets this network. Where it is worse, its own outputs are judged."""
    rows = held_out.partition.held
    own, fresh = (error_of(problem, rows, outputs[rows]) for outputs in (run.predicted, held_out.network))
    short = own > _SHORTFALL * fresh
    if not short.any():
        return held_out
    return replace(held_out, network=np.where(short & ~np.isnan(held_out.network), run.predicted, held_out.network))

"""Auto's course: cross-validate each recipe, weight them, then train the useful ones on all the rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split
from bpdesk.engine.history import History
from bpdesk.model.auto.candidates import Candidate, budget_of, portfolio
from bpdesk.model.auto.ensemble import Ensemble
from bpdesk.model.auto.members import Member, Members
from bpdesk.model.auto.stacking import FittedCandidate
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.transforms import class_transform, fit_transform
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.training.lifecycle import Snapshot, Training
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.pool import Task, WorkerPool, result_of
from bpdesk.model.uncertainty.extrapolation import subsample
from bpdesk.model.validation.baselines import SimpleFits
from bpdesk.model.validation.conclusion import CrossValidation, checked_run, plain_run, unchecked_run
from bpdesk.model.validation.folds import Fold, Folding, fold_by_mix, make_folds
from bpdesk.model.validation.judging import HeldOut

_TRIALS, _FINAL, _NEW_MIX = range(3)
_TRIALS_SHARE = 0.65


class _Round:
    """Tasks, and the results that have come in so far."""

    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self.results: dict[int, Any] = {}
        self._places: dict[object, range] = {}

    def add(self, key: object, tasks: list[Any]) -> None:
        self._places[key] = range(len(self.tasks), len(self.tasks) + len(tasks))
        self.tasks += tasks

    def done(self, key: object) -> list[Any]:
        return [self.results[place] for place in self._places.get(key, ()) if place in self.results]

    def members(self, stage: int, recipe: Candidate) -> list[Member]:
        return [member for members in self.done((stage, recipe)) for member in members]


class AutoTraining(Training):
    """Without `verdict` it skips the work that only the verdict needs. The model's outputs are the same."""

    def __init__(self, problem: Problem, verdict: bool = True) -> None:
        self.problem, self._bare, self._judged = problem, problem.bare(), verdict
        self._recipes = portfolio(problem)
        self._folding = make_folds(problem, budget_of(problem).folds)
        self._trial_folds = [*self._folding.lead_in, *self._folding.folds]
        self._by_mix = fold_by_mix(problem, self._folding) if verdict else None
        self._everything = Fold(problem.rows(Split.TRAINING), np.empty(0, int))
        self._pool, self._trials, self._final = WorkerPool(problem), _Round(), _Round()
        self._ensemble: Ensemble | None = None
        self._seen: Member | None = None
        self._linear: Member | None = None
        self._steps = self._course()
        self._stopped = self._finished = False

    def _work(self) -> Iterator[None]:
        while not (self._stopped or self._finished):
            next(self._steps, None)
            yield

    def _course(self) -> Iterator[None]:
        try:
            self._plan(self._trials, _TRIALS, dict.fromkeys(self._recipes, self._trial_folds))
            if self._judged:
                self._trials.add(self._folding, [SimpleFits(self._bare, self._folding)])
            yield from self._pool.perform(self._trials.tasks, self._trials.results)
            self._ensemble = Ensemble(self.problem, self._folding, self._candidates())
            wanted = self._ensemble.wanted()
            self._plan(self._final, _FINAL, {recipe: [self._everything] * count for recipe, count in wanted.items()})
            if folding := self._by_mix:
                self._plan(self._final, _NEW_MIX, {recipe: list(folding.folds) for recipe in wanted})
                self._final.add(folding, [SimpleFits(self._bare, folding)])
            yield from self._pool.perform(self._final.tasks, self._final.results)
            self._finished = True
        finally:
            self._pool.dismiss()

    def _plan(self, round_: _Round, stage: int, folds: dict[Candidate, list[Fold]]) -> None:
        for recipe, own in folds.items():
            round_.add((stage, recipe), Members.tasks(self._bare, recipe, own, (stage, self._recipes.index(recipe))))

    def _candidates(self) -> list[FittedCandidate]:
        """Those that have been through every fold."""
        tried = [FittedCandidate(recipe, self._trials.members(_TRIALS, recipe)) for recipe in self._recipes]
        return [candidate for candidate in tried if len(candidate.members) == len(self._trial_folds)]

    @property
    def progress(self) -> float:
        if self._finished:
            return 1.0
        share = self._pool.progress
        return _TRIALS_SHARE + (1 - _TRIALS_SHARE) * share if self._ensemble else _TRIALS_SHARE * share

    def snapshot(self) -> Snapshot | None:
        if self._finished:
            return Snapshot.of(self.problem, self.model(), self._history(), 1.0, self._explanation())
        member = self._watch()
        if member is None or member.history is None:
            return None
        recipe = member.part.description
        if self._ensemble:
            status = Message("auto_final", "Auto is training its ensemble: {recipe}", recipe=recipe)
        else:
            status = Message("auto_trial", "Auto is trying {recipe}", recipe=recipe)
        return Snapshot.of(self.problem, self._around(member), member.history, self.progress, status)

    def _watch(self) -> Member | None:
        """The network in training on this thread, or the last one that was seen there."""
        task = self._pool.current
        self._seen = (task.live() if isinstance(task, Members) else None) or self._seen
        return self._seen

    def _around(self, member: Member | None) -> Model:
        """One network as a model. The linear fit answers for the targets that it does not cover."""
        parts = [member.part] if member else []
        covered = member.part.transform.outputs if member else []
        if len(covered) < self.problem.answers.shape[1]:
            if self._linear is None:
                self._linear = result_of(Members(self._bare, self._recipes[0], [self._everything], (), [0]))[0]
            linear = self._linear.part
            parts.append(replace(linear, weights=tuple(float(o not in covered) for o in linear.transform.outputs)))
        return self.problem.model_of(tuple(part.in_table_order() for part in parts))

    def stop(self) -> None:
        self._stopped = not self._finished
        self._pool.dismiss()

    @property
    def can_extend(self) -> bool:
        return self._stopped

    def extend(self) -> None:
        self._stopped = False

    def _so_far(self) -> Ensemble | None:
        """None until some network with a hidden layer has been through every fold."""
        if self._ensemble:
            return self._ensemble
        candidates = self._candidates()
        if not any(candidate.recipe.rule for candidate in candidates) or candidates[0].recipe.rule:
            return None
        return Ensemble(self.problem, self._folding, candidates)

    def model(self) -> Model:
        if ensemble := self._so_far():
            return ensemble.model({recipe: self._final.members(_FINAL, recipe) for recipe in self._recipes})
        rows = self._everything.training[subsample(len(self._everything.training))]
        return min(self._around(self._watch()), self._around(None), key=lambda model: self._sse(model, rows))

    def _sse(self, model: Model, rows: np.ndarray, predicted: np.ndarray | None = None) -> float:
        """With the targets scaled to [-1, 1], as a hand-set network has them by default."""
        answers, outputs = self.problem.answers[rows], range(self.problem.answers.shape[1])
        scaled = class_transform(len(outputs)) if model.coding else fit_transform(answers, outputs, "minmax")
        predicted = model.predict_raw(self.problem.raw[rows]) if predicted is None else predicted[rows]
        return float(np.nansum((scaled.apply(predicted) - scaled.apply(answers)) ** 2))

    def _history(self) -> History:
        if ensemble := self._so_far():
            return ensemble.history()
        member = self._watch()
        return (member and member.history) or History(np.empty(0, int), np.empty(0), np.empty(0), "mse", 0.0, 0)

    def _explanation(self) -> Message:
        if not self._finished:
            return Message("cancelled", "Stopped by you. The model is the best so far; Auto can also carry on.")
        return Message(
            "auto",
            "Auto tried {kinds} kinds of network. Networks averaged in the model: {count}.",
            kinds=len(self._recipes),
            count=sum(len(self._final.members(_FINAL, recipe)) for recipe in self._recipes),
        )

    def outcome(self) -> Outcome:
        return self._outcome(self._sse(self.model(), self._everything.training))

    def _outcome(self, sse: float) -> Outcome:
        epochs, ensemble = int(self._history().epochs.max(initial=0)), self._so_far()
        reason = "converged" if self._finished else "cancelled"
        return Outcome(
            epochs, epochs, reason, sse, self.seconds, self._explanation(), ensemble.choices() if ensemble else ()
        )

    def result(self) -> Run:
        problem, model, ensemble = self.problem, self.model(), self._so_far()
        if ensemble is None:
            return unchecked_run(problem, model, self.outcome(), self._history())
        run = plain_run(problem, model, self._outcome(np.nan), self._history())
        run = replace(run, outcome=replace(run.outcome, sse=self._sse(model, self._everything.training, run.predicted)))
        held_out = HeldOut(self._folding, ensemble.held_outputs(), self._simple(self._trials, self._folding))
        checked = CrossValidation(held_out, ensemble.fold_models())
        if self._finished and (folding := self._by_mix):
            members = {recipe: self._final.members(_NEW_MIX, recipe) for recipe in self._recipes}
            new_mix = HeldOut(folding, ensemble.outputs_on(folding, members), self._simple(self._final, folding))
            checked = replace(checked, new_mix=new_mix)
        return checked_run(problem, run, checked)

    def _simple(self, round_: _Round, folding: Folding) -> dict[str, np.ndarray]:
        return (round_.done(folding) or [result_of(SimpleFits(self._bare, folding))])[0]

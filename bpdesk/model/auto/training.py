"""Auto on a table: cross-validate each candidate, weight them, then train the useful ones on all the rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split, subsample
from bpdesk.engine.history import History
from bpdesk.model.auto.candidates import budget_of, portfolio
from bpdesk.model.auto.ensemble import Ensemble, MembersOf
from bpdesk.model.auto.members import Member, Members
from bpdesk.model.auto.trials import Trials
from bpdesk.model.auto.undeclared import UndeclaredTrials
from bpdesk.model.predictor.model import Model
from bpdesk.model.prior_findings import Undeclared, with_prior_findings
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.training.lifecycle import Training
from bpdesk.model.training.member_histories import member_histories
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.pool import WorkItem, result_of
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation.baselines import Baselines
from bpdesk.model.validation.deciding import decided
from bpdesk.model.validation.folds import Fold, Partition, make_partitions
from bpdesk.model.validation.readings import read_for
from bpdesk.model.validation.run_builder import checked_run, plain_run, unchecked_run
from bpdesk.model.validation.scoring import HeldOut

# How far the progress bar goes while the candidates are tried.
_TRIALS_SHARE = 0.65
_FINAL_STREAM = 1
_NO_HISTORY = History(np.empty(0, int), np.empty(0), np.empty(0), "mse", 0.0, 0)


class AutoTraining(Training):
    #: A caller that wants only the model turns this off, and is spared the trials that only the verdict needs.
    judged = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._bare = problem.bare()
        self._candidates = portfolio(problem)
        self._partitions = make_partitions(problem, budget_of(problem).folds)
        self._numbers = {candidate: number for number, candidate in enumerate(self._candidates)}
        self._cross_validation = Trials(problem, self._partitions, self._numbers, self._pool.results)
        self._undeclared = UndeclaredTrials(problem, self._partitions, self._pool.results)
        self._everything = Fold(problem.rows(Split.TRAINING), np.empty(0, int))
        self._final: list[Members] = []
        self._span = 0.0, 0.0  # Of the progress bar, for the work in hand.
        self._ensemble: Ensemble | None = None
        self._last_seen: Member | None = None
        self._linear: Member | None = None

    def _work(self) -> Iterator[None]:
        checks: dict[object, WorkItem] = {each: Baselines(self._bare, each) for each in self._partitions if self.judged}
        undeclared = self._undeclared.rounds() if self.judged else iter(())
        ends = _TRIALS_SHARE * self._cross_validation.first_share, _TRIALS_SHARE
        for items, end in zip(self._cross_validation.rounds(), ends, strict=False):
            yield from self._perform_to({item: item for item in items} | checks | next(undeclared, {}), end)
            checks = {}
        self._ensemble = self._cross_validation.ensemble()
        assert self._ensemble
        for candidate, count in self._ensemble.wanted().items():
            stream = _FINAL_STREAM, self._numbers[candidate]
            self._final += Members(
                self._bare, candidate, dict.fromkeys(range(count), self._everything), stream
            ).divided()
        yield from self._perform_to({item: item for item in self._final}, 1.0)

    def _perform_to(self, items: dict[object, WorkItem], progress: float) -> Iterator[None]:
        self._span = self._span[1], progress
        yield from self._pool.perform(items)

    def _final_members(self) -> MembersOf:
        """Those that are trained so far."""
        members: MembersOf = {}
        for item in self._final:
            members.setdefault(item.candidate, []).extend(self._pool.results.get(item, ()))
        return members

    @property
    def progress(self) -> float:
        start, end = self._span
        return start + (end - start) * super().progress

    def snapshot(self) -> Snapshot | None:
        if self.finished:
            return Snapshot.of(self.problem, self.model(), self._history(), 1.0, self._explanation())
        member = self._live_member()
        if member is None or member.history is None:
            return None
        description = member.part.description
        if self._ensemble:
            status = Message("auto_final", "Auto is training its ensemble: {candidate}", candidate=description)
        else:
            status = Message("auto_trial", "Auto is trying {candidate}", candidate=description)
        return Snapshot.of(self.problem, self._model_of_one(member), member.history, self.progress, status)

    def _live_member(self) -> Member | None:
        """The network in training on this thread, or the last one that was seen there."""
        if isinstance(self._pool.current, Members):
            self._last_seen = self._pool.current.live() or self._last_seen
        return self._last_seen

    def _model_of_one(self, member: Member | None) -> Model:
        """One network as a model. The linear fit answers for the targets that it does not cover."""
        parts = [member.part] if member else []
        covered = member.part.transform.outputs if member else []
        if len(covered) < self.problem.answers.shape[1]:
            if self._linear is None:
                self._linear = result_of(Members(self._bare, self._candidates[0], {0: self._everything}, ()))[0]
            linear = self._linear.part
            parts.append(replace(linear, weights=tuple(float(o not in covered) for o in linear.transform.outputs)))
        return self.problem.model_of(tuple(part.in_table_order() for part in parts))

    def _ensemble_so_far(self) -> Ensemble | None:
        return self._ensemble or self._cross_validation.ensemble()

    def model(self) -> Model:
        return self._ensemble_model()

    def _ensemble_model(self) -> Model:
        if ensemble := self._ensemble_so_far():
            return ensemble.model(self._final_members())
        rows = subsample(self._everything.training)
        models = self._model_of_one(self._live_member()), self._model_of_one(None)
        return min(models, key=lambda model: self._sse(rows, model.predict_raw(self.problem.raw[rows])))

    def _sse(self, rows: np.ndarray, predicted: np.ndarray) -> float:
        """With the targets scaled to [-1, 1], as a manual network has them by default."""
        answers = self.problem.answers[rows]
        scale = self.problem.target_transform(rows, range(answers.shape[1]), "minmax")
        return float(np.nansum((scale.apply(predicted) - scale.apply(answers)) ** 2))

    def _history(self) -> History:
        """That of the model's first network with a hidden layer. A model of linear fits alone has no curve."""
        return next(filter(None, self._member_histories(self._ensemble_model())), _NO_HISTORY)

    def _member_histories(self, model: Model) -> tuple[History | None, ...]:
        members = [
            m for item in (*self._cross_validation.items, *self._final) for m in self._pool.results.get(item, ())
        ]
        members += filter(None, [self._live_member()])
        return member_histories(model, ((member.part.stack.weights, member.history) for member in members))

    def _explanation(self) -> Message:
        if not self.finished:
            return Message("cancelled.auto", "Stopped by you. The model is the best so far; Auto can also continue.")
        count = sum(len(own) for candidate, own in self._final_members().items() if candidate.rule)
        if not count:
            return Message(
                "auto.simple",
                "Auto tried {kinds} [kind|kinds] of model. No network did clearly better than a simple fit.",
                kinds=len(self._candidates),
            )
        return Message(
            "auto",
            "Auto tried {kinds} [kind|kinds] of model, and kept {count} [network|networks] besides any simple fits.",
            kinds=len(self._candidates),
            count=count,
        )

    def outcome(self) -> Outcome:
        rows = self._everything.training
        return self._outcome(self._sse(rows, self.model().predict_raw(self.problem.raw[rows])))

    def _outcome(self, sse: float) -> Outcome:
        epochs = int(self._history().epochs.max(initial=0))
        reason = "converged" if self.finished else "cancelled"
        return Outcome(epochs, epochs, reason, sse, self.seconds, self._explanation(), self._choices())

    def _choices(self) -> tuple[Message, ...]:
        ensemble = self._ensemble_so_far()
        return ensemble.choices() if ensemble else ()

    def result(self) -> Run:
        run = with_prior_findings(self.problem, self._run(), self._without_directions())
        run = replace(run, member_histories=self._member_histories(run.model))
        return decided(read_for(run, self.problem.settings.predict_for))

    def _without_directions(self) -> Undeclared | None:
        return self._undeclared.result()

    def _run(self) -> Run:
        ensemble = self._ensemble_so_far()
        if ensemble is None:
            return unchecked_run(self.problem, self.model(), self.outcome(), self._history())
        run = plain_run(self.problem, self.model(), self._outcome(np.nan), self._history())
        rows = self._everything.training
        run = replace(run, outcome=replace(run.outcome, sse=self._sse(rows, run.predicted[rows])))
        held_outs = [HeldOut(each, ensemble.held_outputs(each), self._baselines(each)) for each in self._partitions]
        return self._checked(run, held_outs, ensemble.fold_models())

    def _checked(self, run: Run, held_outs: list[HeldOut], models: Sequence[Model]) -> Run:
        return checked_run(self.problem, run, models, held_outs)

    def _baselines(self, partition: Partition) -> dict[str, np.ndarray]:
        return self._pool.results.get(partition) or result_of(Baselines(self._bare, partition))

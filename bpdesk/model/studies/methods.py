"""The comparison of methods: networks from each start and other learners, all on the same folds."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.core.settings.network import SEARCH_INITS
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.studies.method_trials import Attempt, FoldOutcome, FoldPlan
from bpdesk.model.studies.rivals import RIVALS
from bpdesk.model.studies.row_trials import RowPlan
from bpdesk.model.studies.series_trials import SeriesPlan
from bpdesk.model.studies.study import START_NAMES, MethodResult, MethodStudy, method_name
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.lifecycle import Computation

MOST_REPEATS = 20
_FEWEST_FOLDS = 2
# The settings that the folds change for their own ends.
_USERS_OWN = ("seed", "test", "workers")


def offered_methods(settings: Settings) -> list[str]:
    """The keys of the methods that can be compared, besides the one that learns nothing, which always is."""
    automatic = ["auto", "single"] if settings.uses("model") else ["auto"]
    keys = [*(automatic if settings.algorithm == "auto" else []), *START_NAMES, *RIVALS]
    return [*keys, "smoothing", "grey", "seasonal_naive"] if task_of(settings).allows("forecast") else keys


class MethodComparison(Computation[MethodStudy | None]):
    """Compares `methods`, by default all that are offered. `repeats` is the number of cross-validations of rows."""

    def __init__(
        self,
        table: Table,
        roles: Roles,
        settings: Settings,
        methods: Sequence[str] | None = None,
        repeats: int | None = None,
    ) -> None:
        offered = offered_methods(settings)
        if methods is not None and (not methods or set(methods) - set(offered)):
            raise BpdeskError("study_methods", "Choose the methods from these: {keys}.", keys=", ".join(offered))
        if repeats is not None and not 1 <= repeats <= MOST_REPEATS:
            raise BpdeskError("study_repeats", "A comparison takes from 1 to {most} repeats.", most=MOST_REPEATS)
        chosen = [key for key in offered if methods is None or key in methods]
        if not set(chosen) & set(SEARCH_INITS) and "restarts" in chosen:
            raise BpdeskError(
                "study_restarts",
                "BP with restarts is given as much computation as the searches for initial weights, so choose one of "
                "those too.",
            )
        self._plan: FoldPlan
        if task_of(settings).allows("forecast"):
            self._keys = ["last_value", *chosen]
            self._plan = SeriesPlan(table, roles, settings, self._keys)
        else:
            self._keys = ["commonest" if settings.classifies else "mean", *chosen]
            self._plan = RowPlan(table, roles, settings, self._keys, repeats)
        super().__init__(self._plan.problem)
        self._table, self._roles, self._settings = table, roles, settings

    def _work(self) -> Iterator[None]:
        plan = self._plan
        yield from self._pool.perform({trial: trial for trial in (plan.test, *plan.trials) if trial})

    def result(self) -> MethodStudy | None:
        """For the folds that every method has been through. None until there are two."""
        plan, results = self._plan, self._pool.results
        done = {trial: found for trial, found in results.items() if isinstance(found, FoldOutcome)}
        trials = [trial for trial in plan.trials if trial in done]
        refusals = [results[trial] for trial in plan.trials if trial in results and trial not in done]
        notes = [Message("study.fold_left_out", "A fold was left out: {reason}", reason=each) for each in refusals[:1]]
        notes += plan.notes
        if len(trials) < _FEWEST_FOLDS:
            if self.finished:
                raise BpdeskError(
                    "study_folds",
                    "Comparing methods needs two folds, and this table allows fewer. {notes}",
                    notes=notes,
                )
            return None
        if not self.finished:
            facts = {"done": len(trials), "folds": len(plan.trials)}
            notes.insert(0, Message("study.unfinished", "Only {done} of {folds} folds are done.", **facts))
        outcomes = [done[trial] for trial in trials]
        shown = [done[trial] for trial in plan.shown if trial in done] or outcomes[:1]
        places = np.concatenate([outcome.places for outcome in shown])
        order = places.argsort()
        methods = []
        for key in (key for key in self._keys if key in outcomes[0].attempts):
            name = method_name(key, self._settings)
            entries = [outcome.attempts[key] for outcome in done.values()]
            if refusal := next((entry for entry in entries if isinstance(entry, Message)), None):
                notes.append(Message("left_out", "{name} was left out: {reason}", name=name, reason=refusal))
                continue
            attempts = _attempts(key, outcomes)
            tested = _attempts(key, [done[plan.test]])[0].scores if plan.test in done else None
            predicted = np.concatenate([attempt.shown for attempt in _attempts(key, shown)])[order]
            methods.append(self._method_result(key, attempts, tested, predicted))
            if rows := max(attempt.most_rows or 0 for attempt in attempts):
                notes.append(
                    Message(
                        "study.subsample",
                        "{name} would take too long on so many rows. In each fold it was trained on {rows} rows drawn "
                        "at random, and might do better with all.",
                        name=name,
                        rows=rows,
                    )
                )
        if len(methods) < 2:
            raise BpdeskError("no_contender", "Nothing could be compared. {reason}", reason=notes[-1:])
        histories = [each.history for each in outcomes[0].attempts.values() if isinstance(each, Attempt)]
        return MethodStudy(
            table=self._table,
            roles=self._roles,
            settings=self._settings,
            targets=plan.targets,
            outputs=plan.outputs,
            ranked_by=plan.ranked_by,
            methods=tuple(methods),
            held=tuple(trial.held for trial in trials),
            overlap=plan.overlap,
            places=plan.column(places[order]),
            actual=np.concatenate([outcome.actual for outcome in shown])[order],
            fitness_measure=next((history.measure for history in histories if history), "mse"),
            about=tuple(plan.about),
            notes=tuple(notes),
        )

    def _method_result(
        self, key: str, attempts: list[Attempt], test_scores: np.ndarray | None, predicted: np.ndarray
    ) -> MethodResult:
        curves = [attempt.history.fitness_best if attempt.history else np.empty(0) for attempt in attempts]
        settings = attempts[0].settings
        return MethodResult(
            key=key,
            scores=np.array([attempt.scores for attempt in attempts]),
            test_scores=test_scores,
            predicted=predicted,
            fitness=np.mean(curves, axis=0),
            seconds=float(np.mean([attempt.seconds for attempt in attempts])),
            work=float(np.mean([attempt.work for attempt in attempts])),
            choice=Counter(attempt.choice for attempt in attempts).most_common(1)[0][0],
            settings=settings and settings.changed(**{key: getattr(self._settings, key) for key in _USERS_OWN}),
        )


def _attempts(key: str, outcomes: Sequence[FoldOutcome]) -> list[Attempt]:
    return [attempt for outcome in outcomes if isinstance(attempt := outcome.attempts[key], Attempt)]

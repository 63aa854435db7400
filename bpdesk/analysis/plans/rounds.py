"""How the rounds have gone: predicted against measured, the best so far, and whether another round is likely to pay."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, Progress, no_progress
from bpdesk.analysis.plans.batches import NO_ROW, PLAN_ROUND, Batch, joined, located, place_of
from bpdesk.analysis.recipes.experiments import chance_of_gain
from bpdesk.analysis.recipes.measured import standing
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.messages import Message, phrase
from bpdesk.data.table import Table
from bpdesk.data.variables import Variable
from bpdesk.model.monitoring.drift import check_targets
from bpdesk.model.monitoring.evidence import WILD
from bpdesk.model.problem import answers_of
from bpdesk.model.run import Run

_FEWEST_TO_SHARE = 3
USUAL_ROUND = 5
LIKELY, UNLIKELY = 0.7, 0.25
_RARE = 0.07  # Five results on one side of their predictions are just this rare.
_SHARE_OF_GAIN = 0.5


@dataclass(frozen=True, eq=False)
class TargetRecord:
    """One target in the runs that had a prediction and have a result. `rows` are the table's."""

    name: str
    logarithmic: bool
    rounds: np.ndarray
    rows: np.ndarray
    measured: np.ndarray
    predicted: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def about_far_results(self, runs: np.ndarray, among: np.ndarray) -> list[Message]:
        """Results `among` these rows that may be mistyped. `runs` has each run's row."""
        values = np.array([self.measured, self.predicted, self.low, self.high])
        measured, predicted, low, high = np.log(np.maximum(values, 1e-300)) if self.logarithmic else values
        errors, reach = measured - predicted, WILD * np.maximum(high - predicted, predicted - low)
        far = np.abs(errors) > reach
        for round in np.unique(self.rounds):  # An error that a whole round shares is the model's, not a typist's.
            if (own := self.rounds == round).sum() >= _FEWEST_TO_SHARE:
                shared = np.median(errors[own])
                far[own] &= np.abs(errors[own] - shared) > reach[own] + abs(shared)
        results = [
            phrase(
                "{value} in {place} (predicted {predicted})",
                value=self.measured[each],
                place=place_of(self.rows[each], runs),
                predicted=self.predicted[each],
            )
            for each in np.flatnonzero(far & np.isin(self.rows, among))
        ]
        warning = phrase(
            "Check “{name}” for typing errors. Far from the prediction: {results}.", name=self.name, results=results
        )
        return [warning] if results else []

    def describe(self, round: int) -> Message:
        own = self.rounds == round
        errors = (self.measured - self.predicted)[own]
        outside = int(((self.measured < self.low) | (self.measured > self.high))[own].sum())
        count = len(errors)
        one_sided = abs(np.sign(errors).sum()) == count and 2 * 0.5**count < _RARE
        size = float(f"{np.abs(errors).mean():.3g}")
        if not one_sided:
            errs = phrase("the results differed from their predictions by {size} on average", size=size)
        elif errors[0] < 0:
            errs = phrase(
                "all {count} results were below their predictions, by {size} on average", count=count, size=size
            )
        else:
            errs = phrase(
                "all {count} results were above their predictions, by {size} on average", count=count, size=size
            )
        if np.isnan(self.low[own]).all():
            return phrase("Round {round}, “{name}”: {errors}.", round=round, name=self.name, errors=errs)
        return phrase(
            "Round {round}, “{name}”: {errors}. Within their 90% intervals: {inside} of {count}.",
            round=round,
            name=self.name,
            errors=errs,
            inside=count - outside,
            count=count,
        )


@dataclass(frozen=True, eq=False)
class Progression:
    """The leading goal's value in each measured row, and the place among those of the best up to each of `ends`."""

    name: str
    rows: np.ndarray
    rounds: np.ndarray
    values: np.ndarray
    qualifies: np.ndarray
    ends: np.ndarray
    best: np.ndarray
    place: Message  # of the best of all
    unit: str = ""
    control: tuple[Message, bool] | None = None  # whether the gain is due to the factors, and False if in doubt

    def describe(self) -> Message:
        first, last = self.best[0], self.best[-1]
        facts = {"name": self.name, "value": self.values[last], "place": self.place}
        if not self.qualifies[last]:
            return phrase("No run meets every limit yet. The closest is {place}, with {name} = {value}.", **facts)
        if self.rounds[last] == self.ends[0]:
            return phrase("The best so far is {name} = {value}, in {place}, from the initial data.", **facts)
        facts["round"] = self.rounds[last]
        if not self.qualifies[first]:
            return phrase("The best so far is {name} = {value}, in {place}, from round {round}.", **facts)
        return phrase(
            "The best so far is {name} = {value}, in {place}, from round {round}. At the start it was {start}.",
            **facts,
            start=self.values[first],
        )


@dataclass(frozen=True, eq=False)
class Review:
    """`chance` is that of a real gain from another round, or NaN where the `outlook` says why there is none to give.

    `drifted` names the targets whose last round broke the model's promise. `doubts` are about single results.
    """

    comparisons: tuple[TargetRecord, ...]
    progression: Progression | None
    chance: float
    outlook: Message
    drifted: tuple[str, ...] = ()
    doubts: tuple[Message, ...] = ()

    @property
    def control(self) -> tuple[Message, bool] | None:
        return self.progression.control if self.progression else None

    @property
    def latest(self) -> list[tuple[Message, bool]]:
        """Each target's last round, and whether it kept the promise. The disappointments come first."""
        pairs = ((each.describe(each.rounds.max()), each.name not in self.drifted) for each in self.comparisons)
        return sorted([*((doubt, False) for doubt in self.doubts), *pairs], key=lambda pair: pair[1])

    def lines(self) -> list[Message]:
        best = [self.progression.describe()] if self.progression else []
        rounds = (each.describe(round) for each in self.comparisons for round in np.unique(each.rounds))
        return [self.outlook, *best, *(self.control or ())[:1], *self.doubts, *rounds]


def review(
    context: AnalysisContext,
    constraints: Constraints,
    table: Table,
    excluded: Collection[int],
    batches: Sequence[Batch],
    progress: Progress = no_progress,
) -> Review:
    """`table` is the project's, in the run's names for the columns. It may have results that the run has not seen."""
    rows = located(batches, table)
    rows[np.isin(rows, list(excluded))] = NO_ROW
    rounds = np.full(table.rows, PLAN_ROUND)
    rounds[rows[rows != NO_ROW]] = joined(batches, "round")[rows != NO_ROW]
    answers = answers_of(table, context.model.targets)
    comparisons = target_records(context.model.targets, answers, batches, rows)
    reviewed = partial(Review, comparisons, drifted=_drifted(context.run, table, comparisons))
    problem = OptimizationProblem(context, constraints)
    if not problem.has_goals:
        return reviewed(None, np.nan, phrase("Set a goal to see whether another round is worthwhile."))
    included = np.delete(np.arange(table.rows), list(excluded))
    progression = _progression(problem, table, answers, included, rounds, rows)
    if progression:  # Earlier surprises are history, unless one still counts as the best.
        noted = np.append(np.flatnonzero(rounds == rounds.max()), progression.rows[progression.best[-1]])
        doubts = tuple(doubt for each in comparisons for doubt in each.about_far_results(rows, noted))
        reviewed = partial(reviewed, doubts=doubts)
    same_texts = all(table[t.name].unread == context.table[t.name].unread for t in context.model.targets)
    if not (same_texts and np.array_equal(answers, context.run.answers, equal_nan=True)):
        outlook = phrase("Train on the new results to see whether another round is worthwhile.")
        return reviewed(progression, np.nan, outlook)
    chance = chance_of_gain(context, constraints, USUAL_ROUND, progress)
    return reviewed(progression, chance, _outlook(chance, problem.weak_targets))


def target_records(
    targets: Sequence[Variable], answers: np.ndarray, batches: Sequence[Batch], rows: np.ndarray
) -> tuple[TargetRecord, ...]:
    """`answers` are the table's, and `rows` has each run's row in it."""
    records, rounds = [], joined(batches, "round")
    for target, values in zip(targets, answers.T, strict=False):
        promised = np.array([joined(batches, part, target.name) for part in ("predicted", "low", "high")], float)
        known = (rows != NO_ROW) & np.isfinite(promised[0] + values[rows])
        if known.any():
            own = rows[known]
            records.append(
                TargetRecord(target.name, target.logarithmic, rounds[known], own, values[own], *promised[:, known])
            )
    return tuple(records)


def _drifted(run: Run, table: Table, records: Sequence[TargetRecord]) -> tuple[str, ...]:
    """By the tests of the check of new rows, so that the two agree, but on the predictions that were made then."""
    names = [target.name for target in run.model.targets]
    values = np.full((4, table.rows, len(names)), np.nan)
    for record in records:
        last = (record.rounds == record.rounds.max()) & ~np.isnan(record.low)
        own = np.array([record.measured, record.predicted, record.low, record.high])
        values[:, record.rows[last], names.index(record.name)] = own[:, last]
    if not len(rows := np.flatnonzero(~np.isnan(values[0]).all(axis=1))):
        return ()
    table, (answers, outputs, low, high) = table.take(rows), values[:, rows]
    today = run.model.prediction(run.model.derived.read(table, read_cells=False).values)
    checks = check_targets(
        run, table, replace(today, outputs=outputs, low=low, high=high), answers, np.arange(len(rows))
    )
    return tuple(check.target.name for check in checks if check.status == "drifted")


def _progression(
    problem: OptimizationProblem,
    table: Table,
    answers: np.ndarray,
    rows: np.ndarray,
    rounds: np.ndarray,
    runs: np.ndarray,
) -> Progression | None:
    """Rows are ranked as for the best measured run: by the limits first, and then by the aims."""
    raw = problem.context.model.derived.read(table.take(rows), read_cells=False).values
    results, miss, cost = standing(problem, table, answers, rows, raw)
    usable = problem.region.admits(raw) & ~np.isnan(miss + cost) & ~np.isnan(results).all(axis=1)
    usable &= ~np.isnan(raw).all(axis=1)  # Such as a line with the specification.
    if not usable.any():
        return None
    rows, raw, results, miss, cost = (each[usable] for each in (rows, raw, results, miss, cost))
    if aim := max(problem.objectives, key=lambda objective: objective.goal.weight, default=None):
        name, quantity = aim.goal.name, aim.quantity
    else:
        name, quantity = next((limit.name, limit.quantity) for limit in problem.limits.values())
    ranking, ends = np.lexsort((rounds[rows], cost, miss)), np.unique(rounds[rows])
    best = np.array([ranking[(rounds[rows][ranking] <= end).argmax()] for end in ends])
    values = quantity.value(raw, results)
    progression = Progression(
        name,
        rows,
        rounds[rows],
        values,
        miss == 0,
        ends,
        best,
        place_of(rows[best[-1]], runs),
        problem.context.unit_of(name),
    )
    return (
        replace(progression, control=_about_control(progression, raw, runs)) if len(quantity.responses) else progression
    )


def _about_control(progression: Progression, raw: np.ndarray, runs: np.ndarray) -> tuple[Message, bool] | None:
    """Whether the gain may be a change between rounds, and False if it looks so. `raw` is of the progression's rows.

    Later rounds crowd into new places, so a model credits such a change to the factors. Only a repeat can tell.
    """
    first, last = progression.best[[0, -1]]
    rounds, values = progression.rounds, progression.values
    if rounds[last] == rounds[first] or values[last] == values[first]:
        return None
    earlier = np.flatnonzero(rounds == rounds[first])
    for repeat in np.argsort(rounds, kind="stable")[: len(earlier) - 1 : -1]:
        if len(same := earlier[(raw[earlier] == raw[repeat]).all(axis=1)]):
            before = values[same].mean()
            facts = phrase(
                "In round {round}, a repeat of {place} gave {name} = {value}, against {before} at the start.",
                round=rounds[repeat],
                place=place_of(progression.rows[same[0]], runs),
                name=progression.name,
                value=values[repeat],
                before=before,
            )
            if (values[repeat] - before) / (values[last] - values[first]) < _SHARE_OF_GAIN:
                return facts, True
            return phrase(
                "{facts} So much of the gain may be scatter, or come from a change of materials or equipment.",
                facts=facts,
            ), False
    return phrase(
        "A change of materials or equipment between rounds would also look like a gain. To rule that out, repeat "
        "{place}, and add it to the sheet as a new line without a number.",
        place=place_of(progression.rows[first], runs),
    ), True


def _outlook(chance: float, weak_targets: Sequence[str]) -> Message:
    """In words alone: the chance ranks the cases well, but as a number it is on the hopeful side."""
    if weak_targets:
        return phrase(
            "It is too early to tell whether another round is worthwhile: no reliable relationship has been found for "
            "{names} yet. More runs, or wider ranges, may reveal one.",
            names=weak_targets,
        )
    if chance >= LIKELY:
        return phrase(
            "Another round is probably worthwhile: {count} more [run|runs] should beat the best so far by more than "
            "the scatter.",
            count=USUAL_ROUND,
        )
    if chance >= UNLIKELY:
        return phrase(
            "Another round may be worthwhile: {count} more [run|runs] could beat the best so far by more than the "
            "scatter.",
            count=USUAL_ROUND,
        )
    return phrase("Another round is probably not worthwhile within these ranges. Confirm the best recipe instead.")

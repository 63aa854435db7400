"""Compares a run's predictions of new rows with their answers, and with what its held-out rows promised."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import subsample
from bpdesk.data.table import Table
from bpdesk.data.variables import name_cells, raw_values
from bpdesk.model.monitoring import evidence, new_rows
from bpdesk.model.monitoring.evidence import Errors, Promise
from bpdesk.model.monitoring.result import DriftCheck, Status, TargetCheck
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.predictor.scales import on_scale, slopes
from bpdesk.model.run import Run
from bpdesk.model.uncertainty.intervals import DEVIATIONS
from bpdesk.model.validation.dependence import Dependence
from bpdesk.model.validation.row_sets import row_sets
from bpdesk.model.validation.sentences import describe_error
from bpdesk.model.validation.significance import effective_cases
from bpdesk.model.validation.verdict import factor_of

# On fewer independent cases a shift of one RMSE would be missed more often than not.
FEWEST_CASES = 8
_SORTED = 0.8  # The correlation of the answers with their place in the file.
_UNSEEN_CLASS = -2
# The share wrong under cross-validation varies more than a count would, since each row also trains the other folds.
_WORTH_OF_A_CASE = 0.5
_NOTEWORTHY = 1.5  # An error this many times the promise is not passed over, though chance may explain it.


@dataclass(frozen=True, eq=False)
class _Comparison:
    """The `rows` of `table` are those to judge, oldest first."""

    run: Run
    table: Table
    prediction: Prediction
    rows: np.ndarray
    timed: bool
    tests: int

    @cached_property
    def dependence(self) -> Dependence:
        return new_rows.dependence_of(self.run)

    @cached_property
    def units(self) -> np.ndarray:
        """For every row of the table."""
        units = np.zeros(self.table.rows, dtype=int)
        units[self.rows] = new_rows.units_of(self.run, self.dependence, self.table, self.prediction.raw, self.rows)
        return units

    def excuses(self, rows: np.ndarray, errors: Errors) -> bool:
        """Crowded rows share the model's own error there, so their bias is no drift while they keep the promise."""
        return _rms(errors.scaled) <= 1 and new_rows.are_crowded(self.run, self.prediction.raw[rows])

    @cached_property
    def held_out(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows behind the promise, their outputs, and their units."""
        sets = {each.key: each for each in row_sets(self.run)}
        chosen = next(sets[key] for key in ("cross_validation", "test", "validation", "training") if key in sets)
        some = subsample(np.arange(len(chosen.rows)))
        units = np.arange(self.run.table.rows) + self.run.table.rows
        known = self.run.other_reading and self.run.settings.predict_for == "known"
        units[self.dependence.rows] = self.dependence.cases.units if known else self.dependence.units
        return chosen.rows[some], chosen.predicted[some], units[chosen.rows[some]]

    def stated(self, index: int, measured: float) -> float:
        """The verdict's error, which the user has seen, or else the `measured` one."""
        targets = self.run.verdict.targets
        return targets[index].scores[0].error if targets and targets[index].scores else measured


def check_new_rows(run: Run, table: Table, prediction: Prediction) -> DriftCheck | None:
    """Of a table in the model's units, and its `prediction`. None without answers, or without a promise."""
    answers = _answers(run, table)
    answered = ~np.isnan(answers)
    if not answered.any() or run.outcome.given:
        return None
    coded = answers == np.arange(len(run.model.output_names)) if run.model.coding else answers
    learnt = new_rows.already_among(run, new_rows.learnt_rows(run), prediction.raw, coded) & answered.any(axis=1)
    rows = np.flatnonzero(answered.any(axis=1) & ~learnt)
    notes = []
    if learnt.any():
        notes.append(
            phrase(
                "{count} [row was|rows were] used to train the model. Such rows are not checked, and make any score "
                "look too good.",
                count=int(learnt.sum()),
            )
        )
    if not len(rows):
        return DriftCheck((), tuple(notes))
    rows, clock = new_rows.in_time(run, table, rows)
    checks = check_targets(run, table, prediction, answers, rows, timed=clock is not None)
    known = new_rows.already_among(run, np.arange(run.table.rows), prediction.raw, coded)
    return DriftCheck.of(checks, tuple(notes), clock, rows[~known[rows]])


def check_targets(
    run: Run, table: Table, prediction: Prediction, answers: np.ndarray, rows: np.ndarray, timed: bool = False
) -> list[TargetCheck]:
    """Each target that has `answers` in these `rows`, oldest first, which were predicted before they were learnt."""
    targets = np.flatnonzero(~np.isnan(answers[rows]).all(axis=0)).tolist()
    run = new_rows.as_read_for(run, prediction.raw[rows])
    comparison = _Comparison(run, table, prediction, rows, timed, len(targets))
    check = _check_classes if run.model.coding else _check_numbers
    return [check(comparison, index, answers[:, index]) for index in targets]


def _answers(run: Run, table: Table) -> np.ndarray:
    answers = np.full((table.rows, len(run.model.targets)), np.nan)
    for index, target in enumerate(run.model.targets):
        if column := table.find(target.name):
            answers[:, index], unknown = raw_values(column, target)
            if run.model.coding:
                answers[unknown, index] = _UNSEEN_CLASS
    return np.where(np.isinf(answers), np.nan, answers)


def _check_numbers(comparison: _Comparison, index: int, answers: np.ndarray) -> TargetCheck:
    prediction, target = comparison.prediction, comparison.run.model.targets[index]
    rows = comparison.rows[~np.isnan(answers[comparison.rows])]
    values = [answers[rows], *(each[rows, index] for each in (prediction.outputs, prediction.low, prediction.high))]
    actual, predicted, low, high = (on_scale(each[:, None], [target])[:, 0] for each in values)
    # At a declared limit one side of the interval is cut off, so the other gives its width.
    widths = np.maximum(np.maximum(high - predicted, predicted - low), 1e-300)
    misses = np.nan_to_num(actual - predicted, nan=-evidence.WILD * 2 * widths.max())  # Zero, on a log scale.
    errors = Errors(np.clip(DEVIATIONS * misses / widths, -1e6, 1e6), comparison.units[rows])
    promise, promised = _promise(comparison, index)

    latest = 0
    leaning = evidence.is_biased(errors, promise, comparison.tests)
    biased = leaning and not comparison.excuses(rows, errors)
    scattered = evidence.is_scattered(errors, promise, comparison.tests)
    if not biased and (comparison.timed or not _is_sorted(values[0])):
        latest = evidence.biased_latest(errors, promise, comparison.tests)
        if latest and comparison.excuses(rows[-latest:], errors.latest(latest)):
            latest = 0
    within = ~prediction.extrapolation[rows]
    status = _status(biased or scattered or latest > 0, errors.units[within])
    # Outside the data nothing was promised but the wider interval, and one wild result would decide an RMSE.
    wild = errors.beyond(evidence.WILD) & within
    judged = within & ~wild if status == "holds" else np.ones(len(rows), dtype=bool)
    error, bias = _rms(misses[judged]), -float(misses[judged].mean())
    outside = errors.beyond(1)[judged]
    facts = phrase(
        "{error} against the expected {promised}; of {rows} [result|results], {outside} [lies|lie] outside the 90% "
        "interval",
        error=describe_error(error, target),
        promised=factor_of(promised) if target.logarithmic else float(f"{promised:.3g}"),
        outside=int(outside.sum()),
        rows=len(outside),
    )
    if latest:
        shift = _shift(-float(misses[-latest:].mean()), target.logarithmic)
        facts = phrase(
            "the latest {count} results are {shift}. In all: {facts}", count=latest, shift=shift, facts=facts
        )
    elif biased or (status != "holds" and abs(bias) > max(promised, error / 2**0.5)):
        facts = phrase("the results are {shift}; {facts}", shift=_shift(bias, target.logarithmic), facts=facts)
    notes = list(_doubts(comparison, index, status, error, promised))
    if status == "holds" and leaning:
        notes.append(
            phrase(
                "The results are {shift}. These rows cover a small part of the data, so that may be the model's own "
                "error there, or a small change. Add them to the data to correct it.",
                shift=_shift(bias, target.logarithmic),
            )
        )
    if status == "holds" and wild.any():
        cells = name_cells(comparison.table, target.name, np.sort(rows[wild]))
        notes.append(phrase("Far from their predictions, and not counted above: {cells}. Check those.", cells=cells))
    if not within.all():
        notes.append(
            phrase(
                "{count} [row is|rows are] outside the training data, where lower accuracy is expected ({error}).",
                count=int((~within).sum()),
                error=describe_error(_rms(misses[~within]), target),
            )
        )
    sentence = _sentence(status, target.name, facts, errors.units[within])
    coverage = 1 - float(outside.mean())
    actual, predicted, low, high = values
    return TargetCheck(
        target, status, sentence, tuple(notes), rows, actual, predicted, low, high, error, promised, bias, coverage
    )


def _promise(comparison: _Comparison, index: int) -> tuple[Promise, float]:
    run, targets = comparison.run, comparison.run.model.targets
    rows, outputs, units = comparison.held_out
    misses = (on_scale(run.answers[rows], targets) - on_scale(outputs, targets))[:, index]
    spread = (run.model.spread(run.raw(rows), outputs) / slopes(outputs, targets))[:, index]
    known = np.isfinite(misses) & (spread > 0)
    if not known.any():
        return Promise(0.0, 1.0), comparison.stated(index, math.nan)
    scaled = misses[known] / spread[known]
    cases = effective_cases(scaled, np.unique(units[known], return_inverse=True)[1])
    return Promise(float(scaled.mean()), cases), comparison.stated(index, _rms(misses[known]))


def _check_classes(comparison: _Comparison, index: int, answers: np.ndarray) -> TargetCheck:
    """Each class is held to its own share of misses, so a batch that is rich in a hard class is no drift."""
    run, rows, target = comparison.run, comparison.rows, comparison.run.model.targets[index]
    assert comparison.prediction.classes is not None
    actual, predicted = answers[rows].astype(int), comparison.prediction.classes[rows]
    wrong, units = actual != predicted, comparison.units[rows]
    held, outputs, held_units = comparison.held_out
    held_actual = run.answers[held].argmax(axis=1)
    held_wrong = run.model.classes(outputs) != held_actual
    counts = np.bincount(held_actual, minlength=len(target.levels))
    cases = _WORTH_OF_A_CASE * counts * len(np.unique(held_units)) / len(held) + 1
    # Half a miss and half a hit are added (Jeffreys' prior), since a class with no miss so far is not infallible.
    shares = (np.bincount(held_actual, held_wrong, len(counts)) / np.maximum(counts, 1) * (cases - 1) + 0.5) / cases
    seen = actual >= 0
    mix = np.bincount(actual[seen], minlength=len(counts)) / max(seen.sum(), 1) if seen.any() else counts / len(held)
    promised = float(mix @ shares)
    present = np.unique(actual[seen]).tolist()
    failing = [
        code
        for code in present
        if evidence.too_often(wrong[actual == code], units[actual == code], shares[code], cases[code], len(present) / 2)
    ]
    in_all = evidence.too_often(wrong, units, promised, 1 / float(mix**2 @ (1 / cases)))
    status = _status(bool(failing) or in_all, units)
    facts = phrase(
        "{wrong} of {rows} misclassified, against an expected {promised}%",
        wrong=int(wrong.sum()),
        rows=len(rows),
        promised=round(100 * promised),
    )
    if failing and not in_all:  # The count of all the rows would seem to deny the verdict.
        facts = phrase("it misses too many of {levels}", levels=[target.levels[code] for code in failing])
    notes = list(_doubts(comparison, index, status, float(wrong.mean()), promised))
    notes += [
        phrase(
            "Of {count} [row|rows] of “{level}”, {missed} [was|were] missed, against an expected {promised}%.",
            count=int((actual == code).sum()),
            level=target.levels[code],
            missed=int(wrong[actual == code].sum()),
            promised=round(100 * shares[code]),
        )
        for code in failing
    ]
    if not seen.all():
        cells = name_cells(comparison.table, target.name, np.sort(rows[~seen]))
        notes.append(phrase("Results that are not one of the model's classes count as errors: {cells}.", cells=cells))
    sentence = _sentence(status, target.name, facts, units)
    none = np.full(len(rows), np.nan)
    return TargetCheck(
        target, status, sentence, tuple(notes), rows, actual, predicted, none, none, wrong.mean(), promised
    )


def _status(drifted: bool, units: np.ndarray) -> Status:
    if drifted:
        return "drifted"
    return "holds" if len(np.unique(units)) >= FEWEST_CASES else "too_few_rows"


def _sentence(status: Status, name: str, facts: Message, units: np.ndarray) -> Message:
    if status == "drifted":
        return phrase("The model is no longer valid for “{name}”: {facts}.", name=name, facts=facts)
    if status == "holds":
        return phrase("The model is still valid for “{name}”: {facts}.", name=name, facts=facts)
    return phrase(
        "There are too few rows to judge “{name}”: that takes {needed} independent cases within the data range, and "
        "these rows have {cases}. So far: {facts}.",
        name=name,
        needed=FEWEST_CASES,
        cases=len(np.unique(units)),
        facts=facts,
    )


def _doubts(comparison: _Comparison, index: int, status: Status, error: float, promised: float) -> Iterator[Message]:
    """What “holds” alone would leave unsaid."""
    if status != "holds":
        return
    verdicts = comparison.run.verdict.targets
    if verdicts and verdicts[index].grade == "unusable":
        yield phrase("That is not good news: the model was graded unusable, and is no better now.")
    elif error > _NOTEWORTHY * promised:
        yield phrase("The error is higher than expected, but not significantly. Check again with more rows.")


def _shift(bias: float, logarithmic: bool) -> Message:
    size = f"{abs(100 * math.expm1(min(-bias, 50))):.3g}%" if logarithmic else float(f"{abs(bias):.3g}")
    if bias > 0:
        return phrase("{size} below their predictions on average", size=size)
    return phrase("{size} above their predictions on average", size=size)


def _is_sorted(answers: np.ndarray) -> bool:
    """In a file that is sorted by its answers, the last rows lie to one side of their predictions by nature."""
    ranks = np.argsort(np.argsort(answers, kind="stable"))
    return len(answers) > 1 and abs(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1]) > _SORTED


def _rms(values: np.ndarray) -> float:
    return math.sqrt(np.mean(values**2))

"""From a trained model to a run: its training domain and intervals, and after cross-validation its verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split, subsample
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.run import FoldModel, Reading, Run
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.pool import result_of
from bpdesk.model.uncertainty.calibration import fit_temperature
from bpdesk.model.uncertainty.disagreement import with_disagreement_limits
from bpdesk.model.uncertainty.extrapolation import TrainingDomain, fit_domain
from bpdesk.model.uncertainty.intervals import Band, Intervals, fit_bands
from bpdesk.model.uncertainty.target_domains import with_missing_regions, with_target_domains
from bpdesk.model.validation import findings
from bpdesk.model.validation.advice import next_steps
from bpdesk.model.validation.baselines import Baselines
from bpdesk.model.validation.folds import Fold, make_partition
from bpdesk.model.validation.metrics import column_means
from bpdesk.model.validation.readings import known_mixes, with_other, wording_of
from bpdesk.model.validation.scoring import HeldOut, judge
from bpdesk.model.validation.shifts import Shift, about_shift, find_shifts
from bpdesk.model.validation.verdict import UNCHECKED, Verdict

_FEWEST_CALIBRATION_ROWS = 9
_FEWEST_ROWS_FOR_TEMPERATURE = 30
_MOST_CALIBRATION_ROWS = 10_000
_ROWS_PER_WEIGHT_TO_TRUST = 4
_HARDER = 1.15  # In squared error.
_KEYS: tuple[Literal["new", "known"], ...] = ("new", "known")
_NEVER_TRIED = Message(
    "unchecked.never_tried",
    "This network has not been tested on unseen rows, so its scores say nothing about new ones.",
)
_STOPPED_EARLY = Message(
    "unchecked.stopped",
    "Auto was stopped before it could check this model, so its accuracy and its intervals are not known.",
)
_ROUGH_INTERVALS = Message(
    "rough_intervals",
    "Too few rows were held out to calibrate the intervals, so they are only an estimate. Check the network to "
    "calibrate them.",
)


def plain_run(problem: Problem, model: Model, outcome: Outcome, history: History) -> Run:
    """A run with no verdict yet, whose model works on the user's own table."""
    return Run(
        table=problem.table,
        roles=problem.roles,
        settings=problem.settings,
        model=model,
        model_table=problem.table,
        model_roles=problem.roles,
        outcome=outcome,
        history=history,
        split=problem.split,
        predicted=model.predict_raw(problem.raw),
        notes=problem.notes,
    )


def unchecked_run(problem: Problem, model: Model, outcome: Outcome, history: History) -> Run:
    """A run that was not cross-validated. It is calibrated on the validation rows, and never on the test rows."""
    training, validation = problem.rows(Split.TRAINING), problem.rows(Split.VALIDATION)
    if model.coding == "softmax" and len(validation) >= _FEWEST_ROWS_FOR_TEMPERATURE:
        outputs = model.predict_raw(problem.raw[validation])
        temperature = fit_temperature(outputs, problem.answers[validation], problem.settings.balances_classes)
        model = replace(model, temperature=temperature)
    run = plain_run(problem, model, outcome, history)
    model, domain = _with_domains(problem, model)
    intervals = None
    notes = list(findings.too_many_weights(problem, model))
    if not problem.classifies and len(validation) >= _FEWEST_CALIBRATION_ROWS:
        intervals = Intervals(_bands(problem, domain, [Fold(training, validation)], run.predicted))
    elif not problem.classifies:
        intervals = _estimated_intervals(problem, domain, run)
        notes.append(_ROUGH_INTERVALS)
    headline = UNCHECKED if len(validation) or len(problem.rows(Split.TEST)) else _NEVER_TRIED
    if problem.settings.algorithm == "auto":
        headline = _STOPPED_EARLY
        notes.clear()
    found = (*findings.caveats(problem), *findings.about_typos(problem, run.predicted), *notes)
    verdict = Verdict(findings=found, suspect_rows=_with_typos(problem, ())).headed(headline)
    return replace(run, model=replace(model, intervals=intervals), verdict=verdict)


def checked_run(problem: Problem, run: Run, models: Sequence[Model], held_outs: Sequence[HeldOut]) -> Run:
    """The run after cross-validation, read for new groups.

    The cautious `held_outs` come first, and their folds made `models`.
    """
    cautious, *familiar = held_outs
    if familiar and not _differ(problem, cautious, familiar[0]):
        familiar.clear()
    fold_models = tuple(FoldModel(f.held, model) for f, model in zip(cautious.partition.folds, models, strict=True))
    model, domain = _with_domains(problem, run.model)
    run = replace(run, model=model, fold_models=fold_models)
    held_outs = [cautious, *familiar]
    intervals: list[Intervals | None] = [None] * len(held_outs)
    shifts = find_shifts(problem, cautious.network)
    if not problem.classifies:
        bands = [_bands(problem, domain, each.partition.folds, each.network, shifts=shifts) for each in held_outs]
        mixes = known_mixes(problem, cautious.partition) if familiar else None
        intervals = [Intervals(bands[1], mixes, bands[0]) if mixes else Intervals(own) for own in bands]
    run = replace(run, model=replace(run.model, intervals=intervals[0]), cross_validated=cautious.network)
    verdicts = _verdicts(problem, run, held_outs, shifts)
    other = Reading(verdicts[1], familiar[0].network, intervals[1]) if familiar else None
    run = replace(run, verdict=verdicts[0], other_reading=other, settings=run.settings.changed(predict_for="new"))
    return with_disagreement_limits(run)


def _differ(problem: Problem, cautious: HeldOut, familiar: HeldOut) -> bool:
    """Whether a new group is clearly harder to predict than a known one, so that the question is worth asking."""
    new, known = (
        column_means(problem.errors(each.partition.held, each.network[each.partition.held]) ** 2)
        for each in (cautious, familiar)
    )
    return bool(np.any(new.sum() > _HARDER * known.sum() if problem.classifies else new > _HARDER * known))


def _verdicts(problem: Problem, run: Run, held_outs: list[HeldOut], shifts: list[Shift | None]) -> list[Verdict]:
    """One for each reading."""
    partition = held_outs[0].partition
    wording = wording_of(problem, partition)
    caveats = findings.caveats(problem)
    caveats += [about_shift(problem, at, shift) for at, shift in enumerate(shifts) if shift]
    cases = (wording.new, wording.known)
    readings = [
        [
            judge(problem, held_out, index, own_cases, findings.is_doubted(target.name, caveats))
            for index, target in enumerate(problem.targets)
        ]
        for held_out, own_cases in zip(held_outs, cases, strict=False)
    ]
    floors = findings.noise_floors(problem, readings[-1])
    readings = [
        [
            replace(each, noise_floor=floor, shift=shift.error if shift else 0.0)
            for each, floor, shift in zip(own, floors, shifts, strict=True)
        ]
        for own in readings
    ]
    question = None
    if len(readings) > 1:
        question = wording.question
        new, known = ([replace(each, reading=key) for each in own] for own, key in zip(readings, _KEYS, strict=True))
        readings = [
            [with_other(*each, wording.known) for each in zip(new, known, problem.targets, strict=True)],
            [with_other(*each, wording.new) for each in zip(known, new, problem.targets, strict=True)],
        ]
    # A row is suspect only if its own group could not explain it either.
    suspects, suspect_rows = findings.suspects(problem, run.model, held_outs[-1], readings[-1])
    missing_input = list(findings.about_missing_input(problem))
    # Such a caveat says what to do next, and other advice would rest on the wrong cells.
    miscoded = any(caveat.code in ("sentinel", "mixed_units", "written_once") for caveat in caveats)
    auto = problem.settings.algorithm == "auto"
    verdicts = []
    for held_out, targets in zip(held_outs, readings, strict=True):
        found = [
            *caveats,
            *findings.about_typos(problem, run.predicted, targets),
            *(() if miscoded else next_steps(held_out.partition, targets, len(problem.inputs), auto)),
            *([findings.about_groups(question.text)] if question else []),
            *findings.about_drift(problem, held_out, targets),
            *findings.too_many_weights(problem, run.model),
            *findings.memorising(problem, run.predicted, readings[-1]),
            *findings.about_noise(targets),
            *missing_input,
            *suspects,
        ]
        verdict = Verdict.of(targets, held_out.partition.description, found)
        verdicts.append(replace(verdict, suspect_rows=_with_typos(problem, suspect_rows), question=question))
    return verdicts


def _with_typos(problem: Problem, rows: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({*rows, *(row for own in problem.typos for row in own.tolist())}))


def _with_domains(problem: Problem, model: Model) -> tuple[Model, TrainingDomain]:
    rows = problem.rows(Split.TRAINING)
    units = problem.dependence.among(rows).units
    domain = fit_domain(problem.raw, rows, problem.inputs, units)
    model = with_target_domains(replace(model, domain=domain), problem.raw, problem.answers, rows, units)
    return with_missing_regions(model, problem.table, problem.roles, problem.split), domain


def _bands(
    problem: Problem,
    domain: TrainingDomain,
    folds: Sequence[Fold],
    outputs: np.ndarray,
    errors: np.ndarray | None = None,
    shifts: Sequence[Shift | None] = (),
) -> tuple[Band, ...]:
    """Each target's interval, from the `outputs` for the folds' held rows. `errors` may stand in for the real ones."""
    held = [subsample(fold.held, _MOST_CALIBRATION_ROWS) for fold in folds]
    seen = [subsample(fold.training) for fold in folds]
    gaps = [domain.gaps_to(problem.raw[training], problem.raw[rows]) for training, rows in zip(seen, held, strict=True)]
    rows = np.concatenate(held)
    deviations = np.nanstd(on_scale(problem.answers[problem.rows(Split.TRAINING)], problem.targets), axis=0)
    own = problem.errors(rows, outputs[rows]) if errors is None else errors[rows]
    for target, shift in enumerate(shifts):
        if shift:  # New rows are likely to err as the latest do.
            own[~np.isin(rows, shift.latest), target] += shift.step
    units = problem.dependence.units[np.searchsorted(problem.dependence.rows, rows)]
    return fit_bands(own, on_scale(outputs[rows], problem.targets), np.concatenate(gaps), deviations, units)


def _estimated_intervals(problem: Problem, domain: TrainingDomain, run: Run) -> Intervals:
    """Stand-ins for held-out errors, where there are too few real ones.

    With many rows to a weight, the training errors are only a little too small (Akaike's final prediction error).
    Otherwise they may be mere memory, and the held-out errors of the better simple fit are added to them.
    """
    partition = make_partition(problem)
    every_row = np.arange(len(problem.raw))
    errors = problem.errors(every_row, run.predicted)
    rows = len(problem.rows(Split.TRAINING))
    weights = run.model.parts[0].stack.architecture.weight_count / len(problem.targets)
    if rows >= _ROWS_PER_WEIGHT_TO_TRUST * weights:
        errors *= ((rows + weights) / (rows - weights)) ** 0.5
    else:
        simple = problem.errors(every_row, np.array(list(result_of(Baselines(problem, partition)).values())))
        best = np.nansum(simple**2, axis=1).argmin(axis=0)
        errors = np.hypot(errors, simple[best, :, np.arange(len(best))].T)
    return Intervals(_bands(problem, domain, partition.folds, run.predicted, errors))

"""From a trained model to a run: its support and intervals, and after cross-validation its verdict."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.checks import giveaways, sentinels
from bpdesk.data.splits import Split, row_units, subsample
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.run import FoldModel, Run
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.pool import result_of
from bpdesk.model.uncertainty.calibration import fit_temperature
from bpdesk.model.uncertainty.extrapolation import TrainingDomain, fit_domain
from bpdesk.model.uncertainty.intervals import Band, Intervals, fit_bands
from bpdesk.model.validation import findings
from bpdesk.model.validation.baselines import SimpleFits
from bpdesk.model.validation.dependence import Mixes
from bpdesk.model.validation.folds import Fold, make_folds
from bpdesk.model.validation.judging import HeldOut, judge, with_new_mix
from bpdesk.model.validation.verdict import UNCHECKED, Verdict

_FEWEST_CALIBRATION_ROWS = 9
_FEWEST_ROWS_FOR_TEMPERATURE = 30
_MOST_CALIBRATION_ROWS = 10_000
_ROWS_PER_WEIGHT_TO_TRUST = 4
_NEVER_TRIED = Message(
    "unchecked.never_tried", "This network has not been tried on unseen rows, so its scores say nothing about new ones."
)
_STOPPED_EARLY = Message(
    "unchecked.stopped",
    "Auto was stopped before it could check this model, so its worth and its intervals are not known.",
)
_ROUGH_INTERVALS = Message(
    "rough_intervals",
    "Too few rows were held out to calibrate the intervals, so they are only an estimate. Check the network to "
    "calibrate them.",
)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Where mixes recur, `new_mix` repeats the exercise with whole mixes held out."""

    held_out: HeldOut
    models: tuple[Model, ...]
    new_mix: HeldOut | None = None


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
    """Calibrated on the validation rows. Test rows are never used for it."""
    training, validation = problem.rows(Split.TRAINING), problem.rows(Split.VALIDATION)
    if model.coding == "softmax" and len(validation) >= _FEWEST_ROWS_FOR_TEMPERATURE:
        outputs = model.predict_raw(problem.raw[validation])
        model = replace(model, temperature=fit_temperature(outputs, problem.answers[validation]))
    run = plain_run(problem, model, outcome, history)
    domain, intervals, notes = _domain(problem, None), None, findings.too_many_weights(problem, model)
    if not problem.classifies and len(validation) >= _FEWEST_CALIBRATION_ROWS:
        intervals = Intervals(_bands(problem, domain, (Fold(training, validation),), run.predicted))
    elif not problem.classifies:
        intervals = _estimated_intervals(problem, domain, run)
        notes.append(_ROUGH_INTERVALS)
    model = replace(model, domain=domain, intervals=intervals)
    if problem.settings.algorithm == "auto":
        return replace(run, model=model, verdict=Verdict(_STOPPED_EARLY, findings=tuple(_caveats(problem))))
    headline = UNCHECKED if len(validation) or len(problem.rows(Split.TEST)) else _NEVER_TRIED
    return replace(run, model=model, verdict=Verdict(headline, findings=(*_caveats(problem), *notes)))


def checked_run(problem: Problem, run: Run, checked: CrossValidation) -> Run:
    held_out, folds = checked.held_out, checked.held_out.folding.folds
    domain, intervals = _domain(problem, held_out.folding.mixes), None
    if not problem.classifies:
        intervals = Intervals(_bands(problem, domain, folds, held_out.network))
        if checked.new_mix:
            new_mix = _bands(problem, domain, checked.new_mix.folding.folds, checked.new_mix.network)
            intervals = Intervals(intervals.bands, held_out.folding.mixes, new_mix)
    run = replace(run, model=replace(run.model, domain=domain, intervals=intervals))
    return replace(
        run,
        verdict=_verdict(problem, run, checked),
        cross_validated=held_out.network,
        fold_models=tuple(FoldModel(fold.held, model) for fold, model in zip(folds, checked.models, strict=True)),
    )


def _caveats(problem: Problem) -> list[Message]:
    return [finding.message for find in (giveaways, sentinels) for finding in find(problem.table, problem.roles)]


def _verdict(problem: Problem, run: Run, checked: CrossValidation) -> Verdict:
    held_out, rows = checked.held_out, checked.held_out.folding.held
    verdicts = []
    for target, floor in enumerate(findings.noise_floors(problem)):
        known = replace(judge(problem, held_out, target), noise_floor=floor)
        verdicts.append(with_new_mix(known, judge(problem, checked.new_mix, target)) if checked.new_mix else known)
    mixes = held_out.folding.mixes
    found = _caveats(problem)
    found += [findings.about_mixes(problem, mixes)] if mixes and checked.new_mix else []
    found += findings.too_few_to_see(problem, verdicts)
    found += findings.about_latest(problem, held_out)
    found += findings.too_many_weights(problem, run.model)
    found += findings.memorising(problem, run.predicted, verdicts)
    found += findings.about_noise(verdicts)
    spread, suspect_rows = run.model.spread(problem.raw[rows], held_out.network[rows]), set()
    for target, verdict in enumerate(verdicts):
        if verdict.has_signal and len(odd := findings.suspects(problem, held_out, target, spread)):
            found.append(findings.about_suspects(problem, held_out, target, odd))
            suspect_rows.update(odd.tolist())
    return replace(Verdict.of(verdicts, held_out.folding.description, found), suspect_rows=tuple(sorted(suspect_rows)))


def _domain(problem: Problem, mixes: Mixes | None) -> TrainingDomain:
    rows = problem.rows(Split.TRAINING)
    units = mixes.index(problem.raw[rows]) if mixes else row_units(problem.table, problem.roles, rows)
    return fit_domain(problem.raw, rows, problem.inputs, units if units.max() >= 2 else np.arange(len(rows)))


def _bands(
    problem: Problem,
    domain: TrainingDomain,
    folds: tuple[Fold, ...],
    predicted: np.ndarray,
    errors: np.ndarray | None = None,
) -> tuple[Band, ...]:
    """From the folds' held rows. `errors` may stand in for their real ones."""
    held = [subsample(fold.held, _MOST_CALIBRATION_ROWS) for fold in folds]
    gaps = [
        domain.gap(problem.raw[rows], problem.raw[subsample(fold.training)])
        for rows, fold in zip(held, folds, strict=True)
    ]
    rows, deviations = np.concatenate(held), np.nanstd(problem.answers[problem.rows(Split.TRAINING)], axis=0)
    own = predicted[rows] - problem.answers[rows] if errors is None else errors[rows]
    return fit_bands(own, predicted[rows], np.concatenate(gaps), deviations)


def _estimated_intervals(problem: Problem, domain: TrainingDomain, run: Run) -> Intervals:
    """Stand-ins for held-out errors, where there are too few real ones.

    With many rows to a weight, the training errors are only a little too small (Akaike's final prediction error).
    Otherwise they may be mere memory, and the held-out errors of the better simple fit are added to them.
    """
    folding, errors = make_folds(problem), run.predicted - problem.answers
    rows = len(problem.rows(Split.TRAINING))
    weights = run.model.parts[0].stack.architecture.weight_count / len(problem.targets)
    if rows >= _ROWS_PER_WEIGHT_TO_TRUST * weights:
        errors *= ((rows + weights) / (rows - weights)) ** 0.5
    else:
        simple = np.array(list(result_of(SimpleFits(problem, folding)).values())) - problem.answers
        best = np.nansum(simple**2, axis=1).argmin(axis=0)
        errors = np.hypot(errors, simple[best, :, np.arange(len(best))].T)
    return Intervals(_bands(problem, domain, folding.folds, run.predicted, errors))

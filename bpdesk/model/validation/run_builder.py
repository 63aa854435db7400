"""From a trained model to a run: its training domain and intervals, and after cross-validation its verdict."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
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
from bpdesk.model.validation.baselines import Baselines
from bpdesk.model.validation.dependence import Mixes
from bpdesk.model.validation.folds import Fold, make_partition
from bpdesk.model.validation.scoring import HeldOut, judge, with_new_mix
from bpdesk.model.validation.verdict import UNCHECKED, Verdict

_FEWEST_CALIBRATION_ROWS = 9
_FEWEST_ROWS_FOR_TEMPERATURE = 30
_MOST_CALIBRATION_ROWS = 10_000
_FEWEST_DOMAIN_UNITS = 3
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
        model = replace(model, temperature=fit_temperature(outputs, problem.answers[validation]))
    run = plain_run(problem, model, outcome, history)
    domain = _domain(problem, None)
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
    verdict = Verdict(headline, findings=(*findings.caveats(problem), *notes))
    return replace(run, model=replace(model, domain=domain, intervals=intervals), verdict=verdict)


def checked_run(
    problem: Problem, run: Run, models: Sequence[Model], held_out: HeldOut, new_mix: HeldOut | None = None
) -> Run:
    """The run after cross-validation, which made `models`. Where mixes recur, `new_mix` has whole mixes held out."""
    folds, mixes = held_out.partition.folds, held_out.partition.mixes
    domain = _domain(problem, mixes)
    intervals = None
    if not problem.classifies:
        intervals = Intervals(_bands(problem, domain, folds, held_out.network))
        if new_mix:
            intervals = Intervals(
                intervals.bands, mixes, _bands(problem, domain, new_mix.partition.folds, new_mix.network)
            )
    run = replace(run, model=replace(run.model, domain=domain, intervals=intervals))
    fold_models = tuple(FoldModel(fold.held, model) for fold, model in zip(folds, models, strict=True))
    verdict = _verdict(problem, run, held_out, new_mix)
    return replace(run, verdict=verdict, cross_validated=held_out.network, fold_models=fold_models)


def _verdict(problem: Problem, run: Run, held_out: HeldOut, new_mix: HeldOut | None) -> Verdict:
    partition = held_out.partition
    verdicts = []
    for target, floor in enumerate(findings.noise_floors(problem)):
        known = replace(judge(problem, held_out, target), noise_floor=floor)
        verdicts.append(with_new_mix(known, judge(problem, new_mix, target)) if new_mix else known)
    found = findings.caveats(problem)
    if partition.mixes and new_mix:
        found.append(findings.about_mixes(problem, partition.mixes))
    found += findings.too_few_to_see(problem, verdicts)
    found += findings.about_latest(problem, held_out)
    found += findings.too_many_weights(problem, run.model)
    found += findings.memorising(problem, run.predicted, verdicts)
    found += findings.about_noise(verdicts)
    found += findings.about_missing_input(problem)
    spread = run.model.spread(problem.raw[partition.held], held_out.network[partition.held])
    suspect_rows = set()
    for target, verdict in enumerate(verdicts):
        if verdict.has_signal and len(rows := findings.suspects(problem, held_out, target, spread)):
            found.append(findings.about_suspects(problem, held_out, target, rows))
            suspect_rows.update(rows.tolist())
    return replace(Verdict.of(verdicts, partition.description, found), suspect_rows=tuple(sorted(suspect_rows)))


def _domain(problem: Problem, mixes: Mixes | None) -> TrainingDomain:
    rows = problem.rows(Split.TRAINING)
    units = mixes.index(problem.raw[rows]) if mixes else row_units(problem.table, problem.roles, rows)
    enough = units.max() + 1 >= _FEWEST_DOMAIN_UNITS
    return fit_domain(problem.raw, rows, problem.inputs, units if enough else np.arange(len(rows)))


def _bands(
    problem: Problem,
    domain: TrainingDomain,
    folds: Sequence[Fold],
    outputs: np.ndarray,
    errors: np.ndarray | None = None,
) -> tuple[Band, ...]:
    """Each target's interval, from the `outputs` for the folds' held rows. `errors` may stand in for the real ones."""
    held = [subsample(fold.held, _MOST_CALIBRATION_ROWS) for fold in folds]
    seen = [subsample(fold.training) for fold in folds]
    gaps = [domain.gaps_to(problem.raw[training], problem.raw[rows]) for training, rows in zip(seen, held, strict=True)]
    rows = np.concatenate(held)
    deviations = np.nanstd(problem.answers[problem.rows(Split.TRAINING)], axis=0)
    own = outputs[rows] - problem.answers[rows] if errors is None else errors[rows]
    return fit_bands(own, outputs[rows], np.concatenate(gaps), deviations)


def _estimated_intervals(problem: Problem, domain: TrainingDomain, run: Run) -> Intervals:
    """Stand-ins for held-out errors, where there are too few real ones.

    With many rows to a weight, the training errors are only a little too small (Akaike's final prediction error).
    Otherwise they may be mere memory, and the held-out errors of the better simple fit are added to them.
    """
    partition = make_partition(problem)
    errors = run.predicted - problem.answers
    rows = len(problem.rows(Split.TRAINING))
    weights = run.model.parts[0].stack.architecture.weight_count / len(problem.targets)
    if rows >= _ROWS_PER_WEIGHT_TO_TRUST * weights:
        errors *= ((rows + weights) / (rows - weights)) ** 0.5
    else:
        simple = np.array(list(result_of(Baselines(problem, partition)).values())) - problem.answers
        best = np.nansum(simple**2, axis=1).argmin(axis=0)
        errors = np.hypot(errors, simple[best, :, np.arange(len(best))].T)
    return Intervals(_bands(problem, domain, partition.folds, run.predicted, errors))

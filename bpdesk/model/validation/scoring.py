"""Scoring held-out predictions beside the simple fits, and judging what the differences mean."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.validation.class_scoring import class_score, log_losses
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.metrics import score_numbers
from bpdesk.model.validation.patches import few_patches
from bpdesk.model.validation.rounds import matter_within_rounds
from bpdesk.model.validation.sentences import NEW_ROWS, sentence_of
from bpdesk.model.validation.signal import goes_with
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR, beyond_chance, gains_usefully, standard_error
from bpdesk.model.validation.verdict import Grade, HeldClasses, Score, TargetVerdict, grade_of, is_rare_class

_FEWEST_CASES = 12
_CASES_TO_DENY_A_SIGNAL = 30
_CASES_PER_INPUT = 4  # With fewer, as in the first round of a plan, even a strong curved relation goes unseen.
_DRIFT_FACTOR = 2  # On real records whose errors drift, those of later rows were up to this many times the stated one.
# The network or a simple fit may show a signal. Each counts twice: a row's answer also trains the other folds, so
# luck in cross-validation is larger than the test supposes.
_SIGNAL_TESTS = 6
# On few cases, a squared error under this share of the variance may be a signal that cannot be proven yet.
_PROMISING_ERROR = 0.7
_GOOD_AUC, _LEAST_AUC = 0.9, 0.7
_GOOD_SHARE_OF_ERRORS = 0.3  # Of those that always naming the commonest class makes.


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Outputs for each row of the table from models that never saw it, NaN where there were none."""

    partition: Partition
    network: np.ndarray
    baselines: dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class _Losses:
    """Per held row: the `errors` whose mean is the score, the losses that judge a fit, and their `sizes`.

    For a number they are the squared error twice and the absolute one. For a class they are 1 if it is wrong, the log
    loss, and Brier's score.
    """

    errors: np.ndarray
    judged: np.ndarray
    sizes: np.ndarray


def judge(
    problem: Problem, held_out: HeldOut, target: int, cases: Message | None = None, doubtful: bool = False
) -> TargetVerdict:
    """Score the network and the baselines on one target, and say how they compare. `cases` is what was held out."""
    partition = held_out.partition
    variable = problem.targets[target]
    outputs = slice(None) if problem.classifies else slice(target, target + 1)
    answers = on_scale(problem.answers, problem.targets)[:, outputs]
    answered = ~np.isnan(answers[:, 0])
    known = answered[partition.held]
    rows = partition.held[known]
    dependence = partition.dependence
    distinct = len(np.unique(dependence.cases.units[answered[dependence.rows]]))
    independent = len(np.unique(dependence.units[answered[dependence.rows]]))
    if not len(rows):
        sentence = sentence_of("too_few_rows", variable, {}, "", independent, cases)
        return TargetVerdict.graded(variable.name, "too_few_rows", sentence, (), "unusable")
    folds = np.repeat(np.arange(len(partition.folds)), [len(fold.held) for fold in partition.folds])[known]
    units = np.unique(partition.units[rows], return_inverse=True)[1]
    answers = answers[rows]
    predicted = {
        method: on_scale(own[rows], problem.targets)[:, outputs]
        for method, own in ({"network": held_out.network} | held_out.baselines).items()
    }
    losses = {method: _losses(problem, answers, own) for method, own in predicted.items()}
    held = None
    if problem.classifies:
        order = np.argsort(rows)
        by_row = {method: own[order] for method, own in predicted.items()}
        held = HeldClasses(answers[order].argmax(axis=1), folds[order], units[order], by_row, "", 0, cases or NEW_ROWS)
        scores = {method: _class_score(problem, method, held) for method in losses}
    else:
        scores = {method: _number_score(method, answers, losses[method], units, folds) for method in losses}
    rare = is_rare_class(list(scores.values()))
    fits = [method for method in ("linear", "quadratic") if method in losses]
    simple = min(fits, key=lambda method: (0 if rare else losses[method].errors.sum(), losses[method].judged.sum()))
    # Where the rows drift, the earlier rows' average is so poor a guess that anything beats it. Their own is not.
    own_average = _losses(problem, answers, np.broadcast_to(answers.mean(axis=0), answers.shape)).judged
    blind = min(losses["mean"].judged, own_average, key=np.sum)
    useful = [method for method in ("network", simple) if gains_usefully(losses[method].judged, blind)]
    signal = any(goes_with(predicted[m] - predicted["mean"], answers, rows, partition, _SIGNAL_TESTS) for m in useful)
    promising = (
        min(losses[m].judged.sum() for m in ("network", simple)) < _PROMISING_ERROR * losses["mean"].judged.sum()
    )
    patches = few_patches(problem) if signal else None
    if patches and not patches.told_from_neighbours(rows, predicted["network"]):
        distinct = patches.count
    only_rounds = False
    if signal and problem.roles.rounds:
        rounds = np.array([problem.roles.rounds.get(row, -1) for row in rows.tolist()])
        only_rounds = not matter_within_rounds((predicted[method] for method in useful), answers, rounds, units)
    if distinct < _FEWEST_CASES or only_rounds:
        code = "too_few_rows"
    elif not signal:
        evidence = len(rows) if partition.drifts and not dependence.panel else independent
        sparse = evidence < _CASES_PER_INPUT * (len(problem.inputs) + 1)
        code = "too_few_rows" if (promising or sparse) and evidence < _CASES_TO_DENY_A_SIGNAL else "no_signal"
    elif "network" not in useful:
        code = "worse_than_simple"
    else:
        code = _standing(losses["network"], losses[simple], blind, units, by_errors=problem.classifies and not rare)
    drift = "rounds" if only_rounds else None
    if partition.drifts and not signal and distinct >= _FEWEST_CASES:
        # With a level that shifts, the inputs may explain every change and still predict no better than the average.
        follows = goes_with(predicted[simple] - predicted["mean"], answers, rows, partition, _SIGNAL_TESTS)
        drift = "shifts" if follows else "shared" if promising else None
    sentence = sentence_of(code, variable, scores, simple, min(distinct, independent), cases, drift)
    if not problem.classifies and dependence.sequence and dependence.sequence.drift and dependence.sequence.gap:
        doubtful |= grade_of(code, 1 - _DRIFT_FACTOR**2 * (1 - scores["network"].r2)) != "good"
    grade = (
        _class_grade(code, scores, doubtful) if problem.classifies else grade_of(code, scores["network"].r2, doubtful)
    )
    verdict = TargetVerdict.graded(variable.name, code, sentence, list(scores.values()), grade)
    if held:
        return replace(verdict, held=replace(held, simple=simple, count=min(distinct, independent), drift=drift))
    if not variable.logarithmic:
        return verdict
    in_units = score_numbers(problem.answers[rows, target], held_out.network[rows, target])
    return replace(verdict, expected_error=in_units.rmse, logarithmic=True)


def error_of(problem: Problem, rows: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Per target, the RMSE on its scale or the share wrong, of `rows` so predicted. NaN if none has an answer."""
    answers = problem.answers[rows]
    if problem.classifies:
        return _losses(problem, answers, predicted).errors.mean(keepdims=True)
    known = (~np.isnan(answers)).sum(axis=0)
    return np.sqrt(np.nansum(problem.errors(rows, predicted) ** 2, axis=0) / np.where(known, known, np.nan))


def _losses(problem: Problem, answers: np.ndarray, predicted: np.ndarray) -> _Losses:
    squares = ((predicted - answers) ** 2).sum(axis=1)
    if not problem.classifies:
        return _Losses(squares, squares, np.sqrt(squares))
    actual = answers.argmax(axis=1)
    wrong = problem.model_of(()).classes(predicted) != actual
    return _Losses(wrong.astype(float), log_losses(predicted, actual), squares)


def _class_score(problem: Problem, method: str, held: HeldClasses) -> Score:
    model, outputs = problem.model_of(()), held.outputs[method]
    # Only the network can give an invalid answer.
    called = model.classes(outputs) if method == "network" else outputs.argmax(axis=1)
    return class_score("commonest" if method == "mean" else method, held, outputs, called, model.decision)


def _number_score(method: str, answers: np.ndarray, losses: _Losses, units: np.ndarray, folds: np.ndarray) -> Score:
    mean = float(losses.errors.mean())
    spread = standard_error(losses.errors, units)
    by_fold = np.array([losses.errors[folds == fold].mean() for fold in np.unique(folds)])
    variance = float(answers.var())
    r2 = 1 - mean / variance if variance else math.nan
    return Score(method, mean**0.5, spread / 2 / mean**0.5 if mean else 0.0, r2, tuple(np.sqrt(by_fold).tolist()))


def _standing(network: _Losses, simple: _Losses, blind: np.ndarray, units: np.ndarray, by_errors: bool) -> str:
    """With `by_errors` the share wrong must be lower too, since the sentence quotes it."""

    def clearly_ahead(one: _Losses, other: _Losses) -> bool:
        # The skew of the squares can hide a gain that the sizes show plainly.
        ahead = any(beyond_chance(gain, units) for gain in (other.judged - one.judged, other.sizes - one.sizes))
        fewer_errors = not by_errors or beyond_chance(other.errors - one.errors, units)
        return gains_usefully(one.judged, other.judged) and ahead and fewer_errors

    if max(network.judged.sum(), simple.judged.sum()) < NEGLIGIBLE_ERROR * blind.sum():
        return "same_as_simple"
    if clearly_ahead(network, simple):
        return "better"
    return "worse_than_simple" if clearly_ahead(simple, network) else "same_as_simple"


def _class_grade(code: str, scores: dict[str, Score], doubtful: bool) -> Grade:
    """By the AUC and, unless one class is nearly all the rows, by how many errors are left."""
    network = scores["network"]
    if grade_of(code, 1.0) == "unusable" or not network.auc >= _LEAST_AUC:
        return "unusable"
    few_errors = is_rare_class(list(scores.values())) or network.error <= _GOOD_SHARE_OF_ERRORS * scores["mean"].error
    return "good" if network.auc >= _GOOD_AUC and few_errors and not doubtful else "rough"

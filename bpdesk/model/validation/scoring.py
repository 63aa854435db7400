"""Scoring held-out predictions beside the simple fits, and saying in a sentence what the difference means."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.problem import Problem
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR, beyond_chance, gains_usefully, standard_error
from bpdesk.model.validation.verdict import Score, TargetVerdict

_FEWEST_CASES = 12
_CASES_TO_DENY_A_SIGNAL = 30
# The network, the linear fit and the quadratic fit: any of them may show a signal.
_SIGNAL_TESTS = 3
# On few cases, a squared error under this share of the variance may be a signal that cannot be proven yet.
_PROMISING_ERROR = 0.7
_R2_FOR_FOUR_DIGITS = 0.99
_SIMPLE_NAMES = {
    "linear": Message("part.linear_fit", "a linear fit"),
    "quadratic": Message("part.quadratic_fit", "a quadratic fit"),
}


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Outputs for each row of the table from models that never saw it, NaN where there were none."""

    partition: Partition
    network: np.ndarray
    baselines: dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class _Losses:
    """Per held row: squared errors (Brier's score for a class), and their `sizes` (for a class, 1 if it is wrong)."""

    squares: np.ndarray
    sizes: np.ndarray
    classes: bool

    @property
    def errors(self) -> np.ndarray:
        """The losses whose mean is the score that is shown."""
        return self.sizes if self.classes else self.squares


def judge(problem: Problem, held_out: HeldOut, target: int) -> TargetVerdict:
    """Score the network and the baselines on one target, and say how they compare."""
    partition = held_out.partition
    name = problem.targets[target].name
    outputs = slice(None) if problem.classifies else slice(target, target + 1)
    answers = problem.answers[:, outputs]
    known = ~np.isnan(answers[partition.held, 0])
    rows = partition.held[known]
    cases = len(np.unique(partition.units[(partition.units >= 0) & ~np.isnan(answers[:, 0])]))
    too_few = Message(
        "too_few_rows",
        "“{name}”: {cases} distinct cases are too few to tell whether the network has learnt anything.",
        name=name,
        cases=cases,
    )
    if not len(rows):
        return TargetVerdict(name, too_few.code, too_few, ())
    folds = np.repeat(np.arange(len(partition.folds)), [len(fold.held) for fold in partition.folds])[known]
    units = np.unique(partition.units[rows], return_inverse=True)[1]
    losses = {
        method: _losses(problem, answers[rows], predicted[rows, outputs])
        for method, predicted in ({"network": held_out.network} | held_out.baselines).items()
    }
    variance = float(answers[rows].var())
    scores = {method: _score(problem, method, loss.errors, units, folds, variance) for method, loss in losses.items()}
    fits = [method for method in _SIMPLE_NAMES if method in losses]
    simple = min(fits, key=lambda method: (losses[method].errors.sum(), losses[method].squares.sum()))
    code = _code(losses["network"], losses[simple], losses["mean"], units, cases)
    sentence = too_few if code == "too_few_rows" else _sentence(code, name, problem.classifies, scores, simple)
    return TargetVerdict(name, code, sentence, tuple(scores.values()))


def with_new_mix(known: TargetVerdict, new: TargetVerdict) -> TargetVerdict:
    """One verdict with both errors. The new mix leads, as that is what users try next, if it can be judged."""
    if not new.scores or known.code == "too_few_rows":
        return replace(known, new_mix=new)
    classifies = new.scores[1].method == "commonest"
    if new.code == "too_few_rows":
        sentence = Message(
            "known_mix_first",
            "{sentence} That is for a known mix under new conditions. For a new mix: {error}.",
            sentence=known.sentence,
            error=describe_error(new.scores[0].error, classifies),
        )
        return replace(known, sentence=sentence, new_mix=new)
    sentence = Message(
        "new_mix_first",
        "{sentence} That is for a new mix. For a known mix under new conditions: {error}.",
        sentence=new.sentence,
        error=describe_error(known.scores[0].error, classifies),
    )
    return replace(known, code=new.code, sentence=sentence, new_mix=new)


def error_of(problem: Problem, rows: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Per target, the RMSE or the share wrong of the predictions for `rows`. NaN if none has an answer."""
    answers = problem.answers[rows]
    if problem.classifies:
        return _losses(problem, answers, predicted).errors.mean(keepdims=True)
    known = (~np.isnan(answers)).sum(axis=0)
    return np.sqrt(np.nansum((predicted - answers) ** 2, axis=0) / np.where(known, known, np.nan))


def _losses(problem: Problem, answers: np.ndarray, predicted: np.ndarray) -> _Losses:
    squares = ((predicted - answers) ** 2).sum(axis=1)
    if not problem.classifies:
        return _Losses(squares, np.sqrt(squares), classes=False)
    wrong = problem.model_of(()).classes(predicted) != answers.argmax(axis=1)
    return _Losses(squares, wrong.astype(float), classes=True)


def _score(
    problem: Problem, method: str, errors: np.ndarray, units: np.ndarray, folds: np.ndarray, variance: float
) -> Score:
    mean = float(errors.mean())
    spread = standard_error(errors, units)
    by_fold = np.array([errors[folds == fold].mean() for fold in np.unique(folds)])
    if problem.classifies:
        return Score("commonest" if method == "mean" else method, mean, spread, np.nan, tuple(by_fold.tolist()))
    r2 = 1 - mean / variance if variance else np.nan
    return Score(method, mean**0.5, spread / 2 / mean**0.5 if mean else 0.0, r2, tuple(np.sqrt(by_fold).tolist()))


def _beats(one: _Losses, other: _Losses, units: np.ndarray, tests: int = 1) -> bool:
    """By squared errors or by their sizes: the skew of the squares can hide a gain that the sizes show plainly."""
    gains = other.squares - one.squares, other.sizes - one.sizes
    return gains_usefully(one.squares, other.squares) and any(beyond_chance(gain, units, tests) for gain in gains)


def _clearly_ahead(one: _Losses, other: _Losses, units: np.ndarray) -> bool:
    """As `_beats`, but for a class the share wrong must be lower too, since the sentence quotes it."""
    return _beats(one, other, units) and (not one.classes or beyond_chance(other.errors - one.errors, units))


def _code(network: _Losses, simple: _Losses, mean: _Losses, units: np.ndarray, cases: int) -> str:
    if cases < _FEWEST_CASES:
        return "too_few_rows"
    squares = network.squares.sum(), simple.squares.sum()
    if not any(_beats(method, mean, units, _SIGNAL_TESTS) for method in (network, simple)):
        promising = min(squares) < _PROMISING_ERROR * mean.squares.sum()
        return "too_few_rows" if promising and cases < _CASES_TO_DENY_A_SIGNAL else "no_signal"
    if max(squares) < NEGLIGIBLE_ERROR * mean.squares.sum():
        return "same_as_simple"
    if _clearly_ahead(network, simple, units):
        return "better"
    return "worse_than_simple" if _clearly_ahead(simple, network, units) else "same_as_simple"


def describe_error(error: float, classifies: bool) -> Message:
    if classifies:
        return Message("part.percent_wrong", "{percent}% wrong", percent=round(100 * error, 1))
    return Message("part.rmse", "RMSE {error}", error=float(f"{error:.3g}"))


def _sentence(code: str, name: str, classifies: bool, scores: dict[str, Score], simple: str) -> Message:
    error = describe_error(scores["network"].error, classifies)
    if code == "no_signal":
        return Message(
            "no_signal",
            "“{name}”: no signal. On unseen rows nothing does clearly better than ignoring the inputs (the network: "
            "{error}; ignoring them: {other}). Do not rely on its predictions.",
            name=name,
            error=error,
            other=describe_error(scores["mean"].error, classifies),
        )
    r2 = scores["network"].r2
    if np.isfinite(r2):
        digits = 2 if r2 < _R2_FOR_FOUR_DIGITS else 4
        error = Message("part.error_and_r2", "{error}, R² {r2}", error=error, r2=f"{min(r2, 0.9999):.{digits}f}")
    other = describe_error(scores[simple].error, classifies)
    facts = {"name": name, "error": error, "simple": _SIMPLE_NAMES[simple], "other": other}
    if code == "better":
        return Message(
            "better",
            "“{name}”: on unseen rows the network ({error}) is better than {simple} ({other}) by more than chance.",
            **facts,
        )
    if code == "worse_than_simple":
        return Message(
            "worse_than_simple",
            "“{name}”: on unseen rows the network ({error}) is worse than {simple} ({other}).",
            **facts,
        )
    return Message(
        "same_as_simple",
        "“{name}”: the inputs do predict it, but on unseen rows the network ({error}) is not clearly better than "
        "{simple} ({other}).",
        **facts,
    )

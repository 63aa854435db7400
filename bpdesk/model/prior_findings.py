"""What declared directions cost or gained on held-out rows, and whether the data contradict them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.directions import Direction
from bpdesk.data.splits import subsample
from bpdesk.model.predictor.model import Model
from bpdesk.model.priors import in_force, signs_of
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.readings import with_findings
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR, beats

# Where a curve is sampled: the input's quantiles, short of its wild values.
_CURVE_QUANTILES = np.linspace(0.05, 0.95, 9)
_MOST_DIRECTIONS_EXAMINED = 16
_MOST_ROWS_PER_FOLD = 400
_UNMEASURED = Message(
    "part.direction_unmeasured", "What that costs or gains is known only once the model has been cross-validated."
)


@dataclass(frozen=True, eq=False)
class Undeclared:
    """The same cross-validation without the directions: a model for each fold, and held outputs by table row."""

    partition: Partition
    models: Sequence[Model]
    outputs: np.ndarray


def with_prior_findings(problem: Problem, run: Run, without: Undeclared | None = None) -> Run:
    """The run, with its verdict's findings led by those on its directions."""
    directions = in_force(problem.roles)
    if not directions:
        return run
    found: list[Message] = []
    for output, target in enumerate(problem.targets):
        if own := [direction for direction in directions if direction.target == target.name]:
            found += _about_target(problem, output, own, run.cross_validated, without)
    return with_findings(run, found)


def _about_target(
    problem: Problem, output: int, directions: list[Direction], held: np.ndarray | None, without: Undeclared | None
) -> Iterator[Message]:
    """Of two classes, the first's probability stands for both."""
    effect = _UNMEASURED
    if without and held is not None and len(rows := _answered(problem, output, without.partition.held)):
        answers = problem.answers[rows, output]
        bound, free = (held[rows, output] - answers) ** 2, (without.outputs[rows, output] - answers) ** 2
        units = _units(without.partition, rows)
        matters = max(bound.mean(), free.mean()) > NEGLIGIBLE_ERROR * answers.var()
        errors = {"declared": _error(problem, bound), "free": _error(problem, free)}
        if matters and beats(free, bound, units):
            effect = Message(
                "part.direction_cost",
                "On unseen rows that costs accuracy, by more than chance: {declared} with it, {free} without.",
                **errors,
            )
            if contradicted := _contradicted(problem, output, directions, without):
                yield _contradiction(contradicted)
        elif matters and beats(bound, free, units):
            effect = Message(
                "part.direction_gain",
                "On unseen rows that gains accuracy, by more than chance: {declared} with it, {free} without.",
                **errors,
            )
        else:
            effect = Message(
                "part.direction_level",
                "On unseen rows the difference is small, or may be chance: {declared} with it, {free} without.",
                **errors,
            )
    yield Message(
        "directions",
        "As declared, and without exception, {directions}. {effect}",
        directions=[direction.describe() for direction in directions],
        effect=effect,
    )


def _contradiction(directions: list[Direction]) -> Message:
    return Message(
        "contradicted",
        "The data contradict the declaration that {directions}: a model that is free to go the other way does so, and "
        "predicts unseen rows better. Check the data, or take the declaration back.",
        directions=[direction.describe() for direction in directions],
    )


def _contradicted(problem: Problem, output: int, directions: list[Direction], without: Undeclared) -> list[Direction]:
    """Those directions that the free models lose by, beyond chance, when their curves are made to obey that one alone.

    A cost does not show this by itself: bounds on the weights also make some monotone shapes harder to learn.
    """
    folds = [
        (model, rows)
        for model, fold in zip(without.models, without.partition.folds, strict=True)
        if len(rows := subsample(_answered(problem, output, fold.held), _MOST_ROWS_PER_FOLD))
    ]
    rows = np.concatenate([rows for _, rows in folds])
    answers = problem.answers[rows, output]
    free = np.concatenate([model.predict_raw(problem.raw[own])[:, output] for model, own in folds])
    signs = signs_of(problem)[:, output]
    sources = {variable.name: index for index, variable in enumerate(problem.inputs)}

    def agreement(direction: Direction) -> float:
        source = sources[direction.input]
        return float(signs[source] * _correlation(problem.raw[rows, source], answers))

    examined = sorted(directions, key=agreement)[:_MOST_DIRECTIONS_EXAMINED]
    contradicted = []
    for direction in examined:
        source = sources[direction.input]
        if np.isnan(problem.raw[rows, source]).all():
            continue
        grid = np.unique(np.nanquantile(problem.raw[rows, source], _CURVE_QUANTILES))
        obeying = np.concatenate(
            [_made_monotone(model, problem.raw[own], source, output, signs[source], grid) for model, own in folds]
        )
        if beats((free - answers) ** 2, (obeying - answers) ** 2, _units(without.partition, rows), len(examined)):
            contradicted.append(direction)
    return contradicted


def _made_monotone(model: Model, raw: np.ndarray, source: int, output: int, sign: int, grid: np.ndarray) -> np.ndarray:
    """Each row's output, midway between the monotone envelopes of its curve. A curve that obeys is left as it is."""
    highest_before = lowest_after = sign * model.predict_raw(raw)[:, output]
    moved = raw.copy()
    for value in grid:
        moved[:, source] = value
        curve = sign * model.predict_raw(moved)[:, output]
        highest_before = np.where(value < raw[:, source], np.maximum(highest_before, curve), highest_before)
        lowest_after = np.where(value > raw[:, source], np.minimum(lowest_after, curve), lowest_after)
    return sign * (highest_before + lowest_after) / 2


def _correlation(values: np.ndarray, answers: np.ndarray) -> float:
    """Up to a factor that depends on the answers alone. Missing values count as average ones."""
    known = ~np.isnan(values)
    if not known.any() or not (deviation := values[known].std()):
        return 0.0
    return float(((values[known] - values[known].mean()) * answers[known]).sum() / deviation)


def _answered(problem: Problem, output: int, rows: np.ndarray) -> np.ndarray:
    return rows[~np.isnan(problem.answers[rows, output])]


def _units(partition: Partition, rows: np.ndarray) -> np.ndarray:
    return np.unique(partition.units[rows], return_inverse=True)[1]


def _error(problem: Problem, squares: np.ndarray) -> Message:
    """A direction moves probabilities, often without changing a class. So those are what is scored."""
    if problem.classifies:
        return Message("part.brier_score", "Brier score {error}", error=float(f"{squares.mean():.3g}"))
    return Message("part.rmse", "RMSE {error}", error=float(f"{squares.mean() ** 0.5:.3g}"))

"""What declared directions cost or gained on held-out rows, and whether the data contradict them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.directions import Direction
from bpdesk.data.formulas.parser import shown
from bpdesk.data.splits import subsample
from bpdesk.data.variables import Variable
from bpdesk.engine.monotone import Sign
from bpdesk.model.formula_signs import Inherited, influences_of
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.priors import in_force, inherited_signs, sign_of
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.readings import with_findings
from bpdesk.model.validation.sentences import describe_error
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR, beats

# Where a curve is sampled: the input's quantiles, short of its wild values.
_CURVE_QUANTILES = np.linspace(0.05, 0.95, 9)
_MOST_DIRECTIONS_EXAMINED = 16
_MOST_ROWS_PER_FOLD = 400
_UNMEASURED = Message(
    "part.direction_unmeasured", "The effect on accuracy is known only after the model has been cross-validated."
)


@dataclass(frozen=True, eq=False)
class Undeclared:
    """The same cross-validation without the directions: a model for each fold, and held outputs by table row."""

    partition: Partition
    models: Sequence[Model]
    outputs: np.ndarray


class _Curve(NamedTuple):
    """An output against a `declared` input, as the free input `lever` moves it. Without a formula, those are one."""

    declared: int
    lever: int
    output: int
    sign: Sign


def with_prior_findings(problem: Problem, run: Run, without: Undeclared | None = None) -> Run:
    """The run, with its verdict's findings led by those on its directions."""
    directions = in_force(problem.table, problem.roles)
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
    inherited = inherited_signs(problem.roles, problem.inputs, problem.targets[output])
    effect = _UNMEASURED
    if without and held is not None and len(rows := _answered(problem, output, without.partition.held)):
        answers = on_scale(problem.answers[rows], problem.targets)[:, output]
        bound, free = (problem.errors(rows, outputs[rows])[:, output] ** 2 for outputs in (held, without.outputs))
        units = _units(without.partition, rows)
        matters = max(bound.mean(), free.mean()) > NEGLIGIBLE_ERROR * answers.var()
        errors = {"declared": _error(problem, output, bound), "free": _error(problem, output, free)}
        if matters and beats(free, bound, units):
            effect = Message(
                "part.direction_cost",
                "On unseen rows this significantly lowers the accuracy: {declared} with it, {free} without.",
                **errors,
            )
            if contradicted := _contradicted(problem, output, directions, inherited, without):
                yield _contradiction(contradicted)
        elif matters and beats(bound, free, units):
            effect = Message(
                "part.direction_gain",
                "On unseen rows this significantly improves the accuracy: {declared} with it, {free} without.",
                **errors,
            )
        else:
            effect = Message(
                "part.direction_level",
                "On unseen rows the difference is small, or not significant: {declared} with it, {free} without.",
                **errors,
            )
    facts = {"directions": [direction.describe() for direction in directions], "effect": effect}
    if formulas := sorted(inherited.conditional):
        sources = {source for index in formulas for source in influences_of(problem.inputs).sources(index)}
        yield Message(
            "directions.through_formulas",
            "As declared, {directions}. Through {formulas}, that holds for any values of {columns} with the same sign "
            "as in the training rows. {effect}",
            formulas=_names(problem, formulas),
            columns=_names(problem, (source for source in sources if not problem.inputs[source].levels)),
            **facts,
        )
    else:
        yield Message("directions", "As declared, and without exception, {directions}. {effect}", **facts)
    yield from _consequences(problem, problem.targets[output], directions[0], inherited)


def _consequences(problem: Problem, target: Variable, example: Direction, inherited: Inherited) -> Iterator[Message]:
    """What the formulas add to the declarations. They are worded like `example`, which is one of those."""
    signs = {index: sign for index, sign in sorted(inherited.signs.items()) if index not in inherited.levers}
    implied = {i: sign for i, sign in signs.items() if sign != Sign.UNUSED and not problem.inputs[i].derivation}
    if implied:
        rising = sign_of(replace(example, rising=True), target)
        yield Message(
            "direction_implied",
            "A direction in {formulas} must hold whichever of its columns is changed. So also {directions}.",
            formulas=_names(problem, set().union(*(inherited.causes[index] for index in implied))),
            directions=[
                replace(example, input=problem.inputs[index].name, rising=sign == rising).describe()
                for index, sign in implied.items()
            ],
        )
    for index, sign in signs.items():
        variable = problem.inputs[index]
        if sign != Sign.UNUSED or variable.indirect:
            continue
        facts = {"target": target.name, "name": variable.name, "declared": _names(problem, inherited.causes[index])}
        if variable.derivation:
            yield Message(
                "direction_unused",
                "“{name}” is not used to predict “{target}”: as {formula}, it could work against what is declared for "
                "{declared}.",
                formula=shown(variable.derivation.formula),
                **facts,
            )
        else:
            yield Message(
                "direction_unused.source",
                "“{name}” acts on “{target}” only through {declared}: on its own, it could work against what is "
                "declared there.",
                **facts,
            )


def _names(problem: Problem, inputs: Iterable[int]) -> list[str]:
    return [problem.inputs[index].name for index in sorted(inputs)]


def _contradiction(directions: list[Direction]) -> Message:
    return Message(
        "contradicted",
        "The data contradict the declaration that {directions}: a model that is free to go the other way does so, and "
        "predicts unseen rows better. Check the data, or remove the declaration.",
        directions=[direction.describe() for direction in directions],
    )


def _contradicted(
    problem: Problem, output: int, directions: list[Direction], inherited: Inherited, without: Undeclared
) -> list[Direction]:
    """Those directions that the free models lose by, beyond chance, when their curves are made to obey that one alone.

    A cost does not show this by itself: bounds on the weights also make some monotone shapes harder to learn.
    """
    folds = [
        (model, rows)
        for model, fold in zip(without.models, without.partition.folds, strict=True)
        if len(rows := subsample(_answered(problem, output, fold.held), _MOST_ROWS_PER_FOLD))
    ]
    rows = np.concatenate([rows for _, rows in folds])
    answers = on_scale(problem.answers[rows], problem.targets)[:, output]
    free = np.concatenate([_predicted(model, problem.raw[own], output) for model, own in folds])
    places = {variable.name: index for index, variable in enumerate(problem.inputs)}
    curves = {
        _Curve(places[direction.input], lever, output, sign_of(direction, problem.targets[output])): direction
        for direction in directions
        for lever in inherited.levers[places[direction.input]]
        if not problem.inputs[lever].levels and not np.isnan(problem.raw[rows, lever]).all()
    }

    def agreement(curve: _Curve) -> float:
        return curve.sign * _correlation(problem.raw[rows, curve.declared], answers)

    examined = sorted(curves, key=agreement)[:_MOST_DIRECTIONS_EXAMINED]
    contradicted = []
    for curve in examined:
        grid = np.unique(np.nanquantile(problem.raw[rows, curve.lever], _CURVE_QUANTILES))
        obeying = np.concatenate([_made_monotone(model, problem.raw[own], curve, grid) for model, own in folds])
        if beats((free - answers) ** 2, (obeying - answers) ** 2, _units(without.partition, rows), len(examined)):
            contradicted.append(curves[curve])
    return list(dict.fromkeys(contradicted))


def _made_monotone(model: Model, raw: np.ndarray, curve: _Curve, grid: np.ndarray) -> np.ndarray:
    """Each row's output, midway between the monotone envelopes of its curve. A curve that obeys is left as it is."""
    highest_before = lowest_after = curve.sign * _predicted(model, raw, curve.output)
    moved = raw.copy()
    for value in grid:
        moved[:, curve.lever] = value
        step = model.derived.completed(moved)[:, curve.declared] - raw[:, curve.declared]
        outputs = curve.sign * _predicted(model, moved, curve.output)
        highest_before = np.where(step < 0, np.maximum(highest_before, outputs), highest_before)
        lowest_after = np.where(step > 0, np.minimum(lowest_after, outputs), lowest_after)
    return curve.sign * (highest_before + lowest_after) / 2


def _predicted(model: Model, raw: np.ndarray, output: int) -> np.ndarray:
    """On the target's scale, where its errors are compared."""
    return on_scale(model.predict_raw(raw), model.targets)[:, output]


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


def _error(problem: Problem, output: int, squares: np.ndarray) -> Message:
    """A direction moves probabilities, often without changing a class. So those are what is scored."""
    if problem.classifies:
        return Message("part.brier_score", "Brier score {error}", error=float(f"{squares.mean():.3g}"))
    return describe_error(float(squares.mean()) ** 0.5, problem.targets[output])

"""A model small enough for its formula to fit on a page, and what that costs in accuracy."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.data.variables import raw_inputs
from bpdesk.distillation.student import Progress, imitate
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import FoldModel, Run
from bpdesk.model.tasks.forecast.step import Step, single_step
from bpdesk.model.uncertainty.extrapolation import subsample
from bpdesk.model.validation.metrics import score_numbers

MOST_NEURONS = 50
_PAGE_WEIGHTS, _FEWEST_USUAL, _MOST_USUAL = 100, 3, 8
_MOST_ROWS_SCORED = 20_000


@dataclass(frozen=True)
class Cost:
    """One target's RMSE, or the percentage of rows in the wrong class, before and after."""

    name: str
    full: float
    simple: float


@dataclass(frozen=True, eq=False)
class Simplified:
    """`unseen` tells whether the `costs` are from rows that neither model had seen. `lines` say them in words."""

    model: Model
    costs: tuple[Cost, ...]
    unseen: bool
    lines: tuple[Message, ...]


def _usual_neurons(model: Model) -> int:
    """About as many as fit on a page."""
    features = sum(len(variable.levels) if len(variable.levels) > 2 else 1 for variable in model.inputs)
    outputs = len(model.output_names)
    neurons = min(max(_PAGE_WEIGHTS // (features + outputs + 1), _FEWEST_USUAL), _MOST_USUAL)
    return min(max(neurons, outputs), MOST_NEURONS)


def simplify(run: Run, neurons: int | None = None, progress: Progress = lambda _: None) -> Simplified:
    """The cost is measured by simplifying each model of the cross-validation too, or else on the test rows."""
    raw, seen = raw_inputs(run.table, run.model.inputs).values, run.rows(Split.TRAINING)
    folds = _one_round(run.fold_models)
    teachers = [(run.model, seen), *((fold.model, np.setdiff1d(seen, fold.held)) for fold in folds)]

    def report(done: int, fraction: float) -> None:
        progress((done + fraction) / len(teachers))

    size = _checked(neurons, run.model)
    simple, *students = (
        imitate(teacher, raw[rows], size, run.settings.seed, partial(report, done))
        for done, (teacher, rows) in enumerate(teachers)
    )
    test = run.rows(Split.TEST)
    trials = [(_some(fold.held), fold.model, student) for fold, student in zip(folds, students, strict=True)]
    trials = trials or [(_some(test if len(test) else seen), run.model, simple)]
    actual = np.vstack([run.answers[rows] for rows, _, _ in trials])
    before = _errors(run.model, actual, np.vstack([full.predict_raw(raw[rows]) for rows, full, _ in trials]))
    after = _errors(run.model, actual, np.vstack([small.predict_raw(raw[rows]) for rows, _, small in trials]))
    costs = tuple(Cost(t.name, *errors) for t, *errors in zip(run.model.targets, before, after, strict=True))
    unseen = bool(folds) or bool(len(test))
    where = phrase("on unseen rows") if unseen else phrase("on its own training rows, since none were held out")
    return Simplified(simple, costs, unseen, tuple(_in_words(cost, where, run.model) for cost in costs))


def simplify_forecast(run: Run, neurons: int | None, progress: Progress) -> tuple[Step, tuple[Message, ...]]:
    """Only the networks are simplified. Linear parts and differences stay, so a growing series still grows."""
    model, size = run.model, _checked(neurons, run.model)
    parts = tuple(part for part in model.parts if len(part.stack.architecture.sizes) == 2)
    if networks := tuple(part for part in model.parts if part not in parts):
        raw = raw_inputs(run.table, model.inputs).values[run.rows(Split.TRAINING)]
        parts += imitate(Model(model.inputs, model.targets, networks), raw, size, run.settings.seed, progress).parts
    full, simple = single_step(run), single_step(replace(run, model=replace(model, parts=parts)))
    before, after = (_errors(full.model, full.answers, step.predict_raw(full.raw)) for step in (full, simple))
    costs = (Cost(target.name, *errors) for target, *errors in zip(full.model.targets, before, after, strict=True))
    where = phrase("one step ahead on the history that it learnt from")
    return simple, tuple(_in_words(cost, where, full.model) for cost in costs)


def simplify_codes(
    coder: Model, run: Run, neurons: int | None, progress: Progress
) -> tuple[Model, tuple[Message, ...]]:
    """Codes have no true values, so the cost is how far they move, on the test rows if there are any."""
    raw, test, seen = raw_inputs(run.table, coder.inputs).values, run.rows(Split.TEST), run.rows(Split.TRAINING)
    simple = imitate(coder, raw[seen], _checked(neurons, coder), run.settings.seed, progress)
    scored = raw[_some(test if len(test) else seen)]
    codes = coder.predict_raw(scored)
    moved = np.sqrt(np.mean((simple.predict_raw(scored) - codes) ** 2) / (codes.var(axis=0).mean() or 1))
    line = Message(
        "simplified_codes",
        "Simplified: the codes differ from the full model's by {percent}% of their standard deviation.",
        percent=round(100 * moved, 1),
    )
    return simple, (line,)


def _checked(neurons: int | None, model: Model) -> int:
    if neurons is not None and not 1 <= neurons <= MOST_NEURONS:
        raise BpdeskError("bad_size", "A simplified network has from 1 to {most} hidden neurons.", most=MOST_NEURONS)
    return neurons or _usual_neurons(model)


def _some(rows: np.ndarray) -> np.ndarray:
    return rows[subsample(len(rows), _MOST_ROWS_SCORED)]


def _one_round(folds: tuple[FoldModel, ...]) -> list[FoldModel]:
    """Cross-validation may have been repeated; holding out each row once is enough."""
    chosen: list[FoldModel] = []
    for fold in folds:
        if any(np.isin(fold.held, earlier.held).any() for earlier in chosen):
            break
        chosen.append(fold)
    return chosen


def _errors(model: Model, actual: np.ndarray, outputs: np.ndarray) -> list[float]:
    if model.coding:
        return [100 * float(np.mean(model.classes(outputs) != actual.argmax(axis=1)))]
    return [score_numbers(*pair).rmse for pair in zip(actual.T, outputs.T, strict=True)]


def _in_words(cost: Cost, where: Message, model: Model) -> Message:
    if model.coding:
        return Message(
            "simplified",
            "Simplified, “{name}” is right {simple}% of the time {where}; the full model, {full}%.",
            name=cost.name,
            where=where,
            simple=round(100 - cost.simple, 1),
            full=round(100 - cost.full, 1),
        )
    return Message(
        "simplified",
        "Simplified, “{name}” has an RMSE of {simple} {where}; the full model has {full}.",
        name=cost.name,
        where=where,
        simple=cost.simple,
        full=cost.full,
    )

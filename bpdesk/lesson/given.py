"""A typed network on the user's table: as a model, and as a run that bpdesk has neither trained nor tested."""

from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import describe
from bpdesk.engine.history import History
from bpdesk.lesson.weights_text import TABLE_SCALINGS, Side, TypedNetwork, min_max
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part, stack_of
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.outcome import GIVEN, Outcome
from bpdesk.model.uncertainty.extrapolation import fit_domain
from bpdesk.model.validation.metrics import score_numbers
from bpdesk.model.validation.run_builder import plain_run
from bpdesk.model.validation.verdict import Verdict

NO_HISTORY = History(np.empty(0), np.empty(0), np.empty(0), "sse", 0.0, 0)
_UNTESTED = Message(
    "unchecked.given",
    "These weights were typed or pasted: bpdesk has neither trained nor tested them. The network may have learnt from "
    "this table's rows, so its scores on them say nothing about new ones.",
)
_NOT_TRAINED = Message("given", "The weights were typed or pasted, not trained here.")
_TABLE_SCALING = Message(
    "table_scaling",
    "The scaling was taken from this table. It is the original one only if the network was trained on just these rows.",
)
_SIDE_NAMES = {"x": phrase("inputs"), "y": phrase("outputs")}


def given_run(table: Table, roles: Roles, settings: Settings, network: TypedNetwork) -> Run:
    """Every row counts as seen, since bpdesk cannot know which were. So the run has no intervals and no grade."""
    problem = table_problem(table, roles, settings)
    rows = problem.rows(Split.TRAINING)
    model = replace(
        given_model(problem, network), domain=fit_domain(problem.raw, rows, problem.inputs, np.arange(len(rows)))
    )
    run = plain_run(problem, model, Outcome(0, 0, GIVEN, 0.0, 0.0, _NOT_TRAINED), NO_HISTORY)
    transform = model.parts[0].transform
    sse = float(np.nansum((transform.apply(run.predicted[rows]) - transform.apply(problem.answers[rows])) ** 2))
    findings = [*_misfits(problem, run), *([_TABLE_SCALING] if TABLE_SCALINGS.get(network.scaling) else [])]
    verdict = Verdict(findings=tuple(findings)).headed(_UNTESTED)
    return replace(run, roles=roles, settings=settings, outcome=replace(run.outcome, sse=sse), verdict=verdict)


def _misfits(problem: Problem, run: Run) -> list[Message]:
    """A network that is worse than a constant answer has nearly always been copied wrongly."""
    rows = problem.rows(Split.TRAINING)
    answers, outputs = problem.answers[rows], run.predicted[rows]
    if problem.classifies:
        right = np.mean(outputs.argmax(axis=1) == answers.argmax(axis=1))
        poor = [problem.targets[0].name] if right <= answers.mean(axis=0).max() else []
    else:
        pairs = zip(problem.targets, answers.T, outputs.T, strict=True)
        poor = [target.name for target, actual, predicted in pairs if not score_numbers(actual, predicted).r2 > 0]
    misfit = Message(
        "misfit",
        "On this table it predicts {names} no better than a constant value. If it was trained, check the order of the "
        "columns, the scaling and the signs of the thresholds.",
        names=poor,
    )
    return [misfit] if poor else []


def table_problem(table: Table, roles: Roles, settings: Settings) -> Problem:
    """The table as it stands: no row is held out or left out as a typo, and no input is recomputed."""
    task_of(settings).require("lesson")
    plain = settings.changed(algorithm="online", validation=0, test=0, target_scale="plain")
    every_row = frozenset(range(table.rows))
    roles = replace(roles, pinned_test=frozenset(), pinned_training=every_row, bounds={}, directions=())
    # The notes are about scaling and limits, which a given network does not use.
    return replace(
        build_problem(table, roles, plain, as_given=True),
        notes=(),
        roles=replace(roles, pinned_training=frozenset()),
    )


def exercise_problem(x: np.ndarray, d: np.ndarray, settings: Settings) -> Problem:
    """An exercise's own rows. One is enough, which `build_problem` would refuse."""
    rows = np.arange(len(x))
    inputs, targets = (
        [Column(f"{letter}{number}", "number", values) for number, values in enumerate(matrix.T, 1)]
        for letter, matrix in (("x", x), ("y", d))
    )
    table = Table((*inputs, *targets))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *(column.name for column in targets))
    given, wanted = (tuple(describe(column, rows) for column in columns) for columns in (inputs, targets))
    split = np.full(len(x), Split.TRAINING, dtype=np.int8)
    return Problem(table, roles, settings.changed(task="regression"), given, wanted, x, d, split, (), ())


def given_model(problem: Problem, network: TypedNetwork) -> Model:
    """The inputs and outputs are in the table's order. Nothing is clipped, as nothing is in MATLAB."""
    rows = problem.rows(Split.TRAINING)
    features = _unscaled_features(problem)
    inputs = Encoding(features).apply(problem.raw, rows)
    architecture = network.stack.architecture
    last = architecture.activations[-1]
    if last == "softmax" and not problem.classifies:
        raise BpdeskError("bad_activation", "Softmax outputs are for classes, but the target is a number.")
    gains, shifts, kept = _scaling(network, "x", inputs)
    # Outputs that are 0 or 1 by their activation stand for classes as they are.
    as_they_are = problem.classifies and last in ("softmax", "logsig")
    out_gains, out_shifts, outputs = _scaling(network, "y", problem.answers[rows], as_they_are)
    bare = Model(
        problem.inputs,
        problem.targets,
        (),
        ("softmax" if last == "softmax" else "binary") if problem.classifies else None,
    )
    _check_width("x", architecture.sizes[0], len(kept), Encoding(features).names(problem.inputs))
    _check_width(
        "y", architecture.sizes[-1], len(outputs) if len(outputs) == len(out_gains) else -1, list(bare.output_names)
    )
    first, *others = (layer[0] for layer in network.stack.layers())
    widened = np.zeros((len(features) + 1, first.shape[1]))
    widened[[*kept, -1]] = first
    scaled = zip(features, gains.tolist(), shifts.tolist(), strict=True)
    encoding = Encoding(tuple(replace(feature, offset=-shift / gain, scale=gain) for feature, gain, shift in scaled))
    ends = enumerate(zip(out_gains.tolist(), out_shifts.tolist(), strict=True))
    transform = TargetTransform(tuple(OutputScale(output, -shift / gain, gain) for output, (gain, shift) in ends))
    part = Part(encoding, stack_of([widened, *others], architecture.activations), transform, (1.0,) * len(outputs))
    return replace(bare, parts=(part,), bounds=() if problem.classifies else ((None, None),) * len(outputs))


def _unscaled_features(problem: Problem) -> tuple[Feature, ...]:
    """A number as it is, and text as 0 or 1 for each level."""
    features = sorted(problem.plain_encoding().features, key=lambda feature: feature.source)
    return tuple(Feature(feature.source, feature.fill, 0.0, 1.0, feature.level) for feature in features)


def _scaling(
    network: TypedNetwork, side: Side, values: np.ndarray, as_they_are: bool = False
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One gain and shift for each column of `values` that do all the side's steps, and the columns that are kept."""
    steps, width = network.steps[side], values.shape[1]
    if not (steps or network.scaling or network.rows or as_they_are):
        raise BpdeskError(
            "missing_scaling",
            "Say how the {side} were scaled: add mapminmax's xmin and xmax, or a line such as scaling = minmax.",
            side=_SIDE_NAMES[side],
        )
    gains, shifts, kept = np.ones(width), np.zeros(width), np.arange(width)
    if (ends := TABLE_SCALINGS.get(network.scaling)) and all(step.inner for step in steps) and not as_they_are:
        gains, shifts = min_max(np.nanmin(values, axis=0), np.nanmax(values, axis=0), *ends)
    for step in steps:
        fits = len(step.shift) == len(kept) if step.keep is None else np.isin(step.keep, range(len(kept))).all()
        if not fits:
            raise BpdeskError(
                "bad_scaling",
                "“{name}” does not fit the table. The number of {side} in the table is {count}.",
                name=step.name,
                side=_SIDE_NAMES[side],
                count=len(kept),
            )
        kept = kept if step.keep is None else kept[step.keep]
        gains[kept], shifts[kept] = step.gain * gains[kept], step.gain * shifts[kept] + step.shift
    return gains, shifts, kept


def _check_width(side: Side, neurons: int, columns: int, names: list[str]) -> None:
    if neurons != columns:
        raise BpdeskError(
            "wrong_width",
            "The number of {side} is {neurons} in the network, but {count} in the table: {names}. Change the column "
            "roles, or the task.",
            side=_SIDE_NAMES[side],
            neurons=neurons,
            count=len(names),
            names=names,
        )

"""Where a walk through standard BP stands. It is immutable, so going back is keeping the earlier one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Table
from bpdesk.engine.defaults import resolved
from bpdesk.engine.network import Stack
from bpdesk.engine.probe import Step, error_and_gradient, online_step
from bpdesk.engine.rows import Rows
from bpdesk.lesson.given import NO_HISTORY, exercise_problem, given_model, table_problem
from bpdesk.lesson.weights_text import TypedNetwork, weights_text
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.manual import ManualTraining
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.results.tables import part_names

MOST_ROWS = 2000
MOST_WEIGHTS = 5000
_RATE_WITHOUT_ONLINE = 0.1
_LARGEST_WEIGHT = 1e6
_CURVE_POINTS = 81


class Stage(IntEnum):
    START = 1
    DRAW = 2
    FORWARD = 3
    OUTPUT_DELTAS = 4
    HIDDEN_DELTAS = 5
    OUTPUT_WEIGHTS = 6
    HIDDEN_WEIGHTS = 7
    CHECK = 8


@dataclass(frozen=True, eq=False)
class WeightCurve:
    """This row's error as one weight varies, and the step taken: from `weight` to `after`."""

    weights: np.ndarray
    errors: np.ndarray
    weight: float
    error: float
    slope: float
    after: float
    error_after: float


@dataclass(frozen=True, eq=False)
class Lesson:
    """One stage of one row's update. `rows` are scaled, and `table_rows` has their places in the table.

    `draws` counts the rows finished. `before` is the network as this row found it, and `last_change` the last update.
    From `typed` weights the rows are taken in turn, as in a textbook; otherwise at random.
    """

    problem: Problem
    start: Model
    rows: Rows
    table_rows: np.ndarray
    before: Stack
    stage: Stage = Stage.START
    draws: int = 0
    last_change: np.ndarray | None = None
    typed: bool = False

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def epochs(self) -> int:
        """How many are finished."""
        return (self.draws + (self.stage == Stage.CHECK)) // len(self.rows)

    @cached_property
    def row(self) -> int:
        if self.typed:
            return self.draws % len(self.rows)
        return int(np.random.default_rng((self.settings.seed, self.draws)).integers(len(self.rows)))

    @cached_property
    def step(self) -> Step:
        return online_step(self.before, self.rows, self.row, self.settings, self.last_change)

    @property
    def signals(self) -> list[np.ndarray]:
        """Each layer's outputs for the row in hand, the inputs first."""
        return [self.rows.inputs[self.row], *self.step.outputs]

    @property
    def stack(self) -> Stack:
        """The weights at this stage."""
        if self.stage != Stage.OUTPUT_WEIGHTS:
            return self.before if self.stage < Stage.OUTPUT_WEIGHTS else self.step.after
        halfway = self.before.select([0])
        halfway.layers()[-1][:] = self.step.after.layers()[-1]
        return halfway

    @property
    def model(self) -> Model:
        return replace(self.start, parts=(replace(self.start.parts[0], stack=self.stack),))

    @cached_property
    def error(self) -> float:
        """Over all the rows, in the settings' measure."""
        misses = self.stack.predict_mean(self.rows.inputs) - self.rows.targets
        total = float(np.nansum(misses**2))
        count = int((~np.isnan(misses)).sum())
        return {"sse": total, "mse": total / count, "rms": (total / count) ** 0.5}[self.settings.goal_measure]

    @property
    def error_after_step(self) -> float:
        """That of the row in hand."""
        return float(error_and_gradient(self.step.after, self.rows.select(np.array([self.row])), self.settings)[0][0])

    @property
    def diverged(self) -> bool:
        return not np.abs(self.step.after.weights).max() < _LARGEST_WEIGHT

    @property
    def stop_reason(self) -> str | None:
        if self.stage != Stage.CHECK:
            return None
        if self.diverged:
            return "diverged"
        if self.error < self.settings.goal:
            return "goal"
        return "max_epochs" if self.epochs >= self.settings.max_epochs else None

    def at(self, stage: Stage) -> Lesson:
        """Another stage of the row in hand."""
        return replace(self, stage=stage)

    def following(self) -> Lesson:
        """The next stage; after the last, the draw of another row."""
        if self.stage != Stage.CHECK:
            return self.at(Stage(self.stage + 1))
        step = self.step
        return replace(self, before=step.after, stage=Stage.DRAW, draws=self.draws + 1, last_change=step.change)

    def row_finished(self) -> Lesson:
        """At the end of the row in hand or, if it is there already, of the next."""
        return self.following().at(Stage.CHECK)

    def epochs_finished(self, count: int, progress: Callable[[float], None] = lambda _: None) -> Lesson:
        """`count` epochs on, or as far as the first at which training stops."""
        last = (self.epochs + count) * len(self.rows) - 1
        lesson = self
        while True:
            lesson = lesson.row_finished()
            epoch_ends = (lesson.draws + 1) % len(self.rows) == 0
            if lesson.draws >= last or lesson.diverged or (epoch_ends and lesson.stop_reason):
                return lesson
            progress((lesson.draws - self.draws) / (last - self.draws))

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.problem, self.model, NO_HISTORY, 0.0, phrase("Step by step"))

    def place_of(self, layer: int, source: int, target: int) -> int:
        """A weight's index among the flat ones."""
        architecture = self.before.architecture
        return int(architecture.layers(np.arange(architecture.weight_count)[None])[layer][0, source, target])

    def weight_curve(self, place: int) -> WeightCurve:
        """The other weights stay as the row found them."""
        weight, change = float(self.before.weights[0, place]), float(self.step.change[place])
        reach = max(4 * abs(change), min(2.0, 25 * abs(change)), 0.25)
        values = np.r_[np.linspace(weight - reach, weight + reach, _CURVE_POINTS), weight + change]
        varied = self.before.select(np.zeros(len(values), dtype=int))
        varied.weights[:, place] = values
        errors = error_and_gradient(varied, self.rows.select(np.array([self.row])), self.settings)[0]
        slope = float(self.step.gradient[place])
        return WeightCurve(values[:-1], errors[:-1], weight, self.step.error, slope, weight + change, float(errors[-1]))


def start_lesson(table: Table, roles: Roles, settings: Settings, typed: TypedNetwork | None = None) -> Lesson:
    """On the `typed` network, or that which the settings describe, or for Auto a small one.

    Raises a `BpdeskError` if there is none.
    """
    if typed is None:
        task_of(settings).require("lesson")
        roles = replace(roles, directions=())  # The textbook's step knows no bounds on the weights.
        training = ManualTraining(build_problem(table, roles, _as_standard_bp(settings)))
        problem, model = training.problem, training.model()
    else:
        # The panel's momentum would silently spoil an exercise that has none.
        settings = _as_standard_bp(settings).changed(momentum=typed.momentum or 0)
        settings = settings if typed.rate is None else settings.changed(learning_rate=typed.rate)
        problem = exercise_problem(*typed.rows, settings) if typed.rows else table_problem(table, roles, settings)
        model = given_model(problem, typed)
    part = model.parts[0]
    if part.stack.architecture.weight_count > MOST_WEIGHTS:
        raise BpdeskError(
            "no_lesson", "Step by step can follow at most {most} weights. Use a smaller network.", most=MOST_WEIGHTS
        )
    rows = subsample(problem.rows(Split.TRAINING), MOST_ROWS)
    scaled = Rows(part.encoding.apply(problem.raw, rows), part.transform.apply(problem.answers[rows]))
    return Lesson(problem, model, scaled, rows, part.stack, typed=typed is not None)


def as_text(lesson: Lesson) -> str:
    """The weights as they stand, for the user to type over."""
    raw = lesson.problem.raw[lesson.table_rows]
    values = np.hstack([raw, lesson.problem.answers[lesson.table_rows]])
    scaling = "minmax01" if lesson.stack.architecture.activations[-1] == "logsig" else "minmax"
    scaling = "none" if np.nanmax(np.abs(values)) <= 1 else scaling
    return weights_text(lesson.stack, part_names(lesson.start, 0)[0], scaling, lesson.settings.learning_rate or 0)


def _as_standard_bp(settings: Settings) -> Settings:
    """Whatever adds a term to the textbook's formulas is switched off."""
    plain = {"weight_decay": 0, "loss": "squared", "class_weights": "none", "restarts": 1, "target_noise": 0}
    if settings.algorithm == "auto":
        settings = Settings(task=settings.task, seed=settings.seed, hidden=(4,), class_coding="binary")
    if settings.algorithm != "online":
        settings = settings.changed(algorithm="online", learning_rate=_RATE_WITHOUT_ONLINE, momentum=0)
        settings = settings.changed(init="uniform", init_low=-1, init_high=1)
    if settings.uses("population"):
        settings = settings.changed(init="uniform")
    return resolved(settings.changed(**plain))

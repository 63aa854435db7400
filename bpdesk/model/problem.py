"""A table, its roles and the settings, checked and turned into arrays that every kind of training starts from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.core.settings.preparation import ROBUST_SCALINGS, Scaling
from bpdesk.data.decimal_slips import decimal_slips
from bpdesk.data.encoding import Encoding, Feature, fit_encoding, number_feature, outlier_fences
from bpdesk.data.formulas.columns import check_formula_roles, measured_for
from bpdesk.data.formulas.training import ModelColumns
from bpdesk.data.result_texts import awaits_result
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import without_inputs
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import (
    Variable,
    describe,
    describe_sorted,
    fill_notes,
    known_ascending,
    name_cells,
    raw_inputs,
    raw_values,
    shared_matrix,
    side_by_side,
)
from bpdesk.engine.defaults import scaling_of
from bpdesk.engine.network import Stack
from bpdesk.model.fills.finding import filled_table, find_fills, with_fill
from bpdesk.model.predictor.bounds import Bounds, fit_bounds
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.predictor.transforms import TargetTransform, fit_transform, identity_transform
from bpdesk.model.validation.dependence import Dependence, find_dependence
from bpdesk.model.validation.dependence.probe import Probe
from bpdesk.model.validation.log_scale import about_scales, with_scales
from bpdesk.model.validation.splitting import about_split, held_shares, split_related
from bpdesk.model.validation.typos import mistyped

MOST_LEVELS = 500
_LARGEST_TARGET = 1e60  # Errors are squared, and their squares squared again.


@dataclass(frozen=True, eq=False)
class Problem:
    """What is to be learnt. `raw`, `answers` (a class is one-hot; NaN is unknown) and `split` are by table row."""

    table: Table
    roles: Roles
    settings: Settings
    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    raw: np.ndarray
    answers: np.ndarray
    split: np.ndarray
    notes: tuple[Message, ...]
    bounds: tuple[Bounds, ...]
    # For each target, the rows that are left out because its value there is wildly mistyped.
    typos: tuple[np.ndarray, ...] = ()
    # As measured for the split, if rows had to be held out.
    measured: Dependence | None = None
    # Found by `build_problem` while it had the columns sorted. A copy with other rows or settings starts without them.
    features: dict[int, Feature] = field(init=False, default_factory=dict)

    @property
    def classifies(self) -> bool:
        return self.settings.classifies

    def rows(self, split: Split) -> np.ndarray:
        return np.flatnonzero(self.split == split)

    @cached_property
    def dependence(self) -> Dependence:
        """Among the training and validation rows. Test rows stay out of all that is fitted or chosen by folds."""
        rows = np.flatnonzero((self.split == Split.TRAINING) | (self.split == Split.VALIDATION))
        if self.measured:
            return self.measured.among(rows)
        return find_dependence(self.table, self.roles, self.settings, rows, self.answers)

    def errors(self, rows: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        """Of these predictions for the rows, each target's on its own scale."""
        return on_scale(predicted, self.targets) - on_scale(self.answers[rows], self.targets)

    def plain_encoding(self) -> Encoding:
        """Learnt from the training rows, with the scaling that the settings name."""
        return fit_encoding(self.raw, self.rows(Split.TRAINING), self.inputs, scaling_of(self.settings), self.features)

    @property
    def width(self) -> int:
        return plain_width(self.inputs)

    def target_transform(
        self, rows: np.ndarray, outputs: Sequence[int], scaling: Scaling, power: float = 1.0
    ) -> TargetTransform:
        """Learnt from these rows. Classes are left as they are."""
        if self.classifies:
            return identity_transform(self.answers.shape[1])
        powers = [0.0 if self.targets[output].logarithmic else power for output in outputs]
        return fit_transform(self.answers[rows], outputs, scaling, powers)

    def model_of(self, parts: tuple[Part, ...], temperature: float = 1.0) -> Model:
        coding = self.settings.class_coding if self.settings.uses("class_coding") else "softmax"
        return Model(self.inputs, self.targets, parts, coding if self.classifies else None, self.bounds, temperature)

    def model_of_stack(self, encoding: Encoding, stack: Stack, transform: TargetTransform) -> Model:
        part = Part(encoding, stack, transform, (1.0,) * len(transform.neurons))
        return self.model_of((part.in_table_order(),))

    def bare(self) -> Problem:
        """Without the table, which the arrays repeat, to be sent to another process."""
        return replace(self, table=Table(()), notes=(), measured=None)


def plain_width(inputs: tuple[Variable, ...]) -> int:
    """How many inputs a plain network has: text takes one for each of its levels."""
    return sum(len(variable.levels) if len(variable.levels) > 2 else 1 for variable in inputs if not variable.indirect)


def build_problem(table: Table, roles: Roles, settings: Settings, as_given: bool = False) -> Problem:
    """Check, split and describe the table. Raises a `BpdeskError` that names the cause if nothing can be learnt.

    Unless it is taken `as_given`, formulas among the inputs are looked for, and so is the meaning of empty cells.
    """
    columns = target_columns(table, roles, settings)
    usable = np.any([~np.isnan(column.values) for column in columns], axis=0)
    usable[list(roles.excluded)] = False
    bare = without_inputs([table[name] for name in roles.inputs])
    bare = bare[usable[bare]]
    usable[bare] = False
    free = np.setdiff1d(np.flatnonzero(usable), list(roles.pinned_training)).astype(int)
    slips = {} if as_given else decimal_slips([table[name] for name in roles.inputs], free)
    for rows in slips.values():
        usable[rows] = False
    if usable.sum() < 2:
        raise BpdeskError(
            "too_few_rows",
            "Training needs at least 2 rows with a target value; this table has {rows}.",
            rows=usable.sum(),
        )
    # A class that no training row has is still a possible answer, and must count against the model.
    answers = answers_of(table, tuple(describe(column, np.flatnonzero(usable)) for column in columns))
    split, dependence, notes = _split(table, roles, settings, np.flatnonzero(usable), answers)
    typos = () if settings.classifies else _mistyped(table, roles, split, answers)
    for rows in typos:
        split[rows] = Split.UNUSED
    training = np.flatnonzero(split == Split.TRAINING)
    if len(training) < 2:
        raise BpdeskError(
            "too_few_training_rows",
            "Fewer than 2 rows are left for training. Lower the validation and test fractions, or pin fewer rows.",
        )
    fills = (
        {} if as_given else find_fills([table[name] for name in measured_for(table, roles.inputs)], answers, training)
    )
    taken = ModelColumns(filled_table(table, fills), roles, training, not as_given)
    sources = [taken.table[name] for name in taken.names]
    if (values := shared_matrix(sources)) is None:
        values = side_by_side(sources, table.rows)
    described = (_describe_input(column, i, values[:, i], training, settings) for i, column in enumerate(sources))
    variables, outliers, features = zip(*described, strict=True)
    inputs = tuple(map(taken.variable, variables))
    inputs = tuple(with_fill(variable, fills) for variable in inputs)
    targets = tuple(describe(c, np.flatnonzero(usable) if c.kind == "category" else training) for c in columns)
    _check_variables(inputs, targets)
    if settings.uses("target_scale"):
        learning = np.flatnonzero((split == Split.TRAINING) | (split == Split.VALIDATION))
        targets = with_scales(targets, sources, answers, learning, settings.target_scale)
    matched = raw_inputs(taken.table, inputs, values)
    notes += [
        *_target_notes(table, columns, bare),
        *(_about_slips(table, name, rows) for name, rows in slips.items()),
        *(message for message, _, _ in taken.remarks()),
        *about_scales(targets),
        *(note for each in inputs if not each.levels for note in fill_notes(table[each.name], each)),
        *matched.notes,
        *_input_notes(table, inputs, outliers, settings),
    ]
    numbers = [] if settings.classifies else zip(roles.targets, answers.T, strict=True)
    limits = [fit_bounds(name, roles.bounds.get(name), own, matched.values, training) for name, own in numbers]
    bounds = tuple(ends for ends, _ in limits)
    notes += [note for _, own in limits for note in own]
    problem = Problem(
        table, roles, settings, inputs, targets, matched.values, answers, split, tuple(notes), bounds, typos, dependence
    )
    problem.features.update((feature.source, feature) for feature in features if feature)
    return problem


def target_columns(table: Table, roles: Roles, settings: Settings) -> list[Column]:
    """The targets in the kind that the task needs, after checking that the roles make sense."""
    if not roles.targets:
        raise BpdeskError("no_target", "No column is a target. Choose what to predict.")
    if not roles.inputs:
        raise BpdeskError("no_input", "No column is an input. Choose at least one that is known in advance.")
    check_formula_roles(table, roles)
    columns = [table[name] for name in roles.targets]
    if settings.classifies:
        if len(columns) > 1:
            raise BpdeskError(
                "several_class_targets",
                "Classes are predicted one column at a time. Keep one of {names}.",
                names=roles.targets,
            )
        return [columns[0].as_category()]
    for column in columns:
        if column.kind != "number":
            raise BpdeskError(
                "target_not_number",
                "“{name}” does not hold numbers. Predict it as a class, or choose another target.",
                name=column.name,
            )
    return columns


def answers_of(table: Table, targets: tuple[Variable, ...]) -> np.ndarray:
    """The table's target columns in the form of a model's outputs."""
    values = np.stack([raw_values(table[target.name], target)[0] for target in targets], axis=1)
    if targets[0].kind != "category":
        return values
    return np.where(np.isnan(values), np.nan, values == np.arange(len(targets[0].levels)))


def _split(
    table: Table, roles: Roles, settings: Settings, rows: np.ndarray, answers: np.ndarray
) -> tuple[np.ndarray, Dependence | None, list[Message]]:
    split = np.full(table.rows, Split.UNUSED, dtype=np.int8)
    split[rows] = Split.TRAINING
    shares = held_shares(roles, settings)
    free = rows
    if pinned := roles.pinned_test | roles.pinned_training:
        split[rows[np.isin(rows, list(roles.pinned_test))]] = Split.TEST
        free = rows[~np.isin(rows, list(pinned))]
    if not any(shares.values()) or not len(free):
        return split, None, []
    dependence = find_dependence(table, roles, settings, np.flatnonzero(split == Split.TRAINING), answers)
    classes = answers.argmax(axis=1) if settings.classifies else None
    split[free] = split_related(dependence.among(free), classes, shares, settings.seed)
    return split, dependence, about_split(dependence, split[free])


def _mistyped(table: Table, roles: Roles, split: np.ndarray, answers: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each target, the rows whose value is wildly wrong. Test rows have no say about the others."""
    found = [np.empty(0, dtype=int)] * answers.shape[1]
    tested = split == Split.TEST
    used = split != Split.UNUSED
    for among, judged in ((used & ~tested, ~tested), (used, tested)):
        if (among & judged).any():
            rows = np.flatnonzero(among)
            probe = Probe.of([table[name] for name in roles.inputs], answers, False, rows)
            wild = [mistyped(probe, rows, output) for output in range(answers.shape[1])]
            found = [np.union1d(known, new[judged[new]]) for known, new in zip(found, wild, strict=True)]
    return tuple(np.setdiff1d(rows, list(roles.pinned_training)).astype(int) for rows in found)


def _check_variables(inputs: tuple[Variable, ...], targets: tuple[Variable, ...]) -> None:
    for target in targets:
        if len(target.levels) == 1:
            raise BpdeskError(
                "one_class",
                "“{name}” has only one class, “{level}”, so there is nothing to tell apart.",
                name=target.name,
                level=target.levels[0],
            )
        if target.low == target.high:
            raise BpdeskError(
                "constant_target",
                "“{name}” is constant: it is {value} in every training row, so there is nothing to learn.",
                name=target.name,
                value=target.low,
            )
        if max(-target.low, target.high) > _LARGEST_TARGET or target.high - target.low < 1 / _LARGEST_TARGET:
            raise BpdeskError(
                "extreme_target",
                "“{name}” runs from {low} to {high}, which is too large or too small to compute with. "
                "Give it in other units.",
                name=target.name,
                low=target.low,
                high=target.high,
            )
    for variable in (*inputs, *targets):
        if len(variable.levels) > MOST_LEVELS:
            raise BpdeskError(
                "too_many_levels",
                "“{name}” has {count} different values; a column of classes or text may have at most {most}. "
                "Treat it as a number or a label.",
                name=variable.name,
                count=len(variable.levels),
                most=MOST_LEVELS,
            )


def _describe_input(
    column: Column, source: int, values: np.ndarray, training: np.ndarray, settings: Settings
) -> tuple[Variable, np.ndarray, Feature | None]:
    """The column's variable, the rows of its outliers and, unless it is text, its feature: all from one sort."""
    ascending = known_ascending(values, training)
    variable = describe_sorted(column, ascending)
    low, high = outlier_fences(ascending) if column.kind == "number" else (-np.inf, np.inf)
    feature = None if column.kind == "category" else number_feature(source, ascending, scaling_of(settings))
    return variable, np.flatnonzero((values < low) | (values > high)), feature


def _target_notes(table: Table, columns: list[Column], bare: np.ndarray) -> Iterator[Message]:
    if len(bare):
        yield Message(
            "without_inputs",
            "Results with no input were left out: {cells}. If nothing was added there, type 0.",
            cells=name_cells(table, columns[0].name, bare),
        )
    if (waiting := awaits_result(columns)).any():
        yield Message(
            "no_target",
            "{rows} [row has no target value, and is|rows have no target value, and are] kept for prediction.",
            rows=waiting.sum(),
        )
    for column in columns:
        if column.unread:
            facts = {"name": column.name, "cells": name_cells(table, column.name, np.array(sorted(column.unread)))}
            yield Message("unread_target", "“{name}” has cells that are not numbers, left out: {cells}.", **facts)


def _about_slips(table: Table, name: str, rows: np.ndarray) -> Message:
    return Message(
        "decimal_slip",
        "“{name}” seems to have lost its decimal point: {cells}. Such rows are left out; correct them, or pin them to "
        "training if they are right.",
        name=name,
        cells=name_cells(table, name, rows),
    )


def _input_notes(
    table: Table, inputs: tuple[Variable, ...], outliers: tuple[np.ndarray, ...], settings: Settings
) -> Iterator[Message]:
    if constant := [variable.name for variable in inputs if variable.low == variable.high]:
        yield Message("constant_inputs", "Constant in the training rows, and so of no use: {names}.", names=constant)
    for variable, rows in zip(inputs, outliers, strict=True):
        if not len(rows):
            continue
        facts = {"name": variable.name, "cells": name_cells(table, variable.name, rows)}
        if scaling_of(settings) in ROBUST_SCALINGS or not settings.uses("scaling"):
            yield Message(
                "wild_values",
                "“{name}” has outliers, which were not used to set its scaling: {cells}. Check them.",
                **facts,
            )
        else:
            yield Message(
                "wild_values.unscaled",
                "“{name}” has outliers, which squeeze the other values into a narrow range: {cells}. Check them, or "
                "use robust scaling.",
                **facts,
            )

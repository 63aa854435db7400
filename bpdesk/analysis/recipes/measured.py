"""What the measurements alone say, with no model: the best run, the nearest run, and the mean at each level."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bpdesk.analysis.demands import Demands
from bpdesk.analysis.recipes.brief import Brief
from bpdesk.analysis.recipes.found import BestRow
from bpdesk.analysis.subject import MOST_LEVELS, Subject, shown_value
from bpdesk.core.messages import Message, phrase
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import Variable

_MOST_LABELS = 2
_BINS = 4


@dataclass(frozen=True, eq=False)
class LevelMeans:
    """One input's levels, or ranges if it has many values. `means` is levels x responses.

    It `is_designed` if it was set at levels, and each more than once.
    """

    variable: Variable
    labels: tuple[str, ...]
    values: np.ndarray
    counts: np.ndarray
    means: np.ndarray
    is_designed: bool

    def swing(self, response: int) -> float:
        """From the lowest mean to the highest."""
        means = self.means[:, response]
        return float(np.nan_to_num(np.fmax.reduce(means) - np.fmin.reduce(means)))

    def overall(self, response: int) -> float:
        known = ~np.isnan(self.means[:, response])
        return float(self.means[known, response] @ self.counts[known] / max(self.counts[known].sum(), 1))


def best_row(brief: Brief) -> BestRow | None:
    """Among the rows whose inputs meet the ranges and rules, by what was measured. The model only breaks ties."""
    found = []
    for rows, raw in brief.subject.measured_blocks():
        answers = brief.subject.run.answers[rows]
        miss, cost = brief.merit.miss(raw, answers), brief.merit.cost(raw, answers)
        usable = np.flatnonzero(brief.region.admits(raw) & ~np.isnan(miss + cost))
        if len(usable):
            predicted = brief.merit.cost(raw, brief.subject.run.predicted[rows])
            best = usable[np.lexsort((predicted[usable], cost[usable], miss[usable]))[0]]
            found.append((miss[best], cost[best], predicted[best], int(rows[best])))
    return BestRow(min(found)[-1], bool(min(found)[0] == 0)) if found else None


def nearest_rows(subject: Subject, points: np.ndarray) -> np.ndarray:
    nearest, least = np.zeros(len(points), dtype=int), np.full(len(points), np.inf)
    for rows, raw in subject.measured_blocks():
        for number, point in enumerate(points):
            distances = subject.apart(raw, point)
            if distances.min() < least[number]:
                nearest[number], least[number] = rows[distances.argmin()], distances.min()
    return nearest


def describe_best(subject: Subject, best: BestRow | None) -> Message:
    if best is None:
        return Message("no_best_row", "No measured row meets the ranges and rules.")
    table = subject.run.table
    texts = {name: table[name].text(best.row) for name in _telling_names(subject)}
    cells = [phrase("{name} = {value}", name=name, value=text) for name, text in texts.items() if text]
    if best.qualifies:
        return Message("best_row", "The best measured run is row {row}: {cells}.", row=best.row + 1, cells=cells)
    return Message(
        "nearest_row",
        "No measured run meets every limit. Row {row} is nearest: {cells}.",
        row=best.row + 1,
        cells=cells,
    )


def measured_table(subject: Subject, row: int) -> Table:
    """The row's number, labels, targets and inputs."""
    rows = np.array([row])
    table = subject.run.table.take(rows)
    columns = [table[name] for name in _telling_names(subject)]
    return replace(table, columns=(Column(str(phrase("row")), "number", rows + 1.0), *columns))


def aimed_response(subject: Subject, demands: Demands) -> int:
    """The first response with an aim, or else the first of all."""
    demands = demands.in_terms_of(subject.responses)
    return next((index for index, name in enumerate(subject.responses) if demands.goal(name).aim != "none"), 0)


def level_means(subject: Subject) -> list[LevelMeans]:
    """The range analysis of a designed experiment."""
    answers = subject.run.answers[subject.sample_rows]
    return [
        _level_means(variable, values[~np.isnan(values)], answers[~np.isnan(values)])
        for variable, values in zip(subject.inputs, subject.raw_sample.T, strict=True)
        if not np.isnan(values).all()
    ]


def level_table(subject: Subject, levels: list[LevelMeans]) -> Table:
    means = np.vstack([level.means for level in levels])
    return Table(
        (
            Column.of_texts(str(phrase("input")), [level.variable.name for level in levels for _ in level.labels]),
            Column.of_texts(str(phrase("level")), [label for level in levels for label in level.labels]),
            Column(str(phrase("count")), "number", np.concatenate([level.counts for level in levels]).astype(float)),
            *(Column(f"{name}_mean", "number", means[:, index]) for index, name in enumerate(subject.responses)),
        )
    )


def _telling_names(subject: Subject) -> list[str]:
    labels = subject.run.roles.named("label")[:_MOST_LABELS]
    return [*labels, *(target.name for target in subject.model.targets), *subject.names]


def _level_means(variable: Variable, values: np.ndarray, answers: np.ndarray) -> LevelMeans:
    keys = values
    if not variable.levels and len(np.unique(values)) > MOST_LEVELS:
        keys = np.searchsorted(np.quantile(values, np.arange(1, _BINS) / _BINS), values)
    groups = [keys == key for key in np.unique(keys)]
    known = np.array([(~np.isnan(answers[group])).sum(axis=0) for group in groups])
    sums = np.array([np.nansum(answers[group], axis=0) for group in groups])
    text = partial(shown_value, variable)
    labels = (" … ".join(dict.fromkeys([text(values[group].min()), text(values[group].max())])) for group in groups)
    return LevelMeans(
        variable,
        tuple(labels),
        np.array([np.median(values[group]) if keys is values else values[group].mean() for group in groups]),
        np.array([group.sum() for group in groups]),
        sums / np.where(known > 0, known, np.nan),
        keys is values and min(group.sum() for group in groups) > 1,
    )

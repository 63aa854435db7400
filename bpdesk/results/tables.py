"""A run's results as numbers and tables, for the window, the command line and reports alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import raw_inputs
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import class_column
from bpdesk.model.run import Run
from bpdesk.model.training.lifecycle import Snapshot, sample_of_used
from bpdesk.model.validation.metrics import (
    ClassScores,
    NumberScores,
    Roc,
    classes_at_threshold,
    roc,
    score_classes,
    score_numbers,
)

SPLIT_NAMES = {
    Split.TRAINING: phrase("Training"),
    Split.VALIDATION: phrase("Validation"),
    Split.TEST: phrase("Test"),
    Split.UNUSED: phrase("Not used"),
}
_SET_NAMES = {
    "training": (SPLIT_NAMES[Split.TRAINING], phrase("Training (seen by the model)")),
    "validation": (SPLIT_NAMES[Split.VALIDATION], phrase("Validation (chose the stop)")),
    "cross_validation": (phrase("Cross-validation"), phrase("Cross-validation (unseen)")),
    "test": (SPLIT_NAMES[Split.TEST], phrase("Test (unseen)")),
}
_MOST_SNAPSHOT_ROWS = 2000


@dataclass(frozen=True, eq=False)
class RowSet:
    """Rows that are scored together. `baseline` is what always answering the mean or the commonest class gives.

    Under cross-validation each fold has its own such answer, and `baseline_errors` holds their error by target.
    """

    key: str
    rows: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    baseline: np.ndarray
    baseline_errors: dict[int, float] = field(default_factory=dict)

    @property
    def short_label(self) -> Message:
        return _SET_NAMES[self.key][0]

    @property
    def label(self) -> Message:
        return _SET_NAMES[self.key][1]


def row_sets(run: Run) -> list[RowSet]:
    """The sets that have rows, from the least to the most honest."""
    sets = _split_sets(run.split, run.answers, run.predicted)
    if run.cross_validated is not None:
        rows = np.flatnonzero(~np.isnan(run.cross_validated).all(axis=1))
        errors = {
            index: score.error
            for index, target in enumerate(run.verdict.targets)
            for score in target.scores
            if score.method in ("mean", "commonest")
        }
        sets.append(
            RowSet("cross_validation", rows, run.answers[rows], run.cross_validated[rows], sets[0].baseline, errors)
        )
    return sorted((each for each in sets if len(each.rows)), key=lambda each: list(_SET_NAMES).index(each.key))


def snapshot_sets(snapshot: Snapshot) -> list[RowSet]:
    """Their `rows` count the snapshot's sample, not the table."""
    return [each for each in _split_sets(snapshot.split, snapshot.actual, snapshot.predicted) if len(each.rows)]


def _split_sets(split: np.ndarray, actual: np.ndarray, predicted: np.ndarray) -> list[RowSet]:
    members = {each.name.lower(): np.flatnonzero(split == each) for each in Split if each != Split.UNUSED}
    training = actual[members["training"]]
    baseline = np.nansum(training, axis=0) / np.maximum(np.count_nonzero(~np.isnan(training), axis=0), 1)
    return [RowSet(key, rows, actual[rows], predicted[rows], baseline) for key, rows in members.items()]


def final_snapshot(run: Run) -> Snapshot:
    """A finished run in the form in which it was watched."""
    rows = sample_of_used(run.split, _MOST_SNAPSHOT_ROWS)
    raw = raw_inputs(run.table.take(rows), run.model.inputs).values
    sample = raw, run.answers[rows], run.predicted[rows], run.split[rows]
    return Snapshot(1.0, run.outcome.explanation, run.history, run.model, *sample)


def number_scores(rows: RowSet, target: int) -> tuple[NumberScores, float]:
    """The model's scores, and the RMSE of always answering the training mean."""
    actual = rows.actual[:, target]
    baseline = score_numbers(actual, np.full(len(actual), rows.baseline[target]))
    return score_numbers(actual, rows.predicted[:, target]), rows.baseline_errors.get(target, baseline.rmse)


def class_scores(run: Run, rows: RowSet) -> tuple[ClassScores, float]:
    """The model's scores, and the accuracy of always answering the commonest training class."""
    wrong = rows.baseline_errors.get(0, 1 - float(np.mean(rows.actual[:, rows.baseline.argmax()])))
    return class_scores_of(run.model, rows), 1 - wrong


def class_scores_of(model: Model, rows: RowSet, rule: tuple[int, float] | None = None) -> ClassScores:
    """By the model's own rule, or calling one class wherever its output reaches a threshold."""
    called = model.classes(rows.predicted) if rule is None else classes_at_threshold(rows.predicted, *rule)
    return score_classes(rows.actual.argmax(axis=1), called, rows.actual.shape[1])


def roc_curves(rows: RowSet) -> list[Roc | None]:
    """Each class against the rest."""
    return [roc(actual == 1, scores) for actual, scores in zip(rows.actual.T, rows.predicted.T, strict=True)]


def label_columns(run: Run) -> list[Column]:
    return [run.table[name] for name in run.roles.named("label")]


def metrics(run: Run) -> dict[str, dict[str, dict[str, Any]]]:
    """target -> row set -> score, fit for JSON."""
    found: dict[str, dict[str, dict[str, Any]]] = {target.name: {} for target in run.model.targets}
    for rows in row_sets(run):
        for index, target in enumerate(run.model.targets):
            if run.model.coding:
                scores, baseline = class_scores(run, rows)
                entry = asdict(scores) | {"classes": target.levels, "baseline_accuracy": baseline}
            else:
                numbers, baseline = number_scores(rows, index)
                entry = asdict(numbers) | {"baseline_rmse": baseline}
            found[target.name][rows.key] = {key: for_json(value) for key, value in entry.items()}
    return found


def scores_table(run: Run) -> Table:
    """A line per target and row set, beside the baseline."""
    lines: list[list[Any]] = []
    if run.model.coding:
        names = [phrase("Accuracy %"), phrase("Accuracy of the commonest class %"), phrase("Invalid outputs")]
        names = names if run.model.coding == "binary" else names[:-1]
        for rows in row_sets(run):
            classes, baseline = class_scores(run, rows)
            scores = [100 * classes.accuracy, 100 * baseline, classes.invalid]
            lines.append([run.model.targets[0].name, str(rows.label), classes.rows, *scores[: len(names)]])
    else:
        names = [
            phrase("R²"),
            phrase("RMSE"),
            phrase("RMSE of the mean"),
            phrase("MAE"),
            phrase("MAPE %"),
            phrase("Bias"),
        ]
        sets = row_sets(run)
        for index, target in enumerate(run.model.targets):
            for rows in sets:
                s, baseline = number_scores(rows, index)
                lines.append([target.name, str(rows.label), s.rows, s.r2, s.rmse, baseline, s.mae, s.mape, s.bias])
    return table_of_lines([phrase("Target"), phrase("Split"), phrase("Count"), *names], lines)


def class_scores_table(levels: tuple[str, ...], scores: ClassScores) -> Table:
    columns = levels, scores.confusion.sum(axis=1), 100 * scores.precision, 100 * scores.recall, 100 * scores.f1
    names = [phrase("Class"), phrase("Count"), phrase("Precision %"), phrase("Recall %"), phrase("F1 %")]
    return table_of_lines(names, [list(line) for line in zip(*columns, strict=True)])


def rows_table(run: Run) -> Table:
    """Each row of the table: its labels and split, and per target the actual and predicted value and the error."""
    splits = tuple(str(name) for name in SPLIT_NAMES.values())
    columns = [
        Column(str(phrase("Row")), "number", np.arange(1.0, run.table.rows + 1)),
        *label_columns(run),
        Column(str(phrase("Split")), "category", (run.split % len(splits)).astype(float), splits),
    ]
    for index, target in enumerate(run.model.targets):
        columns.append(run.table[target.name])
        predicted_name = str(phrase("{name}: predicted", name=target.name))
        if run.model.coding:
            columns.append(class_column(predicted_name, target, run.model.classes(run.predicted)))
            columns += [
                Column(str(phrase("Output for {level}", level=level)), "number", run.predicted[:, code])
                for code, level in enumerate(target.levels)
            ]
            continue
        actual, predicted = run.answers[:, index], run.predicted[:, index]
        relative = 100 * (predicted - actual) / np.where(actual == 0, np.nan, np.abs(actual))
        columns += [
            Column(predicted_name, "number", predicted),
            Column(str(phrase("{name}: error", name=target.name)), "number", predicted - actual),
            Column(str(phrase("{name}: error %", name=target.name)), "number", relative),
        ]
        if run.cross_validated is not None:
            name = str(phrase("{name}: predicted unseen", name=target.name))
            columns.append(Column(name, "number", run.cross_validated[:, index]))
    return Table(tuple(columns))


def part_names(model: Model, part: int) -> tuple[list[str], list[str]]:
    """The names of the input and of the output neurons of one part's networks."""
    chosen = model.parts[part]
    return chosen.encoding.names(model.inputs), [model.output_names[output] for output in chosen.transform.outputs]


def neuron_name(layer: int, place: int, last: int, inputs: Sequence[str], outputs: Sequence[str]) -> str:
    if layer in (0, last):
        return (outputs if layer else inputs)[place]
    return str(phrase("Hidden {layer}.{neuron}", layer=layer, neuron=place + 1))


def weights_table(run: Run, part: int = 0, network: int = 0) -> Table:
    layers = [layer[network] for layer in run.model.parts[part].stack.layers()]
    return layers_table(layers, *part_names(run.model, part))


def layers_table(layers: Sequence[np.ndarray], inputs: Sequence[str], outputs: Sequence[str]) -> Table:
    """A line per weight and threshold of one network. They act on scaled values."""
    names = [
        [neuron_name(layer, place, len(layers), inputs, outputs) for place in range(size)]
        for layer, size in enumerate([len(inputs), *(weights.shape[1] for weights in layers)])
    ]
    levels = (*(name for layer_names in names for name in layer_names), str(phrase("(threshold)")))
    starts = np.cumsum([0, *map(len, names)])
    pieces = []
    for depth, layer in enumerate(layers):
        sources = np.append(np.arange(starts[depth], starts[depth + 1]), len(levels) - 1)
        neurons = np.arange(starts[depth + 1], starts[depth + 2])
        values = np.vstack([layer[:-1], -layer[-1:]]).T.ravel()
        pieces.append(
            [np.full(layer.size, depth + 1), neurons.repeat(len(sources)), np.tile(sources, len(neurons)), values]
        )
    depths, to, origin, values = np.hstack(pieces)
    return Table(
        (
            Column(str(phrase("Layer")), "number", depths),
            Column(str(phrase("Neuron")), "category", to, levels),
            Column(str(phrase("From")), "category", origin, levels),
            Column(str(phrase("Weight")), "number", values),
        )
    )


def table_of_lines(names: list[Message], lines: list[list[Any]]) -> Table:
    """A small table whose columns hold either text or numbers."""
    columns = []
    for index, name in enumerate(names):
        cells = [line[index] for line in lines]
        is_text = any(isinstance(cell, str) for cell in cells)
        columns.append(
            Column.of_texts(str(name), cells) if is_text else Column(str(name), "number", np.array(cells, float))
        )
    return Table(tuple(columns))


def for_json(value: Any) -> Any:
    if isinstance(value, np.ndarray | list | tuple):
        return [for_json(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value

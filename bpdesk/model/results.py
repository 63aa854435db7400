"""A run's results as numbers and tables, for the window, the command line and reports alike."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table
from bpdesk.model.prediction import class_column
from bpdesk.model.run import Run
from bpdesk.model.scores import ClassScores, NumberScores, score_classes, score_numbers

SPLIT_NAMES = {
    Split.TRAINING: phrase("Training"),
    Split.VALIDATION: phrase("Validation"),
    Split.TEST: phrase("Test"),
    Split.UNUSED: phrase("Not used"),
}


@dataclass(frozen=True, eq=False)
class RowSet:
    """Rows that are scored together. `baseline` is what always answering the mean or the commonest class gives."""

    key: str
    label: Message
    rows: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    baseline: np.ndarray


def row_sets(run: Run) -> list[RowSet]:
    """The sets that have rows, from the least to the most honest."""
    baseline = np.nanmean(run.answers[run.rows(Split.TRAINING)], axis=0)
    sets = [
        ("training", phrase("Training (seen by the model)"), run.rows(Split.TRAINING), run.predicted),
        ("validation", phrase("Validation (chose the stop)"), run.rows(Split.VALIDATION), run.predicted),
    ]
    if run.cross_validated is not None:
        rows = np.flatnonzero(~np.isnan(run.cross_validated).all(axis=1))
        sets.append(("cross_validation", phrase("Cross-validation (unseen)"), rows, run.cross_validated))
    sets.append(("test", phrase("Test (unseen)"), run.rows(Split.TEST), run.predicted))
    return [
        RowSet(key, label, rows, run.answers[rows], predicted[rows], baseline)
        for key, label, rows, predicted in sets
        if len(rows)
    ]


def number_scores(rows: RowSet, target: int) -> tuple[NumberScores, float]:
    """The model's scores, and the RMSE of always answering the training mean."""
    actual = rows.actual[:, target]
    baseline = score_numbers(actual, np.full(len(actual), rows.baseline[target]))
    return score_numbers(actual, rows.predicted[:, target]), baseline.rmse


def class_scores(run: Run, rows: RowSet) -> tuple[ClassScores, float]:
    """The model's scores, and the accuracy of always answering the commonest training class."""
    actual = rows.actual.argmax(axis=1)
    scores = score_classes(actual, run.model.classes(rows.predicted), rows.actual.shape[1])
    return scores, float(np.mean(actual == rows.baseline.argmax()))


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
            found[target.name][rows.key] = {key: _for_json(value) for key, value in entry.items()}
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
    return table_of_lines([phrase("Target"), phrase("Rows"), phrase("Count"), *names], lines)


def class_scores_table(levels: tuple[str, ...], scores: ClassScores) -> Table:
    columns = levels, scores.confusion.sum(axis=1), 100 * scores.precision, 100 * scores.recall, 100 * scores.f1
    names = [phrase("Class"), phrase("Count"), phrase("Precision %"), phrase("Recall %"), phrase("F1 %")]
    return table_of_lines(names, [list(line) for line in zip(*columns, strict=True)])


def rows_table(run: Run) -> Table:
    """Each row of the table: its labels and split, and per target the actual and predicted value and the error."""
    splits = tuple(str(name) for name in SPLIT_NAMES.values())
    columns = [
        Column(str(phrase("Row")), "number", np.arange(1.0, run.table.rows + 1)),
        *(run.table[name] for name in run.roles.named("label")),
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


def weights_table(run: Run, part: int = 0, network: int = 0) -> Table:
    """A line per weight and threshold of one network. They act on scaled values."""
    chosen = run.model.parts[part]
    layers = [layer[network] for layer in chosen.stack.layers()]
    names = [chosen.encoding.names(run.model.inputs)]
    names += [
        [str(phrase("Hidden {layer}.{neuron}", layer=depth, neuron=neuron + 1)) for neuron in range(layer.shape[1])]
        for depth, layer in enumerate(layers[:-1], 1)
    ]
    names.append([run.model.output_names[output] for output in chosen.transform.outputs])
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


def _for_json(value: Any) -> Any:
    if isinstance(value, np.ndarray | list | tuple):
        return [_for_json(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value

"""A run's rows, classes and weights, and its predictions of new rows, as tables."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.matching import in_model_units, new_notes
from bpdesk.data.table import Column, Table, table_of_lines
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import class_column
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Answers
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.snapshot import Snapshot, sample_of_used
from bpdesk.model.validation.class_curves import ClassCurves, class_curves
from bpdesk.model.validation.deciding import units_of
from bpdesk.model.validation.metrics import ClassScores
from bpdesk.model.validation.row_sets import SPLIT_NAMES, RowSet

_MOST_SNAPSHOT_ROWS = 2000


def final_snapshot(run: Run) -> Snapshot:
    """A finished run as a snapshot, for the views that show training."""
    rows = sample_of_used(run.split, _MOST_SNAPSHOT_ROWS)
    sample = run.raw(rows), run.answers[rows], run.predicted[rows], run.split[rows]
    return Snapshot(1.0, run.outcome.explanation, run.history, run.model, *sample)


def label_columns(run: Run) -> list[Column]:
    return [run.table[name] for name in run.roles.named("label")]


def class_scores_table(levels: tuple[str, ...], scores: ClassScores) -> Table:
    columns = levels, scores.confusion.sum(axis=1), 100 * scores.precision, 100 * scores.recall, 100 * scores.f1
    names = [phrase("Class"), phrase("Count"), phrase("Precision %"), phrase("Recall %"), phrase("F1 %")]
    return table_of_lines(names, [list(line) for line in zip(*columns, strict=True)])


def curves_of(run: Run, rows: RowSet, code: int) -> ClassCurves | None:
    return class_curves(rows.actual.argmax(axis=1), rows.predicted, code, run.model.decision, units_of(run, rows.key))


def naming_columns(run: Run) -> list[Column]:
    """Each row's number, labels and split."""
    splits = tuple(str(name) for name in SPLIT_NAMES.values())
    return [
        Column(tr("Row"), "number", np.arange(1.0, run.table.rows + 1)),
        *(run.table[name] for name in run.model_roles.named("label")),
        Column(tr("Data set"), "category", (run.split % len(splits)).astype(float), splits),
    ]


def rows_table(run: Run) -> Table:
    """Each row of the table: its labels and split, and per target the actual and predicted value and the error."""
    columns = naming_columns(run)
    for index, target in enumerate(run.model.targets):
        columns.append(run.table[target.name])
        predicted_name = tr("{name}: predicted", name=target.name)
        if run.model.coding:
            columns.append(class_column(predicted_name, target, run.model.classes(run.predicted)))
            columns += [
                Column(tr("Output for {level}", level=level), "number", run.predicted[:, code])
                for code, level in enumerate(target.levels)
            ]
            continue
        actual, predicted = run.answers[:, index], run.predicted[:, index]
        relative = 100 * (predicted - actual) / np.where(actual == 0, np.nan, np.abs(actual))
        columns += [
            Column(predicted_name, "number", predicted),
            Column(tr("{name}: error", name=target.name), "number", predicted - actual),
            Column(tr("{name}: error %", name=target.name), "number", relative),
        ]
        if run.cross_validated is not None:
            name = tr("{name}: cross-validated prediction", name=target.name)
            columns.append(Column(name, "number", run.cross_validated[:, index]))
    return Table(tuple(columns))


def part_names(model: Model, part: int) -> tuple[list[str], list[str]]:
    """The names of the input and of the output neurons of one part's networks."""
    chosen = model.parts[part]
    return chosen.encoding.names(model.inputs), [model.output_names[output] for output in chosen.transform.outputs]


def neuron_name(layer: int, place: int, last: int, inputs: Sequence[str], outputs: Sequence[str]) -> str:
    if layer in (0, last):
        return (outputs if layer else inputs)[place]
    return tr("Hidden {layer}.{neuron}", layer=layer, neuron=place + 1)


def weights_table(run: Run, part: int = 0, network: int = 0) -> Table:
    layers = [layer[network] for layer in run.model.parts[part].stack.layers()]
    return layers_table(layers, *part_names(run.model, part))


def layers_table(layers: Sequence[np.ndarray], inputs: Sequence[str], outputs: Sequence[str]) -> Table:
    """A line per weight and threshold of one network. They act on scaled values."""
    names = [
        [neuron_name(layer, place, len(layers), inputs, outputs) for place in range(size)]
        for layer, size in enumerate([len(inputs), *(weights.shape[1] for weights in layers)])
    ]
    levels = (*(name for layer_names in names for name in layer_names), tr("(threshold)"))
    starts = np.cumsum([0, *map(len, names)])
    pieces = []
    for depth, layer in enumerate(layers):
        sources = np.append(np.arange(starts[depth], starts[depth + 1]), len(levels) - 1)
        neurons = np.arange(starts[depth + 1], starts[depth + 2])
        values = np.vstack([layer[:-1], -layer[-1:]]).T.ravel()
        depths = np.full(layer.size, depth + 1)
        pieces.append([depths, neurons.repeat(len(sources)), np.tile(sources, len(neurons)), values])
    depths, to, origin, values = np.hstack(pieces)
    columns = (
        Column(tr("Layer"), "number", depths),
        Column(tr("Neuron"), "category", to, levels),
        Column(tr("From"), "category", origin, levels),
        Column(tr("Weight"), "number", values),
    )
    return Table(columns)


def predict_new_rows(run: Run, table: Table) -> Answers:
    """Labels, answers and then inputs, in that order so that the answers are in sight on a wide table."""
    given, table = table, in_model_units(table, run.model.inputs, optional=run.model.targets)
    answers = task_of(run.settings).predict(run, table, in_words=True)
    roles = run.model_roles
    known = [column for name in (*roles.named("label"), *roles.targets) if (column := table.find(name))]
    shown = [column for column in known if column.missing < table.rows]
    raw = run.model.derived.read(table).values if run.model.derived.order else np.empty(0)
    inputs = [table.find(v.name) or v.column(raw[:, index]) for index, v in enumerate(run.model.inputs)]
    notes = (*new_notes(given, table), *answers.notes)
    if answers.outside:
        warning = Message(
            "extrapolation",
            "Of {rows} [row|rows], {count} [lies|lie] outside the training data, and may be predicted badly.",
            count=answers.outside,
            rows=table.rows,
        )
        notes += (warning,)
    return replace(answers, table=replace(table, columns=(*shown, *answers.table.columns, *inputs)), notes=notes)

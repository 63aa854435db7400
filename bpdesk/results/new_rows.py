"""Predicting a table of new rows for people to read, and scoring it where the answers are there too."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split
from bpdesk.data.table import Table
from bpdesk.data.variables import raw_values
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.run import Run
from bpdesk.model.validation.metrics import score_numbers
from bpdesk.results.compression import compress


@dataclass(frozen=True, eq=False)
class NewRows:
    """`table` has the labels, the answers and then the inputs, so that the answers are in sight on a wide table."""

    table: Table
    notes: tuple[Message, ...]
    scores: tuple[Message, ...]


def predict_new_rows(run: Run, table: Table) -> NewRows:
    known = [column for name in (*run.roles.named("label"), *run.roles.targets) if (column := table.find(name))]
    shown = [column for column in known if column.missing < table.rows]
    inputs = [column for variable in run.model.inputs if (column := table.find(variable.name))]
    if run.compression:
        answers, filled = compress(run, table, in_words=True)
        return NewRows(replace(table, columns=(*shown, *answers.columns, *inputs)), filled, ())
    prediction = run.model.predict(table)
    notes = list(prediction.notes)
    if outside := int(prediction.extrapolation.sum()):
        notes.append(
            Message(
                "extrapolation",
                "Rows that lie outside the training data, and may be predicted badly: {count} of {rows}.",
                count=outside,
                rows=table.rows,
            )
        )
    answered = replace(table, columns=(*shown, *prediction.answer_columns(in_words=True), *inputs))
    return NewRows(answered, tuple(notes), score_prediction(prediction, table))


def unanswered_rows(run: Run) -> np.ndarray:
    """The rows of the run's own table that have no target value."""
    blank = np.all([np.isnan(run.table[name].values) for name in run.roles.targets], axis=0)
    return np.flatnonzero(blank & (run.split == Split.UNUSED))


def score_prediction(prediction: Prediction, table: Table) -> tuple[Message, ...]:
    """A sentence for each target whose answers the table holds."""
    sentences = []
    for index, target in enumerate(prediction.targets):
        column = table.find(target.name)
        if column is None:
            continue
        actual, strange = raw_values(column, target)
        # A class that the model has never seen is an answer too, and one that it gets wrong.
        rows = int((~np.isnan(actual)).sum()) + (0 if prediction.classes is None else len(strange))
        if not rows:
            continue
        if prediction.classes is not None:
            sentences.append(
                Message(
                    "new_rows_accuracy",
                    "“{name}”, on the {rows} rows with an answer: {accuracy}% right.",
                    name=target.name,
                    rows=rows,
                    accuracy=round(100 * int((actual == prediction.classes).sum()) / rows, 1),
                )
            )
        else:
            numbers = score_numbers(actual, prediction.outputs[:, index])
            sentences.append(
                Message(
                    "new_rows_error",
                    "“{name}”, on the {rows} rows with an answer: RMSE {rmse}, MAE {mae}, R² {r2}.",
                    name=target.name,
                    rows=numbers.rows,
                    rmse=numbers.rmse,
                    mae=numbers.mae,
                    r2="–" if np.isnan(numbers.r2) else numbers.r2,
                )
            )
    return tuple(sentences)

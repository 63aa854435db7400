"""A compression's results as numbers and tables."""

from __future__ import annotations

import numpy as np

from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.model.tasks.compression.halves import code_columns
from bpdesk.model.validation.row_sets import SPLIT_NAMES

_MOST_WORST_ROWS = 500


def worst_rows(run: Run) -> np.ndarray:
    errors = Compression.of(run).errors["network"]
    return np.argsort(-np.nan_to_num(errors, nan=-1), kind="stable")[:_MOST_WORST_ROWS]


def worst_rows_table(run: Run) -> Table:
    compression, rows = Compression.of(run), worst_rows(run)
    misses = np.nan_to_num(np.abs(run.predicted[rows] - run.answers[rows]) / compression.units)
    column = misses.argmax(axis=1)
    return Table(
        (
            *_naming_columns(run, rows),
            Column(tr("MSE"), "number", compression.errors["network"][rows]),
            Column(tr("MSE of PCA"), "number", compression.errors["pca"][rows]),
            Column(tr("Worst column"), "category", column.astype(float), run.model.output_names),
            Column(tr("Its value"), "number", run.answers[rows, column]),
            Column(tr("Reconstructed"), "number", run.predicted[rows, column]),
        )
    )


def codes_table(run: Run) -> Table:
    columns = code_columns(Compression.of(run).codes, in_words=True)
    return Table((*_naming_columns(run, np.arange(run.table.rows)), *columns))


def reconstructions_table(run: Run) -> Table:
    rebuilt = [Column(name, "number", run.predicted[:, index]) for index, name in enumerate(run.model.output_names)]
    return Table((*_naming_columns(run, np.arange(run.table.rows)), *rebuilt))


def _naming_columns(run: Run, rows: np.ndarray) -> list[Column]:
    splits = tuple(str(name) for name in SPLIT_NAMES.values())
    return [
        Column(tr("Row"), "number", rows + 1.0),
        *(run.table[name].take(rows) for name in run.model_roles.named("label")),
        Column(tr("Split"), "category", (run.split[rows] % len(splits)).astype(float), splits),
    ]

"""A compression's results as numbers and tables."""

import numpy as np

from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.autoencoder import code_columns
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.results.tables import naming_columns

_MOST_WORST_ROWS = 500


def worst_rows(run: Run) -> np.ndarray:
    errors = Compression.of(run).errors["network"]
    return np.argsort(-np.nan_to_num(errors, nan=-1), kind="stable")[:_MOST_WORST_ROWS]


def worst_rows_table(run: Run) -> Table:
    compression = Compression.of(run)
    rows = worst_rows(run)
    misses = np.nan_to_num(np.abs(run.predicted[rows] - run.answers[rows]) / compression.units)
    worst = misses.argmax(axis=1)
    columns = (
        Column(tr("MSE"), "number", compression.errors["network"][rows]),
        Column(tr("MSE of PCA"), "number", compression.errors["pca"][rows]),
        Column(tr("Worst column"), "category", worst.astype(float), run.model.output_names),
        Column(tr("Actual value"), "number", run.answers[rows, worst]),
        Column(tr("Reconstructed"), "number", run.predicted[rows, worst]),
    )
    return Table((*(column.take(rows) for column in naming_columns(run)), *columns))


def codes_table(run: Run) -> Table:
    return Table((*naming_columns(run), *code_columns(Compression.of(run).codes, in_words=True)))


def reconstructions_table(run: Run) -> Table:
    rebuilt = [Column(name, "number", run.predicted[:, index]) for index, name in enumerate(run.model.output_names)]
    return Table((*naming_columns(run), *rebuilt))

"""A compression's results as numbers and tables."""

from __future__ import annotations

from typing import Any

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import raw_inputs
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.compression import Compression, row_errors
from bpdesk.model.tasks.compression.halves import code_name
from bpdesk.results.tables import SPLIT_NAMES, table_of_lines

_MOST_WORST_ROWS = 500


def compression_of(run: Run) -> Compression:
    assert run.compression is not None
    return run.compression


def metrics(run: Run) -> dict[str, Any]:
    """Mean squared errors by split, fit for JSON."""
    compression = compression_of(run)
    found: dict[str, Any] = {"codes": compression.size, "shared_units": compression.shared}
    for split, rows in _row_sets(run):
        errors = {f"{method}_mse": compression.error(method, rows) for method in ("pca", "mean")}
        found[split.name.lower()] = {"rows": len(rows), "mse": compression.error("network", rows), **errors}
    return found


def scores_table(run: Run) -> Table:
    compression, lines = compression_of(run), []
    for split, rows in _row_sets(run):
        network, pca, mean = (compression.error(method, rows) for method in ("network", "pca", "mean"))
        kept = [100 * (1 - error / mean) if mean else np.nan for error in (network, pca)]
        lines.append([str(SPLIT_NAMES[split]), len(rows), network, pca, *kept])
    names = [phrase("Split"), phrase("Count"), phrase("MSE"), phrase("MSE of PCA")]
    return table_of_lines([*names, phrase("Variance kept %"), phrase("Kept by PCA %")], lines)


def worst_rows(run: Run) -> np.ndarray:
    errors = compression_of(run).errors["network"]
    return np.argsort(-np.nan_to_num(errors, nan=-1), kind="stable")[:_MOST_WORST_ROWS]


def worst_rows_table(run: Run) -> Table:
    compression, rows = compression_of(run), worst_rows(run)
    misses = np.nan_to_num(np.abs(run.predicted[rows] - run.answers[rows]) / compression.units)
    column = misses.argmax(axis=1)
    return Table(
        (
            *_naming_columns(run, rows),
            Column(str(phrase("MSE")), "number", compression.errors["network"][rows]),
            Column(str(phrase("MSE of PCA")), "number", compression.errors["pca"][rows]),
            Column(str(phrase("Worst column")), "category", column.astype(float), run.model.output_names),
            Column(str(phrase("Its value")), "number", run.answers[rows, column]),
            Column(str(phrase("Reconstructed")), "number", run.predicted[rows, column]),
        )
    )


def codes_table(run: Run) -> Table:
    columns = _code_columns(compression_of(run).codes, in_words=True)
    return Table((*_naming_columns(run, np.arange(run.table.rows)), *columns))


def reconstructions_table(run: Run) -> Table:
    rebuilt = [Column(name, "number", run.predicted[:, index]) for index, name in enumerate(run.model.output_names)]
    return Table((*_naming_columns(run, np.arange(run.table.rows)), *rebuilt))


def compress(run: Run, table: Table, in_words: bool = False) -> tuple[Table, tuple[Message, ...]]:
    """New rows: their codes, mean squared error, reconstruction and extrapolation flag; and notes on filled cells."""
    compression, matched = compression_of(run), raw_inputs(table, run.model.inputs)
    prediction = run.model.prediction(matched.values).noting(matched)
    errors = row_errors(matched.values, prediction.outputs, compression.units)
    scored = Column(str(phrase("MSE")) if in_words else "reconstruction_mse", "number", errors)
    *answers, flags = prediction.answer_columns(in_words)
    codes = _code_columns(compression.coder.predict_raw(matched.values), in_words)
    return Table((*codes, scored, *answers[::3], flags)), prediction.notes


def _code_columns(codes: np.ndarray, in_words: bool) -> list[Column]:
    return [
        Column(str(phrase("Code {number}", number=index + 1)) if in_words else code_name(index), "number", values)
        for index, values in enumerate(codes.T)
    ]


def _naming_columns(run: Run, rows: np.ndarray) -> list[Column]:
    splits = tuple(str(name) for name in SPLIT_NAMES.values())
    return [
        Column(str(phrase("Row")), "number", rows + 1.0),
        *(run.table[name].take(rows) for name in run.roles.named("label")),
        Column(str(phrase("Split")), "category", (run.split[rows] % len(splits)).astype(float), splits),
    ]


def _row_sets(run: Run) -> list[tuple[Split, np.ndarray]]:
    return [(split, rows) for split in (Split.TRAINING, Split.VALIDATION, Split.TEST) if len(rows := run.rows(split))]

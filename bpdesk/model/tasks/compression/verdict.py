"""Whether the network compresses better than principal components."""

from __future__ import annotations

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.model.validation.metrics import standard_error
from bpdesk.model.validation.verdict import Score, TargetVerdict, Verdict

_FEWEST_ROWS = 8
_LEAST_GAP = 0.02


def judge(compression: Compression, held: Split) -> Verdict:
    """`held` is the split of the scored rows."""
    if held != Split.TEST:
        return Verdict(Message("unchecked", "No rows were kept for the test, so these errors may flatter the network."))
    rows = compression.scored
    errors = {method: values[rows] for method, values in compression.errors.items()}
    network, pca, mean = (float(errors[method].mean()) for method in ("network", "pca", "mean"))
    margin = max(_LEAST_GAP * pca, 2 * standard_error(errors["network"] - errors["pca"]), 1e-6 * mean)
    figures = phrase(
        "with code size {size}, its mean squared error on {rows} unseen rows is {network}, against {pca} for PCA",
        size=compression.size,
        rows=len(rows),
        network=network,
        pca=pca,
    )
    if len(rows) < _FEWEST_ROWS:
        sentence = Message("too_few_rows", "Too few rows to judge the network: {figures}.", figures=figures)
    elif min(network, pca) > mean * (1 - 1.25 * compression.size / len(compression.units)) > 0.5 * mean:
        sentence = Message(
            "no_signal", "The columns have little in common, so the codes lose most: {figures}.", figures=figures
        )
    elif network < pca - margin:
        sentence = Message("better", "The network compresses better than PCA: {figures}.", figures=figures)
    elif network > pca + margin:
        sentence = Message("worse_than_simple", "PCA compresses better than the network: {figures}.", figures=figures)
    else:
        sentence = Message("same_as_simple", "The network is about level with PCA: {figures}.", figures=figures)
    scores = tuple(_score(method, values, mean) for method, values in errors.items())
    method = (
        Message("shared_units", "The columns are taken to share one unit, and errors are in that unit, squared.")
        if compression.shared
        else Message(
            "separate_units", "Each column's error is measured against its own spread: 1 is as bad as its mean."
        )
    )
    return Verdict(sentence, (TargetVerdict(str(phrase("All columns")), sentence, scores),), method)


def _score(method: str, errors: np.ndarray, baseline: float) -> Score:
    """As an RMSE, like the scores of every other task."""
    rmse = float(errors.mean()) ** 0.5
    spread = standard_error(errors) / (2 * rmse) if rmse else 0.0
    return Score(method, rmse, spread, 1 - rmse**2 / baseline if baseline else np.nan, ())

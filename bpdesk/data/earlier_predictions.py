"""Columns that another model left in the table: its predictions, and their errors and intervals."""

import re
from collections.abc import Sequence

import numpy as np

from bpdesk.data import names
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.trends import ROWS_MEASURED
from bpdesk.data.units import split_heading

_FEWEST_ROWS = 4
_MOST_MISMATCH = 0.6  # The root mean square difference, in standard deviations of the column that is predicted.
_LEAST_SHARE_AGREEING = 0.6
_LEAST_CORRELATION = 0.98


def earlier_predictions(columns: Sequence[Column]) -> dict[Column, Column]:
    """For each such column, the column that it was made to predict.

    A word such as “predict” or “model” makes a column a suspect. The rest of its name, or its values, must then match
    another column. A word that may as well mark a true input, as in “rain forecast”, needs the values to match.
    """
    headings = {column: _words(column.name) for column in columns}
    suspects = [column for column in columns if names.ESTIMATE.search(headings[column])]
    measured = [column for column in columns if column not in suspects]
    found = {}
    for suspect in suspects if len(suspects) <= len(measured) else ():
        heading = headings[suspect]
        stem = _stem(heading)
        named = [column for column in measured if _stem(headings[column]) == stem]
        is_sure = names.PREDICTION.search(heading)
        mismatches = {each: _mismatch(suspect, each) for each in named or (measured if is_sure or not stem else ())}
        nearest = min(mismatches, key=mismatches.__getitem__, default=None)
        if nearest and (mismatches[nearest] < _MOST_MISMATCH or (named and is_sure)):
            found[suspect] = nearest
    for prediction, actual in list(found.items()):
        found |= {each: actual for each in measured if _goes_with(each, prediction, actual)}
    return found


def _words(name: str) -> str:
    return names.words(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", split_heading(name).stem))


def _stem(heading: str) -> str:
    return re.sub(r"\b(value|of|by|output)\b|[ 值]", "", names.ACTUAL.sub("", names.ESTIMATE.sub("", heading)))


def _shared_rows(*columns: Column) -> np.ndarray:
    rows = subsample(np.arange(len(columns[0].values)), ROWS_MEASURED)
    return rows[~np.isnan([column.values[rows] for column in columns]).any(axis=0)]


def _mismatch(prediction: Column, actual: Column) -> float:
    rows = _shared_rows(prediction, actual)
    if len(rows) < _FEWEST_ROWS or prediction.kind != actual.kind:
        return np.inf
    if actual.kind == "category":
        agreeing = np.mean([prediction.text(row) == actual.text(row) for row in rows.tolist()])
        return 1 - float(agreeing) if agreeing > _LEAST_SHARE_AGREEING else np.inf
    with np.errstate(all="ignore"):
        mismatch = np.sqrt(np.mean((prediction.values[rows] - actual.values[rows]) ** 2)) / actual.values[rows].std()
    return float(np.nan_to_num(mismatch, nan=np.inf))


def _goes_with(column: Column, prediction: Column, actual: Column) -> bool:
    """Whether the column is named as bpdesk's own intervals and flags are, or holds the prediction's error."""
    if column is actual:
        return False
    if re.fullmatch(
        rf"{re.escape(names.words(actual.name))} (low|high|probability .+)|extrapolation", names.words(column.name)
    ):
        return True
    rows = _shared_rows(column, prediction, actual)
    if len(rows) < _FEWEST_ROWS or {column.kind, prediction.kind, actual.kind} != {"number"}:
        return False
    with np.errstate(all="ignore"):
        error = prediction.values[rows] - actual.values[rows]
        relative = error / actual.values[rows]
        forms = (error, relative, np.abs(error), np.abs(relative), error**2)
        return bool((np.abs(np.corrcoef(column.values[rows], forms)[0, 1:]) > _LEAST_CORRELATION).any())

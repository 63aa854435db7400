"""The `rising` and `falling` arguments of the estimators."""

from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from bpdesk.data.table import Column


def direction_texts(entries: Any, inputs: Sequence[str], targets: Sequence[Column]) -> Iterator[str]:
    """As `priors.declared` takes them. An entry is a column of X, by name or position, or (that, a position in y).

    Of two classes the second is meant, as everywhere in scikit-learn.
    """
    for entry in [entries] if np.isscalar(entries) else entries:
        column, output = entry if isinstance(entry, tuple | list) else (entry, None)
        name = column if isinstance(column, str) else _at(inputs, column, "X")
        for target in targets if output is None else [_at(targets, output, "y")]:
            yield f"{name}:{target.name}={target.levels[-1]}" if target.levels else f"{name}:{target.name}"


def _at(columns: Sequence[Any], position: Any, matrix: str) -> Any:
    if isinstance(position, bool) or not isinstance(position, Integral) or not 0 <= int(position) < len(columns):
        raise ValueError(f"A direction names column {position!r} of {matrix}, which has 0 to {len(columns) - 1}.")
    return columns[int(position)]

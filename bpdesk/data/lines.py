"""Small tables for display."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from bpdesk.data.table import Column, Table


def table_of_lines(names: Sequence[object], lines: list[list[Any]]) -> Table:
    """A small table whose columns hold either text or numbers."""
    columns = []
    for index, name in enumerate(names):
        cells = [line[index] for line in lines]
        is_text = any(isinstance(cell, str) for cell in cells)
        columns.append(
            Column.of_texts(str(name), cells) if is_text else Column(str(name), "number", np.array(cells, float))
        )
    return Table(tuple(columns))

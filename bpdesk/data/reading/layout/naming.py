"""The names and units that the rows of a header give."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bpdesk.data.reading.layout.blocks import Block
from bpdesk.data.reading.types.units import UNIT
from bpdesk.data.reading.types.vocabulary import Sort

MOST_HEADER_ROWS = 4


@dataclass(frozen=True)
class Header:
    """Positions among a block's rows: titles end at `start`, and the data begin at `stop`."""

    start: int
    stop: int


@dataclass(frozen=True)
class Names:
    """A name, empty if there is none, and a unit for each column; and the grid's rows that gave names and units."""

    names: list[str]
    units: list[str]
    name_rows: list[int]
    unit_rows: list[int]


def read_names(block: Block, header: Header) -> Names:
    indices = range(header.start, min(header.stop, len(block.rows)))
    unit_indices = [index for index in indices[1:] if holds_units(block, index)][-1:]
    indices_of_names = [index for index in indices if index not in unit_indices]
    blank = [""] * len(block.columns)
    units = [text.strip("()[]（）【】-/ ") for text in block.texts(unit_indices[0])] if unit_indices else blank
    rows = [_unmerged(block, index) for index in indices_of_names]
    if rows and len(rows[0]) > 1:
        rows[0][0] = re.sub(r"^(#|%|//) +(?=\S)", "", rows[0][0])
    # A row that names every column by itself is enough, and the others are groups or descriptions.
    # Above two columns, a line of two texts is more often a detail such as “Operator, Li”.
    for index, names in list(zip(indices_of_names, rows, strict=True))[:: 1 if len(blank) > 2 else -1]:
        if all(names[1:]) and len(set(names)) == len(names) and (names[0] or not any(row[0] for row in rows)):
            indices_of_names, rows = [index], [names]
            break
    names = _joined(rows) if rows else blank
    times = Counter(names)
    names = [
        f"{name} ({unit})" if name and unit and times[name] > 1 else name
        for name, unit in zip(names, units, strict=True)
    ]
    return Names(names, units, block.rows[indices_of_names].tolist(), block.rows[unit_indices].tolist())


def _unmerged(block: Block, index: int) -> list[str]:
    """The row's texts on one line each, with that of a merged cell in all its columns."""
    texts = [re.sub(r"\s*[\n\r\t]\s*", " ", text) for text in block.texts(index)]
    for (top, left), (_, right) in block.grid.merged:
        if top == block.rows[index] and right > left:
            start, stop = np.searchsorted(block.columns, (left, right + 1)).tolist()
            if start < stop and block.columns[start] == left:
                texts[start:stop] = [texts[start]] * (stop - start)
    return texts


def _joined(rows: list[list[str]]) -> list[str]:
    """A group's name reaches right, over the names below it, as far as the next."""
    reach = [list(row) for row in rows]
    for level, row in enumerate(reach[:-1]):
        for place in range(1, len(row)):
            named_below = all(any(lower[each] for lower in rows[level + 1 :]) for each in (place - 1, place))
            if not row[place] and named_below and not any(upper[place] != upper[place - 1] for upper in reach[:level]):
                row[place] = row[place - 1]
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*reach, strict=True)]


def holds_units(block: Block, index: int) -> bool:
    if not 0 < index < len(block.rows):
        return False
    named = block.sorts[max(0, index - MOST_HEADER_ROWS + 1) : index].max(axis=0) > 0
    if block.sorts[index][~named][int(not named[0]) :].any():
        return False
    texts = [text for text in block.texts(index) if text]
    if any(
        text != "1"
        for text, sort in zip(block.texts(index), block.sorts[index], strict=True)
        if Sort.NUMBER <= sort <= Sort.CLOCK
    ):
        return False
    if all(text in ("-", "[-]") for text in texts):  # No column has a unit.
        return len(texts) > 1
    over_values = (block.sorts[index] == Sort.TEXT) & (block.column_sorts != Sort.TEXT)
    return bool(over_values.any()) and sum(bool(UNIT.fullmatch(text)) for text in texts) >= 0.6 * len(texts)

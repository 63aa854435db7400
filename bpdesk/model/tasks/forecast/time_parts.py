"""Several rows with one time: its parts, such as a day's shifts; repeated measurements; or several series."""

import re

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.forecast.timeline import Steps

# A time that comes this often is a coarser clock, such as the year of monthly rows, and not a repeated measurement.
_FEWEST_PARTS = 4
_PARTS_OF_A_YEAR = (4, 12)
_PART = re.compile(
    r"(day|morning|early|mid(dle)?|afternoon|swing|evening|late|night|[ap]m)( shift)?|shift \d|"
    r"[大小]?[早白日中晚夜]班?|[上中下](旬|午|半月)?|[早晚]上|\d+( \d+)? ?月"
)


def with_parts(table: Table, roles: Roles, time: Column, placed: Steps, notes: list[Message]) -> Steps:
    """The same rows on shorter steps, if each time has parts."""
    timeline, rows, steps = placed
    _, first, counts = np.unique(time.values[rows], return_index=True, return_counts=True)
    parts = int(np.quantile(counts, 0.5, method="higher"))
    if parts == 1:
        return placed
    fullest = rows[first[counts.argmax()] :][: counts.max()]
    if named := next((column for column in table.columns if _names_parts(column, rows, fullest)), None):
        order = named.codes[fullest]
        ranks = (named.codes[rows][:, None] == order).argmax(axis=1)
        note = Message(
            "named_parts",
            "Each time in “{name}” is divided into equal time steps, in this order: {parts}.",
            name=time.name,
            parts=[named.levels[code] for code in order.tolist()],
        )
        notes.append(note)
        return timeline.divided(len(order)), rows, steps * len(order) + ranks
    _refuse_several_series(table, roles, time, fullest)
    if parts < _FEWEST_PARTS:
        return placed
    ranks = np.arange(len(rows)) - np.repeat(first, counts)
    ranks[: counts[0]] += max(0, parts - counts[0])  # A short first day or year lacks its beginning.
    divided = Message(
        "divided_times",
        "Each time in “{name}” has {count} rows, which are taken in order as {count} equal time steps.",
        name=time.name,
        count=parts,
    )
    notes.append(divided)
    return timeline.divided(parts), rows, steps * parts + np.minimum(ranks, parts - 1)


def _names_parts(column: Column, rows: np.ndarray, of_one_time: np.ndarray) -> bool:
    if not column.levels or not all(_PART.fullmatch(names.words(level)) for level in column.levels):
        return False
    own = np.unique(column.values[of_one_time])
    return len(own) == len(of_one_time) and bool(np.isin(column.values[rows], own).all())


def _refuse_several_series(table: Table, roles: Roles, time: Column, rows: np.ndarray) -> None:
    """Rows of one time that a column of names tells apart are several series, such as one for each shop."""
    for name, role in roles.columns.items():
        column = table[name]
        is_text = role != "ignored" and column.kind == "category"
        naming = role == "group" or (is_text and len(rows) not in _PARTS_OF_A_YEAR)
        apart = len(np.unique(column.values[rows])) == len(rows) == len(np.unique(column.values))
        if naming and apart and not any(":" in level or level[-3:] == ".00" for level in column.levels):
            raise BpdeskError(
                "several_series",
                "Each time in “{time}” has a row for each “{name}”, so this table holds several series. "
                "Give each its own column, or keep the rows of one.",
                time=time.name,
                name=name,
            )

"""The roles that a forecast needs: a time column, and a series of numbers."""

from __future__ import annotations

import numpy as np

from bpdesk.data import names
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.forecast.placing import time_of


def forecast_roles(table: Table, roles: Roles) -> Roles:
    """A clock that was taken for an input, or for the target, becomes the time column."""
    clocks = [name for name in (*roles.inputs, *roles.targets) if _is_clock(table[name])]
    time = time_of(table, roles)
    if time is None and clocks and clocks[0] not in roles.targets[:1] * (not roles.inputs):
        roles = roles.assign("label", clocks[0])
    elif time is not None:
        roles = roles.assign("ignored", *(name for name in clocks if name in roles.inputs and _named_time(name)))
    numbers = [name for name in roles.inputs if table[name].kind == "number"]
    if numbers and not any(table[name].kind == "number" for name in roles.targets):
        roles = roles.assign("label", *roles.targets).assign("target", numbers[-1])
    return roles


def _is_clock(column: Column) -> bool:
    """Named like a time and in order, or else counting the rows in whole, even steps."""
    steps = np.diff(column.values[~np.isnan(column.values)])
    if column.kind != "number" or len(steps) < 3:
        return column.kind == "date"
    if _named_time(column.name):
        distinct = len(np.unique(column.values)) > 0.9 * len(steps)
        return bool(distinct or (steps >= 0).all() or (steps <= 0).all())
    return bool((steps == 1).all() and column.source_column in (None, 0))


def _named_time(name: str) -> bool:
    words = names.words(name)
    first = words.partition(" ")[0]
    units = ("t", "time", "step", "week", "hour", "minute", "second", "quarter", "周", "天", "小时", "期", "月")
    return bool(names.YEAR.search(words) or names.DATE.search(words) or first in units)

"""Changing a project's task, with the roles that the new task needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data import names
from bpdesk.data.proposals import propose_roles, propose_task
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.forecast.placing import time_of
from bpdesk.project.project import Project


def with_settings(project: Project, settings: Settings, chosen: Sequence[str] = ()) -> Project:
    """Roles change only if the task does. Those of the `chosen` columns are the user's own, and stay."""
    table, roles = project.table, project.roles
    if settings.task != project.settings.task:
        if settings.task == "compression":
            roles = _for_compression(table, roles)
        elif not roles.targets:
            proposed = propose_roles(table, ignored=roles.named("ignored"))
            roles = roles.assign("target", *proposed.targets)
        if settings.task == "forecast":
            roles = _for_forecast(table, roles)
        kept = {table[name].name: project.roles.columns[table[name].name] for name in chosen}
        roles = replace(roles, columns=roles.columns | kept)
    return replace(project, roles=roles, settings=settings)


def _for_compression(table: Table, roles: Roles) -> Roles:
    """A class names the rows; any other target is one more column to compress."""
    targets = roles.targets
    naming = propose_task(table, targets) == "classification" or any(
        names.TARGET.search(names.words(name)) for name in targets
    )
    # One column beside a long numbered series, such as a spectrum, is what the series measures.
    stems = {names.words(name).rstrip("0123456789 ") for name in roles.inputs}
    apart = len(roles.inputs) >= 8 and len(stems) == 1
    apart = apart and not any(names.words(name).rstrip("0123456789 ") in stems for name in targets)
    return roles.assign("label" if naming or apart else "input", *targets)


def _for_forecast(table: Table, roles: Roles) -> Roles:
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

"""The manual network that a study starts from."""

from __future__ import annotations

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.tasks.registry import task_of

_MOST_CELLS_FOR_LEVENBERG = 50_000
_MOST_INPUTS_FOR_LEVENBERG = 30


def manual_problem(table: Table, roles: Roles, settings: Settings) -> Problem:
    """The problem of a study. Auto has no one size or algorithm to vary, so the usual one for the table stands in."""
    task_of(settings).require("studies")
    if settings.algorithm == "auto":
        inputs = len(roles.inputs)
        small = table.rows * inputs <= _MOST_CELLS_FOR_LEVENBERG and inputs <= _MOST_INPUTS_FOR_LEVENBERG
        settings = settings.changed(algorithm="lm" if small else "adam")
    return build_problem(table, roles, settings)

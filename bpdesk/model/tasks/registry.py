"""Every task, by its name in the settings."""

from __future__ import annotations

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from bpdesk.core.settings import Settings
from bpdesk.core.settings.task import TaskName
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.tasks.base import Task

if TYPE_CHECKING:
    from bpdesk.model.training.lifecycle import Training

# Each is imported when first asked for, so that a command loads only the task of its project.
TASKS: dict[TaskName, str] = {
    "regression": "bpdesk.model.tasks.tabular:Regression",
    "classification": "bpdesk.model.tasks.tabular:Classification",
    "forecast": "bpdesk.model.tasks.forecast.task:ForecastTask",
    "compression": "bpdesk.model.tasks.compression.task:CompressionTask",
}


@cache
def task_named(name: TaskName) -> Task:
    return resolve_name(TASKS[name])()


def task_of(settings: Settings) -> Task:
    return task_named(settings.task)


def start_training(table: Table, roles: Roles, settings: Settings) -> Training:
    """Check and prepare the work; `advance` then does it."""
    return task_of(settings).start(table, roles, settings)

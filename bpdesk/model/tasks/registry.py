"""Every task, by its name in the settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bpdesk.core.settings import Settings
from bpdesk.core.settings.task import TaskName
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.tasks.base import Task
from bpdesk.model.tasks.compression.task import CompressionTask
from bpdesk.model.tasks.forecast.task import ForecastTask
from bpdesk.model.tasks.tabular import Classification, Regression

if TYPE_CHECKING:
    from bpdesk.model.training.lifecycle import Training

TASKS: dict[TaskName, Task] = {
    "regression": Regression(),
    "classification": Classification(),
    "forecast": ForecastTask(),
    "compression": CompressionTask(),
}


def task_of(settings: Settings) -> Task:
    return TASKS[settings.task]


def start_training(table: Table, roles: Roles, settings: Settings) -> Training:
    """Check and prepare the work; `advance` then does it."""
    return task_of(settings).start(table, roles, settings)

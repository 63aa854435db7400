"""The one door to training."""

from __future__ import annotations

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.auto.training import AutoTraining
from bpdesk.model.problem import build_problem
from bpdesk.model.tasks.compression.training import CompressionTraining
from bpdesk.model.tasks.forecast.training import ForecastTraining
from bpdesk.model.training.lifecycle import Training
from bpdesk.model.training.manual import ManualTraining


def start_training(table: Table, roles: Roles, settings: Settings) -> Training:
    """Check and prepare the work; `advance` then does it."""
    if settings.task == "forecast":
        return ForecastTraining(table, roles, settings)
    if settings.task == "compression":
        return CompressionTraining(table, roles, settings)
    problem = build_problem(table, roles, settings)
    return AutoTraining(problem) if settings.algorithm == "auto" else ManualTraining(problem)

"""The one door to training."""

from __future__ import annotations

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.auto.training import AutoTraining
from bpdesk.model.compression.training import CompressionTraining
from bpdesk.model.forecast.training import ForecastTraining
from bpdesk.model.hand_set import HandSetTraining
from bpdesk.model.problem import pose
from bpdesk.model.progress import Training


def start_training(table: Table, roles: Roles, settings: Settings) -> Training:
    """Check and prepare the work; `advance` then does it."""
    if settings.task == "forecast":
        return ForecastTraining(table, roles, settings)
    if settings.task == "compression":
        return CompressionTraining(table, roles, settings)
    problem = pose(table, roles, settings)
    return AutoTraining(problem) if settings.algorithm == "auto" else HandSetTraining(problem)

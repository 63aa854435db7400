"""A run's scores, whatever its task."""

from __future__ import annotations

from typing import Any

from bpdesk.core.messages import Message
from bpdesk.data.table import Table
from bpdesk.model.run import Run
from bpdesk.results import compression, forecast
from bpdesk.results import tables as results


def metrics(run: Run) -> dict[str, Any]:
    """Fit for JSON."""
    if run.forecast:
        return forecast.metrics(run.forecast)
    return compression.metrics(run) if run.compression else results.metrics(run)


def scores_table(run: Run) -> Table:
    if run.forecast:
        return forecast.scores_table(run.forecast)
    return compression.scores_table(run) if run.compression else results.scores_table(run)


def recipes(run: Run) -> list[Message]:
    """For a forecast, each series' season, transform, differences and lags."""
    if run.forecast is None:
        return []
    return [forecast.describe_spec(run.forecast, target) for target in range(len(run.forecast.series.targets))]

"""A trained forecast: what it learnt, how it did in backtests, and what it says of the future."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bpdesk.data.table import Kind, Table
from bpdesk.engine.calls import finish
from bpdesk.model.run import Details
from bpdesk.model.tasks.forecast.backtest import Backtest
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.future import future_drivers
from bpdesk.model.tasks.forecast.result import ForecastResult, look_ahead
from bpdesk.model.tasks.forecast.series import Series


@dataclass(frozen=True, eq=False)
class Forecast(Details):
    """What a forecast adds to its run. The run's `model_table` holds the lags, with a row for each of `steps`.

    `backtests` and `widths` hold the case that drivers are forecast in turn and then, if there are drivers, the case
    that their later values are given. `result` is the forecast for the horizon.
    """

    series: Series
    forecaster: Forecaster
    steps: np.ndarray
    backtests: tuple[Backtest, ...]
    widths: tuple[np.ndarray, ...]
    result: ForecastResult

    @property
    def backtest(self) -> Backtest | None:
        """The backtest whose drivers were given, or forecast, as those of `result` are."""
        return self.backtests[-1 if self.result.all_given else 0] if self.backtests else None

    @property
    def horizon(self) -> int:
        return len(self.result.steps)

    @property
    def future_kinds(self) -> dict[str, Kind]:
        """The kind of each driver's column, for reading a file of future values."""
        return {variable.name: variable.kind for variable in self.series.drivers}

    def ahead(
        self, steps: int | None = None, future: Table | None = None, progress: Callable[[float], None] | None = None
    ) -> ForecastResult:
        """Forecast `steps` steps. `future` holds drivers' values: by time if it has the time column, else in order."""
        given, notes = future_drivers(self.series, self.forecaster.layout, steps, self.horizon, future)
        tested = len(self.backtests[0].actual) if self.backtests else 0
        work = look_ahead(self.series, self.forecaster, self.widths, given, tested, notes)
        # The number of turns is not known beforehand, so the progress only approaches 1.
        return finish(work, (lambda turns: progress(turns / (turns + 50))) if progress else None)

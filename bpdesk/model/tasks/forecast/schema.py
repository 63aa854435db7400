"""How a forecast's details are stored in the project file."""

from typing import Literal

from numpy import ndarray

from bpdesk.core.messages import Message
from bpdesk.core.records import Record
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.bounds import Bounds
from bpdesk.model.predictor.model import Model
from bpdesk.model.tasks.forecast.aggregation import MeansSmoothing
from bpdesk.model.tasks.forecast.backtest import Backtest
from bpdesk.model.tasks.forecast.blend import Smoothers
from bpdesk.model.tasks.forecast.drift import DriftSmoothing
from bpdesk.model.tasks.forecast.forecast import Forecast, ForecastResult
from bpdesk.model.tasks.forecast.forecaster import Forecaster, OneStepModel
from bpdesk.model.tasks.forecast.holiday_effects import HolidayEffect
from bpdesk.model.tasks.forecast.seasons import SeasonalIndices
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.tasks.forecast.smoothing import Smoothing
from bpdesk.model.tasks.forecast.spec import Lag, Layout, SeriesSpec, Signal, Wave
from bpdesk.model.tasks.forecast.timeline import Timeline

_Lags = tuple[Lag, ...]
_Transform = Literal["none", "sqrt", "log"]
_Variables = tuple[Variable, ...]

# fmt: off
RECORDS = (
    Record(Forecast, series=Series, forecaster=Forecaster, steps=ndarray, backtests=tuple[Backtest, ...],
           widths=tuple[ndarray, ...], upper_widths=tuple[ndarray, ...], result=ForecastResult),
    Record(Series, timeline=Timeline, targets=_Variables, drivers=_Variables, values=ndarray, rows=ndarray, length=int),
    Record(Timeline, name=str, unit=Literal["number", "seconds", "months", "clock", "duration"], start=float,
           step=float, day=int, period=int, phases=tuple[int, ...]),
    Record(Forecaster, network=OneStepModel, linear=OneStepModel, drivers=OneStepModel | None, spike_limits=ndarray,
           confirms_spikes=bool, holidays=tuple[HolidayEffect | None, ...], smoothers=tuple[Smoothers, ...],
           shares=ndarray | None),
    Record(HolidayEffect, country=str, logarithmic=bool, steps=ndarray, effects=ndarray, usual=float, week=int,
           untried=ndarray),
    Record(Smoothers, trends=DriftSmoothing, damped=Smoothing, theta=DriftSmoothing, waves=tuple[Wave, ...],
           amplitudes=ndarray, transform=_Transform, means=MeansSmoothing | None),
    Record(MeansSmoothing, season=SeasonalIndices, start=int, span=int, model=DriftSmoothing),
    Record(DriftSmoothing, season=SeasonalIndices, start=int, scale=float, alpha=ndarray, beta=ndarray, reach=ndarray,
           local_share=ndarray, power=ndarray, drift=ndarray, first_level=ndarray, weights=ndarray),
    Record(SeasonalIndices, indices=ndarray, multiply=bool),
    Record(Smoothing, transform=_Transform, alpha=float, beta=float, phi=float, gamma=float, start=int, level=float,
           trend=float, seasonal=ndarray, aicc=float),
    Record(OneStepModel, layout=Layout, model=Model, bounds=tuple[Bounds, ...], damped_growth=tuple[float, ...]),
    Record(Layout, specs=tuple[SeriesSpec, ...]),
    Record(SeriesSpec, signal=Signal, lags=_Lags, waves=tuple[Wave, ...], season=int, anchors=_Lags, trend=bool),
    Record(Signal, channel=int, transform=_Transform, differences=tuple[int, ...]),
    Record(Lag, signal=Signal, steps=int),
    Record(Wave, period=float, harmonic=int, cosine=bool),
    Record(Backtest, origins=ndarray, actual=ndarray, forecasts=dict[str, ndarray], members=ndarray | None),
    Record(ForecastResult, series=Series, steps=ndarray, values=ndarray, given=ndarray,
           driver_channels=tuple[int, ...], low=ndarray, high=ndarray, extrapolation=ndarray,
           notes=tuple[Message, ...]),
)

"""Methods compared on a series: each fold is a stretch of forecast origins, after a history that all learn from."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.studies.fold_scores import number_scores
from bpdesk.model.studies.method_trials import Attempt, FoldPlan, MethodTrial
from bpdesk.model.tasks.forecast.backtest import Backtest, backtest, plan_origins
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.grey import best_window, rolling_grey
from bpdesk.model.tasks.forecast.preparation import Preparation
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.tasks.forecast.smoothing import fit_smoothing
from bpdesk.model.tasks.forecast.training import ForecastTraining
from bpdesk.model.validation.folds import Fold
from bpdesk.model.validation.trials import manual_settings

_FEWEST_FOLDS, _ENOUGH_FOLDS, _MOST_FOLDS = 2, 5, 8
_INNER_FOLDS = 3


@dataclass(frozen=True, eq=False)
class _Question:
    """What every fold is asked. `auto` are the user's settings, and `manual` those of the network that is varied."""

    series: Series
    roles: Roles
    auto: Settings
    manual: Settings
    horizon: int
    seasons: Sequence[int]
    drivers_given: bool


class SeriesTrial(MethodTrial):
    def __init__(self, keys: Sequence[str], question: _Question, origins: np.ndarray) -> None:
        series = question.series
        rows = series.rows[origins + 1]
        super().__init__(keys, rows[rows >= 0])
        self._question, self._origins = question, origins

    def _prepared(self, settings: Settings) -> Preparation:
        return Preparation(self._question.series, int(self._origins[0]) + 1, self._question.roles, settings)

    def _backtest(self, forecaster: Forecaster) -> Generator[None, None, Backtest]:
        asked = self._question
        return backtest(forecaster, asked.series, self._origins, asked.horizon, asked.seasons, asked.drivers_given)

    def _prepare(self) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
        series = self._question.series
        self._preparation = self._prepared(self._question.manual)
        # Its network is a stand-in, whose place each method takes.
        forecaster = self._preparation.forecaster(self._preparation.table.problem.model_of(()))
        self._forecaster = replace(forecaster, network=forecaster.linear)
        if not forecaster.fair_origins(series.values[: series.length])[self._origins].any():
            raise BpdeskError(
                "study.no_origin", "Because of gaps or sudden jumps, it has no time to start a forecast from."
            )
        self._simple = simple = yield from self._backtest(self._forecaster)
        # A chart shows each step once: a forecast to the horizon, then the next from where that one ended.
        ahead = simple.origins + np.arange(1, len(simple.actual) + 1)[:, None]
        self._shown = np.zeros(ahead.shape, bool)
        reached = -1
        for index, origin in enumerate(simple.origins.tolist()):
            if origin >= reached:
                self._shown[:, index] = ahead[:, index] <= self._origins[-1] + 1
                reached = ahead[-1, index]
        return ahead[self._shown], simple.actual[self._shown]

    def _attempt(self, key: str) -> Generator[None, None, Attempt]:
        if key in ("last_value", "seasonal_naive"):
            forecasts, attempt = self._simple.forecasts[key], Attempt()
            # A series with no season has one of a single step.
            forecasts = np.where(np.isnan(forecasts), self._simple.forecasts["last_value"], forecasts)
        elif key in ("smoothing", "grey"):
            forecasts, attempt = yield from self._from_own_past(key)
        else:
            forecaster, attempt = yield from self._forecaster_of(key)
            forecasts = (yield from self._backtest(forecaster)).forecasts["network"]
        actual = self._simple.actual
        scores = [number_scores(actual[..., i].ravel(), forecasts[..., i].ravel(), False) for i in range(len(actual.T))]
        return replace(attempt, scores=np.array(scores), shown=forecasts[self._shown])

    def _forecaster_of(self, key: str) -> Generator[None, None, tuple[Forecaster, Attempt]]:
        """A model of one step, learnt from the table of lags and chained as any forecast is."""
        if key == "auto":
            preparation = self._prepared(self._question.auto)
            training = preparation.start()
            yield from training.advance()
            forecaster = yield from preparation.blend(training.model(), self._question.horizon)
            return forecaster, Attempt(settings=self._question.auto)
        model, attempt = yield from self._fit(key, self._preparation.table.problem)
        return replace(self._forecaster, network=replace(self._forecaster.network, model=cast(Model, model))), attempt

    def _from_own_past(self, key: str) -> Generator[None, None, tuple[np.ndarray, Attempt]]:
        asked, origins = self._question, self._simple.origins
        values = self._forecaster.ordinary(asked.series.values[: asked.series.length])
        forecasts, choices = [], []
        for target, spec in enumerate(self._forecaster.layout.specs):
            history = self._preparation.history[:, target]
            with computing():
                if key == "smoothing":
                    model = fit_smoothing(history, spec.season)
                    forecasts.append(model.forecast(values[:, target], origins, asked.horizon))
                    choices.append(model.name)
                else:
                    window = best_window(history, asked.horizon)
                    forecasts.append(rolling_grey(values[:, target], origins, asked.horizon, window))
                    choices.append(f"window={window}")
            yield
        return self._forecaster.finished(np.stack(forecasts, axis=-1), origins), Attempt(choice="; ".join(choices))

    def _inner_folds(self, problem: Problem) -> Sequence[Fold]:
        """The later half of the lags' rows in stretches, each from all the rows before it."""
        rows = np.arange(len(problem.raw))
        stretches = np.array_split(rows[len(rows) // 2 :], _INNER_FOLDS)
        return [Fold(rows[: stretch[0]], stretch) for stretch in stretches if len(stretch)]


class SeriesPlan(FoldPlan):
    def __init__(self, table: Table, roles: Roles, settings: Settings, keys: Sequence[str]) -> None:
        manual = manual_settings(table, roles, settings)
        training = ForecastTraining(table, roles, manual)
        self.problem = training.problem
        series, horizon, seasons = training.question
        self._series = series
        origins = np.concatenate([np.empty(0, int), *plan_origins(series, 1, horizon, max(seasons))])
        if len(origins) < _FEWEST_FOLDS:
            raise BpdeskError("too_few_rows.series_study", "The series is too short to compare methods on.")
        # Forecasts that overlap err together, so a fold spans at least a horizon where the series allows.
        span = int(origins[-1] - origins[0]) + 1
        stretches = np.array_split(origins, min(max(span // horizon, _FEWEST_FOLDS), _MOST_FOLDS, len(origins)))
        keys = [key for key in keys if key != "seasonal_naive" or any(seasons)]
        given = bool(series.drivers) and len(series.values) > series.length
        question = _Question(series, roles, settings, manual, horizon, seasons, given)
        self.trials = self.shown = [SeriesTrial(keys, question, own) for own in stretches]
        self.targets = self.outputs = tuple(target.name for target in series.targets)
        self.ranked_by = "rmse"
        self.overlap = max(span, horizon * len(stretches)) / sum(int(own[0]) + 1 for own in stretches)
        self.about = [
            Message(
                "study.backtests",
                "Forecasts of up to {steps} [step|steps] were made from the times {first} to {last}, in {count} folds. "
                "For each fold every method was retrained on the earlier values only.",
                steps=horizon,
                first=series.timeline.text(origins[0]),
                last=series.timeline.text(origins[-1]),
                count=len(stretches),
            )
        ]
        if len(stretches) < _ENOUGH_FOLDS:
            self.notes = [
                Message(
                    "study.few_folds",
                    "With {steps} [step|steps] ahead, the series is long enough for only {count} folds, so even a "
                    "large difference may not be significant. Fewer steps ahead would make the test more sensitive.",
                    steps=horizon,
                    count=len(stretches),
                )
            ]
        if given:
            self.about.append(
                Message("drivers_given", "The backtests used the actual future values of the external inputs.")
            )
        elif series.drivers:
            self.about.append(
                Message(
                    "drivers_in_turn", "In the backtests the future values of the external inputs were forecast too."
                )
            )

    def column(self, places: np.ndarray) -> Column:
        return self._series.timeline.column(places)

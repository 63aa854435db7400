"""Training a forecast: first the model itself, on the whole history, and then its backtests."""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.core.settings.forecast import MOST_STEPS
from bpdesk.data.checks.problems import find_problems
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.engine.calls import finish
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.backtest import Backtest, backtest, plan_origins
from bpdesk.model.tasks.forecast.bands import error_growth, half_widths, upper_widths
from bpdesk.model.tasks.forecast.breaks import about_break, find_breaks, find_quickening, widened
from bpdesk.model.tasks.forecast.forecast import Forecast, look_ahead
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.future import future_drivers
from bpdesk.model.tasks.forecast.make_up import make_up
from bpdesk.model.tasks.forecast.preparation import Preparation
from bpdesk.model.tasks.forecast.series import Series, read_series
from bpdesk.model.tasks.forecast.shares import weighed_by_backtests
from bpdesk.model.tasks.forecast.verdict import judge
from bpdesk.model.training.lifecycle import Training
from bpdesk.model.training.member_histories import member_histories, networks_of
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation.run_builder import plain_run

_USUAL_HORIZON = 10


class ForecastTraining(Training):
    def __init__(self, table: Table, roles: Roles, settings: Settings) -> None:
        self._table = table
        self._roles = roles
        self._settings = settings
        series, self._notes = read_series(table, roles)
        self._series = series
        if (settings.season or 0) >= series.length:
            raise BpdeskError(
                "season_too_long",
                "A season of {season} steps never repeats in a series of {steps}. Choose a shorter one, or 0.",
                season=settings.season,
                steps=series.length,
            )
        self._preparation = Preparation(series, series.length, roles, settings)
        super().__init__(self._preparation.table.problem)
        self._final = self._current = self._preparation.start()
        layout = self._preparation.table.layout
        calendar = next((round(period) for period in series.timeline.cycles() or () if 2 * period <= series.length), 0)
        self._seasons = [spec.season or calendar for spec in layout.specs]
        self._horizon = settings.horizon or _usual_horizon(series, max(self._seasons))
        self._future, _ = future_drivers(series, layout, self._horizon, self._horizon, None)
        self._origins = plan_origins(series, settings.backtests, self._horizon, max(self._seasons))
        self._drivers_given = (False, True) if layout.driver_channels else (False,)
        self._refits: list[list[Backtest]] = []
        self._blend: Forecaster | None = None

    @property
    def question(self) -> tuple[Series, int, list[int]]:
        """The series, the horizon and each target's season."""
        return self._series, self._horizon, self._seasons

    def _work(self) -> Iterator[None]:
        yield from self._final.advance()
        self._blend = yield from self._preparation.blend(self._final.model(), self._horizon)
        for origins in self._origins:
            self._refits.append((yield from self._refit(origins)))

    def _refit(self, origins: np.ndarray) -> Generator[None, None, list[Backtest]]:
        try:
            preparation = Preparation(self._series, int(origins[0]) + 1, self._roles, self._settings)
        except BpdeskError:  # Lags or a season that the user fixed can be too long for so early a history.
            return []
        self._current = preparation.start()
        yield from self._current.advance()
        forecaster = yield from preparation.blend(self._current.model(), self._horizon)
        forecaster = weighed_by_backtests(forecaster, [pieces for pieces in self._refits if pieces], int(origins[0]))
        pieces = []
        for given in self._drivers_given:
            pieces.append((yield from backtest(forecaster, self._series, origins, self._horizon, self._seasons, given)))
        return pieces if len(pieces[0].origins) else []

    @property
    def progress(self) -> float:
        done = 0 if self._current is self._final else min(1 + len(self._refits), len(self._origins))
        return (done + self._current.progress) / (1 + len(self._origins))

    def snapshot(self) -> Snapshot:
        snapshot = replace(self._final.snapshot(), progress=self.progress)
        if self._current is self._final:
            return snapshot
        count = len(self._origins)
        number = min(len(self._refits) + 1, count)
        return replace(snapshot, status=Message("backtest", "Backtest {number} of {count}", number=number, count=count))

    def stop(self) -> None:
        super().stop()
        self._final.stop()

    def extend(self) -> None:
        super().extend()
        if self._final.stopped:
            self._final.extend()

    def model(self) -> Model:
        """The single step, on the table of lags."""
        return self._final.model()

    def outcome(self) -> Outcome:
        outcome = replace(self._final.outcome(), seconds=self.seconds)
        if self.stopped and len(self._refits) < len(self._origins):
            text = Message(
                "cancelled.backtests", "Stopped by you before the backtests were done. The forecast can be used."
            )
            return replace(outcome, stop_reason="cancelled", explanation=text)
        if self._blend and self._blend.smoothers:
            text = Message(
                "converged.blend",
                "{networks} They were then compared with exponential smoothing and Theta, and weighted accordingly.",
                networks=outcome.explanation,
            )
            return replace(outcome, explanation=text)
        return outcome

    def result(self) -> Run:
        series = self._series
        preparation = self._preparation
        run = plain_run(self.problem, self.model(), self.outcome(), self._final.history())
        run = replace(run, member_histories=member_histories(run.model, networks_of(self._final.fits)))
        refits = [pieces for pieces in self._refits if pieces]
        forecaster = self._blend or finish(preparation.blend(run.model, self._horizon))
        forecaster = replace(forecaster, network=replace(forecaster.network, model=run.model))
        forecaster = weighed_by_backtests(forecaster, refits, series.length)
        backtests = tuple(Backtest.joined(pieces) for pieces in zip(*refits, strict=True))
        with computing():
            growth = error_growth(preparation.table, preparation.linear, forecaster.shares)
            widths = tuple(half_widths(forecaster.layout, growth, case) for case in backtests)
            breaks = find_breaks(forecaster, series, self._seasons, widths[-1]) if widths else []
            broken = {found.target for found in breaks if found.steps > 1}
            for tests in backtests[-1:]:
                breaks += [found for found in find_quickening(forecaster, tests) if found.target not in broken]
        widths = tuple(widened(case, breaks) for case in widths)
        upper = tuple(upper_widths(forecaster.layout, case) for case in widths)
        result = finish(look_ahead(series, forecaster, (widths, upper), self._future, self._horizon))
        forecast = Forecast(series, forecaster, preparation.table.steps, backtests, widths, upper, result)
        # A driver that gives the series away flatters the backtests only if its later values are given.
        worth_naming = ("sentinel", "mixed_units", *(["giveaway"] if result.all_given else []))
        problems = [finding.message for finding in find_problems(self._table, self._roles) if finding.serious]
        # A series' zeros are judged by their times: closed days, spikes, or how it ends.
        caveats = [each for each in problems if each.code in worth_naming and not each.key.endswith("_zeros")]
        doubts = list(preparation.doubts(self._table))
        caveats += [*doubts, *(about_break(series, found) for found in breaks if found.steps > 1 or not doubts)]
        averaged = [note for note in self._notes if note.code == "steps_averaged"]
        verdict = judge(forecast, len(refits), [*caveats, *averaged])
        run = replace(run, table=self._table, roles=self._roles, settings=self._settings)
        run = replace(run, outcome=replace(run.outcome, choices=tuple(make_up(forecast, self._settings))))
        notes = [note for note in self._notes if note not in averaged]
        return replace(run, notes=(*notes, *preparation.notes(self._table)), verdict=verdict, details=forecast)


def _usual_horizon(series: Series, season: int) -> int:
    """As far as the table gives drivers; else whole seasons, about ten steps or more, that the history can test."""
    if len(series.values) > series.length:
        return min(len(series.values) - series.length, MOST_STEPS)
    steps = season * max(1, round(_USUAL_HORIZON / season + 0.1)) if season else _USUAL_HORIZON
    return max(2, min(steps, series.length // 3 if season else series.length // 6))

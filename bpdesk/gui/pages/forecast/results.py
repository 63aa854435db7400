"""The results of a forecast: the chart, and the backtests beside the simple methods."""

import math

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.forecast import forecast_figure, recent_start, step_error_figure
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import ResultsView
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, row, tooltip
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.scores import describe_spec, method_scores
from bpdesk.results import forecast as results

_HIGHEST_MAPE_SHOWN = 100  # percent; values near zero make a higher one meaningless


class ForecastResults(ResultsView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._add_table(tr("Forecast"), lambda run: Forecast.of(run).result.table(answers_first=True))
        self.steps = self._add_table(tr("Error by step"))
        self.backtests = self._add_table(tr("Backtests"))
        self.target = Chooser(tr("Series to show"), letters=16)
        self.span = Chooser(tr("History to show"), [(False, tr("Recent history")), (True, tr("All history"))])
        self.spec = ElidedLabel(look="muted")
        self.adopt = button(tr("Edit these settings"), self._adopt_spec, "link")
        self.adopt.setToolTip(tooltip(tr("Copy these choices into the settings, where you can change them.")))
        self.left, self.right = Chart(), Chart()
        self.left.row_picked.connect(document.pick_row)
        for chooser in (self.target, self.span):
            chooser.activated.connect(self._draw)
        choices = row((self.spec, 1), self.adopt, self.span, self.target)
        self._lay_out(choices, row((self.left, 13), (self.right, 7)))

    def set_run(self, run: Run) -> None:
        """A forecast's tables are small, and need no background job."""
        self._show_run(run, self._score(run))

    def _begin(self, run: Run, _prepared: None) -> None:
        forecast = Forecast.of(run)
        self.target.offer(enumerate(target.name for target in forecast.series.targets))
        self.span.setVisible(recent_start(forecast.result) > 0)

    def _draw(self) -> None:
        if self.run is None:
            return
        forecast = Forecast.of(self.run)
        target = self.target.value
        whole = self.span.value
        self.spec.setText(str(describe_spec(forecast, target)))

        def prepare(_progress: object) -> tuple[Figure, Figure, Table, Table, list[Readout]]:
            figures = forecast_figure(forecast, target, whole=whole), step_error_figure(forecast, target)
            tables = results.steps_table(forecast, target), results.backtests_table(forecast, target)
            return *figures, *tables, _readouts(forecast, target)

        self.document.jobs.start(self, "charts", prepare, self._show_target)

    def _show_target(self, prepared: tuple[Figure, Figure, Table, Table, list[Readout]]) -> None:
        left, right, steps, backtests, readouts = prepared
        self.left.show_figure(left)
        self.right.show_figure(right)
        self.steps.set_table(steps)
        self.backtests.set_table(backtests)
        self.readouts.show_readouts(readouts)

    def _show_row(self, row: int) -> None:
        self.left.pick_row(row)

    def _adopt_spec(self) -> None:
        if self.run is not None:
            forecast = Forecast.of(self.run)
            chosen = results.spec_settings(forecast.forecaster.layout.specs[self.target.value])
            settings = self.document.project.settings.changed(horizon=forecast.horizon, **chosen)
            self.document.edit(tr("Edit these settings"), settings=settings)


def _readouts(forecast: Forecast, target: int) -> list[Readout]:
    result = forecast.result
    time = forecast.series.timeline.text(result.steps[-1])
    low, high = result.low[-1, target], result.high[-1, target]
    band = "" if math.isnan(low) else tr("{low} to {high}", low=low, high=high)
    readouts = [Readout(tr("Forecast for {time}", time=time), format_number(result.predicted[-1, target]), band)]
    scored = method_scores(forecast, target)
    # Only the best of the simple methods, which leaves room for the band. The table below has them all.
    for method in sorted(scored, key=lambda method: (method != "network", scored[method].rmse))[:2]:
        scores = scored[method]
        remark = tr("RMSE")
        if method == "network" and scores.mape < _HIGHEST_MAPE_SHOWN:
            remark = tr("RMSE · MAPE {mape}%", mape=format_number(scores.mape, 2))
        readouts.append(Readout(str(forecast.method_name(method)), format_number(scores.rmse), remark))
    return readouts

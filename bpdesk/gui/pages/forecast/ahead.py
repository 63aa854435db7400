"""Forecasting ahead, on the Predict page: how far, and with which future values of the drivers."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSpinBox, QWidget

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.forecast import forecast_figure
from bpdesk.core.messages import Message, tr
from bpdesk.core.settings.forecast import MOST_STEPS
from bpdesk.data.reading import SUFFIXES, ReadOptions, read_table, read_text
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.pages.forecast.driver_grid import DriverGrid
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, button, card, column, label, named, row, split
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.reading import start_reading
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast, ForecastResult
from bpdesk.model.tasks.forecast.future import Typed, typed_cells, typed_table


class ForecastAhead(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._jobs = document.jobs
        self._forecast: Forecast
        self._end_and_drivers: tuple[object, ...] = ()
        self.result: ForecastResult | None = None
        self.steps = named(QSpinBox(minimum=1, maximum=MOST_STEPS), tr("Steps ahead"))
        self.steps.setKeyboardTracking(False)
        self.steps.setMinimumWidth(84)
        self.steps.valueChanged.connect(self._look_ahead)
        self.target = Chooser(tr("Series to show"), letters=16)
        self.target.activated.connect(self._look_ahead)
        self.notes = Banner()
        self.chart = Chart()
        self.view = TableView(tr("Forecast"), document.jobs)
        self.grid = DriverGrid()
        self.grid.cells.edited.connect(self._look_ahead)
        heading = row(
            (label(tr("Future inputs"), "strong"), 1),
            button(tr("Open…"), self._ask_to_open, "link"),
            button(tr("Paste"), self.paste, "link"),
            button(tr("Clear"), self.clear, "link"),
        )
        self._drivers = card(heading, (self.grid, 1))
        export = button(tr("Export…"), self.view.export, "link", "tray-arrow-up")
        answers = card(row((label(tr("Forecast"), "strong"), 1), export), (self.view, 1))
        both = split(self.chart, split(self._drivers, answers, [5000, 5000]), [5800, 4200], vertical=True)
        choices = row(label(tr("Steps ahead"), "muted"), self.steps, None, self.target)
        self.setLayout(column(choices, self.notes, (both, 1)))

    def set_run(self, run: Run) -> None:
        """Show a run. What was typed stays while the series ends at the same time and has the same drivers."""
        self._forecast = forecast = Forecast.of(run)
        end_and_drivers = forecast.series.timeline.text(forecast.series.length), *forecast.future_kinds
        if end_and_drivers != self._end_and_drivers:
            self.grid.cells.typed = {}
        self._end_and_drivers = end_and_drivers
        self.target.offer(enumerate(target.name for target in forecast.series.targets))
        self._drivers.setVisible(bool(forecast.result.driver_channels))
        self._set_steps(forecast.horizon)

    def clear(self) -> None:
        self.grid.cells.typed = {}
        self._look_ahead()

    def open(self, path: Path) -> None:
        kinds = self._forecast.future_kinds
        self._import(lambda options, progress: read_table(path, options, progress, expected=kinds))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        kinds = self._forecast.future_kinds
        self._import(lambda options, _progress: read_text(text, options, expected=kinds))

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, tr("Open future values"), tr("Tables"), SUFFIXES):
            self.open(path)

    def _import(self, read: Callable[[ReadOptions, Progress], Table]) -> None:
        series = self._forecast.series

        def work(options: ReadOptions, progress: Progress) -> tuple[Typed, list[Message]]:
            return typed_cells(series, read(options, progress))

        def done(imported: tuple[Typed, list[Message]]) -> None:
            self.grid.cells.typed, notes = imported
            self._set_steps(max((step + 1 for step, _ in self.grid.cells.typed), default=self.steps.value()), notes)

        start_reading(self._jobs, self, "read", work, done, self.notes, tr("Reading"))

    def _set_steps(self, count: int, notes: Sequence[Message] = ()) -> None:
        with QSignalBlocker(self.steps):
            self.steps.setValue(count)
        self._look_ahead(notes=notes)

    def _look_ahead(self, *_signal: object, notes: Sequence[Message] = ()) -> None:
        forecast = self._forecast
        steps = self.steps.value()
        target = self.target.value
        typed = dict(self.grid.cells.typed)

        def work(progress: Progress) -> tuple[ForecastResult, Figure]:
            result = forecast.ahead(steps, typed_table(forecast.series, typed), progress)
            return result, forecast_figure(forecast, target, result, backtests=False)

        def done(result: tuple[ForecastResult, Figure]) -> None:
            self.result, figure = result
            self.chart.show_figure(figure)
            self.view.set_table(self.result.table(answers_first=True))
            self.grid.show_result(self.result)
            self.notes.say_all([*notes, *self.result.notes], "warning" if self.result.extrapolation.any() else "info")

        self._jobs.start(self, "ahead", work, done, self.notes.say, label=tr("Forecasting"))

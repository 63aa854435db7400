"""Forecasting ahead, on the Predict page: how far, and with which future values of the drivers."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSpinBox, QSplitter, QWidget

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.forecast import forecast_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.core.settings.forecast import MOST_STEPS
from bpdesk.data.reading import SUFFIXES, ReadOptions, read_table, read_text
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.pages.forecast.driver_grid import DriverGrid
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, button, card, column, label, row
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.future import Typed, as_typed, typed_table
from bpdesk.model.tasks.forecast.result import ForecastResult


class ForecastAhead(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._jobs = document.jobs
        self._forecast: Forecast | None = None
        self.result: ForecastResult | None = None
        self.steps = QSpinBox(minimum=1, maximum=MOST_STEPS)
        self.steps.setKeyboardTracking(False)
        self.steps.setAccessibleName(tr("Steps ahead"))
        self.steps.setMinimumWidth(84)
        self.steps.valueChanged.connect(self._look_ahead)
        self.target = Chooser(tr("Series to show"), letters=16)
        self.target.activated.connect(self._look_ahead)
        self.notes, self.chart, self.view = Banner(), Chart(), TableView(tr("Forecast"), document.jobs)
        self.grid = DriverGrid()
        self.grid.edited.connect(self._look_ahead)
        heading = row(
            (label(tr("Future drivers"), "strong"), 1),
            button(tr("Open…"), self._ask_to_open, "link"),
            button(tr("Paste"), self.paste, "link"),
            button(tr("Clear"), self.clear, "link"),
        )
        self._drivers = card(heading, (self.grid, 1))
        export = button(tr("Export…"), self.view.export, "link", "tray-arrow-up")
        tables = QSplitter(childrenCollapsible=False, handleWidth=SPACE.s)
        tables.addWidget(self._drivers)
        tables.addWidget(card(row((label(tr("Forecast"), "strong"), 1), export), (self.view, 1)))
        tables.setSizes([5000, 5000])
        both = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=SPACE.s)
        both.addWidget(self.chart)
        both.addWidget(tables)
        both.setSizes([5800, 4200])
        choices = row(label(tr("Steps ahead"), "muted"), self.steps, None, self.target)
        self.setLayout(column(choices, self.notes, (both, 1)))

    def set_run(self, run: Run) -> None:
        """What was typed stays while the series ends at the same time and has the same drivers."""
        forecast, earlier = Forecast.of(run), self._forecast
        assert forecast is not None
        self._forecast = forecast
        if earlier is None or _footing(earlier) != _footing(forecast):
            self.grid.typed = {}
        self.target.set_choices(enumerate(target.name for target in forecast.series.targets))
        self.target.setVisible(self.target.count() > 1)
        self._drivers.setVisible(bool(forecast.result.driver_channels))
        self._set_steps(forecast.horizon)

    def clear(self) -> None:
        self.grid.typed = {}
        self._look_ahead()

    def open(self, path: Path) -> None:
        if forecast := self._forecast:
            self._bring(lambda progress: read_table(path, ReadOptions(), progress, expected=forecast.future_kinds))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if forecast := self._forecast:
            self._bring(lambda _progress: read_text(text, ReadOptions(), expected=forecast.future_kinds))

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, tr("Open future values"), tr("Tables"), SUFFIXES):
            self.open(path)

    def _bring(self, read: Callable[[Progress], Table]) -> None:
        assert self._forecast is not None
        series = self._forecast.series

        def done(brought: tuple[Typed, list[Message]]) -> None:
            self.grid.typed, notes = brought
            self._set_steps(max((step + 1 for step, _ in self.grid.typed), default=self.steps.value()), notes)

        self._jobs.start(self, "read", lambda p: as_typed(series, read(p)), done, self.notes.say, label=tr("Reading"))

    def _set_steps(self, count: int, notes: list[Message] | None = None) -> None:
        self.steps.blockSignals(True)
        self.steps.setValue(count)
        self.steps.blockSignals(False)
        self._look_ahead(notes=notes)

    def _look_ahead(self, *_signal: object, notes: list[Message] | None = None) -> None:
        if (forecast := self._forecast) is None:
            return
        steps, target, typed = self.steps.value(), self.target.value, dict(self.grid.typed)

        def work(progress: Progress) -> tuple[ForecastResult, Figure]:
            result = forecast.ahead(steps, typed_table(forecast.series, typed), progress)
            return result, forecast_figure(forecast, target, result, backtests=False)

        def done(result: tuple[ForecastResult, Figure]) -> None:
            self.result, figure = result
            self.chart.show_figure(figure)
            self.view.set_table(self.result.table(answers_first=True))
            self.grid.show_outlook(self.result)
            self.notes.say_all([*(notes or ()), *self.result.notes], "info")

        self._jobs.start(self, "ahead", work, done, self.notes.say, label=tr("Forecasting"))


def _footing(forecast: Forecast) -> tuple[object, ...]:
    return forecast.series.timeline.text(forecast.series.length), *forecast.future_kinds

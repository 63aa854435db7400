"""The charts that can be watched beside the error."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.compression import live_row_figure
from bpdesk.charts.landscape import curve_figure, has_landscape, map_figure
from bpdesk.charts.live_fit import live_fit_figure
from bpdesk.charts.training import fitness_figure, state_figure
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.gui.widgets.basics import column, tab_bar
from bpdesk.model.training.snapshot import Snapshot


@dataclass(frozen=True)
class LiveView:
    label: Message
    figure: Callable[[Snapshot], Figure]
    applies: Callable[[Snapshot], bool] = lambda _: True


# The first that applies is shown, until the user chooses another.
VIEWS = (
    LiveView(phrase("One row"), live_row_figure, lambda now: now.model.inputs == now.model.targets),
    LiveView(phrase("Curve"), curve_figure, lambda now: has_landscape(now.model, 1)),
    LiveView(phrase("Contour plot"), map_figure, lambda now: has_landscape(now.model, 2)),
    LiveView(phrase("Fit"), live_fit_figure),
    LiveView(phrase("State"), lambda now: state_figure(now.history), lambda now: bool(now.history.state)),
    LiveView(phrase("Fitness"), lambda now: fitness_figure(now.history), lambda now: len(now.history.fitness_best) > 0),
)


class LiveViews(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._snapshot: Snapshot | None = None
        self._offered: list[LiveView] = []
        self._chosen: LiveView | None = None
        self.chart = Chart()
        self.tabs = tab_bar(name=tr("Chart to watch"))
        self.tabs.currentChanged.connect(self._choose)
        self.setLayout(column((self.chart, 1), self.tabs, spacing=0))

    def show_snapshot(self, snapshot: Snapshot | None) -> None:
        self._snapshot = snapshot
        offered = [view for view in VIEWS if snapshot is not None and view.applies(snapshot)]
        if offered != self._offered:
            self._offer(offered)
        self.tabs.setVisible(len(offered) > 1)
        if snapshot is None:
            self.chart.show_figure(Figure(tr("Fit"), empty=tr("Predictions appear here as the network learns.")))
        else:
            self.chart.show_figure(offered[self.tabs.currentIndex()].figure(snapshot))

    def _offer(self, views: list[LiveView]) -> None:
        self._offered = views
        with QSignalBlocker(self.tabs):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for view in views:
                self.tabs.addTab(str(view.label))
            self.tabs.setCurrentIndex(views.index(self._chosen) if self._chosen in views else 0)

    def _choose(self, index: int) -> None:
        self._chosen = self._offered[index]
        self.show_snapshot(self._snapshot)

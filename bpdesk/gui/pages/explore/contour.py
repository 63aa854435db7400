"""The map of a target over two inputs."""

from bpdesk.analysis.profiles import Surface, surface
from bpdesk.analysis.recipes.ranges import snapped
from bpdesk.charts.base import Chart
from bpdesk.charts.profiles import map_figure
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.explore.case import Case, CaseView
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, column, label, row


class ContourMap(CaseView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.response = Chooser(tr("Target"), letters=22)
        self.across, self.up = Chooser(tr("X axis")), Chooser(tr("Y axis"))
        self.chart = Chart()
        self.surface: Surface | None = None
        self._chosen = False
        self.response.activated.connect(self._draw)
        for chooser in (self.across, self.up):
            chooser.activated.connect(self._choose)
        self.chart.pressed.connect(self._press)
        choices = row(self.response, label(tr("against")), self.across, label(tr("and")), self.up, None)
        hint = tr(
            "The other inputs are as in the profiler. Click to move the current case; click a dot to use that row."
        )
        self.setLayout(column(choices, (self.chart, 1), ElidedLabel(hint, "muted")))

    def choose(self, across: int, up: int, response: int) -> None:
        self.across.set_value(across)
        self.up.set_value(up)
        self.response.set_value(response)
        self._choose()

    def display(self, case: Case, before: Case | None) -> None:
        if before is None or before.context is not case.context:
            self.response.set_choices(enumerate(case.context.responses))
            for chooser in (self.across, self.up):
                chooser.set_choices((index, case.context.names[index]) for index in case.context.free)
            self._chosen = False
            self.surface = None
        if not self._chosen:
            for chooser, index in zip((self.across, self.up), case.ranking, strict=False):
                chooser.set_value(index)
        self._compute()

    def _choose(self) -> None:
        self._chosen = True
        self._compute()

    def _compute(self) -> None:
        case, across, up = self.shown, self.across.value, self.up.value
        if case is None or across == up:
            self.surface = None
            self.document.jobs.cancel(self)
            self.chart.show_empty(tr("A contour plot needs two different inputs."))
            return
        self.document.jobs.start(self, "map", lambda _: surface(case.context, case.point, across, up), self._take)

    def _take(self, computed: Surface) -> None:
        self.surface = computed
        self._draw()

    def _draw(self) -> None:
        if self.surface:
            self.chart.show_figure(map_figure(self.surface, self.response.value))

    def _press(self, _panel: int, x: float, y: float) -> None:
        if case := self.shown:
            pair = ((self.across.value, x), (self.up.value, y))
            point = case.context.with_values(case.point, {i: snapped(case.context, i, value) for i, value in pair})
            self.moved.emit(point)

"""The correlation map, and beside it the scatter of any two columns."""

from functools import partial

from PySide6.QtWidgets import QSplitter

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.relations import correlation_map, scatter
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.summary import Relations, relations
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import Chooser, boxed, column, label, row


class RelationsView(QSplitter):
    def __init__(self, document: Document) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=SPACE.s)
        self._document = document
        self._names: tuple[str, ...] = ()
        self.map, self.scatter = Chart(), Chart()
        self.across = Chooser(tr("X axis"), letters=6)
        self.up = Chooser(tr("Y axis"), letters=6)
        self.colour = Chooser(tr("Colour"), letters=6)
        choosers = row()
        for chooser in (self.across, self.up, self.colour):
            chooser.activated.connect(self._draw_scatter)
            choosers.addWidget(label(chooser.accessibleName(), "muted"))
            choosers.addWidget(chooser, 1)
        hint = label(tr("Click a square to see those two columns."), "muted")
        hint.setFixedHeight(self.across.sizeHint().height())
        self.addWidget(boxed(column((self.map, 1), hint)))
        self.addWidget(boxed(column((self.scatter, 1), choosers)))
        self.setSizes([1000, 1000])
        self.map.pressed.connect(self._choose_pair)
        self.scatter.row_picked.connect(document.pick_row)
        document.row_picked.connect(self.scatter.pick_row)

    def refresh(self) -> None:
        project = self._document.project
        self._document.jobs.start(self, "relations", lambda _: relations(project.table, project.roles), self._show)

    def _show(self, found: Relations) -> None:
        names = self._document.project.table.names
        self._names = found.names
        self.map.show_figure(correlation_map(found))
        self.colour.set_choices([(None, tr("None")), *zip(names, names, strict=True)])
        for chooser, first in zip((self.across, self.up), found.strongest, strict=True):
            old = chooser.value
            chooser.set_choices(zip(names, names, strict=True))
            chooser.set_value(old if old in names else first)
        self._draw_scatter()

    def _choose_pair(self, _panel: int, x: float, y: float) -> None:
        if 0 <= min(round(x), round(y)) <= max(round(x), round(y)) < len(self._names):
            self.across.set_value(self._names[round(x)])
            self.up.set_value(self._names[round(y)])
            self._draw_scatter()

    def _draw_scatter(self) -> None:
        project = self._document.project
        work = partial(scatter, project.table, project.roles, self.across.value, self.up.value, self.colour.value)
        self._document.jobs.start(self, "scatter", lambda _: work(), self._take_scatter)

    def _take_scatter(self, figure: Figure) -> None:
        self.scatter.show_figure(figure)
        self.scatter.pick_row(self._document.picked_row)

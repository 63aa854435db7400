"""A chart as plain data: panels of marks, under one title and legend."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from string import ascii_lowercase

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bpdesk.charts.base.axis import Axis, Range
from bpdesk.charts.base.blocks import Bars, Cells
from bpdesk.charts.base.drawing import Drawing, Hit, Painted, Plane, View
from bpdesk.charts.base.greyscale import with_patterns
from bpdesk.charts.base.header import (
    LegendKey,
    paint_header,
    paint_legend_below,
    paint_legend_beside,
    paint_legend_inside,
)
from bpdesk.charts.base.marks import Mark, Points
from bpdesk.charts.base.painter import Painter
from bpdesk.charts.base.panels import Frame, Panel, paint_grid
from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table
from bpdesk.project.figure_edits import LegendPlace

_MOST_READINGS = 12
_LABELS = 50  # roughly the room that an axis takes
_OUTSIDE = {"below": paint_legend_below, "right": paint_legend_beside}
_CORNERS = ("upper left", "upper right", "lower left", "lower right")


@dataclass(frozen=True, eq=False)
class Figure(Drawing):
    """A grid of panels, or without any the sentence `empty`. `columns` 0 arranges them to suit the space.

    `share_x` gives the panels of a column one range and one set of labels; `share_y` does that for a row.
    """

    panels: Sequence[Panel] = ()
    _: KW_ONLY
    columns: int = 0
    share_x: bool = False
    share_y: bool = False
    empty: str = ""
    numbers: Table | None = None  # in place of the table that the marks would give
    hidden: frozenset[str] = frozenset()  # legend entries that the user has switched off
    picked: int | None = None  # the table row whose points are ringed
    legend: LegendPlace = "above"
    legend_texts: Mapping[str, str] = field(default_factory=dict)  # in place of a series' name; empty leaves it out
    lettered: bool = True  # on paper, several panels are (a), (b) and so on

    def columns_for(self, width: float, height: float) -> int:
        count = len(self.panels)
        shape = 4.5 if self.share_x else 1.3  # a panel's width over its height
        if all(panel.square for panel in self.panels):
            shape = 1.0
        left, below = (0 if self.share_y else _LABELS), (34 if self.share_x else _LABELS)
        sizes = {n: min((width / n - left) / shape, height / math.ceil(count / n) - below) for n in range(1, count + 1)}
        return min(self.columns, count) or max(sizes, key=sizes.__getitem__, default=1)

    def aspect(self) -> float:
        square = bool(self.panels) and self.panels[0].square
        columns = max(self.columns_for(640, 500 if square else 640), 1)  # two squares stand side by side
        rows = math.ceil(len(self.panels) / columns)
        return min(max(0.1 + rows * (0.85 if square else 0.42) / columns, 0.5), 1.25)

    def paint(self, painter: Painter, rect: QRectF) -> Painted:
        keys = self._legend_keys(painter.screen)
        body, legend = paint_header(painter, rect, self.title, keys if self.legend == "above" else [])
        if not self.panels:
            painter.paragraph(body, self.empty)
            return Painted()
        if keys and self.legend in _OUTSIDE:
            body, legend = _OUTSIDE[self.legend](painter, body, keys)
        columns = self.columns_for(body.width(), body.height())
        frames = [self._frame(index, columns) for index in range(len(self.panels))]
        if self.lettered and len(frames) > 1 and not painter.screen:
            for index, frame in enumerate(frames):
                frame.panel = replace(frame.panel, title=f"({_letter(index)}) {frame.panel.title}".strip())
        planes = paint_grid(painter, body, frames, columns)
        for plane in planes:
            with painter.clipped(plane.rect.adjusted(0, -1, 1, 1)):
                for mark in self._shown(plane.index):
                    mark.paint(painter, plane)
        if keys and self.legend in _CORNERS:
            legend = paint_legend_inside(painter, planes[0].rect, keys, self.legend)
        return Painted(planes, legend)

    @cached_property
    def _patterned(self) -> Sequence[Panel]:
        return with_patterns(self.panels)

    @cached_property
    def series(self) -> dict[str, Mark]:
        """The legend's entries by name, each with a mark as it is drawn."""
        marks = (mark for panel in self._patterned for mark in panel.marks)
        return {mark.name: mark for mark in marks if mark.name and not isinstance(mark, Cells)}

    def _legend_keys(self, screen: bool) -> list[LegendKey]:
        """On screen a hidden series keeps its entry, to be clicked."""
        keys = (
            LegendKey(name, self.legend_texts.get(name, name), mark.paint_key, mark.key_width, name in self.hidden)
            for name, mark in self.series.items()
        )
        return [key for key in keys if key.text and (screen or not key.hidden)]

    def _shown(self, index: int) -> list[Mark]:
        return [mark for mark in self._patterned[index].marks if mark.name not in self.hidden]

    @cached_property
    def home(self) -> list[View]:
        """Each panel's view before any zoom."""
        shown = [(panel, self._shown(index)) for index, panel in enumerate(self.panels)]
        return [(_range(panel.x, marks, 0), _range(panel.y, marks, 1)) for panel, marks in shown]

    def _frame(self, index: int, columns: int) -> Frame:
        row, column = divmod(index, columns)
        x_range, y_range = self.home[index]
        if self.share_x:
            x_range = _union([view[0] for view in self.home[column::columns]])
        if self.share_y:
            y_range = _union([view[1] for view in self.home[row * columns : (row + 1) * columns]])
        panel = self.panels[index]
        lowest = index + columns >= len(self.panels)
        # A label that the neighbour to the left, or beneath, already has is not repeated.
        x_label = "" if not lowest and panel.x.label == self.panels[index + columns].x.label else panel.x.label
        y_label = "" if column and panel.y.label == self.panels[index - 1].y.label else panel.y.label
        view = self.zoom.get(index, (x_range, y_range))
        return Frame(panel, view, not self.share_x or lowest, not self.share_y or not column, x_label, y_label)

    def zoomed(self, painted: Painted, index: int, view: View) -> dict[int, View]:
        zoom = super().zoomed(painted, index, view)
        moved = painted.planes[index]
        for plane in painted.planes:
            if plane is not moved and self.share_x and plane.rect.left() == moved.rect.left():
                zoom[plane.index] = (view[0], plane.y_range)
            elif plane is not moved and self.share_y and plane.rect.top() == moved.rect.top():
                zoom[plane.index] = (plane.x_range, view[1])
        return zoom

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        """A point near the pointer; failing that, every line at its x; failing that, what lies beneath it."""
        found = [(mark, hit) for mark in self._shown(plane.index)[::-1] if (hit := mark.hit_test(plane, point))]
        spots = [hit for mark, hit in found if not mark.follows_x]
        lines = [hit for mark, hit in found[::-1] if mark.follows_x]
        closest = min(spots, key=lambda hit: hit.distance, default=None)
        if not lines or (closest is not None and math.isfinite(closest.distance)):
            return closest
        first = min(lines, key=lambda hit: hit.distance)
        readings = [reading for hit in lines if hit.distance <= first.distance + 1 for reading in hit.readings]
        return replace(first, readings=tuple(readings[:_MOST_READINGS]))

    def picked_spots(self, plane: Plane) -> list[QPointF]:
        spots: list[QPointF] = []
        for mark in self._shown(plane.index) if self.picked is not None else ():
            if isinstance(mark, Points) and mark.rows is not None:
                chosen = mark.rows == self.picked
                spots += map(QPointF, *plane.pixels(mark.x[chosen], mark.y[chosen]))
        return [spot for spot in spots if not math.isnan(spot.x() + spot.y()) and plane.rect.contains(spot)]

    def table(self) -> Table:
        """A column for each array of each mark, side by side; an x that several marks share stands once."""
        if self.numbers is not None:
            return self.numbers
        columns: dict[str, Column] = {}
        for panel in self.panels:
            owner = (panel.title or panel.y.label) if len(self.panels) > 1 else ""
            for mark in panel.marks:
                for side, heading, values in mark.numbers():
                    axis = {"x": panel.x, "y": panel.y}.get(side, Axis())
                    if heading and side and axis.label and axis.label != owner:
                        heading = tr("{label} ({part})", label=axis.label, part=heading)
                    column = axis.column(heading or axis.label or side or tr("Value"), values)
                    _add(columns, column, owner if heading else "", mark.name)
        rows = max((len(column.values) for column in columns.values()), default=0)
        return Table(tuple(replace(column, values=_padded(column.values, rows)) for column in columns.values()))


def _letter(index: int) -> str:
    """a to z, then aa."""
    rounds, place = divmod(index, len(ascii_lowercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_lowercase[place]


def _range(axis: Axis, marks: Sequence[Mark], side: int) -> Range:
    cells = [mark.extent()[side][0] for mark in marks if isinstance(mark, Cells)]
    if cells and axis.limits == (None, None) and np.ptp(cells[0]) > 0:
        axis = replace(axis, limits=(cells[0].min(), cells[0].max()))
    floor = any(isinstance(mark, Bars) and mark.horizontal != bool(side) for mark in marks)
    return axis.range_for([values for mark in marks for values in mark.extent()[side]], floor)


def _union(ranges: Sequence[Range]) -> Range:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def _add(columns: dict[str, Column], column: Column, owner: str, series: str) -> None:
    """Add the column under a name of its own, unless the same one is there already."""
    name = ": ".join(filter(None, [owner, column.name]))
    if name in columns and np.array_equal(columns[name].values, column.values, equal_nan=True):
        return
    if name in columns and series:
        name = tr("{label} ({part})", label=name, part=series)
    stem, count = name, 1
    while name in columns:
        count += 1
        name = f"{stem} {count}"
    columns[name] = replace(column, name=name)


def _padded(values: np.ndarray, rows: int) -> np.ndarray:
    return np.pad(values, (0, rows - len(values)), constant_values=np.nan)

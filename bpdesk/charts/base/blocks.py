"""The marks that cover an area: bars, boxes and coloured cells."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from bpdesk.charts.base.axis import Axis
from bpdesk.charts.base.colour_scale import ColourScale
from bpdesk.charts.base.drawing import Hit, Plane, Reading
from bpdesk.charts.base.marks import Mark, Numbers, range_numbers
from bpdesk.charts.base.painter import NORMAL, SMALL, Painter, text_width
from bpdesk.core.messages import format_number, tr

_MOST_VECTOR_CELLS = 900  # more are painted as one image
_LARGE_TILE = 48
_LUMA = (0.3, 0.59, 0.11)
_LIGHT_TILE = 135  # above this luma, the text is dark


@dataclass(frozen=True, eq=False)
class _PlacedMark(Mark):
    """Shapes that stand at `places` on the x axis or, if `horizontal`, on the y axis."""

    places: np.ndarray
    _: KW_ONLY
    width: float = 0.7
    horizontal: bool = False

    def _oriented(self, along: Any, value: Any) -> tuple[Any, Any]:
        """A place and a value, in the order x, y."""
        return (value, along) if self.horizontal else (along, value)

    def _sides(self) -> list[np.ndarray]:
        return [np.asarray(self.places) - self.width / 2, np.asarray(self.places) + self.width / 2]

    def _ends(self, plane: Plane, half: float, start: Any, stop: Any) -> np.ndarray:
        """Rows of pixel corners: from (place - half, start) to (place + half, stop)."""
        places = np.asarray(self.places, dtype=float)
        first = plane.pixels(*self._oriented(places - half, np.broadcast_to(start, len(places))))
        second = plane.pixels(*self._oriented(places + half, np.broadcast_to(stop, len(places))))
        corners = np.column_stack([*first, *second])
        return corners[~np.isnan(corners).any(axis=1)]

    def _fill(self, painter: Painter, plane: Plane, corners: np.ndarray) -> None:
        rects = [QRectF(x1, y1, x2 - x1, y2 - y1).normalized() for x1, y1, x2, y2 in corners.tolist()]
        painter.qt.drawRects(rects)
        self._hatch_rects(painter, rects, plane.rect)

    def _whiskers(self, painter: Painter, plane: Plane, low: Any, high: Any, colour: str | int) -> None:
        cap = self.width / 7
        parts = [self._ends(plane, 0, low, high), self._ends(plane, cap, low, low), self._ends(plane, cap, high, high)]
        painter.segments(np.vstack(parts), painter.pen(colour, 1.2))

    def _under(self, plane: Plane, point: QPointF) -> tuple[int | None, str, Axis]:
        """The shape in line with the pointer, its heading, and the axis of its values."""
        place_axis, value_axis = self._oriented(plane.x, plane.y)
        gaps = np.abs(np.asarray(self.places) - self._oriented(*plane.values(point))[0])
        if not len(gaps) or gaps.min() > self.width / 2:
            return None, "", value_axis
        index = int(gaps.argmin())
        return index, f"{place_axis.label}  {place_axis.text(self.places[index])}".strip(), value_axis


@dataclass(frozen=True, eq=False)
class Bars(_PlacedMark):
    """Bars as long as `values`, on `base`, with whiskers from `low` to `high`, and `texts` beyond their ends."""

    values: np.ndarray
    base: np.ndarray | float = 0.0
    low: np.ndarray | None = None
    high: np.ndarray | None = None
    texts: Sequence[str] = ()
    follows_x: ClassVar[bool] = True

    def extent(self) -> tuple[list[Any], list[Any]]:
        ends = [values for values in (self._tips(), self.base, self.low, self.high) if values is not None]
        if self.texts:
            ends.append(1.14 * self._tips())
        return self._oriented(self._sides(), ends)

    def _tips(self) -> np.ndarray:
        values = np.asarray(self.values, dtype=float) + self.base
        if self.low is None or self.high is None:
            return values
        return np.where(values < self.base, np.fmin(values, self.low), np.fmax(values, self.high))

    def paint(self, painter: Painter, plane: Plane) -> None:
        axis, span = (plane.x, plane.x_range) if self.horizontal else (plane.y, plane.y_range)
        base = axis.unscaled(span[0]) if axis.log else self.base
        painter.style(self.colour, opacity=self.opacity)
        self._fill(painter, plane, self._ends(plane, self.width / 2, base, np.add(self.values, self.base)))
        if self.low is not None and self.high is not None:
            self._whiskers(painter, plane, self.low, self.high, "text")
        across, down = plane.pixels(*self._oriented(self.places, self._tips()))
        for text, x, y, falls in zip(self.texts, across, down, np.less(self.values, 0), strict=False):
            if self.horizontal and not falls and x + 5 + text_width(text, SMALL) > plane.rect.right():
                painter.text(float(np.min(plane.across(np.atleast_1d(base)))) + 4, y, text, "surface", size=SMALL)
            elif self.horizontal:
                painter.text(x + (-5 if falls else 5), y, text, "muted", anchor=float(falls), size=SMALL)
            else:
                painter.text(x, y + (9 if falls else -9), text, "muted", anchor=0.5, size=SMALL)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        index, heading, axis = self._under(plane, point)
        if index is None:
            return None
        readings = [Reading(self.name or axis.label, axis.text(self.values[index]), self.colour)]
        if self.low is not None and self.high is not None:
            span = tr("{low} to {high}", low=axis.text(self.low[index]), high=axis.text(self.high[index]))
            readings.append(Reading(tr("Range"), span))
        return Hit(heading, tuple(readings))

    def numbers(self) -> Numbers:
        place, value = self._oriented("x", "y")
        ranges = [] if self.low is None or self.high is None else range_numbers(self.name, self.low, self.high)
        return [(place, "", self.places), (value, self.name, self.values), *ranges]


@dataclass(frozen=True, eq=False)
class Boxes(_PlacedMark):
    """A box plot of each sample: the quartiles and median, with whiskers to the least and the greatest."""

    samples: Sequence[np.ndarray]

    @cached_property
    def _quartiles(self) -> np.ndarray:
        known = [np.asarray(sample)[np.isfinite(sample)] for sample in self.samples]
        rows = [np.percentile(sample, [0, 25, 50, 75, 100]) if len(sample) else [np.nan] * 5 for sample in known]
        return np.array(rows).reshape(-1, 5).T

    def _named(self) -> list[tuple[str, np.ndarray]]:
        names = tr("Minimum"), tr("Lower quartile"), tr("Median"), tr("Upper quartile"), tr("Maximum")
        return list(zip(names, self._quartiles, strict=True))

    def extent(self) -> tuple[list[Any], list[Any]]:
        return self._oriented(self._sides(), [self._quartiles])

    def paint(self, painter: Painter, plane: Plane) -> None:
        least, lower, median, upper, greatest = self._quartiles
        self._whiskers(painter, plane, least, greatest, self.colour)
        for fill, opacity in (("surface", 1.0), (self.colour, 0.25)):
            painter.style(fill, self.colour, 1.2, opacity)
            self._fill(painter, plane, self._ends(plane, self.width / 2, lower, upper))
        painter.segments(self._ends(plane, self.width / 2, median, median), painter.pen(self.colour, 2.5))

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        index, heading, axis = self._under(plane, point)
        if index is None:
            return None
        return Hit(heading, tuple(Reading(name, axis.text(values[index])) for name, values in self._named()[::-1]))

    def numbers(self) -> Numbers:
        return [(self._oriented("x", "y")[0], "", self.places), *(("", name, values) for name, values in self._named())]


@dataclass(frozen=True, eq=False)
class Cells(Mark):
    """`values[row, column]` as colours, at evenly spaced centres `x` (columns) and `y` (rows). NaN is left empty.

    `texts` are written in cells that have room; `faded` cells are greyed; `contours` are levels to draw lines at.
    """

    x: np.ndarray
    y: np.ndarray
    values: np.ndarray
    texts: Sequence[Sequence[str]] | np.ndarray = ()
    faded: np.ndarray | None = None
    contours: Sequence[float] = ()
    smooth: bool = False

    def __post_init__(self) -> None:
        if self.scale is None:
            object.__setattr__(self, "scale", ColourScale.of(self.name, self.values))

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [_edges(self.x)], [_edges(self.y)]

    def paint(self, painter: Painter, plane: Plane) -> None:
        assert self.scale is not None
        colours = np.full((*self.values.shape, 4), 255, np.uint8)
        colours[..., :3] = self.scale.palette(painter.theme)[self.scale.levels(self.values)]
        if self.faded is not None:
            grey = np.array(painter.colour("raised").getRgb()[:3])  # type: ignore[index]
            colours[self.faded, :3] = 0.22 * colours[self.faded, :3] + 0.78 * grey
        colours[np.isnan(self.values), 3] = 0
        across, down = plane.pixels(_edges(self.x), _edges(self.y))
        if self.smooth or self.values.size > _MOST_VECTOR_CELLS:
            self._paint_image(painter, colours, across, down)
        else:
            self._paint_tiles(painter, colours, across, down)
        if len(self.contours):
            x, y = [(edges[1:] + edges[:-1]) / 2 for edges in (across, down)]
            painter.segments(contour_segments(x, y, self.values, self.contours), painter.pen("#ffffff", 1, 0.6))

    def _paint_image(self, painter: Painter, colours: np.ndarray, across: np.ndarray, down: np.ndarray) -> None:
        upright = colours[:: 1 if down[0] < down[-1] else -1, :: 1 if across[0] < across[-1] else -1]
        image = pg.functions.ndarray_to_qimage(np.ascontiguousarray(upright), QImage.Format.Format_RGBA8888)
        painter.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        area = QRectF(QPointF(across[0], down[0]), QPointF(across[-1], down[-1])).normalized()
        painter.qt.drawImage(area, image.copy())

    def _paint_tiles(self, painter: Painter, colours: np.ndarray, across: np.ndarray, down: np.ndarray) -> None:
        for row, column in np.argwhere(colours[..., 3]).tolist():
            corners = QPointF(across[column], down[row]), QPointF(across[column + 1], down[row + 1])
            tile = QRectF(*corners).normalized().adjusted(0.5, 0.5, -0.5, -0.5)
            painter.box(tile, "#" + colours[row, column, :3].tobytes().hex(), radius=2)
            text = str(self.texts[row][column]) if len(self.texts) else ""
            size = NORMAL + 2 if min(tile.width(), tile.height()) > _LARGE_TILE else SMALL
            if text and tile.height() > size and text_width(text, size) < tile.width() - 2:
                contrast = "#101418" if colours[row, column, :3] @ _LUMA > _LIGHT_TILE else "#ffffff"
                painter.text(tile.center().x(), tile.center().y(), text, contrast, anchor=0.5, size=size)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        assert self.scale is not None
        x, y = plane.values(point)
        column, row = int(np.abs(self.x - x).argmin()), int(np.abs(self.y - y).argmin())
        value = str(self.texts[row][column]) if len(self.texts) else format_number(float(self.values[row, column]))
        readings = (
            Reading(plane.x.label, plane.x.text(self.x[column])),
            Reading(plane.y.label, plane.y.text(self.y[row])),
            Reading(self.scale.label, value),
        )
        return Hit("", readings, distance=np.inf)

    def numbers(self) -> Numbers:
        assert self.scale is not None
        x, y = np.meshgrid(self.x, self.y)
        return [("x", "", x.ravel()), ("y", "", y.ravel()), ("", self.scale.label, self.values.ravel())]


def _edges(centres: np.ndarray) -> np.ndarray:
    half = (centres[-1] - centres[0]) / (len(centres) - 1) / 2 if len(centres) > 1 else 0.5
    return np.linspace(centres[0] - half, centres[-1] + half, len(centres) + 1)


def contour_segments(x: np.ndarray, y: np.ndarray, values: np.ndarray, levels: Sequence[float]) -> np.ndarray:
    """Marching squares on whole arrays; pyqtgraph's `isocurve` visits each cell in Python."""
    found = [np.empty((0, 4))]
    nodes = np.stack([*np.meshgrid(x, y), values], axis=-1)
    corners = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2).reshape(-1, 4, 3)
    corners = corners[~np.isnan(corners).any(axis=(1, 2))]
    following = np.roll(corners, -1, axis=1)
    for level in levels:
        # A cell has two or four crossed sides, so consecutive crossings pair up within it.
        crossed = (corners[..., 2] < level) != (following[..., 2] < level)
        start, stop = corners[crossed], following[crossed]
        share = (level - start[:, 2:]) / (stop[:, 2:] - start[:, 2:])
        found.append((start[:, :2] + share * (stop[:, :2] - start[:, :2])).reshape(-1, 4))
    return np.vstack(found)

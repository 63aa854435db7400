"""The marks that follow x and y: lines, points, bands, rules and notes. Subclass `Mark` for a new kind."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from bpdesk.charts.base.colour_scale import ColourScale
from bpdesk.charts.base.drawing import Hit, Plane, Reading
from bpdesk.charts.base.painter import LINE_HEIGHT, SMALL, Colour, Painter, text_width
from bpdesk.charts.base.subsampling import envelope, visible_points
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Column

_REACH = 14  # how near the pointer must come to a point, in pixels
Numbers = list[tuple[str, str, Any]]  # (axis: "x", "y" or "", heading or "" for the axis label, values)
_SHADES = 24
_PALE = 0.5  # an area fainter than this is hatched in its own colour, and a stronger one in the background's
_MOST_WHISKERS = 400
_JAGGED = 25  # a line that rises and falls by more pixels than this for each one across
# The more points there are, the smaller and fainter each: up to this many, this size and opacity.
_POINT_LOOKS = ((60, 8, 0.9), (300, 6.5, 0.9), (3000, 5, 0.7), (np.inf, 4, 0.45))


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    """`name` puts the mark in the legend. `colour` is a meaning such as "validation", or a place in the series."""

    name: str = ""
    colour: Colour = "accent"
    opacity: float = 1.0
    scale: ColourScale | None = None
    hatch: int = 0  # of an area: a place in `HATCHES`
    follows_x: ClassVar[bool] = False  # hovering reads it at the pointer's x, however far away it is
    key_width: ClassVar[float] = 16

    def extent(self) -> tuple[list[Any], list[Any]]:
        """Arrays of the x and of the y values that should be in view."""
        return [], []

    def paint(self, painter: Painter, plane: Plane) -> None:
        raise NotImplementedError

    def paint_key(self, painter: Painter, x: float, y: float) -> None:
        """The legend's sample, `key_width` pixels wide from `x`."""
        sample = QRectF(x + 1, y - 6, 15, 12)
        painter.box(sample, self.colour, radius=2, opacity=self.opacity)
        self._hatch_rects(painter, [sample], sample)

    def _hatch(self, painter: Painter, shape: QPainterPath, within: QRectF) -> None:
        if self.hatch:
            pen = painter.pen(self.colour, 0.8, 0.7) if self.opacity < _PALE else painter.pen("surface", 1.1)
            painter.hatch(shape, within, self.hatch, pen)

    def _hatch_rects(self, painter: Painter, rects: list[QRectF], within: QRectF) -> None:
        shape = QPainterPath()
        for rect in rects if self.hatch else ():
            shape.addRect(rect)
        self._hatch(painter, shape, within)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        return None

    def numbers(self) -> Numbers:
        return []


def _at_x(plane: Plane, x: np.ndarray, point: QPointF) -> tuple[int, float, str]:
    """The index nearest to the pointer's x, its distance, and a heading for the tooltip."""
    index = int(np.nan_to_num(np.abs(x - plane.values(point)[0]), nan=np.inf).argmin())
    distance = abs(float(plane.across(plane.x.scaled(x[index]))) - point.x())
    return index, distance, f"{plane.x.label}  {plane.x.text(x[index])}".strip()


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """Broken at NaN. `symbol` marks each point while they are far enough apart to be told."""

    x: np.ndarray
    y: np.ndarray
    width: float = 1.8
    dashed: int = False
    symbol: str = ""
    follows_x: ClassVar[bool] = True
    key_width: ClassVar[float] = 28

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [self.x], [self.y]

    def paint(self, painter: Painter, plane: Plane) -> None:
        x = np.asarray(self.x)
        y = np.asarray(self.y)
        width = self.width
        if (subsample := envelope(plane, x, y, y)) is not None:
            x, y = subsample[0].repeat(2), np.column_stack(subsample[1:]).ravel()
            # High then low on a falling line, so that a smooth curve does not become a saw.
            falling = np.flatnonzero(np.diff(subsample[1], append=-np.inf) < 0)
            y[2 * falling], y[2 * falling + 1] = subsample[2][falling], subsample[1][falling]
        across, down = plane.pixels(x, y)
        if np.nansum(np.abs(np.diff(down))) > _JAGGED * plane.rect.width():
            width = min(width, 1.0)  # a wide pen would only blot a jagged line, slowly
        painter.curve(across, down, painter.pen(self.colour, width, self.opacity, self.dashed))
        if self.symbol or len(x) == 1:
            shown, _ = visible_points(plane.rect, across, down)
            if len(shown) * 7 < plane.rect.width():
                painter.symbols(across[shown], down[shown], self.colour, 7, self.symbol or "o", self.opacity)

    def paint_key(self, painter: Painter, x: float, y: float) -> None:
        pen = painter.pen(self.colour, min(max(self.width, 1.5), 2.4), self.opacity, self.dashed)
        painter.segments([x, y, x + self.key_width, y], pen)
        if self.symbol:
            painter.symbols(np.array([x + self.key_width / 2]), np.array([y]), self.colour, 7, self.symbol)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        if not len(self.x):
            return None
        index, distance, heading = _at_x(plane, np.asarray(self.x), point)
        across, down = map(float, plane.pixels(self.x[index], self.y[index]))
        if np.isnan(across + down):
            return None
        reading = Reading(self.name or plane.y.label, plane.y.text(self.y[index]), self.colour, (across, down))
        return Hit(heading, (reading,), distance)

    def numbers(self) -> Numbers:
        return [("x", "", self.x), ("y", self.name, self.y)]


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """`rows` are the points' 0-based table rows, for picking; `labels` names them; `values` go with a `scale`."""

    x: np.ndarray
    y: np.ndarray
    rows: np.ndarray | None = None
    labels: Column | None = None
    values: np.ndarray | None = None
    symbol: str = "o"
    size: float | None = None  # by default, smaller the more there are; with 0 they can be picked but are not drawn
    hollow: bool = False
    crowding: float = 1.0  # all the points of the panel over these, so that a small set is not drawn larger

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [self.x], [self.y]

    def paint(self, painter: Painter, plane: Plane) -> None:
        if self.size == 0:
            return
        across, down = plane.pixels(self.x, self.y)
        shown, counts = visible_points(plane.rect, across, down)
        across, down = across[shown], down[shown]
        _, size, alone = next(look for look in _POINT_LOOKS if counts.sum() * self.crowding <= look[0])
        size = self.size or size
        opacity = 1 - (1 - self.opacity * alone) ** np.sqrt(counts)
        if self.scale is None or self.values is None:
            painter.symbols(across, down, self.colour, size, self.symbol, opacity, self.hollow)
            return
        shades = np.where(np.isnan(self.values[shown]), _SHADES, self.scale.levels(self.values[shown], _SHADES))
        for shade, colour in enumerate([*self.scale.colours(painter.theme, _SHADES), "muted"]):
            chosen = shades == shade
            painter.symbols(across[chosen], down[chosen], colour, size, self.symbol, opacity[chosen], self.hollow)

    def paint_key(self, painter: Painter, x: float, y: float) -> None:
        painter.symbols(np.array([x + 9]), np.array([y]), self.colour, 8, self.symbol, hollow=self.hollow)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        across, down = plane.pixels(self.x, self.y)
        squares = np.nan_to_num((across - point.x()) ** 2 + (down - point.y()) ** 2, nan=np.inf, posinf=np.inf)
        distance = float(squares.min(initial=np.inf)) ** 0.5
        if distance > _REACH:
            return None
        index = int(squares.argmin())
        row = None if self.rows is None else int(self.rows[index])
        names = [self.name, "" if row is None else tr("Row {row}", row=row + 1)]
        readings = [
            Reading(plane.x.label, plane.x.text(self.x[index])),
            Reading(plane.y.label, plane.y.text(self.y[index]), self.colour, (across[index], down[index])),
        ]
        if self.scale is not None and self.values is not None:
            readings.append(Reading(self.scale.label, format_number(self.values[index])))
        if self.labels is not None:
            readings.insert(0, Reading(self.labels.name, self.labels.text(index if row is None else row)))
        return Hit(" · ".join(filter(None, names)), tuple(readings), distance, row)

    def numbers(self) -> Numbers:
        numbers: Numbers = [] if self.rows is None else [("", tr("Row"), self.rows + 1)]
        numbers += [("x", "", self.x), ("y", self.name, self.y)]
        return numbers if self.scale is None else [*numbers, ("", self.scale.label, self.values)]


@dataclass(frozen=True, eq=False, kw_only=True)
class RangedPoints(Points):
    """Points with whiskers from `low` to `high`, while they are few."""

    low: np.ndarray
    high: np.ndarray

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [self.x], [self.y, self.low, self.high]

    def paint(self, painter: Painter, plane: Plane) -> None:
        if len(self.x) <= _MOST_WHISKERS:
            (x, low), high = plane.pixels(self.x, self.low), plane.pixels(self.x, self.high)[1]
            ends = np.hstack([[x, low, x, high], [x - 3, low, x + 3, low], [x - 3, high, x + 3, high]]).T
            painter.segments(ends[~np.isnan(ends).any(axis=1)], painter.pen(self.colour, 1.2))
        super().paint(painter, plane)

    def numbers(self) -> Numbers:
        return [*super().numbers(), *range_numbers(self.name, self.low, self.high)]


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The area between `low` and `high`, broken at NaN."""

    x: np.ndarray
    low: np.ndarray
    high: np.ndarray
    _: KW_ONLY
    opacity: float = 0.18
    follows_x: ClassVar[bool] = True

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [self.x], [self.low, self.high]

    def paint(self, painter: Painter, plane: Plane) -> None:
        x, low, high = envelope(plane, np.asarray(self.x), self.low, self.high) or (self.x, self.low, self.high)
        across, bottom = plane.pixels(x, low)
        top = plane.pixels(x, high)[1]
        painter.style(self.colour, opacity=self.opacity)
        known = ~np.isnan(across + bottom + top)
        for start, stop in np.flatnonzero(np.diff(known, prepend=False, append=False)).reshape(-1, 2):
            part = slice(start, stop)
            outline = np.r_[across[part], across[part][::-1]], np.r_[bottom[part], top[part][::-1]]
            shape = pg.arrayToQPath(*outline, finiteCheck=False)
            painter.qt.drawPath(shape)
            self._hatch(painter, shape, plane.rect)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        if not len(self.x):
            return None
        index, distance, heading = _at_x(plane, np.asarray(self.x), point)
        span = tr("{low} to {high}", low=plane.y.text(self.low[index]), high=plane.y.text(self.high[index]))
        known = not np.isnan(self.low[index])
        return Hit(heading, (Reading(self.name or tr("Range"), span, self.colour),), distance) if known else None

    def numbers(self) -> Numbers:
        return [("x", "", self.x), *range_numbers(self.name, self.low, self.high)]


def range_numbers(name: str, low: np.ndarray, high: np.ndarray) -> Numbers:
    return [("", tr("{name} low", name=name).strip(), low), ("", tr("{name} high", name=name).strip(), high)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule(Mark):
    """A line right across the panel: upright at `x`, level at `y`, or with neither the diagonal y = x."""

    x: float | None = None
    y: float | None = None
    text: str = ""
    colour: Colour = "goal"
    width: float = 1.2
    dashed: int = True
    key_width: ClassVar[float] = 28

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [] if self.x is None else [[self.x]], [] if self.y is None else [[self.y]]

    def paint(self, painter: Painter, plane: Plane) -> None:
        rect = plane.rect
        across, down = map(float, plane.pixels(*(np.nan if end is None else end for end in (self.x, self.y))))
        pen = painter.pen(self.colour, self.width, self.opacity, self.dashed)
        if self.x is None and self.y is None:
            (left, right), (bottom, top) = plane.across(plane.x_range), plane.down(plane.x_range)
            painter.segments([left, bottom, right, top], pen)
        elif rect.left() <= across <= rect.right():
            painter.segments([across, rect.top(), across, rect.bottom()], pen)
            flip = across + 8 + text_width(self.text, SMALL) > rect.right()
            painter.text(across + (-5 if flip else 5), rect.top() + 9, self.text, self.colour, anchor=flip, size=SMALL)
        elif rect.top() <= down <= rect.bottom():
            painter.segments([rect.left(), down, rect.right(), down], pen)
            painter.text(rect.left() + 6, down + (10 if down < rect.top() + 18 else -9), self.text, "muted", size=SMALL)

    def paint_key(self, painter: Painter, x: float, y: float) -> None:
        painter.segments([x, y, x + self.key_width, y], painter.pen(self.colour, self.width, dashed=self.dashed))


@dataclass(frozen=True, eq=False)
class Span(Mark):
    """Shades the panel from x = `start` to `stop`."""

    start: float
    stop: float
    _: KW_ONLY
    colour: Colour = "muted"
    opacity: float = 0.1

    def paint(self, painter: Painter, plane: Plane) -> None:
        left, right = plane.across(plane.x.scaled([self.start, self.stop])).tolist()
        area = QRectF(left, plane.rect.top(), right - left, plane.rect.height())
        painter.box(area, self.colour, opacity=self.opacity)
        self._hatch_rects(painter, [area], plane.rect)


@dataclass(frozen=True, eq=False)
class Remark(Mark):
    """Lines of text in the panel's upper left corner or, if `low`, in its lower right."""

    lines: tuple[str, ...]
    low: bool = False

    def paint(self, painter: Painter, plane: Plane) -> None:
        rect = plane.rect.adjusted(7, 11, -5, -11)
        x, top = rect.left(), rect.top()
        if self.low:
            x, top = rect.right(), rect.bottom() - (len(self.lines) - 1) * LINE_HEIGHT
        for place, line in enumerate(self.lines):
            painter.text(x, top + place * LINE_HEIGHT, line, anchor=self.low, size=SMALL, room=rect.width())


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """A ringed point with a few words beside it or, `on_top`, at the top of the panel, clear of a falling curve."""

    x: float
    y: float
    text: str = ""
    on_top: bool = False

    def extent(self) -> tuple[list[Any], list[Any]]:
        return [[self.x]], [[self.y]]

    def paint(self, painter: Painter, plane: Plane) -> None:
        rect = plane.rect
        spot = QPointF(*map(float, plane.pixels(self.x, self.y)))
        if np.isnan(spot.x() + spot.y()) or not rect.adjusted(-1, -1, 1, 1).contains(spot):
            return
        painter.style("surface", self.colour, 2)
        painter.qt.drawEllipse(spot, 4, 4)
        if self.text:
            width = min(text_width(self.text, SMALL) + 12, rect.width() - 4)
            start = spot.x() - width / 2 if self.on_top else spot.x() + 8
            left = min(max(start, rect.left() + 2), rect.right() - width - 2)
            top = rect.top() + 2 if self.on_top else spot.y() + (8 if spot.y() < rect.bottom() - 30 else -27)
            tag = QRectF(left, top, width, 19)
            if self.on_top and spot.y() - 5 > tag.bottom():
                pen = painter.pen(self.colour, opacity=0.6, dashed=True)
                painter.segments([spot.x(), tag.bottom(), spot.x(), spot.y() - 5], pen)
            painter.box(tag, "surface", "border", radius=4, opacity=0.9)
            painter.text(tag.center().x(), tag.center().y(), self.text, anchor=0.5, size=SMALL, room=width - 8)

"""A map to scale, with its legend, scale bar and known events; and its success-rate curve."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from bpdesk.charts.base import Axis, ColourScale, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.charts.base.drawing import Hit, Painted, Plane, Reading, View
from bpdesk.charts.base.painter import SMALL, Colour, Painter, text_width
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Column, Table
from bpdesk.maps.area import Area
from bpdesk.maps.cells import CellModel
from bpdesk.maps.grid import Grid
from bpdesk.maps.map import LayerKind, Map

# ColorBrewer's RdYlBu, which keeps its order for colour-blind readers.
_GRADE_COLOURS: tuple[Colour, ...] = ("#2c7bb6", "#abd9e9", "#ffffbf", "#fdae61", "#d7191c")
_EXTRAPOLATION_COLOURS: tuple[Colour, ...] = ("#b9c2cf", "#d55e00")
_MOST_CLASSES_NAMED = 12
_MOST_INPUTS_SHOWN = 14
_SCALE_BAR_SHARE = 0.28  # of the panel's width, at most
_METRES_PER_KILOMETRE = 1000
_LONGEST_SIDE = 1500  # of an image, in pixels
_MARGIN = 1.02


@dataclass(frozen=True, eq=False)
class MapImage(Mark):
    """The area: values on a colour `scale` or, without one, codes in their `colours`. NaN is left empty."""

    area: Area
    values: np.ndarray
    colours: tuple[Colour, ...] = ()

    def extent(self) -> tuple[list[object], list[object]]:
        grid = self.area.grid
        return [[grid.left, grid.right]], [[grid.bottom, grid.top]]

    @cached_property
    def _codes(self) -> np.ndarray:
        """Each pixel's place in the palette, and -1 for none."""
        codes = self.scale.levels(self.values) if self.scale else np.nan_to_num(self.values).astype(np.intp)
        return np.where(np.isnan(self.values), -1, codes)

    def paint(self, painter: Painter, plane: Plane) -> None:
        if self.scale:
            opaque = np.insert(self.scale.palette(painter.theme), 3, 255, axis=1)
        else:
            opaque = np.array([painter.colour(colour).getRgb() for colour in self.colours])
        palette = np.vstack([opaque, [0, 0, 0, 0]]).astype(np.uint8)
        grid, step = self.area.grid, self.area.step
        width, height = step * grid.cell_width, step * grid.cell_height
        # Only the pixels in view, since Qt misplaces an image whose corners are very far outside.
        left, right = _in_view([(x - grid.left) / width for x in plane.x_range], self.values.shape[1])
        top, bottom = _in_view([(grid.top - y) / height for y in plane.y_range], self.values.shape[0])
        if left == right or top == bottom or painter.qt.clipBoundingRect().isEmpty():
            return
        every = math.ceil(max(right - left, bottom - top) / _LONGEST_SIDE)
        pixels = palette.take(self._codes[top:bottom:every, left:right:every], axis=0)
        across, down = plane.pixels(
            grid.left + width * np.array([left, right]), grid.top - height * np.array([top, bottom])
        )
        painter.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_RGBA8888)
        painter.qt.drawImage(QRectF(QPointF(across[0], down[0]), QPointF(across[1], down[1])), image.copy())

    def paint_key(self, painter: Painter, x: float, y: float) -> None:
        painter.box(QRectF(x + 2, y - 5, 12, 10), self.colour, "border", radius=2)


def _in_view(ends: list[float], count: int) -> tuple[int, int]:
    return min(max(math.floor(min(ends)), 0), count), min(max(math.ceil(max(ends)), 0), count)


@dataclass(frozen=True, eq=False)
class ScaleBar(Mark):
    """A round length, and an arrow to the north."""

    grid: Grid

    def paint(self, painter: Painter, plane: Plane) -> None:
        rect, grid = plane.rect, self.grid
        width = (plane.x_range[1] - plane.x_range[0]) * grid.east_scale * (grid.metres or 1.0)
        power = 10.0 ** math.floor(math.log10(_SCALE_BAR_SHARE * width))
        length = max(
            factor * power for factor in (1, 2, 5) if factor == 1 or factor * power <= _SCALE_BAR_SHARE * width
        )
        if not grid.metres:
            text = tr("{length} map units", length=length)
        elif length >= _METRES_PER_KILOMETRE:
            text = tr("{length} km", length=length / _METRES_PER_KILOMETRE)
        else:
            text = tr("{length} m", length=length)
        left, y = rect.left() + 14, rect.bottom() - 15
        right = left + rect.width() * length / width
        backing = QRectF(left - 7, y - 10, right - left + text_width(text, SMALL) + 20, 20)
        painter.box(backing, "surface", radius=4, opacity=0.85)
        bar = [(left, y + 3, right, y + 3), (left, y - 3, left, y + 3), (right, y - 3, right, y + 3)]
        painter.segments(bar, painter.pen("text", 1.5))
        painter.text(right + 6, y, text, size=SMALL)
        x, y = rect.right() - 17, rect.top() + 11
        painter.box(QRectF(x - 10, y - 4, 20, 34), "surface", radius=4, opacity=0.85)
        painter.segments([(x, y, x, y + 14), (x, y, x - 4, y + 6), (x, y, x + 4, y + 6)], painter.pen("text", 1.5))
        painter.text(x, y + 22, tr("N"), anchor=0.5, size=SMALL)


@dataclass(frozen=True, eq=False, kw_only=True)
class MapFigure(Figure):
    """A figure whose axes keep one scale, whatever its size and zoom. Hovering reads the cell beneath the pointer."""

    map: Map

    def aspect(self) -> float:
        grid = self.map.area.grid
        return min(max(0.12 + 0.8 * (grid.top - grid.bottom) / (grid.right - grid.left) / grid.east_scale, 0.5), 1.1)

    def paint(self, painter: Painter, rect: QRectF) -> Painted:
        grid = self.map.area.grid
        wanted = self.zoom.get(0) or _scaled(((grid.left, grid.right), (grid.bottom, grid.top)), _MARGIN, _MARGIN)
        # The panel's size is known only once it is laid out, so that is first done unseen.
        with painter.clipped(QRectF()):
            panel = Figure.paint(replace(self, zoom={0: wanted}), painter, rect).planes[0].rect
        (left, right), (bottom, top) = wanted
        stretch = (panel.width() / panel.height()) / ((right - left) * grid.east_scale / (top - bottom))
        view = _scaled(wanted, max(stretch, 1), max(1 / stretch, 1))
        return Figure.paint(replace(self, zoom={0: view}), painter, rect)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        shown, area = self.map, self.map.area
        x, y = plane.values(point)
        rows = area.rows_at(np.array([x]), np.array([y]))
        if rows[0] < 0:
            return None
        row = int(rows[0])
        readings = [Reading(title, self._text(kind, row)) for kind, title in shown.kinds.items()]
        inputs = self._cell_model.texts(area.cells.take(rows), (np.array([x]), np.array([y])))
        readings += [Reading(name, text or tr("NoData")) for name, text in inputs.items()][:_MOST_INPUTS_SHOWN]
        decimals = max(math.ceil(-math.log10(area.grid.cell_height)) + 1, 0)
        return Hit(f"{x:.{decimals}f}, {y:.{decimals}f}", tuple(readings))

    @cached_property
    def _cell_model(self) -> CellModel:
        return CellModel(self.map.run, self.map.area)

    def _text(self, kind: LayerKind, row: int) -> str:
        value = float(self.map.layer(kind, self.map.answers.take([row]))[0])
        if math.isnan(value):
            return "–"
        if kind == "extrapolation":
            return tr("Yes") if value else tr("No")
        return format_number(value, 3) if kind == "value" else self.map.levels(kind)[int(value)]

    def table(self) -> Table:
        shown, area = self.map, self.map.area
        places = [Column(name, "number", axis) for name, axis in zip("xy", area.centres(), strict=True)]
        rows = area.index[area.index >= 0]
        layers = [
            Column(title, "number" if kind == "value" else "category", shown.layer(kind)[rows], shown.levels(kind))
            for kind, title in shown.kinds.items()
        ]
        return Table((*places, *layers))


def _scaled(view: View, across: float, down: float) -> View:
    (left, right), (bottom, top) = view
    wider, higher = (across - 1) * (right - left) / 2, (down - 1) * (top - bottom) / 2
    return (left - wider, right + wider), (bottom - higher, top + higher)


def map_figure(shown: Map, kind: LayerKind = "value") -> MapFigure:
    grid, title, values = shown.area.grid, shown.kinds[kind], shown.picture(kind)
    marks: list[Mark]
    if kind == "value":
        marks = [MapImage(shown.area, values, scale=ColourScale.of(title, values))]
    else:
        names = _grade_names(shown) if kind == "grade" else shown.levels(kind)
        classes = tuple(range(len(names)))
        colours = {"grade": _GRADE_COLOURS, "extrapolation": _EXTRAPOLATION_COLOURS}.get(kind, classes)
        marks = [MapImage(shown.area, values, colours)]
        if len(names) <= _MOST_CLASSES_NAMED:  # An image each, so that the legend can switch it off.
            marks = [
                MapImage(shown.area, np.where(values == code, 0, np.nan), (colour,), name=name, colour=colour)
                for code, (name, colour) in enumerate(zip(names, colours, strict=True))
            ]
    if shown.places and len(rows := shown.known_rows):
        x, y = shown.places
        name = tr("Known events") if shown.run.model.coding else tr("Measured points")
        marks.append(Points(x[rows], y[rows], size=6, name=name, colour="text"))
    labels = (tr("Longitude"), tr("Latitude")) if grid.in_degrees else (tr("Easting"), tr("Northing"))
    return MapFigure(title, [Panel(Axis(labels[0]), Axis(labels[1]), [*marks, ScaleBar(grid)])], map=shown)


def _grade_names(shown: Map) -> tuple[str, ...]:
    limits = [format_number(limit, 3) for limit in shown.limits]
    spans = [f"< {limits[0]}", *(f"≥ {limit}" for limit in limits)]
    return tuple(f"{name} {span}" for name, span in zip(shown.levels("grade"), spans, strict=True))


def success_figure(shown: Map) -> Figure:
    title, curve = tr("Success-rate curve"), shown.success_rate
    if curve is None:
        return Figure(title, empty=tr("This needs held-out events within the map."))
    name = tr("Held-out events (AUC {area})", area=f"{curve.area_under:.3f}")
    labels = tr("Share of the area, highest first"), tr("Share of the events")
    x, y = (Axis(label, percent=True, limits=(-0.03, 1.03)) for label in labels)
    return Figure(title, [Panel(x, y, [Rule(), Line(curve.area, curve.events, 2.2, name=name)])])

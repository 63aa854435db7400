"""What charts and the topology have in common: plain data that can paint itself at any size, in any theme."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bpdesk.charts.base.axis import Axis, Range
from bpdesk.charts.base.painter import Colour, Painter
from bpdesk.data.table import Table

View = tuple[Range, Range]
_FAR = 30_000  # Qt's rasteriser loses accuracy, then speed, on coordinates beyond this


@dataclass(frozen=True, eq=False)
class Plane:
    """A rectangle of pixels and the ranges that it shows. `index` is its panel's place in the drawing."""

    rect: QRectF
    x_range: Range
    y_range: Range
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    index: int = 0

    def across(self, positions: Any) -> np.ndarray:
        """Pixels from scaled positions."""
        share = _share(positions, self.x_range, self.x.reverse)
        return np.clip(self.rect.left() + self.rect.width() * share, -_FAR, _FAR)

    def down(self, positions: Any) -> np.ndarray:
        share = _share(positions, self.y_range, not self.y.reverse)
        return np.clip(self.rect.top() + self.rect.height() * share, -_FAR, _FAR)

    def pixels(self, x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """Pixels from values in the user's units."""
        return self.across(self.x.scaled(x)), self.down(self.y.scaled(y))

    def values(self, point: QPointF) -> tuple[float, float]:
        """The values at a pixel."""
        across = (point.x() - self.rect.left()) / self.rect.width()
        up = (self.rect.bottom() - point.y()) / self.rect.height()
        return _value(self.x, self.x_range, across), _value(self.y, self.y_range, up)


def _share(positions: Any, span: Range, reverse: bool) -> np.ndarray:
    share = (np.asarray(positions, dtype=float) - span[0]) / (span[1] - span[0])
    return 1 - share if reverse else share


def _value(axis: Axis, span: Range, share: float) -> float:
    return axis.unscaled(span[0] + (1 - share if axis.reverse else share) * (span[1] - span[0]))


@dataclass(frozen=True)
class Reading:
    """One line of a hover tooltip. `spot` is the pixel to ring."""

    label: str
    value: str
    colour: Colour | None = None
    spot: tuple[float, float] | None = None


@dataclass(frozen=True)
class Hit:
    """What is under the pointer. `key` says what a click would pick, such as a row."""

    heading: str
    readings: tuple[Reading, ...]
    distance: float = 0.0
    key: Any = None


@dataclass(eq=False)
class Painted:
    """Where a drawing's parts went."""

    planes: list[Plane] = field(default_factory=list)
    legend: list[tuple[QRectF, str]] = field(default_factory=list)

    def plane_at(self, point: QPointF) -> Plane | None:
        return next((plane for plane in self.planes if plane.rect.adjusted(-4, -4, 4, 4).contains(point)), None)


@dataclass(frozen=True, eq=False)
class Drawing:
    """A picture that needs no widget, so any thread can paint it. `zoom` holds the user's ranges, by panel."""

    title: str = ""
    zoom: dict[int, View] = field(default_factory=dict, kw_only=True)

    def paint(self, painter: Painter, rect: QRectF) -> Painted:
        raise NotImplementedError

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        raise NotImplementedError

    @property
    def has_numbers(self) -> bool:
        return True

    def table(self) -> Table:
        """The numbers that are drawn."""
        raise NotImplementedError

    def zoomed(self, painted: Painted, index: int, view: View) -> dict[int, View]:
        """`zoom` after the user has brought one panel to `view`."""
        return {**self.zoom, index: view}

    def aspect(self) -> float:
        """Height over width at which the drawing looks well on a page."""
        return 0.62

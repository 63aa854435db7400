"""Text, lines and symbols in logical pixels, drawn in batches, the same on screen and in a file."""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols, renderSymbol
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap, QTransform

from bpdesk.charts.theme import Theme

Colour = str | int  # a field of the theme, a place in its series, or "#rrggbb"
SMALL, NORMAL, TITLE = 11, 12, 13
LINE_HEIGHT = 17
_FEW_POINTS = 200
_SMALLEST_OUTLINED = 6
_UNLIMITED = 10_000
_BLANKS = re.compile(r"[\s\x00-\x1f]+")  # control characters would also make an SVG file unreadable
_WORD_END = re.compile(r"\s+|(?<=[_/-])|(?=[(（])")
_FULL_LINE = 0.3
_family = ContextVar("family", default="")
_FEW_SYMBOLS = 60
# Lengths of dash and gap, in pen widths. A mark's `dashed` is a place in this, and True is the first after solid.
DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (4, 3),
    (1, 1.5),
    (6, 1.5, 1, 1.5),
    (10, 2.5),
    (5, 1.5, 1, 1.5, 1, 1.5),
    (2, 1, 2, 4),
    (1, 4),
    (9, 1.5, 3, 1.5),
    (1, 1, 1, 1, 1, 4),
    (5, 6),
    (4, 1, 4, 1, 1, 1),
)
# The directions of a hatching's lines, in degrees, by a mark's `hatch`.
HATCHES: tuple[tuple[int, ...], ...] = ((), (45,), (45, 135), (135,), (0,), (90,), (0, 90))
_HATCH_PITCH = 5
_PEN_STYLE = Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin


@contextmanager
def using_font(family: str) -> Iterator[None]:
    """Within this, and in this thread only, text is measured and drawn in `family`. Empty is the window's font."""
    token = _family.set(family)
    try:
        yield
    finally:
        _family.reset(token)


def font(size: int, bold: bool = False) -> QFont:
    chosen = QFont()
    if family := _family.get():
        chosen.setFamilies([family, *chosen.families(), "sans-serif"])
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted text changes width with the resolution, so a layout would not survive export.
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return chosen


def text_width(text: str, size: int = NORMAL, bold: bool = False) -> float:
    return _fitted(text, _UNLIMITED, size, bold, _family.get())[1]


def two_lines(text: str, room: float, bold: bool = False) -> list[str]:
    """The text, broken once if it is wider than `room`: between words, unless more then has to be left out."""
    return list(_broken(text, int(room), bold, _family.get()))


@lru_cache(maxsize=1024)
def _broken(text: str, room: int, bold: bool, _in_family: str) -> tuple[str, ...]:
    if text_width(text, bold=bold) <= room:
        return (text,)
    fitting = max(bisect(range(1, len(text)), float(room), key=lambda end: text_width(text[:end], bold=bold)), 1)
    between = max((gap.end() for gap in _WORD_END.finditer(text) if gap.start() <= fitting), default=0)
    whole = between and (text_width(text[between:], bold=bold) <= room or between >= _FULL_LINE * fitting)
    end = between if whole and between < len(text) else fitting
    return text[:end].rstrip(), text[end:]


@lru_cache(maxsize=4096)
def _fitted(text: str, room: int, size: int, bold: bool, _in_family: str) -> tuple[str, float]:
    """`text` on one line, and its width. It is shortened in the middle: names often differ only at their ends."""
    metrics = QFontMetricsF(font(size, bold))
    line = metrics.elidedText(_BLANKS.sub(" ", text), Qt.TextElideMode.ElideMiddle, room + 1)
    return line, metrics.horizontalAdvance(line)


@lru_cache(maxsize=1024)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


class Painter:
    """A QPainter, `qt`, and a theme. On `screen`, quick approximations stand in for exact vector shapes."""

    def __init__(self, qt: QPainter, theme: Theme, screen: bool = False) -> None:
        self.qt, self.theme, self.screen = qt, theme, screen
        self._font: tuple[int, bool] | None = None
        qt.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def colour(self, colour: Colour, opacity: float = 1.0) -> QColor:
        return _colour(colour if isinstance(colour, str) and colour[0] == "#" else self.theme.colour(colour), opacity)

    def pen(self, colour: Colour | None, width: float = 1.0, opacity: float = 1.0, dashed: int = False) -> QPen:
        if colour is None:
            return QPen(Qt.PenStyle.NoPen)
        pen = QPen(self.colour(colour, opacity), width, *_PEN_STYLE)
        if dashed:
            pen.setDashPattern(list(DASHES[dashed]))
        return pen

    def style(self, fill: Colour | None, outline: Colour | None = None, width: float = 1, opacity: float = 1) -> None:
        """Set how the painter's next shapes look. `opacity` is that of the fill."""
        self.qt.setPen(self.pen(outline, width))
        self.qt.setBrush(QBrush() if fill is None else QBrush(self.colour(fill, opacity)))

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.qt.save()
        self.qt.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.qt.restore()
            self._font = None

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = "text",
        *,
        anchor: float = 0.0,
        size: int = NORMAL,
        bold: bool = False,
        room: float = _UNLIMITED,
        angle: float = 0.0,
    ) -> float:
        """One line of plain text, centred on `y`; `anchor` 0, 0.5 or 1 puts its start, middle or end at `x`.

        Returns the width drawn, which is at most `room`.
        """
        if not text:
            return 0.0
        text, width = _fitted(text, int(room), size, bold, _family.get())
        if self._font != (size, bold):
            self._font = (size, bold)
            self.qt.setFont(font(size, bold))
        self.qt.setPen(self.colour(colour))
        start = QPointF(-anchor * width, 0.36 * size)
        if angle:
            upright = self.qt.transform()
            self.qt.setTransform(QTransform().translate(x, y).rotate(angle), combine=True)
            self.qt.drawText(start, text)
            self.qt.setTransform(upright)
        else:
            self.qt.drawText(start + QPointF(x, y), text)
        return width

    def paragraph(self, rect: QRectF, text: str, colour: Colour = "muted") -> None:
        """Wrapped and centred in `rect`."""
        self._font = None
        self.qt.setFont(font(TITLE))
        self.qt.setPen(self.colour(colour))
        self.qt.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)

    def box(
        self, rect: QRectF, fill: Colour | None, outline: Colour | None = None, radius: float = 0, opacity: float = 1
    ) -> None:
        self.style(fill, outline, opacity=opacity)
        self.qt.drawRoundedRect(rect, radius, radius)

    def hatch(self, shape: QPainterPath, within: QRectF, hatch: int, pen: QPen) -> None:
        """Lines across as much of the shape as is `within`. Qt's own patterns do not grow with the resolution."""
        bounds = shape.boundingRect() & within
        reach = np.hypot(bounds.width(), bounds.height()) / 2
        offsets = np.arange(-reach, reach, _HATCH_PITCH)[:, None]
        middle = np.array([bounds.center().x(), bounds.center().y()])
        with self.clipped(bounds):
            self.qt.setClipPath(shape, Qt.ClipOperation.IntersectClip)
            for angle in np.radians(HATCHES[hatch]):
                along, across = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
                centres = middle + offsets * across
                self.segments(np.hstack([centres - reach * along, centres + reach * along]), pen)

    def segments(self, ends: object, pen: QPen) -> None:
        """Straight lines, from rows of x1, y1, x2, y2."""
        rows = np.asarray(ends, dtype=float).reshape(-1, 4)
        self.qt.setPen(pen)
        self.qt.drawLines([QLineF(*line) for line in rows.tolist()])

    def curve(self, x: np.ndarray, y: np.ndarray, pen: QPen) -> None:
        """A line through the points, broken where one is NaN."""
        # Joining the corners of a wide antialiased line is some 40 times slower than drawing its pieces.
        pieces = self.screen and len(x) > _FEW_POINTS
        if pieces:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        curve = pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=True)
        curve.setSegmentedLineMode("on" if pieces and pen.style() == Qt.PenStyle.SolidLine else "off")
        self.qt.setBrush(QBrush())
        curve.paint(self.qt, None, None)

    def symbols(
        self,
        x: np.ndarray,
        y: np.ndarray,
        colour: Colour,
        size: float = 7,
        symbol: str = "o",
        opacity: np.ndarray | float = 1.0,
        hollow: bool = False,
    ) -> None:
        """pyqtgraph's symbols: o, s, t, t1, d, +, x, star and more."""
        pen = self.pen(colour, 1.5) if hollow else self.pen("surface" if size >= _SMALLEST_OUTLINED else None, 0.6)
        opacities = np.broadcast_to(opacity, len(x))
        if self.screen and len(x) > _FEW_SYMBOLS:
            self._draw_sprites(x, y, symbol, size, pen, QBrush() if hollow else QBrush(self.colour(colour)), opacities)
            return
        shape = QTransform.fromScale(size, size).map(Symbols[symbol])
        self.qt.setPen(pen)
        for across, down, alpha in zip(x.tolist(), y.tolist(), opacities.tolist(), strict=True):
            self.qt.setBrush(QBrush() if hollow else QBrush(self.colour(colour, alpha)))
            self.qt.drawPath(shape.translated(across, down))

    def _draw_sprites(
        self, x: np.ndarray, y: np.ndarray, symbol: str, size: float, pen: QPen, brush: QBrush, opacities: np.ndarray
    ) -> None:
        ratio = self.qt.device().devicePixelRatioF() * self.qt.transform().m11()
        pen.setCosmetic(True)
        sprite = QPixmap.fromImage(renderSymbol(symbol, size, pen, brush, dpr=ratio))
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(x))
        fields = fragments.ndarray()
        fields[:] = (0, 0, 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1)
        fields[:, 0], fields[:, 1], fields[:, 9] = x, y, opacities
        self.qt.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]

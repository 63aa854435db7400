"""Numbers as colours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient

from bpdesk.charts.base.axis import Axis
from bpdesk.charts.base.painter import SMALL, Colour, Painter, text_width
from bpdesk.charts.theme import Theme

BAR_ROOM = 76


@dataclass(frozen=True)
class ColourScale:
    """Viridis from `low` to `high`; or, `diverging`, the theme's negative to positive; or shades of one `tint`."""

    label: str
    low: float
    high: float
    diverging: bool = False
    tint: Colour | None = None
    bar: bool = True

    @classmethod
    def of(cls, label: str, values: np.ndarray) -> ColourScale:
        known = values[np.isfinite(values)]
        return cls(label, float(known.min()), float(known.max())) if known.size else cls(label, 0, 1)

    def levels(self, values: np.ndarray, count: int = 256) -> np.ndarray:
        shares = np.nan_to_num((values - self.low) / ((self.high - self.low) or 1.0))
        return (np.clip(shares, 0, 1) * (count - 1)).round().astype(np.intp)

    def palette(self, theme: Theme, count: int = 256) -> np.ndarray:
        """Rows of red, green and blue."""
        if self.diverging:
            return _palette((theme.negative, theme.raised, theme.positive), count)
        return _palette(() if self.tint is None else (theme.surface, theme.colour(self.tint)), count)

    def colours(self, theme: Theme, count: int) -> list[str]:
        return ["#" + row.tobytes().hex() for row in self.palette(theme, count)]

    def paint_bar(self, painter: Painter, beside: QRectF) -> None:
        bar = QRectF(beside.right() + 10, beside.top(), 10, beside.height())
        gradient = QLinearGradient(bar.bottomLeft(), bar.topLeft())
        for place, colour in enumerate(self.colours(painter.theme, 17)):
            gradient.setColorAt(place / 16, painter.colour(colour))
        painter.qt.fillRect(bar, gradient)
        span = (self.high - self.low) or 1.0
        ticks = Axis().ticks((self.low, self.low + span), bar.height() / 45)
        for value, label in ticks:
            down = bar.bottom() - bar.height() * (value - self.low) / span
            painter.text(bar.right() + 4, down, label, "muted", size=SMALL)
        across = bar.right() + 14 + max((text_width(label, SMALL) for _, label in ticks), default=0)
        painter.text(across, bar.center().y(), self.label, "muted", anchor=0.5, room=bar.height(), angle=-90)


@cache
def _palette(stops: tuple[str, ...], count: int) -> np.ndarray:
    colours = pg.ColorMap(None, list(stops)) if stops else pg.colormap.get("viridis")
    return colours.getLookupTable(nPts=count, alpha=False)

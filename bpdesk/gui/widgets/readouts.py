"""A strip of headline numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bpdesk.charts import theme
from bpdesk.charts.base.painter import SMALL, Painter, font
from bpdesk.charts.theme import SPACE

_HEIGHT = 54
_VALUE_SIZE = 18
_WIDEST = 260


class Readout(NamedTuple):
    label: str
    value: str
    remark: str = ""
    colour: str = ""  # a dot that ties the number to its curve


def needed_width(readout: Readout) -> int:
    small, large = QFontMetricsF(font(SMALL, False)), QFontMetricsF(font(_VALUE_SIZE, True))
    label = min(small.horizontalAdvance(readout.label) + SPACE.m, _WIDEST - SPACE.xl - SPACE.xs)
    value = large.horizontalAdvance(readout.value) + SPACE.s + small.horizontalAdvance(readout.remark)
    return int(max(label, value)) + SPACE.xl + SPACE.xs


class Readouts(QWidget):
    """Painted in one go: labels that change every frame would have the page laid out again each time."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.readouts: Sequence[Readout] = ()
        self.setAccessibleName(name)
        self._scale = theme.text_scale()
        self.setFixedHeight(theme.enlarged(_HEIGHT))

    def show_readouts(self, readouts: Sequence[Readout]) -> None:
        self.readouts = readouts
        self.setAccessibleDescription("; ".join(" ".join(each[:3]).strip() for each in readouts))
        self.update()

    def widths(self) -> list[int]:
        """Equal, so that nothing moves as the numbers change, unless that would cut a text short."""
        width = int(self.width() / self._scale)
        equal = min(width // max(len(self.readouts), 1), _WIDEST)
        needs = [needed_width(readout) for readout in self.readouts]
        if max(needs, default=0) <= equal:
            return [equal] * len(needs)
        spare = width - sum(needs)
        if spare < 0:
            return [need * width // sum(needs) for need in needs]
        return [need + min(spare // len(needs), max(_WIDEST - need, 0)) for need in needs]

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            painter = Painter(qt, theme.current(), screen=True)
            qt.scale(self._scale, self._scale)
            card = QRectF(0, 0, self.width() / self._scale, _HEIGHT)
            painter.box(card.adjusted(0.5, 0.5, -0.5, -0.5), "surface", "border", SPACE.radius)
            widths = self.widths()
            for place, readout in enumerate(self.readouts):
                edge, room = sum(widths[:place]), widths[place] - SPACE.xl
                left = edge + SPACE.m + 2
                if place:
                    painter.segments([edge + 0.5, SPACE.m, edge + 0.5, _HEIGHT - SPACE.m], painter.pen("grid"))
                indent = SPACE.m if readout.colour else 0
                if readout.colour:
                    painter.box(QRectF(left, 12, 8, 8), readout.colour, radius=4)
                painter.text(left + indent, 16, readout.label, "muted", size=SMALL, room=room - indent)
                used = painter.text(left, 36, readout.value or "–", size=_VALUE_SIZE, bold=True, room=room) + SPACE.s
                painter.text(left + used, 38.5, readout.remark, "muted", size=SMALL, room=room - used)

"""The values under the pointer. Painted, because a Qt tooltip would read a column's name as HTML."""

from PySide6.QtCore import QPointF, QRectF

from bpdesk.charts.base.drawing import Hit
from bpdesk.charts.base.painter import LINE_HEIGHT, Painter, text_width
from bpdesk.charts.theme import SPACE

_DOT = 13


def paint_tooltip(painter: Painter, bounds: QRectF, pointer: QPointF, hit: Hit) -> None:
    for reading in hit.readings:
        if reading.spot is not None:
            painter.style("surface", "text" if reading.colour is None else reading.colour, 2)
            painter.qt.drawEllipse(QPointF(*reading.spot), 4, 4)
    indent = _DOT if any(reading.colour is not None for reading in hit.readings) else 0
    widths = [indent + text_width(line.label) + SPACE.l + text_width(line.value, bold=True) for line in hit.readings]
    inner = min(max([text_width(hit.heading, bold=True), *widths]), bounds.width() - 3 * SPACE.m)
    tooltip = QRectF(0, 0, inner + 2 * SPACE.s + 2, (len(widths) + bool(hit.heading)) * LINE_HEIGHT + SPACE.m)
    beside = pointer.x() + SPACE.l
    if beside + tooltip.width() > bounds.right() - SPACE.xs:
        beside = max(pointer.x() - SPACE.l - tooltip.width(), SPACE.xs)
    below = max(min(pointer.y() + SPACE.m, bounds.bottom() - tooltip.height() - SPACE.xs), SPACE.xs)
    tooltip.moveTo(round(beside) + 0.5, round(below) + 0.5)
    painter.box(tooltip.translated(0, 2), "#000000", radius=6, opacity=0.1)
    painter.box(tooltip, "raised" if painter.theme.dark else "surface", "border", radius=6)
    left, y = tooltip.left() + SPACE.s + 1, tooltip.top() + (SPACE.m + LINE_HEIGHT) / 2
    if hit.heading:
        painter.text(left, y, hit.heading, bold=True, room=inner)
        y += LINE_HEIGHT
    for reading in hit.readings:
        if reading.colour is not None:
            painter.box(QRectF(left, y - 4, 8, 8), reading.colour, radius=4)
        used = painter.text(left + inner, y, reading.value, anchor=1, bold=True, room=inner)
        painter.text(left + indent, y, reading.label, "muted", room=inner - indent - used - SPACE.xs)
        y += LINE_HEIGHT

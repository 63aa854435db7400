"""A drawing's title and legend: above it, or for the legend also below, beside or inside it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from bpdesk.charts.base.painter import SMALL, TITLE, Painter, text_width

Entries = list[tuple[QRectF, str]]  # where each series' entry went
_ROW = 20
_BUTTONS = 54
_LONGEST_NAME = 220
_MOST_ROWS = 4
_GAP = 12
_INSET = 6
_WIDEST_SHARE = 0.4


class LegendKey(NamedTuple):
    """An entry of the legend. `paint` draws the series' sample, `sample` pixels wide."""

    name: str
    text: str
    paint: Callable[[Painter, float, float], None]
    sample: float = 16
    hidden: bool = False

    @property
    def width(self) -> float:
        return self.sample + 5 + min(text_width(self.text, SMALL), _LONGEST_NAME)


def paint_header(painter: Painter, rect: QRectF, title: str, keys: Sequence[LegendKey]) -> tuple[QRectF, Entries]:
    """The title, with the legend beside or under it. Returns what is left of `rect`."""
    right = rect.right() - (_BUTTONS if painter.screen else 0)
    left, top = rect.left(), rect.top()
    if title:
        end = left + painter.text(left, top + _ROW / 2, title, size=TITLE, bold=True, room=right - left) + 18
        if end + _row_width(keys) <= right:
            left = right - _row_width(keys)
        else:
            top, right = top + _ROW, rect.right()
    rows = _in_rows(keys, right - left)
    entries = _paint_rows(painter, rows, QRectF(left, top, right - left, 0))
    used = top + max(len(rows), 1) * _ROW + 6 - rect.top() if title or keys or painter.screen else 0
    return rect.adjusted(0, used, 0, 0), entries


def paint_legend_below(painter: Painter, rect: QRectF, keys: Sequence[LegendKey]) -> tuple[QRectF, Entries]:
    rows = _in_rows(keys, rect.width())
    width, height = max(map(_row_width, rows), default=0), len(rows) * _ROW
    box = QRectF(rect.center().x() - width / 2, rect.bottom() - height, width, height)
    return rect.adjusted(0, 0, 0, -height), _paint_rows(painter, rows, box)


def paint_legend_beside(painter: Painter, rect: QRectF, keys: Sequence[LegendKey]) -> tuple[QRectF, Entries]:
    rows, box = _in_column(keys, rect, _WIDEST_SHARE)
    box.moveTopRight(rect.topRight())
    return rect.adjusted(0, 0, -box.width() - _INSET, 0), _paint_rows(painter, rows, box)


def paint_legend_inside(painter: Painter, plot: QRectF, keys: Sequence[LegendKey], corner: str) -> Entries:
    """In a `corner` such as "upper left"."""
    room = plot.adjusted(2 * _INSET, _INSET, -2 * _INSET, -_INSET)
    rows, box = _in_column(keys, room, 1.0)
    box.moveLeft(room.left() if "left" in corner else room.right() - box.width())
    box.moveTop(room.top() if "upper" in corner else room.bottom() - box.height())
    painter.box(box.adjusted(-_INSET, 0, _INSET, 0), "surface", "border", radius=3, opacity=0.9)
    return _paint_rows(painter, rows, box)


# None stands for the entries that there is no room for.
_Rows = list[list[LegendKey | None]]


def _row_width(keys: Sequence[LegendKey | None]) -> float:
    return sum(key.width + _GAP for key in keys if key) - _GAP


def _in_rows(keys: Sequence[LegendKey], width: float) -> _Rows:
    rows: _Rows = []
    for key in keys:
        if not rows or _row_width([*rows[-1], key]) > width + 0.5:
            if len(rows) > _MOST_ROWS:
                rows[-1].append(None)
                break
            rows.append([])
        rows[-1].append(key)
    return rows


def _in_column(keys: Sequence[LegendKey], room: QRectF, share: float) -> tuple[_Rows, QRectF]:
    most = max(int(room.height() / _ROW), 2)
    rows: _Rows = [[key] for key in keys[:most]]
    if len(keys) > most:
        rows[-1] = [None]
    width = min(max(map(_row_width, rows), default=0), share * room.width())
    return rows, QRectF(0, 0, width, len(rows) * _ROW)


def _paint_rows(painter: Painter, rows: _Rows, box: QRectF) -> Entries:
    entries = []
    for number, row in enumerate(rows):
        x, y = box.left(), box.top() + (number + 0.5) * _ROW
        for key in row:
            painter.qt.setOpacity(0.35 if key and key.hidden else 1.0)
            if key is None:
                painter.text(x, y, "…", "muted")
                continue
            key.paint(painter, x, y)
            start = x + key.sample + 5
            painter.text(start, y, key.text, "muted", size=SMALL, room=min(_LONGEST_NAME, box.right() + 1 - start))
            entries.append((QRectF(x, y - _ROW / 2, key.width + 4, _ROW), key.name))
            x += key.width + _GAP
    painter.qt.setOpacity(1.0)
    return entries

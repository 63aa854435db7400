"""The strip above a drawing: its title and legend."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QRectF

from bpdesk.charts.base.painter import SMALL, TITLE, Painter, text_width

Key = tuple[str, Callable[[Painter, float, float], None]]
_ROW = 20
_BUTTONS = 54
_LONGEST_NAME = 220
_MOST_ROWS = 4


def paint_header(
    painter: Painter, rect: QRectF, title: str, keys: Sequence[Key], hidden: Collection[str] = ()
) -> tuple[QRectF, list[tuple[QRectF, str]]]:
    """Returns what is left of `rect`, and where each legend entry went."""
    right = rect.right() - (_BUTTONS if painter.screen else 0)
    x, y = rect.left(), rect.top() + _ROW / 2
    if title:
        x += painter.text(x, y, title, size=TITLE, bold=True, room=right - x) + 18
    widths = [21 + min(text_width(name, SMALL), _LONGEST_NAME) + 12 for name, _ in keys]
    if x + sum(widths) - 12 <= right:
        x = right - sum(widths) + 12 if title else x
    elif title:
        x = rect.left()
        y = y + _ROW
        right = rect.right()
    entries = []
    for (name, paint_key), width in zip(keys, widths, strict=True):
        if x + width - 12 > right + 0.5 and x > rect.left():
            if y > rect.top() + _MOST_ROWS * _ROW:
                painter.text(x, y, "…", "muted")
                break
            x, y = rect.left(), y + _ROW
        painter.qt.setOpacity(0.35 if name in hidden else 1.0)
        paint_key(painter, x, y)
        painter.text(x + 21, y, name, "muted", size=SMALL, room=_LONGEST_NAME)
        entries.append((QRectF(x, y - _ROW / 2, width - 8, _ROW), name))
        x += width
    painter.qt.setOpacity(1.0)
    used = y + _ROW / 2 + 6 - rect.top() if title or keys or painter.screen else 0
    return rect.adjusted(0, used, 0, 0), entries

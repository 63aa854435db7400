"""A heading for each column with its role, kind, histogram, range and missing count."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE, blend
from bpdesk.core.messages import tr
from bpdesk.data.summary import Summary
from bpdesk.data.table import KIND_NAMES, Column, Kind
from bpdesk.gui.pages.data.model import DataModel
from bpdesk.gui.panel.column_roles import ROLE_COLOURS
from bpdesk.results.roles import SHOWN_ROLE_NAMES, ShownRole

_HISTOGRAM_HEIGHT = 28
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_PICTURES = 200  # headings are cached as pixmaps


class ColumnHeader(QHeaderView):
    """Paints the headings. A click on the name sorts; one below it, or a right click, asks for the column's menu."""

    menu_requested = Signal(int, QPoint)

    def __init__(self, model: DataModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.roles: Mapping[str, ShownRole] = {}
        self.summaries: dict[Column, Summary] = {}
        self._pictures: dict[tuple, QPixmap] = {}
        self.setSectionsClickable(True)

    def show_roles(self, roles: Mapping[str, ShownRole]) -> None:
        self.roles = roles
        self.viewport().update()

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 2

    def sizeHint(self) -> QSize:
        return QSize(0, 4 * self._line + _HISTOGRAM_HEIGHT + SPACE.l)

    def least_width(self, kind: Kind) -> int:
        width_of = self.fontMetrics().horizontalAdvance
        chip = max(width_of(f"{name} ▾") for name in SHOWN_ROLE_NAMES.values())
        dates = width_of("2000-01-01 to 2000-01-01") if kind == "date" else 0
        return max(chip + width_of(str(KIND_NAMES[kind])) + SPACE.xl, dates)

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        if index >= len(self._model.table.columns):
            return
        column = self._model.table.columns[index]
        arrow = "↑↓"[self.sortIndicatorOrder().value] if self.sortIndicatorSection() == index else ""
        summary = self.summaries.get(column)
        role = self.roles.get(column.name, "ignored")
        key = (column.name, _kind(column), summary, role, arrow, rect.width(), rect.height(), self.devicePixelRatioF())
        if key not in self._pictures:
            if len(self._pictures) > _MOST_PICTURES:
                self._pictures.clear()
            picture = self._pictures[key] = QPixmap(rect.size() * self.devicePixelRatioF())
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            with QPainter(picture) as drawing:
                self._draw(drawing, QRect(QPoint(), rect.size()), column, role, arrow)
        painter.drawPixmap(rect.topLeft(), self._pictures[key])

    def _draw(self, painter: QPainter, rect: QRect, column: Column, role: ShownRole, arrow: str) -> None:
        colours = theme.current()
        colour = colours.colour(ROLE_COLOURS[role])
        painter.fillRect(rect, QColor(colours.border))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colours.raised))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line = QRect(SPACE.s - 2, SPACE.xs, rect.width() - SPACE.m - 1, self._line)
        bold, small = QFont(self.font()), QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        small.setPointSizeF(self.fontInfo().pointSizeF() * 0.9)
        painter.setFont(bold)
        _write(painter, line, arrow, colours.accent, _RIGHT)
        beside_arrow = line.adjusted(0, 0, -SPACE.m if arrow else 0, 0)
        _write(painter, beside_arrow, column.name, colours.muted if role == "ignored" else colours.text)
        painter.setFont(small)
        line.translate(0, self._line + 1)
        text = f"{SHOWN_ROLE_NAMES[role]} ▾"
        chip = QRect(line.left(), line.top(), painter.fontMetrics().horizontalAdvance(text) + SPACE.m, line.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(blend(colours.raised, colour, 0.16)))
        painter.drawRoundedRect(chip, line.height() / 2, line.height() / 2)
        _write(painter, chip, text, colour, Qt.AlignmentFlag.AlignCenter)
        _write(painter, line.adjusted(chip.width() + 2, 0, 0, 0), _kind(column), colours.muted, _RIGHT)
        if (summary := self.summaries.get(column)) is None:
            return
        bottom = line.bottom() + SPACE.s + _HISTOGRAM_HEIGHT - 1
        width = line.width() / max(len(summary.bars), 4)
        for place, count in enumerate(summary.bars.tolist()):
            height = max(_HISTOGRAM_HEIGHT * count / summary.bars.max(), 1.5) if count else 0
            bar = QRectF(line.left() + place * width, bottom - height, width - 1, height)
            painter.fillRect(bar, QColor(blend(colours.raised, colour, 0.7)))
        line.moveTop(bottom + 2)
        _write(painter, line, str(summary.span), colours.muted)
        line.translate(0, self._line - 2)
        if summary.missing:
            _write(painter, line, tr("{count} missing", count=f"{summary.missing:,}"), colours.warning)
        else:
            _write(painter, line, tr("none missing"), colours.muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.logicalIndexAt(point)
        on_edge = self.logicalIndexAt(point.x() - SPACE.xs) != self.logicalIndexAt(point.x() + SPACE.xs)
        if index < 0 or on_edge or (event.button() == Qt.MouseButton.LeftButton and point.y() < self._line + SPACE.xs):
            super().mousePressEvent(event)
        else:
            below_chip = QPoint(max(0, self.sectionViewportPosition(index)), 2 * self._line + SPACE.s)
            self.menu_requested.emit(index, self.viewport().mapToGlobal(below_chip))


def _kind(column: Column) -> str:
    return tr("Formula") if column.formula else str(KIND_NAMES[column.kind])


def _write(painter: QPainter, rect: QRect, text: str, colour: str, alignment: Qt.AlignmentFlag = _LEFT) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(rect, alignment, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width()))

"""A report as PDF on A4. It is paginated here, because QTextDocument splits rows and parts captions from figures."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from bpdesk.charts.theme import LIGHT
from bpdesk.report.blocks import Block, Bullets, Grid, Heading, Paragraph, Picture, Report, tint

# All lengths are in tenths of a millimetre.
_DPI = 254
_MARGIN_MILLIMETRES = 20
_FOOT, _GAP, _CELL_PADDING, _INDENT = 70, 22, 10, 40
_MOST_ROWS_UNSPLIT = 16
_WRAPPED = Qt.TextFlag.TextWordWrap.value


@dataclass(frozen=True)
class _Strip:
    """A band as wide as the page, never split. One that `leads` stays with the next; its `header` tops a new page."""

    height: float
    paint: Callable[[QPainter, float], None]
    space_before: float = 0
    leads: bool = False
    header: _Strip | None = None


class _Typesetter:
    def __init__(self, device: QPdfWriter) -> None:
        self._device = device
        self.width = float(device.width())

    def font(self, points: float, bold: bool = False) -> QFont:
        font = QFont(QGuiApplication.font(), self._device)
        font.setPointSizeF(points)
        font.setBold(bold)
        return font

    def line(
        self,
        texts: Sequence[str],
        font: QFont,
        shares: Sequence[float] = (1.0,),
        right: Sequence[bool] = (False,),
        colour: str = LIGHT.text,
        fill: str = "",
        padding: float = 0,
        ruled: bool = False,
    ) -> _Strip:
        """Texts side by side, each wrapped in its share of the width."""
        metrics = QFontMetricsF(font, self._device)
        cells = []
        left = 0.0
        for text, share, to_right in zip(texts, shares, right, strict=True):
            box = QRectF(left + padding, 0, share * self.width - 2 * padding, self._device.height())
            flags = _WRAPPED | (Qt.AlignmentFlag.AlignRight.value if to_right else 0)
            if metrics.boundingRect(box, flags, text).width() > box.width():
                flags |= Qt.TextFlag.TextWrapAnywhere.value
            cells.append((box, flags, text))
            left += share * self.width
        height = max(metrics.boundingRect(*cell).height() for cell in cells) + 1.6 * padding

        def paint(painter: QPainter, top: float) -> None:
            if fill:
                painter.fillRect(QRectF(0, top, self.width, height), QColor(fill))
            if ruled:
                painter.setPen(QColor(LIGHT.border))
                painter.drawLine(QLineF(0, top + height, self.width, top + height))
            painter.setFont(font)
            painter.setPen(QColor(colour))
            for box, flags, text in cells:
                painter.drawText(box.translated(0, top + 0.8 * padding), flags, text)

        return _Strip(height, paint)

    def strips(self, block: Block) -> Iterator[_Strip]:
        body = self.font(9.5)
        if isinstance(block, Grid | Picture):
            caption = self.line([block.caption], self.font(8.5), colour=LIGHT.muted)
            yield replace(caption, height=caption.height + _CELL_PADDING, space_before=2 * _GAP, leads=True)
        match block:
            case Heading(text):
                heading = self.line([text], self.font(13, True), colour=LIGHT.accent)
                yield replace(heading, space_before=3 * _GAP, leads=True)
            case Paragraph(text, tone) if tone:
                yield replace(self.line([text], self.font(10, True), fill=tint(tone), padding=30), space_before=_GAP)
            case Paragraph(text):
                yield replace(self.line([text], body), space_before=_GAP, leads=True)
            case Bullets(lines):
                shares = _INDENT / self.width, 1 - _INDENT / self.width
                for text in lines:
                    yield replace(self.line(["•", text], body, shares, (False, False)), space_before=_GAP / 2)
            case Grid():
                row = partial(self.line, shares=block.shares(), right=block.numeric, padding=_CELL_PADDING, ruled=True)
                header = row(block.header, self.font(7.5, True), fill=LIGHT.raised)
                yield replace(header, leads=True)
                together = len(block.rows) - 1 if len(block.rows) <= _MOST_ROWS_UNSPLIT else 2
                for number, cells in enumerate(block.rows):
                    yield replace(row(cells, self.font(7.5)), header=header, leads=number < together)
            case Picture(_, png, aspect):
                area = QRectF(0, 0, self.width, self.width * aspect)
                yield _Strip(
                    area.height(), lambda painter, top: painter.drawImage(area.translated(0, top), QImage.fromData(png))
                )


def _paginate(strips: Sequence[_Strip], height: float) -> list[list[tuple[float, _Strip]]]:
    pages: list[list[tuple[float, _Strip]]] = [[]]
    top = 0.0
    for index, strip in enumerate(strips):
        last = next((later for later in range(index, len(strips)) if not strips[later].leads), index)
        if top and top + sum(each.space_before + each.height for each in strips[index : last + 1]) > height:
            pages.append([(0.0, strip.header)] if strip.header else [])
            top = strip.header.height if strip.header else 0.0
        top += strip.space_before if top else 0
        pages[-1].append((top, strip))
        top += strip.height
    return pages


def write_pdf(report: Report, path: Path) -> None:
    # Through memory, because QPdfWriter would not tell of a full disk.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("bpdesk")
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(*[_MARGIN_MILLIMETRES] * 4), QPageLayout.Unit.Millimeter)
    setter = _Typesetter(writer)
    height = writer.height() - _FOOT
    strips = [
        setter.line([report.title], setter.font(20, True)),
        setter.line([report.subtitle], setter.font(9.5), colour=LIGHT.muted),
    ]
    pages = _paginate([*strips, *(strip for block in report.blocks for strip in setter.strips(block))], height)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            foot = setter.line([f"{number} / {len(pages)}"], setter.font(8), right=[True], colour=LIGHT.muted)
            for top, strip in (*page, (height + _FOOT / 2, foot)):
                strip.paint(painter, top)
    path.write_bytes(buffer.data().data())

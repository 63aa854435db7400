"""A report as PDF on A4. It is paginated here, because QTextDocument splits rows and parts captions from figures."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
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
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from bpdesk.charts.pdf_text import searchable
from bpdesk.charts.theme import LIGHT
from bpdesk.report.blocks import Block, Bullets, Equation, Grid, Heading, Paragraph, Picture, Report, full_caption
from bpdesk.report.inline import is_italic, spans, unmarked
from bpdesk.report.looks import Look, digit_ems, tint
from bpdesk.report.pdf_maths import typeset

# All lengths are in tenths of a millimetre.
_DPI = 254
_FOOT, _GAP, _CELL_PADDING, _BOX_PADDING, _INDENT = 40, 22, 10, 28, 40
_THICK_RULE, _THIN_RULE, _HAIRLINE = 4.5, 2.2, 1.2
_LINE_EMS, _FORMAL_LINE_EMS = 1.35, 1.55
_MOST_ROWS_UNSPLIT = 16
_CHINESE = re.compile("[\u4e00-\u9fff]")
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_CENTRED, _JUSTIFIED = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignJustify


@dataclass(frozen=True)
class _Strip:
    """A band as wide as the page, never split. One that `leads` stays with the next; its `header` tops a new page."""

    height: float
    paint: Callable[[QPainter, float], object]
    space_before: float = 0
    leads: bool = False
    header: _Strip | None = None
    new_page: bool = False


def _font(points: float, bold: bool = False) -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(round(points * _DPI / 72))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # A search for “fit” would miss the ligature.
    return font


def _lines(
    text: str,
    font: QFont,
    colour: str,
    left: float,
    width: float,
    align: Qt.AlignmentFlag = _LEFT,
    indent: float = 0,
    line_ems: float = _LINE_EMS,
) -> list[_Strip]:
    """The text wrapped in that width, with a strip for each line."""
    layout = QTextLayout(unmarked(text).replace("\n", "\u2028"), font)
    option = QTextOption(align)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(list(_formats(text)))
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        start = 0 if line.lineNumber() else indent
        line.setLineWidth(width - start)
        # By the baseline, since a line with Chinese in it is taller than one without.
        line.setPosition(QPointF(left + start, (line_ems / 2 + 0.35) * font.pixelSize() - line.ascent()))
    layout.endLayout()

    def strip(number: int) -> _Strip:
        def paint(painter: QPainter, top: float) -> None:
            painter.setPen(QColor(colour))
            layout.lineAt(number).draw(painter, QPointF(0, top))

        return _Strip(line_ems * font.pixelSize(), paint)

    return [strip(number) for number in range(layout.lineCount())]


def _formats(text: str) -> Iterator[QTextLayout.FormatRange]:
    start = 0
    for kind, part in spans(text):
        length = len(part.encode("utf-16-le", "replace")) // 2
        if kind in ("symbol", "index"):
            style = QTextCharFormat()
            style.setFontItalic(is_italic(kind, part))
            if kind == "index":
                style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
            found = QTextLayout.FormatRange()
            found.start, found.length, found.format = start, length, style
            yield found
        start += length


def _stacked(strips: Sequence[_Strip], padding: float = 0) -> _Strip:
    def paint(painter: QPainter, top: float) -> None:
        for strip in strips:
            strip.paint(painter, top + padding)
            top += strip.height

    return _Strip(sum(strip.height for strip in strips) + 2 * padding, paint)


def _overlaid(*strips: _Strip) -> _Strip:
    return _Strip(max(strip.height for strip in strips), lambda painter, top: [s.paint(painter, top) for s in strips])


def _flowing(lines: Sequence[_Strip], space_before: float, leads: bool = False) -> Iterator[_Strip]:
    """Lines that may part at the end of a page, but leave no single one on either side."""
    for number, line in enumerate(lines):
        stays = leads if number == len(lines) - 1 else number in (0, len(lines) - 2)
        yield replace(line, space_before=0 if number else space_before, leads=stays)


class _Typesetter:
    def __init__(self, look: Look, width: float) -> None:
        self._look, self._width = look, width
        self._middle = _CENTRED if look.formal else _LEFT

    def text(self, text: str, font: QFont, colour: str, align: Qt.AlignmentFlag | None = None) -> _Strip:
        return _stacked(_lines(text, font, colour, 0, self._width, align or self._middle))

    def _band(self, height: float, colour: str) -> _Strip:
        return _Strip(
            height, lambda painter, top: painter.fillRect(QRectF(0, top, self._width, height), QColor(colour))
        )

    def strips(self, block: Block, previous: Block | None) -> Iterator[_Strip]:
        look, body = self._look, _font(self._look.body)
        gap = 2 * _GAP if isinstance(previous, Grid | Picture | None) else _GAP / (2 if look.formal else 1)
        match block:
            case Heading(text, new_page):
                heading = self.text(text, _font(look.heading, True), look.accent, _LEFT)
                yield replace(heading, space_before=2.5 * _GAP, leads=True, new_page=new_page)
            case Paragraph(text, tone) if tone:
                lines = _lines(text, _font(look.body, True), look.ink, _BOX_PADDING, self._width - 2 * _BOX_PADDING)
                inside = _stacked(lines, 0.8 * _BOX_PADDING)
                yield replace(_overlaid(self._band(inside.height, tint(tone)), inside), space_before=gap)
            case Paragraph(text):
                # Qt justifies by the spaces alone, which in Chinese are few.
                align = _LEFT if _CHINESE.search(text) else _JUSTIFIED
                setting = (align, 2 * body.pixelSize(), _FORMAL_LINE_EMS) if look.formal else (_LEFT, 0, _LINE_EMS)
                lines = _lines(text, body, look.ink, 0, self._width, *setting)
                yield from _flowing(lines, gap, leads=text.endswith((":", "：")))
            case Bullets(texts):
                for number, text in enumerate(texts):
                    first, *rest = _lines(text, body, look.ink, _INDENT, self._width - _INDENT)
                    first = _overlaid(first, self.text("•", body, look.ink, _LEFT))
                    yield from _flowing([first, *rest], _GAP / 2 if number else gap)
            case Equation():
                yield self._equation(block, body)
            case Grid():
                yield replace(self._caption(block), space_before=1.5 * _GAP, leads=True)
                yield from self._grid(block)
            case Picture():
                area, png = QRectF(0, 0, self._width, self._width * block.aspect), block.png(look)
                image = _Strip(
                    area.height(), lambda painter, top: painter.drawImage(area.translated(0, top), QImage.fromData(png))
                )
                parts = [image, self._caption(block)] if look.formal else [self._caption(block), image]
                yield replace(_stacked(parts), space_before=_GAP)

    def _caption(self, block: Grid | Picture) -> _Strip:
        return _stacked([self.text(full_caption(block), _font(self._look.caption), self._look.muted)], _CELL_PADDING)

    def _equation(self, equation: Equation, body: QFont) -> _Strip:
        box = typeset(equation.formula, 1.05 * body.pixelSize())
        number = self.text(f"({equation.number})" if equation.number else "", body, self._look.ink, _RIGHT)

        def paint(painter: QPainter, top: float) -> None:
            baseline = top + _CELL_PADDING + box.ascent
            painter.setPen(QColor(self._look.ink))
            box.paint(painter, (self._width - box.width) / 2, baseline)
            number.paint(painter, baseline - body.pixelSize())

        return _Strip(box.ascent + box.descent + 2 * _CELL_PADDING, paint, _GAP / 2)

    def _grid(self, grid: Grid) -> Iterator[_Strip]:
        look = self._look
        points, shares = grid.fitted(look, digit_ems())
        widths = [share * self._width for share in shares]
        header = self._row(grid, grid.header, widths, points, is_header=True)
        if look.formal:
            last_rule, rule = self._band(_THICK_RULE, look.ink), _stacked([])
            header = _stacked([last_rule, header, self._band(_THIN_RULE, look.ink)])
        else:
            last_rule = rule = self._band(_HAIRLINE, LIGHT.border)
            header = _overlaid(self._band(header.height, LIGHT.raised), header)
        yield replace(header, leads=True)
        count = len(grid.rows)
        for number, cells in enumerate(grid.rows, 1):
            row = _stacked([self._row(grid, cells, widths, points), last_rule if number == count else rule])
            stays = number < count and (count <= _MOST_ROWS_UNSPLIT or number <= 2 or number == count - 1)
            yield replace(row, header=header, leads=stays)

    def _row(
        self, grid: Grid, texts: Sequence[str], widths: Sequence[float], points: float, is_header: bool = False
    ) -> _Strip:
        font = _font(points, bold=is_header and not self._look.formal)
        digit = QFontMetricsF(font).horizontalAdvance("0")
        cells, left = [], 0.0
        for index, (text, width) in enumerate(zip(texts, widths, strict=True)):
            box, align = (left + _CELL_PADDING, width - 2 * _CELL_PADDING), _CENTRED if grid.numeric[index] else _LEFT
            if not is_header and (inset := grid.inset(index, text)) is not None:
                # It ends at its place, and has all the room that it needs to the left.
                box, align = (left + width / 2 + inset * digit - self._width, self._width), _RIGHT
            cells.append(_stacked(_lines(text, font, self._look.ink, *box, align), 0.7 * _CELL_PADDING))
            left += width
        return _overlaid(*cells)


def _paginate(strips: Sequence[_Strip], height: float) -> list[list[tuple[float, _Strip]]]:
    pages: list[list[tuple[float, _Strip]]] = [[]]
    top = 0.0
    for index, strip in enumerate(strips):
        last = next((later for later in range(index, len(strips)) if not strips[later].leads), index)
        needed = sum(each.space_before + each.height for each in strips[index : last + 1])
        if needed > height:  # They cannot stay together on any page.
            needed = strip.space_before + strip.height
        if top and (strip.new_page or top + needed > height):
            pages.append([(0.0, strip.header)] if strip.header else [])
            top = strip.header.height if strip.header else 0.0
        top += strip.space_before if top else 0
        pages[-1].append((top, strip))
        top += strip.height
    return pages


def write_pdf(report: Report, path: Path) -> None:
    look = report.look
    # Through memory, because QPdfWriter would not tell of a full disk.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("bpdesk")
    if hasattr(writer, "setAuthor"):  # From Qt 6.9 on.
        writer.setAuthor(report.author)
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(*[look.margin_millimetres] * 4), QPageLayout.Unit.Millimeter)
    setter = _Typesetter(look, writer.width())
    height = writer.height() - _FOOT
    strips = [
        setter.text(report.title, _font(look.title, True), look.ink),
        replace(setter.text(report.subtitle, _font(look.body), look.muted), space_before=_GAP / 2),
    ]
    for block, previous in zip(report.blocks, (None, *report.blocks), strict=False):
        strips += setter.strips(block, previous)
    pages = _paginate(strips, height)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            for top, strip in page:
                strip.paint(painter, top)
            if len(pages) > 1:
                text, align = (str(number), _CENTRED) if look.formal else (f"{number} / {len(pages)}", _RIGHT)
                setter.text(text, _font(look.caption), look.muted, align).paint(painter, height + _FOOT)
    path.write_bytes(searchable(bytes(buffer.data().data()), QGuiApplication.font()))

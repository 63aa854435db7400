"""A drawing on white paper: as an image, or a PNG, TIFF, SVG or PDF file. It needs no widget, in any thread."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QFont,
    QFontInfo,
    QImage,
    QImageWriter,
    QPageLayout,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.base.painter import NORMAL, Painter, using_font
from bpdesk.charts.pdf_text import searchable
from bpdesk.charts.theme import PAPER
from bpdesk.core.errors import BpdeskError
from bpdesk.data.atomic import replacing

MOST_DPI = 1200
_MOST_PIXELS = 120_000_000
_MM_PER_INCH = 25.4
_MARGIN = 6
_PDF_DPI = 1200
_LZW = 1
# Qt sizes an SVG file in whole units, so a unit is a tenth of a millimetre.
_SVG_DPI = 254


@dataclass(frozen=True)
class PrintSettings:
    """The printed size. Axis labels are `text_points` high, and lines, symbols and gaps keep in proportion.

    `grey` is for images: SVG and PDF keep their colours.
    """

    width_mm: float = 160
    height_mm: float = 100
    dpi: int = 300
    text_points: float = 9
    font_family: str = ""
    titled: bool = True
    grey: bool = False

    def pixels(self, dpi: float | None = None) -> tuple[int, int]:
        per_mm = (dpi or self.dpi) / _MM_PER_INCH
        return max(round(self.width_mm * per_mm), 1), max(round(self.height_mm * per_mm), 1)

    def check(self) -> None:
        width, height = self.pixels()
        if width * height > _MOST_PIXELS:
            raise BpdeskError(
                "image_too_large",
                "An image of {width} × {height} pixels is too large. Lower the size or the dpi, or save as SVG or PDF.",
                width=width,
                height=height,
            )


def render_image(drawing: Drawing, sheet: PrintSettings) -> QImage:
    sheet.check()
    image = QImage(*sheet.pixels(), QImage.Format.Format_RGB32)
    _paint(drawing, sheet, image, sheet.dpi)
    per_metre = round(sheet.dpi * 1000 / _MM_PER_INCH)
    image.setDotsPerMeterX(per_metre)
    image.setDotsPerMeterY(per_metre)
    return image.convertToFormat(QImage.Format.Format_Grayscale8) if sheet.grey else image


def render_png(drawing: Drawing, sheet: PrintSettings) -> bytes:
    buffer = _buffer()
    render_image(drawing, sheet).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def render_tiff(drawing: Drawing, sheet: PrintSettings) -> bytes:
    """As journals ask for it: RGB or grey with no transparency, compressed without loss, and with its dpi."""
    buffer = _buffer()
    writer = QImageWriter(buffer, b"tiff")
    writer.setCompression(_LZW)
    if not writer.write(render_image(drawing, sheet)):
        raise BpdeskError("no_tiff", "The TIFF image could not be made: {cause}", cause=writer.errorString())
    return bytes(buffer.data().data())


def render_svg(drawing: Drawing, sheet: PrintSettings) -> bytes:
    """Text stays text, so that it can be edited."""
    buffer = _buffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    area = QRectF(0, 0, *sheet.pixels(_SVG_DPI))
    generator.setOutputDevice(buffer)
    generator.setResolution(_SVG_DPI)
    generator.setSize(area.size().toSize())
    generator.setViewBox(area)
    generator.setTitle("bpdesk")
    # The system font may go by an alias that other programs do not know.
    family = sheet.font_family or QFontInfo(QFont()).family()
    _paint(drawing, replace(sheet, font_family=family), generator, _SVG_DPI)
    return bytes(buffer.data().data())


def render_pdf(drawing: Drawing, sheet: PrintSettings) -> bytes:
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    size = QSizeF(sheet.width_mm, sheet.height_mm)
    page = QPageSize(size, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
    writer.setPageLayout(QPageLayout(page, QPageLayout.Orientation.Portrait, QMarginsF()))
    writer.setResolution(_PDF_DPI)
    writer.setTitle(drawing.title)
    writer.setCreator("bpdesk")
    _paint(drawing, sheet, writer, _PDF_DPI)
    return searchable(bytes(buffer.data().data()), QFont())


_RENDERERS = {".png": render_png, ".tif": render_tiff, ".tiff": render_tiff, ".svg": render_svg, ".pdf": render_pdf}


def write_drawing(drawing: Drawing, sheet: PrintSettings, path: Path) -> None:
    """The suffix chooses the format."""
    if (render := _RENDERERS.get(path.suffix.lower())) is None:
        raise BpdeskError("unknown_format", "A figure can be saved as {suffixes}.", suffixes=list(_RENDERERS))
    content = render(drawing, sheet)
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _paint(drawing: Drawing, sheet: PrintSettings, device: QPaintDevice, dpi: float) -> None:
    scale = dpi * sheet.text_points / 72 / NORMAL
    width, height = sheet.pixels(dpi)
    area = QRectF(0, 0, width / scale, height / scale).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    with QPainter(device) as qt, using_font(sheet.font_family):
        painter = Painter(qt, PAPER)
        qt.fillRect(0, 0, width, height, painter.colour("surface"))
        qt.scale(scale, scale)
        (drawing if sheet.titled else replace(drawing, title="")).paint(painter, area)

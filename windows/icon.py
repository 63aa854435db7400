"""Draws the program's icon as Windows and the installer need it."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from bpdesk.locations import RESOURCES

SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
_ICONS_BLUE = "#1f63c4"
_HEADER = struct.Struct("<3H")
_ENTRY = struct.Struct("<4B2H2I")


def write_icon(path: Path) -> None:
    """Qt writes icon files of one size only, which Windows would scale and blur. This has a PNG for each size."""
    pictures = [_png(size) for size in SIZES]
    directory = _HEADER.pack(0, 1, len(SIZES))
    offset = _HEADER.size + _ENTRY.size * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        directory += _ENTRY.pack(size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    path.write_bytes(directory + b"".join(pictures))


def write_panel(path: Path) -> None:
    """The picture down the side of the installer's last page, at twice NSIS's 164 x 314 for dense screens."""
    image = QImage(328, 628, QImage.Format.Format_RGB32)
    image.fill(_ICONS_BLUE)
    _draw(image, QRectF(44, 60, 240, 240))
    image.save(str(path))


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    _draw(image, QRectF(image.rect()))
    file = QBuffer()
    QImageWriter(file, b"png").write(image)
    return bytes(file.data().data())


def _draw(image: QImage, place: QRectF) -> None:
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "bpdesk.svg")).render(painter, place)

"""The manual, read offline in a window of its own."""

import re
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImageReader,
    QPainter,
    QPixmap,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import named, row
from bpdesk.locations import SHIPPED

_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_PICTURE_WIDTH = 1000
_TABLE = re.compile(r"^\| (.+?) \|.*\n\| -.*\n((?:\|.*\n)+)", re.MULTILINE)
_PAGE = re.compile(r"^\| \[(.+?)\]\((.+?\.md)\)", re.MULTILINE)
_ADDRESS = Qt.ItemDataRole.UserRole


def _anchor(heading: str) -> str:
    """As GitHub names a heading, so that one link serves there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _select(block: QTextBlock) -> QTextCursor:
    cursor = QTextCursor(block)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _shown_size(size: QSize) -> QSize:
    return size.scaled(_PICTURE_WIDTH, size.height(), Qt.AspectRatioMode.KeepAspectRatio)


def _mark_heading(block: QTextBlock) -> None:
    """Qt's Markdown gives a heading no anchor and no room above, and takes no style sheet."""
    cursor, layout, anchor = _select(block), block.blockFormat(), QTextCharFormat()
    layout.setTopMargin(SPACE.xl if block.position() else 0)
    layout.setBottomMargin(SPACE.s)
    cursor.setBlockFormat(layout)
    anchor.setAnchor(True)
    anchor.setAnchorNames([_anchor(block.text())])
    cursor.mergeCharFormat(anchor)


class _Browser(QTextBrowser):
    page = QUrl()

    def show_page(self, page: QUrl) -> None:
        self.page = page
        # Made aside, so that it is laid out once.
        document = QTextDocument(self, documentMargin=SPACE.l, defaultFont=self.font())
        document.setMarkdown(Path(page.toLocalFile()).read_text(encoding="utf-8"))
        block = document.begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                _mark_heading(block)
            elif block.text() == _PICTURE:
                self._size_picture(block)
            block = block.next()
        earlier = self.document()
        earlier.setParent(self)
        self.setDocument(document)
        earlier.deleteLater()

    def _size_picture(self, block: QTextBlock) -> None:
        """A picture whose size is known is not read until it comes into view."""
        cursor = _select(block)
        picture = cursor.charFormat().toImageFormat()
        size = _shown_size(QImageReader(self._path(picture.name())).size())
        picture.setWidth(size.width())
        picture.setHeight(size.height())
        cursor.setCharFormat(picture)

    def _path(self, name: QUrl | str) -> str:
        return self.page.resolved(name).toLocalFile()

    def loadResource(self, _kind: int, name: QUrl | str) -> object:
        picture, ratio = QPixmap(self._path(name)), self.devicePixelRatio()
        picture = picture.scaled(_shown_size(picture.size()) * ratio, mode=Qt.TransformationMode.SmoothTransformation)
        # A white window on a white page needs an edge.
        with QPainter(picture) as painter:
            painter.setPen(Qt.GlobalColor.gray)
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QDialog):
    """A list of the manual's pages, taken from the tables in the README, beside the chosen page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("bpdesk manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        readme = (SHIPPED / tr("README.md")).read_text(encoding="utf-8")
        self.contents = named(QListWidget(), tr("Contents"))
        self.browser = named(_Browser(openLinks=False), tr("bpdesk manual"))
        self._items: dict[QUrl, QListWidgetItem] = {}
        for group, rows in _TABLE.findall(readme):
            self._add_group(group, _PAGE.findall(rows))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 2 * SPACE.xl)
        self.contents.currentItemChanged.connect(lambda item: self._follow(item.data(_ADDRESS)))
        self.browser.anchorClicked.connect(self._follow)
        self.setLayout(row(self.contents, (self.browser, 1), margin=SPACE.m))
        self.resize(1300, 680)
        self.contents.setCurrentRow(1)

    def _add_group(self, name: str, pages: list[tuple[str, str]]) -> None:
        if not pages:
            return
        heading, font = QListWidgetItem(name, self.contents), self.contents.font()
        font.setBold(True)
        heading.setFont(font)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        for title, path in pages:
            address = QUrl.fromLocalFile(SHIPPED / path)
            self._items[address] = QListWidgetItem(title, self.contents)
            self._items[address].setData(_ADDRESS, address)

    def _follow(self, link: QUrl) -> None:
        address = self.browser.page.resolved(link)
        if not address.isLocalFile():
            QDesktopServices.openUrl(address)
            return
        page = QUrl.fromLocalFile(address.toLocalFile())
        if page in self._items:
            self.contents.setCurrentItem(self._items[page])
        if page != self.browser.page:
            self.browser.show_page(page)
        self.browser.scrollToAnchor(address.fragment())

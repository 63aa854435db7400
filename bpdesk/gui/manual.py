"""The manual, read offline in a window of its own."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import named, row
from bpdesk.locations import SHIPPED

_PICTURE_WIDTH = 920
_TABLE = re.compile(r"^\| (.+?) \|.*\n\| -.*\n((?:\|.*\n)+)", re.MULTILINE)
_PAGE = re.compile(r"^\| \[(.+?)\]\((.+?\.md)\)", re.MULTILINE)
_ADDRESS = Qt.ItemDataRole.UserRole


def _anchor(heading: str) -> str:
    """As GitHub names a heading, so that one link serves there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _mark_heading(block: QTextBlock) -> None:
    cursor, layout, anchor = QTextCursor(block), block.blockFormat(), QTextCharFormat()
    layout.setTopMargin(SPACE.xl if block.position() else 0)
    layout.setBottomMargin(SPACE.s)
    cursor.setBlockFormat(layout)
    anchor.setAnchor(True)
    anchor.setAnchorNames([_anchor(block.text())])
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)


class _Browser(QTextBrowser):
    def show_page(self, address: QUrl) -> None:
        self.setSource(QUrl.fromLocalFile(address.toLocalFile()), QTextDocument.ResourceType.MarkdownResource)
        # Qt's Markdown gives headings no anchors and no room above, and takes no style sheet.
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                _mark_heading(block)
            block = block.next()
        editing.endEditBlock()
        self.verticalScrollBar().setValue(0)
        self.scrollToAnchor(address.fragment())

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(self.source().resolved(name).toLocalFile())
        ratio = self.devicePixelRatio()
        width = round(min(picture.width(), _PICTURE_WIDTH) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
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
        self.browser.document().setDocumentMargin(SPACE.l)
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
        address = self.browser.source().resolved(link)
        page = QUrl.fromLocalFile(address.toLocalFile())
        if page in self._items:
            self.contents.setCurrentItem(self._items[page])
        if address.isLocalFile():
            self.browser.show_page(address)
        else:
            QDesktopServices.openUrl(address)

"""The manual, read offline in a window of its own."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import named, row
from bpdesk.locations import SHIPPED

_PICTURE_WIDTH = 800


class _Browser(QTextBrowser):
    def show_page(self, address: QUrl) -> None:
        self.setSource(address, QTextDocument.ResourceType.MarkdownResource)
        # Qt's Markdown leaves no room above headings, and takes no style sheet.
        block = self.document().begin().next()
        while block.isValid():
            layout = block.blockFormat()
            if layout.headingLevel():
                layout.setTopMargin(SPACE.xl)
                layout.setBottomMargin(SPACE.s)
                QTextCursor(block).setBlockFormat(layout)
            block = block.next()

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
    """A list of the manual's pages, taken from the table in the README, beside the chosen page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("bpdesk manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        readme = (SHIPPED / tr("README.md")).read_text(encoding="utf-8")
        pages = re.findall(r"^\| \[(.+?)\]\((.+?\.md)\)", readme, re.MULTILINE)
        self._addresses = [QUrl.fromLocalFile(SHIPPED / path) for _, path in pages]
        self.contents = named(QListWidget(), tr("Contents"))
        self.browser = named(_Browser(openLinks=False), tr("bpdesk manual"))
        self.browser.document().setDocumentMargin(SPACE.l)
        self.contents.addItems([title for title, _ in pages])
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + SPACE.xl)
        self.contents.currentRowChanged.connect(lambda index: self._follow(self._addresses[index]))
        self.browser.anchorClicked.connect(self._follow)
        self.setLayout(row(self.contents, (self.browser, 1), margin=SPACE.m))
        self.resize(1120, 700)
        self.contents.setCurrentRow(0)

    def _follow(self, link: QUrl) -> None:
        address = self.browser.source().resolved(link)
        page = QUrl.fromLocalFile(address.toLocalFile())
        if page in self._addresses:
            self.contents.setCurrentRow(self._addresses.index(page))
        if address.isLocalFile():
            self.browser.show_page(address)
        else:
            QDesktopServices.openUrl(address)

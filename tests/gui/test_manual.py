import re

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument

from bpdesk.gui.manual import Manual
from bpdesk.locations import SHIPPED


def open_manual(desk, language):
    desk.window.choose("language", language)
    desk.settle()
    desk.window.commands.manual.trigger()
    return desk.window.findChild(Manual)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_opens_every_page_of_the_manual_offline(desk, language):
    manual = open_manual(desk, language)
    titles = set()
    for place in range(manual.contents.count()):
        if manual.contents.item(place).flags():
            manual.contents.setCurrentRow(place)
            titles.add(manual.browser.toPlainText().splitlines()[0])
    pages = [page for page in (SHIPPED / "docs").glob("*.md") if (".zh" in page.suffixes) == (language == "zh")]
    assert titles == {page.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ") for page in pages}


@pytest.mark.parametrize(
    ("language", "link", "heading"),
    [
        ("en", "tutorial.md#3-read-the-verdict", "3. Read the verdict"),
        ("zh", "tutorial.zh.md#3-阅读结论", "3. 阅读结论"),
    ],
)
def test_a_link_leads_to_its_heading_and_the_page_has_its_pictures(desk, language, link, heading):
    manual = open_manual(desk, language)
    browser, first = manual.browser, manual.contents.currentRow()
    manual.contents.setCurrentRow(first + 1)
    browser.anchorClicked.emit(QUrl(link))
    assert manual.contents.currentRow() == first
    assert browser.cursorForPosition(QPoint(40, 8)).block().text() == heading
    pictures = re.findall(r'<img src="(.+?)"', browser.toHtml())
    assert pictures
    image = QTextDocument.ResourceType.ImageResource.value
    assert [name for name in pictures if browser.loadResource(image, QUrl(name)).isNull()] == []

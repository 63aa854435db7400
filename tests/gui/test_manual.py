from bpdesk.gui.manual import Manual
from bpdesk.locations import SHIPPED


def test_help_opens_every_page_of_the_manual_offline(desk):
    desk.window.commands.manual.trigger()
    manual = desk.window.findChild(Manual)
    titles = set()
    for place in range(manual.contents.count()):
        manual.contents.setCurrentRow(place)
        titles.add(manual.browser.toPlainText().splitlines()[0])
    pages = [page for page in (SHIPPED / "docs").glob("*.md") if ".zh" not in page.suffixes]
    assert titles == {page.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ") for page in pages}

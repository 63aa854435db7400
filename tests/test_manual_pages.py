"""Each page of the manual has a Chinese twin that says the same, and every link leads somewhere."""

import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

import pytest
from PySide6.QtGui import QTextDocument

from resources.translations.update import translations

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("README*.md"), *DOCS.glob("*.md")])
ENGLISH = [page for page in PAGES if page.parent == DOCS and ".zh" not in page.suffixes]
CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)]+)\)")
# English spells these out, and names the months, where Chinese may use digits.
SMALL_NUMBERS = {str(number) for number in range(13)}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return CODE_BLOCK.sub("", read(page))


def twin(page):
    return page.with_suffix(".zh.md")


def headings(page):
    return re.findall(r"^(#+) (.+)", prose(page), re.MULTILINE)


def anchors(page):
    """As GitHub makes them."""
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for _, title in headings(page)}


def table_shapes(page):
    tables = re.findall(r"(?:^ *\|.*\n)+", prose(page), re.MULTILINE)
    return [[len(re.findall(r"(?<!\\)\|", row)) - 1 for row in table.splitlines()] for table in tables]


def commands(page):
    """Of a program, all but its comments. Of any other block, the lines that a user would type at a prompt."""
    return [
        re.sub(r"(?m)(^| +)(#|%|//) .*| */\*.*?\*/", "", code)
        if language
        else re.findall(r"(?m)^ *((?:bpdesk|python|pip)(?: \S+)*)", code)
        for language, code in CODE_BLOCK.findall(read(page))
    ]


def numbers_by_section(page):
    sections = re.split(r"^#+ ", LINK.sub("]", prose(page)), flags=re.MULTILINE)[1:]
    found = (re.findall(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)*%?", section) for section in sections)
    return [{number.replace(",", "") for number in numbers} for numbers in found]


def pictures(page):
    return [link for link in LINK.findall(prose(page)) if link.endswith(".png")]


@each(ENGLISH)
def test_twins_have_the_same_headings_tables_commands_and_pictures(page):
    chinese = twin(page)
    assert [level for level, _ in headings(chinese)] == [level for level, _ in headings(page)]
    assert table_shapes(chinese) == table_shapes(page)
    assert commands(chinese) == commands(page)
    assert pictures(chinese) == [link.replace("images/", "images/zh/") for link in pictures(page)]


@each(ENGLISH)
def test_twins_give_the_same_figures_in_each_section(page):
    sections = zip(headings(page), numbers_by_section(page), numbers_by_section(twin(page)), strict=True)
    differences = {
        title: {"only in English": english - chinese, "only in Chinese": chinese - english - SMALL_NUMBERS}
        for (_, title), english, chinese in sections
        if not english <= chinese <= english | SMALL_NUMBERS
    }
    assert differences == {}


@each(PAGES)
def test_links_lead_to_pages_and_headings_of_the_same_language(page):
    broken = []
    for link in LINK.findall(re.sub(r"`[^`]*`", "", prose(page))):
        name, _, anchor = unquote(link).partition("#")
        target = (page.parent / name).resolve() if name else page
        other_language = (
            target.parent == DOCS and target.suffix == ".md" and (".zh" in target.suffixes) != (".zh" in page.suffixes)
        )
        if other_language or not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@each(PAGES)
def test_bold_text_is_drawn_bold(page, qapp):
    """Markdown ignores the stars in `**注意。**这里`, where punctuation is inside them and a letter outside."""
    document = QTextDocument()
    document.setMarkdown(re.sub(r"`[^`]*`", "`code`", prose(page)))
    assert re.findall(r".{0,12}\*\*.{0,12}", document.toPlainText()) == []


def test_every_page_is_listed_and_every_picture_is_shown():
    linked = {(page.parent / link).resolve() for page in PAGES for link in LINK.findall(prose(page))}
    assert set(DOCS.rglob("*.png")) <= linked
    for readme, pages in (("README.md", ENGLISH), ("README.zh.md", map(twin, ENGLISH))):
        listed = re.findall(r"^\| \[.+?\]\(docs/(.+?\.md)\)", read(ROOT / readme), re.MULTILINE)
        assert sorted(listed) == sorted(page.name for page in pages)


@each([DOCS / "tutorial.md", *(page for page in ENGLISH if page.name.startswith("guide-"))])
def test_a_guides_bold_words_are_the_windows_labels_in_both_languages(page):
    shown = defaultdict(set)
    for english, chinese in translations().items():
        shown[re.sub("[&…]", "", english)].add(re.sub(r"\(&.\)|…$", "", chinese))
    english, chinese = (set(re.findall(r"\*\*(.+?)\*\*", read(each))) for each in (page, twin(page)))
    assert english - shown.keys() == set()
    assert {label for label in english if not shown[label] & chinese} == set()
    assert chinese - set().union(*(shown[label] for label in english)) == set()

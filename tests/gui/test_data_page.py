"""The Data page, driven as a user would."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.project.starting import new_project

ROWS = [
    f"{['10k', '1M'][row % 2]},{row * 7 % 23},{row * 5 % 11},{row % 3},{row * 7 % 23 + row * 5 % 11}"
    for row in range(20)
]


@pytest.fixture
def page(desk, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("\n".join(["f,a,b,Size <2mm,y", *ROWS]))
    desk.open(new_project(read_table(path), path, ReadOptions()))
    return desk.page("data")


def go_to(page, row, column):
    page.view.setFocus()
    page.view.setCurrentIndex(page.view.cells.index(row, column))


def click_heading(desk, page, column, down):
    header = page.view.header
    desk.qtbot.mouseClick(
        header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionViewportPosition(column) + 20, down)
    )
    desk.settle()


def test_typing_into_a_sorted_table_edits_that_row_and_can_be_undone(desk, page):
    before = desk.project.table
    click_heading(desk, page, 1, 8)
    go_to(page, 1, 2)
    desk.qtbot.keyClick(page.view, "4")
    desk.qtbot.keyClicks(QApplication.focusWidget(), "2\r")
    desk.settle()
    assert (desk.project.table["a"].values[10], desk.project.table["b"].values[10]) == (1, 42)
    assert page.view.cells.index(1, 2).data() == "42"
    desk.document.undo_stack.undo()
    assert desk.project.table is before and page.view.cells.index(1, 2).data() == "6"


def test_quick_edits_all_count(desk, page):
    go_to(page, 19, 1)
    QGuiApplication.clipboard().setText("1\t2\n3\t4\n")
    page.view.paste()
    go_to(page, 0, 1)
    desk.qtbot.keyClick(page.view, Qt.Key.Key_Delete)
    page.view.mark_rows("pinned_test")
    desk.settle()
    table = desk.project.table
    assert (table.rows, table["b"].values[20], table["a"].missing, desk.project.roles.pinned_test) == (21, 4, 1, {0})
    assert "test" in page.view.cells.headerData(0, Qt.Orientation.Vertical)
    assert page.view.header.summaries[table["a"]].missing == 1


def test_the_heading_sets_role_kind_and_name(desk, page):
    for column, text in ((3, "Group"), (4, "Category")):
        click_heading(desk, page, column, 30)
        menu = next(menu for menu in page.view.findChildren(QMenu) if menu.isVisible())
        next(action for action in menu.actions() if action.text() == text).trigger()
        menu.close()
        desk.settle()
    assert (desk.project.roles.named("group"), desk.project.settings.task) == (("Size <2mm",), "classification")
    for name in ("a", "R&D"):
        desk.qtbot.keyClicks(page.view.rename(3), f"{name}\r")
        desk.settle()
    assert "“a”" in page.banner.text() and desk.project.roles.named("group") == ("R&D",)


def remedy(page, code):
    """The link that is shown for the finding with this code."""
    QApplication.processEvents()  # New links are shown by an event.
    finding = next(each for each in page.findings.findings if each.message.code == code)
    text = str(finding.remedy.label) if finding.remedy else "Convert…"
    return next(link for link in page.findings.findChildren(QPushButton) if link.isVisible() and link.text() == text)


def test_one_click_ignores_a_giveaway_and_a_conversion_is_previewed(desk, page):
    remedy(page, "giveaway").click()
    desk.settle()
    assert desk.project.roles.named("ignored") == ("a", "b")
    assert "giveaway" not in [finding.message.code for finding in page.findings.findings]
    remedy(page, "numbers_as_text").click()
    desk.settle()
    assert sorted(page.converter.preview.table["Becomes"].values) == [1e4, 1e6]
    assert desk.project.table["f"].kind == "category"
    page.converter.convert.click()
    desk.settle()
    assert desk.project.table["f"].values[:2].tolist() == [1e4, 1e6]


def test_find_and_replace(desk, page):
    page.find_bar.open()
    desk.qtbot.keyClicks(page.find_bar.text, "1m\r")
    desk.settle()
    assert (page.view.currentIndex().row(), desk.document.picked_row) == (1, 1)
    page.find_bar.replacement.setText("high")
    page.find_bar.replace_all()
    desk.settle()
    assert desk.project.table["f"].levels == ("10k", "high") and "10" in page.banner.text()


def test_reload_keeps_roles_and_settings_and_a_lost_file_changes_nothing(desk, page, tmp_path):
    desk.change(seed=7)
    desk.document.edit("Roles", roles=desk.project.roles.assign("ignored", "a"))
    with (tmp_path / "a.csv").open("a") as file:
        file.write("\n10k,1,1,1,2")
    for _ in range(2):
        page.reload_button.click()
        desk.settle()
        assert (desk.project.table.rows, desk.project.roles.columns["a"], desk.project.settings.seed) == (
            21,
            "ignored",
            7,
        )
        (tmp_path / "a.csv").unlink(missing_ok=True)
    assert "does not exist" in page.banner.text()


def test_a_square_of_the_map_chooses_the_scatter(desk, page):
    page.tabs.setCurrentIndex(1)
    desk.settle()
    view = page.relations
    assert (view.across.value, view.up.value) == ("a", "y")
    view.map.pressed.emit(0, 2.2, 0.9)
    desk.settle()
    points = view.scatter.drawing.panels[0].marks[0]
    assert points.x.tolist() == desk.project.table["b"].values.tolist()
    assert points.y.tolist() == desk.project.table["a"].values.tolist()

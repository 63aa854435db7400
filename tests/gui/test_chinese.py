"""The real window in Chinese: whatever it shows has come through the catalogue."""

import html
import re
import runpy

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QMenu, QTabBar, QTableView, QWidget
from python_calamine import CalamineWorkbook

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.charts import language
from bpdesk.charts.base import Chart
from bpdesk.charts.base.painter import Painter
from bpdesk.core.messages import set_translator, tr
from bpdesk.core.settings import Settings
from bpdesk.core.settings.values import choices_of
from bpdesk.data.writing import write_table
from bpdesk.export.context import export_context
from bpdesk.export.formats import export_model
from bpdesk.gui.exporting.figure_dialog import FigureDialog
from bpdesk.gui.exporting.model_dialog import ModelDialog
from bpdesk.gui.manual import Manual
from bpdesk.gui.panel.limits_dialog import LimitsDialog
from bpdesk.gui.workbench import PAGES
from bpdesk.lesson.working import STAGE_NAMES
from bpdesk.model.studies.methods import MethodComparison
from bpdesk.report.writing import write_report

# The same in every language: keys, encodings, suffixes, functions, and what is typed on the command line.
UNIVERSAL = {
    *("bpdesk", "English", "Ctrl", "Shift", "UTF", "GB", "GBK", "CP", "BIG", "EUC", "KR", "SHIFT", "JIS"),
    *("csv", "txt", "xlsx", "py", "onnx"),
    *("tanh", "logsig", "relu", "squareplus", "softmax", "exp", "net"),
    *choices_of(Settings.model_fields["algorithm"]),
}
SETTING_KEY = re.compile(r"\(({0})\)|^({0})=.*".format("|".join(Settings.model_fields)))
PROPERTIES = ("text", "title", "windowTitle", "toolTip", "placeholderText", "accessibleName", "prefix", "suffix")
SMALL = {"algorithm": "lm", "hidden": 2, "max_epochs": 8}
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)


def widened(text):
    """With full-width Latin letters, so that a plain one in the window cannot have come from the catalogue."""
    return re.sub(r"\{\w+\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else chr(ord(found[0]) + 0xFEE0), text)


def choose_chinese(desk):
    desk.window.choose("language", "zh")
    desk.settle()


def cells(model):
    rows, columns = (
        range(min(model.rowCount(), 30)),
        range(model.columnCount() if model.inherits("QAbstractTableModel") else 1),
    )
    return [model.index(row, column).data(role) for row in rows for column in columns for role in ROLES]


def texts_of(widget):
    for part in (widget, *widget.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly)):
        yield from map(part.property, PROPERTIES)
    if isinstance(widget, QTabBar):
        yield from (read(tab) for tab in range(widget.count()) for read in (widget.tabText, widget.tabToolTip))
    if isinstance(widget, QComboBox | QAbstractItemView) and widget.model():
        yield from cells(widget.model())
    if isinstance(widget, QTableView) and (model := widget.model()):
        across = Qt.Orientation.Horizontal
        yield from (model.headerData(column, across, role) for column in range(model.columnCount()) for role in ROLES)


class Tour:
    """Gathers what is written in widgets, and what charts paint."""

    def __init__(self, desk, monkeypatch, folder):
        self.desk, self.folder, self.seen = desk, folder, set()
        line, paragraph = Painter.text, Painter.paragraph

        def see_line(painter, x, y, text, *others, **options):
            self.seen.add(text)
            return line(painter, x, y, text, *others, **options)

        def see_paragraph(painter, rect, text, *others):
            self.seen.add(text)
            paragraph(painter, rect, text, *others)

        monkeypatch.setattr(Painter, "text", see_line)
        monkeypatch.setattr(Painter, "paragraph", see_paragraph)

    def look(self, root):
        self.desk.settle()
        root.grab()
        for widget in (root, *root.findChildren(QWidget)):
            if widget.isVisible() or isinstance(widget, QMenu):
                self.seen.update(text for text in texts_of(widget) if isinstance(text, str))

    def walk(self, root, passed=()):
        """Every tab, and the tabs within it."""
        self.look(root)
        for bar in [bar for bar in root.findChildren(QTabBar) if bar.isVisible() and bar not in passed]:
            others = [each for each in root.findChildren(QTabBar) if each.isVisible()]
            first = bar.currentIndex()
            for tab in range(bar.count()):
                if tab != first and bar.isTabVisible(tab):
                    bar.setCurrentIndex(tab)
                    self.walk(root, [*passed, *others])
            bar.setCurrentIndex(first)

    def pages(self, *keys):
        for key in keys or PAGES:
            self.walk(self.desk.page(key))
        self.look(self.desk.window)

    def press(self, text):
        next(
            one for one in self.desk.window.findChildren(QAbstractButton) if one.isVisible() and one.text() == text
        ).click()
        self.desk.settle()

    def read_report(self, path):
        write_report(self.desk.project, path, "zh")
        page = path.read_text(encoding="utf-8")
        self.seen.update(re.findall(r">([^<>]+)<", page[page.index("<body") :]))

    def english(self):
        """The texts with a word in plain Latin letters that is no universal name, font or folder."""
        texts = {text for text in self.seen - set(QFontDatabase.families()) if self.folder not in text}
        plain = {html.unescape(re.sub(r"</?\w+>", " ", SETTING_KEY.sub("", text))) for text in texts}
        return sorted(text for text in plain if set(re.findall(r"[A-Za-z]{2,}", text)) - UNIVERSAL)


@pytest.fixture
def tour(desk, monkeypatch, tmp_path):
    monkeypatch.setattr(language, "set_translator", lambda given: set_translator(lambda text: widened(given(text))))
    choose_chinese(desk)
    yield Tour(desk, monkeypatch, tmp_path.name)
    monkeypatch.setattr(language, "set_translator", set_translator)


@pytest.fixture
def opened(desk, make_table, tmp_path):
    """Shows a table on the import screen. Strength follows the inputs, and has a season of six rows."""
    random = np.random.default_rng(4)
    cement, water, slag = random.uniform(1, 9, (3, 48)).round(1)
    strength = (20 + 3 * cement - water + 4 * np.sin(np.arange(48) * np.pi / 3)).round(1)
    slag[5] = np.nan
    columns = {"水泥": cement, "用水量": water, "矿渣": slag, "产地": ["甲厂", "乙厂"] * 24}
    grades = ["合格" if value > 30 else "不合格" for value in strength]
    write_table(make_table(**columns, 等级=grades, 抗压强度=strength), tmp_path / "配合比.csv")
    desk.window.files.open_path(tmp_path / "配合比.csv")
    desk.settle()


def begin(tour, task, **settings):
    desk = tour.desk
    tour.press(tr("Open without training"))
    target, other = ("等级", "抗压强度") if task == "classification" else ("抗压强度", "等级")
    desk.document.edit(
        "",
        roles=desk.project.roles.assign("ignored", other).assign("target", target),
        settings=desk.project.settings.changed(task=task, **SMALL | settings),
    )


@pytest.mark.parametrize("task", choices_of(Settings.model_fields["task"]))
def test_every_page_and_tab_is_in_chinese(tour, opened, task, tmp_path):
    begin(tour, task)
    assert tour.desk.train()
    tour.pages()
    tour.read_report(tmp_path / "报告.html")
    assert {"训练", "抗压强度"} <= tour.seen
    assert tour.english() == []


def test_what_the_buttons_bring_is_in_chinese(tour, opened):
    desk = tour.desk
    begin(tour, "regression", init="ga", generations=2)
    desk.train()
    desk.page("results")
    tour.press(tr("Check this network"))
    QGuiApplication.clipboard().setText("水泥\t用水量\t矿渣\t产地\n5\t4\t30\t丙厂\n")
    desk.page("predict")
    tour.press(tr("Paste"))
    tour.pages("training", "results", "predict")
    desk.document.edit("", constraints=Constraints(goals=(Goal("抗压强度", "maximize"),)))
    page = desk.page("optimize")
    tour.press(tr("Find recipes"))
    page.experiments.propose()
    tour.pages("optimize")
    page = desk.page("compare")
    page.methods._make_study = lambda *asked: MethodComparison(*asked, ["bp", "ga", "restarts", "linear"], 1)
    for study in (page.sweep, page.algorithms, page.methods):
        study.start()
        desk.settle()
    tour.pages("compare")
    assert desk.project.recipes and desk.project.experiments and page.methods.result
    assert tour.english() == []


def test_the_screens_and_dialogs_around_the_pages_are_in_chinese(tour, opened):
    desk = tour.desk
    tour.walk(desk.window)
    begin(tour, "regression")
    tour.press(tr("More settings"))
    tour.pages()
    desk.train()
    chart = next(chart for chart in desk.page("results").findChildren(Chart) if chart.isVisible())
    for dialog in (
        FigureDialog(desk.window, desk.document.jobs, chart.drawing),
        ModelDialog(desk.document, desk.window),
        LimitsDialog(desk.document, "抗压强度", desk.window),
    ):
        dialog.show()
        tour.walk(dialog)
        dialog.close()
    desk.window.show_start_page()
    tour.look(desk.window)
    assert tour.english() == []


def test_a_model_that_auto_trained_in_english_is_shown_in_chinese(tour, opened, tmp_path):
    desk = tour.desk
    begin(tour, "regression", algorithm="auto", effort="quick", workers=1)
    set_translator(str)
    name = desk.train().name
    choose_chinese(desk)
    tour.seen.clear()
    desk.page("results").verdict.toggle_reasons()
    tour.pages("training", "results")
    tour.read_report(tmp_path / "报告.html")
    tour.seen = {text.replace(name, "") for text in tour.seen}  # a run's name is the user's own text
    assert tour.english() == []


def test_the_lesson_is_in_chinese(tour, opened):
    begin(tour, "regression")
    page = tour.desk.page("training")
    tour.press(tr("Step by step"))
    for _ in STAGE_NAMES:
        tour.press(tr("Next step"))
        tour.look(page)
    tour.walk(page)
    assert tour.english() == []


def test_the_exported_model_speaks_chinese(desk, tmp_path):
    choose_chinese(desk)
    desk.open_sample("xor", task="classification", class_coding="binary", hidden=4)
    context = export_context(desk.train(), "异或")
    export_model(context, tmp_path / "model.xlsx")
    export_model(context, tmp_path / "model.py")
    assert CalamineWorkbook.from_path(tmp_path / "model.xlsx").sheet_names[0] == "计算器"
    program = runpy.run_path(str(tmp_path / "model.py"))
    assert "结论" in (tmp_path / "model.py").read_text(encoding="utf-8")
    assert program["predict"]([[0, 1], [1, 1]]) == [["1"], ["0"]]


def test_the_tour_notices_english(tour):
    tour.desk.window.announce("Not from the catalogue")
    tour.look(tour.desk.window)
    assert tour.english() == ["Not from the catalogue"]


def test_the_manual_lists_its_pages_in_chinese(desk):
    choose_chinese(desk)
    manual = Manual(desk.window)
    assert re.fullmatch(r"[\u4e00-\u9fff]+", manual.contents.item(0).text())
    assert manual.browser.toPlainText().startswith("寻找配方")

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QListWidget

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.data.edits import renamed
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.data.writing import write_table
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.pages.optimize.page import OptimizePage
from bpdesk.gui.widgets.readouts import needed_width
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project


@pytest.fixture
def opened(desk, make_table, train):
    """y = 3a + b, and 5 more from supplier Q; z = a - b."""

    def open_project(table=None, *targets, **settings):
        a, b = np.random.default_rng(0).uniform(0, 10, (2, 60)).round(2)
        columns = {
            "a": a,
            "Size <2mm": b,
            "supplier": list("PQ") * 30,
            "y": 3 * a + b + np.tile([0, 5], 30),
            "z": a - b,
        }
        run = train(table or make_table(**columns), *targets or "yz", **{"hidden": ()} | settings)
        desk.open(Project("test", run.table, run.roles, run.settings).with_run(run))

    return open_project


def spot(chart, panel, x, y):
    chart.grab()
    return QPoint(*(round(float(pixel)) for pixel in chart.painted.planes[panel].pixels(x, y)))


def click(desk, chart, panel, x, y):
    desk.qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=spot(chart, panel, x, y))
    desk.settle()


def type_into(desk, view, row, column, text):
    view.setFocus()
    view.setCurrentIndex(QModelIndex())
    view.setCurrentIndex(view.model().index(row, column))
    editor = view.indexWidget(view.currentIndex())
    editor.selectAll()
    desk.qtbot.keyClicks(editor, text)
    desk.qtbot.keyClick(editor, Qt.Key.Key_Return)
    desk.settle()


def press(desk, button):
    button.click()
    desk.settle()


def tick(monkeypatch, *names):
    def answer(dialog):
        listed = dialog.findChild(QListWidget)
        for item in map(listed.item, range(listed.count())):
            item.setCheckState(Qt.CheckState.Checked if item.text() in names else Qt.CheckState.Unchecked)
        return 1

    monkeypatch.setattr(QDialog, "exec", answer)


def test_dragging_and_typing_move_the_case_and_say_when_it_leaves_the_data(desk, opened):
    opened()
    page = desk.page("explore")
    profiler, verdict = page.profiler, desk.project.run.verdict
    assert page.verdict.text().startswith(str(verdict.caveats[0]))  # z is an exact sum
    click(desk, profiler.chart, 3, 8, 0)
    a, b, supplier = page.case.point
    assert a == pytest.approx(8, abs=0.06)
    assert float(profiler.readouts.readouts[0].value) == pytest.approx(3 * a + b + 5 * supplier, abs=0.02)
    click(desk, profiler.chart, 2, 1, 20)
    assert profiler.fields[2].editor.currentText() == "Q"
    assert profiler.readouts.readouts[-1].value == "within the data"
    for text, expected in (("much", a), ("25", 25)):
        editor = profiler.fields[0].editor
        editor.selectAll()
        desk.qtbot.keyClicks(editor, text)
        desk.qtbot.keyClick(editor, Qt.Key.Key_Return)
        assert page.case.point[0] == expected
    assert profiler.readouts.readouts[-1].value == "outside the data"


def test_a_declared_mixture_keeps_its_sum(desk, opened, monkeypatch):
    opened()
    page = desk.page("explore")
    tick(monkeypatch, "a", "Size <2mm")
    page.mixture.menu().actions()[-1].trigger()
    desk.settle()
    total = page.case.point[:2].sum()
    click(desk, page.profiler.chart, 0, 2, 20)
    assert page.case.point[:2] == pytest.approx([2, total - 2], abs=0.06)
    assert desk.project.constraints.mixtures == (("a", "Size <2mm"),)


def test_the_other_views_and_their_links(desk, opened):
    opened(hidden=2)
    page = desk.page("explore")
    page.show_view(page.importance)
    for method in ("olden", "permutation"):
        page.importance.method.set_value(method)
        page.importance.method.activated.emit(0)
        desk.settle()
        assert page.importance.result[0].method == method
    assert page.importance.chart.drawing.panels[0].y.categories[0] == "a"
    page.show_view(page.interactions)
    desk.settle()
    pair = page.interactions.result.strongest(0)[1][0]
    page.interactions.chart.pressed.emit(0, 0, 1.2)
    desk.settle()
    assert page.map.isVisible() and (page.map.across.value, page.map.up.value) == pair
    page.map.choose(0, 1, 0)
    desk.settle()
    click(desk, page.map.chart, 0, *page.context.sample[7, :2])
    assert (page.row.value(), desk.document.picked_row) == (8, 7)
    page.show_view(page.contributions)
    desk.settle()
    assert page.contributions.result.predicted == pytest.approx(desk.project.run.predicted[7])


def test_the_form_finds_recipes_that_are_saved_and_survive_a_renaming(desk, opened, monkeypatch, tmp_path):
    opened()
    page = desk.page("optimize")
    press(desk, page.find_button)
    assert "nothing to optimize" in page.problem.text()
    page.goals.set_aim("y", "maximize")
    type_into(desk, page.inputs.table, 0, 2, "lots")
    assert "“lots”" in page.inputs.problem.text()
    type_into(desk, page.inputs.table, 0, 2, "6.5")
    for row, column in ((0, 5), (2, 1)):
        tick(monkeypatch, "P")
        page.inputs.table.clicked.emit(page.inputs.table.form.index(row, column))
    page.rules.text.setPlainText("a + size <2mm = 9")
    press(desk, page.find_button)
    recipes = desk.project.recipes
    assert page.recipes.isVisible() and recipes.prediction.raw[0].tolist() == [6, 3, 0]
    assert page.recipes.view.table["Recipe 1"].text(0) == "▲ 6"
    press(desk, page.recipes.explore)
    assert desk.page("explore").case.point.tolist() == [6, 3, 0]

    TableEditor(desk.document, page).change("Rename", lambda table, roles: renamed(table, roles, "a", "sand"))
    desk.settle()
    save_project(desk.project, tmp_path / "kept.bpdesk")
    desk.open(load_project(tmp_path / "kept.bpdesk"))
    page = desk.page("optimize")
    assert page.recipes.isVisible() and not page.recipes.outdated.text()
    desk.train()
    page = desk.page("optimize")
    assert page.form.isVisible() and page.rules.text.toPlainText() == "sand + size <2mm = 9"
    press(desk, page.find_button)
    assert desk.project.recipes.prediction.raw[0].tolist() == [6, 3, 0]
    page.rules.chance.setValue(60)
    assert page.recipes.outdated.text()
    desk.document.undo_stack.undo()
    assert page.rules.chance.value() == 80 and not page.recipes.outdated.text()


def test_a_point_on_the_trade_off_opens_in_the_profiler(desk, opened):
    opened()
    desk.document.edit("Goals", constraints=Constraints((Goal("y", "maximize"), Goal("z", "minimize")), count=1))
    page = desk.page("optimize")
    press(desk, page.find_button)
    page.show_view(page.trade_off)
    desk.settle()
    front = page.trade_off.front
    click(desk, page.trade_off.chart, 0, *front.values[9])
    assert desk.window.workbench.current_page == "explore"
    assert desk.page("explore").case.point.tolist() == front.recipes.prediction.raw[9].tolist()


def test_without_a_signal_measurements_lead_and_results_join_the_data(desk, opened, make_table, tmp_path):
    a, b, y = np.random.default_rng(0).uniform(0, 10, (3, 30)).round(1)
    opened(make_table(a=a, b=b, y=y), "y", algorithm="auto", effort="quick")
    page = desk.page("optimize")
    page.goals.set_aim("y", "maximize")
    press(desk, page.find_button)
    assert page.measured.isVisible() and "No reliable relationship" in page.measured.caution.text()
    assert page.measured.best.table["row"].values == y.argmax() + 1
    assert page.measured.next.table.rows == 5 and len(page.measured.chart.drawing.panels) == 2
    lab = page.experiments
    page.show_view(lab)
    type_into(desk, lab.view, 1, 2, "7.25")
    lab.propose()
    desk.settle()
    assert "First add" in lab.problem.text()
    press(desk, lab.join)
    assert desk.project.table["y"].values[30:].tolist() == [7.25] and lab.view.table.rows == 4
    filled = lab.view.table.with_column(replace(lab.view.table["y"], values=np.arange(4.0)))
    write_table(filled, tmp_path / "lab.xlsx")
    lab.open(tmp_path / "lab.xlsx")
    desk.settle()
    assert (desk.project.table.rows, desk.project.experiments) == (35, None)
    desk.document.undo_stack.undo()
    assert desk.project.table.rows == 31 and lab.view.table.rows == 4


def test_the_least_cement_for_strength_and_slump(desk, opened, shared_data):
    table = read_table(shared_data / "clean" / "concrete_slump.csv")
    opened(table, *table.names[-3:], algorithm="auto", effort="quick")
    page = desk.page("optimize")
    desk.qtbot.keyClicks(page.goals.goal_box, "cement_kg_m3")
    desk.qtbot.keyClick(page.goals.goal_box, Qt.Key.Key_Return)
    type_into(desk, page.goals.table, 0, 4, "18")
    type_into(desk, page.goals.table, 2, 4, "35")
    press(desk, page.find_button)
    found, measured = desk.project.recipes.table(), (table["slump_cm"].values >= 18) & (table.columns[-1].values >= 35)
    assert found["cement_kg_m3"].values[0] <= table["cement_kg_m3"].values[measured].min()
    assert (found["slump_cm_predicted"].values >= 18).all() and (found["strength_28d_MPa_predicted"].values >= 35).all()
    assert "slump_cm" in page.verdict.text()


def test_hundreds_of_inputs_are_paged_by_importance(desk, opened, make_table):
    values = np.random.default_rng(0).normal(size=(120, 300))
    opened(make_table(**{f"x{i}": column for i, column in enumerate(values)}, y=values[77]), "y", max_epochs=3)
    profiler = desk.page("explore").profiler
    QApplication.processEvents()
    assert next(iter(profiler.fields)) == 77 and len(profiler.fields) == 8
    press(desk, profiler.input_pages.forward)
    assert 77 not in profiler.fields


def test_find_recipes_waits_for_the_page_and_offers_the_obvious_aims(desk, opened):
    opened(None, "y")
    desk.window.document.page_requested.emit("optimize", None)
    desk.window.findChild(OptimizePage).find_recipes()
    desk.settle()
    page = desk.window.findChild(OptimizePage)
    press(desk, page.find_button)
    press(desk, next(link for link in page.problem.findChildren(QAbstractButton) if link.text() == "Maximise"))
    assert desk.project.recipes.constraints.goals == (Goal("y", "maximize"),)


def test_enter_moves_down_the_column_of_results(desk, opened):
    opened(None, "y")
    page = desk.page("optimize")
    page.show_view(page.experiments)
    page.experiments.propose()
    desk.settle()
    view = page.experiments.view
    type_into(desk, view, 0, view.table.names.index("y"), "39")
    desk.qtbot.keyClicks(editor := view.indexWidget(view.currentIndex()), "35")
    desk.qtbot.keyClick(editor, Qt.Key.Key_Return)
    desk.settle()
    assert desk.project.experiments["y"].values[:2].tolist() == [39, 35]


def test_a_named_cost_is_added_edited_renamed_deleted_and_undone(desk, opened):
    opened()
    page = desk.page("optimize")
    goals, rules = page.goals, page.rules
    goals.add("cost = 2 * a + bad")
    assert "“bad” is not known" in goals.problem.text() and not desk.project.constraints.rules
    goals.add("2 * a + 1")
    goals.edit_formula("2 * a + 1")
    assert desk.project.constraints == Constraints((Goal("cost", "minimize"),), rules=("cost = 2 * a + 1",))
    desk.qtbot.keyClick(rules.text, Qt.Key.Key_Return)
    desk.qtbot.keyClicks(rules.text, "cost^2 >= 25 + oops")
    rules.finish_typing()
    assert [mark.cursor.selectedText() for mark in rules.text.extraSelections()] == ["cost = ", "oops"]
    assert "“oops”" in rules.problem.text() and "cost" in rules.text.completer.model().stringList()
    for name in ("cost", "", "price"):
        rules.text.setPlainText(f"{name} = 2 * a + 1\n\ncost^2 >= 25")
        rules.finish_typing()
    assert rules.text.toPlainText() == "price = 2 * a + 1\n\nprice^2 >= 25" and not rules.problem.text()
    assert goals.names[-1] == "price" and "cost" not in goals.names
    press(desk, page.find_button)
    assert desk.project.recipes.table()["price"].values[0] == pytest.approx(5)
    goals.remove("price")
    assert "price" not in goals.names and "“price” is not known" in rules.problem.text()
    desk.document.undo_stack.undo()
    assert desk.project.constraints.goal("price").aim == "minimize" and not rules.problem.text()


def test_the_profiler_says_when_a_value_is_held_at_its_limit(desk, opened, make_table):
    a = np.linspace(0, 2, 30)
    roles = Roles({"a": "input", "y": "target"}, bounds={"y": (None, 1.5)})
    opened(make_table(a=a, y=a), "y", roles=roles)
    profiler = desk.page("explore").profiler
    for value, standing in ((1.7, "clipped at a limit"), (1.0, "within the data")):
        profiler.moved.emit(np.array([value]))
        desk.settle()
        assert profiler.readouts.readouts[-1].value == standing
        assert ("clipped at its limit of 1.5" in profiler.status.text()) == (value > 1.5)


def test_tiny_intervals_and_long_headings_are_shown_whole(desk, opened, make_table):
    random = np.random.default_rng(0)
    inputs = {f"Sodium silicate {letter} (kg/m3)": random.uniform(size=60) for letter in "ABCDEF"}
    targets = {name: 1e-13 * (sum(inputs.values()) + random.normal(0, 0.3, 60)) for name in ("k (m/s)", "D (m2/s)")}
    opened(make_table(**inputs, **targets), *targets)
    strip = desk.page("explore").profiler.readouts
    assert strip.readouts[0].remark.count("e-13") == 2
    assert all(needed_width(each) <= width for each, width in zip(strip.readouts, strip.widths(), strict=True))
    page = desk.page("optimize")
    page.show_view(page.experiments)
    page.experiments.propose()
    desk.settle()
    view = page.experiments.view
    assert view.model().headerData(0, Qt.Orientation.Horizontal) == "Sodium silicate A\n(kg/m3)"
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance("Sodium silicate A")
    assert view.horizontalHeader().textElideMode() == Qt.TextElideMode.ElideNone

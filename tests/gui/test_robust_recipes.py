import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QInputDialog, QPushButton

from bpdesk.analysis.constraints import Constraints, Goal, Tolerance
from bpdesk.gui.widgets.folding_tabs import FoldingTabs
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project
from bpdesk.report.uses import recipes_found

COST = " + ".join(f"{price} * {name}" for price, name in zip((3.125, 1.25, 2.5) * 2, "abcabc", strict=True))


@pytest.fixture
def page(desk, make_table, train):
    random = np.random.default_rng(0)
    a, b, c = random.multinomial(1000, random.dirichlet([1, 1, 1], 60)).T / 10
    run = train(make_table(a=a, b=b, c=c, y=a + 0.3 * c + random.normal(0, 0.5, 60)), "y", hidden=())
    constraints = Constraints((Goal(COST, "minimize"), Goal("y", low=40)), count=2)
    desk.open(Project("test", run.table, run.roles, run.settings, constraints=constraints).with_run(run))
    return desk.page("optimize")


def find(desk, page):
    page.find_button.click()
    desk.settle()


def test_a_tolerance_is_typed_and_shows_in_the_spread_and_the_window(desk, page):
    form = page.inputs.table.form
    form.setData(form.index(0, 6), "a lot")
    assert "2%" in page.inputs.problem.text()
    form.setData(form.index(0, 6), "10 %")
    assert desk.project.constraints.tolerances == (Tolerance("a", 10, percent=True),)
    find(desk, page)
    view = page.recipes.view
    assert all(view.columnWidth(at) >= view.sizeHintForColumn(at) for at in range(1, len(view.table.columns)))
    view.setCurrentIndex(view.model().index(0, 2))
    page.show_view(page.robustness)
    desk.settle()
    assert (
        page.robustness.recipe.value == 1
        and "lowers this probability most is a ± 10%" in page.robustness.summary.text()
    )
    assert f"is {desk.project.recipes.chance[1]:.0%}." in page.robustness.summary.text()
    window = page.good_window
    page.show_view(window)
    desk.settle()
    window.chart.grab()
    plane = window.chart.painted.planes[0]
    readings = window.chart.drawing.panels[0].marks[1].hit_test(plane, QPointF(*plane.pixels(0.37, 0.05))).readings
    assert window.third.value == 2 and float(readings[0].value) == pytest.approx(60, abs=3)
    window.third.set_value(-1)
    window.third.activated.emit(0)
    desk.settle()
    assert window.chart.drawing.panels[0].x.label == "a"
    window.up.set_value(0)
    window.up.activated.emit(0)
    desk.settle()
    assert "two different numeric inputs" in window.chart.drawing.empty
    report = " ".join(getattr(block, "text", "") for block in recipes_found(desk.project, page.context))
    assert "lowers this probability most is a ± 10%" in report and "Operating window" in report


def test_sets_are_made_switched_saved_and_undone(desk, page, monkeypatch, tmp_path):
    find(desk, page)
    first = desk.project.recipes
    typed = iter([("first set", True), ("R&D", True)])
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: next(typed))
    page.sets.choices.aboutToShow.emit()
    page.sets.choices.actions()[-3].trigger()
    page.goals.table.form.setData(page.goals.table.form.index(0, 4), "60")
    assert page.form.isVisible() and page.sets.text() == "R&&D" and desk.project.recipes is None
    page.sets.switch("First set")
    assert desk.project.recipes is first and not page.recipes.outdated.text()
    save_project(desk.project, tmp_path / "sets.bpdesk")
    assert load_project(tmp_path / "sets.bpdesk").sets.switched("R&D").constraints.goal("y").low == 60
    desk.document.undo_stack.undo()
    assert desk.project.constraints.name == "R&D"


def test_limits_steps_and_tolerances_are_read_in_their_columns_units(desk, make_table, train):
    a, b = np.random.default_rng(0).uniform(10, 40, (2, 40))
    table = make_table(**{"ash (%)": a, "depth (mm)": b, "yield": a + b, "load (MPa)": 20 * a - b})
    run = train(table, "yield", "load (MPa)", hidden=())
    desk.open(Project("test", run.table, run.roles, run.settings).with_run(run))
    page = desk.page("optimize")
    goals, inputs = page.goals.table.form, page.inputs.table.form
    for form, row, column, text in (goals, 0, 4, "60%"), (goals, 1, 5, "0.5 GPa"), (inputs, 1, 4, "0.2 cm"):
        form.setData(form.index(row, column), text)
    goals.setData(goals.index(1, 5), "3 kg")
    asked = desk.project.constraints
    assert (asked.goal("yield").low, asked.goal("load (MPa)").high) == (60, 500)
    assert asked.input_range("depth (mm)").step == 2 and "3 kg" in page.goals.problem.text()
    inputs.setData(inputs.index(0, 6), "2%")
    page.inputs.problem.findChild(QPushButton).click()
    assert desk.project.constraints.tolerances == (Tolerance("ash (%)", 2),)


def test_tabs_that_would_be_cut_become_a_list(desk, page):
    folding = page.findChild(FoldingTabs)
    folding.setFixedWidth(page.tabs.sizeHint().width() - 1)
    assert folding.chooser.isVisible() and not page.tabs.isVisible()
    folding.chooser.activated.emit(folding.chooser.findText("Next experiments"))
    assert page.experiments.isVisible() and folding.chooser.currentText() == "Next experiments"
    folding.setFixedWidth(page.tabs.sizeHint().width())
    assert page.tabs.isVisible() and not folding.chooser.isVisible()


def test_a_lone_recipe_stays_beside_its_labels(desk, page):
    page.goals.set_constraints(desk.project.constraints.with_goal("y", low=4000))
    find(desk, page)
    view = page.recipes.view
    assert len(desk.project.recipes) == 1 and view.columnWidth(1) < view.viewport().width() / 3

"""The pages that a campaign passes through, at 1366x768."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QScrollArea

from bpdesk.analysis.constraints import Constraints, Goal, InputRange, Tolerance
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.plan import make_plan
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import write_table
from bpdesk.project.campaign import planned_project, round_sheet, run_log


@pytest.fixture
def campaign(desk):
    plan = make_plan([Factor("a", 0, 10), Factor("b", 0, 10)], [Goal("y", "maximize"), Goal("z", "minimize")], runs=20)
    project = planned_project(plan)
    table = measured(project.table["a"].values, project.table["b"].values)
    table = Table(
        tuple(replace(each, unit=unit) for each, unit in zip(table.columns, ("kg", "h", "MPa", "mm"), strict=True))
    )
    desk.open(replace(project, table=table))
    desk.change(algorithm="lm", hidden=(), workers=1)
    assert desk.train()
    return desk


def measured(a, b):
    noise = np.random.default_rng(0).normal(0, 1.5, (2, len(a)))
    values = a, b, 2 * a + b + noise[0], a + 2 * b + noise[1]
    return Table(tuple(Column(name, "number", each.round(2)) for name, each in zip("abyz", values, strict=True)))


def test_rows_added_on_predict_are_a_round_and_a_waiting_sheet_keeps_its_numbers(campaign, tmp_path):
    campaign.page("optimize").experiments.propose()
    campaign.settle()
    numbers = round_sheet(campaign.project).columns[0].values
    new = measured(*np.random.default_rng(1).uniform(1, 9, (2, 10)).round(2))
    promised = campaign.project.predict(new).outputs[:, 0]
    write_table(new, tmp_path / "new.csv")
    rows = campaign.page("predict").rows
    rows.open(tmp_path / "new.csv")
    campaign.settle()
    rows.add_button.click()
    campaign.settle()
    log = run_log(campaign.project)
    assert log["round"].values.tolist() == [0] * 20 + [1] * 10
    assert log["y_predicted"].values[20:] == pytest.approx(promised)
    assert round_sheet(campaign.project).columns[0].values.tolist() == numbers.tolist()
    campaign.document.undo_stack.undo()
    assert (campaign.project.table.rows, len(campaign.project.batches)) == (20, 1)


def test_every_chart_of_optimize_names_the_units(campaign):
    page = campaign.page("optimize")
    page.find_button.click()
    campaign.settle()
    for view in (page.trade_off, page.measured, page.robustness, page.good_window):
        page.show_view(view)
        campaign.settle()
        panel = view.chart.drawing.panels[0]
        assert {panel.x.label, panel.y.label} - {""} <= {"a (kg)", "b (h)", "y (MPa)", "z (mm)"}


def test_nothing_is_cut_off(campaign):
    window = campaign.window
    campaign.change(seed=123456789)
    campaign.train()
    runs = window.workbench.panel.runs.view
    assert runs.columnWidth(0) >= runs.sizeHintForColumn(0) and runs.header().length() <= runs.viewport().width()
    size = campaign.page("data").findings.table_size
    assert size.text() == "20 rows × 4 columns"
    tabs = campaign.page("optimize").tabs
    assert tabs.width() >= tabs.sizeHint().width()
    window.show_start_page()
    campaign.settle()
    assert window.start_page.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_ranges_do_not_crowd_the_tolerances_out_of_what_was_sought():
    ranges = tuple(InputRange(name, 0, 5) for name in "abcdefghij")
    text = str(Constraints((Goal("y", low=3),), ranges, tolerances=(Tolerance("a", 2),)).describe())
    assert text.startswith("y ≥ 3, a ± 2, 0 ≤ a ≤ 5")

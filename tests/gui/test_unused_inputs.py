import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.project.project import Project
from bpdesk.report.writing import write_report


@pytest.mark.parametrize(
    ("task", "dropped"), [("regression", ["fixed"]), ("forecast", ["fixed", "stops"]), ("compression", ["site"])]
)
def test_a_dropped_input_is_not_shown_as_an_input(desk, make_table, tmp_path, task, dropped):
    heat, stops = np.random.default_rng(0).normal(size=(2, 40))
    stops[25:] = np.nan
    table = make_table(heat=heat, fixed=[5] * 40, stops=stops, site=["A", "B"] * 20, y=heat + np.arange(40) / 9)
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    desk.open(Project("p", table, roles, Settings().changed(task=task, algorithm="lm", hidden=2, max_epochs=2)))
    listed = desk.window.workbench.panel.roles.model()

    def unused():
        return [name for row, name in enumerate(table.names) if listed.index(row, 1).data() == "Not used ▾"]

    assert unused() == []
    desk.train()
    assert unused() == [name for name, role in desk.page("data").view.header.roles.items() if role == "unused"]
    assert unused() == dropped
    write_report(desk.project, tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count(">Not used<") == len(dropped)
    desk.document.edit("", table=table.with_column(make_table(fixed=heat**2)["fixed"]))
    assert unused() == []

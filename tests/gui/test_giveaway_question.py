import numpy as np
import pytest

from bpdesk.data.reading import ReadOptions, as_table
from bpdesk.gui.giveaway_question import GiveawayQuestion
from bpdesk.project.starting import new_project


@pytest.fixture
def asked(desk):
    """asked() presses Train on a table with a giveaway, and gives the question that is on show, if any."""
    before, heat, after = np.random.default_rng(0).uniform([[900], [20], [100]], [[2000], [40], [600]], (3, 40)).round()
    table = as_table({"before": before, "heat": heat, "removal": (100 - 100 * after / before).round(2), "y": after})
    desk.open(new_project(table, None, ReadOptions()))
    desk.change(algorithm="lm", hidden=2, max_epochs=3)

    def press():
        desk.train()
        return next((box for box in desk.window.findChildren(GiveawayQuestion) if box.isVisible()), None)

    return press


def test_cancel_trains_nothing_and_leaving_out_can_be_undone(desk, asked):
    asked().reject()
    desk.settle()
    assert not desk.project.runs
    asked().leave_out.click()
    desk.settle()
    assert desk.project.run.roles.inputs == ("before", "heat")
    desk.document.undo_stack.undo()
    assert "removal" in desk.project.roles.inputs


def test_a_giveaway_that_is_known_beforehand_is_asked_about_once(desk, asked):
    asked().train_anyway.click()
    desk.settle()
    assert asked() is None
    desk.open(desk.project)
    assert asked() is None and len(desk.project.runs) == 3


def test_a_study_asks_too_and_goes_on_without_the_giveaway(desk, asked):
    view = desk.page("compare").sweep
    view.start()
    desk.settle()
    assert view.result is None
    view.findChild(GiveawayQuestion).leave_out.click()
    desk.settle()
    assert view.result and desk.project.roles.inputs == ("before", "heat")

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.gui.panel.limits_dialog import LimitsDialog
from bpdesk.project.project import Project


@pytest.mark.parametrize("shrinking", [True, False])
def test_the_dialog_proposes_the_limits_that_training_finds(desk, make_table, shrinking):
    x, noise = np.random.default_rng(0).uniform([1, -0.2], [10, 0.2], (300, 2)).T
    table = make_table(x=x, y=x + noise * (x if shrinking else 3))
    desk.open(Project("p", table, Roles({"x": "input", "y": "target"}), Settings(algorithm="lm", max_epochs=2)))
    dialog = LimitsDialog(desk.document, "y", desk.window)
    desk.settle()
    assert [box.text() for box in dialog.boxes] == ["0" if shrinking else "", ""]
    assert desk.train().model.bounds == ((0 if shrinking else None, None),)

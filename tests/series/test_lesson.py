import math
from dataclasses import replace

import numpy as np
import pytest

from bpdesk.charts.landscape import landscape
from bpdesk.core.errors import BpdeskError
from bpdesk.engine.rows import Rows
from bpdesk.lesson.lesson import Stage, start_lesson
from bpdesk.lesson.working import deltas, working
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.samples import open_sample


def lesson_on(sample, **settings):
    project = open_sample(sample)
    return start_lesson(project.table, project.roles, project.settings.changed(**settings))


def logsig(x):
    return 1 / (1 + math.exp(-x))


@pytest.fixture
def lesson():
    """A 2-2-2 network with known weights, and one row: x = (0.05, 0.1), d = (0.01, 0.99)."""
    started = lesson_on("xor", task="classification", class_coding="binary", learning_rate=0.5, momentum=0)
    hidden, output = started.before.layers()
    hidden[0], output[0] = [[0.15, 0.25], [0.2, 0.3], [0.35, 0.35]], [[0.4, 0.5], [0.45, 0.55], [0.6, 0.6]]
    return replace(started, rows=Rows(np.array([[0.05, 0.1]]), np.array([[0.01, 0.99]])))


def test_the_eight_steps_agree_with_a_hand_calculation(lesson):
    net_h = [0.15 * 0.05 + 0.2 * 0.1 + 0.35, 0.25 * 0.05 + 0.3 * 0.1 + 0.35]
    h = [logsig(net) for net in net_h]
    y = [logsig(0.4 * h[0] + 0.45 * h[1] + 0.6), logsig(0.5 * h[0] + 0.55 * h[1] + 0.6)]
    delta_y = [(d - out) * out * (1 - out) for d, out in zip((0.01, 0.99), y, strict=True)]
    delta_h = (delta_y[0] * 0.4 + delta_y[1] * 0.5) * h[0] * (1 - h[0])
    assert lesson.step.net_inputs[0] == pytest.approx(net_h)
    assert lesson.step.outputs[1] == pytest.approx(y)
    assert lesson.step.error == pytest.approx(((0.01 - y[0]) ** 2 + (0.99 - y[1]) ** 2) / 2)
    assert deltas(lesson)[1] == pytest.approx(delta_y)
    assert deltas(lesson)[0][0] == pytest.approx(delta_h)
    hidden, output = lesson.at(Stage.OUTPUT_WEIGHTS).stack.layers()
    assert (hidden[0, 0, 0], output[0, 0, 0]) == pytest.approx((0.15, 0.4 + 0.5 * delta_y[0] * h[0]))
    assert lesson.at(Stage.HIDDEN_WEIGHTS).stack.layers()[0][0, 0, 0] == pytest.approx(0.15 + 0.5 * delta_h * 0.05)


def test_the_working_shows_those_numbers(lesson):
    def line(stage, index):
        return working(lesson.at(stage)).lines[index].text

    assert line(Stage.FORWARD, 0) == "net = 0.15 × 0.05 + 0.2 × 0.1 − (−0.35) = 0.3775\ny = logsig(0.3775) = 0.5933"
    assert line(Stage.OUTPUT_DELTAS, 1) == "δ = (0.01 − 0.7514) × 0.7514 × (1 − 0.7514) = −0.1385"
    assert line(Stage.HIDDEN_DELTAS, 0) == "δ = ((−0.1385) × 0.4 + 0.0381 × 0.5) × 0.5933 × (1 − 0.5933) = −0.008771"
    assert line(Stage.OUTPUT_WEIGHTS, 0) == "Δw = 0.5 × (−0.1385) × 0.5933 = −0.04108\nw: 0.4 → 0.3589"
    assert line(Stage.OUTPUT_WEIGHTS, 2) == "Δθ = −0.5 × (−0.1385) = 0.06925\nθ: −0.6 → −0.5308"


def test_the_weight_curve_has_the_slope_that_is_shown(lesson):
    curve = lesson.weight_curve(lesson.place_of(1, 0, 0))
    middle = len(curve.weights) // 2
    assert curve.errors[middle] == pytest.approx(curve.error)
    assert np.gradient(curve.errors, curve.weights)[middle] == pytest.approx(curve.slope, rel=1e-3)
    assert curve.after == pytest.approx(0.4 - 0.5 * curve.slope)
    assert curve.error_after < curve.error


@pytest.mark.parametrize(
    ("sample", "settings"), [("iris", {}), ("sine", {"algorithm": "auto"}), ("iris", {"hidden": 0})]
)
def test_every_stage_can_be_shown_and_epochs_lower_the_error(sample, settings):
    start = lesson = lesson_on(sample, **settings)
    for stage in [*Stage, Stage.DRAW]:
        assert lesson.stage == stage
        assert "nan" not in str(working(lesson).lines)
        lesson = lesson.following()
    later = start.epochs_finished(3)
    assert (later.epochs, later.stage) == (3, Stage.CHECK)
    assert later.error < start.error


def test_divergence_stops_it_and_other_tasks_are_refused():
    assert lesson_on("sine", algorithm="online", learning_rate=50).epochs_finished(5).stop_reason == "diverged"
    with pytest.raises(BpdeskError, match="number or a class"):
        lesson_on("airline")


@pytest.mark.parametrize(("hidden", "solved"), [(0, False), (2, True)])
def test_the_map_of_xor_needs_a_hidden_layer(hidden, solved):
    project = open_sample("xor")
    settings = project.settings.changed(hidden=hidden, max_epochs=1000)
    grid = landscape(start_training(project.table, project.roles, settings).finish().model())
    corners = grid.outputs[[0, 0, -1, -1], [0, -1, 0, -1], 0].round()
    assert (corners.tolist() == [0, 1, 1, 0]) == solved


def test_xor_is_2_2_1_and_the_walk_reaches_its_goal():
    lesson = lesson_on("xor")
    assert lesson.before.architecture.sizes == (2, 2, 1)
    assert lesson.epochs_finished(1000).stop_reason == "goal"

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from bpdesk.charts.theme import LIGHT
from bpdesk.charts.topology import Neuron, Topology, TopologyView, Weight
from bpdesk.engine.network import Architecture, Stack


def network(sizes, weights=None):
    architecture = Architecture(sizes, ("tanh",) * (len(sizes) - 1))
    weights = np.random.default_rng(0).normal(size=architecture.weight_count) if weights is None else weights
    stack = Stack(architecture, np.array([weights], float), np.ones(1))
    return Topology.of(stack, 0, [f"x{n}" for n in range(sizes[0])], [f"y{n}" for n in range(sizes[-1])])


def shown(driver, topology):
    view = TopologyView()
    view.show_topology(topology)
    return driver.show(view)


def arranged(view):
    view.grab()
    return view.drawing.arrange(view.painted.planes[0])


def along(view, layer, source, target, share=0.3):
    left, right = arranged(view)[0][layer : layer + 2]
    return QPointF(left.x, left.y[source]) * (1 - share) + QPointF(right.x, right.y[target]) * share


def test_a_weight_is_coloured_by_its_sign_and_as_thick_as_it_is_large(driver):
    view = shown(driver, network((2, 1), [4, -2, 0.5]))
    pixels, thickness = driver.pixels(view), []
    for source, is_blue in enumerate([True, False]):
        spot = along(view, 0, source, 0).toPoint()
        red, _, blue = pixels[spot.y(), spot.x()]
        assert (blue > red) == is_blue
        thickness.append((pixels[spot.y() - 8 : spot.y() + 9, spot.x()].min(axis=1) < 215).sum())
    assert thickness[0] > 1.4 * thickness[1] > 0
    assert len(driver.where(view, LIGHT.negative)[0])


def test_hovering_gives_weights_and_thresholds_and_a_click_names_the_weight(driver, qtbot):
    view = shown(driver, network((2, 1), [4, -2, 0.5]))
    hit = view.hit_at(along(view, 0, 1, 0))
    assert (hit.heading, hit.readings[0].value) == ("x1 → y0", "-2")
    threshold = view.hit_at(along(view, 0, 1, 0, share=1)).readings[0]
    assert (threshold.label, threshold.value) == ("Threshold", "-0.5")
    with qtbot.waitSignal(view.weight_clicked) as clicked:
        driver.click(view, along(view, 0, 1, 0))
    assert clicked.args == [Weight(0, 1, 0)]


def test_a_click_on_a_neuron_isolates_its_weights_through_new_frames(driver):
    view = shown(driver, network((3, 4, 4, 2)))
    neuron = along(view, 0, 0, 2, share=1)
    driver.click(view, neuron)
    view.show_topology(network((3, 4, 4, 2)))
    lines = arranged(view)[1]
    assert view.drawing.focus == Neuron(1, 2) and [len(each.values) for each in lines] == [3, 4, 0]
    assert sorted(lines[0].values) == sorted(view.drawing.layers[0][:-1, 2])
    driver.click(view, neuron)
    assert [len(each.values) for each in arranged(view)[1]] == [12, 16, 8]


def test_a_large_network_is_summarised_by_its_strongest_weights_until_zoomed(driver):
    topology = network((400, 256, 256, 10))
    topology.layers[1][200, 17] = -50
    view = shown(driver, topology)
    nodes, lines = arranged(view)
    assert max(len(each.y) for each in nodes) < 30 and sum(len(each.values) for each in lines) < 700
    assert [int((each.stops - each.starts).sum()) for each in nodes] == [400, 256, 256, 10]
    x1, y1, x2, y2 = lines[1].ends[lines[1].values.argmin()]
    assert view.hit_at(QPointF(0.6 * x1 + 0.4 * x2, 0.6 * y1 + 0.4 * y2)).key == Weight(1, 200, 17)
    driver.wheel(view, QPointF(nodes[1].x, nodes[1].y[5]), 12)
    nodes = arranged(view)[0]
    assert not nodes[1].bundled and nodes[1].within(view.painted.planes[0].rect).sum() > 5


@pytest.mark.parametrize("sizes", [(1, 1), (0, 3, 1), (3, *[2] * 20, 1), (2, 10_000, 1)])
def test_any_planned_shape_is_drawn_and_can_be_hovered(driver, sizes):
    names = ["a"] * sizes[0], ["b"] * sizes[-1]
    view = shown(driver, Topology("", Architecture(sizes, ("relu",) * (len(sizes) - 1)), *names))
    last = arranged(view)[0][-1]
    assert view.hit_at(QPointF(last.x, last.y[0])).heading == "b"
    assert view.hit_at(view.painted.planes[0].rect.topLeft()) is None


def test_the_many_neurons_of_one_column_are_bundled_under_its_name(driver):
    view = shown(driver, replace(network((90, 3, 1)), input_columns={0: "mix", 70: "age", 71: "site"}))
    inputs = arranged(view)[0][0]
    assert (inputs.stops - inputs.starts).tolist() == [70, 1, 19]
    assert view.hit_at(QPointF(inputs.x, inputs.y[2])).heading == "site"

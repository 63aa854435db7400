"""A stage of back-propagation on the topology, and the error against one weight."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF

from bpdesk.charts.base import Axis, Figure, Line, Mark, Panel, Points
from bpdesk.charts.base.drawing import Painted
from bpdesk.charts.base.painter import SMALL, Painter, text_width
from bpdesk.charts.model_topology import model_topology
from bpdesk.charts.topology import Neuron, Topology, Weight
from bpdesk.core.messages import format_number, tr
from bpdesk.lesson.lesson import Lesson, Stage
from bpdesk.lesson.working import deltas, number, weight_name

_MOST_WEIGHT_TAGS = 16


@dataclass(frozen=True, eq=False, kw_only=True)
class TaggedTopology(Topology):
    """`tags` are written under neurons or on weights, where there is room."""

    tags: tuple[tuple[Neuron | Weight, str], ...] = ()

    def paint(self, painter: Painter, rect: QRectF) -> Painted:
        painted = super().paint(painter, rect)
        nodes = self.nodes(painted.planes[0])
        taken: list[QRectF] = []
        for key, text in self.tags:
            near = nodes[key.layer]
            if isinstance(key, Neuron):
                roomy = not near.bundled and near.pitch >= near.height + 15
                spots = [(near.x, near.y[key.place] + near.height / 2 + 9)] if roomy else []
                if not roomy and not near.bundled and key.layer < len(nodes) - 1:
                    spots = [(near.x + near.width / 2 + text_width(text, SMALL) / 2 + 7, near.y[key.place])]
            else:
                far = nodes[key.layer + 1]
                start, stop = near.y[near.node_of(key.source)], far.y[far.node_of(key.target)]
                shares = (0.5, 0.36, 0.64, 0.25, 0.75)
                spots = [(near.x + share * (far.x - near.x), start + share * (stop - start)) for share in shares]
            width = text_width(text, SMALL) + 8
            boxes = (QRectF(x - width / 2, y - 7.5, width, 15) for x, y in spots)
            box = next((box for box in boxes if not any(map(box.intersects, taken))), None)
            if box is not None and rect.contains(box):
                taken.append(box)
                painter.box(box, "surface", "border", radius=4, opacity=0.94)
                painter.text(box.center().x(), box.center().y(), text, "accent", anchor=0.5, size=SMALL)
        return painted


def lesson_topology(lesson: Lesson, chosen: Weight) -> Topology:
    stage, plain = lesson.stage, model_topology(lesson.model)
    last = len(plain.sizes) - 1
    topology = TaggedTopology(plain.title, plain.architecture, plain.input_names, plain.output_names, plain.layers)
    topology = replace(topology, chosen=chosen if chosen.source < plain.sizes[chosen.layer] else None)
    if stage in (Stage.START, Stage.CHECK):
        return topology
    signals, wanted = lesson.signals, lesson.rows.targets[lesson.row]
    captions = {Neuron(0, place): f"x = {number(round(value, 2))}" for place, value in enumerate(signals[0])}
    captions |= {Neuron(last, place): f"d = {number(round(value, 2))}" for place, value in enumerate(wanted)}
    if stage == Stage.DRAW:
        signals = [signals[0], *(layer * np.nan for layer in signals[1:])]
        blank = {Neuron(layer, place): "" for layer in range(1, last + 1) for place in range(plain.sizes[layer])}
        footnote = tr("Row {row}, scaled", row=int(lesson.table_rows[lesson.row]) + 1)
        return replace(topology, signals=signals, captions=captions, texts=blank, footnote=footnote)
    symbol, values = ("net", lesson.step.net_inputs) if stage == Stage.FORWARD else ("δ", deltas(lesson))
    tags: list[tuple[Neuron | Weight, str]] = [
        (Neuron(layer + 1, place), f"{symbol} {_short(value)}")
        for layer in range(last - 1 if stage == Stage.OUTPUT_DELTAS else 0, last)
        for place, value in enumerate(values[layer])
    ]
    active = None
    footnote = tr("Neurons show their outputs y")
    if stage >= Stage.OUTPUT_WEIGHTS:
        layers = [last - 1] if stage == Stage.OUTPUT_WEIGHTS else list(range(last - 1))
        active = layers[0] if len(layers) == 1 else None
        tags += _changes(lesson, layers, chosen)
        footnote = tr("Neurons show their outputs y, and weights their change Δw")
    topology = replace(topology, signals=signals, captions=captions, footnote=footnote)
    return replace(topology, active_layer=active, tags=tuple(tags))


def _changes(lesson: Lesson, layers: list[int], chosen: Weight) -> list[tuple[Weight, str]]:
    """Tags with the change of the chosen weight, then with the largest changes."""
    changes = [layer[0, :-1] for layer in lesson.before.architecture.layers(lesson.step.change[None])]
    found = {
        Weight(layer, *at): float(changes[layer][at]) for layer in layers for at in np.ndindex(changes[layer].shape)
    }
    ranked = sorted(found, key=lambda weight: (weight != chosen, -abs(found[weight])))[:_MOST_WEIGHT_TAGS]
    return [(weight, ("+" if found[weight] > 0 else "") + _short(found[weight])) for weight in ranked]


def _short(value: float) -> str:
    return format_number(float(value), 3).replace("-", "−")


def weight_figure(lesson: Lesson, chosen: Weight) -> Figure:
    title = tr("Error against one weight")
    if lesson.stage == Stage.START:
        return Figure(title, empty=tr("Once a row is drawn, click any weight to see how the error depends on it."))
    curve = lesson.weight_curve(lesson.place_of(*chosen))
    sign = -1 if chosen.source == lesson.before.architecture.sizes[chosen.layer] else 1
    marks: list[Mark] = [Line(sign * curve.weights, curve.errors, colour="actual")]
    if lesson.stage >= Stage.OUTPUT_DELTAS:
        ends = curve.weight + np.array([-0.25, 0.25]) * np.ptp(curve.weights)
        name = tr("Slope {slope}", slope=number(sign * curve.slope))
        tangent = curve.error + curve.slope * (ends - curve.weight)
        marks.append(Line(sign * ends, tangent, dashed=True, name=name, colour=1))
    before = np.array([sign * curve.weight]), np.array([curve.error])
    marks.append(Points(*before, size=10, hollow=True, colour="actual"))
    is_output = chosen.layer == len(lesson.before.architecture.sizes) - 2
    if lesson.stage >= (Stage.OUTPUT_WEIGHTS if is_output else Stage.HIDDEN_WEIGHTS):
        x, y = sign * np.array([curve.weight, curve.after]), np.array([curve.error, curve.error_after])
        name = tr("Step {change}", change=number(x[1] - x[0]))
        marks.append(Line(x, y, width=2.5, colour="predicted"))
        marks.append(Points(x[1:], y[1:], size=10, name=name, colour="predicted"))
    return Figure(title, [Panel(Axis(weight_name(lesson, chosen)), Axis(tr("This row's error e")), marks)])

"""The drawing of one network."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bpdesk.charts.base.drawing import Hit, Painted, Plane, Reading
from bpdesk.charts.base.painter import Painter
from bpdesk.charts.topology.layout import Lines, Neuron, Nodes, Weight
from bpdesk.charts.topology.painting import paint_topology
from bpdesk.charts.topology.spec import TopologySpec
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Table
from bpdesk.engine.network import Stack
from bpdesk.results.tables import layers_table

_LINE_REACH = 4


@dataclass(frozen=True, eq=False)
class Topology(TopologySpec):
    """Adds painting, hit testing and the table of weights."""

    @classmethod
    def of(cls, stack: Stack, network: int, input_names: Sequence[str], output_names: Sequence[str]) -> Topology:
        layers = [layer[network] for layer in stack.layers()]
        return cls(tr("Network"), stack.architecture, input_names, output_names, layers)

    def paint(self, painter: Painter, rect: QRectF) -> Painted:
        return paint_topology(self, painter, rect)

    def aspect(self) -> float:
        return min(max(0.25 + 0.04 * max(self.sizes, default=0), 0.45), 0.8)

    @property
    def has_numbers(self) -> bool:
        return bool(self.layers)

    def table(self) -> Table:
        return layers_table(self.layers, self.input_names, self.output_names) if self.layers else Table(())

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        nodes, lines = self.arrange(plane)
        for layer, placed in enumerate(nodes):
            node = int(np.abs(placed.y - point.y()).argmin()) if len(placed.y) else None
            named = (layer == 0 and point.x() < placed.x) or (layer == len(nodes) - 1 and point.x() > placed.x)
            spot = QPointF(placed.x, point.y()) if named else point
            if node is not None and placed.rect(node).adjusted(-2, -2, 2, 2).contains(spot):
                return self._describe_node(layer, placed, node)
        # A strong weight is drawn wider and on top, so it wins where lines cross.
        gaps = [each.distances(point) - 2.5 * each.shares() for each in lines]
        layer = int(np.argmin([distances.min(initial=np.inf) for distances in gaps]))
        if not self.layers or gaps[layer].min(initial=np.inf) > _LINE_REACH:
            return None
        return self._describe_line(layer, nodes, lines[layer], int(gaps[layer].argmin()))

    def _describe_node(self, layer: int, placed: Nodes, node: int) -> Hit:
        first, last = Neuron(layer, int(placed.starts[node])), Neuron(layer, int(placed.stops[node]) - 1)
        if first != last:
            span = tr("{low} to {high}", low=self.name(first), high=self.name(last))
            heading = self.column_of(layer, placed, node) or span
            count = Reading(tr("Neurons (zoom in to see each)"), str(last.place - first.place + 1))
            return Hit(heading, (count,), key=first)
        readings = [Reading(tr("This row"), self.captions[first])] if first in self.captions else []
        if layer and self.layers:
            readings.append(Reading(tr("Threshold"), format_number(-self.layers[layer - 1][-1, first.place], 5)))
        if self.signals:
            what = tr("Output") if layer else tr("Scaled")
            readings.append(Reading(what, format_number(self.signals[layer][first.place], 5)))
        return Hit(self.name(first), tuple(readings), key=first)

    def _describe_line(self, layer: int, nodes: list[Nodes], lines: Lines, line: int) -> Hit:
        left, right = nodes[layer : layer + 2]
        source, target = lines.sources[line], lines.targets[line]
        block = self.layers[layer][left.starts[source] : left.stops[source], right.starts[target] : right.stops[target]]
        down, across = np.unravel_index(np.abs(block).argmax(), block.shape)
        weight = Weight(layer, int(left.starts[source] + down), int(right.starts[target] + across))
        heading = f"{self.name(Neuron(layer, weight.source))} → {self.name(Neuron(layer + 1, weight.target))}"
        label = tr("Weight") if block.size == 1 else tr("Strongest of {count} weights", count=block.size)
        value = float(block[down, across])
        reading = Reading(label, format_number(value, 5), "positive" if value >= 0 else "negative")
        return Hit(heading, (reading,), key=weight)

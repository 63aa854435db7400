"""What a picture of a network shows, and where its parts go."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from bpdesk.charts.base.drawing import Drawing, Plane
from bpdesk.charts.topology.layout import Lines, Neuron, Nodes, Weight, choose_lines, place_nodes
from bpdesk.engine.network import Architecture
from bpdesk.results.tables import neuron_name


@dataclass(frozen=True, eq=False)
class TopologySpec(Drawing):
    """`layers` holds, per layer, (fan_in + 1, fan_out) weights with the bias last; it is empty before training.

    `signals` lights each layer's neurons with their outputs for one row. `texts` writes on neurons, in place of the
    threshold, and under the names of inputs and outputs `captions` are written. `focus` shows only one neuron's
    weights, `active_layer` dims every other layer of weights, and `chosen` marks one weight.
    """

    architecture: Architecture | None = None
    input_names: Sequence[str] = ()
    output_names: Sequence[str] = ()
    layers: Sequence[np.ndarray] = ()
    _: KW_ONLY
    signals: Sequence[np.ndarray] = ()
    texts: Mapping[Neuron, str] = field(default_factory=dict)
    captions: Mapping[Neuron, str] = field(default_factory=dict)
    focus: Neuron | None = None
    active_layer: int | None = None
    chosen: Weight | None = None
    input_columns: Mapping[int, str] = field(default_factory=dict)  # each table column's name, by its first neuron
    undecided: bool = False  # the hidden layer only stands for whatever Auto will choose
    footnote: str = ""  # in place of the usual explanation
    empty: str = ""

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.architecture.sizes if self.architecture else ()

    def name(self, neuron: Neuron) -> str:
        return neuron_name(*neuron, len(self.sizes) - 1, self.input_names, self.output_names)

    def column_of(self, layer: int, placed: Nodes, node: int) -> str | None:
        """The table column, where each node of the inputs bundles the neurons of one."""
        by_column = layer == 0 and placed.bundled and placed.starts.tolist() == list(self.input_columns)
        return self.input_columns[int(placed.starts[node])] if by_column else None

    def nodes(self, plane: Plane) -> list[Nodes]:
        return place_nodes(self.sizes, plane, list(self.input_columns))

    def arrange(self, plane: Plane) -> tuple[list[Nodes], list[Lines]]:
        nodes = self.nodes(plane)
        weights: list[np.ndarray | None] = [*self.layers] if self.layers else [None] * (len(nodes) - 1)
        return nodes, [choose_lines(nodes, layer, each, plane.rect, self.focus) for layer, each in enumerate(weights)]

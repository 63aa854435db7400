"""The topology of one of a model's networks."""

from dataclasses import replace

import numpy as np

from bpdesk.charts.base import Axis
from bpdesk.charts.topology import Neuron, Topology
from bpdesk.core.messages import format_number
from bpdesk.model.predictor.model import Model
from bpdesk.results.tables import part_names


def model_topology(model: Model, part: int = 0, network: int = 0) -> Topology:
    chosen = model.parts[part]
    sources = [feature.source for feature in chosen.encoding.features]
    starts = np.flatnonzero(np.diff(sources, prepend=-1)).tolist()
    columns = {start: model.inputs[sources[start]].name for start in starts}
    return replace(Topology.of(chosen.stack, network, *part_names(model, part)), input_columns=columns)


def with_activations(topology: Topology, model: Model, part: int, network: int, raw: np.ndarray) -> Topology:
    """With each neuron's output for one row of the raw matrix, and the inputs and outputs in the user's units."""
    chosen = model.parts[part]
    signals = chosen.stack.signals(chosen.encoding.apply(raw[None])[0], network)
    captions = {}
    for place, feature in enumerate(chosen.encoding.features):
        captions[Neuron(0, place)] = Axis.of_variable(model.inputs[feature.source]).text(raw[feature.source])
    for place, value in enumerate(chosen.transform.invert(signals[-1][None])[0].tolist()):
        captions[Neuron(len(signals) - 1, place)] = f"{value:.3f}" if model.coding else format_number(value)
    return replace(topology, signals=signals, captions=captions)

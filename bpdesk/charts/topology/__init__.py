"""The network as a picture."""

from bpdesk.charts.topology.drawing import Topology
from bpdesk.charts.topology.layout import Neuron, Weight
from bpdesk.charts.topology.view import TopologyView

__all__ = ["Neuron", "Topology", "TopologyView", "Weight"]

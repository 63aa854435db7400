"""The widget that shows a topology."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Signal

from bpdesk.charts.base.canvas import Canvas
from bpdesk.charts.base.painter import Painter
from bpdesk.charts.topology.drawing import Topology
from bpdesk.charts.topology.layout import Neuron, Weight
from bpdesk.charts.topology.painting import paint_weight_mark
from bpdesk.core.messages import tr


class TopologyView(Canvas[Topology]):
    """A click on a neuron shows its weights alone. Zoom and that choice stay while the network keeps its shape."""

    weight_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__(Topology(tr("Network")))

    def show_topology(self, topology: Topology) -> None:
        shown = self.drawing
        if topology.sizes == shown.sizes:
            topology = replace(topology, zoom=shown.zoom, focus=topology.focus or shown.focus)
        else:
            self.painted.planes.clear()
        self.show_drawing(topology)

    def _clicked(self, point: QPointF) -> None:
        hit = self.hit_at(point)
        key = None if hit is None else hit.key
        if isinstance(key, Weight):
            self.weight_clicked.emit(key)
        else:
            self.change(focus=key if isinstance(key, Neuron) and key != self.drawing.focus else None)

    def _paint_overlay(self, painter: Painter) -> None:
        if self._hit is not None and isinstance(self._hit.key, Weight) and self.painted.planes:
            plane = self.painted.planes[0]
            with painter.clipped(plane.rect):
                paint_weight_mark(painter, self.drawing.nodes(plane), self._hit.key)

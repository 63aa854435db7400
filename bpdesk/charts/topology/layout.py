"""Where neurons and weights go. Neurons too close to tell apart become bundles, until the user zooms in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bpdesk.charts.base.drawing import Plane

NODE = 38
_WIDEST_PITCH = 74
_CLOSEST_PITCH = 13
_BUNDLE_PITCH = 26
_MOST_LINES = 640
_INPUT_DOT = 14


class Neuron(NamedTuple):
    """Layer 0 is the inputs."""

    layer: int
    place: int


class Weight(NamedTuple):
    """`Stack.layers()[layer][network, source, target]`: from a neuron of `layer` to one of the next."""

    layer: int
    source: int
    target: int


@dataclass(frozen=True, eq=False)
class Nodes:
    """One layer. Node i stands for the neurons from `starts[i]` up to `stops[i]`."""

    x: float
    y: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    width: float
    height: float
    pitch: float

    @property
    def bundled(self) -> bool:
        return len(self.starts) < self.stops.max(initial=0)

    def node_of(self, neuron: int) -> int:
        return int(np.searchsorted(self.stops, neuron, side="right"))

    def rect(self, node: int) -> QRectF:
        return QRectF(self.x - self.width / 2, self.y[node] - self.height / 2, self.width, self.height)

    def within(self, rect: QRectF) -> np.ndarray:
        return (self.y > rect.top() - self.pitch) & (self.y < rect.bottom() + self.pitch)


@dataclass(frozen=True, eq=False)
class Lines:
    """The lines drawn between two layers: their nodes, weights (for bundles the strongest), and ends in pixels."""

    sources: np.ndarray
    targets: np.ndarray
    values: np.ndarray
    ends: np.ndarray

    def shares(self) -> np.ndarray:
        """Each weight's size beside the largest of the layer."""
        return np.abs(self.values) / (np.abs(self.values).max(initial=0) or 1)

    def distances(self, point: QPointF) -> np.ndarray:
        start, along = self.ends[:, :2], self.ends[:, 2:] - self.ends[:, :2]
        offset = (point.x(), point.y()) - start
        share = np.clip((offset * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1), 0, 1)
        return np.hypot(*(offset - share[:, None] * along).T)


def place_nodes(sizes: Sequence[int], plane: Plane, input_starts: Sequence[int] = ()) -> list[Nodes]:
    """Unzoomed, the plane runs from 0 to 1 both ways. Bundles of inputs begin at `input_starts` if those all fit."""
    xs = plane.across(np.linspace(0, 1, len(sizes)))
    magnification = 1 / (plane.y_range[1] - plane.y_range[0])
    middle = plane.rect.bottom() - plane.rect.height() * (0.5 - plane.y_range[0]) * magnification
    widest = min(NODE, max(0.5 * (xs[1] - xs[0]), 6))
    placed = []
    for layer, size in enumerate(sizes):
        pitch = min(plane.rect.height() / max(size, 1), _WIDEST_PITCH) * magnification
        count = size if pitch >= _CLOSEST_PITCH else math.ceil(size * pitch / _BUNDLE_PITCH)
        edges = np.arange(count + 1) * size // max(count, 1)
        if layer == 0 and count < size and 0 < len(input_starts) * _CLOSEST_PITCH <= size * pitch:
            count = len(input_starts)
            edges = np.array([*input_starts, size])
        pitch *= size / max(count, 1)
        y = middle + (np.arange(count) - (count - 1) / 2) * pitch
        width = min(widest, _INPUT_DOT) if layer == 0 else widest
        height = max(min(width if count == size else NODE, pitch - 3), 2)
        placed.append(Nodes(float(xs[layer]), y, edges[:-1], edges[1:], width, height, pitch))
    return placed


def strongest(values: np.ndarray, *starts: np.ndarray) -> np.ndarray:
    """In each block of `values`, the one furthest from zero."""
    high = low = values
    for axis, edges in reversed(list(enumerate(starts))):
        if len(edges) < values.shape[axis]:
            high, low = np.maximum.reduceat(high, edges, axis), np.minimum.reduceat(low, edges, axis)
    return np.where(high >= -low, high, low)


def choose_lines(
    nodes: Sequence[Nodes], layer: int, weights: np.ndarray | None, view: QRectF, focus: Neuron | None
) -> Lines:
    """The lines to draw: those in view, only those of the neuron in `focus` if any, and of too many the strongest."""
    left, right = nodes[layer : layer + 2]
    sources, targets = np.flatnonzero(left.within(view)), np.flatnonzero(right.within(view))
    if focus is not None:
        sources = np.array([left.node_of(focus.place)]) if focus.layer == layer else sources
        targets = np.array([right.node_of(focus.place)]) if focus.layer == layer + 1 else targets
    if not len(sources) or not len(targets) or (focus is not None and focus.layer not in (layer, layer + 1)):
        return Lines(sources[:0], targets[:0], np.empty(0), np.empty((0, 4)))
    if weights is None:
        values = np.zeros(len(sources) * len(targets))
        rank = np.random.default_rng(0).random(len(values))  # an even scatter stands for a full mesh
    else:
        block = weights[left.starts[sources[0]] : left.stops[sources[-1]]]
        block = block[:, right.starts[targets[0]] : right.stops[targets[-1]]]
        edges = left.starts[sources] - left.starts[sources[0]], right.starts[targets] - right.starts[targets[0]]
        values = np.nan_to_num(strongest(block, *edges)).ravel()
        rank = np.abs(values)
    most = _MOST_LINES // (len(nodes) - 1) // (4 if left.bundled or right.bundled else 1)
    kept = np.argsort(rank)[-max(most, 16) :]
    sources, targets = sources[kept // len(targets)], targets[kept % len(targets)]
    ends = np.empty((len(kept), 4))
    ends[:, 0] = left.x + max(left.width - left.height, 0) / 2
    ends[:, 2] = right.x - max(right.width - right.height, 0) / 2
    ends[:, 1], ends[:, 3] = left.y[sources], right.y[targets]
    return Lines(sources, targets, values[kept], ends)

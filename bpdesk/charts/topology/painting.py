"""Paints a topology: weights, then neurons, then their names."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen

from bpdesk.charts.base.drawing import Painted, Plane
from bpdesk.charts.base.header import LegendKey, paint_header
from bpdesk.charts.base.painter import NORMAL, SMALL, Painter, text_width
from bpdesk.charts.theme import blend
from bpdesk.charts.topology.layout import NODE, Lines, Neuron, Nodes, Weight, strongest
from bpdesk.charts.topology.spec import TopologySpec
from bpdesk.core.messages import format_number, tr

_CAPTIONS = 36
_FOOTNOTE = 20
_KEY_WIDTH = 24
_THICKNESSES = 10
_NAME_SHARE = 0.21
_MOST_NAMES = 40  # more are likely to be bundled, so only a sample is measured
_LINE_WIDTHS = ((130, 5.0), (300, 3.5), (np.inf, 2.2))  # with fewer lines than this, the thickest is this wide
_DARK_FILL = 0.62  # text on a stronger fill takes the contrasting colour


def paint_topology(topology: TopologySpec, painter: Painter, rect: QRectF) -> Painted:
    names = {"positive": tr("Positive"), "negative": tr("Negative")}
    signs = [LegendKey(sign, name, partial(_paint_key, sign), _KEY_WIDTH) for sign, name in names.items()]
    body, _ = paint_header(painter, rect, topology.title, signs if topology.layers else [])
    if topology.architecture is None:
        painter.paragraph(body, topology.empty)
        return Painted()
    inputs = [*topology.input_columns.values()] if len(topology.input_names) > _MOST_NAMES else []
    left, right = (_name_room(names, body) for names in (inputs or topology.input_names, topology.output_names))
    area = body.adjusted(left + 14, _CAPTIONS, -right - NODE / 2 - 8, -_FOOTNOTE)
    area.setSize(area.size().expandedTo(QRectF(0, 0, 20, 20).size()))
    window = QRectF(body.left(), area.top(), body.width(), area.height())
    # The plane covers the names too, so that they can be hovered and zoomed into.
    home = ((window.left() - area.left()) / area.width(), (window.right() - area.left()) / area.width()), (0.0, 1.0)
    plane = Plane(window, *topology.zoom.get(0, home))
    nodes, lines = topology.arrange(plane)
    largest = max((float(np.abs(each.values).max(initial=0)) for each in lines), default=0.0)
    count = sum(len(each.values) for each in lines)
    bundled = any(placed.bundled for placed in nodes)
    thickest = _LINE_WIDTHS[-1][1] if bundled else next(width for limit, width in _LINE_WIDTHS if count < limit)
    with painter.clipped(window):
        for layer, each in enumerate(lines):
            dimmed = topology.active_layer not in (None, layer)
            _paint_lines(painter, each, largest, thickest, 0.2 if dimmed else 1)
        if topology.chosen is not None:
            paint_weight_mark(painter, nodes, topology.chosen)
        for layer, placed in enumerate(nodes):
            _paint_nodes(topology, painter, layer, placed, window)
        _paint_names(topology, painter, 0, nodes[0], window)
        _paint_names(topology, painter, len(nodes) - 1, nodes[-1], window)
    with painter.clipped(body):
        _paint_captions(topology, painter, nodes, body)
    note = topology.footnote or _footnote(topology, count, largest, bundled)
    painter.text(body.center().x(), body.bottom() - 8, note, "muted", anchor=0.5, size=SMALL, room=body.width())
    return Painted([plane])


def paint_weight_mark(painter: Painter, nodes: list[Nodes], weight: Weight) -> None:
    left, right = nodes[weight.layer : weight.layer + 2]
    start, stop = left.y[left.node_of(weight.source)], right.y[right.node_of(weight.target)]
    ends = np.array([[left.x, start], [right.x, stop]])
    inset = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0])) * [[left.width / 2], [-right.width / 2]]
    painter.segments(ends + inset, painter.pen("text", 8, 0.16))
    painter.segments(ends + inset, painter.pen("text", 1.4))


def _paint_key(colour: str, painter: Painter, x: float, y: float) -> None:
    painter.segments([x, y, x + _KEY_WIDTH, y], _weight_pen(painter, colour, 3.5))


def _weight_pen(painter: Painter, sign: str, width: float, opacity: float = 1.0) -> QPen:
    """On paper, which may be grey, a negative weight is dashed. The dashes are as long however thick the line is."""
    pen = painter.pen(sign, width, opacity)
    if sign == "negative" and not painter.screen:
        pen.setDashPattern([6 / width, 3 / width])
    return pen


def _name_room(names: Sequence[str], body: QRectF) -> float:
    """As wide as the names need, on two lines where there is room, up to a share of the drawing."""
    most = _NAME_SHARE * body.width()
    lines = 2 if 50 * len(names) < body.height() - _CAPTIONS - _FOOTNOTE else 1
    suffix = " …" if len(names) > _MOST_NAMES / 2 else ""
    sample = [name + suffix for name in names[:: len(names) // _MOST_NAMES + 1]]
    widths = [text_width(part) + 2 for name in sample for part in _wrapped(name, int(most), NORMAL, lines)]
    return min(max([64, *widths]), most)


def _paint_lines(painter: Painter, lines: Lines, largest: float, thickest: float, opacity: float) -> None:
    if not largest:
        painter.segments(lines.ends, painter.pen("goal", 1, opacity * (0.45 if thickest > 3 else 0.22)))
        return
    # Lines of one thickness and sign are drawn together, the thickest last.
    steps = np.sign(lines.values) * np.ceil(np.abs(lines.values) / largest * _THICKNESSES)
    for step in sorted(set(steps.tolist()), key=abs):
        share = abs(step) / _THICKNESSES
        colour = "positive" if step >= 0 else "negative"
        pen = _weight_pen(painter, colour, 0.4 + share * (thickest - 0.4), opacity * (0.3 + 0.55 * share))
        painter.segments(lines.ends[steps == step], pen)


def _paint_nodes(topology: TopologySpec, painter: Painter, layer: int, placed: Nodes, window: QRectF) -> None:
    theme = painter.theme
    values = None
    if topology.signals:
        values = strongest(topology.signals[layer], placed.starts)
    elif layer and topology.layers and not placed.bundled:
        values = -topology.layers[layer - 1][-1]
    scale = 1.0 if values is None else float(np.abs(values).max(initial=1.0))
    radius = 4 if placed.bundled else placed.height / 2
    focused = placed.node_of(topology.focus.place) if topology.focus and topology.focus.layer == layer else None
    for node in np.flatnonzero(placed.within(window)).tolist():
        rect = placed.rect(node)
        value = None if values is None else float(values[node])
        fill, outline, strength = theme.raised, theme.goal, 0.0
        if value is not None and np.isfinite(value):
            outline = theme.positive if value >= 0 else theme.negative
            strength = abs(value) / scale * (0.95 if topology.signals else 0.22)
            fill = blend(theme.surface, outline, strength)
        painter.style(fill, "text" if node == focused else outline, 2.5 if node == focused else 1.3)
        if topology.undecided and 0 < layer < len(topology.sizes) - 1:
            painter.qt.setPen(painter.pen(outline, 1.3, dashed=True))
        painter.qt.drawRoundedRect(rect, radius, radius)
        if placed.bundled:
            text = f"×{placed.stops[node] - placed.starts[node]}"
        else:
            text = topology.texts.get(Neuron(layer, node), "" if value is None else _short(value))
        if text and rect.height() >= 12 and text_width(text, 10) <= rect.width() - 2:
            colour = "on_accent" if strength > _DARK_FILL else "text"
            painter.text(rect.center().x(), rect.center().y(), text, colour, anchor=0.5, size=10)


def _short(value: float) -> str:
    """With as many decimals as make three digits, after rounding."""
    decimals = (abs(value) < 9.995) + (abs(value) < 99.95)
    return f"{value:z.{decimals}f}".replace("-", "−")


def _paint_names(topology: TopologySpec, painter: Painter, layer: int, placed: Nodes, window: QRectF) -> None:
    x = placed.x + (placed.width / 2 + 6) * (1 if layer else -1)
    room = window.right() - x if layer else x - window.left()
    size = NORMAL if placed.pitch >= 18 else SMALL
    for node in np.flatnonzero(placed.within(window)).tolist() if room > 12 else ():
        neuron = Neuron(layer, int(placed.starts[node]))
        column = topology.column_of(layer, placed, node)
        name = column or topology.name(neuron) + (" …" if placed.stops[node] - neuron.place > 1 else "")
        caption = topology.captions.get(neuron, "") if placed.pitch >= 30 and (column or not placed.bundled) else ""
        parts = _wrapped(name, int(room), size, min(int(placed.pitch / 15) - bool(caption), 3))
        y = placed.y[node] - 7 * (len(parts) + bool(caption) - 1)
        for line, part in enumerate(parts):
            painter.text(x, y + 14 * line, part, anchor=not layer, size=size, room=room)
        if caption:
            painter.text(x, y + 14 * len(parts), caption, "accent", anchor=not layer, size=SMALL, bold=True, room=room)


def _wrapped(name: str, room: int, size: int, most: int) -> list[str]:
    """Broken after spaces and underscores, before brackets, and between Chinese characters."""
    if most < 2 or text_width(name, size) <= room:
        return [name]
    lines = [""]
    for word in re.split(r"(?<=[ _/\u4e00-\u9fff])|(?=[(（])", name):
        if lines[-1] and len(lines) < most and text_width((lines[-1] + word).strip(), size) > room:
            lines.append("")
        lines[-1] += word
    return lines


def _paint_captions(topology: TopologySpec, painter: Painter, nodes: list[Nodes], body: QRectF) -> None:
    assert topology.architecture is not None
    room = nodes[1].x - nodes[0].x - 4
    for layer, (placed, size) in enumerate(zip(nodes, topology.sizes, strict=True)):
        hidden = tr("Hidden {layer}", layer=layer) if len(nodes) > 3 else tr("Hidden")
        title = {0: tr("Inputs"), len(nodes) - 1: tr("Outputs")}.get(layer, hidden)
        activation = topology.architecture.activations[layer - 1]
        detail = f"{size} · {tr('linear') if activation == 'linear' else activation}" if layer else str(size)
        if topology.undecided and 0 < layer < len(nodes) - 1:
            detail = tr("Auto")
        if text_width(title, SMALL, True) <= room:
            painter.text(placed.x, body.top() + 8, title, anchor=0.5, size=SMALL, bold=True)
        detail = detail if text_width(detail, SMALL) <= room else str(size)
        painter.text(placed.x, body.top() + 23, detail, "muted", anchor=0.5, size=SMALL, room=room)


def _footnote(topology: TopologySpec, drawn: int, largest: float, bundled: bool) -> str:
    assert topology.architecture is not None
    if topology.undecided:
        return tr("Auto will choose the hidden layers")
    if not topology.layers:
        return tr("{count} weights and thresholds, not yet trained", count=topology.architecture.weight_count)
    weights = topology.architecture.weight_count - sum(topology.sizes[1:])
    if topology.focus is not None and not bundled:
        return tr("Only the weights of {neuron}", neuron=topology.name(topology.focus))
    if bundled:
        return tr("{count} weights: each line is the strongest between two groups of neurons", count=weights)
    if drawn < weights and not topology.zoom:
        return tr("The strongest {drawn} of {count} weights", drawn=drawn, count=weights)
    if topology.signals:
        return tr("Neurons show their outputs · thickest line = weight {weight}", weight=format_number(largest, 3))
    return tr("Neurons show their thresholds · thickest line = weight {weight}", weight=format_number(largest, 3))

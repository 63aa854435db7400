"""Panels in a grid: how much room their labels take, and the grid lines, ticks and labels themselves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from bpdesk.charts.base.axis import Axis, Range, Ticks
from bpdesk.charts.base.colour_scale import BAR_ROOM, ColourScale
from bpdesk.charts.base.drawing import Plane, View
from bpdesk.charts.base.marks import Mark
from bpdesk.charts.base.painter import LINE_HEIGHT, SMALL, Painter, text_width, two_lines

_GAP = 14
_TITLE_ROOM = 20
_TITLE_LINE = 15
_SLANT = 35
_OVERHANG = 12  # by which a label may be longer than its axis


@dataclass(frozen=True, eq=False)
class Panel:
    """One pair of axes. Later marks are drawn over earlier ones. On screen, `field_room` is left under the title.

    `extras` are drawn only if the user asks for them, by their name.
    Unless `framed`, it has no axes or margins. If `square`, it is as wide as it is high, times `stretch`.
    """

    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    marks: Sequence[Mark] = ()
    title: str = ""
    square: bool = False
    field_room: float = 0
    extras: Mapping[str, Sequence[Mark]] = field(default_factory=dict)
    framed: bool = True
    stretch: float = 1.0

    @property
    def scale(self) -> ColourScale | None:
        return next((mark.scale for mark in self.marks if mark.scale is not None and mark.scale.bar), None)


@dataclass(eq=False)
class Frame:
    """A panel with its view, and whether its axes are labelled or share a neighbour's labels."""

    panel: Panel
    view: View
    labels_x: bool
    labels_y: bool
    x_label: str
    y_label: str
    x_lines: int = 1  # how many lines the labels have room for
    y_lines: int = 1

    def y_ticks(self, height: float) -> Ticks:
        return self.panel.y.ticks(self.view[1], height / (14 if self.panel.y.categories else 34))

    def x_ticks(self, width: float) -> tuple[Ticks, bool]:
        """The ticks, and whether their labels must slant to fit."""
        axis, span = self.panel.x, self.view[0]
        most = width / (22 if axis.categories else 58)
        ticks = axis.ticks(span, most)
        if axis.categories:
            return ticks, _crowded(ticks, span, width)
        while _crowded(ticks, span, width) and most > 2:
            most *= 0.7
            ticks = axis.ticks(span, most)
        while _crowded(ticks, span, width):
            ticks = ticks[::2]
        return ticks, False

    def wrap_labels(self, width: float, height: float) -> None:
        """Give a second line to each label that is longer than a plot area of this size."""
        self.x_lines = len(two_lines(self.x_label, width + _OVERHANG))
        self.y_lines = len(two_lines(self.y_label, height + _OVERHANG))

    @property
    def x_label_room(self) -> float:
        return LINE_HEIGHT + (self.x_lines - 1) * _TITLE_LINE if self.x_label else 0

    @property
    def y_label_room(self) -> float:
        return LINE_HEIGHT + (self.y_lines - 1) * _TITLE_LINE if self.y_label else 0

    def left_margin(self, height: float, most: float) -> float:
        """The room for the y labels in a cell of this `height`. The plot area is lower, which can change the ticks."""
        if not (self.labels_y and self.panel.framed):
            return 0
        ticks = min(max(_widest(self.y_ticks(height - taken)) for taken in (10, 40)), most)
        # In steps, so that a live chart does not shake as its labels change.
        return 8 * math.ceil(max(ticks, 22) / 8) + 8 + (self.y_label_room + 2 if self.y_label else 0)

    def bottom_margin(self, width: float, height: float) -> float:
        if not (self.labels_x and self.panel.framed):
            return 0
        ticks, slanted = self.x_ticks(min(width, height - 40) if self.panel.square else width)
        room = min(_widest(ticks) * math.sin(math.radians(_SLANT)), 0.28 * height) if slanted else 0
        return room + LINE_HEIGHT + 3 + self.x_label_room


def _widest(ticks: Ticks) -> float:
    return max((text_width(label, SMALL) for _, label in ticks), default=0)


def _crowded(ticks: Ticks, span: Range, width: float) -> bool:
    gaps = np.diff([position for position, _ in ticks])
    return bool(len(gaps)) and _widest(ticks) + 8 > gaps.min() * width / (span[1] - span[0])


def paint_grid(painter: Painter, rect: QRectF, frames: Sequence[Frame], columns: int) -> list[Plane]:
    """Give every panel a plot area of the same size, and paint it."""
    placed = _lay_out(painter, rect, frames, columns)
    for frame in frames:
        frame.wrap_labels(placed[0].area.width(), placed[0].area.height())
    if any(frame.x_lines + frame.y_lines > 2 for frame in frames):
        placed = _lay_out(painter, rect, frames, columns)
    planes = []
    for index, (frame, place) in enumerate(zip(frames, placed, strict=True)):
        planes.append(Plane(place.area, *frame.view, frame.panel.x, frame.panel.y, index))
        if frame.panel.framed:
            _paint_frame(painter, planes[-1], frame, place.left, place.bottom, rect)
        _paint_title(painter, place.area, frame.panel, place.title_room)
    return planes


class _Place(NamedTuple):
    """A plot area, and the margins to its left and beneath it."""

    area: QRectF
    left: float
    bottom: float
    title_room: float


def _lay_out(painter: Painter, rect: QRectF, frames: Sequence[Frame], columns: int) -> list[_Place]:
    rows = math.ceil(len(frames) / columns)
    cell = QRectF(0, 0, rect.width() / columns, rect.height() / rows)
    in_column = [frames[column::columns] for column in range(columns)]
    in_row = [frames[row * columns : (row + 1) * columns] for row in range(rows)]
    labelled = sum(any(frame.labels_y for frame in column) for column in in_column)
    most_left = 0.35 * rect.width() / labelled
    lefts = [max(frame.left_margin(cell.height(), most_left) for frame in column) for column in in_column]
    rights = [BAR_ROOM if any(frame.panel.scale for frame in column) else 0 for column in in_column]
    width = max((rect.width() - sum(lefts) - sum(rights) - _GAP * (columns - 1) - 6) / columns, 12)
    tops = [max(_head_room(painter, frame.panel, width) for frame in row) for row in in_row]
    bottoms = [max(frame.bottom_margin(width, cell.height()) for frame in row) for row in in_row]
    height = max((rect.height() - sum(tops) - sum(bottoms) - _GAP * (rows - 1) - 2) / rows, 12)
    spare = 0.0
    if all(frame.panel.square for frame in frames):
        stretch = frames[0].panel.stretch
        height = min(width / stretch, height)
        spare, width = (width - height * stretch) / 2, height * stretch
    placed = []
    for index in range(len(frames)):
        row, column = divmod(index, columns)
        left = rect.left() + sum(lefts[: column + 1]) + sum(rights[:column]) + column * (width + _GAP + 2 * spare)
        top = rect.top() + 2 + sum(tops[: row + 1]) + sum(bottoms[:row]) + row * (height + _GAP)
        area = QRectF(round(left + spare), round(top), round(width), round(height))
        placed.append(_Place(area, lefts[column], bottoms[row], width + 2 * spare))
    return placed


def _head_room(painter: Painter, panel: Panel, width: float) -> float:
    title = _TITLE_ROOM + _TITLE_LINE * (len(two_lines(panel.title, width, bold=True)) - 1) if panel.title else 0
    return title + (panel.field_room if painter.screen else 0)


def _paint_title(painter: Painter, area: QRectF, panel: Panel, room: float) -> None:
    y = area.top() - 11 - (panel.field_room if painter.screen else 0)
    lines = two_lines(panel.title, room, bold=True)
    overhang = max(max(min(text_width(line, bold=True), room) for line in lines) - area.width(), 0) / 2
    for up, line in enumerate(reversed(lines)):
        painter.text(area.left() - overhang, y - up * _TITLE_LINE, line, bold=True, room=room)


def _label_lines(label: str, most: int, room: float) -> list[str]:
    return two_lines(label, room) if most > 1 else [label]


def _sharp(painter: Painter, pixels: np.ndarray) -> list[float]:
    """On screen a thin line is crisp only in the middle of a pixel."""
    return (np.floor(pixels) + 0.5 if painter.screen else pixels).tolist()


def _paint_frame(painter: Painter, plane: Plane, frame: Frame, left: float, bottom: float, bounds: QRectF) -> None:
    rect, panel = plane.rect, frame.panel
    x_ticks, slanted = frame.x_ticks(rect.width())
    y_ticks = frame.y_ticks(rect.height())
    across = _sharp(painter, plane.across([position for position, _ in x_ticks]))
    down = _sharp(painter, plane.down([position for position, _ in y_ticks]))
    upright = [] if panel.x.categories else [(x, rect.top(), x, rect.bottom()) for x in across]
    level = [] if panel.y.categories else [(rect.left(), y, rect.right(), y) for y in down]
    painter.segments(upright + level, painter.pen("grid"))
    side, floor = rect.left() - 0.5, rect.bottom() + 0.5
    strokes = [(side, rect.top(), side, floor), (side, floor, rect.right(), floor)]
    strokes += [(x, floor, x, floor + 3) for x in across] + [(side - 3, y, side, y) for y in down]
    painter.segments(strokes, painter.pen("border"))
    if frame.labels_x:
        slant_room = (bottom - frame.x_label_room - 12) / math.sin(math.radians(_SLANT))
        taken = -math.inf
        for x, (_, label) in sorted(zip(across, x_ticks, strict=True)):
            if slanted:
                room = min(slant_room, (x - bounds.left() + 6) / math.cos(math.radians(_SLANT)))
                painter.text(x + 2, floor + 9, label, "muted", anchor=1, size=SMALL, room=room, angle=-_SLANT)
            else:
                # Where panels stand close, labels at the ends move in, clear of the neighbour's.
                half = text_width(label, SMALL) / 2
                x = min(max(x, rect.left() - left - 2 + half), rect.right() + 5 - half)
                if x - half > taken + 3:
                    painter.text(x, floor + 12, label, "muted", anchor=0.5, size=SMALL)
                    taken = x + half
        room = rect.width() + _OVERHANG
        for up, line in enumerate(reversed(_label_lines(frame.x_label, frame.x_lines, room))):
            painter.text(rect.center().x(), floor + bottom - 8 - up * _TITLE_LINE, line, "muted", anchor=0.5, room=room)
    if frame.labels_y:
        room = left - 6 - frame.y_label_room
        for y, (_, label) in zip(down, y_ticks, strict=True):
            painter.text(side - 6, y, label, "muted", anchor=1, size=SMALL, room=room)
        room = rect.height() + _OVERHANG
        for place, line in enumerate(_label_lines(frame.y_label, frame.y_lines, room)):
            x = side - left + 7 + place * _TITLE_LINE
            painter.text(x, rect.center().y(), line, "muted", anchor=0.5, room=room, angle=-90)
    if panel.scale is not None:
        panel.scale.paint_bar(painter, rect)

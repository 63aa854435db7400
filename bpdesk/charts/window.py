"""The window of good recipes, on two axes or in a triangle."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF

from bpdesk.analysis.profiles import is_on_log_axis
from bpdesk.analysis.recipes.results import chance_text
from bpdesk.analysis.recipes.window import CORNERS, Window
from bpdesk.charts.bare_axis import BareAxis
from bpdesk.charts.base import Axis, Figure, Mark, Note, Panel, Points
from bpdesk.charts.base.axis import with_unit
from bpdesk.charts.base.drawing import Hit, Plane, Reading
from bpdesk.charts.base.painter import SMALL, Painter
from bpdesk.charts.contours import Area, Contour, ContourLabels, contour_lines, positive_area
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Column, Table

_AIM_LEVELS, _TRIANGLE_TICKS = 6, 6
_TRIANGLE_VIEW = (-0.12, 1.12), (-0.13, 0.92)
_ROOM = 0.02  # beside each axis's range, so that a recipe at its end shows whole
_HOVER_REACH = 14  # pixels
_LIMIT_COLOURS = (0, 1, 3, 4, 5, 6)  # places in the series; green is left to the shading


def window_figure(window: Window) -> Figure:
    x, y, margins = window.x, window.y, window.margins
    marks: list[Mark] = [_Readout(window)]
    if window.boundaries:
        marks.append(
            Area(positive_area(x, y, margins), name=tr("Predicted to meet all limits"), colour="good", opacity=0.15)
        )
    if window.chance is not None and window.required:
        name = tr("Probability of {chance} or more", chance=f"{window.required:.0%}")
        likely = positive_area(x, y, np.minimum(margins, window.chance - window.required))
        marks.append(Area(likely, name=name, colour="good", opacity=0.4))
    if outside := positive_area(x, y, window.distance - 1):
        # It veils the shading too, which cannot be trusted there.
        marks += [
            Area(outside, colour="surface", opacity=0.6),
            Area(outside, name=tr("Outside the data"), colour="muted", opacity=0.16),
        ]
    contours = [*_boundary_contours(window), *_aim_contours(window)]
    marks += contours[::-1]
    for met, name in ((False, tr("Measured: outside a limit")), (True, tr("Measured"))):
        if (some := window.runs_met == met).any():
            places = window.runs[some]
            runs = Points(
                places[:, 0], places[:, 1], rows=window.rows[some], name=name, colour="actual", hollow=not met
            )
            marks.append(replace(runs, size=5, opacity=0.9 if met else 0.45))
    marks += [
        ContourLabels(contours, window.recipe),
        Note(window.recipe[0], window.recipe[1], tr("the recipe"), colour="predicted"),
    ]
    if len(window.inputs) == 3:
        across, up = (BareAxis(limits=ends) for ends in _TRIANGLE_VIEW)
        width, height = np.ptp(_TRIANGLE_VIEW, axis=1)
        panel = Panel(across, up, [_Triangle(window), *marks], square=True, framed=False, stretch=width / height)
    else:
        panel = Panel(_axis(window, 0), _axis(window, 1), marks)
    return Figure(tr("Operating window"), [panel], numbers=_numbers(window))


def _axis(window: Window, side: int) -> Axis:
    variable, (low, high) = window.inputs[side], window.ends[side]
    name = with_unit(variable.name, variable.unit)
    if is_on_log_axis(variable, low):
        return Axis(name, log=True, limits=(low / (high / low) ** _ROOM, high * (high / low) ** _ROOM))
    return Axis(name, limits=(low - _ROOM * (high - low), high + _ROOM * (high - low)))


def _boundary_contours(window: Window) -> list[Contour]:
    contours = []
    for each in window.boundaries:
        if lines := contour_lines(window.x, window.y, each.margins):
            colour = "text" if each.is_rule else _LIMIT_COLOURS[each.group % len(_LIMIT_COLOURS)]
            width = 1.2 if each.is_rule else 2.0
            contours.append(Contour(lines, each.label, width, name=each.label, colour=colour))
    return contours


def _aim_contours(window: Window) -> list[Contour]:
    """None for an aim that is one of the axes, or that does not change here."""
    values = window.aimed
    if values is None or np.isnan(values).all() or window.aim in (variable.name for variable in window.inputs):
        return []
    supported = values[(window.distance <= 1) & ~np.isnan(values)]
    shown = supported if len(supported) > 1 else values
    if np.isclose(low := np.nanmin(shown), high := np.nanmax(shown), rtol=1e-9, atol=0):
        return []
    return [
        Contour(contour_lines(window.x, window.y, values, level), text, 1.0, True, name=window.aim, colour="muted")
        for level, text in Axis().ticks((low, high), _AIM_LEVELS)
    ]


def _numbers(window: Window) -> Table:
    columns = [
        Column(variable.name, "number", window.values[..., side].ravel()) for side, variable in enumerate(window.inputs)
    ]
    columns.append(Column(tr("Predicted to meet all limits"), "number", (window.margins >= 0).ravel().astype(float)))
    if window.chance is not None:
        columns.append(Column(tr("Probability of meeting all limits"), "number", window.chance.ravel()))
    columns.append(Column(tr("Outside the data"), "number", (window.distance > 1).ravel().astype(float)))
    return Table(tuple(columns)).take(np.flatnonzero(~np.isnan(window.distance)))


@dataclass(frozen=True, eq=False)
class _Readout(Mark):
    """Draws nothing, and tells of the recipe under the pointer."""

    window: Window

    def paint(self, painter: Painter, plane: Plane) -> None:
        return

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        window = self.window
        across, down = plane.pixels(window.x, window.y)
        gaps = np.hypot(across - point.x(), down - point.y())
        at = np.unravel_index(gaps.argmin(), gaps.shape)
        if gaps[at] > _HOVER_REACH or np.isnan(window.distance[at]):
            return None
        readings = [Reading(v.name, format_number(x)) for v, x in zip(window.inputs, window.values[at], strict=True)]
        readings += [
            Reading(each.label, tr("yes") if each.margins[at] >= 0 else tr("no")) for each in window.boundaries
        ]
        if window.chance is not None:
            readings.append(Reading(tr("Probability"), chance_text(float(window.chance[at]))))
        return Hit("", tuple(readings), distance=np.inf)


@dataclass(frozen=True, eq=False)
class _Triangle(Mark):
    """The sides and the grid. Each part's scale runs along the side that ends at its corner, anticlockwise."""

    window: Window

    def paint(self, painter: Painter, plane: Plane) -> None:
        corners = np.column_stack(plane.pixels(*CORNERS.T))
        for part, (variable, (low, high)) in enumerate(zip(self.window.inputs, self.window.ends, strict=True)):
            own, following, start = np.roll(corners, -part, axis=0)
            along = (own - start) / np.linalg.norm(own - start)
            outwards = np.array([-along[1], along[0]])
            for value, text in Axis().ticks((low, high), _TRIANGLE_TICKS):
                share = (value - low) / (high - low)
                near, far = start + share * (own - start), following + share * (own - following)
                # The tick goes on from its grid line, which says which way the scale is read.
                tick = (start - following) / np.linalg.norm(start - following)
                painter.segments([*near, *far], painter.pen("grid"))
                painter.segments([*near, *(near + 5 * tick)], painter.pen("muted"))
                x, y = near + 12 * tick
                painter.text(x, y, text, "muted", anchor=0.5 - round(outwards[0]) / 2, size=SMALL)
            painter.segments([*start, *own], painter.pen("muted"))
            x, y = (start + own) / 2 + (32 if part == 1 else 46) * outwards
            room = float(np.linalg.norm(own - start))
            angle = float(np.degrees(np.arctan(along[1] / along[0])))
            painter.text(x, y, with_unit(variable.name, variable.unit), anchor=0.5, room=room, angle=angle)

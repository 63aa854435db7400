"""The profiler's curves, and the contour map."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.analysis.context import AnalysisContext, shown_value
from bpdesk.analysis.profiles import Profile, Surface, Trace, is_on_log_axis
from bpdesk.charts.base import Axis, Band, Cells, ColourScale, Figure, Line, Mark, Note, Panel, Points, Rule, Span
from bpdesk.core.messages import format_number, tr
from bpdesk.data.variables import Variable

_MOST_IN_ONE_ROW = 4
_MOST_MAP_POINTS = 600


def profile_figure(
    context: AnalysisContext, profile: Profile, responses: Sequence[int], field_room: float = 0
) -> Figure:
    """A row of panels for each response, or for all classes together. A single long row is folded in two."""
    rows = [list(responses)] if context.classifies else [[response] for response in responses]
    panels = []
    for row in rows:
        up = _response_axis(context, profile, row)
        for index, trace in profile.traces.items():
            variable = context.inputs[index]
            is_top = row is rows[0]
            across = Axis.of_variable(variable)
            if not variable.levels:
                low, high = trace.values[[0, -1]]
                across = replace(across, limits=(low, high), log=is_on_log_axis(variable, low))
            marks: list[Mark] = [*_outside(variable, trace), *_curves(context, variable, trace, row)]
            here, predicted = profile.point[index], profile.here.outputs[0, row]
            marks.append(Rule(x=here, colour="predicted", text=shown_value(variable, here) if is_top else ""))
            if not context.classifies:
                marks.append(Rule(y=predicted[0], colour="predicted", opacity=0.45))
            elif (decision := context.model.decision).threshold is not None:
                marks.append(
                    Rule(y=decision.threshold, name=tr("Decision threshold"), colour=context.model.event_class)
                )
            marks.append(Points(np.full(len(row), here), predicted, colour="predicted", size=8))
            panel = Panel(across, up, marks)
            panels.append(replace(panel, title=variable.name, field_room=field_room) if is_top else panel)
    count = len(profile.traces)
    folded = len(rows) == 1 and count > _MOST_IN_ONE_ROW
    columns = math.ceil(count / 2) if folded else count
    return Figure(tr("Profiler"), panels, columns=columns, share_x=not folded, share_y=True)


def _response_axis(context: AnalysisContext, profile: Profile, responses: list[int]) -> Axis:
    """The y axis. It always holds the data's range, so that it keeps still while an input is dragged.

    Where a curve has left the data it may leave the panel too, and does not flatten the rest.
    """
    if context.classifies:
        return Axis(tr("Probability"), percent=True, limits=(-0.03, 1.03))
    [response] = responses
    curves = np.concatenate([trace.outputs[~trace.outside, response] for trace in profile.traces.values()])
    curves = np.append(curves, profile.here.outputs[0, response])
    low, high = min(context.response_low[response], curves.min()), max(context.response_high[response], curves.max())
    label = Axis.of_variable(context.model.targets[response]).label
    if context.model.targets[response].logarithmic:
        margin = (high / low) ** (1 / 14)
        return Axis(label, log=True, limits=(low / margin, high * margin))
    return Axis(label, limits=(low - (high - low) / 14, high + (high - low) / 14))


def _curves(context: AnalysisContext, variable: Variable, trace: Trace, responses: list[int]) -> list[Mark]:
    is_level = bool(variable.levels)
    symbol = "o" if is_level else ""
    if context.classifies:
        names = context.model.output_names
        return [
            Line(trace.values, trace.outputs[:, code], dashed=is_level, symbol=symbol, name=names[code], colour=code)
            for code in responses
        ]
    [response] = responses
    values, low, high = trace.values, trace.low[:, response], trace.high[:, response]
    if is_level:
        values = np.ravel(values[:, None] + (-0.25, 0.25, np.nan))
        low, high = low.repeat(3), high.repeat(3)
    return [
        Band(values, low, high, name=tr("90% interval")),
        Line(trace.values, trace.outputs[:, response], dashed=is_level, symbol=symbol, name=tr("Predicted")),
    ]


def _outside(variable: Variable, trace: Trace) -> list[Mark]:
    values = trace.values
    edges = np.concatenate([values[:1], (values[1:] + values[:-1]) / 2, values[-1:]])
    if variable.levels:
        edges = np.arange(len(values) + 1) - 0.5
    changes = np.flatnonzero(np.diff(trace.outside, prepend=False, append=False))
    return [Span(start, stop, opacity=0.16) for start, stop in edges[changes].reshape(-1, 2).tolist()]


def map_figure(surface: Surface, response: int) -> Figure:
    name, values = surface.responses[response], surface.outputs[:, :, response].T
    outside = surface.distance.T > 1
    # Wild values outside the data must not use up the colours.
    scale = ColourScale.of(name, values if (outside | np.isnan(values)).all() else values[~outside])
    smooth = not (surface.across.levels or surface.up.levels)
    levels = [level for level, _ in Axis().ticks((scale.low, scale.high), 10)] if scale.high > scale.low else []
    texts = () if smooth else [[format_number(value, 3) for value in row] for row in values]
    cells = Cells(surface.x, surface.y, values, texts, outside, levels if smooth else (), smooth, scale=scale)
    some = slice(None, None, math.ceil(len(surface.rows) / _MOST_MAP_POINTS))
    x, y = surface.points[some].T
    marks = [
        cells,
        Points(x, y, colour="surface", size=7.5),
        Points(x, y, rows=surface.rows[some], name=tr("Measured rows"), colour="actual", size=4.5),
        Note(surface.here[0], surface.here[1], tr("current case"), colour="predicted"),
    ]
    title = tr("{name} (grey is outside the data)", name=name)
    return Figure(title, [Panel(Axis.of_variable(surface.across), Axis.of_variable(surface.up), marks)])

"""The trade-off between two goals, and the measured mean at each level of each input."""

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.measured import LevelMeans, level_table
from bpdesk.analysis.recipes.results import Front
from bpdesk.charts.base import Axis, Figure, Line, Panel, Points, Rule
from bpdesk.charts.base.axis import with_unit
from bpdesk.core.messages import tr

_MOST_INPUTS = 8


def front_figure(front: Front) -> Figure:
    """The Pareto front among the measured rows. Picking a point gives the recipe's place on the front."""
    x, y = front.values.T
    name = tr("Predicted Pareto front")
    marks = [
        Points(*front.measured.T, name=tr("Measured"), colour="actual", opacity=0.45),
        Line(x, y, name=name, colour="predicted"),
        Points(x, y, rows=np.arange(len(x)), name=name, colour="predicted", size=9),
    ]
    across, up = map(Axis, map(with_unit, front.names, front.units))
    panel = Panel(across, up, marks)
    return Figure(tr("Trade-off"), [panel], numbers=front.recipes.table())


def level_figure(context: AnalysisContext, levels: list[LevelMeans], response: int) -> Figure:
    """The inputs whose levels differ most, first."""
    ranked = sorted(levels, key=lambda level: -level.swing(response))[:_MOST_INPUTS]
    name = context.responses[response]
    up = Axis(with_unit(name, context.unit_of(name)))
    panels = []
    for level in ranked:
        marks = [
            Rule(y=level.overall(response)),
            Line(level.values, level.means[:, response], dashed=bool(level.variable.levels), colour="actual"),
            Points(level.values, level.means[:, response], colour="actual", size=8),
        ]
        panels.append(Panel(Axis.of_variable(level.variable), up, marks))
    title = tr("Main effects: measured mean at each level")
    return Figure(title, panels, columns=len(panels), share_y=True, numbers=level_table(context, levels))

"""What a chart is made of. A chart is a function from plain data to a `Figure`; a `Chart` widget shows one."""

from bpdesk.charts.base.axis import Axis
from bpdesk.charts.base.blocks import Bars, Boxes, Cells
from bpdesk.charts.base.chart import Chart
from bpdesk.charts.base.colour_scale import ColourScale
from bpdesk.charts.base.figure import Figure
from bpdesk.charts.base.marks import Band, Line, Mark, Note, Points, RangedPoints, Remark, Rule, Span
from bpdesk.charts.base.panels import Panel

__all__ = [
    "Axis",
    "Band",
    "Bars",
    "Boxes",
    "Cells",
    "Chart",
    "ColourScale",
    "Figure",
    "Line",
    "Mark",
    "Note",
    "Panel",
    "Points",
    "RangedPoints",
    "Remark",
    "Rule",
    "Span",
]

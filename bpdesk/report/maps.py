"""The report's map, with its grades and how the known events fall among them."""

from collections.abc import Iterator

from bpdesk.charts.maps import map_figure, success_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.maps.grades import METHOD_NAMES
from bpdesk.maps.map import LayerKind
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.report.inline import REF

_TALLEST = 0.85


def map_section(project: Project) -> Iterator[Block]:
    if project.area is None or not task_of(project.trained_run.settings).allows("map"):
        return
    yield Heading(tr("Area map"))
    try:
        shown = project.map()
    except BpdeskError as error:  # The run may have inputs that the area lacks.
        yield Paragraph(str(error), "warning")
        return
    yield Paragraph(str(shown.headline()))
    yield from bullets(shown.notes())
    kinds: list[LayerKind] = ["value", "grade", "extrapolation"] if shown.outside_share else ["value", "grade"]
    leads = {
        "value": tr("{ref} maps the prediction.", ref=REF),
        "grade": tr("{ref} divides it into five grades.", ref=REF),
        "extrapolation": tr("{ref} marks where the area is unlike the training data.", ref=REF),
    }
    for kind in kinds:
        figure = map_figure(shown, kind)
        yield picture(figure, leads[kind], aspect=min(figure.aspect(), _TALLEST))
    caption = tr("The grades ({method})", method=METHOD_NAMES[shown.area.breaks.method])
    yield from grids(caption, shown.grade_table(), tr("{ref} gives the limits and the share of each grade.", ref=REF))
    if shown.success_rate:
        yield picture(
            success_figure(shown),
            tr("{ref} shows the share of the events that lies in each share of the area.", ref=REF),
        )

"""The report's account of the plan and the rounds."""

from collections.abc import Iterator

from bpdesk.analysis.context import AnalysisContext
from bpdesk.charts.campaign import best_figure, plan_figure, promise_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.project.campaign import plan_of, review_rounds, run_log
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.report.inline import REF
from bpdesk.report.wording import joined

_MOST_RUNS_LISTED = 100


def rounds(project: Project, context: AnalysisContext) -> Iterator[Block]:
    if not project.batches:
        return
    yield Heading(tr("The experiments, round by round"))
    if plan := plan_of(project):
        yield Paragraph(joined(plan.settings.notes))
        yield picture(
            plan_figure(plan.settings.columns), tr("{ref} shows how the planned runs cover the factors.", ref=REF)
        )
    try:
        review = review_rounds(project, context)
    except BpdeskError as error:
        yield Paragraph(str(error), "warning")
    else:
        yield Paragraph(str(review.outlook), "info")
        yield from bullets(review.lines()[1:])
        if review.progression:
            yield picture(best_figure(review.progression), tr("{ref} shows the best result after each round.", ref=REF))
        if review.comparisons:
            yield picture(
                promise_figure(review.comparisons),
                tr("{ref} compares the results with the predictions made beforehand.", ref=REF),
                tr("Predicted against measured; vertical lines are the last round's 90% intervals"),
            )
    if (log := run_log(project, in_words=True)).rows:
        yield from grids(
            tr("Each run, and what was predicted for it"), log, tr("{ref} lists the runs.", ref=REF), _MOST_RUNS_LISTED
        )

"""The report's account of the best recipe in the plant: its spread, its tolerances and its window."""

from collections.abc import Iterator

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.comparison import recipe_title
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.analysis.recipes.robustness import robustness
from bpdesk.analysis.recipes.window import find_window
from bpdesk.charts.robustness import cost_figure, spread_figure
from bpdesk.charts.window import window_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.report.blocks import Block, Heading, Paragraph, grids, picture
from bpdesk.report.inline import REF
from bpdesk.report.wording import joined

_TRIANGLE_ASPECT, _WINDOW_ASPECT = 0.85, 0.65


def in_the_plant(context: AnalysisContext, recipes: Recipes) -> Iterator[Block]:
    """Nothing unless there are limits or tolerances, and a model that can be relied on."""
    if not len(recipes) or recipes.weak_targets:
        return
    problem, recipe = OptimizationProblem(context, recipes.constraints), recipes.prediction.raw[0]
    if not (problem.limits or problem.in_plant.tolerances):
        return
    result = robustness(problem, recipe)
    if summary := result.summary():
        yield Heading(tr("{recipe}: batch-to-batch variation", recipe=recipe_title(recipes, 0)))
        yield Paragraph(summary)
        yield picture(
            spread_figure(result),
            tr("{ref} shows how the results would vary.", ref=REF),
            aspect=0.4 if len(result.spreads) <= 2 else None,
        )
        yield from grids(
            tr("Variation of the results"), result.spread_table(), tr("{ref} gives that variation in numbers.", ref=REF)
        )
        if result.costs:
            yield picture(
                cost_figure(result),
                tr("{ref} shows the effect of each tolerance.", ref=REF),
                aspect=min(0.16 + 0.035 * len(result.costs), 0.6),
            )
    if problem.limits:
        try:
            window = find_window(problem, recipe)
        except BpdeskError:  # There are not two inputs to draw it over.
            return
        yield Heading(tr("Operating window"))
        others = tr(
            "The other inputs are as in the recipe, and a mixture's sum stays constant. The measured runs shown may "
            "differ in those inputs."
        )
        yield Paragraph(joined([window.summary(), others]))
        lead, caption = tr("{ref} shows where every limit is met.", ref=REF), tr("Operating window")
        yield picture(
            window_figure(window), lead, caption, _TRIANGLE_ASPECT if len(window.inputs) == 3 else _WINDOW_ASPECT
        )

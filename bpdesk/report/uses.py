"""The report's account of what the model was used for: its predictions and recipes, and what matters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.importance import Importance, collinearity_notes, importance
from bpdesk.analysis.profiles import profile
from bpdesk.analysis.recipes.comparison import comparison
from bpdesk.analysis.recipes.design import describe_design
from bpdesk.analysis.recipes.experiments import in_words
from bpdesk.analysis.recipes.measured import aimed_response, describe_best, level_means
from bpdesk.analysis.recipes.optimize import find_front
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.analysis.typical import typical_case
from bpdesk.charts.influence import importance_figure
from bpdesk.charts.profiles import profile_figure
from bpdesk.charts.recipes import front_figure, level_figure
from bpdesk.core.messages import list_in_full, tr
from bpdesk.data.table import Column, Table
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.report.campaign import rounds
from bpdesk.report.inline import REF
from bpdesk.report.results import MOST_TARGETS_DRAWN
from bpdesk.report.robustness import in_the_plant
from bpdesk.report.wording import joined
from bpdesk.results.tables import predict_new_rows

_MOST_PROFILED, _MOST_NAMED = 4, 3
_LEADING_SHARE = 0.1


def recipes_found(project: Project, context: AnalysisContext) -> Iterator[Block]:
    if recipes := project.current_recipes:
        yield from _recipes(context, recipes)
        yield from in_the_plant(context, recipes)


def experiments(project: Project, context: AnalysisContext) -> Iterator[Block]:
    if task_of(context.run.settings).allows("optimize"):
        yield from rounds(project, context)
    if project.experiments:
        yield Heading(tr("Next experiments"))
        yield from bullets(project.experiments.notes)
        yield from grids(
            tr("Next experiments"),
            in_words(context, project.experiments),
            tr("{ref} lists the proposed experiments.", ref=REF),
        )


def ranked_targets(context: AnalysisContext, ranked: Importance) -> list[int]:
    """Those whose ranking means something."""
    unusable = {target.name for target in context.run.verdict.targets if target.grade == "unusable"}
    return [index for index, name in enumerate(ranked.targets) if name not in unusable and ranked.shares[index].any()]


def leading_inputs(ranked: Importance, targets: Sequence[int]) -> str:
    said = []
    for target in targets:
        first, *others = ranked.ranking(target)[:_MOST_NAMED]
        leading = [first, *(index for index in others if ranked.shares[target, index] >= _LEADING_SHARE)]
        names = [ranked.inputs[index] for index in leading]
        said.append(tr("“{name}” depends most on {inputs}.", name=ranked.targets[target], inputs=names))
    return joined(said)


def influences(context: AnalysisContext) -> Iterator[Block]:
    ranked = importance(context)
    yield Heading(tr("Input importance"))
    if not context.model_note and (targets := ranked_targets(context, ranked)[:MOST_TARGETS_DRAWN]):
        yield Paragraph(leading_inputs(ranked, targets))
    if weak := [target.name for target in context.run.verdict.targets if not target.has_signal]:
        yield Paragraph(
            tr("No reliable relationship was found for {names}, so this ranking may be due to chance.", names=weak)
        )
    yield picture(
        importance_figure(ranked, range(min(len(ranked.targets), MOST_TARGETS_DRAWN))),
        tr("{ref} ranks the inputs by how much the error rises when each is shuffled.", ref=REF),
    )
    yield from bullets(
        [ranked.basis, *([context.model_note] if context.model_note else []), *collinearity_notes(context)]
    )
    responses = [index for index, name in enumerate(context.responses) if name not in weak][:MOST_TARGETS_DRAWN]
    if len(weak) < len(context.model.targets) and not context.model_note:
        curves = profile(context, typical_case(context), ranked.ranking()[:_MOST_PROFILED].tolist())
        caption = tr("The inputs that matter most, each varied from a typical case")
        aspect = 0.35 if context.classifies else 0.2 + 0.17 * len(responses)
        yield picture(
            profile_figure(context, curves, responses),
            tr(
                "{ref} shows how the prediction changes with each leading input; grey marks values outside the data.",
                ref=REF,
            ),
            caption,
            aspect,
        )


def predicted_rows(run: Run) -> Table | None:
    """The table's rows that have no target, with their predictions and the notes on those."""
    if not len(rows := task_of(run.settings).unanswered_rows(run)):
        return None
    predicted = predict_new_rows(run, run.table.take(rows))
    columns = [column for column in predicted.table.columns if column.name not in run.roles.inputs]
    return Table((Column(tr("row"), "number", rows + 1.0), *columns), predicted.notes)


def predictions(run: Run) -> Iterator[Block]:
    if table := predicted_rows(run):
        yield Heading(tr("Predictions"))
        yield from grids(
            tr("Rows with no measured target"),
            table,
            tr("{ref} gives the predictions for the rows that were not measured.", ref=REF),
        )
        yield from bullets(table.notes)


def sought(recipes: Recipes) -> Iterator[Block]:
    if goals := [str(part) for part in replace(recipes.constraints, rules=()).parts()]:
        yield Paragraph(tr("Goals and constraints: {constraints}.", constraints=list_in_full(goals)))
    yield from bullets(recipes.constraints.rules)


def _recipes(context: AnalysisContext, recipes: Recipes) -> Iterator[Block]:
    yield Heading(tr("Recipes"))
    yield from sought(recipes)
    if caution := recipes.caution():
        yield Paragraph(str(caution), "warning")
    yield Paragraph(str(describe_best(context, recipes.best_row)))
    if caution:
        yield from bullets(describe_design(OptimizationProblem(context, recipes.constraints)))
        response = aimed_response(context, recipes.constraints)
        yield picture(
            level_figure(context, level_means(context), response),
            tr("{ref} shows the mean result at each level.", ref=REF),
            aspect=0.3,
        )
    if len(recipes):
        yield from grids(
            tr("The recipes, best first"),
            comparison(context, recipes),
            tr("{ref} compares the recipes with measured runs; ▲ and ▼ mark the ends of a range.", ref=REF),
        )
    yield from bullets(recipes.notes)
    if not caution and (front := find_front(context, recipes.constraints)):
        yield picture(front_figure(front), tr("{ref} shows the trade-off between the two goals.", ref=REF))

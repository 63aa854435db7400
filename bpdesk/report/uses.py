"""The report's account of what the model was used for: which inputs matter, and the recipes found."""

from __future__ import annotations

from collections.abc import Iterator

from bpdesk.analysis.importance import entanglements, importance
from bpdesk.analysis.recipes.comparison import comparison
from bpdesk.analysis.recipes.found import Recipes
from bpdesk.analysis.recipes.measured import describe_best, level_means, level_table
from bpdesk.analysis.subject import Subject, why_not
from bpdesk.charts.influence import importance_figure
from bpdesk.core.messages import tr
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.report.results import MOST_TARGETS_DRAWN


def uses(project: Project) -> Iterator[Block]:
    run = project.trained_run
    if why_not(run):
        return
    subject = Subject(run, project.demands)
    ranked = importance(subject)
    yield Heading(tr("What matters"))
    if weak := [target.name for target in run.verdict.targets if not target.has_signal]:
        yield Paragraph(tr("The model has no reliable signal for {names}, so that ranking may be chance.", names=weak))
    yield picture(importance_figure(ranked, range(min(len(ranked.targets), MOST_TARGETS_DRAWN))))
    yield from bullets([ranked.basis, *([subject.remark] if subject.remark else []), *entanglements(subject)])
    if recipes := project.current_recipes:
        yield from _recipes(subject, recipes)
    if project.experiments:
        yield Heading(tr("Next experiments"))
        yield from bullets(project.experiments.notes)
        yield from grids(tr("Runs to make next"), project.experiments)


def _recipes(subject: Subject, recipes: Recipes) -> Iterator[Block]:
    yield Heading(tr("Recipes"))
    yield Paragraph(tr("Sought: {demands}.", demands=recipes.demands.describe()))
    if caution := recipes.caution():
        yield Paragraph(str(caution), "warning")
    yield Paragraph(str(describe_best(subject, recipes.best_row)))
    if caution:
        yield from grids(tr("The measured mean at each level"), level_table(subject, level_means(subject)))
    if len(recipes):
        yield from grids(tr("The recipes, best first"), comparison(subject, recipes))
    yield from bullets(recipes.notes)

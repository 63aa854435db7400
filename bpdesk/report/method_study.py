"""The report's account of the project's comparison of methods."""

from collections.abc import Iterator

from bpdesk.charts.method_study import held_out_figure, quantity, ranking_figure, searches_figure
from bpdesk.core.messages import phrase, tr
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.report.inline import REF
from bpdesk.report.results import MOST_TARGETS_DRAWN
from bpdesk.results.method_study import account, details_table, held_back_table, scores_table


def comparison_of_methods(project: Project) -> Iterator[Block]:
    if (study := project.comparison) is None:
        return
    yield Heading(tr("Comparison of methods"))
    if not study.matches(project.table, project.roles, project.settings):
        yield Paragraph(tr("This comparison is out of date: the table or the roles have changed since."), "warning")
    own_models = phrase(
        "Each method was retrained on the folds of this comparison, so no row of the table gives the scores of this "
        "report's model."
    )
    yield from bullets([*account(study), own_models, *study.notes])
    for target, name in enumerate(quantity(study, name) for name in study.targets):
        yield Paragraph(str(study.summary(target)))
        yield from grids(
            tr("{name}: mean ± SD over the folds", name=name),
            scores_table(study, target),
            tr("{ref} scores every method on the same folds.", ref=REF),
        )
        if tested := held_back_table(study, target):
            yield from grids(
                tr("{name}: scores on the test rows", name=name),
                tested,
                tr("{ref} scores them on the test rows.", ref=REF),
            )
        if target < MOST_TARGETS_DRAWN:
            caption = tr("The methods ranked for {name}: mean ± SD over the folds", name=name)
            yield picture(ranking_figure(study, target), tr("{ref} ranks the methods.", ref=REF), caption)
            if (figure := held_out_figure(study, target)).panels:
                caption = tr("{label}: {name}", label=figure.title, name=name)
                yield picture(figure, tr("{ref} compares their predictions for unseen rows.", ref=REF), caption)
    if (searches := searches_figure(study)).panels:
        yield picture(searches, tr("{ref} shows the progress of each search for the initial weights.", ref=REF))
    yield from grids(
        tr("Computation per fold, and the tuned settings"),
        details_table(study),
        tr("{ref} gives the computation and the settings of each method.", ref=REF),
    )

"""The report's results, for each task: held-out rows first, beside the baselines."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from bpdesk.charts.classes import calibration_figure, confusion_figure, cost_figure, precision_figure, roc_figure
from bpdesk.charts.comparing import verdict_figure
from bpdesk.charts.compression import codes_figure, size_figure
from bpdesk.charts.forecast import forecast_figure, step_error_figure
from bpdesk.charts.regression import along_rows_figure, blank_rows, parity_figure, residual_figure
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import class_scores, roc_curves, row_sets
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.results import compression as compressed
from bpdesk.results.tables import class_scores_table, curves_of
from bpdesk.results.verdict import verdict_table

MOST_TARGETS_DRAWN = 6
_MOST_ROWS_DRAWN_IN_LINE = 200


@dataclass(frozen=True)
class TaskSections:
    """What a report says that depends on the task."""

    results: Callable[[Run], Iterable[Block]]
    answers: Callable[[Run], Iterable[Block]] = lambda _: ()
    data_notes: tuple[Message, ...] = ()


def sections_of(run: Run) -> TaskSections:
    return SECTIONS[run.settings.task]


def _scores(run: Run) -> Iterator[Block]:
    if any(target.scores for target in run.verdict.targets):
        yield from grids(tr("Cross-validated scores, beside simple fits on the same folds"), verdict_table(run.verdict))
        aspect = min(0.3 + 0.06 * len(run.verdict.targets), 0.6)
        yield picture(verdict_figure(run.verdict, bool(run.model.coding)), aspect=aspect)
    yield from grids(tr("Scores by set of rows"), task_of(run.settings).scores(run))


def _numbers(run: Run) -> Iterator[Block]:
    yield from _scores(run)
    sets = row_sets(run)
    # Cross-validation predicts the training rows again, so the two are not drawn together.
    if any(rows.key == "cross_validation" for rows in sets):
        sets = [rows for rows in sets if rows.key != "training"]
    targets = dict(enumerate(run.model.output_names[:MOST_TARGETS_DRAWN]))
    yield picture(parity_figure(sets, targets))
    labels = [column for name in run.roles.named("label") if (column := run.table[name]).kind != "category"]
    if labels and run.table.rows <= _MOST_ROWS_DRAWN_IN_LINE:
        yield picture(along_rows_figure(sets, targets, labels[0], blank_rows(run)))
    yield picture(residual_figure(sets, targets))


def _classes(run: Run) -> Iterator[Block]:
    model = run.model
    rows, levels, event = row_sets(run)[-1], model.output_names, model.event_class
    if said := list(model.decision.describe(levels)):
        yield Paragraph(" ".join(map(str, said)))
    yield from _scores(run)
    scores, _ = class_scores(run, rows)
    yield from grids(tr("Scores by class: {rows}", rows=rows.label), class_scores_table(levels, scores))
    yield picture(confusion_figure(run.model, scores, rows.label), aspect=0.55)
    threshold = model.threshold_of(event)
    yield picture(roc_figure(levels, roc_curves(rows), event, threshold), aspect=0.55)
    if curves := curves_of(run, rows, event):
        yield picture(precision_figure(levels[event], curves, threshold), aspect=0.45)
        yield picture(calibration_figure(levels[event], curves), aspect=0.45)
        yield picture(cost_figure(levels[event], curves, threshold), aspect=0.45)


def _backtests(run: Run) -> Iterator[Block]:
    forecast = Forecast.of(run)
    targets = range(min(len(forecast.series.targets), MOST_TARGETS_DRAWN))
    yield from bullets(task_of(run.settings).proposals(run)[:MOST_TARGETS_DRAWN])
    if forecast.backtest:
        yield from grids(tr("Backtests, beside simple forecasts"), task_of(run.settings).scores(run))
        yield from (picture(step_error_figure(forecast, target)) for target in targets)


def _forecast(run: Run) -> Iterator[Block]:
    forecast = Forecast.of(run)
    yield Heading(tr("The forecast"))
    for target in range(min(len(forecast.series.targets), MOST_TARGETS_DRAWN)):
        yield picture(forecast_figure(forecast, target))
    yield from bullets(forecast.result.notes)
    yield from grids(tr("The forecast, with its 90% band"), forecast.result.table(answers_first=True))


def _compression(run: Run) -> Iterator[Block]:
    yield Paragraph(tr("Each row is squeezed to its codes and rebuilt. The error is the mean square of what is lost."))
    yield from grids(tr("Reconstruction error, beside principal components"), task_of(run.settings).scores(run))
    yield picture(size_figure(run))
    yield picture(codes_figure(run))
    yield from grids(tr("The rows that are rebuilt worst"), compressed.worst_rows_table(run), most_rows=10)


_LAG_ROWS = phrase("The first rows only supply earlier values, so they are in no split.")
SECTIONS = {
    "regression": TaskSections(_numbers),
    "classification": TaskSections(_classes),
    "forecast": TaskSections(_backtests, _forecast, (_LAG_ROWS,)),
    "compression": TaskSections(_compression),
}

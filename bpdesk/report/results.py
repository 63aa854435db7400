"""The report's results, for each task: held-out rows first, beside the baselines."""

from __future__ import annotations

from collections.abc import Iterator

from bpdesk.analysis.sought_class import sought_class
from bpdesk.charts.classes import confusion_figure, roc_figure
from bpdesk.charts.comparing import verdict_figure
from bpdesk.charts.compression import codes_figure, size_figure
from bpdesk.charts.forecast import step_error_figure
from bpdesk.charts.regression import along_rows_figure, parity_figure, residual_figure
from bpdesk.core.messages import tr
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.validation.metrics import roc
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, picture
from bpdesk.results import compression as compressed
from bpdesk.results import forecast as forecasts
from bpdesk.results.tables import class_scores, class_scores_table, row_sets, scores_table
from bpdesk.results.verdict import verdict_table

MOST_TARGETS_DRAWN = 6
_MOST_ROWS_DRAWN_IN_LINE = 200


def results(run: Run) -> Iterator[Block]:
    yield Heading(tr("Results"))
    if run.forecast:
        yield from _forecast(run.forecast)
    elif run.compression:
        yield from _compression(run)
    else:
        if any(target.scores for target in run.verdict.targets):
            yield from grids(
                tr("Cross-validated scores, beside simple fits on the same folds"), verdict_table(run.verdict)
            )
            yield picture(
                verdict_figure(run.verdict, bool(run.model.coding)),
                aspect=min(0.3 + 0.06 * len(run.verdict.targets), 0.6),
            )
        yield from grids(tr("Scores by set of rows"), scores_table(run))
        yield from _classes(run) if run.model.coding else _numbers(run)


def _numbers(run: Run) -> Iterator[Block]:
    sets = row_sets(run)
    # Cross-validation predicts the training rows again, so the two are not drawn together.
    if any(rows.key == "cross_validation" for rows in sets):
        sets = [rows for rows in sets if rows.key != "training"]
    targets = dict(enumerate(run.model.output_names[:MOST_TARGETS_DRAWN]))
    yield picture(parity_figure(sets, targets))
    labels = [column for name in run.roles.named("label") if (column := run.table[name]).kind != "category"]
    if labels and run.table.rows <= _MOST_ROWS_DRAWN_IN_LINE:
        yield picture(along_rows_figure(sets, targets, labels[0]))
    yield picture(residual_figure(sets, targets))


def _classes(run: Run) -> Iterator[Block]:
    rows, levels = row_sets(run)[-1], run.model.output_names
    scores, _ = class_scores(run, rows)
    yield from grids(tr("Scores by class: {rows}", rows=rows.label), class_scores_table(levels, scores))
    yield picture(confusion_figure(run.model, scores, rows.label), aspect=0.55)
    curves = [roc(rows.actual[:, code] == 1, rows.predicted[:, code]) for code in range(len(levels))]
    yield picture(roc_figure(levels, curves, sought_class(levels, rows.baseline), None), aspect=0.55)


def _forecast(forecast: Forecast) -> Iterator[Block]:
    targets = range(min(len(forecast.series.targets), MOST_TARGETS_DRAWN))
    yield from bullets([forecasts.describe_spec(forecast, target) for target in targets])
    if forecast.backtest:
        yield from grids(tr("Backtests, beside simple forecasts"), forecasts.scores_table(forecast))
        yield from (picture(step_error_figure(forecast, target)) for target in targets)


def _compression(run: Run) -> Iterator[Block]:
    yield Paragraph(tr("Each row is squeezed to its codes and rebuilt. The error is the mean square of what is lost."))
    yield from grids(tr("Reconstruction error, beside principal components"), compressed.scores_table(run))
    yield picture(size_figure(run))
    yield picture(codes_figure(run))
    yield from grids(tr("The rows that are rebuilt worst"), compressed.worst_rows_table(run), most_rows=10)

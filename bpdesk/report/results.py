"""The report's results, for each task: held-out rows first, beside the baselines."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from bpdesk.charts.classes import calibration_figure, confusion_figure, cost_figure, precision_figure, roc_figure
from bpdesk.charts.comparing import verdict_figure
from bpdesk.charts.compression import codes_figure, size_figure
from bpdesk.charts.forecast import forecast_figure, step_error_figure
from bpdesk.charts.regression import along_rows_figure, blank_rows, parity_figure, residual_figure
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.table import Table
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import class_scores, roc_curves, row_sets
from bpdesk.model.validation.sentences import describe_score
from bpdesk.model.validation.verdict import TargetVerdict
from bpdesk.report.blocks import Block, Grid, Heading, Paragraph, bullets, grids, picture
from bpdesk.report.inline import REF
from bpdesk.report.wording import joined
from bpdesk.results import compression as compressed
from bpdesk.results.tables import class_scores_table, curves_of
from bpdesk.results.verdict import verdict_table

MOST_TARGETS_DRAWN = 6
_MOST_ROWS_DRAWN_IN_LINE = 200


@dataclass(frozen=True)
class TaskSections:
    """What a report says that depends on the task.

    `cases` names what is predicted, where that is not new rows.
    """

    results: Callable[[Run], Iterable[Block]]
    answers: Callable[[Run], Iterable[Block]] = lambda _: ()
    data_notes: tuple[Message, ...] = ()
    equations_note: Message | None = None
    cases: Message | None = None


def sections_of(run: Run) -> TaskSections:
    return SECTIONS[run.settings.task]


def _scores(run: Run) -> Iterator[Block]:
    if scored := [target for target in run.verdict.targets if target.scores]:
        yield from bullets([_main_score(run, target) for target in scored])
        caption = tr("Cross-validated scores, compared with simple fits on the same folds")
        lead = tr("{ref} scores the network and simple fits on rows that were not used for training.", ref=REF)
        yield from _score_grids(caption, verdict_table(run.verdict), lead)
        caption = tr("Cross-validated errors of the network and of simple fits")
        lead = tr("{ref} compares their errors.", ref=REF)
        aspect = min(0.3 + 0.06 * len(run.verdict.targets), 0.6)
        yield picture(verdict_figure(run.verdict, bool(run.model.coding)), lead, caption, aspect)
    lead = tr("{ref} gives the scores for each set of rows.", ref=REF)
    yield from _score_grids(tr("Scores by data set"), task_of(run.settings).scores(run), lead)


def _main_score(run: Run, target: TargetVerdict) -> Message:
    variable = next(variable for variable in run.model.targets if variable.name == target.name)
    score = describe_score(target.scores[0], variable, target.is_rare_class)
    return phrase("For “{name}”, cross-validation gives {score}.", name=target.name, score=score)


def _score_grids(caption: str, table: Table, lead: str) -> list[Grid]:
    """A lone target is named in the caption, and not in every row."""
    first, *others = table.columns
    if first.kind == "category" and table.rows > 1 and not np.ptp(first.values):
        caption, table = tr("{label}: {name}", label=caption, name=first.text(0)), Table(tuple(others))
    return grids(caption, table, lead)


def _numbers(run: Run) -> Iterator[Block]:
    yield from _scores(run)
    sets = row_sets(run)
    # Cross-validation predicts the training rows again, so the two are not drawn together.
    if any(rows.key == "cross_validation" for rows in sets):
        sets = [rows for rows in sets if rows.key != "training"]
    targets = dict(enumerate(run.model.output_names[:MOST_TARGETS_DRAWN]))
    yield picture(
        parity_figure(sets, targets),
        tr("{ref} plots each prediction against the measured value; a perfect one lies on the diagonal.", ref=REF),
        aspect=0.62 if len(targets) == 1 else None,
    )
    labels = [column for name in run.roles.named("label") if (column := run.table[name]).kind != "category"]
    if labels and run.table.rows <= _MOST_ROWS_DRAWN_IN_LINE:
        yield picture(
            along_rows_figure(sets, targets, labels[0], blank_rows(run)), tr("{ref} shows both row by row.", ref=REF)
        )
    yield picture(
        residual_figure(sets, targets),
        tr("{ref} shows the residuals, which should scatter evenly about zero.", ref=REF),
    )


def _classes(run: Run) -> Iterator[Block]:
    model = run.model
    rows, levels, event = row_sets(run)[-1], model.output_names, model.event_class
    if said := list(model.decision.describe(levels)):
        yield Paragraph(joined(said))
    yield from _scores(run)
    scores, _ = class_scores(run, rows)
    yield from grids(
        tr("Scores by class: {rows}", rows=rows.label),
        class_scores_table(levels, scores),
        tr("{ref} scores each class.", ref=REF),
    )
    yield picture(
        confusion_figure(run.model, scores, rows.label),
        tr("{ref} counts the rows by their actual and their predicted class.", ref=REF),
        aspect=0.55,
    )
    threshold = model.threshold_of(event)
    yield picture(
        roc_figure(levels, roc_curves(rows), event, threshold),
        tr("{ref} shows the detection rate against the false alarm rate, at every decision threshold.", ref=REF),
        aspect=0.55,
    )
    if curves := curves_of(run, rows, event):
        yield picture(
            precision_figure(levels[event], curves, threshold),
            tr("{ref} shows precision against recall.", ref=REF),
            aspect=0.45,
        )
        yield picture(
            calibration_figure(levels[event], curves),
            tr("{ref} compares the predicted probabilities with the observed proportions.", ref=REF),
            aspect=0.45,
        )
        yield picture(
            cost_figure(levels[event], curves, threshold),
            tr("{ref} shows the effect of the decision threshold.", ref=REF),
            aspect=0.45,
        )


def _backtests(run: Run) -> Iterator[Block]:
    forecast = Forecast.of(run)
    targets = range(min(len(forecast.series.targets), MOST_TARGETS_DRAWN))
    yield from bullets(task_of(run.settings).proposals(run)[:MOST_TARGETS_DRAWN])
    if forecast.backtest:
        yield from grids(
            tr("Backtests, compared with simple forecasts"),
            task_of(run.settings).scores(run),
            tr("{ref} scores the network and simple forecasts on past values.", ref=REF),
        )
        for target in targets:
            name = forecast.series.targets[target].name
            yield picture(
                step_error_figure(forecast, target),
                tr("{ref} shows the error of “{name}” at each step ahead.", ref=REF, name=name),
            )


def _forecast(run: Run) -> Iterator[Block]:
    forecast = Forecast.of(run)
    yield Heading(tr("The forecast"))
    for target in range(min(len(forecast.series.targets), MOST_TARGETS_DRAWN)):
        name = forecast.series.targets[target].name
        yield picture(
            forecast_figure(forecast, target),
            tr("{ref} shows the history and the forecast of “{name}”.", ref=REF, name=name),
            tr("Forecast of “{name}”", name=name),
        )
    yield from bullets(forecast.result.notes)
    yield from grids(
        tr("The forecast, with its 90% interval"),
        forecast.result.table(answers_first=True),
        tr("{ref} lists the forecast values.", ref=REF),
    )


def _compression(run: Run) -> Iterator[Block]:
    yield Paragraph(
        tr("Each row is compressed to its codes and reconstructed. The error is the mean squared difference.")
    )
    yield from grids(
        tr("Reconstruction error, compared with principal component analysis"),
        task_of(run.settings).scores(run),
        tr("{ref} compares the network with principal component analysis.", ref=REF),
    )
    yield picture(size_figure(run), tr("{ref} shows the error for each code size.", ref=REF))
    yield picture(codes_figure(run), tr("{ref} plots each row by its codes.", ref=REF))
    yield from grids(
        tr("Rows with the largest reconstruction error"),
        compressed.worst_rows_table(run),
        tr("{ref} lists the rows with the largest error.", ref=REF),
        most_rows=10,
    )


_LAG_ROWS = phrase("The first rows only supply earlier values, so they are not in any data set.")
_ONE_STEP = phrase(
    "The equations predict one step ahead. Their inputs are earlier values and their output the next, all as the "
    "forecast transforms them."
)
SECTIONS = {
    "regression": TaskSections(_numbers),
    "classification": TaskSections(_classes),
    "forecast": TaskSections(
        _backtests, _forecast, (_LAG_ROWS,), equations_note=_ONE_STEP, cases=phrase("future periods")
    ),
    "compression": TaskSections(_compression),
}

"""The summary's page: the answer and how far to trust it, for a reader who knows nothing of networks."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from bpdesk.analysis.context import AnalysisContext, shown_value
from bpdesk.analysis.importance import collinearity_notes, importance
from bpdesk.analysis.recipes.measured import describe_best
from bpdesk.analysis.recipes.results import Recipes, chance_text
from bpdesk.charts.base import Axis
from bpdesk.charts.forecast import forecast_figure
from bpdesk.charts.influence import importance_figure
from bpdesk.charts.maps import map_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, phrase, tr, width_in_digits
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Bullets, Grid, Heading, Paragraph, bullets, grids, pairs_grid, picture
from bpdesk.report.looks import LOOKS
from bpdesk.report.trust import trust
from bpdesk.report.uses import leading_inputs, predicted_rows, ranked_targets, sought
from bpdesk.report.wording import joined, within

# The page is shared out in lines of text. Word and the PDF differ a little, so these are cautious.
_PAGE_LINES, _LINE_MILLIMETRES, _LINE_LETTERS = 44, 5.2, 92
_CAPTION_LINES, _ROW_LINES = 2, 1.15
_FEWEST_LINES, _LONGEST_OPENING = 9, 4
_MOST_NAMED, _MOST_STEPS_LISTED, _MOST_PAIRS = 3, 6, 3
_RECIPE_DIGITS = 8


@dataclass(frozen=True)
class _Answer:
    """The answer in `words`, then what it `shows` in so many lines of the page, then the `notes` on that."""

    words: Sequence[Block]
    shows: Callable[[float], Iterable[Block]] = lambda _: ()
    notes: Sequence[Block] = field(default_factory=list)


def first_page(project: Project, context: AnalysisContext | None, remarks: Sequence[Block]) -> list[Block]:
    """The answer is the first there is of: a recipe, a map, a forecast, predictions, and what matters most."""
    run = project.trained_run
    recipes = project.current_recipes
    answer = (
        (_recipe(context, recipes) if context and recipes is not None else None)
        or _map(project)
        or _forecast(run)
        or _predictions(run)
        or (_what_matters(context) if context else _Answer([Paragraph(_purpose(run))]))
    )
    # Long remarks wait until the end, so that they push nothing off the page.
    opening, closing = (remarks, []) if _lines(remarks) <= _LONGEST_OPENING else ([], [Heading(tr("Note")), *remarks])
    trusted = list(trust(run, project.is_stale))
    words = [Heading(tr("Main result")), *answer.words]
    origin = _origin(project)
    room = _PAGE_LINES - _lines([*opening, *words, *answer.notes, *trusted, *origin])
    answered = [*words, *answer.shows(max(room, _FEWEST_LINES)), *answer.notes]
    warns_first = run.verdict.tone == "danger" or room < _FEWEST_LINES
    return [*opening, *([*trusted, *answered] if warns_first else [*answered, *trusted]), *origin, *closing]


def _lines(blocks: Iterable[Block]) -> float:
    total = 0.0
    for block in blocks:
        texts = block.lines if isinstance(block, Bullets) else [getattr(block, "text", "")]
        total += sum(math.ceil(width_in_digits(text) / _LINE_LETTERS) + 0.3 for text in texts)
        total += isinstance(block, Heading) or bool(getattr(block, "tone", ""))
    return total


def _aspect(lines: float, most: float) -> float:
    return min((lines - _CAPTION_LINES) * _LINE_MILLIMETRES / LOOKS["summary"].text_millimetres, most)


def _rows(lines: float) -> int:
    """How many fit under a table's caption and header."""
    return max(int((lines - _CAPTION_LINES) / _ROW_LINES) - 2, 1)


def _origin(project: Project) -> list[Block]:
    run = project.trained_run
    rows = run.table.rows - len(run.roles.excluded) - len(task_of(run.settings).unanswered_rows(run))
    said = [tr("These results come from a model fitted to a table of {rows} rows.", rows=rows)]
    # A sample's source says whether it is simulated.
    sources = [part for part in within(project.about) if part.key.endswith(".source")] if project.about else []
    return [Paragraph(joined([*said, *(tr("Source of the data: {source}", source=source) for source in sources)]))]


def _purpose(run: Run) -> str:
    return tr(
        "The model describes each row by a few numbers in place of its {count} columns.", count=len(run.model.inputs)
    )


def _recipe(context: AnalysisContext, recipes: Recipes) -> _Answer:
    goals = list(sought(recipes))
    if recipes.weak_targets or not len(recipes):
        said = tr("No recipe can be recommended. Use the best measured run instead.")
        best = Paragraph(str(describe_best(context, recipes.best_row)))
        return _Answer(
            [Paragraph(said, "warning"), *goals, best], notes=bullets([] if recipes.weak_targets else recipes.notes)
        )
    chance = recipes.chance[0]
    if not recipes.qualifies[0]:
        lead = Paragraph(tr("No recipe is likely enough to meet every limit. The one below comes closest."), "warning")
    elif np.isnan(chance):
        lead = Paragraph(tr("The recipe below is the best that was found. Confirm it by experiment."), "info")
    else:
        said = tr(
            "The recipe below is the best that was found. Its probability of meeting all limits is estimated at "
            "{chance}. Confirm it by experiment.",
            chance=chance_text(chance),
        )
        lead = Paragraph(said, "info")
    expected = grids(tr("Expected results"), _expected(context, recipes), "")

    def shows(lines: float) -> list[Block]:
        left = lines - sum(_CAPTION_LINES + _ROW_LINES * (len(grid.rows) + 1) for grid in expected)
        return [*_amounts(context, recipes, _rows(left)), *expected]

    notes = [note for note in recipes.notes if note not in context.run.verdict.findings]
    if recipes.prediction.extrapolation[0]:
        notes.insert(0, phrase("This recipe lies outside the data, so its predictions may be far off."))
    return _Answer([lead, *goals], shows, bullets(notes))


def _amounts(context: AnalysisContext, recipes: Recipes, most_rows: int) -> list[Grid]:
    """Every input, since part of a recipe is no recipe. Many stand side by side."""
    pairs = [
        (Axis.of_variable(variable).label, shown_value(variable, value, 4 if variable.derivation else _RECIPE_DIGITS))
        for variable, value in zip(context.inputs, recipes.prediction.raw[0], strict=True)
    ]
    pairs += [(column.name, format_number(column.values[0])) for column in recipes.sums]
    across = min(math.ceil(len(pairs) / most_rows), _MOST_PAIRS)
    return [pairs_grid(tr("The recipe"), (tr("Input"), tr("Value")), pairs, across)]


def _expected(context: AnalysisContext, recipes: Recipes) -> Table:
    found = recipes.prediction
    if context.classifies:
        chances = [[name, f"{share:.1%}"] for name, share in zip(context.responses, found.outputs[0], strict=True)]
        return table_of_lines([tr("Result"), tr("Probability")], chances)
    lines = [
        [Axis.of_variable(target).label, format_number(value), _range(low, high)]
        for target, value, low, high in zip(found.targets, found.outputs[0], found.low[0], found.high[0], strict=True)
    ]
    return table_of_lines([tr("Result"), tr("Predicted"), tr("90% interval")], lines)


def _range(low: float, high: float) -> str:
    return tr("not known") if np.isnan(low) else tr("{low} to {high}", low=float(low), high=float(high))


def _map(project: Project) -> _Answer | None:
    if project.area is None or not task_of(project.trained_run.settings).allows("map"):
        return None
    try:
        shown = project.map()
    except BpdeskError:  # The run has inputs that the area lacks, so the map is not its answer.
        return None
    figure = map_figure(shown, "grade")
    said = str(shown.headline())
    if shown.event_shares is not None:
        said = tr(
            "The two highest grades cover {area}% of the area. In tests, they contained {events}% of {count} known "
            "[event|events] not used for training.",
            **shown.headline().arguments,
        )
    return _Answer(
        [Paragraph(said, "info")],
        lambda lines: [picture(figure, "", aspect=_aspect(lines, figure.aspect()))],
        bullets(shown.notes()),
    )


def _forecast(run: Run) -> _Answer | None:
    if not isinstance(forecast := run.details, Forecast):
        return None
    result, timeline = forecast.result, forecast.series.timeline
    targets = list(enumerate(forecast.series.targets))
    said = [
        tr(
            "“{name}” is forecast at {first} for {start}, and at {last} for {end}.",
            name=target.name,
            first=float(result.predicted[0, index]),
            start=timeline.text(result.steps[0]),
            last=float(result.predicted[-1, index]),
            end=timeline.text(result.steps[-1]),
        )
        if len(result.steps) > 1
        else tr(
            "“{name}” is forecast at {first} for {start}.",
            name=target.name,
            first=float(result.predicted[0, index]),
            start=timeline.text(result.steps[0]),
        )
        for index, target in targets[:_MOST_NAMED]
    ]

    def shows(lines: float) -> Iterable[Block]:
        name = targets[0][1].name
        count = min(_rows(lines / 2), _MOST_STEPS_LISTED, len(result.steps))
        aspect = _aspect(lines - _CAPTION_LINES - _ROW_LINES * (count + 1), 0.5)
        yield picture(forecast_figure(forecast, 0, backtests=False), "", tr("Forecast of “{name}”", name=name), aspect)
        rows = [
            [timeline.text(step), format_number(result.predicted[at, 0]), _range(result.low[at, 0], result.high[at, 0])]
            for at, step in enumerate(result.steps[:count])
        ]
        header = [timeline.labels(result.steps).name, tr("Predicted"), tr("90% interval")]
        yield from grids(tr("Forecast values"), table_of_lines(header, rows), "")

    return _Answer([Paragraph(joined(said), "info")], shows, bullets(result.notes))


def _predictions(run: Run) -> _Answer | None:
    if (table := predicted_rows(run)) is None:
        return None
    said = tr(
        "The table gives the [prediction|predictions] for the {count} [row that was|rows that were] not measured.",
        count=table.rows,
    )
    caption = tr("Predictions")

    def shows(lines: float) -> list[Grid]:
        parts = len(grids(caption, table, "", 1))
        return grids(caption, table, "", _rows(lines / parts))

    return _Answer([Paragraph(said, "info")], shows, bullets(table.notes))


def _what_matters(context: AnalysisContext) -> _Answer:
    ranked = importance(context)
    shown = ranked_targets(context, ranked)[:_MOST_NAMED]
    if not shown:
        return _Answer([Paragraph(tr("These data do not show reliably what the result depends on."), "warning")])
    figure = importance_figure(ranked, shown)
    notes = [phrase("This is what the model relies on, which need not be the cause."), *collinearity_notes(context)[:1]]
    return _Answer(
        [Paragraph(leading_inputs(ranked, shown), "info")],
        lambda lines: [picture(figure, "", tr("Importance of each input"), _aspect(lines, 0.5))],
        bullets(notes),
    )

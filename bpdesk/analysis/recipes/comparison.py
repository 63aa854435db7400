"""Recipes side by side, as people read them, with real runs beside them."""

from itertools import zip_longest

import numpy as np

from bpdesk.analysis.context import AnalysisContext, shown_value
from bpdesk.analysis.recipes.names import NameResolver
from bpdesk.analysis.recipes.results import Recipes, chance_text
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.data.variables import Variable

_EDGE_MARKS = {-1: "▼ ", 0: "", 1: "▲ "}
_MOST_INPUTS_FIRST = 12
_LONGEST_LINE = 15
_LONGEST_LABEL = 32


def comparison(context: AnalysisContext, recipes: Recipes, chosen: int = 0) -> Table:
    """Text: a column for each recipe, then the best measured run, then the run nearest to the `chosen` recipe.

    The inputs come first, unless they are so many that they would push the predictions out of sight.
    """
    labels = [*context.names, *(_shortened(column.name) for column in recipes.sums)]
    if context.classifies:
        labels.append(context.model.targets[0].name)
    for name in context.responses:
        labels += [name] if context.classifies else [name, "    " + tr("90% interval")]
    if not np.isnan(recipes.chance).all():
        labels.append(tr("Probability of meeting all limits"))
    labels += [tr("Within the data"), tr("Nearest measured row")]
    columns = {" ": labels}
    for recipe in range(len(recipes)):
        columns[recipe_title(recipes, recipe)] = _recipe_cells(context, recipes, recipe)
    if (best := recipes.best_row) and best.qualifies:
        columns[tr("Best measured\nrow {row}", row=best.row + 1)] = _measured_cells(context, recipes, best.row)
    title = tr("Nearest to recipe {number}\nrow {row}", number=chosen + 1, row=recipes.nearest[chosen] + 1)
    columns[title] = _measured_cells(context, recipes, int(recipes.nearest[chosen]))
    table = table_of_lines(list(columns), [list(line) for line in zip_longest(*columns.values(), fillvalue="")])
    inputs = len(context.inputs)
    return table if inputs <= _MOST_INPUTS_FIRST else table.take(np.roll(np.arange(table.rows), -inputs))


def recipe_title(recipes: Recipes, recipe: int) -> str:
    return tr("Recipe {number}", number=recipe + 1) if recipes.qualifies[recipe] else tr("Closest (limits not met)")


def _shortened(formula: str) -> str:
    """In full, a formula with no name would push the recipes out of sight."""
    return formula if len(formula) <= _LONGEST_LABEL else formula[: _LONGEST_LABEL - 1].rstrip() + "…"


def _input_text(variable: Variable, value: float) -> str:
    """What is to be weighed out is given in full, and what follows from it to a few digits."""
    return shown_value(variable, value, 4 if variable.derivation else 8)


def _recipe_cells(context: AnalysisContext, recipes: Recipes, recipe: int) -> list[str]:
    prediction = recipes.prediction
    inputs = zip(context.inputs, prediction.raw[recipe], recipes.edges[recipe].tolist(), strict=True)
    cells = [_EDGE_MARKS[edge] + _input_text(variable, value) for variable, value, edge in inputs]
    cells += [format_number(column.values[recipe]) for column in recipes.sums]
    if context.classifies:
        cells.append(context.model.class_name(prediction.outputs[recipe]))
    responses = zip(prediction.outputs[recipe], prediction.low[recipe], prediction.high[recipe], strict=True)
    for value, low, high in responses:
        interval = "" if np.isnan(low) else f"{format_number(low, 3)} … {format_number(high, 3)}"
        if len(interval) > _LONGEST_LINE:
            interval = interval.replace(" … ", " …\n")
        cells += [f"{value:.1%}"] if context.classifies else [format_number(value), interval]
    if not np.isnan(chance := recipes.chance[recipe]):
        cells.append(chance_text(chance))
    return [*cells, tr("no") if prediction.extrapolation[recipe] else tr("yes"), str(recipes.nearest[recipe] + 1)]


def _measured_cells(context: AnalysisContext, recipes: Recipes, row: int) -> list[str]:
    raw = context.run.raw(np.array([row]))
    answers = context.run.answers[[row]]
    # What stands in for an empty cell was not measured.
    cells = [
        _input_text(variable, value) if variable.fill is None else context.table[variable.name].text(row)
        for variable, value in zip(context.inputs, raw[0], strict=True)
    ]
    names = NameResolver(context, recipes.constraints)
    cells += [format_number(names.quantity(column.name).value(raw, answers)[0]) for column in recipes.sums]
    if context.classifies:
        cells.append(context.model.output_names[answers[0].argmax()])
        return cells + [tr("yes") if value else tr("no") for value in answers[0]]
    for target, value in zip(context.model.targets, answers[0], strict=True):
        cells += [context.table[target.name].unread.get(row) or format_number(value), ""]
    return cells

"""Two views of one recipe: how its results spread, and the window of good recipes round it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal

from bpdesk.analysis.context import Progress
from bpdesk.analysis.recipes.comparison import recipe_title
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.robustness import robustness
from bpdesk.analysis.recipes.window import find_window, usual_axes, window_inputs
from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.robustness import cost_figure, spread_figure
from bpdesk.charts.window import window_figure
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.analysis_page import LazyView
from bpdesk.gui.pages.optimize.recipes import SearchResult
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, column, label, row

_NO_THIRD = -1


class _OneRecipeView(LazyView[SearchResult]):
    """`chosen` tells of the user's choice of a recipe, which the page then gives to every view."""

    chosen = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart = Chart()
        self.caution = Banner()
        self.recipe = Chooser(tr("Recipe"), letters=9)
        self.recipe.activated.connect(self.chosen)

    def display(self, found: SearchResult, before: SearchResult | None) -> None:
        recipes = found.recipes
        self.caution.say(found.warning or (recipes and recipes.caution()), "warning")
        if before and before.recipes is recipes and before.chosen == found.chosen:
            return
        self.recipe.offer(enumerate(recipe_title(recipes, place) for place in range(len(recipes))) if recipes else ())
        self.recipe.set_value(found.chosen)
        self.document.jobs.cancel(self)
        self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def fail(self, reason: Message) -> None:
        self.chart.show_empty(str(reason))


def _posed(found: SearchResult) -> tuple[OptimizationProblem, np.ndarray]:
    assert found.recipes is not None
    return OptimizationProblem(found.context, found.recipes.constraints), found.recipes.prediction.raw[found.chosen]


class RobustnessView(_OneRecipeView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.summary = label("", "strong", wrap=True)
        self.costs = Chart()
        hint = tr(
            "The curves are shifted towards the limits, because a search tends to pick points where the model is too "
            "optimistic."
        )
        charts = row((self.chart, 3), (self.costs, 2))
        self.setLayout(
            column(row((self.summary, 1), self.recipe), self.caution, (charts, 1), ElidedLabel(hint, "muted"))
        )

    def draw(self) -> None:
        found = self.shown
        self.summary.clear()
        self.costs.hide()
        if found and found.recipes:
            self.chart.show_empty(tr("Calculating…"))
            self.document.jobs.start(self, "spread", partial(_spread, found), self._take, self.fail)
        else:
            self.chart.show_empty(tr("Find recipes to see how their results vary from batch to batch."))

    def _take(self, result: tuple[str, Figure, Figure]) -> None:
        summary, spreads, costs = result
        self.summary.setText(summary)
        self.chart.show_figure(spreads)
        self.costs.show_figure(costs)
        self.costs.show()


def _spread(found: SearchResult, _progress: Progress) -> tuple[str, Figure, Figure]:
    result = robustness(*_posed(found))
    return result.summary(), spread_figure(result), cost_figure(result)


class WindowView(_OneRecipeView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._axes: tuple[int, ...] = ()
        self._offered_for: object = None
        self.across, self.up = Chooser(tr("X axis"), letters=16), Chooser(tr("Y axis"), letters=16)
        self.third = Chooser(tr("Third component"), letters=16)
        for chooser in (self.across, self.up, self.third):
            chooser.activated.connect(self._choose_axes)
        self.chart.row_picked.connect(document.pick_row)
        self.summary = label("", "strong", wrap=True)
        hint = tr(
            "The other inputs are as in the recipe, and any mixture keeps its sum. The measured runs shown may "
            "differ in those inputs."
        )
        heading = row((self.summary, 1), self.across, self.up, self.third, self.recipe)
        self.setLayout(column(heading, self.caution, (self.chart, 1), ElidedLabel(hint, "muted")))

    def draw(self) -> None:
        found = self.shown
        self.summary.clear()
        if found and found.context is not self._offered_for:
            self._offered_for, self._axes = found.context, ()
            for chooser in (self.across, self.up):
                chooser.offer((index, found.context.names[index]) for index in window_inputs(found.context))
            self.third.hide()
        for chooser in (self.across, self.up, self.third):
            chooser.setEnabled(bool(found and found.recipes))
        if found and found.recipes:
            if not self.chart.drawing.panels:
                self.chart.show_empty(tr("Calculating…"))
            self.document.jobs.start(self, "window", partial(_window, found, self._axes), self._take, self.fail)
        else:
            self.chart.show_empty(tr("Find recipes to see the operating window around each."))

    def _choose_axes(self) -> None:
        self._offer_thirds(self.third.value)
        self._axes = tuple(box.value for box in (self.across, self.up, self.third) if box.value != _NO_THIRD)
        self.draw()

    def _offer_thirds(self, chosen: int) -> None:
        """The other parts of a mixture that both axes belong to."""
        assert self.shown is not None
        context, pair = self.shown.context, {self.across.value, self.up.value}
        parts = {part for parts in context.mixtures if len(pair & set(parts)) == 2 for part in parts} - pair
        triangles = [(part, tr("Ternary plot with {name}", name=context.names[part])) for part in sorted(parts)]
        self.third.offer([(_NO_THIRD, tr("No ternary plot")), *triangles])
        self.third.set_value(chosen if chosen in parts else _NO_THIRD)

    def _take(self, result: tuple[tuple[int, ...], str, Figure]) -> None:
        axes, summary, figure = result
        self.across.set_value(axes[0])
        self.up.set_value(axes[1])
        self._offer_thirds(axes[2] if len(axes) > 2 else _NO_THIRD)
        self.summary.setText(summary)
        self.chart.show_figure(figure)


def _window(found: SearchResult, axes: tuple[int, ...], _progress: Progress) -> tuple[tuple[int, ...], str, Figure]:
    problem, recipe = _posed(found)
    axes = axes or usual_axes(problem, recipe)
    window = find_window(problem, recipe, axes)
    return axes, window.summary(), window_figure(window)

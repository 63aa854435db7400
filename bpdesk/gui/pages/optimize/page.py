"""Optimize: say what is wanted, and get recipes and the experiments to run next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.names import NameResolver, vocabulary_of
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.core.messages import Message, tr
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.gui.document import Document
from bpdesk.gui.pages.analysis_page import AnalysisPage
from bpdesk.gui.pages.optimize.experiments import ExperimentView
from bpdesk.gui.pages.optimize.form_card import FormState
from bpdesk.gui.pages.optimize.goal_sets import GoalSetButton
from bpdesk.gui.pages.optimize.goals import Goals
from bpdesk.gui.pages.optimize.inputs import Inputs
from bpdesk.gui.pages.optimize.measured import MeasuredView
from bpdesk.gui.pages.optimize.one_recipe import RobustnessView, WindowView
from bpdesk.gui.pages.optimize.recipes import RecipeView, SearchResult, TradeOff
from bpdesk.gui.pages.optimize.rules import Rules
from bpdesk.gui.planning.rounds import RoundsView
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, row


class OptimizePage(AnalysisPage):
    use = "optimize"

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(
            document, "flask-outline", tr("Train a network, then find the recipe that meets your goals."), parent
        )
        self._columns: Vocabulary
        self.goals = Goals(document)
        self.inputs = Inputs(document)
        self.rules = Rules(document)
        self.goals.edit_requested.connect(self.rules.edit_formula)
        self.problem = Banner()
        self.form: QWidget = boxed(column(self.problem, self.goals, (row((self.inputs, 3), (self.rules, 2)), 1)))
        self.recipes = RecipeView(document, self.find_recipes)
        self.robustness, self.good_window = RobustnessView(document), WindowView(document)
        self._chosen: tuple[Recipes | None, int] = (None, 0)
        for view in (self.recipes, self.robustness, self.good_window):
            view.chosen.connect(self._choose)
        self.trade_off = TradeOff(document)
        self.experiments = ExperimentView(document, self._finish_typing)
        self.measured = MeasuredView(document, partial(self.show_view, self.experiments))
        self.add_view(tr("Goals"), self.form)
        self.add_view(tr("Recipes"), self.recipes)
        self.add_view(tr("Robustness"), self.robustness)
        self.add_view(tr("Operating window"), self.good_window)
        self.add_view(tr("Trade-off"), self.trade_off)
        self.add_view(tr("Measured"), self.measured)
        self.add_view(tr("Next experiments"), self.experiments)
        self.rounds = RoundsView(document, partial(self.show_view, self.experiments))
        self.add_view(tr("Rounds"), self.rounds)
        self.find_button = button(tr("Find recipes"), self.find_recipes, "primary", "magnify")
        self.sets = GoalSetButton(document)
        self.sets.opening.connect(self._finish_typing)
        self.sets.switched.connect(self._follow_switch)
        self.controls.addWidget(self.sets)
        self.controls.addWidget(self.find_button)

    def begin(self, context: AnalysisContext, _centre: np.ndarray) -> None:
        self._columns = vocabulary_of(context)
        self.follow()
        if self.views.currentWidget() not in (self.experiments, self.rounds):
            self._show_leading_view(self.project.current_recipes)

    def follow(self) -> None:
        if (context := self.context) is None:
            return
        project = self.project
        names = NameResolver(context, project.constraints, self._columns)
        constraints = names.constraints
        recipes = project.current_recipes
        state = FormState(context, names, constraints)
        for card in (self.goals, self.inputs, self.rules):
            card.show_state(state)
        self.problem.hide()
        self.tell_verdict(context, recipes.verdict if recipes else None)
        self.sets.refresh()
        sought = recipes and replace(recipes.constraints, renames=constraints.renames, name=constraints.name)
        chosen = self._chosen[1] if self._chosen[0] is recipes else 0
        found = SearchResult(context, recipes, bool(sought and sought != constraints), chosen)
        for view in (self.recipes, self.robustness, self.good_window, self.trade_off, self.measured):
            view.set_state(found)
        self.experiments.show_experiments(context, project.experiments)
        self.tabs.setTabVisible(self.views.indexOf(self.rounds), bool(project.batches))
        self.rounds.set_state((context, project))
        self.measured.show_experiments(context, project.experiments if recipes and recipes.weak_targets else None)

    def find_recipes(self) -> None:
        if self.context:
            self._finish_typing()
            work = partial(find_recipes, self.context, self.project.constraints)
            self.document.jobs.start(self, "find", work, self._found, self._fail, label=tr("Finding recipes"))

    def _choose(self, recipe: int) -> None:
        self._chosen = (self.project.current_recipes, recipe)
        self.follow()

    def _follow_switch(self) -> None:
        """A search that is still running was for another set."""
        self.document.jobs.cancel(self, "find")
        if self.project.current_recipes is None:
            self.show_view(self.form)

    def _finish_typing(self) -> None:
        self.rules.finish_typing()
        self.goals.table.finish_typing()
        self.inputs.table.finish_typing()

    def _found(self, recipes: Recipes) -> None:
        self.document.update(replace(self.project, recipes=recipes))
        self._show_leading_view(recipes)
        if recipes.weak_targets and self.project.experiments is None:
            self.experiments.propose()

    def _show_leading_view(self, recipes: Recipes | None) -> None:
        if recipes is None:
            self.show_view(self.form)
        else:
            self.show_view(self.measured if recipes.weak_targets else self.recipes)

    def _fail(self, reason: Message) -> None:
        self.problem.say(reason, actions=self._obvious_aims() if reason.code == "no_goal" else ())
        self.show_view(self.form)

    def _obvious_aims(self) -> list[tuple[str, Callable[[], None]]]:
        if self.context is None or len(self.context.responses) > 1:
            return []
        aim = partial(self._aim, self.context.responses[0])
        return [(tr("Maximise"), partial(aim, "maximize")), (tr("Minimise"), partial(aim, "minimize"))]

    def _aim(self, name: str, aim: str) -> None:
        self.goals.set_constraints(self.goals.state.constraints.with_goal(name, aim=aim))
        self.find_recipes()

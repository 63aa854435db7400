"""Everything the user is working on, as one immutable value."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.recipes.goal_sets import GoalSet, GoalSets
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.core.settings import Settings
from bpdesk.data.formulas.columns import split_definition, with_formula
from bpdesk.data.reading import ReadOptions, as_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Use
from bpdesk.model.tasks.forecast.forecast import Forecast, ForecastResult
from bpdesk.model.tasks.registry import task_of


@dataclass(frozen=True)
class Source:
    """Where the table came from, so that it can be read again."""

    path: str
    options: ReadOptions


@dataclass(frozen=True, eq=False)
class Project:
    """`current` is the index of the run that predicts. `about` describes a sample and credits its data.

    `recipes` are the last that were found, and `experiments` the proposed runs that still await their results.
    """

    name: str
    table: Table
    roles: Roles
    settings: Settings = field(default_factory=Settings)
    runs: tuple[Run, ...] = ()
    current: int | None = None
    source: Source | None = None
    about: Message | None = None
    constraints: Constraints = field(default_factory=Constraints)
    recipes: Recipes | None = None
    experiments: Table | None = None
    goal_sets: tuple[GoalSet, ...] = ()

    @property
    def run(self) -> Run | None:
        return None if self.current is None else self.runs[self.current]

    @property
    def trained_run(self) -> Run:
        if self.run is None:
            raise BpdeskError(
                "not_trained", "The project “{name}” has no trained model. Train it first.", name=self.name
            )
        return self.run

    @property
    def model(self) -> Model:
        return self.trained_run.model

    @property
    def current_recipes(self) -> Recipes | None:
        """The last recipes, unless another run found them."""
        return self.recipes if self.recipes and self.run and self.recipes.belongs_to(self.run) else None

    @property
    def sets(self) -> GoalSets:
        """The set of goals in use, with the others that wait in `goal_sets`."""
        return GoalSets(self.constraints, self.recipes, self.goal_sets)

    def run_for(self, use: Use) -> Run:
        """The current run. Raises a `BpdeskError` if there is none, or if its task does not allow this use."""
        task_of(self.trained_run.settings).require(use)
        return self.trained_run

    def forecast(self, steps: int | None = None, future: Any = None) -> ForecastResult:
        """`future` holds the drivers' future values, in any form that `predict` takes."""
        forecast = Forecast.of(self.run_for("forecast"))
        return forecast.ahead(steps, None if future is None else as_table(future, forecast.future_kinds))

    @property
    def is_stale(self) -> bool:
        """Whether the table, roles or settings have changed since the current run."""
        return self.run is not None and not self.run.matches(self.table, self.roles, self.settings)

    def with_run(self, run: Run, replacing: Run | None = None) -> Project:
        """Make `run` current. It takes the place and name of `replacing`, or else joins the list."""
        if replacing in self.runs:
            index = self.runs.index(replacing)
            runs = (*self.runs[:index], replace(run, name=replacing.name), *self.runs[index + 1 :])
            return replace(self, runs=runs, current=index)
        taken = {other.name for other in self.runs}
        names = (tr("Run {number}", number=number) for number in range(len(self.runs) + 1, 2 * len(self.runs) + 2))
        run = replace(run, name=next(name for name in names if name not in taken))
        return replace(self, runs=(*self.runs, run), current=len(self.runs))

    def with_formula(self, definition: str) -> Project:
        """With the column “NAME = EXPRESSION” added, or its formula changed. Train again to use it."""
        table, roles = with_formula(self.table, self.roles, *split_definition(definition))
        return replace(self, table=table, roles=roles)

    def predict(self, table: Any) -> Prediction:
        """Predict a file, a dict of columns, a list of dicts or a data frame (matched by name), or rows of inputs."""
        return self.run_for("rows").model.predict(as_table(table, self.model.input_kinds))


def renamed(project: Project, index: int, name: str) -> Project:
    runs = list(project.runs)
    runs[index] = replace(runs[index], name=name)
    return replace(project, runs=tuple(runs))


def without_run(project: Project, index: int) -> Project:
    """If it was the current run, the newest of the rest takes its place."""
    runs = project.runs[:index] + project.runs[index + 1 :]
    current = runs.index(project.run) if project.run in runs else len(runs) - 1
    return replace(project, runs=runs, current=current if runs else None)


def with_run_back(project: Project, index: int, run: Run) -> Project:
    return replace(project, runs=(*project.runs[:index], run, *project.runs[index:]), current=index)


def with_settings_of(project: Project, run: Run) -> Project:
    """The run's settings and column roles. Its row choices come back only if the table is still the one it saw."""
    if run.table.columns == project.table.columns:
        return replace(project, settings=run.settings, roles=run.roles)
    columns = {name: run.roles.columns.get(name, "ignored") for name in project.table.names}
    return replace(
        project, settings=run.settings, roles=replace(project.roles, columns=columns, directions=run.roles.directions)
    )

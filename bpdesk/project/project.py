"""Everything the user is working on, as one immutable value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.plans.batches import Batch
from bpdesk.analysis.recipes.goal_sets import GoalSet, GoalSets
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.combining.addition import Addition
from bpdesk.data.formulas.columns import split_definition, with_formula
from bpdesk.data.matching import in_model_units
from bpdesk.data.reading import ReadOptions, as_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.maps.area import Area, Layers
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.run import Run
from bpdesk.model.studies.study import MethodStudy
from bpdesk.model.tasks.base import Use
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.figure_edits import FigureEdits
from bpdesk.project.report_options import ReportOptions

if TYPE_CHECKING:
    from bpdesk.maps.map import Map
    from bpdesk.model.monitoring.result import DriftCheck
    from bpdesk.model.tasks.forecast.forecast import ForecastResult


@dataclass(frozen=True)
class Source:
    """Where the table came from, so that it can be read again.

    `baseline` is what the file and its `additions` held when last read: whatever differs from it was done in bpdesk.
    """

    path: str
    options: ReadOptions
    additions: tuple[Addition, ...] = ()
    baseline: Table | None = field(default=None, compare=False)

    @property
    def paths(self) -> list[str]:
        return [self.path, *(addition.path for addition in self.additions)]


@dataclass(frozen=True, eq=False)
class Project:
    """`current` is the index of the run that predicts. `about` describes a sample and credits its data.

    `recipes` are the last that were found, and `experiments` the proposed runs that still await their results.
    `area` is the ground that its map covers.
    `batches` keep the round of each planned or proposed run, and what was predicted for it.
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
    comparison: MethodStudy | None = None
    area: Area | None = None
    batches: tuple[Batch, ...] = ()
    figures: dict[str, FigureEdits] = field(default_factory=dict)
    typed_weights: str = ""  # the start of Step by step, as the user wrote it
    goal_sets: tuple[GoalSet, ...] = ()
    report: ReportOptions = field(default_factory=ReportOptions)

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
        from bpdesk.model.tasks.forecast.forecast import Forecast

        forecast = Forecast.of(self.run_for("forecast"))
        return forecast.ahead(steps, None if future is None else as_table(future, forecast.future_kinds))

    @property
    def is_stale(self) -> bool:
        """Whether the table, roles or settings have changed since the current run."""
        if (run := self.run) is None:
            return False
        return not run.matches(self.table, self.roles, run.settings if run.outcome.given else self.settings)

    def with_run(self, run: Run, replacing: Run | None = None) -> Project:
        """Make `run` current. It takes the place and name of `replacing`, or else joins the list."""
        if replacing in self.runs:
            index = self.runs.index(replacing)
            runs = (
                *self.runs[:index],
                replace(run, name=replacing.name, comment=replacing.comment),
                *self.runs[index + 1 :],
            )
            return replace(self, runs=runs, current=index)
        taken = {other.name for other in self.runs}
        names = (f"Run {number}" for number in range(len(self.runs) + 1, 2 * len(self.runs) + 2))
        run = replace(run, name=next(name for name in names if name not in taken))
        return replace(self, runs=(*self.runs, run), current=len(self.runs))

    def with_formula(self, definition: str) -> Project:
        """With the column “NAME = EXPRESSION” added, or its formula changed. Train again to use it."""
        table, roles = with_formula(self.table, self.roles, *split_definition(definition))
        return replace(self, table=table, roles=roles)

    def predict(self, table: Any) -> Prediction:
        """Predict a file, a dict of columns, a list of dicts or a data frame (matched by name), or rows of inputs."""
        return self.run_for("rows").model.predict(as_table(table, self.model.input_kinds))

    def check(self, table: Any) -> DriftCheck:
        """Whether the model still holds on new rows with their answers, in any form that `predict` takes."""
        run = self.run_for("check")
        if run.outcome.given:
            raise BpdeskError("no_promise", "An untested network has promised nothing. Predict the rows to score it.")
        rows = in_model_units(as_table(table, run.model.input_kinds), run.model.inputs, optional=run.model.targets)
        answers = task_of(run.settings).predict(run, rows, in_words=True)
        if answers.check is None:
            names = [target.name for target in run.model.targets]
            raise BpdeskError("no_answers", "The new rows have no answers to check. They need {names}.", names=names)
        return replace(answers.check, remarks=(*rows.notes, *answers.notes))

    def map(
        self,
        layers: Layers | None = None,
        cells: Any = None,
        fix: Mapping[str, object] | None = None,
        output: str | None = None,
        breaks: str | Sequence[float] | None = None,
        crs: str = "",
    ) -> Map:
        """Map a raster for each input, a table of cells, or else the project's own area."""
        from bpdesk.maps.map import area_for, make_map

        run = self.run_for("map")
        return make_map(run, area_for(run, self.area, layers, cells, fix, output, breaks, crs))


def labelled(project: Project, index: int, name: str, comment: str) -> Project:
    """With this name and note on a run."""
    runs = list(project.runs)
    runs[index] = replace(runs[index], name=name, comment=comment)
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

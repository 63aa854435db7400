"""A project that begins with a plan, and the numbers, rounds and predictions of its runs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bpdesk.analysis.context import AnalysisContext, Progress, no_progress
from bpdesk.analysis.plans.batches import NO_ROW, PLAN_ROUND, Batch, joined, located
from bpdesk.analysis.plans.plan import Plan
from bpdesk.analysis.plans.rounds import Review, review
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.core.settings import Settings
from bpdesk.data.edits import with_texts
from bpdesk.data.formulas.columns import measured_for, recomputed, result_names
from bpdesk.data.formulas.definitions import find_definitions
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.data.units import split_heading
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.dependence import find_dependence
from bpdesk.project.project import Project

# A sheet may come back to a window that is set to the other language.
_RUN_HEADINGS = ("Run no.", "试验号")
_MOST_ROWS_SWAYED = 200


def planned_project(plan: Plan, name: str = "") -> Project:
    """Its table has the runs, which await their results."""
    table = plan.table
    if len(table.names) == len(plan.factors):
        raise BpdeskError("no_result", "Name at least one result to measure.")
    roles = Roles(dict.fromkeys(table.names, "target"), planned=tuple(plan.factors)).assign("input", *plan.factors)
    batch = Batch(PLAN_ROUND, Table(tuple(table[name] for name in plan.factors), table.notes), np.arange(table.rows))
    # Later rounds close in on the best, so rows resemble their neighbours. That is no record in time.
    settings = Settings(split="random")
    name = name or tr("Experiments")
    return Project(name, Table(table.columns), roles, settings, constraints=plan.constraints, batches=(batch,))


def plan_of(project: Project) -> Batch | None:
    return project.batches[0] if project.batches and project.batches[0].round == PLAN_ROUND else None


def awaits_results(project: Project) -> bool:
    """Whether it has a plan and too few results to learn anything from."""
    columns = [project.table[name] for name in project.roles.targets]
    return plan_of(project) is not None and all(len(column.known) < 2 for column in columns)


def plan_sheet(project: Project) -> tuple[Table, np.ndarray]:
    """The planned runs as they stand in the table, with their numbers and results; and their rows there."""
    plan, table = plan_of(project), project.table
    rows = located(named_batches(project), table)[: len(plan.rows) if plan else 0]
    runs = np.flatnonzero(rows != NO_ROW)
    names = dict.fromkeys([*measured_for(table, project.roles.inputs), *result_names(table, project.roles)])
    shown = Table(tuple(table[name].take(rows[runs]) for name in names), plan.settings.notes if plan else ())
    return _numbered(project, shown, runs), rows[runs]


def with_plan_typed(project: Project, typed: Table) -> Project:
    """With the cells in which `typed` differs from the plan's sheet. A run stays itself if a setting changes."""
    sheet, rows = plan_sheet(project)
    runs = sheet.columns[0].values.astype(int) - 1
    plan, *later = named_batches(project)
    table, settings = project.table, plan.settings
    for column in typed.columns:
        if lines := [line for line in range(sheet.rows) if column.text(line) != sheet[column.name].text(line)]:
            texts = list(map(column.text, lines))
            table = table.with_column(with_texts(table[column.name], rows[lines], texts))
            if column.name in settings.names:
                settings = settings.with_column(with_texts(settings[column.name], runs[lines], texts))
    return replace(project, table=recomputed(table), batches=(replace(plan, settings=settings), *later))


def round_sheet(project: Project) -> Table | None:
    """The proposed experiments, with the numbers of their runs."""
    waiting = registered(project).experiments
    return None if waiting is None or waiting.source_rows is None else _numbered(project, waiting, waiting.source_rows)


def run_sheet(project: Project) -> Table:
    """What is to be made next: the proposed experiments, or else the plan."""
    sheet = round_sheet(project) or plan_sheet(project)[0]
    if not sheet.rows:
        raise BpdeskError("no_runs_waiting", "The project has no plan and no proposed experiments.")
    return sheet


def run_headings(project: Project) -> list[str]:
    """What a sheet may call the runs' numbers. None is a column of the user's own."""
    names = dict.fromkeys([tr("Run no."), *_RUN_HEADINGS, f"{_RUN_HEADINGS[0]} (2)"])
    return [name for name in names if project.table.find(name) is None] or ["#"]


def heading_of(column: Column) -> str:
    """On a sheet, with the unit that its name lacks. Such a heading is matched with the column when it comes back."""
    heading = f"{column.name} ({column.unit})"
    is_needed = column.unit and not split_heading(column.name).unit
    return heading if is_needed and split_heading(heading) == (column.name, column.unit) else column.name


def own_headings(project: Project) -> list[str]:
    """The columns that bpdesk itself puts beside the settings and results of runs."""
    names = [*run_headings(project), "run", "round", tr("Round")]
    for asked in (project.constraints, *(each.constraints for each in project.goal_sets)):
        names += [goal.name for goal in asked.goals]
        names += [each.name for each in find_definitions(asked.rules, Vocabulary(project.table.names)).values()]
    if project.experiments:
        names += project.experiments.names
    if project.run and task_of(project.run.settings).allows("optimize"):
        model = project.run.model
        prediction = model.prediction(np.array([[variable.typical for variable in model.inputs]]))
        names += [column.name for in_words in (False, True) for column in prediction.answer_columns(in_words)]
    return names


def registered(project: Project) -> Project:
    """With the proposed experiments among the batches. Their `source_rows` then say which runs they are, from 0."""
    waiting = project.experiments
    count = len(joined(project.batches, "rows"))
    if waiting is None or (waiting.source_rows is not None and waiting.source_rows.max(initial=0) < count):
        return project
    named = renamed(waiting, project.constraints.synonyms(project.table.names))
    inputs = measured_for(project.table, project.roles.inputs)
    settings = Table(tuple(named[name] for name in inputs if name in named.names))
    batch = Batch.of(next_round(project), settings, np.full(waiting.rows, NO_ROW), waiting)
    waiting = replace(waiting, source_rows=count + np.arange(waiting.rows))
    return replace(project, batches=(*project.batches, batch), experiments=waiting)


def next_round(project: Project) -> int:
    """A round of which nothing came back does not count."""
    return 1 + max((batch.round for batch in project.batches if (batch.rows != NO_ROW).any()), default=PLAN_ROUND)


def unplanned_batch(project: Project, round: int, rows: np.ndarray) -> Batch:
    """Of new rows that nobody proposed. The model has not seen them, so what it says of them is a fair prediction."""
    table, answers = project.table.take(rows), Table(())
    if project.run and task_of(project.run.settings).allows("optimize"):
        with suppress(BpdeskError):
            named = renamed(table, project.constraints.synonyms(project.run.table.names))
            answers = Table(project.predict(named).answer_columns())
    settings = Table(tuple(table[name] for name in measured_for(table, project.roles.inputs)))
    return Batch.of(round, settings, rows, answers)


def with_own_round(project: Project, first_row: int) -> Project:
    """In a campaign, the rows from this one on become a round. They would otherwise count as there from the start."""
    if not project.batches:
        return project
    project = registered(project)  # A sheet that is out in the lab keeps its numbers.
    batch = unplanned_batch(project, next_round(project), np.arange(first_row, project.table.rows))
    return with_rounds_marked(replace(project, batches=(*project.batches, batch)))


def with_rounds_marked(project: Project) -> Project:
    """Training sees only the table and its roles, so the roles are told each run's round."""
    rows, rounds = located(named_batches(project), project.table), joined(project.batches, "round")
    later = (rows != NO_ROW) & (rounds != PLAN_ROUND)
    marks = dict(zip(rows[later].tolist(), rounds[later].tolist(), strict=True))
    return replace(project, roles=replace(project.roles, rounds=marks))


def is_in_no_order(project: Project) -> bool:
    """Whether the run measured that its few rows are no record in time. Rounds could make them look like one."""
    run = project.run
    if run is None or project.settings.split != "auto" or run.table.rows > _MOST_ROWS_SWAYED:
        return False
    if not (task_of(run.settings).allows("optimize") and run.settings.split == "auto"):
        return False
    rows = np.flatnonzero(run.split != Split.UNUSED)
    return find_dependence(run.table, run.roles, run.settings, rows, run.answers).sequence is None


def named_batches(project: Project, names: Sequence[str] | None = None) -> tuple[Batch, ...]:
    """With each renamed column called what it is among `names`, or in the table."""
    known = project.constraints.synonyms(names or project.table.names)
    fields = ("settings", "predicted", "low", "high")
    return tuple(
        replace(batch, **{field: renamed(getattr(batch, field), known) for field in fields})  # type: ignore[arg-type]
        for batch in project.batches
    )


def renamed(table: Table, names: Mapping[str, str]) -> Table:
    return replace(table, columns=tuple(replace(c, name=names.get(c.name, c.name)) for c in table.columns))


def run_log(project: Project, in_words: bool = False) -> Table:
    """Every run that is in the table: its number, round and inputs, and each result beside what was predicted.

    The columns have the names that scripts rely on or, `in_words`, headings for people.
    """
    batches, table = named_batches(project), project.table
    rows = located(batches, table)
    runs = np.flatnonzero(rows != NO_ROW)
    own = [table[name].take(rows[runs]) for name in (*project.roles.inputs, *project.roles.targets)]
    added = [("run", tr("Run no."), runs + 1), ("round", tr("Round"), joined(batches, "round")[runs])]
    for name in project.roles.targets:
        worded = tr("{name}: predicted", name=name), tr("{name} low", name=name), tr("{name} high", name=name)
        for part, words in zip(("predicted", "low", "high"), worded, strict=True):
            added.append((f"{name}_{part}", words, joined(batches, part, name)[runs]))
    names = distinct_names([*(c.name for c in own), *(words if in_words else name for name, words, _ in added)])
    columns = [Column(name, "number", each[2] + 0.0) for name, each in zip(names[len(own) :], added, strict=True)]
    return Table((*columns[:2], *own, *columns[2:]))


def review_rounds(project: Project, context: AnalysisContext | None = None, progress: Progress = no_progress) -> Review:
    """How the rounds have gone, and whether another is likely to pay. `context` is that of the current run."""
    context = context or AnalysisContext(project.run_for("optimize"), project.constraints)
    names = context.run.table.names
    table = renamed(project.table, project.constraints.synonyms(names))
    return review(context, project.constraints, table, project.roles.excluded, named_batches(project, names), progress)


def _numbered(project: Project, table: Table, runs: np.ndarray) -> Table:
    return replace(table, columns=(Column(run_headings(project)[0], "number", runs + 1.0), *table.columns))

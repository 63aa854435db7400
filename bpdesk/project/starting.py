"""Starting a project from a table, and pointing it at other targets or another task."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bpdesk.core.messages import tr
from bpdesk.core.settings import Settings
from bpdesk.data.proposals import propose_roles, propose_task
from bpdesk.data.reading import ReadOptions
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.data.times.parts import clock_parts
from bpdesk.model.tasks.registry import TASKS, task_named, task_of
from bpdesk.project.project import Project, Source


def new_project(
    table: Table, path: Path | None, options: ReadOptions, targets: Sequence[str] = (), ignored: Sequence[str] = ()
) -> Project:
    """Roles and task are proposed, apart from the columns named. A pasted table has no path."""
    roles = propose_roles(table, targets, ignored)
    claiming = [name for name in TASKS if task_named(name).claims(table, roles)]
    settings = Settings(task=claiming[0] if claiming else propose_task(table, roles.targets))
    if claiming:
        roles = task_of(settings).roles(table, roles)
    if path is None:
        return Project(tr("Pasted table"), table, roles, settings)
    return Project(path.stem, table, roles, settings, source=Source(str(path.resolve()), options, baseline=table))


def with_settings(project: Project, settings: Settings, chosen: Sequence[str] = ()) -> Project:
    """Roles change only if the task does. Those of the `chosen` columns are the user's own, and stay."""
    if settings.task == project.settings.task:
        return replace(project, settings=settings)
    roles = task_of(settings).roles(project.table, _with_times_as_inputs(project))
    kept = {name: project.roles.columns[name] for name in (project.table[each].name for each in chosen)}
    return replace(project, roles=replace(roles, columns=roles.columns | kept), settings=settings)


def with_roles(project: Project, roles: Roles) -> Project:
    """The project with these roles. Other targets may call for another task: a number or a class."""
    settings = project.settings
    if roles.targets != project.roles.targets:
        settings = _for_targets(settings, project.table, roles)
    return replace(project, roles=roles, settings=settings)


def with_table(project: Project, table: Table, roles: Roles) -> Project:
    """The project with an edited table. A target of another kind than before may call for another task."""
    settings = project.settings
    kinds = [table[name].kind for name in roles.targets]
    if kinds != [project.table[name].kind for name in project.roles.targets]:
        settings = _for_targets(settings, table, roles)
    constraints, before = project.constraints, project.table.names
    if len(before) == len(table.names):
        for old, new in zip(before, table.names, strict=True):
            if old not in table.names:
                constraints = constraints.renamed(old, new)
    return replace(project, table=table, roles=roles, settings=settings, constraints=constraints)


def retargeted(project: Project, targets: Sequence[str], ignored: Sequence[str] = ()) -> Project:
    """The project with other targets. A former target is ignored, not made an input: it is not known beforehand."""
    table, roles = project.table, project.roles
    if targets:
        roles = roles.assign("ignored", *roles.targets).assign("target", *(table[name].name for name in targets))
    return with_roles(project, roles.assign("ignored", *(table[name].name for name in ignored)))


def _with_times_as_inputs(project: Project) -> Roles:
    """A forecast sets the hour or the month aside. If nothing else is known, another task needs them back."""
    table, roles = project.table, project.roles
    times = clock_parts(table) | {column.name for column in table.columns if column.clock}
    if roles.inputs or not times:
        return roles
    return roles.assign("input", *times.intersection(propose_roles(table, roles.targets).inputs))


def _for_targets(settings: Settings, table: Table, roles: Roles) -> Settings:
    task = task_of(settings).for_targets(table, roles.targets) if roles.targets else None
    return settings.changed(task=task) if task else settings

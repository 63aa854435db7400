"""Starting a project from a table, and pointing it at other targets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bpdesk.core.messages import phrase
from bpdesk.core.settings import Settings
from bpdesk.data.proposals import propose_roles, propose_task
from bpdesk.data.reading import ReadOptions
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.tasks.forecast.placing import time_of
from bpdesk.project.project import Project, Source


def new_project(
    table: Table, path: Path | None, options: ReadOptions, targets: Sequence[str] = (), ignored: Sequence[str] = ()
) -> Project:
    """Roles and task are proposed, apart from the columns named. A pasted table has no path."""
    roles = propose_roles(table, targets, ignored)
    task = propose_task(table, roles.targets)
    # Beside nothing but its dates, a series can only be predicted from its own past.
    alone = task == "regression" and not roles.inputs and time_of(table, roles) is not None
    settings = Settings(task="forecast" if alone else task)
    if path is None:
        return Project(str(phrase("Pasted table")), table, roles, settings)
    return Project(path.stem, table, roles, settings, source=Source(str(path.resolve()), options))


def with_roles(project: Project, roles: Roles) -> Project:
    """Other targets may call for another task: a number or a class."""
    settings = project.settings
    if roles.targets and roles.targets != project.roles.targets and settings.task in ("regression", "classification"):
        settings = settings.changed(task=propose_task(project.table, roles.targets))
    return replace(project, roles=roles, settings=settings)


def with_table(project: Project, table: Table, roles: Roles) -> Project:
    """After an edit. A target of another kind than before may call for another task too."""
    settings = project.settings
    kinds = [table[name].kind for name in roles.targets]
    changed = kinds != [project.table[name].kind for name in project.roles.targets]
    if kinds and changed and settings.task in ("regression", "classification"):
        settings = settings.changed(task=propose_task(table, roles.targets))
    constraints, before = project.constraints, project.table.names
    if len(before) == len(table.names):
        for old, new in zip(before, table.names, strict=True):
            if old not in table.names:
                constraints = constraints.renamed(old, new)
    return replace(project, table=table, roles=roles, settings=settings, constraints=constraints)


def retargeted(project: Project, targets: Sequence[str], ignored: Sequence[str] = ()) -> Project:
    """A former target is ignored, not made an input: it is not known beforehand."""
    table, roles = project.table, project.roles
    if targets:
        roles = roles.assign("ignored", *roles.targets).assign("target", *(table[name].name for name in targets))
    return with_roles(project, roles.assign("ignored", *(table[name].name for name in ignored)))

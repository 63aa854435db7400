"""Keeping the project's list of runs."""

from __future__ import annotations

from dataclasses import replace

from bpdesk.model.run import Run
from bpdesk.project.project import Project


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
    return replace(project, settings=run.settings, roles=replace(project.roles, columns=columns))

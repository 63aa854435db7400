"""`--rising`, `--falling` and `--free` of `bpdesk train`."""

import argparse
from dataclasses import replace

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.model.priors import declared, in_force
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project

_OPTIONS = {
    "rising": "the targets, or the one target or class named, never fall as this input grows; repeatable",
    "falling": "they never rise as it grows; repeatable",
    "free": "take back a direction that the project holds; repeatable",
}


def add_direction_arguments(parser: argparse.ArgumentParser) -> None:
    for option, text in _OPTIONS.items():
        parser.add_argument(f"--{option}", action="append", default=[], metavar="INPUT[:TARGET]", help=text)


def with_directions(project: Project, arguments: argparse.Namespace) -> Project:
    """Call it once the roles and the task are settled."""
    given = {option: getattr(arguments, option) for option in _OPTIONS}
    if not any(given.values()):
        return project
    if not task_of(project.settings).takes_directions:
        raise BpdeskError(
            "direction_not_for_task",
            "Directions are for predicting a number or a class, and the task here is “{task}”.",
            task=project.settings.task,
        )
    return replace(project, roles=declared(project.table, project.roles, project.settings, **given))


def directions_in_words(project: Project) -> list[str]:
    """So that the user sees which target or class each was taken to mean."""
    directions = in_force(project.table, project.roles) if task_of(project.settings).takes_directions else []
    return [tr("Declared: {direction}.", direction=direction.describe()) for direction in directions]

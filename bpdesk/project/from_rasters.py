"""Starting a project from rasters and a table of points."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from bpdesk.analysis.context import no_progress
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data import names
from bpdesk.data.proposals import propose_role
from bpdesk.data.reading import ReadOptions, as_table
from bpdesk.data.table import Column, Table
from bpdesk.maps.area import Area, Layers, Progress, area_of_rasters, require_coordinates
from bpdesk.maps.extraction import extract
from bpdesk.project.project import Project
from bpdesk.project.starting import new_project

_NO = re.compile(r"^(0|n|no|false|stable|safe|absent|absence)$|^(non|not|no )|^[否非无未]|稳定")
_EVENT = re.compile(r"slid|event|flood|fire|occur|presen|failure|^ls$|滑坡|灾|发生|崩塌|泥石流")
_SIZE = re.compile(r"^((land)?slide |滑坡|滑体)?(volume|area|size|规模|体积|面积|方量)")
_OF_EVENTS = re.compile(r"slide|event|\b(volume|area|size|type|trigger|length|width)\b|滑坡|灾害|规模|体积|面积|类型")


def project_from_rasters(
    points: Any,
    layers: Layers | Area,
    targets: Sequence[str] = (),
    categories: Mapping[str, bool] | None = None,
    non_events: float = 0,
    clearance: float = 0,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Project:
    """The rasters are its inputs and its area. `points` is a file, or any table that `predict` takes.

    The points' other columns are no inputs, since a map would have no values for them. `extract` explains the rest.
    """
    table = as_table(points)
    area = layers if isinstance(layers, Area) else area_of_rasters(layers, progress)
    if non_events and targets:
        raise BpdeskError("target_and_non_events", "Name a target, or draw non-events, but not both.")
    sampled = extract(table, area, categories, non_events, clearance, seed, progress)
    chosen = sampled.marked_targets or targets or propose_target(table)
    if not chosen:
        raise BpdeskError(
            "only_events",
            "Nothing in the table of points says what to predict. Name the target or, if every point is an event, "
            "draw non-event points (--non-events 1).",
        )
    project = new_project(sampled, None, ReadOptions(), chosen)
    roles = project.roles.assign("ignored", *project.roles.inputs).assign("input", *area.cells.names)
    name = Path(points).stem if isinstance(points, str | PathLike) else tr("Points")
    return replace(project, name=name, roles=roles, area=area)


def propose_target(points: Table) -> tuple[str, ...]:
    """What the points seem to record. Nothing if they may be an inventory of events, with their sizes and types."""
    places = require_coordinates(points).names
    others = [column for column in points.columns if column.name not in places]
    flags = [column.name for column in others if _says_yes_or_no(column)]
    # If every point has a size, each is an event, and a yes or no is one more fact about it: active, or reported.
    sized = any(_SIZE.search(names.words(c.name)) and c.kind == "number" and (c.values > 0).all() for c in others)
    flags = list(filter(_marks_events, flags)) or ([] if sized else flags)
    if flags or any(map(_describes_events, points.names)):
        return tuple(flags[-1:])
    usable = [column.name for column in others if propose_role(column, first=False) == "input"]
    return tuple(name for name in usable[-1:] if points[name].known.min() < points[name].known.max())


def _says_yes_or_no(column: Column) -> bool:
    levels = column.as_category().levels
    return len(levels) == 2 and any(_NO.search(names.words(level)) for level in levels)


def _marks_events(name: str) -> bool:
    return any(pattern.search(names.words(name)) for pattern in (_EVENT, names.TARGET))


def _describes_events(name: str) -> bool:
    return bool(_OF_EVENTS.search(names.words(name)))

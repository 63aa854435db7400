"""Starting a project from rasters and a table of points."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from bpdesk.analysis.context import no_progress
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.reading import ReadOptions, as_table
from bpdesk.maps.area import Area, Layers, Progress, area_of_rasters
from bpdesk.maps.extraction import extract
from bpdesk.maps.point_targets import propose_target, with_blank_as_no
from bpdesk.project.project import Project
from bpdesk.project.starting import new_project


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
    table = with_blank_as_no(as_table(points))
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

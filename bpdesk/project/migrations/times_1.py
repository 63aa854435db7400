"""The step from format 1 for times, workspaces and notes on rows, which that release did not keep."""

from typing import Any

import numpy as np

from bpdesk.data.table import SECONDS_PER_DAY


def migrate_times(index: dict[str, Any]) -> None:
    """After the other steps. A source file is then read again into the table that it gave before."""
    project = index["project"]
    for column in index["columns"]:
        column.update(clock=False, parts=[])
    if project["source"]:
        options = project["source"]["options"]
        options.update(unfold="no", convert="no")
        for note in project["table"]["notes"]:
            stem, _, variant = note["key"].partition(".")
            if variant == "matrices":
                options.update(variables=note["arguments"]["names"], orientation=stem.removeprefix("samples_in_"))
    _add_fields(project)


def migrate_timeline(timeline: dict[str, Any]) -> None:
    """Working days were a unit of their own."""
    timeline.update(period=1, phases=[0])
    if timeline["unit"] == "weekdays":
        first = np.busday_offset(np.datetime64("1970-01-01"), int(timeline["start"]))
        timeline.update(unit="seconds", start=float(first.astype(int)) * SECONDS_PER_DAY, step=float(SECONDS_PER_DAY))
        timeline.update(period=7, phases=np.flatnonzero(np.is_busday(first + np.arange(7))).tolist())


def _add_fields(value: Any) -> None:
    """Each record is known by a key of its own. Roles may have a column of that name, but give it a text."""
    if isinstance(value, dict):
        if isinstance(value.get("marked_targets"), list):
            value.update(marked_test=[], comments={})
        elif isinstance(value.get("indirect"), bool):
            value["parts"] = []
        elif isinstance(value.get("spike_limits"), int):
            value["confirms_spikes"] = False
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _add_fields(item)

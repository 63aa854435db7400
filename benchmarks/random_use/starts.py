"""The projects from which the random user sets out. All but the samples are simulated."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from bpdesk.analysis.constraints import Goal
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.plan import make_plan
from bpdesk.data.reading import ReadOptions, read_text
from bpdesk.project.campaign import planned_project
from bpdesk.project.project import Project
from bpdesk.project.samples import list_samples, open_sample
from bpdesk.project.starting import new_project, with_settings


def _campaign() -> Project:
    """A plan with all but its last results."""
    goals = [Goal("strength", "maximize"), Goal("cost", "minimize")]
    project = planned_project(make_plan([Factor("a", 0, 10), Factor("b", 0, 10)], goals, runs=20))
    table = project.table
    a, b, noise = table["a"].values, table["b"].values, np.random.default_rng(0).normal(size=table.rows)
    noise[-2:] = np.nan
    for name, values in ("strength", 3 * a - (b - 5) ** 2 / 3 + noise), ("cost", a + 2 * b - noise):
        table = table.with_column(replace(table[name], values=values.round(2)))
    return replace(project, table=table)


def _drivers() -> Project:
    """A forecast with a number and a text for its drivers."""
    heat, noise = np.random.default_rng(0).normal(size=(2, 60)).round(1)
    lines = [
        f"{2015 + t // 12}-{t % 12 + 1:02},{heat[t]},{'AB'[t % 5 == 0]},{50 + t + 4 * heat[t] + 2 * noise[t]:.1f}"
        for t in range(60)
    ]
    project = new_project(read_text("\n".join(["month,heat,tariff,load", *lines])), None, ReadOptions())
    return with_settings(project, project.settings.changed(task="forecast"))


def _laboratory() -> Project:
    """Awkward names, a text input, a gap and a row that waits for its result."""
    lines = [
        f"S{row},{row % 7},{'ABC'[row % 3]},{row * 7 % 11 or ''},{row % 7 + row * 5 % 13 / 9:.2f}" for row in range(36)
    ]
    return new_project(read_text("\n".join(["id,x <2mm,供应商,z (%),y", *lines, "S99,3,A,2,"])), None, ReadOptions())


STARTS: dict[str, Callable[[], Project]] = {
    **{sample.name: partial(open_sample, sample.name) for sample in list_samples()},
    "campaign": _campaign,
    "drivers": _drivers,
    "laboratory": _laboratory,
}

"""One simulated table, trained with the defaults, beside what new rows then show."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from benchmarks.honesty.layouts import Layout
from bpdesk.data.reading import ReadOptions
from bpdesk.data.table import Table
from bpdesk.model.problem import answers_of
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.starting import new_project

Family = Callable[[np.random.Generator, bool], Layout]


class Trial(NamedTuple):
    """`covered` is the share of new rows inside their 90% interval, and NaN for a class."""

    rows: int
    claimed: bool
    stated: float
    true: float
    covered: float
    flagged: float
    folds: str


def trial(family: Family, signal: bool, draw: int, effort: str = "standard") -> Trial:
    random = np.random.default_rng((zlib.crc32(family.__name__.encode()), signal, draw))
    table, new = family(random, signal).tables(signal)
    return scored(trained(table, "y", effort), new)


def trained(table: Table, target: str, effort: str) -> Run:
    project = new_project(table, None, ReadOptions(), [target])
    settings = project.settings.changed(effort=effort, workers=1)
    return start_training(project.table, project.roles, settings).finish().result()


def scored(run: Run, new: Table) -> Trial:
    prediction, answers = run.model.predict(new), answers_of(new, run.model.targets)
    if prediction.classes is None:
        true = np.sqrt(np.mean((prediction.outputs - answers) ** 2))
        covered = np.mean((prediction.low <= answers) & (answers <= prediction.high))
    else:
        true, covered = np.mean(answers.argmax(axis=1) != prediction.classes), np.nan
    verdict = run.verdict.targets[0]
    folds = run.verdict.method.key if run.verdict.method else ""
    flagged = prediction.extrapolation.mean()
    return Trial(run.table.rows, verdict.has_signal, verdict.expected_error, true, covered, flagged, folds)

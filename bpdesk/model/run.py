"""One finished training, with all that is needed to show it again."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from bpdesk.core.messages import Message, tr
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Table
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import answers_of
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.uncertainty.intervals import Intervals
from bpdesk.model.validation.verdict import Verdict


@dataclass(frozen=True, eq=False)
class FoldModel:
    """A model from cross-validation, and the rows of the table that it never saw."""

    held: np.ndarray
    model: Model


@dataclass(frozen=True, eq=False)
class Reading:
    """What a run shows for the answer that was not given to its verdict's question."""

    verdict: Verdict
    cross_validated: np.ndarray | None
    intervals: Intervals | None


class Details:
    """What a task keeps of a run beyond the common fields."""

    @classmethod
    def of(cls, run: Run) -> Self:
        assert isinstance(run.details, cls)
        return run.details


@dataclass(frozen=True, eq=False)
class Run:
    """A finished training. `table`, `roles` and `settings` are the user's as they were then, whatever the task.

    `model_table` and `model_roles` are what the task made of those for the model: mostly the same, but a table of lags
    for a forecast. `split` and `predicted` (the model's outputs) have a row for each row of `model_table`. So has
    `cross_validated`: each row as predicted by networks that never saw it, with NaN where there were none.
    """

    table: Table
    roles: Roles
    settings: Settings
    model: Model
    model_table: Table
    model_roles: Roles
    outcome: Outcome
    history: History
    split: np.ndarray
    predicted: np.ndarray
    notes: tuple[Message, ...] = ()
    verdict: Verdict = field(default_factory=Verdict)
    cross_validated: np.ndarray | None = None
    name: str = ""
    fold_models: tuple[FoldModel, ...] = ()
    details: Details | None = None
    other_reading: Reading | None = None
    comment: str = ""
    #: A curve for each of the model's networks, part by part, where it is known.
    member_histories: tuple[History | None, ...] = ()

    @property
    def title(self) -> str:
        """The name to show. One that bpdesk gave is kept in English, and follows the language."""
        given = re.fullmatch(r"Run (\d+)", self.name)
        return tr("Run {number}", number=given[1]) if given else self.name

    @cached_property
    def answers(self) -> np.ndarray:
        return answers_of(self.model_table, self.model.targets)

    def raw(self, rows: np.ndarray) -> np.ndarray:
        """These rows of `model_table` as the model's raw matrix."""
        return self.model.derived.read(self.model_table.take(rows), read_cells=False).values

    def rows(self, split: Split) -> np.ndarray:
        return np.flatnonzero(self.split == split)

    def matches(self, table: Table, roles: Roles, settings: Settings) -> bool:
        """Whether training now would give this run again."""
        keys = [key for key, _ in settings if key != "workers" and settings.uses(key)]
        same_settings = all(getattr(self.settings, key) == getattr(settings, key) for key in keys)
        return same_settings and roles == self.roles and table.columns == self.table.columns

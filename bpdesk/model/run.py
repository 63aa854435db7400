"""One finished training, with all that is needed to show it again."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Table
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import answers_of
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.validation.verdict import Verdict


@dataclass(frozen=True, eq=False)
class FoldModel:
    """A model from cross-validation, and the rows of the table that it never saw."""

    held: np.ndarray
    model: Model


@dataclass(frozen=True, eq=False)
class Run:
    """It keeps the table, roles and settings that it was trained with, so later edits cannot falsify its results.

    `split` and `predicted` (the model's outputs) have a row for each row of `table`. So has `cross_validated`: each
    row as predicted by networks that never saw it, with NaN where there were none.
    """

    table: Table
    roles: Roles
    settings: Settings
    model: Model
    outcome: Outcome
    history: History
    split: np.ndarray
    predicted: np.ndarray
    notes: tuple[Message, ...] = ()
    verdict: Verdict = field(default_factory=Verdict)
    cross_validated: np.ndarray | None = None
    name: str = ""
    fold_models: tuple[FoldModel, ...] = ()
    forecast: Forecast | None = None
    compression: Compression | None = None

    @cached_property
    def answers(self) -> np.ndarray:
        return answers_of(self.table, self.model.targets)

    @property
    def source(self) -> Forecast | Compression | Run:
        """What holds the user's `table` and `roles`. A forecast's run is one on a table of lags."""
        return self.forecast or self.compression or self

    def rows(self, split: Split) -> np.ndarray:
        return np.flatnonzero(self.split == split)

    def matches(self, table: Table, roles: Roles, settings: Settings) -> bool:
        """Whether training now would give this run again."""
        same_settings = all(getattr(self.settings, key) == value for key, value in settings if _matters(settings, key))
        return same_settings and roles == self.source.roles and table.columns == self.source.table.columns


def _matters(settings: Settings, key: str) -> bool:
    return key != "workers" and settings.uses(key)

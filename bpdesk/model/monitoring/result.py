"""What a check of new rows found, in figures and in words."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.table import Column
from bpdesk.data.variables import Variable
from bpdesk.model.validation.metrics import for_json
from bpdesk.model.validation.verdict import Tone

Status = Literal["drifted", "too_few_rows", "holds"]
_WORST_FIRST: tuple[Status, ...] = ("drifted", "too_few_rows", "holds")


@dataclass(frozen=True, eq=False)
class TargetCheck:
    """`rows` of the new table, oldest first, with their values and 90% intervals. For a class those are codes.

    `error` and `promised` are RMSEs on the target's scale, or the share of rows wrong. `bias` is the mean of predicted
    minus actual, and `coverage` the share inside their intervals. `notes` qualify the `sentence`.
    """

    target: Variable
    status: Status
    sentence: Message
    notes: tuple[Message, ...]
    rows: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    low: np.ndarray
    high: np.ndarray
    error: float
    promised: float
    bias: float = math.nan
    coverage: float = math.nan

    def summary(self) -> dict[str, Any]:
        figures = {key: getattr(self, key) for key in ("error", "bias", "coverage")}
        return for_json(
            {
                "status": self.status,
                "text": " ".join(map(str, (self.sentence, *self.notes))),
                "rows": len(self.rows),
                "expected_error": self.promised,
                "logarithmic": self.target.logarithmic,
                **figures,
            }
        )


@dataclass(frozen=True, eq=False)
class DriftCheck:
    """One entry for each target that has answers, the worst first. `clock` is the new rows' column of times.

    `fresh` are the rows with an answer that the run's table lacks. `remarks` say how the rows were read.
    """

    targets: tuple[TargetCheck, ...]
    notes: tuple[Message, ...] = ()
    clock: Column | None = None
    fresh: np.ndarray = field(default_factory=lambda: np.arange(0))
    remarks: tuple[Message, ...] = ()

    @classmethod
    def of(
        cls, targets: list[TargetCheck], notes: tuple[Message, ...], clock: Column | None, fresh: np.ndarray
    ) -> "DriftCheck":
        return cls(tuple(sorted(targets, key=lambda each: _WORST_FIRST.index(each.status))), notes, clock, fresh)

    @property
    def status(self) -> Status:
        return self.targets[0].status if self.targets else "too_few_rows"

    @property
    def tone(self) -> Tone:
        if self.status == "drifted":
            return "danger"
        if any(target.notes for target in self.targets):
            return "warning"
        return "good" if self.status == "holds" else "info"

    def lines(self) -> list[Message]:
        return [*(line for target in self.targets for line in (target.sentence, *target.notes)), *self.notes]

    def summary(self) -> dict[str, Any]:
        """As `bpdesk check --json` prints it."""
        return {
            "status": self.status,
            "text": " ".join(map(str, self.lines())),
            "targets": {each.target.name: each.summary() for each in self.targets},
        }

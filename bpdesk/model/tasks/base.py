"""What every task answers. Code outside this package asks the task, and never which task it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.records import Record
from bpdesk.core.settings import Settings
from bpdesk.core.settings.task import TaskName
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Table
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Details, Run
from bpdesk.model.training.plan import Plan

if TYPE_CHECKING:
    from bpdesk.model.monitoring.result import DriftCheck
    from bpdesk.model.tasks.forecast.step import SingleStep
    from bpdesk.model.training.lifecycle import Training

# What may be done with a task's runs: predict rows, forecast ahead, Explore, Optimize, cross-validate and compare,
# Step by step, check against new results, and draw a map.
Use = Literal["rows", "forecast", "explore", "optimize", "studies", "lesson", "check", "map"]
# For each teacher, and the raw rows to learn from, one small network that imitates it.
Distil = Callable[[Sequence[tuple[Model, np.ndarray]]], list[Model]]

MOST_ROWS_SCORED = 20_000
_NOT_OFFERED = Message("not_offered", "This cannot be done with the task of this run.")
_REFUSALS: dict[Use, Message] = {
    "forecast": Message("not_a_forecast", "This model is not a forecast. Train it with the task “forecast”."),
    "studies": Message(
        "not_for_this_task",
        "Checks and comparisons are for predicting a number or a class. This task has a test of its own.",
    ),
    "check": Message("no_check", "New results can be checked against a model that predicts a number or a class."),
    "map": Message("no_map", "A map needs a model that predicts a number or a class."),
    "lesson": Message(
        "no_lesson", "Step by step follows a network that predicts a number or a class. Choose one of those tasks."
    ),
}


@dataclass(frozen=True, eq=False)
class Answers:
    """Columns of answers for some new rows, with `notes` on those rows, and, where they held the truth too,
    `scores` and the `check` of whether the model still holds.
    """

    table: Table
    notes: tuple[Message, ...]
    scores: tuple[Message, ...] = ()
    outside: int = 0
    check: DriftCheck | None = None

    @property
    def findings(self) -> tuple[Message, ...]:
        """Scores never stand without their verdict."""
        return (*(self.check.lines() if self.check else ()), *self.scores)


@dataclass(frozen=True, eq=False)
class Exported:
    """What an export computes. `errors` has each target's RMSE on unseen rows, and `cost` says what simplifying lost.

    With a `single_step`, that does the computing, and `model` only names and counts things.
    """

    model: Model
    notes: tuple[Message, ...] = ()
    errors: dict[str, float] = field(default_factory=dict)
    cost: tuple[Message, ...] = ()
    single_step: SingleStep | None = None


class Task(ABC):
    """One kind of question about a table: its roles, its training, and its runs' scores, predictions and export.

    What only training needs is imported inside the methods, so that predicting starts quickly.
    """

    #: Ends the sentence "The answer is".
    answer: ClassVar[Message]
    #: What its runs can be used for. `refusals` says why not, unless `_REFUSALS` has a reason that fits.
    uses: ClassVar[tuple[Use, ...]]
    refusals: ClassVar[Mapping[Use, Message]] = {}
    #: The class of its runs' `details`, and how that and the classes inside it are stored.
    details: ClassVar[type[Details] | None] = None
    records: ClassVar[tuple[Record, ...]] = ()
    #: What to bear in mind if the model's inputs and target are not the user's own columns.
    model_note: ClassVar[Message | None] = None
    #: Whether the user is offered limits for a target.
    takes_limits: ClassVar[bool] = False
    #: Whether a target can be declared to rise or fall with an input.
    takes_directions: ClassVar[bool] = False

    def allows(self, use: Use) -> bool:
        return use in self.uses

    def refusal(self, use: Use) -> Message | None:
        return None if use in self.uses else self.refusals.get(use) or _REFUSALS.get(use, _NOT_OFFERED)

    def require(self, use: Use) -> None:
        if reason := self.refusal(use):
            raise BpdeskError(reason.key, reason.template)

    def claims(self, table: Table, roles: Roles) -> bool:
        """Whether a newly opened table with these roles can only be meant for this task."""
        return False

    def for_targets(self, table: Table, targets: Sequence[str]) -> TaskName | None:
        """The task to change to when the user picks these targets. None keeps this one."""
        return None

    def roles(self, table: Table, roles: Roles) -> Roles:
        """The roles to propose when the user changes to this task."""
        from bpdesk.data.proposals import propose_roles

        if roles.targets:
            return roles
        return roles.assign("target", *propose_roles(table, ignored=roles.named("ignored")).targets)

    def warnings(self, table: Table, roles: Roles) -> list[Message]:
        """What to tell the user before training: all that would make the model wrong, or its scores too good."""
        from bpdesk.data.checks.problems import find_problems

        return [finding.message for finding in find_problems(table, roles) if finding.serious]

    @abstractmethod
    def plan(self, table: Table, roles: Roles, settings: Settings) -> Plan:
        """The network that the settings describe. Raises a `BpdeskError` if the roles allow none."""

    @abstractmethod
    def start(self, table: Table, roles: Roles, settings: Settings) -> Training:
        """Check and prepare the work; `advance` then does it."""

    @abstractmethod
    def scores(self, run: Run) -> Table:
        """Every score, beside the baselines'."""

    @abstractmethod
    def metrics(self, run: Run) -> dict[str, Any]:
        """The scores as `bpdesk train --json` prints them."""

    @abstractmethod
    def main_scores(self, run: Run) -> dict[str, float]:
        """The scores that the table of runs side by side shows, by their headings."""

    @abstractmethod
    def brief_score(self, run: Run) -> str:
        """A few words for the list of runs."""

    def unused_inputs(self, run: Run) -> list[str]:
        """The user's inputs that have no part in the model's answers. The run's notes say why."""
        used = {variable.name for variable in run.model.inputs if variable.low != variable.high}
        return [name for name in run.roles.inputs if name not in used]

    def facts(self, run: Run) -> dict[str, Any]:
        """Further keys for `bpdesk train --json`."""
        return {}

    def proposals(self, run: Run) -> list[Message]:
        """What training chose in place of settings that were left to it."""
        return []

    def predict(self, run: Run, table: Table, in_words: bool) -> Answers:
        """For a task that allows "rows". With `in_words` the columns are headed for people, and not for scripts."""
        raise NotImplementedError

    def case_model(self, run: Run) -> Model:
        """The model whose outputs answer one typed case."""
        return run.model

    def unanswered_rows(self, run: Run) -> np.ndarray:
        """The rows of the user's table that await a prediction."""
        return np.arange(0)

    @abstractmethod
    def export(self, run: Run) -> Exported: ...

    @abstractmethod
    def simplify(self, run: Run, distil: Distil) -> Exported:
        """The export with small networks in place of the large, and what that costs."""


def scored_rows(run: Run) -> np.ndarray:
    """Where a simplified model is measured, failing cross-validation: on the test rows, or else the training rows."""
    test = run.rows(Split.TEST)
    return subsample(test if len(test) else run.rows(Split.TRAINING), MOST_ROWS_SCORED)


def rmse_cost(name: str, where: Message, full: float, simple: float) -> Message:
    return Message(
        "simplified",
        "Simplified, “{name}” has an RMSE of {simple} {where}; the full model has {full}.",
        name=name,
        where=where,
        simple=simple,
        full=full,
    )

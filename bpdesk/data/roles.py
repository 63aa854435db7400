"""What each column and row of a table is used for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.directions import Direction

Role = Literal["input", "target", "label", "group", "ignored"]
RowMark = Literal["excluded", "pinned_training", "pinned_test"]
_ROW_MARKS: tuple[RowMark, ...] = ("excluded", "pinned_training", "pinned_test")
ROLE_NAMES: dict[Role, Message] = {
    "input": Message("part.role_input", "Input"),
    "target": Message("part.role_target", "Target"),
    "label": Message("part.role_label", "Label"),
    "group": Message("part.role_group", "Group"),
    "ignored": Message("part.role_ignored", "Ignored"),
}


@dataclass(frozen=True)
class Roles:
    """The role of each column, and the marks on rows.

    A label names rows in charts. Rows that agree in the group columns are never split between training and test.
    `columns` is in table order. `bounds` holds the limits declared for a target, with `None` for an open end; a
    target without an entry gets the limits that its training rows suggest. `directions` says which targets rise or
    fall with which inputs. `decisions` has the rule that picks a target's class. `planned` columns were set by a plan
    before any result was known. `rounds` has the round of each row that was measured after the first ones.
    """

    columns: dict[str, Role]
    excluded: frozenset[int] = frozenset()
    pinned_training: frozenset[int] = frozenset()
    pinned_test: frozenset[int] = frozenset()
    bounds: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    directions: tuple[Direction, ...] = ()
    decisions: dict[str, DecisionRule] = field(default_factory=dict)
    planned: tuple[str, ...] = ()
    rounds: dict[int, int] = field(default_factory=dict, compare=False)

    def named(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, given in self.columns.items() if given == role)

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.named("input")

    @property
    def targets(self) -> tuple[str, ...]:
        return self.named("target")

    def assign(self, role: Role, *names: str) -> Roles:
        return replace(self, columns=self.columns | dict.fromkeys(names, role))

    def deciding(self, target: str, rule: DecisionRule) -> Roles:
        return replace(self, decisions={name: own for name, own in (self.decisions | {target: rule}).items() if own})

    def mark(self, rows: Iterable[int], mark: RowMark | None) -> Roles:
        """Give the rows this mark in place of any other, or none."""
        given = frozenset(rows)
        marks: dict[str, Any] = {
            name: getattr(self, name) | given if name == mark else getattr(self, name) - given for name in _ROW_MARKS
        }
        return replace(self, **marks)

    def moved(self, places: np.ndarray) -> Roles:
        """The roles for a table whose row i is now at `places[i]`, or is gone if that is -1."""
        marks: dict[str, Any] = {
            name: frozenset(places[list(getattr(self, name))].tolist()) - {-1} for name in _ROW_MARKS
        }
        rounds = {int(places[row]): number for row, number in self.rounds.items() if places[row] >= 0}
        return replace(self, rounds=rounds, **marks)

    def included(self, rows: int) -> np.ndarray:
        """Those of a table's rows that are not excluded."""
        return np.delete(np.arange(rows), list(self.excluded))

"""What each column and row of a table is used for."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from bpdesk.core.messages import Message, phrase

Role = Literal["input", "target", "label", "group", "ignored"]
ROLE_NAMES: dict[Role, Message] = {
    "input": phrase("Input"),
    "target": phrase("Target"),
    "label": phrase("Label"),
    "group": phrase("Group"),
    "ignored": phrase("Ignored"),
}


@dataclass(frozen=True)
class Roles:
    """A label names rows in charts. Rows that agree in the group columns are never split between training and test.

    `columns` is in table order. `bounds` holds the limits declared for a target, with `None` for an open end; a
    target without an entry gets the limits that its training rows suggest.
    """

    columns: dict[str, Role]
    excluded: frozenset[int] = frozenset()
    pinned_training: frozenset[int] = frozenset()
    pinned_test: frozenset[int] = frozenset()
    bounds: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)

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

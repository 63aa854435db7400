"""A problem in a table, and the remedies that several checks share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.edits import cleared
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table

ROWS_SAMPLED = 20_000


@dataclass(frozen=True, eq=False)
class Remedy:
    label: Message
    apply: Callable[[Table, Roles], tuple[Table, Roles]]


@dataclass(frozen=True, eq=False)
class Finding:
    """A problem in a table. A `serious` one makes a model or its scores wrong; one that `converts` has a conversion."""

    message: Message
    columns: tuple[str, ...] = ()
    rows: np.ndarray = field(default_factory=lambda: np.arange(0))
    remedy: Remedy | None = None
    serious: bool = False
    converts: bool = False


def making_input(name: str) -> Remedy:
    label = Message("part.make_input", "Make it an input")
    return Remedy(label, lambda table, roles: (table, roles.assign("input", name)))


def ignoring(names: Sequence[str]) -> Remedy:
    label = Message("part.ignore_column", "Ignore it")
    if len(names) > 1:
        label = Message("part.ignore_columns", "Ignore them")
    return Remedy(label, lambda table, roles: (table, roles.assign("ignored", *names)))


def blanking(cells: dict[str, np.ndarray]) -> Remedy:
    blocks = [([name], rows) for name, rows in cells.items()]
    label = Message("part.treat_as_missing", "Treat as missing")
    return Remedy(label, lambda table, roles: (cleared(table, blocks), roles))

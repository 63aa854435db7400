"""Conditions that pick rows, such as supplier = A or age ≥ 28."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.formulas.evaluation import operate
from bpdesk.data.matching import typed_into
from bpdesk.data.reading import typed_column
from bpdesk.data.search import Search
from bpdesk.data.table import SECONDS_PER_DAY, Column, Table

Sign = Literal["=", "!=", "<", "<=", ">", ">=", "contains"]


@dataclass(frozen=True)
class Condition:
    """With no `text`, = picks the empty cells and != the others. A date without a time stands for its whole day."""

    name: str
    sign: Sign
    text: str

    def holds(self, column: Column) -> np.ndarray:
        text = self.text.strip()
        if column.kind == "category" or not text or self.sign == "contains":
            found = np.zeros(len(column.values), dtype=bool)
            found[Search(text, whole_cell=self.sign != "contains").rows(column.as_category())] = True
            return ~found if self.sign == "!=" else found
        value = typed_into(column, typed_column(column.name, [text], column.kind)).values[0]
        if np.isnan(value):
            raise BpdeskError(
                "bad_filter", "“{text}” is not a value that “{name}” can have.", text=text, name=self.name
            )
        values = column.values
        if column.kind == "date" and not value % SECONDS_PER_DAY:
            values = values - values % SECONDS_PER_DAY
        return values != value if self.sign == "!=" else operate(self.sign, values, value) == 1


def signs_for(column: Column) -> tuple[Sign, ...]:
    return ("=", "!=", "contains") if column.kind == "category" else ("=", "!=", "<", "<=", ">", ">=")


def matching(table: Table, conditions: Iterable[Condition]) -> np.ndarray:
    """Whether each row meets them all. Several conditions = on one column mean any of those values."""
    met = np.ones(table.rows, dtype=bool)
    alternatives: dict[str, np.ndarray] = {}
    for condition in conditions:
        holds = condition.holds(table[condition.name])
        if condition.sign == "=":
            alternatives[condition.name] = alternatives.get(condition.name, holds) | holds
        else:
            met &= holds
    return np.logical_and.reduce([met, *alternatives.values()])

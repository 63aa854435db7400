"""The columns that a model takes from a table: its inputs, what their formulas need, and the formulas found."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.formulas.columns import needed_for
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.formulas.evaluation import evaluate, undefined
from bpdesk.data.formulas.finding import find_derivations, leeway
from bpdesk.data.formulas.inputs import broken_note, undefined_note
from bpdesk.data.formulas.parser import shown
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.data.variables import Variable


class ModelColumns:
    """`names` are the model's inputs. In `table`, each that has a formula holds the formula's own values.

    Formulas are looked for in `rows`, and only if `search` is true.
    """

    def __init__(self, table: Table, roles: Roles, rows: np.ndarray, search: bool = True) -> None:
        self._given, self._roles, self._rows = table, roles, rows
        needed = needed_for(table, roles.inputs)
        self.names = [name for name in dict.fromkeys((*roles.columns, *table.names)) if name in needed]
        self.derivations = find_derivations(table, roles.inputs, rows) if search else {}
        for column in table.columns:
            if column.formula and column.name in needed:
                self.derivations[column.name] = Derivation(column.formula, leeway(column.values[rows]))
        for name, derivation in self.derivations.items():
            values = evaluate(derivation.tree, table.__getitem__)
            if derivation.found:
                values = np.where(np.isnan(values), table[name].values, values)
            unread = {row: text for row, text in table[name].unread.items() if np.isnan(values[row])}
            table = table.with_column(replace(table[name], values=values, unread=unread))
        self.table = table

    def variable(self, described: Variable) -> Variable:
        """With its derivation. A found column's range also covers its values as they were rounded in the file."""
        name = described.name
        derivation = self.derivations.get(name)
        if derivation and derivation.found:
            rows = np.setdiff1d(self._rows, self.broken_rows(name))
            given = self._given[name].values[rows]
            low, high = np.fmin.reduce(given, initial=described.low), np.fmax.reduce(given, initial=described.high)
            described = replace(described, low=float(low), high=float(high))
        indirect = self._roles.columns.get(name) != "input"
        return replace(described, derivation=derivation, indirect=indirect) if derivation or indirect else described

    def broken_rows(self, name: str) -> np.ndarray:
        """Those in which the file's value is not the formula's."""
        gaps = np.abs(self._given[name].values - self.table[name].values)
        return self._included(gaps > self.derivations[name].tolerance)

    def remarks(self) -> Iterator[tuple[Message, str, np.ndarray]]:
        """What to tell the user, each with the column and the rows that it is about."""
        for name, derivation in self.derivations.items():
            if derivation.found:
                message = Message(
                    "derived_input",
                    "“{name}” can be calculated from other inputs: it is {formula}. The model computes it, so new rows "
                    "may leave it out.",
                    name=name,
                    formula=shown(derivation.formula),
                )
                yield message, name, np.arange(0)
                if len(rows := self.broken_rows(name)):
                    yield broken_note(self._given, name, derivation, rows), name, rows
                continue
            rows = self._included(undefined(derivation.tree, self.table.__getitem__, self.table[name].values))
            if len(rows):
                yield undefined_note(name, derivation.formula, rows), name, rows

    def _included(self, chosen: np.ndarray) -> np.ndarray:
        return np.setdiff1d(np.flatnonzero(chosen), list(self._roles.excluded)).astype(int)

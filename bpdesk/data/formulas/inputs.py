"""The inputs that a model computes from its others. They keep their places in the raw matrix."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from graphlib import TopologicalSorter

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.formulas.evaluation import evaluate, undefined
from bpdesk.data.formulas.parser import shown
from bpdesk.data.formulas.tree import names_in
from bpdesk.data.table import Column, Table, list_cells, row_number
from bpdesk.data.variables import RawInputs, Variable, name_cells, raw_inputs, raw_values, with_fills

_MOST_ROWS_NAMED = 8


class DerivedInputs:
    """Of some variables, those with a `derivation`. `order` has their indices, each after those that it needs."""

    def __init__(self, variables: Sequence[Variable]) -> None:
        self.variables = variables
        self.places = {variable.name: index for index, variable in enumerate(variables)}
        derivations = {index: v.derivation for index, v in enumerate(variables) if v.derivation}
        needs = {index: [self.places[name] for name in names_in(each.tree)] for index, each in derivations.items()}
        ordered = TopologicalSorter(needs).static_order()
        self.order: dict[int, Derivation] = {index: derivations[index] for index in ordered if index in derivations}
        self.free = [index for index in range(len(variables)) if index not in derivations]
        # The columns that the user's file has.
        self.given = [index for index, v in enumerate(variables) if not v.derivation or v.derivation.found]

    def completed(self, raw: np.ndarray) -> np.ndarray:
        """Raw rows, or one row, with the learnt fills, and each derived input as its formula gives it."""
        raw = with_fills(raw, self.variables)
        if not self.order:
            return raw
        raw = np.array(raw, dtype=float)
        for index, derivation in self.order.items():
            values = evaluate(derivation.tree, partial(self.column, raw))
            raw[..., index] = np.where(np.isnan(values), raw[..., index], values) if derivation.found else values
        return raw

    def undefined(self, raw: np.ndarray) -> np.ndarray:
        """For `completed` rows: rows x `order`, true where a formula has no value though its columns have."""
        columns = partial(self.column, raw)
        each = [undefined(d.tree, columns, evaluate(d.tree, columns)) for d in self.order.values()]
        return np.array(each, dtype=bool).reshape(len(each), len(raw)).T

    def read(self, table: Table, read_cells: bool = True) -> RawInputs:
        """As `raw_inputs`, but the table needs only the free inputs. A row that contradicts a formula is unusable."""
        if not self.order:
            return raw_inputs(table, self.variables, read_cells=read_cells)
        matched = raw_inputs(table, [self.variables[index] for index in self.free], read_cells=read_cells)
        given = np.full((table.rows, len(self.variables)), np.nan, order="F")
        given[:, self.free] = matched.values
        unread = np.zeros(given.shape, dtype=bool)
        for index in self.order:
            if column := table.find(self.variables[index].name):
                given[:, index], unmatched = raw_values(column, self.variables[index])
                unread[unmatched, index] = True
        raw = self.completed(given)
        unusable, notes = matched.unusable, list(matched.notes)
        for (index, derivation), lacking in zip(self.order.items(), self.undefined(raw).T, strict=True):
            name = self.variables[index].name
            broken = unread[:, index] | (np.abs(given[:, index] - raw[:, index]) > derivation.tolerance)
            unusable = unusable | broken | lacking
            if broken.any():
                notes.append(broken_note(table, name, derivation, np.flatnonzero(broken)))
            if lacking.any():
                notes.append(undefined_note(name, derivation.formula, np.flatnonzero(lacking)))
        return replace(matched, values=raw, unusable=unusable, notes=tuple(notes))

    def column(self, raw: np.ndarray, name: str) -> Column:
        """One input of raw rows, as a formula takes it."""
        return self.variables[self.places[name]].column(raw[..., self.places[name]])


def broken_note(table: Table, name: str, derivation: Derivation, rows: np.ndarray) -> Message:
    return Message(
        "broken_relation",
        "“{name}” should be {formula}, but is {cells}. The model uses the computed value.",
        name=name,
        formula=shown(derivation.formula),
        cells=name_cells(table, name, rows),
    )


def undefined_note(name: str, formula: str, rows: np.ndarray) -> Message:
    return Message(
        "formula_undefined",
        "“{name}” = {formula} cannot be computed in {rows}, and counts as missing there.",
        name=name,
        formula=shown(formula),
        rows=list_cells([row_number(row) for row in rows[:_MOST_ROWS_NAMED].tolist()], len(rows)),
    )


def formulas_in_words(variables: Sequence[Variable]) -> list[Message]:
    """“ratio = a / b” for each derived input."""
    return [
        Message("part.equals", "{name} = {value}", name=variable.name, value=shown(variable.derivation.formula))
        for variable in variables
        if variable.derivation
    ]

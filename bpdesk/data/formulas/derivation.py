"""How a model computes one of its inputs from the others."""

from dataclasses import dataclass

from bpdesk.data.formulas.parser import tree_of
from bpdesk.data.formulas.tree import Node


@dataclass(frozen=True)
class Derivation:
    """A new row that gives a value further than `tolerance` from the formula's contradicts itself.

    A formula that was `found` belongs to a column of the user's file. That column is still among those that new rows
    and exports take, and its own value stands in where a column of the formula is missing.
    """

    formula: str
    tolerance: float
    found: bool = False

    @property
    def tree(self) -> Node:
        return tree_of(self.formula)

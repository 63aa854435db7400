"""Reads the lines of rules and names, in the language of formula columns. They are parsed, never run as code."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bpdesk.core.messages import Message
from bpdesk.data.formulas.definitions import definition_in, find_definitions
from bpdesk.data.formulas.evaluation import constant_value
from bpdesk.data.formulas.parser import FormulaError, parse_from
from bpdesk.data.formulas.tree import (
    COMPARISONS,
    Chain,
    Constant,
    Function,
    Level,
    Name,
    Node,
    depth_of,
    names_in,
    substituted,
    walk,
)
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.table import fold

# Names that use names can double in size at every step.
_MOST_NODES, _DEEPEST, _LONGEST_CHAIN = 50_000, 100, 50


@dataclass(frozen=True)
class Comparison:
    left: Node
    sign: str
    right: Node

    @property
    def gap(self) -> Node:
        return Chain(("-",), (self.left, self.right))


class RuleBook:
    """Lines such as “water / cement <= 0.5”, “cost = 2 * a + b” and “wet = water / cement >= 0.4”, in any order.

    By the number of the line, `rules` has what must hold and `faults` what cannot be read. `values` has the formula
    of each name, in terms of the columns. The name of a rule stands for its one side that varies, if it has just one.
    """

    def __init__(self, columns: Vocabulary, lines: Sequence[str]) -> None:
        self.lines, self._columns = lines, columns
        self.definitions = find_definitions(lines, columns)
        self.line_of = {definition.name: number for number, definition in self.definitions.items()}
        self.vocabulary = Vocabulary([*columns.names, *self.line_of], columns.levels) if self.line_of else columns
        self.values: dict[str, Node] = {}
        self.rules: dict[int, tuple[Comparison, ...]] = {}
        self.faults: dict[int, FormulaError] = {}
        self.used: set[str] = set()
        self._begun: list[int] = []
        self._done: set[int] = set()
        self._failures: dict[int, FormulaError] = {}
        for number in range(len(lines)):
            self._read(number)

    def formula(self, text: str, start: int = 0) -> Node:
        """In terms of the columns. Raises a `FormulaError`, which may be that of a line that it needs."""
        whole = None if start else self.vocabulary.find(text)
        tree = Name(whole) if whole and whole not in self._columns.levels else parse_from(start, text, self.vocabulary)
        own = [name for name in names_in(tree) if name in self.line_of]
        self.used.update(own)
        conditions = {node.operands[0] for node in walk(tree) if isinstance(node, Function) and node.function == "if"}
        for name in own:
            self._require(name, Name(name) in conditions, text, start)
        tree = substituted(tree, self.values)
        if own and (any(islice(walk(tree), _MOST_NODES, None)) or depth_of(tree) > _DEEPEST):
            raise _too_large(text, start)
        return tree

    def refuse(self, number: int, cause: Message, end: int | None = None) -> None:
        """Mark a line, or its first characters, as faulty."""
        self.faults.setdefault(number, FormulaError(cause, self.lines[number], 0, end or len(self.lines[number])))

    def _require(self, name: str, is_condition: bool, text: str, start: int) -> None:
        number = self.line_of[name]
        place = text.lower().find(name.lower(), start)
        span = (start, len(text)) if place < 0 else (place, place + len(name))
        if number in self._begun:
            cause = Message("name_in_circle", "“{name}” is defined in terms of itself.", name=name)
            raise FormulaError(cause, text, *span)
        if len(self._begun) > _LONGEST_CHAIN:
            raise _too_large(text, start)
        self._read(number)
        if name not in self.values and (failure := self._failures.get(number, self.faults.get(number))):
            raise failure
        if name not in self.values or (is_condition and number in self.rules):
            cause = Message(
                "rule_as_value",
                "“{name}” names a constraint, which always holds. Write a condition as in “late = if(age > 28, 1, 0)”.",
                name=name,
            )
            raise FormulaError(cause, text, *span)

    def _read(self, number: int) -> None:
        if number in self._done:
            return
        self._begun.append(number)
        try:
            self._take(number, self.lines[number])
        except FormulaError as error:
            # A line that only needs a faulty one is not to blame.
            if error not in self.faults.values():
                self.faults[number] = error
            self._failures[number] = error
        self._done.add(self._begun.pop())

    def _take(self, number: int, line: str) -> None:
        definition = self.definitions.get(number)
        tree = self._level(line) or self.formula(line, definition.start if definition else 0)
        if isinstance(tree, Level):
            tree = Chain(("=",), (tree, Constant(1.0)))
        if not (isinstance(tree, Chain) and tree.signs[0] in COMPARISONS):
            if definition:
                self.values[definition.name] = tree
            else:
                cause = Message(
                    "no_comparison",
                    "A constraint needs =, <= or >=, as in “a + b <= 100”, and a cost needs a name, as in “cost = a + "
                    "b”.",
                )
                self.refuse(number, cause)
            return
        self.rules[number] = tuple(map(Comparison, tree.operands, tree.signs, tree.operands[1:]))
        varying = [side for side in tree.operands if names_in(side)]
        if not all(names_in(comparison.gap) for comparison in self.rules[number]):
            self.refuse(number, no_column())
        elif any(math.isnan(constant_value(side)) for side in tree.operands if not names_in(side)):
            self.refuse(number, Message("bad_number", "This number cannot be used."))
        elif definition and len(varying) == 1 and not isinstance(varying[0], Level):
            self.values[definition.name] = varying[0]
        elif not definition and len(varying) > 1 and (again := self._given_again(line)):
            cause = Message(
                "name_twice",
                "“{name}” has a formula already. Change that one, or write == to require that the two are equal.",
                name=again,
            )
            self.refuse(number, cause)

    def _given_again(self, line: str) -> str | None:
        definition = definition_in(line, self.vocabulary)
        name = self.vocabulary.find(definition.name) if definition else None
        return name if name in self.line_of else None

    def _level(self, line: str) -> Level | None:
        """In a whole line such as “grade = C30/37”, the level needs no quotes though it has signs."""
        folded = fold(line)
        for name, levels in self._columns.levels.items():
            if folded.startswith(head := fold(name) + "="):
                for level in levels:
                    if folded == head + fold(level):
                        return Level(name, level)
        return None


def no_column() -> Message:
    return Message("no_column", "This does not depend on any input or target.")


def _too_large(text: str, start: int) -> FormulaError:
    cause = Message("formula_too_large", "With its names written out, this formula is too large.")
    return FormulaError(cause, text, start, len(text))

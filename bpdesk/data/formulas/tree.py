"""A formula as a tree, and the tree as text again."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from bpdesk.data.table import number_text

COMPARISONS = ("<", "<=", ">", ">=", "=", "!=")
SUMS = ("+", "-")
PRODUCTS = ("*", "/")
# The functions that can be typed, with the fewest and most values that each takes.
FUNCTIONS: dict[str, tuple[int, float]] = {
    **dict.fromkeys(("abs", "exp", "log", "log10", "sqrt"), (1, 1)),
    **dict.fromkeys(("max", "min"), (2, float("inf"))),
    "if": (3, 3),
}
_COMPARISON, _SUM, _PRODUCT, _NEGATIVE, _POWER, _ATOM = range(6)
_WORD = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Constant:
    value: float


@dataclass(frozen=True)
class Name:
    """A column of numbers, or of dates, which count in days."""

    name: str


@dataclass(frozen=True)
class Level:
    """1 where a category has this level, and 0 where it has another."""

    name: str
    level: str


@dataclass(frozen=True)
class Chain:
    """Operands with a sign between each two, all of `COMPARISONS`, of `SUMS` or of `PRODUCTS`.

    Arithmetic goes from left to right. Comparisons give 1 if all of them hold, and otherwise 0.
    """

    signs: tuple[str, ...]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Function:
    """One of `FUNCTIONS`, "negative" or "power"."""

    function: str
    operands: tuple[Node, ...]


Node = Constant | Name | Level | Chain | Function


def walk(tree: Node) -> Iterator[Node]:
    yield tree
    if isinstance(tree, Chain | Function):
        for operand in tree.operands:
            yield from walk(operand)


def names_in(tree: Node) -> tuple[str, ...]:
    """The columns that it uses, each once."""
    return tuple(dict.fromkeys(node.name for node in walk(tree) if isinstance(node, Name | Level)))


def with_names(tree: Node, names: Mapping[str, str]) -> Node:
    """With some columns renamed."""
    if isinstance(tree, Chain | Function):
        return replace(tree, operands=tuple(with_names(operand, names) for operand in tree.operands))
    return tree if isinstance(tree, Constant) else replace(tree, name=names.get(tree.name, tree.name))


def substituted(tree: Node, formulas: Mapping[str, Node]) -> Node:
    """With these formulas in place of their names."""
    if isinstance(tree, Chain | Function):
        return replace(tree, operands=tuple(substituted(operand, formulas) for operand in tree.operands))
    return formulas.get(tree.name, tree) if isinstance(tree, Name) else tree


def depth_of(tree: Node) -> int:
    return 1 + max(map(depth_of, tree.operands)) if isinstance(tree, Chain | Function) else 0


def quoted(name: str, mark: str = '"') -> str:
    return mark + name.replace(mark, 2 * mark) + mark


def spelled(name: str) -> str:
    """A name as it is typed: in quotes, unless it is one word."""
    return name if _WORD.fullmatch(name) else quoted(name)


def as_text(tree: Node, spell: Callable[[str], str] = spelled, least: int = _COMPARISON) -> str:
    """Text that parses to the same tree. It is in brackets if it binds less tightly than `least`."""
    match tree:
        case Constant(value):
            text, rank = number_text(value), _ATOM
        case Name(name):
            text, rank = spell(name), _ATOM
        case Level(name, level):
            text, rank = f"{spell(name)} = " + quoted(level, "'"), _COMPARISON
        case Chain(signs, operands):
            rank = _SUM if signs[0] in SUMS else _PRODUCT if signs[0] in PRODUCTS else _COMPARISON
            first, *rest = (as_text(operand, spell, rank + 1) for operand in operands)
            text = first + "".join(f" {sign} {operand}" for sign, operand in zip(signs, rest, strict=True))
        case Function("negative", (operand,)):
            text, rank = "-" + as_text(operand, spell, _NEGATIVE), _NEGATIVE
        case Function("power", (base, exponent)):
            text, rank = f"{as_text(base, spell, _ATOM)}^{as_text(exponent, spell, _NEGATIVE)}", _POWER
        case Function(function, operands):
            text, rank = f"{function}({', '.join(as_text(operand, spell) for operand in operands)})", _ATOM
    return text if rank >= least else f"({text})"


def stored(tree: Node) -> str:
    """The text that a column or a model keeps. Every name is quoted, so no other column can change its meaning."""
    return as_text(tree, quoted)

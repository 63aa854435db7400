"""Spelling formulas and names as text, for every format that has + - * / and brackets."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar

import numpy as np

from bpdesk.export.expressions import Call, Constants, Dot, Expression, Number, Pick, Reduce, Span

WIDTH = 96
_LONGEST_IDENTIFIER = 40
SUM, PRODUCT, ATOM = range(3)
_RANKS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT}


class Notation:
    """A format says how it spells its functions, and how it reaches constants and earlier values."""

    functions: ClassVar[Mapping[str, str]]
    signs: ClassVar[Mapping[str, str]] = {sign: f" {sign} " for sign in _RANKS}
    dot_rank = ATOM

    def number(self, value: float) -> str:
        return repr(value)

    def constants(self, constants: Constants) -> str:
        raise NotImplementedError

    def pick(self, pick: Pick) -> str:
        raise NotImplementedError

    def dot(self, dot: Dot) -> str:
        raise NotImplementedError

    def span(self, span: Span) -> str:
        """As the argument of the functions that spell a `Reduce`, such as `sum_of`."""
        raise NotImplementedError

    def spell(self, expression: Expression, least: int = SUM) -> str:
        """In brackets, if it binds less tightly than `least`."""
        rank = ATOM
        match expression:
            case Number(value):
                text = self.number(value)
            case Constants():
                text = self.constants(expression)
            case Pick():
                text = self.pick(expression)
            case Dot():
                text, rank = self.dot(expression), self.dot_rank
            case Reduce(how, span):
                text = self.functions[f"{how}_of"].format(self.span(span))
            case Call(sign, (left, right)) if sign in _RANKS:
                rank = _RANKS[sign]
                text = self.join(self.spell(left, rank), sign, self.spell(right, rank + 1))
            case Call(function, arguments) if function in self.functions:
                text = self.functions[function].format(*map(self.spell, arguments))
            case Call():
                return self.spell(expression.expanded(), least)
        return text if rank >= least else f"({text})"

    def join(self, left: str, sign: str, right: str) -> str:
        if _RANKS[sign] == SUM and right.startswith("-"):
            sign, right = "+" if sign == "-" else "-", right[1:]
        return left + self.signs[sign] + right


class ProgramNotation(Notation):
    """A program keeps its numbers in `tables`, each named for the step being spelled."""

    def __init__(self) -> None:
        self.step = ""
        self.tables: dict[str, np.ndarray] = {}
        self._names: dict[tuple[str, str, tuple[int, ...], bytes], str] = {}
        self._uses: Counter[str] = Counter()

    def table(self, name: str, values: np.ndarray) -> str:
        key = (self.step, name, values.shape, values.tobytes())
        if key not in self._names:
            stem = f"{self.step}_{name}"
            self._uses[stem] += 1
            self._names[key] = stem if self._uses[stem] == 1 else f"{stem}_{self._uses[stem]}"
            self.tables[self._names[key]] = values
        return self._names[key]


class LoopNotation(ProgramNotation):
    """For languages that loop over a block with `i`, and index from 0 in square brackets."""

    def constants(self, constants: Constants) -> str:
        return f"{self.table(constants.name, constants.values)}[i]"

    def pick(self, pick: Pick) -> str:
        if len(set(pick.indices)) == 1:
            return f"{pick.step}[{pick.indices[0]}]"
        if pick.is_run:
            return f"{pick.step}[{self.place(pick.indices[0])}]"
        return f"{pick.step}[{self.table('from', np.array(pick.indices))}[i]]"

    def dot(self, dot: Dot) -> str:
        return f"dot({self.table('weights', dot.weights)}[i], {self.span(dot.span)})"

    @staticmethod
    def place(start: int) -> str:
        return f"{start} + i" if start else "i"


def identifier(name: str) -> str:
    """As much of `name` as every language accepts: ASCII letters, digits and underscores, starting with a letter."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall("[A-Za-z0-9]+", letters)
    return "_".join(words if words and words[0][0].isalpha() else ["model", *words])[:_LONGEST_IDENTIFIER].rstrip("_")


def plain_functions(*names: str, arguments: int = 1) -> dict[str, str]:
    """Functions that a format calls by their own names."""
    return {name: f"{name}({', '.join(['{}'] * arguments)})" for name in names}


def listed(items: Iterable[object], indent: str, ending: str = "") -> str:
    """Items with commas between them, in lines that fit. `ending` marks a line that goes on."""
    lines, line = [], ""
    for item in map(str, items):
        if line and len(indent) + len(line) + len(item) > WIDTH:
            lines.append(line.rstrip() + ending)
            line = ""
        line += f"{item}, "
    return f"\n{indent}".join([*lines, line.removesuffix(", ")])


def wrapped(text: str, indent: str, ending: str = "") -> str:
    """A statement in lines that fit, broken at its spaces."""
    lines = textwrap.wrap(text, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return f"{ending}\n".join(lines)


def comment(mark: str, text: str) -> str:
    """A line of comment. The mark is repeated at its end wherever the next line could be drawn into it.

    In C a backslash or its trigraph does that. So can the last byte of a UTF-8 character, to a program that reads GBK.
    """
    line = f"{mark} {text}".rstrip()
    return f"{line} {mark}" if line.endswith(("\\", "??/")) or not line[-1].isascii() else line

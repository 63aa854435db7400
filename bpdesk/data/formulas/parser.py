"""Reads a formula into a tree, by recursive descent. Nothing is ever run as code."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.formulas.tree import (
    COMPARISONS,
    FUNCTIONS,
    PRODUCTS,
    SUMS,
    Chain,
    Constant,
    Function,
    Level,
    Name,
    Node,
    as_text,
    names_in,
)
from bpdesk.data.formulas.vocabulary import Typed, Vocabulary
from bpdesk.data.table import fold

MOST_CHARACTERS, MOST_TERMS, DEEPEST = 10_000, 150, 20
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
# The plain form of ≠ is = and a combining stroke.
_SIGN = re.compile(r"[<>=!]=|<>|=\u0338|\*\*|[-+*/^(),;<>=≤≥×·÷−、]")
_SPELLINGS = {"≤": "<=", "≥": ">=", "==": "=", "<>": "!=", "=\u0338": "!=", "**": "^", ";": ",", "、": ","}
_SPELLINGS |= {"×": "*", "·": "*", "÷": "/", "−": "-"}
_CALL = re.compile(r"([a-z]\w*) ?\(", re.IGNORECASE | re.ASCII)
_OTHER_NAMES = {"ln": "log", "lg": "log10"}
_QUOTED = re.compile(r""""(?:[^"]|"")+"|'(?:[^']|'')+'|“[^”]+”|‘[^’]+’|`[^`]+`""")
_QUOTES = "\"'“‘`"
_SHOWN_AROUND = 30  # characters of a long formula, on either side of an error


class FormulaError(BpdeskError):
    """The `cause`, which lies from `start` to `end` of the text."""

    def __init__(self, cause: Message, text: str, start: int, end: int) -> None:
        first, last = max(start - _SHOWN_AROUND, 0), start + _SHOWN_AROUND
        shown = ("…" if first else "") + text[first:last] + ("…" if last < len(text) else "")
        where = Message(
            "bad_formula", "In “{formula}”, at character {place}: {cause}", formula=shown, place=start + 1, cause=cause
        )
        super().__init__(where.key, where.template, **where.arguments)
        self.cause, self.text, self.start, self.end = cause, text, start, end


def parse(text: str, vocabulary: Vocabulary) -> Node:
    """Raises a `FormulaError`. Where names overlap, the longest is taken; one that looks like a number needs quotes."""
    if len(text) > MOST_CHARACTERS:
        cause = Message("formula_too_long", "A formula may have at most {most} characters.", most=MOST_CHARACTERS)
        raise FormulaError(cause, text, MOST_CHARACTERS, len(text))
    return _Parser(text, vocabulary).whole()


def parse_from(start: int, text: str, vocabulary: Vocabulary) -> Node:
    """The rest of a line, as `parse` would read it, but of any length: a cost may have a term for every input."""
    return _Parser(text, vocabulary, start, math.inf).whole()


@lru_cache(maxsize=1024)
def tree_of(stored: str) -> Node:
    """Of the text that a column or a model keeps."""
    return _Parser(stored, None).whole()


def shown(stored: str) -> str:
    """That text as a person would type it."""
    return as_text(tree_of(stored))


class _Parser:
    """With no vocabulary, double quotes hold a name and single quotes a level, whatever they say."""

    def __init__(
        self, text: str, vocabulary: Vocabulary | None, start: int = 0, most_terms: float = MOST_TERMS
    ) -> None:
        self._typed = Typed(text)
        self._plain = self._typed.plain
        self._vocabulary = vocabulary
        self._most_terms = most_terms
        self._at = bisect_left(self._typed.places, start)
        self._depth = self._terms = 0

    def whole(self) -> Node:
        tree = self._comparison()
        if self._skip_space() < len(self._plain):
            if self._sign() is None:
                raise self._error(Message("sign_expected", "An operator such as + or * is missing here."))
            raise self._error(Message("stray_sign", "This symbol does not belong here."))
        return tree

    def _comparison(self) -> Node:
        return self._chain(COMPARISONS, self._sum)

    def _sum(self) -> Node:
        return self._chain(SUMS, self._product)

    def _product(self) -> Node:
        return self._chain(PRODUCTS, self._signed)

    def _chain(self, among: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        signs, operands = [], [operand()]
        while sign := self._take(*among) or (among is PRODUCTS and self._implied_sign(operands)):
            signs.append(sign)
            operands.append(operand())
        return Chain(tuple(signs), tuple(operands)) if signs else operands[0]

    def _implied_sign(self, factors: list[Node]) -> str | None:
        """“2 a” and “2 (a + b)” are products. “1 000” and “a b” are not."""
        if self._at == len(self._plain) or any(map(names_in, factors)):
            return None
        sign = self._sign()
        return "*" if (sign[0] == "(" if sign else self._name() or self._number_end() is None) else None

    def _signed(self) -> Node:
        self._depth += 1
        if self._depth > DEEPEST + 1:
            raise self._error(
                Message("formula_too_deep", "A formula can be nested at most {most} levels deep.", most=DEEPEST)
            )
        self._skip_space()
        if not self._name() and (sign := self._take(*SUMS)):
            tree = self._signed() if sign == "+" else Function("negative", (self._signed(),))
        else:
            tree = self._power()
        self._depth -= 1
        return tree

    def _power(self) -> Node:
        base = self._operand()
        start = self._at
        while self._typed.is_superscript(self._at):
            self._at += 1
        if raised := self._plain[start : self._at]:
            if not re.fullmatch(r"[+−]?\d{1,3}", raised):
                raise self._error(Message("bad_number", "This number cannot be used."), start, self._at)
            exponent = Constant(float(raised.lstrip("−")))
            return Function("power", (base, Function("negative", (exponent,)) if raised[0] == "−" else exponent))
        return Function("power", (base, self._signed())) if self._take("^") else base

    def _operand(self) -> Node:
        start = self._skip_space()
        if named := self._name():
            self._at = named[1]
            return self._column(named[0], start)
        if (end := self._number_end()) is not None:
            self._at = end
            if math.isinf(value := float(self._plain[start:end])):
                raise self._error(Message("bad_number", "This number cannot be used."), start, end)
            self._count_term()
            return Constant(value)
        if function := self._function():
            self._at = function[1]
            return self._call(function[0], start)
        if self._take("("):
            inner = self._comparison()
            self._close(start)
            return inner
        if start == len(self._plain) or self._sign():
            raise self._error(Message("value_expected", "A number or a column's name is missing here."))
        return self._column(self._known(self._words(), start), start)

    def _call(self, function: str, start: int) -> Node:
        opening = self._at - 1
        operands = [self._comparison()]
        while self._take(","):
            operands.append(self._comparison())
        self._close(opening)
        fewest, most = FUNCTIONS[function]
        if not fewest <= len(operands) <= most:
            example = f"{function}({', '.join('abc'[:fewest])})"
            raise self._error(Message("value_count", "Write this as {example}.", example=example), start, self._at)
        return Function(function, tuple(operands))

    def _close(self, opening: int) -> None:
        if self._take(")"):
            return
        if self._at == len(self._plain):
            raise self._error(
                Message("unclosed", "This bracket or quotation mark is never closed."), opening, opening + 1
            )
        raise self._error(Message("bracket_expected", "An operator or a closing bracket is missing here."))

    def _column(self, name: str, start: int) -> Node:
        """A number, or a category together with the level that it is compared with."""
        self._count_term()
        end = self._at
        if self._vocabulary is None:
            return Level(name, self._words()) if self._plain.startswith(" = '", end) and self._take("=") else Name(name)
        if (levels := self._vocabulary.levels.get(name)) is None:
            return Name(name)
        if not (sign := self._take("=", "!=")):
            cause = Message(
                "category_in_formula",
                "“{name}” is a category, not a number. Compare it with one of its values, as in {name} = '{level}'.",
                name=name,
                level=levels[0] if levels else "",
            )
            raise self._error(cause, start, end)
        start = self._skip_space()
        text = self._words()
        level = text if text in levels else next((level for level in levels if fold(level) == fold(text)), None)
        if level is None:
            cause = Message(
                "no_such_level",
                "“{name}” has no value “{text}”. It has: {levels}.",
                name=name,
                text=text,
                levels=levels,
            )
            raise self._error(cause, start, self._at)
        return Level(name, level) if sign == "=" else Chain(("=",), (Level(name, level), Constant(0.0)))

    def _known(self, text: str, start: int) -> str:
        if self._vocabulary is None:
            return text
        if (name := self._vocabulary.find(text)) is not None:
            return name
        nearest = self._vocabulary.nearest(text)
        cause = Message(
            "unknown_name.formula", "“{name}” is not known. Similar names: {nearest}.", name=text, nearest=nearest
        )
        if _CALL.match(self._plain, start) and self._plain.startswith("(", self._at):
            cause = Message(
                "unknown_name.function",
                "“{name}” is neither a column nor one of the functions: {functions}.",
                name=text,
                functions=list(FUNCTIONS),
            )
        raise self._error(cause, start, self._at)

    def _words(self) -> str:
        """Take what stands in quotes, exactly as it was typed, or else all up to the next sign."""
        start, typed = self._skip_space(), self._typed
        first = typed.places[start]
        if found := _QUOTED.match(typed.text, first):
            self._at = typed.places.index(found.end())
            mark = found[0][0]
            return found[0][1:-1].replace(2 * mark, mark)
        if start < len(self._plain) and typed.text[first] in _QUOTES:
            raise self._error(Message("unclosed", "This bracket or quotation mark is never closed."), start, start + 1)
        sign = _SIGN.search(self._plain, start)
        self._at = start + len(self._plain[start : sign.start() if sign else None].rstrip())
        return typed.text[first : typed.places[self._at]]

    def _name(self) -> tuple[str, int] | None:
        """The name that starts here and its end, unless a number or a call reaches as far."""
        named = self._vocabulary.longest_at(self._typed, self._at) if self._vocabulary else None
        function = self._function()
        return named if named and named[1] > max(self._number_end() or 0, function[1] if function else 0) else None

    def _function(self) -> tuple[str, int] | None:
        if found := _CALL.match(self._plain, self._at):
            function = _OTHER_NAMES.get(found[1].lower(), found[1].lower())
            return (function, found.end()) if function in FUNCTIONS else None
        return None

    def _number_end(self) -> int | None:
        if not (found := _NUMBER.match(self._plain, self._at)):
            return None
        end = next(filter(self._typed.is_superscript, range(*found.span())), found.end())
        return end if _NUMBER.fullmatch(self._plain, self._at, end) else None

    def _sign(self) -> tuple[str, int] | None:
        found = _SIGN.match(self._plain, self._at)
        return (_SPELLINGS.get(found[0], found[0]), found.end()) if found else None

    def _take(self, *signs: str) -> str | None:
        self._skip_space()
        if (sign := self._sign()) and sign[0] in signs:
            self._at = sign[1]
            return sign[0]
        return None

    def _skip_space(self) -> int:
        self._at += self._plain.startswith(" ", self._at)
        return self._at

    def _count_term(self) -> None:
        self._terms += 1
        if self._terms > self._most_terms:
            cause = Message("too_many_terms", "A formula may have at most {most} names and numbers.", most=MOST_TERMS)
            raise self._error(cause)

    def _error(self, cause: Message, start: int | None = None, end: int | None = None) -> FormulaError:
        """By default at the next character."""
        start = self._at if start is None else start
        end = min(start + 1, len(self._plain)) if end is None else end
        return FormulaError(cause, self._typed.text, self._typed.places[start], self._typed.places[end])

"""Reads linear rules such as `a + b + c = 100` or `water <= 0.5 * cement`. They are parsed, never run as code."""

import difflib
import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.table import fold

_DEEPEST = 20
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|`([^`]+)`')
_SIGN = re.compile(r"[<>=]=|[-+*/()<>=≤≥×·÷−]")
_SPELLINGS = {"<=": "<", "≤": "<", ">=": ">", "≥": ">", "==": "=", "×": "*", "·": "*", "÷": "/", "−": "-"}

# A sign, or a linear form: a weight for each name, and last a constant.
Token = str | np.ndarray


@dataclass(frozen=True, eq=False)
class Bound:
    """low <= weights · values <= high."""

    weights: np.ndarray
    low: float
    high: float


class RuleReader:
    """Reads rules over these names, taking the longest that fits. A name that looks like a number needs quotes."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = list(names)
        self._indices = {fold(name): index for index, name in enumerate(names)}
        self._indices |= {_plain(name): index for index, name in enumerate(names)}
        spelt = sorted((_plain(name) for name in names), key=len, reverse=True)
        patterns = [re.escape(name) + (r"(?!\w)" if name[-1:].isalnum() else "") for name in spelt if name]
        self._name = re.compile("|".join(patterns), re.IGNORECASE)

    def index(self, name: str) -> int | None:
        return self._indices.get(_plain(name), self._indices.get(fold(name)))

    def form(self, text: str) -> np.ndarray:
        """A name or a weighted sum of names: a weight for each, and last a constant."""
        if (index := self.index(text)) is not None:
            return self._unit(index)
        parser = _Parser(text, self._tokens(text))
        form = parser.sum()
        parser.finish(form)
        return form

    def bounds(self, text: str) -> list[Bound]:
        """One for each comparison. `<` means the same as `<=`."""
        parser = _Parser(text, self._tokens(text))
        sides = [parser.sum()]
        signs = []
        while sign := parser.take("<>="):
            signs.append(sign)
            sides.append(parser.sum())
        forms = [left - right for left, right in pairwise(sides)]
        parser.finish(*forms)
        if not signs:
            raise BpdeskError("no_comparison", "“{rule}” needs =, <= or >=, as in “a + b <= 100”.", rule=text)
        return [
            Bound(form[:-1], -math.inf if sign == "<" else -form[-1], math.inf if sign == ">" else -form[-1])
            for sign, form in zip(signs, forms, strict=True)
        ]

    def _unit(self, index: int) -> np.ndarray:
        return (np.arange(len(self._names) + 1) == index).astype(float)

    def _tokens(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        rest = _plain(text)
        while rest := rest.lstrip():
            number, name, quoted = _NUMBER.match(rest), self._name.match(rest), _QUOTED.match(rest)
            if (found := name) and not (number and number.end() >= found.end()):
                tokens.append(self._named(found[0], text))
            elif found := number:
                tokens.append(np.append(np.zeros(len(self._names)), float(found[0])))
            elif found := quoted:
                tokens.append(self._named(found[0][1:-1], text))
            elif found := _SIGN.match(rest):
                tokens.append(_SPELLINGS.get(found[0], found[0]))
            else:
                raise self._unknown(_SIGN.split(rest)[0].strip(), text)
            rest = rest[found.end() :]
        return tokens

    def _named(self, name: str, text: str) -> np.ndarray:
        if (index := self.index(name)) is None:
            raise self._unknown(name, text)
        return self._unit(index)

    def _unknown(self, name: str, text: str) -> BpdeskError:
        where = Message("part.name", "“{name}”", name=name)
        if name != text:
            where = Message("part.name_in_rule", "“{name}” in “{rule}”", name=name, rule=text)
        return BpdeskError(
            "unknown_name",
            "{name} is not an input or a target of the model. The nearest: {nearest}.",
            name=where,
            nearest=difflib.get_close_matches(name, self._names, cutoff=0),
        )


class _Parser:
    """Recursive descent over the tokens, in which every value is a linear form."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text, self._tokens = text, tokens[::-1]

    def take(self, signs: str) -> str | None:
        if self._tokens and isinstance(sign := self._tokens[-1], str) and sign in signs:
            self._tokens.pop()
            return sign
        return None

    def finish(self, *forms: np.ndarray) -> None:
        if self._tokens or not np.isfinite(forms).all():
            raise self._unreadable()
        if not all(form[:-1].any() for form in forms):
            raise BpdeskError("no_column", "“{rule}” does not depend on any input or target.", rule=self._text)

    @np.errstate(all="ignore")
    def sum(self, depth: int = 0) -> np.ndarray:
        total = self._product(depth)
        while sign := self.take("+-"):
            total = total + self._product(depth) * (1 if sign == "+" else -1)
        return total

    def _product(self, depth: int) -> np.ndarray:
        left = self._factor(depth)
        while (sign := self.take("*/")) or self._is_implied(left):
            right = self._factor(depth)
            if not right[:-1].any():
                left = left / right[-1] if sign == "/" else left * right[-1]
            elif sign != "/" and not left[:-1].any():
                left = right * left[-1]
            else:
                raise BpdeskError(
                    "not_linear",
                    "“{rule}” multiplies or divides by a column, so it is not linear. Write a ratio such as "
                    "“a / b <= 0.5” as “a <= 0.5 * b”.",
                    rule=self._text,
                )
        return left

    def _is_implied(self, left: np.ndarray) -> bool:
        """“2 a” and “2 (a + b)” are products. “1 000” is not."""
        following = self._tokens[-1] if self._tokens and not left[:-1].any() else ""
        return following == "(" if isinstance(following, str) else bool(following[:-1].any())

    def _factor(self, depth: int) -> np.ndarray:
        if depth > _DEEPEST or not self._tokens:
            raise self._unreadable()
        if sign := self.take("+-"):
            return self._factor(depth + 1) * (1 if sign == "+" else -1)
        if self.take("("):
            inner = self.sum(depth + 1)
            if self.take(")"):
                return inner
        elif isinstance(token := self._tokens.pop(), np.ndarray):
            return token
        raise self._unreadable()

    def _unreadable(self) -> BpdeskError:
        return BpdeskError(
            "bad_rule",
            "“{rule}” cannot be read. Write a weighted sum and a limit, as in “2 * a + b <= 100”.",
            rule=self._text,
        )


def _plain(text: str) -> str:
    """Full-width signs and digits, as a Chinese keyboard types them, become the usual ones."""
    return " ".join(unicodedata.normalize("NFKC", text).split())

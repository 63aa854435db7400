"""What can be set in an experiment, and the values that it may take."""

from __future__ import annotations

import math
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from bpdesk.analysis.constraints import InputRange
from bpdesk.analysis.recipes.ranges import Range, tidy
from bpdesk.core.errors import BpdeskError
from bpdesk.data.formulas.tree import spelled
from bpdesk.data.table import Column, fold, number_text
from bpdesk.data.variables import Variable

_FEWEST_STEPS = 50  # Without a step of the user's, a range has at least so many.
_MOST_FURTHER_DIGITS = 3
_MOST_LISTED = 12  # Steps that start between two multiples are listed as levels, up to so many.
_LARGEST, _FINEST = 1e15, 1e-12


@dataclass(frozen=True)
class Factor:
    """A number from `low` to `high`, perhaps in steps; or one of `levels`, which are numbers or else a category."""

    name: str
    low: float = math.nan
    high: float = math.nan
    step: float | None = None
    levels: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Factor:
        """From NAME=LOW:HIGH, NAME=LOW:HIGH:STEP or NAME=A,B,C."""
        name, _, values = (part.strip() for part in text.replace("＝", "=").rpartition("="))
        ends = [number_in(part) for part in re.split("[:：]", values)]
        if name and len(levels := levels_in(values)) > 1:
            return cls(name, levels=levels)
        if name and len(ends) in (2, 3) and not any(map(math.isnan, ends)):
            return cls(name, ends[0], ends[1], ends[2] if ends[2:] else None)
        raise BpdeskError(
            "bad_factor",
            "“{text}” is not a valid factor. Write NAME=LOW:HIGH, NAME=LOW:HIGH:STEP or NAME=A,B,C.",
            text=text,
        )

    def check(self) -> None:
        if self.levels:
            distinct = set(map(fold, self.levels) if self.is_category else self.listed)
            if len(self.levels) < 2 or len(distinct) < len(self.levels):
                raise BpdeskError("bad_levels", "“{name}” needs two or more levels, all different.", name=self.name)
            return
        size = max(abs(self.low), abs(self.high))
        if not (size < _LARGEST and self.high - self.low > _FINEST * max(size, _FINEST)):
            raise BpdeskError(
                "bad_factor.range",
                "“{name}” needs a minimum and a larger maximum, or a list of levels.",
                name=self.name,
            )
        if self.step is not None and not (0 < self.step < _LARGEST and self.range.low < self.range.high):
            raise BpdeskError(
                "bad_factor.step", "The step of “{name}” must leave at least two values in its range.", name=self.name
            )

    @cached_property
    def is_category(self) -> bool:
        return any(math.isnan(number_in(level)) for level in self.levels)

    @cached_property
    def listed(self) -> tuple[float, ...]:
        """The only raw values allowed, in order; none for a plain range."""
        if self.is_category:
            return tuple(map(float, range(len(self.levels))))
        if self.levels:
            return tuple(sorted(map(number_in, self.levels)))
        if self.step and not _is_multiple(self.low, self.step):
            count = math.floor((self.high - self.low) / self.step + 1e-9) + 1
            if count <= _MOST_LISTED and _is_multiple(self.high - self.low, self.step):
                return tuple(float(_exact(self.low) + _exact(self.step) * place) for place in range(count))
        return ()

    @cached_property
    def range(self) -> Range:
        if self.is_category:
            return Range(self.name, 0, len(self.levels) - 1, levels=tuple(range(len(self.levels))))
        if self.listed:
            exact = list(map(_exact, self.listed))
            scale = math.lcm(*(value.denominator for value in exact))
            step = math.gcd(*(int(value * scale) for value in exact)) / scale
            return Range(self.name, self.listed[0], self.listed[-1], step, firm=True)
        step = self.step or self._round_step()
        ends = np.array([math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)]) * step
        low, high = tidy(ends, step).tolist()
        return Range(self.name, low, high, step, firm=self.step is not None)

    @property
    def count(self) -> int:
        """How many values it can take."""
        return len(self.listed) or round((self.range.high - self.range.low) / self.range.step) + 1

    def spaced(self, count: int) -> np.ndarray:
        """So many raw values from end to end, as evenly as the steps allow; fewer if it has no more."""
        places = np.unique(np.linspace(0, self.count - 1, count).round())
        if self.listed:
            return np.array(self.listed)[places.astype(int)]
        given = self.range
        even = np.linspace(given.low, given.high, count)
        if not given.firm and all(_is_multiple(value, given.step / 100) for value in even):
            return tidy(even, given.step)
        return tidy(given.low + places * given.step, given.step)

    def variable(self) -> Variable:
        low, high = self.range.low, self.range.high
        if self.is_category:
            return Variable(self.name, "category", low, high, low, self.levels)
        return Variable(self.name, "number", low, high, (low + high) / 2)

    def column(self, raw: np.ndarray) -> Column:
        return self.variable().column(np.array(raw, dtype=float))

    def input_range(self, planned: np.ndarray, is_ruled: bool) -> InputRange:
        """What later rounds and recipes keep to, together with `rule`. A number in a rule may need all its digits."""
        given = self.range
        if given.firm or is_ruled:
            return InputRange(self.name, given.low, given.high, given.step if given.firm else None)
        # Left to the data, a range that was planned at 0, 1 and 2 would keep to whole numbers.
        steps = (float(f"{given.step / finer:.1g}") for finer in (1, 10, 100))
        step = next((step for step in steps if all(_is_multiple(value, step) for value in planned)), None)
        return InputRange(self.name, given.low, given.high, step)

    def rule(self) -> str | None:
        """For listed numbers that a range and a step cannot describe: the distance to the nearest of them is 0."""
        given = self.range
        if self.is_category or not self.listed or round((given.high - given.low) / given.step) + 1 == self.count:
            return None
        name = spelled(self.name)
        gaps = (f"abs({name} {'+' if value < 0 else '-'} {number_text(abs(value))})" for value in self.listed)
        return f"min({', '.join(gaps)}) = 0"

    def _round_step(self) -> float:
        """A power of ten that is fine beside the range, and reaches both its ends."""
        power = math.floor(math.log10((self.high - self.low) / _FEWEST_STEPS) + 1e-9)
        steps = [10.0 ** (power - further) for further in range(_MOST_FURTHER_DIGITS + 1)]
        return next((s for s in steps if _is_multiple(self.low, s) and _is_multiple(self.high, s)), steps[0])


def number_in(text: str) -> float:
    """NaN unless the text is a finite number."""
    try:
        value = float(unicodedata.normalize("NFKC", text).replace("−", "-").replace("_", "?"))
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def levels_in(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,，、;；]", text))))


def _exact(value: float) -> Fraction:
    return Fraction(repr(float(value)))


def _is_multiple(value: float, step: float) -> bool:
    return abs(value / step - round(value / step)) < 1e-7

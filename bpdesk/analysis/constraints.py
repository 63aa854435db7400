"""What the user asks of a recipe, as it is saved in the project. Columns are known by name."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.data.formulas.definitions import find_definitions, with_names_changed
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.units import scale_between, split_measure, stated_unit

Aim = Literal["none", "maximize", "minimize", "match"]
AIM_NAMES: dict[Aim, Message] = {
    "none": phrase("No aim"),
    "maximize": phrase("Maximise"),
    "minimize": phrase("Minimise"),
    "match": phrase("Match a value"),
}
_LARGEST_TOLERANCE = 1e100  # Its effect is squared.


@dataclass(frozen=True)
class Goal:
    """An aim and limits for `name`: a column, a name from the rules, or a formula. "match" aims at `value`."""

    name: str
    aim: Aim = "none"
    value: float | None = None
    low: float | None = None
    high: float | None = None
    weight: float = 1.0

    def describe(self) -> list[Message]:
        parts = []
        if self.aim == "maximize":
            parts.append(Message("part.maximize", "maximise {name}", name=self.name))
        elif self.aim == "minimize":
            parts.append(Message("part.minimize", "minimise {name}", name=self.name))
        elif self.aim == "match":
            parts.append(Message("part.near", "{name} near {value}", name=self.name, value=self.value))
        if self.low is not None:
            parts.append(Message("part.at_least", "{name} ≥ {value}", name=self.name, value=self.low))
        if self.high is not None:
            parts.append(Message("part.at_most", "{name} ≤ {value}", name=self.name, value=self.high))
        return parts


@dataclass(frozen=True)
class InputRange:
    """How far one input may move. None follows the data, equal ends fix it, and a step of 0 is no rounding."""

    name: str
    low: float | None = None
    high: float | None = None
    step: float | None = None
    levels: tuple[str, ...] | None = None

    def describe(self) -> list[Message]:
        if self.levels is not None:
            return [Message("part.equals", "{name} = {value}", name=self.name, value=" / ".join(self.levels))]
        if self.low is not None and self.low == self.high:
            return [Message("part.equals", "{name} = {value}", name=self.name, value=self.low)]
        if self.low is not None and self.high is not None:
            return [Message("part.between", "{low} ≤ {name} ≤ {high}", name=self.name, low=self.low, high=self.high)]
        return Goal(self.name, low=self.low, high=self.high).describe()


@dataclass(frozen=True)
class Tolerance:
    """An input may be off by up to `amount` either way, all errors equally likely: in its unit, or in `percent`."""

    name: str
    amount: float
    percent: bool = False

    @classmethod
    def parse(cls, name: str, text: str, unit: str = "") -> Tolerance:
        """From “0.5”, “2%”, “± 2 %” or “8 °C”, for an input in this `unit`. No text is no tolerance."""
        plain = unicodedata.normalize("NFKC", text).strip().removeprefix("±").removeprefix("+/-").strip()
        measure = split_measure(plain)
        if measure and measure[1] != "%":
            amount, given = measure
            unit = stated_unit(name, unit) or given
            if (scale := scale_between(given, unit)) is None:
                raise BpdeskError(
                    "bad_tolerance.unit",
                    "“{name}” is in {unit}, so its tolerance cannot be in {given}.",
                    name=name,
                    unit=unit,
                    given=given,
                )
            tolerance = cls(name, amount * scale.factor)  # It is a difference, so 8 K is 8 °C.
        else:
            try:
                amount = float(plain.removesuffix("%")) if text.strip() else 0.0
            except ValueError:
                amount = math.nan
            tolerance = cls(name, amount, plain.endswith("%"))
        tolerance.check()
        return tolerance

    @property
    def text(self) -> str:
        return f"{self.amount:.10g}{'%' if self.percent else ''}"

    def check(self) -> None:
        if not 0 <= self.amount <= (100 if self.percent else _LARGEST_TOLERANCE):
            raise BpdeskError(
                "bad_tolerance",
                "The tolerance of “{name}” must be an amount such as 0.5, or a percentage up to 100 such as 2%.",
                name=self.name,
            )

    def describe(self) -> Message:
        return Message("part.tolerance", "{name} ± {amount}", name=self.name, amount=self.text)


@dataclass(frozen=True)
class Constraints:
    """The goals, input ranges and rules of a search, which must meet every limit with at least this `chance`.

    Each of the `rules` is a line as it was typed: a comparison, or a name and its formula, as in “cost = 2 * a + b”.
    With `mixtures` None, those that the data shows are used. `renames` pairs a column's old and new names: a run
    trained before the renaming still knows the old one. `name` tells this set from the project's others.
    """

    goals: tuple[Goal, ...] = ()
    input_ranges: tuple[InputRange, ...] = ()
    rules: tuple[str, ...] = ()
    mixtures: tuple[tuple[str, ...], ...] | None = None
    chance: float = 0.8
    within_data: bool = True
    count: int = 5
    renames: tuple[tuple[str, str], ...] = ()
    tolerances: tuple[Tolerance, ...] = ()
    name: str = ""

    def goal(self, name: str) -> Goal:
        return next((goal for goal in self.goals if goal.name == name), Goal(name))

    def input_range(self, name: str) -> InputRange:
        return next((given for given in self.input_ranges if given.name == name), InputRange(name))

    def tolerance(self, name: str) -> Tolerance:
        return next((given for given in self.tolerances if given.name == name), Tolerance(name, 0.0))

    def with_tolerance(self, tolerance: Tolerance) -> Constraints:
        """In place of that input's earlier one. An amount of 0 removes it."""
        tolerances = {given.name: given for given in (*self.tolerances, tolerance)}
        return replace(self, tolerances=tuple(given for given in tolerances.values() if given.amount))

    def with_goal(self, name: str, **changes: Any) -> Constraints:
        goals = {goal.name: goal for goal in self.goals} | {name: replace(self.goal(name), **changes)}
        return replace(self, goals=tuple(goals.values()))

    def with_goal_renamed(self, old: str, new: str) -> Constraints:
        return replace(self, goals=tuple(replace(goal, name=new) if goal.name == old else goal for goal in self.goals))

    def with_input_range(self, name: str, **changes: Any) -> Constraints:
        ranges = {given.name: given for given in self.input_ranges} | {name: replace(self.input_range(name), **changes)}
        return replace(self, input_ranges=tuple(given for given in ranges.values() if given != InputRange(given.name)))

    def parts(self) -> list[Message | str]:
        goals = [part for goal in self.goals for part in goal.describe()]
        # A long list is cut short, and a plan gives every input a range, so those come last.
        ranges = [part for given in self.input_ranges for part in given.describe()]
        return [*goals, *self.rules, *(given.describe() for given in self.tolerances), *ranges]

    def describe(self) -> Message:
        return Message("part.constraints", "{constraints}", constraints=self.parts())

    def renamed(self, old: str, new: str) -> Constraints:
        return replace(self, renames=(*self.renames, (old, new)))

    def synonyms(self, names: Collection[str]) -> dict[str, str]:
        """From every name that a column has had to the one that it has among `names`."""
        known = {name: name for name in names}
        for _ in self.renames:
            for pair in self.renames:
                if current := known.get(pair[0]) or known.get(pair[1]):
                    known = dict.fromkeys(pair, current) | known
        return known

    def in_terms_of(self, names: Collection[str]) -> Constraints:
        """The same constraints, with each renamed column called what it is among `names`."""
        known = self.synonyms(names)
        if len(known) == len(set(names)):
            return self
        return replace(
            self.with_names_changed(known),
            input_ranges=tuple(replace(given, name=known.get(given.name, given.name)) for given in self.input_ranges),
            tolerances=tuple(replace(given, name=known.get(given.name, given.name)) for given in self.tolerances),
            mixtures=self.mixtures and tuple(tuple(known.get(n, n) for n in parts) for parts in self.mixtures),
        )

    def with_names_changed(self, changes: Mapping[str, str]) -> Constraints:
        """In the goals and rules. `changes` has every column, so that no name is taken for a part of a longer one."""
        defined = find_definitions(self.rules, Vocabulary(changes)).values()
        vocabulary = Vocabulary([*changes, *(definition.name for definition in defined)])

        def rewritten(text: str) -> str:
            return with_names_changed(text, vocabulary, changes)

        goals = tuple(replace(goal, name=changes.get(goal.name) or rewritten(goal.name)) for goal in self.goals)
        return replace(self, goals=goals, rules=tuple(map(rewritten, self.rules)))

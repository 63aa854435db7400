"""What the user says about deciding between classes: costs, a share to catch or a threshold, and true shares."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bpdesk.core.errors import BpdeskError
from bpdesk.data.classes import find_class

# Beyond this, a threshold is lost in the rounding of a probability.
MOST_COST = 1e9
_SUM_TOLERANCE = 0.011  # Three classes of 33% are the whole.
# A number for each of some classes, by name. It may be a text, such as "90%".
ByClass = Mapping[str, float | str]


@dataclass(frozen=True)
class DecisionRule:
    """The empty rule calls the likeliest class.

    `costs` has the cost of missing a class, which is 1 where it is not given. With `catch` (the share of them that
    must be caught) or `threshold`, the class `event` is called from some probability on, whatever the costs.
    `true_shares` are the classes' shares where the model will be used, if the table's are not.
    """

    costs: dict[str, float] = field(default_factory=dict)
    event: str | None = None
    catch: float | None = None
    threshold: float | None = None
    true_shares: dict[str, float] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self != DecisionRule()

    def changed(
        self,
        levels: Sequence[str],
        costs: ByClass | None = None,
        catch: ByClass | None = None,
        threshold: ByClass | None = None,
        true_shares: ByClass | None = None,
    ) -> DecisionRule:
        """With each part that is given in place of the old. New costs also end an earlier catch or threshold.

        Raises a `BpdeskError` for a class that is not among `levels`, or a number that makes no sense.
        """
        rule = self
        if costs is not None:
            priced = {level: _cost(level, value) for level, value in _by_level(levels, costs).items()}
            rule = DecisionRule(priced, true_shares=rule.true_shares)
        if len(catch or ()) + len(threshold or ()) > 1:
            raise BpdeskError(
                "two_thresholds", "Give either one detection rate or one decision threshold, for one class."
            )
        if catch is not None or threshold is not None:
            rule = replace(rule, event=None, catch=None, threshold=None)
        for level, value in _by_level(levels, catch or {}).items():
            rule = replace(rule, event=level, catch=_fraction(level, value))
        for level, value in _by_level(levels, threshold or {}).items():
            rule = replace(rule, event=level, threshold=_fraction(level, value))
        if true_shares is not None:
            shares = {level: _fraction(level, value) for level, value in _by_level(levels, true_shares).items()}
            _check_sum(shares, len(levels))
            rule = replace(rule, true_shares=shares)
        return rule

    def among(self, levels: Sequence[str]) -> tuple[DecisionRule, list[str]]:
        """The rule in the spelling of these classes, without what it says of others; and the names of those."""
        named = dict.fromkeys([*self.costs, *([] if self.event is None else [self.event]), *self.true_shares])
        kept = {name: levels[code] for name in named if (code := find_class(levels, name)) is not None}
        rule = DecisionRule(
            costs={kept[name]: cost for name, cost in self.costs.items() if name in kept},
            true_shares={kept[name]: share for name, share in self.true_shares.items() if name in kept},
        )
        if self.event in kept:
            rule = replace(rule, event=kept[self.event], catch=self.catch, threshold=self.threshold)
        return rule, [name for name in named if name not in kept]


def _by_level(levels: Sequence[str], given: ByClass) -> dict[str, float | str]:
    found = {}
    for name, value in given.items():
        if (code := find_class(levels, str(name))) is None:
            raise BpdeskError(
                "no_such_class", "There is no class “{name}”. The classes are: {levels}.", name=name, levels=levels
            )
        if levels[code] in found:
            raise BpdeskError("class_twice", "The class “{name}” is given twice. Keep one.", name=name)
        found[levels[code]] = value
    return found


def _number(value: float | str) -> float:
    text = str(value).strip().replace("％", "%")
    try:
        return float(f"{float(text[:-1]) / 100:.15g}") if text.endswith("%") else float(text)
    except ValueError:
        return math.nan


def _cost(level: str, value: float | str) -> float:
    if not 1 / MOST_COST <= (cost := _number(value)) <= MOST_COST:
        raise BpdeskError(
            "bad_cost",
            "The cost of missing “{level}” must be a number over 0 and at most a billion, not “{value}”.",
            level=level,
            value=value,
        )
    return cost


def _fraction(level: str, value: float | str) -> float:
    if not 1 / MOST_COST <= (fraction := _number(value)) < 1:
        raise BpdeskError(
            "bad_share",
            "For “{level}”, give a percentage above 0% and below 100%, such as 20%, not “{value}”.",
            level=level,
            value=value,
        )
    return fraction


def _check_sum(shares: Mapping[str, float], classes: int) -> None:
    total = sum(shares.values())
    if abs(total - 1) > _SUM_TOLERANCE if len(shares) == classes else total >= 1:
        raise BpdeskError(
            "bad_true_shares",
            "The true proportions add up to {percent}%. Over all classes they must total 100%.",
            percent=100 * total,
        )

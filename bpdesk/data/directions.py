"""What the user knows beforehand: that a target rises, or falls, with an input."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bpdesk.core.messages import Message


@dataclass(frozen=True)
class Direction:
    """As `input` grows and all else stays, `target` never falls or, if not `rising`, never rises.

    With a `level`, that is said of the probability of this class of the target.
    """

    input: str
    target: str
    rising: bool
    level: str | None = None

    @property
    def pair(self) -> tuple[str, str]:
        """A pair of columns has at most one direction."""
        return self.input, self.target

    def describe(self) -> Message:
        names = {"subject": subject_of(self.target, self.level), "input": self.input}
        if self.rising:
            return Message("part.rises_with", "{subject} rises with “{input}”", **names)
        return Message("part.falls_with", "{subject} falls with “{input}”", **names)


def subject_of(target: str, level: str | None) -> Message:
    """What it is that rises or falls."""
    if level is None:
        return Message("part.quoted_target", "“{target}”", target=target)
    return Message("part.chance_of_class", "the probability that “{target}” is “{level}”", target=target, level=level)


def in_order(directions: Iterable[Direction]) -> tuple[Direction, ...]:
    """Sorted, so that the same declarations are equal whichever was made first."""
    return tuple(sorted(directions, key=lambda direction: direction.pair))


def with_column_renamed(directions: Iterable[Direction], old: str, new: str) -> tuple[Direction, ...]:
    """Directions that a lost column left under the new name do not pass to this one."""

    def name(column: str) -> str:
        return new if column == old else column

    kept = (each for each in directions if new == old or new not in each.pair)
    return in_order(replace(each, input=name(each.input), target=name(each.target)) for each in kept)

"""From class probabilities to a class: the user's rule, as numbers that fit one model.

Costs follow Elkan (2001): call the class whose probability times the cost of missing it is highest. A true share
multiplies each probability by the true share over the one that was learnt (Saerens, Latinne and Decaestecker 2002).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.classes import default_event
from bpdesk.data.decision_rule import DecisionRule

Coding = Literal["softmax", "binary"]
INVALID = -1
# Under the textbook's coding, an answer is valid if exactly one output is over this.
FIRING = 0.5


@dataclass(frozen=True)
class Decision:
    """The tuples have a number for each class. An empty one stands for all ones.

    The class `event` is called where its probability reaches `threshold`, if there is one. Otherwise the class with
    the highest probability times its one of the `weights` is. `odds` correct the networks' outputs to the true
    shares, and `row_weights` say how much a row of each class counts in a score.
    """

    rule: DecisionRule = field(default_factory=DecisionRule)
    event: int | None = None
    costs: tuple[float, ...] = ()
    threshold: float | None = None
    odds: tuple[float, ...] = ()
    row_weights: tuple[float, ...] = ()

    @classmethod
    def of(
        cls,
        rule: DecisionRule,
        levels: Sequence[str],
        counts: np.ndarray,
        coding: Coding,
        balanced: bool = False,
        target: str = "",
    ) -> Decision:
        """For networks that learnt from `counts` rows of each class, or were `balanced` to take those as equal.

        The threshold of a share to catch is left open, since only held-out rows can give it.
        """
        rule, _ = rule.among(levels)
        sampled = np.maximum(counts, 1) / np.maximum(counts, 1).sum()
        shares = _true_shares(rule, levels, sampled)
        # The textbook's outputs are left as they were trained until a rule needs them as probabilities.
        balanced &= coding == "softmax" or bool(rule)
        learnt = np.full(len(levels), 1 / len(levels)) if balanced else sampled
        odds = shares / learnt * ((1 - learnt) / (1 - shares) if coding == "binary" else 1)
        costs = np.array([rule.costs.get(level, 1.0) for level in levels])
        if rule.event is not None:
            event = levels.index(rule.event)
        else:
            costly = np.flatnonzero(costs == costs.max())
            names = [levels[code] for code in costly.tolist()]
            event = int(costly[default_event(names, counts[costly], shares[costly], target)])
        if balanced and not rule.costs:
            costs = shares.max() / shares
        threshold = rule.threshold
        if rule.event is None and len(levels) == 2 and costs[0] != costs[1]:
            threshold = float(costs[1 - event] / costs.sum())
        return cls(rule, event, _unless_even(costs), threshold, _unless_even(odds), _unless_even(shares / sampled))

    @property
    def is_plain(self) -> bool:
        """Whether the likeliest class is called, by the networks' own outputs."""
        return not (self.rule or self.costs or self.odds)

    @property
    def stated_costs(self) -> tuple[float, ...]:
        """Not those that only stand for balanced training."""
        return self.costs if self.rule.costs else ()

    def summary(self, levels: Sequence[str]) -> dict[str, object]:
        """As `bpdesk train --json` prints it."""
        return {
            "class": None if self.event is None else levels[self.event],
            "threshold": self.threshold,
            "costs": self.rule.costs,
            "catch": self.rule.catch,
            "true_shares": self.rule.true_shares,
            "text": " ".join(map(str, self.describe(levels))),
        }

    @property
    def weighs(self) -> bool:
        """Whether the class can be another than that of the highest output."""
        return bool(self.costs) or self.threshold is not None

    def weights(self, classes: int) -> np.ndarray:
        """A class that has a threshold is called by that alone, so its weight is negative."""
        weights = np.array(self.costs or (1.0,) * classes)
        if self.threshold is not None:
            weights[self.event] = -1
        return weights

    def classes(self, outputs: np.ndarray, coding: Coding | None) -> np.ndarray:
        """Each row's class code, or INVALID. Reaching the threshold is an answer, whatever the other outputs are."""
        codes = (outputs * self.weights(outputs.shape[1]) if self.weighs else outputs).argmax(axis=1)
        if coding == "binary":
            codes[(outputs > FIRING).sum(axis=1) != 1] = INVALID
        if self.threshold is not None:
            codes[outputs[:, self.event] >= self.threshold] = self.event
        return codes

    def corrected(self, outputs: np.ndarray, coding: Coding | None) -> np.ndarray:
        """The networks' outputs, for the true shares."""
        return _with_odds(outputs, np.array(self.odds), coding)

    def uncorrected(self, outputs: np.ndarray, coding: Coding | None) -> np.ndarray:
        return _with_odds(outputs, 1 / np.array(self.odds), coding)

    def describe(self, levels: Sequence[str]) -> Iterator[Message]:
        """The rule in a sentence or two. The plain one needs none."""
        if self.threshold is not None and self.event is not None:
            yield Message(
                "decision.threshold",
                "“{level}” is predicted when its probability is {percent}% or more, {reason}.",
                level=levels[self.event],
                percent=100 * self.threshold,
                reason=self._reason(self.event),
            )
        if self.costs and len(levels) > 2:
            yield Message(
                "decision.costs",
                "The class is chosen by its probability times the cost of missing it: {costs}.",
                costs=[
                    Message("part.class_cost", "“{level}” {cost}", level=levels[code], cost=self.costs[code])
                    for code in np.argsort(-np.array(self.costs), kind="stable")
                ],
            )
        if self.rule.true_shares:
            yield self.about_shares()

    def about_shares(self) -> Message:
        return Message(
            "decision.true_shares",
            "Probabilities and scores are for these true proportions: {shares}.",
            shares=[
                Message("part.class_share", "“{level}” {percent}%", level=level, percent=100 * share)
                for level, share in self.rule.true_shares.items()
            ],
        )

    def _reason(self, event: int) -> Message:
        if self.rule.catch is not None:
            return Message("part.to_catch", "to detect at least {percent}% of them", percent=100 * self.rule.catch)
        if self.rule.threshold is not None:
            return Message("part.by_hand", "as set manually")
        if not self.rule.costs:
            return Message("part.balanced", "so that both classes count equally")
        ratio = self.costs[event] / self.costs[1 - event]
        return Message("part.by_cost", "since a miss costs as much as {ratio} false alarms", ratio=ratio)


def _true_shares(rule: DecisionRule, levels: Sequence[str], sampled: np.ndarray) -> np.ndarray:
    """The classes without a stated share divide the rest as the table does."""
    if not rule.true_shares:
        return sampled
    shares = np.array([rule.true_shares.get(level, np.nan) for level in levels])
    free = np.isnan(shares)
    # Shares that were stated for all the classes leave nothing for one that has come since.
    rest = 1 - np.nansum(shares)
    shares[free] = sampled[free] * (rest / sampled[free].sum() if free.any() and rest > 0 else 1)
    return shares / shares.sum()


def _unless_even(factors: np.ndarray) -> tuple[float, ...]:
    return () if np.allclose(factors, 1, rtol=1e-12, atol=0) else tuple(factors.tolist())


def _with_odds(outputs: np.ndarray, odds: np.ndarray, coding: Coding | None) -> np.ndarray:
    """The textbook's outputs are each a class against the rest, and need not sum to 1."""
    if not len(odds):
        return outputs
    raised = outputs * odds
    return raised / (raised + (1 - outputs) if coding == "binary" else raised.sum(axis=1, keepdims=True))

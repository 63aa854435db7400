"""The checks on a model's answers: whether they are like the targets seen, and whether its parts agree."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.bounds import Bounds
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.uncertainty.extrapolation import TrainingDomain
from bpdesk.model.uncertainty.missing_regions import MissingRegion

# How far a prediction may go unflagged, as a share of its target's range: past the range itself; past a bound that no
# row reached, before it is clipped; and below zero, where no row was.
_PAST_RANGE = 0.25
_PAST_BOUND = 0.1
_PAST_ZERO = 0.01
_LEAST_ROOM = 1e-9


@dataclass(frozen=True)
class Safeguards:
    """`disagreement` has each target's limit on the standard deviation between the parts. Empty sets none.

    `domains` is empty, or has for each target its own domain, or None if the model's will do. Among many inputs
    a row can be near measured ones in all but those that matter, so the `missing` regions are learnt as well.

    The rest is for a model of format 1, whose numbers must stay: its intervals are never widened, its `guessed_bounds`
    are those that its data do not show, and `advice` says why it should be trained again, if it should.
    """

    disagreement: tuple[float, ...] = ()
    widens: bool = True
    guessed_bounds: tuple[Bounds, ...] = ()
    advice: tuple[Message, ...] = ()
    domains: tuple[TrainingDomain | None, ...] = ()
    missing: tuple[MissingRegion, ...] = ()

    @property
    def own_domains(self) -> dict[int, TrainingDomain]:
        return {output: domain for output, domain in enumerate(self.domains) if domain}

    @property
    def failures(self) -> list[MissingRegion]:
        return [region for region in self.missing if region.failed]

    def relative(self, disagreement: np.ndarray) -> np.ndarray:
        """rows x targets, as multiples of the limits: over 1 is flagged."""
        return disagreement / self.disagreement

    def widened(self, spread: np.ndarray, disagreement: np.ndarray) -> np.ndarray:
        """Held-out errors hold the usual disagreement already, so only the variance beyond the limit is added."""
        if not (self.widens and self.disagreement):
            return spread
        return np.hypot(spread, np.sqrt(np.maximum(disagreement**2 - np.square(self.disagreement), 0)))


@dataclass(frozen=True, eq=False)
class UsualOutputs:
    """An output is flagged if, before it is bounded, it lies outside `low` to `high`. Those may be infinite."""

    low: np.ndarray
    high: np.ndarray
    spans: np.ndarray  # On each target's scale.
    targets: Sequence[Variable]

    @classmethod
    def of(cls, targets: Sequence[Variable], bounds: Sequence[Bounds], guessed: Sequence[Bounds] = ()) -> UsualOutputs:
        ends = []
        for index, target in enumerate(targets):
            floor, ceiling = bounds[index] if bounds else (None, None)
            span = target.high - target.low
            low = target.low - _room(None if floor is None else target.low - floor, span)
            high = target.high + _room(None if ceiling is None else ceiling - target.high, span)
            if floor is None and target.low >= 0:
                low = max(low, -_PAST_ZERO * span)
            if target.logarithmic:
                span = math.log(target.high / target.low)
                low = target.low / math.exp(_PAST_RANGE * span) if floor != target.low else 0.0
            guessed_floor, guessed_ceiling = guessed[index] if guessed else (None, None)
            low = low if guessed_floor is None else max(low, guessed_floor)
            high = high if guessed_ceiling is None else min(high, guessed_ceiling)
            ends.append((low, high, span or 1.0))
        lows, highs, spans = np.array(ends).T
        return cls(lows, highs, spans, targets)

    def excess(self, outputs: np.ndarray) -> np.ndarray:
        """rows x targets. It is 1 at either end, and falls to 0 within them, so that a search can find its way back."""
        low, high, outputs = (on_scale(values, self.targets) for values in (self.low, self.high, outputs))
        beyond = np.fmax(low - outputs, outputs - high) / self.spans
        return np.maximum(1 + (beyond - _LEAST_ROOM) / _PAST_RANGE, 0)


def unmeasured(target: Variable) -> Message:
    return Message("outside.unmeasured", "“{name}” was not measured for inputs like these", name=target.name)


def failing(region: MissingRegion, targets: Sequence[Variable]) -> Message:
    names = [targets[output].name for output in region.outputs]
    return Message("outside.failed", "runs with similar inputs gave no result for {names}", names=names)


def beyond_targets(targets: Sequence[Variable], flagged: np.ndarray) -> Iterator[tuple[Message, np.ndarray]]:
    """For each column of the mask `flagged`, its reason in words and that column."""
    for target, rows in zip(targets, flagged.T, strict=False):
        facts = {"name": target.name, "low": target.low, "high": target.high}
        yield (
            Message(
                "outside.targets", "the prediction for “{name}” is outside the measured range, {low} to {high}", **facts
            ),
            rows,
        )


def _room(to_bound: float | None, span: float) -> float:
    """How far past one end of the targets an output may go. At a bound that rows reached, clipping is the answer."""
    if to_bound is None:
        return _PAST_RANGE * span
    return np.inf if to_bound <= 0 else min(_PAST_RANGE * span, to_bound + _PAST_BOUND * span)

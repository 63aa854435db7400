"""The verdict on a model: how it compares with simple methods on unseen rows, in scores and in words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR, beats

UNCHECKED = Message("unchecked", "This network has not been cross-validated, so its scores rest on a single split.")
WEAKEST_FIRST = ("no_signal", "too_few_rows", "worse_than_simple", "same_as_simple", "better")
Tone = Literal["good", "info", "warning", "danger"]
_TONES: dict[str, Tone] = {
    "better": "good",
    "too_few_rows": "warning",
    "worse_than_simple": "warning",
    "no_signal": "danger",
}
METHOD_NAMES = {
    "network": Message("method.network", "Network"),
    "mean": Message("method.mean", "Always the average"),
    "commonest": Message("method.commonest", "Always the commonest class"),
    "linear": Message("method.linear", "Linear fit"),
    "quadratic": Message("method.quadratic", "Quadratic fit"),
    "autoregression": Message("method.autoregression", "Linear autoregression"),
    "seasonal_naive": Message("method.seasonal_naive", "Same as last season"),
    "last_value": Message("method.last_value", "Same as the last value"),
    "trend": Message("method.trend", "Straight trend line"),
    "pca": Message("method.pca", "PCA"),
}


@dataclass(frozen=True)
class Score:
    """One method on held-out rows. `error` is the RMSE, or for a class the share of rows wrong, with no `r2`.

    `spread` is the error's standard error, and `by_fold` its value on each fold.
    """

    method: str
    error: float
    spread: float
    r2: float
    by_fold: tuple[float, ...]


@dataclass(frozen=True)
class TargetVerdict:
    """How well one target is predicted. `code` is one of WEAKEST_FIRST, and `sentence` says it in words.

    The network's score comes first. `noise_floor` is the scatter between repeats of a row, if there are enough.

    Where a few mixes recur, `scores` are for a known mix under new conditions, and the sentence covers `new_mix` too.
    """

    name: str
    code: str
    sentence: Message
    scores: tuple[Score, ...]
    noise_floor: float | None = None
    new_mix: TargetVerdict | None = None

    @property
    def has_signal(self) -> bool:
        return self.code not in ("no_signal", "too_few_rows")

    def summary(self) -> dict[str, Any]:
        scores = {}
        for score in self.scores:
            figures = {"error": score.error, "spread": score.spread, "r2": score.r2}
            scores[score.method] = {key: value for key, value in figures.items() if math.isfinite(value)}
        return {
            "code": self.code,
            "text": str(self.sentence),
            "scores": scores,
            "noise_floor": self.noise_floor,
            "new_mix": self.new_mix.summary() if self.new_mix else None,
        }


@dataclass(frozen=True)
class Verdict:
    """The headline is the weakest target's sentence, and its code is the verdict's. `method` says how it was found.

    `findings` are warnings and other facts worth knowing; `suspect_rows` are the table rows that they point at.
    """

    headline: Message = UNCHECKED
    targets: tuple[TargetVerdict, ...] = ()
    method: Message | None = None
    findings: tuple[Message, ...] = ()
    suspect_rows: tuple[int, ...] = ()

    @classmethod
    def of(cls, targets: Sequence[TargetVerdict], method: Message, findings: Sequence[Message] = ()) -> Verdict:
        weakest = min(targets, key=lambda target: WEAKEST_FIRST.index(target.code))
        return cls(weakest.sentence, tuple(targets), method, tuple(findings))

    @property
    def code(self) -> str:
        return next((target.code for target in self.targets if target.sentence == self.headline), self.headline.code)

    @property
    def caveats(self) -> list[Message]:
        """The findings to heed whatever the scores: a giveaway, a mark for missing, or a contradicted direction."""
        return [finding for finding in self.findings if finding.code in ("giveaway", "sentinel", "contradicted")]

    @property
    def tone(self) -> Tone:
        """How the verdict is coloured. It is never good while there is a caveat."""
        tone = _TONES.get(self.code, "info")
        return "warning" if tone != "danger" and self.caveats else tone

    def lines(self) -> list[Message]:
        """All that it has to say, the headline first."""
        others = [target.sentence for target in self.targets if target.sentence != self.headline]
        return [self.headline, *others, *self.findings, *([self.method] if self.method else [])]

    def summary(self) -> dict[str, object]:
        """As `bpdesk train --json` prints it."""
        return {
            "code": self.code,
            "text": str(self.headline),
            "targets": {target.name: target.summary() for target in self.targets},
            "method": self.method and str(self.method),
            "findings": [{"code": finding.code, "text": str(finding)} for finding in self.findings],
        }


def standing(squares: np.ndarray, rival: np.ndarray, variance: float) -> str:
    """The code for a network's squared errors beside the best simple method's, on the same independent cases."""
    if max(squares.mean(), rival.mean()) > NEGLIGIBLE_ERROR * variance:
        if beats(squares, rival):
            return "better"
        if beats(rival, squares):
            return "worse_than_simple"
    return "same_as_simple"

"""What a model is worth."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Literal

from bpdesk.core.messages import Message, phrase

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
    "network": phrase("Network"),
    "mean": phrase("Always the average"),
    "commonest": phrase("Always the commonest class"),
    "linear": phrase("Linear fit"),
    "quadratic": phrase("Quadratic fit"),
    "autoregression": phrase("Linear autoregression"),
    "seasonal_naive": phrase("Same as last season"),
    "last_value": phrase("Same as the last value"),
    "trend": phrase("Straight trend line"),
    "pca": phrase("PCA"),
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
    """The network's score comes first. `noise_floor` is the scatter between repeats of a row, if there are enough.

    Where a few mixes recur, `scores` are for a known mix under new conditions, and the sentence covers `new_mix` too.
    """

    name: str
    sentence: Message
    scores: tuple[Score, ...]
    noise_floor: float | None = None
    new_mix: TargetVerdict | None = None

    @property
    def code(self) -> str:
        return self.sentence.code

    @property
    def has_signal(self) -> bool:
        return self.code not in ("no_signal", "too_few_rows")

    def summary(self) -> dict[str, Any]:
        scores = {
            score.method: {
                key: value for key in ("error", "spread", "r2") if math.isfinite(value := getattr(score, key))
            }
            for score in self.scores
        }
        new_mix = self.new_mix.summary() if self.new_mix else None
        return {
            "code": self.code,
            "text": str(self.sentence),
            "scores": scores,
            "noise_floor": self.noise_floor,
            "new_mix": new_mix,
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

    @property
    def caveats(self) -> list[Message]:
        """The findings that make the scores themselves untrue: a giveaway, or a mark for missing taken as a number."""
        return [finding for finding in self.findings if finding.code in ("giveaway", "sentinel")]

    @property
    def tone(self) -> Tone:
        """Never good while there is a caveat."""
        tone = _TONES.get(self.headline.code, "info")
        return "warning" if tone != "danger" and self.caveats else tone

    def lines(self) -> list[Message]:
        """All that it has to say, the headline first."""
        others = [target.sentence for target in self.targets if target.sentence != self.headline]
        return [self.headline, *others, *self.findings, *([self.method] if self.method else [])]

    def summary(self) -> dict[str, object]:
        """As `bpdesk train --json` prints it."""
        return {
            "code": self.headline.code,
            "text": str(self.headline),
            "targets": {target.name: target.summary() for target in self.targets},
            "method": self.method and str(self.method),
            "findings": [{"code": finding.code, "text": str(finding)} for finding in self.findings],
        }

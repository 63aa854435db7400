"""The verdict on a model: how it compares with simple methods on unseen rows, in scores and in words."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.predictor.transforms import LARGEST_EXPONENT
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR, beats
from bpdesk.model.validation.thresholds import sections_of

UNCHECKED = Message("unchecked", "This network has not been cross-validated, so its scores come from a single split.")
WEAKEST_FIRST = ("no_signal", "too_few_rows", "worse_than_simple", "same_as_simple", "better")
Tone = Literal["good", "info", "warning", "danger"]
Grade = Literal["unusable", "rough", "good"]
GRADES: dict[Grade, Message] = {
    "unusable": Message("part.grade_unusable", "Unusable"),
    "rough": Message("part.grade_rough", "Rough"),
    "good": Message("part.grade_good", "Good"),
}
# The R² from which a model is good, and under which it is of no use. They leave 45% and 87% of the target's spread.
_GOOD_SKILL, _LEAST_SKILL = 0.8, 0.25
_CAVEATS = (
    "giveaway",
    "sentinel",
    "mixed_units",
    "written_once",
    "contradicted",
    "bounds_broken",
    "misfit",
    "few_patches",
    "off_the_scale",
    "meter_reset",
    "steps_averaged",
    "ends_in_zeros",
    "last_value_leaps",
    "last_value_unfinished",
    "last_values_stuck",
    "recent_shift",
    "recent_break",
    "decision_lost_class",
    "decision_unsure",
    "decision_no_gain",
)
_RARE = 0.2
METHOD_NAMES = {
    "network": Message("method.network", "Network"),
    "mean": Message("method.mean", "Baseline: mean only"),
    "commonest": Message("method.commonest", "Baseline: largest class"),
    "cheapest": Message("method.cheapest", "Baseline: lowest-cost class"),
    "linear": Message("method.linear", "Linear fit"),
    "quadratic": Message("method.quadratic", "Quadratic fit"),
    "autoregression": Message("method.autoregression", "Linear autoregression"),
    "seasonal_naive": Message("method.seasonal_naive", "Same as last season"),
    "last_value": Message("method.last_value", "Same as the last value"),
    "trend": Message("method.trend", "Linear trend"),
    "pca": Message("method.pca", "PCA"),
}
_CLASS_METHOD_NAMES = METHOD_NAMES | {
    "linear": Message("method.logistic", "Logistic regression"),
    "quadratic": Message("method.quadratic_logistic", "Quadratic logistic regression"),
}
_FIGURES = ("error", "spread", "r2", "log_loss", "auc", "auc_low", "auc_high", "cost", "caught", "false_alarms")


@dataclass(frozen=True)
class Score:
    """One method on held-out rows. `error` is the RMSE, or for a class the share of rows wrong, with no `r2`.

    `spread` is the error's standard error, and `by_fold` its value on each fold. A class also has its `log_loss`,
    and its `auc`, which is the mean over the classes, with a 95% interval. Under a decision rule it has the share
    of the event class that was `caught`, the share of other rows with `false_alarms` and, with costs, the mean `cost`.
    """

    method: str
    error: float
    spread: float
    r2: float
    by_fold: tuple[float, ...]
    log_loss: float = math.nan
    auc: float = math.nan
    auc_low: float = math.nan
    auc_high: float = math.nan
    cost: float = math.nan
    caught: float = math.nan
    false_alarms: float = math.nan


@dataclass(frozen=True, eq=False)
class HeldClasses:
    """What a class verdict rests on, kept so that it can be scored again under another decision rule.

    The arrays have a line for each held-out row, in the table's order: its class code, its fold, the unit that it
    shares with related rows, and each method's `outputs`. The rest is what `sentence_of` takes.
    """

    actual: np.ndarray
    folds: np.ndarray
    units: np.ndarray
    outputs: dict[str, np.ndarray]
    simple: str
    count: int
    cases: Message
    drift: str | None = None

    @property
    def sections(self) -> np.ndarray:
        """The folds or, if there is only one, parts of it."""
        return self.folds if np.ptp(self.folds) else sections_of(self.units, self.actual)


@dataclass(frozen=True)
class TargetVerdict:
    """How well one target is predicted. `code` is one of WEAKEST_FIRST, and `sentence` says it in words.

    The network's score comes first. `noise_floor` is the scatter between repeats of a row, if there are enough.
    Where the rows come in groups, `reading` tells which the scores are for, and `other` has the other kind.
    The scores and the floor of a `logarithmic` target are of its logarithm. `expected_error` is in its own units.
    If the latest rows lie on another level, `shift` is the model's mean error there, on the scores' scale.
    """

    name: str
    code: str
    sentence: Message
    scores: tuple[Score, ...]
    grade: Grade = "unusable"
    expected_error: float = math.nan
    noise_floor: float | None = None
    reading: Literal["new", "known"] | None = None
    other: TargetVerdict | None = None
    logarithmic: bool = False
    shift: float = 0.0
    held: HeldClasses | None = field(default=None, compare=False, repr=False)

    @classmethod
    def graded(cls, name: str, code: str, sentence: Message, scores: Sequence[Score], grade: Grade) -> TargetVerdict:
        """With the grade before the sentence."""
        said = Message("graded", "{grade}. {sentence}", grade=GRADES[grade], sentence=sentence)
        return cls(name, code, said, tuple(scores), grade, scores[0].error if scores else math.nan)

    @property
    def has_signal(self) -> bool:
        return has_signal(self.code)

    @property
    def is_rare_class(self) -> bool:
        """Whether always naming the commonest class is seldom wrong, so that the share wrong tells little."""
        return is_rare_class(self.scores)

    @property
    def classifies(self) -> bool:
        return any(score.method == "commonest" for score in self.scores)

    def method_name(self, method: str) -> Message:
        return (_CLASS_METHOD_NAMES if self.classifies else METHOD_NAMES)[method]

    @property
    def expected_r2(self) -> float:
        """The R² that goes with `expected_error`."""
        own = (each.scores[0] for each in (self, self.other) if each and each.scores)
        return next((score.r2 for score in own if self.logarithmic or score.error == self.expected_error), math.nan)

    @property
    def expected_factor(self) -> float | None:
        """The factor by which a logarithmic target is typically off, either way."""
        return factor_of(self.scores[0].error) if self.logarithmic else None

    @property
    def strength(self) -> tuple[bool, int, int]:
        return self.has_signal, list(GRADES).index(self.grade), WEAKEST_FIRST.index(self.code)

    def summary(self) -> dict[str, Any]:
        scores = {}
        for score in self.scores:
            figures = {key: getattr(score, key) for key in _FIGURES}
            scores[score.method] = {key: value for key, value in figures.items() if math.isfinite(value)}
        readings = {each.reading: each for each in (replace(self, other=None), self.other) if each and self.other}
        return {
            "code": self.code,
            "text": str(self.sentence),
            "grade": self.grade,
            "expected_error": self.expected_error if math.isfinite(self.expected_error) else None,
            "expected_factor": self.expected_factor,
            "scores": scores,
            "noise_floor": self.noise_floor,
            "new_mix": readings["new"].summary() if readings else None,
            "known_mix": readings["known"].summary() if readings else None,
        }


@dataclass(frozen=True)
class Question:
    """What the user is asked where the rows come in groups, and the words of the two answers."""

    text: Message
    new: Message
    known: Message


@dataclass(frozen=True)
class Verdict:
    """The headline is the weakest target's sentence, after any caveats. `method` says how it was found.

    `findings` are warnings and other facts worth knowing; `suspect_rows` are the table rows that they point at.
    Under a decision rule, `plain` is the verdict without it.
    """

    headline: Message = UNCHECKED
    targets: tuple[TargetVerdict, ...] = ()
    method: Message | None = None
    findings: tuple[Message, ...] = ()
    suspect_rows: tuple[int, ...] = ()
    question: Question | None = None
    plain: Verdict | None = None

    @classmethod
    def of(cls, targets: Sequence[TargetVerdict], method: Message, findings: Sequence[Message] = ()) -> Verdict:
        return cls(UNCHECKED, tuple(targets), method, tuple(findings)).about([target.name for target in targets])

    def about(self, names: Collection[str]) -> Verdict:
        """Headed by the weakest of these targets, if it has any of them."""
        named = [target for target in self.targets if target.name in names]
        if not named:
            return self
        return self.headed(min(named, key=lambda target: (target.strength, target.expected_r2)).sentence)

    def headed(self, sentence: Message) -> Verdict:
        """What makes the scores untrue is said before them."""
        for caveat in reversed(self.caveats):
            sentence = Message("caveat_first", "{caveat} {sentence}", caveat=caveat, sentence=sentence)
        return replace(self, headline=sentence)

    @property
    def parts(self) -> list[Message]:
        """The headline's caveats, and last its sentence."""
        parts = [self.headline]
        while parts[-1].key == "caveat_first":
            parts[-1:] = parts[-1].arguments["caveat"], parts[-1].arguments["sentence"]
        return parts

    @property
    def weakest(self) -> TargetVerdict | None:
        """The target that heads the verdict."""
        return next((target for target in self.targets if target.sentence == self.parts[-1]), None)

    @property
    def code(self) -> str:
        return self.weakest.code if self.weakest else self.parts[-1].code

    @property
    def caveats(self) -> list[Message]:
        """The findings to heed whatever the scores: a giveaway, a mark for missing, or a declaration that fails."""
        return [finding for finding in self.findings if finding.code in _CAVEATS]

    @property
    def advice(self) -> list[Message]:
        return [finding for finding in self.findings if finding.code == "next_step"]

    @property
    def tone(self) -> Tone:
        """How the verdict is coloured. It is never good while there is a caveat."""
        grade = self.weakest.grade if self.weakest else None
        if grade == "unusable" and self.code != "too_few_rows":
            return "danger"
        if self.caveats or grade in ("unusable", "rough"):
            return "warning"
        return "good" if grade and self.code != "worse_than_simple" else "info"

    def lines(self) -> list[Message]:
        """All that it has to say, the headline first."""
        rest = [*(target.sentence for target in self.targets), *self.findings, *filter(None, [self.method])]
        return [self.headline, *(line for line in rest if line not in self.parts)]

    def summary(self) -> dict[str, object]:
        """As `bpdesk train --json` prints it."""
        return {
            "code": self.code,
            "text": str(self.headline),
            "targets": {target.name: target.summary() for target in self.targets},
            "method": self.method and str(self.method),
            "findings": [{"code": finding.code, "text": str(finding)} for finding in self.findings],
        }


def factor_of(log_error: float) -> float:
    """Rounded to two digits of what it exceeds 1 by."""
    return 1 + float(f"{math.expm1(min(log_error, LARGEST_EXPONENT)):.2g}")


def has_signal(code: str) -> bool:
    return code not in ("no_signal", "too_few_rows")


def is_rare_class(scores: Sequence[Score]) -> bool:
    return any(score.method == "commonest" and score.error <= _RARE and score.auc >= 0 for score in scores)


def grade_of(code: str, skill: float, doubtful: bool = False) -> Grade:
    """`skill` is R², or whatever stands for it. A model is never good while its scores are `doubtful`."""
    if not has_signal(code) or not skill >= _LEAST_SKILL:
        return "unusable"
    return "good" if skill >= _GOOD_SKILL and not doubtful else "rough"


def standing(squares: np.ndarray, rival: np.ndarray, variance: float) -> str:
    """The code for a network's squared errors beside the best simple method's, on the same independent cases."""
    if max(squares.mean(), rival.mean()) > NEGLIGIBLE_ERROR * variance:
        if beats(squares, rival):
            return "better"
        if beats(rival, squares):
            return "worse_than_simple"
    return "same_as_simple"

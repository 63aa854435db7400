"""A finished comparison of methods, as the project keeps it, and the sentence that it supports."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.core.records import Record
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.studies.fold_scores import CLASS_SCORES, HIGHER_IS_BETTER, NUMBER_SCORES, SCORE_NAMES
from bpdesk.model.studies.ranking import Ranking
from bpdesk.model.validation.verdict import METHOD_NAMES

START_NAMES = {
    "bp": Message("method.bp", "BP"),
    "ga": Message("method.ga", "GA-BP"),
    "pso": Message("method.pso", "PSO-BP"),
    "gwo": Message("method.gwo", "GWO-BP"),
    "woa": Message("method.woa", "WOA-BP"),
    "ssa": Message("method.ssa", "SSA-BP"),
    "restarts": Message("method.restarts", "BP with restarts"),
}
_NAMES = {
    **METHOD_NAMES,
    **START_NAMES,
    "auto": Message("method.auto", "Auto"),
    "single": Message("method.single", "One network"),
    "linear": Message("method.linear_regression", "Linear regression"),
    "svm": Message("method.svm", "SVM"),
    "forest": Message("method.forest", "Random forest"),
    "boosting": Message("method.boosting", "Gradient boosting"),
    "smoothing": Message("method.smoothing", "Exponential smoothing"),
    "grey": Message("method.grey", "GM(1,1)"),
}
_LOGISTIC = Message("method.logistic", "Logistic regression")


def method_name(key: str, settings: Settings) -> Message:
    return _LOGISTIC if key == "linear" and settings.classifies else _NAMES[key]


@dataclass(frozen=True, eq=False)
class MethodResult:
    """`scores` is folds x targets x scores, and `test_scores` targets x scores if there are test rows.

    `predicted` goes with the study's `actual`. `fitness` is a search's best loss by generation. That, `seconds` and
    `work` (forward passes; NaN for all but the manual networks) are means over the folds. `choice` is what tuning chose
    most often. `settings` train a network on the whole table.
    """

    key: str
    scores: np.ndarray
    test_scores: np.ndarray | None
    predicted: np.ndarray
    fitness: np.ndarray
    seconds: float
    work: float
    choice: str
    settings: Settings | None


@dataclass(frozen=True, eq=False)
class MethodStudy:
    """`table`, `roles` and `settings` are the user's as they were then. The first method learns nothing.

    `held` has each fold's table rows, and `overlap` is held rows over training rows. `actual` holds some held-out
    answers (a class is one-hot), at `places`: row numbers or times. `about` says how the study was made, and `notes`
    what limited it.
    """

    table: Table
    roles: Roles
    settings: Settings
    targets: tuple[str, ...]
    outputs: tuple[str, ...]
    ranked_by: str
    methods: tuple[MethodResult, ...]
    held: tuple[np.ndarray, ...]
    overlap: float
    places: Column
    actual: np.ndarray
    fitness_measure: str
    about: tuple[Message, ...]
    notes: tuple[Message, ...]

    @property
    def score_keys(self) -> tuple[str, ...]:
        return CLASS_SCORES if self.settings.classifies else NUMBER_SCORES

    @property
    def names(self) -> list[Message]:
        return [method_name(method.key, self.settings) for method in self.methods]

    @property
    def ranking_score(self) -> Message:
        """Its name within a sentence."""
        return phrase("accuracy") if self.ranked_by == "accuracy" else SCORE_NAMES[self.ranked_by]

    def matches(self, table: Table, roles: Roles, settings: Settings) -> bool:
        """Whether it is still a study of this question. Other settings may change: it keeps its own."""
        return table.columns == self.table.columns and roles == self.roles and settings.task == self.settings.task

    @cached_property
    def rankings(self) -> list[Ranking]:
        """For each target, by the score `ranked_by`."""
        sign = -1 if self.ranked_by in HIGHER_IS_BETTER else 1
        losses = sign * np.array([method.scores[..., self.score_keys.index(self.ranked_by)] for method in self.methods])
        return [Ranking(losses[:, :, target], self.overlap) for target in range(len(self.targets))]

    def winner(self, target: int = 0) -> int | None:
        """The method that beats every other by more than chance, if there is one."""
        ranking = self.rankings[target]
        return None if ranking.level else ranking.leader

    def summary(self, target: int = 0) -> Message:
        ranking, names = self.rankings[target], self.names
        if np.isnan(ranking.means).all():
            return Message("unscored", "“{name}” has too few values to compare methods on.", name=self.targets[target])
        best = {"score": self.ranking_score, "value": abs(ranking.means[ranking.leader])}
        if len(ranking.tied) > 1:
            tied = [names[each] for each in ranking.tied]
            lead = phrase("{names} share the best mean {score}, {value}", names=tied, **best)
        else:
            lead = phrase("{name} has the best mean {score}, {value}", name=names[ranking.leader], **best)
        facts = {"name": self.targets[target], "lead": lead}
        if 0 in ranking.tied:
            return Message("no_lead", "“{name}”: no method does better than “{baseline}”.", baseline=names[0], **facts)
        if 0 in ranking.level:
            return Message(
                "no_lead.unproven",
                "“{name}”: {lead}, but over {folds} folds it is not significantly better even than “{baseline}”.",
                folds=len(self.held),
                baseline=names[0],
                **facts,
            )
        if not ranking.level:
            return Message(
                "clear_lead.study", "“{name}”: {lead}, and is significantly better than all the others.", **facts
            )
        others = [names[each] for each in ranking.level if each not in ranking.tied]
        if not others:
            return Message("shared_lead.tie", "“{name}”: there is no single winner. {lead}.", **facts)
        return Message(
            "shared_lead.study",
            "“{name}”: there is no clear winner. {lead}, but these are not significantly worse: {others}.",
            others=others,
            **facts,
        )


_Texts = tuple[str, ...]
_Messages = tuple[Message, ...]
# fmt: off
STUDY_RECORDS = (
    Record(MethodStudy, table=Table, roles=Roles, settings=Settings, targets=_Texts, outputs=_Texts, ranked_by=str,
           methods=tuple[MethodResult, ...], held=tuple[np.ndarray, ...], overlap=float, places=Column,
           actual=np.ndarray, fitness_measure=str, about=_Messages, notes=_Messages),
    Record(MethodResult, key=str, scores=np.ndarray, test_scores=np.ndarray | None, predicted=np.ndarray,
           fitness=np.ndarray, seconds=float, work=float, choice=str, settings=Settings | None),
)

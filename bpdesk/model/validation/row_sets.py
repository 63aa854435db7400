"""The sets of rows that a run is scored on: training, validation, cross-validation and test."""

from dataclasses import dataclass, field, replace

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.run import Run
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation import metrics
from bpdesk.model.validation.deciding import unbiased_classes
from bpdesk.model.validation.metrics import ClassScores, NumberScores, Roc, score_numbers

SPLIT_NAMES = {
    Split.TRAINING: phrase("Training"),
    Split.VALIDATION: phrase("Validation"),
    Split.TEST: phrase("Test"),
    Split.UNUSED: phrase("Not used"),
}
_SET_NAMES = {
    "training": (SPLIT_NAMES[Split.TRAINING], phrase("Training (used for fitting)")),
    "validation": (SPLIT_NAMES[Split.VALIDATION], phrase("Validation (used for stopping)")),
    "cross_validation": (phrase("Cross-validation"), phrase("Cross-validation (unseen)")),
    "test": (SPLIT_NAMES[Split.TEST], phrase("Test (unseen)")),
}


@dataclass(frozen=True, eq=False)
class RowSet:
    """Rows that are scored together. `baseline` is what always answering the mean or the commonest class gives.

    Under cross-validation each fold has its own such answer, and `baseline_errors` holds their error by target.
    """

    key: str
    rows: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    baseline: np.ndarray
    baseline_errors: dict[int, float] = field(default_factory=dict)
    targets: tuple[Variable, ...] = ()
    # If these rows chose the threshold: their classes by thresholds that the other rows chose.
    called: np.ndarray | None = None

    def is_logarithmic(self, target: int) -> bool:
        return bool(self.targets) and self.targets[target].logarithmic

    @property
    def short_label(self) -> Message:
        return _SET_NAMES[self.key][0]

    @property
    def label(self) -> Message:
        return _SET_NAMES[self.key][1]


def row_sets(run: Run) -> list[RowSet]:
    """Those that have rows, in the order training, validation, cross-validation, test."""
    sets = _split_sets(run.split, run.answers, run.predicted, run.model.targets)
    if run.cross_validated is not None:
        rows = np.flatnonzero(~np.isnan(run.cross_validated).all(axis=1))
        errors = {
            index: score.error
            for index, target in enumerate(run.verdict.targets)
            for score in target.scores
            if score.method in ("mean", "commonest") and not target.logarithmic
        }
        predicted = run.cross_validated[rows]
        sets.append(
            RowSet("cross_validation", rows, run.answers[rows], predicted, sets[0].baseline, errors, run.model.targets)
        )
    if run.model.decision.rule.catch is not None:
        sets = [replace(each, called=unbiased_classes(run, each.key)) for each in sets]
    return sorted((each for each in sets if len(each.rows)), key=lambda each: list(_SET_NAMES).index(each.key))


def snapshot_sets(snapshot: Snapshot) -> list[RowSet]:
    """The sets in a snapshot. Their `rows` count its sample, not the table."""
    sets = _split_sets(snapshot.split, snapshot.actual, snapshot.predicted, snapshot.model.targets)
    return [each for each in sets if len(each.rows)]


def _split_sets(
    split: np.ndarray, actual: np.ndarray, predicted: np.ndarray, targets: tuple[Variable, ...]
) -> list[RowSet]:
    members = {each.name.lower(): np.flatnonzero(split == each) for each in Split if each != Split.UNUSED}
    baseline = metrics.column_means(actual[members["training"]])
    return [
        RowSet(key, rows, actual[rows], predicted[rows], baseline, targets=targets) for key, rows in members.items()
    ]


def number_scores(rows: RowSet, target: int) -> tuple[NumberScores, float]:
    """The model's scores, and the RMSE of always answering the training mean."""
    actual = rows.actual[:, target]
    baseline = score_numbers(actual, np.full(len(actual), rows.baseline[target]))
    return score_numbers(actual, rows.predicted[:, target]), rows.baseline_errors.get(target, baseline.rmse)


def log_scores(rows: RowSet, target: int) -> NumberScores:
    """Of a logarithmic target's natural logarithm."""
    return score_numbers(*(on_scale(values, rows.targets)[:, target] for values in (rows.actual, rows.predicted)))


def class_scores(run: Run, rows: RowSet) -> tuple[ClassScores, float]:
    """The model's scores, and the accuracy of always answering the commonest training class."""
    weights = np.array(run.model.decision.row_weights or 1)
    counts = rows.actual.sum(axis=0) * weights
    wrong = rows.baseline_errors.get(0, 1 - float(counts[(rows.baseline * weights).argmax()] / counts.sum()))
    return class_scores_of(run.model, rows), 1 - wrong


def class_scores_of(model: Model, rows: RowSet) -> ClassScores:
    """By the model's decision rule."""
    called, decision = model.classes(rows.predicted) if rows.called is None else rows.called, model.decision
    actual = rows.actual.argmax(axis=1)
    return metrics.score_classes(actual, called, rows.actual.shape[1], decision.row_weights, decision.stated_costs)


def roc_curves(rows: RowSet) -> list[Roc | None]:
    """Each class against the rest."""
    return [metrics.roc(actual == 1, scores) for actual, scores in zip(rows.actual.T, rows.predicted.T, strict=True)]

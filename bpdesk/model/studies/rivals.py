"""Other learners, from scikit-learn, for comparison only. Each is tuned on folds of its own training rows."""

import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from bpdesk.data.encoding import Encoding, fit_encoding
from bpdesk.data.splits import Split, subsample
from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.bounds import bounded
from bpdesk.model.predictor.scales import in_units, on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.studies.fold_scores import macro_auc
from bpdesk.model.validation.folds import Fold

_MOST_TUNING_ROWS = 1500
# Further inner folds are used until they have held this many rows.
_ENOUGH_TUNING_ROWS = 250
_MOST_CELLS = 20_000_000
# An SVM's time grows with the square of the rows, times the columns.
_MOST_KERNEL_WORK = 1e9
_MOST_SVM_STEPS = 200_000
_TUNING_TREES, _FOREST_TREES = 30, 200
# Trees are added until about so many cells have been visited, and then the work can be cancelled.
_CELLS_A_TURN = 400_000
# Inputs span -1 to 1 before they are standardised. This keeps a rare category from being blown up.
_LEAST_DEVIATION = 0.2

Choice = dict[str, float]


@dataclass(frozen=True)
class Rival:
    """`make(classifies, the inputs' shape, choice)` gives an estimator. Tuning begins in the middle of each of `axes`.

    `trees` names the estimator's number of trees, if it has one, and tuning grows at most `tuning_trees`.
    """

    make: Callable[[bool, tuple[int, ...], Choice], Any]
    axes: dict[str, tuple[float, ...]]
    most_rows: Callable[[int], int]
    trees: str = ""
    tuning_trees: int | None = None
    for_numbers_only: tuple[str, ...] = ()


def _linear(classifies: bool, _shape: tuple[int, ...], choice: Choice) -> Any:
    from sklearn.linear_model import LogisticRegression, Ridge

    return LogisticRegression(C=1 / choice["alpha"], max_iter=300) if classifies else Ridge(choice["alpha"])


def _svm(classifies: bool, shape: tuple[int, ...], choice: Choice) -> Any:
    from sklearn.svm import SVC, SVR

    options = choice | {"gamma": choice["gamma"] / shape[1], "max_iter": _MOST_SVM_STEPS}
    return SVC(**options) if classifies else SVR(**options)


def _forest(classifies: bool, _shape: tuple[int, ...], choice: Choice) -> Any:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    return (RandomForestClassifier if classifies else RandomForestRegressor)(_FOREST_TREES, **choice)


def _boosting(classifies: bool, shape: tuple[int, ...], choice: Choice) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    kind = HistGradientBoostingClassifier if classifies else HistGradientBoostingRegressor
    return kind(learning_rate=0.15, min_samples_leaf=min(max(shape[0] // 60, 2), 20), early_stopping=False, **choice)


RIVALS = {
    "linear": Rival(_linear, {"alpha": (1e-4, 1e-2, 0.1, 1.0, 10.0, 100.0, 1e4)}, lambda width: _MOST_CELLS // width),
    "svm": Rival(
        _svm,
        {"C": (0.1, 1.0, 10.0, 100.0, 1000.0), "gamma": (0.01, 0.1, 0.3, 1.0, 3.0), "epsilon": (0.01, 0.1, 0.3)},
        lambda width: min(4000, int((_MOST_KERNEL_WORK / width) ** 0.5)),
        for_numbers_only=("epsilon",),
    ),
    "forest": Rival(
        _forest,
        {"max_features": (0.1, 0.25, 0.5, 1.0), "min_samples_leaf": (10, 3, 1)},
        lambda width: min(20_000, _MOST_CELLS // 10 // width),
        trees="n_estimators",
        tuning_trees=_TUNING_TREES,
    ),
    "boosting": Rival(
        _boosting,
        {"max_iter": (20, 80, 300), "max_leaf_nodes": (3, 8, 31)},
        lambda width: _MOST_CELLS // width,
        trees="max_iter",
    ),
}


@dataclass(frozen=True, eq=False)
class _Learner:
    """A fitted estimator of one target, which it learnt standardised, or of the `classes`."""

    estimator: Any
    classes: int
    centre: float = 0.0
    scale: float = 1.0
    calibration: Any = None

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """rows x outputs. An SVM has no probabilities: its decision values are squashed, which keeps their order."""
        estimator = self.estimator
        with _one_thread():
            if not self.classes:
                return estimator.predict(inputs)[:, None] * self.scale + self.centre
            if hasattr(estimator, "predict_proba"):
                chances = estimator.predict_proba(inputs)
            else:
                decisions = estimator.decision_function(inputs)
                decisions = np.column_stack([-decisions, decisions]) if decisions.ndim == 1 else decisions
                chances = np.exp(decisions - np.logaddexp.reduce(decisions, axis=1, keepdims=True))
        outputs = np.zeros((len(inputs), self.classes))
        outputs[:, estimator.classes_] = chances
        if self.calibration:
            chances, outputs = self.calibration.predict_proba(_logs(outputs)), np.zeros_like(outputs)
            outputs[:, self.calibration.classes_] = chances
        return outputs

    def losses(self, inputs: np.ndarray, answers: np.ndarray) -> float:
        """The sum of squared errors; for classes the share wrong plus 1 - AUC, times the rows."""
        outputs = self.predict(inputs)
        if not self.classes:
            return float(((outputs[:, 0] - answers) ** 2).sum())
        auc = np.nan_to_num(macro_auc(answers, outputs), nan=1.0)
        return float((outputs.argmax(axis=1) != answers).sum() + (1 - auc) * len(answers))


class RivalModel:
    """Learns from the problem's training and validation rows in `fit`, and then predicts as a `Model` does."""

    def __init__(self, key: str, problem: Problem) -> None:
        self._rival = RIVALS[key]
        self._problem = problem
        self._classes = problem.answers.shape[1] if problem.classifies else 0
        self._learners: list[_Learner] = []
        offered = np.flatnonzero(np.isin(problem.split, (Split.TRAINING, Split.VALIDATION)))
        self.rows = subsample(offered, self._rival.most_rows(problem.width))
        self.subsampled = len(self.rows) < len(offered)
        self.targets: tuple[Variable, ...] = problem.targets
        #: What tuning chose, for each target.
        self.choices: list[Choice] = []
        self._encoding: Encoding = fit_encoding(problem.raw, self.rows, problem.inputs, "robust")
        encoded = self._encoding.apply(problem.raw, self.rows)
        self._centre, self._deviation = encoded.mean(axis=0), np.maximum(encoded.std(axis=0), _LEAST_DEVIATION)

    def fit(self, inner: Sequence[Fold]) -> Generator[None, None, None]:
        """`inner` are folds of the same rows, for tuning."""
        problem = self._problem
        answers = problem.answers.argmax(axis=1)[:, None] if self._classes else on_scale(problem.answers, self.targets)
        for column in answers.T:
            choice = yield from self._tune(column, inner)
            rows = self.rows[~np.isnan(column[self.rows])]
            learner = yield from self._learn(self._inputs(problem.raw[rows]), column[rows], choice)
            if (
                self._classes
                and any(problem.roles.decisions.values())
                and not hasattr(learner.estimator, "predict_proba")
            ):
                learner = replace(learner, calibration=(yield from self._calibration(column, inner, choice)))
            self._learners.append(learner)
            actual = self._learners[-1].estimator.get_params()
            self.choices.append({name: actual.get(name, value) for name, value in choice.items()})

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        inputs = self._inputs(raw)
        outputs = np.hstack([learner.predict(inputs) for learner in self._learners])
        return bounded(in_units(outputs, self.targets), self._problem.bounds)

    def _inputs(self, raw: np.ndarray) -> np.ndarray:
        return (self._encoding.apply(raw) - self._centre) / self._deviation

    def _tune(self, answers: np.ndarray, inner: Sequence[Fold]) -> Generator[None, None, Choice]:
        """Walk along each axis in turn for as long as the inner folds' loss falls, until no step helps."""
        skipped = self._rival.for_numbers_only if self._classes else ()
        axes = {name: values for name, values in self._rival.axes.items() if name not in skipped}
        trials = list(self._tuning_sets(answers, inner))
        best = {name: values[len(values) // 2] for name, values in axes.items()}
        lowest = yield from self._loss(best, trials)
        tried = [best]
        before = None
        while best is not before:
            before = best
            for name, values in axes.items():
                place = values.index(best[name])
                for way in (values[place + 1 :], values[:place][::-1]):
                    for choice in (best | {name: value} for value in way):
                        if choice in tried:
                            break
                        tried.append(choice)
                        if not (loss := (yield from self._loss(choice, trials))) < lowest:
                            break
                        best, lowest = choice, loss
                    if best[name] != values[place]:
                        break
        return best

    def _calibration(self, answers: np.ndarray, inner: Sequence[Fold], choice: Choice) -> Generator[None, None, Any]:
        """Platt's (1999) scaling, from the inner folds. A decision rule needs real probabilities."""
        from sklearn.linear_model import LogisticRegression

        outputs, actual = [], []
        for inputs, own, held_inputs, held_answers in self._tuning_sets(answers, inner):
            outputs.append((yield from self._learn(inputs, own, choice)).predict(held_inputs))
            actual.append(held_answers)
        if not actual or not np.ptp(np.hstack(actual)):
            return None
        scaling = LogisticRegression(class_weight="balanced" if self._problem.settings.balances_classes else None)
        with _one_thread(), warnings.catch_warnings(action="ignore"):
            return scaling.fit(_logs(np.vstack(outputs)), np.hstack(actual))

    def _tuning_sets(self, answers: np.ndarray, inner: Sequence[Fold]) -> Iterator[tuple[np.ndarray, ...]]:
        """Inputs and answers to learn from, and then those to be scored. The latest fold comes first."""
        most = min(_MOST_TUNING_ROWS, len(self.rows))
        held_so_far = 0
        for fold in inner[::-1]:
            seen, held = (subsample(rows[~np.isnan(answers[rows])], most) for rows in (fold.training, fold.held))
            if len(seen) and len(held) and held_so_far < _ENOUGH_TUNING_ROWS:
                held_so_far += len(held)
                raw = self._problem.raw
                yield self._inputs(raw[seen]), answers[seen], self._inputs(raw[held]), answers[held]

    def _loss(self, choice: Choice, trials: list[tuple[np.ndarray, ...]]) -> Generator[None, None, float]:
        total = 0.0
        for inputs, answers, held_inputs, held_answers in trials:
            learner = yield from self._learn(inputs, answers, choice, self._rival.tuning_trees)
            total += learner.losses(held_inputs, held_answers)
        return total

    def _learn(
        self, inputs: np.ndarray, answers: np.ndarray, choice: Choice, most_trees: int | None = None
    ) -> Generator[None, None, _Learner]:
        from sklearn.dummy import DummyClassifier, DummyRegressor

        rival, settings = self._rival, self._problem.settings
        if not len(answers):  # This target is known only in rows that are held out.
            return _Learner(DummyRegressor().fit([[0.0]], [0.0]), 0, np.nan)
        if self._classes and not np.ptp(answers):
            return _Learner(DummyClassifier().fit(inputs, answers), self._classes)
        estimator = rival.make(bool(self._classes), inputs.shape, choice)
        if "random_state" in estimator.get_params():
            estimator.set_params(random_state=settings.seed)
        learner, weights = _Learner(estimator, self._classes), None
        if not self._classes:
            learner = _Learner(estimator, 0, float(answers.mean()), float(answers.std()) or 1.0)
            answers = (answers - learner.centre) / learner.scale
        elif settings.class_weights == "balanced":
            counts = np.bincount(answers)
            weights = len(answers) / np.count_nonzero(counts) / counts[answers]
        stages: list[dict[str, Any]] = [{}]
        if rival.trees:
            trees = most_trees or getattr(estimator, rival.trees)
            step = max(_CELLS_A_TURN // inputs.size, trees // 10, 1)
            stages = [{rival.trees: count, "warm_start": True} for count in (*range(step, trees, step), trees)]
        for stage in stages:
            with _one_thread(), warnings.catch_warnings(action="ignore"):  # A fit that ends early just scores worse.
                estimator.set_params(**stage).fit(inputs, answers, sample_weight=weights)
            yield
        return learner


def _logs(outputs: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(outputs, 1e-12))


@cache
def load_scikit_learn() -> ThreadpoolController:
    """Import it, which takes a second, and give the control of its threads."""
    import sklearn.ensemble  # noqa: F401  (its OpenMP library must be loaded to be found)

    return ThreadpoolController().select(user_api="openmp")


@contextmanager
def _one_thread() -> Iterator[None]:
    """The folds are already spread over the cores."""
    with load_scikit_learn().limit(limits=1), computing():
        yield

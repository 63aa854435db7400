"""Methods compared on rows: repeated cross-validation that keeps related rows together and test rows out."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Column, Table
from bpdesk.model.auto.training import AutoTraining
from bpdesk.model.predictor.decision import Decision
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.scales import in_units, name_on_scale, on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.single.training import SingleTraining
from bpdesk.model.studies.fold_scores import class_scores, number_scores
from bpdesk.model.studies.method_trials import Attempt, FoldPlan, MethodTrial
from bpdesk.model.studies.ranking import overlap_of
from bpdesk.model.validation.dependence import Dependence
from bpdesk.model.validation.folds import Fold, make_partition
from bpdesk.model.validation.metrics import column_means
from bpdesk.model.validation.thresholds import cross_fitted_classes
from bpdesk.model.validation.trials import fold_problem, manual_problem

_FOLDS, _INNER_FOLDS = 5, 3
_MOST_FOLDS_A_ROUND = 8
_FEWEST_ROWS = 10
# Dealing out fewer cases than this again gives much the same folds, which the test would take for new evidence.
_FEWEST_CASES_TO_REPEAT = 30
# So many folds in all, for a table of up to so many rows. A large table's scores vary little.
_WANTED_FOLDS = ((500, 15), (3000, 10), (np.inf, 5))
_MOST_HELD_ROWS = 5000
_MOST_SHOWN_ROWS = 1000
# Where a class has under this share of an even part of the rows, accuracy rewards ignoring it.
_RARE_CLASS = 0.5


class RowTrial(MethodTrial):
    """`auto` are the user's settings, for the method of that name."""

    def __init__(
        self, keys: Sequence[str], problem: Problem, dependence: Dependence, fold: Fold, auto: Settings
    ) -> None:
        super().__init__(keys, subsample(fold.held, _MOST_HELD_ROWS))
        self._whole, self._dependence, self._training = problem, dependence, fold.training
        self._auto = auto.changed(seed=problem.settings.seed, workers=1)
        self._shown = subsample(np.arange(len(self.held)), _MOST_SHOWN_ROWS)
        self._teaching: AutoTraining | None = None

    def _prepare(self) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
        self._problem = fold_problem(self._whole, self._dependence, self._training)
        yield
        return self.held[self._shown], self._whole.answers[self.held[self._shown]]

    def _attempt(self, key: str) -> Generator[None, None, Attempt]:
        problem = self._problem
        raw = problem.raw[self.held]
        if key in ("mean", "commonest"):
            usual = in_units(column_means(on_scale(problem.answers[self._training], problem.targets)), problem.targets)
            outputs, attempt = np.tile(usual, (len(raw), 1)), Attempt()
        elif key in ("auto", "single"):
            trained, attempt = yield from self._train_auto(key)
            outputs = trained.predict_raw(raw)
        else:
            model, attempt = yield from self._fit(key, problem)
            outputs = model.predict_raw(raw)
        return replace(
            attempt, scores=self._scores(outputs, key, attempt.history is not None), shown=outputs[self._shown]
        )

    def _train_auto(self, key: str) -> Generator[None, None, tuple[Model, Attempt]]:
        """One network begins with Auto's ensemble. Where both are compared, it goes on from there."""
        training, self._teaching = self._teaching, None
        if training is None:
            single = "single" in self._keys
            settings = self._auto.changed(model="single" if single else "ensemble")
            problem = fold_problem(replace(self._problem, settings=settings), self._dependence, self._training)
            training = (SingleTraining if single else AutoTraining)(problem)
            training.judged = False
        settings = self._auto.changed(model="single" if key == "single" else "ensemble")
        attempt = Attempt(settings=settings, seconds=training.seconds)
        for _ in training.advance():
            yield
            if key == "auto" and isinstance(training, SingleTraining) and training.has_ensemble:
                self._teaching = training
                break
        return training.model(), attempt

    def _scores(self, outputs: np.ndarray, key: str, manual: bool) -> np.ndarray:
        """Classes follow the user's decision rule.

        Only a manual network can have the textbook's coding, under which an answer may be invalid.
        """
        problem = self._problem
        answers = problem.answers[self.held]
        if problem.classifies:
            model, actual = problem.model_of(()), answers.argmax(axis=1)
            coding = model.coding if manual and model.coding else "softmax"
            rule = problem.roles.decisions.get(model.targets[0].name, DecisionRule())
            balanced = (
                key != "commonest" and (self._auto if key in ("auto", "single") else problem.settings).balances_classes
            )
            counts = problem.answers[self._training].sum(axis=0)
            decision = Decision.of(rule, model.output_names, counts, coding, balanced, model.targets[0].name)
            called = cross_fitted_classes(decision, decision.corrected(outputs, coding), actual, coding)
            return np.array([class_scores(actual, called, outputs, decision.row_weights)])
        columns = zip(answers.T, outputs.T, problem.targets, strict=True)
        return np.array([number_scores(actual, own, target.logarithmic) for actual, own, target in columns])

    def _inner_folds(self, problem: Problem) -> Sequence[Fold]:
        folds = make_partition(problem, _INNER_FOLDS).folds
        return _merged(folds, _INNER_FOLDS) if len(folds) > _INNER_FOLDS + 1 else folds


class RowPlan(FoldPlan):
    def __init__(
        self, table: Table, roles: Roles, settings: Settings, keys: Sequence[str], repeats: int | None
    ) -> None:
        # Auto keeps no test rows unless it is asked to, so the network that stands in for it keeps none either.
        no_test = settings.algorithm == "auto" and settings.test is None
        self.problem = problem = manual_problem(table, roles, settings.changed(test=0) if no_test else settings)
        dependence = problem.dependence
        if len(dependence.rows) < _FEWEST_ROWS:
            raise BpdeskError(
                "too_few_rows.study",
                "Comparing methods needs at least {fewest} rows besides any test rows; this table has {rows}.",
                fewest=_FEWEST_ROWS,
                rows=len(dependence.rows),
            )
        rounds, description = fold_rounds(problem, repeats)
        folds = [fold for own in rounds for fold in own]
        self.targets = tuple(name_on_scale(target.name, target.logarithmic) for target in problem.targets)
        self.outputs = problem.model_of(()).output_names
        self.overlap = overlap_of(folds)
        self.ranked_by = _leading_score(problem, folds)
        self.about = [description]
        if len(rounds) > 1:
            self.about.append(
                Message(
                    "study.repeats",
                    "That was repeated {rounds} times, each with a different split.",
                    rounds=len(rounds),
                )
            )
        bare = problem.bare()
        self.trials = [
            RowTrial(keys, _seeded(bare, turn), dependence, fold, settings) for turn, fold in enumerate(folds)
        ]
        self.shown = self.trials[: len(rounds[0])]
        if len(tested := problem.rows(Split.TEST)):
            self.test = RowTrial(keys, bare, dependence, Fold(dependence.rows, tested), settings)
            self.about.append(
                Message(
                    "study.test_rows",
                    "The {rows} test rows were in no fold. They are scored separately, and play no part in the "
                    "ranking.",
                    rows=len(tested),
                )
            )
            if roles.pinned_test:
                self.shown = [self.test]
        if max(len(tested), *(len(fold.held) for fold in folds)) > _MOST_HELD_ROWS:
            self.about.append(
                Message(
                    "study.most_scored", "Of a set of held-out rows, at most {rows} were scored.", rows=_MOST_HELD_ROWS
                )
            )

    def column(self, places: np.ndarray) -> Column:
        return Column("", "number", places + 1.0)


def _seeded(problem: Problem, turn: int) -> Problem:
    return replace(problem, settings=problem.settings.changed(seed=(problem.settings.seed + turn) % 2**32))


def fold_rounds(problem: Problem, repeats: int | None) -> tuple[list[tuple[Fold, ...]], Message]:
    """The folds of each cross-validation, and what they are. Folds that follow a sequence can be made only one way."""
    dependence = problem.dependence
    first = make_partition(problem, _FOLDS)
    if len(first.folds) > _MOST_FOLDS_A_ROUND:  # One run of a design has no R², and its RMSE is its MAE.
        description = Message(
            "study.design_folds", "The runs of the design were held out in {count} folds.", count=_FOLDS
        )
        return [_merged(first.folds, _FOLDS)], description
    if first.dependence.sequence or dependence.groups.count < _FEWEST_CASES_TO_REPEAT:
        return [first.folds], first.description
    wanted = next(count for rows, count in _WANTED_FOLDS if len(dependence.rows) <= rows)
    count = -(-(repeats * _FOLDS if repeats else wanted) // len(first.folds))
    measured = replace(problem, measured=dependence)
    others = [make_partition(_seeded(measured, turn), _FOLDS).folds for turn in range(1, count)]
    return [first.folds, *others], first.description


def _merged(folds: Sequence[Fold], count: int) -> tuple[Fold, ...]:
    """Fewer, larger folds. They are drawn at random, since neighbouring runs of a design share a level."""
    order = np.random.default_rng(0).permutation(len(folds))
    groups = [[folds[index] for index in order[first::count]] for first in range(count)]
    return tuple(
        Fold(reduce(np.intersect1d, [each.training for each in own]), np.sort(np.hstack([each.held for each in own])))
        for own in groups
    )


def _leading_score(problem: Problem, folds: Sequence[Fold]) -> str:
    if not problem.classifies:
        return "rmse"
    counts = problem.answers[problem.dependence.rows].sum(axis=0)
    counts = counts[counts > 0]
    mixed = sum(np.count_nonzero(problem.answers[fold.held].any(axis=0)) > 1 for fold in folds)
    # A rule gives up accuracy on purpose.
    lopsided = counts.min() < _RARE_CLASS * counts.mean() or any(problem.roles.decisions.values())
    return "auc" if lopsided and mixed > 1 else "accuracy"

"""`BPRegressor` and `BPClassifier`. They follow scikit-learn's conventions, and do not need it installed."""

import inspect
import re
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.core.settings.task import TaskName
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.matching import in_model_units, new_notes
from bpdesk.data.reading import as_table
from bpdesk.data.reading.options import Expected
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import name_cells, raw_values, side_by_side
from bpdesk.estimator_directions import direction_texts
from bpdesk.model.auto.training import AutoTraining
from bpdesk.model.priors import declared
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.training.manual import ManualTraining
from bpdesk.model.validation.metrics import score_numbers

_DIRECTIONS = ("rising", "falling")
_RULE_PARTS = ("costs", "catch", "threshold", "true_shares")
_KEYS = (*(key for key in Settings.model_fields if key != "task"), *_DIRECTIONS)
_INFINITY = re.compile(r"[+-]?(inf|infinity|∞)", re.IGNORECASE)


class _NotFittedError(ValueError, AttributeError):
    pass


def _sklearn_type(name: str, otherwise: type[Any]) -> type[Any]:
    """A caller who catches one of scikit-learn's exceptions or warnings has imported it already."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


def _constructor(keys: tuple[str, ...]) -> Any:
    """An `__init__` whose signature lists the keys, since scikit-learn reads an estimator's parameters from that."""

    def __init__(self: Any, **settings: Any) -> None:
        if unknown := settings.keys() - set(keys):
            raise TypeError(f"{type(self).__name__} has no setting named {', '.join(sorted(unknown))}")
        vars(self).update(dict.fromkeys(keys) | settings)

    __init__.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
        + [inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None) for key in keys]
    )
    return __init__


class _Estimator:
    """Each argument is a setting (see docs/settings.md); None leaves it at its default. No test rows are held out.

    `rising` and `falling` list the columns of X that the prediction must rise or fall with (see docs/knowledge.md).
    """

    _task: ClassVar[TaskName]
    _keys: ClassVar[tuple[str, ...]] = _KEYS
    __init__ = _constructor(_keys)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self._keys}

    def set_params(self, **settings: Any) -> Self:
        if unknown := settings.keys() - set(self._keys):
            raise ValueError(f"Invalid parameter for {type(self).__name__}: {', '.join(sorted(unknown))}")
        vars(self).update(settings)
        return self

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self._given().items())})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        regresses = isinstance(self, BPRegressor)
        return Tags(
            estimator_type="regressor" if regresses else "classifier",
            target_tags=TargetTags(required=True, multi_output=regresses),
            regressor_tags=RegressorTags() if regresses else None,
            classifier_tags=None if regresses else ClassifierTags(),
            input_tags=InputTags(allow_nan=True),
        )

    def _given(self) -> dict[str, Any]:
        return {key: value for key, value in self.get_params().items() if value is not None}

    def _fit(self, X: Any, targets: list[Column]) -> None:
        given = self._given()
        directions = {key: given.pop(key) for key in _DIRECTIONS if key in given}
        parts = {key: given.pop(key) for key in _RULE_PARTS if key in given}
        settings = Settings(task=self._task, test=0).requested(**given)
        inputs = _table(X, _has_names(X), {})
        _refuse_infinity(inputs.columns)
        _refuse_unread(inputs, {column.name: list(column.unread) for column in inputs.columns})
        if (answers := len(targets[0].values)) != inputs.rows:
            raise ValueError(f"Found inconsistent numbers of samples: {inputs.rows} in X, {answers} in y")
        if inputs.rows < 2:
            raise ValueError(f"Found {inputs.rows} sample(s), while at least 2 are required.")
        roles = Roles(dict.fromkeys(inputs.names, "input")).assign("target", *(target.name for target in targets))
        roles = roles.mark(inputs.test_rows, "pinned_test")
        table = Table((*_contiguous(inputs), *targets))
        if texts := {key: direction_texts(entries, inputs.names, targets) for key, entries in directions.items()}:
            roles = declared(table, roles, settings, **texts)
        if unkeyed := [key for key, part in parts.items() if not isinstance(part, Mapping)]:
            raise ValueError(f"{unkeyed[0]} must be a dict of numbers by class.")
        roles = roles.deciding(targets[0].name, DecisionRule().changed(targets[0].levels, **parts))
        training = start_training(table, roles, settings)
        # A rule needs calibrated probabilities and held-out rows, which only the whole run has.
        decides = bool(roles.decisions) or settings.balances_classes
        if isinstance(training, AutoTraining):
            training.judged = decides
        training.finish()
        if decides:
            run = training.result()
            self.model_ = run.model
            for finding in run.verdict.findings:
                if finding.code == "decision_unsure":
                    warnings.warn(str(finding), stacklevel=3)
        else:
            self.model_ = training.model()
        if isinstance(training, ManualTraining):
            self.n_iter_, self.stop_reason_ = training.ending()
        else:
            outcome = training.outcome()
            self.n_iter_, self.stop_reason_ = outcome.epochs, outcome.stop_reason
        self.n_features_in_ = len(inputs.columns)
        vars(self).pop("feature_names_in_", None)
        if _has_names(X):
            self.feature_names_in_ = np.array(inputs.names, dtype=object)

    def _outputs(self, X: Any) -> np.ndarray:
        if not hasattr(self, "model_"):
            raise _sklearn_type("NotFittedError", _NotFittedError)(f"This {type(self).__name__} is not fitted yet.")
        model = self.model_
        by_name = _has_names(X) and hasattr(self, "feature_names_in_")
        if not by_name:
            X = X if _is_frame(X) else _matrix(X)
            if X.shape[1] != self.n_features_in_:
                raise ValueError(
                    f"X has {X.shape[1]} features, but {type(self).__name__} is expecting "
                    f"{self.n_features_in_} features as input."
                )
        if not (isinstance(X, np.ndarray) and X.dtype.kind == "f") or any(each.levels for each in model.inputs):
            return model.predict_raw(self._raw(_table(X, by_name, model.input_kinds)))
        outputs = model.predict_raw(X)
        if np.isnan(outputs).any():  # Infinity leads to this, so most tables are spared the search for it.
            _without_infinity(X)
        return outputs

    def _raw(self, given: Table) -> np.ndarray:
        """The raw matrix. Text that is no number is refused; an unknown level or a converted unit is warned of."""
        table = in_model_units(given, self.model_.inputs)
        matched = self.model_.derived.read(table)
        variables = [variable for variable in self.model_.inputs if table.find(variable.name)]
        _refuse_infinity([table[variable.name] for variable in variables])
        if matched.unusable.any():
            numbers = [variable for variable in variables if not variable.levels]
            _refuse_unread(table, {each.name: raw_values(table[each.name], each)[1].tolist() for each in numbers})
        unknown = [note for note in matched.notes if note.code in ("unknown_level", "broken_relation")]
        for note in (*new_notes(given, table), *unknown):
            warnings.warn(str(note), stacklevel=4)
        return matched.values

    def _answers(self, y: Any) -> np.ndarray:
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        answers = np.asarray(y)
        if answers.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        if answers.dtype.kind == "f" and (np.isinf(answers).any() or np.isnan(answers).all()):
            raise ValueError("Input y contains infinity, or nothing but NaN.")
        return answers


class BPRegressor(_Estimator):
    """Predicts one or several numbers. Inputs and targets are scaled inside; NaN is a missing value."""

    _task = "regression"

    def fit(self, X: Any, y: Any) -> Self:
        answers = self._answers(y).astype(float)
        if answers.ndim not in (1, 2):
            raise ValueError(f"y must have one or two dimensions, not {answers.ndim}.")
        columns = answers.T if answers.ndim == 2 else answers[None]
        self._fit(X, [Column(f"(y{number})", "number", values) for number, values in enumerate(columns, 1)])
        self._flat = answers.ndim == 1
        return self

    def predict(self, X: Any) -> np.ndarray:
        outputs = self._outputs(X)
        return outputs[:, 0] if self._flat else outputs

    def score(self, X: Any, y: Any) -> float:
        """R², averaged over the targets."""
        outputs = self._outputs(X)
        answers = np.asarray(y, dtype=float).reshape(outputs.shape)
        return float(np.mean([score_numbers(*pair).r2 for pair in zip(answers.T, outputs.T, strict=True)]))


class BPClassifier(_Estimator):
    """Predicts a class. Inputs are scaled inside; NaN is a missing input.

    `costs`, `catch`, `threshold` and `true_shares` are dicts by class that state the rule (see docs/decisions.md).
    """

    _task = "classification"
    _keys = (*_KEYS, *_RULE_PARTS)
    __init__ = _constructor(_keys)

    def fit(self, X: Any, y: Any) -> Self:
        labels = self._answers(y)
        if labels.ndim == 2 and labels.shape[1] == 1:
            text = "A column-vector y was passed when a 1d array was expected."
            warnings.warn(text, _sklearn_type("DataConversionWarning", UserWarning), stacklevel=2)
            labels = labels[:, 0]
        if labels.ndim != 1 or (labels.dtype.kind == "f" and np.any(labels % 1)):
            raise ValueError("Unknown label type: y must be one column of classes, not continuous or missing values.")
        classes, codes = np.unique(labels, return_inverse=True)
        self._fit(X, [Column("(y)", "category", codes.astype(float), tuple(map(str, classes)))])
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        outputs = self._outputs(X)
        return outputs / outputs.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> np.ndarray:
        outputs = self._outputs(X)
        # scikit-learn has no invalid answer, so the textbook's coding is decided like probabilities.
        codes = self.model_.decision.classes(outputs, "softmax")
        return self.classes_[codes]

    def score(self, X: Any, y: Any) -> float:
        """The share of rows classed right."""
        return float(np.mean(self.predict(X) == np.ravel(y)))


def _has_names(X: Any) -> bool:
    names = X if isinstance(X, dict) else getattr(X, "columns", [None])
    return all(isinstance(name, str) for name in names)


def _is_frame(X: Any) -> bool:
    return hasattr(X, "columns") and hasattr(X, "items")


def _table(X: Any, by_name: bool, expected: Expected) -> Table:
    """The one way that `fit` and `predict` read X. A data frame goes column by column, so each keeps its type."""
    if by_name:
        return as_table(X, expected)
    if not _is_frame(X):
        return as_table(_without_infinity(_matrix(X)), expected)
    names = list(expected) or [f"x{number}" for number in range(1, X.shape[1] + 1)]
    return as_table({name: cells for name, (_, cells) in zip(names, X.items(), strict=True)}, expected)


def _contiguous(table: Table) -> Sequence[Column]:
    """The checks read each column many times, which is slow while the columns interleave, as in most arrays."""
    if all(column.values.flags.c_contiguous for column in table.columns):
        return table.columns
    matrix = side_by_side(table.columns, table.rows)
    return [replace(column, values=values) for column, values in zip(table.columns, matrix.T, strict=True)]


def _refuse_infinity(columns: Sequence[Column]) -> None:
    for column in columns:
        if any(map(_INFINITY.fullmatch, (*column.unread.values(), *column.levels))):
            raise ValueError(f"Input X contains infinity, in {column.name!r}.")


def _refuse_unread(table: Table, unread: Mapping[str, list[int]]) -> None:
    for name, rows in unread.items():
        if rows:
            cells = name_cells(table, name, np.sort(rows))
            raise ValueError(f"Input X has cells in {name!r} that cannot be read: {cells}. Use NaN for missing values.")


def _matrix(X: Any) -> np.ndarray:
    """Rows x features, as floats unless there is text. The errors are worded as scikit-learn's checks expect."""
    if hasattr(X, "toarray"):
        raise TypeError("Sparse input is not supported. Pass X.toarray().")
    matrix = np.asarray(X)
    if matrix.dtype.kind == "c":
        raise ValueError("Complex data not supported")
    if matrix.ndim != 2:
        raise ValueError(f"Expected a 2D array, got {matrix.ndim}D. Reshape your data to rows x features.")
    if not matrix.shape[1]:
        raise ValueError(f"0 feature(s) (shape={matrix.shape}) while a minimum of 1 is required.")
    if matrix.dtype.kind in "US":
        return matrix.astype(str)
    if matrix.dtype.kind == "O" and any(isinstance(cell, str) for cell in matrix.flat):
        return matrix
    return matrix if matrix.dtype.kind == "f" else matrix.astype(float)


def _without_infinity(matrix: np.ndarray) -> np.ndarray:
    if matrix.dtype.kind == "f" and np.isinf(matrix).any():
        raise ValueError("Input X contains infinity.")
    return matrix

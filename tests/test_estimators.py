import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.utils import estimator_checks

from bpdesk import BPClassifier, BPRegressor
from bpdesk.core.errors import BpdeskError


@estimator_checks.parametrize_with_checks([BPRegressor(hidden=3, max_epochs=30), BPClassifier(hidden=3, max_epochs=30)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


# Auto takes a minute over all the checks, so it gets only the quick ones that train, predict and pickle.
QUICK_CHECKS = ("check_fit_score_takes_y", "check_estimators_pickle", "check_fit2d_1feature", "check_fit2d_1sample")


@pytest.mark.parametrize("estimator", [BPRegressor(), BPClassifier()], ids=repr)
@pytest.mark.parametrize("name", QUICK_CHECKS)
def test_scikit_learns_checks_on_auto(estimator, name):
    getattr(estimator_checks, name)(type(estimator).__name__, estimator)


def test_many_rows_are_predicted_as_exactly_as_few():
    random = np.random.default_rng(0)
    x = random.random((5000, 4)) * [1, 1e-6, 1, 0] + [0, 1e-6, 1e9, 3]
    y = np.sin(3 * x[:, 0]) + 1e6 * x[:, 1] + (x[:, 2] - 1e9)
    x[0, 0], x[::7, 1] = 1e4, np.nan
    regressor = BPRegressor(algorithm="lm", hidden=5, max_epochs=10).fit(x[:300], y[:300])
    in_pieces = np.concatenate([regressor.predict(piece) for piece in np.split(x, 10)])
    np.testing.assert_allclose(regressor.predict(x), in_pieces, rtol=0, atol=1e-12)


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("infinity", [np.inf, -np.inf])
@pytest.mark.parametrize("column", [0, 1])
def test_infinity_is_refused(activation, infinity, column):
    x = np.column_stack([np.linspace(0, 1, 5000), np.ones(5000)])
    regressor = BPRegressor(hidden=2, activation=activation, max_epochs=2).fit(x[::100], x[::100, 0])
    x[-1, column] = infinity
    for rows in (x, x[-3:]):
        with pytest.raises(ValueError, match="infinity"):
            regressor.predict(rows)
    with pytest.raises(ValueError, match="infinity"):
        regressor.fit(x, np.arange(len(x)))


@pytest.mark.parametrize("unit", [1e160, -1e160, 1e-160])
def test_a_target_in_extreme_units_is_refused(unit):
    x = np.arange(30.0)
    with pytest.raises(BpdeskError, match="other units"):
        BPRegressor().fit(x[:, None], x * unit)


def test_a_grid_search_over_settings_finds_the_hidden_layer():
    x = np.random.default_rng(0).uniform(-3, 3, (90, 1))
    search = GridSearchCV(BPRegressor(algorithm="lm"), {"hidden": [0, (5,)]}, cv=3).fit(x, np.sin(2 * x[:, 0]))
    assert search.best_params_ == {"hidden": (5,)}
    assert search.best_score_ > 0.99


def test_classes_keep_their_own_labels():
    iris = load_iris()
    names = iris.target_names[iris.target]
    classifier = BPClassifier(hidden=4).fit(iris.data[::2], names[::2])
    assert classifier.score(iris.data[1::2], names[1::2]) > 0.9
    assert classifier.predict_proba(iris.data).sum(axis=1) == pytest.approx(1)


def test_named_columns_are_matched_by_name_and_text_is_encoded():
    x, kind = np.linspace(0, 1, 40), ["a", "b"] * 20
    regressor = BPRegressor(hidden=0).fit({"x": x, "kind": kind}, x + (np.array(kind) == "b"))
    assert regressor.predict({"kind": ["b"], "x": [0.5]}) == pytest.approx([1.5], abs=1e-3)


def test_they_work_without_scikit_learn():
    program = (
        "import sys; sys.modules['sklearn'] = None; import bpdesk;"
        "print(bpdesk.BPRegressor(hidden=0).fit([[0], [1], [2]], [1, 3, 5]).predict([[1.5]]).round(2))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[4.]"


@pytest.mark.parametrize("trained", [bool, int])
@pytest.mark.parametrize("given", [bool, int, float, "boolean", str])
def test_a_truth_value_is_one_thing_in_any_type(trained, given):
    frame = pd.DataFrame({"x": np.linspace(0, 1, 20), "on": [True, False] * 10})
    y = frame["x"] + 5 * frame["on"]
    regressor = BPRegressor(hidden=0).fit(frame.astype({"on": trained}), y)
    new = frame.astype({"on": given})
    for rows in (new, new.to_numpy(), new.set_axis([0, 1], axis=1)):
        assert regressor.score(rows, y) > 0.999


@pytest.mark.parametrize("names", [["x", "line"], [0, 1]])
def test_pandas_categories_stay_categories_and_an_unknown_level_is_warned_of(names):
    frame = pd.DataFrame({"x": np.linspace(0, 1, 30), "line": pd.Categorical([1, 2, 3] * 10)}).set_axis(names, axis=1)
    y = np.linspace(0, 1, 30) + [0, 9, 1] * 10
    regressor = BPRegressor(hidden=0).fit(frame, y)
    assert min(regressor.score(rows, y) for rows in (frame, frame.astype(float), frame.to_numpy(float))) > 0.999
    with pytest.warns(UserWarning, match="no training row had: “4”"):
        regressor.predict([[0.5, 4]])


@pytest.mark.parametrize(("cell", "words"), [(np.inf, "infinity"), ("-inf", "infinity"), ("broke", "“broke” at row 3")])
@pytest.mark.parametrize("form", [dict, pd.DataFrame, lambda columns: list(zip(*columns.values(), strict=True))])
def test_infinity_and_unreadable_text_are_refused_in_any_form(cell, words, form):
    x = np.linspace(0, 1, 20).tolist()
    bad = form({"x": [*x[:2], cell, *x[3:]]})
    with pytest.raises(ValueError, match=words):
        BPRegressor(hidden=0).fit(bad, x)
    with pytest.raises(ValueError, match=words):
        BPRegressor(hidden=0).fit(form({"x": x}), x).predict(bad)


@pytest.mark.parametrize("hidden", [np.int64(3), np.array([3]), (np.int32(3),)])
def test_numpy_numbers_are_settings(hidden):
    regressor = BPRegressor(hidden=hidden, max_epochs=np.int64(2), seed=np.uint8(1)).fit([[0], [1], [3]], [1, 3, 4])
    assert regressor.n_iter_ <= 2

import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import parametrize_with_checks

from bpdesk import BPClassifier, BPRegressor


@parametrize_with_checks([BPRegressor(hidden=3, max_epochs=30), BPClassifier(hidden=3, max_epochs=30)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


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

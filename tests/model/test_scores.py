import numpy as np
import pytest
from sklearn import metrics

from bpdesk.model.validation.metrics import roc, score_classes, score_numbers


def test_number_scores_agree_with_scikit_learn():
    actual, predicted = np.random.default_rng(0).normal(5, 1, (2, 50))
    scores = score_numbers(np.append(actual, np.nan), np.append(predicted, 0))
    assert scores.rows == 50
    assert scores.r2 == pytest.approx(metrics.r2_score(actual, predicted))
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(actual, predicted))
    assert scores.mae == pytest.approx(metrics.mean_absolute_error(actual, predicted))
    assert scores.mape == pytest.approx(100 * metrics.mean_absolute_percentage_error(actual, predicted))
    assert score_numbers(np.array([1.0, 2]), np.array([2.0, 4])).bias == 1.5


def test_class_scores_agree_with_scikit_learn_and_count_invalid_outputs_as_wrong():
    random = np.random.default_rng(0)
    actual, predicted = random.integers(0, 3, 80), random.integers(-1, 3, 80)
    scores = score_classes(actual, predicted, 3)
    expected = metrics.precision_recall_fscore_support(actual, predicted, labels=[0, 1, 2])
    assert np.allclose([scores.precision, scores.recall, scores.f1], expected[:3])
    assert scores.accuracy == metrics.accuracy_score(actual, predicted)
    assert scores.invalid == (predicted == -1).sum()


def test_roc_agrees_with_scikit_learn_with_ties():
    random = np.random.default_rng(0)
    positive = random.random(100) < 0.4
    scores = np.round(random.random(100) + 0.3 * positive, 1)
    assert roc(positive, scores).area == pytest.approx(metrics.roc_auc_score(positive, scores))

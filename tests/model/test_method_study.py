from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.studies import rivals
from bpdesk.model.studies.fold_scores import class_scores
from bpdesk.model.studies.methods import MethodComparison
from bpdesk.model.studies.ranking import Ranking
from bpdesk.model.validation.significance import holm, p_value
from bpdesk.results.method_study import account, scores_table, study_json

RANDOM = np.random.default_rng(0)
A, B, NOISE = RANDOM.uniform(-1, 1, (3, 100))
Y = np.sin(3 * A) + 0.1 * NOISE
QUICK = Settings().changed(algorithm="lm", hidden=4, max_epochs=20, population=6, generations=8, test=0, workers=1)


def study_of(table, methods, roles=None, repeats=1, **settings):
    roles = roles or Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    return MethodComparison(table, roles, QUICK.changed(**settings), methods, repeats).finish().result()


def method(study, key):
    return next(each for each in study.methods if each.key == key)


@pytest.fixture
def small_forests(monkeypatch):
    monkeypatch.setattr(rivals, "_FOREST_TREES", 10)
    monkeypatch.setitem(rivals.RIVALS, "forest", replace(rivals.RIVALS["forest"], tuning_trees=3))
    axes = {"max_iter": (5, 15), "max_leaf_nodes": (4,)}
    monkeypatch.setitem(rivals.RIVALS, "boosting", replace(rivals.RIVALS["boosting"], axes=axes))


def test_the_p_value_is_nadeau_and_bengios():
    gains = np.random.default_rng(1).normal(0.5, 1, 15)
    assert p_value(gains) == pytest.approx(stats.ttest_1samp(gains, 0).pvalue)
    t = gains.mean() / np.sqrt((1 / 15 + 0.25) * gains.var(ddof=1))
    assert p_value(np.append(gains, np.nan), 0.25) == pytest.approx(2 * stats.t.sf(abs(t), 14))
    assert p_value(np.zeros(5)) == p_value(np.ones(1)) == 1
    assert holm(np.array([0.04, 0.01, 0.03, 0.005])) == pytest.approx([0.06, 0.03, 0.06, 0.02])


def test_the_leader_is_that_of_the_means_even_where_the_medians_disagree():
    ranking = Ranking(np.array([[1, 1, 1, 9, 9], [2, 2, 2, 2, 2], [7, 7.1, 7, 7.1, 7]]), 0.25)
    assert (ranking.order, ranking.level) == ([1, 0, 2], [0])


def test_every_method_is_scored_on_the_same_rows_as_scikit_learn_would(make_table, small_forests):
    study = study_of(make_table(a=A, b=B, y=Y), ["bp", "ga", "ssa", "restarts", *rivals.RIVALS])
    assert sorted(np.concatenate(study.held)) == list(range(100))
    for each in study.methods:
        for rows, (scores,) in zip(study.held, each.scores, strict=True):
            pair = Y[rows], each.predicted[rows, 0]
            expected = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
            assert scores[:3] == pytest.approx([score(*pair) for score in expected])
    errors = {each.key: each.scores[:, 0, 1].mean() for each in study.methods}
    assert errors["svm"] < 0.15 and max(errors["forest"], errors["boosting"]) < errors["linear"] < errors["mean"]
    table = scores_table(study)
    assert table.columns[0].text(0) in str(study.summary())
    assert study_json(study)["targets"]["y"]["best"] == min(errors, key=errors.get)
    searched = np.mean([method(study, key).work for key in ("ga", "ssa")])
    assert method(study, "restarts").work == pytest.approx(searched, rel=0.05)
    assert len(method(study, "ssa").fitness) == 8


def test_a_real_lead_is_named_and_noise_has_no_winner(make_table):
    clear = study_of(make_table(a=A, b=B, y=Y), ["svm", "linear"])
    assert (clear.summary().code, clear.methods[clear.winner()].key) == ("clear_lead", "svm")
    noise = study_of(make_table(a=A, b=B, y=NOISE), ["bp", "svm", "linear"])
    assert noise.summary().code == "no_lead"
    assert study_json(noise)["targets"]["y"]["winner"] is None


def test_methods_that_are_never_wrong_share_the_lead(make_table):
    table = make_table(a=A + 3 * np.sign(A), y=["high" if a > 0 else "low" for a in A])
    study = study_of(table, ["svm", "linear"], task="classification")
    assert (study.summary().key, study.winner()) == ("shared_lead.tie", None)


def test_related_rows_stay_together_so_that_memory_wins_nothing(make_table):
    table = make_table(a=A[:30].repeat(4), b=B[:30].repeat(4), y=NOISE[:30].repeat(4) + RANDOM.normal(0, 0.01, 120))
    study = study_of(table, ["svm"], repeats=2)
    assert len(study.held) == 10
    assert all(set(np.bincount(rows // 4)) <= {0, 4} for rows in study.held)
    assert study.summary().code == "no_lead"


def test_pinned_test_rows_change_nothing_but_their_own_scores(make_table):
    roles = replace(Roles({"a": "input", "y": "target"}), pinned_test=frozenset(range(80, 100)))
    first, second = (
        study_of(make_table(a=A, y=np.r_[Y[:80], Y[80:] + shift]), ["bp", "svm"], roles, test=None) for shift in (0, 1)
    )
    assert np.concatenate(first.held).max() < 80
    for one, other in zip(first.methods[1:], second.methods[1:], strict=True):
        assert np.array_equal(one.scores, other.scores) and np.array_equal(one.predicted, other.predicted)
        assert other.test_scores[0, 1] > 0.9 > one.test_scores[0, 1]


def test_folds_in_time_are_not_repeated_as_if_they_were_new(make_table):
    study = study_of(make_table(a=A, y=Y), ["linear"], repeats=3, split="order")
    rows = np.concatenate(study.held)
    assert len(rows) == len(set(rows))


def test_a_rare_class_is_ranked_by_auc(make_table, small_forests):
    table = make_table(a=A, b=B, y=["rare" if a + 0.2 * e > 0.8 else "usual" for a, e in zip(A, NOISE, strict=True)])
    study = study_of(table, ["linear", "forest"], task="classification")
    assert study.ranked_by == "auc" and study.rankings[0].order[-1] == 0


def test_class_scores_agree_with_scikit_learn():
    actual, outputs = RANDOM.integers(3, size=60), RANDOM.dirichlet(np.ones(3), 60)
    called = outputs.argmax(axis=1)
    f1, auc = (
        metrics.f1_score(actual, called, average="macro"),
        metrics.roc_auc_score(actual, outputs, multi_class="ovr"),
    )
    assert class_scores(actual, called, outputs) == pytest.approx([(actual == called).mean(), f1, auc])


def test_a_subsample_and_a_refusal_are_stated(make_table, monkeypatch):
    monkeypatch.setattr(rivals, "_MOST_KERNEL_WORK", 50**2)
    study = study_of(make_table(a=A, y=Y), ["bp", "svm"], hidden=(2000, 2000))
    assert [note.key for note in study.notes] == ["left_out", "study.subsample"]
    assert study.notes[1].arguments["rows"] == 50
    assert "BP" not in " ".join(map(str, account(study)))


def test_a_stopped_study_says_so_and_bad_requests_are_refused(make_table):
    table, roles = make_table(a=A, y=Y), Roles({"a": "input", "y": "target"})
    comparison = MethodComparison(table, roles, QUICK, ["bp"])
    for _ in comparison.advance():
        if comparison.result():
            comparison.stop()
    assert str(comparison.result().notes[0]) == "Only 2 of 15 folds are done."
    for methods in ([], ["grey"], ["restarts"]):
        with pytest.raises(BpdeskError):
            MethodComparison(table, roles, QUICK, methods)
    with pytest.raises(BpdeskError, match="at least 10 rows"):
        MethodComparison(table.take(np.arange(6)), roles, QUICK)


def test_a_forecast_is_compared_without_seeing_later_values():
    steps = np.arange(90.0)
    values = 50 + 0.3 * steps + 8 * np.sin(steps * np.pi / 3) + RANDOM.normal(0, 0.5, 90)

    def compared(series):
        table = Table((Column("t", "number", steps), Column("y", "number", series)))
        methods = ["bp", "linear", "smoothing", "grey", "seasonal_naive"]
        return study_of(table, methods, Roles({"t": "label", "y": "target"}), task="forecast", horizon=6, season=6)

    first, second = compared(values), compared(values + 5 * (steps > 80))
    errors = {each.key: each.scores[:, 0, 1].mean() for each in first.methods}
    assert errors["smoothing"] < errors["seasonal_naive"] < errors["last_value"]
    assert first.actual[:, 0] == pytest.approx(values[first.places.values.astype(int)])
    for one, other in zip(first.methods, second.methods, strict=True):
        assert np.array_equal(one.scores[:2], other.scores[:2]) and not np.array_equal(one.scores, other.scores)


@pytest.mark.parametrize("key", ["svm", "linear", "bp"])
def test_every_method_follows_the_decision_rule(make_table, key):
    """At a cost of 1,000 to 1 nearly every row is called the event, so the accuracy is the event's share."""
    table = make_table(a=A, b=B, y=np.where(A + NOISE > 0.6, "slide", "safe").tolist())
    roles = Roles({"a": "input", "b": "input", "y": "target"}).deciding("y", DecisionRule({"slide": 1000.0}))
    study = study_of(table, [key], roles, task="classification", hidden=0)
    assert study.ranked_by == "auc"
    assert method(study, key).scores[..., 0].mean() == pytest.approx(np.mean(A + NOISE > 0.6), abs=0.03)


def test_the_account_does_not_call_neurons_layers(make_table):
    study = study_of(make_table(a=A, y=Y), ["bp"], hidden=(3,))
    assert "Neurons in each hidden layer: 3;" in " ".join(map(str, account(study)))

"""The decision rule and the evidence for it, against known truths and scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics as sk
from sklearn.base import clone

import bpdesk
from benchmarks.decisions import gains, simulated_run
from bpdesk.charts.classes import confusion_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.classes import default_event
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.reading import read_text
from bpdesk.data.splits import Split
from bpdesk.model.predictor.decision import INVALID, Decision
from bpdesk.model.studies.sweep import Sweep
from bpdesk.model.validation.check import Check
from bpdesk.model.validation.class_curves import class_curves
from bpdesk.model.validation.deciding import with_rule
from bpdesk.model.validation.metrics import auc_with_interval, score_classes
from bpdesk.model.validation.row_sets import class_scores, row_sets
from bpdesk.model.validation.thresholds import cross_fitted_classes, fitted
from bpdesk.project.project import Project
from bpdesk.results.verdict import verdict_table

LEVELS = ("calm", "slide")
SMALL = {"task": "classification", "hidden": 2, "max_epochs": 30, "workers": 1}


def two_bells(calm, slides, seed=0):
    """Unit normals two apart, so the log odds are 2x - 2 plus those of the shares."""
    y = np.random.default_rng(seed).permutation(np.repeat([0, 1], [calm, slides]))
    return np.random.default_rng(seed + 100).normal(2.0 * y), y


@pytest.fixture
def bells(make_table, train):
    def run(calm, slides, **settings):
        x, y = two_bells(calm, slides)
        return train(make_table(x=x, state=[LEVELS[code] for code in y]), "state", **SMALL | settings)

    return run


def test_costs_pick_the_class_of_least_expected_cost():
    outputs = np.random.default_rng(0).dirichlet([1, 1, 1], 500)
    decision = Decision.of(DecisionRule({"b": 10, "c": 3}), "abc", np.array([50, 50, 50]), "softmax")
    loss = np.array([[0, 1, 1], [10, 0, 10], [3, 3, 0]])  # actual x called
    assert (decision.classes(outputs, "softmax") == (outputs @ loss).argmin(axis=1)).all()
    assert decision.event == 1


def test_the_textbooks_coding_keeps_its_invalid_answers_under_a_rule():
    outputs = np.array([[0.9, 0.05], [0.9, 0.2], [0.3, 0.05], [0.6, 0.6]])
    assert Decision().classes(outputs, "binary").tolist() == [0, 0, INVALID, INVALID]
    decision = Decision.of(DecisionRule({"slide": 9}), LEVELS, np.array([50, 50]), "binary")
    assert decision.classes(outputs, "binary").tolist() == [0, 1, INVALID, 1]


@pytest.mark.parametrize("coding", ["softmax", "binary"])
def test_a_true_share_gives_the_populations_probabilities_and_scores(bells, coding):
    balanced = bells(600, 600, class_coding=coding)
    run = with_rule(balanced, DecisionRule(true_shares={"slide": 0.05}))
    x, y = two_bells(19_000, 1000, seed=1)
    outputs = run.model.predict_raw(x[:, None])
    assert np.abs(outputs[:, 1] - expit(2 * x - 2 + np.log(1 / 19))).mean() < 0.015
    assert balanced.model.predict_raw(x[:, None])[:, 1].mean() > 0.2
    scores, commonest = class_scores(run, row_sets(run)[0])
    assert scores.accuracy == pytest.approx(np.mean(run.model.classes(outputs) == y), abs=0.015)
    assert commonest == pytest.approx(0.95)
    np.testing.assert_allclose(run.predicted, run.model.predict_raw(run.raw(np.arange(1200))))
    np.testing.assert_allclose(with_rule(run, DecisionRule()).predicted, balanced.predicted)


def test_balanced_training_gives_true_probabilities_and_still_finds_the_rare_class(bells):
    model = bells(1900, 100, class_weights="balanced").model
    x, y = two_bells(19_000, 1000, seed=1)
    outputs = model.predict_raw(x[:, None])
    assert outputs[:, 1].mean() == pytest.approx(0.05, abs=0.015)
    assert np.mean(model.classes(outputs)[y == 1]) > 0.75


def test_a_share_to_catch_is_caught_on_new_rows_and_scored_on_other_rows():
    decision = Decision(DecisionRule(event="slide", catch=0.8), event=1)
    fresh = expit(np.random.default_rng(0).normal(2, 1, 5000))
    true, stated = [], []
    for seed in range(200):
        x, y = two_bells(60, 24, seed)
        outputs = np.column_stack([expit(-x), expit(x)])
        true.append(np.mean(fresh >= fitted(decision, outputs, y).threshold))
        stated.append(cross_fitted_classes(decision, outputs, y, "softmax")[y == 1].mean())
    assert 0.8 <= np.mean(true) < 0.87
    assert np.mean(stated) == pytest.approx(np.mean(true), abs=0.04)
    # A lone event far below the rest would be caught by a threshold that had seen it.
    x[np.flatnonzero(y)[0]] = -9
    outputs, nearly_all = np.column_stack([expit(-x), expit(x)]), replace(decision, rule=DecisionRule(catch=0.99))
    assert fitted(nearly_all, outputs, y).classes(outputs, "softmax")[y == 1].all()
    assert not cross_fitted_classes(nearly_all, outputs, y, "softmax")[x == -9]


def test_test_rows_have_no_say_in_the_threshold(bells):
    run = bells(300, 100)
    spoilt = np.where((run.split == Split.TEST)[:, None], 0.5, run.predicted)
    rule = DecisionRule(event="slide", catch=0.8)
    assert with_rule(replace(run, predicted=spoilt), rule).model.decision == with_rule(run, rule).model.decision
    unsure = with_rule(run, replace(rule, catch=0.99)).verdict
    assert "it takes 99" in str(unsure.headline)


@pytest.mark.parametrize(
    "rule", [DecisionRule({"slide": 8}, true_shares={"slide": 0.1}), DecisionRule(event="slide", catch=0.9)]
)
def test_the_verdict_follows_the_rule_and_comes_back(bells, rule):
    plain = bells(200, 100)
    checked = Check(plain).finish().result()
    run = with_rule(checked, rule)
    rows = next(each for each in row_sets(run) if each.key == "cross_validation")
    scores, network = class_scores(run, rows)[0], run.verdict.targets[0].scores[0]
    assert (network.error, network.caught) == pytest.approx((1 - scores.accuracy, scores.recall[1]))
    assert f"{100 * scores.recall[1]:.1f}".removesuffix(".0") + "% of “slide”" in str(run.verdict.headline)
    assert "Logistic regression" in verdict_table(run.verdict)["Method"].levels
    assert with_rule(run, DecisionRule()).verdict is checked.verdict
    assert Check(with_rule(plain, rule)).finish().result().verdict.headline == run.verdict.headline


def test_a_rule_makes_no_signal_out_of_noise(make_table, train):
    random = np.random.default_rng(0)
    table = make_table(x=random.normal(size=200), state=random.choice(LEVELS, 200).tolist())
    run = with_rule(Check(train(table, "state", **SMALL)).finish().result(), DecisionRule({"slide": 10, "gone": 2}))
    assert run.verdict.code == "no_signal" and "gone" in str(run.verdict.headline)


def test_auto_gains_most_of_what_the_ideal_rule_does_from_sixty_events():
    run, fresh, chances = simulated_run("curved", 10, 60, 0, Settings(task="classification", effort="quick", workers=1))
    model = with_rule(run, DecisionRule({"event": 5})).model
    gain, ideal = gains(model.classes(model.predict_raw(fresh)) == 1, chances, 5)
    assert gain > 0.85 * ideal


def test_the_evidence_agrees_with_scikit_learn():
    x, y = two_bells(300, 100)
    p = expit(x.round(1) - 1)
    outputs, weights = np.column_stack([1 - p, p]), (1.2, 0.4)
    by_row, called = np.array(weights)[y], (p > 0.6).astype(int)
    scores = score_classes(y, called, 2, weights)
    assert scores.kappa == pytest.approx(sk.cohen_kappa_score(y, called, sample_weight=by_row))
    assert scores.precision[1] == pytest.approx(sk.precision_score(y, called, sample_weight=by_row))
    curves = class_curves(y, outputs, 1, Decision(DecisionRule({"slide": 5}), 1, (1, 5), row_weights=weights))
    assert curves.auc[0] == pytest.approx(sk.roc_auc_score(y, p))
    assert curves.average_precision == pytest.approx(sk.average_precision_score(y, p, sample_weight=by_row))
    assert curves.costs[curves.roc.point_at(0.6)] == pytest.approx(np.average((called != y) * (1 + 4 * y), 0, by_row))


def test_the_calibration_curve_tells_true_probabilities_from_false():
    x, y = two_bells(9000, 1000)
    inside = []
    for p in (expit(2 * x - 2 + np.log(1 / 9)), expit(2 * x - 2)):
        bins = class_curves(y, np.column_stack([1 - p, p]), 1, Decision()).calibration
        inside.append(np.mean((bins.low <= bins.predicted) & (bins.predicted <= bins.high)))
    assert inside[0] >= 0.8 and inside[1] <= 0.2


def test_the_interval_of_the_auc_covers_the_truth_and_copies_do_not_narrow_it():
    truth, covered = 0.92135, []  # Φ(2 / √2)
    for seed in range(300):
        x, y = two_bells(120, 40, seed)
        _, low, high = auc_with_interval(y, np.column_stack([-x, x]))
        covered.append(low < truth < high)
    assert 0.91 < np.mean(covered) < 0.99
    copies = np.arange(160).repeat(5)
    assert auc_with_interval(y[copies], np.column_stack([-x, x])[copies], copies)[1] == pytest.approx(low, abs=0.003)
    assert auc_with_interval(y, np.eye(2)[y]) == pytest.approx((1, 0.912, 1), abs=0.001)


@pytest.mark.parametrize(
    "parts",
    [
        {"costs": {"slid": 2}},
        {"costs": {"slide": 0}},
        {"costs": {"slide": "nan"}},
        {"costs": {"slide": 2, "SLIDE": 3}},
        {"catch": {"slide": 90}},
        {"catch": {"slide": 0.9}, "threshold": {"slide": 0.2}},
        {"true_shares": {"slide": 0.2, "calm": 0.2}},
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(parts):
    with pytest.raises(BpdeskError):
        DecisionRule().changed(LEVELS, **parts)


def test_the_classifier_takes_a_rule():
    x, y = two_bells(200, 60)
    plain = bpdesk.BPClassifier(algorithm="lm", hidden=2, max_epochs=20)
    costly = clone(plain.set_params(costs={1: 9})).fit(x[:, None], y)
    assert (costly.predict(x[:, None]) == (costly.predict_proba(x[:, None])[:, 1] >= 0.1)).all()
    assert "costs" not in bpdesk.BPRegressor().get_params()


@pytest.mark.parametrize(
    ("counts", "levels"),
    [
        ({"ok": 30, "OK": 1, "ng": 8}, {"ok", "ng"}),
        ({"y": 9, "Y": 1, "n": 30}, {"y", "n"}),
        ({"ok": 10, "OK": 9, "ng": 8}, {"ok", "ng"}),
        ({"AA": 30, "Aa": 12, "aa": 1}, {"AA", "Aa", "aa"}),
    ],
)
def test_a_stray_spelling_is_no_class(counts, levels):
    cells = [text for text, count in counts.items() for _ in range(count)]
    table = read_text("x,state\n" + "".join(f"{row * 7 % 11}.5,{cell}\n" for row, cell in enumerate(cells)))
    assert set(table["state"].levels) == levels


@pytest.mark.parametrize(
    ("counts", "event"),
    [
        ({"fail": 20, "okk": 1, "ok": 80}, "fail"),
        ({"non-slide": 50, "slide": 50}, "slide"),
        ({"a": 60, "b": 9}, "b"),
        ({"滑坡": 220, "非滑坡": 110}, "滑坡"),
        ({"Failure": 70, "Stable": 30}, "Failure"),
        ({"达标": 90, "未达标": 9}, "未达标"),
    ],
)
def test_the_default_event(counts, event):
    numbers = np.array(list(counts.values()))
    assert list(counts)[default_event(list(counts), numbers, numbers / numbers.sum())] == event


def test_scores_say_what_they_leave_out_of_a_rule(bells):
    run = with_rule(bells(60, 60), DecisionRule(event="slide", threshold=0.2, true_shares={"slide": 0.05}))
    assert "slightly optimistic" in " ".join(map(str, run.verdict.findings))
    assert "without the decision rule" in str(Sweep(run.table, run.roles, run.settings, [1]).finish().result().summary)
    scores = class_scores(run, row_sets(run)[0])[0]
    right = scores.confusion[0, 0] + scores.confusion[1, 1]
    assert f"{right} of {scores.rows} correct" in confusion_figure(run.model, scores, "").panels[0].title


def test_a_check_names_the_rare_class_that_is_missed(bells):
    run = with_rule(bells(200, 200), DecisionRule({"slide": 3}))
    x, _ = two_bells(600, 0, seed=1)
    rows = {"x": [*x, *np.linspace(-2, -1, 12)], "state": ["calm"] * 600 + ["slide"] * 12}
    check = Project("bells", run.table, run.roles, run.settings).with_run(run).check(rows)
    assert check.status == "drifted" and "misses too many of slide" in str(check.lines()[0])


def test_a_stray_class_has_no_share_in_the_auc():
    actual = np.array([0] * 10 + [1] * 10 + [2])
    outputs = np.eye(3)[np.minimum(actual, 1)] * 0.8 + [0.1, 0.1, 0]
    # Class 0 is told from all others; class 1 ties with the stray row, one of its 11 others.
    assert auc_with_interval(actual, outputs)[0] == pytest.approx((1 + 10.5 / 11) / 2)

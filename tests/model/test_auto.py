import pickle
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.auto import members
from bpdesk.model.auto.stacking import stacking_weights
from bpdesk.model.auto.training import AutoTraining
from bpdesk.model.problem import build_problem
from bpdesk.model.training import pool
from bpdesk.model.validation import folds

QUICK = {"algorithm": "auto", "effort": "quick"}


def auto(table, *targets, **settings):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
    return AutoTraining(build_problem(table, roles, Settings().changed(**QUICK | settings)))


def rmse(errors):
    return np.sqrt(np.mean(np.square(errors), axis=0))


@pytest.fixture
def ripple(make_table):
    a, b = np.random.default_rng(0).uniform(-2, 2, (2, 70))
    return make_table(a=a, b=b, y=np.sin(2 * a) + a * b)


def test_a_smooth_relation_is_learnt_from_all_the_rows_and_explained(ripple):
    run = auto(ripple, "y").finish().result()
    fresh = np.random.default_rng(1).uniform(-1.5, 1.5, (200, 2))
    assert rmse(run.model.predict_raw(fresh)[:, 0] - np.sin(2 * fresh[:, 0]) - fresh.prod(axis=1)) < 0.05
    assert (run.split == 0).all()
    assert run.verdict.code == "better"
    assert "radial basis neurons" in str(run.outcome.choices[0])
    assert sum(part.weights[0] for part in run.model.parts) == pytest.approx(1)


def test_targets_of_unlike_size_and_with_blanks_are_each_fitted(make_table):
    x = np.linspace(0, 1, 40)
    truth = np.array([0.01 + 0.004 * x**2, 3000 + 900 * np.sin(5 * x), 10 - x]).T
    patchy = np.where(np.arange(40) % 4 == 1, np.nan, truth[:, 1])
    run = auto(make_table(x=x, loss=truth[:, 0], k=patchy, drift=truth[:, 2]), "loss", "k", "drift").finish().result()
    assert (rmse(run.predicted - truth) < 0.03 * truth.std(axis=0)).all()


def test_a_few_telling_inputs_are_found_among_hundreds(make_table):
    x = np.random.default_rng(0).normal(size=(260, 150))
    y = 2 * x[:, 7] + x[:, 100] ** 2
    model = auto(make_table(**{f"x{i}": x[:60, i] for i in range(150)}, y=y[:60]), "y").finish().model()
    assert rmse(model.predict_raw(x[60:])[:, 0] - y[60:]) < 0.2 * y.std()


def test_class_probabilities_are_near_the_true_ones(make_table):
    random = np.random.default_rng(0)
    x = random.uniform(-2, 2, 500)
    chance = 1 / (1 + np.exp(2 - 1.5 * x**2))
    table = make_table(x=x, kind=np.where(random.random(500) < chance, "b", "a").tolist())
    run = auto(table, "kind", task="classification").finish().result()
    assert np.abs(run.predicted[:, 1] - chance).mean() < 0.06
    assert np.allclose(run.predicted.sum(axis=1), 1)


@pytest.mark.parametrize("rows", [2, 3, 5, 10])
def test_a_tiny_table_trains_and_is_called_too_small(make_table, rows):
    x = np.arange(float(rows))
    run = auto(make_table(x=x, fixed=x * 0, text=(["a", "", "b"] * 4)[:rows], y=2 * x + 1), "y").finish().result()
    prediction = run.model.predict(run.table)
    assert run.verdict.code == "too_few_rows"
    assert np.isfinite([prediction.outputs, prediction.low, prediction.high]).all()


def test_neither_workers_nor_column_order_change_the_model(ripple, monkeypatch):
    alone = auto(ripple, "y", workers=1).finish().result()
    raw = alone.model.predict(ripple).raw
    reordered = auto(replace(ripple, columns=ripple.columns[::-1]), "y").finish().model()
    assert np.allclose(reordered.predict_raw(raw[:, ::-1]), alone.predicted, rtol=0, atol=1e-9)
    sent = []
    submit = pool.WorkerPool._submit
    monkeypatch.setattr(pool, "_LEAST_SHARED_COST", 0)
    monkeypatch.setattr(pool.WorkerPool, "_submit", lambda self, item: sent.append(submit(self, item)) or sent[-1])
    monkeypatch.setattr(pool.multiprocessing, "parent_process", lambda: None)
    shared = auto(ripple, "y", workers=2).finish().result()
    assert sent
    assert not any(future.exception() for future in sent)
    assert np.array_equal(shared.predicted, alone.predicted)
    assert np.array_equal(shared.cross_validated, alone.cross_validated)


def test_stopping_anywhere_gives_a_model_and_carrying_on_gives_the_same_end(ripple):
    training, codes, progress = auto(ripple, "y"), set(), []
    while not progress or training.can_extend:
        training.extend()
        for step, _ in enumerate(training.advance()):
            if step == 4:
                training.stop()
        run, snapshot = training.result(), training.snapshot()
        assert np.isfinite(run.predicted).all()
        assert snapshot is None or np.isfinite(snapshot.predicted).all()
        codes.add((run.outcome.stop_reason, run.verdict.code))
        progress.append(training.progress)
    assert {("cancelled", "unchecked"), ("cancelled", "better"), ("converged", "better")} <= codes
    assert progress == sorted(progress)
    assert np.array_equal(run.predicted, auto(ripple, "y").finish().result().predicted)


def test_test_rows_touch_neither_the_model_nor_its_intervals(ripple):
    first = auto(ripple, "y", test=0.2).finish().result()
    test = first.split == 2
    spoilt = replace(ripple, columns=tuple(replace(c, values=c.values * (1 + 9 * test)) for c in ripple.columns))
    one, other = first.model.predict(ripple), auto(spoilt, "y", test=0.2).finish().result().model.predict(ripple)
    assert np.array_equal([one.outputs, one.low], [other.outputs, other.low])


def test_a_held_row_does_not_touch_its_own_prediction_through_scaling(ripple):
    first = auto(ripple, "y").finish()
    held = first.result().fold_models[0].held
    moved = replace(ripple["a"], values=ripple["a"].values + 50 * (np.arange(70) == held[0]))
    second = auto(ripple.with_column(moved), "y").finish()
    for one, other in zip(first._ensemble.members.values(), second._ensemble.members.values(), strict=True):
        assert np.allclose(one[0].held_outputs[1:], other[0].held_outputs[1:], atol=1e-6)


def test_fold_models_give_the_cross_validated_outputs(ripple):
    run = pickle.loads(pickle.dumps(auto(ripple, "y").finish().result()))
    for fold in run.fold_models:
        assert np.allclose(fold.model.predict(ripple).outputs[fold.held], run.cross_validated[fold.held])


def test_blend_weights_follow_the_inverse_variances_and_drop_the_useless():
    errors = np.random.default_rng(0).normal(size=(4, 20_000)) * [[1], [2], [30], [np.inf]]
    assert stacking_weights(errors, 20_000) == pytest.approx([0.8, 0.2, 0, 0], abs=0.02)


def test_with_a_prior_the_weights_are_those_of_a_general_solver():
    errors, prior = np.random.default_rng(0).normal(size=(3, 30)) * [[1], [1.3], [1.1]], np.array([0.5, 0.4, 0.1])
    least = (errors**2).mean(axis=1).min()
    solved = minimize(
        lambda weights: ((weights @ errors) ** 2).sum() + 20 * least * ((weights - prior) ** 2).sum(),
        prior,
        constraints=LinearConstraint(np.ones(3), 1, 1),
    )
    assert stacking_weights(errors, 30, prior) == pytest.approx(solved.x, abs=1e-4)


@pytest.mark.parametrize("task", ["regression", "classification"])
def test_how_networks_are_shared_out_does_not_change_the_model(make_table, monkeypatch, task):
    # Ties give each fold its own number of ramps, and 73 rows give the folds unequal sizes.
    a, b = np.random.default_rng(0).exponential(size=(2, 73)).round(1)
    table = make_table(a=a, b=b, y=np.sin(2 * a) + b if task == "regression" else np.sin(2 * a) > b / 2)
    runs = []
    for cost in (1e-9, 1e9):
        monkeypatch.setattr(members, "_ITEM_COST", cost)
        runs.append(auto(table, "y", task=task, workers=1).finish().result())
    assert runs[0].cross_validated == pytest.approx(runs[1].cross_validated, abs=1e-9)
    assert runs[0].predicted == pytest.approx(runs[1].predicted, abs=1e-9)


def test_a_large_table_needs_one_fold_and_still_scores_its_blend_fairly(ripple, monkeypatch):
    monkeypatch.setattr(folds, "_ENOUGH_HELD_ROWS", 10)
    run = auto(ripple, "y").finish().result()
    assert len(run.fold_models) == 1
    assert run.verdict.targets[0].scores[0].r2 > 0.98

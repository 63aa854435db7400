from dataclasses import replace

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Table
from bpdesk.model.tasks.registry import start_training, task_of
from bpdesk.project.samples import open_sample
from bpdesk.results.tables import rows_table, weights_table


@pytest.fixture
def table(make_table):
    a, b = np.random.default_rng(0).uniform(0, 1, (2, 120))
    supplier = np.array(list("ABC") * 40)
    return make_table(b=b, supplier=supplier.tolist(), a=a, y=np.sin(3 * a) + b + (supplier == "B"), z=a * b)


def metrics(run):
    return task_of(run.settings).metrics(run)


def test_targets_of_very_different_size_are_each_fitted_in_their_own_units(make_table, train):
    x = np.linspace(0, 1, 60)
    run = train(
        make_table(x=x, tiny=0.01 + 0.001 * x**2, huge=3000 - 500 * x, mid=10 + np.sin(3 * x)), "tiny", "huge", "mid"
    )
    assert all(scores["test"]["r2"] > 0.999 for scores in metrics(run).values())


def test_test_rows_touch_nothing(table, train):
    first = train(table, "y", "z", hidden=4)
    changed = table
    for name in ("a", "y"):
        values = np.where(first.split == Split.TEST, 1e4 + table[name].values, table[name].values)
        changed = changed.with_column(replace(table[name], values=values))
    second = train(changed, "y", "z", hidden=4)
    assert np.array_equal(first.split, second.split)
    assert np.array_equal(first.model.predict(table).table().columns[4].values, second.model.predict(table)["y_low"])
    assert np.array_equal(first.predicted, second.model.predict(table).outputs)


def test_column_order_and_letter_case_do_not_change_the_model(table, train):
    shuffled = Table(tuple(replace(column, name=column.name.upper()) for column in reversed(table.columns)))
    first, second = train(table, "y", "z", hidden=4), train(shuffled, "Y", "Z", hidden=4)
    assert second.model.predict(table)["y_predicted"] == pytest.approx(first.predicted[:, 0], abs=1e-12)
    assert train(table, "y", "z", hidden=4, seed=1).outcome.sse != first.outcome.sse


def test_new_rows_are_matched_by_name_and_strange_cells_are_named(table, train, make_table):
    model = train(table, "y", "z", hidden=4).model
    prediction = model.predict(
        make_table(A=["0.5", "<0.01", "0.5"], extra=[1, 2, 3], Supplier=["b", "A", "D"], B=[0.5] * 3)
    )
    assert prediction["y_predicted"][0] == pytest.approx(np.sin(1.5) + 1.5, abs=0.05)
    assert prediction.extrapolation.tolist() == [False, True, True]
    said = " ".join(map(str, prediction.notes))
    assert "“D” at row 3" in said
    assert "“<0.01” at row 2" in said
    with pytest.raises(BpdeskError, match="lacks: supplier"):
        model.predict(make_table(a=[1], b=[1]))


def test_rows_without_targets_are_predicted_and_half_answered_rows_still_train(table, train):
    for name, blank in (("y", slice(0, 3)), ("z", slice(0, 40))):
        table[name].values[blank] = np.nan
    run = train(table, "y", "z", hidden=5)
    assert (run.split == Split.UNUSED).tolist() == [True] * 3 + [False] * 117
    assert run.predicted[:40, 1] == pytest.approx((table["a"].values * table["b"].values)[:40], abs=0.1)


def test_pinned_and_excluded_rows_go_where_they_were_put(table, train):
    columns = dict.fromkeys(table.names, "input") | {"y": "target"}
    roles = Roles(
        columns, excluded=frozenset({0}), pinned_training=frozenset(range(1, 60)), pinned_test=frozenset({99})
    )
    split = train(table, roles=roles, max_epochs=1).split
    assert split[:60].tolist() == [Split.UNUSED] + [Split.TRAINING] * 59
    assert np.flatnonzero(split == Split.TEST).tolist() == [99]


@pytest.mark.parametrize(
    ("columns", "task", "cause"),
    [
        ({"x": [1, 2, 3], "y": [5, 5, 5]}, "regression", "constant"),
        ({"x": [1, 2, 3], "y": list("aaa")}, "classification", "only one class"),
        ({"x": [1, 2, 3], "y": list("abc")}, "regression", "does not hold numbers"),
        ({"x": [1], "y": [1]}, "regression", "at least 2 rows"),
        ({"x": [np.nan] * 3, "y": [1, 2, 3]}, "regression", "no value"),
        ({"y": [1, 2, 3]}, "regression", "No column is an input"),
    ],
)
def test_a_hopeless_table_is_refused_with_its_cause(make_table, train, columns, task, cause):
    with pytest.raises(BpdeskError, match=cause):
        train(make_table(**columns), "y", task=task)


@pytest.mark.parametrize("rows", [2, 5, 10])
def test_a_tiny_table_with_a_constant_input_trains(make_table, train, rows):
    run = train(make_table(x=np.arange(rows), same=[7] * rows, y=2 * np.arange(rows)), "y", hidden=0)
    assert run.predicted[:, 0] == pytest.approx(2 * np.arange(rows), abs=1e-3)
    assert "same" in " ".join(map(str, run.notes))


def test_a_rate_of_ten_diverges_and_says_what_to_do(table, train):
    run = train(table, "y", algorithm="gd", learning_rate=10)
    assert run.outcome.stop_reason == "diverged"
    assert "lower learning rate" in str(run.outcome.explanation)
    assert np.isfinite(run.predicted).all()
    assert np.isfinite(run.history.training).all()


def test_noisy_rows_stop_by_validation_with_the_best_epoch_restored(make_table, train):
    x = np.linspace(0, 6, 40)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.3, 40)
    run = train(make_table(x=x, y=y), "y", goal=1e-4, scaling="minmax")
    assert run.outcome.stop_reason == "validation"
    assert run.outcome.best_epoch == run.history.validation.argmin() == run.outcome.epochs - 6
    half_range = np.ptp(y[run.rows(Split.TRAINING)]) / 2
    assert (metrics(run)["y"]["validation"]["rmse"] / half_range) ** 2 == pytest.approx(run.history.validation.min())


def test_logsig_outputs_can_reach_their_targets(make_table, train):
    x = np.linspace(-1, 1, 50)
    assert metrics(train(make_table(x=x, y=x), "y", output_activation="logsig"))["y"]["training"]["r2"] > 0.99


def test_the_tables_of_weights_and_rows_agree_with_a_hand_calculation(make_table, train):
    # y = 2x + 1 is the identity once both are scaled to [0, 1].
    run = train(make_table(x=[0, 1, 2, 4], y=[1, 3, 5, 9]), "y", hidden=0, scaling="minmax01", validation=0, test=0)
    weights = weights_table(run)
    assert [weights["From"].text(row) for row in range(2)] == ["x", "(threshold)"]
    assert weights["Weight"].values == pytest.approx([1, 0], abs=1e-5)
    assert rows_table(run)["y: predicted"].values == pytest.approx([1, 3, 5, 9], abs=1e-4)


def test_highway_misses_its_goal_with_its_own_settings_and_meets_it_by_memorising():
    sample = open_sample("highway")
    outcome = start_training(sample.table, sample.roles, sample.settings).finish().outcome()
    assert (outcome.epochs, outcome.stop_reason) == (60000, "max_epochs")
    assert 0.02 < outcome.sse < 0.047
    settings = sample.settings.changed(algorithm="lm", activation="tanh", target_noise=0)
    memorised = start_training(sample.table, sample.roles, settings).finish().outcome()
    assert memorised.stop_reason == "goal"
    assert memorised.sse < 0.00065


def test_the_cross_validated_baseline_is_each_folds_own_mean(table, train):
    run = train(table, "z", "y", algorithm="auto", effort="quick")
    for index, name in enumerate(run.model.output_names):
        y = run.answers[:, index]
        errors = np.concatenate([y[fold.held] - np.delete(y, fold.held).mean() for fold in run.fold_models])
        assert metrics(run)[name]["cross_validation"]["baseline_rmse"] == pytest.approx(np.sqrt(np.mean(errors**2)))


def test_the_verdict_is_never_good_while_a_mark_for_missing_is_taken_as_a_number(make_table, train):
    x = np.random.default_rng(0).uniform(1, 5, 120).round(2)
    y = np.sin(2 * x) + 2
    x[::10] = y[::10] = -200
    verdict = train(make_table(x=x, y=y), "y", algorithm="auto", effort="quick").verdict
    assert verdict.tone in ("warning", "danger")
    assert str(verdict.headline).startswith("-200")


def test_an_unchecked_verdict_names_the_inputs_that_give_the_target_away(make_table, train):
    first, second, other = np.random.default_rng(0).uniform(100, 900, (3, 60)).round()
    verdict = train(
        make_table(first=first, second=second, other=other, total=first + second), "total", hidden=2
    ).verdict
    assert verdict.code == "unchecked"
    assert [name in str(verdict.caveats[0]) for name in ("first", "second", "other")] == [True, True, False]

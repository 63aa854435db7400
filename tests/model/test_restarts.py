import numpy as np

from bpdesk.data.splits import Split


def wavy(make_table):
    x = np.linspace(0, 12, 80)
    return make_table(x=x, y=np.sin(x) + 3)


def validation_error(run):
    rows = run.rows(Split.VALIDATION)
    return np.mean((run.predicted[rows] - run.answers[rows]) ** 2)


def test_the_best_restart_is_kept(make_table, train):
    one, many = (train(wavy(make_table), "y", hidden=3, max_epochs=8, restarts=count) for count in (1, 8))
    assert many.model.parts[0].stack.networks == 1
    assert validation_error(many) < validation_error(one)


def test_restarts_can_be_averaged(make_table, train):
    run = train(wavy(make_table), "y", hidden=3, max_epochs=8, restarts=4, restart_use="average")
    assert len(np.unique(run.model.parts[0].stack.weights, axis=0)) == 4


def test_balanced_weights_give_a_rare_class_an_even_chance(make_table, train):
    table = make_table(x=[0, 1] * 50, kind=["rare"] * 10 + ["common"] * 90)
    settings = {"task": "classification", "algorithm": "lbfgs", "validation": 0, "test": 0}
    assert np.allclose(train(table, "kind", **settings).predicted, [0.9, 0.1], atol=0.01)
    balanced = train(table, "kind", class_weights="balanced", **settings)
    assert np.allclose(balanced.model.undecided.predict_raw(np.array([[0.0], [1.0]])), 0.5, atol=0.01)
    assert np.allclose(balanced.predicted, [0.9, 0.1], atol=0.01)  # Users are given the true probabilities.

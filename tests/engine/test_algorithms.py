"""Every algorithm learns, and takes the steps that its paper or a peer takes."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import least_squares

from bpdesk.core.settings import Settings
from bpdesk.core.settings.algorithm import MATLAB_NAMES
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.probe import error_and_gradient
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.starts import draw_weights

EFFORT = {
    "online": {"max_epochs": 100, "learning_rate": 0.05},
    "gd": {"max_epochs": 1500, "learning_rate": 0.1},
    "gdm": {"max_epochs": 1500, "learning_rate": 0.1},
    "lm": {"max_epochs": 30},
    "br": {"max_epochs": 30},
}


def mean_error(stack, rows):
    """The mean squared error, and its gradient."""
    error, gradient = error_and_gradient(stack, rows, Settings())
    return error[0] * 2 / rows.targets.size, gradient[0] * 2 / rows.targets.size


@pytest.mark.parametrize("hidden", [(6,), (5, 4, 4)])
@pytest.mark.parametrize("last", ["linear", "softmax", "logsig"])
def test_every_algorithm_learns(algorithm, hidden, last, make_fit, make_rows):
    rows, fresh = (make_rows(count, seed, last != "linear") for seed, count in enumerate((150, 300)))
    effort = EFFORT.get(algorithm, {"max_epochs": 200})
    if last == "logsig" and "learning_rate" in effort:
        effort = effort | {"learning_rate": effort["learning_rate"] * 8}
    outputs = make_fit(algorithm, rows, hidden, last=last, **effort).run().stack().predict_mean(fresh.inputs)
    if last == "linear":
        assert np.mean((outputs - fresh.targets) ** 2) < 0.05 * fresh.targets.var()
    else:
        assert np.mean(outputs.argmax(axis=1) == fresh.targets.argmax(axis=1)) > 0.85


@pytest.mark.parametrize("name", ["scg", "lbfgs", "lm", "gdx", "rprop", "gdm"])
def test_no_hidden_layer_with_decay_is_ridge_regression(name, make_fit, make_rows):
    rows = make_rows(50)
    design = np.column_stack([rows.inputs, np.ones(50)])
    expected = np.linalg.solve(design.T @ design + np.diag([5, 5, 0]), design.T @ rows.targets[:, 0])
    fit = make_fit(name, rows, (), weight_decay=0.1, learning_rate=0.1, max_epochs=400).run()
    assert fit.stack().weights[0] == pytest.approx(expected, abs=0.02 if name == "gdx" else 1e-5)
    assert fit.stop_reasons == ["converged" if name in ("scg", "lbfgs", "lm") else "max_epochs"]


def test_scg_ends_a_quadratic_in_as_many_steps_as_weights(make_fit, make_rows):
    rows = make_rows(50)
    expected = np.linalg.lstsq(np.column_stack([rows.inputs, np.ones(50)]), rows.targets[:, 0])[0]
    assert make_fit("scg", rows, (), max_epochs=3).run().stack().weights[0] == pytest.approx(expected, abs=1e-5)


def test_lm_finds_the_minimum_that_scipy_finds(make_fit, make_rows):
    rows = make_rows(80, noise=0.05)
    fit = make_fit("lm", rows, (1,))
    start = fit.stack()

    def residuals(weights):
        return (replace(start, weights=weights[None]).predict_mean(rows.inputs) - rows.targets).ravel()

    assert fit.run().sse[0] == pytest.approx(2 * least_squares(residuals, start.weights[0], method="lm").cost)


@pytest.mark.parametrize("name", ["gda", "gdx"])
def test_adaptive_rate_follows_its_rule(name, make_fit, make_rows):
    rows, momentum = make_rows(30), 0.9 if name == "gdx" else 0
    fit = make_fit(name, rows, learning_rate=0.8, max_epochs=60)
    stack, change, rates = fit.stack(), 0, [0.8]
    for _ in range(60):
        error, gradient = mean_error(stack, rows)
        change = momentum * change - rates[-1] * (1 - momentum) * gradient
        moved = replace(stack, weights=stack.weights + change)
        ratio = mean_error(moved, rows)[0] / error
        stack, change = (stack, 0) if ratio > 1.04 else (moved, change)
        rates.append(rates[-1] * (0.7 if ratio > 1.04 else 1.05 if ratio < 1 else 1))
    assert min(np.diff(rates)) < 0 < max(np.diff(rates))
    assert fit.run().history().state["rate"] == pytest.approx(rates)
    assert fit.stack().weights == pytest.approx(stack.weights)
    assert fit.history().state["gradient"][-1] == pytest.approx(np.linalg.norm(mean_error(stack, rows)[1]))


@pytest.mark.parametrize("name", ["gd", "gdm", "rprop", "adam", "lbfgs"])
def test_steps_match_pytorch(name, make_fit):
    """The values come from record_pytorch.py."""
    record = json.loads(Path(__file__).with_name("pytorch_steps.json").read_text(encoding="utf-8"))
    job = Job(Rows(np.array(record["inputs"]), np.array(record["targets"])), start=np.array(record["start"]))
    case = record["cases"][name]
    weights = make_fit(name, [job], **case["settings"]).run().stack().weights[0]
    assert weights == pytest.approx(case["weights"], abs=1e-5 if name == "adam" else 1e-9)


@pytest.mark.parametrize(("schedule", "quarter"), [("constant", 1), ("linear", 0.75), ("cosine", 0.8536)])
def test_adams_rate_follows_its_schedule(schedule, quarter, make_fit, make_rows):
    fit = make_fit("adam", make_rows(20), learning_rate=0.1, rate_schedule=schedule, max_epochs=8).run()
    assert fit.history().state["rate"][3] == pytest.approx(0.1 * quarter, rel=1e-4)


@pytest.mark.parametrize("count", [30, 100])
def test_br_does_not_memorise_noise_as_lm_does(count, make_fit, make_rows):
    rows, truth = make_rows(count, noise=0.1), make_rows(500, seed=1)
    lm, br = (make_fit(name, rows, (15,), max_epochs=150).run() for name in ("lm", "br"))
    errors = [np.std(fit.stack().predict_mean(truth.inputs) - truth.targets) for fit in (lm, br)]
    assert errors[1] < min(0.15, errors[0] / 2)
    assert 3 < br.history().state["effective_parameters"][-1] < 25


def test_one_wrong_measurement_does_not_bend_a_huber_fit(algorithm, make_fit):
    x = np.linspace(-1, 1, 21)[:, None]
    y = 0.5 * x
    y[-1] = -5
    settings = {"learning_rate": 0.05, "max_epochs": 600 if algorithm.startswith("gd") else 150}
    plain, huber = (make_fit(algorithm, Rows(x, y), (), loss=loss, **settings).run() for loss in ("squared", "huber"))
    assert abs(huber.stack().weights[0, 0] - 0.5) < 0.05
    assert abs(plain.stack().weights[0, 0] - 0.5) > 0.25
    assert huber.history().measure == "huber"


def test_row_weights_set_the_class_shares_that_are_learnt(algorithm, make_fit):
    rows = Rows(np.zeros((40, 1)), np.eye(2)[[0] * 36 + [1] * 4], np.repeat([40 / 72, 40 / 8], [36, 4]))
    fit = make_fit(algorithm, rows, (), last="softmax", learning_rate=0.005, max_epochs=100).run()
    assert fit.stack().predict_mean(np.zeros((1, 1)))[0] == pytest.approx([0.5, 0.5], abs=0.08)


def test_self_adjusting_steepness_gets_saturated_neurons_off_a_plateau(make_fit):
    xor = Rows(np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([[0.0], [1], [1], [0]]))
    jobs = [Job(xor, stream=(0, member)) for member in range(20)]
    settings = {"init": "uniform", "init_low": -20, "init_high": 20, "learning_rate": 2, "max_epochs": 3000}
    fixed, adapting = (
        make_fit("gd", jobs, (4,), "logsig", "logsig", goal=0.01, adapt_steepness=adapts, **settings).run()
        for adapts in (False, True)
    )
    assert adapting.stop_reasons.count("goal") >= fixed.stop_reasons.count("goal") + 6
    solved = [adapting.history(n).state["steepness"] for n in range(20) if adapting.stop_reasons[n] == "goal"]
    assert any(steepness.max() > 1 and steepness[-1] == 1 for steepness in solved)


@pytest.mark.parametrize("init", ["ga", "pso", "gwo", "woa", "ssa"])
def test_a_search_improves_the_start_from_training_rows_alone(init, make_fit, make_rows):
    rows = make_rows(60)
    first, second = (
        make_fit("gd", [Job(rows, make_rows(20, seed))], init=init, max_epochs=1).run().history() for seed in (1, 2)
    )
    assert len(first.fitness_best) == len(first.fitness_mean) == 50
    assert (np.diff(first.fitness_best) <= 0).all() and (first.fitness_mean >= first.fitness_best).all()
    assert first.training[0] == pytest.approx(first.fitness_best[-1])
    assert first.fitness_best[-1] < first.fitness_best[0] / 3
    assert first.fitness_mean.tolist() == second.fitness_mean.tolist()


def test_a_swarm_with_no_pull_stands_still(make_fit, make_rows):
    history = make_fit("gd", [Job(make_rows(60))], init="pso", cognitive=0, social=0, max_epochs=1).run().history()
    assert np.ptp(history.fitness_mean) == 0


def test_starting_weights_follow_their_rules():
    architecture = Architecture((2, 9, 3), ("tanh", "linear"))

    def layers(**settings):
        weights = draw_weights(architecture, Settings(**settings), np.random.default_rng(0))
        return [layer[0] for layer in Stack(architecture, weights[None], np.ones(1)).layers()]

    hidden = layers(init="nguyen-widrow")[0]
    assert np.linalg.norm(hidden[:-1], axis=0) == pytest.approx([0.7 * 3] * 9)
    assert np.abs(hidden[-1]) == pytest.approx(np.abs(np.linspace(-2.1, 2.1, 9)))
    output = layers(init="glorot")[1]
    assert 0.6 < np.abs(output).max() < np.sqrt(6 / 12) and not output[-1].any()
    uniform = np.concatenate(layers(init="uniform", init_low=-0.1, init_high=0.4), axis=None)
    assert -0.1 <= uniform.min() < 0 and 0.3 < uniform.max() < 0.4


def test_matlab_names_are_accepted():
    assert [Settings().changed(algorithm=name).algorithm for name in ("trainrp", "TrainBR")] == ["rprop", "br"]
    assert all(Settings().changed(algorithm=name).algorithm == ours for name, ours in MATLAB_NAMES.items())

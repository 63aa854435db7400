import numpy as np
import pytest
from scipy.optimize import lsq_linear

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import finish
from bpdesk.engine.maxout import unpaired
from bpdesk.engine.monotone import Sign, weight_bounds
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.objective import Objective
from bpdesk.engine.rows import Job, Rows, StackedRows

RISING_IN_FIRST = np.array([[Sign.RISING], [Sign.FREE]])


def assert_obeys(stack, signs):
    """By differences between random cases, near the data and far from it."""
    random = np.random.default_rng(0)
    scale = 10 ** random.uniform(-1, 3, (300, 1))
    cases = random.normal(size=(300, len(signs))) * scale
    before = stack.predict(cases)
    for source, output in np.argwhere(signs):
        moved = cases.copy()
        moved[:, source] += random.random(300) * scale[:, 0]
        change = (stack.predict(moved) - before)[..., output]
        sign = signs[source, output]
        assert (change == 0).all() if sign == Sign.UNUSED else (sign * change >= -1e-9).all()


@pytest.mark.parametrize("activation", ["tanh", "logsig", "relu", "squareplus", "linear"])
@pytest.mark.parametrize("hidden", [(), (1,), (7,), (9, 2), (8, 8, 8)])
def test_any_weights_within_the_bounds_obey_any_signs(activation, hidden):
    random = np.random.default_rng(1)
    architecture = Architecture((4, *hidden, 3), (*[activation] * len(hidden), "linear"))
    for _ in range(5):
        signs = random.choice(list(Sign), (4, 3), p=[0.55, 0.2, 0.15, 0.1])
        weights = weight_bounds(architecture, signs).reflected(random.normal(size=(4, architecture.weight_count)))
        assert_obeys(Stack(architecture, weights, np.ones(4)), signs)


@pytest.mark.parametrize("hidden", [(12,), (8, 4)])
def test_maxout_networks_obey_and_are_the_same_function_unpaired(hidden):
    random = np.random.default_rng(1)
    architecture = Architecture((4, *hidden, 2), (*["maxout"] * len(hidden), "linear"))
    for _ in range(10):
        signs = random.choice(list(Sign), (4, 2), p=[0.55, 0.2, 0.15, 0.1])
        weights = weight_bounds(architecture, signs).reflected(random.normal(size=(4, architecture.weight_count)))
        stack, cases = Stack(architecture, weights, np.ones(4)), random.normal(0, 3, (50, 4))
        assert_obeys(stack, signs)
        assert set(unpaired(stack).architecture.activations) == {"squareplus", "linear"}
        np.testing.assert_allclose(unpaired(stack).predict(cases), stack.predict(cases), atol=1e-12)


def test_the_gradient_of_maxout_pairs_is_that_of_differences():
    random = np.random.default_rng(0)
    architecture = Architecture((3, 4, 2, 1), ("maxout", "maxout", "linear"))
    stack = Stack(architecture, random.normal(size=(1, architecture.weight_count)), np.ones(1))
    x, y = random.normal(size=(9, 3)), random.normal(size=(9, 1))
    objective = Objective(stack, StackedRows([Rows(x, y)], float), Settings())
    finish(objective.evaluate())
    nudges = 1e-6 * np.eye(architecture.weight_count)
    nudged = (Stack(architecture, stack.weights + each, np.ones(len(nudges))) for each in (nudges, -nudges))
    above, below = (((each.predict(x) - y) ** 2).sum(axis=(1, 2)) / 2 for each in nudged)
    np.testing.assert_allclose(objective.gradient[0], (above - below) / 2e-6, atol=1e-6)


def test_without_signs_there_are_no_bounds():
    assert weight_bounds(Architecture((2, 3, 1), ("tanh", "linear")), np.zeros((2, 1), int)) is None


@pytest.mark.parametrize("settings", [{}, {"init": "ga"}, {"init": "pso"}, {"adapt_steepness": True}], ids=str)
def test_every_algorithm_obeys_at_every_pause_though_the_data_do_not(algorithm, settings, make_fit):
    x = np.random.default_rng(0).uniform(-1, 1, (25, 2))
    job = Job(Rows(x, np.cos(3 * x[:, :1]) - x[:, :1] + x[:, 1:]), signs=RISING_IN_FIRST)
    fit = make_fit(algorithm, [job], max_epochs=22, population=6, generations=3, **settings)
    assert_obeys(fit.stack(), job.signs)
    for _ in fit.advance():
        assert_obeys(fit.live_stack(), job.signs)
    assert_obeys(fit.stack(), job.signs)


@pytest.mark.parametrize("algorithm", ["gdx", "rprop", "scg", "lbfgs", "lm"])
@pytest.mark.parametrize("rows", [6, 40], ids=["fewer rows than weights", "more"])
def test_a_linear_network_reaches_the_bounded_least_squares(algorithm, rows, make_fit):
    random = np.random.default_rng(2)
    x = random.normal(size=(rows, 6)) + 0.5 * random.normal(size=(rows, 1))
    y = x @ [-2, 1, -1, 0.5, -1, -0.5] + random.normal(size=rows)
    signs = np.array([[1], [1], [1], [-1], [1], [1]])
    low, high = np.append(np.where(signs > 0, 0, -np.inf), -np.inf), np.append(np.where(signs < 0, 0, np.inf), np.inf)
    best = lsq_linear(np.column_stack([x, np.ones(rows)]), y, (low, high), "bvls")
    fit = make_fit(algorithm, [Job(Rows(x, y[:, None]), signs=signs)], hidden=(), max_epochs=400).run()
    assert best.active_mask.any()
    # gdx accepts rises of 4%, so it leaves the minimum again, and rounding decides where its last epoch finds it.
    reached = fit.history().training.min() * rows if algorithm == "gdx" else fit.sse[0]
    assert reached == pytest.approx(2 * best.cost, rel=1e-5)


@pytest.mark.parametrize(("hidden", "curve"), [((8,), lambda x: -np.exp(-x)), ((8, 8), lambda x: np.tanh(4 * x))])
def test_relu_networks_learn_curves_that_are_not_convex(hidden, curve, make_fit):
    x = np.linspace(-1, 1, 60)[:, None]
    jobs = [Job(Rows(x, curve(x)), stream=(0, start), signs=np.array([[1]])) for start in range(3)]
    assert make_fit("lm", jobs, hidden=hidden, activation="relu", max_epochs=40).run().sse.min() / 60 < 1e-3


def test_a_network_is_the_same_whichever_others_share_its_fit(make_fit, make_rows):
    rows = make_rows(30)
    jobs = [Job(rows, signs=signs) for signs in (RISING_IN_FIRST, None, -RISING_IN_FIRST)]
    together = make_fit("rprop", jobs, max_epochs=20).run().stack().weights
    alone = [make_fit("rprop", [job], max_epochs=20).run().stack().weights[0] for job in jobs]
    np.testing.assert_allclose(together, alone, atol=1e-12)

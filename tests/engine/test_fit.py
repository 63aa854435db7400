"""Stopping, pausing, continuing and history."""

import sys
import tracemalloc

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from bpdesk.core.errors import BpdeskError
from bpdesk.engine.fit import slice_seconds
from bpdesk.engine.history import Log
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.threads import computing


@pytest.fixture
def eager():
    """A fit yields at every place where it can."""
    token = slice_seconds.set(-1)
    yield
    slice_seconds.reset(token)


def assert_finite(fit):
    history = fit.history()
    curves = [history.training, history.validation, history.fitness_mean, *history.state.values()]
    assert all(np.isfinite(values).all() for values in [*curves, fit.sse, fit.stack().weights])
    assert all(len(values) == len(history.epochs) for values in [history.training, *history.state.values()])


@pytest.mark.parametrize("init", ["glorot", "pso"])
def test_stopping_anywhere_changes_nothing(algorithm, init, make_fit, make_rows, eager):
    jobs = [Job(make_rows(count), make_rows(20, 1), (count, 0)) for count in (40, 33)]
    settings = {"max_epochs": 12, "init": init, "generations": 3, "adapt_steepness": True, "weight_decay": 1e-4}
    straight, fit = make_fit(algorithm, jobs, **settings).run(), make_fit(algorithm, jobs, **settings)
    turns = 0
    while None in fit.stop_reasons:
        next(fit.advance())
        turns += 1
        if turns % 3 == 0 and None in fit.stop_reasons:
            fit.cancel()
            assert "cancelled" in fit.stop_reasons and not list(fit.advance())
            assert_finite(fit)
            fit.extend()
    assert fit.stack().weights.tolist() == straight.stack().weights.tolist()
    assert fit.history(1).validation.tolist() == straight.history(1).validation.tolist()
    assert (fit.stop_reasons, fit.progress) == (straight.stop_reasons, 1)


def test_slow_motion_shows_every_epoch_and_changes_nothing(algorithm, make_fit, make_rows, request):
    def twice():
        fit = make_fit(algorithm, make_rows(40), goal=0.1, max_epochs=200)
        seen = {int(fit.epochs[0]) for _ in fit.advance()}
        fit.extend()
        return seen, fit.run().stack().weights.tolist()

    usual = twice()
    request.getfixturevalue("eager")
    seen, weights = twice()
    assert weights == usual[1] and seen == set(range(max(seen) + 1))


def test_a_long_epoch_can_be_paused_inside(algorithm, make_fit, make_rows, eager):
    fit = make_fit(algorithm, make_rows(30_000), (20,))
    steps = fit.advance()
    while not len(fit.history().epochs):
        next(steps)
    for _ in range(5):
        next(steps)
    assert fit.epochs.tolist() == [0]


def test_the_seed_and_stream_decide_the_result(algorithm, make_fit, make_rows):
    def weights(seed, member):
        fit = make_fit(algorithm, [Job(make_rows(40), stream=(0, member))], seed=seed, max_epochs=2)
        return fit.run().stack().weights.tolist()

    assert weights(1, 0) == weights(1, 0) not in (weights(2, 0), weights(1, 1))


@pytest.mark.parametrize(("measure", "goal"), [("sse", 2.0), ("mse", 0.05), ("rms", 0.05**0.5)])
def test_training_ends_at_the_first_epoch_under_the_goal(algorithm, measure, goal, make_fit, make_rows):
    fit = make_fit(algorithm, make_rows(40), goal=goal, goal_measure=measure).run()
    history = fit.history()
    assert fit.stop_reasons == ["goal"] and fit.sse[0] < 2
    assert history.training[-1] < history.goal == goal <= history.training[:-1].min()
    assert history.training[-1] / goal == pytest.approx((fit.sse[0] / 2) ** (0.5 if measure == "rms" else 1), rel=1e-4)


def test_the_goal_is_on_squared_errors_even_with_softmax(make_fit, make_rows):
    fit = make_fit("scg", make_rows(40, classes=True), last="softmax", goal=1, goal_measure="sse").run()
    assert (fit.stop_reasons, fit.history().measure, fit.history().goal) == (["goal"], "cross_entropy", 0)
    assert 0.3 < fit.sse[0] < 1


def test_validation_stops_training_and_restores_the_best_weights(make_fit, make_rows):
    held = make_rows(15, 1, noise=0.2)
    fit = make_fit("lm", [Job(make_rows(40, noise=0.2), held)], (12,), goal=1e-4).run()
    history = fit.history()
    assert fit.stop_reasons == ["validation"]
    assert history.best_epoch == fit.best_epochs[0] == history.validation.argmin() == fit.epochs[0] - 6
    kept, last = (np.mean((s.predict_mean(held.inputs) - held.targets) ** 2) for s in (fit.stack(), fit.live_stack()))
    assert [kept, kept, last] == pytest.approx([fit.validation_errors[0], *history.validation[[-7, -1]]])
    fit.extend()
    assert fit.run().epochs[0] >= history.epochs[-1] + 6


@pytest.mark.parametrize("name", ["online", "gd", "gdm", "adam"])
@pytest.mark.parametrize("rate", [1e4, 1e300])
def test_divergence_is_caught_and_good_weights_are_kept(name, rate, make_fit, make_rows):
    fit = make_fit(name, make_rows(40), learning_rate=rate)
    start = fit.sse[0]
    for _ in range(2):
        assert fit.run().stop_reasons == ["diverged"] and fit.sse[0] <= start
        assert_finite(fit)
        fit.extend()


@pytest.mark.parametrize("name", ["online", "gdx", "rprop", "scg", "lbfgs", "lm", "br"])
def test_continuing_past_the_limit_equals_one_longer_run(name, make_fit, make_rows):
    fit = make_fit(name, make_rows(40), max_epochs=7).run()
    fit.extend()
    assert (fit.progress, fit.epoch_limit) == (0, 14)
    longer = make_fit(name, make_rows(40), max_epochs=14).run()
    assert fit.run().history().training.tolist() == longer.history().training.tolist()


@pytest.mark.parametrize("name", ["gdx", "lm", "br", "lbfgs"])
def test_an_unknown_target_counts_for_nothing(name, make_fit, make_rows):
    rows = make_rows(40)
    rows.targets[30:] = np.nan
    blanked, cut = (make_fit(name, part, max_epochs=8).run() for part in (rows, rows.select(np.arange(30))))
    assert blanked.history().training == pytest.approx(cut.history().training)
    assert blanked.sse == pytest.approx(cut.sse)


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("targets", [[[0.0], [0.0]], [[-1.0], [1.0]]])
@pytest.mark.parametrize("inputs", [[[0.0], [0.0]], [[-1.0], [1e6]]])
def test_degenerate_tables_end_cleanly(algorithm, activation, targets, inputs, make_fit):
    assert_finite(make_fit(algorithm, Rows(np.array(inputs), np.array(targets)), (3,), activation, max_epochs=60).run())


def test_a_long_history_is_subsampled_but_keeps_its_extremes():
    readings, log = np.random.default_rng(0).random((200_000, 3)), Log(3)
    for part in np.split(readings, 800):
        log.add(part)
    epochs, kept = log.read()
    assert len(epochs) <= 8192 and np.array_equal(kept, readings[epochs]) and np.diff(epochs).max() < 500
    assert {0, 199_999, readings[:, 0].argmin(), readings[:, 0].argmax(), readings[:, 1].argmin()} <= set(epochs)


@pytest.mark.parametrize("name", ["gd", "lm", "online"])
def test_a_table_read_in_place_trains_as_a_copied_one(name, make_fit, make_rows, monkeypatch):
    copied = make_fit(name, make_rows(40), max_epochs=3).run()
    monkeypatch.setattr("bpdesk.engine.rows._MOST_COPIED", 0)
    assert make_fit(name, make_rows(40), max_epochs=3).run().sse == copied.sse


def test_lm_memory_does_not_grow_with_rows_times_weights(make_fit, make_rows):
    rows = make_rows(40_000)
    fit = make_fit("lm", rows, (25,), max_epochs=1)
    tracemalloc.start()
    fit.run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(rows) * fit.architecture.weight_count / 6


@pytest.mark.parametrize(
    ("name", "options", "text"),
    [
        ("lm", {"hidden": (100, 100)}, "Use scg or adam"),
        ("br", {"hidden": (100, 100)}, "Use scg or adam"),
        ("adam", {"hidden": (5000, 5000)}, "the limit is 2000000"),
        ("gd", {"hidden": (500, 500), "init": "ga", "population": 1000}, "in all"),
        ("gd", {"init": "uniform", "init_low": 1}, "init_low"),
    ],
)
def test_an_impossible_request_is_refused_at_once(name, options, text, make_fit, make_rows):
    with pytest.raises(BpdeskError, match=text):
        make_fit(name, make_rows(20_000), **options)


@pytest.mark.skipif(sys.platform == "darwin", reason="Accelerate is limited through the environment")
def test_blas_has_one_thread_until_the_last_user_leaves():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]}

    with threadpool_limits(2):
        before = threads()
        with computing():
            with computing():
                assert threads() == {1}
            assert threads() == {1}
        assert threads() == before

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.studies.comparison import compare_algorithms, compare_starts
from bpdesk.model.studies.sweep import Sweep, _simplest
from bpdesk.model.validation.significance import beyond_chance

ROLES = Roles({"x": "input", "y": "target"})
X = np.linspace(0, 12, 80)
Y = np.sin(X) + np.random.default_rng(0).normal(0, 0.05, 80)


def test_the_sweep_finds_that_two_waves_need_more_than_two_neurons(make_table):
    result = Sweep(make_table(x=X, y=Y), ROLES, Settings()).finish().result()
    assert {*result.root_rule, result.doubling_rule} <= set(result.sizes)
    assert (result.root_rule[0], result.doubling_rule) == (2, 3)
    assert 3 <= result.suggested <= result.best
    assert result.held_out[0, 0] > 4 * result.held_out.min()
    assert (result.settings.algorithm, result.settings.hidden) == ("lm", (result.suggested,))
    assert result.verdict.code == "better"


def test_a_sweep_over_a_shuffled_target_finds_no_signal(make_table):
    table = make_table(x=X, y=np.random.default_rng(0).permutation(Y))
    verdict = Sweep(table, ROLES, Settings()).finish().result().verdict
    assert verdict.code == "no_signal"
    assert verdict.targets[0].scores[0].r2 < 0.05


def test_a_stopped_sweep_keeps_the_sizes_that_it_finished(make_table):
    sweep = Sweep(make_table(x=X, y=Y), ROLES, Settings(), [1, 2, 3, 4])
    assert sweep.result() is None
    for _ in sweep.advance():
        if sweep.result():
            sweep.stop()
    assert sweep.result().sizes == (1,)
    with pytest.raises(BpdeskError, match="sizes"):
        Sweep(make_table(x=X, y=Y), ROLES, Settings(), [])


def test_levenberg_marquardt_beats_plain_descent_over_seeds(make_table):
    job = compare_algorithms(make_table(x=X, y=Y), ROLES, Settings(max_epochs=100), ["gd", "trainlm"], seeds=4)
    result = job.finish().result()
    descent, levenberg = result.contenders
    assert descent.held_out.shape == (4, 1)
    assert (levenberg.held_out < descent.held_out).all()
    assert len({history.training[0] for history in descent.histories}) == 4
    assert (result.summary.code, result.summary.arguments["name"]) == ("clear_lead", levenberg.label)


def test_the_ways_to_start_get_equal_work(make_table):
    settings = Settings().changed(algorithm="rprop", max_epochs=40, validation=0, population=10, generations=24)
    result = compare_starts(make_table(x=X, y=Y), ROLES, settings, seeds=2).finish().result()
    assert [contender.key for contender in result.contenders] == ["bp", "ga", "pso", "restarts"]
    assert [contender.work.tolist() for contender in result.contenders] == [[10 * 24 + 3 * 40] * 2] * 4
    assert result.contenders[0].epochs.tolist() == [120, 120]
    assert result.contenders[3].settings.restarts == 3


def test_a_size_that_is_far_worse_on_a_few_rows_is_not_suggested():
    best = np.random.default_rng(0).chisquare(1, 70)
    erratic = best + 200 * (np.arange(70) < 2)
    assert not beyond_chance(erratic - best)
    assert _simplest(np.array([erratic, best[::-1] + 0.01, best]), np.arange(70)) == 1

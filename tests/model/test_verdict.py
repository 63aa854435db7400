import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import RidgeCV

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.model.problem import build_problem
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.training import ridge
from bpdesk.model.training.pool import result_of
from bpdesk.model.validation.baselines import Baselines
from bpdesk.model.validation.check import Check
from bpdesk.model.validation.folds import make_partition
from bpdesk.model.validation.scoring import HeldOut, judge
from bpdesk.project.samples import open_sample
from bpdesk.results.verdict import verdict_table

QUICK = {"algorithm": "auto", "effort": "quick"}


def problem_of(table, groups=(), **settings):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y").assign("group", *groups)
    return build_problem(table, roles, Settings().changed(**settings))


def finding(run, code):
    return next(message for message in run.verdict.findings if message.code == code)


def test_ridge_agrees_with_scikit_learn_on_tall_and_wide_tables():
    random = np.random.default_rng(0)
    for rows, inputs in ((40, 6), (20, 50)):
        x = random.normal(size=(rows, inputs))
        y = x[:, 0] - x[:, 1] + random.normal(size=rows)
        peer = RidgeCV(rows * ridge._PENALTIES).fit(x, y)
        assert np.allclose(ridge.fit_linear(x, y[:, None], False)[:, 0], [*peer.coef_, peer.intercept_], atol=1e-6)


def test_the_linear_classifier_finds_the_true_log_odds():
    random = np.random.default_rng(0)
    x = random.normal(size=(5000, 2))
    second = random.random(5000) < 1 / (1 + np.exp(-(2 * x[:, 0] - 1)))
    layer = ridge.fit_linear(x, np.eye(2)[second.astype(int)], True)
    assert layer[:, 1] - layer[:, 0] == pytest.approx([2, 0, -1], abs=0.12)


def test_folds_hold_each_row_once_and_classes_in_proportion(make_table):
    problem = problem_of(make_table(x=range(50), y=["a"] * 40 + ["b"] * 10), task="classification")
    partition = make_partition(problem)
    assert sorted(partition.held) == list(range(50))
    assert [np.count_nonzero(fold.held >= 40) for fold in partition.folds] == [2] * 5


def test_groups_of_several_columns_stay_together(make_table):
    site, day = np.arange(60) % 4, np.arange(60) % 3
    for fold in make_partition(
        problem_of(make_table(site=site, day=day, x=range(60), y=range(60)), ("site", "day"))
    ).folds:
        assert not set(fold.held % 12) & set(fold.training % 12)


def test_folds_follow_a_year_column_even_newest_first(make_table):
    years = np.arange(2020, 1970, -1)
    partition = make_partition(problem_of(make_table(year=years, y=np.sin(years))))
    assert all(years[fold.training].max() < years[fold.held].min() for fold in (*partition.warm_up, *partition.folds))


def test_triplicates_share_a_fold_and_show_the_noise_floor(make_table, train):
    x = np.repeat(np.linspace(0, 1, 30), 3)
    y = np.sin(5 * x) + np.random.default_rng(0).normal(0, 0.1, 90)
    run = train(make_table(x=x, y=y), "y", **QUICK)
    assert all(len(fold.held) == 3 * len(set(x[fold.held])) for fold in run.fold_models)
    assert run.verdict.targets[0].noise_floor == pytest.approx(y.reshape(30, 3).var(axis=1, ddof=1).mean() ** 0.5)


@pytest.mark.parametrize(
    ("slope", "wiggle", "network_noise", "code"),
    [(1, 1, 0, "better"), (1, 0, 0, "same_as_simple"), (1, 0, 0.5, "worse_than_simple"), (0, 0, 0, "no_signal")],
)
def test_each_verdict_from_a_network_of_known_quality(make_table, slope, wiggle, network_noise, code):
    random = np.random.default_rng(1)
    x = random.uniform(-2, 2, 120)
    truth = slope * x + wiggle * np.sin(6 * x)
    problem = problem_of(make_table(x=x, y=truth + random.normal(0, 0.2, 120)))
    partition, network = make_partition(problem), (truth + random.normal(0, network_noise, 120))[:, None]
    verdict = judge(problem, HeldOut(partition, network, result_of(Baselines(problem, partition))), 0)
    assert verdict.code == code
    assert verdict.scores[0].error == pytest.approx(np.sqrt(np.mean((network - problem.answers) ** 2)))


def test_the_weakest_target_heads_the_verdict(make_table, train):
    random = np.random.default_rng(0)
    x = random.uniform(0, 6, 60)
    run = train(make_table(x=x, good=np.sin(2 * x), noise=random.normal(size=60)), "good", "noise", **QUICK)
    summary = json.loads(json.dumps(run.verdict.summary(), allow_nan=False))
    assert (summary["code"], summary["targets"]["good"]["code"]) == ("no_signal", "better")
    assert summary["targets"]["noise"]["scores"]["network"]["r2"] < 0.05
    assert verdict_table(run.verdict).rows == 8


def test_a_mistyped_row_is_pointed_at(make_table, train):
    x = np.linspace(0, 3, 60)
    y = x**2 + np.random.default_rng(0).normal(0, 0.1, 60) + 4 * (np.arange(60) == 33)
    run = train(make_table(x=x, y=y), "y", **QUICK)
    assert run.verdict.suspect_rows == (33,)
    assert "row 34" in str(finding(run, "suspect_rows"))


def test_a_right_result_beside_an_empty_input_is_not_called_mistyped(make_table, train):
    x = np.linspace(0, 3, 60)
    y = 2 * x + np.random.default_rng(0).normal(0, 0.02, 60)
    x[55] = np.nan
    assert not train(make_table(x=x, y=y), "y", **QUICK).verdict.suspect_rows


def test_a_new_ceramic_mix_has_a_larger_error_and_a_wider_interval(shared_data, train):
    table = read_table(shared_data / "clean" / "ceramic_bst_mg2tio4.csv")
    run = train(replace(table, columns=table.columns[:5]), "permittivity", **QUICK)
    verdict = run.verdict.targets[0]
    assert run.verdict.question.text.arguments["count"] == 13
    assert verdict.expected_error == verdict.scores[0].error > 2 * verdict.other.expected_error
    assert all(f"{each.expected_error:.3g}" in str(run.verdict.headline) for each in (verdict, verdict.other))
    known, new = run.model.spread(np.array([[30, 30, 1, 15], [30, 32, 1, 15]], float))
    assert new > 1.4 * known


def test_the_check_shows_how_the_highway_sample_does_on_its_last_five_years():
    project = open_sample("highway")
    run = start_training(project.table, project.roles, project.settings.changed(max_epochs=6000)).finish().result()
    checked = Check(run).finish().result()
    assert run.verdict.code == "unchecked"
    assert checked.verdict.code == "too_few_rows"  # Everything grows with the years, and only ten are held out.
    assert "last 5 rows (2005 to 2009)" in str(finding(checked, "latest_rows"))
    assert finding(checked, "few_rows_per_weight").arguments == {"weights": 50, "values": 40}
    assert finding(checked, "memorising")
    assert np.array_equal(checked.predicted, run.predicted)


def test_a_stopped_check_leaves_the_run_as_it_was_and_auto_needs_none(make_table, train):
    table = make_table(x=range(30), y=np.sin(np.arange(30)))
    run = train(table, "y")
    check = Check(run)
    check.stop()
    assert check.finish().result() is run
    with pytest.raises(BpdeskError, match="checks itself"):
        Check(replace(run, settings=Settings()))


def test_an_input_that_gives_the_target_away_is_a_warning(make_table, train):
    x, y = np.random.default_rng(0).random((2, 30))
    run = train(make_table(x=x, fahrenheit=32 + 1.8 * y, y=y), "y", **QUICK)
    assert "fahrenheit" in str(finding(run, "giveaway"))
    assert run.verdict.tone == "warning"


def test_a_network_stopped_at_its_start_gets_no_credit_for_what_its_settings_can_do(make_table):
    x = np.linspace(0, 6, 60)
    training = start_training(
        make_table(x=x, y=np.sin(x)), Roles({"x": "input", "y": "target"}), Settings(algorithm="lm")
    )
    training.stop()
    checked = Check(training.finish().result()).finish().result()
    own_error = np.sqrt(np.mean((checked.predicted - checked.answers)[checked.split != 2] ** 2))
    assert checked.verdict.code == "worse_than_simple"
    assert checked.verdict.targets[0].scores[0].error == pytest.approx(own_error)
    assert finding(checked, "fell_short")
    assert checked.model.spread(x[:, None]).mean() > own_error / 2


def test_no_signal_in_a_small_design_says_that_the_rows_are_few(make_table, train):
    *inputs, y = np.random.default_rng(0).random((6, 16))
    run = train(make_table(**dict(zip("abcde", inputs, strict=True)), y=y), "y", **QUICK)
    assert finding(run, "next_step").arguments == {"cases": 16, "inputs": 5}

"""The one error to expect, its grade, and what else the verdict must not get wrong."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss, roc_auc_score

from benchmarks.honesty.layouts import walks
from bpdesk.core.settings import Settings
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.model.problem import build_problem
from bpdesk.model.tasks.registry import start_training, task_of
from bpdesk.model.validation.readings import read_for
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project

QUICK = {"algorithm": "auto", "effort": "quick"}


def codes(run):
    return [finding.code for finding in run.verdict.findings]


def typos(table, roles=None):
    roles = roles or Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    return build_problem(table, roles, Settings()).typos[0].tolist()


def test_an_exact_formula_is_not_said_to_lack_a_cause(make_table, train):
    a, b = np.random.default_rng(0).normal(size=(2, 40))
    run = train(make_table(a=a, b=b, y=3 * a - b), "y", **QUICK)
    assert "giveaway" in codes(run) and "next_step" not in codes(run)


@pytest.mark.parametrize(
    ("r2", "grade", "tone"), [(0.95, "good", "good"), (0.43, "rough", "warning"), (0.1, "unusable", "danger")]
)
def test_the_grade_follows_the_true_r2_and_a_poor_one_says_what_to_try(make_table, train, r2, grade, tone):
    x, noise = np.random.default_rng(0).normal(size=(2, 400))
    run = train(make_table(x=x, y=r2**0.5 * x + (1 - r2) ** 0.5 * noise), "y", **QUICK)
    summary = run.verdict.summary()["targets"]["y"]
    assert (summary["grade"], run.verdict.tone, "next_step" in codes(run)) == (grade, tone, grade != "good")
    assert summary["expected_error"] == pytest.approx((1 - r2) ** 0.5, rel=0.1)
    assert str(run.verdict.headline).startswith(f"{grade.capitalize()}. For new rows, expect")


def test_one_question_switches_every_figure_and_is_saved(make_table, tmp_path):
    random = np.random.default_rng(0)
    batch = np.arange(240) // 8
    a, b = random.normal(size=30)[batch], random.normal(size=240)
    table = make_table(batch=batch, a=a, b=b, y=2 * b + random.normal(size=30)[batch] + random.normal(0, 0.2, 240))
    roles = Roles({"batch": "group", "a": "input", "b": "input", "y": "target"})
    new = start_training(table, roles, Settings(**QUICK)).finish().result()
    save_project(Project("p", table, roles, new.settings).with_run(new), tmp_path / "p.bpdesk")
    known = read_for(load_project(tmp_path / "p.bpdesk").run, "known")
    errors = []
    for run in (new, known):
        errors.append(error := run.verdict.targets[0].expected_error)
        task = task_of(run.settings)
        assert task.metrics(run)["y"]["cross_validation"]["rmse"] == pytest.approx(error)
        assert task.export(run).errors == {"y": error}
        assert f"{error:.3g}" in task.brief_score(run) and f"about {error:.3g}" in str(run.verdict.headline)
        assert run.model.spread(run.raw(np.arange(240))).mean() == pytest.approx(error, rel=0.4)
    assert errors[0] > 1.3 * errors[1] and "“batch”" in str(new.verdict.question.text)
    assert np.array_equal(new.predicted, known.predicted)
    trained_so = start_training(table, roles, Settings(**QUICK, predict_for="known")).finish().result()
    assert trained_so.verdict.summary() == known.verdict.summary()


def test_concrete_is_mixes_and_has_no_noise_floor_but_buildings_are_no_mixes(shared_data, train):
    concrete = train(read_table(shared_data / "clean" / "concrete.csv"), "compressive_strength_MPa", **QUICK).verdict
    assert "1030 rows come from 427 mixes" in str(concrete.question.text) and "a new mix" in str(concrete.headline)
    assert concrete.targets[0].expected_error > 1.15 * concrete.targets[0].other.expected_error
    assert concrete.targets[0].noise_floor is None
    buildings = train(read_table(shared_data / "clean" / "energy.csv"), "heating_load_kWh_m2", **QUICK).verdict
    assert "12 combinations" in str(buildings.question.text) and "mix" not in " ".join(map(str, buildings.lines()))


@pytest.mark.parametrize("slope", [2.0, 0.0])
def test_a_rare_class_is_judged_by_its_probabilities(make_table, train, slope):
    random = np.random.default_rng(0)
    a, b = random.normal(size=(2, 1200))
    fails = random.random(1200) < 1 / (1 + np.exp(3.5 + 0.8 * slope - slope * a))
    run = train(make_table(a=a, b=b, y=np.where(fails, "fail", "ok")), "y", task="classification", **QUICK)
    verdict = run.verdict.targets[0]
    assert verdict.has_signal == bool(slope) and "AUC" in str(verdict.sentence) and not run.verdict.suspect_rows
    assert verdict.scores[0].auc == pytest.approx(roc_auc_score(fails, run.cross_validated[:, 0]))
    assert verdict.scores[0].log_loss == pytest.approx(log_loss(fails, run.cross_validated[:, 0]), rel=0.01)


@pytest.mark.parametrize("settings", [QUICK, {"algorithm": "br", "hidden": (3,), "max_epochs": 40, "test": 0}])
def test_a_wild_typo_is_named_and_does_not_pull_the_fit(make_table, train, settings):
    random = np.random.default_rng(0)
    a, b = random.uniform(0, 10, (2, 120))
    truth = 10 + 2 * a + 0.1 * b**2
    y = (truth + random.normal(0, 0.5, 120)) * np.where(np.arange(120) == 40, 100, 1)
    run = train(make_table(a=a, b=b, y=y), "y", **settings)
    assert np.sqrt(np.mean((run.predicted[:, 0] - truth) ** 2)) < 0.4
    named, *scored = (finding for finding in run.verdict.findings if finding.code == "mistyped")
    assert "row 41" in str(named) and 40 in run.verdict.suspect_rows
    for finding in scored:
        assert finding.arguments["within"].arguments["error"] == pytest.approx((y[40] - truth[40]) / 120**0.5, rel=0.02)
    assert len(scored) == (settings is QUICK)


def test_typos_of_several_kinds_are_found_unless_pinned(make_table):
    random = np.random.default_rng(1)
    a = random.uniform(0, 10, 200)
    clean = 30 + 2 * a + random.normal(0, 0.5, 200)
    for factors in ({7: 10}, {7: 0.01}, {7: -1}, {7: 8, 20: 0.1, 33: 0}, {7: 100, 90: 1000, 150: 10}):
        table = make_table(a=a, y=clean * [factors.get(row, 1) for row in range(200)])
        assert typos(table) == list(factors)
    assert typos(table, replace(Roles({"a": "input", "y": "target"}), pinned_training=frozenset([90]))) == [7, 150]


def test_a_slipped_decimal_point_is_found_under_a_curve_that_is_hard_to_fit(make_table):
    for seed in range(10):
        random = np.random.default_rng(seed)
        a, b, c = random.uniform(0, 10, (3, 100))
        y = 10 + 2 * a + 3 * np.sin(b) + random.normal(0, 0.5, 100)
        y[3] *= 100
        assert typos(make_table(a=a, b=b, c=c, y=y)) == [3]


def test_a_long_tail_and_an_extreme_case_are_kept(make_table):
    left_out = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        a = random.normal(size=150)
        left_out += bool(typos(make_table(a=a, y=np.exp(a + random.normal(0, 1.2, 150)))))
        left_out += bool(typos(make_table(a=a, y=1 + random.pareto(1.5, 150))))
        left_out += bool(typos(make_table(a=a, y=a + random.standard_t(2, 150))))
        a[0] = 60
        left_out += bool(typos(make_table(a=a, y=a**2 + random.normal(0, 0.2, 150))))
    assert left_out <= 1  # Of 80 tables.


def test_a_level_that_shifts_is_not_called_an_accident(make_table, train):
    random = np.random.default_rng(0)
    a, b = walks(random, 500, 2, 0.95).T
    y = a + b + random.normal(0, 0.1, 500) + 8 * (np.arange(500) < 200)
    verdict = train(make_table(a=a, b=b, y=y), "y", **QUICK).verdict
    assert verdict.targets[0].grade == "unusable" and "level shifts" in str(verdict.headline)


def test_a_giveaway_comes_first_and_is_never_good(make_table, train):
    random = np.random.default_rng(0)
    feed, out = random.uniform(1000, 4000, 80), random.uniform(500, 1000, 80)
    run = train(make_table(feed=feed, removal=(100 * (1 - out / feed)).round(2), y=out), "y", **QUICK)
    assert str(run.verdict.headline).startswith(str(run.verdict.caveats[0]))
    assert (run.verdict.tone, run.verdict.targets[0].grade) == ("warning", "rough")
    assert run.verdict.code == run.verdict.targets[0].code

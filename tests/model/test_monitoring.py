"""Whether a model still holds, on simulated results whose truth is known."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import write_table
from bpdesk.model.monitoring.evidence import beta_binomial_tail
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.file import save_project
from bpdesk.project.project import Project

NOISE = 2.0


def results(random, rows, shift=0.0, noise=NOISE, repeats=1):
    """The repeats of a mix share most of their error."""
    a, b = random.uniform(-1, 1, (2, rows // repeats)).repeat(repeats, axis=1)
    error = random.normal(size=rows // repeats).repeat(repeats) + (repeats > 1) * 0.3 * random.normal(size=rows)
    y = 40 + 10 * a + 6 * np.sin(2 * b) + noise * error + shift
    return Table(tuple(Column(name, "number", values) for name, values in zip("aby", (a, b, y), strict=True)))


def classes(random, rows, turned=1):
    table = results(random, rows)
    fails = turned * 8 * table["a"].values + random.logistic(size=rows) > 4
    return table.with_column(Column.of_texts("y", np.where(fails, "fails", "holds")))


def trained(table, **settings):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    settings = Settings().changed(effort="quick", workers=1, **settings)
    return Project("p", table, roles, settings).with_run(start_training(table, roles, settings).finish().result())


@pytest.fixture(scope="module")
def project():
    return trained(results(np.random.default_rng(0), 200))


def with_y(table, values):
    return table.with_column(replace(table["y"], values=values))


def test_the_tail_agrees_with_scipy():
    for count, trials, alpha, beta in ((7, 20, 10, 90), (0, 5, 1, 1), (300, 2000, 0.5, 3)):
        expected = stats.betabinom.sf(count - 1, trials, alpha, beta)
        assert beta_binomial_tail(count, trials, alpha, beta) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "least", "most"),
    [
        ({}, 0, 4),
        ({"repeats": 5}, 0, 4),
        ({"shift": NOISE}, 53, 60),
        ({"shift": -NOISE}, 53, 60),
        ({"noise": 7}, 53, 60),
    ],
)
def test_twenty_rows_are_called_drifted_only_if_they_changed(project, change, least, most):
    random = np.random.default_rng(1)
    assert least <= sum(project.check(results(random, 20, **change)).status == "drifted" for _ in range(60)) <= most


def test_the_figures_are_those_of_the_rows(project):
    new = results(np.random.default_rng(2), 20, shift=-7)
    prediction, [check] = project.predict(new), project.check(new).targets
    errors = prediction.outputs[:, 0] - new["y"].values
    inside = (prediction.low[:, 0] <= new["y"].values) & (new["y"].values <= prediction.high[:, 0])
    assert (check.bias, check.error, check.coverage) == pytest.approx(
        (errors.mean(), np.mean(errors**2) ** 0.5, inside.mean())
    )
    assert "no longer valid" in str(check.sentence) and f"{errors.mean():.3g} below" in str(check.sentence)


def test_a_few_rows_or_repeats_of_one_recipe_prove_nothing(project):
    random = np.random.default_rng(3)
    assert project.check(results(random, 4)).status == "too_few_rows"
    assert project.check(results(random, 20, repeats=20)).status == "too_few_rows"
    assert project.check(results(random, 3, shift=30)).status == "drifted"


def test_a_change_at_the_end_of_a_long_log_is_found_but_sorting_is_none(project):
    log = results(np.random.default_rng(4), 600)
    check = project.check(with_y(log, log["y"].values - 4 * (np.arange(600) >= 580)))
    assert check.status == "drifted" and "latest 20" in str(check.lines()[0])
    assert project.check(log.take(np.argsort(log["y"].values))).status == "holds"
    dated = with_y(log, log["y"].values - 4 * (np.arange(600) < 20))
    assert project.check(dated.with_column(Column("day", "date", 1e9 - 86400.0 * np.arange(600)))).status == "drifted"


def test_rows_that_were_trained_on_hide_nothing(project):
    new = results(np.random.default_rng(5), 20, shift=4)
    both = Table(tuple(replace(c, values=np.append(c.values, project.table[c.name].values)) for c in new.columns))
    check = project.check(both)
    assert (check.status, len(check.targets[0].rows)) == ("drifted", 20)
    assert project.check(project.table).status == "too_few_rows"


def test_one_typo_is_named_and_hides_no_drift(project):
    new = results(np.random.default_rng(6), 20)
    typo = np.where(np.arange(20) == 6, 100, 1)
    check = project.check(with_y(new, new["y"].values * typo))
    assert (check.status, check.tone) == ("holds", "warning") and "row 7" in str(check.lines()[1])
    assert project.check(with_y(new, (new["y"].values - 3) * typo)).status == "drifted"


def test_rows_outside_the_data_do_not_show_that_it_holds(project):
    new = results(np.random.default_rng(7), 20)
    assert project.check(new.with_column(replace(new["b"], values=new["b"].values + 2 * np.pi))).status != "holds"


def test_classes_drift_when_they_are_missed_and_not_when_their_shares_change():
    random = np.random.default_rng(8)
    project = trained(classes(random, 300), task="classification")
    assert sum(project.check(classes(random, 40)).status == "drifted" for _ in range(40)) <= 2
    pool = classes(random, 400)
    assert project.check(pool.take(np.flatnonzero(pool["y"].codes == 0)[:40])).status == "holds"
    assert project.check(classes(random, 40, turned=-1)).status == "drifted"


def test_rows_without_answers_are_refused(project):
    with pytest.raises(BpdeskError, match="no measured results"):
        project.check({"a": [0.1], "b": [0.2]})


def test_the_commands_give_the_verdict(project, tmp_path, bpdesk_command):
    save_project(project, tmp_path / "p.bpdesk")
    for shift, status in ((0, "holds"), (-7, "drifted")):
        write_table(results(np.random.default_rng(9), 20, shift), tmp_path / "new.csv")
        answer = json.loads(bpdesk_command("check", tmp_path / "p.bpdesk", tmp_path / "new.csv", "--json").out)
        assert answer["status"] == answer["targets"]["y"]["status"] == status
    assert "no longer valid" in bpdesk_command("check", tmp_path / "p.bpdesk", tmp_path / "new.csv").out


def test_batches_near_one_recipe_share_the_models_error_which_is_no_drift():
    random = np.random.default_rng(0)

    def batches(a, b, shift=0.0):
        y = 10 * a + 3 * np.sin(4 * b) + random.normal(0, 0.2, len(a)) + shift
        return Table(tuple(Column(name, "number", values) for name, values in zip("aby", (a, b, y), strict=True)))

    # A plane misses the wave by its RMSE of about 2, and by about 1.4 round this recipe.
    project = trained(batches(*random.uniform(-1, 1, (2, 200))), algorithm="lm", hidden=())
    near = random.uniform(-0.2, 0.2, 20), random.uniform(0.08, 0.12, 20)
    [check] = project.check(batches(*near)).targets
    assert abs(check.bias) > 0.4 * check.promised
    assert check.status == "holds" and "above their predictions" in str(check.notes[0])
    assert project.check(batches(*near, shift=check.promised)).status == "drifted"

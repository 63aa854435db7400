import csv
import io
import json

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project


@pytest.fixture
def saved(tmp_path, make_table, train):
    def save(y=None, **settings):
        a, b = np.random.default_rng(0).uniform(0, 10, (2, 60)).round(2)
        y = 3 * a + b + np.tile([0, 5, 2], 20) if y is None else y
        table = make_table(a=a, b=b, supplier=list("PQR") * 20, y=y)
        run = train(table, "y", **{"hidden": ()} | settings)
        roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
        save_project(Project("test", table, roles, Settings()).with_run(run), tmp_path / "test.bpdesk")
        return tmp_path / "test.bpdesk"

    return save


def rows_of(result):
    assert result.status in (0, None), result.err
    return list(csv.DictReader(io.StringIO(result.out)))


def test_explain(saved, bpdesk_command):
    path = saved()
    summary = json.loads(bpdesk_command("explain", path, "--json", "--row", 2).out)
    shares = summary["importance"]["y"]
    assert sum(shares.values()) == pytest.approx(1) and shares["a"] > 0.7
    assert summary["contributions"]["y"]["supplier"] == pytest.approx(5 - 7 / 3, abs=0.01)
    assert (
        json.loads(bpdesk_command("explain", path, "--json", "--method", "miv").out)["values"]["y"]["supplier"] is None
    )
    assert "a × b" in bpdesk_command("explain", path).out
    assert "from 1 to 60" in bpdesk_command("explain", path, "--row", 0).err


def test_optimize_prints_recipes_and_saves_only_when_asked(saved, bpdesk_command):
    path = saved()
    options = ["--maximize", "Y", "--require", "a + b = 9", "--range", "a=:6", "--step", "a=2", "--count", 2]
    rows = rows_of(bpdesk_command("optimize", path, *options, "--allow", "supplier=p", "--allow", "supplier=R"))
    assert list(rows[0])[:7] == ["a", "b", "supplier", "y_predicted", "y_low", "y_high", "extrapolation"]
    assert [rows[0][name] for name in ("a", "b", "supplier", "at_edge")] == ["6", "3", "R", "a (highest)"]
    assert float(rows[0]["y_predicted"]) == pytest.approx(23, abs=0.01)
    assert "nothing to optimize" in bpdesk_command("optimize", path).err
    first = bpdesk_command("optimize", path, *options, "--save").out
    assert bpdesk_command("optimize", path).out == first
    assert load_project(path).current_recipes.prediction.raw[0].tolist() == [6, 3, 1]
    [matched] = rows_of(bpdesk_command("optimize", path, "--match", "y=20", "--fix", "b=1", "--afresh", "--count", 1))
    assert (matched["b"], float(matched["y_predicted"])) == ("1", pytest.approx(20, abs=0.05))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--maximize", "yy"], "Similar names: y"),
        (["--maximize", "supplier"], "is a category"),
        (["--maximize", "y", "--minimize", "y"], "more than one aim"),
        (["--match", "y"], "COL=VALUE"),
        (["--match", "y=much"], "not a number"),
        (["--maximize", "y", "--require", "a + b = 100"], "conflict: “a + b = 100”"),
        (["--maximize", "y", "--require", "y = 3"], "Match the value"),
        (["--maximize", "y", "--fix", "supplier=Z"], "It has: P, Q, R"),
        (["--maximize", "y", "--range", "a=3"], "does not apply"),
        (["--maximize", "y", "--fix", "y=3"], "not one of the inputs"),
        (["--maximize", "y", "--chance", "100"], "under 100%"),
        (["--maximize", "y", "--front"], "two goals"),
        (["--maximize", "y", "--weight", "a=2"], "has no aim"),
        (["--maximize", "y", "--fix", "a=1", "--range", "A=2:3"], "more than one range"),
        (["--maximize", "y", "--add-results", "runs.csv"], "no other option"),
        (["--next", "0"], "from 1 to 50"),
    ],
)
def test_bad_constraints_name_their_cause(saved, bpdesk_command, options, said):
    result = bpdesk_command("optimize", saved(), *options)
    assert (result.status, result.out) == (2, "") and said in result.err


def test_without_a_signal_the_measurements_lead(saved, bpdesk_command):
    y = np.random.default_rng(3).normal(size=60)
    result = bpdesk_command("optimize", saved(y, algorithm="auto", effort="quick"), "--maximize", "y", "--count", 1)
    assert "No reliable relationship was found for y" in result.err and "y_mean" in result.err
    assert f"best measured run is row {y.argmax() + 1}" in result.err


def test_experiments_go_to_the_lab_and_their_results_join_the_data_once(saved, bpdesk_command, tmp_path):
    path, sheet = saved(), tmp_path / "runs.csv"
    runs = rows_of(bpdesk_command("optimize", path, "--maximize", "y", "--require", "a <= b", "--next", 4, "--save"))
    assert len({(run["a"], run["b"], run["supplier"]) for run in runs}) == 4
    assert all(float(run["a"]) <= float(run["b"]) and run["y"] == "" for run in runs)

    def add(*results):
        lines = [f"{y},{run['supplier']},{run['b']},{run['a']}" for run, y in zip(runs, results, strict=True)]
        sheet.write_text("\n".join(["Y,supplier,b,a", *lines]), encoding="utf-8")
        return bpdesk_command("optimize", path, "--add-results", sheet).err

    assert "“4..1” at A3" in add(41.5, "4..1", 39, "")
    assert "The results of 2 runs were added" in add(41.5, "", 39, "")
    assert "already" in add(41.5, "", 39, "")
    project = load_project(path)
    assert project.table["y"].values[60:].tolist() == [41.5, 39]
    assert project.table["a"].text(61) == runs[2]["a"]
    assert [project.experiments["a"].text(row) for row in range(2)] == [runs[1]["a"], runs[3]["a"]]
    said = add("pending", "cracked", 39, "<5")
    assert "The results of 2 runs were added" in said and "cracked. These count as failed runs" in said
    assert "already" in add(41.5, "cracked", 39, "<5")
    assert load_project(path).table["y"].unread == {62: "cracked", 63: "<5"}


def test_a_forecast_is_explained_but_not_optimised_and_a_compression_is_neither(bpdesk_command, tmp_path):
    random, values = np.random.default_rng(0), [0.0, 0.0]
    for _ in range(150):
        values.append(-0.9 * values[-2] + random.normal())
    data, path = tmp_path / "series.csv", tmp_path / "series.bpdesk"
    lines = [f"{1800 + year},{random.normal()},{random.normal()},{value}" for year, value in enumerate(values)]
    data.write_text("\n".join(["year,u,v,level", *lines]), encoding="utf-8")
    quickly = ["--algorithm", "lm", "--set", "max_epochs=10", "--hidden", "2", "--json", "-o", path]
    bpdesk_command("train", data, "--task", "forecast", "--ignore", "u", "--ignore", "v", *quickly)
    summary = json.loads(bpdesk_command("explain", path, "--json").out)
    [shares] = summary["importance"].values()
    assert "2" in max(shares, key=shares.get) and "one step ahead" in summary["notes"][1]
    assert "own past" in bpdesk_command("optimize", path, "--maximize", "level").err
    bpdesk_command("train", data, "--task", "compression", *quickly)
    assert "no target to explain" in bpdesk_command("explain", path).err


def test_tolerances_and_named_sets(saved, bpdesk_command):
    path = saved()
    options = ["--minimize", "a", "--require", "y >= 20", "--fix", "b=5", "--allow", "supplier=P", "--count", 1]
    done = bpdesk_command("optimize", path, *options, "--tolerance", "B=60%", "--goals", "plant", "--save")
    assert (
        float(rows_of(done)[0]["a"]) == pytest.approx(5.6, abs=0.05)
        and "lowers this probability most is b ± 60%" in done.err
    )
    assert load_project(path).sets.names == ["First set", "plant"]
    assert float(rows_of(bpdesk_command("optimize", path, "--tolerance", "b=0"))[0]["a"]) == pytest.approx(5, abs=0.05)
    for words, reason in (
        (("--goals", "first set"), "nothing to optimize"),
        (("--goals", "plnat"), "First set, plant"),
        (("--tolerance", "supplier=1"), "cannot have a tolerance"),
        (("--tolerance", "y=1"), "not one of the inputs"),
        (("--tolerance", "a=-1"), "must be an amount"),
    ):
        assert reason in bpdesk_command("optimize", path, *words).err

"""A model with derived inputs, from the command line to its recipes."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

import bpdesk
from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.contributions import contributions
from bpdesk.analysis.importance import importance
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.analysis.typical import typical_case
from bpdesk.data.reading import read_table
from bpdesk.data.table import Column
from bpdesk.project.experiments import with_results
from bpdesk.project.reloading import reloaded

QUICK = ("--algorithm", "lm", "--hidden", "2", "--set", "max_epochs=30")


def write(path, **columns):
    rows = zip(*columns.values(), strict=True)
    path.write_text("\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)]))
    return path


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def mixes():
    """Simulated: the strength depends on the ratio alone."""
    water, cement, sand = np.random.default_rng(0).uniform([150, 250, 600], [220, 500, 900], (120, 3)).round(1).T
    return {"water": water, "cement": cement, "sand": sand, "strength": (90 - 70 * water / cement).round(2)}


def test_a_formula_whose_columns_are_ignored(bpdesk_command, tmp_path, mixes):
    data, saved = write(tmp_path / "a.csv", **mixes), tmp_path / "a.bpdesk"
    words = ("--formula", "w = water / cement", "--ignore", "water", "--ignore", "cement")
    assert bpdesk_command("train", data, *words, *QUICK, "-o", saved).status == 0
    project = bpdesk.load(saved)
    assert project.model.parts[0].encoding.names(project.model.inputs) == ["sand", "w"]
    prediction = project.predict([[180, 360, 700], [180, 0, 700]])
    assert prediction["strength_predicted"][0] == pytest.approx(55, abs=0.3) and prediction["w"][0] == 0.5
    assert prediction.extrapolation.tolist() == [False, True] and prediction.notes[0].code == "formula_undefined"
    shares = json.loads(bpdesk_command("explain", saved, "--json", "--row", 1).out)["importance"]["strength"]
    assert shares["cement"] > shares["water"] > 0.1 and shares["sand"] + shares["w"] < 0.01
    [best, *_] = rows_of(bpdesk_command("optimize", saved, "--maximize", "strength", "--range", "w=0.5:0.6").out)
    assert float(best["w"]) == pytest.approx(float(best["water"]) / float(best["cement"])) == pytest.approx(0.5, 0.01)
    joined, _ = with_results(
        project, read_table(write(tmp_path / "b.csv", water=[1], cement=[4], sand=[1], strength=[2]))
    )
    assert joined.table["w"].values[-1] == 0.25
    write(data, **mixes | {"water": mixes["cement"]})
    again = reloaded(project).project
    assert set(again.table["w"].values) == {1} and again.roles == project.roles
    write(data, sand=mixes["sand"], strength=mixes["strength"])
    assert "lost_formula" in [note.code for note in reloaded(project).notes]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("e = strength / cement",), "not known in advance"),
        (("e = water / cement", "--target", "e"), "nothing to learn"),
        (("e = water / cement", "--task", "forecast"), "only when a number or a class"),
        (("e = water / cement", "--task", "compression"), "only when a number or a class"),
        (("e = water / cemnt",), "at character 9"),
        (("water = 2 sand",), "a name of its own"),
        (("water / cement",), "needs a name"),
    ],
)
def test_refusals(bpdesk_command, tmp_path, mixes, words, reason):
    done = bpdesk_command("train", write(tmp_path / "a.csv", **mixes), "--formula", *words)
    assert done.status == 2 and reason in done.err


def test_a_formula_can_take_the_place_of_the_target(bpdesk_command, tmp_path, mixes):
    words = ("--formula", "e = log(strength)", "--target", "e", "--json", *QUICK, "-o", tmp_path / "a.bpdesk")
    summary = json.loads(bpdesk_command("train", write(tmp_path / "a.csv", **mixes), *words).out)
    assert (summary["inputs"], summary["targets"]) == (["water", "cement", "sand"], ["e"])
    project = bpdesk.load(tmp_path / "a.bpdesk")
    planned = next_experiments(AnalysisContext(project.run), Constraints(), 2)
    joined, _ = with_results(project, planned.with_column(replace(planned["strength"], values=np.array([1, np.nan]))))
    assert joined.table["e"].values[120:].tolist() == [0]


def test_a_found_column_keeps_its_place_and_may_be_left_out(bpdesk_command, tmp_path, mixes):
    data = write(tmp_path / "a.csv", r=(mixes["water"] / mixes["cement"]).round(3), **mixes)
    saved = tmp_path / "a.bpdesk"
    assert "it is water / cement" in bpdesk_command("train", data, *QUICK, "-o", saved).err
    case = {"water": [180, 180], "cement": [360, 360], "sand": [750, 750]}
    given = bpdesk_command("predict", saved, write(tmp_path / "b.csv", **case, r=[0.5, 0.6]))
    omitted = bpdesk_command("predict", saved, write(tmp_path / "b.csv", **case))
    assert given.out.startswith("r,water,cement,sand,strength_predicted") and "should be water / cement" in given.err
    rows = rows_of(given.out) + rows_of(omitted.out)
    assert [row["extrapolation"] for row in rows] == list("0100") and rows[2]["r"] == "0.5"
    assert len({row["strength_predicted"] for row in rows}) == 1
    project = bpdesk.load(saved)
    context = AnalysisContext(project.run)
    added = contributions(context, typical_case(context))
    assert added.average + added.values.sum() == pytest.approx(added.predicted)
    assert importance(context).table().rows == 3
    planned = next_experiments(context, Constraints(), 2)
    assert planned["r"].values == pytest.approx(planned["water"].values / planned["cement"].values)
    for name, values in (("water", [100.0, 200.0]), ("strength", [1.0, 2.0])):
        planned = planned.with_column(Column(name, "number", np.array(values)))
    joined = with_results(project, planned)[0].table
    assert joined["r"].values[-2:] == pytest.approx([100, 200] / planned["cement"].values)


def test_concrete_with_its_ratio(shared_data, train):
    table = read_table(shared_data / "clean" / "concrete.csv")
    ratio = (table["water_kg_m3"].values / table["cement_kg_m3"].values).round(4)
    run = train(table.with_column(Column("x", "number", ratio)), "compressive_strength_MPa", hidden=4, max_epochs=20)
    context = AnalysisContext(run)
    raw = np.tile(typical_case(context), (9, 1))
    raw[:, 0] = np.linspace(102, 540, 9)
    outputs = run.model.predict_raw(raw)
    assert 0 < outputs.min() < outputs.max() < 100
    goals = Goal("cement_kg_m3", "minimize"), Goal("compressive_strength_MPa", low=50)
    recipes = find_recipes(context, Constraints(goals, count=1)).table()
    assert recipes["x"].values == pytest.approx(recipes["water_kg_m3"].values / recipes["cement_kg_m3"].values)


def test_the_typical_case_could_exist(shared_data, make_table, train):
    energy = read_table(shared_data / "clean" / "energy.csv")
    context = AnalysisContext(train(energy, energy.names[-1], hidden=1, max_epochs=2))
    assert (context.sample == typical_case(context)).all(axis=1).any()
    angle = np.random.default_rng(0).uniform(0, 2 * np.pi, 200)
    ring = AnalysisContext(train(make_table(a=np.sin(angle), b=np.cos(angle), y=angle), "y", hidden=1, max_epochs=2))
    assert np.hypot(*typical_case(ring)) == pytest.approx(1, abs=0.05)


def test_a_computed_input_follows_the_tolerances(bpdesk_command, tmp_path, mixes):
    data, saved = write(tmp_path / "a.csv", **mixes), tmp_path / "a.bpdesk"
    bpdesk_command("train", data, "--formula", "w = water / cement", *QUICK, "-o", saved)
    words = ("--minimize", "cement", "--fix", "water=180", "--require", "strength >= 55", "--count", 1)
    [recipe] = rows_of(bpdesk_command("optimize", saved, *words, "--tolerance", "water=10%").out)
    most_water = float(recipe["cement"]) / 2
    assert float(recipe["chance"]) == pytest.approx((most_water - 162) / 36, abs=0.03)
    assert "computed inputs vary with them" in bpdesk_command("optimize", saved, *words, "--tolerance", "w=0.1").err

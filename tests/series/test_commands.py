import csv
import io
import json

import numpy as np
import pytest

import bpdesk
from bpdesk.data.writing import write_table
from bpdesk.locations import SAMPLES
from bpdesk.project.samples import open_sample
from bpdesk.project.starting import with_settings

QUICK = ("--set", "effort=quick")


def rows_of(result):
    assert result.status in (0, None), result.err
    return list(csv.DictReader(io.StringIO(result.out)))


def test_the_highway_table_is_forecast_for_2010_and_2011(bpdesk_command, tmp_path):
    project, future = tmp_path / "highway.bpdesk", tmp_path / "future.csv"
    targets = ("--target", "passenger_traffic_10k", "--target", "freight_traffic_10k_t")
    trained = bpdesk_command("train", SAMPLES / "highway.csv", *targets, "--task", "forecast", "-o", project, "--json")
    assert json.loads(trained.out)["verdict"]["code"] == "too_few_rows"
    in_turn = bpdesk_command("forecast", project, "--steps", 2)
    rows = rows_of(in_turn)
    assert [row["year"] for row in rows] == ["2010", "2011"]
    assert 43462 < float(rows[0]["passenger_traffic_10k_predicted"]) < float(rows[1]["passenger_traffic_10k_predicted"])
    assert "forecast by the model" in in_turn.err
    future.write_text("year,population_10k,vehicles_10k,road_area_10k_km2\n2011,64,3.5,0.9\n2010,62,3.3,0.85\n")
    given = bpdesk_command("forecast", project, "--future", future)
    assert [row["population_10k"] for row in rows_of(given)] == ["62", "64"]
    assert "as you gave them" in given.err
    assert bpdesk.load(project).forecast(2).predicted[0, 0] == float(rows[0]["passenger_traffic_10k_predicted"])
    refused = bpdesk_command("predict", project, future)
    assert (refused.status, "bpdesk forecast" in refused.err) == (2, True)
    assert bpdesk_command("forecast", project, "--steps", 0).status == 2


@pytest.mark.parametrize(("shuffled", "task"), [(False, "forecast"), (True, "regression")])
def test_later_years_with_no_targets_ask_for_a_forecast(bpdesk_command, tmp_path, shuffled, task):
    heading, *lines = (SAMPLES / "highway.csv").read_text().splitlines()
    if shuffled:  # Now no year follows on from the last.
        others = np.random.default_rng(0).permutation(lines)
        lines = [line[:5] + other[5:] for line, other in zip(lines, others, strict=True)]
    data, project = tmp_path / "highway.csv", tmp_path / "highway.bpdesk"
    data.write_text("\n".join([heading, *lines, "2010,73.39,3.9635,0.988,,", "2011,75.55,4.0975,1.0268,,"]))
    assert (
        json.loads(bpdesk_command("train", data, "--set", "effort=quick", "-o", project, "--json").out)["task"] == task
    )
    if task == "forecast":
        rows = rows_of(bpdesk_command("forecast", project))
        assert [row["year"] for row in rows] == ["2010", "2011"]
        for row in rows:
            low, high = (float(row[f"passenger_traffic_10k_{end}"]) for end in ("low", "high"))
            assert 43462 < low < high < 1.5 * low


@pytest.mark.parametrize("time", [{}, {"t": np.arange(0, 30, 0.5)}])
def test_a_forecast_needs_no_other_option(bpdesk_command, series_table, tmp_path, time):
    write_table(series_table(**time, level=np.sin(np.arange(60) / 3)), tmp_path / "series.csv")
    summary = json.loads(bpdesk_command("train", tmp_path / "series.csv", "--task", "forecast", "--json").out)
    assert (summary["inputs"], summary["targets"]) == ([], ["level"])
    assert summary["metrics"]["level"]["network"]["rmse"] < 0.05


def test_a_compression_gives_codes_for_new_rows(bpdesk_command, tmp_path):
    project = tmp_path / "iris.bpdesk"
    trained = bpdesk_command("train", SAMPLES / "iris.csv", "--task", "compression", *QUICK, "-o", project, "--json")
    scores = json.loads(trained.out)["metrics"]["test"]
    assert scores["mse"] < 0.1 * scores["mean_mse"]
    rows = rows_of(bpdesk_command("predict", project, SAMPLES / "iris.csv"))
    assert [float(row["code_1"]) for row in rows] == pytest.approx(bpdesk.load(project).run.details.codes[:, 0])
    assert bpdesk_command("forecast", project).status == 2


@pytest.mark.parametrize(("task", "rival"), [("forecast", "Same as the last value"), ("compression", "PCA")])
def test_the_scores_are_printed_beside_the_simple_methods(bpdesk_command, task, rival):
    assert rival in bpdesk_command("train", SAMPLES / "highway.csv", "--task", task, *QUICK).out


def test_changing_the_task_gives_the_roles_that_it_needs():
    def as_task(project, task):
        return with_settings(project, project.settings.changed(task=task))

    iris, highway = (as_task(open_sample(name), "compression") for name in ("iris", "highway"))
    assert (iris.roles.columns["species"], len(highway.roles.inputs)) == ("label", 5)
    assert as_task(iris, "classification").roles.targets == ("species",)
    assert as_task(highway, "forecast").roles.targets == ("passenger_traffic_10k", "freight_traffic_10k_t")

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from benchmarks.maps.spatial import SURVEYS, Survey
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import ReadOptions, read_text
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table
from bpdesk.model.problem import build_problem
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.findings import caveats
from bpdesk.model.validation.folds import make_partition
from bpdesk.project.starting import new_project

A, B, C, D, E = np.random.default_rng(0).uniform(size=(5, 60))


@pytest.mark.parametrize(
    "places",
    [
        {"Longitude (°E)": 103 + A, "Latitude (°N)": 31 + B},
        {"lon_wgs84": 300 * A - 150, "LAT": 100 * B - 50},
        {"经度/°": 103 + A, "纬度/°": 31 + B},
        {"Easting_m": 900 * A, "Northing_m": 900 * B},
        {"X坐标": 5e5 + 900 * A, "Y坐标": 3.4e6 + 900 * B},
        {"POINT_X": 900 * A, "POINT_Y": 900 * B},
        {"x": 5e5 + 900 * A, "y": 3.4e6 + 900 * B},
        {"X": 103 + A, "Y": 31 + B},
    ],
)
def test_coordinates_are_neither_inputs_nor_the_target(make_table, places):
    table = make_table(p=C, q=D, r=E, **places)
    roles = propose_roles(table)
    assert (roles.named("label"), roles.inputs, roles.targets) == (tuple(places), ("p", "q"), ("r",))
    assert find_coordinates(table).names == tuple(places)


@pytest.mark.parametrize(
    "columns",
    [
        {"x": A, "y": B, "p": C, "z": D},
        {"x": 5e4 * A, "y": 5e4 * B, "p": C, "z": D},
        {"latitude": 40 * A, "p": B, "q": C, "z": D},
        {"lon": 103 + A, "lat": 31 + B, "z": D},
        {"E": 2e5 + 1e4 * A, "n": B, "p": C, "z": D},
    ],
)
def test_other_quantities_and_lone_coordinates_stay_inputs(make_table, columns):
    assert propose_roles(make_table(**columns), ["z"]).inputs == tuple(columns)[:-1]


def test_a_surveyors_x_is_the_northing_and_degrees_may_have_minutes(make_table):
    assert find_coordinates(make_table(X坐标=3.4e6 + A, Y坐标=5e5 + B)).names == ("Y坐标", "X坐标")
    found = find_coordinates(make_table(经度=["103°30′36″E"], 纬度=["31°15'S"]))
    assert (found.x.values[0], found.y.values[0]) == pytest.approx((103.51, -31.25))


def problem_of(table, **settings):
    project = new_project(table, None, ReadOptions(), ["landslide"])
    return build_problem(project.table, project.roles, project.settings.changed(**settings))


def distances(table, first, second):
    points = np.column_stack([table["easting"].values, table["northing"].values])
    return cdist(points[first], points[second]).min(axis=1)


@pytest.mark.parametrize("arrangement", ["shuffled", "by easting", "some unplaced", "classed factors"])
def test_related_neighbours_are_held_out_together(arrangement):
    table = SURVEYS["40 tight clusters"].table(np.random.default_rng(0))
    given = table = table.take(np.argsort(table["easting"].values)) if arrangement == "by easting" else table
    if arrangement == "some unplaced":
        given = table.with_column(Column("easting", "number", np.append(table["easting"].values[:-9], [np.nan] * 9)))
    if arrangement == "classed factors":
        given = Table(tuple(replace(c, values=np.sign(c.values)) if "factor" in c.name else c for c in table.columns))
    partition = make_partition(problem_of(given))
    assert partition.description.key == "spatial_folds"
    assert sorted(partition.held) == list(range(table.rows))
    gaps = np.concatenate([distances(table, fold.held, fold.training) for fold in partition.folds])
    assert np.quantile(gaps, 0.05) > 120  # The spread of a cluster. In random folds the median is about 60.


def test_a_manual_networks_test_rows_are_blocks_with_both_classes():
    table = SURVEYS["15 wide clusters"].table(np.random.default_rng(0))
    problem = problem_of(table, algorithm="lm")
    test = problem.rows(Split.TEST)
    assert distances(table, test, problem.rows(Split.TRAINING)).min() > 150
    assert 0 < table["landslide"].values[test].mean() < 1


@pytest.mark.parametrize("survey", [SURVEYS["independent rows"], Survey(40, 120, 0.01, 1.0)])
@pytest.mark.parametrize("seed", range(4))
def test_independent_rows_get_the_folds_that_they_would_without_coordinates(survey, seed):
    table = survey.table(np.random.default_rng(seed))
    placed, plain = (make_partition(problem_of(each)) for each in (table, Table(table.columns[2:])))
    assert [fold.training.tolist() for fold in placed.folds] == [fold.training.tolist() for fold in plain.folds]


def test_the_variables_of_a_function_are_no_places(make_table):
    x, y, p = np.random.default_rng(0).uniform(-3, 3, (3, 400))
    assert problem_of(make_table(x=x, y=y, p=p, landslide=np.sin(2 * x * y) + p)).dependence.space is None


@pytest.mark.parametrize(("patches", "counts"), [(2, [2]), (9, [])])
def test_events_in_a_few_patches_are_a_caveat(make_table, patches, counts):
    random = np.random.default_rng(0)
    centres = np.array([(x, y) for x in (1500, 4500, 7500) for y in (1500, 4500, 7500)])[np.arange(144) % patches]
    x, y = np.vstack([random.normal(centres, 200), random.uniform(0, 9000, (144, 2))]).T
    table = make_table(easting=x, northing=y, p=random.normal(size=288), landslide=["yes"] * 144 + ["no"] * 144)
    problem = problem_of(table)
    assert problem.dependence.space
    assert [caveat.arguments["count"] for caveat in caveats(problem)] == counts


@pytest.mark.parametrize("is_cause", [False, True])
def test_one_patch_counts_only_if_its_events_are_told_from_their_neighbours(make_table, is_cause):
    random = np.random.default_rng(0)
    x, y = np.vstack([random.normal(4500, 700, (200, 2)), random.uniform(0, 9000, (200, 2))]).T
    is_event = np.arange(400) < 200
    height = np.hypot(x - 5000, y - 4000) / 1000 + random.normal(0, 0.2, 400)
    slope = random.normal(size=400) + 1.5 * is_cause * is_event
    table = make_table(
        easting=x, northing=y, height=height, slope=slope, landslide=np.where(is_event, "yes", "no").tolist()
    )
    project = new_project(table.take(random.permutation(400)), None, ReadOptions(), ["landslide"])
    settings = project.settings.changed(effort="quick", workers=1)
    verdict = start_training(project.table, project.roles, settings).finish().result().verdict
    assert verdict.caveats and verdict.targets[0].scores[0].auc > 0.8
    assert verdict.targets[0].grade == ("rough" if is_cause else "unusable")


@pytest.mark.parametrize("plain", [1, 30])
def test_degrees_may_be_typed_in_several_ways_in_one_column(plain):
    texts = ["110°30’36”", "110度30分36秒", "110°30′36″", "110.51 E", *["110.51"] * plain]
    table = read_text("\n".join(["lon,lat", *(f"{text},{30 + n / 100}" for n, text in enumerate(texts))]))
    np.testing.assert_allclose(find_coordinates(table).x.values, 110.51)


@pytest.mark.parametrize("mark", [" ", "° "])
def test_south_and_west_after_every_number_make_it_negative(mark):
    found = find_coordinates(read_text("Lat,Lon\n" + "".join(f"39.7{n}{mark}S,2.9{n}{mark}W\n" for n in range(9))))
    assert (found.x.values[1], found.y.values[1]) == (-2.91, -39.71)

import numpy as np
import pytest
from rasterio.warp import transform
from scipy.spatial.distance import cdist

import bpdesk
from bpdesk import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.classes import sought_class
from bpdesk.data.combining.appending import appended
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import read_table, read_text
from bpdesk.locations import SAMPLES
from bpdesk.maps.area import area_of_rasters
from bpdesk.maps.extraction import extract, holds_codes
from bpdesk.maps.point_targets import propose_target
from bpdesk.maps.survey import surveyed_cells
from bpdesk.model.problem import build_problem
from bpdesk.model.validation.findings import caveats
from samples.simulate import write_terrain


@pytest.mark.parametrize("system", ["same", "degrees", "exchanged"])
def test_each_point_gets_its_own_cells_values(study, system):
    x, y = study.points["x"] + 12, study.points["y"] - 14
    longitude, latitude = transform("EPSG:32648", "EPSG:4326", x, y)
    places = {"same": {"x": x, "y": y}, "degrees": {"经度": longitude, "纬度": latitude}, "exchanged": {"X": y, "Y": x}}
    project = bpdesk.from_rasters(places[system] | {"volume": x % 7, "slid": study.points["slid"]}, study.layers)
    assert (project.roles.inputs, project.roles.targets) == (("slope", "rain", "rock"), ("slid",))
    assert project.table["slope"].values.tolist() == study.values["slope"].flat[study.chosen].tolist()
    assert project.table["rock"].levels == ("code 10", "code 20", "code 35")


def test_points_without_values_are_left_out_and_named(study):
    points = {
        "x": [*study.x[20, :4], study.x[0, 0], 1.0],
        "y": [*study.y[20, :4], study.y[0, 0], 1.0],
        "slid": [0, 1] * 3,
    }
    table = bpdesk.from_rasters(points, study.layers).table
    assert table.rows == 4
    assert list(map(str, table.notes)) == [
        "Points outside the rasters or without coordinates, left out: row 6.",
        "Points on NoData in slope, left out: row 5.",
    ]
    with pytest.raises(BpdeskError, match="No point lies"):
        bpdesk.from_rasters({"x": [1, 2], "y": [3, 4], "slid": [0, 1]}, study.layers)


def test_an_inventory_of_events_gets_non_events_and_its_table_maps_the_same_rasters(study, bpdesk_command, tmp_path):
    events = np.column_stack([study.points["x"], study.points["y"], np.arange(500) % 9])[:40]
    np.savetxt(inventory := tmp_path / "slides.csv", events, delimiter=",", header="x,y,volume", comments="")
    command = "extract", inventory, *study.options
    assert "--non-events" in bpdesk_command(*command, "-o", tmp_path / "p.bpdesk").err
    bpdesk_command(*command, "--non-events", 2, "--clearance", 70, "-o", tmp_path / "table.csv")
    table = read_table(tmp_path / "table.csv")
    assert table.names == ("easting", "northing", "slope", "rain", "rock", "event")
    assert table["event"].values.tolist() == [1] * 40 + [0] * 80
    x, y = table["easting"].values, table["northing"].values
    assert cdist(np.column_stack([x, y])[40:], events[:, :2]).min() > 70
    cells = ((3_400_000 - y) // 30).astype(int), ((x - 500_000) // 30).astype(int)
    assert table["rain"].values.tolist() == study.values["rain"][cells].tolist()
    bpdesk_command("train", tmp_path / "table.csv", "--algorithm", "lm", "--hidden", 0, "-o", tmp_path / "p.bpdesk")
    shown = bpdesk.load(tmp_path / "p.bpdesk").map(study.layers)
    assert (np.isnan(shown.picture()) == np.isnan(study.expected)).all()
    assert shown.remarks == ()


def test_the_terrain_sample_is_what_the_script_makes(tmp_path):
    write_terrain(tmp_path, np.random.default_rng(1))
    for name in ("terrain.csv", "terrain/inventory.csv"):
        assert (tmp_path / name).read_bytes() == (SAMPLES / name).read_bytes()


def test_a_bare_code_is_appended_to_its_class():
    table = appended(read_text("rock,y\ncode 3,1\ncode 5,2"), read_text("rock,y\n5,3\n3,4")).table
    assert [table["rock"].text(row) for row in range(4)] == ["code 3", "code 5", "code 5", "code 3"]


@pytest.mark.parametrize(("zero_in", "blank"), [(("slope", "curve", "rain", "height"), 200), (("slope", "curve"), 0)])
def test_a_margin_of_zeros_is_no_ground_but_a_plain_is(write_raster, tmp_path, zero_in, blank):
    random, layers = np.random.default_rng(0), {}
    for name in ("slope", "curve", "rain", "height"):
        values = random.uniform(1, 50, (20, 30))
        values[:, :10] *= name not in zero_in
        layers[name] = write_raster(tmp_path / f"{name}.tif", values, nodata=None)
    area = area_of_rasters(layers)
    assert np.count_nonzero(area.index < 0) == blank and bool(area.cells.notes) == bool(blank)


@pytest.mark.parametrize(("flag", "targets"), [("Active", ()), ("Landslide", ("Landslide",))])
def test_a_yes_or_no_about_each_event_is_no_target(flag, targets):
    points = read_text(f"easting,northing,Volume,{flag}\n1,2,30,Yes\n3,5,10,No\n4,7,25,Yes\n")
    assert propose_target(points) == targets


@pytest.mark.parametrize(
    ("heading", "cells", "is_target"),
    [
        ("类别", "滑坡点 随机点 滑坡点", True),
        ("滑坡", "1 - 1", True),
        ("滑坡", "是  是", True),
        ("是否治理", "是 否 是", False),
        ("是否开裂", "是  是", True),
        ("Cause", "arson lightning arson", False),
        ("Field checked", "yes no yes", False),
    ],
)
def test_the_users_own_non_events_are_recognised(heading, cells, is_target):
    lines = (f"{place},{place**2},{cell}\n" for place, cell in enumerate(cells.split(" ")))
    assert propose_target(read_text(f"easting,northing,{heading}\n" + "".join(lines))) == (heading,) * is_target


@pytest.mark.parametrize(
    ("name", "levels", "event"),
    [("condition", ("Failed", "Intact"), 0), ("stable", ("No", "Yes"), 0), ("slid", ("No", "Yes"), 1)],
)
def test_the_event_is_the_failure_however_it_is_written(name, levels, event):
    assert sought_class(levels, np.array([0.6, 0.4]), name) == event


@pytest.mark.parametrize(("elsewhere", "warned"), [(0, True), (0.2, False)])
def test_a_class_of_ground_that_only_events_have_is_a_caveat(make_table, elsewhere, warned):
    random = np.random.default_rng(0)
    event, (x, y, slope, luck) = np.arange(200) % 2, random.random((4, 200))
    cover = np.where(luck < np.where(event, 0.8, elsewhere), "bare", "forest").tolist()
    table = make_table(easting=5e5 + 9e3 * x, northing=3e6 + 9e3 * y, slope=slope, cover=cover, event=event * 1.0)
    problem = build_problem(table, propose_roles(table, ["event"]), Settings(task="classification"))
    assert ("giveaway.scars" in [each.key for each in caveats(problem)]) == warned


@pytest.mark.parametrize("columns", [20, 50])
def test_non_events_are_drawn_only_where_events_were_looked_for(study, columns):
    cells = np.random.default_rng(0).integers([4, 0], [38, columns], (80, 2)).T
    points = {"x": study.x[*cells], "y": study.y[*cells]}
    table = bpdesk.from_rasters(points, study.layers, non_events=1).table
    assert table["easting"].values[-70:].max() == pytest.approx(study.x[0, columns - 1], abs=120)
    assert ("part_surveyed" in [note.code for note in table.notes]) == (columns == 20)


def test_a_plain_without_events_counts_as_surveyed(write_raster, tmp_path):
    random = np.random.default_rng(0)
    slope = np.hstack([random.uniform(0, 45, (40, 25)), random.uniform(0, 2, (40, 25))])
    rows, columns = np.divmod(random.choice(slope.size, 80, p=slope.ravel() ** 3 / (slope**3).sum()), 50)
    area = area_of_rasters({"slope": write_raster(tmp_path / "slope.tif", slope)})
    assert surveyed_cells(area, *area.grid.centres(rows, columns)).all()


def test_an_easting_may_have_its_zone_in_front(study):
    zoned = bpdesk.from_rasters(study.points | {"x": study.points["x"] + 36e6}, study.layers).table
    np.testing.assert_array_equal(zoned["slope"].values, study.project.table["slope"].values)


@pytest.mark.parametrize(("digits", "is_named"), [(2, True), (5, False)])
def test_coordinates_too_coarse_for_the_cells_are_named(write_raster, tmp_path, digits, is_named):
    random = np.random.default_rng(0)
    area = area_of_rasters({"slope": write_raster(tmp_path / "slope.tif", random.uniform(1, 50, (200, 200)))})
    x, y = (each[random.choice(len(each), 30)] for each in area.centres())
    degrees = np.round(transform(area.grid.crs, "EPSG:4326", x, y), digits)
    points = read_text("longitude,latitude\n" + "".join(f"{east},{north}\n" for east, north in degrees.T))
    assert ("coarse_coordinates" in [note.code for note in extract(points, area).notes]) == is_named


@pytest.mark.parametrize(
    ("values", "are_codes"),
    [
        (np.arange(39), False),
        (np.random.default_rng(0).permutation(39), True),
        (np.add.outer([110, 210, 310], np.arange(13)).ravel(), True),
    ],
)
def test_many_codes_are_told_from_a_coarse_quantity(write_raster, tmp_path, values, are_codes):
    patches = values[np.add.outer(np.arange(20), np.arange(20))]
    area = area_of_rasters({"veg": write_raster(tmp_path / "veg.tif", np.kron(patches, np.ones((5, 5))))})
    assert holds_codes(area, "veg") == are_codes


@pytest.mark.parametrize("form", ["{}.{:02}{:02}", "{}{:02}{:02}", "{}-{:02}-{:02}", "decimal"])
def test_degrees_minutes_and_seconds_need_no_marks(form):
    parts = np.random.default_rng(0).integers([[110, 5, 0], [25, 5, 0]], [[111, 30, 60], [26, 30, 60]], (40, 2, 3))
    degrees = parts @ [1, 1 / 60, 1 / 3600]
    cells = (
        degrees.round(4).astype(str) if form == "decimal" else [[form.format(*each) for each in row] for row in parts]
    )
    found = find_coordinates(read_text("no,lon,lat\n" + "".join(f"{n},{x},{y}\n" for n, (x, y) in enumerate(cells))))
    assert np.column_stack([found.x.values, found.y.values]) == pytest.approx(degrees, abs=1e-4)


@pytest.mark.parametrize(
    ("low", "high", "filler", "is_nodata"),
    [(5, 35, 255, True), (0, 250, 255, False), (800, 1400, 0, True), (10, 35, 0, False)],
)
def test_a_filler_far_from_a_layers_values_is_nodata(write_raster, tmp_path, low, high, filler, is_nodata):
    values = np.random.default_rng(0).integers(low, high, (40, 40))
    values[11:14, 11:14] = filler
    path = write_raster(tmp_path / "a.tif", values, nodata=None, dtype="uint8" if filler else "int16")
    assert np.count_nonzero(area_of_rasters({"a": path}).index < 0) == 9 * is_nodata

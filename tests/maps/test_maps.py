import json
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
import rasterio
from sklearn.metrics import roc_auc_score

import bpdesk
from bpdesk import BpdeskError
from bpdesk.data.splits import Split
from bpdesk.maps.rasters import Layer
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.file import save_project
from bpdesk.project.project import Project


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True).astype(float).filled(np.nan)


@pytest.fixture
def in_strips(monkeypatch):
    """As for rasters too large to keep."""
    monkeypatch.setattr("bpdesk.maps.area._MOST_OVERVIEW_CELLS", 300)
    monkeypatch.setattr("bpdesk.maps.writing.BLOCK_CELLS", 350)


@pytest.mark.parametrize("suffix", [".tif", ".asc"])
@pytest.mark.parametrize("large", [False, True])
def test_written_rasters_hold_each_cells_prediction_and_keep_nodata(
    study, bpdesk_command, tmp_path, request, suffix, large
):
    if large:
        request.getfixturevalue("in_strips")
    value, grade, classes, outside = (tmp_path / f"{name}{suffix}" for name in "vgco")
    files = "-o", value, "--grades", grade, "--classes", classes, "--extrapolation", outside
    assert bpdesk_command("map", study.file, *study.options, "--breaks", "10%,.3,.5,.7", *files).status in (0, None)
    np.testing.assert_allclose(read(value), study.expected, atol=1e-5)
    np.testing.assert_array_equal(
        read(grade), np.digitize(study.expected, [0.1, 0.3, 0.5, 0.7]) + 1 + 0 * study.expected
    )
    np.testing.assert_array_equal(read(classes), study.expected.round())
    np.testing.assert_array_equal(np.isnan(read(outside)), np.isnan(study.expected))
    with rasterio.open(value) as written, rasterio.open(study.layers["slope"]) as given:
        assert (written.transform, written.crs.to_epsg()) == (given.transform, 32648)


@pytest.mark.skipif(not shutil.which("gdalinfo"), reason="GDAL's tools are not installed")
@pytest.mark.parametrize("suffix", [".tif", ".asc"])
def test_gdal_finds_a_cell_by_its_coordinates(study, tmp_path, suffix):
    study.project.map().write(path := tmp_path / f"地图{suffix}")
    command = ["gdallocationinfo", "-valonly", "-l_srs", "EPSG:32648", path, str(study.x[7, 41]), str(study.y[7, 41])]
    assert float(subprocess.check_output(command)) == pytest.approx(study.expected[7, 41], abs=1e-5)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"left": 500_015.0}, r"origin .* is \(500015, 3400000\), not \(500000, 3400000\)"),
        ({"cell": 25.0}, "cell size is 25 × 25, not 30 × 30"),
        ({"crs": "EPSG:32647"}, "EPSG:32647, not EPSG:32648"),
        ({"values": np.ones((40, 49))}, "size is 49 × 40 cells, not 50 × 40"),
    ],
)
def test_rasters_that_do_not_align_are_refused_naming_the_difference(study, write_raster, tmp_path, change, named):
    other = write_raster(tmp_path / "other.tif", **{"values": study.values["rain"]} | change)
    with pytest.raises(BpdeskError, match=f"“other.tif” does not align with “slope.tif”.*{named}"):
        study.project.map(study.layers | {"rain": other})


@pytest.mark.parametrize("change", [{"left": 500_000.001}, {"crs": None}, {"nodata": None}, {"nodata": -3.4e38}])
def test_harmless_differences_change_nothing(study, write_raster, tmp_path, change):
    other = write_raster(tmp_path / "other.tif", study.values["rain"], **change)
    np.testing.assert_allclose(study.project.map(study.layers | {"rain": other}).picture(), study.expected, atol=1e-5)


def test_what_cannot_be_mapped_is_refused_by_name(study, bpdesk_command, tmp_path):
    (tmp_path / "text.tif").write_text("no raster")
    for words, named in [
        (study.options[:2], "lacks these inputs: rock"),
        ([*study.options[:2], "--fix", "rock=basalt"], "cannot be “basalt”"),
        ([*study.options[:2], "--layer", f"rock={tmp_path / 'text.tif'}"], "“text.tif” is damaged"),
        ([*study.options[:2], "--layer", f"rock={study.layers['slope']}", "--layer", "Rock=x.tif"], "two rasters"),
        (["--fix", "wind=3"], "“wind” is not an input"),
        (["--class", "7"], "does not predict “7”"),
        (["--breaks", "10,30,50,70"], "probabilities"),
        (["--breaks", ".5,.3"], "four increasing breaks"),
        (["-o", study.layers["slope"]], "another layer"),
        (["-o", tmp_path / "map.shp"], "can be saved as"),
    ]:
        result = bpdesk_command("map", study.file, *words)
        assert result.status == 2
        assert named in result.err


def test_cancelling_leaves_the_earlier_file_and_nothing_else(study, tmp_path, in_strips):
    (path := tmp_path / "map.tif").write_text("earlier")

    def cancel(fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study.project.map(study.layers).write(path, cancel)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_an_unknown_code_and_a_wild_value_are_outside_the_data(study, write_raster, tmp_path):
    rock, rain = study.values["rock"].copy(), study.values["rain"].copy()
    rock[5, 5], rain[6, 6] = 99, 9000
    changed = {name: write_raster(tmp_path / f"{name}.tif", own) for name, own in {"rock": rock, "rain": rain}.items()}
    shown = study.project.map(study.layers | changed)
    outside = shown.picture("extrapolation")
    assert outside[5, 5] == outside[6, 6] == 1
    assert np.nanmean(outside) < 0.1
    assert "no training row had: 99" in " ".join(map(str, shown.notes()))


def test_a_fixed_input_is_a_scenario(study):
    shown = study.project.map({"slope": study.layers["slope"]}, fix={"Rain": 1300, "rock": 20})
    expected = study.project.predict([{"slope": study.values["slope"][20, 20], "rain": 1300, "rock": "code 20"}])
    assert shown.picture()[20, 20] == pytest.approx(expected.outputs[0, 1], abs=1e-5)
    assert shown.success_rate is None


def test_a_shuffled_table_of_cells_gives_the_same_raster(study, tmp_path):
    order = np.random.default_rng(0).permutation(study.x.size)
    cells = {name: own.flat[order] for name, own in ({"东坐标": study.x, "北坐标": study.y} | study.values).items()}
    cells["rock"] = np.nan_to_num(cells["rock"], nan=-9999)
    study.project.map(cells=cells, crs="EPSG:32648").write(tmp_path / "map.tif")
    np.testing.assert_allclose(read(tmp_path / "map.tif"), study.expected, atol=1e-9, rtol=1e-6)
    with rasterio.open(tmp_path / "map.tif") as written, rasterio.open(study.layers["slope"]) as given:
        assert (written.transform, written.crs) == (given.transform, given.crs)


def test_scattered_rows_each_colour_their_own_ground(study):
    x, y = np.random.default_rng(0).uniform([[103], [31]], [[103.1], [31.1]], (2, 300))
    cells = {"lon": x, "lat": y, "slope": (x - 103) * 500, "rain": np.full(300, 1000), "rock": np.full(300, 20)}
    shown = study.project.map(cells=cells)
    assert np.mean(shown.area.rows_at(x, y) == np.arange(300)) > 0.85
    with pytest.raises(BpdeskError, match="same coordinates"):
        study.project.map(cells={name: np.append(own, own[0]) for name, own in cells.items()})


def test_the_grades_are_scored_on_held_out_events_alone(study, bpdesk_command):
    summary = json.loads(bpdesk_command("map", study.file, "--breaks", "quantiles", "--json").out)
    held = study.chosen[(study.project.run.split == Split.TEST) & (study.points["slid"] == 1)]
    events, cells = study.expected.flat[held], study.expected[~np.isnan(study.expected)]
    shares = np.bincount(np.digitize(events, summary["limits"]), minlength=5) / len(held)
    assert summary["held_out_events"] == len(held)
    assert summary["area_shares"] == pytest.approx([0.2] * 5, abs=0.002)
    assert summary["event_shares"] == pytest.approx(shares, abs=0.02)
    assert summary["frequency_ratios"] == pytest.approx(shares / 0.2, abs=0.1)
    auc = roc_auc_score([1] * len(events) + [0] * len(cells), [*events, *cells])
    assert summary["success_rate_auc"] == pytest.approx(auc, abs=1e-3)


def test_events_of_another_region_score_nothing(study, write_raster, tmp_path):
    moved = {name: write_raster(tmp_path / f"{name}.tif", own, left=600_000.0) for name, own in study.values.items()}
    assert study.project.map(moved).event_shares is None


def test_a_number_is_mapped_with_named_classes_and_with_its_coordinates_as_inputs(
    study, make_table, train, in_strips, tmp_path
):
    names = {10: "granite", 20: "shale", 35: "loess"}
    truth = (study.x - 500_000) / 100 + 7 * (study.values["rock"] == 20)
    rock = [names[code] for code in study.values["rock"].flat[study.chosen]]
    table = make_table(easting=study.points["x"], northing=study.points["y"], rock=rock, depth=truth.flat[study.chosen])
    run = train(table, "depth", hidden=0)
    project = Project("depth", table, run.roles).with_run(run)
    with pytest.raises(BpdeskError, match="which code is which"):
        project.map({"rock": study.layers["rock"]})
    codes = {str(code): name for code, name in names.items()}
    project.map([Layer("rock", str(study.layers["rock"]), codes)]).write(tmp_path / "depth.tif")
    np.testing.assert_allclose(read(tmp_path / "depth.tif"), truth + 0 * study.values["rock"], atol=0.05)


def test_a_saved_map_is_in_the_report_without_its_rasters(study, bpdesk_command, tmp_path, qapp):
    save_project(replace(study.project, area=None), file := tmp_path / "p.bpdesk")
    shutil.copytree(study.file.parent, tmp_path / "rasters")
    layers = [f"--layer={tmp_path / 'rasters' / path.name}" for path in study.layers.values()]
    bpdesk_command("map", file, *layers, "--breaks", "quantiles", "--save", "-o", tmp_path / "map.png")
    shutil.rmtree(tmp_path / "rasters")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    np.testing.assert_allclose(bpdesk.load(file).map().picture(), study.expected, atol=1e-5)
    bpdesk_command("report", file, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(
        text in page for text in ("Susceptibility grade", "(Quantiles)", "Frequency ratio", "Success-rate curve")
    )


def test_a_row_with_no_input_gets_no_class(study):
    prediction = study.project.predict({"slope": [np.nan, 50], "rain": [np.nan, np.nan], "rock": ["", "code 20"]})
    assert prediction["slid_predicted"].tolist() == ["", "1"]
    assert np.isnan(prediction.outputs[0]).all()


def test_a_rule_holds_on_the_map_and_the_map_says_what_it_shows(study, bpdesk_command, tmp_path):
    run = study.project.run
    share = run.answers[run.rows(Split.TRAINING), 1].mean()
    assert f"covers {100 * share:.0f}% of the area, as in the table" in str(study.project.map().notes()[-1])
    project = bpdesk.decide(study.project, costs={"1": 9}, true_shares={"1": 0.05})
    save_project(project, saved := tmp_path / "ruled.bpdesk")
    done = bpdesk_command("map", saved, "-o", tmp_path / "p.tif", "--classes", tmp_path / "c.asc")
    odds = study.expected / (1 - study.expected) * (0.05 / 0.95) / (share / (1 - share))
    np.testing.assert_allclose(read(tmp_path / "p.tif"), odds / (1 + odds), atol=1e-4)
    np.testing.assert_array_equal(read(tmp_path / "c.asc"), (odds >= 1 / 9) + 0 * odds)
    assert "true proportions: “1” 5%" in done.err and "The codes in" in done.err
    assert "slid = 0" in project.map(output="0").kinds["grade"]


@pytest.mark.skipif(not shutil.which("gdalinfo"), reason="GDAL's tools are not installed")
@pytest.mark.parametrize("suffix", [".tif", ".asc"])
def test_gdal_knows_what_the_codes_mean(study, tmp_path, suffix):
    study.project.map().write({"grade": (path := tmp_path / f"grades{suffix}")})
    band = json.loads(subprocess.check_output(["gdalinfo", "-json", path]))["bands"][0]
    assert band["categories"][1::4] == ["Very low", "Very high"]


def test_bare_codes_are_predicted_as_they_are_mapped(study):
    known = ~np.isnan(study.expected)
    prediction = study.project.predict({name: own[known] for name, own in study.values.items()})
    np.testing.assert_allclose(prediction.outputs[:, 1], study.expected[known])


def test_codes_that_name_no_event_make_no_susceptibility_grades(study):
    project = bpdesk.from_rasters(study.points | {"slid": 2 - study.points["slid"]}, study.layers, targets=["slid"])
    settings = study.project.settings
    project = project.with_run(start_training(project.table, project.roles, settings).finish().result())
    assert "does not say which class" in str(project.map().notes()[0])
    assert project.map().kinds["grade"] != study.project.map().kinds["grade"] == "Susceptibility grade"
    assert not any("does not say" in str(note) for note in project.map(output="1").notes())


def test_a_usual_code_is_nodata_beside_a_declared_one(study, write_raster, tmp_path):
    other = write_raster(tmp_path / "rain.tif", np.nan_to_num(study.values["rain"], nan=-32767))
    np.testing.assert_allclose(study.project.map(study.layers | {"rain": other}).picture(), study.expected, atol=1e-5)


def test_grades_with_no_signal_are_not_scored(study):
    slid = np.random.default_rng(0).permutation(study.points["slid"])
    project = bpdesk.from_rasters(study.points | {"slid": slid}, study.layers, targets=["slid"])
    settings = project.settings.changed(effort="quick")
    shown = project.with_run(start_training(project.table, project.roles, settings).finish().result()).map()
    assert shown.frequency_ratios is None and any("no signal" in str(note) for note in shown.notes())

import numpy as np
import pytest
import rasterio
from PySide6.QtCore import QPointF, Qt

from bpdesk.gui.importing.rasters_dialog import RastersDialog
from bpdesk.locations import SAMPLES

RASTERS = sorted((SAMPLES / "terrain").glob("*.tif"))


def trained_view(desk):
    desk.change(algorithm="lm", hidden=0)
    desk.train()
    return desk.page("predict").map


@pytest.fixture
def view(desk):
    desk.open_sample("terrain")
    return trained_view(desk)


def test_the_map_is_to_scale_and_hovering_reads_the_cell_that_is_painted_there(view):
    view.kind.set_value("grade")
    view.kind.activated.emit(1)
    view.chart.change(hidden=frozenset({"Known events"}))
    image = view.chart.grab().toImage()
    plane = view.chart.painted.planes[0]
    assert np.ptp(plane.x_range) / plane.rect.width() == pytest.approx(
        np.ptp(plane.y_range) / plane.rect.height(), 0.01
    )
    with rasterio.open(SAMPLES / "terrain" / "slope_deg.tif") as raster:
        slopes = raster.read(1)
        row, column = np.unravel_index(np.nanargmax(view.map.picture()[20:-20, 20:-20]), (110, 140)) + np.array(20)
        point = QPointF(*map(float, plane.pixels(*raster.xy(row, column))))
        corner = QPointF(*map(float, plane.pixels(*raster.xy(0, 0))))
    readings = {reading.label: reading.value for reading in view.chart.hit_at(point).readings}
    assert (readings["slope_deg"], readings["Susceptibility grade"]) == (str(slopes[row, column]), "Very high")
    assert image.pixelColor(point.toPoint()).name() == "#d7191c"
    assert view.chart.hit_at(corner) is None


def test_typed_limits_are_saved_in_the_raster_and_can_be_undone(view, desk, qtbot, tmp_path):
    natural = view.limits.text()
    for text in ("5, 4", "0.1 0.2 0.3 0.4"):
        view.limits.selectAll()
        qtbot.keyClicks(view.limits, text)
        qtbot.keyClick(view.limits, Qt.Key.Key_Return)
        desk.settle()
        assert ("four increasing breaks" in view.problem.text()) == (text == "5, 4")
    view.kind.set_value("grade")
    view.save(tmp_path / "grades.tif")
    desk.settle()
    with rasterio.open(tmp_path / "grades.tif") as raster:
        assert ((raster.read(1) == 5) == (view.map.picture() >= 0.4)).all()
    desk.document.undo_stack.undo()
    desk.settle()
    assert (view.limits.text(), view.method.value) == (natural, "natural")


def test_rasters_find_their_inputs_and_a_missing_one_is_asked_for(view, desk):
    desk.document.edit("No map", area=None)
    view.choose_rasters()
    view.dialog.add([path for path in RASTERS if path.stem != "rainfall_mm"])
    view.dialog.draw_button.click()
    desk.settle()
    assert "lacks these inputs: rainfall_mm" in view.dialog.problem.text()
    form = view.dialog.table.form
    form.setData(form.index(desk.project.roles.inputs.index("rainfall_mm"), 2), "1200")
    view.dialog.draw_button.click()
    desk.settle()
    assert desk.project.area.fixed == {"rainfall_mm": "1200"}
    assert "scenario" in view.notes.text()


def test_a_table_of_cells_is_mapped(view, desk, tmp_path):
    lines = [f"{x},{y},1400,{10 * x or ''},2,1100,300,0.5" for x in range(5) for y in range(4)]
    header = "x,y,elevation_m,slope_deg,lithology,rainfall_mm,fault_distance_m,ndvi"
    (tmp_path / "cells.csv").write_text("\n".join([header, *lines]))
    view.open_cells(tmp_path / "cells.csv")
    desk.settle()
    picture = view.map.picture()
    assert np.isnan(picture[:, 0]).all()
    assert (np.diff(picture[:, 1:]) > 0).all()
    assert view.chart.drawing.table().rows == 20


def test_an_inventory_and_rasters_become_a_project_with_its_map(desk):
    desk.window.files.open_rasters(*RASTERS)
    desk.settle()
    dialog = desk.window.findChild(RastersDialog)
    dialog.open_points(SAMPLES / "terrain" / "inventory.csv")
    desk.settle()
    assert [name for name, box in dialog.classed.items() if box.isChecked()] == ["lithology"]
    dialog.make_button.click()
    desk.settle()
    assert desk.project.table.rows == 440
    assert "held-out events" in trained_view(desk).headline.text()


def test_points_that_are_left_out_are_named_at_once(desk, tmp_path):
    lines = (SAMPLES / "terrain" / "inventory.csv").read_text(encoding="utf-8").splitlines()
    (tmp_path / "points.csv").write_text("\n".join([*lines, ",".join("1" for _ in lines[0].split(","))]), "utf-8")
    said = []
    desk.window.document.announced.connect(lambda message, _level: said.append(message))
    desk.window.files.open_rasters(*RASTERS)
    desk.settle()
    dialog = desk.window.findChild(RastersDialog)
    dialog.open_points(tmp_path / "points.csv")
    desk.settle()
    dialog.make_button.click()
    desk.settle()
    assert desk.window.banner.isVisible()
    assert "left out" in said[-1] and f"{len(lines) + 1}." in said[-1]


def test_maps_are_out_of_sight_until_asked_for(desk):
    desk.open_sample("sine")
    desk.train()
    page = desk.page("predict")
    assert not page.tabs.isVisible()
    page.map_link.click()
    assert page.tabs.isVisible()
    assert page.map.isVisible()

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from bpdesk.charts.base import Axis, Band, Bars, Boxes, Cells, Chart, Figure, Line, Note, Panel, Points, Rule, Span
from bpdesk.charts.base.blocks import contour_segments
from bpdesk.charts.theme import LIGHT
from bpdesk.charts.training import error_figure, fitness_figure, state_figure
from bpdesk.engine.history import History

X = np.arange(11.0)


def figure(*marks, x="x", y="y"):
    return Figure("", [Panel(Axis(x), Axis(y), marks)])


def test_the_error_curve_is_drawn_where_a_log_scale_puts_it(driver):
    epochs = np.arange(101)
    chart = driver.show(Chart(error_figure(History(epochs, 10 ** (-epochs / 25), np.empty(0), "sse", 1e-5, 100))))
    x, y = driver.where(chart, LIGHT.training)
    rect = chart.painted.planes[0].rect
    inside = (x > rect.left()) & (x < rect.right() - 60) & (y > rect.top())
    assert inside.sum() > 300
    # Four decades of the five between 1 and the goal, as a straight line.
    assert np.corrcoef(x[inside], y[inside])[0, 1] > 0.999
    assert np.polyfit(x[inside], y[inside], 1)[0] == pytest.approx(0.8 * rect.height() / rect.width(), rel=0.02)
    goal, *_, minimum = chart.drawing.panels[0].marks
    assert (goal.y, minimum.x) == (1e-5, 100)


def test_one_spike_among_a_million_points_is_not_lost_in_subsampling(driver):
    y = np.zeros(1_000_000)
    y[333_333] = 1
    chart = driver.show(Chart(figure(Line(np.arange(len(y)), y, colour="test"))))
    across, down = driver.where(chart, LIGHT.test, 120)
    tip = driver.spot(chart, 333_333, 1)
    assert abs(down.min() - tip.y()) <= 2 and abs(across[down.argmin()] - tip.x()) <= 2


def test_an_outlier_among_200_000_points_is_drawn_and_can_be_picked(driver, qtbot):
    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    x[77], y[77] = 9, 9
    chart = driver.show(Chart(figure(Points(x, y, rows=np.arange(len(x)) + 1000, colour="test"))))
    spot = driver.spot(chart, 9, 9)
    assert driver.pixels(chart)[int(spot.y()), int(spot.x())].sum() < 650
    with qtbot.waitSignal(chart.row_picked) as picked:
        driver.click(chart, spot)
    assert picked.args == [1077]


def test_hovering_reads_every_line_and_the_tooltip_goes_when_the_pointer_does(driver):
    chart = driver.show(Chart(figure(Line(X, X**2, name="a"), Line(X, -X, name="b"), x="Size <2mm")))
    plain, spot = driver.pixels(chart), driver.spot(chart, 3.2, 50)
    hit = chart.hit_at(spot)
    assert hit.heading.split() == ["Size", "<2mm", "3"]
    assert [(line.label, line.value) for line in hit.readings] == [("a", "9"), ("b", "-3")]
    driver.move(chart, spot)
    assert (driver.pixels(chart) != plain).any()
    driver.move(chart, QPointF(3, 3))
    assert (driver.pixels(chart) == plain).all()


def test_zoom_holds_the_point_under_the_wheel_outlives_new_data_and_resets(driver):
    chart = driver.show(Chart(figure(Line(X, X))))
    home, spot = chart.painted.planes[0].x_range, driver.spot(chart, 8, 8)
    driver.wheel(chart, spot, 3)
    zoomed = chart.painted.planes[0].x_range
    assert np.ptp(zoomed) < 0.6 * np.ptp(home)
    assert (8 - zoomed[0]) / np.ptp(zoomed) == pytest.approx((8 - home[0]) / np.ptp(home), abs=0.01)
    chart.show_figure(figure(Line(2 * X, X)))
    chart.grab()
    assert chart.painted.planes[0].x_range == zoomed
    chart.reset_button.click()
    chart.grab()
    assert chart.painted.planes[0].x_range == pytest.approx(2 * np.array(home))


def test_dragging_pans_panels_that_share_an_axis_and_shift_zooms_to_a_box(driver):
    panels = [Panel(Axis("x"), Axis(name), [Line(X, X)]) for name in "ab"]
    chart = driver.show(Chart(Figure("", panels, columns=1, share_x=True)))
    home = chart.painted.planes[0].x_range
    driver.drag(chart, driver.spot(chart, 7, 5), driver.spot(chart, 3, 5))
    assert [plane.x_range for plane in chart.painted.planes] == [pytest.approx(np.add(home, 4), abs=0.1)] * 2
    driver.drag(chart, driver.spot(chart, 6, 8), driver.spot(chart, 9, 2), Qt.ShiftModifier)
    assert chart.painted.planes[0].x_range == pytest.approx((6, 9), abs=0.1)


def test_a_draggable_chart_reports_values_and_stays_put(driver):
    chart, heard = driver.show(Chart(figure(Line(X, X)), draggable=True)), []
    chart.dragged.connect(lambda *news: heard.append(news))
    driver.drag(chart, driver.spot(chart, 2, 2), driver.spot(chart, 7, 4))
    assert heard[-1] == pytest.approx((0, 7, 4), abs=0.05) and not chart.drawing.zoom


def test_a_click_in_the_legend_hides_a_curve_and_fits_the_rest(driver):
    chart = driver.show(Chart(figure(Line(X, X, name="a"), Line(X, 100 * X, name="b"))))
    driver.click(chart, chart.painted.legend[1][0].center())
    chart.grab()
    assert chart.painted.planes[0].y_range[1] < 11


@pytest.mark.parametrize("values", [[], [np.nan], [3.0], [0.0, 0.0], [1e300, -1e300], [np.inf, 1.0], [1e-320, 0]])
@pytest.mark.parametrize("axis", [Axis(), Axis(log=True), Axis(dates=True)], ids=["plain", "log", "dates"])
def test_awkward_numbers_leave_a_chart_that_can_be_hovered_and_tabled(driver, values, axis):
    v, places = np.array(values), np.arange(len(values), dtype=float)
    marks = [Line(v, v), Points(v, v), Band(v, v, v), Bars(places, v), Boxes(np.zeros(1), [v])]
    marks += [Rule(), Rule(y=0), Span(0, 1), Note(np.nan, 1, "note")]
    chart = driver.show(Chart(Figure("", [Panel(axis, axis, marks)])), 260, 200)
    plane = chart.painted.planes[0]
    driver.move(chart, plane.rect.center())
    assert np.isfinite([plane.x_range, plane.y_range]).all() and chart.drawing.table().rows == max(len(v), 1)


def test_the_table_has_each_series_once_under_its_own_name():
    table = figure(Line(X, X**2, name="=1+1"), Line(X, -X, name="b"), Points(X[:2] + 0.5, X[:2], name="b")).table()
    assert table.names == ("x", "y (=1+1)", "y (b)", "x (b)", "y (b) (b)")
    np.testing.assert_array_equal(table["y (=1+1)"].values, X**2)
    np.testing.assert_array_equal(table["x (b)"].values[:3], [0.5, 1.5, np.nan])


@pytest.mark.parametrize("side", [4, 60], ids=["tiles", "image"])
def test_cells_are_coloured_the_right_way_up(driver, side):
    centres, values = np.linspace(0, 3, side), np.zeros((side, side))
    values[-side // 4 :, : side // 4] = 1
    chart = driver.show(Chart(figure(Cells(centres, centres, values))))
    pixels, high, low = driver.pixels(chart), driver.spot(chart, 0.1, 2.9), driver.spot(chart, 0.1, 0.1)
    assert pixels[int(high.y()), int(high.x()), 0] > 240 and pixels[int(low.y()), int(low.x()), 0] < 80
    assert chart.hit_at(high).readings[-1].value == "1"


def test_the_contour_of_a_cone_is_a_whole_circle():
    grid = np.linspace(-1, 1, 41)
    ends = contour_segments(grid, grid, np.hypot(*np.meshgrid(grid, grid)), [0.62])
    np.testing.assert_allclose(np.hypot(*ends.reshape(-1, 2).T), 0.62, atol=0.002)
    assert np.hypot(*(ends[:, 2:] - ends[:, :2]).T).sum() == pytest.approx(2 * np.pi * 0.62, rel=0.002)


def test_state_and_search_charts_show_what_the_algorithm_recorded(make_table, train):
    history = train(
        make_table(x=list(X), y=list(X**2)), "y", algorithm="br", init="pso", hidden=2, max_epochs=5
    ).history
    state = state_figure(history)
    assert [panel.title.split(":")[0] for panel in state.panels] == [
        "Gradient norm",
        "Damping μ",
        "Effective parameters",
    ]
    np.testing.assert_array_equal(state.table()["Damping μ"].values, history.state["mu"])
    search = fitness_figure(history).table()
    assert search.rows > 10 and (search["MSE (Best)"].values <= search["MSE (Mean)"].values).all()


def test_a_fault_in_painting_is_reported_and_the_program_lives(driver, qtbot):
    with qtbot.capture_exceptions() as errors:
        driver.show(Chart(figure(Points(X, X[:3]))))
    assert errors[0][0] is ValueError


def test_the_keys_zoom_move_and_reset(driver, qtbot):
    chart = driver.show(Chart(figure(Line(X, X))))
    width = np.ptp(chart.painted.planes[0].x_range)
    for key in (Qt.Key_Up, Qt.Key_Plus):
        qtbot.keyClick(chart, key)
        chart.grab()
    plane = chart.painted.planes[0]
    assert (np.mean(plane.x_range), np.mean(plane.y_range)) == pytest.approx((5, 5 + 0.1 * width), abs=0.02)
    assert np.ptp(plane.x_range) == pytest.approx(0.8 * width)
    qtbot.keyClick(chart, Qt.Key_Home)
    assert not chart.drawing.zoom

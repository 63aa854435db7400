"""Figures for print: the user's edits, greyscale, letters, units and TIFF."""

import struct
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage

from bpdesk.charts import theme
from bpdesk.charts.base import Axis, Band, Bars, Chart, Figure, Line, Panel, Points
from bpdesk.charts.base.editing import axis_key, edited, figure_key, series_key, title_key
from bpdesk.charts.files import PrintSettings, render_image, render_svg, write_drawing
from bpdesk.charts.language import use_language
from bpdesk.charts.regression import along_rows_figure, blank_rows, parity_figure, residual_figure
from bpdesk.data.table import Table
from bpdesk.data.variables import Variable
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.row_sets import RowSet, row_sets
from bpdesk.project.figure_edits import FigureEdits
from bpdesk.project.samples import open_sample

pytestmark = pytest.mark.usefixtures("qapp")
X = np.linspace(1, 9, 30)
NOISE = np.random.default_rng(0).normal(size=30)
TARGETS = Variable("strength", "number", 1, 9, 5, unit="MPa"), Variable("slump (mm)", "number", 1, 9, 5, unit="mm")
ACTUAL = np.column_stack([X, X])
SETS = [RowSet("test", np.arange(30), ACTUAL, 0.5 * ACTUAL + 2 + 0.1 * NOISE[:, None], np.zeros(2), targets=TARGETS)]
BOTH = {0: "strength", 1: "slump (mm)"}


def svg(drawing):
    return render_svg(drawing, PrintSettings()).decode()


def test_edits_outlast_a_change_of_language_and_stay_with_their_target():
    figure = parity_figure(SETS, {0: "strength"})
    x = axis_key(figure, figure.panels[0], "x")
    texts = {title_key(figure): "Mine", x: "f <c>", series_key(SETS[0].short_label): "Batch 2"}
    figures = {figure_key(figure): FigureEdits(texts, {x: (0.0, 20.0)})}
    use_language("zh")
    try:
        chinese, other = (edited(parity_figure(SETS, {index: BOTH[index]}), figures) for index in BOTH)
        assert other.title != "Predicted against actual"
    finally:
        use_language("en")
    assert all(text in svg(chinese) for text in (">Mine<", "f &lt;c&gt;", "Batch 2"))
    assert chinese.home[0][0] == (0, 20)
    assert other.title != "Mine" and other.home[0][0] != (0, 20) and "slump" in other.panels[0].x.label


@pytest.mark.parametrize("place", ["above", "below", "right", "upper left", "lower right", "none"])
def test_the_legend_goes_where_it_is_put(driver, place):
    chart = driver.show(Chart(Figure("T", [Panel(marks=[Line(X, X, name="a")])], legend=place)))
    plot, entries = chart.painted.planes[0].rect, [rect.center() for rect, _ in chart.painted.legend]
    assert len(entries) == (place != "none")
    for at in entries:
        found = {
            "above": at.y() < plot.top(),
            "below": at.y() > plot.bottom(),
            "right": at.x() > plot.right(),
            "upper left": plot.contains(at) and at.x() < plot.center().x() and at.y() < plot.center().y(),
            "lower right": plot.contains(at) and at.x() > plot.center().x() and at.y() > plot.center().y(),
        }
        assert [name for name, holds in found.items() if holds] == [place]


@pytest.mark.parametrize(
    ("count", "make"),
    [
        (10, lambda **look: Line(X, X, **look)),
        (10, lambda **look: Points(X, X, **look)),
        (6, lambda **look: Bars(X[::6], X[::6], **look)),
        (3, lambda **look: Band(X, X, X + 3, **look)),
    ],
)
def test_series_of_one_colour_can_be_told_apart(driver, count, make):
    names = frozenset(map(str, range(count)))
    figure = Figure("", [Panel(marks=[make(name=name, colour="text") for name in sorted(names)])], legend="none")
    sheet = PrintSettings(60, 45, 150)
    alone = [driver.pixels(render_image(replace(figure, hidden=names - {name}), sheet)) for name in names]
    assert min((np.abs(a - b).max(axis=2) > 60).sum() for a, b in combinations(alone, 2)) > 40


def test_panels_are_lettered_on_paper_and_axes_name_quantity_and_unit():
    figure = along_rows_figure(SETS, BOTH)
    assert [panel.y.label for panel in figure.panels] == ["strength (MPa)", "slump (mm)"]
    assert residual_figure(SETS, BOTH).panels[1].y.label == "Predicted − actual (mm)"
    assert ">(a)<" in svg(figure) and "(b) slump" in svg(parity_figure(SETS, BOTH))
    assert "(a)" not in svg(replace(figure, lettered=False)) + svg(parity_figure(SETS, {0: "strength"}))


def test_parity_plots_are_square_with_r2_and_the_fitted_line_on_request(driver):
    figure = parity_figure(SETS, BOTH)
    assert all(plane.rect.width() == plane.rect.height() for plane in driver.show(Chart(figure)).painted.planes)
    assert "R²" not in svg(figure)
    text = svg(edited(figure, {figure_key(figure): FigureEdits(extras=frozenset({"R²", "Fitted line"}))}))
    predicted = SETS[0].predicted[:, 0]
    slope, intercept = np.polyfit(X, predicted, 1)
    assert f"R² = {1 - np.mean((predicted - X) ** 2) / X.var():.3f} (Test)" in text
    assert f"y = {slope:.3g} x + {intercept:.3g}" in text


def test_a_tiff_has_its_dpi_and_loses_nothing(driver, tmp_path):
    figure, sheet, path = parity_figure(SETS, BOTH), PrintSettings(50, 40, 600), tmp_path / "a.tif"
    write_drawing(figure, sheet, path)
    data = path.read_bytes()
    [start] = struct.unpack_from("<I", data, 4)
    places = range(start + 2, start + 2 + 12 * struct.unpack_from("<H", data, start)[0], 12)
    tags = dict(struct.unpack_from("<H6xI", data, place) for place in places)
    assert (tags[259], tags[277], tags[296]) == (5, 3, 2)  # LZW, RGB, inches
    assert [np.divide(*struct.unpack_from("<II", data, tags[tag])) for tag in (282, 283)] == [600, 600]
    assert (driver.pixels(QImage(str(path))) == driver.pixels(render_image(figure, sheet))).all()


def test_rows_to_be_predicted_follow_the_history():
    project = open_sample("highway")
    added = [(2010, 2011), (73.39, 75.55), (3.9635, 4.0975), (0.988, 1.0268), (np.nan,) * 2, (np.nan,) * 2]
    columns = zip(project.table.columns, added, strict=True)
    table = Table(tuple(replace(column, values=np.append(column.values, more)) for column, more in columns))
    run = start_training(table, project.roles, project.settings.changed(max_epochs=200)).finish().result()
    figure = along_rows_figure(row_sets(run), {1: "freight"}, table["year"], blank_rows(run))
    actual, predicted, *_, blank = figure.panels[0].marks
    assert (actual.x[-1], predicted.x[-1], blank.x.tolist()) == (2009, 2011, [2010, 2011])
    assert blank.y == pytest.approx(run.model.predict(table).outputs[-2:, 1])
    assert "outside the data" in blank.name and (blank.low < blank.y).all()


def test_an_enlarged_chart_is_still_clicked_where_it_is_drawn(driver, monkeypatch):
    monkeypatch.setattr(theme, "_text_scale", 1.5)
    points = Points(np.array([2.0]), np.array([7.0]), np.array([5]), colour="#ff0000", size=10)
    chart = driver.show(Chart(Figure("T", [Panel(Axis(limits=(0, 10)), Axis(limits=(0, 10)), [points])])))
    across, down = driver.where(chart, "#ff0000", 60)
    assert np.ptp(across) > 11
    spot = QPointF(across.mean(), down.mean())
    driver.wheel(chart, spot, 2)
    assert chart.drawing.zoom and driver.where(chart, "#ff0000", 60)[0].mean() == pytest.approx(across.mean(), abs=2)
    driver.click(chart, spot)
    assert chart.drawing.picked == 5

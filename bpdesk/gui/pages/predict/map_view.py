"""The model over an area: the map, its grades, and how the known events fall among them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.maps import map_figure, success_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, tr
from bpdesk.data.reading import SUFFIXES, ReadOptions, read_table
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.pages.predict.layers_dialog import LayersDialog
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, boxed, button, column, label, named, row, split, stacked
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.file_dialogs import ask_to_open, ask_to_save
from bpdesk.gui.widgets.reading import start_reading
from bpdesk.gui.widgets.table_view import TableModel, TableView
from bpdesk.maps.area import area_of_rasters, area_of_table
from bpdesk.maps.grades import METHOD_NAMES, Breaks
from bpdesk.maps.map import Map, make_map
from bpdesk.maps.rasters import Layer

_GRADES_HEIGHT = 156


class MapView(QWidget):
    """Shows the project's area for the current run. Every choice but the layer in view is an edit of that area."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.map: Map | None = None
        self.dialog: LayersDialog | None = None
        self._asked: tuple[object, ...] = ()
        self.problem, self.notes = Banner(), Banner()
        self.headline = label(look="strong", wrap=True)
        self.kind = Chooser(tr("Map layer"), letters=20)
        self.output = Chooser(tr("Class or target"), letters=10)
        self.method = Chooser(tr("Grading method"), METHOD_NAMES.items(), letters=12)
        self.limits = named(QLineEdit(), tr("Grade breaks"))
        self.limits.setToolTip(tr("The four breaks between the grades. Type your own to change them."))
        self.chart, self.curve = Chart(), Chart()
        self.grades = TableView(tr("Grades"), document.jobs, TableModel(digits=3))
        self.grades.setFixedHeight(_GRADES_HEIGHT)
        self._save = button(tr("Save raster…"), self._ask_to_save, icon_name="tray-arrow-up")
        rasters = button(tr("Rasters…"), self.choose_rasters, icon_name="layers-outline")
        cells = button(tr("Table of cells…"), self._ask_for_cells, icon_name="table")
        # In a row of its own, which is there even without a map.
        self.tools = boxed(row(rasters, cells, self._save))
        side = column(
            row(label(tr("Grading method")), (self.method, 1)), self.limits, self.grades, (self.curve, 100), None
        )
        figure = column(row((self.kind, 3), (self.output, 2)), (self.chart, 1))
        self._drawn = boxed(column(self.headline, self.notes, (split(boxed(figure), boxed(side), [630, 370]), 1)))
        advice = tr("Open a raster for each input (GeoTIFF or ESRI ASCII), or a table of cells with coordinates.")
        self._empty = EmptyState("map-outline", tr("Map the predictions"), advice)
        self._states = stacked(self._empty, self._drawn)
        self.setLayout(column(self.problem, (self._states, 1)))
        self.kind.activated.connect(self._draw)
        self.output.activated.connect(self._choose_output)
        self.method.activated.connect(self._choose_method)
        self.limits.editingFinished.connect(self._type_limits)

    def refresh(self) -> None:
        project = self._document.project
        run, area = project.trained_run, project.area
        if self._asked == (run, area):
            return
        self._asked = run, area
        self._document.jobs.cancel(self, "draw")
        self.problem.hide()
        if not (area and self.map and self.map.is_for(run, area)):
            self._show_nothing()
        if area:
            self._empty.title.setText(tr("Drawing the map"))
            work = partial(_ready, partial(make_map, run, area, earlier=self.map))
            self._document.jobs.start(self, "draw", work, self._show, self._fail, self._offer_again, tr("Mapping"))

    def choose_rasters(self) -> None:
        project = self._document.project
        inputs = [project.model.inputs[index] for index in project.model.derived.free]
        self.dialog = dialog = LayersDialog(self, inputs, project.area)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.chosen.connect(self._open_rasters)
        dialog.open()

    def open_cells(self, path: Path) -> None:
        run = self._document.project.trained_run

        def work(options: ReadOptions, progress: Progress) -> Map:
            table = read_table(path, options, progress, run.model.input_kinds)
            return make_map(run, area_of_table(table), progress)

        start_reading(self._document.jobs, self, "open", work, self._adopt, self.problem, tr("Mapping"))

    def save(self, path: Path) -> None:
        """The layer in view, with every cell."""
        assert self.map
        self._document.jobs.write(path, partial(self.map.write, {self.kind.value: path}))

    def _open_rasters(self, layers: list[Layer], fixed: dict[str, str]) -> None:
        run, dialog = self._document.project.trained_run, self.dialog
        assert dialog

        def work(progress: Progress) -> Map:
            area = area_of_rasters(layers, lambda fraction: progress(fraction / 2))
            return make_map(run, replace(area, fixed=fixed), lambda fraction: progress((1 + fraction) / 2))

        def done(result: Map) -> None:
            dialog.accept()
            self._adopt(result)

        self._document.jobs.start(dialog, "open", work, done, dialog.problem.say, label=tr("Mapping"))
        dialog.rejected.connect(partial(self._document.jobs.cancel, dialog))

    def _adopt(self, result: Map) -> None:
        """The choices made for an earlier area stay."""
        self.map, area, earlier = result, result.area, self._document.project.area
        if earlier:
            area = replace(area, output=earlier.output, breaks=earlier.breaks)
        self._document.edit(tr("Open a map"), area=area)

    def _edit(self, step: str, **changes: Any) -> None:
        area = self._document.project.area
        if area and any(getattr(area, name) != value for name, value in changes.items()):
            self._document.edit(step, area=replace(area, **changes))

    def _choose_output(self) -> None:
        self._edit(tr("Choose what is mapped"), output=self.output.value)

    def _choose_method(self) -> None:
        if self.method.value == "own":
            self.limits.setFocus()
            self.limits.setModified(True)
            self._type_limits()
        else:
            self._edit(tr("Change the grades"), breaks=Breaks(self.method.value))

    def _type_limits(self) -> None:
        if not self.limits.isModified():
            return
        self.limits.setModified(False)
        try:
            breaks = Breaks.of_text(self.limits.text())
            breaks.check(self._document.project.model.coding is not None)
        except BpdeskError as error:
            self.problem.say(error.message)
            return
        self.problem.hide()
        self._edit(tr("Change the grades"), breaks=breaks)

    def _show(self, result: Map) -> None:
        self.map = result
        names = result.run.model.output_names
        self.headline.setText(str(result.headline()))
        self.notes.say_all(result.notes(), "info")
        self.kind.set_choices(result.kinds.items())
        self.output.offer(zip(names, result.output_titles, strict=True))
        self.output.set_value(names[result.output])
        self.method.set_value(result.area.breaks.method)
        self.limits.setText(", ".join(map(format_number, result.limits)))
        self.limits.setCursorPosition(0)
        self.grades.set_table(result.grade_table(with_limits=False))
        self.curve.show_figure(success_figure(result))
        self.curve.setVisible(result.success_rate is not None)
        self._save.setEnabled(True)
        self._states.setCurrentWidget(self._drawn)
        self._draw()

    def _draw(self) -> None:
        assert self.map
        figure, before = map_figure(self.map, self.kind.value), getattr(self.chart.drawing, "map", None)
        self.chart.show_figure(figure)
        if before is None or before.area.grid != self.map.area.grid:
            self.chart.reset_zoom()

    def _show_nothing(self) -> None:
        self._save.setEnabled(False)
        self._empty.title.setText(tr("Map the predictions"))
        self._states.setCurrentWidget(self._empty)

    def _fail(self, cause: Message) -> None:
        self._show_nothing()
        area = self._document.project.area
        reset = tr("Use natural breaks"), partial(self._edit, tr("Change the grades"), breaks=Breaks())
        self.problem.say(cause, "danger", [reset] if area and area.breaks.limits else [])

    def _offer_again(self) -> None:
        self._asked = ()
        self._show_nothing()
        self.problem.say(tr("The map was cancelled."), "info", [(tr("Draw the map"), self.refresh)])

    def _ask_for_cells(self) -> None:
        if path := ask_to_open(self, tr("Open a table of cells"), tr("Tables"), SUFFIXES):
            self.open_cells(path)

    def _ask_to_save(self) -> None:
        kinds = {".tif": tr("GeoTIFF raster"), ".asc": tr("ESRI ASCII raster")}
        if path := ask_to_save(self, tr("Save raster"), self.kind.currentText(), kinds):
            self.save(path)


def _ready(make: Callable[[Progress], Map], progress: Progress) -> Map:
    """With its grades worked out, so that the window's thread need not."""
    made = make(progress)
    made.notes()
    made.grade_table()
    _ = made.success_rate
    return made

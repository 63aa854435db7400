"""Makes a training table from rasters and a table of points."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QSpinBox, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.reading import SUFFIXES, AmbiguousFile, ReadOptions, read_table
from bpdesk.data.reading.source import WORKBOOK_SUFFIXES
from bpdesk.data.table import Table, distinct_names
from bpdesk.gui.importing.options_bar import ENCODING_LABELS
from bpdesk.gui.jobs import JobRunner, Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, boxed, button, clear, column, label, named, row, scrolled
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.raster_files import ask_for_rasters
from bpdesk.maps.area import Area, area_of_rasters, require_coordinates
from bpdesk.maps.extraction import holds_codes
from bpdesk.maps.point_targets import propose_target
from bpdesk.project.from_rasters import project_from_rasters
from bpdesk.project.project import Project

_AUTOMATIC = ReadOptions()
_SIZE = 680, 520
_MOST_NON_EVENTS, _FARTHEST_CLEARANCE = 100, 100_000


class RastersDialog(QDialog):
    """`made` gives the new project."""

    made = Signal(object)

    def __init__(self, parent: QWidget, jobs: JobRunner) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("A table from rasters and points"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._jobs = jobs
        self._points: tuple[Path, Table] | None = None
        self._area: Area | None = None
        self.classed: dict[str, QCheckBox] = {}
        self.problem = Banner()
        self._points_name = ElidedLabel(tr("A table with coordinates, such as an inventory of landslides"), "muted")
        self._opened: tuple[Path, ReadOptions]
        self.encoding = Chooser(tr("Encoding"), [(None, tr("Encoding: automatic")), *ENCODING_LABELS.items()], 18)
        self.encoding.activated.connect(self._reopen_points)
        self.encoding.hide()
        self.target = Chooser(tr("What to predict"), letters=30)
        self.non_events = named(QSpinBox(minimum=1, maximum=_MOST_NON_EVENTS), tr("Non-events per event"))
        self.clearance = named(QSpinBox(maximum=_FARTHEST_CLEARANCE), tr("Minimum distance from an event (m)"))
        spins = [part for spin in (self.non_events, self.clearance) for part in (label(spin.accessibleName()), spin)]
        self._drawing = boxed(row(*spins, None))
        self._choices = boxed(column(row(label(tr("What to predict")), (self.target, 1)), self._drawing))
        self._layers = column()
        self.make_button = button(tr("Make the table"), self._make, "primary")
        self.make_button.setDefault(True)
        opening = button(tr("Open…"), self._ask_for_points, icon_name="folder-open-outline")
        adding = button(tr("Add rasters…"), lambda: self.add_rasters(ask_for_rasters(self)), icon_name="layers-plus")
        hint = ElidedLabel(tr("One for each input: GeoTIFF or ESRI ASCII, all on one grid"), "muted")
        layout = column(
            row(label(tr("Points"), "strong"), (self._points_name, 1), self.encoding, opening),
            self._choices,
            row(label(tr("Rasters"), "strong"), (hint, 1), adding),
            (scrolled(boxed(column(self._layers, None))), 1),
            self.problem,
            row(None, button(tr("Cancel"), self.reject), self.make_button),
            spacing=SPACE.m,
            margin=SPACE.l,
        )
        self.setLayout(layout)
        self.resize(*_SIZE)
        self.target.activated.connect(self._follow)
        self.rejected.connect(self._cancel)
        self._follow()

    def open_points(self, path: Path, options: ReadOptions = _AUTOMATIC) -> None:
        self._opened = path, options
        self.encoding.set_value(options.encoding)
        self.encoding.setVisible(path.suffix.lower() not in WORKBOOK_SUFFIXES)

        def work(progress: Progress) -> tuple[Table, list[str], tuple[str, ...]] | AmbiguousFile:
            try:
                table = read_table(path, options, progress)
            except AmbiguousFile as question:
                return question
            places = require_coordinates(table).names
            return table, [name for name in table.names if name not in places], propose_target(table)

        def done(result: tuple[Table, list[str], tuple[str, ...]] | AmbiguousFile) -> None:
            if isinstance(result, AmbiguousFile):
                choices = [(str(one.label), partial(self.open_points, path, one.options)) for one in result.choices]
                self.problem.say(result.question, "warning", choices)
                return
            table, names, proposed = result
            self._points = path, table
            self._points_name.setText(tr("{name}: {rows} [point|points]", name=path.name, rows=table.rows))
            events = None, tr("Every point is an event: draw non-event points")
            self.target.set_choices([events, *((name, name) for name in names)])
            self.target.set_value(proposed[0] if proposed else None)
            self._follow()

        self._jobs.start(self, "points", work, done, self.problem.say, label=tr("Reading {name}", name=path.name))

    def _reopen_points(self) -> None:
        path, options = self._opened
        self.open_points(path, replace(options, encoding=self.encoding.value))

    def add_rasters(self, paths: Sequence[Path]) -> None:
        if paths:
            self._open_rasters([*self._paths(), *(path.resolve() for path in paths)])

    def _paths(self) -> list[Path]:
        return [Path(layer.path) for layer in self._area.layers] if self._area else []

    def _open_rasters(self, paths: list[Path]) -> None:
        paths = list(dict.fromkeys(paths))
        layers = dict(zip(distinct_names(path.stem for path in paths), paths, strict=True))

        def work(progress: Progress) -> tuple[Area | None, list[bool]]:
            area = area_of_rasters(layers, progress) if layers else None
            return area, [holds_codes(area, name) for name in area.cells.names] if area else []

        def done(result: tuple[Area | None, list[bool]]) -> None:
            self._area, guesses = result
            ticked = {name: box.isChecked() for name, box in self.classed.items()}
            clear(self._layers)
            self.classed = {name: QCheckBox(tr("Class codes")) for name in layers}
            for (name, path), guess in zip(layers.items(), guesses, strict=True):
                self.classed[name].setChecked(ticked.get(name, guess))
                rest = [other for other in paths if other != path]
                removing = button(tr("Remove"), partial(self._open_rasters, rest), "link")
                self._layers.addLayout(row((ElidedLabel(name), 1), self.classed[name], removing))
            self._follow()

        self._jobs.start(self, "rasters", work, done, self.problem.say, label=tr("Reading the rasters"))

    def _follow(self) -> None:
        self.problem.hide()
        self._choices.setVisible(self._points is not None)
        self._drawing.setVisible(self.target.value is None)
        self.make_button.setEnabled(bool(self._points and self._area))

    def _make(self) -> None:
        assert self._points and self._area
        (path, points), target = self._points, self.target.value
        categories = {name: box.isChecked() for name, box in self.classed.items()}
        non_events = 0 if target else self.non_events.value()
        choices = [target] if target else [], categories, non_events, self.clearance.value(), 0
        work = partial(project_from_rasters, points, self._area, *choices)

        def done(project: Project) -> None:
            self.accept()
            self.made.emit(replace(project, name=path.stem))

        self._jobs.start(self, "make", work, done, self.problem.say, label=tr("Reading the rasters"))

    def _ask_for_points(self) -> None:
        if path := ask_to_open(self, tr("Open the points"), tr("Tables"), SUFFIXES):
            self.open_points(path)

    def _cancel(self) -> None:
        self._jobs.cancel(self)

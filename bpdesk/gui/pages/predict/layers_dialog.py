"""Asks which raster, or which fixed value, each of the model's inputs has."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.table import fold_name
from bpdesk.data.variables import Variable
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, boxed, button, column, label, named, row, scrolled
from bpdesk.gui.widgets.raster_files import ask_for_rasters
from bpdesk.maps.area import Area
from bpdesk.maps.cells import parse_codes
from bpdesk.maps.rasters import Layer

_SIZE = 680, 480
_SHORTEST_STEM = 2


class LayersDialog(QDialog):
    """`chosen` gives the layers and the fixed values. Its owner then accepts the dialog, or sets `problem`."""

    chosen = Signal(object, object)

    def __init__(self, parent: QWidget, inputs: Sequence[Variable], area: Area | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rasters for the map"))
        self._inputs = inputs
        self._paths: list[Path] = []
        self.sources = {variable.name: Chooser(variable.name, letters=22) for variable in inputs}
        self.texts = {variable.name: named(QLineEdit(), variable.name) for variable in inputs}
        self.problem = Banner()
        grid = QGridLayout()
        for place, name in enumerate(self.sources):
            for side, widget in enumerate((ElidedLabel(name), self.sources[name], self.texts[name])):
                grid.addWidget(widget, place, side)
                grid.setColumnStretch(side, 1)
            self.sources[name].activated.connect(self._follow_sources)
        advice = label(tr("Give each input a raster, or one value for the whole area."), "muted", wrap=True)
        adding = button(tr("Add rasters…"), lambda: self.add(ask_for_rasters(self)), icon_name="layers-plus")
        self.draw_button = button(tr("Draw the map"), self._choose, "primary")
        self.draw_button.setDefault(True)
        buttons = row(None, button(tr("Cancel"), self.reject), self.draw_button)
        inputs_list = scrolled(boxed(column(grid, None)))
        self.setLayout(column(row((advice, 1), adding), (inputs_list, 1), self.problem, buttons, margin=SPACE.l))
        self.resize(*_SIZE)
        self._take(area.layers if area else (), area.fixed if area else {})

    def _take(self, layers: Sequence[Layer], fixed: dict[str, str]) -> None:
        self._offer(Path(layer.path) for layer in layers)
        by_name = {fold_name(layer.name): layer for layer in layers}
        values = {fold_name(name): text for name, text in fixed.items()}
        for name, source in self.sources.items():
            if fold_name(name) in values:
                self.texts[name].setText(values[fold_name(name)])
            elif layer := by_name.get(fold_name(name)):
                source.set_value(Path(layer.path))
                self.texts[name].setText(", ".join(f"{code}={level}" for code, level in layer.codes.items()))
        self._follow_sources()

    def add(self, paths: Sequence[Path]) -> None:
        """Each goes to the input of its name or, failing that, to the only one whose name begins alike."""
        self._offer(paths)
        for name, source in self.sources.items():
            same = [path for path in paths if fold_name(path.stem) == fold_name(name)]
            alike = [path for path in paths if [n for n in self.sources if _begin_alike(n, path.stem)] == [name]]
            if len(found := same or alike) == 1:
                source.set_value(found[0])
        self._follow_sources()

    def _offer(self, paths: Iterable[Path]) -> None:
        self._paths = list(dict.fromkeys([*self._paths, *paths]))
        names = [path.name for path in self._paths]
        files = [(path, path.name if names.count(path.name) == 1 else path) for path in self._paths]
        for source in self.sources.values():
            source.set_choices([(None, tr("One value everywhere")), *files])

    def _follow_sources(self) -> None:
        for variable in self._inputs:
            text, is_fixed = self.texts[variable.name], self.sources[variable.name].value is None
            text.setVisible(is_fixed or bool(variable.levels))
            if is_fixed:
                text.setPlaceholderText(variable.levels[0] if variable.levels else tr("Value"))
            else:
                text.setPlaceholderText(tr("Codes, if named: 1=granite, 2=shale"))

    def _choose(self) -> None:
        layers, fixed = [], {}
        try:
            for variable in self._inputs:
                path, text = self.sources[variable.name].value, self.texts[variable.name].text().strip()
                if path:
                    layers.append(Layer(variable.name, str(path), parse_codes(text) if variable.levels else {}))
                elif text:
                    fixed[variable.name] = text
        except BpdeskError as error:
            self.problem.say(error.message)
            return
        self.problem.hide()
        self.chosen.emit(layers, fixed)


def _begin_alike(name: str, stem: str) -> bool:
    shorter, longer = sorted((fold_name(name), fold_name(stem)), key=len)
    return len(shorter) >= _SHORTEST_STEM and longer.startswith(shorter)

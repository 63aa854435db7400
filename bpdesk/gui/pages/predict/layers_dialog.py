"""Asks which raster, or which fixed value, each of the model's inputs has."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.table import fold_name
from bpdesk.data.variables import Variable
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, popup_menu, row
from bpdesk.gui.widgets.form_table import Cell, FormTable
from bpdesk.gui.widgets.raster_files import ask_for_rasters
from bpdesk.maps.area import Area
from bpdesk.maps.cells import parse_codes
from bpdesk.maps.rasters import Layer

_SIZE = 720, 480
_WIDTHS = 220, 260
_SHORTEST_STEM = 2


class LayersDialog(QDialog):
    """`chosen` gives the layers and the fixed values. Its owner then accepts the dialog, or sets `problem`."""

    chosen = Signal(object, object)

    def __init__(self, parent: QWidget, inputs: Sequence[Variable], area: Area | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rasters for the map"))
        self._inputs = inputs
        self._paths: list[Path] = []
        self._sources: dict[str, Path | None] = dict.fromkeys(variable.name for variable in inputs)
        self._texts = dict.fromkeys(self._sources, "")
        self.problem = Banner()
        headings = tr("Input"), tr("Raster"), tr("Value or codes")
        self.table = FormTable(tr("Rasters for the map"), headings, _WIDTHS, self._cells)
        advice = label(tr("Give each input a raster, or one value for the whole area."), "muted", wrap=True)
        adding = button(tr("Add rasters…"), lambda: self.add(ask_for_rasters(self)), icon_name="layers-plus")
        self.draw_button = button(tr("Draw the map"), self._choose, "primary")
        self.draw_button.setDefault(True)
        buttons = row(None, button(tr("Cancel"), self.reject), self.draw_button)
        self.setLayout(column(row((advice, 1), adding), (self.table, 1), self.problem, buttons, margin=SPACE.l))
        self.resize(*_SIZE)
        self._take(area.layers if area else (), area.fixed if area else {})

    def _take(self, layers: Sequence[Layer], fixed: dict[str, str]) -> None:
        self._paths = list(dict.fromkeys(Path(layer.path) for layer in layers))
        by_name = {fold_name(layer.name): layer for layer in layers}
        values = {fold_name(name): text for name, text in fixed.items()}
        for name in self._sources:
            if fold_name(name) in values:
                self._texts[name] = values[fold_name(name)]
            elif layer := by_name.get(fold_name(name)):
                self._sources[name] = Path(layer.path)
                self._texts[name] = ", ".join(f"{code}={level}" for code, level in layer.codes.items())
        self._renew()

    def add(self, paths: Sequence[Path]) -> None:
        """Each goes to the input of its name or, failing that, to the only one whose name begins alike."""
        self._paths = list(dict.fromkeys([*self._paths, *paths]))
        keys = {name: fold_name(name) for name in self._sources}
        same, alike = defaultdict(list), defaultdict(list)
        for path in paths:
            stem = fold_name(path.stem)
            same[stem].append(path)
            if len(names := [name for name, key in keys.items() if _begin_alike(key, stem)]) == 1:
                alike[names[0]].append(path)
        for name, key in keys.items():
            if len(found := same[key] or alike[name]) == 1:
                self._sources[name] = found[0]
        self._renew()

    def _renew(self) -> None:
        self.table.form.renew(len(self._inputs))

    def _cells(self, place: int) -> list[Cell]:
        variable = self._inputs[place]
        name, path = variable.name, self._sources[variable.name]
        source = Cell(f"{self._title(path)} ▾", click=partial(self._offer_sources, place))
        if path and not variable.levels:
            return [Cell(name), source, Cell()]
        example = variable.levels[0] if variable.levels else tr("Value")
        hint = tr("Codes, if named: 1=granite, 2=shale") if path else example
        return [Cell(name), source, Cell(self._texts[name], hint, partial(self._set_text, name))]

    def _title(self, path: Path | None) -> str:
        if path is None:
            return tr("One value everywhere")
        return path.name if sum(other.name == path.name for other in self._paths) == 1 else str(path)

    def _offer_sources(self, place: int) -> None:
        menu = popup_menu(self)
        for path in (None, *self._paths):
            title = self._title(path).replace("&", "&&")
            menu.addAction(title, partial(self._set_source, self._inputs[place].name, path))
        cell = self.table.visualRect(self.table.form.index(place, 1))
        menu.popup(self.table.viewport().mapToGlobal(cell.bottomLeft()))

    def _set_source(self, name: str, path: Path | None) -> None:
        self._sources[name] = path
        self._renew()

    def _set_text(self, name: str, text: str) -> None:
        self._texts[name] = text
        self._renew()

    def _choose(self) -> None:
        self.table.finish_typing()
        layers, fixed = [], {}
        try:
            for variable in self._inputs:
                path, text = self._sources[variable.name], self._texts[variable.name]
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
    return (name.startswith(stem) or stem.startswith(name)) and min(len(name), len(stem)) >= _SHORTEST_STEM

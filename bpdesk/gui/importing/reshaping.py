"""The changes that reading made to the table's shape, each of which the user can decline."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.reading import ReadOptions
from bpdesk.gui.widgets.basics import column, tooltip


class Reshaping(QWidget):
    """`boxes` are named as fields of `ReadOptions`, and show only where they apply. `changed` gives the new options."""

    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._given = ReadOptions()
        self.boxes = {
            "unfold": QCheckBox(tr("Stack the columns")),
            "convert": QCheckBox(tr("Convert times, codes and layout")),
        }
        hints = {
            "unfold": tr("Each month, day or hour across a row, or each repeat of the headings, gets rows of its own."),
            "convert": tr(
                "Combines a date and its time, reads 8:30 as hours, merges 0/1 target columns into one class column, "
                "and gives each property in a list of results its own column."
            ),
        }
        for name, box in self.boxes.items():
            box.setToolTip(tooltip(hints[name]))
            box.clicked.connect(partial(self._change, name))
        self.setLayout(column(*self.boxes.values(), spacing=SPACE.xs))
        self.hide()

    def show_options(self, given: ReadOptions, found: ReadOptions) -> None:
        self._given = given
        for name, box in self.boxes.items():
            box.setVisible(getattr(found, name) is not None)
            box.setChecked(getattr(found, name) == "yes")
        self.setVisible(not all(box.isHidden() for box in self.boxes.values()))

    def _change(self, name: str, _checked: bool = False) -> None:
        change: dict[str, Any] = {name: "yes" if self.boxes[name].isChecked() else "no"}
        self.changed.emit(replace(self._given, **change))

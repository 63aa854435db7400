"""An input's value, typed or chosen, which sits on top of its curve."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from bpdesk.analysis.context import shown_value, typed_value
from bpdesk.data.variables import Variable
from bpdesk.gui.widgets.basics import Chooser, named, row, set_look, tooltip

_LETTERS = 7
_WIDEST = 110


class ValueField(QFrame):
    entered = Signal(int, float)

    def __init__(self, parent: QWidget, index: int, variable: Variable) -> None:
        super().__init__(parent)
        self._index, self._variable = index, variable
        self.editor: Chooser | QLineEdit
        if variable.levels:
            self.editor = Chooser(variable.name, enumerate(variable.levels), letters=4)
            self.editor.activated.connect(partial(self.entered.emit, index))
        else:
            self.editor = named(QLineEdit(), variable.name)
            self.editor.setMaximumWidth(_WIDEST)
            self.editor.editingFinished.connect(self._read)
        self.setStyleSheet("QLineEdit, QComboBox { padding: 0 3px }")
        self.setToolTip(tooltip(variable.name))
        self.setLayout(row((self.editor, 100), None))

    def show_value(self, value: float) -> None:
        if isinstance(self.editor, Chooser):
            self.editor.set_value(int(value))
        else:
            texts = [shown_value(self._variable, value, digits) for digits in range(5, 0, -1)]
            self.editor.setText(next((text for text in texts if len(text) <= _LETTERS), texts[-1]))
            self.editor.setCursorPosition(0)
            set_look(self.editor, "")

    def _read(self) -> None:
        if isinstance(self.editor, QLineEdit) and self.editor.isModified():
            value = typed_value(self._variable, self.editor.text())
            set_look(self.editor, "invalid" if np.isnan(value) else "")
            if not np.isnan(value):
                self.entered.emit(self._index, value)

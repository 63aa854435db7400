"""A value for each of a model's inputs, typed in the user's units."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from bpdesk.analysis.context import shown_value, typed_value
from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.formulas.parser import shown
from bpdesk.data.variables import Variable
from bpdesk.gui.widgets.basics import Chooser, tooltip
from bpdesk.gui.widgets.item_views import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    EDITABLE,
    FOREGROUND,
    RIGHT,
    ROOT,
    TOOLTIP,
    Index,
    move_down_on_enter,
    set_up_form,
)

_NAME, _VALUE, _RANGE = range(3)


class _CaseModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.variables: Sequence[Variable] = ()
        self.texts: list[str] = []
        self.values = np.empty(0)
        self._derived = DerivedInputs(())

    def set_case(self, variables: Sequence[Variable], values: np.ndarray) -> None:
        self.beginResetModel()
        self.variables, self.values = variables, np.array(values, dtype=float)
        self.texts = [shown_value(variable, value, 8) for variable, value in zip(variables, values, strict=True)]
        self._derived = DerivedInputs(variables)
        self._compute()
        self.endResetModel()

    def _compute(self) -> None:
        self.values = self._derived.completed(self.values)
        for row in self._derived.order:
            self.texts[row] = shown_value(self.variables[row], self.values[row])

    def is_unread(self, row: int) -> bool:
        return bool(self.texts[row].strip() and np.isnan(self.values[row]))

    def _value_colour(self, row: int) -> str:
        if self.is_unread(row):
            return "danger"
        outside = self.values[row] < self.variables[row].low or self.values[row] > self.variables[row].high
        return "warning" if outside else "muted" if self.variables[row].derivation else "accent"

    def rowCount(self, _parent: Index = ROOT) -> int:
        return len(self.variables)

    def columnCount(self, _parent: Index = ROOT) -> int:
        return 3

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_typed = index.column() == _VALUE and not self.variables[index.row()].derivation
        return EDITABLE if is_typed else Qt.ItemFlag.NoItemFlags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation == Qt.Orientation.Horizontal:
            return (tr("Input"), tr("Value"), tr("Training range"))[section]
        return None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        row = index.row()
        variable = self.variables[index.row()]
        if role in (DISPLAY, EDIT, TOOLTIP):
            text = _range(variable) if index.column() == _RANGE else (variable.name, self.texts[row])[index.column()]
            if variable.derivation and index.column() == _NAME:
                text = f"{text} = {shown(variable.derivation.formula)}"
            return tooltip(text) if role == TOOLTIP else text
        if role == FOREGROUND:
            return QColor(theme.current().colour(("text", self._value_colour(row), "muted")[index.column()]))
        if role == ALIGNMENT and index.column() != _NAME:
            return RIGHT
        return None

    def setData(self, index: Index, text: Any, _role: int = EDIT) -> bool:
        row = index.row()
        if text != self.texts[row]:
            self.texts[row] = text
            self.values[row] = typed_value(self.variables[row], text)
            # What was computed from the earlier value must not stand in for an empty one.
            self.values[list(self._derived.order)] = np.nan
            self._compute()
            rows = [row, *self._derived.order]
            self.dataChanged.emit(self.index(min(rows), _VALUE), self.index(max(rows), _VALUE))
        return True


def _range(variable: Variable) -> str:
    if variable.levels:
        return tr("{levels}", levels=variable.levels)
    return f"{shown_value(variable, variable.low, 3)} … {shown_value(variable, variable.high, 3)}"


class _ValueDelegate(QStyledItemDelegate):
    """Commits with each key, so that the prediction follows the typing."""

    def __init__(self, cases: _CaseModel) -> None:
        super().__init__(cases)
        self._cases = cases

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        variable = self._cases.variables[index.row()]
        editor: Chooser | QLineEdit
        if variable.levels:
            editor = Chooser(variable.name, ((level, level) for level in variable.levels))
            editor.activated.connect(self._commit)
        else:
            editor = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
            editor.textEdited.connect(self._commit)
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Chooser):
            editor.set_value(index.data())
        elif isinstance(editor, QLineEdit) and editor.text() != index.data():
            editor.setText(index.data())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, editor.value if isinstance(editor, Chooser) else editor.property("text"))

    def _commit(self) -> None:
        self.commitData.emit(self.sender())


class CaseEditor(QTableView):
    """A table, not a form, so that 400 inputs open as quickly as 4. `case` is one row of the raw matrix."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._cases = _CaseModel(self)
        self._typical = np.empty(0)
        self.setModel(self._cases)
        self.setItemDelegate(_ValueDelegate(self._cases))
        move_down_on_enter(self)
        set_up_form(self, tr("Inputs of the case"), SPACE.m)
        self.setColumnWidth(_VALUE, 84)
        self.setColumnWidth(_RANGE, 124)
        self._cases.dataChanged.connect(self.changed)

    @property
    def case(self) -> np.ndarray:
        return self._cases.values.copy()

    @property
    def unread(self) -> list[str]:
        """The inputs whose text is not a value."""
        return [variable.name for row, variable in enumerate(self._cases.variables) if self._cases.is_unread(row)]

    def set_variables(self, variables: Sequence[Variable]) -> None:
        """Numbers typed for inputs of the same name stay."""
        old = zip(self._cases.variables, self._cases.values, self._typical, strict=True)
        typed = {
            each.name: value for each, value, usual in old if not (each.levels or each.derivation) and value != usual
        }
        self._typical = np.array([each.typical for each in variables])
        pairs = zip(variables, self._typical, strict=True)
        values = [usual if each.levels else typed.get(each.name, usual) for each, usual in pairs]
        self._cases.set_case(variables, np.array(values))
        self.changed.emit()

    def offer_typical(self, typical: np.ndarray) -> None:
        """A better typical case for the same variables. It is shown unless the user has begun a case."""
        untouched = (self._cases.values == self._typical)[DerivedInputs(self._cases.variables).free].all()
        self._typical = typical
        if untouched and self.state() != QTableView.State.EditingState:
            self.set_typical()

    def set_case(self, raw: np.ndarray) -> None:
        self._cases.set_case(self._cases.variables, raw)
        self.changed.emit()

    def set_typical(self) -> None:
        self.set_case(self._typical)

"""Lets the user say which of a table's columns is which."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.matching import Matches
from bpdesk.data.table import Table
from bpdesk.data.units import stem_key
from bpdesk.gui.widgets.basics import Chooser, tooltip
from bpdesk.gui.widgets.item_views import (
    DISPLAY,
    EDITABLE,
    FOREGROUND,
    SELECTABLE,
    TOOLTIP,
    GridModel,
    Index,
    set_up_form,
)

_NAME, _VALUES, _MATCH = range(3)
_VALUES_SHOWN = 3
_ROWS_WITH_BOXES = 60  # In a longer list, a drop-down appears only when its cell is clicked.


class ColumnMatcher(QTableView):
    """A row for each given column, with a drop-down of the wanted names. `changed` tells of the user's choices only.

    A column that is none of those keeps its own name, or with `may_leave_out` can be dropped.
    """

    changed = Signal()

    def __init__(self, unmatched: str, may_leave_out: bool = False) -> None:
        super().__init__()
        self.table = Table(())
        self.choices: dict[str | None, str] = {}
        self.chosen: list[str | None] = []  # for each column: a wanted name, None for none of them, "" to drop it
        self._extra_choices = {None: unmatched} | ({"": tr("Leave it out")} if may_leave_out else {})
        self._found: list[str | None] = []
        self._model = _MatchesModel(self)
        self.setModel(self._model)
        self.setItemDelegateForColumn(_MATCH, _MatchDelegate(self))
        set_up_form(self, tr("Match columns"), SPACE.m + 2)
        self.setShowGrid(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def set_columns(self, table: Table, wanted: Sequence[str], aliases: Mapping[str, str] | None = None) -> None:
        """Start from what the names say. `aliases` are other names for the wanted ones, and are shown instead."""
        shown = {name: (aliases or {}).get(name, name) for name in wanted}
        found = {column: name for name in wanted if (column := table.find(name) or table.find(shown[name]))}
        stems = {stem_key(name): name for name in set(wanted) - set(found.values())}
        self.table, self.choices = table, dict([*self._extra_choices.items(), *shown.items()])
        self._found = [found.get(column) or stems.pop(stem_key(column.name), None) for column in table.columns]
        self.chosen = list(self._found)
        self._show(reset=True)

    def choose(self, place: int, name: str | None) -> None:
        """A wanted name goes to one column, so any other that had it loses it."""
        self.chosen = [None if name and other == name else other for other in self.chosen]
        self.chosen[place] = name
        self._show()
        self.changed.emit()

    @property
    def matches(self) -> Matches:
        """Nothing until the user has chosen. After that every column is spoken for, just as it is shown."""
        return () if self.chosen == self._found else self.all_matches

    @property
    def all_matches(self) -> Matches:
        matches = []
        for column, name in zip(self.table.columns, self.chosen, strict=True):
            # Left with its own name, it would be matched by that after all.
            own = f"{column.name} (2)" if column.name in self.choices else column.name
            matches.append((column.name, own if name is None else name))
        return tuple(matches)

    def _show(self, reset: bool = False) -> None:
        self._model.renew(len(self.chosen), reset)
        if len(self.chosen) <= _ROWS_WITH_BOXES:
            for place in range(len(self.chosen)):
                index = self._model.index(place, _MATCH)
                self.openPersistentEditor(index)
                self.itemDelegateForColumn(_MATCH).setEditorData(self.indexWidget(index), index)


class _MatchesModel(GridModel):
    def __init__(self, matcher: ColumnMatcher) -> None:
        super().__init__(matcher, (tr("Column"), tr("First values"), tr("Use as")))
        self._matcher = matcher

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if index.column() == _MATCH else SELECTABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        matcher = self._matcher
        if role == FOREGROUND and index.column() == _VALUES:
            return QColor(theme.current().colour("muted"))
        if role not in (DISPLAY, TOOLTIP) or index.row() >= len(matcher.chosen):
            return None
        column = matcher.table.columns[index.row()]
        text = {
            _NAME: column.name,
            _VALUES: tr(", ").join(map(column.text, range(min(matcher.table.rows, _VALUES_SHOWN)))),
            _MATCH: matcher.choices[matcher.chosen[index.row()]],
        }[index.column()]
        return text if role == DISPLAY else tooltip(text)


class _MatchDelegate(QStyledItemDelegate):
    def __init__(self, matcher: ColumnMatcher) -> None:
        super().__init__(matcher)
        self._matcher = matcher

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        matcher, place = self._matcher, index.row()
        chooser = Chooser(matcher.table.names[place], matcher.choices.items(), letters=4)
        chooser.setParent(parent)
        chooser.activated.connect(lambda: matcher.choose(place, chooser.value))
        return chooser

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Chooser):
            editor.set_value(self._matcher.chosen[index.row()])

    def setModelData(self, _editor: QWidget, _model: QAbstractItemModel, _index: Index) -> None:
        """A choice counts as soon as it is made."""

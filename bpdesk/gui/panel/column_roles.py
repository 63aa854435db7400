"""The list of columns, each with its role."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.roles import ROLE_NAMES, Role, Roles
from bpdesk.gui.document import Document
from bpdesk.gui.panel.limits_dialog import LimitsDialog
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.starting import with_roles

ROLE_COLOURS: dict[Role, str] = {
    "input": "accent",
    "target": "predicted",
    "label": "muted",
    "group": "good",
    "ignored": "muted",
}
_MOST_ROWS_SHOWN = 9
_ROOT = QModelIndex()


def assign_role(document: Document, role: Role, *names: str) -> None:
    changed = with_roles(document.project, document.project.roles.assign(role, *names))
    document.edit(tr("Column role"), roles=changed.roles, settings=changed.settings)


class _RolesModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, Role]] = []

    def set_roles(self, roles: Roles) -> None:
        rows = list(roles.columns.items())
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows != self.rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, 1))

    def rowCount(self, _parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, _parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 2

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        name, given = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{ROLE_NAMES[given]} ▾" if index.column() else name
        if role == Qt.ItemDataRole.ForegroundRole and (index.column() or given == "ignored"):
            return QColor(theme.current().colour(ROLE_COLOURS[given]))
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column():
            return (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
        return tooltip(name) if role == Qt.ItemDataRole.ToolTipRole else None


class ColumnRoles(QTableView):
    """A click on a role, or Enter, offers the others. Several columns can be selected and changed at once."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._roles = document, _RolesModel()
        self.setModel(self._roles)
        self.setAccessibleName(tr("Column roles"))
        self.setAccessibleDescription(
            tr(
                "Inputs are known beforehand, and targets are predicted. A label names rows. "
                "Rows of one group are never split between training and test."
            )
        )
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE.xs + 1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(
            1, max(self.fontMetrics().horizontalAdvance(f"{name} ▾") for name in ROLE_NAMES.values()) + SPACE.l
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_roles)
        self.clicked.connect(self._offer_if_on_role)
        self.activated.connect(self._offer_at)

    def refresh(self) -> None:
        self._roles.set_roles(self._document.project.roles)
        rows = min(len(self._roles.rows), _MOST_ROWS_SHOWN)
        self.setFixedHeight(rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth())

    def showEvent(self, _event: QShowEvent) -> None:
        targets = [place for place, (_, role) in enumerate(self._roles.rows) if role == "target"]
        if targets:
            self.scrollTo(self._roles.index(targets[-1], 0))

    def _offer_if_on_role(self, index: QModelIndex) -> None:
        if index.column():
            self._offer_at(index)

    def _offer_at(self, index: QModelIndex) -> None:
        self._offer_roles(self.visualRect(index.siblingAtColumn(1)).bottomLeft())

    def _offer_roles(self, position: QPoint) -> None:
        names = [self._roles.rows[index.row()][0] for index in self.selectionModel().selectedRows()]
        if not names or any(menu.isVisible() for menu in self.findChildren(QMenu)):
            return
        menu = QMenu(self)
        for role, text in ROLE_NAMES.items():
            menu.addAction(str(text), partial(assign_role, self._document, role, *names))
        project = self._document.project
        if len(names) == 1 and names[0] in project.roles.targets and task_of(project.settings).takes_limits:
            menu.addSeparator()
            menu.addAction(tr("Limits…"), lambda: LimitsDialog(self._document, names[0], self).open())
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.viewport().mapToGlobal(position))

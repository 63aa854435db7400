"""The list of columns, each with its role and any declared direction."""

from collections import defaultdict
from collections.abc import Container, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QMenu, QTableView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.directions import Direction
from bpdesk.data.roles import ROLE_NAMES, Role
from bpdesk.gui.document import Document
from bpdesk.gui.panel.direction_menu import ARROWS, add_directions, shown_directions
from bpdesk.gui.panel.limits_dialog import LimitsDialog
from bpdesk.gui.widgets.basics import popup_menu, tooltip
from bpdesk.gui.widgets.item_views import ALIGNMENT, DISPLAY, FOREGROUND, RIGHT, TOOLTIP, GridModel, Index, set_up_list
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project
from bpdesk.project.starting import with_roles
from bpdesk.results.roles import SHOWN_ROLE_NAMES, ShownRole, roles_in

ROLE_COLOURS: dict[ShownRole, str] = {
    "input": "accent",
    "target": "predicted",
    "label": "muted",
    "group": "good",
    "ignored": "muted",
    "unused": "warning",
}
_MOST_ROWS_SHOWN = 9
_NAME, _ROLE = range(2)


def assign_role(document: Document, role: Role, *names: str) -> None:
    changed = with_roles(document.project, document.project.roles.assign(role, *names))
    document.edit(tr("Column role"), roles=changed.roles, settings=changed.settings)


def shown_roles(project: Project) -> Mapping[str, ShownRole]:
    """As the current run took them, as long as training again would take them so too."""
    run = project.run
    if run and run.matches(project.table, project.roles, run.settings) and run.settings.task == project.settings.task:
        return roles_in(run)
    return project.roles.columns


class _RolesModel(GridModel):
    rows: tuple[tuple[str, ShownRole, list[Direction]], ...] = ()

    def set_project(self, project: Project) -> None:
        directions = defaultdict(list)
        for direction in shown_directions(project):
            directions[direction.input].append(direction)
        rows = tuple((name, role, directions[name]) for name, role in shown_roles(project).items())
        if rows != self.rows:
            self.rows = rows
            self.renew(len(rows))

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        name, given, directions = self.rows[index.row()]
        shows_role = index.column() == _ROLE
        if role == DISPLAY:
            return _role_text(given, {each.rising for each in directions}) if shows_role else name
        if role == FOREGROUND and (shows_role or given == "ignored"):
            return QColor(theme.current().colour(ROLE_COLOURS[given]))
        if role == ALIGNMENT and shows_role:
            return RIGHT
        if role == TOOLTIP:
            lines = [tr("Declared: {direction}.", direction=each.describe()) for each in directions]
            if given == "unused":
                lines.append(tr("An input that the model does not use. The Training page says why."))
            return tooltip("\n".join([name, *lines]))
        return None


def _role_text(role: ShownRole, rising: Container[bool] = ()) -> str:
    arrows = "".join(arrow for way, arrow in ARROWS.items() if way in rising)
    return f"{arrows} {SHOWN_ROLE_NAMES[role]} ▾".lstrip()


class ColumnRoles(QTableView):
    """A click on a role, or Enter, offers the others and what may be declared, for all the selected columns."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._roles = _RolesModel(self, headings=("", ""))
        self.setModel(self._roles)
        self.verticalHeader().setMinimumSectionSize(1)
        set_up_list(self, tr("Column roles"), SPACE.xs + 1)
        self.setAccessibleDescription(
            tr(
                "Inputs are known beforehand, and targets are predicted. A label names rows. "
                "Rows of one group are never split between training and test."
            )
        )
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().hide()
        widest = max(self.fontMetrics().horizontalAdvance(_role_text(role, ARROWS)) for role in SHOWN_ROLE_NAMES)
        self.setColumnWidth(_ROLE, widest + SPACE.l)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_roles)
        self.clicked.connect(self._offer_if_on_role)
        self.activated.connect(self._offer_at)

    def refresh(self) -> None:
        self._roles.set_project(self._document.project)
        rows = min(len(self._roles.rows), _MOST_ROWS_SHOWN)
        self.setFixedHeight(rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth())

    def showEvent(self, _event: QShowEvent) -> None:
        targets = [place for place, (_, role, _) in enumerate(self._roles.rows) if role == "target"]
        if targets:
            self.scrollTo(self._roles.index(targets[-1], _NAME))

    def _offer_if_on_role(self, index: QModelIndex) -> None:
        if index.column() == _ROLE:
            self._offer_at(index)

    def _offer_at(self, index: QModelIndex) -> None:
        self._offer_roles(self.visualRect(index.siblingAtColumn(_ROLE)).bottomLeft())

    def _offer_roles(self, position: QPoint) -> None:
        names = [self._roles.rows[index.row()][0] for index in self.selectionModel().selectedRows()]
        if not names or any(menu.isVisible() for menu in self.findChildren(QMenu)):
            return
        menu = popup_menu(self)
        for role, text in ROLE_NAMES.items():
            menu.addAction(str(text), partial(assign_role, self._document, role, *names))
        add_directions(menu, self._document, names)
        project = self._document.project
        if len(names) == 1 and names[0] in project.roles.targets and task_of(project.settings).takes_limits:
            menu.addSeparator()
            menu.addAction(tr("Limits…"), lambda: LimitsDialog(self._document, names[0], self).open())
        menu.popup(self.viewport().mapToGlobal(position))

"""Data: the table to edit, what is doubtful in it, and how its columns relate."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from bpdesk.charts.theme import SPACE, text_scale
from bpdesk.core.messages import tr
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.importing.add_dialog import AddButton
from bpdesk.gui.pages.data.converter import Converter
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.pages.data.filter_bar import FilterBar
from bpdesk.gui.pages.data.find_bar import FindBar
from bpdesk.gui.pages.data.findings import Findings
from bpdesk.gui.pages.data.formula_card import FormulaCard
from bpdesk.gui.pages.data.relations import RelationsView
from bpdesk.gui.pages.data.sheet import Sheet
from bpdesk.gui.pages.page import Page
from bpdesk.gui.panel.column_roles import shown_roles
from bpdesk.gui.planning.plan_view import PlanView
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, named, row, stacked, tab_bar, tooltip
from bpdesk.gui.widgets.folding_tabs import FoldingTabs
from bpdesk.project.additions import Added
from bpdesk.project.campaign import plan_of
from bpdesk.project.project import Project
from bpdesk.project.reloading import Reloaded, reloaded

_TABLE, _RELATIONS, _PLAN = range(3)


class DataPage(Page):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._editor = editor = TableEditor(document, self)
        self.view = Sheet(editor)
        self.findings = Findings(editor)
        self.converter = Converter(editor)
        self.formula_card = FormulaCard(editor)
        self.find_bar = FindBar(editor, self.view)
        self.filter_bar = FilterBar(editor, self.view)
        self.banner = Banner(closable=True)
        self.relations: RelationsView | None = None
        self.tabs = tab_bar(tr("Table"), tr("Correlation and scatter"), name=tr("Views"))
        split = QSplitter(Qt.Orientation.Vertical, handleWidth=SPACE.xs)
        split.addWidget(boxed(row((self.view, 1), self.converter, self.formula_card)))
        split.addWidget(self.findings)
        split.setCollapsible(0, False)
        split.setStretchFactor(0, 1)
        split.setSizes([600, 150])
        self._views = stacked(boxed(column(self.find_bar, self.filter_bar, (split, 1))))
        self.plan = PlanView(document) if plan_of(document.project) else None
        if self.plan:
            self._views.addWidget(self.plan)
            self.tabs.addTab(tr("Plan"))
            self.tabs.setCurrentIndex(_TABLE if document.project.run else _PLAN)
        self._rows_button = button(tr("Rows") + "   ", icon_name="table-row")
        self._rows_button.setMenu(QMenu(self))
        self._rows_button.menu().addActions(self.view.row_actions)
        self.reload_button = button(tr("Reload"), self.reload, icon_name="refresh")
        find = button(tr("Find"), self._find, icon_name="magnify")
        self.filter_button = button(tr("Filter"), self._filter, icon_name="filter-outline")
        self.formula_button = button(tr("Formula"), self._open_formula, icon_name="function-variant")
        self.formula_button.setToolTip(tooltip(tr("Add a column that is computed from others.")))
        export = button(tr("Export"), self.view.export, icon_name="tray-arrow-down")
        self.add_button = AddButton(document.jobs, lambda: self.project)
        self.add_button.added.connect(self._take_addition)
        self.conflicts = Banner()
        self.file_version_button = button(tr("Take the file's values"), self._take_file_version)
        self.file_version_button.hide()
        self._reloaded: Reloaded | None = None
        tools = self._rows_button, self.filter_button, self.formula_button, find, self.add_button, self.reload_button
        if text_scale() > 1:  # In large text, the row has no room for every name.
            for tool in (self.filter_button, find, export):
                tool.setToolTip(tool.text())
                named(tool, tool.text()).setText("")
        top = row((FoldingTabs(self.tabs), 1), *tools, export)
        self.setLayout(column(top, self.banner, row((self.conflicts, 1), self.file_version_button), (self._views, 1)))
        for keys in (QKeySequence.StandardKey.Find, QKeySequence.StandardKey.Replace):
            QShortcut(QKeySequence(keys), self, self._find)
        self.tabs.currentChanged.connect(self._show_tab)
        editor.said.connect(self.banner.say)
        self.view.row_picked.connect(document.pick_row)
        document.row_picked.connect(self.view.select_row)
        self.findings.pointed_at.connect(self.view.point_at)
        self.findings.conversion_requested.connect(self.converter.open)
        self.view.conversion_requested.connect(self.converter.open)
        self.view.formula_requested.connect(self._open_formula)

    def refresh(self) -> None:
        table, roles, source = self.project.table, self.project.roles, self.project.source
        self.view.header.show_roles(shown_roles(self.project))
        if table is self.view.table and roles is self.view.cells.roles:
            return
        if self._reloaded and (table is not self._reloaded.project.table or roles != self._reloaded.project.roles):
            self._reloaded = None
            self.conflicts.hide()
            self.file_version_button.hide()
        first = not self.view.table.columns
        renamed = table.names != self.view.table.names
        self.view.show_table(table, roles)
        if first and self.document.picked_row is not None:
            self.view.select_row(self.document.picked_row)
        if renamed and not self.find_bar.isHidden():
            self.find_bar.offer_columns()
        self.filter_bar.follow(table)
        self.converter.follow(table)
        self.formula_card.follow(table)
        self.findings.check()
        self.findings.table_size.setText(_size_text(table, roles))
        self.reload_button.setEnabled(source is not None)
        self.reload_button.setToolTip(tooltip(source.path if source else tr("This table did not come from a file.")))
        self._show_tab()

    def receive(self, payload: object) -> None:
        if payload == "plan":
            self.tabs.setCurrentIndex(_PLAN)

    def _show_tab(self) -> None:
        if self.tabs.currentIndex() == _RELATIONS:
            if self.relations is None:
                self.relations = RelationsView(self.document)
                self._views.addWidget(self.relations)
            self.relations.refresh()
        views = self._views.widget(_TABLE), self.relations, self.plan
        if view := views[self.tabs.currentIndex()]:
            self._views.setCurrentWidget(view)
        self._rows_button.setEnabled(self.tabs.currentIndex() == _TABLE)

    def _find(self) -> None:
        self.tabs.setCurrentIndex(_TABLE)
        self.find_bar.open()

    def _filter(self) -> None:
        self.tabs.setCurrentIndex(_TABLE)
        self.filter_bar.open()

    def _open_formula(self, editing: str | None = None) -> None:
        self.tabs.setCurrentIndex(_TABLE)
        self.converter.hide()
        self.formula_card.open(editing)

    def reload(self) -> None:
        if source := self.project.source:
            label = tr("Reading {name}", name=Path(source.path).name)
            work, done = partial(reloaded, self.project), partial(self._take_reloaded, self.project)
            self.document.jobs.start(self, "reload", work, done, self.banner.say, label=label)

    def _take_reloaded(self, before: Project, result: Reloaded) -> None:
        if not self.document.edit_data(tr("Reload"), before, result.project):
            self.reload()
            return
        self.banner.say_all(result.notes, "info")
        self.conflicts.say_all(result.conflicts, "warning")
        self._reloaded = result
        self.file_version_button.setVisible(result.file_version is not None)

    def _take_file_version(self) -> None:
        if self._reloaded and self._reloaded.file_version:
            self.document.edit_data(tr("Take the file's values"), self._reloaded.project, self._reloaded.file_version)

    def _take_addition(self, before: Project, added: Added) -> None:
        if self.document.edit_data(tr("Add data"), before, added.project):
            self.banner.say_all([*added.mismatches, *added.notes], "warning" if added.mismatches else "info")


def _size_text(table: Table, roles: Roles) -> str:
    parts = [tr("{rows} [row|rows] × {columns} [column|columns]", rows=f"{table.rows:,}", columns=len(table.columns))]
    if roles.excluded:
        parts.append(tr("{count} excluded", count=len(roles.excluded)))
    if pinned := len(roles.pinned_training) + len(roles.pinned_test):
        parts.append(tr("{count} pinned", count=pinned))
    return " · ".join(parts)

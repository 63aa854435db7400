"""The project's runs. The selected one is current: it is shown, predicts and is exported."""

from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QToolButton, QTreeWidget, QTreeWidgetItem

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.style import icon
from bpdesk.gui.widgets.basics import add_action, column, label, named, row, set_look, tooltip
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import labelled, with_run_back, with_settings_of, without_run
from bpdesk.results.run_labels import run_labels

_MOST_ROWS_SHOWN = 4
_WIDEST_COLUMN = 150  # A long name leaves room for the score.


class RunList(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        set_look(self, "footer")
        self._document = document
        self._runs: tuple[Run, ...] = ()
        self._noted: Run | None = None  # whose note is shown; a training may end while it is typed
        self._texts: WeakKeyDictionary[Run, list[str]] = WeakKeyDictionary()
        self.view = view = named(QTreeWidget(columnCount=3), tr("Runs"))
        view.setRootIsDecorated(False)
        view.setUniformRowHeights(True)
        view.setHeaderHidden(True)
        view.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.header().setStretchLastSection(False)
        view.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        view.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        view.header().setMaximumSectionSize(theme.enlarged(_WIDEST_COLUMN))
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.currentItemChanged.connect(self._make_current)
        view.itemChanged.connect(self._rename, Qt.ConnectionType.QueuedConnection)
        view.itemDoubleClicked.connect(self._begin_renaming)
        self.compare = add_action(view, tr("Compare side by side"), self._compare)
        self.restore = add_action(view, tr("Restore its settings"), self._restore)
        self.rename = add_action(view, tr("Rename"), self._begin_renaming, "F2")
        self.annotate = add_action(view, tr("Note"), self._begin_note)
        self.note = named(QLineEdit(placeholderText=tr("A note on this run")), tr("Note"))
        self.note.editingFinished.connect(self._take_note)
        self.delete = add_action(view, tr("Delete"), self._delete, QKeySequence.StandardKey.Delete)
        heading = row(label(tr("Runs"), "strong"), None, spacing=0)
        icon_names = "compare-horizontal", "restore", "pencil-outline", "note-text-outline", "trash-can-outline"
        for action, icon_name in zip(view.actions(), icon_names, strict=True):
            action.setIcon(icon(icon_name))
            shown = QToolButton()
            shown.setDefaultAction(action)
            heading.addWidget(shown)
        self.setLayout(column(heading, view, self.note, spacing=2, margin=(SPACE.m, SPACE.xs, SPACE.m, SPACE.s)))

    def refresh(self) -> None:
        project, view = self._document.project, self.view
        self.setHidden(not project.runs)
        self.restore.setEnabled(project.is_stale)
        view.blockSignals(True)
        if project.runs != self._runs:
            self._runs = project.runs
            view.clear()
            view.addTopLevelItems(list(map(self._item, project.runs, run_labels(project.runs))))
            view.setFixedHeight(min(len(project.runs), _MOST_ROWS_SHOWN) * max(view.sizeHintForRow(0), 0) + SPACE.xs)
        if project.current is not None and (item := view.topLevelItem(project.current)):
            view.setCurrentItem(item)
        view.blockSignals(False)
        if not (self.note.hasFocus() and self.note.isModified()):
            self._noted = project.run
            self.note.setText(project.run.comment if project.run else "")
            self.note.setCursorPosition(0)
            self.note.setVisible(bool(self.note.text()) or self.note.hasFocus())

    def _item(self, run: Run, described: str) -> QTreeWidgetItem:
        if run not in self._texts:
            self._texts[run] = [task_of(run.settings).brief_score(run)]
        item = QTreeWidgetItem([run.title, described, *self._texts[run]])
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setForeground(1, QColor(theme.current().muted))
        item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for place in range(3):
            lines = f"{run.title}: {described}", run.comment, str(run.verdict.headline)
            item.setToolTip(place, tooltip("\n".join(filter(None, lines))))
        return item

    @property
    def _index(self) -> int:
        return self.view.currentIndex().row()

    def _make_current(self) -> None:
        if self._index >= 0:
            self._document.update(replace(self._document.project, current=self._index))

    def _compare(self) -> None:
        self._document.page_requested.emit("compare", "runs")

    def _restore(self) -> None:
        restored = with_settings_of(self._document.project, self._runs[self._index])
        self._document.edit(tr("Restore its settings"), settings=restored.settings, roles=restored.roles)

    def _begin_renaming(self) -> None:
        if item := self.view.currentItem():
            self.view.editItem(item, 0)

    def _rename(self) -> None:
        for index, run in enumerate(self._runs):
            item = self.view.topLevelItem(index)
            if item and item.text(0) != run.title:
                self._label(tr("Rename"), index, item.text(0).strip() or run.name, run.comment)

    def _begin_note(self) -> None:
        self.note.show()
        self.note.setFocus()

    def _take_note(self) -> None:
        run, text = self._noted, self.note.text().strip()
        self.note.setModified(False)
        if run in self._runs and text != run.comment:
            self._label(tr("Note"), self._runs.index(run), run.name, text)

    def _label(self, step: str, index: int, name: str, comment: str) -> None:
        run = self._runs[index]
        do = partial(labelled, index=index, name=name, comment=comment)
        self._document.apply(step, do, partial(labelled, index=index, name=run.name, comment=run.comment))

    def _delete(self) -> None:
        index = self._index
        undo = partial(with_run_back, index=index, run=self._runs[index])
        self._document.apply(tr("Delete"), partial(without_run, index=index), undo)

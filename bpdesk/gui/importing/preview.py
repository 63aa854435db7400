"""The table as it was read, the file's cells as they are, and the notes on the way from one to the other."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView, QWidget

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE, blend
from bpdesk.core.messages import Message, tr
from bpdesk.data.reading import ReadResult
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.options import REVERSALS
from bpdesk.data.table import Table
from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, clear, column, row, stacked, tab_bar
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.item_views import BACKGROUND, DISPLAY, FOREGROUND, ROOT, Index, set_up_table
from bpdesk.gui.widgets.table_view import TableModel, TableView


class _GridModel(QAbstractTableModel):
    """The file's cells. The header is tinted strongly, the samples lightly, and what was left out is grey."""

    def __init__(self) -> None:
        super().__init__()
        self.grid: Grid | None = None
        colours = theme.current()
        self._tints = (None, *(QColor(blend(colours.surface, colours.accent, share)) for share in (0.07, 0.25)))
        self._grey = QColor(colours.muted)

    def set_grid(self, grid: Grid | None, reading: ReadResult | None) -> None:
        self.beginResetModel()
        self.grid = grid
        self._is_read = bool(reading and reading.layout)
        if reading and reading.layout:
            self._row_uses, self._column_uses = reading.layout.uses()
        self.endResetModel()

    def rowCount(self, _parent: Index = ROOT) -> int:
        return self.grid.types.shape[0] if self.grid else 0

    def columnCount(self, _parent: Index = ROOT) -> int:
        return self.grid.types.shape[1] if self.grid else 0

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY and self.grid:
            return self.grid.text(index.row(), index.column())
        if role in (BACKGROUND, FOREGROUND) and self._is_read:
            use = self._row_uses.item(index.row()) * self._column_uses.item(index.column())
            if role == BACKGROUND:
                return self._tints[use]
            return None if use else self._grey
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != DISPLAY or not self.grid:
            return None
        return str(section + 1) if orientation == Qt.Orientation.Vertical else self.grid.address(0, section)[:-1]


class Preview(QWidget):
    """`option_chosen` gives a field of `ReadOptions` and its value, from the link beside a note."""

    range_chosen = Signal(str)
    option_chosen = Signal(str, object)

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self.table = TableView(tr("Table as read"), jobs, TableModel(digits=12))
        self.table.verticalHeader().show()
        self._grid = _GridModel()
        self.cells = QTableView()
        set_up_table(self.cells, tr("Cells in the file"), SPACE.s)
        self._grid.setParent(self.cells)
        self.cells.setModel(self._grid)
        self.cells.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.tabs = tab_bar(self.table.accessibleName(), self.cells.accessibleName())
        advice = tr("Answer the question on the left to see it here.")
        self._empty = EmptyState("table-question", tr("No table yet"), advice)
        self._views = views = stacked(self.table, self.cells, self._empty)
        self.use_selection = button(tr("Read the selected cells"), self._choose_selection, "link", "selection")
        self.notes = Banner()
        self.offers: list[Banner] = []
        self._offers = column(spacing=SPACE.s)
        top = row(self.tabs, None, self.use_selection)
        self.setLayout(column(top, (views, 1), self._offers, self.notes, spacing=SPACE.s))
        self.tabs.currentChanged.connect(views.setCurrentIndex)
        self.tabs.currentChanged.connect(self._offer_selection)
        self.cells.selectionModel().selectionChanged.connect(self._offer_selection)

    def show_reading(self, grid: Grid | None, reading: ReadResult | None) -> None:
        was_stuck = not self.tabs.isTabEnabled(0)
        table = reading.table if reading else Table(())
        self.table.set_table(table)
        self._grid.set_grid(grid, reading)
        self._show_notes(table.notes)
        self.tabs.setTabVisible(1, grid is not None)
        self.tabs.setTabEnabled(0, reading is not None)
        if was_stuck or reading is None:
            self.tabs.setCurrentIndex(int(reading is None))
        if grid:
            self._views.setCurrentIndex(self.tabs.currentIndex())
        else:
            self._views.setCurrentWidget(self.table if reading else self._empty)
        self._offer_selection()

    def _show_notes(self, notes: Sequence[Message]) -> None:
        """Each note on a choice that can be reversed has a line of its own, with the link that does it."""
        clear(self._offers)
        self.offers = []
        for note in notes:
            if reversal := REVERSALS.get(note.key):
                self.offers.append(banner := Banner())
                self._offers.addWidget(banner)
                reverse = partial(self.option_chosen.emit, reversal.option, reversal.value)
                banner.say(note, "warning" if reversal.value == "skip" else "info", [(str(reversal.label), reverse)])
        self.notes.say_all([note for note in notes if note.key not in REVERSALS], "info")

    def _selected_span(self) -> str:
        selection = self.cells.selectionModel().selection()
        grid = self._grid.grid
        if grid is None or selection.isEmpty():
            return ""
        block = selection.first()
        return grid.span(np.array([block.top(), block.bottom()]), np.array([block.left(), block.right()]))

    def _offer_selection(self) -> None:
        self.use_selection.setVisible(self.tabs.currentIndex() == 1 and self._grid.grid is not None)
        self.use_selection.setEnabled(":" in self._selected_span())

    def _choose_selection(self) -> None:
        self.range_chosen.emit(self._selected_span())

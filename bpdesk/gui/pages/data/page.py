"""Data: the table."""

from __future__ import annotations

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.page import Page
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import column
from bpdesk.gui.widgets.table_view import TableModel, TableView


class DataPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.notes = Banner()
        self.view = TableView(tr("Data"), document.tasks, TableModel(digits=None))
        self.view.verticalHeader().show()
        self.view.row_picked.connect(document.pick_row)
        self.setLayout(column(self.notes, (self.view, 1)))

    def refresh(self) -> None:
        table = self.project.table
        if table is not self.view.table:
            self.view.set_table(table)
            self.notes.say_all(table.notes, "info")

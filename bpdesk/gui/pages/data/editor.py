"""Makes every change to the table or to its rows' marks."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from bpdesk.core.messages import Message
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.gui.document import Document
from bpdesk.project.starting import with_table

Change = Callable[[Table, Roles], tuple[Table, Roles]]


class TableEditor(QObject):
    """Changes are worked out off the GUI thread, in the order given, and each is one step to undo."""

    said = Signal(object, str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self._waiting: deque[tuple[str, Change]] = deque()

    def change(self, label: object, change: Change) -> None:
        self._waiting.append((str(label), change))
        if len(self._waiting) == 1:
            self._start()

    def change_table(self, label: object, change: Callable[[Table], Table]) -> None:
        self.change(label, lambda table, roles: (change(table), roles))

    def change_column(self, label: object, name: str, change: Callable[[Column], Column]) -> None:
        self.change_table(label, lambda table: table.with_column(change(table[name])))

    def _start(self) -> None:
        label, change = self._waiting[0]
        before = self.document.project

        def done(result: tuple[Table, Roles]) -> None:
            now = self.document.project
            # If the user has undone something meanwhile, the change no longer means what it did.
            if now.table is before.table and now.roles is before.roles:
                after = with_table(now, *result)
                self.document.edit(
                    label, table=after.table, roles=after.roles, settings=after.settings, constraints=after.constraints
                )
            self._go_on()

        self.document.jobs.start(
            self, "edit", lambda _: change(before.table, before.roles), done, self._fail, self._waiting.clear, label
        )

    def _fail(self, message: Message) -> None:
        self.said.emit(message, "danger")
        self._go_on()

    def _go_on(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._start()

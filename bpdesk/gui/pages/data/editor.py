"""Makes every change to the table or to its rows' marks."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from bpdesk.core.messages import Message
from bpdesk.data.formulas.columns import recomputed
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.data.times.parts import with_clocks_following
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.project.starting import with_table

Change = Callable[[Table, Roles], tuple[Table, Roles]]


class TableEditor(QObject):
    """Changes are made off the GUI thread, in order, and each is one step to undo. Formulas and clocks follow."""

    said = Signal(object, str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self._waiting: deque[tuple[str, Change, Callable[[], None] | None]] = deque()

    def change(self, label: object, change: Change, made: Callable[[], None] | None = None) -> None:
        """`made` is called if it succeeds."""
        self._waiting.append((str(label), change, made))
        if len(self._waiting) == 1:
            self._start()

    def change_table(self, label: object, change: Callable[[Table], Table]) -> None:
        self.change(label, lambda table, roles: (change(table), roles))

    def change_column(self, label: object, name: str, change: Callable[[Column], Column]) -> None:
        self.change_table(label, lambda table: table.with_column(change(table[name])))

    def _start(self) -> None:
        label, change, made = self._waiting[0]
        before = self.document.project

        def work(_progress: Progress) -> tuple[Table, Roles]:
            table, roles = change(before.table, before.roles)
            return (table if table is before.table else recomputed(with_clocks_following(table, before.table))), roles

        def done(result: tuple[Table, Roles]) -> None:
            now = self.document.project
            # If the user has undone something meanwhile, the change no longer means what it did.
            if now.table is before.table and now.roles is before.roles:
                after = with_table(now, *result)
                self.document.edit(
                    label, table=after.table, roles=after.roles, settings=after.settings, constraints=after.constraints
                )
                if made:
                    made()
            self._go_on()

        self.document.jobs.start(self, "edit", work, done, self._fail, self._waiting.clear, label)

    def _fail(self, message: Message) -> None:
        self.said.emit(message, "danger")
        self._go_on()

    def _go_on(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._start()

"""The textbook's two rules for the size of a hidden layer, one click each."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.panel.setting_editor import change_setting
from bpdesk.gui.widgets.basics import button, named, popup_menu, row, tooltip
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.plan import doubling_rule, root_rule


class SizeRules(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._sizes = range(0)
        self._doubled = 0
        self.root = button("", lambda: self._use(self._sizes[len(self._sizes) // 2]), "link")
        self.doubling = button("", lambda: self._use(self._doubled), "link")
        self.doubling.setToolTip(tooltip(tr("Twice the number of inputs, plus one.")))
        others = named(button("…", self._offer_others, "link"), tr("Other values of a"))
        others.setToolTip(tooltip(tr("Other values of a")))
        self.setLayout(row(None, self.doubling, self.root, others, spacing=2))
        document.changed.connect(self._refresh)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project = self._document.project
        try:
            sizes = task_of(project.settings).plan(project.table, project.roles, project.settings).architecture.sizes
        except BpdeskError:
            self.setEnabled(False)
            return
        self.setEnabled(True)
        self._sizes = root_rule(sizes[0], sizes[-1])
        self._doubled = doubling_rule(sizes[0])
        middle = len(self._sizes) // 2
        self.doubling.setText(f"2n+1 = {self._doubled}")
        self.root.setText(f"√(n+m)+{middle + 1} = {self._sizes[middle]}")
        self.root.setToolTip(tooltip(tr("The square root of (inputs + outputs), plus a constant a from 1 to 10.")))

    def _offer_others(self) -> None:
        menu = popup_menu(self)
        for a, size in enumerate(self._sizes, 1):
            menu.addAction(f"√(n+m)+{a} = {size}", partial(self._use, size))
        menu.popup(self.root.mapToGlobal(self.root.rect().bottomLeft()))

    def _use(self, size: int) -> None:
        change_setting(self._document, "hidden", (size,))

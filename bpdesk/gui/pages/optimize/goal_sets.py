"""The menu of named sets of goals and limits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton

from bpdesk.analysis.recipes.goal_sets import GoalSets, set_name
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import tooltip

_WIDEST_NAME = 110


class GoalSetButton(QPushButton):
    """`opening` comes before the menu is filled, so that what is half typed can go to the set that it was meant for."""

    opening = Signal()
    switched = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setAccessibleName(tr("Goal sets"))
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._fill)
        self.setMenu(self.choices)

    @property
    def _sets(self) -> GoalSets:
        return self._document.project.sets

    def refresh(self) -> None:
        sets = self._sets
        name = set_name(sets.constraints) if sets.constraints.name or sets.goal_sets else tr("Goal sets")
        self.setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME).replace("&", "&&"))
        self.setToolTip(tooltip(tr("Current goal set: {name}", name=set_name(sets.constraints))))

    def switch(self, name: str) -> None:
        self._edit(tr("Switch goal set"), self._sets.switched(name))
        self.switched.emit()

    def _fill(self) -> None:
        self.opening.emit()
        sets = self._sets
        self.choices.clear()
        for name in sets.names:
            action = self.choices.addAction(name.replace("&", "&&"), partial(self.switch, name))
            action.setCheckable(True)
            action.setChecked(name == set_name(sets.constraints))
        self.choices.addSeparator()
        self.choices.addAction(tr("Copy to a new set…"), self._copy)
        self.choices.addAction(tr("Rename…"), self._rename)
        self.choices.addAction(tr("Delete this set"), self._delete).setEnabled(bool(sets.goal_sets))

    def _copy(self) -> None:
        self._ask(tr("New goal set"), "", GoalSets.copied)

    def _rename(self) -> None:
        self._ask(tr("Rename goal set"), set_name(self._sets.constraints), GoalSets.renamed)

    def _delete(self) -> None:
        self._edit(tr("Delete goal set"), self._sets.deleted())
        self.switched.emit()

    def _ask(self, title: str, name: str, change: Callable[[GoalSets, str], GoalSets]) -> None:
        question = tr("Name")
        while True:
            name, accepted = QInputDialog.getText(self, title, question, text=name)
            if not accepted:
                return
            try:
                self._edit(title, change(self._sets, name))
                self.switched.emit()
                return
            except BpdeskError as error:
                question = str(error.message)

    def _edit(self, label: str, sets: GoalSets) -> None:
        old = self._sets._asdict()
        self._document.edit(label, **{name: value for name, value in sets._asdict().items() if value is not old[name]})

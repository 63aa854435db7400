"""Asking for some of a list of names."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import button, column, label, named, row


def ask_for_several(
    parent: QWidget, title: str, question: str, names: Sequence[str], ticked: Collection[str]
) -> list[str] | None:
    """The names ticked, or None after Cancel."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    listed = named(QListWidget(), question)
    listed.addItems(list(names))
    items = [listed.item(index) for index in range(len(names))]

    def tick(chosen: Collection[str]) -> None:
        for item, name in zip(items, names, strict=True):
            item.setCheckState(Qt.CheckState.Checked if name in chosen else Qt.CheckState.Unchecked)

    tick(ticked)
    accept = button(tr("OK"), dialog.accept, "primary")
    accept.setDefault(True)
    every = button(tr("Select all"), lambda: tick(names), "link")
    none = button(tr("Select none"), lambda: tick(()), "link")
    buttons = row(every, none, None, button(tr("Cancel"), dialog.reject), accept)
    dialog.setLayout(column(label(question, wrap=True), (listed, 1), buttons, margin=SPACE.l))
    accepted = dialog.exec()
    chosen = [name for item, name in zip(items, names, strict=True) if item.checkState() == Qt.CheckState.Checked]
    dialog.deleteLater()
    return chosen if accepted else None

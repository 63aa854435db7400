"""The menu entries that declare a target to rise or fall with some inputs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.directions import Direction
from bpdesk.data.variables import Variable
from bpdesk.gui.document import Document
from bpdesk.model.priors import Subject, directable, in_force, subject, target_variables, with_direction
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project

ARROWS = {True: "↗", False: "↘"}
_WIDEST_NAME = 220


def shown_directions(project: Project) -> list[Direction]:
    return in_force(project.table, project.roles) if task_of(project.settings).takes_directions else []


def add_directions(menu: QMenu, document: Document, names: Sequence[str]) -> None:
    """Only what can be declared of these columns is offered, and what is declared can always be taken back."""
    project = document.project
    used = directable(project.table, project.roles)
    inputs = [name for name in names if name in used]
    if not inputs or not task_of(project.settings).takes_directions:
        return
    present = {direction.pair: direction for direction in in_force(project.table, project.roles)}
    ordered = [name for name in inputs if project.table[name].kind != "category"]
    able = _able_targets(project) if ordered else {}
    targets = [t for t in project.roles.targets if t in able or any((name, t) in present for name in inputs)]
    if targets:
        menu.addSeparator()
    for target in targets:
        place = menu if len(targets) == 1 else menu.addMenu(_shortened(menu, target))
        directions = [present.get((name, target)) for name in ordered or inputs]
        if variable := able.get(target):
            # A class that was named earlier stays the one that is spoken of.
            named = (each.level for each in directions if each and each.level in variable.levels)
            about = subject(variable, next(named, None))
            for rising, text in _choices(menu, about).items():
                action = place.addAction(text, partial(_declare, document, ordered, about, rising))
                action.setCheckable(True)
                action.setChecked(all(each and each.rising == rising for each in directions))
        action = place.addAction(tr("No known direction"), partial(_declare, document, inputs, (target, None), None))
        action.setCheckable(True)
        action.setChecked(not any(directions))


def _able_targets(project: Project) -> dict[str, Variable]:
    """The targets that can have a direction: numbers, or two classes."""
    try:
        targets = target_variables(project.table, project.roles, project.settings)
    except BpdeskError:
        return {}
    return {target.name: target for target in targets if len(target.levels) in (0, 2)}


def _choices(menu: QMenu, about: Subject) -> dict[bool, str]:
    target, level = about
    name = _shortened(menu, target if level is None else level)
    if level is None:
        return {True: tr("“{name}” rises with it", name=name), False: tr("“{name}” falls with it", name=name)}
    return {
        True: tr("The probability of “{name}” rises with it", name=name),
        False: tr("The probability of “{name}” falls with it", name=name),
    }


def _shortened(menu: QMenu, name: str) -> str:
    """A menu would take & for a shortcut's mark, and a tab for the start of its keys."""
    line = " ".join(name.split())
    return menu.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME).replace("&", "&&")


def _declare(document: Document, inputs: Sequence[str], about: Subject, rising: bool | None) -> None:
    document.edit(tr("Direction"), roles=with_direction(document.project.roles, inputs, about, rising))

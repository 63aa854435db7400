from PySide6.QtWidgets import QMenu

from bpdesk.core.settings import Settings
from bpdesk.data.directions import Direction
from bpdesk.data.roles import Roles
from bpdesk.gui.panel.column_roles import ColumnRoles
from bpdesk.gui.panel.direction_menu import add_directions
from bpdesk.project.project import Project


def open_table(desk, make_table, *targets, task="regression"):
    table = make_table(a=[1, 2, 3], b=[2, 1, 5], mix=["p", "q", "r"], ok=["yes", "no", "yes"], y=[1, 2, 4], z=[3, 2, 1])
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
    desk.open(Project("mixes", table, roles, Settings(task=task)))


def offered(desk, *names):
    menu = QMenu(desk.window)
    add_directions(menu, desk.document, names)
    return entries(menu)


def entries(menu):
    return {action.text(): action for action in menu.actions() if action.text()}


def test_a_direction_is_chosen_shown_and_undone(desk, make_table):
    open_table(desk, make_table, "y")
    offered(desk, "a", "b", "mix")["“y” falls with it"].trigger()
    assert desk.project.roles.directions == (Direction("a", "y", False), Direction("b", "y", False))
    assert [text for text, action in offered(desk, "a").items() if action.isChecked()] == ["“y” falls with it"]
    cells = desk.window.findChild(ColumnRoles).model()
    assert cells.index(0, 1).data().startswith("↘")
    offered(desk, "a")["No known direction"].trigger()
    assert desk.project.roles.directions == (Direction("b", "y", False),)
    desk.document.undo_stack.setIndex(0)
    assert not desk.project.roles.directions and cells.index(1, 1).data().startswith("Input")


def test_an_ignored_column_takes_a_direction_while_a_formula_uses_it(desk, make_table):
    open_table(desk, make_table, "y")
    desk.document.edit("", roles=desk.project.roles.assign("ignored", "a"))
    assert not offered(desk, "a")
    desk.open(desk.project.with_formula("ratio = a / b"))
    offered(desk, "a")["“y” rises with it"].trigger()
    assert desk.window.findChild(ColumnRoles).model().index(0, 1).data().startswith("↗ Ignored")


def test_each_target_has_its_own_choices(desk, make_table):
    open_table(desk, make_table, "y", "z")
    entries(offered(desk, "a")["z"].menu())["“z” rises with it"].trigger()
    assert desk.project.roles.directions == (Direction("a", "z", True),)


def test_only_what_makes_sense_is_offered_and_anything_can_be_taken_back(desk, make_table):
    open_table(desk, make_table, "mix", task="classification")
    assert not offered(desk, "a")
    open_table(desk, make_table, "ok", task="classification")
    assert not offered(desk, "mix") and not offered(desk, "ok")
    offered(desk, "a")["The probability of “yes” rises with it"].trigger()
    assert desk.project.roles.directions == (Direction("a", "ok", True, "yes"),)
    desk.change(task="regression")
    assert list(offered(desk, "a")) == ["No known direction"]
    desk.change(task="compression")
    assert not offered(desk, "a")

"""Formula columns in a table: adding, changing and deleting them, and keeping their values up to date."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.parser import FormulaError, parse, tree_of
from bpdesk.data.formulas.tree import Level, Name, names_in, stored, walk, with_names
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table

_DEFINITION = re.compile(r'\s*(?:"(?P<quoted>[^"]+)"|(?P<bare>[^=＝]+?))\s*[=＝](?![=＝])(?P<formula>.*)', re.DOTALL)


def split_definition(text: str) -> tuple[str, str]:
    """The name and the formula of “NAME = EXPRESSION”."""
    found = _DEFINITION.fullmatch(text)
    if not found or (found["bare"] or "").endswith(("<", ">", "!")):
        raise BpdeskError("bad_definition", "“{text}” needs a name first, as in “ratio = a / b”.", text=text)
    return found["quoted"] or found["bare"], found["formula"].strip()


def usable_columns(table: Table, editing: str | None = None) -> tuple[Column, ...]:
    """Those that a formula may use: all before its own column, so that none can depend on itself."""
    return table.columns if editing is None else table.columns[: table.names.index(editing)]


def formula_column(table: Table, name: str, text: str, editing: str | None = None) -> Column:
    """A new column, or what the column `editing` would become. Raises a `FormulaError` for a fault in the text."""
    tree = parse(text, Vocabulary.of(usable_columns(table, editing)))
    if not names_in(tree):
        raise FormulaError(Message("formula_constant", "A formula needs at least one column."), text, 0, len(text))
    return Column(name, "number", evaluate(tree, table.__getitem__), formula=stored(tree))


def with_formula(table: Table, roles: Roles, name: str, text: str) -> tuple[Table, Roles]:
    """Append a formula column, or give the one of that name this formula.

    A new one is an input. One that uses a target is ignored instead, since it is not known beforehand.
    """
    name = name.strip()
    earlier = table.find(name)
    if not name or (earlier and not earlier.formula):
        raise BpdeskError("bad_name", "Each column needs a name of its own; “{name}” cannot be used.", name=name)
    name = earlier.name if earlier else name
    table = recomputed(table.with_column(formula_column(table, name, text, name if earlier else None)))
    if roles.columns.get(name, "input") == "input":
        roles = roles.assign("ignored" if targets_used(table, roles, name) else "input", name)
    return table, roles


def without_formula(table: Table, roles: Roles, name: str) -> tuple[Table, Roles]:
    if users := [column.name for column in table.columns if name in sources_of(column)]:
        raise BpdeskError(
            "formula_in_use", "“{name}” is used by {users}. Change or delete those first.", name=name, users=users
        )
    columns = {other: role for other, role in roles.columns.items() if other != name}
    bounds = {other: ends for other, ends in roles.bounds.items() if other != name}
    table = replace(table, columns=tuple(column for column in table.columns if column.name != name))
    return table, replace(roles, columns=columns, bounds=bounds)


def recomputed(table: Table) -> Table:
    """After an edit. A column whose values stay is the same object still."""
    for column in table.columns:
        if column.formula:
            values = computed(column, table)
            if column.kind != "number" or column.unread or not np.array_equal(values, column.values, equal_nan=True):
                table = table.with_column(Column(column.name, "number", values, formula=column.formula))
    return table


def computed(column: Column, table: Table) -> np.ndarray:
    """The column's formula on this table. Raises a `BpdeskError` if one that it needs is gone or changed in kind."""
    tree = tree_of(column.formula)
    for node in walk(tree):
        if isinstance(node, Name | Level):
            source = table.find(node.name)
            if source is None or (source.kind == "category") != isinstance(node, Level):
                raise BpdeskError(
                    "formula_needs",
                    "The formula of “{name}” needs “{source}” as it was. Change or delete the formula first.",
                    name=column.name,
                    source=node.name,
                )
    return evaluate(tree, table.__getitem__)


def following_rename(column: Column, old: str, new: str) -> Column:
    if old not in sources_of(column):
        return column
    return replace(column, formula=stored(with_names(tree_of(column.formula), {old: new})))


def sources_of(column: Column) -> tuple[str, ...]:
    return names_in(tree_of(column.formula)) if column.formula else ()


def needed_for(table: Table, names: Iterable[str]) -> set[str]:
    """These columns, and all that their formulas use, however indirectly."""
    needed = set(names)
    for column in reversed(table.columns):
        if column.formula and column.name in needed:
            needed.update(sources_of(column))
    return needed


def measured_for(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    """These columns in the table's order, with the columns that it is computed from in place of each formula."""
    needed = needed_for(table, names)
    return tuple(column.name for column in table.columns if column.name in needed and not column.formula)


def result_names(table: Table, roles: Roles) -> tuple[str, ...]:
    """What an experiment must measure: the targets, or for a formula those of its columns that are not set."""
    settings = needed_for(table, roles.inputs)
    return tuple(name for name in measured_for(table, roles.targets) if name not in settings)


def targets_used(table: Table, roles: Roles, name: str) -> list[str]:
    """The targets that a column is computed from."""
    needed = needed_for(table, sources_of(table[name]))
    return [target for target in roles.targets if target in needed]


def check_formula_roles(table: Table, roles: Roles) -> None:
    """Refuse an input that is computed from a target, and a target that is computed from the inputs alone."""
    for name in _with_formulas(table, roles.inputs):
        if targets := targets_used(table, roles, name):
            raise BpdeskError(
                "formula_leak",
                "“{name}” is computed from the target {targets}, so it is not known in advance and cannot be an input. "
                "Ignore it, or make it a target.",
                name=name,
                targets=targets,
            )
    for name in _with_formulas(table, roles.targets):
        measured = measured_for(table, [name])
        if needed_for(table, roles.inputs).issuperset(measured):
            raise BpdeskError(
                "formula_target",
                "“{name}” is computed from the inputs {sources}, so there is nothing to learn. Ignore those that are "
                "not known in advance.",
                name=name,
                sources=measured,
            )


def refuse_formula_inputs(table: Table, roles: Roles) -> None:
    """For a task whose model cannot compute them."""
    if names := _with_formulas(table, roles.inputs):
        raise BpdeskError(
            "formula_inputs",
            "A formula column can be an input only when a number or a class is predicted. Ignore {names}.",
            names=names,
        )


def _with_formulas(table: Table, names: Sequence[str]) -> list[str]:
    return [name for name in names if table[name].formula]

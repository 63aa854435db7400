"""Adding, changing and deleting the names in the rules, so that the goals and the other rules follow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bpdesk.analysis.constraints import Constraints
from bpdesk.core.errors import BpdeskError
from bpdesk.data.formulas.definitions import definition_in, find_definitions
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.table import fold, fold_name


def names_by_formula(rules: Sequence[str], columns: Vocabulary) -> dict[str, str]:
    return {fold(each.formula): each.name for each in find_definitions(rules, columns).values() if each.formula}


def with_rules(
    constraints: Constraints, rules: Sequence[str], columns: Vocabulary, earlier: Mapping[str, str] | None = None
) -> Constraints:
    """With these lines. A formula that had another name, by `names_by_formula` of `earlier` lines, is renamed."""
    names = {definition.name for definition in find_definitions(rules, columns).values()}
    # A column's former name is free for the user, who then no longer means the column by it.
    folded = set(map(fold_name, names))
    renames = tuple(pair for pair in constraints.renames if folded.isdisjoint(map(fold_name, pair)))
    new = names - {definition.name for definition in find_definitions(constraints.rules, columns).values()}
    constraints = replace(constraints, rules=tuple(rules), renames=renames)
    gone = {formula: name for formula, name in (earlier or {}).items() if name not in names}
    now = names_by_formula(rules, columns).items()
    changes = {gone[formula]: name for formula, name in now if formula in gone and name in new}
    return constraints.with_names_changed({name: name for name in columns.names} | changes) if changes else constraints


def with_definition(constraints: Constraints, text: str, columns: Vocabulary) -> tuple[Constraints, str]:
    """With the line “NAME = EXPRESSION” added, or in place of the one for that name; and the name."""
    if (definition := definition_in(text, columns)) is None:
        raise BpdeskError("bad_definition", "“{text}” needs a name first, as in “ratio = a / b”.", text=text)
    if column := columns.find(definition.name):
        raise BpdeskError("name_taken", "“{name}” is a column. Give the formula another name.", name=column)
    rules = list(constraints.rules)
    number = _line_named(definition.name, rules, columns)
    if number is None:
        return with_rules(constraints, [*rules, text.strip()], columns), definition.name
    earlier = {fold(definition.formula): find_definitions(rules, columns)[number].name}
    rules[number] = text.strip()
    return with_rules(constraints, rules, columns, earlier), definition.name


def with_goal_defined(constraints: Constraints, text: str, columns: Vocabulary) -> tuple[Constraints, str]:
    """A goal that is written as “cost = 2 * a + b” becomes a line of the rules, and a goal on its name."""
    return with_definition(constraints, text, columns) if definition_in(text, columns) else (constraints, text)


def without(constraints: Constraints, text: str, columns: Vocabulary) -> Constraints:
    """Without the line and the goal of this name, or the rule or goal that is written so."""
    named = _line_named(text, constraints.rules, columns)
    rules = tuple(rule for number, rule in enumerate(constraints.rules) if number != named and fold(rule) != fold(text))
    goals = tuple(goal for goal in constraints.goals if fold(goal.name) != fold(text))
    return replace(constraints, rules=rules, goals=goals)


def _line_named(name: str, rules: Sequence[str], columns: Vocabulary) -> int | None:
    definitions = find_definitions(rules, columns).items()
    return next((number for number, each in definitions if fold_name(each.name) == fold_name(name)), None)

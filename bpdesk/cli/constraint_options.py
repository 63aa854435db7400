"""The options of `bpdesk optimize` that state goals, ranges and rules."""

import argparse
import math
from contextlib import suppress
from dataclasses import replace

from bpdesk.analysis.constraints import Constraints, Tolerance
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.editing import with_definition, with_goal_defined, with_rules, without
from bpdesk.analysis.recipes.names import NameResolver, vocabulary_of
from bpdesk.core.errors import BpdeskError
from bpdesk.data.formulas.vocabulary import Vocabulary

_REPEATED = {
    "maximize": ("COL", "a target, an input, a name, or a formula: 'cost = 0.9 * a + 0.3 * b'"),
    "minimize": ("COL", "likewise"),
    "match": ("COL=VALUE", "come as near as possible to a value; for a class, make it the likeliest"),
    "weight": ("COL=WEIGHT", "how much that goal counts (default: 1)"),
    "require": ("RULE", "a rule on inputs, or a limit on a target: 'water / cement <= 0.5', 'strength >= 35'"),
    "define": ("NAME=FORMULA", "name a cost or a rule, or give a saved name a new formula"),
    "drop": ("NAME", "leave out a saved name with its goal, or a saved rule or goal as it was written"),
    "range": ("COL=LOW:HIGH", "an input's range, with either end optional (default: the data's)"),
    "fix": ("COL=VALUE", "hold an input at one value"),
    "step": ("COL=STEP", "an input takes multiples of this: 1 for whole numbers, 0 for no rounding"),
    "allow": ("COL=VALUE", "a value that a category may take (default: all)"),
    "tolerance": ("COL=AMOUNT", "an input is off by up to this either way, such as 0.5 or 2%%; 0 for exact"),
}


def add_constraint_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "goals and constraints", "These add to what the project has saved; an aim replaces its aims."
    )
    for name, (metavar, text) in _REPEATED.items():
        group.add_argument(f"--{name}", action="append", default=[], metavar=metavar, help=text)
    group.add_argument("--chance", type=float, metavar="PERCENT", help="of meeting every limit (default: 80)")
    group.add_argument("--count", type=int, metavar="N", help="how many distinct recipes (default: 5)")
    group.add_argument("--anywhere", action="store_true", help="let recipes leave the data")
    group.add_argument("--goals", metavar="NAME", help="use this saved set of goals; with --save, a new name adds one")
    group.add_argument("--afresh", action="store_true", help="ignore the saved goals, ranges and rules")


def has_constraints(arguments: argparse.Namespace) -> bool:
    return any(getattr(arguments, name) for name in (*_REPEATED, "chance", "count", "anywhere", "goals", "afresh"))


def constraints_of(arguments: argparse.Namespace, saved: Constraints, context: AnalysisContext) -> Constraints:
    columns = vocabulary_of(context)
    constraints = saved.in_terms_of(columns.names)
    if arguments.afresh:
        constraints = Constraints(mixtures=constraints.mixtures, renames=constraints.renames, name=constraints.name)
    if arguments.maximize or arguments.minimize or arguments.match:
        constraints = replace(constraints, goals=tuple(replace(goal, aim="none") for goal in constraints.goals))
    constraints = _with_goals(arguments, _with_rules(arguments, constraints, columns), context, columns)
    names = NameResolver(context, constraints, columns)
    for name, amount in map(_pair, arguments.tolerance):
        variable = context.inputs[names.input_index(name)]
        constraints = constraints.with_tolerance(Tolerance.parse(variable.name, amount, variable.unit))
    chance = constraints.chance if arguments.chance is None else arguments.chance
    return replace(
        _with_input_ranges(arguments, constraints, names, context),
        # Nobody asks for a chance under 1%, so 0.8 means 80%.
        chance=chance / 100 if chance >= 1 else chance,
        count=constraints.count if arguments.count is None else arguments.count,
        within_data=constraints.within_data and not arguments.anywhere,
    )


def _with_rules(arguments: argparse.Namespace, constraints: Constraints, columns: Vocabulary) -> Constraints:
    for text in arguments.drop:
        if (fewer := without(constraints, text, columns)) == constraints:
            raise BpdeskError("bad_option", "“{text}” is not a saved name, constraint or goal.", text=text)
        constraints = fewer
    for text in arguments.define:
        constraints = with_definition(constraints, text, columns)[0]
    return constraints


def _with_goals(
    arguments: argparse.Namespace, constraints: Constraints, context: AnalysisContext, columns: Vocabulary
) -> Constraints:
    aims: list[tuple[str, str, float | None]] = [("maximize", text, None) for text in arguments.maximize]
    aims += [("minimize", text, None) for text in arguments.minimize]
    for text in arguments.match:
        is_class = columns.find(text) is not None
        name, value = _pair(text)
        aims.append(("maximize", text, None) if is_class else ("match", name, _number(value, text)))
    aimed = []
    for _, text, _ in aims:
        constraints, name = with_goal_defined(constraints, text, columns)
        aimed.append(name)
    # After every definition, so that “cost = 100” is an equality.
    constraints = with_rules(constraints, list(dict.fromkeys([*constraints.rules, *arguments.require])), columns)
    names = NameResolver(context, constraints, columns)
    aimed = [names.goal_name(text) for text in aimed]
    for name, (aim, _, number) in zip(aimed, aims, strict=True):
        if aimed.count(name) > 1:
            raise BpdeskError("two_aims", "“{name}” is given more than one aim.", name=name)
        constraints = constraints.with_goal(name, aim=aim, value=number)
    for text in arguments.weight:
        name, value = _pair(text)
        if constraints.goal(names.goal_name(name)).aim == "none":
            raise BpdeskError("bad_option", "“{name}” has no aim, so a weight for it has no effect.", name=name)
        constraints = constraints.with_goal(names.goal_name(name), weight=_number(value, text))
    return constraints


def _with_input_ranges(
    arguments: argparse.Namespace, constraints: Constraints, names: NameResolver, context: AnalysisContext
) -> Constraints:
    allowed: dict[str, tuple[str, ...]] = {}
    bounded: set[str] = set()
    for option in ("range", "fix", "step", "allow"):
        for text in getattr(arguments, option):
            name, value = _pair(text)
            own = names.book.vocabulary.find(name)
            if own in names.value_names and option == ("range" if ":" in value else "fix"):
                constraints = constraints.with_goal(str(own), **_ends(option, value, text))
                continue
            variable = context.inputs[names.input_index(name)]
            if variable.levels and option in ("fix", "allow"):
                allowed[variable.name] = (*allowed.get(variable.name, ()), names.level_of(variable, value))
                constraints = constraints.with_input_range(variable.name, levels=allowed[variable.name])
            elif variable.levels or option == "allow" or (option == "range") != (":" in value):
                raise BpdeskError(
                    "bad_option",
                    "“--{option} {text}” does not apply here. A number takes --range COL=LOW:HIGH, --fix and --step; a "
                    "category takes --allow.",
                    option=option,
                    text=text,
                )
            elif option == "step":
                constraints = constraints.with_input_range(variable.name, step=_number(value, text))
            elif variable.name in bounded:
                raise BpdeskError("bad_option", "“{name}” is given more than one range or value.", name=variable.name)
            else:
                bounded.add(variable.name)
                constraints = constraints.with_input_range(variable.name, **_ends(option, value, text))
    return constraints


def _ends(option: str, value: str, text: str) -> dict[str, float | None]:
    ends = value.split(":", 1) if option == "range" else (value, value)
    low, high = (_number(end, text) if end.strip() or option == "fix" else None for end in ends)
    return {"low": low, "high": high}


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name.strip():
        raise BpdeskError("bad_option", "“{text}” should be a name and a value, as in COL=VALUE.", text=text)
    return name.strip(), value.strip()


def _number(value: str, text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(value)):
            return number
    raise BpdeskError("bad_option", "“{value}” in “{text}” is not a number.", value=value, text=text)

"""Declaring that a target rises or falls with an input, and the signs that this requires of a model."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.classes import sought_class
from bpdesk.data.directions import Direction, in_order
from bpdesk.data.encoding import Encoding
from bpdesk.data.formulas.columns import needed_for
from bpdesk.data.formulas.parser import shown
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table, fold
from bpdesk.data.variables import Variable, describe
from bpdesk.engine.monotone import Sign
from bpdesk.model.formula_signs import Inherited, influences_of
from bpdesk.model.predictor.transforms import TargetTransform
from bpdesk.model.problem import Problem, target_columns

# A target's name and, if it is a class, the level whose probability is meant.
Subject = tuple[str, str | None]


def directable(table: Table, roles: Roles) -> set[str]:
    """The columns that a direction can be declared in: the inputs, and all that their formulas use."""
    return needed_for(table, roles.inputs)


def in_force(table: Table, roles: Roles) -> list[Direction]:
    """The directions from a present input to a present target. The others wait for those roles to come back."""
    return _among(roles, directable(table, roles)) if roles.directions else []


def required_signs(roles: Roles, inputs: Sequence[Variable], targets: Sequence[Variable]) -> np.ndarray:
    """The `Sign` of each (column of the raw matrix, output). All training under directions works from this array.

    Raises a `BpdeskError` for a direction that makes no sense with these variables.
    """
    signs = np.zeros((len(inputs), len(targets[0].levels) or len(targets)), np.int8)
    for output, target in enumerate(targets if roles.directions else ()):
        for source, sign in inherited_signs(roles, inputs, target).signs.items():
            signs[source, output] = sign
    if targets[0].levels:
        signs[:, 1] = np.where(signs[:, 0] == Sign.UNUSED, Sign.UNUSED, -signs[:, 0])
    return signs


def inherited_signs(roles: Roles, inputs: Sequence[Variable], target: Variable) -> Inherited:
    """What its directions require of each input, through the formulas. Of two classes, the first is meant."""
    places = {variable.name: index for index, variable in enumerate(inputs)}
    own = {places[each.input]: each for each in _among(roles, places) if each.target == target.name}
    if not own:
        return Inherited()
    for source in own:
        _require_order(inputs[source])
    wanted = {source: sign_of(direction, target) for source, direction in own.items()}
    found = influences_of(tuple(inputs)).inherited(wanted)
    for source, sign in wanted.items():
        if (derivation := inputs[source].derivation) and found.signs.get(source, sign) != sign:
            raise BpdeskError(
                "directions_conflict",
                "“{name}” is {formula}, so these cannot all hold: {directions}. Remove one.",
                name=inputs[source].name,
                formula=shown(derivation.formula),
                directions=[own[cause].describe() for cause in sorted(found.causes[source] | {source})],
            )
    return found


def sign_of(direction: Direction, target: Variable) -> Sign:
    """Of two classes, that of the first one's probability."""
    of_second = (target.levels or direction.level is not None) and _class_code(target, direction.level) == 1
    return Sign.FALLING if direction.rising == bool(of_second) else Sign.RISING


def signs_of(problem: Problem) -> np.ndarray:
    return required_signs(problem.roles, problem.inputs, problem.targets)


def network_signs(signs: np.ndarray, encoding: Encoding, transform: TargetTransform) -> np.ndarray:
    """The same by (feature, output neuron). Every feature of a number, and every transform, rises with its source."""
    return signs[np.ix_([feature.source for feature in encoding.features], transform.outputs)]


def undeclared(problem: Problem) -> Problem:
    return replace(problem, roles=replace(problem.roles, directions=()))


def declared(
    table: Table,
    roles: Roles,
    settings: Settings,
    rising: Iterable[str] = (),
    falling: Iterable[str] = (),
    free: Iterable[str] = (),
) -> Roles:
    """The roles with these directions in place of earlier ones. `free` takes directions back.

    Each is "INPUT", for every target, or "INPUT:TARGET". For two classes it is said of the sought class, unless another
    is named as "INPUT:CLASS" or "INPUT:TARGET=CLASS".
    """
    given: dict[tuple[str, str], bool | None] = {}
    directions = {direction.pair: direction for direction in roles.directions}
    targets = target_variables(table, roles, settings)
    for texts, rises in ((rising, True), (falling, False), (free, None)):
        for text in texts:
            column, after = _input_and_rest(table, roles, text)
            for target, level in _named_targets(table, targets, after):
                pair = column.name, target.name
                directions.pop(pair, None)
                upward = rises
                if rises is not None:
                    _require_order(column)
                    _, level = subject(target, level)
                    directions[pair] = Direction(*pair, rises, level)
                    # That one class rises says the same as that the other falls.
                    upward = rises == (level is None or _class_code(target, level) == 1)
                if given.setdefault(pair, upward) != upward:
                    raise BpdeskError(
                        "two_directions",
                        "“{target}” is given two different directions in “{name}”. Keep one.",
                        target=target.name,
                        name=column.name,
                    )
    return replace(roles, directions=in_order(directions.values()))


def with_direction(roles: Roles, inputs: Sequence[str], about: Subject, rising: bool | None) -> Roles:
    """The roles with one direction for all these inputs, or with none."""
    target, level = about
    pairs = {(name, target) for name in inputs}
    kept = [direction for direction in roles.directions if direction.pair not in pairs]
    added = [] if rising is None else [Direction(*pair, rising, level) for pair in pairs]
    return replace(roles, directions=in_order([*kept, *added]))


def target_variables(table: Table, roles: Roles, settings: Settings) -> list[Variable]:
    """The targets as training will find them. `typical` tells the commoner of two classes."""
    rows = roles.included(table.rows)
    return [describe(column, rows) for column in target_columns(table, roles, settings)]


def subject(target: Variable, level: str | None = None) -> Subject:
    """What a direction of this target is said of. Raises a `BpdeskError` if it can have none."""
    if not target.levels:
        return target.name, None
    if level is None:
        level = target.levels[sought_class(target.levels, np.arange(len(target.levels)) == target.typical, target.name)]
    return target.name, target.levels[_class_code(target, level)]


def _among(roles: Roles, inputs: Container[str]) -> list[Direction]:
    return [each for each in roles.directions if each.input in inputs and roles.columns.get(each.target) == "target"]


def _input_and_rest(table: Table, roles: Roles, text: str) -> tuple[Column, str | None]:
    """Names may hold colons, so the input is the longest start of the text that names a column."""
    ends = [len(text), *(place for place in reversed(range(len(text))) if text[place] in ":：")]
    end = next((end for end in ends if table.find(text[:end])), ends[-1])
    column = table[text[:end]]
    if roles.columns[column.name] != "input" and column.name not in directable(table, roles):
        raise BpdeskError(
            "direction_not_input",
            "“{name}” is not an input, so nothing can rise or fall with it. The inputs are: {inputs}.",
            name=column.name,
            inputs=roles.inputs,
        )
    return column, text[end + 1 :] if end < len(text) else None


def _named_targets(table: Table, targets: list[Variable], text: str | None) -> list[tuple[Variable, str | None]]:
    if text is None:
        return [(target, None) for target in targets]
    column = table.find(text)
    if named := [(target, None) for target in targets if column and column.name == target.name]:
        return list(named)
    target = targets[0]
    if not target.levels:
        raise BpdeskError(
            "direction_not_target",
            "“{name}” is not a target, so it cannot be declared to rise or fall. The targets are: {targets}.",
            name=text,
            targets=[target.name for target in targets],
        )
    for place in (place for place, letter in enumerate(text) if letter == "="):
        if table.find(text[:place]) is table[target.name]:
            return [(target, text[place + 1 :].strip())]
    return [(target, text.strip())]


def _require_order(column: Column | Variable) -> None:
    if column.kind == "category":
        raise BpdeskError(
            "direction_of_text",
            "“{name}” holds text, which has no order, so nothing can rise or fall with it. Make it a number, or remove "
            "the direction.",
            name=column.name,
        )


def _class_code(target: Variable, level: str | None) -> int:
    """A direction without a level was declared while the target was a number, and so is said of the higher value."""
    if target.levels and len(target.levels) != 2:
        raise BpdeskError(
            "direction_of_classes",
            "A direction needs a number or two classes, and “{name}” has {count}. Remove the direction.",
            name=target.name,
            count=len(target.levels),
        )
    if level is None:
        return 1
    if level in target.levels:
        return target.levels.index(level)
    if fold(level) in (folded := [fold(each) for each in target.levels]):
        return folded.index(fold(level))
    if not target.levels:
        raise BpdeskError(
            "direction_of_lost_class",
            "A direction was declared for the class “{level}”, but “{name}” is now a number. Declare it again.",
            name=target.name,
            level=level,
        )
    raise BpdeskError(
        "direction_of_unknown_class",
        "A direction names the class “{level}”, but those of “{name}” are {levels}.",
        name=target.name,
        level=level,
        levels=target.levels,
    )

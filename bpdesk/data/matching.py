"""New rows under the names, and in the units, that a model or a project's table has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.table import Column, Kind, Parts, Table, distinct_names, fold_name
from bpdesk.data.times.hours import hours_of
from bpdesk.data.times.parts import with_parts_joined
from bpdesk.data.units import UNCHANGED, Scale, is_percent, scale_between, split_measure, stated_unit, stem_key

# Columns that the user has matched by hand: each one's name or number, and the name that it takes. "" leaves it out.
Matches = tuple[tuple[str, str], ...]
# A comma before three digits may be a decimal mark or not, so such a cell stays unread.
_LARGEST_FRACTION = 10  # A column that goes beyond 1000% is not in fractions.
_FURTHEST_PERCENTAGE = 3  # times the greatest trained value


class Quantity(Protocol):
    """What new numbers must match: a model's `Variable`, or one of the `quantities_of` a table."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def unit(self) -> str: ...
    @property
    def parts(self) -> Parts: ...


class _ColumnQuantity(NamedTuple):
    name: str
    kind: Kind
    low: float
    high: float
    unit: str
    parts: Parts


def unit_of(column: Column) -> str:
    """The unit of the numbers, apart from any in the heading. Percentages that were read as fractions have unit 1."""
    if column.one_percent:
        return "%" if column.one_percent == 1 else "1"
    return column.unit


def quantities_of(columns: Iterable[Column]) -> list[Quantity]:
    quantities: list[Quantity] = []
    for column in columns:
        known = column.known if column.missing < len(column.values) else np.zeros(1)
        facts = known.min(), known.max(), unit_of(column), column.parts
        quantities.append(_ColumnQuantity(column.name, column.kind, *facts))
    return quantities


def in_model_units(
    table: Table, variables: Sequence[Quantity], optional: Sequence[Quantity] = (), read_cells: bool = True
) -> Table:
    """The table with these variables' columns in their units and under their names; its `notes` say what changed.

    A unit that cannot be converted raises a `BpdeskError`. Absent columns stay absent, and so does an `optional` one
    that only has a namesake in such a unit. A second call changes nothing. Without `read_cells`, texts stay unread.
    """
    wanted = (*variables, *optional)
    for variable in (each for each in wanted if each.parts):
        table = with_parts_joined(table, variable.name, variable.parts)
    found = {variable.name: column for variable in wanted if (column := table.find(variable.name))}
    namesakes = defaultdict(list)
    if len(found) < len(wanted):
        taken = set(found.values())
        for column in table.columns:
            if column not in taken and stated_unit(column.name, column.unit):
                namesakes[stem_key(column.name)].append(column)
    changed: dict[Column, Column] = {}
    notes: list[Message] = []
    for place, variable in enumerate(wanted):
        if variable.kind != "number":
            continue
        given = found.get(variable.name)
        given = given or _namesake(namesakes.get(stem_key(variable.name), []), variable, place < len(variables))
        if given and given not in changed:
            converted = in_variable_unit(given, variable, notes, read_cells)
            if converted is not given:
                changed[given] = converted
    if not changed:
        return table
    mended = {old.name for old, new in changed.items() if len(new.unread) < len(old.unread)}
    kept = [note for note in table.notes if note.code != "not_numbers" or note.arguments["name"] not in mended]
    return replace(table, columns=tuple(changed.get(each, each) for each in table.columns), notes=(*kept, *notes))


def matched_columns(table: Table, matches: Matches) -> dict[Column, str]:
    """The name that each matched column takes."""
    numbered = {str(number): column for number, column in enumerate(table.columns, 1)}
    return {table.find(given) or numbered.get(given) or table[given]: name for given, name in matches}


def with_matches(table: Table, matches: Matches, variables: Sequence[Quantity]) -> Table:
    """The matched columns under their new names, and in the units of those variables. A namesake gives way."""
    if not matches:
        return table
    names = matched_columns(table, matches)
    wanted = {fold_name(variable.name): variable for variable in variables}
    counts = Counter(fold_name(name) for name in names.values() if name)
    if twice := [name for name in names.values() if counts[fold_name(name)] > 1]:
        raise BpdeskError("matched_twice", "Several columns are matched with “{name}”. Keep one.", name=twice[0])
    notes = [note for note in table.notes if note.code != "named_by_position"]
    columns = {}
    for column, name in names.items():
        if variable := wanted.get(fold_name(name)):
            columns[column] = replace(in_variable_unit(column, variable, notes), name=variable.name)
        elif name:
            columns[column] = replace(column, name=name)
    rest = [column for column in table.columns if column not in names]
    taken = {fold_name(column.name): column.name for column in columns.values()}
    free = distinct_names([*taken.values(), *(taken.get(fold_name(each.name), each.name) for each in rest)])
    columns |= {column: replace(column, name=name) for column, name in zip(rest, free[len(taken) :], strict=True)}
    if not columns:
        raise BpdeskError("nothing_matched", "Every column is left out. Match at least one.")
    return replace(table, columns=tuple(columns[each] for each in table.columns if each in columns), notes=tuple(notes))


def in_earlier_units(fresh: Table, earlier: Table) -> Table:
    """A file that was read again, in the units that it had before, as the limits and goals set on it are.

    A column whose numbers have stayed was not converted by the user: its unit was only corrected.
    """
    rows = min(fresh.rows, earlier.rows)
    now = {column.source_column: column.values[:rows] for column in fresh.columns}
    stems = Counter(map(stem_key, earlier.names))

    def may_be_converted(column: Column) -> bool:
        if stems[stem_key(column.name)] > 1 and not fresh.find(column.name):  # Its namesake was there before.
            return False
        values = column.values[:rows]
        nonzero = np.abs(values) > 0
        return bool(np.equal(now.get(column.source_column, np.nan), values)[nonzero].sum() <= nonzero.sum() / 2)

    return in_model_units(fresh, quantities_of(filter(may_be_converted, earlier.columns)), read_cells=False)


def typed_into(column: Column, typed: Column) -> Column:
    """Cells that were typed or pasted into a column, in its unit. Those in a unit of another kind become unread."""
    if column.kind != "number" or not (typed.unit or typed.unread or typed.one_percent or typed.name != column.name):
        return typed
    try:
        return in_variable_unit(typed, quantities_of([column])[0])
    except BpdeskError:
        if not (unit := "%" if typed.one_percent else _given_unit(typed, column.name)):
            return typed
        numbers = enumerate((typed.values / (typed.one_percent or 1)).tolist())
        unread = {row: f"{number:.12g} {unit}" for row, number in numbers if number == number}
        return replace(typed, values=typed.values * np.nan, unread=typed.unread | unread)


def new_notes(before: Table, after: Table) -> list[Message]:
    """What `in_model_units` said."""
    return [] if after is before else [note for note in after.notes if note not in before.notes]


def in_variable_unit(
    column: Column, variable: Quantity, notes: list[Message] | None = None, read_cells: bool = True
) -> Column:
    """The column in the variable's unit and under its name, or the very same column if its numbers are right."""
    if column.kind != "number" or variable.kind != "number":
        return column
    notes = [] if notes is None else notes
    unit = stated_unit(variable.name, variable.unit)
    given = "%" if column.one_percent else _given_unit(column, variable.name)
    scale = UNCHANGED
    if column.one_percent and (not unit or is_percent(unit)):
        scale = _scale_of_percentages(column, variable, notes)
    elif unit and given:
        scale = _scale(column.name, given, unit)
        scale = Scale(scale.factor / (column.one_percent or 1), scale.offset)
        if scale != UNCHANGED:
            notes.append(_converted_note(column.name, given, unit))
    measures = _measures(column, unit, notes) if read_cells and unit else {}
    if scale == UNCHANGED and not measures:
        return column if fold_name(column.name) == fold_name(variable.name) else replace(column, name=variable.name)
    values = scale.apply(column.values).copy()
    values[list(measures)] = list(measures.values())
    unread = {row: text for row, text in column.unread.items() if row not in measures}
    return replace(column, name=variable.name, values=values, unread=unread, unit=variable.unit, one_percent=None)


def _given_unit(column: Column, name: str) -> str:
    """Under the very heading that was trained on, plain numbers are as they were in training."""
    return column.unit if column.name == name else stated_unit(column.name, column.unit)


def _namesake(columns: Iterable[Column], variable: Quantity, required: bool) -> Column | None:
    """The one column that has the variable's quantity in another unit: “depth (cm)” for “depth (mm)”."""
    if not (unit := stated_unit(variable.name, variable.unit)):
        return None
    units = {column: stated_unit(column.name, column.unit) for column in columns}
    fitting = [column for column, given in units.items() if scale_between(given, unit, column.name)]
    if units and required and not fitting:
        column, given = next(iter(units.items()))
        raise _other_unit(column.name, given, unit)
    return fitting[0] if len(fitting) == 1 else None


def _scale(name: str, given: str, unit: str) -> Scale:
    if (scale := scale_between(given, unit, name)) is None:
        raise _other_unit(name, given, unit)
    return scale


def _other_unit(name: str, given: str, unit: str) -> BpdeskError:
    return BpdeskError(
        "other_unit",
        "“{name}” is in {given} here, but the model was trained on {unit}. Convert it first.",
        name=name,
        given=given,
        unit=unit,
    )


def _converted_note(name: str, given: object, unit: str) -> Message:
    return Message(
        "unit_converted", "“{name}” was converted from {given} to {unit}.", name=name, given=given, unit=unit
    )


def _scale_of_percentages(column: Column, variable: Quantity, notes: list[Message]) -> Scale:
    """Cells such as 20% become 20 or 0.2, whichever the training rows had."""
    assert column.one_percent
    percentages = np.abs(column.known[column.known != 0]) / column.one_percent
    if not len(percentages):
        return UNCHANGED
    one_percent = 1.0 if _counts_in_percent(variable, float(np.median(percentages))) else 0.01
    if one_percent != column.one_percent:
        note = Message(
            "unit_converted.percent",
            "In “{name}”, 1% was taken as {value}, to match the training rows.",
            name=column.name,
            value=one_percent,
        )
        notes.append(note)
    return Scale(one_percent / column.one_percent)


def _counts_in_percent(variable: Quantity, percentage: float) -> bool:
    """A heading does not settle it: under “ash (%)”, a spreadsheet may have kept 20% as 0.2. The trained range does."""
    size = max(abs(variable.low), abs(variable.high))
    declared = is_percent(stated_unit(variable.name, variable.unit))
    if variable.unit or (declared and size > _LARGEST_FRACTION) or not size:
        return declared
    if not declared and size <= 1:
        return False
    # If both readings are outside the range, the one that misses it by the smaller factor.
    return percentage / size <= max(_FURTHEST_PERCENTAGE, variable.low / (percentage / 100))


def _measures(column: Column, unit: str, notes: list[Message]) -> dict[int, float]:
    """By row, the unread cells that are a number with a unit of its own, such as “5 cm” among millimetres."""
    by_unit: dict[str, dict[int, float]] = defaultdict(dict)
    for row, text in column.unread.items():
        if found := split_measure(text):
            by_unit[found[1]][row] = found[0]
    if unit == "h":
        hours = zip(column.unread, hours_of(list(column.unread.values())).tolist(), strict=True)
        by_unit[unit] |= {row: value for row, value in hours if value == value}
    measures: dict[int, float] = {}
    converted = []
    for given, numbers in by_unit.items():
        scale = _scale(column.name, given, unit)
        measures.update(zip(numbers, scale.apply(np.array(list(numbers.values()))).tolist(), strict=True))
        if scale != UNCHANGED:
            converted.append(given)
    if converted:
        notes.append(_converted_note(column.name, converted, unit))
    return measures

"""What is wrong or doubtful in a table, each with the one step that would put it right."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np

from bpdesk.core.messages import Message, list_in_full
from bpdesk.data.conversions import conversions
from bpdesk.data.counters import counts_rows, ranks_target
from bpdesk.data.edits import cleared, filled_down
from bpdesk.data.encoding import outlier_fences
from bpdesk.data.formulas.columns import measured_for
from bpdesk.data.leaks import giveaways_of
from bpdesk.data.proposals import left_out
from bpdesk.data.repeats import later_rows, missing_input, true_repeats
from bpdesk.data.result_texts import awaits_result
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import batch_starts, is_ticks, is_written_once
from bpdesk.data.specimens import other_readings
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import known_ascending, name_cells

_ROWS_SAMPLED = 20_000
_LEVELS_CONVERTED = 5000
# What loggers and surveys write for “no reading”: nines, the limits of 16 bits, and some round numbers.
_SENTINELS = (
    {sign * (10**digits - 1) for digits in range(1, 8) for sign in (1, -1)}
    | {99.9, 99.99, 999.9, -99.9, -999.25, 6999, -6999}
    | {-32_767, -32_768, 32_767, 65_535}
    | {-1, -100, -200, -1000, -1e30, 1e30}
)
_FEWEST_DISTINCT = 6  # Among fewer values, -1 or 9 is a code like the others.
_SUSPECT_ONCE = 99  # A smaller sentinel must occur twice.
_SUSPECT_ANYWHERE = 100  # A larger sentinel, found in one column, counts in the others too.
_GAP_IN_STEPS = 5  # How far a negative sentinel lies below values that are never negative.
_VALUES_FOR_A_STEP = 20
_UNIT_FACTORS = (100, 1000, 10_000, 1_000_000)
_ROWS_FOR_UNITS, _FEWEST_IN_A_UNIT, _WIDEST_IN_A_UNIT = 2000, 4, 4  # The last is the ratio of the outer deciles.
_FEWEST_TO_SEE_SORTING = 20
_MOST_LEVELS_OFFERED = 500  # as an input


@dataclass(frozen=True, eq=False)
class Remedy:
    label: Message
    apply: Callable[[Table, Roles], tuple[Table, Roles]]


@dataclass(frozen=True, eq=False)
class Finding:
    """A problem in a table. A `serious` one makes a model or its scores wrong; one that `converts` has a conversion."""

    message: Message
    columns: tuple[str, ...] = ()
    rows: np.ndarray = field(default_factory=lambda: np.arange(0))
    remedy: Remedy | None = None
    serious: bool = False
    converts: bool = False


def find_problems(
    table: Table, roles: Roles, progress: Callable[[float], object] = lambda fraction: None
) -> list[Finding]:
    """The findings among the inputs and targets of the rows that are not excluded, the serious first."""
    rows = roles.included(table.rows)
    used = [table[name] for name in (*roles.inputs, *roles.targets)]
    if not len(rows) or not used:
        return []
    findings = giveaways(table, roles)
    sample = subsample(rows, _ROWS_SAMPLED)
    miscoded = [*sentinels(table, roles), *mixed_units(table, roles)]
    findings += miscoded
    marked = {name for finding in miscoded for name in finding.columns}
    for done, column in enumerate(used):
        progress(done / len(used))
        findings += _texts_for_numbers(table, column)
        if column.name not in marked:
            findings += _wild_values(table, column, rows, sample)
    # Planned runs that still await their results are neither constant nor copies.
    waiting = np.all([np.isnan(table[name].values[rows]) for name in roles.targets], axis=0)
    if len(answered := rows[~waiting] if roles.targets else rows):
        findings += _useless_columns(used, roles, rows)
        findings += _repeated_rows(table, roles, answered)
    findings += [Finding(note, (name,), remedy=_making_input(name)) for name, note in left_out(table, roles).items()]
    findings += written_once(table, roles)
    findings += _missing_values(table, roles, rows)
    return sorted(findings, key=lambda finding: not finding.serious)


def sentinels(table: Table, roles: Roles) -> list[Finding]:
    """Numbers such as -200 that stand for “no reading” among the inputs and targets."""
    rows = roles.included(table.rows)
    sample = subsample(rows, _ROWS_SAMPLED)
    columns = [table[name] for name in (*roles.inputs, *roles.targets) if table[name].kind == "number"]
    marks = {column.name: _sentinel(column.values[sample]) for column in columns}
    findings = []
    for mark in sorted({mark for mark in marks.values() if mark is not None}):
        cells = {}
        for column in columns:
            values = column.values[rows]
            is_end = mark == (np.fmin if mark < 0 else np.fmax).reduce(values)
            if is_end and (abs(mark) > _SUSPECT_ANYWHERE or marks[column.name] == mark):
                cells[column.name] = rows[values == mark]
        if cells:
            message = Message(
                "sentinel",
                "{value} looks like a code for a missing value. It is in {count} [cell|cells] of {names}.",
                value=mark,
                count=sum(map(len, cells.values())),
                names=list(cells),
            )
            findings.append(Finding(message, tuple(cells), next(iter(cells.values())), _blanking(cells), serious=True))
    return findings


def mixed_units(table: Table, roles: Roles) -> list[Finding]:
    """Inputs and targets whose values form two narrow groups, which would be one but for a factor such as 1000."""
    rows = roles.included(table.rows)
    sample = subsample(rows, _ROWS_FOR_UNITS)
    findings = []
    for column in (table[name] for name in (*roles.inputs, *roles.targets)):
        if column.kind == "number" and not column.formula and (found := _unit_slip(column.values[sample])):
            cut, factor = found
            small, large = rows[column.values[rows] < cut], rows[column.values[rows] > cut]
            odd, scale = (small, factor) if len(small) < len(large) else (large, 1 / factor)
            message = Message(
                "mixed_units",
                "“{name}” seems to mix two units, which differ by a factor of {factor}. Check {cells}.",
                name=column.name,
                factor=factor,
                cells=name_cells(table, column.name, odd),
            )
            findings.append(Finding(message, (column.name,), odd, _rescaling(column.name, odd, scale), serious=True))
    return findings


def _unit_slip(values: np.ndarray) -> tuple[float, int] | None:
    """A value between the two groups, and their factor."""
    if not 0 < _UNIT_FACTORS[0] * np.fmin.reduce(values, initial=np.inf) < np.fmax.reduce(values, initial=0):
        return None
    distinct = np.unique(values[~np.isnan(values)])
    groups = np.split(distinct, [np.diff(np.log(distinct)).argmax() + 1])
    small, large = middles = np.array([np.quantile(group, [0.1, 0.9]) for group in groups])
    if min(map(len, groups)) < _FEWEST_IN_A_UNIT or (middles[:, 1] > _WIDEST_IN_A_UNIT * middles[:, 0]).any():
        return None
    overlapping = (each for each in _UNIT_FACTORS if small[0] * each <= large[-1] and large[0] <= small[-1] * each)
    return next(((float(groups[0][-1] + groups[1][0]) / 2, factor) for factor in overlapping), None)


def _rescaling(name: str, rows: np.ndarray, scale: float) -> Remedy:
    def apply(table: Table, roles: Roles) -> tuple[Table, Roles]:
        values = table[name].values.copy()
        values[rows] = [float(f"{value * scale:.12g}") for value in values[rows]]
        return table.with_column(replace(table[name], values=values)), roles

    return Remedy(Message("part.rescale", "Multiply those by {factor}", factor=scale), apply)


def giveaways(table: Table, roles: Roles) -> list[Finding]:
    """For each target, the inputs that give it away. A finding's `columns` are those to leave out."""
    inputs = [table[name] for name in roles.inputs]
    rows = roles.included(table.rows)
    # What a plan has set was known beforehand, however exactly a result follows from it.
    planned = {c.name for c in inputs if roles.planned and set(measured_for(table, [c.name])) <= set(roles.planned)}
    counters = [column for column in inputs if counts_rows(column)] if len(rows) >= _FEWEST_TO_SEE_SORTING else []
    found: list[tuple[Message, tuple[str, ...]]] = []
    for target in roles.targets:
        readings = [column for column in other_readings(table[target], table.columns) if column in inputs]
        if names := tuple(column.name for column in readings if column.name not in planned):
            message = Message(
                "giveaway.readings",
                "{names} and “{target}” seem to be readings of the same result. Unless you know those values in "
                "advance, the scores mean nothing.",
                target=target,
                names=list_in_full(names),
            )
            found.append((message, names))
        for giveaway in giveaways_of([column for column in inputs if column not in readings], table[target], rows):
            if not (names := tuple(column.name for column in giveaway.columns if column.name not in planned)):
                continue
            message = Message(
                "giveaway",
                "“{target}” can be calculated exactly from {names}. Unless you know those values in advance, the "
                "scores mean nothing.",
                target=target,
                names=list_in_full(names),
            )
            if giveaway.sources is not None:
                message = Message(
                    "giveaway.computed",
                    "“{name}” is computed from {sources}, and so reveals “{target}”. Unless you know it in advance, "
                    "the scores mean nothing.",
                    name=names[0],
                    sources=[target, *(column.name for column in giveaway.sources)],
                    target=target,
                )
            found.append((message, names))
        for counter in counters:
            if ranks_target(counter, table[target]):
                message = Message(
                    "giveaway.rank",
                    "“{name}” looks like a row number in a table sorted by “{target}”, and so reveals it. Unless you "
                    "know it in advance, the scores mean nothing.",
                    name=counter.name,
                    target=target,
                )
                found.append((message, (counter.name,)))
    return [Finding(message, names, remedy=_ignoring(names), serious=True) for message, names in found]


def _making_input(name: str) -> Remedy:
    label = Message("part.make_input", "Make it an input")
    return Remedy(label, lambda table, roles: (table, roles.assign("input", name)))


def _ignoring(names: Sequence[str]) -> Remedy:
    label = Message("part.ignore_column", "Ignore it")
    if len(names) > 1:
        label = Message("part.ignore_columns", "Ignore them")
    return Remedy(label, lambda table, roles: (table, roles.assign("ignored", *names)))


def _blanking(cells: dict[str, np.ndarray]) -> Remedy:
    blocks = [([name], rows) for name, rows in cells.items()]
    label = Message("part.treat_as_missing", "Treat as missing")
    return Remedy(label, lambda table, roles: (cleared(table, blocks), roles))


def _sentinel(values: np.ndarray) -> float | None:
    """The least or greatest value, if it is one of `_SENTINELS` and lies well apart from the rest."""
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < _FEWEST_DISTINCT:
        return None
    for end, rest in ((distinct[0], distinct[1:]), (distinct[-1], distinct[-2::-1])):
        if end in _SENTINELS and (abs(end) >= _SUSPECT_ONCE or np.count_nonzero(values == end) > 1):
            gap = abs(rest[0] / 2 - end / 2)  # Halved, so that no difference overflows.
            span = abs(rest[-1] / 2 - rest[0] / 2)
            if gap > span or (
                end < 0 <= rest[0] and gap > _GAP_IN_STEPS * np.median(np.abs(np.diff(rest[:_VALUES_FOR_A_STEP])))
            ):
                return float(end)
    return None


def _texts_for_numbers(table: Table, column: Column) -> Iterator[Finding]:
    if column.kind == "category" and len(column.levels) > _LEVELS_CONVERTED:
        return
    possible = conversions(column)
    if column.unread:
        rows = np.array(sorted(column.unread))
        first_rows = {column.unread[row]: row for row in reversed(rows.tolist())}
        cells = name_cells(table, column.name, np.sort(list(first_rows.values())))
        if len(first_rows) < len(rows):
            cells = Message("part.cells_with_count", "{cells} ({count} cells in all)", cells=cells, count=len(rows))
        message = Message(
            "unread_cells", "“{name}” has text that counts as missing: {cells}.", name=column.name, cells=cells
        )
        yield Finding(message, (column.name,), rows, serious=True, converts=bool(possible))
    elif possible:
        # A digit in a name, as in S1 or Mix 2, is no sign of a number.
        numeric = {text: count for text, number, count in possible[-1].preview if number and not text[0].isalpha()}
        examples = [text for text in numeric if not text.replace(".", "").lstrip("-").isdigit()][:3]
        if examples and sum(numeric.values()) > (len(column.values) - column.missing) / 2:
            message = Message(
                "numbers_as_text",
                "“{name}” is used as a category, but seems to hold numbers: {examples}.",
                name=column.name,
                examples=examples,
            )
            yield Finding(message, (column.name,), serious=True, converts=True)


def _wild_values(table: Table, column: Column, rows: np.ndarray, sample: np.ndarray) -> Iterator[Finding]:
    if column.kind != "number":
        return
    low, high = outlier_fences(known_ascending(column.values, sample))
    values = column.values[rows]
    wild = rows[(values < low) | (values > high)]
    if len(wild):
        cells = name_cells(table, column.name, wild)
        message = Message(
            "wild_values.finding", "“{name}” has values far from all the rest: {cells}.", name=column.name, cells=cells
        )
        yield Finding(message, (column.name,), wild, _blanking({column.name: wild}))


def _useless_columns(columns: list[Column], roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    constant = []
    alike = defaultdict(list)
    for column in columns:
        values = column.values[rows]
        if not (np.fmin.reduce(values) < np.fmax.reduce(values) or (column.name in roles.inputs and is_ticks(column))):
            constant.append(column.name)
        elif roles.columns[column.name] == "input":
            alike[column.levels, hash(np.nan_to_num(values + 0.0, nan=np.inf).tobytes())].append(column.name)
    if targets := tuple(name for name in constant if name in roles.targets):
        message = Message(
            "constant_target",
            "There is nothing to learn about {names}: the value is the same in every row.",
            names=targets,
        )
        yield Finding(message, targets, serious=True)
    if inputs := tuple(name for name in constant if name not in targets):
        message = Message(
            "constant_inputs.finding", "Constant or empty, and so of no use as inputs: {names}.", names=inputs
        )
        yield Finding(message, inputs, remedy=_ignoring(inputs))
    for first, *copies in alike.values():
        if copies:
            message = Message(
                "repeated_columns", "The same as “{name}” in every row: {copies}.", name=first, copies=copies
            )
            yield Finding(message, tuple(copies), remedy=_ignoring(copies))


def _repeated_rows(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    if missing := missing_input(table, roles, rows):
        remedy = _making_input(missing.name) if len(table[missing.name].levels) <= _MOST_LEVELS_OFFERED else None
        yield Finding(missing.message, (missing.name,), missing.rows, remedy)
    repeats = rows[later_rows(true_repeats(table, roles.assign("input", *roles.targets), rows))]
    if len(repeats):
        message = Message(
            "repeated_rows",
            "{count} [row repeats|rows repeat] an earlier row in every input and target. See [row|rows] {rows}.",
            count=len(repeats),
            rows=repeats[:4] + 1,
        )
        label = Message("part.exclude_repeats", "Exclude the repeats")
        remedy = Remedy(label, lambda table, roles: (table, roles.mark(repeats.tolist(), "excluded")))
        yield Finding(message, rows=repeats, remedy=remedy)


def written_once(table: Table, roles: Roles) -> Iterator[Finding]:
    """Inputs that only a batch's first row has: in batches of about one size, or several in the very same rows."""
    alike = defaultdict(list)
    for column in (table[name] for name in roles.inputs):
        if not (column.formula or is_ticks(column)) and len(starts := batch_starts(column)):
            alike[starts.tobytes()].append(column.name)
    for names in (tuple(each) for each in alike.values() if len(each) > 1 or is_written_once(table[each[0]])):
        message = Message(
            "written_once", "Only the first row of each batch seems to have a value for {names}.", names=names
        )
        yield Finding(message, names, remedy=_filling_down(names), serious=True)


def _filling_down(names: Sequence[str]) -> Remedy:
    def apply(table: Table, roles: Roles) -> tuple[Table, Roles]:
        return reduce(Table.with_column, (filled_down(table[name]) for name in names), table), roles

    return Remedy(Message("part.fill_down", "Fill the rest from above"), apply)


def _missing_values(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    counts = {name: int(np.isnan(table[name].values[rows]).sum()) for name in roles.inputs if not is_ticks(table[name])}
    missing = {name: count for name, count in counts.items() if 0 < count < len(rows)}
    if sparse := tuple(name for name, count in missing.items() if count > len(rows) / 2):
        message = Message("mostly_missing", "Empty in most rows: {names}.", names=sparse)
        yield Finding(message, sparse, remedy=_ignoring(sparse))
    if missing:
        message = Message(
            "missing_inputs",
            "{count} input [value is|values are] missing in {names}. Training fills them in, with 0 where "
            "they seem to mean that none was added.",
            count=sum(missing.values()),
            names=list(missing),
        )
        yield Finding(message, tuple(missing), rows[np.isnan(table[next(iter(missing))].values[rows])])
    if roles.targets and len(blank := rows[awaits_result(table[name] for name in roles.targets)[rows]]):
        message = Message(
            "no_target.finding",
            "{count} [row has no target value. It is|rows have no target value. They are] not used for training, and "
            "can be predicted on the Predict page.",
            count=len(blank),
        )
        yield Finding(message, roles.targets, blank)

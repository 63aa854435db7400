"""Which rows belong together: repeats, near-copies, and any larger groups whose rows err alike."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

import numpy as np

from bpdesk.data import names
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import batch_starts
from bpdesk.data.splits import same_rows, subsample
from bpdesk.data.table import Column, Table, last_kept
from bpdesk.model.validation.dependence.near_copies import agreeing_columns, components, near_copies
from bpdesk.model.validation.dependence.probe import (
    FOLDS,
    MOST_ROWS,
    Probe,
    as_matrix,
    count_distinct,
    ranked,
    standardised,
)

# With fewer distinct cases than this, holding one out would hide a whole level of a factor.
FEWEST_CASES = 8
_FEWEST_GROUPS = 5
_LARGEST_GROUP = 0.4  # As a share of the rows.
MOST_GROUPS_PER_UNIT = 0.85
_FEWEST_GROUPS_PER_CLASS = 3
_MANY_LEVELS = 30
_MOST_RUNS_PER_LEVEL = 1.2
_MOST_ROWS_EXAMINED = 20_000
_MOST_ROWS_PER_GROUP = 60
_MOST_CANDIDATES = 16
# A condition has two settings or more for nearly every mix, so leaving it out about halves the distinct rows.
_LEAST_REPETITION = 1.8
_MOST_CONDITIONS = 4
_MOST_CELLS_TRIED = 150_000
_FEWEST_ROWS_PER_BATCH = 3
_FEWEST_READINGS = 5
_FEWEST_NAMES, _LEVELS_GLANCED = 3, 500
_LOCKED = 0.9999  # As a correlation.
_LAST_COUNT = re.compile(r"(?<=\d)[-_ ]?[a-zA-Z]$|\d+(\D{3,8}|[#号])?$")
# The share of the error's variance that the rows of a group must have in common. Rows that agree in inputs share the
# probe's own misfit there too, so they need more, above all to join groups that were themselves found so.
_SHARED_BY_LABEL, _SHARED_BY_MIX, _SHARED_BY_ONE_INPUT, _SHARED_BY_LARGER_MIX = 0.08, 0.2, 0.35, 0.55
_LEAST_EVIDENCE = 3.0  # In standard errors.


@dataclass(frozen=True, eq=False)
class Grouping:
    """A number for each row, from 0, and the `columns` in which a group's rows agree, exactly or `nearly`.

    Groups are `implied` if their column only hints at them, by the stems of its texts or by their first rows.
    """

    units: np.ndarray
    columns: tuple[str, ...] = ()
    nearly: bool = False
    implied: bool = False

    @property
    def count(self) -> int:
        return int(self.units.max()) + 1


def repeats_of(table: Table, roles: Roles, rows: np.ndarray) -> Grouping:
    """Rows with the same inputs, unless the cases are so few that they are the levels of a factor."""
    cases = Grouping(same_rows((table[name] for name in roles.inputs), rows))
    return cases if cases.count >= FEWEST_CASES else Grouping(np.arange(len(rows)))


def declared_groups(table: Table, roles: Roles, rows: np.ndarray) -> Grouping | None:
    """Rows that agree in the Group columns. A column that only subdivides another is passed over."""
    each = {name: same_rows([table[name]], rows) for name in roles.named("group")}
    names = list(each)
    for name in sorted(each, key=lambda name: -each[name].max()):
        if any(other != name and _refines(each[name], each[other]) for other in names):
            names.remove(name)
    declared = Grouping(same_rows((table[name] for name in names), rows), tuple(names))
    return declared if declared.count > 1 else None


def find_cases(table: Table, roles: Roles, rows: np.ndarray, probe: Probe) -> Grouping:
    """Repeats and near-copies, which no reading of the table may part."""
    repeats = repeats_of(table, roles, rows)
    if (copies := _near_copies(probe.numbers, rows)) and copies.count >= FEWEST_CASES:
        # Rows that differ in a text, or in a column that the probe passed over, are copies all the same.
        joined = join(repeats, copies)
        if joined.count < repeats.count and can_hold_out(joined, probe.classes(rows)):
            return joined
    return repeats


def find_groups(table: Table, roles: Roles, rows: np.ndarray, probe: Probe, cases: Grouping) -> Grouping:
    """The coarsest groups for which there is evidence. Each candidate in turn may join those so far."""
    classes = probe.classes(rows)
    found = cases
    if declared := declared_groups(table, roles, rows):
        joined = join(found, declared)
        found = joined if can_hold_out(joined, None) else declared
    for candidate, least in islice(_candidates(table, roles, rows, probe), _MOST_CANDIDATES):
        joined = join(found, candidate)
        if joined.count > MOST_GROUPS_PER_UNIT * found.count or not can_hold_out(joined, classes):
            continue
        if found is not cases and least > _SHARED_BY_LABEL:
            least = _SHARED_BY_LARGER_MIX
        if not least or _shared_error(probe, rows, found.units, joined.units) >= least:
            found = joined
    if found is cases and (curves := _curves(probe.inputs, rows)):
        joined = join(found, curves)
        least = _SHARED_BY_ONE_INPUT if len(curves.columns) > 1 else _SHARED_BY_LARGER_MIX
        if can_hold_out(joined, classes) and _shared_error(probe, rows, found.units, joined.units) >= least:
            return joined
    return found


def _candidates(table: Table, roles: Roles, rows: np.ndarray, probe: Probe) -> Iterator[tuple[Grouping, float]]:
    """Any column that is not an input; an input that names batches; and inputs that recur together.

    Each comes with the share of the error that its rows must have in common.
    """
    some = subsample(rows, _MOST_ROWS_EXAMINED)
    others = [column for column in table.columns if roles.columns.get(column.name) not in ("input", "target")]
    coordinates = find_coordinates(table, roles.targets)
    axes = [column for column in others if coordinates and column.name in coordinates.names]
    if len(axes) > 1:
        # Rows that share only one coordinate lie along a line of the grid, and are no group.
        others = [column for column in others if column not in axes]
        yield _agreeing(axes, rows), _SHARED_BY_LABEL
    others.sort(key=lambda column: (roles.columns.get(column.name) == "ignored", column.name))
    recurring = [column for column in others[:_MOST_CANDIDATES] if _recurs(column, some)]
    # One or two remarks, each on a few rows, are no grouping of the table.
    recurring = [
        column for column in recurring if count_distinct(column.known) >= _FEWEST_NAMES and not _holds_remarks(column)
    ]
    for column in recurring[: _MOST_CANDIDATES // 2]:
        # An ignored number is often a second result, and rows that agree in it then err alike for that reason alone.
        if column.kind != "number" or roles.columns.get(column.name) != "ignored" or _in_runs(column, rows):
            yield _agreeing([column], rows), _SHARED_BY_LABEL
    for column in others[: _MOST_CANDIDATES // 2]:
        if implied := _implied_groups(column):
            yield replace(_agreeing([implied], rows), implied=True), _SHARED_BY_LABEL
    # The classes of a map, such as land cover, are all known wherever it is drawn.
    batches = [c for c in probe.inputs if not (len(axes) > 1 and c.levels) and _names_batches(c, rows)]
    for column in batches:
        if column.kind == "category":
            yield _agreeing([column], rows), _SHARED_BY_MIX
    if len(probe.numbers) > 2 and len(rows) <= MOST_ROWS:  # Too few cases to be kept together in every reading.
        yield _near_copies(probe.numbers, rows) or _agreeing(probe.numbers, rows), _SHARED_BY_MIX
    for columns, plain in _mixes(probe.inputs, some):
        yield _agreeing(columns, rows), 0.0 if plain else _SHARED_BY_MIX
    if len(probe.numbers) > 2:
        points = standardised(probe.values(subsample(rows)))
        agreeing = [probe.numbers[index] for index in agreeing_columns(points)]
        if 1 < len(agreeing) < len(probe.numbers) and (copies := _near_copies(agreeing, rows)):
            yield copies, _SHARED_BY_MIX
    for column in batches:
        if column.kind != "category":
            yield _agreeing([column], rows), _SHARED_BY_ONE_INPUT


def _holds_remarks(column: Column) -> bool:
    return 2 * column.missing > len(column.values) and bool(names.REMARK.search(names.words(column.name)))


def _implied_groups(column: Column) -> Column | None:
    """A name that is written only on its first row, or names such as B01_seg07.csv without their last count."""
    if len(batch_starts(column)):
        return column.take(last_kept(~np.isnan(column.values)))
    first = subsample(np.arange(len(column.levels)), _LEVELS_GLANCED)
    if len({_LAST_COUNT.sub("", column.levels[code]) for code in first.tolist()}) < _FEWEST_GROUPS:
        return None
    stems, codes = np.unique([_LAST_COUNT.sub("", level) for level in column.levels], return_inverse=True)
    if len(stems) > MOST_GROUPS_PER_UNIT * len(column.levels):
        return None
    return replace(column, values=np.append(codes, np.nan)[column.codes], levels=tuple(stems.tolist()))


def _curves(inputs: Sequence[Column], rows: np.ndarray) -> Grouping | None:
    """The settings of a design under each of which one specimen may have been read many times, as along a curve.

    What is read along the curve, such as a time or a strain, has more levels than any of the settings.
    """
    some = subsample(rows, MOST_ROWS)
    levels = {column: count_distinct(column.values[some]) for column in inputs}
    by_levels = sorted(inputs, key=levels.__getitem__)
    if levels[by_levels[-1]] < _FEWEST_READINGS:
        return None
    for count in range(len(inputs) - 1, max(len(inputs) - _MOST_CONDITIONS, 0), -1):
        size = len(some) / (same_rows(by_levels[:count], some).max() + 1)
        if size >= _FEWEST_READINGS:
            curves = _agreeing(sorted(by_levels[:count], key=lambda column: column.name), rows)
            in_runs = np.count_nonzero(np.diff(curves.units)) < _MOST_RUNS_PER_LEVEL * curves.count
            return curves if curves.count >= FEWEST_CASES and (count > 1 or in_runs) else None
    return None


def _mixes(inputs: Sequence[Column], rows: np.ndarray) -> Iterator[tuple[list[Column], bool]]:
    """Columns that recur in few combinations, as the conditions that vary within a mix are left out one by one.

    With each comes whether the mixes are plain to see: most columns recur, under every setting of a few others.
    A factorial design has none: there every column is crossed with every other.
    """
    if sum(_recurs(column, rows) for column in inputs) < 2:
        return
    codes = {column: np.unique(column.values[rows], return_inverse=True)[1].astype(np.uint64) for column in inputs}
    levels = {column: int(own.max()) + 1 for column, own in codes.items()}
    # With a random factor for each column, the sum of some columns' codes is a hash of their combination.
    factors = np.random.default_rng(0).integers(1 << 62, size=len(codes), dtype=np.uint64)
    codes = {column: own * factor for (column, own), factor in zip(codes.items(), factors, strict=True) if own.any()}
    together: np.ndarray = np.sum(list(codes.values()), axis=0)
    before = count_distinct(together)
    varied = len(codes)
    fewest_plain = varied - min(_MOST_CONDITIONS, varied * 2 // 3)

    def without(size: int) -> dict[tuple[Column, ...], int]:
        """How many combinations are left without each choice of so many columns."""
        return {
            some: count_distinct(together - sum(map(codes.__getitem__, some))) for some in combinations(codes, size)
        }

    while len(codes) > 2:
        counts = without(1)
        merging = [some for some, count in counts.items() if count <= MOST_GROUPS_PER_UNIT * before]
        # Conditions that move together, such as an age and its logarithm, show only when they go together.
        for size in range(2, len(codes) - fewest_plain + 1) if len(codes) == varied else ():
            if not merging and math.comb(len(codes), size) * len(rows) <= _MOST_CELLS_TRIED:
                counts |= without(size)
                merging = [some for some, count in counts.items() if _LEAST_REPETITION * count <= before]
        # The most fully crossed column goes first, or else the most varied.
        most_varied = (max(codes, key=levels.__getitem__),)
        conditions = min(merging, key=lambda some: counts[some] * levels[some[0]], default=most_varied)
        together = together - sum(map(codes.pop, conditions))
        count = counts[conditions]
        if count < _FEWEST_GROUPS or len(codes) < 2:
            return
        if (
            merging
            and not _is_one_setting(list(codes), rows)
            and not _are_crossed([levels[column] for column in codes], count, len(rows))
        ):
            yield list(codes), len(codes) >= fewest_plain and before >= _LEAST_REPETITION * count
        before = count


def _is_one_setting(columns: list[Column], rows: np.ndarray) -> bool:
    """As two shares that add up to 100 are, also where a share of 0 is left empty."""
    if len(columns) != 2 or not len(rows := rows[~np.isnan(columns[0].values[rows] + columns[1].values[rows])]):
        return False
    return bool(abs(np.prod(standardised(as_matrix(columns, rows)), axis=1).mean()) > _LOCKED)


def _are_crossed(levels: list[int], combinations: int, rows: int) -> bool:
    """Whether the columns come in about as many combinations as they would if each were set by itself."""
    possible = float(min(math.prod(levels), 10**15))
    return combinations > -0.7 * possible * math.expm1(-rows / possible)


def _recurs(column: Column, rows: np.ndarray) -> bool:
    return 1 < count_distinct(column.values.take(rows)) <= MOST_GROUPS_PER_UNIT * len(rows)


def _in_runs(column: Column, rows: np.ndarray) -> bool:
    """Whether equal values mostly stand together in the file."""
    values = column.values[rows]
    return bool(np.count_nonzero(np.diff(values)) < _MOST_RUNS_PER_LEVEL * len(np.unique(values)))


def _names_batches(column: Column, rows: np.ndarray) -> bool:
    """Not if the input's levels were chosen, or only rounded, so that new rows will have them too."""
    first = column.values.take(rows[: int(len(rows) / _FEWEST_ROWS_PER_BATCH) + 1])
    if not np.isnan(first).any() and count_distinct(first) == len(first):  # Too many levels already.
        return False
    values = column.values[rows]
    levels = np.unique(values[~np.isnan(values)])
    if not FEWEST_CASES <= len(levels) <= len(rows) / _FEWEST_ROWS_PER_BATCH:
        return False
    if column.kind == "category":
        numbered = len({re.sub(r"\d+", "0", level) for level in column.levels[:_MANY_LEVELS]}) == 1  # K1, K2, K3.
        return len(levels) >= _MANY_LEVELS or numbered or _in_runs(column, rows)
    steps = np.diff(levels)
    on_a_grid = np.median(steps) < 1.5 * steps.min()
    swept = abs(np.nansum(np.sign(np.diff(values)))) >= len(levels) - 1
    if column.kind == "number" and on_a_grid and _in_runs(column, rows):
        return len(levels) >= _MANY_LEVELS or bool((levels == np.arange(len(levels)) + 1).all())  # Batches 1, 2, 3.
    return not (on_a_grid or swept)


def _agreeing(columns: Sequence[Column], rows: np.ndarray) -> Grouping:
    """A row that is blank in all the columns is a group by itself."""
    units = same_rows(columns, rows)
    blank = np.all([np.isnan(column.values[rows]) for column in columns], axis=0)
    units[blank] = len(rows) + np.flatnonzero(blank)
    return Grouping(np.unique(units, return_inverse=True)[1], tuple(column.name for column in columns))


def _near_copies(numbers: Sequence[Column], rows: np.ndarray) -> Grouping | None:
    if not numbers:
        return None
    cases = same_rows(numbers, rows)
    first = np.flatnonzero(np.diff(np.maximum.accumulate(cases), prepend=-1))
    values = as_matrix(numbers, rows[first])
    # Levels such as 1, 3 and 7 days are far apart for the experimenter, however small beside 365.
    most = min(_MANY_LEVELS, len(values) / _FEWEST_ROWS_PER_BATCH)
    stepped = [count_distinct(column) <= most for column in subsample(values).T]
    if any(stepped):
        values[:, stepped] = ranked(values[:, stepped])
    clusters = near_copies(standardised(values, copy=False), stepped.count(False))
    return None if clusters is None else Grouping(clusters[cases], tuple(column.name for column in numbers), True)


def _refines(fine: np.ndarray, coarse: np.ndarray) -> bool:
    parents = np.empty(fine.max() + 1, dtype=int)
    parents[fine] = coarse
    return bool((parents[fine] == coarse).all())


def join(found: Grouping, other: Grouping) -> Grouping:
    """Rows are together if either grouping, or any chain of the two, puts them together."""
    if _refines(found.units, other.units):
        return other
    units = components(found.count + other.count, found.units, found.count + other.units)[found.units]
    return replace(other, units=units)


def can_hold_out(grouping: Grouping, classes: np.ndarray | None) -> bool:
    """Not if one group is much of the table, or if the groups are all but the classes themselves."""
    if grouping.count < _FEWEST_GROUPS or np.bincount(grouping.units).max() > _LARGEST_GROUP * len(grouping.units):
        return False
    if classes is None:
        return True
    groups_per_class = np.bincount(np.unique(classes * grouping.count + grouping.units) // grouping.count)
    return bool(np.median(groups_per_class[classes]) >= _FEWEST_GROUPS_PER_CLASS)


def _shared_error(probe: Probe, rows: np.ndarray, units: np.ndarray, groups: np.ndarray) -> float:
    """How far a unit's held-out error foretells that of the others in its group: their intraclass correlation.

    It is that of the target where it is largest, and 0 if it may be chance.
    """
    random = np.random.default_rng(0)
    turn = random.permutation(groups.max() + 1)[groups]
    chosen = np.lexsort((random.random(len(rows)), turn))
    if len(rows) > MOST_ROWS:  # Whole groups, or enough of each.
        place = np.arange(len(rows)) - np.searchsorted(turn[chosen], turn[chosen])
        chosen = chosen[place < _MOST_ROWS_PER_GROUP][:MOST_ROWS]
    errors = probe.errors(rows[chosen], turn[chosen] % FOLDS)
    _, first, unit = np.unique(units[chosen], return_index=True, return_inverse=True)
    group = turn[chosen][first]
    sizes = np.bincount(group)
    several = sizes > 1
    by_chance = np.sqrt((2 * sizes[several] / (sizes[several] - 1)).sum()) / len(first)
    shared = 0.0
    for column in errors.T:
        means = standardised((np.bincount(unit, column) / np.bincount(unit))[:, None])[:, 0]
        pairs = np.bincount(group, means) ** 2 - np.bincount(group, means**2)
        shared = max(shared, (pairs[several] / (sizes[several] - 1)).sum() / len(first))
    return shared if shared > _LEAST_EVIDENCE * by_chance else 0.0

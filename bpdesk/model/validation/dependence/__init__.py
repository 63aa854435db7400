"""Which rows are related, found by measuring: repeats, near-copies, groups, and neighbours in time or space."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.coordinates import Coordinates
from bpdesk.data.formulas.columns import measured_for
from bpdesk.data.roles import Roles
from bpdesk.data.splits import same_rows
from bpdesk.data.table import Table
from bpdesk.engine.threads import computing
from bpdesk.model.validation.dependence.groups import MOST_GROUPS_PER_UNIT, Grouping, find_cases, find_groups
from bpdesk.model.validation.dependence.probe import Probe
from bpdesk.model.validation.dependence.sequence import (
    Sequence,
    are_scattered,
    clocks,
    drifts_within,
    file_order,
    find_sequence,
    in_order,
)
from bpdesk.model.validation.dependence.space import Space, find_blocks, places_of

_FEWEST_STRETCHES = 8


@dataclass(frozen=True, eq=False)
class Dependence:
    """The arrays, and those of the groupings, have an entry for each of the table's `rows`.

    `cases` are repeats and near-copies. `groups` usually hold whole cases, or are the cases. With a `sequence`,
    `places` number the rows in its order, and rows that must stay together share one. In a `panel` each group runs
    through the whole sequence. With `two_readings`, more rows of a known group are a fair thing to predict too.
    With a `space`, neighbours on the ground are related, and the groups are blocks of land.
    """

    rows: np.ndarray
    cases: Grouping
    groups: Grouping
    sequence: Sequence | None = None
    places: np.ndarray | None = None
    panel: bool = False
    two_readings: bool = False
    space: Space | None = None

    @property
    def grouped(self) -> bool:
        """Whether the groups are more than repeats and near-copies."""
        return bool(self.groups.columns) and (self.groups.columns, self.groups.count) != (
            self.cases.columns,
            self.cases.count,
        )

    @property
    def cases_cross_groups(self) -> bool:
        """Only where declared groups share so many cases that joining them would leave too few groups."""
        return len(np.unique(self.cases.units * self.groups.count + self.groups.units)) > self.cases.count

    @property
    def units(self) -> np.ndarray:
        """Numbers shared by the rows that are one piece of evidence: a group, or a stretch of the sequence."""
        return self.groups.units if self.sequence is None or self.panel else self.stretches

    @property
    def stretches(self) -> np.ndarray:
        assert self.sequence and self.places is not None
        length = np.clip(2 * self.sequence.gap, 1, max(len(self.rows) // _FEWEST_STRETCHES, 1))
        return np.unique(self.places // length, return_inverse=True)[1]

    def among(self, rows: np.ndarray) -> "Dependence":
        """For some of the rows."""
        chosen = np.searchsorted(self.rows, rows)

        def renumbered(grouping: Grouping) -> Grouping:
            return replace(grouping, units=np.unique(grouping.units[chosen], return_inverse=True)[1])

        places = None if self.places is None else _places(self.places[chosen])
        return replace(self, rows=rows, cases=renumbered(self.cases), groups=renumbered(self.groups), places=places)


def find_dependence(
    table: Table, roles: Roles, settings: Settings, rows: np.ndarray, answers: np.ndarray
) -> Dependence:
    """Among the ascending `rows`. `answers` has a line for each row of the table, as a model's outputs would."""
    with computing():
        # A formula says nothing of the rows that its own columns do not.
        probe = Probe.of(
            [table[name] for name in measured_for(table, roles.inputs)], answers, settings.classifies, rows
        )
        cases = find_cases(table, roles, rows, probe)
        groups = find_groups(table, roles, rows, probe, cases)
        larger = groups.count <= MOST_GROUPS_PER_UNIT * cases.count
        listed = larger and set(groups.columns) <= set(roles.inputs)
        sequence = None
        if settings.split != "random":
            sequence = find_sequence(table, roles, rows, probe, groups.units, listed)
        if settings.split == "order":
            times = [*clocks(table, roles), file_order(table)][0]
            sequence = Sequence(times, sequence.gap if sequence else 0, stride=sequence.stride if sequence else 1)
        coordinates = places_of(table, roles) if settings.split == "auto" else None
        if coordinates and not (sequence and _is_record_in_time(table, roles, rows, sequence, coordinates)):
            found = find_blocks(coordinates, rows, probe, groups, bool(roles.named("group")))
            if found:
                return Dependence(rows, cases, found[0], two_readings=larger, space=found[1])
        if sequence is None:
            fair = larger and not drifts_within(rows, probe, groups.units)
            return Dependence(rows, cases, groups, two_readings=fair)
    order = in_order(sequence.times, rows)
    places = np.empty(len(rows), dtype=int)
    places[order] = np.arange(len(rows))
    times = sequence.times.values[rows]
    scattered = are_scattered(groups.units[order])
    # Rows of one time stay together, and those with none stand where they were put.
    places = np.where(np.isnan(times), places, _earliest(places, np.unique(times, return_inverse=True)[1]))
    if not scattered:
        places = _earliest(places, groups.units)
    # Numbers that drift recur too, once rounded. A panel's groups are named, or take turns.
    named = not listed or all(table[name].kind == "category" for name in groups.columns)
    panel = scattered and larger and settings.split != "order" and (named or sequence.stride > 1)
    return Dependence(rows, cases, groups, sequence, _places(places), panel, two_readings=panel)


def _is_record_in_time(
    table: Table, roles: Roles, rows: np.ndarray, sequence: Sequence, coordinates: Coordinates
) -> bool:
    """Whether it follows a clock, or visits the same places again and again. Any other order may just cross the map."""
    sites = same_rows((coordinates.x, coordinates.y), rows)
    return sequence.times in clocks(table, roles) or are_scattered(sites[in_order(sequence.times, rows)])


def _earliest(places: np.ndarray, units: np.ndarray) -> np.ndarray:
    earliest = np.full(units.max() + 1, len(places))
    np.minimum.at(earliest, units, places)
    return earliest[units]


def _places(keys: np.ndarray) -> np.ndarray:
    """How many rows come before each."""
    return np.searchsorted(np.sort(keys), keys)

"""A three-way merge: what the files hold now, with all that was done in bpdesk since they were last read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.combining.alignment import cell_keys, equal_rows, same_cells, similar_rows
from bpdesk.data.edits import with_blank_rows, with_cells
from bpdesk.data.formulas.columns import computed
from bpdesk.data.formulas.parser import shown
from bpdesk.data.proposals import propose_role
from bpdesk.data.roles import Role, Roles
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.project.changes import Changes, in_form_of
from bpdesk.project.project import Project
from bpdesk.project.starting import with_table

_ROWS_COMPARED = 20  # to recognise a renamed column
_CONFLICTS_NAMED = 30


class Merge:
    """Merges a `fresh` reading into a project. `held` are the rows of it that belong to the test.

    A cell takes the file's value unless it was edited. If both changed, that is a conflict: the edit stays, since the
    file still has its own value, unless `file_wins`. So does an edited row that the file has lost.
    """

    def __init__(self, project: Project, fresh: Table, held: np.ndarray, file_wins: bool = False) -> None:
        self._old, self._fresh, self._held, self._file_wins = project, fresh, held, file_wins
        self._changes = changes = Changes.of(project)
        self.notes: list[Message] = []
        self._partners = _earlier_columns(changes, fresh)
        self._theirs: dict[Column, Column] = {}  # by our column, the fresh one in its form
        for column, ours in self._partners.items():
            self._theirs[ours], converted = in_form_of(column, ours)
            if converted:
                self.notes.append(Message("converted_again", "“{name}” was converted again.", name=ours.name))
        self._keys = {ours: cell_keys(theirs) for ours, theirs in self._theirs.items()}
        self._place_rows()
        table = _with_formulas(self._table(), project.table, self.notes)
        self.project = with_table(project, table, self._roles(table))

    def _place_rows(self) -> None:
        """`_found` has each of our rows' place in the fresh table, and `_places` in the merged one; or -1."""
        changes, fresh = self._changes, self._fresh
        compared = [ours for ours in self._theirs if ours in changes.before]
        before, now = [changes.before[ours] for ours in compared], [self._keys[ours] for ours in compared]
        moved = similar_rows(before, now) if compared else np.full(changes.baseline.rows, -1)
        self._found = found = np.append(moved, -1)[changes.origins]
        # A row that was added here may have been typed into the file as well.
        added, new = np.flatnonzero(changes.origins < 0), np.delete(np.arange(fresh.rows), moved[moved >= 0])
        if used := [ours for ours in compared if self._old.roles.columns.get(ours.name) in ("input", "target")]:
            twins = equal_rows([cell_keys(ours)[added] for ours in used], [self._keys[ours][new] for ours in used])
            found[added] = np.append(new, -1)[twins]
        # A deleted row stays so, unless the file has changed it.
        deleted = np.flatnonzero((moved >= 0) & ~np.isin(np.arange(len(moved)), changes.origins))
        for earlier, later in zip(before, now, strict=True):
            deleted = deleted[same_cells(earlier[deleted], later[moved[deleted]])]
        self._kept = np.delete(np.arange(fresh.rows), moved[deleted])
        self._fresh_places = np.full(fresh.rows + 1, -1)
        self._fresh_places[self._kept] = np.arange(len(self._kept))
        self._orphans = (found < 0) & (changes.origins >= 0) & (not self._file_wins)
        if self._orphans.any():
            noted = np.isin(np.arange(len(found)), list(self._old.table.comments))
            self._orphans &= noted | np.any([changes.typed(ours) for ours in changes.table.columns], axis=0)
        self._own = (found < 0) & (changes.origins < 0) | self._orphans
        self._places = self._fresh_places[found]
        self._places[self._own] = len(self._kept) + np.arange(self._own.sum())

    def _their_cells(self, ours: Column) -> np.ndarray:
        return np.append(self._keys[ours], np.nan)[self._found]

    @cached_property
    def _edits(self) -> dict[Column, tuple[np.ndarray, np.ndarray]]:
        """For each column, the rows where our edit differs from the file, and those of them that are conflicts."""
        edits, changes = {}, self._changes
        for ours in self._theirs:
            theirs = self._their_cells(ours)
            differs = (self._found >= 0) & ~same_cells(cell_keys(ours), theirs)
            # Without a baseline, either side may have made any difference.
            unsure = changes.is_guessed & (changes.origins >= 0)
            edited = differs & (changes.edited(ours) | unsure)
            conflicting = edited & (~same_cells(changes.earlier(ours), theirs) | unsure)
            edits[ours] = np.flatnonzero(edited), np.flatnonzero(conflicting)
        return edits

    def _table(self) -> Table:
        changes, fresh = self._changes, self._fresh
        taken = [ours.name for ours in changes.table.columns if ours in self._theirs or ours not in changes.as_read]
        new = [column for column in fresh.columns if column not in self._partners]
        names = dict(zip(new, distinct_names([*taken, *(column.name for column in new)])[len(taken) :], strict=True))
        columns = [
            self._theirs[self._partners[column]] if column in self._partners else replace(column, name=names[column])
            for column in fresh.columns
        ]
        own_columns = [
            ours for ours in changes.table.columns if ours not in changes.as_read and ours not in self._theirs
        ]
        columns += [replace(ours, values=np.full(fresh.rows, np.nan), unread={}) for ours in own_columns]
        table = replace(fresh, columns=tuple(columns))
        if len(self._kept) < fresh.rows:
            table = table.take(self._kept)
        own = np.flatnonzero(self._own)
        table = with_blank_rows(table, len(own))
        carried = {ours.name: (ours, np.flatnonzero(self._places >= 0)) for ours in own_columns}
        for ours, (edited, conflicting) in self._edits.items():
            carried[ours.name] = ours, np.append(np.setdiff1d(edited, conflicting) if self._file_wins else edited, own)

        def filled(column: Column) -> Column:
            ours, rows = carried.get(column.name, (column, np.arange(0)))
            return with_cells(column, self._places[rows], ours.take(rows)) if len(rows) else column

        if names:
            added = list(names.values())
            self.notes.append(
                Message("new_columns", "New columns, not used until you give them a role: {names}.", names=added)
            )
        if gone := [ours.name for ours in changes.table.columns if ours.name not in carried]:
            self.notes.append(Message("lost_columns", "Columns that the file no longer has: {names}.", names=gone))
        comments = {int(self._places[row]): text for row, text in self._old.table.comments.items()}
        comments.pop(-1, None)
        return replace(table, columns=tuple(map(filled, table.columns)), comments=dict(sorted(comments.items())))

    def _roles(self, table: Table) -> Roles:
        """A new column is never made an input unasked."""
        old = self._old.roles
        known = {ours.name for ours in self._theirs} | set(table.names[len(self._fresh.columns) :])
        columns: dict[str, Role] = {}
        for place, column in enumerate(table.columns):
            if column.name in known:
                columns[column.name] = old.columns[column.name]
            else:
                columns[column.name] = "label" if propose_role(column, first=place == 0) == "label" else "ignored"
        marked = sorted(old.excluded | old.pinned_training | old.pinned_test)
        if lost := [row + 1 for row in marked if self._places[row] < 0]:
            self.notes.append(
                Message(
                    "lost_rows", "[Row|Rows] {rows}, excluded or pinned before, could not be found again.", rows=lost
                )
            )
        bounds = {name: ends for name, ends in old.bounds.items() if name in columns}
        roles = replace(old, columns=columns, bounds=bounds).moved(self._places)
        held = set(self._fresh_places[self._held].tolist()) - {-1} - roles.excluded - roles.pinned_training
        return roles.mark(held, "pinned_test")

    def kept_work(self) -> Iterator[Message]:
        if added := int(self._own.sum() - self._orphans.sum()):
            yield Message("kept.rows", "{count} [row added in bpdesk was|rows added in bpdesk were] kept.", count=added)
        if edits := sum(len(edited) - len(conflicting) for edited, conflicting in self._edits.values()):
            yield Message(
                "kept.cells", "{count} [cell edited in bpdesk was|cells edited in bpdesk were] kept.", count=edits
            )
        if deleted := self._fresh.rows - len(self._kept):
            yield Message(
                "kept.deletions",
                "{count} [row deleted in bpdesk stays|rows deleted in bpdesk stay] deleted.",
                count=deleted,
            )

    def conflicts(self) -> Iterator[Message]:
        cells = [(row, ours) for ours, (_, conflicting) in self._edits.items() for row in conflicting.tolist()]
        if cells:
            yield Message(
                "conflict.cells",
                "The file and your edits disagree in {count} [cell|cells]. Your values were kept.",
                count=len(cells),
            )
        if self._orphans.any():
            yield Message(
                "conflict.rows",
                "[A row that was edited here is|Rows that were edited here are] no longer in the file, and [was kept "
                "as row|were kept as rows] {rows}.",
                rows=self._places[self._orphans] + 1,
            )
        for row, ours in cells[:_CONFLICTS_NAMED]:
            yield Message(
                "conflict.cell",
                "“{name}”, row {row}: “{ours}” here, “{theirs}” in the file.",
                name=ours.name,
                row=int(self._places[row]) + 1,
                ours=ours.text(row),
                theirs=self._theirs[ours].text(self._found[row]),
            )


def _with_formulas(table: Table, old: Table, notes: list[Message]) -> Table:
    """The old formula columns, computed anew. One gives way to a column of its name that the file now has."""
    for column in (column for column in old.columns if column.formula):
        with suppress(BpdeskError):
            if table.find(column.name) is None:
                table = table.with_column(replace(column, values=computed(column, table)))
                continue
        notes.append(
            Message(
                "lost_formula",
                "The formula “{name}” = {formula} was dropped: the file lacks a column that it needs, or has a column "
                "of the same name.",
                name=column.name,
                formula=shown(column.formula),
            )
        )
    return table


def _earlier_columns(changes: Changes, fresh: Table) -> dict[Column, Column]:
    """Our column for each fresh one: by its name in the file or here, or else by its place and its first values."""
    partners: dict[Column, Column] = {}
    taken: set[Column] = set()

    def pair(column: Column | None, ours: Column) -> None:
        if column and column not in partners and ours not in taken:
            partners[column] = ours
            taken.add(ours)

    for ours, read in changes.as_read.items():
        pair(fresh.find(read.name), ours)
    for ours in changes.table.columns:
        pair(fresh.find(ours.name), ours)
    rows = min(changes.baseline.rows, fresh.rows, _ROWS_COMPARED)
    for column, (ours, read) in zip(fresh.columns, changes.as_read.items(), strict=False):
        if ours not in taken and sum(read.text(row) == column.text(row) for row in range(rows)) > rows / 2:
            pair(column, ours)
    return partners

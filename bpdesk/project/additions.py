"""Adding further files and sheets to a table, and to a project."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data import names, reading
from bpdesk.data.combining.addition import Addition, Combined, has_no_header
from bpdesk.data.combining.appending import appended
from bpdesk.data.combining.joining import joined
from bpdesk.data.combining.pairing import pair_rows
from bpdesk.data.edits import ADDED_HERE, row_origins
from bpdesk.data.matching import Matches, quantities_of, with_matches
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.reading.options import Progress, count_expected
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.data.times.unfolding import find_folding
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.changes import Changes
from bpdesk.project.merging import Merge
from bpdesk.project.project import Project, Source
from bpdesk.project.starting import new_project

_TEST_NAME = re.compile(r"\b(test|testing|holdout)( (set|data))?$|测试集|检验集")
_ROUTINE_NOTES = ("no_header", "sheet", "orientation")


class Added(NamedTuple):
    """`notes` say what was done, and `mismatches` what found no counterpart. Rows of no file have no `addition`."""

    project: Project
    notes: list[Message]
    mismatches: list[Message]
    addition: Addition | None = None


@dataclass(frozen=True, eq=False)
class Assembly:
    """A table as its files give it, with the additions so far in `source`. `held` are the rows of the test files.

    While it `may_turn`, the first file may still prove to have a sample in each column.
    """

    table: Table
    source: Source | None
    may_turn: bool = False
    held: np.ndarray = field(default_factory=lambda: np.arange(0))
    appended_only: tuple[str, ...] = ()  # the columns that the first rows lack
    notes: tuple[Message, ...] = ()
    mismatches: tuple[Message, ...] = ()

    @classmethod
    def of_file(cls, table: Table, path: Path | None, options: ReadOptions) -> Assembly:
        """A pasted table has no path."""
        return cls(table, Source(str(path.resolve()), options) if path else None, may_turn=True)

    def with_all(self, additions: Iterable[Addition], progress: Progress | None = None) -> Assembly:
        assembly = self
        for addition in additions:
            assembly = assembly.with_table(addition, assembly.read(addition, progress))
        return assembly

    def read(self, addition: Addition, progress: Progress | None = None) -> Table:
        """Rows to append are read by the table's kinds, unless they have more of its columns when read as it was."""
        if addition.use == "columns":
            return read_table(addition.path, addition.options, progress)
        expected = {column.name: column.kind for column in self.table.columns}
        readings = [read_table(addition.path, addition.options, progress, expected)]
        if count_expected(readings[0].names, expected) < len(expected):
            with suppress(BpdeskError):
                readings.append(read_table(addition.path, addition.options, progress))
            if addition.options.unfold is None and (folding := find_folding(readings[0])):
                readings.append(folding.unfolded())
        return max(readings, key=lambda table: count_expected(table.names, expected))

    def with_table(self, addition: Addition, other: Table) -> Assembly:
        """With the table that `read` gave. Raises a `BpdeskError` that names the file if the two do not fit."""
        try:
            first, addition, other = self.turned(addition, other)
            if addition.use == "columns":
                combined, addition = first._joined(addition, other)
            else:
                combined = first._appended(addition, other)
        except BpdeskError as error:
            cause = error.message
            named = Message("not_added", "“{name}” was not added. {cause}", name=addition.title, cause=cause)
            raise BpdeskError(cause.code, named.template, **named.arguments) from error
        table = combined.table
        # A test row that is also among the others would not be held out.
        rows = np.array([*range(first.table.rows, table.rows), *combined.repeated], dtype=int)
        read = [note for note in other.notes if note.code not in _ROUTINE_NOTES]
        notes = [_headline(addition, first.table, table), *combined.notes, *(_about(addition, note) for note in read)]
        if first is not self:
            notes.append(Message("added.turned", "Each column of the files was taken as a sample, so that they fit."))
        addition = replace(addition, rows=table.rows - first.table.rows, columns=table.names[len(first.table.names) :])
        appended_only = () if addition.use == "columns" else addition.columns
        return Assembly(
            table,
            first.source and replace(first.source, additions=(*first.source.additions, addition)),
            held=np.append(first.held, rows) if addition.use == "test" else first.held,
            appended_only=(*first.appended_only, *appended_only),
            notes=(*first.notes, *notes),
            mismatches=(*first.mismatches, *(_about(addition, note) for note in combined.mismatches)),
        )

    def start(self, targets: Sequence[str] = (), ignored: Sequence[str] = ()) -> Project:
        """A new project. The first file's rows propose the target: gaps in appended ones would mislead."""
        first = np.flatnonzero(row_origins(self.table) >= 0)
        if len(first) < self.table.rows:
            ignored = [*ignored, *self.appended_only]
            targets = targets or propose_roles(self.table.take(first), ignored=ignored).targets
        source = self.source
        path, options = (Path(source.path), source.options) if source else (None, ReadOptions())
        project = new_project(self.table, path, options, targets, ignored)
        roles = project.roles.mark(self.held.tolist(), "pinned_test")
        return replace(project, roles=roles, source=source and replace(source, baseline=self.table))

    def _appended(self, addition: Addition, other: Table) -> Combined:
        combined = appended(self.table, other, addition.matches)
        earlier = row_origins(self.table)
        origins = earlier.min(initial=ADDED_HERE) - 1 - np.arange(other.rows)
        return combined._replace(table=replace(combined.table, source_rows=np.append(earlier, origins)))

    def _joined(self, addition: Addition, other: Table) -> tuple[Combined, Addition]:
        """Also the addition with the key that was found, so that Reload pairs the rows in the same way."""
        named = with_matches(other, addition.matches, quantities_of(self.table.columns))
        pairing = pair_rows(self.table, named, addition.key, addition.by_position)
        combined = joined(self.table, named, pairing, _stem(addition, self.source))
        found = tuple((link.theirs.name, link.ours.name) for link in pairing.key if not named.find(link.ours.name))
        addition = replace(
            addition, key=tuple(link.ours.name for link in pairing.key), matches=addition.matches + found
        )
        table = combined.table
        return combined._replace(table=replace(table, marked_targets=self._results(addition, other, table))), addition

    def _results(self, addition: Addition, other: Table, whole: Table) -> tuple[str, ...]:
        """The columns of the file that is named as results; of two bare matrices, those of the narrower second."""
        ours, theirs = self.table.names, whole.names[len(self.table.names) :]
        if _names_results(addition.path, addition.options):
            return theirs
        if self.source and not self.source.additions and _names_results(self.source.path, self.source.options):
            return tuple(name for name in ours if name not in addition.key)
        return theirs if has_no_header(other) and len(theirs) <= len(ours) else self.table.marked_targets

    def turned(self, addition: Addition, other: Table) -> tuple[Assembly, Addition, Table]:
        """A bare matrix may have a sample in each column. For a join, take the readings with most samples in common."""
        if addition.use != "columns" or addition.key:
            return self, addition, other
        firsts, seconds = [self], [(addition, other)]
        if self.may_turn and self.source and (turned := _by_columns(self.table, self.source.path, self.source.options)):
            firsts.append(replace(self, table=turned[0], source=replace(self.source, options=turned[1])))
        if turned := _by_columns(other, addition.path, addition.options):
            seconds.append((replace(addition, options=turned[1]), turned[0]))
        fitting = [(first, *second) for first, second in product(firsts, seconds) if first.table.rows == second[1].rows]
        return max(fitting, key=lambda each: each[2].rows, default=(self, addition, other))


def assembly_of(project: Project) -> Assembly:
    """What a file is added to: the project's files as they were read, under the names that they have there."""
    changes = Changes.of(project)
    table = changes.table if changes.is_guessed else changes.baseline
    return Assembly(table, project.source, may_turn=_is_untouched(project) and not _additions(project))


def with_addition(project: Project, addition: Addition, other: Table | None = None) -> Added:
    """The project with another file's rows or columns, which Reload reads too. `other` saves reading it again."""
    before, changes = assembly_of(project), Changes.of(project)
    other = other or before.read(addition)
    renames = tuple(
        (given.name, read.name)
        for ours, read in changes.as_read.items()
        if (given := other.find(ours.name)) and not other.find(read.name) and given.name not in dict(addition.matches)
    )
    addition = replace(addition, matches=renames + addition.matches)
    after = before.with_table(addition, other)
    notes = list(after.notes)
    if addition.use == "columns" and _is_untouched(project):
        started = after.start()
        roles = started.roles.mark(project.roles.pinned_test, "pinned_test")
        settings = project.settings.changed(task=started.settings.task)
        project = replace(project, table=started.table, roles=roles, settings=settings, source=started.source)
    else:
        # With no baseline the addition was made to the table itself, which is then the baseline of this merge.
        merge = Merge(_as_if_read(project) if changes.is_guessed else project, after.table, after.held)
        source = after.source and replace(after.source, baseline=None if changes.is_guessed else after.table)
        project = replace(merge.project, source=source)
        notes += merge.notes
    return Added(project, notes, list(after.mismatches), addition)


def with_rows(project: Project, rows: Table, matches: Matches = (), test: bool = False) -> Added:
    """The project with rows that it alone keeps from now on, as if they had been typed in. Reload leaves them."""
    combined = appended(project.table, rows, matches)
    # Columns that only the new rows have hold notes at most.
    roles = project.roles.assign("ignored", *combined.table.names[len(project.table.names) :])
    if test:
        roles = roles.mark(range(project.table.rows, combined.table.rows), "pinned_test")
    note = Message(
        "added.own", "{count} [row was|rows were] added to the data. Train again to use the new data.", count=rows.rows
    )
    return Added(replace(project, table=combined.table, roles=roles), [note, *combined.notes], combined.mismatches)


def check_test_files(project: Project) -> None:
    """A forecast learns from the whole series, so it could not keep a test file held out."""
    is_held = project.roles.pinned_test and any(each.use == "test" for each in _additions(project))
    if is_held and task_of(project.settings).allows("forecast"):
        raise BpdeskError(
            "no_test_file",
            "A forecast is tested on the latest part of its series, so it cannot hold out a test file. Add the file as "
            "more rows, or select its rows on the Data page and choose “Use them normally”.",
        )


def propose_addition(
    project: Project, path: Path, progress: Progress | None = None
) -> tuple[Addition, tuple[str, ...]]:
    """How a file is most likely meant, and its sheets. Of the project's own workbook, it takes one not yet used."""
    file, table = reading.Source.of_file(path), assembly_of(project).table
    addition = Addition(str(path.resolve()), ReadOptions(), "rows")
    parts: list[Source | Addition] = [project.source, *project.source.additions] if project.source else []
    used = [part.options.sheet for part in parts if part.path == addition.path]

    def read(sheet: str | None) -> Table | None:
        try:
            return file.read(ReadOptions(sheet=sheet), progress).table
        except BpdeskError:  # The dialog meets it again, and asks or explains.
            return None

    other = read(None)
    sheets = file.parts if file.format == "workbook" else ()
    if len(sheets) > 1:
        sheet = file.sheet
        if used or other is None:
            taken = [name or (file.sheet if other else sheets[0]) for name in used]
            sheet = next((name for name in sheets if name not in taken), sheets[0])
            other = read(sheet)
        addition = replace(addition, options=ReadOptions(sheet=sheet))
    if other and _seems_more_columns(table, other):
        return replace(addition, use="columns"), sheets
    is_test = _TEST_NAME.search(names.words(f"{path.stem} {addition.options.sheet or ''}"))
    return replace(addition, use="test" if is_test else "rows"), sheets


def _seems_more_columns(table: Table, other: Table) -> bool:
    if (folding := find_folding(other)) and folding.unfolded().names == table.names:
        return False
    width = len(other.columns)
    if has_no_header(other):
        return width != len(table.columns) or (has_no_header(table) and table.rows < width)
    shared = sum(table.find(name) is not None for name in other.names)
    return 2 * shared <= width and (width != len(table.columns) or other.rows == table.rows or shared == 1)


def _additions(project: Project) -> tuple[Addition, ...]:
    return project.source.additions if project.source else ()


def _as_if_read(project: Project) -> Project:
    table = Changes.of(project).table
    own = replace(table, source_rows=None)
    source = Source("", ReadOptions(), baseline=own)
    return replace(project, table=replace(project.table, source_rows=None), source=source)


def _is_untouched(project: Project) -> bool:
    """Whether table and roles are still as bpdesk read and proposed them, so that they may be proposed anew."""
    baseline = project.source.baseline if project.source else project.table
    if project.runs or project.about or baseline is None or project.table.columns != baseline.columns:
        return False
    proposed = new_project(project.table, None, ReadOptions()).roles
    return Roles(proposed.columns, pinned_test=project.roles.pinned_test) == project.roles


def _by_columns(table: Table, path: str, options: ReadOptions) -> tuple[Table, ReadOptions] | None:
    """The other reading of a bare matrix that is wider than it is tall."""
    if options.orientation or not has_no_header(table) or table.rows >= len(table.columns):
        return None
    options = replace(options, orientation="columns", header=0)
    with suppress(BpdeskError):
        return read_table(path, options), options
    return None


def _stem(addition: Addition, source: Source | None) -> str:
    same_file = source is not None and addition.path == source.path
    return (same_file and addition.options.sheet) or Path(addition.path).stem


def _names_results(path: str, options: ReadOptions) -> bool:
    return any(names.TARGET.search(names.words(name)) for name in (Path(path).stem, options.sheet or ""))


def _about(addition: Addition, note: Message) -> Message:
    return Message("about_file", "{name}: {note}", name=addition.title, note=note)


def _headline(addition: Addition, before: Table, after: Table) -> Message:
    name, count = addition.title, after.rows - before.rows
    if addition.use == "columns":
        added = after.names[len(before.names) :]
        return Message("added.columns", "Columns added from {name}: {names}.", name=name, names=added)
    if addition.use == "test":
        return Message(
            "added.test", "{count} [row was|rows were] added from {name} as the test set.", name=name, count=count
        )
    return Message("added.rows", "{count} [row was|rows were] added from {name}.", name=name, count=count)

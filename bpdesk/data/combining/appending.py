"""The rows of one table under those of another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.combining.addition import Combined
from bpdesk.data.combining.alignment import cell_keys, row_cases
from bpdesk.data.edits import with_blank_rows, with_cells, with_kind
from bpdesk.data.formulas.columns import recomputed
from bpdesk.data.matching import Matches, in_model_units, matched_columns, new_notes, quantities_of, with_matches
from bpdesk.data.proposals import propose_role
from bpdesk.data.table import CODE_PREFIX, Column, Table, fold

_SHORTEST_FOLDED_LEVEL = 3  # In one or two letters case is meant: Co and CO.


def appended(table: Table, other: Table, matches: Matches = ()) -> Combined:
    """`other`'s rows come last, in the table's units, and count as added in bpdesk. Columns are matched by name.

    A column that only one table has is empty in the rows of the other. Raises a `BpdeskError` if it may be one that the
    other has under another name, until `matches` settles that.
    """
    measured = [column for column in table.columns if not column.formula]
    quantities = quantities_of(measured)
    named = with_matches(other, matches, quantities)
    given = in_model_units(named, quantities)
    found = {column.name: match for column in measured if (match := given.find(column.name))}
    taken = set(map(given.find, table.names))
    lacking = [column for column in measured if column.name not in found]
    extra = [column for column in given.columns if column not in taken]
    settled = set(matched_columns(other, matches).values())
    _check_matched(found, lacking, [column.name for column in extra if column.name not in settled])
    if not matches and any(note.code == "named_by_position" for note in other.notes):
        _check_order(measured, found)

    rows = np.arange(table.rows, table.rows + other.rows)
    longer = with_blank_rows(table, other.rows)
    blank = np.full(longer.rows, np.nan)
    columns = [_filled(column, rows, found.get(column.name)) for column in longer.columns]
    columns += [_filled(replace(each, values=blank, unread={}, source_column=None), rows, each) for each in extra]
    result = recomputed(replace(longer, columns=tuple(columns)))
    compared = [result[column.name] for column in measured if column.name in found]
    keys = [cell_keys(column) for column in compared]
    before, after = row_cases([each[: table.rows] for each in keys], [each[table.rows :] for each in keys])
    mismatches = [*_column_notes(lacking, extra), *_unread_notes(compared, table.rows)]
    mismatches += _repeat_notes(np.isin(after, before), table.rows)
    repeated = tuple(np.flatnonzero(np.isin(before, after)).tolist())
    return Combined(result, new_notes(other, given), mismatches, repeated)


def _filled(column: Column, rows: np.ndarray, given: Column | None) -> Column:
    if given is None:
        return column
    if column.missing == len(column.values) and not column.unread:
        column = replace(column, kind=given.kind, levels=())
    given = with_kind(given, column.kind)
    if column.kind != "category":
        return with_cells(column, rows, given)
    known = set(column.levels)
    spellings = {fold(level): level for level in column.levels if len(level) >= _SHORTEST_FOLDED_LEVEL}
    spellings |= {fold(CODE_PREFIX.sub("", level)): level for level in known if CODE_PREFIX.match(level)}
    spelt = Column.of_texts("", [each if each in known else spellings.get(fold(each), each) for each in given.levels])
    return with_cells(column, rows, replace(spelt, values=np.append(spelt.values, np.nan)[given.codes]))


def _check_matched(found: dict[str, Column], lacking: Sequence[Column], extra: Sequence[str]) -> None:
    needed = [column.name for column in lacking if propose_role(column, first=False) in ("input", "group")]
    if not found or (needed and extra):
        raise BpdeskError(
            "unmatched_columns",
            "The new rows have no column named {lacking}, but have {extra}. Say which is which.",
            lacking=needed or [column.name for column in lacking],
            extra=extra,
        )


def _check_order(columns: Sequence[Column], found: dict[str, Column]) -> None:
    """Rows with no header are taken in the table's order, unless one's values belong where another's do not fit."""
    pairs = [(column, found[column.name]) for column in columns if column.name in found]
    misfits = [(ours, theirs) for ours, theirs in pairs if not _fits(theirs, ours)]
    swapped = [
        ours.name
        for ours, theirs in misfits
        if len(theirs.unread) > len(theirs.known) or any(_fits(theirs, home) for home, _ in misfits)
    ]
    if swapped:
        raise BpdeskError(
            "unmatched_columns.order",
            "The new rows have no header, and their columns seem to be in another order: the values do not fit "
            "{names}. Say which is which.",
            names=swapped,
        )


def _fits(given: Column, column: Column) -> bool:
    """Whether the given values are of the sort that the column holds."""
    if given.kind != column.kind or len(given.unread) > len(given.known):
        return False
    if column.kind != "number" or not len(given.known) or not len(column.known):
        return True
    return bool(column.known.min() <= np.median(given.known) <= column.known.max())


def _column_notes(lacking: Sequence[Column], extra: Sequence[Column]) -> Iterator[Message]:
    if lacking:
        names = [column.name for column in lacking]
        yield Message(
            "append.lacking", "The new rows lack these columns, which stay empty there: {names}.", names=names
        )
    if extra:
        names = [column.name for column in extra]
        yield Message("append.extra", "Only the new rows have these columns: {names}.", names=names)


def _unread_notes(columns: Sequence[Column], first: int) -> Iterator[Message]:
    for column in columns:
        if texts := list(dict.fromkeys(text for row, text in column.unread.items() if row >= first)):
            yield Message(
                "append.unread",
                "In “{name}”, these do not fit the column and count as missing: {texts}.",
                name=column.name,
                texts=texts,
            )


def _repeat_notes(is_repeat: np.ndarray, first: int) -> Iterator[Message]:
    repeats = np.flatnonzero(is_repeat)
    if is_repeat.all():
        raise BpdeskError("rows_known", "The table has all these rows already.")
    if len(repeats):
        yield Message(
            "append.repeats",
            "New rows that the table had already, and now has twice: {count}. They are rows {rows}.",
            count=len(repeats),
            rows=repeats + first + 1,
        )

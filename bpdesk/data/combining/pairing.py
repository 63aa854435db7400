"""Which row of a second table belongs to each row of the first. Where that is in doubt, it is asked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.combining.addition import is_unnamed
from bpdesk.data.combining.alignment import cell_keys, row_cases
from bpdesk.data.splits import same_rows
from bpdesk.data.table import Column, Table, fold, list_cells

_LEAST_SHARED = 0.5  # of the values of a key, and of the rows that it pairs
_FEWEST_KEY_VALUES = 3
_COLUMNS_SEARCHED = 8  # in each table, for a key under another name
_KEYS_NAMED = 8


@dataclass(frozen=True, eq=False)
class Link:
    """A column of each table that may hold the same thing."""

    ours: Column
    theirs: Column

    @cached_property
    def codes(self) -> tuple[np.ndarray, np.ndarray]:
        """For each column a number per cell, equal where the cells are, and NaN where they are empty."""
        if self.ours.kind == self.theirs.kind != "category":
            return cell_keys(self.ours), cell_keys(self.theirs)
        both = self.ours.as_category(), self.theirs.as_category()
        # Spelling is overlooked only if that merges no two values of one table.
        plain = [list(map(_plain_key, each.levels)) for each in both]
        is_safe = all(len(set(keys)) == len(keys) for keys in plain)
        numbers: dict[str, int] = {}
        ours, theirs = (
            np.array([*(numbers.setdefault(key, len(numbers)) for key in keys), np.nan])[each.codes]
            for each, keys in zip(both, plain if is_safe else (each.levels for each in both), strict=True)
        )
        return ours, theirs

    @cached_property
    def overlaps(self) -> bool:
        ours, theirs = (np.unique(codes[~np.isnan(codes)]) for codes in self.codes)
        return len(np.intersect1d(ours, theirs, True)) >= max(1, _LEAST_SHARED * min(len(ours), len(theirs)))

    @property
    def names_rows(self) -> bool:
        """Whether both hold the same texts, each once."""
        both = self.ours, self.theirs
        return self.overlaps and all(each.kind == "category" and len(each.levels) == len(each.known) for each in both)

    def differing(self, rows: np.ndarray) -> np.ndarray:
        """Our rows whose cell contradicts that of their partner in `rows`."""
        ours, theirs = self.codes
        return np.flatnonzero(np.abs(ours - np.append(theirs, np.nan)[rows]) > 0)


class Pairing(NamedTuple):
    """`rows` has the other table's row for each of ours, or -1. `key` is empty for a pairing by position."""

    rows: np.ndarray
    key: list[Link]
    mismatches: list[Message]


def shared_columns(table: Table, other: Table) -> list[Link]:
    named = (column for column in table.columns if not is_unnamed(column.name))
    return [Link(ours, theirs) for ours in named if (theirs := other.find(ours.name))]


def pair_rows(table: Table, other: Table, key: Sequence[str] = (), by_position: bool = False) -> Pairing:
    """By the `key`, or by position. Given neither, by the columns that both tables have, and failing those by position.

    Raises a `BpdeskError` if the key does not tell rows apart, or if the tables show that their orders differ.
    """
    if key:
        return _by_key([Link(table[name], other[name]) for name in key], other)
    shared = [link for link in shared_columns(table, other) if not names.REMARK.search(names.words(link.ours.name))]
    if not by_position and (links := [link for link in shared if link.overlaps or _identifies(link.ours)]):
        return _by_found_key(links, other)
    renamed = list(_renamed_columns(table, other))
    naming = [link for link in renamed if link.names_rows]
    if not by_position and len(naming) == 1:
        return _by_found_key(naming, other)
    pairing = _by_position(table, other, by_position)
    # The user's word settles a doubt, but not against an identifier.
    witnesses = [*naming, *(link for link in shared if _identifies(link.ours) and link.overlaps)]
    for link in witnesses if by_position else renamed:
        if len(differing := link.differing(pairing.rows)):
            row = int(differing[0])
            raise BpdeskError(
                "no_pairing.order",
                "The tables seem to be in different orders: in row {row}, “{ours}” is {our_value}, but “{theirs}” is "
                "{their_value}. Choose the key column to match rows by.",
                row=row + 1,
                ours=link.ours.name,
                our_value=link.ours.text(row),
                theirs=link.theirs.name,
                their_value=link.theirs.text(pairing.rows[row]),
            )
    return pairing


def _plain_key(text: str) -> str:
    """A-1 is a-1, and 007 is 7: a spreadsheet drops the zeros."""
    folded = fold(text)
    return folded.lstrip("0") or "0" if folded.isdecimal() else folded


def _identifies(column: Column) -> bool:
    name = names.words(column.name)
    return column.kind != "number" or bool(names.ID.search(name) or names.GROUP.search(name))


def _renamed_columns(table: Table, other: Table) -> Iterator[Link]:
    """Columns of different names that hold the same values, and so may be one key."""

    def candidates(each: Table) -> Iterator[Column]:
        for column in each.columns:
            count = len(np.unique(column.known))
            if count >= _FEWEST_KEY_VALUES and (_identifies(column) or count == len(column.values)):
                yield column

    pairs = product(islice(candidates(table), _COLUMNS_SEARCHED), islice(candidates(other), _COLUMNS_SEARCHED))
    links = (Link(ours, theirs) for ours, theirs in pairs if ours.kind == theirs.kind)
    return (link for link in links if link.overlaps)


def _by_position(table: Table, other: Table, insisted: bool) -> Pairing:
    """Reading leaves out empty rows. Where that shifts one table against the other, their lines are paired."""
    ours, theirs = _lines(table), _lines(other)
    has_gaps = [lines[-1] >= len(lines) for lines in (ours, theirs)]
    if table.rows == other.rows and (insisted or not all(has_gaps) or np.array_equal(ours, theirs)):
        return Pairing(np.arange(table.rows), [], [])
    if ours[-1] != theirs[-1]:
        raise BpdeskError(
            "no_pairing.length",
            "The tables have {ours} and {theirs} rows, which do not line up, so they cannot be matched by position. "
            "Choose the key column to match rows by.",
            ours=table.rows,
            theirs=other.rows,
        )
    rows = np.where(np.isin(ours, theirs), np.searchsorted(theirs, ours), -1)
    return Pairing(rows, [], list(_unpaired_notes(rows, np.arange(other.rows), _row_number, _row_number)))


def _lines(table: Table) -> np.ndarray:
    """Each row's distance from the first, in its file."""
    rows = table.source_rows
    return np.arange(table.rows) if rows is None or rows.min() < 0 or (np.diff(rows) <= 0).any() else rows - rows[0]


def _row_number(row: int) -> str:
    return str(row + 1)


def _by_found_key(key: list[Link], other: Table) -> Pairing:
    pairing = _by_key(key, other)
    paired = int(np.count_nonzero(pairing.rows >= 0))
    if paired < _LEAST_SHARED * min(len(pairing.rows), other.rows):
        raise _few_paired(key, paired)
    return pairing


def _few_paired(key: list[Link], count: int) -> BpdeskError:
    return BpdeskError(
        "no_pairing.few",
        "Only {count} [row matches|rows match] on {key}. Choose the key column to match rows by.",
        key=[link.ours.name for link in key],
        count=count,
    )


def _by_key(key: list[Link], other: Table) -> Pairing:
    """Several of our rows may share one of theirs, as specimens share their batch's analysis, but not the reverse."""
    our_codes, their_codes = zip(*(link.codes for link in key), strict=True)
    ours, theirs = row_cases(our_codes, their_codes)

    def our_key(row: int) -> str:
        return " / ".join(link.ours.text(row) for link in key).strip(" /") or f"#{row + 1}"

    def their_key(row: int) -> str:
        return " / ".join(link.theirs.text(row) for link in key).strip(" /") or f"#{row + 1}"

    contents = [Column("", "number", cell_keys(column)) for column in other.columns]
    distinct = np.sort(np.unique(same_rows(contents, np.arange(other.rows)), return_index=True)[1])
    keyed = distinct[~np.isnan(their_codes).all(axis=0)[distinct]]
    cases, first, counts = np.unique(theirs[keyed], return_index=True, return_counts=True)
    if len(repeated := np.sort(keyed[first[(counts > 1) & np.isin(cases, ours)]])):
        raise BpdeskError(
            "no_pairing.repeats",
            "{key} does not identify the added rows: {values} occur more than once. Choose a key column that does, or "
            "match by position if the order is the same.",
            key=[link.theirs.name for link in key],
            values=_listed(repeated, their_key),
        )
    partners = np.full(len(ours) + len(theirs), -1)
    partners[cases] = keyed[first]
    rows = partners[ours]
    if (rows < 0).all():
        raise _few_paired(key, 0)
    return Pairing(rows, key, list(_unpaired_notes(rows, distinct, our_key, their_key)))


def _unpaired_notes(
    rows: np.ndarray, their_rows: np.ndarray, our_name: Callable[[int], str], their_name: Callable[[int], str]
) -> Iterator[Message]:
    if len(alone := np.flatnonzero(rows < 0)):
        yield Message(
            "join.ours_alone",
            "{count} [row of the table has no match, so its|rows of the table have no match, so their] new cells stay "
            "empty: {keys}.",
            count=len(alone),
            keys=_listed(alone, our_name),
        )
    if len(alone := np.setdiff1d(their_rows, rows)):
        yield Message(
            "join.theirs_alone",
            "{count} added [row has no match and was|rows have no match and were] left out: {keys}.",
            count=len(alone),
            keys=_listed(alone, their_name),
        )
    uses = np.append(np.bincount(rows[rows >= 0]), 0)
    if len(shared := np.flatnonzero(uses > 1)):
        yield Message(
            "join.shared",
            "{count} added [row matches|rows each match] several rows of the table: {keys}.",
            count=len(shared),
            keys=_listed(shared, their_name),
        )


def _listed(rows: np.ndarray, name: Callable[[int], str]) -> Message:
    first = [Message("part.cell_address", "{cell}", cell=name(row)) for row in rows[:_KEYS_NAMED].tolist()]
    return list_cells(first, len(rows))

"""The columns of one table beside those of another."""

from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.combining.addition import Combined, is_unnamed
from bpdesk.data.combining.pairing import Pairing, shared_columns
from bpdesk.data.edits import with_blank_rows
from bpdesk.data.table import Table, distinct_names


def joined(table: Table, other: Table, pairing: Pairing, title: str) -> Combined:
    """The key, and other columns that only repeat the table's, appear once. Those with no name are called `title`."""
    mismatches = list(pairing.mismatches)
    names = {
        column: f"{title} {number}" if is_unnamed(column.name) else column.name
        for number, column in enumerate(other.columns, 1)
    }
    keys = {(link.ours, link.theirs): link for link in pairing.key}  # Their texts have been compared already.
    for shared in shared_columns(table, other):
        link = keys.get((shared.ours, shared.theirs), shared)
        names[link.theirs] = f"{link.theirs.name} ({title})"
        if len(differing := link.differing(pairing.rows)):
            note = Message(
                "join.differs",
                "Both tables have “{name}”, and disagree in {count} [row|rows], first in row {row}. Both are kept.",
                name=link.ours.name,
                count=len(differing),
                row=int(differing[0]) + 1,
            )
            mismatches.append(note)
        elif not link.ours.missing or link.ours.missing == link.theirs.missing:
            del names[link.theirs]
    for link in pairing.key:
        names.pop(link.theirs, None)
    if not names:
        raise BpdeskError("columns_known", "The table already has all these columns, with the same values.")
    new_names = distinct_names([*table.names, *names.values()])[len(table.names) :]
    # A row with no partner takes the blank one at the end.
    rows = np.where(pairing.rows < 0, other.rows, pairing.rows)
    taken = with_blank_rows(Table(tuple(names)), 1).take(rows)
    added = (replace(each, name=name, source_column=None) for each, name in zip(taken.columns, new_names, strict=True))
    if pairing.key:
        note = Message(
            "join.by_key",
            "Rows were matched by {key}: {count} of {rows} found a match.",
            key=[link.ours.name for link in pairing.key],
            count=np.count_nonzero(pairing.rows >= 0),
            rows=table.rows,
        )
    else:
        note = Message("join.by_position", "Rows were matched by position, so both tables must be in the same order.")
    return Combined(replace(table, columns=(*table.columns, *added)), [note], mismatches)

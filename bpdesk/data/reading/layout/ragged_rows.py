"""Lines of a text file with more or fewer fields than the rest, whose values may stand under the wrong names."""

from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.separators import ALIGNED
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.options import AmbiguousFile, Choice, ReadOptions
from bpdesk.data.reading.types.cell_type import CellType


def resolve_ragged_rows(
    layout: Layout, options: ReadOptions, separator: str | None
) -> tuple[Layout, list[str], list[Message]]:
    """The layout to use, the name of each column of its block, and notes."""
    block = layout.block
    names = layout.names.names
    if block.grid.fields is None:
        return layout, names, []
    fields = block.grid.fields[layout.rows]
    name_rows = layout.names.name_rows
    usual = int(np.bincount(fields).argmax())
    stated = int(block.grid.fields[name_rows].max()) if name_rows else usual
    if name_rows and (fields == stated + 1).all() and _has_row_names(layout, stated):
        note = Message("row_names", "The header is one field short, so the first column was taken as the rows' names.")
        return layout, ["", *names[:-1]], [note]
    named = [column for column, name in zip(block.columns.tolist(), names, strict=True) if name]
    needed = min(max(named, default=usual - 1), int(block.columns[-1])) + 1
    long = block.types[:, block.columns >= stated][layout.is_sample].any(axis=1)
    short = fields < needed
    ragged = long | short
    if not ragged.any():
        return layout, names, []
    rows = (layout.rows[ragged] + 1).tolist()
    if options.ragged == "skip":
        if ragged.all():
            raise BpdeskError("no_rows", "No line has as many fields as the header.")
        is_sample = layout.is_sample.copy()
        is_sample[np.flatnonzero(is_sample)[ragged]] = False
        note = Message(
            "ragged_rows.skipped",
            "[Row|Rows] {rows} [has|have] more or fewer fields than the rest, and [was|were] left out.",
            rows=rows,
        )
        return replace(layout, is_sample=is_sample), names, [note]
    if options.ragged == "fill" or (not long.any() and _only_the_end_is_left_off(layout, fields, short, separator)):
        note = Message(
            "ragged_rows.filled",
            "[Row|Rows] {rows} [has|have] more or fewer fields than the rest, and [was|were] filled in from the left.",
            rows=rows,
        )
        return layout, names, [note]
    question = Message(
        "ragged_rows.question",
        "The table has {expected} [column|columns], but some rows do not (row numbers: {rows}). Row {row} has {found} "
        "[field|fields]. Values may be in the wrong column, for example if a decimal comma or a comma in a text was "
        "read as a separator.",
        expected=needed,
        rows=rows,
        row=rows[0],
        found=fields[ragged][0],
    )
    fill = Message("part.fill_ragged_rows", "Keep those rows, filled from the left")
    skip = Message("part.skip_ragged_rows", "Leave those rows out")
    choices = [Choice(fill, replace(options, ragged="fill")), Choice(skip, replace(options, ragged="skip"))]
    raise AmbiguousFile(question, choices[:1] if ragged.all() else choices, options)


def _has_row_names(layout: Layout, stated: int) -> bool:
    """R writes a name or number before each row, and nothing above them."""
    block = layout.block
    if not np.array_equal(block.columns, np.arange(stated + 1)) or len(layout.rows) < 3:
        return False
    if block.column_types[0] == CellType.NUMBER:
        return np.array_equal(block.grid.values(layout.rows, 0), np.arange(len(layout.rows)) + 1)
    distinct = len(np.unique(block.grid.codes[layout.rows, 0]))
    return block.column_types[0] == CellType.TEXT and distinct == len(layout.rows)


def _only_the_end_is_left_off(layout: Layout, fields: np.ndarray, short: np.ndarray, separator: str | None) -> bool:
    """People leave off a remark, or the target of the last rows, which are to be predicted; a logger is cut short."""
    if short.all() and separator in (" ", ALIGNED):
        return False
    block = layout.block
    left_off = block.column_types[block.columns >= fields.min()]
    return bool(short[short.argmax() :].all() or np.isin(left_off, (CellType.TEXT, CellType.EMPTY)).all())

"""Changes to a table. Each gives a new table that shares the columns it did not touch, so undo is cheap."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.directions import with_column_renamed
from bpdesk.data.formulas.columns import following_rename
from bpdesk.data.matching import typed_into
from bpdesk.data.reading import typed_column
from bpdesk.data.reading.types.text_pool import DITTO_MARKS
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Kind, Table, last_kept
from bpdesk.data.units import stem_key

ADDED_HERE = -1


def with_texts(column: Column, rows: np.ndarray, texts: Sequence[str], heading: str = "") -> Column:
    """Type a text into each row, or one text into all. What does not fit the column's kind is kept as unread."""
    return with_cells(column, rows, typed_into(column, typed_column(heading or column.name, texts, column.kind)))


def with_cells(column: Column, rows: np.ndarray, typed: Column) -> Column:
    """Put the cells of a column of the same kind into these rows, or its one cell into all."""
    values = column.values.copy()
    if column.kind == "category":
        wanted = set(typed.levels)
        codes = {level: code for code, level in enumerate(column.levels) if level in wanted}
        new = tuple(level for level in typed.levels if level not in codes)
        codes |= {level: code for code, level in enumerate(new, len(column.levels))}
        values[rows] = np.array([*(codes[level] for level in typed.levels), np.nan])[typed.codes]
        return _without_unused_levels(replace(column, values=values, levels=column.levels + new))
    values[rows] = typed.values
    changed = set(rows.tolist()) if column.unread else set()
    unread = {row: text for row, text in column.unread.items() if row not in changed}
    for place, text in typed.unread.items():
        unread |= dict.fromkeys((rows if len(typed.values) == 1 else rows[place : place + 1]).tolist(), text)
    return replace(column, values=values, unread=unread)


def filled_down(column: Column) -> Column:
    """Each empty cell, or ditto mark, takes the cell above it, as where the settings of replicates are written once."""
    texts = column.as_category()
    dittos = [code for code, level in enumerate(texts.levels) if level in DITTO_MARKS]
    own = ~np.isnan(texts.values) & ~np.isin(texts.values, dittos)
    filled = column.take(last_kept(own))
    return _without_unused_levels(filled) if column.kind == "category" else filled


def cleared(table: Table, blocks: Iterable[tuple[Sequence[str], np.ndarray]]) -> Table:
    """Empty the cells of each block, which is some columns' names and some rows."""
    parts = defaultdict(list)
    for names, rows in blocks:
        for name in names:
            parts[name].append(rows)
    for name, each in parts.items():
        table = table.with_column(with_texts(table[name], np.concatenate(each), [""]))
    return table


def pasted(table: Table, text: str, selected: np.ndarray, onwards: np.ndarray, first_column: int) -> Table:
    """Paste clipboard text. One cell fills the `selected` rows; more go into the rows `onwards`, and then new rows.

    A first line of the columns' names, as a copy from here has, is passed over.
    """
    try:
        cells = [[cell.strip() for cell in line] for line in csv.reader(io.StringIO(text, None), delimiter="\t")]
    except csv.Error as error:
        raise BpdeskError("bad_paste", "The clipboard does not hold a spreadsheet's cells.") from error
    width = max(map(len, cells), default=0)
    columns = table.columns[first_column : first_column + width]
    if len(columns) < width:
        raise BpdeskError(
            "paste_too_wide",
            "The copied cells are {width} columns wide, and there is room for {room}.",
            width=width,
            room=len(columns),
        )
    headings = [column.name for column in columns]
    if len(cells) > 1 and list(map(stem_key, cells[0])) == list(map(stem_key, headings)):  # Perhaps in other units.
        headings, *cells = cells
    elif len(cells) > 1 and cells[0] and set(cells[0]) <= set(table.names):
        cells = cells[1:]
    rows = selected
    if len(cells) * width > 1:
        extra = max(0, len(cells) - len(onwards))
        rows = np.concatenate([onwards[: len(cells)], table.rows + np.arange(extra)])
        table = with_blank_rows(table, extra)
    for place, column in enumerate(columns):
        texts = [line[place] if place < len(line) else "" for line in cells]
        table = table.with_column(with_texts(table[column.name], rows, texts, headings[place]))
    return table


def with_blank_rows(table: Table, count: int) -> Table:
    if not count:
        return table
    columns = tuple(replace(each, values=np.append(each.values, np.full(count, np.nan))) for each in table.columns)
    return replace(table, columns=columns, source_rows=np.append(row_origins(table), np.full(count, ADDED_HERE)))


def row_origins(table: Table) -> np.ndarray:
    """For each row its row in the file, or `ADDED_HERE`. Rows of further files count down from below that."""
    return np.arange(table.rows) if table.source_rows is None else table.source_rows


def without_rows(table: Table, roles: Roles, rows: np.ndarray) -> tuple[Table, Roles]:
    keep = np.ones(table.rows, bool)
    keep[rows] = False
    if not keep.any():
        raise BpdeskError("no_rows", "A table needs at least one row.")
    return table.take(np.flatnonzero(keep)), roles.moved(np.where(keep, keep.cumsum() - 1, -1))


def renamed(table: Table, roles: Roles, old: str, new: str) -> tuple[Table, Roles]:
    new = new.strip()
    if not new or (new != old and new in table.names):
        raise BpdeskError("bad_name", "Each column needs a name of its own; “{name}” cannot be used.", name=new)
    columns = tuple(replace(column, name=new) if column.name == old else column for column in table.columns)
    columns = tuple(following_rename(column, old, new) for column in columns)
    given = {new if name == old else name: role for name, role in roles.columns.items()}
    bounds = {new if name == old else name: ends for name, ends in roles.bounds.items()}
    roles = replace(roles, decisions={new if name == old else name: rule for name, rule in roles.decisions.items()})
    roles = replace(roles, planned=tuple(new if name == old else name for name in roles.planned))
    directions = with_column_renamed(roles.directions, old, new)
    return replace(table, columns=columns), replace(roles, columns=given, bounds=bounds, directions=directions)


def with_kind(column: Column, kind: Kind) -> Column:
    """Read the cells' texts anew. None is lost: those that do not fit are kept as unread."""
    if kind == column.kind:
        return column
    texts = column.as_category()
    if kind == "category":
        return texts
    typed = typed_column(column.name, [*texts.levels, ""], kind)
    codes = texts.codes  # A missing cell's -1 picks the empty text.
    unfit = np.flatnonzero(np.isin(codes, list(typed.unread)))
    unread = {row: typed.unread[code] for row, code in zip(unfit.tolist(), codes[unfit].tolist(), strict=True)}
    return replace(column, kind=kind, values=typed.values[codes], levels=(), unread=unread)


def _without_unused_levels(column: Column) -> Column:
    used = np.bincount(column.known.astype(np.intp), minlength=len(column.levels)) > 0
    new_codes = np.append(used.cumsum() - 1, np.nan)
    return replace(column, values=new_codes[column.codes], levels=tuple(compress(column.levels, used.tolist())))

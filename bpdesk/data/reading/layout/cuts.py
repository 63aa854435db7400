"""Cutting a grid into the blocks of cells that belong together: tables stacked or side by side, and stray cells."""

from itertools import groupby

import numpy as np

from bpdesk.data.reading.layout.blocks import Block, after_gaps
from bpdesk.data.reading.types.cell_type import CellType, is_text, is_value
from bpdesk.data.table import fold

_MOST_CUTS = 200
_MOST_NESTING = 4
_MOST_ROWS_TO_DATA = 4  # From a header to its first values.
_LEAST_ROWS_SHARED = 0.8  # Of the shorter of two parts of one table.
_FEWEST_ROWS = 3  # Fewer lines with values, directly above a header, are its title.
_ROWS_COMPARED, _ROWS_SEARCHED = 20, 300


def find_blocks(block: Block, depth: int = 0) -> list[Block]:
    if not block.types.size:
        return []
    parts = [] if depth == _MOST_NESTING else _side_by_side(block) or _stacked(block)
    return [found for part in parts for found in find_blocks(part, depth + 1)] or [block]


def _side_by_side(block: Block) -> list[Block]:
    groups = np.split(np.arange(len(block.columns)), after_gaps(block.columns))
    if not 1 < len(groups) <= _MOST_CUTS:
        return []
    parts = [groups[0]]
    for group in groups[1:]:
        if _run_across(*(Block.of(block.grid, block.rows, block.columns[each]) for each in (parts[-1], group))):
            parts[-1] = np.concatenate([parts[-1], group])
        else:
            parts.append(group)
    return [Block.of(block.grid, block.rows, block.columns[part]) for part in parts] if len(parts) > 1 else []


def _run_across(left: Block, right: Block) -> bool:
    """Whether the same rows go on beyond empty columns, under other names."""
    shared = np.isin(left.rows, right.rows, kind="table").sum()
    fewer, more = sorted((len(left.rows), len(right.rows)))
    names = _first_names(right)
    if shared < max(more / 2, _LEAST_ROWS_SHARED * fewer) or len(names & _first_names(left)) > max(1, len(names) / 2):
        return False
    if not names or min(left.value_columns.sum(), right.value_columns.sum()) < 2:
        return True
    # Each could stand alone, so any sign of that is enough: other rows, a wide gap, or a key column of its own.
    left_rows, right_rows = (each.rows[np.flatnonzero(each.fitting)[[0, -1]]].tolist() for each in (left, right))
    first = right.grid.values(right.rows[right.body.start :][:_ROWS_COMPARED], right.columns[0])
    has_key = right.column_types[0] == CellType.DATE or (len(first) > _FEWEST_ROWS and (np.diff(first) == 1).all())
    return left_rows == right_rows and right.columns[0] - left.columns[-1] == 2 and not has_key


def _first_names(block: Block) -> set[str]:
    top = int(block.is_wide.argmax())
    return set(map(fold, block.texts(top, block.types[top] == CellType.TEXT)))


def _stacked(block: Block) -> list[Block]:
    cuts = _cut_below_bridge(block) or _cuts_at_headers(block) or _cuts_around_body(block)
    return [Block.of(block.grid, rows, block.columns) for rows in np.split(block.rows, cuts)] if cuts else []


def _cuts_at_headers(block: Block) -> list[int]:
    """Where names stand over values again. The same header, with no title of its own, is no new table."""
    data = np.flatnonzero((block.value_counts > 0) & (block.counts > 1))
    worded = np.flatnonzero((block.value_counts == 0) & (block.counts > 1))[: 10 * _MOST_CUTS]
    cuts: list[int] = []
    names: list[list[str]] = []
    start = 0  # Of the present table, among the rows of data.
    for following, run in groupby(worded.tolist(), lambda index: int(np.searchsorted(data, index))):
        header = [index for index in run if following < len(data) and _stands_over(block, index, data[following])]
        header = [index for index in header if block.counts[index : data[following]].min() > 1] or header
        # The names are the first row with most words over the values. Above them may be a title of several cells.
        header.sort(key=lambda index: -is_text(block.types[index, is_value(block.types[data[following]])]).sum())
        texts = list(map(block.texts, header))
        is_known = bool(texts) and texts[0] in names
        # Mostly the names from above: the columns have changed their places or their units.
        is_redone = bool(texts) and any(2 * len({*texts[0]} & {*each} - {""}) > len(each) for each in names)
        names += texts
        if not header or not following:
            continue
        above, last, index = data[start:following][-_ROWS_COMPARED:], int(data[following - 1]), header[0]
        under = is_value(block.types[data[following]])
        words = len(set(block.texts(index, under & (block.types[index] == CellType.TEXT))))
        own = list(filter(None, texts[0]))
        if not words or (len(header) == 1 and len(set(own)) <= len(own) / 2):
            continue
        gaps = after_gaps(block.rows[last : index + 1])
        reshaped = (block.types[above].any(axis=0) != block.types[[index, data[following]]].any(axis=0)).any()
        if len(gaps):
            is_apart = words > 1 or reshaped
        else:  # A sample that failed has words for its values too, but it keeps its number and the table's shape.
            is_apart = len(above) >= _FEWEST_ROWS and words == under.sum() > 1
            keys = block.grid.codes[:, block.columns[0]]
            is_apart = is_apart and (reshaped or (under[0] and keys[block.rows[index]] not in keys[block.rows[data]]))
        titled = index > last + 1 and block.counts[index - 1] <= block.counts[index] / 2
        titled = titled and (block.counts[index - 1] == 1 or is_known)
        if titled or ((is_apart or (is_redone and len(above) >= _FEWEST_ROWS)) and not is_known):
            cuts.append(last + (int(gaps[0]) if len(gaps) else 1))
            names, start = texts, following
    return cuts[:_MOST_CUTS]


def _stands_over(block: Block, index: int, below: int) -> bool:
    """Whether a row has text over most values of a row just below it."""
    under = is_value(block.types[below])
    covers = (under & is_text(block.types[index])).sum() >= under.sum() / 2
    return bool(below - index <= _MOST_ROWS_TO_DATA and covers and block.counts[index] > block.counts[below] / 2)


def _cut_below_bridge(block: Block) -> list[int]:
    """Below a line of details that reaches across the empty column between two tables."""
    has_values = block.value_counts[:_ROWS_SEARCHED] > 0
    header = int((block.counts[:_ROWS_SEARCHED] * ~has_values).argmax())
    if not has_values[:header].any():
        return []
    cut = int(np.flatnonzero(has_values[:header])[-1]) + 1
    used = np.flatnonzero(block.types[cut:].any(axis=0))
    bridges = block.types[:cut, used[after_gaps(used)] - 1].any(axis=1)
    return [cut] if bridges.any() and not (bridges & (block.clashes[:cut] == 0)).any() else []


def _cuts_around_body(block: Block) -> list[int]:
    """Where a gap or a line of text parts the body from other cells. A line or two stay, to be judged one by one."""
    if not block.value_columns.any():
        return []
    body = block.body
    cuts = []
    above = np.flatnonzero(((block.value_counts > 0) & (block.clashes > 0) & ~block.is_keyed)[: body.start])
    if len(above) >= _FEWEST_ROWS and len(gaps := after_gaps(block.rows[above[-1] : body.start + 1])):
        cuts.append(int(above[-1] + gaps[0]))
    below = np.arange(body.stop, len(block.rows))
    is_text_line = (
        block.is_odd[below] & ~block.is_keyed[below] & ((block.clashes[below] > 0) | (block.counts[below] == 1))
    )
    breaks = (block.rows[below] - block.rows[below - 1] > 1) | is_text_line
    rest = below[breaks.argmax() :] if breaks.any() else below[:0]
    foreign = block.is_odd[rest]
    unlike = np.count_nonzero(foreign | ((block.clashes[rest] > 0) & ~block.is_keyed[rest]))
    is_footer = unlike > len(rest) / 2 and np.count_nonzero(block.fits[rest]) < np.count_nonzero(foreign) / 3
    if is_footer and np.count_nonzero(block.counts[rest] > 1) > 1:
        cuts.append(int(rest[0]))
    return cuts

"""Which rows of a block name its columns."""

from __future__ import annotations

import numpy as np

from bpdesk.data.reading.layout.blocks import Block, is_value
from bpdesk.data.reading.layout.naming import MOST_HEADER_ROWS, Header, holds_units, read_names
from bpdesk.data.reading.options import Expected
from bpdesk.data.reading.types.vocabulary import Sort
from bpdesk.data.table import fold_name

_ROWS_SEARCHED = 300


def find_header(block: Block, expected: Expected) -> Header:
    header = _header_over_values(block) if block.value_columns.any() else _header_over_text(block)
    if not expected:
        return header
    wanted = set(map(fold_name, expected))
    found = len(wanted & set(map(fold_name, read_names(block, header).names)))
    if found < len(wanted):
        matches = [len(wanted & set(map(fold_name, block.texts(index)))) for index in range(min(len(block.rows), 50))]
        if max(matches) > found:
            start = matches.index(max(matches))
            return Header(start, start + 1 + holds_units(block, start + 1))
    return header


def _header_over_text(block: Block) -> Header:
    start = int(block.wide.argmax())
    places = range(min(len(block.columns), 30))
    repeated = any(block.texts(index) == block.texts(start) for index in range(start + 1, min(len(block.rows), 200)))
    is_data = sum(block.recurs(start, place) for place in places) > len(places) / 2 and not (
        repeated and len(places) > 1 and _all_rare(block, start)
    )
    return Header(start, start + (not is_data))


def _all_rare(block: Block, index: int) -> bool:
    """Whether a row's cells recur only together, as those of a repeated header do."""
    codes = block.grid.codes[np.ix_(block.rows[:2000], block.columns)]
    same = codes == codes[index]
    return bool((same.any(axis=1) == same.all(axis=1)).all())


def _header_over_values(block: Block) -> Header:
    sorts, wide = block.sorts[:_ROWS_SEARCHED], block.wide[:_ROWS_SEARCHED]
    cells = sorts[:, block.value_columns]
    fitting = is_value(cells) & ((cells == Sort.NUMBER) | (block.column_sorts[block.value_columns] != Sort.NUMBER))
    values, words = fitting.sum(axis=1), (cells == Sort.TEXT).sum(axis=1)
    odd = ((cells > Sort.MARK) & ~fitting).sum(axis=1)
    clean = wide & (values > 0) & (odd <= values // 4) & (words <= values // 8)
    first = int(clean.argmax()) if clean.any() else int(wide.argmax()) + 1
    under_names = (wide & (odd > values))[max(0, first - 1) : first].any()
    if first < len(sorts) - 1 and not under_names and _numbers_are_names(block, first, bool(words[first])):
        return Header(first, first + 1 + holds_units(block, first + 1))

    named = np.flatnonzero((wide & (odd > 0) & ((odd >= values) | (words > 0)))[:first])
    if not len(named):
        return _header_with_gaps(block, min(first, len(sorts) - 1), (values > 0) & (words == 0))
    # Of “name, value” lines, a header and first rows with some text in them, the header is the last with most names.
    strength = (odd - values)[named] + (block.counts[named] >= block.usual_count)
    runs = np.split(named, np.flatnonzero(np.diff(block.rows[named]) > 1) + 1)
    best = named[len(named) - 1 - int(strength[::-1].argmax())]
    run = next(run for run in runs if best in run)
    start = int(best)
    while start - 1 in run and not values[start - 1] and (_is_header_row(block, start) or _may_be_sample(block, start)):
        start -= 1
    stop = start + 1
    while stop < first and stop - start < MOST_HEADER_ROWS and _is_header_row(block, stop):
        stop += 1
    if start and _holds_groups(block, start - 1):
        start -= 1
    return Header(start, stop + (stop < len(block.rows) - 1 and _holds_numbered_names(block, stop)))


def _header_with_gaps(block: Block, first: int, is_data: np.ndarray) -> Header:
    """Above the first clean row, rows of values are data too, and a row of text may name just a few columns."""
    fields = block.grid.fields

    def adjoins(index: int) -> bool:
        return index >= 0 and block.rows[index + 1] - block.rows[index] == 1

    while adjoins(first - 1) and is_data[first - 1] and block.counts[first - 1] > 1:
        if fields is not None and fields[block.rows[first - 1]] <= fields[block.rows[first]] / 2:
            break  # Such as the numbers of rows and columns, which some programs write first.
        first -= 1
    above = block.sorts[first - 1]
    named = adjoins(first - 1) and above[1:].any() and not is_value(above).any()
    return Header(first - bool(named), first)


def _numbers_are_names(block: Block, index: int, has_words: bool) -> bool:
    """Wavelengths, years or 0, 1, 2 across the top: they run one way, as the rows below do not."""
    columns = block.columns[(block.sorts[index] == Sort.NUMBER)]
    percentages = [
        all(text.endswith("%") for text in block.grid.texts(row, columns)) for row in block.rows[index : index + 3]
    ]
    if len(columns) > 1 and percentages[0] and not any(percentages[1:]):
        return True
    steps, *below = (np.diff(block.grid.values(row, columns)) for row in block.rows[index : index + 4])
    if len(steps) < 2 or (block.sorts[index] == Sort.MARK).any() or not ((steps > 0).all() or (steps < 0).all()):
        return False
    if has_words:
        return True
    even = np.allclose(steps, steps[0], rtol=0.02) and not any(np.allclose(each, each[0], rtol=0.02) for each in below)
    first = block.grid.values(block.rows[index], columns[0])
    counted = steps[0] == 1 and (1900 < first < 2100 or (first in (0, 1) and any((each % 1).any() for each in below)))
    alone = len(steps) >= 12 and not any((np.sign(each) == np.sign(steps)).all() for each in below)
    return bool((even and (counted or len(steps) >= 7)) or alone)


def _is_header_row(block: Block, index: int) -> bool:
    """Whether a row directly under names is more of the header, and not a first sample with text for its values."""
    sorts = block.sorts[index]
    if holds_units(block, index):
        return True
    if is_value(sorts).mean() > 0.1 or not (sorts[block.value_columns] > Sort.CLOCK).any():
        return False
    if _has_levels(block, index):
        return False
    if (
        block.counts[index - 1] < block.counts[index]
        or (sorts == Sort.EMPTY)[block.sorts[index - 1] != Sort.EMPTY].any()
    ):
        return not any(text[:1] in "<>~≤≥" for text in block.texts(index) if text) and (
            block.counts[index] > 1 or not sorts[0]
        )
    above = block.texts(index - 1)
    words = {
        text
        for text, sort, value in zip(block.texts(index), sorts, block.value_columns, strict=True)
        if value and sort == Sort.TEXT
    }
    return len(words) > max(1, block.value_columns.sum() / 2) or len(set(above)) < len(above)


def _may_be_sample(block: Block, index: int) -> bool:
    """Whether a row of text under another may be a first sample, with <0.01 or “broke” where values belong."""
    words = int((block.sorts[index, block.value_columns] == Sort.TEXT).sum())
    return block.counts[index - 1] >= block.counts[index] and (
        words < min(2, len(block.columns) - 1) or _has_levels(block, index)
    )


def _has_levels(block: Block, index: int) -> bool:
    places = np.flatnonzero((block.sorts[index] == Sort.TEXT) & ~block.value_columns)[:20]
    return any(block.recurs(index, place) for place in places) and not _all_rare(block, index)


def _holds_numbered_names(block: Block, index: int) -> bool:
    """Whether numbers under the names are (1), (2), (3) for all columns, or such as 3, 7, 28 under one group's name."""
    texts = block.texts(index)
    if len(texts) > 2 and [text.strip("()（）") for text in texts] == [str(place + 1) for place in range(len(texts))]:
        return texts[0] != "1" or not block.value_columns.all()
    named, filled = block.sorts[index - 1] != Sort.EMPTY, block.sorts[index] != Sort.EMPTY
    in_group = ~named | np.append(~named[1:], False)
    return bool(
        named[0] and in_group.any() and not filled.all() and (filled == in_group).all() and block.sorts[index + 1].all()
    )


def _holds_groups(block: Block, index: int) -> bool:
    """Whether a sparse row directly above the names sorts them into groups, where a title would only head them."""
    if block.rows[index + 1] - block.rows[index] > 1 or block.counts[index] >= len(block.columns):
        return False
    below = block.texts(index + 1)
    places = np.flatnonzero(block.sorts[index])
    needed = len(set(below)) < len(below) or any(not below[place] for place in places)
    return needed and (len(places) > 1 or places[0] > 0) and not is_value(block.sorts[index]).all()

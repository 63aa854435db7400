"""Which rows of a block name its columns, and the names that they make."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bpdesk.data.reading.blocks import Block, is_value
from bpdesk.data.reading.options import Expected
from bpdesk.data.reading.vocabulary import Sort
from bpdesk.data.table import fold

_ROWS_SEARCHED = 300
_MOST_HEADER_ROWS = 4
_SYMBOL = (
    r"([kMGmμµucdn]?(m|g|s|l|L|Pa|N|J|W|Wh|V|A|Hz|mol|M|bar|Ω|F|S|T|eV)|t|h|hr|d|K|C|min|sec|days?|years?|rpm|r|ppm|ppb|psi|"
    r"ksi|atm|in|ft|lbs?|deg ?[CF]?|rad|dB|H[VB]|HR[ABC]|pcs|units?|text|[a-z.]* ?%|‰|[°º][CF]?|[℃℉㎡㎏㎜]|1|"
    r"[万亿千毫平立方公]*[元人吨米克升辆次个天年度秒里斤帕]|小时|分钟|单位)(\^?-?[1-4]|⁻?[¹²³])?"
)
_UNIT = re.compile(rf"[(\[（【].*[)\]）】]|-+|/|/?{_SYMBOL}( ?[/·*. ] ?\(?{_SYMBOL}\)?)*")


@dataclass(frozen=True)
class Header:
    """Positions among a block's rows: titles end at `start`, and the data begin at `stop`."""

    start: int
    stop: int


@dataclass(frozen=True)
class Names:
    """A name, empty if there is none, and a unit for each column; and the grid's rows that gave names and units."""

    names: list[str]
    units: list[str]
    name_rows: list[int]
    unit_rows: list[int]


def find_header(block: Block, expected: Expected) -> Header:
    header = _header_over_values(block) if block.value_columns.any() else _header_over_text(block)
    if not expected:
        return header
    wanted = set(map(fold, expected))
    found = len(wanted & set(map(fold, read_names(block, header).names)))
    if found < len(wanted):
        matches = [len(wanted & set(map(fold, block.texts(index)))) for index in range(min(len(block.rows), 50))]
        if max(matches) > found:
            start = matches.index(max(matches))
            return Header(start, start + 1 + _holds_units(block, start + 1))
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
        return Header(first, first + 1 + _holds_units(block, first + 1))

    named = np.flatnonzero((wide & (odd > 0) & ((odd >= values) | (words > 0)))[:first])
    if not len(named):
        # Narrow rows of values above the first full one are data with gaps.
        start = first = min(first, len(sorts) - 1)
        while (
            start
            and values[start - 1]
            and not odd[start - 1]
            and block.rows[start] - block.rows[start - 1] == 1
            and block.counts[start - 1] > 1
        ):
            start -= 1
        return Header(start, start)
    # Of “name, value” lines, a header and first rows with some text in them, the header is the last with most names.
    strength = (odd - values)[named] + (block.counts[named] >= block.usual_count)
    runs = np.split(named, np.flatnonzero(np.diff(block.rows[named]) > 1) + 1)
    best = named[len(named) - 1 - int(strength[::-1].argmax())]
    run = next(run for run in runs if best in run)
    start = int(best)
    while start - 1 in run and not values[start - 1] and (_is_header_row(block, start) or _may_be_sample(block, start)):
        start -= 1
    stop = start + 1
    while stop < first and stop - start < _MOST_HEADER_ROWS and _is_header_row(block, stop):
        stop += 1
    if start and _holds_groups(block, start - 1):
        start -= 1
    return Header(start, stop)


def _numbers_are_names(block: Block, index: int, has_words: bool) -> bool:
    """Wavelengths, years or 0, 1, 2 across the top: they run one way, as the rows below do not."""
    columns = block.columns[(block.sorts[index] == Sort.NUMBER)]
    steps, *below = (np.diff(block.grid.values(row, columns)) for row in block.rows[index : index + 4])
    if len(steps) < 2 or not ((steps > 0).all() or (steps < 0).all()):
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
    if _holds_units(block, index):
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


def _holds_units(block: Block, index: int) -> bool:
    if not 0 < index < len(block.rows) or block.counts[index] > block.counts[index - 1] + 1:
        return False
    texts = [text for text in block.texts(index) if text]
    if any(
        text != "1"
        for text, sort in zip(block.texts(index), block.sorts[index], strict=True)
        if Sort.NUMBER <= sort <= Sort.CLOCK
    ):
        return False
    over_values = (block.sorts[index] == Sort.TEXT) & (block.column_sorts != Sort.TEXT)
    return bool(over_values.any()) and sum(bool(_UNIT.fullmatch(text)) for text in texts) >= 0.6 * len(texts)


def _holds_groups(block: Block, index: int) -> bool:
    """Whether a sparse row directly above the names sorts them into groups, where a title would only head them."""
    if block.rows[index + 1] - block.rows[index] > 1 or block.counts[index] >= len(block.columns):
        return False
    below = block.texts(index + 1)
    places = np.flatnonzero(block.sorts[index])
    needed = len(set(below)) < len(below) or any(not below[place] for place in places)
    return needed and (len(places) > 1 or places[0] > 0) and not is_value(block.sorts[index]).all()


def read_names(block: Block, header: Header) -> Names:
    indices = range(header.start, min(header.stop, len(block.rows)))
    unit_indices = [index for index in indices[1:] if _holds_units(block, index)][-1:]
    indices_of_names = [index for index in indices if index not in unit_indices]
    blank = [""] * len(block.columns)
    units = [text.strip("()[]（）【】-/ ") for text in block.texts(unit_indices[0])] if unit_indices else blank
    rows = [_unmerged(block, index) for index in indices_of_names]
    if rows and len(rows[0]) > 1:
        rows[0][0] = re.sub(r"^(#|%|//) +(?=\S)", "", rows[0][0])
    # A row that names every column by itself is enough, and the others are groups or descriptions.
    # Above two columns, a line of two texts is more often a detail such as “Operator, Li”.
    for index, names in list(zip(indices_of_names, rows, strict=True))[:: 1 if len(blank) > 2 else -1]:
        if all(names[1:]) and len(set(names)) == len(names) and (names[0] or not any(row[0] for row in rows)):
            indices_of_names, rows = [index], [names]
            break
    names = _joined(rows) if rows else blank
    times = Counter(names)
    names = [
        f"{name} ({unit})" if name and unit and times[name] > 1 else name
        for name, unit in zip(names, units, strict=True)
    ]
    return Names(names, units, block.rows[indices_of_names].tolist(), block.rows[unit_indices].tolist())


def _unmerged(block: Block, index: int) -> list[str]:
    """The row's texts on one line each, with that of a merged cell in all its columns."""
    texts = [re.sub(r"\s*[\n\r\t]\s*", " ", text) for text in block.texts(index)]
    for (top, left), (_, right) in block.grid.merged:
        if top == block.rows[index] and right > left:
            start, stop = np.searchsorted(block.columns, (left, right + 1)).tolist()
            if start < stop and block.columns[start] == left:
                texts[start:stop] = [texts[start]] * (stop - start)
    return texts


def _joined(rows: list[list[str]]) -> list[str]:
    """A group's name reaches right, over the names below it, as far as the next."""
    reach = [list(row) for row in rows]
    for level, row in enumerate(reach[:-1]):
        for place in range(1, len(row)):
            named_below = all(any(lower[each] for lower in rows[level + 1 :]) for each in (place - 1, place))
            if not row[place] and named_below and not any(upper[place] != upper[place - 1] for upper in reach[:level]):
                row[place] = row[place - 1]
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*reach, strict=True)]

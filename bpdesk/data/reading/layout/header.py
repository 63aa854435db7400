"""Which rows of a block name its columns, and the names and units that they give."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bpdesk.data.reading.layout.blocks import Block, after_gaps
from bpdesk.data.reading.options import Expected, count_expected
from bpdesk.data.reading.types.cell_type import CellType, is_filled, is_text, is_value
from bpdesk.data.reading.types.units import UNIT

_ROWS_SEARCHED = 300
_ROWS_MATCHED = 50  # Against a model's names.
_MOST_VALUES_IN_HEADER = 0.1  # As a share of the row.
_STEP_TOLERANCE = 0.02
# So many numbers that run one way are no accident: in even steps, and in any steps.
_LONG_EVEN_RUN, _LONG_RUN = 7, 12
_MOST_HEADER_ROWS = 4
_LEAST_SHARE_OF_UNITS = 0.6
_MOST_MISFITS, _MOST_WORDS = 1 / 4, 1 / 8  # in a row of samples, for each of its values


@dataclass(frozen=True)
class ColumnNames:
    """A name, empty if there is none, and a unit for each column; and the grid's rows that gave names and units."""

    names: list[str]
    units: list[str]
    name_rows: list[int]
    unit_rows: list[int]


def find_header(block: Block, expected: Expected) -> range:
    """The indices of the header's rows, if any. Titles are above them, and the data below."""
    header = _header_over_values(block) if block.value_columns.any() else _header_over_text(block)
    if not expected:
        return header
    found = count_expected(read_names(block, header).names, expected)
    if found < len(expected):
        matches = [count_expected(block.texts(index), expected) for index in range(min(len(block.rows), _ROWS_MATCHED))]
        if max(matches) > found:
            start = matches.index(max(matches))
            return range(start, start + 1 + _holds_units(block, start + 1))
    return header


def _header_over_text(block: Block) -> range:
    """In a table of text alone, the first wide row is the header unless its cells recur as levels do."""
    start = int(block.is_wide.argmax())
    places = range(min(len(block.columns), 30))
    repeated = any(block.texts(index) == block.texts(start) for index in range(start + 1, min(len(block.rows), 200)))
    has_levels = sum(block.recurs(start, place) for place in places) > len(places) / 2
    is_header = not has_levels or (repeated and len(places) > 1 and _recurs_only_whole(block, start))
    return range(start, start + 1 if is_header else start)


def _recurs_only_whole(block: Block, index: int) -> bool:
    """Whether a row's cells recur only together, as those of a repeated header do."""
    codes = block.grid.codes[np.ix_(block.rows[:2000], block.columns)]
    same = codes == codes[index]
    return bool((same.any(axis=1) == same.all(axis=1)).all())


def _header_over_values(block: Block) -> range:
    """The header is sought above the first row whose values fit their columns."""
    wide = block.is_wide[:_ROWS_SEARCHED]
    cells = block.types[:_ROWS_SEARCHED, block.value_columns]
    numeric = block.column_types[block.value_columns] == CellType.NUMBER
    fitting = np.where(numeric, cells == CellType.NUMBER, is_value(cells))
    values = fitting.sum(axis=1)
    words = (cells == CellType.TEXT).sum(axis=1)
    misfits = (is_filled(cells) & ~fitting).sum(axis=1)
    clean = wide & (values > 0) & (misfits <= _MOST_MISFITS * values) & (words <= _MOST_WORDS * values)
    first = int(clean.argmax()) if clean.any() else int(wide.argmax()) + 1
    under_names = (wide & (misfits > values))[max(0, first - 1) : first].any()
    if first < len(wide) - 1 and not under_names and _numbers_are_names(block, first, bool(words[first])):
        return range(first, first + 1 + _holds_units(block, first + 1))

    named = np.flatnonzero((wide & (misfits > 0) & ((misfits >= values) | (words > 0)))[:first])
    if not len(named):
        return _header_with_gaps(block, min(first, len(wide) - 1), (values > 0) & (words == 0))
    # Of “name, value” lines, a header and first rows with some text in them, the header is the last with most names.
    strength = (misfits - values)[named] + (block.counts[named] >= block.usual_count)
    runs = np.split(named, after_gaps(block.rows[named]))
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
    if stop < len(block.rows) - 1 and _holds_numbered_names(block, stop):
        stop += 1
    return range(start, stop)


def _header_with_gaps(block: Block, first: int, is_data: np.ndarray) -> range:
    """Above the first clean row, rows of values are data too, and a row of text may name just a few columns."""
    fields = block.grid.fields
    while first > 0 and not block.follows_gap(first) and is_data[first - 1] and block.counts[first - 1] > 1:
        if fields is not None and fields[block.rows[first - 1]] <= fields[block.rows[first]] / 2:
            break  # Such as the numbers of rows and columns, which some programs write first.
        first -= 1
    above = block.types[first - 1]
    named = first > 0 and not block.follows_gap(first) and above[1:].any() and not is_value(above).any()
    return range(first - 1 if named else first, first)


def _numbers_are_names(block: Block, index: int, has_words: bool) -> bool:
    """Wavelengths, years or 0, 1, 2 across the top: they run one way, as the rows below do not."""
    columns = block.columns[block.types[index] == CellType.NUMBER]
    percentages = [
        all(text.endswith("%") for text in block.grid.texts(row, columns)) for row in block.rows[index : index + 3]
    ]
    if len(columns) > 1 and percentages[0] and not any(percentages[1:]):
        return True
    steps, *below = (np.diff(block.grid.values(row, columns)) for row in block.rows[index : index + 4])
    if len(steps) < 2 or (block.types[index] == CellType.MISSING).any() or not ((steps > 0).all() or (steps < 0).all()):
        return False
    if has_words:
        return True
    even, *even_below = (np.allclose(each, each[0], rtol=_STEP_TOLERANCE) for each in (steps, *below))
    first = block.grid.values(block.rows[index], columns[0])
    counted = steps[0] == 1 and (1900 < first < 2100 or (first in (0, 1) and any((each % 1).any() for each in below)))
    alone = len(steps) >= _LONG_RUN and not any((np.sign(each) == np.sign(steps)).all() for each in below)
    return bool((even and not any(even_below) and (counted or len(steps) >= _LONG_EVEN_RUN)) or alone)


def _is_header_row(block: Block, index: int) -> bool:
    """Whether a row directly under names is more of the header, and not a first sample with text for its values."""
    types = block.types[index]
    if _holds_units(block, index):
        return True
    has_names = is_value(types).mean() <= _MOST_VALUES_IN_HEADER and is_text(types[block.value_columns]).any()
    if not has_names or _has_levels(block, index):
        return False
    if block.counts[index - 1] < block.counts[index] or block.types[index - 1, types == CellType.EMPTY].any():
        has_bounds = any(text.startswith(tuple("<>~≤≥")) for text in block.texts(index))
        return not has_bounds and (block.counts[index] > 1 or not types[0])
    above = block.texts(index - 1)
    words = set(block.words_for_values(index))
    return len(words) > max(1, block.value_columns.sum() / 2) or len(set(above)) < len(above)


def _may_be_sample(block: Block, index: int) -> bool:
    """Whether a row of text under another may be a first sample, with <0.01 or “broke” where values belong."""
    few_words = len(block.words_for_values(index)) < min(2, len(block.columns) - 1)
    return block.counts[index - 1] >= block.counts[index] and (few_words or _has_levels(block, index))


def _has_levels(block: Block, index: int) -> bool:
    places = np.flatnonzero((block.types[index] == CellType.TEXT) & ~block.value_columns)[:20]
    return any(block.recurs(index, place) for place in places) and not _recurs_only_whole(block, index)


def _holds_numbered_names(block: Block, index: int) -> bool:
    """Whether numbers under the names are (1), (2), (3) for all columns, or such as 3, 7, 28 under one group's name."""
    texts = block.texts(index)
    if len(texts) > 2 and [text.strip("()（）") for text in texts] == [str(place + 1) for place in range(len(texts))]:
        return texts[0] != "1" or not block.value_columns.all()
    named, filled = block.types[index - 1] != CellType.EMPTY, block.types[index] != CellType.EMPTY
    in_group = ~named | np.append(~named[1:], False)
    fills_groups = in_group.any() and not filled.all() and (filled == in_group).all()
    return bool(named[0] and fills_groups and block.types[index + 1].all())


def _holds_groups(block: Block, index: int) -> bool:
    """Whether a sparse row directly above the names gathers them into groups, where a title would only head them."""
    if block.follows_gap(index + 1) or block.counts[index] >= len(block.columns):
        return False
    below = block.texts(index + 1)
    places = np.flatnonzero(block.types[index])
    needed = len(set(below)) < len(below) or any(not below[place] for place in places)
    return needed and (len(places) > 1 or places[0] > 0) and not is_value(block.types[index]).all()


def read_names(block: Block, header: range) -> ColumnNames:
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
    candidates = list(zip(indices_of_names, rows, strict=True))
    for index, names in candidates if len(blank) > 2 else reversed(candidates):
        if all(names[1:]) and len(set(names)) == len(names) and (names[0] or not any(row[0] for row in rows)):
            indices_of_names, rows = [index], [names]
            break
    names = _joined(rows) if rows else blank
    times = Counter(names)
    names = [
        f"{name} ({unit})" if name and unit and times[name] > 1 else name
        for name, unit in zip(names, units, strict=True)
    ]
    return ColumnNames(names, units, block.rows[indices_of_names].tolist(), block.rows[unit_indices].tolist())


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
    """One name a column from several rows. A group's name reaches right, over the names below it, to the next."""
    reach = [list(row) for row in rows]
    for level, row in enumerate(reach[:-1]):
        for place in range(1, len(row)):
            named_below = all(any(lower[each] for lower in rows[level + 1 :]) for each in (place - 1, place))
            if not row[place] and named_below and not any(upper[place] != upper[place - 1] for upper in reach[:level]):
                row[place] = row[place - 1]
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*reach, strict=True)]


def _holds_units(block: Block, index: int) -> bool:
    if not 0 < index < len(block.rows):
        return False
    named = block.types[max(0, index - _MOST_HEADER_ROWS + 1) : index].max(axis=0) > 0
    if block.types[index][~named][int(not named[0]) :].any():
        return False
    texts = [text for text in block.texts(index) if text]
    if any(text != "1" for text in block.texts(index, is_value(block.types[index]))):  # 1 is the unit of a ratio.
        return False
    if all(text in ("-", "[-]") for text in texts):  # No column has a unit.
        return len(texts) > 1
    over_values = (block.types[index] == CellType.TEXT) & (block.column_types != CellType.TEXT)
    return bool(over_values.any()) and len(list(filter(UNIT.fullmatch, texts))) >= _LEAST_SHARE_OF_UNITS * len(texts)

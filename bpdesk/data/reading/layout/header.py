"""Which rows of a block name its columns, and the names and units that they give."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np

from bpdesk.data.reading.layout.blocks import Block
from bpdesk.data.reading.options import Expected, count_expected
from bpdesk.data.reading.types.cell_type import CellType, is_text, is_value
from bpdesk.data.reading.types.units import UNIT

_ROWS_SEARCHED = 100  # At each end of what stands above the body.
_ROWS_MATCHED = 50  # Against a model's names.
_MOST_VALUES_IN_HEADER = 0.1  # As a share of the row.
_STEP_TOLERANCE = 0.02
# So many numbers that run one way are no accident: in even steps, and in any steps.
_LONG_EVEN_RUN, _LONG_RUN = 7, 12
_MOST_HEADER_ROWS = 4
_LEAST_SHARE_OF_UNITS, _LEAST_SHARE_UNDER_NAMES = 0.6, 1 / 3
_SPELLED_UNIT = r"(volt|amp|ampere|watt|newton|ohm|degree|met(er|re)|count)s?(/\w+)?|percent|unitless|celsius"
_ANY_CASE_UNIT = re.compile(f"{UNIT.pattern}|{_SPELLED_UNIT}", re.IGNORECASE)
# A row's score as names is the mean of these over its columns, where a text of its own counts 1.
_REPEATED_NAME, _VALUE_AS_NAME = 0.5, 0.25
_UNITS = 0.5  # The factor for a row of units.
# What it loses for standing above a gap, and above each line that is neither header nor sample.
_GAP, _FOREIGN_LINE = 0.3, 0.35
_COMMENT_MARK = re.compile(r"^(#+ *(?=[^\W\d])|(#|%|//) +(?=\S))")
_COMMENT_STARTS = ("#", "%", "//")
_MOST_WORDS_IN_NAME = 4
_LISTED_NAME = re.compile(r"\W*(?:sig(?:nal)?|col(?:umn)?|field)[ _#]*(\d+)[\s:=.-]+(\S.*)", re.IGNORECASE)
_ROWS_LISTED = 300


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
    """The row above the body that scores best as names, with the rows of groups, units and the like around it."""
    first = block.body.start
    under_names = first > 0 and block.is_wide[first - 1] and block.clashes[first - 1] > block.fitting[first - 1]
    if first < len(block.rows) - 1 and not under_names and _numbers_are_names(block, first):
        return range(first, first + 1 + _holds_units(block, first + 1))
    scores = _scores_as_names(block, first)
    start = max(scores, key=lambda index: (scores[index], index), default=0)
    if scores.get(start, 0) <= 0 or _ends_comment(block, start):
        first = _first_sample(block, first)
        return range(first, first)
    # Of rows that are as good, the first has the names and the others describe them. Above two columns, a line of
    # two texts is more often a detail such as “Operator, Li”.
    lowest = max(start - _MOST_HEADER_ROWS + 1, 0) if block.in_use.sum() > 2 else start
    while start > lowest and scores.get(start - 1, 0) >= scores[start]:
        start -= 1
    stop = start + 1
    while stop < first and _is_header_row(block, stop):
        stop += 1
    while start and stop - start < _MOST_HEADER_ROWS and _holds_groups(block, range(start, stop)):
        start -= 1
    if stop < len(block.rows) - 1 and _holds_numbered_names(block, stop):
        stop += 1
    return range(start, stop)


def _ends_comment(block: Block, index: int) -> bool:
    """Above a single column any line would do as a name. The end of a comment does only if it is no prose."""
    if block.in_use.sum() > 1 or not index:
        return False
    above, line = (" ".join(block.texts(each)).strip() for each in (index - 1, index))
    if not (line.startswith(_COMMENT_STARTS) and above.startswith(line[0])):
        return False
    words = line.lstrip("".join(_COMMENT_STARTS)).split()
    return len(words) > _MOST_WORDS_IN_NAME or not any(map(str.isalnum, line)) or line.endswith(tuple(".?!。"))


def _scores_as_names(block: Block, first: int) -> dict[int, float]:
    """For the rows above the `first` sample that may be names: up to 1 for each, less for what stands in between."""
    counts, values, clashes = block.counts[:first], block.value_counts[:first], block.clashes[:first]
    is_alone = (counts == 1) & (block.types[:first, 0] > CellType.MISSING) & (block.in_use.sum() > 1)
    is_detail = (values > 0) & (clashes >= np.maximum(block.fitting[:first], 1)) & ~block.is_keyed[:first]
    for index in np.flatnonzero(is_detail)[-_ROWS_SEARCHED:].tolist():
        is_detail[index] = _has_new_words(block, index)
    foreign_above = np.cumsum((is_alone & (values == 0)) | is_detail)
    candidates = np.flatnonzero(((clashes > 0) | (values == 0)) & ~is_alone).tolist()
    scores = {}
    for index in {*candidates[:_ROWS_SEARCHED], *candidates[-_ROWS_SEARCHED:]}:
        has_gap = first < len(block.rows) and block.rows[first] - block.rows[index] > first - index
        between = foreign_above[-1] - foreign_above[index]
        cost = _FOREIGN_LINE * between + _GAP * has_gap
        after_its_like = index > 0 and is_detail[index - 1] and counts[index] == counts[index - 1]
        in_list = is_detail[index] and (after_its_like or between)
        if cost < 1 and not in_list and _spans_the_table(block, index, is_adjacent=not cost):
            scores[index] = round(_score_as_names(block, index) - cost, 9)
    return scores


def _spans_the_table(block: Block, index: int, is_adjacent: bool) -> bool:
    """Whether a text file's line has the fields of a header. Names directly above the samples may lack some."""
    if block.grid.fields is None:
        return True
    fields, needed = block.grid.fields[block.rows[index]], block.columns[block.in_use][-1] + 1
    if block.value_counts[index]:
        return bool(fields >= needed and not is_value(block.types[index, ~block.in_use]).any())
    return bool(fields >= (needed / 2 if is_adjacent else needed))


def _score_as_names(block: Block, index: int) -> float:
    types = block.types[index]
    naming = (is_text(types) | (is_value(types) & block.in_use)) & ~_sample_cells(block, index)
    if not (naming & (block.value_columns if block.value_counts[index] else is_text(types))).any():
        return 0
    names = block.texts(index, naming)
    like_values = block.fitting[index] + np.count_nonzero(types == CellType.MISSING)
    points = len(set(names)) + _REPEATED_NAME * (len(names) - len(set(names))) + _VALUE_AS_NAME * like_values
    # T and V are names above a row of units, or below a line of details.
    are_units = _holds_units(block, index) and not (block.value_counts[index - 1] or _holds_units(block, index + 1))
    return float(points / np.count_nonzero(block.in_use | (types != 0)) * (_UNITS if are_units else 1))


def _sample_cells(block: Block, index: int) -> np.ndarray:
    """Which cells of a row a sample might have: values in place, bounds such as <0.01, and texts that samples have."""
    types = block.types[index]
    found = np.where(block.column_types == CellType.NUMBER, types == CellType.NUMBER, is_value(types))
    found &= block.in_use
    near = np.flatnonzero(types == CellType.NEAR_NUMBER)
    found[near] = [text.startswith(tuple("<>~≤≥")) for text in block.texts(index, near)]
    worded = np.flatnonzero(is_text(types))
    if index or len(types) > 1:  # The name of a single column recurs if the header is repeated.
        found[worded] |= block.has_sample_words(index, worded)
    return found


def _has_new_words(block: Block, index: int) -> bool:
    """Whether a row has anything beside the columns, or a word for a value that no sample has."""
    types = block.types[index]
    new = is_text(types) & block.value_columns & ~_sample_cells(block, index)
    return bool(new.any() or types[~block.in_use].any() or not block.is_wide[index])


def _first_sample(block: Block, first: int) -> int:
    """With no header, the rows directly above the body are samples too if they begin as samples do."""
    fields = block.grid.fields
    while 0 < first < len(block.rows) and not block.follows_gap(first) and block.counts[first - 1] > 1:
        is_unlike = block.is_foreign[first - 1] or (block.clashes[first - 1] and not block.is_keyed[first - 1])
        if is_unlike and _has_new_words(block, first - 1):
            break
        if fields is not None and fields[block.rows[first - 1]] <= fields[block.rows[first]] / 2:
            break  # Such as the numbers of rows and columns, which some programs write first.
        first -= 1
    return min(first, len(block.rows) - 1)


def _numbers_are_names(block: Block, index: int) -> bool:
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
    if block.words_for_values(index):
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
    like_sample = _sample_cells(block, index).sum() > _MOST_VALUES_IN_HEADER * len(types)
    if like_sample or not is_text(types[block.value_columns]).any() or (block.counts[index] == 1 and types[0]):
        return False
    if _holds_units(block, index, under_names=True):
        return True
    above = block.texts(index - 1, block.in_use)
    completes_names = not all(above) or len(set(above)) < len(above)
    lacks_key = not types[block.in_use.argmax()] or is_text(types[block.column_types == CellType.DATE]).any()
    has_own_words = len(set(block.words_for_values(index))) > max(1, block.value_columns.sum() / 2)
    return bool(completes_names or lacks_key or has_own_words)


def _holds_numbered_names(block: Block, index: int) -> bool:
    """Whether numbers under the names are (1), (2), (3) for all columns, or such as 3, 7, 28 under one group's name."""
    texts = block.texts(index)
    if len(texts) > 2 and [text.strip("()（）") for text in texts] == [str(place + 1) for place in range(len(texts))]:
        return texts[0] != "1" or not block.value_columns.all()
    named, filled = block.types[index - 1] != CellType.EMPTY, block.types[index] != CellType.EMPTY
    in_group = ~named | np.append(~named[1:], False)
    fills_groups = in_group.any() and not filled.all() and (filled == in_group).all()
    return bool(named[0] and fills_groups and block.types[index + 1].all())


def _holds_groups(block: Block, header: range) -> bool:
    """Whether the row directly above the names gathers them into groups, where a title would only head them."""
    index = header.start - 1
    places = np.flatnonzero((block.types[index] != 0) & block.in_use)
    is_title = not len(places) or (block.counts[index] == 1 and places[0] == block.in_use.argmax())
    if is_title or block.follows_gap(header.start) or is_value(block.types[index]).all():
        return False
    within = block.in_use | block.types[header.start : header.stop].any(axis=0)
    # One more heading may stand over a column of remarks, which few rows have.
    if block.types[index, ~within & ~np.append(False, within[:-1])].any():
        return False
    names = _joined([block.texts(each) for each in header])
    given = list(filter(None, names))
    return len(set(given)) < len(given) or any(not names[place] for place in places)


def read_names(block: Block, header: range) -> ColumnNames:
    indices = range(header.start, min(header.stop, len(block.rows)))
    blank = [""] * len(block.columns)
    if not indices:
        return ColumnNames(_listed_names(block, header.start) or blank, blank, [], [])
    used = block.in_use | block.types[indices.start : indices.stop].any(axis=0)

    def names_all(texts: list[str]) -> bool:
        names = list(compress(texts, used))
        return all(names[1:]) and len(set(names)) == len(names)

    unit_indices = [index for index in indices[1:] if _holds_units(block, index)][-1:]
    if names_all(block.texts(indices[0])) and not unit_indices:
        unit_indices = [index for index in indices[1:] if _holds_units(block, index, under_names=True)][:1]
    indices_of_names = [index for index in indices if index not in unit_indices]
    units = [text.strip("()[]（）【】-/# ") for text in block.texts(unit_indices[0])] if unit_indices else blank
    rows = [_unmerged(block, index) for index in indices_of_names]
    if len(rows[0]) > 1:
        rows[0][0] = _COMMENT_MARK.sub("", rows[0][0])
    # A row that names every column by itself is enough, and the others are groups or descriptions.
    candidates = list(zip(indices_of_names, rows, strict=True))
    first = used.argmax()
    for index, names in candidates if used.sum() > 2 else reversed(candidates):
        if names_all(names) and (names[first] or not any(row[first] for row in rows)):
            indices_of_names, rows = [index], [names]
            break
    names = _joined(rows)
    times = Counter(names)
    names = [
        f"{name} ({unit})" if name and unit and times[name] > 1 else name
        for name, unit in zip(names, units, strict=True)
    ]
    return ColumnNames(names, units, block.rows[indices_of_names].tolist(), block.rows[unit_indices].tolist())


def _listed_names(block: Block, first: int) -> list[str] | None:
    """The names from lines such as “Column 2: Load” in the preamble, if there is one for each column."""
    grid, top = block.grid, int(block.rows[min(first, len(block.rows) - 1)])
    columns = np.arange(min(grid.types.shape[1], 8))
    lines = (" ".join(grid.texts(row, columns)).strip() for row in range(max(top - _ROWS_LISTED, 0), top))
    listed = {int(found[1]): found[2] for line in lines if (found := _LISTED_NAME.fullmatch(line))}
    if list(listed) != list(range(1, block.in_use.sum() + 1)):
        return None
    return [listed[number] if used else "" for number, used in zip(block.in_use.cumsum(), block.in_use, strict=True)]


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


def _holds_units(block: Block, index: int, under_names: bool = False) -> bool:
    """Under a full row of names, a few known units in any letter case are enough: loggers spell them freely."""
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
    if under_names:
        texts = block.texts(index, over_values)
        return len(list(filter(_ANY_CASE_UNIT.fullmatch, texts))) >= max(_LEAST_SHARE_UNDER_NAMES * len(texts), 1)
    return bool(over_values.any()) and len(list(filter(UNIT.fullmatch, texts))) >= _LEAST_SHARE_OF_UNITS * len(texts)

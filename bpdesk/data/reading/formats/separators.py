"""What separates the fields of a text file. Each candidate is scored by the best table that it finds in the lines."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from bpdesk.data.reading.types.cell_type import is_filled, is_value
from bpdesk.data.reading.types.text_pool import TextPool

ALIGNED = "  "  # As a separator: two or more spaces, so that a name may hold one.
SPACES = (" ", ALIGNED)
_MARKS = ("\t", ";", "|", ",", "，", "；", "、")
_NO_CONTENT = "".join(_MARKS) + ' "\r\n\u3000'
_COMMENT_LINE = re.compile(r"[#%](?!\d|N/A|DIV)|//|(?i:@(relation|attribute|inputs|outputs|data)\b)")
_MEASURE = re.compile(r" *[-+<>~]?\d[\d.]*°? ?[^\d\s,;|，；、]{0,6} *")  # As good as a value: 5 mm, <0.01.
_STRETCHES, _LINES_JUDGED, _CHARACTERS_JUDGED = 4, 200, 20_000
_ROWS_TYPED, _CELLS_TYPED = 12, 100
_NEARLY_ALL = 0.9
_FEW_VALUES = 0.2
# To these the share of cells that are values is added. Spaces occur in any text, so they must prove more.
_BASE_SCORE = defaultdict(lambda: 0.7, {" ": 0.4, ALIGNED: 0.39})
_WEIGHT_OF_TEXT = 0.1  # A character of text, against one of a value.
_WITH_NAMES, _DOUBTFUL = 1.1, 0.25
_CLOSE = 0.95


class _Reading(NamedTuple):
    """The lines that a separator splits into equally many fields, and how much of a table they make."""

    score: float
    separator: str
    lines: list[int]
    has_names: bool = False


def split_lines(lines: Iterable[str], separator: str) -> Any:
    if separator == ALIGNED:
        return csv.reader((re.sub(r"\s{2,}|\t", "\t", line.strip()) + "\n" for line in lines), delimiter="\t")
    if separator == " ":
        lines = (normalise_spaces(line) + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def normalise_spaces(line: str) -> str:
    return line.replace("\t", " ").replace("\u3000", " ").strip().rstrip("; ")


def find_separators(head: list[str]) -> list[str]:
    """The best separator, and any that is about as good. One that is in no line leaves the file a single column."""
    lines = _sample(head)
    unquoted = re.sub('"[^"\n]*"', "", "".join(lines)).replace("\u3000", " ")
    marks = [mark for mark in _MARKS if mark in unquoted]
    separators = [*marks, *(each for each in SPACES if each in unquoted)]
    readings = _best_first(lines, separators, marks)
    if marks and readings and readings[0].separator in SPACES:
        # Spaces split a tab's fields too. The marks get a second try on the table alone, without its preamble.
        table = [lines[at] for at in readings[0].lines]
        rivals = _best_first(table, separators, marks)
        if rivals and rivals[0].separator in marks:
            return [" " if _tabs_only_align(table) else rivals[0].separator]
    absent = next((mark for mark in ",\t;" if mark not in marks), "|")
    if not readings:
        return [absent]
    best = readings[0]
    if best.separator == "\t" and _tabs_only_align(lines):
        return [" "]
    # Commas and spaces may be within the values of one column: 1,5 or 2024-01-31 08:00.
    may_be_within = best.separator == " " or (best.separator == "," and not best.has_names and "," not in lines[0])
    whole = [lines[at] for at in best.lines[best.has_names :]] if may_be_within else []
    if _are_values(whole).sum() > _NEARLY_ALL * len(whole):
        whole_numbers = _are_values(lines).sum() > len(best.lines)
        return [",", absent] if best.separator == "," and best.lines[0] > 1 and not whole_numbers else [absent]
    close = [each.separator for each in readings if each.score >= _CLOSE * best.score and each.separator in marks]
    return list(dict.fromkeys([best.separator, *close])) if best.separator in marks else [best.separator]


def _sample(head: list[str]) -> list[str]:
    """Stretches from the start to the end, since a preamble or a footer may be longer than the table."""
    lines = [line for line in head if line.strip(_NO_CONTENT)]
    wanted = int(np.clip(_CHARACTERS_JUDGED // max(map(len, lines[:_LINES_JUDGED]), default=1), 16, _LINES_JUDGED))
    first = next((at for at, line in enumerate(lines) if not _COMMENT_LINE.match(line)), 0)
    if len(lines) - first <= wanted:
        return lines[first:]
    length = wanted // _STRETCHES
    starts = np.linspace(first, len(lines) - length, _STRETCHES).astype(int).tolist()
    return [line for start in starts for line in lines[start : start + length]]


def _best_first(lines: list[str], separators: list[str], marks: list[str]) -> list[_Reading]:
    readings = []
    for separator in separators:
        with suppress(csv.Error):
            readings += _readings(lines, separator, marks)
    return sorted(readings, key=lambda reading: -reading.score)


def _readings(lines: list[str], separator: str, marks: list[str]) -> list[_Reading]:
    """One for each number of fields that many lines have."""
    reader = split_lines(lines, separator)
    rows = {}
    by_width = defaultdict(list)
    for row in reader:
        at = reader.line_num - 1
        rows[at] = row
        if len(row) > 1:
            by_width[len(row)].append(at)
    split = sum(map(len, by_width.values()))
    readings = []
    for width, alike in sorted(by_width.items(), key=lambda item: -len(item[1]) * item[0])[:3]:
        if len(alike) < 2 and split < len(rows) / 2:
            continue
        typed = alike[:: -(1 + len(alike) // _ROWS_TYPED)]
        cells = [cell for at in typed for cell in rows[at][:_CELLS_TYPED]]
        pool, codes = TextPool.of([*cells, *rows[alike[0]][:_CELLS_TYPED]])
        types, first_types = np.split(pool.types[codes], [len(cells)])
        values = is_value(types) | [bool(_MEASURE.fullmatch(cell)) for cell in cells]
        share = values.sum() / max(1, is_filled(types).sum())
        lengths = np.array([len(cell) - cell.count(" ") for cell in cells])
        weight = np.average(np.where(values, 1, _WEIGHT_OF_TEXT), weights=lengths + 1e-9)
        # Lines of nearly that width are ragged rows of the same table, and count for half.
        near = [at for other, group in by_width.items() if abs(other - width) <= width / 2 for at in group]
        near = [at for at in near if alike[0] - 1 <= at <= alike[-1]]
        characters = sum(len(lines[at]) - lines[at].count(" ") for at in (*alike, *near))
        has_names = not is_value(first_types).any()
        score = characters * weight * (_BASE_SCORE[separator] + share) ** 2 * (_WITH_NAMES if has_names else 1)
        if separator in SPACES:
            regular = len(alike) == len(rows) and (width > 2 or share > 0)
            if not regular and share <= (_FEW_VALUES if width > 2 else 1 / 2):
                continue
            texts = "".join(cell for cell, value in zip(cells, values, strict=True) if not value)
            is_list = not has_names and share <= 1 / 2  # As settings are: a name, its unit, a value.
            if is_list or sum(map(texts.count, marks)) > len(typed) / 2:
                score *= _DOUBTFUL
        readings.append(_Reading(score, separator, alike, has_names))
    return readings


def _tabs_only_align(lines: list[str]) -> bool:
    """Whether the lines have equally many words, with now one tab between them and now two."""
    uneven = len({line.count("\t") for line in lines}) > 1
    return uneven and len({len(line.split()) for line in lines}) == 1 and not re.search('[ "]', "".join(lines))


def _are_values(cells: list[str]) -> np.ndarray:
    pool, codes = TextPool.of(cells)
    return is_value(pool.types[codes])

"""What separates the fields of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import dropwhile
from typing import Any

import numpy as np

from bpdesk.data.reading.types.cell_type import is_filled, is_value
from bpdesk.data.reading.types.text_pool import TextPool

ALIGNED = "  "  # As a separator: two or more spaces, so that a name may hold one.
_SEPARATORS = ("\t", ";", "|", ",", "，", "；", "、", " ", ALIGNED)
_LINES_JUDGED, _CHARACTERS_JUDGED = 200, 20_000
_NEARLY_ALL = 0.9
_FEW_VALUES = 0.2
_BASE_SCORE, _BASE_SCORE_OF_SPACES = 0.7, 0.4  # To which the share of cells that are values is added.
COMMENT_LINE = re.compile(r"[#%](?!\d|N/A|DIV)|//|(?i:@(relation|attribute|inputs|outputs|data)\b)")


def split_lines(lines: Iterable[str], separator: str) -> Any:
    if separator == ALIGNED:
        return csv.reader((re.sub(r"\s{2,}|\t", "\t", line.strip()) + "\n" for line in lines), delimiter="\t")
    if separator == " ":
        lines = (normalise_spaces(line) + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def normalise_spaces(line: str) -> str:
    return line.replace("\t", " ").replace("\u3000", " ").strip().rstrip("; ")


def find_separator(head: list[str]) -> str:
    """The one that splits most lines alike, into cells that are most often numbers and dates."""
    lines = [line for line in head if line.strip()]
    lines = list(dropwhile(COMMENT_LINE.match, lines))[:_LINES_JUDGED] or lines[:_LINES_JUDGED]
    lines = lines[: max(12, sum(np.cumsum([len(line) for line in lines]) < _CHARACTERS_JUDGED))]
    unquoted = [re.sub('"[^"]*"', "", line).replace("\u3000", " ") for line in lines]
    scores = {}
    for separator in _SEPARATORS:
        if any(separator in line for line in unquoted):
            with suppress(csv.Error):
                scores[separator] = _score([row for row in split_lines(lines, separator) if row], separator)
    best = max(scores, key=scores.__getitem__, default=",")
    if best == "\t" and _tabs_only_align(lines):
        return " "
    # One column, whose commas and spaces are within its values: 1,5 or 2024-01-31 08:00.
    may_be_within = best == " " or (best == "," and lines and "," not in lines[0])
    one_column = may_be_within and _share_of_values(lines[1:]) > _NEARLY_ALL
    if scores.get(best) and not one_column:
        return best
    return next((mark for mark in ",\t;" if not any(mark in line for line in unquoted)), "|")


def _tabs_only_align(lines: list[str]) -> bool:
    """Whether the lines have equally many words, with now one tab between them and now two."""
    uneven = len({line.count("\t") for line in lines}) > 1
    return uneven and len({len(line.split()) for line in lines}) == 1 and not re.search('[ "]', "".join(lines))


def _score(rows: list[list[str]], separator: str) -> float:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width = max(widths, key=lambda each: (widths[each], each))
    if widths.total() < len(rows) / 2 and widths[width] < 2:
        return 0
    alike = (widths[width] + widths.total()) / 2 / len(rows)
    values = _share_of_values([cell for row in rows[-12:] for cell in row[:100]])
    if separator not in (" ", ALIGNED):
        return alike * (_BASE_SCORE + values)
    # Spaces occur in any text, so they must prove more. Single ones win a tie.
    has_values = values > (_FEW_VALUES if width > 2 else 1 / 2)
    regular = alike == 1 and (width > 2 or values > 0)
    if not has_values and not regular:
        return 0
    return alike * (_BASE_SCORE_OF_SPACES + values) * (0.99 if separator == ALIGNED else 1)


def _share_of_values(cells: list[str]) -> float:
    pool, codes = TextPool.of(cells)
    types = pool.types[codes]
    return float(is_value(types).sum() / max(1, is_filled(types).sum()))

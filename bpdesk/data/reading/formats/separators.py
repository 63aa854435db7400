"""What separates the fields of a text file."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import dropwhile
from typing import Any

import numpy as np

from bpdesk.data.reading.types.vocabulary import Sort, Vocabulary

ALIGNED = "  "  # As a separator: two or more spaces, so that a name may hold one.
_SEPARATORS = ("\t", ";", "|", ",", "，", "；", "、", " ", ALIGNED)
COMMENT_LINE = re.compile(r"[#%](?!\d|N/A|DIV)|//|(?i:@(relation|attribute|inputs|outputs|data)\b)")


def split_lines(lines: Iterable[str], separator: str) -> Any:
    if separator == ALIGNED:
        return csv.reader((re.sub(r"\s{2,}|\t", "\t", line.strip()) + "\n" for line in lines), delimiter="\t")
    if separator == " ":
        lines = (plainly_spaced(line) + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def plainly_spaced(line: str) -> str:
    return line.replace("\t", " ").replace("\u3000", " ").strip().rstrip("; ")


def find_separator(head: list[str]) -> str:
    """The one that splits most lines alike, into cells that are most often numbers and dates."""
    lines = [line for line in head if line.strip()]
    lines = list(dropwhile(COMMENT_LINE.match, lines))[:200] or lines[:200]
    lines = lines[: max(12, sum(np.cumsum([len(line) for line in lines]) < 20_000))]
    unquoted = [re.sub('"[^"]*"', "", line).replace("\u3000", " ") for line in lines]
    scores = {}
    for separator in _SEPARATORS:
        if any(separator in line for line in unquoted):
            with suppress(csv.Error):
                scores[separator] = _score([row for row in split_lines(lines, separator) if row], separator)
    best = max(scores, key=scores.__getitem__, default=",")
    # Tabs that only line the columns up, now one and now two.
    if (
        best == "\t"
        and len({line.count("\t") for line in lines}) > 1
        and len({len(line.split()) for line in lines}) == 1
        and not re.search('[ "]', "".join(lines))
    ):
        return " "
    # One column, whose commas and spaces are within its values: 1,5 or 2024-01-31 08:00.
    lone = best in ", " and lines[1:] and (best == " " or best not in lines[0]) and _share_of_values(lines[1:]) > 0.9
    if scores.get(best) and not lone:
        return best
    return next((mark for mark in ",\t;" if not any(mark in line for line in unquoted)), "|")


def _score(rows: list[list[str]], separator: str) -> float:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width = max(widths, key=lambda each: (widths[each], each))
    if widths.total() < len(rows) / 2 and widths[width] < 2:
        return 0
    alike = (widths[width] + widths.total()) / 2 / len(rows)
    values = _share_of_values([cell for row in rows[-12:] for cell in row[:100]])
    if separator in (" ", ALIGNED):  # Spaces occur in any text, so they must prove more.
        return (
            alike * (0.4 + values) * (0.99 if separator == ALIGNED else 1)
            if values > 0.5 or (values > 0.2 and width > 2) or (alike == 1 and (width > 2 or values > 0))
            else 0
        )
    return alike * (0.7 + values)


def _share_of_values(cells: list[str]) -> float:
    words, codes = Vocabulary.of(cells)
    sorts = words.sorts[codes]
    return float(np.isin(sorts, (Sort.NUMBER, Sort.DATE, Sort.CLOCK)).sum() / max(1, (sorts > Sort.MARK).sum()))

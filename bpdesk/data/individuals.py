"""Columns that say which cell, tool or specimen a row is from. A new one is none of them, so they are no inputs."""

import re

import numpy as np

from bpdesk.data import names
from bpdesk.data.table import Column

_FEWEST, _FEWEST_NAMED_CODES = 8, 4
_LEAST_ROWS_EACH = 2
_LEAST_SHARE_NUMBERED = 0.5  # Of the numbers between the first and the last, this share are in use.
_SIZE_STEP = 5
_DIGITS = re.compile(r"\d{1,18}")
# B07, #3 and 3号 are codes. 10k, 5 mm and 1:2 are amounts.
_CODE = re.compile(r"(?:[^\W\d]|#).*\d.*|\d+ ?[#号].*")


def is_named_individual(column: Column) -> bool:
    """Whether it has the name of such a thing, and too many of them to be a factor of an experiment."""
    if not names.INDIVIDUAL.search(names.words(column.name)):
        return False
    distinct = np.unique(column.known)
    if _LEAST_ROWS_EACH * len(distinct) > len(column.known):
        return False
    if column.kind == "category":
        return len(distinct) >= (_FEWEST_NAMED_CODES if _are_codes(column.levels) else _FEWEST)
    enough = len(distinct) >= _FEWEST and len(distinct) >= _LEAST_SHARE_NUMBERED * np.ptp(distinct)
    return bool(enough and not (distinct % 1).any())


def is_numbered_individual(column: Column) -> bool:
    """Whether it holds many numbered codes, under a name that does not make them kinds."""
    return (
        len(column.levels) >= _FEWEST and not names.KIND.search(names.words(column.name)) and _are_codes(column.levels)
    )


def _are_codes(levels: tuple[str, ...]) -> bool:
    """Whether the texts differ only in their numbers. Round ones are sizes or grades, as C30 and DN50 are."""
    if not all(map(_CODE.fullmatch, levels)) or len({_DIGITS.sub("0", level).casefold() for level in levels}) > 1:
        return False
    return any(int(number) % _SIZE_STEP for level in levels for number in _DIGITS.findall(level))

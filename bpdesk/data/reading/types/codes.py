"""Codes that look like numbers, or like a mark for missing: 007, 1.10, 316L among 304 and 410, NA among regions."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from bpdesk.data import names
from bpdesk.data.reading.types.cell_type import CellType, is_filled, is_text
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.table import number_text
from bpdesk.data.units import stated_unit

_CELLS_SAMPLED, _CELLS_COUNTED = 200, 2000
_EXACT_DIGITS = 15  # Of a float64.
_MOST_WORDED_LEVELS, _MOST_PADDED_LEVELS, _MOST_LEVELS = 8, 12, 40
_LEAST_TEXTS_PER_NUMBER = 0.25
_LEAST_ROWS_PER_LEVEL = 3
_MAY_BE_CODE = re.compile(r"\d+(\.(0|[1-9]\d?))?")
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(\d+|[A-Z][a-z]?)(-?(\d+|[A-Z][a-z]?)){1,6}")  # 316L, 1Cr18Ni9, 6061-T6
_NAMES_A_THING = re.compile(
    r"\b(version|release|section|clause|station|site|sensor|supplier|operator)\b|版本|站号|工号"
)
_NAMES_A_PRODUCT = re.compile(
    r"(\b(grade|type|alloy|brand|supplier|vendor|manufacturer)|牌号|型号|钢[号种]|种类|品种|类型|厂家|供应商)$"
)
_LEAST_PRODUCT_CODE = 100  # Smaller ones, as in concrete of grade 30 or 40, are usually a measure.
_NAMES_A_MEASURE = re.compile(r"\b(hhmm|doy|jday|julian|dir|direction|wdir|bearing|azimuth|size|level)\b")
_NAMES_A_PLACE = re.compile(r"\b(region|continent|country|market|territory|area|zone|geo)\b|地区|区域|大洲|国家|市场")
_ANSWERS = {"YES", "NO", "TRUE", "FALSE", "ON", "OFF", "OK", "NG", "PASS", "FAIL", "LOW", "HIGH"}
_COMPASS_POINT = re.compile("[NSEW]{1,3}")


def are_codes(cells: Cells) -> bool:
    """Whether a column that is mostly numbers would lose something by being read as numbers."""
    if _name_products(cells):
        return True
    spellings = cells.pool.texts(cells.codes[:_CELLS_SAMPLED][cells.types[:_CELLS_SAMPLED] == CellType.NUMBER])
    has_text = int(np.count_nonzero(is_text(cells.types))) > len(cells.worded[0])
    if not has_text and not all(map(_MAY_BE_CODE.fullmatch, spellings)):
        return False
    name = names.words(cells.name)
    identifies = any(each.search(name) for each in (names.ID, names.GROUP, names.CODE, _NAMES_A_THING))
    measures = any(each.search(name) for each in (names.TIME, names.DATE, names.QUANTITY, _NAMES_A_MEASURE))
    may_be_coded = not measures and not stated_unit(cells.name, cells.unit)
    named = identifies or (may_be_coded and bool(names.KIND.search(name)))
    if all(map(str.isdecimal, spellings)) and _lose_digits(cells, spellings, identifies, named, may_be_coded):
        return True
    if may_be_coded and _count_past_nine(set(spellings), identifies):
        return True
    return has_text and _have_lettered_levels(cells, named)


def is_level_na(name: str, others: Collection[str]) -> bool:
    """Whether NA is North America or the like: it stands under the name of a place, or among other such initials."""
    if _NAMES_A_PLACE.search(names.words(name)):
        return True
    initials = all(re.fullmatch("[A-Z]{2,5}", text) for text in others)
    return (
        initials and not _ANSWERS.intersection(others) and not (others and all(map(_COMPASS_POINT.fullmatch, others)))
    )


def _name_products(cells: Cells) -> bool:
    """Such as polyol 635 and 4110, or steel 304 and 316, between which there is nothing."""
    if not _NAMES_A_PRODUCT.search(names.words(cells.name)) or stated_unit(cells.name, cells.unit):
        return False
    levels = _levels(cells)
    whole = all(map(str.isdecimal, levels))
    return whole and max(map(int, levels), default=0) > _LEAST_PRODUCT_CODE and _recur(levels, _MOST_PADDED_LEVELS)


def _lose_digits(cells: Cells, spellings: list[str], identifies: bool, named: bool, may_be_coded: bool) -> bool:
    """Those past the fifteenth, or leading zeros. Loggers pad their readings too, but those take many values."""
    long = [text for text in spellings if len(text) > _EXACT_DIGITS]
    if any(text not in (str(int(float(text))), number_text(float(text))) for text in long):
        return True
    padded = [text for text in spellings if text[0] == "0" and text[1:]]
    if not padded or identifies:
        return bool(padded)
    return may_be_coded and len(padded[0]) > 2 and (named or _recur(_levels(cells), _MOST_PADDED_LEVELS))


def _count_past_nine(spellings: set[str], identifies: bool) -> bool:
    """Whether 1.10 is not 1.1: both occur, or under the name of a code, and nothing is padded as in 1.05 or 1.0."""
    tens = [text for text in spellings if text.endswith("0") and "." in text]
    if not tens or not all(re.fullmatch(r"\d+\.(0|[1-9]\d?)", text) for text in spellings):
        return False
    tens = [text for text in tens if not text.endswith(".0")]
    follows = [f"{text[:-2]}{int(text[-2:]) - 1}" in spellings and text[:-1] in spellings for text in tens]
    distinct = len(spellings) <= _MOST_LEVELS and any(text[:-1] in spellings for text in tens)
    return bool(tens) and (identifies or (distinct and (all(follows) or len(spellings) <= _MOST_WORDED_LEVELS)))


def _have_lettered_levels(cells: Cells, named: bool) -> bool:
    """A few values that all recur, such as 2, 3, 4 and “5 or more”; or whole numbers with codes such as 316L."""
    levels = _levels(cells)
    worded = np.flatnonzero(is_text(cells.types))
    numbers = np.count_nonzero(cells.types == CellType.NUMBER)
    if len(worded) >= _LEAST_TEXTS_PER_NUMBER * numbers and min(levels.values()) >= _LEAST_ROWS_PER_LEVEL:
        return len(levels) <= _MOST_WORDED_LEVELS or (named and _recur(levels, _MOST_LEVELS))
    texts = Counter(map(cells.text, worded[:_CELLS_COUNTED].tolist()))
    if not all(text.isdecimal() or text in texts for text in levels) or not all(map(_CODE.fullmatch, texts)):
        return False
    return named or (_recur(levels, _MOST_LEVELS) and max(texts.values()) > 1)


def _levels(cells: Cells) -> Counter[str]:
    return Counter(map(cells.text, np.flatnonzero(is_filled(cells.types))[:_CELLS_COUNTED].tolist()))


def _recur(levels: Counter[str], most: int) -> bool:
    return len(levels) <= min(most, levels.total() / _LEAST_ROWS_PER_LEVEL)

"""Columns that say which cell, tool or specimen a row is from. A new one is none of them, so they are no inputs."""

import re
from collections.abc import Sequence

import numpy as np

from bpdesk.data import names
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.trends import gain, has_room, ranks, terms_of

_FEWEST, _FEWEST_NAMED_CODES = 8, 4
_LEAST_ROWS_EACH = 2
_LEAST_SHARE_NUMBERED = 0.5  # Of the numbers between the first and the last, this share are in use.
_SIZE_STEP = 5
_MANY_CODES = 30
_ROWS_MEASURED = 6000
_MOST_INPUTS_FITTED = 30
_MOST_CLASSES_TRIED = 3
_LEAST_SHARE_EXPLAINED = 0.15
_BY_CHANCE = 1e-4
# Within the rows of a code, a setting of that specimen has under this share of its variance.
_SET_BY_CODE = 0.01
_FEWEST_FIXED, _ROUNDING = 3, 1e-9
_ID_WORD = re.compile(r" ?(id|编号)$")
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


def names_recipes(column: Column, inputs: Sequence[Column]) -> bool:
    """Whether each of its many texts fixes several numeric inputs, as the code of a mix does. A new mix has no code."""
    if len(column.levels) < _FEWEST:
        return False
    rows = subsample(np.flatnonzero(~np.isnan(column.values)), _ROWS_MEASURED)
    numbers = [each for each in inputs[:_MOST_INPUTS_FITTED] if each.kind == "number"]
    shares = (_explained(each.values[rows], column.values[rows])[0] for each in numbers)
    return sum(share > 1 - _ROUNDING for share in shares) >= _FEWEST_FIXED


def has_own_effect(column: Column, inputs: Sequence[Column], targets: Sequence[Column]) -> bool:
    """Whether many codes, such as those of products, tell of a target what the other `inputs` do not.

    Not if the name speaks of batches or individuals, nor if a code fixes an input or a target, as that of a mix does.
    As an input it loses no caution: the verdict measures whether its rows must be held out together.
    """
    name = _ID_WORD.sub("", names.words(column.name))
    if len(column.levels) < _MANY_CODES or not name or names.GROUP.search(name) or names.INDIVIDUAL.search(name):
        return False
    # The rows of whole codes, or else a large table would leave one row of each.
    count = max(_ROWS_MEASURED * len(column.levels) // len(column.values), _MANY_CODES)
    rows = np.flatnonzero(np.isin(column.values, subsample(np.arange(len(column.levels)), count)))
    rows = subsample(rows, _ROWS_MEASURED)
    for other in (*inputs, *targets):
        if _explained(other.values[rows], column.values[rows])[0] > 1 - _SET_BY_CODE:
            return False
    for target in targets:
        own = rows[~np.isnan(target.values[rows])]
        terms = terms_of(inputs[:_MOST_INPUTS_FITTED], own)
        for values in _as_numbers(target, own) if len(own) > _MANY_CODES and has_room(terms) else ():
            share, p = _explained(ranks(gain(values, terms).residuals), column.values[own])
            if share >= _LEAST_SHARE_EXPLAINED and p < _BY_CHANCE:
                return True
    return False


def _as_numbers(target: Column, rows: np.ndarray) -> list[np.ndarray]:
    values = target.values[rows]
    if target.kind != "category":
        return [ranks(values)]
    return [1.0 * (values == code) for code in np.argsort(-np.bincount(target.codes[rows]))[:_MOST_CLASSES_TRIED]]


def _explained(values: np.ndarray, codes: np.ndarray) -> tuple[float, float]:
    """One-way analysis of variance: the share that the codes explain beyond chance (adjusted R²), and its p."""
    from scipy.special import fdtrc

    known = np.isfinite(values)
    values, codes = values[known], np.unique(codes[known], return_inverse=True)[1]
    counts = np.bincount(codes)
    between, within = len(counts) - 1, len(values) - len(counts)
    if between < 1 or within < 1 or not np.ptp(values):
        return 0.0, 1.0
    values = values / np.abs(values).max()
    total = values.var() * len(values)
    left = ((values - (np.bincount(codes, values) / counts)[codes]) ** 2).sum()
    ratio = (total - left) / between / (left / within) if left else np.inf
    return float(1 - left / within / (total / (between + within))), float(fdtrc(between, within, ratio))


def _are_codes(levels: tuple[str, ...]) -> bool:
    """Whether the texts differ only in their numbers. Round ones are sizes or grades, as C30 and DN50 are."""
    if not all(map(_CODE.fullmatch, levels)) or len({_DIGITS.sub("0", level).casefold() for level in levels}) > 1:
        return False
    return any(int(number) % _SIZE_STEP for level in levels for number in _DIGITS.findall(level))

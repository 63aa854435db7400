"""Rows of totals and statistics, under a table or within it. A label raises the suspicion; the values decide."""

import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bpdesk.data.names import words
from bpdesk.data.reading.layout.blocks import Block
from bpdesk.data.reading.types.cell_type import CellType, is_value
from bpdesk.data.table import number_text

_LAST_ROWS = 20
_LABEL_COLUMNS = 3
_MOST_CHECKED = 2000
_COLUMNS_COMPARED = 8
_FEWEST_SUMMED = 4  # For a row with no label.
_FEWEST_FOR_A_LEVEL = 2  # For a label that may be one of its column's levels.
_MOST_LEVELS = 10
_MOST_SUBTOTALS, _MOST_SHARE_OF_PERIODS = 4, 0.4
_ROUNDING_OF_SAMPLES = 0.002  # A statistic may come from more digits than the file shows.
_FINER_RECORD = 0.15  # Or from readings between the rows: it is then off by up to this share of their range.
_Statistic = Callable[..., Any]
_SPREADS: list[_Statistic] = [partial(spread, ddof=ddof) for spread in (np.nanstd, np.nanvar) for ddof in (0, 1)]
_BY_LEVEL = r"[kr] ?[1-5]?|极差 ?r?|r ?极差"  # The range analysis of an orthogonal design.
_TOTAL = (
    r"((grand |sub ?)?totals?|sums?|annual|summe|gesamt|jumlah|итого|[合总小共累]计|总和|求和|汇总|全[年月天])"
    r"( .{0,20})?"
)
_PERIOD = r"(q ?[1-4]|h ?[12]|第?[1-4一二三四] ?季度?|[上下]半年)( ?(total|[合小]计))?"  # As subtotals among months.
_MEAN = r"mean|averages?|avg|mittelwert|moyenne|rata rata|平均[值数]?|均值"
_STATISTICS: dict[str, list[_Statistic]] = {
    _TOTAL: [np.nansum, np.nanmean],  # A row of totals has the mean where a sum would make no sense.
    _PERIOD: [np.nansum, np.nanmean],
    _MEAN: [np.nanmean],
    r"median|中位数": [np.nanmedian],
    r"max(imum)?|最[大高]值?": [np.nanmax],
    r"min(imum)?|最[小低]值?": [np.nanmin],
    r"(std?|standard) ?dev(iation)?( ?[ps])?|std|s ?d|variance|标准偏?差|方差": _SPREADS,
    r"cv|变异系数": [
        lambda values, axis, ddof=ddof, scale=scale: (
            scale * np.nanstd(values, axis, ddof=ddof) / np.nanmean(values, axis)
        )
        for ddof in (0, 1)
        for scale in (1, 100)
    ],
    r"count": [lambda values, axis: np.isfinite(values).sum(axis)],
    rf"range|{_BY_LEVEL}": [lambda values, axis: np.nanmax(values, axis) - np.nanmin(values, axis)],
}
# What a total or mean is of: 2024年1月合计, 本周小计, 一车间合计, Jan 2024 total, Line A average.
_SCOPE = rf".{{1,24}}?(?<![a-z])(?={_TOTAL}|{_MEAN})"
_SUMMARY = re.compile(
    rf"(?:(?:\d{{4}} ?)?(?:[年月]度?|yearly |monthly )?|{_SCOPE})(?P<word>{'|'.join(_STATISTICS)})( value)?"
)
_Labels = dict[int, tuple[int, str]]  # By a row's index: the place of its label, and the word.


def summary_rows(block: Block, keep: np.ndarray, hidden: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Among the rows in `keep`, the indices of the totals and statistics, and of those that are only labelled so."""
    samples = np.flatnonzero(keep)
    if len(samples) < 2:
        return samples[:0], samples[:0]
    labels = _summary_labels(block, samples)
    found, doubtful = _summaries(block, keep, hidden, labels)
    # A sample may well be named H1 or Q2, and a total below then includes it.
    sure = {index: label for index, label in labels.items() if index in found or not re.fullmatch(_PERIOD, label[1])}
    return (found, doubtful) if sure == labels else _summaries(block, keep, hidden, sure)


def _summaries(block: Block, keep: np.ndarray, hidden: np.ndarray, labels: _Labels) -> tuple[np.ndarray, np.ndarray]:
    samples = np.flatnonzero(keep)
    plain = keep & (block.is_keyed | ~block.is_foreign)
    plain[list(labels)] = False
    found, doubtful = [], []
    with warnings.catch_warnings(action="ignore"):  # Of columns with no value, or a single one.
        # From the bottom up, past the rows that are set apart by what they have for a first cell.
        odd = [index for index in samples[-_LAST_ROWS:].tolist() if _lacks_key(block, index)]
        unlabelled = [index for index in odd if plain[index]]
        plain[odd] = False
        for index in reversed(samples[-_LAST_ROWS:].tolist()):
            above = np.flatnonzero(plain[:index])
            if index not in labels and _is_unlabelled_summary(block, index, above, index in odd):
                found.append(index)
            elif plain[index]:
                break
        plain[unlabelled] = True
        plain[found] = False
        rows = np.flatnonzero(plain) if labels else samples[:0]
        ends = [0]
        for index, (place, word) in labels.items():
            position = int(np.searchsorted(rows, index))
            ends += [position] * (position > ends[-1])
            start, stop = ends[max(len(ends) - 2, 0)], ends[-1]
            at_end = position == len(rows) or (position == 0 and block.value_columns[place])
            # After a key, the word may be a sample's own text, so only the values can show a summary.
            is_first = not block.types[index, :place].any()
            stands_out = is_first and (block.value_columns[place] or (at_end and not block.recurs(index, place)))
            stands_out &= bool(block.value_columns[place]) or not re.fullmatch(_PERIOD, word)
            scopes = [rows[start:stop], rows, rows[~hidden[rows]]] if at_end else [rows[start:stop]]
            if re.fullmatch(f"{_TOTAL}|{_PERIOD}", word):  # A year's total spans its quarters' subtotals.
                scopes += [rows[earlier:stop] for earlier in ends[-1 - _MOST_SUBTOTALS : -2]]
            fewest = 1 if stands_out else _FEWEST_FOR_A_LEVEL
            scopes = [scope for scope in scopes if len(scope) >= fewest]
            if any(_is_statistic(block, index, place, scope, word, stands_out) for scope in scopes):
                found.append(index)
            elif stands_out and (block.value_columns[place] or re.fullmatch(_TOTAL, word)):
                doubtful.append(index)
    return np.array(sorted(found), int), np.array(doubtful, int)


def _lacks_key(block: Block, index: int) -> bool:
    """Whether the first cell is a word among values, or the only blank."""
    first = block.types[index, 0]
    if first == CellType.EMPTY:
        return bool(block.types[block.sampled[block.sampled < index - 1], 0].all())
    return bool(block.value_columns[0] and not is_value(first))


def _summary_labels(block: Block, samples: np.ndarray) -> _Labels:
    """The rows whose first filled cell is a word for a summary. A total or mean may follow a key, such as its year."""
    labels = {}
    waiting = samples
    for place in range(min(_LABEL_COLUMNS, len(block.columns))):
        types = block.types[waiting, place]
        worded = waiting[(types == CellType.TEXT) | (types == CellType.NEAR_NUMBER)]
        codes = block.grid.codes[block.rows[worded], block.columns[place]]
        # A subtotal's word recurs, and that of a last summary is near the end.
        times = np.bincount(codes)
        recurring = np.flatnonzero(times > 1)
        if len(recurring) > _MOST_CHECKED:
            recurring, first_rows = np.unique(codes[times[codes] > 1], return_index=True)
            recurring = recurring[first_rows.argsort()[:_MOST_CHECKED]]
        likely = {*codes[-_MOST_CHECKED:].tolist(), *recurring.tolist()}
        for code in likely:
            if word := _SUMMARY.fullmatch(re.sub(r"(?<=[一-鿿]) ", "", words(block.grid.pool.text(code)))):
                for index in worded[codes == code][-_MOST_CHECKED:].tolist():
                    if (
                        re.fullmatch(f"{_TOTAL}|{_MEAN}|{_PERIOD}", word["word"])
                        or not block.types[index, :place].any()
                    ):
                        labels[index] = (place, word["word"])
        waiting = waiting[(types == CellType.EMPTY) | ((place == 0) & ~np.isin(waiting, list(labels)))]
    periods = {index for index, (_, word) in labels.items() if re.fullmatch(_PERIOD, word)}
    if len(periods) > _MOST_SHARE_OF_PERIODS * min(len(samples), _MOST_CHECKED):  # The samples are quarters themselves.
        labels = {index: label for index, label in labels.items() if index not in periods}
    return dict(sorted(labels.items()))


def _stated(block: Block, index: int, start: int = 0) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The grid's first columns in which a row has numbers, those numbers, and half a unit of their last digits."""
    numbers = (block.types[index] == CellType.NUMBER) & block.value_columns
    columns = block.columns[start:][numbers[start:]][:_COLUMNS_COMPARED]
    stated = block.values(np.array([index]), columns)[0]
    decimals = np.array([len(number_text(value).partition(".")[2]) for value in stated.tolist()])
    return columns, stated, 0.5001 * 10.0**-decimals


def _is_statistic(block: Block, index: int, place: int, scope: np.ndarray, word: str, stands_out: bool) -> bool:
    """Whether most numbers of a labelled row are what its label says, of the rows in `scope`."""
    columns, stated, rounding = _stated(block, index, place)
    if not len(columns):
        return stands_out
    values = block.values(scope, columns)
    statistics = next(each for pattern, each in _STATISTICS.items() if re.fullmatch(pattern, word))
    if not stands_out and np.nansum not in statistics and len(columns) < 3:
        statistics = [np.nansum]  # Among samples, “max” may be a load case. Only a sum is no chance.
    results = [statistic(values, axis=0) for statistic in statistics]
    by_level = re.fullmatch(_BY_LEVEL, word)
    if stands_out and (block.value_columns[0] or re.fullmatch(_MEAN, word)) and not by_level:
        rounding = rounding + _FINER_RECORD * np.nan_to_num(np.nanmax(values, axis=0) - np.nanmin(values, axis=0))
    matches = np.abs(stated - results) <= rounding + _ROUNDING_OF_SAMPLES * np.abs(stated)
    if not stands_out and statistics[0] is np.nansum and not matches[0].any():
        return False
    agree = matches.any(axis=0)
    if by_level and stands_out and len(scope) <= _MOST_CHECKED:
        outcomes = block.values(scope, block.columns[block.value_columns][-_COLUMNS_COMPARED:])
        outcomes = outcomes[:, [not _is_factor(each) for each in outcomes.T]]
        for at, factor in enumerate(values.T):
            effects = list(_level_effects(factor, outcomes))
            agree[at] |= np.isclose(stated[at], effects, _ROUNDING_OF_SAMPLES, 2 * rounding[at]).any()
    return bool(agree.mean() > 1 / 2 or (stands_out and agree.mean() == 1 / 2 and np.nansum in statistics))


def _is_factor(values: np.ndarray) -> bool:
    return len(np.unique(values)) <= min(_MOST_LEVELS, len(values) / 2)


def _level_effects(factor: np.ndarray, outcomes: np.ndarray) -> Iterator[float]:
    """The sums and means of the outcomes at each level of a factor, and their ranges."""
    if _is_factor(factor):
        for statistic in (np.nansum, np.nanmean):
            effects = np.array([statistic(outcomes[factor == level], axis=0) for level in np.unique(factor)])
            yield from (*effects.flat, *np.ptp(effects, axis=0))


def _is_unlabelled_summary(block: Block, index: int, above: np.ndarray, lacks_key: bool) -> bool:
    """Whether every number is the sum of those above or, in a row that is set apart, their mean or their spread."""
    columns, stated, rounding = _stated(block, index)
    is_blank = block.types[index, 0] == CellType.EMPTY
    if len(above) < _FEWEST_SUMMED or len(columns) < (3 if not lacks_key else 1 if is_blank else 2):
        return False
    if not lacks_key:  # Only a row that outgrows the last samples is worth adding up for.
        sample = block.values(above[-200:], columns)
        if (np.abs(stated) > np.abs(np.nan_to_num(sample)).max(axis=0)).mean() <= 1 / 2:
            return False
    values = block.values(above, columns)
    is_sum = np.isclose(stated, np.nansum(values, axis=0), rtol=1e-6, atol=0)
    if (is_sum & (np.count_nonzero(values, axis=0) >= _FEWEST_SUMMED)).all():
        return True
    # A centre point has the mean settings too, but those are round and the other rows have them as well.
    tolerance = np.minimum(rounding, _ROUNDING_OF_SAMPLES * np.abs(stated)) if len(columns) > 2 else 0
    results = [np.nanmean(values, axis=0), *(spread(values, axis=0) for spread in _SPREADS)]
    is_new = lacks_key and (values != stated).all()
    return bool(is_new and any(np.isclose(stated, each, 1e-9, tolerance).all() for each in results))

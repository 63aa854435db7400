"""Rows of totals and statistics, under a table or between its parts."""

import re
import warnings

import numpy as np

from bpdesk.data.names import words
from bpdesk.data.reading.layout.blocks import Block
from bpdesk.data.reading.types.cell_type import CellType, is_value

_LAST_ROWS = 20
_LABEL_COLUMNS = 3
_MOST_CHECKED = 2000
_FEWEST_SUMMED = 4  # For a total with no label.
_RELATIVE_ROUNDING, _ABSOLUTE_ROUNDING = 0.02, 0.006  # A statistic is often printed to two places.
_TOTAL = r"(grand |sub ?)?totals?|sums?|summe|gesamt|jumlah|итого|[合总小共累]计|总和|求和|汇总"
_STATISTIC = (
    r"mean|averages?|avg|median|mittelwert|moyenne|rata rata|max(imum)?|min(imum)?|std|stdev|std dev|sd|"
    r"standard deviation|variance|range|count|cv|"
    r"平均[值数]?|均值|中位数|最[大小高低]值?|标准偏?差|方差|极差|变异系数|[kr] ?[1-5]?"
)
_SUMMARY = re.compile(rf"(?P<total>{_TOTAL})( .{{0,20}})?|({_STATISTIC})( value)?")
_Labels = dict[int, tuple[int, bool]]  # By a row's index: the place of its label, and whether that means a total.


def summary_rows(block: Block, keep: np.ndarray) -> np.ndarray:
    """The indices of the totals and statistics among the rows in `keep`."""
    samples = np.flatnonzero(keep)
    if len(samples) < 2:
        return samples[:0]
    labels = _summary_labels(block, samples)
    trailing = _first_of_last_summaries(block, samples, labels)
    found = samples[trailing:].tolist()
    start = 0
    for index, (place, is_total) in labels.items():
        position = int(np.searchsorted(samples, index))
        if position >= trailing:
            break
        if block.value_columns[place] or (is_total and _is_statistic(block, index, samples[start:position], labels)):
            found.append(index)
            start = position + 1
    return np.array(sorted(found), int)


def _first_of_last_summaries(block: Block, samples: np.ndarray, labels: _Labels) -> int:
    """At the end, a word such as “max” marks a summary unless it is a level that the samples use too."""
    first_cells = block.types[samples, 0]
    # Where the numbers or dates of the first column give way to words, all that follows is the footer.
    numbered = int(is_value(first_cells).argmin())
    rest = samples[numbered:]
    if numbered > 2 and len(rest) <= _LAST_ROWS and not is_value(first_cells[numbered:]).any() and rest[0] in labels:
        return numbered
    trailing = len(samples)
    for position in range(len(samples) - 1, max(len(samples) - _LAST_ROWS, 1) - 1, -1):
        index = int(samples[position])
        above = samples[:position]
        if index in labels:
            place, is_total = labels[index]
            unique = not block.recurs(index, place)
            is_summary = unique and (is_total or (position > 2 and _is_statistic(block, index, above, labels)))
            if block.value_columns[place] or is_summary:
                trailing = position
                continue
        if block.types[index].max() <= CellType.NUMBER and _is_unlabelled_total(block, index, above, labels):
            trailing = position
        elif block.is_wide[index] and not (block.value_columns[0] and first_cells[position] == CellType.TEXT):
            break
    return trailing


def _summary_labels(block: Block, samples: np.ndarray) -> _Labels:
    """The rows whose first filled cell is a word for a summary."""
    labels = {}
    waiting = samples
    for place in range(min(_LABEL_COLUMNS, len(block.columns))):
        types = block.types[waiting, place]
        worded = waiting[types == CellType.TEXT]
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
                    labels[index] = (place, bool(word["total"]))
        waiting = waiting[types == CellType.EMPTY]
    return dict(sorted(labels.items()))


def _compared_cells(block: Block, index: int, above: np.ndarray, labels: _Labels) -> tuple[np.ndarray, np.ndarray]:
    """The rows above that are no summaries themselves, and the grid's first columns in which this row has numbers."""
    numeric = (block.types[index] == CellType.NUMBER) & block.value_columns
    return above[~np.isin(above, list(labels))], block.columns[numeric][:8]


def _is_statistic(block: Block, index: int, above: np.ndarray, labels: _Labels) -> bool:
    """Whether most numbers of a labelled row are the sum of those above or, unless it says total, another statistic."""
    above, columns = _compared_cells(block, index, above, labels)
    if not len(columns) or not len(above):
        return False
    stated = block.grid.values(block.rows[index], columns)
    values = block.grid.values(block.rows[above, None], columns)
    statistics = [np.nansum(values, axis=0)]
    if not labels[index][1]:
        with warnings.catch_warnings(action="ignore"):  # Of columns with no value, or a single one.
            low, high = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
            statistics += [low, high, high - low, len(above), np.nanmean(values, axis=0), np.nanmedian(values, axis=0)]
            statistics += [spread(values, axis=0, ddof=ddof) for spread in (np.nanstd, np.nanvar) for ddof in (0, 1)]
    return any(np.isclose(stated, each, _RELATIVE_ROUNDING, _ABSOLUTE_ROUNDING).mean() > 1 / 2 for each in statistics)


def _is_unlabelled_total(block: Block, index: int, above: np.ndarray, labels: _Labels) -> bool:
    """Whether every number is the exact sum of those above or, where only this row lacks a label, their mean."""
    above, columns = _compared_cells(block, index, above, labels)
    if not len(columns) or len(above) < _FEWEST_SUMMED:
        return False
    stated = block.grid.values(block.rows[index], columns)
    lacks_label = block.types[index, 0] == CellType.EMPTY and block.types[above, 0].all()
    if not lacks_label:
        sample = block.grid.values(block.rows[above[-200:], None], columns)
        if len(columns) < 3 or (np.abs(stated) > np.abs(np.nan_to_num(sample)).max(axis=0)).mean() <= 1 / 2:
            return False
    values = block.grid.values(block.rows[above, None], columns)
    is_sum = np.isclose(stated, np.nansum(values, axis=0), rtol=1e-6, atol=0)
    is_sum &= np.count_nonzero(values, axis=0) >= _FEWEST_SUMMED
    with warnings.catch_warnings(action="ignore"):  # Of columns with no value.
        is_mean = np.isclose(stated, np.nanmean(values, axis=0), rtol=1e-9, atol=0) & (values != stated).all(axis=0)
    return bool(is_sum.all() or (lacks_label and is_mean.all()))

"""Rows of totals and statistics, under a table or between its parts."""

from __future__ import annotations

import re
import warnings

import numpy as np

from bpdesk.data.names import words
from bpdesk.data.reading.layout.blocks import Block, is_value
from bpdesk.data.reading.types.vocabulary import Sort

_LAST_ROWS = 20
_LABEL_COLUMNS = 3
_MOST_CHECKED = 2000
_TOTAL = r"(grand |sub ?)?totals?|sums?|summe|gesamt|jumlah|итого|[合总小共累]计|总和|求和|汇总"
_STATISTIC = (
    r"mean|averages?|avg|median|mittelwert|moyenne|rata rata|max(imum)?|min(imum)?|std|stdev|std dev|sd|"
    r"standard deviation|variance|range|count|cv|"
    r"平均[值数]?|均值|中位数|最[大小高低]值?|标准偏?差|方差|极差|变异系数|[kr] ?[1-5]?"
)
_SUMMARY = re.compile(rf"(?P<total>{_TOTAL})( .{{0,20}})?|({_STATISTIC})( value)?")


def summary_rows(block: Block, keep: np.ndarray) -> np.ndarray:
    samples = np.flatnonzero(keep)
    if len(samples) < 2:
        return samples[:0]
    labels = _labelled(block, samples)
    trailing = _first_of_last_summaries(block, samples, labels)
    found = samples[trailing:].tolist()
    start = 0
    for index, (place, is_total) in labels.items():
        position = int(np.searchsorted(samples, index))
        if position < trailing and (
            block.value_columns[place] or (is_total and _summarises(block, index, samples[start:position], labels))
        ):
            found.append(index)
            start = position + 1
    return np.array(sorted(found), int)


def _first_of_last_summaries(block: Block, samples: np.ndarray, labels: dict[int, tuple[int, bool]]) -> int:
    """At the end, a word such as “max” marks a summary unless it is a level that the samples use too."""
    first_cells = block.sorts[samples, 0]
    # Where the numbers or dates of the first column give way to words, all that follows is the footer.
    numbered = int(is_value(first_cells).argmin())
    rest = samples[numbered:]
    if numbered > 2 and len(rest) <= _LAST_ROWS and not is_value(first_cells[numbered:]).any() and rest[0] in labels:
        return numbered
    trailing = len(samples)
    for position in range(len(samples) - 1, max(len(samples) - _LAST_ROWS, 1) - 1, -1):
        index, above = int(samples[position]), samples[:position]
        if index in labels:
            place, is_total = labels[index]
            unique = not block.recurs(index, place)
            if block.value_columns[place] or (
                unique and (is_total or (position > 2 and _summarises(block, index, above, labels)))
            ):
                trailing = position
                continue
        if not (block.sorts[index] > Sort.NUMBER).any() and _summarises(block, index, above, labels, unlabelled=True):
            trailing = position
        elif block.wide[index] and not (block.value_columns[0] and first_cells[position] == Sort.TEXT):
            break
    return trailing


def _labelled(block: Block, samples: np.ndarray) -> dict[int, tuple[int, bool]]:
    """The rows whose first filled cell is a word for a summary: that cell's place, and whether it means a total."""
    labels = {}
    waiting = samples
    for place in range(min(_LABEL_COLUMNS, len(block.columns))):
        sorts = block.sorts[waiting, place]
        worded = waiting[sorts == Sort.TEXT]
        codes = block.grid.codes[block.rows[worded], block.columns[place]]
        # A subtotal's word recurs, and that of a last summary is near the end.
        times = np.bincount(codes)
        recurring = np.flatnonzero(times > 1)
        if len(recurring) > _MOST_CHECKED:
            recurring, first_rows = np.unique(codes[times[codes] > 1], return_index=True)
            recurring = recurring[first_rows.argsort()[:_MOST_CHECKED]]
        likely = {*codes[-_MOST_CHECKED:].tolist(), *recurring.tolist()}
        for code in likely:
            if word := _SUMMARY.fullmatch(re.sub(r"(?<=[一-鿿]) ", "", words(block.grid.words.text(code)))):
                for index in worded[codes == code][-_MOST_CHECKED:].tolist():
                    labels[index] = (place, bool(word["total"]))
        waiting = waiting[sorts == Sort.EMPTY]
    return dict(sorted(labels.items()))


def _summarises(
    block: Block, index: int, above: np.ndarray, labels: dict[int, tuple[int, bool]], unlabelled: bool = False
) -> bool:
    """Whether the row's numbers are a statistic of those above. Without a word to say so, only sure signs count."""
    above = above[~np.isin(above, list(labels))]
    columns = block.columns[(block.sorts[index] == Sort.NUMBER) & block.value_columns][:8]
    if not len(columns) or len(above) < (4 if unlabelled else 1):
        return False
    stated = block.grid.values(block.rows[index], columns)
    lacks_label = bool((block.sorts[index, 0] == Sort.EMPTY) and block.sorts[above, 0].all())
    if unlabelled and not lacks_label:
        sample = block.grid.values(block.rows[above[-200:], None], columns)
        if len(columns) < 3 or (np.abs(stated) > np.abs(np.nan_to_num(sample)).max(axis=0)).mean() <= 0.5:
            return False
    values = block.grid.values(block.rows[above, None], columns)
    with warnings.catch_warnings(action="ignore"):  # Of columns with no value, or a single one.
        if unlabelled:
            is_sum = np.isclose(stated, np.nansum(values, axis=0), rtol=1e-6, atol=0) & (
                np.count_nonzero(values, axis=0) > 3
            )
            is_mean = np.isclose(stated, np.nanmean(values, axis=0), rtol=1e-9, atol=0) & ~(values == stated).any(
                axis=0
            )
            return bool(is_sum.all() or (lacks_label and is_mean.all()))
        statistics = [
            each(values, axis=0)
            for each in (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax, np.nanstd, np.nanvar)
        ]
        statistics += [
            np.nanstd(values, axis=0, ddof=1),
            np.nanvar(values, axis=0, ddof=1),
            statistics[4] - statistics[3],
            len(above),
        ]
        return any(
            np.isclose(stated, each, rtol=0.02, atol=0.006).mean() > 0.5
            for each in statistics[: 1 if labels[index][1] else None]
        )

"""The rows under a header that are no samples: notes, the header again, and totals."""

from __future__ import annotations

import re
import warnings

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.names import words
from bpdesk.data.reading.blocks import Block, is_value
from bpdesk.data.reading.header import Header
from bpdesk.data.reading.vocabulary import Sort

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
_COMMENT = re.compile(
    r"#|%|//|```|\*|[-=_]{3}|"
    r"(notes?|source|remarks?|end of|注|备注|说明|(数据|资料)?来源)(\b|[:：\d])",
    re.IGNORECASE,
)


def sample_rows(block: Block, header: Header) -> tuple[np.ndarray, list[Message]]:
    """Which of the block's rows are samples, and notes on those that are not."""
    keep = np.arange(len(block.rows)) >= header.stop
    notes = []
    if len(again := _header_again(block, header, keep)):
        keep[again] = False
        notes.append(
            Message("header_repeated", "The header is repeated at {cells}; left out.", cells=_cells(block, again))
        )
    if len(remarks := _remarks(block, keep)):
        keep[remarks] = False
        notes.append(
            Message("note_rows", "Lines of text at {cells} are not samples; left out.", cells=_cells(block, remarks))
        )
    if len(totals := _summaries(block, keep)):
        keep[totals] = False
        notes.append(
            Message(
                "total_rows", "Totals or statistics at {cells} are not samples; left out.", cells=_cells(block, totals)
            )
        )
    return keep, notes


def _cells(block: Block, indices: np.ndarray) -> list[str]:
    places = (block.sorts[indices] != 0).argmax(axis=1)
    return list(map(block.grid.address, block.rows[indices], block.columns[places]))


def _header_again(block: Block, header: Header, keep: np.ndarray) -> np.ndarray:
    again = np.zeros(len(keep), bool)
    for index in range(header.start, min(header.stop, len(keep))):
        if (block.sorts[index] > Sort.CLOCK).any() and (len(block.columns) > 1 or block.value_columns[0]):
            same = np.flatnonzero(keep & (block.counts == block.counts[index]))
            for column in block.columns[block.sorts[index] > Sort.CLOCK]:
                codes = block.grid.codes[:, column]
                same = same[codes[block.rows[same]] == codes[block.rows[index]]]
            again[same] = True
    return np.flatnonzero(again)


def _remarks(block: Block, keep: np.ndarray) -> np.ndarray:
    """A text alone on its line, unless it is a sample's label or level with the rest of the row still to fill in."""
    width = len(block.columns)
    first = block.sorts[:, 0]
    is_text = (first == Sort.TEXT) | (first == Sort.MARK)
    suspects = keep & ((block.counts == 1) | (is_text & (block.value_columns[0] | ~block.wide | (first == Sort.MARK))))
    full = np.flatnonzero(keep & ~suspects)
    last = int(full[-1]) if len(full) else len(keep)
    found = []
    for index in np.flatnonzero(suspects & (block.sorts.max(axis=1) != Sort.NUMBER))[:_MOST_CHECKED].tolist():
        place = int((block.sorts[index] != 0).argmax())
        sort, text = block.sorts[index, place], block.grid.text(block.rows[index], block.columns[place])
        apart = index > last and block.rows[index] - block.rows[last] > index - last
        marked = bool(_COMMENT.match(text)) and (sort == Sort.TEXT or len(set(text)) == 1) and len(text) > 1
        if not "".join(block.texts(index)).strip("-=_:"):  # A ruled line.
            remark = len(text) > 2 or (width > 1 and index == keep.argmax())
        elif block.counts[index] > 1:
            remark = (marked and not is_value(block.sorts[index, 1:]).all()) or (apart and not block.wide[index])
        elif width == 1:
            remark = marked and (bool(block.value_columns[0]) or text.startswith("```"))
        elif sort != Sort.TEXT:
            remark = marked
        elif block.value_columns[place] or _stands_alone(block, index):
            remark = True
        else:
            remark = marked or (
                (apart or len(text) > 20 or (width > 2 and " " in text)) and not block.recurs(index, place)
            )
        if remark:
            found.append(index)
    return np.array(found, int)


def _stands_alone(block: Block, index: int) -> bool:
    """Whether the line has not even separators, or is a title over the header of a table's next part."""
    fields = block.grid.fields
    if fields is not None and fields[block.rows[index]] == 1 and len(block.columns) > 2:
        return True
    below = block.sorts[index + 1 : index + 2, block.value_columns]
    return bool(below.size and (below == Sort.TEXT).all())


def _summaries(block: Block, keep: np.ndarray) -> np.ndarray:
    samples = np.flatnonzero(keep)
    if len(samples) < 2:
        return samples[:0]
    labels = _labelled(block, samples)
    trailing = len(samples)
    found: list[int] = []
    # At the end, a word such as “max” marks a summary unless it is a level that the samples use too.
    for position in range(len(samples) - 1, max(len(samples) - _LAST_ROWS, 1) - 1, -1):
        index = int(samples[position])
        if index in labels:
            place, is_total = labels[index]
            sure = block.value_columns[place] or (is_total and not block.recurs(index, place))
            if sure or (not block.recurs(index, place) and _summarises(block, index, samples[:position], labels)):
                trailing = position
                continue
        if not _has_no_label(block, index):
            break
        if _summarises(block, index, samples[:position], labels, unlabelled=True):
            trailing = position
    found += samples[trailing:].tolist()
    start = 0
    for index, (place, is_total) in labels.items():
        position = int(np.searchsorted(samples, index))
        if 0 < position < trailing and (
            block.value_columns[place] or (is_total and _summarises(block, index, samples[start:position], labels))
        ):
            found.append(index)
            start = position + 1
    return np.array(sorted(found), int)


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
        likely = {*codes[-_MOST_CHECKED:].tolist(), *np.flatnonzero(times > 1)[:_MOST_CHECKED].tolist()}
        for code in likely:
            if word := _SUMMARY.fullmatch(re.sub(r"(?<=[一-鿿]) ", "", words(block.grid.words.text(code)))):
                for index in worded[codes == code][-_MOST_CHECKED:].tolist():
                    labels[index] = (place, bool(word["total"]))
        waiting = waiting[sorts == Sort.EMPTY]
    return dict(sorted(labels.items()))


def _has_no_label(block: Block, index: int) -> bool:
    """Whether the row may be part of a footer: it lacks what names a sample, or has text where samples have values."""
    sorts = block.sorts[index]
    return bool(
        sorts[0] == Sort.EMPTY or (block.value_columns[0] and sorts[0] == Sort.TEXT) or not (sorts > Sort.NUMBER).any()
    )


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

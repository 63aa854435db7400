"""The rows under a header that are no samples: notes, the header again, and totals."""

from __future__ import annotations

import re

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.blocks import Block, is_value
from bpdesk.data.reading.layout.naming import Header
from bpdesk.data.reading.layout.totals import summary_rows
from bpdesk.data.reading.types.vocabulary import Sort

_FOOTER_ROWS = 100
_MOST_CHECKED = 10_000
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
    keep[remarks := _remarks(block, keep)] = False
    keep[totals := summary_rows(block, keep)] = False
    keep[footer := _footer(block, keep)] = False
    if len(remarks := np.union1d(remarks, footer)):
        notes.append(
            Message("note_rows", "The notes at {cells} are not samples; left out.", cells=_cells(block, remarks))
        )
    if len(totals):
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
    worded = np.flatnonzero(suspects & (block.sorts.max(axis=1) != Sort.NUMBER))
    for index in worded[np.argsort(block.counts[worded], kind="stable")][:_MOST_CHECKED].tolist():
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
                (apart or len(text) > 20 or (width > 2 and place == 0 and index < last and _is_heading(block, index)))
                and not block.recurs(index, place)
            )
        if remark:
            found.append(index)
    return np.array(found, int)


def _is_heading(block: Block, index: int) -> bool:
    """Whether a first cell is merged across, or is words unlike its neighbours, which “Mix 7” beside “Mix 8” is not."""
    row, column = block.rows[index], block.columns[0]
    if any(first == (row, column) and last[1] > column for first, last in block.grid.merged):
        return True
    stems = [re.sub(r"\d", "", block.grid.text(each, column)) for each in block.rows[max(0, index - 1) : index + 2]]
    return stems.count(stem := stems[min(index, 1)]) == 1 and bool(re.search(r"\s|(组|集|样本|数据)$", stem))


def _footer(block: Block, keep: np.ndarray) -> np.ndarray:
    """Last lines that are no samples: signatures, a score with its name, a number on its own below a gap."""
    samples = np.flatnonzero(keep)
    start = len(samples)
    for position in range(len(samples) - 1, max(len(samples) - _FOOTER_ROWS, 2), -1):
        index = samples[position]
        sorts = block.sorts[index]
        words = [
            text
            for text, sort in zip(block.texts(index), sorts * block.value_columns, strict=True)
            if sort == Sort.TEXT
        ]
        alone = block.counts[index] == 1 and len(block.columns) > 2 and is_value(sorts).any()
        after_gap = block.rows[index] - block.rows[index - 1] > 1
        captioned = any(text.endswith((":", "：")) for text in block.texts(index))
        if (
            words and (captioned or not (block.wide[index] and sorts[0]) or (after_gap and not is_value(sorts).any()))
        ) or (alone and after_gap):
            start = position
        elif not alone:
            break
    return samples[start:]


def _stands_alone(block: Block, index: int) -> bool:
    """Whether the line has not even separators, or is a title over the header of a table's next part."""
    fields = block.grid.fields
    if fields is not None and fields[block.rows[index]] == 1 and len(block.columns) > 2:
        return True
    below = block.sorts[index + 1 : index + 2, block.value_columns]
    return bool(below.size and (below == Sort.TEXT).all())

"""The rows under a header that are no samples: notes, the header again, and totals."""

import re

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.blocks import Block
from bpdesk.data.reading.layout.totals import summary_rows
from bpdesk.data.reading.options import ReadOptions
from bpdesk.data.reading.types.cell_type import CellType, is_text, is_value

_FOOTER_ROWS = 100
_MOST_CHECKED = 10_000
_LONGEST_LABEL = 20  # A longer text is a sentence.
_SIGNED = re.compile(r"[^\W\d_][^\d:：]{1,15}[:：]")  # As in “Checked by: …”.
COMMENT = re.compile(
    r"#|%|//|```|\*|[-=_]{3}|"
    r"(notes?|source|remarks?|end of|注|备注|说明|(数据|资料)?来源)(\b|[:：\d])",
    re.IGNORECASE,
)


def sample_rows(block: Block, header: range, options: ReadOptions) -> tuple[np.ndarray, list[Message]]:
    """Which of the block's rows are samples, and notes on those that are not."""
    keep = np.arange(len(block.rows)) >= header.stop
    repeats = _repeated_headers(block, header, keep)
    keep[repeats] = False
    remarks = np.union1d(_remarks(block, keep), _preambles(block, repeats, keep)).astype(int)
    keep[remarks] = False
    totals, doubtful = summary_rows(block, keep, block.grid.hidden(block.rows, block.columns)[0])
    if options.totals:
        totals, doubtful = np.union1d(totals, doubtful), doubtful[:0]
    keep[totals] = False
    footer = _footer(block, keep)
    keep[footer] = False
    keep[totals] = options.totals == "keep"
    notes = []
    if cells := _first_cells(block, repeats):
        notes.append(Message("header_repeated", "The header is repeated at {cells}; left out.", cells=cells))
    if cells := _first_cells(block, np.union1d(remarks, footer)):
        notes.append(Message("note_rows", "The notes at {cells} are not samples; left out.", cells=cells))
    samples = np.flatnonzero(keep)
    if len(samples) and len(inside := remarks[(remarks > samples[0]) & (remarks < samples[-1])]):
        note = Message(
            "inner_notes",
            "Among the samples stood {texts}. If that gives a setting of the rows below, put it in a column.",
            texts=[
                Message("part.quoted", "“{text}”", text=" ".join(block.texts(at)).strip()[:60]) for at in inside[:3]
            ],
        )
        notes.append(note)
    if (cells := _first_cells(block, totals)) and options.totals == "keep":
        notes.append(Message("kept_totals.given", "Totals or statistics at {cells} were kept as samples.", cells=cells))
    elif cells:
        notes.append(Message("total_rows", "Totals or statistics at {cells} are not samples; left out.", cells=cells))
    if cells := _first_cells(block, doubtful[keep[doubtful]]):
        note = Message(
            "kept_totals.unconfirmed",
            "The rows at {cells} are labelled as totals or statistics, but their values do not match that, so they "
            "were kept as samples.",
            cells=cells,
        )
        notes.append(note)
    return keep, notes


def _first_cells(block: Block, indices: np.ndarray) -> list[str]:
    places = (block.types[indices] != 0).argmax(axis=1)
    return list(map(block.grid.address, block.rows[indices], block.columns[places]))


def _repeated_headers(block: Block, header: range, keep: np.ndarray) -> np.ndarray:
    again = np.zeros(len(keep), bool)
    for index in range(header.start, min(header.stop, len(keep))):
        if is_text(block.types[index]).any() and (len(block.columns) > 1 or block.value_columns[0]):
            same = np.flatnonzero(keep & (block.counts == block.counts[index]))
            for column in block.columns[is_text(block.types[index])]:
                codes = block.grid.codes[:, column]
                same = same[codes[block.rows[same]] == codes[block.rows[index]]]
            again[same] = True
    return np.flatnonzero(again)


def _preambles(block: Block, repeats: np.ndarray, keep: np.ndarray) -> list[int]:
    """The details that an instrument writes above each repetition of the header."""
    found: list[int] = []
    for stop in repeats[:_MOST_CHECKED].tolist():
        start = stop
        while keep[start - 1] and not (block.is_keyed[start - 1] or block.fits[start - 1]):
            start -= 1
        if block.is_foreign[start:stop].any():
            found += range(start, stop)
    return found


def _remarks(block: Block, keep: np.ndarray) -> np.ndarray:
    """A text alone on its line, unless it is a sample's label or level with the rest of the row still to fill in."""
    width = len(block.columns)
    first = block.types[:, 0]
    stray_text = (first == CellType.TEXT) & (block.value_columns[0] | ~block.is_wide)
    suspects = keep & ((block.counts == 1) | stray_text | (first == CellType.MISSING))
    full = np.flatnonzero(keep & ~suspects)
    last = int(full[-1]) if len(full) else len(keep)
    found = []
    worded = np.flatnonzero(suspects)
    worded = worded[block.types[worded].max(axis=1) != CellType.NUMBER]
    for index in worded[np.argsort(block.counts[worded], kind="stable")][:_MOST_CHECKED].tolist():
        place = int((block.types[index] != 0).argmax())
        cell_type = block.types[index, place]
        text = block.grid.text(block.rows[index], block.columns[place])
        apart = index > last and block.rows[index] - block.rows[last] > index - last
        marked = bool(COMMENT.match(text)) and (cell_type == CellType.TEXT or len(set(text)) == 1) and len(text) > 1
        if not "".join(block.texts(index)).strip("-=_:"):  # A ruled line.
            remark = len(text) > 2 or (width > 1 and index == keep.argmax())
        elif block.counts[index] > 1:
            remark = (marked and not is_value(block.types[index, 1:]).all()) or (apart and not block.is_wide[index])
        elif width == 1:
            remark = marked and (bool(block.value_columns[0]) or text.startswith("```"))
        elif cell_type != CellType.TEXT:
            remark = marked
        elif marked or block.value_columns[place] or _stands_alone(block, index):
            remark = True
        else:
            may_be_heading = width > 2 and place == 0 and index < last
            unlike_label = apart or len(text) > _LONGEST_LABEL or (may_be_heading and _is_heading(block, index))
            remark = unlike_label and not block.recurs(index, place)
        if remark:
            found.append(index)
    return np.array(found, int)


def _is_heading(block: Block, index: int) -> bool:
    """Whether a first cell is merged across, or is words unlike its neighbours, which “Mix 7” beside “Mix 8” is not."""
    row, column = block.rows[index], block.columns[0]
    if any(first == (row, column) and last[1] > column for first, last in block.grid.merged):
        return True
    stems = [re.sub(r"\d", "", block.grid.text(each, column)) for each in block.rows[max(0, index - 1) : index + 2]]
    stem = stems[min(index, 1)]
    over_numbered = stem == block.grid.text(row, column) and stems[-1] != block.grid.text(block.rows[index + 1], column)
    return stems.count(stem) == 1 and (over_numbered or bool(re.search(r"\s|(组|集|样本|数据)$", stem)))


def _footer(block: Block, keep: np.ndarray) -> np.ndarray:
    """Last lines that are no samples: signatures, a score with its name, a number on its own below a gap."""
    samples = np.flatnonzero(keep)
    start = len(samples)
    for position in range(len(samples) - 1, max(len(samples) - _FOOTER_ROWS, 2), -1):
        index = samples[position]
        types = block.types[index]
        alone = block.counts[index] == 1 and len(block.columns) > 2 and is_value(types).any()
        after_gap = block.follows_gap(index)
        captioned = any(text.endswith((":", "：")) for text in block.texts(index))
        incomplete = not (block.is_wide[index] and types[0]) or (block.is_odd[index] and not block.is_keyed[index])
        unlike_samples = captioned or incomplete or (after_gap and not is_value(types).any())
        signed = all(_SIGNED.match(text) for text in block.texts(index) if text) and incomplete
        if (unlike_samples and block.words_for_values(index)) or (alone and after_gap) or signed:
            start = position
        elif not alone:
            break
    return samples[start:]


def _stands_alone(block: Block, index: int) -> bool:
    """Whether the line has not even separators, or is a title over the header of a table's next part."""
    fields = block.grid.fields
    if fields is not None and fields[block.rows[index]] == 1 and len(block.columns) > 2:
        return True
    below = block.types[index + 1 : index + 2, block.value_columns]
    return bool(below.size and (below == CellType.TEXT).all())

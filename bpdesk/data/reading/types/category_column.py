"""A column of text as levels."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.classes import slips_of_case, yes_no_spellings
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.codes import is_level_na
from bpdesk.data.table import Column, fold, number_text

# “None”, “-” and “Na” are levels often enough, so in a column of text only these mean missing.
_MISSING_TEXT = re.compile(r"NA|N/A|n/a|N\.A\.|NaN|nan|NaT|NULL|null|<NA>|\\N|\?|#.+")
_MOSTLY_DISTINCT = 0.75  # Such a column holds names or IDs, whose spellings are left alone.


def category_column(cells: Cells, na_is_missing: Callable[[], bool]) -> Column:
    """`na_is_missing` says whether the rest of the table settles what NA means."""
    # Each distinct cell gets one key: its code, or past the codes, the rank of its number.
    numeric = (cells.types == CellType.NUMBER) & (cells.codes == 0)
    numbers, ranks = np.unique(cells.numbers[numeric], return_inverse=True)
    keys = np.where(cells.types == CellType.EMPTY, 0, cells.codes)
    keys[numeric] = len(cells.pool.types) + ranks
    least = keys.min(initial=0)
    tally = np.bincount(keys - least)
    used = np.flatnonzero(tally)
    inverse = (tally > 0).cumsum(dtype=np.int32)[keys - least] - 1
    codes = used[: len(used) - len(numbers)] + least
    texts = cells.pool.texts(codes)
    texts += map(number_text, numbers.tolist())
    possible = np.flatnonzero(cells.pool.types[codes] == CellType.MISSING)
    marks = [at for at in possible if _MISSING_TEXT.fullmatch(texts[at])]
    may_be_level = any(texts[at] == "NA" for at in marks) and not na_is_missing()
    if may_be_level and is_level_na(cells.name, set(texts) - {"", *(texts[at] for at in marks)}):
        marks = [at for at in marks if texts[at] != "NA"]
    cells.note_missing(np.flatnonzero(np.isin(inverse, marks)))
    for place in marks:
        texts[place] = ""
    changed = _unify_spellings(texts, tally[used]) if len(texts) <= max(3, _MOSTLY_DISTINCT * len(keys)) else []
    if changed:
        quoted = cells.quote(np.flatnonzero(np.isin(inverse, changed)))
        note = Message(
            "levels_joined",
            "In “{name}”, these were read as their more common spelling: {cells}.",
            name=cells.name,
            cells=quoted,
        )
        cells.notes.append(note)
    column = Column.of_texts(cells.name, texts)
    return replace(column, values=column.values[inverse])


def _unify_spellings(texts: list[str], counts: np.ndarray) -> list[int]:
    """Give texts that differ in width, spacing, case or a last dot or star their commonest spelling; say which changed.

    In one or two letters, case is meant (Co and CO, Aa and AA), unless one spelling is a rare slip.
    """
    commonest: dict[str, str] = {}
    changed = []
    for place in sorted(range(len(texts)), key=lambda place: (-counts[place], texts[place])):
        text = texts[place]
        key = fold(text.rstrip(".。*†")) if len(text) > 2 and not re.search(r"\d \d", text) else text
        if key and commonest.setdefault(key, text) != text:
            texts[place] = commonest[key]
            changed.append(place)
    short = [place for place, text in enumerate(texts) if 0 < len(text) <= 2]
    for at, usual in slips_of_case([texts[place] for place in short], counts[short]).items():
        texts[short[at]] = usual
        changed.append(short[at])
    for place, usual in yes_no_spellings(texts, counts).items():
        texts[place] = usual
        changed.append(place)
    return changed

"""Units of measure, in a row of their own or after each number."""

import re
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.types.cell_type import CellType, is_filled
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.table import Column

_SYMBOL = (
    r"([kMGmμµucdn]?(m|g|s|l|L|Pa|N|J|W|Wh|V|A|Hz|mol|M|bar|Ω|F|S|T|eV)|t|h|hr|d|K|C|min|sec|days?|years?|rpm|r|ppm|ppb|psi|"
    r"ksi|atm|in|ft|lbs?|deg ?[CF]?|rad|dB|H[VB]|HR[ABC]|pcs|units?|text|[a-z.]* ?%|‰|[°º][CF]?|[℃℉㎡㎏㎜]|1|"
    r"[万亿千毫平立方公]*[元人吨米克升辆次个天年度秒里斤帕]|小时|分钟|单位)(\^?-?[1-4]|⁻?[¹²³])?"
)
UNIT = re.compile(rf"[(\[（【].*[)\]）】]|-+|/|/?{_SYMBOL}( ?[/·*. ] ?\(?{_SYMBOL}\)?)*")
# One letter with no space before it may as well be part of a name, or a factor: 2A, 10K.
_MEASURE = re.compile(r"([+-]?\d+(?:\.\d+)?)(?:\s+([^\d\s(\[/-].*)|([^\d\s(\[/-].+|[^\x00-\x7f]))")
_TOLERANCE = re.compile(r"([+-]?\d+(?:\.\d+)?)\s*(?:±|\+/-)\s*\d+(?:\.\d+)?[a-f]{0,3}")


def column_with_tolerance(cells: Cells) -> Column | None:
    """The numbers, if every text is one with its scatter, as papers print them: 19.2±0.3, or 19.2 ± 0.3ab."""
    filled = np.flatnonzero(is_filled(cells.types))
    values = np.full(len(cells.types), np.nan)
    for at in map(int, filled):
        if not (found := _TOLERANCE.fullmatch(cells.text(at))):
            return None
        values[at] = float(found[1])
    if not len(filled):
        return None
    cell = cells.quote(filled[:1])
    note = Message(
        "tolerance_in_cells", "In “{name}”, the number before ± was taken, as in {cell}.", name=cells.name, cell=cell
    )
    cells.notes.append(note)
    return cells.column("number", values)


def column_with_unit(cells: Cells) -> Column | None:
    """The numbers and their unit, if every text in the column is a number followed by one and the same unit."""
    near = cells.types == CellType.NEAR_NUMBER
    if not near.any() or near.sum() < np.count_nonzero(is_filled(cells.types)):
        return None
    codes, inverse = np.unique(cells.codes[near], return_inverse=True)
    numbers = []
    unit = ""
    for code in codes.tolist():
        if not (found := _MEASURE.fullmatch(cells.pool.text(code))):
            return None
        unit = unit or found[2] or found[3]
        if unit not in found.group(2, 3):
            return None
        numbers.append(float(found[1]))
    if not UNIT.fullmatch(unit):
        return None
    values = np.full(len(near), np.nan)
    values[near] = np.array(numbers)[inverse]
    cell = cells.quote([int(near.argmax())])
    note = Message(
        "unit_in_cells", "“{name}” was read as numbers in {unit}, as in {cell}.", name=cells.name, unit=unit, cell=cell
    )
    cells.notes.append(note)
    return replace(cells.column("number", values), unit=unit)

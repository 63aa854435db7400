"""Units of measure, in a row of their own or after each number."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.reading.types.cell_type import CellType, is_filled
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.shorthand import note_reading, read_abbreviated, read_parts, read_repeats
from bpdesk.data.table import Column
from bpdesk.data.units import SYMBOLS, is_percent, scale_between, split_measure, stated_unit

UNIT = re.compile(rf"[(\[（【].*[)\]）】]|-+|/|{SYMBOLS}")
# One letter with no space before it may as well be part of a name, or a factor: 2A, 10K.
_MEASURE = re.compile(r"([+-]?\d+(?:\.\d+)?)(?:\s+([^\d\s(\[/-].*)|([^\d\s(\[/-].+|[^\x00-\x7f]))")
_SHORT_TIME = re.compile(r"(?<=\d)[dhs]$")
_NAMES_A_TIME = re.compile(r"\b(age|time|duration|curing)\b|龄期|时间|时长")
_TOLERANCE = re.compile(r"([+-]?\d+(?:\.\d+)?)\s*(?:±|\+/-)\s*\d+(?:\.\d+)? ?[a-hA-H]{0,5}")
_RATIO = re.compile(r"(\d+(?:\.\d+)?) ?[:：∶] ?(\d+(?:\.\d+)?)")
_FEWEST_RATIOS = 3
_HEADED_PERCENT = re.compile(r"[(\[（/] ?[a-z.]* ?[%％][)\]）]? ")  # In the upper row of a header: “dose (%) KCl”.
_REMARKED = re.compile(r"([+-]?\d+(?:\.\d+)?)\s*(?:[(（]([^\d()（）]+)[)）]|[*†]+)")
# Remarks that say that the number is no measurement, or not in the column's scale.
_VOIDING = re.compile(
    r"作废|无效|异常|剔除|舍|错|误|疑|预[计估测]|目标|[千万亿]|[?？]|"
    r"void|invalid|outlier|bad|wrong|err|discard|reject|target",
    re.IGNORECASE,
)


def with_percentages(cells: Cells, values: np.ndarray, rows: np.ndarray) -> Column:
    """The number column whose `values` at these rows were written as percentages, and are still fractions.

    Under a heading or unit in percent, or beside 11 and 13, 12% is 12; and beside 0.4 and 0.9, 0.8% is 0.8.
    Anywhere else 12% is 0.12, as in a spreadsheet.
    """
    others = np.abs(np.delete(values, rows))
    in_percent = is_percent(stated_unit(cells.name, cells.unit)) or bool(_HEADED_PERCENT.search(cells.name))
    if not in_percent and len(plain := others[others > 0]):
        # Of the two readings, which are a factor of 100 apart, the one nearer to the plain numbers.
        in_percent = bool(np.median(plain) > min(1, 10 * np.median(np.abs(values[rows])) or 1))
    if in_percent:
        values[rows] = (values[rows] * 100).round(10)
    one_percent = None if (others > 0).any() else 1.0 if in_percent else 0.01
    return replace(cells.column("number", values), one_percent=one_percent)


def read_measures(cells: Cells, values: np.ndarray) -> None:
    """Fill in the `values` of cells with a scatter, a remark, or a unit of their own: 1.4 kW under a heading in W."""
    near = np.flatnonzero(cells.types == CellType.NEAR_NUMBER)
    if scattered := {at: found for at in near.tolist() if (found := _TOLERANCE.fullmatch(cells.text(at)))}:
        values[list(scattered)] = [float(found[1]) for found in scattered.values()]
        cells.notes.append(_tolerance_in_cells(cells, np.array(list(scattered))))
    if remarked := {at: number for at in near.tolist() if (number := _remarked(cells.text(at)))}:
        values[list(remarked)] = list(map(float, remarked.values()))
        note = Message(
            "remark_in_cells",
            "In “{name}”, the number was taken without its remark: {cells}.",
            name=cells.name,
            cells=cells.quote(np.array(list(remarked))),
        )
        cells.notes.append(note)
    read_abbreviated(cells, values, near)
    read_repeats(cells, values, near)
    read_parts(cells, values, near)
    if not len(near) or not (unit := stated_unit(cells.name, cells.unit)):
        return
    near = near[np.isnan(values[near])]
    codes, inverse = np.unique(cells.codes[near], return_inverse=True)
    measures = [split_measure(text) for text in cells.pool.texts(codes)]
    scales = {given: scale_between(given, unit, cells.name) for given in {each[1] for each in measures if each}}
    numbers = [
        scale.apply(np.array([each[0]]))[0] if each and (scale := scales[each[1]]) else np.nan for each in measures
    ]
    values[near] = np.array(numbers)[inverse]
    if len(read := near[~np.isnan(values[near])]):
        cells.notes.append(_unit_in_cells(cells.name, unit, cells.quote(read[:1])))


def _remarked(text: str) -> str | None:
    found = _REMARKED.fullmatch(text)
    is_plain = found and not (found[2] and (_VOIDING.search(found[2]) or UNIT.fullmatch(found[2].strip())))
    return found[1] if found and is_plain else None


def _unit_in_cells(name: str, unit: str, cell: Message) -> Message:
    return Message(
        "unit_in_cells", "“{name}” was read as numbers in {unit}, as in {cell}.", name=name, unit=unit, cell=cell
    )


def column_of_ratios(cells: Cells, wanted: bool) -> Column | None:
    """Under the name of a ratio, 1:10, 1:20 and 1:30 are 10, 20 and 30. So are 10:1, 20:1 and 30:1."""
    filled = np.flatnonzero(is_filled(cells.types))
    if not len(filled) or not names.RATIO.search(names.words(cells.name)):
        return None
    codes, inverse = np.unique(cells.codes[filled], return_inverse=True)
    found = [match.groups() for text in cells.pool.texts(codes) if (match := _RATIO.fullmatch(text))]
    if len(found) < max(len(codes), 1 if wanted else _FEWEST_RATIOS):
        return None
    terms = np.array(found, float)
    is_one = (terms == 1).all(axis=0)
    if not is_one.any():
        return None
    values = np.full(len(cells.types), np.nan)
    values[filled] = terms.prod(axis=1)[inverse]
    note_reading(cells, values, int(filled[0]))
    return cells.column("number", values)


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
    cells.notes.append(_tolerance_in_cells(cells, filled))
    return cells.column("number", values)


def _tolerance_in_cells(cells: Cells, rows: np.ndarray) -> Message:
    cell = cells.quote(rows[:1])
    return Message(
        "tolerance_in_cells", "In “{name}”, the number before ± was taken, as in {cell}.", name=cells.name, cell=cell
    )


def column_with_unit(cells: Cells) -> Column | None:
    """The numbers and their unit, if every text is a number followed by a unit. Rarer units go into the commonest."""
    near = cells.types == CellType.NEAR_NUMBER
    if not near.any() or near.sum() < np.count_nonzero(is_filled(cells.types)):
        return None
    codes, inverse = np.unique(cells.codes[near], return_inverse=True)
    is_time = _NAMES_A_TIME.search(names.words(cells.name))
    numbers, units = [], []
    for code in codes.tolist():
        text = cells.pool.text(code)
        if not (found := _MEASURE.fullmatch(_SHORT_TIME.sub(r" \g<0>", text) if is_time else text)):
            return None
        numbers.append(float(found[1]))
        units.append(found[2] or found[3])
    given = np.array(units)[inverse]
    unit = Counter(given.tolist()).most_common(1)[0][0]
    if not all(map(UNIT.fullmatch, units)):
        return None
    read = np.array(numbers)[inverse]
    for other in set(units) - {unit}:
        if not (scale := scale_between(other, unit, cells.name)):
            return None
        read[given == other] = scale.apply(read[given == other])
    values = np.full(len(near), np.nan)
    values[near] = read
    example = np.flatnonzero(near)[[(given != unit).argmax()]]
    cells.notes.append(_unit_in_cells(cells.name, unit, cells.quote(example)))
    return replace(cells.column("number", values), unit=unit)

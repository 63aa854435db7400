"""Numbers as a notebook has them: 1.2万 for 12000, feet and inches, and the readings of one sample in one cell."""

import re
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.names import names_a_clock, spans_years, words
from bpdesk.data.reading.types.cell_type import CellType, is_filled
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.table import Column

_NUMBER = r"-?\d+(?:\.\d+)?"
_FACTORS = {"k": 1e3, "千": 1e3, "万": 1e4, "亿": 1e8}
_ABBREVIATED = re.compile(rf"({_NUMBER}) ?([{''.join(_FACTORS)}])")
_REPEATS = re.compile(rf"{_NUMBER}(?:(?: ?[/、;；] ?|, ){_NUMBER})+")
_CONDITIONS = re.compile(r"\d ?(℃|°C|[dh天]) ?/ ?\d")  # In a heading, as in 7d/28d.
_PART = r"(\d\d?(?:\.\d+)?)"
_WHOLES_AND_PARTS: dict[str, tuple[re.Pattern[str], tuple[float, ...]]] = {
    "ft": (re.compile(rf"(\d+) ?(?:['′’]|ft)[- ]*{_PART} ?(?:[\"″”]|in)"), (1, 1 / 12)),
    "°": (re.compile(rf"(\d+) ?[°度] ?{_PART} ?['′’分](?: ?{_PART} ?[\"″”秒])?"), (1, 1 / 60, 1 / 3600)),
    "": (re.compile(r"(\d+) (\d\d?)/(2|4|8|16|32|64)"), ()),
}
_FEWEST_TO_COMPARE = 8
# The scatter within a cell, as a share of that between the rows: the most, and one too slight for the order to matter.
_MOST_SCATTER, _SLIGHT_SCATTER = 0.5, 0.15
_MOST_SHARE_ONE_WAY = 0.85


def read_abbreviated(cells: Cells, values: np.ndarray, near: np.ndarray) -> None:
    """Fill in the `values` of cells such as 1.2万, if the plain numbers are of that size and not in 万 themselves."""
    found = {at: match for at in near.tolist() if (match := _ABBREVIATED.fullmatch(cells.text(at)))}
    found = {at: match for at, match in found.items() if match[2] not in cells.name + cells.unit}
    if not found or not len(plain := np.abs(values[np.abs(values) > 0])):
        return
    numbers, factors = np.array([(float(match[1]), _FACTORS[match[2]]) for match in found.values()]).T
    if np.median(np.abs(numbers) * np.sqrt(factors)) < plain.max():
        values[list(found)] = (numbers * factors).round(6)
        note_reading(cells, values, next(iter(found)))


def read_repeats(cells: Cells, values: np.ndarray, near: np.ndarray) -> None:
    """Fill in the `values` of cells such as 20.1/20.4/20.7 with their means.

    Readings are near each other and come in any order, unlike a fraction, a blend or the strengths at two ages.
    """
    texts = {at: text for at in near.tolist() if _REPEATS.fullmatch(text := cells.text(at))}
    if not texts or _CONDITIONS.search(cells.name):
        return
    readings = [list(map(float, re.findall(_NUMBER, text))) for text in texts.values()]
    means = np.array([sum(each) / len(each) for each in readings])
    column = np.append(values[~np.isnan(values)], means)
    if len(column) < _FEWEST_TO_COMPARE:
        return
    low, high = np.quantile(column, [0.25, 0.75])
    scatter = np.median([max(each) - min(each) for each in readings])
    ways = np.sign([each[-1] - each[0] for each in readings])
    if len(readings) < _FEWEST_TO_COMPARE:  # Too few to show their order, so they must lie among the other rows.
        fit = (np.abs(means - (low + high) / 2) < 2 * (high - low)).all()
    else:
        fit = max(np.mean(ways > 0), np.mean(ways < 0)) < _MOST_SHARE_ONE_WAY or scatter < _SLIGHT_SCATTER * (
            high - low
        )
    if fit and scatter < _MOST_SCATTER * (high - low):
        values[list(texts)] = means.round(10)
        at = next(iter(texts))
        note = Message(
            "read_as_numbers.mean",
            "In “{name}”, the mean of the readings in a cell was taken: {cell} is {value}.",
            name=cells.name,
            cell=cells.quote([at]),
            value=values[at],
        )
        cells.notes.append(note)


def column_of_repeats(cells: Cells) -> Column | None:
    """The means, if most of the cells hold several readings."""
    near = np.flatnonzero(cells.types == CellType.NEAR_NUMBER)
    if 2 * len(near) <= np.count_nonzero(is_filled(cells.types)) or not _REPEATS.fullmatch(cells.text(near[0])):
        return None
    if spans_years(cells.text(near[0])) or names_a_clock(words(cells.name)):
        return None
    values = _plain_numbers(cells)
    read_repeats(cells, values, near)
    if not np.isnan(values[near[0]]):
        return cells.column("number", values)
    if 2 * len(np.unique(cells.codes[near])) > len(near) >= _FEWEST_TO_COMPARE:  # Blends such as 70/30 come again.
        note = Message(
            "several_numbers",
            "“{name}” was read as text, because its cells hold several numbers: {cell}. To use them, give each its "
            "own column.",
            name=cells.name,
            cell=cells.quote(near[:1]),
        )
        cells.notes.append(note)
    return None


def note_reading(cells: Cells, values: np.ndarray, at: int) -> None:
    facts = {"name": cells.name, "cell": cells.quote([at]), "value": values[at]}
    cells.notes.append(Message("read_as_numbers", "“{name}” was read as numbers: {cell} is {value}.", **facts))


def read_parts(cells: Cells, values: np.ndarray, near: np.ndarray, unit: str = "") -> None:
    """Fill in the `values` of cells that are a whole and its parts in this `unit`. With none, those are as 12 1/4."""
    pattern, sizes = _WHOLES_AND_PARTS[unit]
    if found := {at: match.groups("0") for at in near.tolist() if (match := pattern.fullmatch(cells.text(at)))}:
        parts = np.array(list(found.values()), float)
        values[list(found)] = (parts @ sizes if sizes else parts[:, 0] + parts[:, 1] / parts[:, 2]).round(10)
        note_reading(cells, values, next(iter(found)))


def column_with_parts(cells: Cells) -> Column | None:
    """The numbers, if every text is in feet and inches, in degrees and minutes, or has a fraction."""
    near = np.flatnonzero(cells.types == CellType.NEAR_NUMBER)
    if not len(near) or len(near) + np.sum(cells.types == CellType.NUMBER) < np.sum(is_filled(cells.types)):
        return None
    for unit, (pattern, _) in _WHOLES_AND_PARTS.items():
        if all(pattern.fullmatch(cells.text(at)) for at in map(int, near)):
            values = _plain_numbers(cells)
            read_parts(cells, values, near, unit)
            return replace(cells.column("number", values), unit=unit or cells.unit)
    return None


def _plain_numbers(cells: Cells) -> np.ndarray:
    return np.where(cells.codes > 0, cells.pool.numbers["."][cells.codes], cells.numbers)

"""Ways to make numbers of texts such as 10k, 0.6um and ~5900, each with a preview."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading import typed_column
from bpdesk.data.table import Column, number_text
from bpdesk.data.times.hours import hours_of
from bpdesk.data.units import UNCHANGED, is_percent, is_unit, scale_between, stated_unit

_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?"
_QUANTITY = re.compile(
    rf"(?:[<>≤≥~≈=]+|(?i:ca\.?|about|approx\.?)|约)?\s*\(?(?P<value>[+-]?{_NUMBER})\)?"
    rf"(?:\s*(?:±|\+/?-)\s*{_NUMBER}|\s*(?:[-~]|to|至|到)\s*(?P<upper>-?{_NUMBER}))?\s*(?P<unit>(?:[^\W\d_]|[%°/·])*[23]?|\*)"
)
_NAMED = re.compile(r"^[^\d()]{3,}\(([^()]+)\)$")  # As in “microwave (3.5G)”.
_FIRST_NUMBER = re.compile(rf"(?:(?<![\w.])-)?{_NUMBER}")
_FACTORS = {"k": 1e3, "M": 1e6, "G": 1e9, "千": 1e3, "万": 1e4, "亿": 1e8}
_NO_UNIT = ("", "*", *_FACTORS)
_PREFIX = re.compile(r"^[kKMG](?=Hz|Pa|[NJWVΩ])")


@dataclass(frozen=True, eq=False)
class Conversion:
    """A column with its texts made numbers.

    `preview` has each distinct text, what it becomes (empty if missing), and its count.
    """

    label: Message
    column: Column
    preview: tuple[tuple[str, str, int], ...]

    @property
    def converted(self) -> int:
        return sum(count for _, number, count in self.preview if number)

    def corrected(self, source: Column, text: str, number: str) -> "Conversion":
        """With `text`, of the `source` column, becoming this number instead. With none it stays text."""
        value = typed_column(source.name, [number.strip()], "number").values[0]
        if number.strip() and not math.isfinite(value):
            raise BpdeskError("not_a_number", "“{text}” is not a number.", text=number)
        numbers = {old: float(new) for old, new, _ in self.preview if new and old != text}
        numbers |= {text: value} if number.strip() else {}
        return _conversion(self.label, source, numbers, self.column.unit)


def conversions(column: Column) -> list[Conversion]:
    """The conversions that give some cell a number, the most careful first. Cells that are numbers already stay."""
    counts = _text_counts(column)
    first_numbers = {text: first_number(text) for text in counts}
    quantities, unit = _quantities(counts, column)
    methods = [
        (*_times(counts, column), column.unit),
        (Message("part.convert_quantities", "Read units, factors and ranges"), quantities, unit),
        (Message("part.convert_first_number", "Take the first number in each cell"), first_numbers, column.unit),
    ]
    in_percent = is_percent(stated_unit(column.name, column.unit))
    among_fractions = column.kind == "number" and not in_percent and not (np.abs(column.values) > 1).any()
    possible: list[Conversion] = []
    for label, numbers, unit in methods:
        if among_fractions:  # Then ~12% is 0.12.
            numbers = {text: value / 100 if "%" in text else value for text, value in numbers.items()}
            unit = column.unit if is_percent(unit) else unit
        numbers = {text: float(f"{value:.12g}") for text, value in numbers.items() if math.isfinite(value)}
        if numbers:
            conversion = _conversion(label, column, numbers, unit)
            if all(conversion.preview != other.preview for other in possible):
                possible.append(conversion)
    return possible


def by_hand(column: Column) -> list[Conversion]:
    """One that converts nothing until it is corrected, if the column has any text."""
    label = Message("part.convert_by_hand", "Type each number")
    return [_conversion(label, column, {}, column.unit)] if _text_counts(column) else []


def first_number(text: str) -> float:
    return _number(found[0]) if (found := _FIRST_NUMBER.search(_normalised(text))) else math.nan


def _conversion(label: Message, column: Column, numbers: Mapping[str, float], unit: str) -> Conversion:
    counts = _text_counts(column).most_common()
    preview = tuple((text, number_text(numbers[text]) if text in numbers else "", count) for text, count in counts)
    return Conversion(label, replace(_converted(column, numbers), unit=unit), preview)


def _text_counts(column: Column) -> Counter[str]:
    if column.kind != "category":
        return Counter(column.unread.values() if column.kind == "number" else ())
    counts = np.bincount(column.known.astype(np.intp), minlength=len(column.levels))
    return +Counter(dict(zip(column.levels, counts.tolist(), strict=True)))


def _normalised(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])", "^", text)  # NFKC alone would make 10³ into 103.
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")


def _number(text: str) -> float:
    thousands = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?([eE].*)?", text)
    return float(text.replace(",", "" if thousands else "."))


def _times(texts: Mapping[str, int], column: Column) -> tuple[Message, dict[str, float]]:
    """In hours, unless the column states another unit. Then only those that can be put into it."""
    label, hours = Message("part.convert_times", "Times of day as hours"), hours_of(list(texts))
    if (unit := stated_unit(column.name, column.unit)) and np.isfinite(hours).any():
        scale = scale_between("h", unit)
        label = Message("part.convert_durations", "Durations in {unit}", unit=unit)
        # Among minutes, 5:36 may be minutes and seconds.
        doubtful = [scale != UNCHANGED and text.count(":") == 1 for text in texts]
        hours = np.where(doubtful, np.nan, scale.apply(hours)) if scale else hours * np.nan
    return label, dict(zip(texts, hours.tolist(), strict=True))


def _quantities(counts: Mapping[str, int], column: Column) -> tuple[dict[str, float], str]:
    """The numbers and their unit, which is the column's if it states one. Other quantities are left alone.

    Otherwise it is the commonest unit, or the base unit beside bare factors such as 10k.
    """
    parsed = {text: found for text in counts if (found := _QUANTITY.fullmatch(_NAMED.sub(r"\1", _normalised(text))))}
    units: Counter[str] = Counter()
    for text, found in parsed.items():
        units[found["unit"]] += counts[text]
    usual = next((unit for unit, _ in units.most_common() if unit not in _NO_UNIT), "")
    stated = stated_unit(column.name, column.unit)
    if usual and stated and scale_between(usual, stated):
        usual = stated
    elif units.keys() & _FACTORS.keys():
        usual = _PREFIX.sub("", usual)
    numbers = {}
    for text, found in parsed.items():
        unit = found["unit"]
        value = _number(found["value"])
        if found["upper"]:
            if (upper := _number(found["upper"])) < value:  # 1400-2h is no range.
                continue
            value = (value + upper) / 2
        if unit in _NO_UNIT:
            numbers[text] = value * _FACTORS.get(unit, 1)
        elif unit == usual:
            numbers[text] = value
        elif is_unit(unit) and (scale := scale_between(unit, usual, column.name)):
            numbers[text] = value * scale.factor + scale.offset
    return numbers, usual if is_unit(usual) and not stated else column.unit


def _converted(column: Column, numbers: Mapping[str, float]) -> Column:
    if column.kind == "category":
        codes = column.codes
        values = np.array([*(numbers.get(level, np.nan) for level in column.levels), np.nan])[codes]
        unread = {row: column.levels[codes[row]] for row in np.flatnonzero(np.isnan(values) & (codes >= 0)).tolist()}
    else:
        values = column.values.copy()
        values[list(column.unread)] = [numbers.get(text, np.nan) for text in column.unread.values()]
        unread = {row: text for row, text in column.unread.items() if text not in numbers}
    return replace(column, kind="number", values=values, levels=(), unread=unread)

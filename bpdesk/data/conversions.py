"""Ways to make numbers of texts such as 10k, 0.6um and ~5900, each with a preview."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.table import Column, number_text

_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?"
_QUANTITY = re.compile(
    rf"(?:[<>≤≥~≈=]+|(?i:ca\.?|about|approx\.?)|约)?\s*\(?(?P<value>[+-]?{_NUMBER})\)?"
    rf"(?:\s*(?:±|\+/?-)\s*{_NUMBER}|\s*(?:[-~]|to|至|到)\s*(?P<upper>-?{_NUMBER}))?\s*(?P<unit>(?:[^\W\d_]|[%°/·])*[23]?|\*)"
)
_NAMED = re.compile(r"^[^\d()]{3,}\(([^()]+)\)$")  # As in “microwave (3.5G)”.
_FIRST_NUMBER = re.compile(rf"(?:(?<![\w.])-)?{_NUMBER}")
_CLOCK = re.compile(r"(\d{1,3})([:.])([0-5]\d)(?:\2([0-5]\d))?")
_PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "μ": 1e-6, "m": 1e-3, "c": 1e-2, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9}
_BASES = ("m", "g", "s", "L", "l", "Hz", "Pa", "N", "J", "W", "V", "A", "F", "Ω", "mol", "V/m", "V/cm")
_FACTORS = {"k": 1e3, "M": 1e6, "G": 1e9, "千": 1e3, "万": 1e4, "亿": 1e8}
# Each unit's base, and its size in that base.
_UNITS = (
    {prefix + base: (base, size) for base in _BASES for prefix, size in {"": 1.0, **_PREFIXES}.items()}
    | {name: ("s", size) for name, size in {"sec": 1, "min": 60, "h": 3600, "hr": 3600, "d": 86_400}.items()}
    | dict.fromkeys(("C", "°C", "°c"), ("°C", 1.0))
)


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


def conversions(column: Column) -> list[Conversion]:
    """The conversions that give some cell a number, the most careful first. Cells that are numbers already stay."""
    counts = _text_counts(column)
    first_numbers = {text: _number(found[0]) for text in counts if (found := _FIRST_NUMBER.search(_normalised(text)))}
    methods = [
        (Message("part.convert_times", "Times of day as hours"), _hours(counts)),
        (Message("part.convert_quantities", "Read units, factors and ranges"), _quantities(counts)),
        (Message("part.convert_first_number", "Take the first number in each cell"), first_numbers),
    ]
    among_fractions = column.kind == "number" and not (np.abs(column.values) > 1).any()
    possible: list[Conversion] = []
    for label, numbers in methods:
        if among_fractions:  # Then ~12% is 0.12.
            numbers = {text: value / 100 if "%" in text else value for text, value in numbers.items()}
        numbers = {text: float(f"{value:.12g}") for text, value in numbers.items() if math.isfinite(value)}
        preview = tuple(
            (text, number_text(numbers[text]) if text in numbers else "", count) for text, count in counts.most_common()
        )
        if numbers and all(preview != other.preview for other in possible):
            possible.append(Conversion(label, _converted(column, numbers), preview))
    return possible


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


def _hours(texts: Mapping[str, int]) -> dict[str, float]:
    clocks = {text: found for text in texts if (found := _CLOCK.fullmatch(text)) and (found[2] == ":" or found[4])}
    return {text: int(found[1]) + int(found[3]) / 60 + int(found[4] or 0) / 3600 for text, found in clocks.items()}


def _quantities(counts: Mapping[str, int]) -> dict[str, float]:
    """In the commonest unit, or in the base unit beside bare factors such as 10k. Other quantities are left alone."""
    parsed = {text: found for text in counts if (found := _QUANTITY.fullmatch(_NAMED.sub(r"\1", _normalised(text))))}
    units: Counter[str] = Counter()
    for text, found in parsed.items():
        units[found["unit"]] += counts[text]
    usual = next((unit for unit, _ in units.most_common() if unit not in ("", "*", *_FACTORS)), "")
    base, size = _UNITS.get(usual, (usual, 1.0))
    if units.keys() & _FACTORS.keys():
        size = 1.0
    numbers = {}
    for text, found in parsed.items():
        unit = found["unit"]
        value = _number(found["value"])
        if found["upper"]:
            if (upper := _number(found["upper"])) < value:  # 1400-2h is no range.
                continue
            value = (value + upper) / 2
        own_base, own_size = _UNITS.get(unit, (unit, 1.0))
        if unit in ("", "*", *_FACTORS):
            numbers[text] = value * _FACTORS.get(unit, 1)
        elif own_base == base:
            numbers[text] = value * own_size / size
    return numbers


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

"""An axis: what it measures, the range that shows some values, and where its ticks go."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Column
from bpdesk.data.units import split_heading
from bpdesk.data.variables import Variable

Range = tuple[float, float]  # in scaled units: powers of ten on a log axis
Ticks = list[tuple[float, str]]
_MARGIN = 0.045
MAX_EXPONENT = 300  # powers of ten that a float holds, with room to spare
_NO_SPREAD = 1e-12  # values this close, relative to their size, count as one
_PLAIN_EXPONENTS = range(-4, 7)  # ticks of these magnitudes are written without an exponent
_FEW_ZEROS = 4
_PLAIN_LOG_RANGE = (-4.9, 5.9)  # the same on a log axis
_FEWEST_DECADES = 0.8  # a shorter log axis gets evenly spaced values
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_DAY = 86_400
_EARLIEST, _LATEST = -6e10, 2.5e11  # about the years 70 and 9900
_DATE_STEPS = [
    *(("s", 1, count) for count in (1, 5, 15, 30)),
    *(("m", 60, count) for count in (1, 5, 15, 30, 60, 180, 360, 720)),
    *(("D", _DAY, count) for count in (1, 2, 7, 14)),
    *(("M", 30.4 * _DAY, count) for count in (1, 2, 3, 6)),
    *(("Y", 365.25 * _DAY, count) for count in (1, 2, 5, 10, 20, 50, 100, 500)),
]


def with_unit(name: str, unit: str) -> str:
    """A quantity as an axis names it. A name that states its own unit is left as it is, and a fraction has none."""
    if unit in ("", "1") or split_heading(name).unit:
        return name
    return tr("{label} ({part})", label=name, part=unit)


@dataclass(frozen=True)
class Axis:
    """With `categories`, a value is an index into them; with `dates`, seconds since 1970."""

    label: str = ""
    log: bool = False
    dates: bool = False
    categories: tuple[str, ...] = ()
    whole: bool = False  # ticks at whole numbers only
    percent: bool = False  # 0.25 reads 25%
    limits: tuple[float | None, float | None] = (None, None)
    reverse: bool = False

    @classmethod
    def of(cls, column: Column) -> Axis:
        whole = bool(np.all(np.nan_to_num(column.values) % 1 == 0))
        return cls(
            with_unit(column.name, column.unit), dates=column.kind == "date", categories=column.levels, whole=whole
        )

    @classmethod
    def of_variable(cls, variable: Variable) -> Axis:
        return cls(with_unit(variable.name, variable.unit), dates=variable.kind == "date", categories=variable.levels)

    def scaled(self, values: object) -> np.ndarray:
        """Values as positions along the axis; NaN where there is none."""
        positions = np.asarray(values, dtype=float)
        if self.log:
            positions = np.log10(np.where(positions > 0, positions, np.nan))
        return np.where(np.isfinite(positions), positions, np.nan)

    def unscaled(self, position: float) -> float:
        return 10.0 ** min(position, MAX_EXPONENT) if self.log else position

    def range_for(self, arrays: Iterable[np.ndarray], floor: bool = False) -> Range:
        """A range with a margin round the values. With `floor`, an end at zero gets no margin: bars stand on it."""
        ends = [end for values in arrays for end in self._ends(np.asarray(values, dtype=float).ravel())]
        low, high = (min(ends), max(ends)) if ends else (0.0, 1.0)
        if self.categories:
            low, high = -0.5, len(self.categories) - 0.5
        elif high - low <= _NO_SPREAD * abs(high):
            half = 1.0 if self.whole or self.log else abs(high) / 10 or 1.0
            if self.dates:
                half = _DAY
            low, high = low - (0 if floor and low == 0 else half), high + half
        else:
            margin = _MARGIN * (high - low)
            low, high = low - (0 if floor and low == 0 else margin), high + (0 if floor and high == 0 else margin)
        fixed_low, fixed_high = (None if end is None else float(self.scaled(end)) for end in self.limits)
        low = low if fixed_low is None else fixed_low
        high = high if fixed_high is None else fixed_high
        return (low, high) if high > low else (low - 0.5, low + 0.5)

    def _ends(self, values: np.ndarray) -> list[float]:
        if not len(values):
            return []
        ends = self.scaled([np.fmin.reduce(values), np.fmax.reduce(values)])
        if np.isnan(ends).any():  # the rare, slow way: infinities, or zeros on a log axis
            ends = self.scaled(values)
            ends = np.array([np.fmin.reduce(ends), np.fmax.reduce(ends)])
        return ends[~np.isnan(ends)].tolist()

    def text(self, value: float) -> str:
        """A value as hovering shows it."""
        if not math.isfinite(value):
            return ""
        if self.categories:
            return self.categories[min(max(round(value), 0), len(self.categories) - 1)]
        if self.dates:
            return Column("", "date", np.empty(0)).text_of(min(max(value, _EARLIEST), _LATEST))
        return f"{format_number(100 * value, 3)}%" if self.percent else format_number(value, 5)

    def column(self, name: str, values: np.ndarray) -> Column:
        values = np.asarray(values, dtype=float)
        if self.categories:
            return Column(name, "category", values.round(), self.categories)
        return Column(name, "date" if self.dates else "number", values)

    def ticks(self, span: Range, most: float) -> Ticks:
        """At most about `most` ticks, as (position, label)."""
        low, high = span
        most = max(most, 2)
        if self.categories:
            first, last = max(math.ceil(low), 0), min(math.floor(high), len(self.categories) - 1)
            step = max(1, math.ceil((last - first + 1) / most))
            return [(index, self.categories[index]) for index in range(first, last + 1, step)]
        # A lone tick gives no scale, and round steps can leave just one on a short axis.
        found = (self._number_ticks(low, high, most * denser) for denser in (1, 1.5, 2.5, 4))
        return next((ticks for ticks in found if len(ticks) > 1), None) or self._number_ticks(low, high, most)

    def _number_ticks(self, low: float, high: float, most: float) -> Ticks:
        if self.dates:
            return _date_ticks(low, high, most)
        if self.log:
            return _log_ticks(max(low, -MAX_EXPONENT), min(high, MAX_EXPONENT), most)
        if self.percent:
            return [(value / 100, f"{label}%") for value, label in _even_ticks(100 * low, 100 * high, most)]
        return _even_ticks(low, high, most, self.whole)


def _even_ticks(low: float, high: float, most: float, whole: bool = False) -> Ticks:
    rough = max((high - low) / most, 1 if whole else 1e-300)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= 0.8 * rough)
    values = [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    decimals = -math.floor(math.log10(step) + 1e-9)
    size = math.floor(math.log10(max(abs(low), abs(high), step)))
    if size in _PLAIN_EXPONENTS or (size > 0 and decimals >= -_FEW_ZEROS):  # 38412000 is no longer than 3.8412e7.
        labels = [f"{value:.{max(decimals, 0)}f}" for value in values]
    else:
        labels = [np.format_float_scientific(value, size + decimals, trim="-", exp_digits=1) for value in values]
        labels = [label.replace("e+", "e") if value else "0" for value, label in zip(values, labels, strict=True)]
    return [(value, label.replace("-", "−")) for value, label in zip(values, labels, strict=True)]


def _log_ticks(low: float, high: float, most: float) -> Ticks:
    if high - low < _FEWEST_DECADES:
        return [(math.log10(value), label) for value, label in _even_ticks(10**low, 10**high, most) if value > 0]
    factors = (1, 2, 5) if 3 * (high - low) <= max(most, 6) else (1,)
    step = max(1, math.ceil((high - low) / (1.6 * most))) if factors == (1,) else 1
    plain = _PLAIN_LOG_RANGE[0] < low and high < _PLAIN_LOG_RANGE[1]
    ticks = []
    for power in range(math.floor(low / step) * step, math.ceil(high) + 1, step):
        for factor in factors:
            short = ("10" if factor == 1 else f"{factor}×10") + str(power).translate(_SUPERSCRIPTS)
            label = f"{factor * 10.0**power:g}" if plain and power in _PLAIN_EXPONENTS else short
            ticks.append((power + math.log10(factor), label))
    return [tick for tick in ticks if low <= tick[0] <= high]


def _date_ticks(low: float, high: float, most: float) -> Ticks:
    low, high = np.clip([low, high], _EARLIEST, _LATEST).tolist()
    fitting = (step for step in _DATE_STEPS if (high - low) / (step[1] * step[2]) <= most)
    unit, _, count = next(fitting, _DATE_STEPS[-1])
    first, last = np.array([low, high]).astype("int64").astype("datetime64[s]").astype(f"M8[{unit}]").astype("int64")
    origin = -1970 if unit == "Y" else 0
    moments = np.arange(first - (first - origin) % count, last + 1, count).astype(f"datetime64[{unit}]")
    seconds = moments.astype("datetime64[s]").astype("int64").tolist()
    labels = [str(moment).replace("T", " ") for moment in moments]
    if unit in "sm":
        labels = [label[11:] if high - low < _DAY else label[5:] for label in labels]
    return [(second, label) for second, label in zip(seconds, labels, strict=True) if low <= second <= high]

"""Columns whose values are partly in another unit."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.checks.finding import Finding, Remedy
from bpdesk.data.names import TEMPERATURE
from bpdesk.data.roles import Roles
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import name_cells

_UNIT_FACTORS = (100, 1000, 10_000, 1_000_000)
_ROWS_FOR_UNITS, _FEWEST_IN_A_UNIT, _WIDEST_IN_A_UNIT = 2000, 4, 4  # The last is the ratio of the outer deciles.
_TEMPERATURE = re.compile(rf"(?i:{TEMPERATURE.pattern})|°[CF]|[℃℉]")
_TEMPERATURE_SCALES = {"°F": (32, 1.8), "K": (273.15, 1)}  # 0 °C, and the size of a degree
_TEMPERATURE_REACH = 0.75  # From the middle of the colder group, as a share of its range.


def mixed_units(table: Table, roles: Roles) -> list[Finding]:
    """Inputs and targets whose values form two narrow groups, which would be one but for a factor such as 1000."""
    rows = roles.included(table.rows)
    sample = subsample(rows, _ROWS_FOR_UNITS)
    findings = []
    for column in (table[name] for name in (*roles.inputs, *roles.targets)):
        if column.kind != "number" or column.formula:
            continue
        if found := _unit_slip(column.values[sample]):
            cut, factor = found
            small, large = rows[column.values[rows] < cut], rows[column.values[rows] > cut]
            odd, scale = (small, factor) if len(small) < len(large) else (large, 1 / factor)
            message = Message(
                "mixed_units",
                "“{name}” seems to mix two units, which differ by a factor of {factor}. Check {cells}.",
                name=column.name,
                factor=factor,
                cells=name_cells(table, column.name, odd),
            )
            label = Message("part.rescale", "Multiply those by {factor}", factor=scale)
            remedy = _converting(column.name, odd, label, scale)
            findings.append(Finding(message, (column.name,), odd, remedy, serious=True))
        else:
            findings += _mixed_temperatures(table, column, rows, sample)
    return findings


def _mixed_temperatures(table: Table, column: Column, rows: np.ndarray, sample: np.ndarray) -> Iterator[Finding]:
    """Two groups, far apart, that would cover one range if the higher were in °F or kelvin."""
    if not _TEMPERATURE.search(f"{column.name} {column.unit}"):
        return
    distinct = np.unique(column.take(sample).known)
    if len(distinct) < 2 * _FEWEST_IN_A_UNIT:
        return
    cold, hot = np.split(distinct, [np.diff(distinct).argmax() + 1])
    if min(len(cold), len(hot)) < _FEWEST_IN_A_UNIT or hot[0] - cold[-1] < np.ptp(cold):
        return
    for unit, (zero, degree) in _TEMPERATURE_SCALES.items():
        if (np.abs((hot - zero) / degree - cold[[0, -1]].mean()) > _TEMPERATURE_REACH * np.ptp(cold)).any():
            continue
        cut = (cold[-1] + hot[0]) / 2
        low, high = rows[column.values[rows] < cut], rows[column.values[rows] > cut]
        odd, scale, shift = (high, 1 / degree, -zero / degree) if len(high) <= len(low) else (low, degree, zero)
        message = Message(
            "mixed_units.temperature",
            "“{name}” seems to mix °C and {unit}. Check {cells}.",
            name=column.name,
            unit=unit,
            cells=name_cells(table, column.name, odd),
        )
        label = Message("part.convert_to", "Convert those to {unit}", unit="°C" if odd is high else unit)
        yield Finding(message, (column.name,), odd, _converting(column.name, odd, label, scale, shift), serious=True)


def _unit_slip(values: np.ndarray) -> tuple[float, int] | None:
    """A value between the two groups, and their factor."""
    if not 0 < _UNIT_FACTORS[0] * np.fmin.reduce(values, initial=np.inf) < np.fmax.reduce(values, initial=0):
        return None
    distinct = np.unique(values[~np.isnan(values)])
    groups = np.split(distinct, [np.diff(np.log(distinct)).argmax() + 1])
    small, large = middles = np.array([np.quantile(group, [0.1, 0.9]) for group in groups])
    if min(map(len, groups)) < _FEWEST_IN_A_UNIT or (middles[:, 1] > _WIDEST_IN_A_UNIT * middles[:, 0]).any():
        return None
    overlapping = (each for each in _UNIT_FACTORS if small[0] * each <= large[-1] and large[0] <= small[-1] * each)
    return next(((float(groups[0][-1] + groups[1][0]) / 2, factor) for factor in overlapping), None)


def _converting(name: str, rows: np.ndarray, label: Message, scale: float, shift: float = 0) -> Remedy:
    def apply(table: Table, roles: Roles) -> tuple[Table, Roles]:
        values = table[name].values.copy()
        values[rows] = [float(f"{value * scale + shift:.12g}") for value in values[rows]]
        return table.with_column(replace(table[name], values=values)), roles

    return Remedy(label, apply)

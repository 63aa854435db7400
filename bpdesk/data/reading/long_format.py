"""Columns that say what the number beside them is: its unit, or the property measured, as laboratory systems export."""

import re
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.splits import same_rows
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.data.units import is_percent, is_unit, scale_between, stated_unit

_UNIT = re.compile(r"(units?|uom|(计量)?单位)( \d+)?")
_PROPERTY = re.compile(
    r"(property|parameter|variable|analyte|analysis|test|indicator|metric|measurement|characteristic|attribute|item)"
    r"( name)?|(检[测验]|测[试定]|试验|监测|化验|分析|性能)?(项目?|指标|参数)(名称)?"
)
_VALUE = re.compile(r"((test|measured) )?(value|result|reading)|(检[测验]|测[试定量]|试验|监测|实测)?(结果|数?值)")
_MOST_PROPERTIES, _MOST_UNITS = 30, 6
# Under these names a column is a factor like any other, unless its rows share samples and so become fewer.
_MAY_BE_FACTOR = re.compile(r"(test|item|variable)( name)?|项目?(名称)?")
_MOST_SHARE_LEFT = 0.75


def with_properties_apart(table: Table) -> Table:
    """A row for each sample and a column for each property, where the table had a row for each result."""
    key = next((c for c in table.columns if 1 < len(c.levels) <= _MOST_PROPERTIES and _is_named(c, _PROPERTY)), None)
    value = next((c for c in table.columns if c.kind == "number" and _is_named(c, _VALUE)), None)
    if key is None or value is None or key.missing:
        return table
    units = next((c for c in table.columns if c.levels and _is_named(c, _UNIT)), None)
    others = [c for c in table.columns if c not in (key, value, units) and not _is_of_the_line(c, key)]
    remarks = [c for c in others if names.REMARK.search(names.words(c.name))]
    if len(others) == len(remarks):
        return table
    settings, every = [c for c in others if c not in remarks], np.arange(table.rows)
    repeats = Column("", "number", _earlier_alike(same_rows([*settings, key], every)))
    samples = same_rows([*settings, repeats], every)
    firsts = np.unique(samples, return_index=True)[1]
    if len(firsts) > _MOST_SHARE_LEFT * table.rows and _is_named(key, _MAY_BE_FACTOR):
        return table
    kept = [_joined(c, samples) if c in remarks else c.take(firsts) for c in others]
    codes = key.codes[np.sort(np.unique(key.codes, return_index=True)[1])].tolist()
    headings = distinct_names([*(c.name for c in kept), *(key.levels[code] for code in codes)])[len(kept) :]
    results = []
    for code, heading in zip(codes, headings, strict=True):
        rows = np.flatnonzero(key.codes == code)
        own = replace(value.take(rows), name=heading, source_column=None)
        own = (units and _in_one_unit(own, units.take(rows))) or own
        values = np.full(len(firsts), np.nan)
        values[samples[rows]] = own.values
        results.append(replace(own, values=values, unread={int(samples[rows[at]]): t for at, t in own.unread.items()}))
    note = Message(
        "long_format",
        "“{value}” holds several properties, so each “{name}” got a column of its own: {names}.",
        value=value.name,
        name=key.name,
        names=headings,
    )
    notes = [*table.notes, note]
    if left := [c.name for c in table.columns if c not in (key, value, units, *others)]:
        notes.append(Message("long_format.left_out", "Left out, as they describe no sample: {names}.", names=left))
    has_inputs = any(c.kind == "number" and not names.ID.search(names.words(c.name)) for c in kept)
    return Table((*kept, *results), tuple(notes), marked_targets=tuple(headings) * has_inputs)


def with_unit_columns_read(table: Table) -> Table:
    """Each number in the commonest of the units that stand beside its column."""
    for place, units in enumerate(table.columns):
        if not units.levels or not _is_named(units, _UNIT):
            continue
        beside = (*table.columns[max(place - 1, 0) : place], *table.columns[place + 1 : place + 2])
        numbers = next((c for c in beside if c.kind == "number" and not stated_unit(c.name, c.unit)), None)
        if numbers is None or not (read := _in_one_unit(numbers, units)):
            continue
        table = table.with_column(read)
        if len(units.levels) > 1:
            note = Message(
                "unit_column",
                "“{name}” was converted to {unit}, by the units in “{units}”.",
                name=read.name,
                unit=read.unit,
                units=units.name,
            )
            same = replace(units, values=units.values * 0, levels=(read.unit,))
            table = replace(table.with_column(same), notes=(*table.notes, note))
    return table


def _in_one_unit(column: Column, units: Column) -> Column | None:
    codes, counts = np.unique(units.known.astype(int), return_counts=True)
    texts = [units.levels[code] for code in codes.tolist()]
    if not 0 < len(texts) <= _MOST_UNITS or not all(is_unit(text) or is_percent(text) for text in texts):
        return None
    unit, values = texts[counts.argmax()], column.values.copy()
    for code, text in zip(codes, texts, strict=True):
        if not (scale := scale_between(text, unit, column.name)):
            return None
        values[units.values == code] = scale.apply(values[units.values == code])
    return replace(column, values=values, unit=unit)


def _is_named(column: Column, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.fullmatch(names.words(column.name)))


def _is_of_the_line(column: Column, key: Column) -> bool:
    """Whether it numbers the lines, or only describes each property, as its test method and its limits do."""
    every = np.arange(len(column.values))
    kinds = same_rows([column], every).max() + 1
    if kinds == len(column.values):
        return bool(names.ID.search(names.words(column.name)))
    return bool(kinds > 1 and same_rows([column, key], every).max() < len(key.levels))


def _earlier_alike(numbers: np.ndarray) -> np.ndarray:
    """How often each number has come before, so that a repeated test gets a row of its own."""
    order = np.argsort(numbers, kind="stable")
    counts = np.empty(len(numbers))
    counts[order] = np.arange(len(numbers)) - np.searchsorted(numbers[order], numbers[order])
    return counts


def _joined(remarks: Column, samples: np.ndarray) -> Column:
    texts: list[dict[str, None]] = [{} for _ in range(samples.max() + 1)]
    for row in np.flatnonzero(~np.isnan(remarks.values)).tolist():
        texts[samples[row]][remarks.text(row)] = None
    return Column.of_texts(remarks.name, map("; ".join, texts))

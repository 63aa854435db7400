"""A model's answers for cells. A cell that lacks an input gets none: on a map, nothing is filled in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, list_in_full, phrase, tr
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.matching import in_model_units
from bpdesk.data.reading import typed_column
from bpdesk.data.table import Column, Table, fold_name, number_text
from bpdesk.data.variables import Variable, raw_values
from bpdesk.maps.area import Area
from bpdesk.maps.rasters import as_written
from bpdesk.model.run import Run

BLOCK_CELLS = 32_768


def code_name(number: float) -> str:
    """A raster's number as the name of a class. It is text, so that no table reads it as a quantity."""
    return str(tr("code {number}", number=number_text(number)))


def parse_codes(text: str) -> dict[str, str]:
    """“1=granite, 2=shale” as a layer's `codes`."""
    try:
        pairs = [re.split("[=:：]", part, maxsplit=1) for part in re.split("[,，;；]", text) if part.strip()]
        return {number_text(float(number)): level.strip() for number, level in pairs}
    except ValueError as error:
        raise BpdeskError(
            "bad_codes", "Write the codes as 1=granite, 2=shale, and not as “{text}”.", text=text
        ) from error


@dataclass(frozen=True, eq=False)
class CellAnswers:
    """By cell, with NaN where there is no answer. `outside` is 1 where the model extrapolates."""

    outputs: np.ndarray
    classes: np.ndarray
    outside: np.ndarray

    def take(self, rows: list[int]) -> "CellAnswers":
        return CellAnswers(self.outputs[rows], self.classes[rows], self.outside[rows])


class CellModel:
    """A run's model, with each of its inputs found in an area: as a column, a fixed value or the cell's own place."""

    def __init__(self, run: Run, area: Area) -> None:
        self.model = model = run.model
        self._codes = {fold_name(layer.name): layer.codes for layer in area.layers}
        self._variables = [model.inputs[index] for index in model.derived.free]
        inputs = Table(tuple(variable.column(np.empty(0)) for variable in model.inputs))
        for name in area.fixed:
            _require_free(inputs.find(name), name, self._variables)
        typed = {inputs[name].name: text for name, text in area.fixed.items()}
        self.fixed = {v.name: _fixed_value(v, typed[v.name]) for v in self._variables if v.name in typed}
        self.axes = self._coordinate_inputs(run, area)
        cells = in_model_units(area.cells, self._variables)
        found = {*self.fixed, *self.axes}
        if absent := [v.name for v in self._variables if v.name not in found and cells.find(v.name) is None]:
            raise BpdeskError(
                "missing_layers",
                "The map lacks these inputs: {absent}. Give each a raster, a column or a fixed value. "
                "It has: {present}.",
                absent=list_in_full(absent),
                present=area.cells.names,
            )

    def _coordinate_inputs(self, run: Run, area: Area) -> dict[str, int]:
        """The inputs that the grid itself supplies, each with its axis. Not if the table's were in another system."""
        found = find_coordinates(run.table, run.roles.targets)
        if not (found and found.sure and area.layers) or area.grid.locate(found)[0] is not found.x.values:
            return {}
        numbers = {variable.name for variable in self._variables if variable.kind == "number"} - set(self.fixed)
        return {name: axis for axis, name in enumerate(found.names) if name in numbers and not area.cells.find(name)}

    def inputs(self, cells: Table, centres: tuple[np.ndarray, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The raw matrix, which cells have every input, and which have a class that no training row had."""
        raw = np.full((cells.rows, len(self.model.inputs)), np.nan, order="F")
        complete, unknown = np.ones(cells.rows, bool), np.zeros(cells.rows, bool)
        cells = in_model_units(cells, self._variables)
        for index, variable in zip(self.model.derived.free, self._variables, strict=True):
            if variable.name in self.fixed:
                raw[:, index] = self.fixed[variable.name]
            elif variable.name in self.axes:
                raw[:, index] = centres[self.axes[variable.name]]
            else:
                column = self.named(cells[variable.name], variable)
                raw[:, index], unmatched = raw_values(column, variable)
                complete &= ~np.isnan(column.values if variable.levels else raw[:, index])
                unknown[unmatched] = True
        return raw, complete, unknown

    def answer(self, cells: Table, centres: tuple[np.ndarray, ...], judged: bool = True) -> CellAnswers:
        """Unless they are `judged`, which takes longer than a small network does, `outside` is left NaN."""
        model = self.model
        raw, complete, unknown = self.inputs(cells, centres)
        outputs = np.full((cells.rows, len(model.output_names)), np.nan)
        classes, outside = np.full((2, cells.rows), np.nan)
        if complete.any():
            kept = slice(None) if complete.all() else complete
            raw = raw.T[:, kept].T
            if judged:
                assessment = model.assess(raw, flags_only=True)
                known = assessment.outputs
                outside[kept] = (assessment.distance > 1) | unknown[kept]
            else:
                known = model.predict_raw(raw)
            outputs[kept] = known
            if model.coding:
                codes = model.classes(known)
                classes[kept] = np.where(codes < 0, np.nan, codes)
        return CellAnswers(outputs, classes, outside)

    def texts(self, cell: Table, centre: tuple[np.ndarray, ...]) -> dict[str, str]:
        """The inputs of one cell, for people. Empty where it has none."""
        raw = self.inputs(cell, centre)[0][0, self.model.derived.free]
        texts = {}
        for variable, value in zip(self._variables, raw.tolist(), strict=True):
            if variable.levels and np.isnan(value):  # A class that the model does not know is still shown.
                texts[variable.name] = cell[variable.name].text(0)
            elif variable.kind == "number":
                texts[variable.name] = format_number(value)
            else:
                texts[variable.name] = variable.column(np.array([value])).text(0)
        return texts

    def named(self, column: Column, variable: Variable) -> Column:
        """Numbers that stand for the variable's classes, as those."""
        if not variable.levels:
            return column
        names = self._codes.get(fold_name(column.name), {})
        if column.kind != "number":
            return replace(column, levels=tuple(names.get(level, level) for level in column.levels))
        numbers = np.unique(column.known)
        levels = tuple(names.get(text, text) for text in map(number_text, as_written(numbers)))
        codes = np.where(np.isnan(column.values), np.nan, np.searchsorted(numbers, column.values))
        return replace(column, kind="category", values=codes, levels=levels, unread={})

    def remarks(self, cells: Table) -> Iterator[Message]:
        """On units, and on classes that the model does not know. Raises if it knows none of an input's."""
        cells = in_model_units(cells, self._variables)
        yield from cells.notes
        used = {cells.find(variable.name) for variable in self._variables}
        if unused := [name for name in cells.names if self._codes and cells[name] not in used]:
            yield phrase("These rasters are not inputs of this model, and were not used: {names}.", names=unused)
        mapped = np.all([~np.isnan(column.values) for column in used if column], axis=0)
        for variable in self._variables:
            if not variable.levels or variable.name in self.fixed:
                continue
            column = self.named(cells[variable.name], variable)
            values, unmatched = raw_values(column, variable)
            strange = [column.text_of(value) for value in np.unique(column.values[unmatched[mapped[unmatched]]])]
            facts = {"name": variable.name, "values": strange, "levels": variable.levels}
            if strange and np.isnan(values).all():
                raise BpdeskError(
                    "unknown_codes",
                    "“{name}” holds {values} here, but the model knows {levels}. Say which code is which, as in "
                    "1=granite, 2=shale.",
                    **facts,
                )
            if strange:
                yield phrase(
                    "“{name}” has classes that no training row had: {values}. Their cells are outside the data.",
                    **facts,
                )


def _require_free(found: Column | None, name: str, free: list[Variable]) -> None:
    names = [variable.name for variable in free]
    if found is None or found.name not in names:
        raise BpdeskError(
            "not_an_input", "“{name}” is not an input that can be set. Those are: {names}.", name=name, names=names
        )


def _fixed_value(variable: Variable, text: str) -> float:
    column = in_model_units(Table((typed_column(variable.name, [text], variable.kind),)), [variable]).columns[0]
    value = float(raw_values(column, variable)[0][0])
    if not np.isfinite(value):
        raise BpdeskError(
            "bad_fixed_value",
            "“{name}” cannot be “{text}”. The training rows had {span}.",
            name=variable.name,
            text=text,
            span=variable.column(np.array([variable.low, variable.high])).span(),
        )
    return value

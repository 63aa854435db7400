"""A run's map of an area: its values, their grades, and the known events."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np

from bpdesk.analysis.context import no_progress
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.classes import named_event
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.reading import as_table
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table, fold_name
from bpdesk.maps.area import Area, Layers, Progress, area_of_rasters, area_of_table
from bpdesk.maps.cells import BLOCK_CELLS, CellAnswers, CellModel
from bpdesk.maps.grades import GRADE_NAMES, Breaks, SuccessRate, grades_of, shares_by_grade, success_rate
from bpdesk.maps.writing import Band, write_rasters
from bpdesk.model.run import Run
from bpdesk.model.validation.row_sets import row_sets

LayerKind = Literal["value", "grade", "class", "extrapolation"]
_HIGH = 3  # The first of the two high grades.
_BARE_CLASS = re.compile(r"-?\d+|.|true|false|yes|no", re.IGNORECASE)  # It needs its column's name.
_FEW_EVENTS = 20
_MUCH_OUTSIDE = 0.1
_RICH_IN_EVENTS = 0.15  # A table with more was probably balanced on purpose.


@dataclass(frozen=True, eq=False)
class Map:
    """`answers` are for the rows of `area.cells`. `make_map` makes one."""

    run: Run
    area: Area
    answers: CellAnswers
    remarks: tuple[Message, ...]

    def is_for(self, run: Run, area: Area) -> bool:
        """Whether these answers hold, so that another output or other grades need no new prediction."""
        return run.model is self.run.model and area.cells is self.area.cells and area.fixed == self.area.fixed

    @cached_property
    def output(self) -> int:
        """The class or target that is drawn. A name that this run lacks gives way to the model's own choice."""
        model = self.run.model
        if self.area.output in model.output_names:
            return model.output_names.index(self.area.output)
        return model.event_class if model.coding else 0

    @property
    def _guesses_event(self) -> bool:
        """Whether nothing but its rarity makes a class the event, as with the codes 1 and 2."""
        model = self.run.model
        rule, names = model.decision.rule, model.output_names
        is_stated = rule.event or rule.costs or named_event(names, model.targets[0].name) is not None
        return bool(model.coding) and not is_stated and all(map(_BARE_CLASS.fullmatch, names))

    @property
    def output_titles(self) -> list[str]:
        model = self.run.model
        names, target = model.output_names, model.targets[0].name
        return [f"{target} = {name}" if model.coding and _BARE_CLASS.fullmatch(name) else name for name in names]

    @property
    def kinds(self) -> dict[LayerKind, str]:
        """What can be drawn and written, with its title."""
        model = self.run.model
        name, target = self.output_titles[self.output], model.targets[0].name
        if not model.coding:
            return {"value": name, "grade": tr("Grade"), "extrapolation": tr("Outside the data")}
        # The highest grade of any other class may well be the safest ground.
        is_event = self.output == model.event_class and not self._guesses_event
        return {
            "value": tr("Probability of {level}", level=name),
            "grade": tr("Susceptibility grade") if is_event else tr("Grade of the probability of {level}", level=name),
            "class": tr("{name}: predicted", name=target),
            "extrapolation": tr("Outside the data"),
        }

    def levels(self, kind: LayerKind) -> tuple[str, ...]:
        """The names of a kind's codes, from 0. The value has none."""
        return {
            "value": (),
            "grade": tuple(map(str, GRADE_NAMES)),
            "class": tuple(self.output_titles),
            "extrapolation": (tr("Within the data"), tr("Outside the data")),
        }[kind]

    def layer(self, kind: LayerKind = "value", answers: CellAnswers | None = None) -> np.ndarray:
        """By cell, with NaN where there is no answer."""
        answers = answers or self.answers
        if kind in ("class", "extrapolation"):
            return answers.classes if kind == "class" else answers.outside
        values = answers.outputs[:, self.output]
        return values if kind == "value" else grades_of(values, self.limits)

    def picture(self, kind: LayerKind = "value") -> np.ndarray:
        """Rows x columns, north first. Of large rasters, every `area.step`-th cell."""
        return np.append(self.layer(kind), np.nan)[self.area.index]

    @cached_property
    def _mapped(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows that are on the map, their values, and the ground that each stands for."""
        sizes = self.area.sizes()
        rows = np.flatnonzero(~np.isnan(self.layer()) & (sizes > 0))
        return rows, self.layer()[rows], sizes[rows]

    @cached_property
    def limits(self) -> np.ndarray:
        return self.area.breaks.limits_for(*self._mapped[1:])

    @cached_property
    def area_shares(self) -> np.ndarray:
        return shares_by_grade(self._mapped[1], self.limits, self._mapped[2])

    @cached_property
    def outside_share(self) -> float:
        rows, _, sizes = self._mapped
        return float(np.average(self.answers.outside[rows], weights=sizes))

    @cached_property
    def places(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Where the rows of the run's table lie on this map, if it has coordinates."""
        found = find_coordinates(self.run.table, self.run.roles.targets)
        return self.area.grid.locate(found) if found else None

    @cached_property
    def known_rows(self) -> np.ndarray:
        """The table's events, or a number's measurements, that lie on the map; all of them if it has no places."""
        answers = self.run.answers[:, self.output]
        known = answers == 1 if self.run.model.coding else ~np.isnan(answers)
        known[list(self.run.roles.excluded)] = False
        if self.places:
            known &= ~np.isnan(np.append(self.layer(), np.nan)[self.area.rows_at(*self.places)])
        return np.flatnonzero(known)

    @cached_property
    def held_out_events(self) -> np.ndarray:
        """The value at each known event, from networks that never saw it. A scenario has none to be judged by."""
        if not self.run.model.coding or self.area.fixed or self._is_flat:
            return np.empty(0)
        values = np.full(self.run.table.rows, np.nan)
        for rows in row_sets(self.run):
            if rows.key in ("cross_validation", "test"):
                values[rows.rows] = rows.predicted[:, self.output]
        values = values[self.known_rows]
        return values[~np.isnan(values)]

    @property
    def _is_flat(self) -> bool:
        """With no signal the grades are narrower than the differences between folds, which would pass for skill."""
        return any(not target.has_signal for target in self.run.verdict.targets)

    @cached_property
    def event_shares(self) -> np.ndarray | None:
        return shares_by_grade(self.held_out_events, self.limits) if len(self.held_out_events) else None

    @cached_property
    def success_rate(self) -> SuccessRate | None:
        return success_rate(*self._mapped[1:], self.held_out_events) if len(self.held_out_events) else None

    @property
    def frequency_ratios(self) -> np.ndarray | None:
        """Each grade's share of the events over its share of the area."""
        if self.event_shares is None:
            return None
        return self.event_shares / np.where(self.area_shares, self.area_shares, np.nan)

    def grade_table(self, with_limits: bool = True) -> Table:
        values, limits = self._mapped[1], self.limits
        ends = np.array([min(values.min(), limits[0]), *limits, max(values.max(), limits[-1])])
        if self.run.model.coding:
            ends[[0, -1]] = 0, 1
        numbers = {tr("Lower limit"): ends[:-1], tr("Upper limit"): ends[1:]} if with_limits else {}
        numbers[tr("Area %")] = 100 * self.area_shares
        if self.event_shares is not None and self.frequency_ratios is not None:
            numbers[tr("Events %")] = 100 * self.event_shares
            numbers[tr("Frequency ratio")] = self.frequency_ratios
        grades = Column(tr("Grade"), "category", np.arange(float(len(GRADE_NAMES))), self.levels("grade"))
        return Table((grades, *(Column(name, "number", own) for name, own in numbers.items())))

    def headline(self) -> Message:
        area = round(100 * self.area_shares[_HIGH:].sum())
        if self.event_shares is None:
            return phrase(
                "The two highest grades, from {limit} up, cover {area}% of the area.",
                limit=self.limits[_HIGH - 1],
                area=area,
            )
        return phrase(
            "The two highest grades cover {area}% of the area, and contain {events}% of the {count} held-out "
            "[event|events].",
            area=area,
            events=round(100 * self.event_shares[_HIGH:].sum()),
            count=len(self.held_out_events),
        )

    def notes(self) -> list[Message]:
        notes = list(self.remarks)
        if self.outside_share >= _MUCH_OUTSIDE:
            text = phrase(
                "{percent}% of the area is outside the training data, and may be predicted badly.",
                percent=round(100 * self.outside_share),
            )
            notes.insert(0, text)
        if self._guesses_event and self.area.output not in self.run.model.output_names:
            text = phrase(
                "The table does not say which class is the event. This map shows “{level}”. If that is the safe "
                "ground, choose another class.",
                level=self.output_titles[self.output],
            )
            notes.insert(0, text)
        if self.area.fixed:
            values = [f"{name} = {value}" for name, value in self.area.fixed.items()]
            notes.append(phrase("This is a scenario, with {values} everywhere.", values=values))
        elif self.run.model.coding and (about := self._about_events()):
            notes.append(about)
        if self.run.model.coding and (about := self._about_shares()):
            notes.append(about)
        return notes

    def _about_shares(self) -> Message | None:
        """A probability means little without the share of events that it is for."""
        model = self.run.model
        if model.decision.rule.true_shares:
            return model.decision.about_shares()
        event = self.output if self._guesses_event else model.event_class
        share = float(self.run.answers[self.run.rows(Split.TRAINING), event].mean())
        if share < _RICH_IN_EVENTS or len(model.output_names) > 2:
            return None
        return phrase(
            "The probabilities assume that “{level}” covers {percent}% of the area, as in the table. If it covers "
            "less, enter the true proportion under Results ▸ Decision rule.",
            percent=round(100 * share),
            level=self.output_titles[event],
        )

    def _about_events(self) -> Message | None:
        if not len(self.known_rows):
            return phrase("No known event lies on this map, so its grades are not scored.")
        if self._is_flat:
            return phrase("The model has found no signal, so the grades mean nothing, and are not scored.")
        if not len(self.held_out_events):
            return phrase("No event was held out, so the grades are not scored. Train with Auto, or check the network.")
        if not self.places:
            return phrase("The table has no coordinates, so its events are assumed to lie in this area.")
        if len(self.held_out_events) < _FEW_EVENTS:
            return phrase("With so few held-out events, the percentages of events are only approximate.")
        return None

    def write(
        self, files: str | PathLike[str] | Mapping[LayerKind, str | PathLike[str]], progress: Progress = no_progress
    ) -> None:
        """Every cell of each kind as a .tif or .asc raster, in one pass. A lone path gets the value."""
        paths: Mapping[LayerKind, str | PathLike[str]] = files if isinstance(files, Mapping) else {"value": files}
        self.require(list(paths))
        bands = [
            # Grades count from 1, as they do in print.
            Band(Path(path), self.kinds[kind], self.levels(kind), int(kind == "grade"))
            for kind, path in paths.items()
        ]
        kinds = list(paths)
        cell_model = CellModel(self.run, self.area)

        def of_cells(cells: Table, centres: tuple[np.ndarray, ...]) -> list[np.ndarray]:
            answers = cell_model.answer(cells, centres, judged="extrapolation" in kinds)
            return [self.layer(kind, answers) for kind in kinds]

        is_whole = self.area.step == 1
        write_rasters(self.area, bands, [self.picture(each) for each in kinds] if is_whole else of_cells, progress)

    def require(self, kinds: Sequence[LayerKind]) -> None:
        if absent := [kind for kind in kinds if kind not in self.kinds]:
            raise BpdeskError(
                "no_such_layer", "This map has no “{name}”. It has: {names}.", name=absent[0], names=list(self.kinds)
            )


def make_map(run: Run, area: Area, progress: Progress = no_progress, earlier: Map | None = None) -> Map:
    """An `earlier` map lends its predictions if they still hold."""
    area.breaks.check(are_probabilities=run.model.coding is not None)
    if earlier and earlier.is_for(run, area):
        return replace(earlier, run=run, area=area)
    cell_model = CellModel(run, area)
    remarks = tuple(cell_model.remarks(area.cells))
    centres = area.centres() if cell_model.axes else ()
    blocks = []
    for start in range(0, area.cells.rows, BLOCK_CELLS):
        progress(start / area.cells.rows)
        rows = np.arange(start, min(start + BLOCK_CELLS, area.cells.rows))
        blocks.append(cell_model.answer(area.cells.take(rows), tuple(axis[rows] for axis in centres)))
    if all(np.isnan(block.outputs).all() for block in blocks):
        raise BpdeskError("empty_map", "No cell has a value for every input, so there is nothing to map.")
    parts = zip(*((block.outputs, block.classes, block.outside) for block in blocks), strict=True)
    return Map(run, area, CellAnswers(*map(np.concatenate, parts)), remarks)


def area_for(
    run: Run,
    kept: Area | None,
    layers: Layers | None = None,
    cells: Any = None,
    fix: Mapping[str, object] | None = None,
    output: str | None = None,
    breaks: str | Sequence[float] | None = None,
    crs: str = "",
    progress: Progress = no_progress,
) -> Area:
    """New `layers` or `cells`, or else the area that a project has `kept`; with whichever of the rest are given."""
    if layers and cells is not None:
        raise BpdeskError("layers_and_cells", "Give rasters or a table of cells, not both.")
    if layers:
        area = area_of_rasters(layers, progress)
    elif cells is not None:
        area = area_of_table(as_table(cells, run.model.input_kinds), crs)
    elif kept:
        area = kept
    else:
        raise BpdeskError("no_area", "There is nothing to map yet. Give a raster for each input, or a table of cells.")
    if fix:
        area = replace(area, fixed=area.fixed | {name: str(value) for name, value in fix.items()})
    if output is not None:
        area = replace(area, output=_output_named(run, str(output)))
    if breaks is not None:
        area = replace(area, breaks=Breaks.of_text(breaks if isinstance(breaks, str) else " ".join(map(str, breaks))))
    return area


def _output_named(run: Run, name: str) -> str:
    names = run.model.output_names
    if found := [each for each in names if each == name] or [
        each for each in names if fold_name(each) == fold_name(name)
    ]:
        return found[0]
    raise BpdeskError(
        "unknown_output", "The model does not predict “{name}”. It predicts: {names}.", name=name, names=names
    )

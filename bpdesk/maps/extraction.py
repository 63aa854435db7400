"""A training table from rasters: their values at a table of points and, if those are all events, at other places."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from bpdesk.analysis.context import no_progress
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.data import names
from bpdesk.data.coordinates import Coordinates
from bpdesk.data.ratios import rounding_errors
from bpdesk.data.table import Column, Table, distinct_names, list_cells
from bpdesk.maps.area import Area, Progress, require_coordinates
from bpdesk.maps.cells import code_name
from bpdesk.maps.grid import Grid
from bpdesk.maps.rasters import Layer, as_written, open_rasters
from bpdesk.maps.survey import surveyed_cells

_CLASSED = re.compile(
    r"litho|geolog|rock|soil|land ?(use|cover)|lulc|corine|clc|nlcd|worldcover|"
    r"\b(type|class|unit|zone)\b|岩|地层|土壤|土地|类"
)
# Whole numbers with so few values are codes. Grades lose little if taken for codes, but codes make no sense as numbers.
_MOST_CODES, _MOST_NAMED_CODES = 20, 200
_LEAST_LEAP = 0.12  # Of the ranks, from one patch to the next. Among random codes it is 0.29.
_FAMILY_GAP = 20
_PLAIN_FACT = re.compile(rf"\b(size|town|county|district)\b|规模|[乡镇县村]|{names.REMARK.pattern}")
_MOST_ROWS_NAMED = 8
_MOST_CELLS_OUT = 2


def holds_codes(area: Area, name: str) -> bool:
    """Whether a raster's values seem to be classes, such as lithology codes."""
    values = area.cells[name].values
    distinct = np.unique(values[~np.isnan(values)])
    if not 2 < len(distinct) <= _MOST_NAMED_CODES or (distinct % 1).any():
        return False
    if len(distinct) <= _MOST_CODES or _CLASSED.search(names.words(name)):
        return True
    middle = np.diff(distinct)[len(distinct) // 4 : -len(distinct) // 4]
    if middle.max() > _FAMILY_GAP * np.median(middle):  # As in 111, 112, 211, 311.
        return True
    # Classes lie in patches, and any may border on any other. A quantity passes through the values between.
    ranks = np.append(np.where(np.isnan(values), np.nan, np.searchsorted(distinct, values)), np.nan)[area.index]
    steps = np.abs(np.diff(ranks)).ravel()
    borders = steps[steps > 0]
    return bool(0 < len(borders) < np.count_nonzero(steps == 0) and np.median(borders) > _LEAST_LEAP * len(distinct))


def extract(
    points: Table,
    area: Area,
    categories: Mapping[str, bool] | None = None,
    non_events: float = 0,
    clearance: float = 0,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Table:
    """The points' own columns, and a column for each raster. Points that lack a value are left out, with a note.

    `categories` says of some layers whether they hold classes; the others are guessed. With `non_events`, every point
    is an event, and so many places are drawn for each, at least `clearance` metres from any. The table then has only
    the coordinates, the rasters and `event`: the inventory's other columns would give the events away.
    """
    coordinates = require_coordinates(points)
    x, y = area.grid.locate(coordinates)
    values = _values_at(area, x, y, progress)
    kept = np.flatnonzero(~np.isnan(values).any(axis=0))
    notes = [*area.cells.notes, *_about_points(points, coordinates.x.name, area, x, y, values)]
    if coordinates.packed:
        notes.append(Message("packed_degrees", "Coordinates such as 110.1217 were read as 110°12′17″."))
    notes += _about_rounding(coordinates, area.grid, kept)
    values = values[:, kept]
    if non_events:
        surveyed = surveyed_cells(area, x, y)
        drawn = _draw(area, x, y, non_events * len(kept), clearance, seed, surveyed)
        if not surveyed.all():
            note = Message(
                "part_surveyed",
                "The events lie in {percent}% of the area, though the rest has similar ground. It may not have been "
                "surveyed, so no non-events were drawn there.",
                percent=round(100 * surveyed.mean()),
            )
            notes.append(note)
        values = np.hstack([values, [column.values[drawn] for column in area.cells.columns]])
        axes = (tr("longitude"), tr("latitude")) if area.grid.in_degrees else (tr("easting"), tr("northing"))
        places = zip(map(str, axes), (x, y), area.centres(), strict=True)
        before = [Column(name, "number", np.append(own[kept], centres[drawn])) for name, own, centres in places]
        after = [Column(str(tr("event")), "number", np.repeat([1.0, 0.0], [len(kept), len(drawn)]))]
        note = Message(
            "non_events_drawn",
            "{count} non-event points were drawn at random for the {events} events. Probabilities are for that "
            "proportion, unless you state the true proportion of events.",
            count=len(drawn),
            events=len(kept),
        )
        notes.append(note)
        if pairs := [c.name for c in points.columns if c.name not in coordinates.names and _may_mark_events(c)]:
            note = Message(
                "all_taken_as_events",
                "Every point was taken as an event. If a column such as {names} marks your own non-events, make the "
                "table again and predict that column.",
                names=pairs,
            )
            notes.append(note)
    else:
        own = [replace(column, source_column=None) for column in points.take(kept).columns]
        before, after = ([c for c in own if (c.name in coordinates.names) == first] for first in (True, False))
    classed = {area.cells[name].name: is_classed for name, is_classed in (categories or {}).items()}
    sampled = [
        _column(layer, own, classed.get(layer.name, bool(layer.codes) or holds_codes(area, layer.name)))
        for layer, own in zip(area.layers, as_written(values), strict=True)
    ]
    # The rasters keep their names, by which a map finds them again.
    free = iter(distinct_names(column.name for column in (*sampled, *before, *after))[len(sampled) :])
    before, after = ([replace(column, name=next(free)) for column in part] for part in (before, after))
    return Table((*before, *sampled, *after), tuple(notes), marked_targets=(after[0].name,) if non_events else ())


def _may_mark_events(column: Column) -> bool:
    """It has two values, of which one may be a blank, and is no size or district."""
    kinds = len(np.unique(column.known))
    return kinds in (2, 2 - bool(column.missing)) and not _PLAIN_FACT.search(names.words(column.name))


def _values_at(area: Area, x: np.ndarray, y: np.ndarray, progress: Progress) -> np.ndarray:
    """layers x points, each from the cell that holds it."""
    rows, columns = area.grid.cells_at(x, y)
    values = np.full((len(area.layers), len(x)), np.nan)
    order = np.argsort(rows, kind="stable")
    with open_rasters(area.layers) as rasters:
        for chosen in np.split(order, np.flatnonzero(np.diff(rows[order])) + 1):
            if (row := int(rows[chosen[0]])) >= 0:
                progress(row / area.grid.rows)
                values[:, chosen] = [strip[0, columns[chosen]] for strip in rasters.read(row, row + 1)]
    return values


def _about_points(
    points: Table, name: str, area: Area, x: np.ndarray, y: np.ndarray, values: np.ndarray
) -> Iterator[Message]:
    grid = area.grid
    outside = grid.cells_at(x, y)[0] < 0
    blank = np.isnan(values).any(axis=0) & ~outside
    if (outside | blank).all():
        raise BpdeskError(
            "points_outside",
            "No point lies where the rasters have values: x {left} to {right}, y {bottom} to {top}. Give the points "
            "in the rasters' coordinate system, with the zone number before the easting only if they have it.",
            left=grid.left,
            right=grid.right,
            bottom=grid.bottom,
            top=grid.top,
        )

    def named(marked: np.ndarray) -> Message:
        rows = np.flatnonzero(marked)
        return list_cells([points.address(name, row) for row in rows[:_MOST_ROWS_NAMED].tolist()], len(rows))

    if outside.any():
        yield Message(
            "points_outside.some",
            "Points outside the rasters or without coordinates, left out: {cells}.",
            cells=named(outside),
        )
    if blank.any():
        lacking = [layer.name for layer, own in zip(area.layers, values, strict=True) if np.isnan(own[blank]).any()]
        yield Message(
            "points_on_nodata", "Points on NoData in {names}, left out: {cells}.", names=lacking, cells=named(blank)
        )


def _about_rounding(coordinates: Coordinates, grid: Grid, kept: np.ndarray) -> Iterator[Message]:
    """Longitudes with two decimals may be half a kilometre out."""
    x, y = (replace(each, values=each.values + rounding_errors(each.values)) for each in (coordinates.x, coordinates.y))
    moved = np.subtract(grid.locate(replace(coordinates, x=x, y=y)), grid.locate(coordinates))[:, kept]
    cells = np.median(np.nan_to_num(np.hypot(moved[0] / grid.cell_width, moved[1] / grid.cell_height)))
    if cells > _MOST_CELLS_OUT:
        yield Message(
            "coarse_coordinates",
            "The coordinates are rounded so far that a point may be {cells} cells from its place, which hides the "
            "causes. Give them with more digits.",
            cells=round(cells),
        )


def _draw(
    area: Area, x: np.ndarray, y: np.ndarray, wanted: float, clearance: float, seed: int, allowed: np.ndarray
) -> np.ndarray:
    """Rows of the area's cells that have every value and are clear of the events, evenly over the ground."""
    from scipy.spatial import KDTree

    if not 0 < wanted < np.inf or not clearance >= 0:
        raise BpdeskError("bad_non_events", "The number of non-events and their distance must be positive numbers.")
    grid, count = area.grid, max(round(wanted), 1)
    scale = np.array([grid.east_scale, 1.0])
    events = np.column_stack([x, y])[~np.isnan(x + y)] * scale
    distances = KDTree(events).query(np.column_stack(area.centres()) * scale)[0]
    # Never an event's own cell. Any more leaves out the hardest non-events, and so flatters the scores.
    least = max(clearance / (grid.metres or 1.0), np.hypot(grid.cell_width, grid.cell_height) / 2)
    complete = np.all([~np.isnan(column.values) for column in area.cells.columns], axis=0)
    free = np.flatnonzero(complete & allowed & (distances > least))
    if len(free) < count:
        raise BpdeskError(
            "too_many_non_events",
            "{count} non-event points were asked for, but only {free} places are free. Ask for fewer, or reduce the "
            "minimum distance.",
            count=count,
            free=len(free),
        )
    sizes = area.sizes()[free]
    return np.random.default_rng(seed).choice(free, count, replace=False, p=sizes / sizes.sum())


def _column(layer: Layer, values: np.ndarray, is_classed: bool) -> Column:
    column = Column(layer.name, "number", values)
    if not is_classed:
        return column
    texts = (layer.codes.get(column.text_of(value)) or code_name(value) for value in values.tolist())
    return Column.of_texts(layer.name, texts)

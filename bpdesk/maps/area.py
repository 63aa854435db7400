"""The ground to be mapped, with its inputs: from rasters, or from a table of cells."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

import numpy as np

from bpdesk.analysis.context import no_progress
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.coordinates import METRES_PER_DEGREE, Coordinates, find_coordinates
from bpdesk.data.splits import same_rows, subsample
from bpdesk.data.table import Column, Table, fold_name, number_text
from bpdesk.maps.grades import Breaks
from bpdesk.maps.grid import LONGITUDE_LATITUDE, Grid, crs_of
from bpdesk.maps.rasters import USUAL_NODATA, Layer, open_rasters, without_nodata

Progress = Callable[[float], object]
Layers = Mapping[str, str | PathLike[str]] | Sequence[Layer]
_MOST_OVERVIEW_CELLS = 250_000  # About as many as a screen shows. Shares of the area are then right to 0.1%.
_OFF_LATTICE = 0.1  # Rounded coordinates may miss their cell's centre by this share of a cell.
_MOST_CELLS_PER_ROW, _CELLS_ALWAYS_ALLOWED = 20, 1_000_000
_CELLS_BETWEEN_POINTS = 3  # Scattered points are drawn on cells so much finer than their spacing,
_POINT_REACH = 1.5  # and each stands for the ground up to so many spacings away.


@dataclass(frozen=True, eq=False)
class Area:
    """What a project keeps of a map: enough to draw it for any run, without the files.

    `cells` has a row for every cell of a table or, of large rasters, for every `step`-th cell each way. `index` is the
    picture of those: a row of `cells` for each place, or -1. `fixed` holds the inputs that have one value everywhere,
    as typed. `output` names the class or target that is drawn; empty is the model's own choice.
    """

    grid: Grid
    cells: Table
    index: np.ndarray
    step: int = 1
    layers: tuple[Layer, ...] = ()
    fixed: dict[str, str] = field(default_factory=dict)
    output: str = ""
    breaks: Breaks = field(default_factory=Breaks)

    def rows_at(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The row of `cells` that stands for each point, or -1."""
        rows, columns = self.grid.cells_at(x, y)
        return np.where(rows < 0, -1, self.index[rows // self.step, columns // self.step])

    def centres(self) -> tuple[np.ndarray, np.ndarray]:
        """The x and y of each place that `index` fills. For rasters, those are the rows of `cells` in turn."""
        rows, columns = np.nonzero(self.index >= 0)
        grid, step = self.grid, self.step
        return grid.centres(_middles(grid.rows, step)[rows], _middles(grid.columns, step)[columns])

    def sizes(self) -> np.ndarray:
        """The ground that each row of `cells` stands for, in any one unit. Cells in degrees shrink with latitude."""
        rows, columns = np.nonzero(self.index >= 0)
        latitudes = self.grid.centres(rows * self.step, columns)[1]
        weights = np.cos(np.radians(latitudes)) if self.grid.in_degrees else None
        return np.bincount(self.index[rows, columns], weights, self.cells.rows).astype(float)


def as_layers(layers: Layers) -> tuple[Layer, ...]:
    given = [Layer(name, str(path)) for name, path in layers.items()] if isinstance(layers, Mapping) else layers
    names = [fold_name(layer.name) for layer in given]
    if twice := [layer.name for layer, name in zip(given, names, strict=True) if names.count(name) > 1]:
        raise BpdeskError("layer_twice", "“{name}” is given two rasters. Keep one.", name=twice[0])
    return tuple(replace(layer, path=str(Path(layer.path).resolve())) for layer in given)


def area_of_rasters(layers: Layers, progress: Progress = no_progress) -> Area:
    layers = as_layers(layers)
    with open_rasters(layers) as rasters:
        grid = rasters.grid
        step = math.ceil(math.sqrt(grid.rows * grid.columns / _MOST_OVERVIEW_CELLS))
        rows, columns = _middles(grid.rows, step), _middles(grid.columns, step)
        values = np.empty((len(layers), len(rows), len(columns)))
        for place, row in enumerate(rows.tolist()):
            progress(place / len(rows))
            values[:, place] = [strip[0, columns] for strip in rasters.read(row, row + 1)]
    used = ~np.isnan(values).all(axis=0)
    index = np.where(used, used.cumsum().reshape(used.shape) - 1, -1).astype(np.int32)
    cells = Table(tuple(Column(layer.name, "number", own[used]) for layer, own in zip(layers, values, strict=True)))
    if rasters.margin:
        note = Message(
            "raster_margin",
            "Cells that hold {values} in all of {names} were taken to be outside the study area.",
            values=sorted(set(rasters.margin.values())),
            names=[layers[place].name for place in rasters.margin],
        )
        cells = replace(cells, notes=(note,))
    for place, value in rasters.fillers_met.items():
        facts = {"name": layers[place].name, "value": value}
        note = Message("raster_filler", "In “{name}”, {value} is far from the other values, so it is NoData.", **facts)
        cells = replace(cells, notes=(*cells.notes, note))
    return Area(grid, cells, index, step, layers)


def area_of_table(table: Table, crs: str = "") -> Area:
    """Rows on a regular grid are its cells. Any other rows each stand for the ground that is nearest to them."""
    coordinates = require_coordinates(table)
    placed = np.flatnonzero(~np.isnan(coordinates.x.values + coordinates.y.values))
    places = same_rows((coordinates.x, coordinates.y), placed)
    if len(placed) < 2:
        raise BpdeskError("too_few_cells", "A map needs at least 2 rows with coordinates.")
    if places.max() + 1 < len(placed):
        first, second = placed[places == np.argmax(np.bincount(places) > 1)][:2].tolist()
        raise BpdeskError(
            "cells_twice",
            "Two rows have the same coordinates: see {first} and {second}. A map needs one row for each place.",
            first=table.address(coordinates.x.name, first),
            second=table.address(coordinates.x.name, second),
        )
    x, y = coordinates.x.values[placed], coordinates.y.values[placed]
    most = max(_MOST_CELLS_PER_ROW * len(placed), _CELLS_ALWAYS_ALLOWED)
    grid, index = _on_lattice(x, y, most) or _nearest(x, y, most)
    if crs:
        grid = grid.in_system(crs_of(crs))
    elif coordinates.in_degrees:
        grid = replace(grid, crs=LONGITUDE_LATITUDE, in_degrees=True, metres=METRES_PER_DEGREE)
    cells = Table(tuple(map(_blanked, table.columns)), source_rows=table.source_rows)
    return Area(grid, cells, np.where(index < 0, -1, placed[index]).astype(np.int32))


def require_coordinates(table: Table) -> Coordinates:
    if found := find_coordinates(table):
        return found
    raise BpdeskError(
        "no_coordinates",
        "The table has no coordinates. Name two columns x and y, easting and northing, or longitude and latitude. "
        "It has: {names}.",
        names=table.names,
    )


def _blanked(column: Column) -> Column:
    """A table that a GIS wrote has its NoData numbers in it, among class codes too."""
    if column.kind != "category":
        return replace(column, values=without_nodata(column.values))
    marks = {"nodata", *map(number_text, USUAL_NODATA)}
    blank = [code for code, level in enumerate(column.levels) if level.casefold() in marks]
    return replace(column, values=np.where(np.isin(column.values, blank), np.nan, column.values))


def _middles(count: int, step: int) -> np.ndarray:
    return np.minimum(np.arange(0, count, step) + step // 2, count - 1)


def _lattice_step(values: np.ndarray) -> float | None:
    """The step of which all the values are multiples, from the least. None if there is none."""
    distinct = np.unique(values)
    gaps = np.diff(distinct)
    if not len(gaps):
        return None
    steps = np.cumsum(np.rint(gaps / np.quantile(gaps, 0.5, method="lower")))
    step = float(np.ptp(distinct) / steps[-1])
    return step if np.abs((distinct[1:] - distinct[0]) / step - steps).max() <= _OFF_LATTICE else None


def _on_lattice(x: np.ndarray, y: np.ndarray, most: int) -> tuple[Grid, np.ndarray] | None:
    width, height = _lattice_step(x), _lattice_step(y)
    if not (width and height):
        return None
    columns, rows = round(np.ptp(x) / width) + 1, round(np.ptp(y) / height) + 1
    if columns * rows > most:
        return None
    grid = Grid(float(x.min()) - width / 2, float(y.max()) + height / 2, width, height, columns, rows)
    index = np.full((rows, columns), -1)
    index[grid.cells_at(x, y)] = np.arange(len(x))
    filled = index >= 0
    # Scattered points with whole coordinates are on a lattice too, but few of them touch.
    touching = np.count_nonzero(filled[1:] & filled[:-1]) + np.count_nonzero(filled[:, 1:] & filled[:, :-1])
    return (grid, index) if filled.sum() == len(x) and 2 * touching >= len(x) else None


def _nearest(x: np.ndarray, y: np.ndarray, most: int) -> tuple[Grid, np.ndarray]:
    from scipy.spatial import KDTree

    tree = KDTree(np.column_stack([x, y]))
    spacing = float(np.quantile(tree.query(subsample(tree.data), 2)[0][:, 1], 0.9))
    width, height = float(np.ptp(x)) + spacing, float(np.ptp(y)) + spacing
    size = max(spacing / _CELLS_BETWEEN_POINTS, math.sqrt(width * height / most))
    left, top = float(x.min()) - spacing / 2, float(y.max()) + spacing / 2
    grid = Grid(left, top, size, size, math.ceil(width / size), math.ceil(height / size))
    centres = np.stack(grid.centres(*np.indices((grid.rows, grid.columns))), axis=-1)
    index = tree.query(centres, distance_upper_bound=max(_POINT_REACH * spacing, size))[1]
    return grid, np.where(index < len(x), index, -1)

"""Reading GeoTIFF and ESRI ASCII rasters that align, a strip of rows at a time."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.maps.grid import Grid, load_rasterio

RASTER_SUFFIXES = (".tif", ".tiff", ".asc", ".txt")
_DRIVERS = ("GTiff", "AAIGrid")
_CACHE_BYTES = 256 << 20  # Holds a row of tiles of every layer. GDAL's own default is a share of all the memory.
# What GIS programs write for NoData, often without saying so.
USUAL_NODATA = (-99.0, -999.0, -9999.0, -99_999.0, -999_999.0, 99_999.0, -32_767.0, -32_768.0, 32_767.0, 65_535.0)
_MARGIN_VALUES = (0, 255)
_FAR_ABOVE_0, _FAR_BELOW_255 = 100, 200
_ROWS_SAMPLED, _MOST_CLASSES, _SHARE_OF_LAYERS = 9, 20, 2 / 3
_TEXTS_AT_ONCE = 10_000
_LARGEST_VALUE = 1e30


@dataclass(frozen=True)
class Layer:
    """The raster of one input. `codes` says which class each number stands for, where the model knows them by name."""

    name: str
    path: str
    codes: dict[str, str] = field(default_factory=dict)


def without_nodata(values: np.ndarray, declared: float | None = None) -> np.ndarray:
    """As float64, with NaN for NoData: the `declared` value, the usual ones, and anything absurdly large."""
    blank = np.isin(values, USUAL_NODATA)
    if declared is not None:
        blank |= values == declared
    if values.dtype.kind == "f":
        blank |= np.abs(values) > _LARGEST_VALUE
    values = values.astype(float)
    values[blank] = np.nan
    return values


def as_written(values: np.ndarray) -> np.ndarray:
    """Numbers that were stored in single precision, without the digits that it added: 23.4, not 23.399999618."""
    single = values.astype(np.float32)
    # In blocks, since NumPy keeps the window waiting for as long as it makes texts.
    blocks = np.array_split(single, 1 + single.size // _TEXTS_AT_ONCE, axis=-1)
    return np.where(single == values, np.hstack([block.astype(str).astype(float) for block in blocks]), values)


class Rasters:
    """Open rasters on one `grid`. Use `open_rasters`."""

    def __init__(self, layers: Sequence[Layer], datasets: Sequence[Any]) -> None:
        self._layers, self._datasets = layers, datasets
        names = [Path(layer.path).name for layer in layers]
        grids = [_grid_of(dataset, name) for dataset, name in zip(datasets, names, strict=True)]
        first = next((index for index, grid in enumerate(grids) if grid.crs), 0)
        self.grid = grids[first]
        for name, grid in zip(names, grids, strict=True):
            if differences := grid.differences(self.grid):
                raise BpdeskError(
                    "misaligned_rasters",
                    "“{name}” does not align with “{first}”: {differences}. Resample it to the same grid in your GIS.",
                    name=name,
                    first=names[first],
                    differences=tr("; ").join(map(str, differences)),
                )
        flags = load_rasterio().enums.MaskFlags
        self._masked = [flags.per_dataset in dataset.mask_flag_enums[0] for dataset in datasets]
        self.margin: dict[int, float] = {}
        self._fillers: dict[int, float] = {}
        self.fillers_met: dict[int, float] = {}
        rows = np.unique(np.linspace(0, self.grid.rows - 1, _ROWS_SAMPLED).astype(int)).tolist()
        sample = np.hstack([self.read(row, row + 1) for row in rows])
        self.margin = self._find_margin(sample)
        fillers = (_filler(values, dataset.dtypes[0]) for values, dataset in zip(sample, datasets, strict=True))
        self._fillers = {layer: value for layer, value in enumerate(fillers) if value is not None}

    @staticmethod
    def _find_margin(sample: np.ndarray) -> dict[int, float]:
        """By layer, the 0 or 255 that a GIS left outside the study area, if most layers have one in a corner."""
        corners = sample[:, [0, 0, -1, -1], [0, -1, 0, -1]]
        corner = corners[:, np.isin(corners, _MARGIN_VALUES).sum(axis=0).argmax()]
        filled = np.isin(corner, _MARGIN_VALUES)
        if filled.sum() < 2:
            return {}
        # A layer of a few classes has 0 anywhere, and flat ground has it in a few layers, such as slope and curvature.
        varied = filled[[len(np.unique(values)) > _MOST_CLASSES for values in sample]]
        if varied.sum() < 2 or varied.mean() <= _SHARE_OF_LAYERS:
            return {}
        return {int(layer): float(corner[layer]) for layer in np.flatnonzero(filled)}

    def read(self, start: int, stop: int) -> list[np.ndarray]:
        """Each layer's rows from `start` up to `stop`, with NaN for NoData."""
        window = (start, stop), (0, self.grid.columns)
        strips = []
        for layer, dataset, masked in zip(self._layers, self._datasets, self._masked, strict=True):
            try:
                values = without_nodata(dataset.read(1, window=window), dataset.nodata)
                if masked:
                    values[dataset.read_masks(1, window=window) == 0] = np.nan
            except OSError as error:
                raise _unreadable(Path(layer.path)) from error
            if (dataset.scales[0], dataset.offsets[0]) != (1, 0):
                values = values * dataset.scales[0] + dataset.offsets[0]
            strips.append(values)
        if self.margin:
            outside = np.all([strips[layer] == value for layer, value in self.margin.items()], axis=0)
            for values in strips:
                values[outside] = np.nan
        for place, filler in self._fillers.items():
            if (filled := strips[place] == filler).any():
                strips[place][filled], self.fillers_met[place] = np.nan, filler
        return strips


def _filler(sample: np.ndarray, data_type: str) -> float | None:
    """The 255 or 0 that stands for NoData in a layer whose other values are nowhere near it."""
    others = np.unique(sample[~np.isnan(sample) & ~np.isin(sample, _MARGIN_VALUES)])
    if data_type == "uint8" and len(others) > 1 and others[-1] <= _FAR_BELOW_255:
        return 255
    return 0 if len(others) > _MOST_CLASSES and others[0] > max(np.ptp(others), _FAR_ABOVE_0) else None


@contextmanager
def open_rasters(layers: Sequence[Layer]) -> Iterator[Rasters]:
    """Raises a `BpdeskError` that names the file and the difference if they do not align."""
    if not layers:
        raise BpdeskError("no_rasters", "Give at least one raster.")
    with ExitStack() as stack:
        stack.enter_context(load_rasterio().Env(GDAL_CACHEMAX=_CACHE_BYTES))
        yield Rasters(layers, [stack.enter_context(_open(Path(layer.path))) for layer in layers])


def _open(path: Path) -> Any:
    """Only as the two formats: others that GDAL knows can point to further files, or to the network."""
    rasterio = load_rasterio()
    if not path.is_file():
        raise BpdeskError("no_raster_file", "The raster “{path}” was not found.", path=path)
    for driver in _DRIVERS:
        try:
            with warnings.catch_warnings(action="ignore", category=rasterio.errors.NotGeoreferencedWarning):
                return rasterio.open(path.resolve(), driver=driver)
        except (OSError, ValueError):
            continue
    raise _unreadable(path)


def _unreadable(path: Path) -> BpdeskError:
    return BpdeskError("not_a_raster", "“{name}” is damaged, or is not a GeoTIFF or ESRI ASCII raster.", name=path.name)


def _grid_of(dataset: Any, name: str) -> Grid:
    if dataset.count != 1:
        raise BpdeskError(
            "several_bands",
            "“{name}” has {count} bands. Save the one that you need as a raster of its own.",
            name=name,
            count=dataset.count,
        )
    width, shear_x, left, shear_y, height, top = dataset.transform[:6]
    if shear_x or shear_y or width <= 0 or height >= 0:
        raise BpdeskError(
            "not_north_up",
            "“{name}” has no georeferencing, or north is not at its top. Export it from your GIS as a north-up grid.",
            name=name,
        )
    return Grid(left, top, width, -height, dataset.width, dataset.height).in_system(dataset.crs)

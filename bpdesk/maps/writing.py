"""Writing a map as GeoTIFF or ESRI ASCII rasters, in strips, so that memory does not grow with the area."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.atomic import replacing
from bpdesk.data.table import Column, Table
from bpdesk.maps.area import Area, Progress
from bpdesk.maps.cells import BLOCK_CELLS
from bpdesk.maps.grid import Grid, crs_of, load_rasterio
from bpdesk.maps.rasters import open_rasters

NODATA = -9999
OUTPUT_SUFFIXES = (".tif", ".tiff", ".asc")
# From some cells and their centres, the values of each band.
Compute = Callable[[Table, tuple[np.ndarray, ...]], list[np.ndarray]]
WriteStrip = Callable[[int, np.ndarray], object]


@dataclass(frozen=True)
class Band:
    """A raster to write. With `levels` it holds their codes, counted from `first_code`."""

    path: Path
    title: str
    levels: tuple[str, ...] = ()
    first_code: int = 0


def write_rasters(
    area: Area, bands: Sequence[Band], values: Sequence[np.ndarray] | Compute, progress: Progress
) -> None:
    """`values` are whole pictures, or are computed from the area's rasters. If this fails, earlier files stay whole."""
    _check_paths(area, [band.path for band in bands])
    grid = area.grid
    height = max(BLOCK_CELLS // grid.columns, 1)
    with ExitStack() as stack:
        rasters = stack.enter_context(open_rasters(area.layers)) if callable(values) else None
        if rasters and rasters.grid.differences(grid):
            raise BpdeskError("rasters_changed", "The rasters have changed since they were opened. Open them again.")
        temporaries = [stack.enter_context(replacing(band.path)) for band in bands]
        writers = [
            stack.enter_context((_ascii_grid if _is_ascii(band.path) else _geotiff)(temporary, band, grid, height))
            for band, temporary in zip(bands, temporaries, strict=True)
        ]
        for start in range(0, grid.rows, height):
            progress(start / grid.rows)
            stop = min(start + height, grid.rows)
            if callable(values):
                assert rasters
                read = zip(area.layers, rasters.read(start, stop), strict=True)
                cells = Table(tuple(Column(layer.name, "number", strip.ravel()) for layer, strip in read))
                x, y = grid.centres(np.arange(start, stop), np.arange(grid.columns))
                strips = values(cells, (np.tile(x, len(y)), y.repeat(len(x))))
            else:
                strips = [picture[start:stop] for picture in values]
            for band, write, strip in zip(bands, writers, strips, strict=True):
                write(start, np.where(np.isnan(strip), NODATA, strip + band.first_code).reshape(-1, grid.columns))
    for band in bands:
        _renew_sidecars(band, grid)


def _check_paths(area: Area, paths: Sequence[Path]) -> None:
    taken = {Path(layer.path) for layer in area.layers}
    for path in paths:
        if path.suffix.lower() not in OUTPUT_SUFFIXES:
            raise BpdeskError(
                "unknown_format", "A raster can be saved as .tif or .asc, but not as “{path}”.", path=path
            )
        if path.resolve() in taken:
            raise BpdeskError("raster_in_use", "“{path}” is another layer of this map. Choose another name.", path=path)
        taken.add(path.resolve())


@contextmanager
def _geotiff(path: Path, band: Band, grid: Grid, height: int) -> Iterator[WriteStrip]:
    rasterio = load_rasterio()
    kind = "int16" if band.levels else "float32"
    transform = rasterio.Affine(grid.cell_width, 0, grid.left, 0, -grid.cell_height, grid.top)
    shape = {"width": grid.columns, "height": grid.rows, "count": 1, "dtype": kind, "nodata": NODATA}
    # Probabilities hardly compress, and trying would take longer than a small network takes to predict them.
    storage = {"compress": "lzw" if band.levels else "none", "blockysize": height, "bigtiff": "if_safer"}
    with rasterio.open(path, "w", "GTiff", crs=crs_of(grid.crs), transform=transform, **shape, **storage) as dataset:
        dataset.set_band_description(1, band.title)
        dataset.update_tags(1, **{f"CODE_{code}": level for code, level in enumerate(band.levels, band.first_code)})
        yield lambda top, strip: dataset.write(
            strip.astype(kind), 1, window=((top, top + len(strip)), (0, grid.columns))
        )


@contextmanager
def _ascii_grid(path: Path, band: Band, grid: Grid, _height: int) -> Iterator[WriteStrip]:
    """GDAL writes this format only from a whole raster, with no progress, so the few lines are written here."""
    is_square = np.isclose(grid.cell_width, grid.cell_height, rtol=1e-9, atol=0)
    sizes = {"cellsize": grid.cell_width} if is_square else {"dx": grid.cell_width, "dy": grid.cell_height}
    header = {"ncols": grid.columns, "nrows": grid.rows, "xllcorner": grid.left, "yllcorner": grid.bottom, **sizes}
    with path.open("w", encoding="ascii") as stream:
        stream.writelines(f"{key} {value}\n" for key, value in (header | {"NODATA_value": NODATA}).items())
        yield lambda _, strip: np.savetxt(stream, strip, "%d" if band.levels else "%.8g")


def _renew_sidecars(band: Band, grid: Grid) -> None:
    """A GIS would go on showing an earlier raster's pyramids and statistics. An .asc file's system is in its .prj."""
    path = band.path
    for suffix in (".aux.xml", ".ovr"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    if band.levels:
        with replacing(path.with_name(path.name + ".aux.xml")) as temporary:
            _category_names(band).write(temporary, encoding="utf-8")
    if _is_ascii(path) and grid.crs:
        with replacing(path.with_suffix(".prj")) as temporary:
            temporary.write_text(crs_of(grid.crs).to_wkt(version="WKT1_ESRI"), encoding="utf-8")


def _category_names(band: Band) -> ElementTree:
    """What each code means, where GDAL looks for it. An .asc file has no other place for that."""
    dataset = Element("PAMDataset")
    names = SubElement(SubElement(dataset, "PAMRasterBand", band="1"), "CategoryNames")
    for level in ("",) * band.first_code + band.levels:
        SubElement(names, "Category").text = level
    return ElementTree(dataset)


def _is_ascii(path: Path) -> bool:
    return path.suffix.lower() == ".asc"

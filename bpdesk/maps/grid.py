"""Where the cells of a map lie on the ground."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.data.coordinates import METRES_PER_DEGREE, Coordinates

_ZONE, _FIRST_ZONE = 1e6, 13
LONGITUDE_LATITUDE = "EPSG:4326"
_SLACK = 0.01  # Grids align if their cells are no further apart than this share of a cell.


def load_rasterio() -> ModuleType:
    try:
        import rasterio
        import rasterio.warp
    except ImportError as error:
        raise BpdeskError(
            "no_rasterio", "Rasters need the package rasterio. Install it, or start bpdesk with run.py."
        ) from error
    return rasterio


def crs_of(text: str) -> Any:
    """rasterio's coordinate system for WKT or a code such as EPSG:4490; None for no text."""
    rasterio = load_rasterio()
    try:
        with rasterio.Env():
            return rasterio.CRS.from_string(text) if text else None
    except ValueError as error:
        raise BpdeskError(
            "unknown_crs", "“{text}” is not a coordinate system. Give its code, such as EPSG:4490.", text=text
        ) from error


@dataclass(frozen=True)
class Grid:
    """North is up, and the first row is the northernmost. `left` and `top` are outer edges.

    `crs` is empty if the coordinate system is unknown. `metres` is the length of one unit, or 0 if that is unknown too.
    """

    left: float
    top: float
    cell_width: float
    cell_height: float
    columns: int
    rows: int
    crs: str = ""
    in_degrees: bool = False
    metres: float = 0.0

    @property
    def right(self) -> float:
        return self.left + self.columns * self.cell_width

    @property
    def bottom(self) -> float:
        return self.top - self.rows * self.cell_height

    @property
    def east_scale(self) -> float:
        """The length of a unit eastwards over that of one northwards, in the middle."""
        return math.cos(math.radians((self.top + self.bottom) / 2)) if self.in_degrees else 1.0

    def in_system(self, crs: Any) -> Grid:
        """With this coordinate system of rasterio's, and its unit."""
        if not crs:
            return self
        metres = METRES_PER_DEGREE if crs.is_geographic else crs.linear_units_factor[1] if crs.is_projected else 0.0
        return replace(self, crs=crs.to_wkt(), in_degrees=crs.is_geographic, metres=metres)

    def centres(self, rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.left + (columns + 0.5) * self.cell_width, self.top - (rows + 0.5) * self.cell_height

    def cells_at(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each point's row and column, or -1 for both if it is outside."""
        rows, columns = np.floor((self.top - y) / self.cell_height), np.floor((x - self.left) / self.cell_width)
        inside = (rows >= 0) & (rows < self.rows) & (columns >= 0) & (columns < self.columns)
        return np.where(inside, rows, -1).astype(int), np.where(inside, columns, -1).astype(int)

    def locate(self, coordinates: Coordinates) -> tuple[np.ndarray, np.ndarray]:
        """A table's points in this grid's terms. Degrees are projected, and axes exchanged if only that fits."""
        x, y = coordinates.x.values, coordinates.y.values
        if coordinates.in_degrees and self.crs and not self.in_degrees:
            return self._projected(x, y)
        pairs = [(x, y), (y, x)]
        if self.right < _ZONE:  # A Gauss-Krüger easting may have the number of its zone in front.
            pairs.append((np.where(x > _FIRST_ZONE * _ZONE, x % _ZONE, x), y))
        return next((pair for pair in pairs if (self.cells_at(*pair)[0] >= 0).any()), (x, y))

    def _projected(self, longitudes: np.ndarray, latitudes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        warp, crs = load_rasterio().warp, crs_of(self.crs)
        west, south, east, north = warp.transform_bounds(
            crs, LONGITUDE_LATITUDE, self.left, self.bottom, self.right, self.top
        )
        # A projection may fail for points that are far from its own part of the world.
        near = ((longitudes - west) % 360 <= (east - west) % 360) & (south <= latitudes) & (latitudes <= north)
        points = np.full((2, len(near)), np.nan)
        if near.any():
            points[:, near] = warp.transform(LONGITUDE_LATITUDE, crs, longitudes[near], latitudes[near])
        return points[0], points[1]

    def differences(self, other: Grid) -> list[Message]:
        """How this grid fails to align with the other. One with no coordinate system is taken to have the other's."""
        if self.crs and other.crs and not _same_system(self.crs, other.crs):
            one, two = _system_name(self.crs), _system_name(other.crs)
            return [phrase("its coordinate system is {one}, not {other}", one=one, other=two)]
        found = []
        slack = _SLACK * min(self.cell_width, self.cell_height)
        drift = abs(self.cell_width - other.cell_width) * self.columns
        if max(drift, abs(self.cell_height - other.cell_height) * self.rows) > slack:
            one, two = (f"{grid.cell_width:.10g} × {grid.cell_height:.10g}" for grid in (self, other))
            found.append(phrase("its cell size is {one}, not {other}", one=one, other=two))
        if max(abs(self.left - other.left), abs(self.top - other.top)) > slack:
            one, two = (f"({grid.left:.12g}, {grid.top:.12g})" for grid in (self, other))
            found.append(phrase("its origin (the top left corner) is {one}, not {other}", one=one, other=two))
        if (self.columns, self.rows) != (other.columns, other.rows):
            one, two = (f"{grid.columns} × {grid.rows}" for grid in (self, other))
            found.append(phrase("its size is {one} cells, not {other}", one=one, other=two))
        return found


def _same_system(one: str, other: str) -> bool:
    """An ESRI .prj file words a system differently, and orders its axes differently, from a GeoTIFF."""
    first, second = crs_of(one), crs_of(other)
    if first == second:
        return True
    codes = first.to_epsg(), second.to_epsg()
    return codes[0] == codes[1] if all(codes) else bool(first.to_dict()) and first.to_dict() == second.to_dict()


def _system_name(text: str) -> str:
    crs = crs_of(text)
    return f"EPSG:{code}" if (code := crs.to_epsg()) else crs.to_proj4() or text.split('"')[1]

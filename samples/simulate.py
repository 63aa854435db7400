"""Makes the simulated samples: `python samples/simulate.py`.

The models below are ours. They have the form of the physics, and are fitted to no measurement. Their known truth
lets tests check importance and recipe search.
"""

from __future__ import annotations

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

DOPANT_RANGES = {
    "Nb2O5_mol_pct": (0.5, 2.5),
    "Co3O4_mol_pct": (0.1, 0.9),
    "Sm2O3_mol_pct": (0.0, 1.0),
    "MgO_mol_pct": (0.0, 2.0),
    "MnO2_mol_pct": (0.0, 0.4),
}
CERAMIC_TARGETS = ("loss_pct", "permittivity", "max_capacitance_change_pct")
TERRAIN_SHAPE = (150, 180)
TERRAIN_CELL = 30.0  # metres
TERRAIN_CORNER = (352_000.0, 3_452_000.0)  # The top left, in UTM zone 48N. No real place is meant.


def ceramic_truth(dopants: np.ndarray) -> np.ndarray:
    """Doped BaTiO3 with core-shell grains: rows x 5 dopants -> rows x 3 properties, without noise.

    Dopants grow a paraelectric shell, which lowers the permittivity and flattens its change with temperature. Donors
    (Nb, Sm) and acceptors (Co, Mg) that do not balance leave charge carriers, which add loss; Mn traps electrons.
    """
    niobium, cobalt, samarium, magnesium, manganese = dopants.T
    core = np.exp(-(0.42 * niobium + 0.50 * samarium + 0.13 * magnesium + 0.12 * cobalt))
    imbalance = 0.8 * niobium + 0.6 * samarium - 1.3 * cobalt - 0.15 * magnesium - 0.7
    loss = 0.55 + 1.25 * np.exp(-5 * manganese) + 0.6 * imbalance**2
    permittivity = (1300 + 5200 * core) * (1 - 0.03 * manganese)
    change = 7 + 62 * core**2 + 2.0 * imbalance**2
    return np.column_stack([loss, permittivity, change])


def ceramic(random: np.random.Generator, rows: int = 90) -> Iterable[Sequence[object]]:
    """A Latin hypercube over the dopants, measured with 1% noise."""
    low, high = np.array(list(DOPANT_RANGES.values())).T
    cells = np.column_stack([random.permutation(rows) for _ in low])
    dopants = np.round(low + (high - low) * (cells + 0.5) / rows, 3)
    measured = ceramic_truth(dopants) * random.normal(1, 0.01, (rows, 3))
    yield (*DOPANT_RANGES, *CERAMIC_TARGETS)
    for amounts, (loss, permittivity, change) in zip(dopants, measured, strict=True):
        yield (*amounts, f"{loss:.3f}", f"{permittivity:.0f}", f"{change:.2f}")


def landslide(random: np.random.Generator, rows: int = 180) -> Iterable[Sequence[object]]:
    """Slopes in an earthquake. One slides when its pseudo-static factor of safety, with 12% scatter, is under 1."""
    grade = random.integers(1, 6, rows)  # 1 is hard rock, 5 is loose soil
    slope, height = random.integers(15, 61, rows), random.integers(20, 301, rows)
    cutting, distance = random.integers(50, 801, rows), random.integers(5, 121, rows)
    intensity = np.clip(np.round(12.5 - 1.25 * np.log(distance) + random.normal(0, 0.6, rows)), 6, 11).astype(int)
    shaking = 0.04 * 1.7 ** (intensity - 6) * (1 + cutting / 1600) * (30 / (distance + 10)) ** 0.2
    angle, friction = np.radians(slope), np.radians(52 - 4.0 * grade)
    holding = (60 - 9 * grade) / (12 * np.sqrt(height)) + (np.cos(angle) - shaking * np.sin(angle)) * np.tan(friction)
    safety = holding / (np.sin(angle) + shaking * np.cos(angle)) * random.lognormal(0, 0.12, rows)
    yield (
        "lithology_grade",
        "slope_deg",
        "height_m",
        "cutting_depth_m",
        "epicentral_distance_km",
        "intensity",
        "outcome",
    )
    yield from zip(
        grade, slope, height, cutting, distance, intensity, np.where(safety < 1, "slide", "stable"), strict=True
    )


def sine(random: np.random.Generator, rows: int = 80) -> Iterable[Sequence[object]]:
    x = np.round(np.linspace(0, 2 * np.pi, rows), 3)
    yield "x", "y"
    yield from zip(x, np.round(np.sin(x) + random.normal(0, 0.1, rows), 3), strict=True)


def _smooth_field(random: np.random.Generator, roughness: float) -> np.ndarray:
    """Noise over the terrain with variance 1, whose spectrum falls as the wavenumber to the power -`roughness`."""
    rows, columns = (2 * side for side in TERRAIN_SHAPE)  # Cut from a larger field, so that it does not wrap round.
    wavenumbers = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.fftfreq(columns))
    spectrum = np.fft.fft2(random.normal(size=(rows, columns))) / (wavenumbers + 0.012) ** roughness
    field = np.fft.ifft2(spectrum).real[: TERRAIN_SHAPE[0], : TERRAIN_SHAPE[1]]
    return (field - field.mean()) / field.std()


def terrain(random: np.random.Generator) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The layers of a mountain valley, and the odds of a slide in each cell. The lake and the corners are NaN.

    Slides favour steep, wet, bare slopes of weak rock near a fault, and patches of deep soil that no layer shows.
    """
    row, column = np.indices(TERRAIN_SHAPE)
    elevation = 1450 + 190 * _smooth_field(random, 3.4)
    slope = np.degrees(np.arctan(np.hypot(*np.gradient(elevation, TERRAIN_CELL))))
    lithology = 1 + np.argmax([_smooth_field(random, 3.5) for _ in range(4)], axis=0)
    rainfall = 1100 + 0.25 * (elevation - 1450) + 90 * _smooth_field(random, 5)
    fault = TERRAIN_CELL * np.abs(0.8 * (row - 70) + 0.6 * (column - 90) + 9 * np.sin(column / 25))
    ndvi = np.clip(0.55 + 0.15 * _smooth_field(random, 2.2), 0, 0.95)
    weakness = np.array([np.nan, -0.6, 1.2, -1.0, 0.4])[lithology]
    logit = 3.6 * np.tanh((slope - 30) / 14) + weakness + (rainfall - 1100) / 150 + 1.5 * np.exp(-fault / 400)
    logit += 4 * (0.55 - ndvi) + 0.9 * _smooth_field(random, 3.5)
    radius = np.hypot(2 * row / TERRAIN_SHAPE[0] - 1, 2 * column / TERRAIN_SHAPE[1] - 1)
    blank = (radius > 1.15 + 0.07 * _smooth_field(random, 3)) | (elevation < np.quantile(elevation, 0.015))
    layers = {
        "elevation_m": elevation.round(),
        "slope_deg": slope.round(),
        "lithology": lithology,
        "rainfall_mm": rainfall.round(),
        "fault_distance_m": fault.round(-1),
        "ndvi": ndvi.round(2),
    }
    return {name: np.where(blank, np.nan, own) for name, own in layers.items()}, np.where(blank, 0, np.exp(logit))


def write_terrain(folder: Path, random: np.random.Generator, slides: int = 220) -> None:
    """terrain/ gets the rasters and the inventory, and terrain.csv the table that bpdesk makes of those."""
    import rasterio

    from bpdesk.data.writing import write_csv
    from bpdesk.project.from_rasters import project_from_rasters

    layers, odds = terrain(random)
    left, top = TERRAIN_CORNER
    place = {"crs": "EPSG:32648", "transform": rasterio.Affine(TERRAIN_CELL, 0, left, 0, -TERRAIN_CELL, top)}
    paths = {name: folder / "terrain" / f"{name}.tif" for name in layers}
    inventory = folder / "terrain" / "inventory.csv"
    inventory.parent.mkdir(exist_ok=True)
    for name, values in layers.items():
        kind = "float32" if name == "ndvi" else "int16"
        size = {"height": TERRAIN_SHAPE[0], "width": TERRAIN_SHAPE[1], "count": 1, "dtype": kind, "nodata": -9999}
        with rasterio.open(paths[name], "w", "GTiff", compress="deflate", **size, **place) as raster:
            raster.write(np.nan_to_num(values, nan=-9999).astype(kind), 1)
    cells = random.choice(odds.size, slides, replace=False, p=odds.ravel() / odds.sum())
    rows, columns = np.add(np.unravel_index(cells, odds.shape), random.uniform(0.1, 0.9, (2, slides)))
    x, y = np.rint([left + TERRAIN_CELL * columns, top - TERRAIN_CELL * rows]).astype(int)
    write_rows(inventory, [("id", "easting", "northing"), *zip(range(1, slides + 1), x, y, strict=True)])
    with (folder / "terrain.csv").open("w", encoding="utf-8", newline="") as file:
        write_csv(project_from_rasters(inventory, paths, non_events=2).table, file)


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    for simulate in (ceramic, landslide, sine):
        write_rows(Path(__file__).with_name(f"{simulate.__name__}.csv"), simulate(np.random.default_rng(1)))
    write_terrain(Path(__file__).parent, np.random.default_rng(1))

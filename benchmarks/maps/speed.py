"""Time and memory of `bpdesk map` on large simulated rasters, beside plain prediction of the same cells."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import rasterio

from benchmarks import duration, print_table
from bpdesk.data.table import Column, Table
from bpdesk.maps.area import area_of_rasters
from bpdesk.maps.map import make_map
from bpdesk.model.predictor.model import Model
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.file import save_project
from bpdesk.project.from_rasters import project_from_rasters

_LAYERS = 10
_CELL, _LEFT, _TOP = 10.0, 400_000.0, 3_500_000.0
_TILE = 256
_POINTS = 1500
_PLAIN_ROWS = 250_000  # Plain prediction is timed on so many cells in memory, and scaled.
_MODELS = {"Ensemble": {}, "Single network": {"algorithm": "lm", "hidden": [10]}}
# Linux only. getrusage would count the memory of the parent too.
_PEAK_MEMORY = """
import re, sys
from bpdesk.cli.main import run_command
run_command("map", sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def _values(layer: int, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.sin(rows / (37 + 11 * layer) + layer) * np.cos(columns / (59 - 4 * layer) + 2 * layer)


def _write_layers(folder: Path, side: int) -> dict[str, Path]:
    """Tiled float32 GeoTIFFs, as a GIS writes them. Every cell has a value, so none is spared."""
    paths = {f"factor_{letter}": folder / f"{letter}.tif" for letter in "abcdefghij"[:_LAYERS]}
    place = {"crs": "EPSG:32648", "transform": rasterio.Affine(_CELL, 0, _LEFT, 0, -_CELL, _TOP)}
    for layer, path in enumerate(paths.values()):
        with rasterio.open(
            path, "w", "GTiff", side, side, 1, dtype="float32", nodata=-9999, tiled=True, **place
        ) as out:
            for top in range(0, side, _TILE):
                rows = np.arange(top, min(top + _TILE, side))
                strip = _values(layer, rows[:, None], np.arange(side)).astype("float32")
                out.write(strip, 1, window=((top, top + len(rows)), (0, side)))
    return paths


def _points(side: int) -> Table:
    random = np.random.default_rng(0)
    rows, columns = random.integers(side, size=(2, _POINTS))
    a, b, c, d = (_values(layer, rows, columns) for layer in range(4))
    slid = random.logistic(size=_POINTS) < 4 * a + 8 * b * c - 5 * d**2
    given = {
        "easting": _LEFT + _CELL * (columns + 0.5),
        "northing": _TOP - _CELL * (rows + 0.5),
        "landslide": slid * 1.0,
    }
    return Table(tuple(Column(name, "number", values) for name, values in given.items()))


def _seconds(work: object, *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def _plain(model: Model, side: int) -> tuple[float, float]:
    """CPU seconds for all the cells, of `predict` and of the networks' arithmetic alone."""
    rows, columns = np.divmod(np.arange(min(_PLAIN_ROWS, side * side)), side)
    cells = [Column(v.name, "number", _values(index, rows, columns)) for index, v in enumerate(model.inputs)]
    raw = np.array([column.values for column in cells]).T
    works = (model.predict, Table(tuple(cells))), (model.predict_raw, raw)
    whole, bare = (min(_seconds(*work) for _ in range(2)) * side * side / len(rows) for work in works)
    return whole, bare


def _check_place(path: Path, model: Model, side: int) -> str:
    """GDAL's own tools must find the extent, and at some coordinates the model's probability."""
    if not shutil.which("gdalinfo"):
        return "not installed"
    info = json.loads(subprocess.run(["gdalinfo", "-json", path], capture_output=True, check=True).stdout)
    rows, columns = np.random.default_rng(1).integers(side, size=(2, 50))
    places = "".join(
        f"{_LEFT + _CELL * (c + 0.5)} {_TOP - _CELL * (r + 0.5)}\n" for r, c in zip(rows, columns, strict=True)
    )
    command = ["gdallocationinfo", "-valonly", "-l_srs", "EPSG:32648", path]
    found = subprocess.run(command, input=places, capture_output=True, text=True, check=True).stdout.split()
    expected = model.predict_raw(np.transpose([_values(layer, rows, columns) for layer in range(_LAYERS)]))
    placed = info["geoTransform"] == [_LEFT, _CELL, 0, _TOP, 0, -_CELL] and info["size"] == [side, side]
    return "right" if placed and np.allclose(np.array(found, float), expected[:, 1], atol=1e-4) else "WRONG"


def measure(cells: int, effort: str) -> None:
    side = round(cells**0.5)
    lines = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        layers = _write_layers(folder, side)
        project = project_from_rasters(_points(side), layers)
        files = {kind: folder / f"{kind}.tif" for kind in ("value", "grade", "extrapolation")}
        for label, changes in _MODELS.items():
            settings = project.settings.changed(effort=effort, workers=1, **changes)
            run = start_training(project.table, project.roles, settings).finish().result()
            start = time.process_time()
            shown = make_map(run, area_of_rasters(layers))
            overview = time.process_time() - start
            alone, everything = _seconds(shown.write, files["value"]), _seconds(shown.write, files)
            whole, bare = _plain(run.model, side)
            save_project(project.with_run(run), folder / "project.bpdesk")
            options = ["-o", files["value"], "--grades", files["grade"], "--extrapolation", files["extrapolation"]]
            command = [sys.executable, "-c", _PEAK_MEMORY, folder / "project.bpdesk", *options]
            command += [f"--layer={name}={path}" for name, path in layers.items()]
            peak = int(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1])
            lines.append(
                {
                    "Model": f"{label} of {len(run.model.parts)}" if not changes else label,
                    "Overview": duration(overview),
                    "Writing the probability": duration(alone),
                    "Writing it with grades and extrapolation": duration(everything),
                    "Plain `predict`, in memory": duration(whole),
                    "The networks alone, in memory": duration(bare),
                    "Speed against `predict`: probability": f"{whole / (overview + alone):.0%}",
                    "Speed against `predict`: all three": f"{whole / (overview + everything):.0%}",
                    "Speed against the networks alone: probability": f"{bare / (overview + alone):.0%}",
                    "Peak memory of the command": f"{peak / 1024:.0f} MB",
                    "GDAL's tools": _check_place(files["value"], run.model, side),
                }
            )
    print(f"{side * side:,} cells of {_LAYERS} layers; CPU time")
    print_table(
        ["", *(line["Model"] for line in lines)], [[key, *(line[key] for line in lines)] for key in lines[0]][1:]
    )

from types import SimpleNamespace

import numpy as np
import pytest
import rasterio

import bpdesk
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.file import save_project

LEFT, TOP, CELL = 500_000.0, 3_400_000.0, 30.0


def _write_raster(path, values, left=LEFT, top=TOP, cell=CELL, crs="EPSG:32648", nodata=-9999, dtype="float32"):
    transform = rasterio.Affine(cell, 0, left, 0, -cell, top)
    driver = "AAIGrid" if path.suffix == ".asc" else "GTiff"
    with rasterio.open(path, "w", driver, *values.shape[::-1], 1, crs, transform, dtype, nodata) as raster:
        raster.write(np.nan_to_num(values, nan=-9999 if nodata is None else nodata).astype(dtype), 1)
    return path


@pytest.fixture
def write_raster():
    return _write_raster


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """Three rasters of 40 x 50 cells, each with NoData of its own, and a logistic regression on 500 points."""
    folder, random = tmp_path_factory.mktemp("study"), np.random.default_rng(0)
    values = {
        "slope": random.uniform(5, 55, (40, 50)).round(1),
        "rain": random.uniform(600, 1400, (40, 50)).round(),
        "rock": random.choice([10.0, 20.0, 35.0], (40, 50)),
    }
    logit = (values["slope"] - 35) / 5 + (values["rain"] - 1000) / 200 + 2 * (values["rock"] == 20)
    values["slope"][:3, :4] = values["rain"][10, 10:20] = values["rock"][-1] = np.nan
    layers = {
        "slope": _write_raster(folder / "slope.tif", values["slope"]),
        "rain": _write_raster(folder / "rain.asc", values["rain"]),
        "rock": _write_raster(folder / "rock.tif", values["rock"], nodata=255, dtype="uint8"),
    }
    rows, columns = np.indices(logit.shape)
    x, y = LEFT + CELL * (columns + 0.5), TOP - CELL * (rows + 0.5)
    blank = np.isnan(sum(values.values()))
    chosen = random.choice(np.flatnonzero(~blank), 500, replace=False)
    points = {"x": x.flat[chosen], "y": y.flat[chosen], "slid": 1.0 * (random.logistic(size=500) < logit.flat[chosen])}
    project = bpdesk.from_rasters(points, layers)
    settings = project.settings.changed(algorithm="lm", hidden=0, test=0.3)
    project = project.with_run(start_training(project.table, project.roles, settings).finish().result())
    save_project(project, folder / "study.bpdesk")
    named = values | {"rock": np.char.mod("code %g", values["rock"])}
    expected = project.predict({name: own.ravel() for name, own in named.items()}).outputs[:, 1].reshape(blank.shape)
    return SimpleNamespace(
        project=project,
        file=folder / "study.bpdesk",
        layers=layers,
        options=[f"--layer={name}={path}" for name, path in layers.items()],
        values=values,
        points=points,
        chosen=chosen,
        x=x,
        y=y,
        expected=np.where(blank, np.nan, expected),
    )

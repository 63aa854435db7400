"""The simulated tables, rasters and trained projects that the features are timed on."""

import io
import shutil
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import rasterio

import bpdesk
from bpdesk.analysis.constraints import Constraints, Goal, Tolerance
from bpdesk.cli.main import run_command
from bpdesk.data.reading import as_table
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import write_table
from bpdesk.lesson.lesson import start_lesson
from bpdesk.lesson.weights_text import weights_text
from bpdesk.project.file import save_project
from bpdesk.project.project import Project

_MOST_LAYERS = 10
_CELLS_PER_ROW = 5
_CELL, _LEFT, _TOP = 10.0, 400_000.0, 3_500_000.0


@dataclass(frozen=True)
class Files:
    """The inputs are x0, x1 and so on. numbers.bpdesk predicts y, and classes.bpdesk the state."""

    folder: Path
    inputs: int

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    @property
    def layers(self) -> dict[str, Path]:
        return {f"x{index}": self / f"x{index}.tif" for index in range(min(self.inputs, _MOST_LAYERS))}

    @property
    def fixed(self) -> dict[str, str]:
        return {f"x{index}": "0" for index in range(_MOST_LAYERS, self.inputs)}

    def project(self, name: str) -> Project:
        return bpdesk.load(self / f"{name}.bpdesk")


def _table(rows: int, inputs: int, first_id: int) -> Table:
    random = np.random.default_rng(first_id)
    x = random.normal(size=(inputs, rows))
    y = np.tanh(x[0]) - 0.5 * x[1] + 0.3 * x[2] ** 2 + 0.1 * random.normal(size=rows)
    return Table(
        (
            Column("id", "category", np.arange(float(rows)), tuple(f"S{first_id + row:07}" for row in range(rows))),
            *(Column(f"x{index}", "number", values.round(4)) for index, values in enumerate(x)),
            Column("y", "number", y.round(4)),
            Column("state", "category", 1.0 * (y + 0.3 * random.normal(size=rows) > 0.8), ("safe", "slide")),
        )
    )


def _write_tables(files: Files, rows: int) -> None:
    random = np.random.default_rng(0)
    table = _table(rows, files.inputs, 0)
    write_table(table, files / "table.csv")
    write_table(_table(rows, files.inputs, rows), files / "new.csv")
    more = Table((table["id"], Column("extra", "number", random.normal(size=rows).round(4))))
    write_table(more.take(random.permutation(rows)), files / "columns.csv")
    stamps = np.datetime64("2020-01-01T00:00") + 10 * np.arange(rows)
    days, hours = np.transpose([stamp.split("T") for stamp in stamps.astype(str)])
    clock = as_table({"date": days.tolist()}).columns[0]
    levels, codes = np.unique(hours, return_inverse=True)
    log = Table((clock, Column("time", "category", 1.0 * codes, tuple(levels.tolist())), *table.columns[1:-1]))
    write_table(log, files / "log.csv")


def _write_rasters(files: Files, rows: int) -> None:
    random = np.random.default_rng(0)
    side = round((_CELLS_PER_ROW * rows) ** 0.5)
    place = {"crs": "EPSG:32648", "transform": rasterio.Affine(_CELL, 0, _LEFT, 0, -_CELL, _TOP)}
    for path in files.layers.values():
        with rasterio.open(path, "w", "GTiff", side, side, 1, dtype="float32", **place) as out:
            out.write(random.normal(size=(side, side)).astype("float32"), 1)
    down, across = _CELL * (np.array(np.divmod(random.choice(side**2, rows // 2, replace=False), side)) + 0.5)
    points = Column("easting", "number", _LEFT + across), Column("northing", "number", _TOP - down)
    write_table(Table(points), files / "events.csv")


def _train(files: Files) -> None:
    for name, target, other in (("numbers", "y", "state"), ("classes", "state", "y")):
        words = [files / "table.csv", "--target", target, "--ignore", other, "-o", files / f"{name}.bpdesk"]
        run_command("train", [*map(str, words), "--set", "effort=quick", "--set", "workers=1"])
    goals = Goal("y", low=0.5), Goal("x0", "minimize")
    constraints = Constraints(goals, tolerances=(Tolerance("x0", 0.1), Tolerance("x1", 0.1)))
    project = replace(files.project("numbers"), constraints=constraints)
    save_project(project, files / "numbers.bpdesk")
    stack = start_lesson(project.table, project.roles, project.settings).model.parts[0].stack
    (files / "weights.txt").write_text(weights_text(stack, project.roles.inputs, "minmax", 0.1), encoding="utf-8")


def write_files(folder: Path, rows: int, inputs: int) -> Files:
    """Unless the folder has them already."""
    files = Files(folder, inputs)
    if not (files / "weights.txt").exists():
        folder.mkdir(parents=True, exist_ok=True)
        _write_tables(files, rows)
        _write_rasters(files, rows)
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            _train(files)
    shutil.copy(files / "numbers.bpdesk", files / "copy.bpdesk")  # For a command that changes its project.
    return files

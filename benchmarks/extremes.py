"""The commands on simulated tables, most of them extreme, beside another checkout of bpdesk, such as the last release.

Times are the processor time of the whole command, with one worker. Each version predicts with a model of its own.
"""

from __future__ import annotations

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import duration, print_table
from benchmarks.accuracy.timing import simulated
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import write_table

_TIMED = """import sys, time
from bpdesk.__main__ import main
status = main()
print(time.process_time())
sys.exit(status)"""
_NEW_ROWS = 2000


class Case(NamedTuple):
    """`draw` gives the inputs and the target of so many rows. The `timed` command is train or predict."""

    title: str
    timed: str
    training_rows: int
    new_rows: int
    draw: Callable[[int, np.random.Generator], tuple[list[Column], Column]]
    effort: str = "standard"


def _numbers(values: np.ndarray) -> list[Column]:
    return [Column(f"x{index}", "number", column.round(4)) for index, column in enumerate(values)]


def _category(name: str, codes: np.ndarray, count: int) -> Column:
    return Column(name, "category", codes.astype(float), tuple(f"kind {code:03}" for code in range(count)))


def _usual(rows: int, random: np.random.Generator) -> tuple[list[Column], Column]:
    *inputs, target = simulated(rows)[0].columns
    return inputs, target


def _dense(rows: int, random: np.random.Generator) -> tuple[list[Column], Column]:
    x = random.normal(size=(400, rows))
    y = np.tanh(random.normal(size=400) @ x / 20) + 0.1 * random.normal(size=rows)
    return _numbers(x), Column("y", "number", y.round(4))


def _classes(rows: int, random: np.random.Generator) -> tuple[list[Column], Column]:
    codes = random.integers(300, size=rows)
    x = random.normal(size=(10, 300))[:, codes] + 0.5 * random.normal(size=(10, rows))
    return _numbers(x), _category("y", codes, 300)


def _levels(rows: int, random: np.random.Generator) -> tuple[list[Column], Column]:
    codes = random.integers(500, size=rows)
    x = random.normal(size=(5, rows))
    y = np.sin(2 * x[0]) + x[1] * x[2] + random.normal(size=500)[codes] + 0.2 * random.normal(size=rows)
    return [*_numbers(x), _category("material", codes, 500)], Column("y", "number", y.round(4))


def _wide(rows: int, random: np.random.Generator) -> tuple[list[Column], Column]:
    """Spectra: six overlapping peaks of random heights, and noise."""
    heights = random.random((6, rows))
    peaks = np.exp(-(((np.linspace(0, 1, 5000)[:, None] - np.linspace(0.1, 0.9, 6)) / 0.1) ** 2))
    x = peaks @ heights + 0.05 * random.normal(size=(5000, rows))
    y = heights[1] + heights[3] ** 2 + 0.03 * random.normal(size=rows)
    return _numbers(x), Column("y", "number", y.round(4))


CASES = {
    "predict": Case("`predict`, 200,000 rows x 400 inputs", "predict", 20_000, 200_000, _dense, "quick"),
    "usual": Case("Auto, 1,000 rows x 10 inputs", "train", 1000, _NEW_ROWS, _usual),
    "classes": Case("Auto, 3,000 rows in 300 classes", "train", 3000, _NEW_ROWS, _classes),
    "levels": Case("Auto, 3,000 rows with a 500-level input", "train", 3000, _NEW_ROWS, _levels),
    "wide": Case("Auto, 60 rows x 5,000 inputs", "train", 60, 300, _wide),
}


def _command(checkout: Path, *words: object) -> float:
    environment = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", _TIMED, *map(str, words)]
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return float(done.stdout.split()[-1])


def _error(answers: Path, truth: Column) -> str:
    with answers.open(encoding="utf-8-sig", newline="") as stream:
        rows = csv.reader(stream)
        place = next(rows).index("y_predicted")
        predicted = [row[place] for row in rows]
    if truth.kind == "category":
        return f"{np.mean([text != truth.text(row) for row, text in enumerate(predicted)]):.1%} wrong"
    return f"RMSE {np.sqrt(np.mean((np.array(predicted, float) - truth.values) ** 2)):.3g}"


def _measure(case: Case, checkouts: list[Path], folder: Path) -> list[str]:
    inputs, target = case.draw(case.training_rows + case.new_rows, np.random.default_rng(0))
    seen, new = np.split(np.arange(len(target.values)), [case.training_rows])
    training, rows, answers = (folder / name for name in ("training.csv", "new.csv", "answers.csv"))
    write_table(Table((*inputs, target)).take(seen), training)
    write_table(Table(tuple(inputs)).take(new), rows)
    times, errors = [], []
    for number, checkout in enumerate(checkouts):
        project = folder / f"{number}.bpdesk"
        settings = ["--set", "workers=1", "--set", f"effort={case.effort}"]
        seconds = {
            "train": _command(checkout, "train", training, "--target", "y", *settings, "-o", project),
            "predict": _command(checkout, "predict", project, rows, "-o", answers),
        }
        times.append(seconds[case.timed])
        errors.append(_error(answers, Table((target,)).take(new)["y"]))
    beside = [duration(times[1]), f"{times[1] / times[0]:.3g}"] if len(times) > 1 else ["absent", ""]
    return [case.title, duration(times[0]), *beside, ", ".join(errors)]


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks extremes", description=__doc__)
    parser.add_argument("--released", type=Path, metavar="FOLDER", help="the checkout to compare with")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    arguments = parser.parse_args(argv)
    checkouts = [Path(__file__).parents[1], *filter(None, [arguments.released])]
    lines = []
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as folder:
            lines.append(_measure(CASES[name], [each.resolve() for each in checkouts], Path(folder)))
        print(*lines[-1], sep=" | ", file=sys.stderr)
    print_table(("Work", "Now", "Released", "Ratio", "Error on new rows: now, released"), lines)

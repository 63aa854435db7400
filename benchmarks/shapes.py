"""Every algorithm on awkward shapes: time an epoch, the longest wait for Pause, and growth with the rows."""

from __future__ import annotations

import argparse
import gc
import time
import tracemalloc
from functools import partial

import numpy as np

import bpdesk
from benchmarks import best_time, duration, print_table
from benchmarks.training.tables import simulated
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers import TRAINERS

# Layer sizes, rows, and whether the outputs are classes.
SHAPES = [
    ((1, 10, 1), 200, False),
    ((4, 10, 2), 15, False),
    ((400, 10, 1), 60, False),
    ((400, 8, 1), 5000, False),
    ((8, 20, 20, 20, 1), 2000, False),
    ((64, 10, 10), 1800, True),
    ((8, 10, 1), 200_000, False),
    ((400, 256, 256, 10), 5000, True),
]
_SECONDS_EACH = 0.15


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks shapes", description=__doc__)
    parser.add_argument("--only", choices=("epochs", "growth"))
    only = parser.parse_args(argv).only
    if only != "growth":
        _epochs()
    if only != "epochs":
        _growth()


def _epochs() -> None:
    names = [f"{'-'.join(map(str, sizes))}, {rows:,} rows" for sizes, rows, _ in SHAPES]
    results = {algorithm: [_time_epochs(algorithm, *shape) for shape in SHAPES] for algorithm in TRAINERS}
    print_table(
        ["", *names, "Longest wait"],
        [
            [
                f"`{algorithm}`",
                *(_milliseconds(cell[0]) if cell else "refused" for cell in cells),
                duration(max(cell[1] for cell in cells if cell)),
            ]
            for algorithm, cells in results.items()
        ],
    )


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}" if seconds >= 0.01 else f"{seconds * 1000:.2g}"


def _time_epochs(algorithm: str, sizes: tuple[int, ...], rows: int, classes: bool) -> tuple[float, float] | None:
    inputs, targets = simulated(rows, sizes[0], sizes[-1])
    data = Rows(inputs, np.eye(sizes[-1])[targets.argmax(axis=1)] if classes else targets)
    architecture = Architecture(sizes, (*["tanh"] * (len(sizes) - 2), "softmax" if classes else "linear"))
    try:
        fit = Fit(architecture, Settings(algorithm=algorithm, learning_rate=0.001, max_epochs=10**6), [Job(data)])
    except BpdeskError:
        return None
    gc.collect()  # Or a collection of earlier garbage could land in a fit that lasts a millisecond.
    times, marks = [time.thread_time()], {}
    for _ in fit.advance():
        times.append(time.thread_time())
        if len(fit.history().epochs):
            marks.setdefault(fit.epochs[0], times[-1])
        if len(marks) > 1 and times[-1] - times[0] > _SECONDS_EACH:
            break
    # The pass that measures the starting weights is left out, where it takes long enough to be told apart.
    first, start = next(iter(marks.items())) if len(marks) > 1 else (0, times[0])
    return (times[-1] - start) / (fit.epochs[0] - first), float(np.diff(times).max())


def _growth() -> None:
    small, large = simulated(20_000, 20), simulated(200_000, 20)
    table = large.inputs.nbytes + large.targets.nbytes
    rows = []
    for algorithm in TRAINERS:
        model = bpdesk.BPRegressor(algorithm=algorithm, max_epochs=1 if algorithm == "online" else 3)
        seconds = [best_time(partial(model.fit, *data), 3, time.thread_time)[0] for data in (small, large)]
        tracemalloc.start()
        model.fit(*large)
        peak = tracemalloc.get_traced_memory()[1] + table
        tracemalloc.stop()
        rows.append(
            [f"`{algorithm}`", *map(duration, seconds), f"{seconds[1] / seconds[0]:.1f}x", f"{peak / table:.1f}x"]
        )
    print_table(["", "20,000 rows", "200,000 rows", "Time grows", "Peak memory"], rows)

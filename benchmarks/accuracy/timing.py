"""Auto's time from a table to a model with its verdict, on all the cores."""

from __future__ import annotations

import time
from argparse import Namespace

import numpy as np

from benchmarks import duration, print_table
from benchmarks.accuracy.scoring import as_table
from benchmarks.accuracy.spectra import spectra
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.model.tasks.registry import start_training


def simulated(rows: int, inputs: int = 10) -> tuple[Table, Roles]:
    """Friedman's (1991) first function, with noise."""
    random = np.random.default_rng(0)
    x = random.random((inputs, rows))
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + random.normal(size=rows)
    return as_table(x, y)


def report(options: Namespace) -> None:
    cases = {f"Simulated, {rows:,} rows x 10 inputs": simulated(rows) for rows in (100, 1000, 10_000, 200_000)}
    lines = []
    for name, (table, roles) in (cases | {"Octane, 50 rows x 401 inputs": spectra()}).items():
        started = time.perf_counter()
        start_training(table, roles, Settings(effort=options.effort)).finish().result()
        lines.append((name, duration(time.perf_counter() - started)))
    print_table(("Table", "Time"), lines)

"""How often `check` calls new rows drifted, unchanged and moved by one RMSE: `python -m benchmarks drift`."""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks import SHARED_DATA, print_table
from benchmarks.honesty.trial import trained
from bpdesk.data.reading import read_table
from bpdesk.data.table import Column, Table
from bpdesk.model.monitoring.drift import check_new_rows
from bpdesk.model.run import Run

_NEW_ROWS = 5000
_REAL = ("concrete", "power_plant", "wine_red", "airfoil")
_MOST_REAL_ROWS = 700


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks drift", description=__doc__)
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--models", type=int, default=10, help="the draws are spread over so many trainings")
    parser.add_argument("--effort", default="standard", choices=("quick", "standard", "thorough"))
    options = parser.parse_args(argv)
    lines = []
    cases = [(noise, rows) for noise in ("normal", "long-tailed", "skewed", "growing") for rows in (60, 300)]
    for name, rows in [*cases, *((name, _MOST_REAL_ROWS) for name in _REAL if SHARED_DATA.is_dir())]:
        counts = [Counter[str]() for _ in range(3)]
        for seed in range(options.models):
            random = np.random.default_rng(seed)
            table = _real(name, random) if name in _REAL else _simulated(name, rows + _NEW_ROWS, random)
            run = trained(table.take(np.arange(rows)), table.names[-1], options.effort)
            pool = table.take(np.arange(rows, table.rows))
            rmse = np.sqrt(np.mean((run.model.predict(pool).outputs[:, 0] - pool.columns[-1].values) ** 2))
            for draw in range(options.draws // options.models):
                for count, size, shift in zip(counts, (20, 200, 20), (0, 0, rmse * (-1) ** draw), strict=True):
                    count[_status(run, pool.take(random.choice(pool.rows, size, replace=False)), shift)] += 1
        lines.append((name, rows, *(f"{count['drifted'] / count.total():.1%}" for count in counts)))
    lines += [_classes(rows, options.draws, options.models, options.effort) for rows in (100, 300)]
    print_table(("Table", "Trained on", "Unchanged, 20 rows", "Unchanged, 200 rows", "Moved, 20 rows"), lines)


def _classes(rows: int, draws: int, models: int, effort: str) -> tuple[object, ...]:
    """A class has no RMSE to move by."""
    counts = [Counter[str]() for _ in range(2)]
    for seed in range(models):
        random = np.random.default_rng(seed)
        table = _simulated("normal", rows + _NEW_ROWS, random)
        table = table.with_column(Column.of_texts("y", np.where(table["y"].values > 44, "high", "low")))
        run = trained(table.take(np.arange(rows)), "y", effort)
        for _ in range(draws // models):
            for count, size in zip(counts, (20, 200), strict=True):
                count[_status(run, table.take(rows + random.choice(_NEW_ROWS, size, replace=False)), 0)] += 1
    return ("two classes", rows, *(f"{count['drifted'] / count.total():.1%}" for count in counts), "")


def _simulated(noise: str, rows: int, random: np.random.Generator) -> Table:
    x = random.uniform(-1, 1, (4, rows))
    disturbance = {
        "normal": random.normal(size=rows),
        "long-tailed": random.standard_t(4, rows) / 2**0.5,
        "skewed": random.gamma(4, 0.5, rows) - 2,
        "growing": random.normal(size=rows) * (1 + 0.7 * x[0]),
    }[noise]
    y = 40 + 10 * x[0] + 6 * np.sin(2 * x[1]) + 4 * x[2] * x[3] + 2 * disturbance
    return Table(tuple(Column(name, "number", values.round(3)) for name, values in zip("abcdy", [*x, y], strict=True)))


def _real(name: str, random: np.random.Generator) -> Table:
    table = read_table(SHARED_DATA / "clean" / f"{name}.csv")
    return table.take(random.permutation(table.rows))


def _status(run: Run, sample: Table, shift: float) -> str:
    answers = sample.columns[-1]
    sample = sample.with_column(replace(answers, values=answers.values + shift))
    check = check_new_rows(run, sample, run.model.predict(sample))
    assert check
    return check.status

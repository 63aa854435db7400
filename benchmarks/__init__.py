"""Benchmarks: `python -m benchmarks [SUITE]`. A suite is a module or package here with a `main(argv)`."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

Result = TypeVar("Result")


def best_time(
    work: Callable[[], Result], repeats: int = 5, clock: Callable[[], float] = time.perf_counter
) -> tuple[float, Result]:
    """The shortest of several runs in seconds, and what the last one returned."""
    best = math.inf
    for _ in range(repeats):
        start = clock()
        result = work()
        best = min(best, clock() - start)
    return best, result


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, ready for the docs."""
    lines = [[f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)), "|")
    print(flush=True)

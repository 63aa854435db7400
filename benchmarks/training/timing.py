"""Times the entrants of a contest in turn."""

from __future__ import annotations

import statistics
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from io import StringIO

from threadpoolctl import threadpool_limits

from benchmarks import duration

HEADER = ("Tool", "Time", "Over bpdesk's", "Error reached")

# Takes a seed and does the timed work. It returns a function that finds the error, off the clock.
Entrant = Callable[[int], Callable[[], float]]


def compare(entrants: dict[str, Entrant], seeds: Iterable[int], goal: float | None = None) -> list[list[object]]:
    """A row for each entrant, bpdesk first: medians over the seeds, after a run that pays for imports."""
    present = {}
    for name, entrant in entrants.items():
        try:
            _time(entrant, 0)
            present[name] = entrant
        except ModuleNotFoundError:
            pass
    rounds = [{name: _time(entrant, seed) for name, entrant in present.items()} for seed in seeds]
    reference = statistics.median(next(iter(results.values()))[0] for results in rounds)
    rows: list[list[object]] = []
    for name in entrants:
        if name not in present:
            rows.append([name, "absent", "", ""])
            continue
        times, errors = zip(*(results[name] for results in rounds), strict=True)
        seconds, error = statistics.median(times), f"{statistics.median(errors):.3g}"
        if goal:
            error += f" (goal met {sum(value <= goal for value in errors)} of {len(errors)})"
        rows.append([name, duration(seconds), f"{seconds / reference:.3g}x", error])
    return rows


def _time(entrant: Entrant, seed: int) -> tuple[float, float]:
    """Processor time, which other programs disturb less than they do the clock on the wall."""
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
        start = time.thread_time()
        error = entrant(seed)
        return time.thread_time() - start, float(error())

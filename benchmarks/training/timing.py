"""Times the entrants of a contest in turn."""

from __future__ import annotations

import statistics
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from io import StringIO
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from benchmarks import duration

HEADER = ("Work", "bpdesk", "Peer", "Its time", "Ratio", "Error: bpdesk, peer")

# Takes a seed and does the timed work. It returns a function that finds the error, off the clock.
Entrant = Callable[[int], Callable[[], float]]


class Result(NamedTuple):
    """The median time, and the error reached with each seed."""

    seconds: float
    errors: tuple[float, ...]

    def met(self, goal: float) -> int:
        return sum(error <= goal for error in self.errors)


def race(entrants: dict[str, Entrant], seeds: Iterable[int]) -> dict[str, Result]:
    """The results of those that are installed, after a run that pays for imports."""
    present = {}
    for name, entrant in entrants.items():
        try:
            _time(entrant, 0)
            present[name] = entrant
        except ModuleNotFoundError:
            pass
    rounds = [{name: _time(entrant, seed) for name, entrant in present.items()} for seed in seeds]
    runs = {name: zip(*(results[name] for results in rounds), strict=True) for name in present}
    return {name: Result(statistics.median(times), errors) for name, (times, errors) in runs.items()}


def compare(
    work: str, score: str, entrants: dict[str, Entrant], seeds: Iterable[int], goal: float | None = None
) -> list[list[str]]:
    """A row for each peer of the entrant "bpdesk". A peer that mostly misses the `goal` gets no ratio."""
    results = race(entrants, seeds)
    ours = results["bpdesk"]
    rows: list[list[str]] = []
    for name in (name for name in entrants if name != "bpdesk"):
        lead = ["", ""] if rows else [work, duration(ours.seconds)]
        if name not in results:
            rows.append([*lead, name, "absent", "", ""])
            continue
        peer = results[name]
        ratio = peer.seconds / ours.seconds
        shown = f"{ratio:.3g}" if ratio >= 1 else f"**{ratio:.2g}**"
        errors = f"{score} {statistics.median(ours.errors):.2g}, {statistics.median(peer.errors):.2g}"
        if goal:
            errors = f"{score} goal met on {ours.met(goal)}, {peer.met(goal)} of {len(peer.errors)} seeds"
            shown = shown if 2 * peer.met(goal) > len(peer.errors) else ""
        rows.append([*lead, name, duration(peer.seconds), shown, errors])
    return rows


def _time(entrant: Entrant, seed: int) -> tuple[float, float]:
    """Processor time, which other programs disturb less than they do the clock on the wall."""
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
        start = time.thread_time()
        error = entrant(seed)
        return time.thread_time() - start, float(error())

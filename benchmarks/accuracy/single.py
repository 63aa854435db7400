"""One network beside the ensemble and a plain Levenberg-Marquardt network, on the six benchmark sets."""

from __future__ import annotations

from argparse import Namespace
from statistics import geometric_mean

from benchmarks import print_table
from benchmarks.accuracy.scoring import percent, score_set, sets_of

HEADER = ("Table", "One network", "Most weights", "Ensemble", "Ratio", "lm, 10 neurons", "Ratio", "CPU", "In interval")


def report(options: Namespace) -> None:
    """CPU is One network's processor time as a multiple of the ensemble's."""
    lines, everything, ratios = [], [], []
    for name, about in sets_of("benchmark").items():
        single, ensemble, plain = (
            score_set(name, about, "regression", options, **changes)
            for changes in ({"model": "single"}, {}, {"algorithm": "lm", "hidden": "10", "test": "0"})
        )
        error, full, simple = (float(each["error"].mean()) for each in (single, ensemble, plain))
        ratios.append((error / full, error / simple, float(single["seconds"].sum() / ensemble["seconds"].sum())))
        everything.append(single)
        to_full, to_simple, time = (f"{ratio:.2f}" for ratio in ratios[-1])
        weights = int(single["weights"].max())
        lines.append((name, error, weights, full, to_full, simple, to_simple, time, percent([single], "covered")))
    to_full, to_simple, time = (f"{geometric_mean(column):.3f}" for column in zip(*ratios, strict=True))
    lines.append(("All", "", "", "", to_full, "", to_simple, time, percent(everything, "covered")))
    print_table(HEADER, lines)

"""How often the verdict, the intervals and the flag are right, on simulated tables whose truth is known."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter

import numpy as np
from joblib import Parallel, delayed

from benchmarks import print_table
from benchmarks.accuracy.scoring import as_table
from bpdesk.core.settings import Settings
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.verdict import WEAKEST_FIRST

REPEATS, FRESH_ROWS, NOISE = 30, 300, 0.3
TRUTHS = {"Noise alone": lambda x: 0 * x[0], "A plane": lambda x: x.sum(axis=0), "A sine": lambda x: np.sin(3 * x[0])}
CASES = (("Noise alone", 16, 5), ("Noise alone", 40, 3), ("A plane", 20, 3), ("A plane", 40, 3), ("A sine", 60, 1))


def trial(truth: str, rows: int, inputs: int, settings: Settings) -> tuple[str, float, float]:
    random = np.random.default_rng(settings.seed)
    x = random.uniform(-2, 2, (inputs, rows + FRESH_ROWS))
    y = TRUTHS[truth](x) + random.normal(0, NOISE, x.shape[1])
    run = start_training(*as_table(x[:, :rows], y[:rows]), settings).finish().result()
    fresh = run.model.prediction(x[:, rows:].T)
    covered = (fresh.low[:, 0] <= y[rows:]) & (y[rows:] <= fresh.high[:, 0])
    return run.verdict.code, covered.mean(), fresh.extrapolation.mean()


def report(options: Namespace) -> None:
    lines = []
    for case in CASES:
        seeded = [Settings(effort=options.effort, seed=seed, workers=1) for seed in range(REPEATS)]
        codes, covered, flagged = zip(*Parallel(n_jobs=-1)(delayed(trial)(*case, each) for each in seeded), strict=True)
        counts = [Counter(codes)[code] for code in WEAKEST_FIRST]
        lines.append((*case, *counts, f"{np.mean(covered):.1%}", f"{np.mean(flagged):.1%}"))
    print_table(("Truth", "Rows", "Inputs", *WEAKEST_FIRST, "In interval", "Flagged"), lines)

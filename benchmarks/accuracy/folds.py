"""Test RMSE on airfoil and concrete in three random folds, three times over, as the TabArena benchmark scores them."""

from __future__ import annotations

from argparse import Namespace

import numpy as np

from benchmarks import SHARED_DATA, print_table
from benchmarks.accuracy.scoring import percent, score_tests
from bpdesk.data.reading import read_table

_FOLDS, _REPEATS = 3, 3


def report(options: Namespace) -> None:
    lines = []
    for name in ("airfoil", "concrete"):
        table = read_table(SHARED_DATA / "clean" / f"{name}.csv")
        orders = [np.random.default_rng(repeat).permutation(table.rows) for repeat in range(_REPEATS)]
        tests = [order[fold::_FOLDS] for order in orders for fold in range(_FOLDS)]
        scores = score_tests(f"{name}-folds", table, {"target": table.names[-1]}, tests, "regression", options)
        lines.append((name, float(scores["error"].mean()), percent([scores], "covered"), percent([scores], "flagged")))
    print_table(("Table", "Auto", "In interval", "Flagged"), lines)

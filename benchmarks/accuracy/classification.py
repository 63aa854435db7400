"""The error rate on the five classification sets."""

from __future__ import annotations

from argparse import Namespace

import numpy as np

from benchmarks import print_table
from benchmarks.accuracy.scoring import percent, score_set, sets_of

PEERS = ("mlp_default", "lightgbm", "forest", "linear")


def report(options: Namespace) -> None:
    sets = sets_of("classification")
    scores = [score_set(name, about, "classification", options) for name, about in sets.items()]
    errors = [
        [float(own["error"].mean()), *(about["peers"][peer] for peer in PEERS)]
        for own, about in zip(scores, sets.values(), strict=True)
    ]
    lines = [(name, *line, percent([own], "flagged")) for name, line, own in zip(sets, errors, scores, strict=True)]
    lines.append(("Mean", *np.mean(errors, axis=0).tolist(), percent(scores, "flagged")))
    print_table(("Table", "Auto", *PEERS, "Flagged"), lines)

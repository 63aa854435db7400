"""Test RMSE, interval coverage and extrapolation flags on the six benchmark sets and the five small ones."""

from __future__ import annotations

from argparse import Namespace
from statistics import geometric_mean

from benchmarks import print_table
from benchmarks.accuracy.scoring import percent, score_set, sets_of

# The README of yaringal/DropoutUncertaintyExps (2018), on the same splits.
MC_DROPOUT = {"concrete": 4.82, "energy": 0.54, "kin8nm": 0.08, "power_plant": 4.01, "wine_red": 0.62, "yacht": 0.67}
HEADER = ("Table", "Auto", "Best peer", "Ratio", "Default MLP", "Ratio", "MC dropout", "In interval", "Flagged")


def report(options: Namespace) -> None:
    for group in ("small", "benchmark"):
        lines, everything, to_best, to_mlp = [], [], [], []
        for name, about in sets_of(group).items():
            scores, peers = score_set(name, about, "regression", options), about["peers"]
            error, best, mlp = float(scores["error"].mean()), min(peers, key=peers.get), peers["mlp_default"]
            to_best.append(error / peers[best])
            to_mlp.append(error / mlp)
            everything.append(scores)
            figures = error, f"{peers[best]} ({best})", f"{to_best[-1]:.2f}", mlp, f"{to_mlp[-1]:.2f}"
            shares = percent([scores], "covered"), percent([scores], "flagged")
            lines.append((name, *figures, MC_DROPOUT.get(name, ""), *shares))
        means = "", "", f"{geometric_mean(to_best):.3f}", "", f"{geometric_mean(to_mlp):.3f}", ""
        lines.append(("All", *means, percent(everything, "covered"), percent(everything, "flagged")))
        print_table(HEADER, lines)

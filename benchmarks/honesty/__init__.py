"""Whether verdicts, stated errors and intervals hold on new rows: `python -m benchmarks honesty [PART...]`."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed

from benchmarks import SHARED_DATA, print_table
from benchmarks.honesty import blind, development, real
from benchmarks.honesty.trial import Family, Trial, trial

_PARTS = {"development": development.LAYOUTS, "blind": blind.LAYOUTS}
_HEADER = ("Family", "Truth", "Rows", "Signal claimed", "Stated / true error", "In interval", "Flagged", "Usual folds")


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks honesty", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="development, blind, real, or a family's name")
    parser.add_argument("--effort", default="standard", choices=("quick", "standard", "thorough"))
    parser.add_argument("--draws", type=int, default=30)
    options = parser.parse_args(argv)
    families = {family.__name__: family for own in _PARTS.values() for family in own}
    if unknown := set(options.parts) - {*_PARTS, "real", *families}:
        parser.error(f"nothing is named {', '.join(sorted(unknown))}")
    parts = options.parts or [*_PARTS, "real"]
    for own in (*(_PARTS[part] for part in parts if part in _PARTS), [families[p] for p in parts if p in families]):
        if own:
            _report(own, options.draws, options.effort)
    if "real" in parts and SHARED_DATA.is_dir():
        real.report(options.effort)


def _report(families: Sequence[Family], draws: int, effort: str) -> None:
    lines = []
    for signal in (False, True):
        everything: list[Trial] = []
        for family in families:
            trials = Parallel(n_jobs=-1)(delayed(trial)(family, signal, draw, effort) for draw in range(draws))
            lines.append(_line(family.__name__.replace("_", " ").capitalize(), signal, trials))
            everything += trials
        lines.append((*_line("All", signal, everything)[:-1], ""))
    print_table(_HEADER, lines)


def _line(name: str, signal: bool, trials: Sequence[Trial]) -> tuple[object, ...]:
    rows = [each.rows for each in trials]
    covered = [each.covered for each in trials if not np.isnan(each.covered)]
    folds, count = Counter(each.folds for each in trials).most_common(1)[0]
    return (
        name,
        "Signal" if signal else "None",
        f"{min(rows)} to {max(rows)}",
        f"{sum(each.claimed for each in trials)} of {len(trials)}",
        f"{np.median([each.stated / max(each.true, 1e-9) for each in trials]):.2f}",
        f"{np.mean(covered):.1%}" if covered else "",
        f"{np.mean([each.flagged for each in trials]):.1%}",
        f"{folds.replace('_folds', '')} ({count})",
    )

"""Auto's accuracy, intervals and time, beside the peers' stored scores: `python -m benchmarks accuracy [PART...]`."""

from __future__ import annotations

import argparse
import importlib
from pathlib import Path

from benchmarks import SHARED_DATA

# Each is a module here with a `report(options)`.
PARTS = ("regression", "folds", "linear", "single", "classification", "spectra", "priors", "series", "m3", "timing")


def main(argv: list[str]) -> str | None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks accuracy", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--effort", default="standard", choices=("quick", "standard", "thorough"))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="store each fit's scores there, and resume from it")
    parser.add_argument("--splits", type=int, metavar="N", help="only the first so many splits of each table")
    parser.add_argument("--peers", type=Path, metavar="FOLDER", help="m3: where the peers' forecasts are cached")
    parser.add_argument("--half", default="report", choices=("tuning", "report"), help="m3: odd or even series")
    parser.add_argument("--draw", type=int, metavar="N", help="m3: only so many series, drawn at random")
    options = parser.parse_args(argv)
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is named {', '.join(sorted(unknown))}")
    if not SHARED_DATA.is_dir():
        return f"The benchmark tables are not in {SHARED_DATA}."
    for part in options.parts or PARTS:
        importlib.import_module(f"benchmarks.accuracy.{part}").report(options)
    return None

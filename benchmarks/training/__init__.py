"""Training and prediction beside the peers: the same rows, precision and one thread."""

from __future__ import annotations

import argparse
import platform
import sys
import textwrap
from importlib.metadata import distributions

from threadpoolctl import threadpool_info

from benchmarks import print_table
from benchmarks.training.contests import CONTESTS
from benchmarks.training.timing import HEADER

_PACKAGES = ("numpy", "scikit-learn", "torch", "torch-levenberg-marquardt", "pyrenn")


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks training", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CONTESTS, default=list(CONTESTS))
    rows: list[list[str]] = []
    notes: list[str] = []
    for name in parser.parse_args(argv).only:
        print(f"Timing: {name}", file=sys.stderr)
        for found in CONTESTS[name]():
            if isinstance(found, str):
                notes.append(found)
            else:
                rows += found
    print_table(HEADER, rows)
    for note in [*notes, _versions()]:
        print(textwrap.fill(note, 120, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False))


def _versions() -> str:
    packages = [f"{name} {found.version}" for name in _PACKAGES for found in distributions(name=name)]
    libraries = (pool for pool in threadpool_info() if pool["user_api"] == "blas")
    kernels = {f"{blas['internal_api']} {blas['version']} ({blas.get('architecture')} kernels)" for blas in libraries}
    return f"Versions: {', '.join([f'Python {platform.python_version()}', *packages, *sorted(kernels)])}."

"""Training and prediction beside the peers: the same rows, precision and one thread."""

from __future__ import annotations

import argparse

from threadpoolctl import threadpool_info

from benchmarks import print_table
from benchmarks.training.contests import CONTESTS
from benchmarks.training.timing import HEADER


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks training", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CONTESTS, default=list(CONTESTS))
    for name in parser.parse_args(argv).only:
        for title, rows in CONTESTS[name]():
            print(f"{title}\n")
            print_table(HEADER, rows)
    kernels = {f"{pool['internal_api']} {pool['version']} {pool.get('architecture', '')}" for pool in threadpool_info()}
    print("Libraries:", "; ".join(sorted(kernels)))

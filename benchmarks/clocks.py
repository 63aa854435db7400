"""CPU time to read simulated logs, beside another copy of bpdesk: python -m benchmarks clocks OTHER [--rows N]"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import savemat

# The least of several runs, with the time of any parser's own process.
_TIMING = """
import os, sys, time
from bpdesk.data.reading import read_table
def cpu():
    return time.process_time() + sum(os.times()[2:4])
def once():
    start = cpu()
    read_table(sys.argv[1])
    return cpu() - start
print(min(once() for _ in range(7)))
"""
_CLOCKS = {
    "no clock": {},
    "one stamp": {"time": "%Y-%m-%d %H:%M:%S"},
    "compact stamp": {"time": "%Y%m%d:%H%M"},
    "date and time": {"date": "%d.%m.%Y", "time": "%H:%M:%S"},
    "year to minute": {"year": "%Y", "month": "%m", "day": "%d", "hour": "%H", "minute": "%M"},
}


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a folder that holds another version's bpdesk package")
    parser.add_argument("--rows", type=int, default=200_000)
    arguments = parser.parse_args(argv)
    values = np.random.default_rng(0).normal(50, 20, (arguments.rows, 10)).round(3)
    times = pd.date_range("2024-01-01", periods=arguments.rows, freq="min")
    with tempfile.TemporaryDirectory() as folder:
        for name, formats in _CLOCKS.items():
            clock = {heading: times.strftime(spelling) for heading, spelling in formats.items()}
            frame = pd.DataFrame(clock | {f"x{place}": each for place, each in enumerate(values.T)})
            frame.to_csv(Path(folder, f"{name}.csv"), index=False)
        pd.DataFrame(np.resize(values, (100, 1400))).add_prefix("x").to_csv(Path(folder, "wide.csv"), index=False)
        savemat(Path(folder, "workspace.mat"), {"P": values[:, 1:].T, "T": values[:, 0]})
        for path in sorted(Path(folder).iterdir()):
            ours, theirs = (_seconds(root, path) for root in (Path(__file__).parents[1], arguments.other))
            print(f"{path.name:20} {ours * 1000:7.0f} ms {theirs * 1000:7.0f} ms {ours / theirs:6.2f}")


def _seconds(root: Path, path: Path) -> float:
    command = [sys.executable, "-P", "-c", _TIMING, str(path)]
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(root)}))

"""Time opening large tables against pandas, in one run: python -m benchmarks reading [--scale 0.1]

The tables are simulated. Each reader runs `--repeats` times and the least time counts. “Longest pause” is the
longest that a second thread, standing in for the window, had to wait while bpdesk read.
`--against FOLDER` compares CPU times with another version of bpdesk instead, each in a process of its own.
"""

import argparse
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import duration, print_table
from bpdesk.data.reading import read_table
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import write_table


def numbers(rows, columns=20, decimals=4):
    values = np.random.default_rng(0).normal(50, 20, (columns, rows))
    values = values if decimals is None else values.round(decimals)
    return Table(tuple(Column(f"x{index}", "number", each) for index, each in enumerate(values)))


def plant_log(rows):
    """A time stamp, a supplier, and 18 measurements of which one in fifty is blank."""
    rng = np.random.default_rng(1)
    measured = numbers(rows, 18).columns
    for column in measured:
        column.values[rng.random(rows) < 0.02] = np.nan
    supplier = Column("supplier", "category", rng.integers(3, size=rows).astype(float), ("North", "South", "West"))
    return Table((Column("time", "date", 1.7e9 + 60.0 * np.arange(rows)), supplier, *measured))


def with_ids(rows):
    return Table((Column.of_texts("id", (f"S{row:07}" for row in range(rows))), *numbers(rows, 19).columns))


def with_shuffled_ids(rows):
    return with_ids(rows).take(np.random.default_rng(2).permutation(rows))


def with_decimal_commas(path):
    path.write_bytes(path.read_bytes().translate(bytes.maketrans(b",.", b";,")))


CASES = [
    ("CSV, 4 decimals", "a.csv", 1_000_000, numbers, None, {}),
    ("CSV, 17 digits", "a.csv", 1_000_000, lambda rows: numbers(rows, decimals=None), None, {}),
    ("CSV, decimal commas", "a.csv", 1_000_000, numbers, with_decimal_commas, {"sep": ";", "decimal": ","}),
    (
        "CSV, dates, text, blanks",
        "a.csv",
        1_000_000,
        plant_log,
        None,
        {"parse_dates": ["time"], "date_format": "ISO8601"},
    ),
    ("CSV, a text ID in each row", "a.csv", 1_000_000, with_ids, None, {}),
    ("CSV, the IDs shuffled", "a.csv", 1_000_000, with_shuffled_ids, None, {}),
    ("CSV, wide", "a.csv", 50_000, lambda rows: numbers(rows, 400), None, {}),
    ("CSV, short", "a.csv", 2_000, numbers, None, {}),
    ("xlsx", "a.xlsx", 100_000, numbers, None, {"engine": "openpyxl"}),
]


def longest_pause(work):
    worker = threading.Thread(target=work)
    longest, last = 0.0, time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.002)
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    return longest


def least_times(work, repeats):
    """On the clock, and of all threads' CPU."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter(), time.process_time()
        work()
        times.append(np.subtract((time.perf_counter(), time.process_time()), start))
    return np.min(times, axis=0)


def measure(label, path, table, change, pandas_options, repeats):
    write_table(table, path)
    if change:
        change(path)
    np.testing.assert_allclose(read_table(path).columns[-1].values, table.columns[-1].values, rtol=1e-15)
    peer = pd.read_csv if path.suffix == ".csv" else pd.read_excel
    ours, our_cpu = least_times(lambda: read_table(path), repeats)
    theirs, their_cpu = least_times(lambda: peer(path, **pandas_options), repeats)
    pause = longest_pause(lambda: read_table(path))
    return (
        label,
        f"{table.rows:,} × {len(table.columns)}",
        duration(our_cpu),
        duration(their_cpu),
        f"{our_cpu / their_cpu:.2f}",
        f"{ours / theirs:.2f}",
        duration(pause),
    )


TIMER = """
import sys, time
sys.path.insert(0, sys.argv[1])
from bpdesk.data.reading import read_table
times = []
for _ in range(1 + int(sys.argv[3])):
    start = time.process_time()
    read_table(sys.argv[2])
    times.append(time.process_time() - start)
print(min(times[1:]))
"""


def compare_versions(label, path, table, change, other, repeats):
    write_table(table, path)
    if change:
        change(path)
    times = [
        float(subprocess.check_output([sys.executable, "-I", "-c", TIMER, str(folder), str(path), str(repeats)]))
        for folder in (Path(__file__).parents[1], other) * 2
    ]
    ours, theirs = min(times[::2]), min(times[1::2])
    return label, f"{table.rows:,} × {len(table.columns)}", duration(ours), duration(theirs), f"{ours / theirs:.2f}"


def main(argv):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the rows to use")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="run the cases whose name holds this")
    parser.add_argument("--against", type=Path, help="a folder that holds another version of bpdesk")
    arguments = parser.parse_args(argv)
    sys.setswitchinterval(0.001)
    print(f"pandas {pd.__version__}, NumPy {np.__version__}\n")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for label, name, rows, make, change, options in CASES:
            if arguments.only in label:
                case = label, Path(folder, name), make(int(rows * arguments.scale)), change
                if arguments.against:
                    results.append(compare_versions(*case, arguments.against, arguments.repeats))
                else:
                    results.append(measure(*case, options, arguments.repeats))
    peer = ["pandas, CPU", "Ratio, CPU", "Ratio, clock", "Longest pause"]
    print_table(["File", "Cells", "bpdesk, CPU", *(["Other, CPU", "Ratio"] if arguments.against else peer)], results)

"""The ten blank rows of the octane spectra, whose answers are on the workbook's second sheet."""

from __future__ import annotations

from argparse import Namespace

import numpy as np

from benchmarks import SHARED_DATA, print_table
from benchmarks.accuracy.scoring import score
from bpdesk.core.settings import Settings
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table

WORKBOOK = SHARED_DATA / "wild" / "octane_target_second.xlsx"
TARGET = "辛烷值"


def spectra() -> tuple[Table, Roles]:
    table = read_table(WORKBOOK, ReadOptions(sheet="数据"))
    return table, Roles(dict.fromkeys(table.names[2:], "input") | {TARGET: "target"})


def report(options: Namespace) -> None:
    table, roles = spectra()
    blank = np.isnan(table[TARGET].values)
    answers = read_table(WORKBOOK, ReadOptions(sheet="真正的答案")).columns[-1].values
    test = table.take(np.flatnonzero(blank)).with_column(Column(TARGET, "number", answers))
    found = score(table.take(np.flatnonzero(~blank)), test, roles, Settings(effort=options.effort))
    print_table(
        ("Table", "Auto", "Partial least squares", "Ridge", "In interval", "Flagged"),
        [("octane", found["error"], 0.23, 0.28, *(f"{found[key]} of {test.rows}" for key in ("covered", "flagged")))],
    )

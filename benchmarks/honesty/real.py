"""Real records with their dates removed: train on an earlier stretch, and score the next."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed

from benchmarks import SHARED_DATA, print_table
from benchmarks.honesty.trial import scored, trained
from bpdesk.data.reading import read_table
from bpdesk.data.table import Table

_SENSORS = ("PT08.S1(CO)", "PT08.S2(NMHC)", "PT08.S3(NOx)", "PT08.S4(NO2)", "PT08.S5(O3)", "T", "RH", "AH")
_AIR, _WATER = "air_quality_semicolon_decimal_comma.csv", "water_supply_title_merged.xls"
RECORDS = (
    (_AIR, "NO2(GT)", _SENSORS),
    (_AIR, "CO(GT)", _SENSORS),
    (_WATER, "二号水厂日供水量", ("一号水厂供水量",)),
    (_WATER, "每日用水量（吨/日）", ("日最高温度", "日最低温度")),
)
# The training rows end at these shares of a record, and the next quarter as many are scored.
_ENDS = (0.25, 0.5, 0.8)
_NO_READING = -200


def report(effort: str) -> None:
    lines = Parallel(n_jobs=-1)(delayed(_line)(*record, end, effort) for record in RECORDS for end in _ENDS)
    print_table(("Target", "Rows", "Grade", "Stated", "Next rows", "Ratio", "In interval", "Warned of drift"), lines)


def _line(file: str, target: str, inputs: tuple[str, ...], end: float, effort: str) -> tuple[object, ...]:
    whole = read_table(SHARED_DATA / "wild" / file)
    columns = [replace(whole[name], source_column=None) for name in (*inputs, target)]
    complete = np.flatnonzero(np.all([np.isfinite(c.values) & (c.values != _NO_READING) for c in columns], axis=0))
    table = Table(tuple(columns))
    rows = int(end * len(complete))
    run = trained(table.take(complete[:rows]), target, effort)
    found = scored(run, table.take(complete[rows : rows + rows // 4]))
    warned = any(finding.code == "drift" for finding in run.verdict.findings)
    figures = f"{found.stated:.3g}", f"{found.true:.3g}", f"{found.stated / found.true:.2f}", f"{found.covered:.0%}"
    return target, rows, run.verdict.targets[0].grade, *figures, "yes" if warned else "no"

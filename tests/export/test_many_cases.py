"""Whatever is done to the rows of a workbook in LibreOffice, no prediction stands beside the wrong inputs."""

from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest

from benchmarks.exports.runners import FIRST_CASE_ROW, call, missing_program, sheet_of, type_into
from bpdesk.core.messages import phrase
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.table import cell_address
from bpdesk.data.variables import Variable
from bpdesk.export.context import ExportContext
from bpdesk.export.formats import export_model
from bpdesk.export.workbook import working
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part, stack_of
from bpdesk.model.predictor.transforms import identity_transform
from bpdesk.model.uncertainty.intervals import Band, Intervals

pytestmark = pytest.mark.skipif(bool(missing_program(".xlsx")), reason="soffice is not installed")

CASES = [(3, 1), (1, 2), (12, 3), (2, 4), (6, 5), (4, 6)]
MODULE = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
{}</script:module>"""
# After each edit of edits.bas: the first input of each row that has a prediction.
LEFT = {
    "sort": [12, 6, 4, 3, 2, 1],
    "sort_by_result": [1, 2, 3, 4, 6, 12],
    "sort_inputs_only": [12, 6, 4, 3, 2, 1],
    "sort_results_only": [3, 1, 12, 2, 6, 4],
    "sort_updating_references": [12, 6, 4, 3, 2, 1],
    "cut_inputs": [12, 2, 3, 1],
    "cut_cell": ["", 1, 3, 2, 6, 4],
    "cut_rows": [12, 2, 6, 4, 3, 1],
    "insert_row": [3, 1, 3, 12, 2, 6, 4],
    "insert_cells": [3, 1, 12, 2, 6, 4],
    "delete_rows": [3, 2, 6, 4],
    "delete_first": [1, 12, 2, 6, 4],
    "delete_cells": [3, 12, 2, 6, 4],
    "delete_title": [3, 1, 12, 2, 6, 4],
    "insert_column": [3, 1, 12, 2, 6, 4],
    "delete_working": [3, 1, 12, 2, 6, 4],
    "fill_down": [3, 1, 12, 2, 6, 4],
    "fill_down_both": [3, 1, 12, 2, 6, 4, 1, 12],
}


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """The folder with a copy of the workbook of y = 10 a + b ± 2 after each edit."""
    folder = tmp_path_factory.mktemp("edited")
    inputs = tuple(Variable(name, "number", 0.0, 9.0, 5.0) for name in "ab")
    encoding = Encoding(tuple(Feature(source, 5.0, 0.0, 1.0) for source in range(2)))
    part = Part(encoding, stack_of([np.array([[10.0], [1.0], [0.0]])], ("linear",)), identity_transform(1), (1.0,))
    intervals = Intervals((Band(np.zeros(1), np.full(1, 2.0), 0.0, 0.0, 1.0),))
    model = Model(inputs, (Variable("y", "number", 0.0, 200.0, 50.0),), (part,), intervals=intervals)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(working, "_MOST_CASES", 10)
        export_model(
            ExportContext(model, name="m", verdict=(phrase("Verdict"),), verdict_code=""), folder / "cases.xlsx"
        )
    typed = {cell_address(r, c): cell for r, case in enumerate(CASES, FIRST_CASE_ROW) for c, cell in enumerate(case)}
    type_into(folder / "cases.xlsx", {2: typed})
    office = ("soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless")
    call(*office, "--terminate_after_init", folder=folder)
    macro = Path(__file__).with_name("edits.bas").read_text(encoding="utf-8")
    (folder / "profile/user/basic/Standard/Module1.xba").write_text(MODULE.format(escape(macro)), encoding="utf-8")
    call(*office, f'macro:///Standard.Module1.Main("{folder}")', folder=folder)
    return folder


@pytest.mark.parametrize("edit", LEFT)
def test_every_answer_is_that_of_its_own_row(edit, edited):
    rows = sheet_of(edited / f"{edit}.xlsx", 2)
    rows = [[row[0], *row[2:]] for row in rows] if edit == "insert_column" else rows
    heading = rows.index(["a", "b", "y", "Warning", "y low", "y high", "Reasons"])
    left = []
    for a, b, y, warning, low, high, why in rows[heading + 1 :]:
        if y == "":
            assert (warning, low, high, why) == ("Fill down “Working”" if a else "", "", "", "")
            continue
        left.append(a)
        assert (low + 2, y, high - 2) == (10 * (a or 5) + b,) * 3
        assert (warning, why) == {12: ("Out of range", "“a” is outside 0 to 9"), "": ("Filled in", "")}.get(a, ("", ""))
    assert left == LEFT[edit]


def test_a_value_that_is_cut_in_the_calculator_counts_where_it_lands(edited):
    assert sheet_of(edited / "calculator.xlsx", 1)[8][8] == 10 * 0.25 + 5

"""The quick ways of preparing rows, against the plain ones."""

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import fit_encoding
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, same_rows
from bpdesk.data.table import Column
from bpdesk.engine.defaults import scaling_of
from bpdesk.model.problem import build_problem


@pytest.mark.parametrize(("rows", "levels"), [(0, 2), (1, 2), (50, 3), (50, 1000), (20_000, 30)])
def test_same_rows_are_numbered_as_they_first_appear(rows, levels):
    cells = np.random.default_rng(0).integers(levels, size=(rows, 3))
    columns = [Column("x", "number", np.where(values == 1, np.nan, values)) for values in cells.T]
    chosen, seen = np.arange(rows)[::-1], {}
    expected = [seen.setdefault(tuple(row), len(seen)) for row in cells[chosen].tolist()]
    assert same_rows(columns, chosen).tolist() == expected


def test_the_encoding_follows_the_problems_own_rows_and_scaling(make_table):
    table = make_table(a=np.append(5000, np.arange(59.0)), b=["p", "q", "r"] * 20, y=np.arange(60))
    built = build_problem(table, Roles({"a": "input", "b": "input", "y": "target"}), Settings(algorithm="lm"))
    other_rows = replace(built, split=np.repeat([Split.TEST, Split.TRAINING], 30))
    other_scaling = replace(built, settings=built.settings.changed(scaling="zscore"))
    for problem in (built, other_rows, other_scaling):
        expected = fit_encoding(problem.raw, problem.rows(Split.TRAINING), problem.inputs, scaling_of(problem.settings))
        assert problem.plain_encoding() == expected
    assert other_rows.plain_encoding() != built.plain_encoding() != other_scaling.plain_encoding()

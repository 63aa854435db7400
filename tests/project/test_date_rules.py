"""In format 1 a date in a rule counted in seconds. Now it counts in days."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.project.file import load_project

KEPT = Path(__file__).with_name("format_1") / "regression.bpdesk"


def with_date(path, **demands):
    """The kept project, with its input “support” read as seconds since 1970, and these demands."""

    def dated(record):
        return (
            record | {"kind": "date"} if (record.get("name"), record.get("kind")) == ("support", "number") else record
        )

    with zipfile.ZipFile(KEPT) as kept, zipfile.ZipFile(path, "w") as edited:
        index = json.loads(kept.read("project.json"), object_hook=dated)
        index["project"]["demands"] |= {"goals": [], "freedoms": [], "rules": [], "mixtures": [], **demands}
        for name in kept.namelist():
            edited.writestr(name, json.dumps(index) if name == "project.json" else kept.read(name))
    return load_project(path)


def at_most(name, high):
    return {"goals": [{"name": name, "aim": "none", "value": None, "low": None, "high": high, "weight": 1.0}]}


@pytest.mark.parametrize(
    ("demands", "holds"),
    [
        ({"rules": ["support <= 25"]}, lambda seconds, _: seconds <= 25),
        ({"rules": ["support <= 0.7 * demands"]}, lambda seconds, other: seconds <= 0.7 * other),
        (at_most("2*support + demands", 85), lambda seconds, other: 2 * seconds + other <= 85),
        (at_most("support", 25), lambda seconds, _: seconds <= 25),
    ],
)
def test_a_rule_on_a_date_admits_the_same_rows(tmp_path, demands, holds):
    project = with_date(tmp_path / "dated.bpdesk", **demands)
    context = AnalysisContext(project.run)
    assert context.inputs[0].kind == "date"
    expected = holds(*context.sample[:, :2].T)
    assert expected.any() and not expected.all()
    region = OptimizationProblem(context, project.constraints).region
    np.testing.assert_array_equal(region.admits(context.sample, measured=False), expected)

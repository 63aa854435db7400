"""Far below a positive input is outside, however small a share of its range that is. All tables are simulated."""

import numpy as np
import pytest

from benchmarks.exports.agreement import described_checks
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.profiles import profile
from bpdesk.analysis.recipes.ranges import snapped
from bpdesk.charts.profiles import profile_figure
from bpdesk.export.context import export_context


@pytest.fixture
def run(make_table, train):
    random = np.random.default_rng(0)
    inputs = {
        "rate": np.tile([0.1, 1, 10, 100, 1000], 12),
        "age": random.permutation(np.tile([3, 7, 28, 56, 90], 12)),
        "dose": random.permutation(np.tile([0, 1, 2, 5, 20], 12)),
        "air": np.append(0.2, random.uniform(0.2, 30, 59)),
        "load": random.lognormal(3, 0.4, 60),
    }
    return train(make_table(**inputs, y=random.normal(size=60)), "y", hidden=1, max_epochs=2, test=0, validation=0)


def test_the_app_and_the_exports_flag_the_same_low_values(run):
    inputs = run.model.inputs
    outside = {"rate": [0.001, 0, -20], "age": [0, -3], "dose": [-0.1]}
    inside = {"rate": [0.1, 0.095, 1005, np.nan], "age": [3, 2.95], "dose": [0], "air": [0, -0.05]}
    context = export_context(run, "")
    for values, expected in ((outside, True), (inside, False)):
        for index, variable in enumerate(inputs):
            for value in values.get(variable.name, ()):
                case = np.array([[each.typical for each in inputs]])
                case[0, index] = value
                by_app = [str(reason) for reason, _ in run.model.assess(case).reasons()]
                for reasons in (by_app, described_checks(context, case)[0][0]):
                    assert any(f"“{variable.name}” is outside" in each for each in reasons) == expected, value


def test_the_profiler_gives_each_decade_the_same_room(run):
    context = AnalysisContext(run)
    curves = profile(context, context.typical, [0, 3])
    assert np.histogram(curves.traces[0].values, [0.09, 0.99, 9.9, 99])[0].min() >= 10
    assert [panel.x.log for panel in profile_figure(context, curves, [0]).panels] == [True, False]
    assert snapped(context, 0, 0.23456) == pytest.approx(0.235)
    at_zero = profile(context, context.with_values(context.typical, {0: 0.0}), [0])
    assert not profile_figure(context, at_zero, [0]).panels[0].x.log

"""What a direction or simplifying costs a target on a log scale is said in factors."""

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.export.context import simplified_context
from bpdesk.model.priors import declared


def test_costs_are_factors_and_a_direction_is_tested_among_the_small_values_too(make_table, train):
    random = np.random.default_rng(0)
    a, b = random.uniform(size=(2, 80))
    table = make_table(a=a, b=b, y=np.exp(14 * a - 3 * b + random.normal(0, 0.2, 80) - 35))
    roles = declared(table, Roles({"a": "input", "b": "input", "y": "target"}), Settings(), rising=["b"])
    run = train(table, roles=roles, algorithm="auto", effort="quick", workers=1, target_scale="log")
    found = {finding.code: str(finding) for finding in run.verdict.findings}
    factor = run.verdict.targets[0].expected_factor
    assert f"a factor of {factor:g} with it, a factor of 1.2" in found["directions"] and "contradicted" in found
    [cost] = simplified_context(run, "test").cost
    assert "factor" in str(cost) and "RMSE" not in str(cost)
    assert 2 < cost.arguments["full"] < 3  # Without b the logarithm errs by 3 / √12, a factor of 2.4.

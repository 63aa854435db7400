"""Sums of inputs that the data keep constant."""

import numpy as np
import pytest

from bpdesk.data.variables import Variable
from bpdesk.model.uncertainty.sums import find_relations


@pytest.mark.parametrize(
    ("slips", "is_mixture"), [([5, -3], True), ([300], True), ([5, -3, 4, 2, -6, 3, -2, 5, 4, -4], False)]
)
def test_a_few_rows_that_do_not_add_up_leave_a_mixture_one(slips, is_mixture):
    random = np.random.default_rng(0)
    raw = np.column_stack([100 * random.dirichlet([6, 3, 4, 2], 60), random.uniform(100, 200, 60)]).round(1)
    raw[: len(slips), 0] += slips
    relations = find_relations(raw, [Variable(name, "number", 0, 0, 0) for name in "abcdt"])
    mixtures = [each for each in relations if each.is_mixture]
    assert [each.rule("abcdt") for each in mixtures] == ["a + b + c + d = 100"] * is_mixture
    assert all(np.flatnonzero(each.excess(raw) > 1).tolist() == list(range(len(slips))) for each in mixtures)

from itertools import combinations

import numpy as np
import pytest

from bpdesk.maps.grades import Breaks, grades_of


@pytest.mark.parametrize("seed", range(3))
def test_natural_breaks_are_the_best_of_all(seed):
    values = np.sort(np.random.default_rng(seed).beta(0.4, 2, 16))
    best = min(combinations(range(1, 16), 4), key=lambda cuts: sum(len(p) * p.var() for p in np.split(values, cuts)))
    assert np.searchsorted(values, Breaks().limits_for(values, np.ones(16))).tolist() == list(best)


@pytest.mark.parametrize("method", ["natural", "quantiles"])
@pytest.mark.parametrize("values", [[0.2] * 10, [0.0] * 9 + [1.0]])
def test_a_flat_map_has_the_lowest_grade(method, values):
    values = np.array(values)
    assert not grades_of(values, Breaks(method).limits_for(values, np.ones(10)))[:9].any()

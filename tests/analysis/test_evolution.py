import numpy as np
import pytest
from scipy.optimize import rosen

from bpdesk.analysis.recipes.evolution import evolve


def evolved(function, start, box, generations, tolerance=0.0):
    """Per population, every member that was scored."""
    tried = [[] for _ in start]

    def objective(members, populations):
        for population, own in zip(populations, members, strict=True):
            tried[population].extend(own)
        return function(np.moveaxis(members, -1, 0))

    evolve(objective, start, np.array(box, float), generations, tolerance, np.random.default_rng(0))
    return [np.array(each) for each in tried]


def test_it_reaches_the_end_of_rosenbrocks_valley():
    start = np.random.default_rng(1).uniform(-2, 2, (1, 40, 3))
    [tried] = evolved(rosen, start, [[-2] * 3, [2] * 3], 200)
    assert tried[rosen(tried.T).argmin()] == pytest.approx([1, 1, 1], abs=1e-3)


def test_no_member_leaves_the_box_though_the_optimum_does():
    start = np.random.default_rng(1).uniform(-1, 2, (2, 20, 2))
    for tried in evolved(lambda x: x[0] - x[1], start, [[0, 0], [1, 1]], 60):
        assert tried.min() >= 0 and tried.max() <= 1
        assert tried[-1] == pytest.approx([0, 1], abs=0.02)


def test_populations_keep_to_their_own_valleys_and_stop_in_their_own_time():
    def valleys(x):
        return np.where(x[0] < 0, 1e-4 * (x[0] + 5) ** 2, (x[0] - 5) ** 2 - 1)

    start = np.random.default_rng(1).uniform(-1, 1, (2, 20, 1)) + np.array([-5, 5])[:, None, None]
    shallow, deep = evolved(valleys, start, [[-10], [10]], 100, 1e-8)
    assert [shallow[-1, 0], deep[-1, 0]] == pytest.approx([-5, 5], abs=0.05)
    assert len(shallow) < len(deep) < 100 * 20

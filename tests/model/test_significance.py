import numpy as np
import pytest
from scipy import stats

from bpdesk.model.validation.rounds import matter_within_rounds
from bpdesk.model.validation.significance import LEVEL, beats, beyond_chance, critical_t, standard_error


@pytest.mark.parametrize("level", [LEVEL, LEVEL / 3])
@pytest.mark.parametrize("freedom", [1, 2, 4, 9, 29, 1000])
def test_the_critical_value_is_students_or_a_little_more_cautious(freedom, level):
    chance = stats.t.sf(critical_t(freedom, level), freedom)
    assert (0.95 if freedom >= 4 else 0.5) * level < chance < 1.01 * level


@pytest.mark.parametrize("cases", [5, 40])
def test_equal_methods_differ_as_seldom_as_the_level_says(cases):
    gains = np.random.default_rng(0).normal(size=(4000, cases))
    assert np.mean([beyond_chance(each) for each in gains]) == pytest.approx(LEVEL, abs=0.007)


def test_copies_of_a_case_are_no_more_evidence():
    gains = np.random.default_rng(0).normal(0.3, 1, 12)
    copies, units = gains.repeat(50), np.arange(12).repeat(50)
    assert standard_error(copies, units) == pytest.approx(stats.sem(gains))
    assert beyond_chance(copies) and not beyond_chance(copies, units)


def test_one_case_proves_nothing_and_a_trifling_gain_does_not_count():
    assert not beyond_chance(np.array([5.0]))
    squares = np.random.default_rng(0).chisquare(1, 5000)
    assert beats(0.9 * squares, squares) and not beats(0.99 * squares, squares)


@pytest.mark.parametrize(("spread", "matter"), [(1, False), (30, True)])
def test_inputs_matter_if_the_runs_of_a_round_differ_by_more_than_replicates(spread, matter):
    """Six runs twice, 1 either side of their means. F is 2 x 0.35 x spread² / 2, and must pass 5.99."""
    units = np.repeat(np.arange(6), 2)
    answers = np.append(spread * units / 10**0.5 + np.tile([-1, 1], 6), 100)[:, None]
    rounds = np.append(np.zeros(12, int), 1)
    assert matter_within_rounds([100.0 * rounds[:, None]], answers, rounds, np.append(units, 6)) == matter

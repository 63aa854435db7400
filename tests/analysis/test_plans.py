from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from bpdesk.analysis.plans.classical import orthogonal_array
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.plan import make_plan
from bpdesk.core.errors import BpdeskError


def plan_of(*factors, **options):
    table = make_plan([Factor.parse(text) for text in factors], **options).table
    return np.column_stack([column.values for column in table.columns])


def ranges(count, ends="0:10"):
    return [f"{name}={ends}" for name in "abcdefghijklmnop"[:count]]


def test_a_plan_fills_the_region_better_than_chance_and_repeats_a_few():
    runs = plan_of(*ranges(4, "0:1"), runs=23)
    distinct = np.unique(runs, axis=0)
    assert (len(runs), len(distinct)) == (23, 20)
    random = np.random.default_rng(0)
    probes, chance = random.uniform(size=(2000, 4)), random.uniform(size=(50, 20, 4))
    assert pdist(distinct).min() > np.quantile([pdist(each).min() for each in chance], 0.9)
    assert cdist(probes, distinct).min(axis=1).mean() < np.mean([cdist(probes, c).min(axis=1).mean() for c in chance])
    assert all(np.histogram(values, 5, (0, 1))[0].min() >= 3 for values in distinct.T)
    assert np.array_equal(runs, plan_of(*ranges(4, "0:1"), runs=23))
    assert not np.array_equal(runs, plan_of(*ranges(4, "0:1"), runs=23, seed=1))


def test_every_run_keeps_the_mixture_the_rules_the_steps_and_the_levels():
    factors = "a=0:100:5", "b=0:100", "c=0:10", "sieve=4,8,25", "t=5:35:10", "kind=甲，乙，丙"
    rules = ["a + b + c = 100", "b * c <= 300", "if(kind = '甲', c, 0) <= 4", "y >= 3"]
    plan = make_plan(list(map(Factor.parse, factors)), ["y"], rules, runs=26)
    a, b, c, sieve, t, kind, y = (column.values for column in plan.table.columns)
    assert a + b + c == pytest.approx(100) and (b * c <= 300).all() and (c[kind == 0] <= 4).all() and not (a % 5).any()
    assert (set(sieve), set(t)) == ({4, 8, 25}, {5, 15, 25, 35}) and np.isnan(y).all()
    assert min(Counter(kind).values()) >= 7 and plan.constraints.mixtures == (("a", "b", "c"),)


def test_the_proposed_size_grows_with_what_can_vary():
    sizes = [len(plan_of(*ranges(count))) for count in (2, 5, 10)]
    assert sizes == [9, 14, 25] and len(plan_of(*ranges(5), rules=["a + b + c + d + e = 20"])) == 12
    assert Counter(map(tuple, plan_of("a=x,y", "b=1,2", runs=8))) == dict.fromkeys([(0, 1), (0, 2), (1, 1), (1, 2)], 2)


@pytest.mark.parametrize(
    ("name", "two", "shape"),
    [
        ("L9", 0, (9, 4)),
        ("L16", 0, (16, 5)),
        ("L16", 1, (16, 15)),
        ("L18", 0, (18, 8)),
        ("L25", 0, (25, 6)),
        ("L27", 0, (27, 13)),
    ],
)
def test_the_arrays_are_orthogonal(name, two, shape):
    array = orthogonal_array(name, two)
    assert array.shape == shape
    for first, second in combinations(array.T, 2):
        counts = Counter(zip(first, second, strict=True))
        assert len(counts) == len(set(first)) * len(set(second)) > 1 and len(set(counts.values())) == 1


def test_factors_find_their_columns():
    runs = plan_of("a=10:20", "b=x,y", "c=1,2,5", kind="L18")
    assert [sorted(Counter(values).items()) for values in runs.T] == [
        [(10, 6), (15, 6), (20, 6)],
        [(0, 9), (1, 9)],
        [(1, 6), (2, 6), (5, 6)],
    ]
    assert len(np.unique(plan_of(*ranges(3), kind="L27"), axis=0)) == 27
    assert len(np.unique(plan_of("a=1,2", "b=1,2", "c=1,2", "d=1,2", kind="L16"), axis=0)) == 16


@pytest.mark.parametrize(
    ("kind", "count", "size"),
    [
        ("full-factorial", 3, 27),
        *[("central-composite", count, size + 3) for count, size in ((2, 8), (3, 14), (5, 26), (8, 80))],
        *[("box-behnken", count, size + 3) for count, size in ((3, 12), (5, 40), (6, 48), (7, 56))],
    ],
)
def test_response_surface_plans_have_their_textbook_sizes_and_fit_a_quadratic(kind, count, size):
    coded = plan_of(*ranges(count), kind=kind) / 5 - 1
    terms = [np.ones(size), *coded.T, *coded.T**2, *(a * b for a, b in combinations(coded.T, 2))]
    assert set(coded.flat) == {-1, 0, 1} and np.linalg.matrix_rank(terms) == len(terms)


@pytest.mark.parametrize(
    ("factors", "options", "words"),
    [
        (["a=5:1"], {}, "larger maximum"),
        (["a=nan:1"], {}, "not a valid factor"),
        (["a=0:1:3"], {}, "step"),
        (["a=1,1.0"], {}, "all different"),
        (["a=0:1", "A=0:2"], {}, "a name of its own"),
        (ranges(2), {"rules": ["a + b = 30"]}, "conflict"),
        (ranges(2), {"rules": ["a + b = 20"]}, "only one combination"),
        (["water=1:2", "cement=2:4"], {"rules": ["watr = 0.5 * cement"]}, "watr"),
        (ranges(3), {"rules": ["a + b + c = 10"], "kind": "L9"}, "would violate"),
        (ranges(5), {"kind": "L9"}, "allows at most 4"),
        (["a=1,2,3,4"], {"kind": "L9"}, "allows at most 3"),
        (ranges(3), {"kind": "L9", "runs": 5}, "at least 9"),
        (ranges(2), {"kind": "box-behnken"}, "3 to 7"),
        (ranges(16), {"kind": "full-factorial"}, "at most 1000"),
        (ranges(2), {"runs": 0}, "at least 2"),
    ],
)
def test_what_cannot_be_planned_is_refused_by_its_cause(factors, options, words):
    with pytest.raises(BpdeskError, match=words):
        plan_of(*factors, **options)


def test_a_full_factorial_leaves_out_what_a_rule_forbids():
    assert len(plan_of(*ranges(2), kind="full-factorial", rules=["a + b <= 10"])) == 6

import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint, minimize

from bpdesk.analysis.constraints import Constraints, Goal, InputRange
from bpdesk.analysis.recipes.polytope import Polytope
from bpdesk.analysis.recipes.rules import RuleReader
from bpdesk.core.errors import BpdeskError

INF = math.inf


def read(text, names=("a", "b", "ab")):
    return [(*bound.weights.tolist(), bound.low, bound.high) for bound in RuleReader(names).bounds(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b + ab = 100", [(1, 1, 1, 100, 100)]),
        ("A<=0.5*b", [(1, -0.5, 0, -INF, 0)]),
        ("2a + 3 (b - 1) >= 1e2", [(2, 3, 0, 103, INF)]),
        ("-(a - b)/4 + 1 == ab*2", [(-0.25, 0.25, -2, -1, -1)]),
        ("1 ≤ a × 2 ≤ 5", [(-2, 0, 0, -INF, -1), (2, 0, 0, -INF, 5)]),
        ("ａ＋ｂ＝１００", [(1, 1, 0, 100, 100)]),
    ],
)
def test_rules_as_people_type_them(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("name", ["Size <2mm", "R&D", "=1+1", 'a"b*/', "温度(℃)", "w/c", "2theta", "a - b"])
def test_any_column_name_can_stand_in_a_rule(name):
    assert read(f"2 * {name} + a <= 3", (name, "a", "b")) == [(2, 1, 0, -INF, 3)]


def test_a_name_that_looks_like_a_number_needs_quotes():
    assert read('"900" <= 900', ("900",)) == [(1, -INF, 900)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a * b <= 1", "not_linear"),
        ("a / b <= 1", "not_linear"),
        ("a + b", "no_comparison"),
        ("a + c = 1", "unknown_name"),
        ("print(a) = 1", "unknown_name"),
        ("a - a = 1", "no_column"),
        ("a <= 1 000", "bad_rule"),
        ("a / 0 = 1", "bad_rule"),
        ("a <= 1e999", "bad_rule"),
        ("(a = 1", "bad_rule"),
        ("a <=", "bad_rule"),
        ("(" * 2000 + "a", "bad_rule"),
    ],
    ids=range(12),
)
def test_a_bad_rule_says_why(text, code):
    with pytest.raises(BpdeskError) as raised:
        read(text)
    assert raised.value.message.code == code


@given(st.text('ab +-*/()<>=.0159e"', max_size=14))
def test_any_text_is_finite_bounds_or_a_refusal(text):
    with suppress(BpdeskError):
        assert np.isfinite([bound[:3] for bound in read(text)]).all()


@pytest.mark.parametrize("rules", [1, 3])
def test_projection_agrees_with_a_quadratic_programme(rules):
    random = np.random.default_rng(rules)
    weights = random.normal(size=(rules, 6))
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    middle = weights @ np.full(6, 0.5)
    polytope = Polytope(weights, middle - 0.1 * np.arange(rules), middle)
    points = random.uniform(-0.2, 1.2, (12, 6))
    projected = polytope.project(points, np.zeros_like(points), np.ones_like(points))
    assert not polytope.excess(projected).any()
    for point, ours in zip(points, projected, strict=True):
        constraints = [LinearConstraint(*rule) for rule in zip(weights, polytope.low, polytope.high, strict=True)]
        best = minimize(lambda x, p=point: (x - p) @ (x - p), point, bounds=[(0, 1)] * 6, constraints=constraints)
        assert (ours - point) @ (ours - point) == pytest.approx(best.fun, abs=1e-5 if rules == 1 else 0.03)


def test_constraints_follow_a_renamed_column_both_ways():
    old = Constraints((Goal("2a + ab", "minimize"),), (InputRange("a", 1),), ("a + ab <= 3",), (("a", "ab"),))
    renamed = old.renamed("a", "water").renamed("water", "H2O")
    new = renamed.in_terms_of(["H2O", "ab"])
    assert (new.goals[0].name, new.input_ranges[0].name) == ("2H2O + ab", "H2O")
    assert (new.rules, new.mixtures) == (("H2O + ab <= 3",), (("H2O", "ab"),))
    assert new.in_terms_of(["a", "ab"]) == renamed

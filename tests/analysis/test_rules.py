import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint, minimize

from bpdesk.analysis.constraints import Constraints, Goal, InputRange
from bpdesk.analysis.recipes.editing import names_by_formula, with_definition, with_rules, without
from bpdesk.analysis.recipes.polytope import Polytope
from bpdesk.analysis.recipes.rules import RuleBook
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.linear import linear_form, linear_ratio
from bpdesk.data.formulas.tree import as_text
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.table import Column


def book(*lines, names=("a", "b", "ab")):
    return RuleBook(Vocabulary((*names, "kind"), {"kind": ("a", "C30/37")}), lines)


def read(text, names=("a", "b", "ab")):
    """Each comparison as its weights, its constant and its sign, with all on the left."""
    places = {name: place for place, name in enumerate(names)}
    return [(*linear_form(each.gap, places).tolist(), each.sign) for each in book(text, names=names).rules[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a + b + ab = 100", [(1, 1, 1, -100, "=")]),
        ("A<=0.5*b", [(1, -0.5, 0, 0, "<=")]),
        ("2a + 3 (b - 1) >= 1e2", [(2, 3, 0, -103, ">=")]),
        ("-(a - b)/4 + 1 == ab*2", [(-0.25, 0.25, -2, 1, "=")]),
        ("1 ≤ a × 2 ≤ 5", [(-2, 0, 0, 1, "<="), (2, 0, 0, -5, "<=")]),
        ("ａ＋ｂ＝１００", [(1, 1, 0, -100, "=")]),
        ("a = sqrt(4) * b", [(1, -2, 0, 0, "=")]),
        (" + ".join(["2 * a"] * 200) + " < 1", [(400, 0, 0, -1, "<")]),
    ],
)
def test_rules_as_people_type_them(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("name", ["Size <2mm", "R&D", "=1+1", 'a"b*/', "温度(℃)", "w/c", "2theta", "a - b"])
def test_any_column_name_can_stand_in_a_rule(name):
    assert read(f"2 * {name} + a <= 3", (name, "a", "b")) == [(2, 1, 0, -3, "<=")]
    assert read(f"{name} = 2 * a", (name, "a", "b")) == [(1, -2, 0, 0, "=")]


def test_a_name_that_looks_like_a_number_needs_quotes():
    assert read('"900" <= 900', ("900",)) == [(1, -900, "<=")]


@pytest.mark.parametrize(
    ("lines", "code", "place"),
    [
        (["a + b"], "no_comparison", "a + b"),
        (["a + c = 1"], "unknown_name", "c"),
        (["c + d = a"], "unknown_name", "c"),
        (["a / c = b"], "unknown_name", "c"),
        (["print(a) = 1"], "unknown_name", "print"),
        (["a <= 1 / 0"], "bad_number", "a <= 1 / 0"),
        (["1 = 1"], "no_column", "1 = 1"),
        (["a <= 1 000"], "sign_expected", "0"),
        (["(" * 2000 + "a"], "formula_too_deep", "("),
        (["cost <= 3", "cost = 2 * a + bb"], "unknown_name", "bb"),
        (["cost = a + cost"], "name_in_circle", "cost"),
        (["x = y + a", "y = 2 * x"], "name_in_circle", "x"),
        (["cost = a", "cost = 2 * a"], "name_twice", "cost = 2 * a"),
        (["late = a > 28", "cost = if(late, a, b)"], "rule_as_value", "late"),
        (["wet = a > b", "wet + a <= 3"], "rule_as_value", "wet"),
        (["x0 = a", *(f"x{n + 1} = x{n} * x{n}" for n in range(40))], "formula_too_large", "x14 * x14"),
    ],
    ids=range(16),
)
def test_a_bad_line_says_why_and_where(lines, code, place):
    [fault] = book(*lines).faults.values()
    assert (fault.cause.code, fault.text[fault.start : fault.end]) == (code, place)


@pytest.mark.parametrize(
    ("lines", "values", "rules"),
    [
        (["a = 2 * b", "A = 3", "kind = c30/37"], {}, 3),
        (["cost = 2 * a", "cost = 5", "cost == b"], {"cost": "2 * a"}, 2),
        (["cost / mass = 2", "cost = price * mass", "mass = a + b", "price = 3"],
         {"cost": "3 * (a + b)", "mass": "a + b", "price": "3"}, 1),
        (["w/c = a / b <= 0.5", "band: 1 <= a + b <= 2", "wet = a >= b"], {"w/c": "a / b", "band": "a + b"}, 3),
        (["cost (EUR/m3) = a", "成本＝２b", '"2 in 1" = a + b'],
         {"cost (EUR/m3)": "a", "成本": "2 * b", "2 in 1": "a + b"}, 0),
        (["y = good >= least", "least = 0.9", "max(a, b) = 1", "if(kind = 'a', a, b) = 1"], {"least": "0.9"}, 3),
    ],
)  # fmt: skip
def test_a_new_name_is_told_from_an_equality(lines, values, rules):
    read = book(*lines, names=("a", "b", "y = good"))
    assert not read.faults and len(read.rules) == rules
    assert {name: as_text(tree) for name, tree in read.values.items()} == values


@given(st.lists(st.text('abx +-*/()<>=:.019"', max_size=12), max_size=3))
def test_any_lines_are_read_or_refused_and_can_be_renamed(lines):
    read = book(*lines)
    assert all(0 <= fault.start <= fault.end <= len(lines[number]) for number, fault in read.faults.items())
    assert len(Constraints(rules=tuple(lines)).renamed("a", "c").in_terms_of(["c", "b"]).rules) == len(lines)


@pytest.mark.parametrize(
    "text", ["a / b - 0.5", "100 * a / (a + b) + 2", "a / b + ab / b", "2 / -b * a", "(a / b) / 4"]
)
def test_a_ratio_is_recognised(text):
    tree, places = book().formula(text), {"a": 0, "b": 1, "ab": 2}
    rows = np.append(np.random.default_rng(0).normal(size=(3, 9)), np.ones((1, 9)), axis=0)
    above, below = linear_ratio(tree, places)
    expected = evaluate(tree, lambda name: Column(name, "number", rows[places[name]]))
    assert above @ rows / (below @ rows) == pytest.approx(expected) and linear_form(tree, places) is None


@pytest.mark.parametrize("text", ["a * b", "a / b + ab", "a / b - b / a", "1 / (1 / a)", "a^2", "a / 0", "(a > 1) + b"])
def test_other_formulas_are_no_ratio(text):
    assert linear_ratio(book().formula(text), {"a": 0, "b": 1, "ab": 2}) is None


def test_names_are_edited_renamed_and_deleted():
    columns = Vocabulary(["a", "b"])
    rules = ("p = 2", "q = 2", "cost = p * a", "Cost + q <= 5")
    start = Constraints((Goal("cost", "minimize"),), rules=rules)
    edited, name = with_definition(start, "cost = p * b", columns)
    assert (name, edited.rules[2:]) == ("cost", ("cost = p * b", rules[3]))
    earlier = names_by_formula(rules, columns)
    renamed = with_rules(start, [*rules[:2], "price = p * a", rules[3]], columns, earlier)
    assert (renamed.goals[0].name, renamed.rules[3]) == ("price", "price + q <= 5")
    assert with_rules(start, [rules[0], *rules[2:]], columns, earlier).rules[2] == rules[3]
    assert without(start, "COST", columns) == Constraints(rules=(*rules[:2], rules[3]))


def test_a_renamed_column_leaves_levels_functions_and_longer_names_alone():
    rules = ("log cost = LOG + log(b)", "kind = 'log'", '"log" <= log cost')
    renamed = Constraints(rules=rules).renamed("log", "900").in_terms_of(["900", "b", "kind"])
    assert renamed.rules == ('log cost = "900" + log(b)', "kind = 'log'", '"900" <= log cost')
    freed, _ = with_definition(renamed, "log = 2 * b", Vocabulary(["900", "b", "kind"]))
    assert freed.in_terms_of(["900", "b", "kind"]).rules[-1] == "log = 2 * b"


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

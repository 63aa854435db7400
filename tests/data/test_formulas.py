"""The formula language, checked against Python's own arithmetic and against sampling."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpdesk.core.errors import BpdeskError
from bpdesk.data import edits
from bpdesk.data.formulas.columns import formula_column, recomputed, with_formula, without_formula
from bpdesk.data.formulas.direction import direction
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.parser import FormulaError, parse, shown, tree_of
from bpdesk.data.formulas.tree import Chain, Constant, Function, Level, Name, as_text, stored
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column

NAMES = ["Size <2mm", "R&D", "=1+1", 'a"b*/', "温度(℃)", "w/c", "2theta", "a - b", "-x", "log(k)", "max", "é\n（m²）"]
AB = Vocabulary("ab")


def trees(leaves):
    def grow(inner):
        signs = st.sampled_from([("+",), ("-", "+"), ("*",), ("/",), ("/", "*"), ("<",), (">=",), ("<=", "!=")])
        sizes = dict.fromkeys(["negative", "abs", "exp", "log", "sqrt"], 1) | {"power": 2, "min": 2, "max": 3, "if": 3}
        chains = signs.flatmap(lambda s: st.builds(Chain, st.just(s), st.tuples(*[inner] * (len(s) + 1))))
        calls = st.sampled_from(list(sizes)).flatmap(
            lambda f: st.builds(Function, st.just(f), st.tuples(*[inner] * sizes[f]))
        )
        return chains | calls

    return st.recursive(leaves | st.sampled_from([0.0, 0.5, 2.0, 3.0]).map(Constant), grow, max_leaves=8)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - b - 1", 3 - 2 - 1),
        ("a / b / 4 * 3", 3 / 2 / 4 * 3),
        ("-a^2 + b**-1 + b^a^2", -9 + 0.5 + 512),
        ("2a + 3 (B - 1) + 2 sqrt(a)", 9 + 2 * math.sqrt(3)),
        ("a² + b⁻¹ + 10²", 109.5),
        ("ＭＡＸ（ａ，ｂ，１）×２÷ｂ", 3),
        ("ln(a) + lg(100 b) + exp(-abs(b - a))", math.log(3) + math.log10(200) + math.exp(-1)),
        ("if(1 < b <= a, min(a; b), 1 / 0) + (a ≠ b) + (a == b)", 3),
        ("if(kind = 'x y', a, b) + (KIND != z) + 10 (kind = X Y)", 14),
        ("a / (b - 2)", math.nan),
        ("1 / (a / 0)", math.nan),
        ("log(b - a) > 0", math.nan),
        ("max(a, gap) ^ 0", math.nan),
        ("(-a) ^ 0.5", math.nan),
        ("exp(1000 a)", math.nan),
    ],
)
def test_formulas_as_people_type_them(make_table, text, expected):
    table = make_table(a=[3, 0], b=[2, 0], gap=[math.nan, 0], kind=["x y", "z"])
    assert formula_column(table, "f", text).values[0] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("name", NAMES)
def test_any_name_can_be_typed_as_it_stands(name):
    product = Chain(("*",), (Constant(2.0), Name(name)))
    assert parse(f"2 * {name} + a", Vocabulary([name, "a", "b"])) == Chain(("+",), (product, Name("a")))


@given(trees(st.sampled_from([*map(Name, [*NAMES, "900", "a", "A"]), Level("kind", 'it\'s "x"')])))
def test_a_printed_tree_reads_back(tree):
    vocabulary = Vocabulary([*NAMES, "900", "a", "A", "kind"], {"kind": ['it\'s "x"']})
    assert parse(as_text(tree), vocabulary) == tree_of(stored(tree)) == tree


@pytest.mark.parametrize(
    ("text", "code", "marked"),
    [
        ("a +  cemnt * 2", "unknown_name", "cemnt"),
        ("℃ + a", "unknown_name", "℃"),
        ("__import__('os')", "unknown_name", "__import__"),
        ("a + (b * 2", "unclosed", "("),
        ('a + "b', "unclosed", '"'),
        ("a + * b", "value_expected", "*"),
        ("a + 1 000", "sign_expected", "0"),
        ("a + b)", "stray_sign", ")"),
        ("a + if(a, b)", "value_count", "if(a, b)"),
        ("a * 1e999", "bad_number", "1e999"),
        ("(" * 2000 + "a", "formula_too_deep", "("),
        ("a+" * 200 + "a", "too_many_terms", "+"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_has_its_place(text, code, marked):
    with pytest.raises(FormulaError) as raised:
        parse(text, AB)
    assert (raised.value.cause.code, text[raised.value.start : raised.value.end]) == (code, marked)


@given(st.lists(st.sampled_from([*"ab()+-*/^<=,\"'. 2e²⁻℃＂\u0338", "if(", "min(", "k"]), max_size=9).map("".join))
def test_no_text_raises_anything_else(text):
    try:
        parse(text, Vocabulary("abk", {"k": ["a"]}))
    except FormulaError as error:
        assert 0 <= error.start <= error.end <= len(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a / b", "rises"),
        ("b / a", "falls"),
        ("100 a / (a + c)", "rises"),
        ("c / (a + b + c)", "falls"),
        ("-log(a) * sqrt(c)", "falls"),
        ("if(a > 2, 5 + a, a)", "rises"),
        ("if(a > 2, a - 5, a)", "neither"),
        ("if(a > 2, 9 + b, a)", "neither"),  # With b empty, it is missing from a = 2 on.
        ("if(c = 0, 0, a / b)", "rises"),
        ("(a - 2)^2", "neither"),
        ("(a - 9)^2", "falls"),
        ("log(a - 2)", "neither"),
        ("a * (b - 2)", "neither"),
        ("min(b, a + 10)", "flat"),
    ],
)
def test_directions(text, expected):
    assert direction(parse(text, Vocabulary("abc")), "a", {"a": (1, 5), "b": (1, 3), "c": (0, 9)}) == expected


@given(trees(st.sampled_from([Name("a"), Name("a"), Name("b")])), st.sampled_from([(-3, -1), (-1, 2), (0, 1), (1, 4)]))
def test_a_direction_is_never_contradicted_by_sampling(tree, ends):
    a, b = np.meshgrid(np.linspace(*ends, 25), np.linspace(0, 2, 5))
    values = np.broadcast_to(evaluate(tree, lambda name: Column(name, "number", {"a": a, "b": b}[name])), a.shape)
    found = direction(tree, "a", {"a": ends, "b": (0, 2)})
    steps = np.nan_to_num(np.diff(values) / (1 + np.abs(values[:, 1:])))
    assert found in ("rises", "neither") or steps.max() < 1e-9
    assert found in ("falls", "neither") or steps.min() > -1e-9


def test_formula_columns_follow_edits_and_renames(make_table):
    table, roles = make_table(a=[2, 6], b=[1, 3], y=[0, 1]), Roles({"a": "input", "b": "input", "y": "target"})
    for name, text in (("r", "a / b"), ("s", "r + a"), ("leak", "s * y")):
        table, roles = with_formula(table, roles, name, text)
    assert roles.inputs == ("a", "b", "r", "s")
    table, roles = edits.renamed(table, roles, "a", "b / 2")
    table = recomputed(edits.pasted(table, "8\t2\n9\t1", np.array([1]), np.array([1]), 0))
    assert table["s"].values.tolist() == [4, 12, 18] and shown(table["r"].formula) == '"b / 2" / b'
    assert recomputed(table).columns == table.columns
    with pytest.raises(FormulaError):
        with_formula(table, roles, "r", "s + 1")
    with pytest.raises(BpdeskError, match="used by s"):
        without_formula(table, roles, "r")
    with pytest.raises(BpdeskError, match="needs “b”"):
        recomputed(table.with_column(edits.with_kind(table["b"], "category")))
    assert "leak" not in without_formula(table, roles, "leak")[1].columns

"""Columns that follow from others, in simulated tables whose truth is known, and in real ones that have none."""

import numpy as np
import pytest

from bpdesk.data.formulas.finding import find_derivations
from bpdesk.data.formulas.parser import shown
from bpdesk.data.reading import read_table


def found_in(table):
    return {name: shown(d.formula) for name, d in find_derivations(table, table.names, np.arange(table.rows)).items()}


def amounts(rows, names="abcdef", seed=0):
    random = np.random.default_rng(seed)
    return {name: random.uniform(10, 90, rows).round(1) for name in names}


@pytest.mark.parametrize("rows", [14, 400])
@pytest.mark.parametrize(
    ("formula", "decimals"),
    [
        ("a / b", 2),
        ("a / b", 15),
        ("a * b", 0),
        ("d - a", 1),
        ("100 * (e - b) / b", 1),
        ("a / (b + c + d)", 4),
        ("100 * c / (a + b + c)", 1),
        ("a + b + c + d + e + f", 1),
        ("a + c - f", 1),
    ],
)
def test_the_formula_is_found_wherever_its_column_stands(make_table, rows, formula, decimals):
    columns = amounts(rows)
    values = eval(formula, dict(columns)).round(decimals)
    assert found_in(make_table(**columns, x=values)) == {"x": formula}
    assert found_in(make_table(total=values, **columns)) == {"total": formula}


def test_gaps_zeros_a_typo_and_sources_rounded_afterwards(make_table):
    random = np.random.default_rng(1)
    a, b, c = random.uniform(100, 300, (3, 300))
    c[::2] = 0
    x = (a / (b + c)).round(4)
    x[5] *= 10
    a[7::9] = np.nan
    assert found_in(make_table(x=x, a=a.round(), b=b.round(), c=c.round())) == {"x": "a / (b + c)"}


def test_in_a_wide_table(make_table):
    columns = amounts(200, [f"v{index}" for index in range(600)])
    columns["v300"] = (columns["v7"] / columns["v512"]).round(3)
    assert found_in(make_table(**columns)) == {"v300": "v7 / v512"}


def test_nothing_is_found_where_nothing_follows(make_table):
    random = np.random.default_rng(2)
    columns = amounts(60)
    near = columns["a"] / columns["b"] * random.normal(1, 0.01, 60)
    assert not found_in(make_table(**columns, x=near.round(4)))
    assert not found_in(make_table(**dict(zip("abcd", (100 * random.dirichlet([3] * 4, 50)).round(1).T, strict=True))))
    a, b, c = np.array(np.meshgrid(*[[-1, 1]] * 3)).reshape(3, -1).repeat(5, axis=1)
    assert not found_in(make_table(a=a, b=b, c=c, d=a * b))  # a fractional factorial
    for rows in (6, 8, 12) * 4:
        assert not found_in(make_table(**{name: random.integers(1, 7, rows) for name in "abcdefghij"}))


def test_nothing_is_found_in_the_real_tables(shared_data):
    assert not {path.name: found for path in shared_data.glob("clean/*.csv") if (found := found_in(read_table(path)))}

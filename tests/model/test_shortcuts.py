"""The quick ways of preparing rows, against the plain ones."""

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import fit_encoding
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, same_rows
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import describe, raw_inputs, shared_matrix
from bpdesk.engine.defaults import scaling_of
from bpdesk.model.problem import build_problem
from bpdesk.model.validation.dependence.designs import is_evenly_spaced
from bpdesk.model.validation.dependence.probe import count_distinct, held_out_errors, standardised


@pytest.mark.parametrize(("rows", "levels"), [(0, 2), (1, 2), (50, 3), (50, 1000), (20_000, 30)])
@pytest.mark.parametrize("width", [3, 9])
def test_same_rows_are_numbered_as_they_first_appear(rows, levels, width):
    cells = np.random.default_rng(0).integers(levels, size=(rows, width))
    cells[1:2, :-1] = cells[:1, :-1]  # Only the last column may tell these two apart.
    columns = [Column("x", "number", np.where(values == 1, np.nan, values)) for values in cells.T]
    chosen, seen = np.arange(rows)[::-1], {}
    expected = [seen.setdefault(tuple(row), len(seen)) for row in cells[chosen].tolist()]
    assert same_rows(columns, chosen).tolist() == expected


def test_the_encoding_follows_the_problems_own_rows_and_scaling(make_table):
    table = make_table(a=np.append(5000, np.arange(59.0)), b=["p", "q", "r"] * 20, y=np.arange(60))
    built = build_problem(table, Roles({"a": "input", "b": "input", "y": "target"}), Settings(algorithm="lm"))
    other_rows = replace(built, split=np.repeat([Split.TEST, Split.TRAINING], 30))
    other_scaling = replace(built, settings=built.settings.changed(scaling="zscore"))
    for problem in (built, other_rows, other_scaling):
        expected = fit_encoding(problem.raw, problem.rows(Split.TRAINING), problem.inputs, scaling_of(problem.settings))
        assert problem.plain_encoding() == expected
    assert other_rows.plain_encoding() != built.plain_encoding() != other_scaling.plain_encoding()


@pytest.mark.parametrize("values", [[], [np.nan] * 2, [2, np.nan, 2, 0.0, -0.0, np.nan, np.inf], [3, 1, 3]])
def test_distinct_values_are_counted_as_numpy_does(values):
    assert count_distinct(np.array(values)) == len(np.unique(values))


def test_standardising_fills_gaps_and_pulls_in_wild_values_in_any_block():
    values = np.random.default_rng(0).uniform(5, 9, (30_000, 5))
    values[::7, 1], values[3, 2], values[:, 3] = np.nan, 1e4, 2.5
    expected = values
    for _ in range(2):
        centred = expected - np.nanmean(expected, axis=0)
        expected = np.nan_to_num(centred / np.maximum(np.nanstd(centred, axis=0), 1e-12)).clip(-4, 4)
    np.testing.assert_allclose(standardised(values), expected, atol=1e-8)


@pytest.mark.parametrize(("uneven", "expected"), [(0, True), (180, True), (220, False), (1000, False)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_fifth_of_even_steps_may_be_uneven_at_either_end(uneven, expected, sign):
    random = np.random.default_rng(0)
    steps = np.append(random.uniform(1, 9, uneven), np.ones(1000 - uneven))
    assert is_evenly_spaced(sign * random.permutation(steps.cumsum())) == expected


def test_held_out_errors_are_those_of_a_fit_without_the_fold():
    random = np.random.default_rng(0)
    features, folds = random.normal(size=(200, 4)), random.integers(5, size=200)
    targets = features @ random.normal(size=(4, 2)) + 3 + 0.01 * random.normal(size=(200, 2))
    terms, errors = np.column_stack([features, np.ones(200)]), held_out_errors(features, targets, folds)
    for held in folds == np.arange(5)[:, None]:
        plain = terms[held] @ np.linalg.lstsq(terms[~held], targets[~held])[0] - targets[held]
        np.testing.assert_allclose(errors[held], plain, atol=2e-3)


def test_a_matrix_is_shared_only_as_it_stands_and_is_never_written_to():
    matrix = np.array([[0.0, 5.0], [1.0, 6.0]], order="F")
    columns = [Column("kind", "category", matrix[:, 0], ("a", "b")), Column("x", "number", matrix[:, 1])]
    assert shared_matrix(columns[::-1]) is None
    shared = shared_matrix(columns)
    assert np.shares_memory(shared, matrix)
    kind, x = (describe(column, np.arange(2)) for column in columns)
    raw = raw_inputs(Table(tuple(columns)), [replace(kind, levels=("b", "a")), x], shared)
    assert raw.values[:, 0].tolist() == [1, 0]
    assert matrix[:, 0].tolist() == [0, 1]

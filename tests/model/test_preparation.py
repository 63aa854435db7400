import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import fit_encoding
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.variables import describe, raw_inputs
from bpdesk.model.problem import build_problem


def encoded(table, scaling, rows=None):
    rows = np.arange(table.rows) if rows is None else np.array(rows)
    variables = [describe(column, rows) for column in table.columns]
    raw = raw_inputs(table, variables).values
    return fit_encoding(raw, rows, variables, scaling).apply(raw)


def problem_of(table, groups=(), **settings):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y").assign("group", *groups)
    return build_problem(table, roles, Settings(algorithm="lm").changed(**settings))


@pytest.mark.parametrize(
    ("scaling", "expected"),
    [("minmax", [-1, 0, 1, 3]), ("minmax01", [0, 0.5, 1, 2]), ("zscore", np.array([-1, 0, 1, 3]) * 1.5**0.5)],
)
def test_scaling_comes_from_the_training_rows(make_table, scaling, expected):
    assert encoded(make_table(x=[10, 20, 30, 50]), scaling, rows=[0, 1, 2])[:, 0] == pytest.approx(expected)


def test_text_becomes_indicators_and_gaps_are_filled_from_training_rows(make_table):
    table = make_table(a=[0, 1, 4, 2, np.nan], b=["p", "q", "r", "p", "new"])
    assert encoded(table, "minmax01", rows=[0, 1, 2, 3])[[1, 4]].tolist() == [[0.25, 0, 1, 0], [0.375, 0.5, 0.25, 0.25]]


def test_a_wild_value_does_not_flatten_its_column_and_is_named(make_table):
    values = np.append(np.linspace(0, 1, 39), 5000)
    scaled = encoded(make_table(x=values), "robust")[:, 0]
    assert scaled[:-1] == pytest.approx(np.linspace(-1, 1, 39))
    assert 1 < scaled[-1] < 4
    notes = problem_of(make_table(x=values, y=np.arange(40))).notes
    assert "“5000” at row 40" in str(notes[0])


def test_the_split_has_the_shares_asked_for_in_every_class(make_table):
    problem = problem_of(make_table(x=np.arange(200), y=["a"] * 160 + ["b"] * 40), task="classification")
    assert np.bincount(problem.split).tolist() == [140, 30, 30]
    assert np.bincount(problem.split[160:]) == pytest.approx([28, 6, 6], abs=1)


@pytest.mark.parametrize("seed", range(5))
def test_replicates_and_groups_stay_together_and_a_lone_class_trains(make_table, seed):
    thrice = problem_of(make_table(x=np.repeat(np.arange(20), 3), y=np.arange(60)), seed=seed).split.reshape(20, 3)
    batches = make_table(x=np.arange(60), batch=np.repeat(np.arange(10), 6), y=np.arange(60))
    for split in (thrice, problem_of(batches, groups=["batch"], seed=seed).split.reshape(10, 6)):
        assert (split == split[:, :1]).all()
        assert set(split[:, 0]) == {0, 1, 2}
    lone = problem_of(make_table(x=np.arange(7), y=list("aaabbbc")), task="classification", test=0.5, seed=seed)
    assert lone.split[-1] == Split.TRAINING


def test_years_are_split_in_time_whichever_way_they_run(make_table):
    table = make_table(Year=np.arange(2019, 1999, -1), y=np.arange(20))
    assert problem_of(table).split.tolist() == [2] * 3 + [1] * 3 + [0] * 14

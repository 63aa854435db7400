"""On every real table, with and without columns that follow from others, no case inside the ranges is absurd."""

from collections import defaultdict

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.starting import new_project

FOLDS = 4
MOST_TRAINING_ROWS = 280
MOST_HELD_ROWS = 400
CASES = 1000


def with_derived_columns(table, inputs, random):
    """A ratio, a product and a sum of random pairs of inputs, rounded as a spreadsheet would show them."""
    numbers = [table[name].values for name in inputs if table[name].kind == "number"]
    numbers = [values for values in numbers if np.nanstd(values) > 0]
    positive = [values for values in numbers if np.nanmin(values) > 0]
    for operation, among, digits in ((np.divide, positive, 5), (np.multiply, numbers, 4), (np.add, numbers, 6)):
        if among:
            first, second = random.choice(len(among), 2, replace=len(among) < 2)
            values = [float(f"{value:.{digits}g}") for value in operation(among[first], among[second])]
            table = table.with_column(Column(operation.__name__, "number", np.array(values)))
    return table


def cases_inside(model, real, random):
    """Corners, random cases, and real rows with one input moved a long way or a little."""
    low, high = np.array([(variable.low, variable.high) for variable in model.inputs]).T
    anywhere = random.uniform(low, high, (CASES, len(low)))
    rows = real[random.integers(len(real), size=CASES)]
    moved = np.arange(len(low)) == random.integers(len(low), size=(CASES, 1))
    nudged = np.clip(rows + 0.1 * (anywhere - rows), low, high)
    corners = np.where(anywhere > (low + high) / 2, high, low)
    cases = np.vstack([corners, anywhere, np.where(moved, anywhere, rows), np.where(moved, nudged, rows)])
    return np.where([variable.kind == "category" for variable in model.inputs], cases.round(), cases)


def trials(path, derived, **settings):
    """Per fold, the predictions for cases inside the ranges and for rows never seen. A large table gets one fold."""
    random = np.random.default_rng(0)
    table = read_table(path)
    project = new_project(table, path, ReadOptions())
    targets = project.roles.targets
    # A lone series is predicted from its dates here.
    inputs = project.roles.inputs or [name for name in table.names if name not in targets]
    table = Table(tuple(table[name] for name in (*targets, *inputs)))
    table = with_derived_columns(table, inputs, random) if derived else table
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
    task = "classification" if project.settings.classifies else "regression"
    order = random.permutation(table.rows)
    chosen = Settings().changed(**{"task": task, "effort": "quick", "workers": 1, "split": "random"} | settings)
    for held in np.array_split(order, FOLDS)[: FOLDS if table.rows < MOST_TRAINING_ROWS else 1]:
        training = np.sort(order[~np.isin(order, held)][:MOST_TRAINING_ROWS])
        run = start_training(table.take(training), roles, chosen).finish().result()
        cases = cases_inside(run.model, run.raw(np.arange(len(training))), random)
        yield run.model.prediction(cases), run.model.predict(table.take(held[:MOST_HELD_ROWS]))


def spans_outside(prediction):
    low, high = np.array([(target.low, target.high) for target in prediction.targets]).T
    return (np.maximum(low - prediction.outputs, prediction.outputs - high) / (high - low)).max(axis=1)


@pytest.mark.parametrize("derived", [False, True], ids=["as it is", "with derived columns"])
def test_no_case_inside_the_ranges_is_absurd_and_ordinary_rows_are_seldom_flagged(shared_data, derived):
    flags = defaultdict(list)
    for path in sorted((shared_data / "clean").glob("*.csv")):
        for cases, held in trials(path, derived):
            flags[path.stem] += held.extrapolation.tolist()
            if cases.classes is None:
                outside = spans_outside(cases)
                assert outside[~cases.extrapolation].max(initial=0) <= 0.5, path.stem
                assert outside.max() <= 10, path.stem
            else:
                assert np.allclose(cases.outputs.sum(axis=1), 1), path.stem
    assert np.concatenate(list(flags.values())).mean() <= 0.05
    for name, flagged in flags.items():
        # One table's few rows may pass 5% by chance, but not by three standard errors.
        assert np.mean(flagged) <= 0.05 + 3 * np.sqrt(0.05 * 0.95 / len(flagged)), name

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.data.splits import Split
from bpdesk.data.variables import raw_inputs
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS


def truth(a, b):
    return 50 + 10 * np.sin(3 * a) + 5 * b**2


def rmse(errors):
    return float(np.sqrt(np.mean(errors**2)))


@pytest.fixture
def table(make_table):
    random = np.random.default_rng(0)
    a, b = random.uniform(-1, 1, (2, 150))
    return make_table(a=a, b=b, y=truth(a, b) + random.normal(0, 0.5, 150))


def test_an_ensemble_becomes_one_page_whose_stated_cost_is_true(table, train):
    run = train(table, "y", algorithm="auto", effort="quick", workers=1)
    fresh = np.random.default_rng(1).uniform(-1, 1, (2000, 2))
    for neurons, least, most in ((1, 1.2, 5), (5, 0.4, 0.65)):
        simple = simplified_context(run, "", neurons)
        true_error = np.hypot(rmse(simple.model.predict_raw(fresh)[:, 0] - truth(*fresh.T)), 0.5)
        assert least < true_error < most
        assert simple.errors["y"] == pytest.approx(true_error, rel=0.2)
    page = FORMATS[".txt"].source(simple, "").partition("\nChecks:")[0]
    assert len(page.splitlines()) < 60


def test_test_rows_score_it_and_never_teach_it(table, train):
    run = train(table, "y", hidden=6)
    test, simple = run.rows(Split.TEST), simplified_context(run, "", 2)
    raw = raw_inputs(table, run.model.inputs).values[test]
    assert simple.errors["y"] == pytest.approx(rmse(simple.model.predict_raw(raw) - run.answers[test]))
    moved = table["a"].values.copy()
    moved[test] += 5
    changed = table.with_column(replace(table["a"], values=moved))
    again = simplified_context(replace(run, table=changed, model_table=changed), "", 2)
    assert np.array_equal(again.model.parts[0].stack.weights, simple.model.parts[0].stack.weights)


def test_with_no_rows_held_out_it_says_so(table, train):
    context = simplified_context(train(table, "y", hidden=4, test=0), "y", 2)
    assert "none were held out" in str(context.cost[0]) and not context.errors


@pytest.mark.parametrize("coding", ["softmax", "binary"])
def test_classes_with_text_and_gaps(coding, make_table, train):
    random = np.random.default_rng(0)
    x, mix = random.uniform(-1, 1, 120), random.choice(["p", "q", "r"], 120)
    kind = np.where(np.where(mix == "q", -x, x) > 0, "up", "down")
    x[:3] = np.nan
    run = train(make_table(x=x, mix=list(mix), kind=list(kind)), "kind", task="classification", class_coding=coding)
    simple = simplified_context(run, "", 3)
    clear = np.array([[value, code] for value in (-0.6, 0.6) for code in range(3)])
    assert simple.model.classes(simple.model.predict_raw(clear)).tolist() == [0, 1, 0, 1, 0, 1]
    assert "% of the time on unseen rows" in str(simple.cost[0])


def test_codes_say_how_far_they_moved(make_table, train):
    angle = np.random.default_rng(0).uniform(0, 3, 80)
    table = make_table(a=np.sin(angle), b=np.cos(angle), c=100 * angle)
    run = train(table, task="compression", codes=1, test=0, max_epochs=20, effort="quick")
    simple, raw = simplified_context(run, "curve", 3), raw_inputs(table, run.model.inputs).values
    raw = raw[run.rows(Split.TRAINING)]
    codes = run.details.encoder.predict_raw(raw)
    moved = 100 * rmse(simple.model.predict_raw(raw) - codes) / codes.std()
    assert simple.cost[0].arguments["percent"] == pytest.approx(moved, abs=0.06) and moved < 20


@pytest.mark.parametrize("difference", ["auto", "step"])
def test_a_simplified_forecast_keeps_growing(difference, make_table, train):
    steps = np.arange(60.0)
    sales = 100 + 5 * steps + np.random.default_rng(0).normal(0, 3, 60)
    run = train(
        make_table(sales=sales), "sales", task="forecast", algorithm="auto", effort="quick", difference=difference
    )
    full, simple = export_context(run, "").single_step, simplified_context(run, "", 2).single_step
    later = full.raw[-1] + 3 * (full.raw[-1] - full.raw[0])
    assert full.predict_raw(later[None]) > 2 * sales[-1]
    assert simple.predict_raw(later[None]) == pytest.approx(full.predict_raw(later[None]), rel=0.05)

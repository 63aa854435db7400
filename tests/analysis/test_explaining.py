from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.contributions import contributions
from bpdesk.analysis.importance import METHOD_NAMES, collinearity_notes, importance
from bpdesk.analysis.interactions import interactions
from bpdesk.analysis.profiles import profile, surface
from bpdesk.analysis.typical import typical_case
from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import read_table
from bpdesk.data.splits import Split
from bpdesk.model.run import FoldModel


def test_shares_are_those_of_the_variance(exact, uniform):
    found = importance(exact(lambda x: 3 * x[:, 0] + x[:, 1], **uniform("abc")))
    assert found.values[0] == pytest.approx([0.9, 0.1, 0], abs=0.01)
    assert found.low[0, 0] < 0.9 < found.high[0, 0] < 0.95
    assert found.basis.code == "not_held_out"


def test_noise_is_near_zero_and_twins_are_named(make_table, train):
    random = np.random.default_rng(0)
    a, b, c = random.normal(size=(3, 120))
    table = make_table(a=a, b=b, c=c, d=a + random.normal(0, 0.02, 120), y=3 * a + b + random.normal(0, 0.1, 120))
    context = AnalysisContext(train(table, "y", algorithm="auto", effort="quick"))
    found = importance(context)
    assert found.basis.code == "held_out"
    assert found.values.sum() == pytest.approx(1)
    assert found.high[0, 2] < 0.01 < found.low[0, 1] < found.high[0, 1]
    assert [(note.code, note.arguments["names"]) for note in collinearity_notes(context)] == [
        ("inseparable", ["a", "d"])
    ]


def test_each_row_is_scored_by_the_model_that_never_saw_it(exact, uniform):
    columns = uniform("ab")
    whole, fold = exact(lambda x: x[:, 0] + x[:, 1], **columns), exact(lambda x: x[:, 1] + 0.5, **columns)
    run = replace(whole.run, fold_models=(FoldModel(np.arange(50), fold.model),))
    found = importance(AnalysisContext(run))
    assert found.values[0] == pytest.approx([0, 1])
    assert found.basis.arguments["rows"] == 50


def test_without_folds_only_held_out_rows_count(exact, uniform):
    run = exact(lambda x: x[:, 0], **uniform("ab")).run
    split = np.where(np.arange(200) < 30, Split.TEST, run.split)
    assert importance(AnalysisContext(replace(run, split=split))).basis.arguments == {"rows": 30}


def test_a_category_that_fixes_a_number_is_inseparable_from_it(exact, uniform):
    context = exact(lambda x: x[:, 2], plant=list("pqrs") * 50, size=[1, 9, 4, 2] * 50, **uniform("a"))
    assert collinearity_notes(context)[0].arguments["names"] == ["plant", "size"]


def test_garson_and_olden_by_hand(make_table, train, uniform):
    columns = uniform("ba", 30)
    run = train(make_table(**columns, y=columns["a"]), "y", hidden=2, max_epochs=1)
    first, second = run.model.parts[0].stack.layers()
    first[0, :2], second[0, :2, 0] = [[1, -3], [-1, 1]], [2, -1]
    order = [feature.source for feature in run.model.parts[0].encoding.features]
    assert importance(AnalysisContext(run), "olden").values[0, order] == pytest.approx([5, -3])
    assert importance(AnalysisContext(run), "garson").values[0, order] == pytest.approx(
        [(1 + 3 / 4) / 3, (1 + 1 / 4) / 3]
    )


def test_mean_impact_value_by_hand(exact, uniform):
    context = exact(lambda x: 3 * x[:, 0] - x[:, 1], **uniform("ab"), kind=["u", "v"] * 100)
    assert importance(context, "miv").values[0] == pytest.approx([0.3, -0.1, np.nan], nan_ok=True)
    with pytest.raises(BpdeskError, match="none of these inputs is numeric"):
        importance(exact(lambda x: x[:, 0], kind=["u", "v"] * 9), "miv")


def test_only_the_product_is_an_interaction(exact, uniform):
    context = exact(lambda x: 12 * (x[:, 0] - 0.5) * (x[:, 2] - 0.5) + 12**0.5 * x[:, 1], **uniform("abc", 1500))
    (pair, share), (_, next_share), _ = interactions(context).strongest(0)
    assert pair == (0, 2)
    assert (share, next_share) == pytest.approx((0.5, 0), abs=0.06)


def test_shapley_values_agree_with_every_order_enumerated(exact, uniform):
    def function(x):
        return x[:, 0] * x[:, 1] * x[:, 2] + np.sin(3 * x[:, 3]) * x[:, 0]

    context, point = exact(function, **uniform("abcd", 40)), np.array([0.9, 0.1, 0.8, 0.5])
    expected = np.zeros(4)
    for order in permutations(range(4)):
        rows = context.sample.copy()
        for index in order:
            before, rows[:, index] = function(rows).mean(), point[index]
            expected[index] += (function(rows).mean() - before) / 24
    found = contributions(context, point)
    assert found.values[0] == pytest.approx(expected, abs=0.003)
    assert found.average + found.values.sum() == pytest.approx(function(point[None]))


def test_curves_and_map_are_slices_and_show_where_the_data_ends(exact, uniform):
    a, noise = uniform("ab").values()
    context = exact(lambda x: x[:, 0] + 10 * x[:, 1], a=a, b=a + noise / 10)
    curves = profile(context, np.array([0.5, 0.55]), [0])
    trace = curves.traces[0]
    assert trace.outputs[:, 0] == pytest.approx(trace.values + 5.5)
    assert trace.outside[[0, 20, -1]].tolist() == [True, False, True]
    assert not curves.here.outside[0]
    mapped = surface(context, curves.point, 1, 0)
    assert mapped.outputs[3, 40, 0] == pytest.approx(10 * mapped.x[3] + mapped.y[40])
    assert mapped.distance[3, 40] > 1 > mapped.distance[28, 28]


def test_a_mixture_is_noticed_and_keeps_its_sum(exact, uniform):
    parts = (100 * np.random.default_rng(0).dirichlet(np.ones(3), 80)).round(1)
    context = exact(
        lambda x: x[:, :3].sum(axis=1) + x[:, 3], **dict(zip("abc", parts.T, strict=True)), **uniform("t", 80)
    )
    assert [relation.rule(context.names) for relation in context.relations] == ["a + b + c = 100"]
    point = np.array([20.0, 20, 60, 0])
    assert context.with_values(point, {0: 60}).tolist() == [60, 10, 30, 0]
    assert context.with_values(point, {0: 130}).tolist() == [100, 0, 0, 0]
    assert context.with_values(np.array([100.0, 0, 0, 0]), {0: 40}).sum() == pytest.approx(100)
    assert typical_case(context)[:3].sum() == pytest.approx(100)
    assert profile(context, point, [1]).traces[1].outputs == pytest.approx(100)
    mapped = surface(context, point, 0, 1)
    assert np.array_equal(np.isnan(mapped.outputs[..., 0]), mapped.x[:, None] + mapped.y > 100)
    assert AnalysisContext(context.run, Constraints(mixtures=(("t", "a", "gone"),))).mixtures == ([3, 0],)
    assert AnalysisContext(context.run, Constraints(mixtures=())).mixtures == ()


def test_independent_inputs_have_no_relation(exact, uniform):
    for rows in (8, 12, 200):
        assert exact(lambda x: x[:, 0], **uniform("abcdef", rows)).relations == ()


def test_concrete_must_fill_a_cubic_metre(shared_data, train):
    table = read_table(shared_data / "clean" / "concrete_slump.csv")
    [relation] = AnalysisContext(train(table, *table.names[-3:], max_epochs=1)).relations
    weights = dict(zip(relation.columns, relation.weights, strict=True))
    assert weights[3] / weights[0] == pytest.approx(3.15, rel=0.1)  # cement is so much denser than water
    assert 0 < relation.high / relation.low - 1 < 0.04


@pytest.mark.parametrize("hidden", [(), (1,), (3, 2)])
@pytest.mark.parametrize("task", ["regression", "classification"])
def test_every_shape_of_network_and_text_inputs(make_table, train, uniform, hidden, task):
    columns = uniform("ab", 90)
    y = columns["a"] if task == "regression" else np.array(["low", "mid", "top"])[(2.99 * columns["a"]).astype(int)]
    columns["b"][:4] = np.nan
    table = make_table(**columns, kind=list("uvw") * 30, flat=[7] * 90, y=y.tolist())
    context = AnalysisContext(train(table, "y", hidden=hidden, task=task, max_epochs=15))
    for method in METHOD_NAMES:
        found = importance(context, method)
        assert found.ranking()[0] == 0 or method == "garson"
        assert found.shares[:, 3].max() < 1e-12
        assert found.shares.sum(axis=1) == pytest.approx(1)
    assert len(profile(context, typical_case(context), range(4)).traces[2].values) == 3
    assert surface(context, typical_case(context), 2, 3).outputs.shape[::2] == (3, len(context.responses))
    added = contributions(context, typical_case(context))
    assert added.average + added.values.sum(axis=1) == pytest.approx(added.predicted)


def test_the_range_of_a_share_covers_the_truth_about_nine_times_in_ten(exact):
    random, covered = np.random.default_rng(0), 0
    for _ in range(60):
        found = importance(exact(lambda x: 2 * x[:, 0] + x[:, 1], a=random.random(60), b=random.random(60)))
        covered += found.low[0, 0] <= 0.8 <= found.high[0, 0]
    assert 49 <= covered <= 58

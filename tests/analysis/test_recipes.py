from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import norm

from bpdesk.analysis.constraints import Constraints, Goal, InputRange
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.comparison import comparison
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.measured import level_means
from bpdesk.analysis.recipes.optimize import find_front, find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.robustness import robustness
from bpdesk.analysis.recipes.window import find_window
from bpdesk.core.errors import BpdeskError
from bpdesk.project.file import load_project

MOST = (Goal("y", "maximize"),)


def anywhere(goals=MOST, input_ranges=(), *rules, count=1, **more):
    return Constraints(goals, input_ranges, rules, within_data=False, count=count, **more)


@pytest.fixture
def noisy_line(make_table, train, uniform):
    columns = uniform("ab", 500)
    y = 10 * columns["a"] + np.random.default_rng(1).normal(0, 1, 500)
    return AnalysisContext(train(make_table(**columns, y=y), "y", algorithm="auto", effort="quick"))


def test_the_higher_peak_first_and_all_distinct(exact, uniform):
    def peaks(x):
        return np.exp(-20 * ((x - 0.25) ** 2).sum(axis=1)) + 1.2 * np.exp(-90 * ((x - 0.8) ** 2).sum(axis=1))

    context = exact(peaks, **uniform("abc"))
    anywhere = Constraints(MOST, within_data=False, count=3)  # The higher peak is far above every measured row.
    recipes = find_recipes(context, anywhere)
    raw = recipes.prediction.raw
    assert raw[:2] == pytest.approx(np.array([[0.8] * 3, [0.25] * 3]), abs=0.01)
    assert min(np.linalg.norm(first - second) for first, second in combinations(raw, 2)) >= 0.2
    assert recipes.nearest[0] == np.linalg.norm(context.sample - raw[0], axis=1).argmin()
    assert recipes.best_row.row == peaks(context.sample).argmax()
    assert np.array_equal(raw, find_recipes(context, anywhere).prediction.raw)


def test_linear_rules_agree_with_a_linear_programme(exact, uniform):
    gains, prices = np.array([5, 4, 1, 3, 2]), np.array([9, 5, 1, 4, 2])
    context = exact(lambda x: x @ gains, **uniform("abcde"))
    rules = "a + b + c + d + e = 2", "9a + 5b + c + 4d + 2e <= 8", "b <= 2 * c"
    recipes = find_recipes(context, anywhere(MOST, (), *rules))
    best = linprog(-gains, [prices, [0, 1, -2, 0, 0]], [8, 0], [np.ones(5)], [2], (0, 1))
    [mix] = recipes.prediction.raw
    assert mix @ gains == pytest.approx(-best.fun, rel=0.002)
    assert mix.sum() == pytest.approx(2, abs=1e-9) and mix @ prices <= 8 + 1e-9 and mix[1] <= 2 * mix[2] + 1e-9
    assert np.array_equal(mix, mix.round(3))


def test_four_integers_two_reals_two_goals_and_a_sum(exact):
    random = np.random.default_rng(0)
    columns = {name: random.integers(5, 30, 150) for name in "abcd"} | {n: random.uniform(5, 30, 150) for n in "ef"}
    context = exact(lambda x: np.column_stack([-((x - 17.3) ** 2).sum(axis=1), x[:, 0] - x[:, 4]]), **columns)
    constraints = Constraints(
        (*MOST, Goal("z", "minimize")), (InputRange("b", step=5),), ("a+b+c+d+e+f = 100", "c >= d + 2.5")
    )
    for recipes in (find_recipes(context, replace(constraints, count=3)), find_front(context, constraints).recipes):
        raw = recipes.prediction.raw
        assert len(raw) >= 3 and recipes.qualifies.all()
        assert raw.sum(axis=1) == pytest.approx(100, abs=1e-9)
        assert not (raw[:, :4] % 1).any() and not (raw[:, 1] % 5).any() and (raw[:, 2] >= raw[:, 3] + 3).all()
        assert np.array_equal(raw, raw.round(1))


def test_coarse_steps_alone_agree_with_enumeration(exact, uniform):
    def function(x):
        return np.sin(7 * x[:, 0]) + x[:, 1] * x[:, 2] * 3

    steps = (InputRange("a", step=0.15), InputRange("b", step=0.1), InputRange("c", step=0.25))
    recipes = find_recipes(exact(function, **uniform("abc")), anywhere(MOST, steps, "a + b + c = 1.6"))
    grid = np.array(list(product(range(0, 101, 15), range(0, 101, 10), range(0, 101, 25))))
    grid = grid[grid.sum(axis=1) == 160] / 100
    assert recipes.prediction.raw[0].tolist() == grid[function(grid).argmax()].tolist()


def test_fixed_values_categories_edges_and_a_cost(exact, uniform):
    context = exact(lambda x: x[:, 0] + x[:, 1] + x[:, 2], kind=list("uvwx") * 50, **uniform("ab"))
    input_ranges = (InputRange("kind", levels=("u", "w")), InputRange("a", 0.12345, 0.12345), InputRange("b", high=0.5))
    recipes = find_recipes(context, anywhere((*MOST, Goal("2*b + 1", "maximize")), input_ranges))
    assert recipes.prediction.raw[0].tolist() == [2, 0.12345, 0.5]
    assert recipes.edges[0].tolist() == [0, 0, 1]
    assert recipes.table()["2*b + 1"].values[0] == 2
    assert recipes.best_row is None
    assert comparison(context, recipes)["Recipe 1"].text(2) == "▲ 0.5"
    assert find_recipes(context, anywhere(MOST, (), "kind = V")).prediction.raw[0, 0] == 1
    assert find_recipes(context, anywhere(MOST, (), "kind != x")).prediction.raw[0, 0] == 2
    with pytest.raises(BpdeskError, match="conflict: “kind = u”, kind = v"):
        find_recipes(context, anywhere(MOST, (), "kind = v", "kind = u"))


def test_a_value_is_matched_while_another_goal_is_pursued(exact, uniform):
    context = exact(lambda x: x[:, 0] + 2 * x[:, 1], **uniform("ab"))
    recipes = find_recipes(context, anywhere((Goal("y", "match", 2.4), Goal("a", "minimize"))))
    assert recipes.prediction.raw[0] == pytest.approx([0.4, 1], abs=0.005)
    assert find_recipes(context, anywhere((Goal("y", "match", 9),))).notes[0].code == "unmatched"


def test_weights_tip_the_balance(exact, uniform):
    context = exact(lambda x: x[:, 0], **uniform("a"))
    goals = [(Goal("y", "maximize", weight=weight), Goal("a", "minimize")) for weight in (1 / 3, 1, 3)]
    light, even, heavy = (find_recipes(context, anywhere(pair)).prediction.raw[0, 0] for pair in goals)
    assert (even, light + heavy) == pytest.approx((0.5, 1), abs=0.01) and 0.7 < heavy < 0.9


def test_it_stays_within_the_data_unless_told(exact, uniform):
    a, noise = uniform("ab").values()
    context = exact(lambda x: x[:, 0] - x[:, 1], a=a, b=a + noise / 10)
    within, free = (find_recipes(context, Constraints(MOST, within_data=stay, count=1)) for stay in (True, False))
    assert within.prediction.outputs[0, 0] < 0.1 and not within.prediction.extrapolation[0]
    assert free.prediction.outputs[0, 0] > 0.9 and free.prediction.extrapolation[0]
    forced = find_recipes(context, Constraints(MOST, rules=("a >= b + 0.5",)))
    assert forced.notes[0].code == "outside_data" and not forced.qualifies[0]


def test_a_sum_that_the_data_keeps_is_kept_unless_a_rule_says_otherwise(exact):
    parts = np.random.default_rng(0).multinomial(1000, [0.2, 0.3, 0.5], 60) / 10
    context = exact(lambda x: x @ [1, 2, 3], **dict(zip("abc", parts.T, strict=True)))
    assert find_recipes(context, Constraints(MOST, count=2)).prediction.raw.sum(axis=1) == pytest.approx(100)
    assert find_recipes(context, anywhere(MOST, (), "a + b + c = 98")).prediction.raw.sum() == pytest.approx(98)


def test_the_chance_required_sets_the_margin(noisy_line):
    def cheapest(chance):
        return find_recipes(noisy_line, Constraints((Goal("a", "minimize"), Goal("y", low=5)), chance=chance, count=1))

    for chance in (0.5, 0.9):
        recipes = cheapest(chance)
        assert recipes.chance[0] == pytest.approx(chance, abs=0.01) and recipes.chance[0] >= chance
        assert norm.sf(5, 10 * recipes.prediction.raw[0, 0]) == pytest.approx(chance, abs=0.1)
    measured = noisy_line.run.answers[:, 0]
    assert recipes.best_row.row == np.where(measured >= 5, noisy_line.sample[:, 0], 9).argmin()


def test_two_limits_on_one_target_have_one_chance(noisy_line):
    recipes = find_recipes(noisy_line, Constraints(rules=("y >= 4", "2 * y <= 12"), count=1))
    spread = noisy_line.model.spread(recipes.prediction.raw)[0, 0]
    assert recipes.chance[0] == pytest.approx(np.diff(norm.cdf([4, 6], recipes.prediction.outputs[0, 0], spread))[0])
    unsure = find_recipes(noisy_line, Constraints(rules=("4.9 <= y <= 5.1",)))
    assert "probability of 80%" in str(unsure.notes[0]) and unsure.qualifies.tolist() == [False]


def test_impossible_limits_give_the_nearest_miss(exact, uniform):
    recipes = find_recipes(exact(lambda x: x.sum(axis=1), **uniform("ab")), anywhere((Goal("y", low=3),), count=5))
    assert recipes.prediction.raw.tolist() == [[1, 1]] and not recipes.qualifies[0]
    assert "“y” reaches 2 against a limit of 3" in str(recipes.notes[0])
    assert not recipes.best_row.qualifies


@pytest.mark.parametrize(
    ("input_ranges", "rules", "named"),
    [
        ((), ("a + b >= 1", "c <= 0.5", "2a + 2b <= 1"), "“a + b >= 1”, “2a + 2b <= 1”."),
        ((InputRange("a", high=0.2),), ("c <= b", "a + b = 1.5"), "“a + b = 1.5”, a from 0 to 0.2, b from 0 to 1."),
        ((InputRange("a", step=0.5),), ("a = 0.3",), "“a = 0.3”, a in steps of 0.5."),
        ((), ("y >= 2", "y <= 1"), "over 2 and under 1"),
        ((InputRange("a", 0.6, 0.4),), (), "cannot run from 0.6 to 0.4"),
        ((InputRange("a", 0.1, 0.2, 1),), (), "No multiple of 1"),
    ],
)
def test_a_conflict_names_just_its_causes(exact, uniform, input_ranges, rules, named):
    with pytest.raises(BpdeskError) as raised:
        find_recipes(exact(lambda x: x[:, 0], **uniform("abc", 20)), anywhere(MOST, input_ranges, *rules))
    assert named in str(raised.value)


def test_constraints_on_a_column_that_is_gone_are_passed_over_aloud(exact, uniform):
    constraints = anywhere((*MOST, Goal("gone", "minimize"), Goal("kind = 2", low=0.5)), (InputRange("lost", 1),))
    recipes = find_recipes(exact(lambda x: x[:, 0], **uniform("a")), constraints)
    assert recipes.notes[-1].arguments == {"names": ["lost", "gone", "kind = 2"]}


def test_the_front_is_the_known_curve_even_where_it_is_not_convex(exact, uniform):
    context = exact(lambda x: np.column_stack([x[:, 0], 1 - x[:, 0] ** 2 + (x[:, 1] - 0.3) ** 2]), **uniform("ab"))
    y, z = find_front(context, anywhere((Goal("y", "minimize"), Goal("z", "minimize")))).values.T
    assert z == pytest.approx(1 - y**2, abs=0.02)
    assert y[0] < 0.01 and y[-1] > 0.99 and np.diff(y).max() < 0.12
    assert find_front(context, anywhere((Goal("y", "minimize"), Goal("a", "minimize")))) is None


def test_a_class_is_made_likely(make_table, train, uniform):
    columns = uniform("ab", 80)
    table = make_table(**columns, y=["good" if a > 0.7 else "bad" for a in columns["a"]])
    context = AnalysisContext(train(table, "y", task="classification", hidden=2))
    recipes = find_recipes(context, Constraints((Goal("a", "minimize"),), rules=("y = good >= 0.9",), count=1))
    assert recipes.table()["y_probability_good"].values[0] >= 0.9
    assert recipes.prediction.raw[0, 0] == pytest.approx(0.7, abs=0.08)
    assert np.isnan(recipes.chance[0])
    assert (next_experiments(context, Constraints(), 3, "learn")["a"].values - 0.7) == pytest.approx(0, abs=0.12)


def test_level_means_by_hand(exact):
    dose, kind = level_means(exact(lambda x: x[:, 0] + 10 * x[:, 1], dose=[1, 2, 1, 2, 2], kind=list("uuvvv")))
    assert (dose.labels, dose.counts.tolist()) == (("1", "2"), [2, 3])
    assert dose.means[:, 0] == pytest.approx([6, 26 / 3])
    assert (kind.labels, kind.swing(0)) == (("u", "v"), pytest.approx(35 / 3 - 1.5))


def test_experiments_to_learn_go_to_the_gaps_and_differ(make_table, train):
    a = np.concatenate([np.linspace(0, 0.3, 20), np.linspace(0.7, 1, 20)])
    context = AnalysisContext(train(make_table(a=a, y=np.sin(6 * a)), "y", algorithm="auto", effort="quick"))
    runs = next_experiments(context, Constraints(), 3)
    assert runs.names[:3] == ("a", "y", "y_predicted") and np.isnan(runs["y"].values).all()
    assert np.abs(runs["a"].values - 0.5).max() < 0.2 and np.diff(np.sort(runs["a"].values)).min() > 0.03


def test_the_kept_file_still_has_its_constraints_and_recipes():
    project = load_project(Path(__file__).parents[1] / "project" / "format_1/every_task.bpdesk")
    assert project.constraints.goals[0].aim == "maximize"
    assert project.current_recipes.constraints == project.constraints
    assert replace(project, current=1).current_recipes is None
    assert project.experiments.rows == 2


@pytest.mark.parametrize("rows", [2, 5])
def test_a_tiny_table_with_gaps_gets_experiments_and_a_caution(make_table, train, rows):
    z = [7, 5, np.nan, 1, 2][:rows]
    table = make_table(a=[1, 2, 3, np.nan, 5][:rows], flat=[4] * rows, y=[1, 4, 2, 8, 5][:rows], z=z)
    context, constraints = (
        AnalysisContext(train(table, "y", "z", algorithm="auto", effort="quick")),
        Constraints((Goal("z", "minimize"),)),
    )
    recipes = find_recipes(context, constraints)
    assert recipes.weak_targets == ("z",) and recipes.best_row.row == np.nanargmin(z)
    assert comparison(context, recipes)["Recipe 1"].text(1) == "4"
    assert next_experiments(context, constraints, 2).rows == 2


def test_a_model_of_noise_states_no_probability(make_table, train):
    a, b, y = np.random.default_rng(0).normal(size=(3, 40))
    context = AnalysisContext(train(make_table(a=a, b=b, y=y), "y", algorithm="auto", effort="quick"))
    constraints = Constraints((Goal("a", "minimize"), Goal("y", low=-3)), count=1)
    recipes, problem = find_recipes(context, constraints), OptimizationProblem(context, constraints)
    recipe = recipes.prediction.raw[0]
    assert np.isnan(recipes.chance[0]) and "probability" not in robustness(problem, recipe).summary()
    assert "only a guess" in find_window(problem, recipe).summary()


def test_fewer_recipes_than_asked_for_come_with_the_reason(exact, uniform, noisy_line):
    def said(context, *arguments, **more):
        recipes = find_recipes(context, anywhere(*arguments, count=5, **more))
        return len(recipes), "".join(str(note) for note in recipes.notes if note.code == "few_recipes")

    line = exact(lambda x: x[:, 0], **uniform("a"))
    count, note = said(line, (Goal("y", "maximize", low=0.9),))
    assert count == 1 and "1 of 5" in note and "miss a limit" in note
    count, note = said(line, MOST, (InputRange("a", 0.4, 0.5),))
    assert count == 1 and "ranges and constraints" in note
    # With a scatter of 1, a = 0.8 is predicted to pass 7.5, but does so only 7 times in 10.
    count, note = said(noisy_line, (Goal("y", "maximize", low=7.5),), (InputRange("b", 0.5, 0.5),), chance=0.9)
    assert count == 1 and "below 90%" in note
    assert said(exact(lambda x: x.sum(axis=1), **uniform("abc"))) == (5, "")

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from bpdesk.analysis.constraints import Constraints, Goal, InputRange, Tolerance
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.gaussian_process import fit_processes
from bpdesk.analysis.recipes.goal_sets import GoalSets
from bpdesk.analysis.recipes.optimize import find_front, find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.robustness import robustness
from bpdesk.analysis.recipes.window import CORNERS, find_window, usual_axes
from bpdesk.charts.contours import positive_area
from bpdesk.core.errors import BpdeskError
from bpdesk.model.uncertainty.correlation import error_correlation


def sought(*goals, rules=(), chance=0.8, **tolerances):
    given = tuple(Tolerance.parse(name, str(amount)) for name, amount in tolerances.items())
    return Constraints(goals, rules=rules, chance=chance, within_data=False, count=1, tolerances=given)


def area(rings):
    return abs(sum(x @ np.roll(y, 1) - y @ np.roll(x, 1) for x, y in (ring.T for ring in rings))) / 2


@pytest.fixture
def blend(exact):
    parts = np.random.default_rng(0).multinomial(1000, np.random.default_rng(0).dirichlet([1, 1, 1], 80)) / 10
    parts[:3] = 100 * np.eye(3)
    return exact(lambda x: x[:, 0], **dict(zip("abc", parts.T, strict=True)))


@pytest.mark.parametrize(("text", "amount", "percent"), [("0.5", 0.5, False), ("± 2 ％", 2, True), ("", 0, False)])
def test_a_tolerance_is_read_as_people_write_it(text, amount, percent):
    assert Tolerance.parse("a", text) == Tolerance("a", amount, percent)


@pytest.mark.parametrize(
    ("name", "unit", "text", "amount"),
    [("T", "", "8 °C", 8), ("T (°C)", "", "±8℃", 8), ("T", "°C", "9 °F", 5), ("mass_kg", "", "500 g", 0.5)],
)
def test_a_tolerance_may_have_a_unit(name, unit, text, amount):
    tolerance = Tolerance.parse(name, text, unit)
    assert tolerance.amount == pytest.approx(amount) and not tolerance.percent
    with pytest.raises(BpdeskError, match="cannot be in"):
        Tolerance.parse(name, text, "mm")


@pytest.mark.parametrize("text", ["-1", "-1 mm", "2 lots", "nan", "inf", "150%", "%", "two", "1e300"])
def test_a_senseless_tolerance_is_refused(text):
    with pytest.raises(BpdeskError, match="tolerance of “a”"):
        Tolerance.parse("a", text)


def test_tolerances_follow_a_renamed_column_and_one_that_is_gone_is_named(exact, uniform):
    constraints = sought(Goal("a", "minimize"), Goal("y", low=0.5), old=0.1, gone=1).renamed("old", "a")
    recipes = find_recipes(exact(lambda x: x[:, 0], **uniform("a")), constraints)
    assert recipes.prediction.raw[0, 0] > 0.55 and recipes.notes[-1].arguments == {"names": ["gone"]}


@pytest.mark.parametrize("chance", [0.6, 0.8, 0.95])
@pytest.mark.parametrize("tolerance", ["0.1", "20%"])
def test_the_margin_is_that_of_a_uniform_error(exact, uniform, chance, tolerance):
    context = exact(lambda x: x[:, 0], **uniform("a"))
    recipes = find_recipes(context, sought(Goal("a", "minimize"), Goal("y", low=0.5), chance=chance, a=tolerance))
    a = recipes.prediction.raw[0, 0]
    width = 0.2 * a if "%" in tolerance else 0.1
    assert recipes.chance[0] == pytest.approx((a + width - 0.5) / (2 * width), abs=0.005)
    assert recipes.qualifies[0] and chance <= recipes.chance[0] < chance + 0.03


def test_a_broad_peak_is_preferred_only_when_the_input_is_not_exact(exact, uniform):
    def peaks(x):
        return np.exp(-(((x[:, 0] - 0.2) / 0.03) ** 2)) + 0.8 * np.exp(-(((x[:, 0] - 0.7) / 0.2) ** 2))

    context = exact(peaks, **uniform("a"))
    found = [find_recipes(context, sought(Goal("y", "maximize"), **given)) for given in ({}, {"a": 0.08})]
    assert [each.prediction.raw[0, 0] for each in found] == pytest.approx([0.2, 0.7], abs=0.01)


def test_a_value_is_matched_where_it_is_least_sensitive(exact, uniform):
    context = exact(lambda x: x[:, 0] * x[:, 1], **uniform("ab"))
    for loose, raw in (("a", [1, 0.3]), ("b", [0.3, 1])):
        recipes = find_recipes(context, sought(Goal("y", "match", 0.3), **{loose: 0.05}))
        assert recipes.prediction.raw[0] == pytest.approx(raw, abs=0.05)


def test_limits_that_fail_together_are_one_event_and_the_costly_tolerance_is_named(exact, uniform):
    context = exact(lambda x: np.column_stack([x[:, 0] + 0.1 * x[:, 1], 2 * x[:, 0]]), **uniform("abc"))
    constraints = sought(Goal("y", low=0.55), Goal("z", low=1), rules=("y ^ 2 >= 0.3",), c=0.3, b=0.1, a=0.1)
    result = robustness(OptimizationProblem(context, constraints), np.array([0.54, 0.5, 0.5]))
    a, b = np.random.default_rng(0).uniform([0.44, 0.4], [0.64, 0.6], (100_000, 2)).T
    assert result.chance == pytest.approx(np.mean((a + 0.1 * b >= 0.55) & (a >= 0.5)), abs=0.01)
    assert result.chance_if_exact == pytest.approx(1) and "lowers this probability most is a ± 0.1" in result.summary()
    assert [cost.gain for cost in result.costs] == pytest.approx([0.31, 0, 0], abs=0.02)
    assert result.spreads[1].chance == pytest.approx(0.7, abs=0.005)
    assert np.ptp(result.spreads[1].values) == pytest.approx(0.4, abs=0.005)


@pytest.mark.parametrize("correlation", [-0.8, 0, 0.8])
def test_the_chance_follows_the_correlation_of_the_errors(make_table, train, correlation):
    random, covariance = np.random.default_rng(0), [[1, correlation], [correlation, 1]]
    a = random.uniform(0, 10, 1500)
    y, z = a + random.multivariate_normal([0, 0], covariance, len(a)).T
    context = AnalysisContext(train(make_table(a=a, y=y, z=z), "y", "z", hidden=()))
    assert error_correlation(context.run)[0, 1] == pytest.approx(correlation, abs=0.12)
    problem = OptimizationProblem(context, sought(Goal("y", high=5.5), Goal("z", high=5.5)))
    point = np.array([[5.0]]), np.full((1, 2), 5.0), np.ones((1, 2))
    assert np.exp(problem.log_chance(*point)) == pytest.approx(
        multivariate_normal(cov=covariance).cdf([0.5] * 2), abs=0.025
    )
    gap = OptimizationProblem(context, sought(rules=("y - z <= 0.5",)))
    assert np.exp(gap.log_chance(*point)) == pytest.approx(norm.cdf(0.5 / (2 - 2 * correlation) ** 0.5), abs=0.03)


def test_a_search_is_not_believed_where_it_could_pick_the_models_luck(make_table, train):
    random = np.random.default_rng(0)
    x = random.uniform(0, 1, (8, 60))
    table = make_table(**dict(zip("abcdefgh", x, strict=True)), y=10 * x[0] + random.normal(size=60))
    context = AnalysisContext(train(table, "y", hidden=()))
    free = replace(sought(Goal("a", "minimize"), Goal("y", low=5)), within_data=True)
    held = replace(free, input_ranges=tuple(InputRange(name, 0.5, 0.5) for name in "bcdefgh"))
    stated, at_face_value = [], []
    for constraints in (free, held):
        recipes = find_recipes(context, constraints)
        stated.append(recipes.chance[0])
        at_face_value.append(norm.sf(5, *context.assess(recipes.prediction.raw)[:2]).item())
    assert at_face_value[0] > stated[0] + 0.05 and at_face_value[1] == pytest.approx(stated[1])


def test_a_mixture_keeps_its_sum_and_no_part_falls_below_nothing(blend):
    simulator = OptimizationProblem(blend, sought(a=5, c=5)).in_plant
    made = simulator.tolerances.made(np.array([[40.0, 60, 0]]), np.array([[1.0, -1], [0, 1]]))[:, 0]
    assert made == pytest.approx(np.array([[45, 60, 0], [40, 60, 5]]) / 1.05)


def test_every_point_of_a_front_has_the_chance(exact, uniform):
    context = exact(lambda x: x.sum(axis=1), **uniform("ab"))
    front = find_front(context, sought(Goal("a", "minimize"), Goal("b", "minimize"), Goal("y", low=0.8), a=0.05))
    assert len(front.values) > 10 and (front.recipes.chance >= 0.8).all()
    assert np.median(front.values.sum(axis=1)) == pytest.approx(0.83, abs=0.01)


def test_the_window_is_the_known_ring_cut_by_a_rule(exact, uniform):
    context = exact(lambda x: np.hypot(x[:, 0] - 0.5, x[:, 2] - 0.5), **uniform("abc"))
    problem = OptimizationProblem(context, sought(Goal("y", low=0.2, high=0.4), rules=("a <= c", "b <= 0.5")))
    recipe = np.array([0.3, 0.5, 0.7])
    assert usual_axes(problem, recipe) == (0, 2)
    window = find_window(problem, recipe)
    assert [each.label for each in window.boundaries] == ["y ≥ 0.2", "y ≤ 0.4", "“a <= c”"]
    assert area(positive_area(window.x, window.y, window.margins)) == pytest.approx(np.pi * 0.06, rel=0.02)
    assert (window.runs_met == (abs(context.run.answers[:, 0] - 0.3) <= 0.1)).all()
    nothing = find_window(OptimizationProblem(context, sought(Goal("y", low=5))), recipe)
    assert not positive_area(nothing.x, nothing.y, nothing.margins) and "nothing" in nothing.summary()
    for axes in ((0, 0), (0, 1, 2)):
        with pytest.raises(BpdeskError):
            find_window(problem, recipe, axes)


def test_three_parts_of_a_mixture_are_a_triangle(blend):
    problem, recipe = OptimizationProblem(blend, sought(Goal("y", low=50))), np.array([60.0, 30, 10])
    window = find_window(problem, recipe)
    assert window.values.sum(axis=-1) == pytest.approx(100) and window.recipe == pytest.approx(recipe @ CORNERS / 100)
    assert area(positive_area(window.x, window.y, window.margins)) == pytest.approx(area([CORNERS]) / 4, rel=0.01)
    assert np.isnan(find_window(problem, recipe, (0, 1)).margins[-1, -1])


def test_sets_keep_their_own_goals_and_share_the_tables_facts():
    first = sought(Goal("y", low=1))
    sets = GoalSets(first, None, ()).copied("C60")
    sets = sets._replace(constraints=sets.constraints.with_goal("y", low=2).renamed("y", "z"))
    back = sets.switched("first SET")
    assert back.constraints.in_terms_of(["z"]).goals == (Goal("z", low=1),)
    assert back.names == ["C60", "First set"] and back.deleted().constraints == sets.constraints
    for refused in (lambda: back.copied("c60"), lambda: back.renamed(" "), back.deleted().deleted):
        with pytest.raises(BpdeskError):
            refused()


def test_a_process_learns_from_more_rows_than_it_keeps():
    random = np.random.default_rng(0)
    points, asked = random.uniform(0, 1, (600, 2)), random.uniform(0, 1, (50, 2))
    results = np.sin(4 * points[:, 0]) + points[:, 1] + random.normal(0, 0.3, len(points))
    [few] = fit_processes(points[:100], np.zeros(2, dtype=bool), results[:100], 1, random)

    def kernel(first, second):
        distances = 5**0.5 * np.linalg.norm((first[:, None] - second) / few.lengths, axis=2)
        return few.signal * (1 + distances + distances**2 / 3) * np.exp(-distances)

    gains = np.linalg.solve(kernel(points, points) + few.noise * np.eye(len(points)), kernel(points, asked)).T
    mean, deviation = few.given(points, results).predict(asked)
    assert mean == pytest.approx(few.centre + gains @ (results - few.centre), abs=0.01)
    assert deviation == pytest.approx(np.sqrt(few.signal - np.vecdot(gains, kernel(asked, points))), rel=0.1)


def test_what_a_second_opinion_denies_is_not_counted_on_in_a_table_of_many_rows(make_table, train):
    random = np.random.default_rng(0)
    a, b, c = random.uniform(0, 1, (3, 500))
    # A straight line overshoots where this levels off.
    table = make_table(a=a, b=b, c=c, y=10 * np.minimum(a, 0.6) + random.normal(0, 0.3, len(a)))
    context = AnalysisContext(train(table, "y", hidden=()))
    recipes = find_recipes(context, sought(Goal("y", low=6.2)))
    assert norm.sf(6.2, *context.assess(recipes.prediction.raw)[:2]).item() > 0.7
    assert recipes.chance[0] < 0.5 and not recipes.qualifies[0]

"""Named costs and rules that are not linear, on known functions, against SciPy's SLSQP and against grids."""

import csv
import io
from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import norm

import bpdesk
from bpdesk.analysis.constraints import Constraints, Goal, InputRange
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.comparison import comparison
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.errors import BpdeskError
from bpdesk.data.table import SECONDS_PER_DAY, Column

MOST = (Goal("y", "maximize"),)


def anywhere(*rules, goals=MOST, ranges=(), count=1):
    return Constraints(goals, ranges, rules, within_data=False, count=count)


def steps(step, names="abc"):
    return tuple(InputRange(name, step=step) for name in names)


def gain(x):
    return x @ [3, 2, 1] - x[..., 1] ** 2


@pytest.fixture
def cube(exact, uniform):
    return exact(gain, **uniform("abc"))


@pytest.mark.parametrize(
    ("rules", "equal", "above"),
    [
        (["a^2 + b^2 + c^2 <= 0.5"], [], [lambda a, b, c: 0.5 - a * a - b * b - c * c]),
        (["a * b = 0.1", "a + b + c = 1.2"], [lambda a, b, c: a * b - 0.1, lambda a, b, c: a + b + c - 1.2], []),
        (
            ["exp(a) + sqrt(b) = 2.5", "log(c) + 2 a <= 0.3"],
            [lambda a, b, c: np.exp(a) + np.sqrt(b) - 2.5],
            [lambda a, b, c: 0.3 - np.log(c) - 2 * a],
        ),
    ],
)
def test_curved_rules_hold_and_agree_with_slsqp(cube, rules, equal, above):
    peer = [{"type": "eq", "fun": lambda x, f=f: f(*x)} for f in equal]
    peer += [{"type": "ineq", "fun": lambda x, f=f: f(*x)} for f in above]
    starts = product([0.1, 0.9], [0.01, 0.9], [0.2])
    ends = [minimize(lambda x: -gain(x), x, method="SLSQP", bounds=[(1e-9, 1)] * 3, constraints=peer) for x in starts]
    recipes = find_recipes(cube, anywhere(*rules, ranges=steps(0)))
    assert gain(recipes.prediction.raw[0]) == pytest.approx(max(-end.fun for end in ends if end.success), rel=1e-3)
    runs = next_experiments(cube, anywhere(*rules), 4, "learn")
    for rows in (recipes.prediction.raw.T, [runs[name].values for name in "abc"]):
        assert all(np.abs(f(*rows)).max() < 1e-9 for f in equal) and all(f(*rows).min() > -1e-10 for f in above)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("a * b * c = 0.12", lambda a, b, c: a * b * c == 120),
        ("a / b <= 0.5", lambda a, b, c: (2 * a <= b) & (b > 0)),
        ("(a > 0) + (b > 0) + (c > 0) < 3", lambda a, b, c: a * b * c == 0),
        ("a / (b - 0.45) >= 3", lambda a, b, c: a / (b - 4.5) >= 3),
    ],
)
def test_on_firm_steps_they_agree_with_enumeration(cube, rule, holds):
    grid = np.array(list(product(range(11), repeat=3)))
    [found] = find_recipes(cube, anywhere(rule, ranges=steps(0.1))).prediction.raw
    assert np.array_equal(found, found.round(1)) and holds(*(10 * found).round())
    assert gain(found) == pytest.approx(gain(grid[holds(*grid.T)] / 10).max())


def test_a_ratio_is_linear_only_where_its_divisor_keeps_its_sign(cube):
    def curves(rule):
        return len(OptimizationProblem(cube, anywhere(rule)).region.rules[0].curves)

    assert [curves(rule) for rule in ("a / b <= 2", "a / (b - 2) <= -0.2", "a / (b - 0.5) <= 2")] == [0, 0, 1]
    least = anywhere("a / (b - 2) <= -0.2", "c / b <= 1", goals=(Goal("a + b + c", "minimize"),))
    a, b, _ = find_recipes(cube, least).prediction.raw[0]
    assert a == pytest.approx(0.4, abs=0.002) and b > 0


@pytest.mark.parametrize(
    ("rules", "ranges", "named"),
    [
        (["c <= 0.5", "big: a * b >= 2"], (), "“big: a * b >= 2”, a from 0 to 1, b from 0 to 1."),
        (["a * b >= 0.5", "c^2 <= 0.5", "a + b <= 1"], (), "“a * b >= 0.5”, “a + b <= 1”, a from"),
        (["a^2 = 0.5"], steps(0.1, "a"), "“a^2 = 0.5”, a from 0 to 1, a in steps of 0.1."),
        (["log(a - 2) <= 1"], (), "“log(a - 2) <= 1”"),
        (["c = 0.5", "aa = 0.5"], (), "“aa” is not an input or a target"),
    ],
)
def test_a_rule_that_cannot_be_met_is_named(cube, rules, ranges, named):
    with pytest.raises(BpdeskError) as raised:
        next_experiments(cube, anywhere(*rules, ranges=ranges), 1)
    assert named in str(raised.value)


def test_a_misspelt_column_is_not_taken_for_a_new_name(exact, uniform):
    water, cement = uniform("ab").values()
    context = exact(lambda x: x[:, 0], water_kg=water, cement=cement)
    for rule in ("water = 0.5 * cement", "cemnt = 2 * water_kg", "age = 28"):
        with pytest.raises(BpdeskError, match="no goal or constraint uses it"):
            OptimizationProblem(context, anywhere(rule))
    for rules in (["cost = 2 * cement"], ["cement2 = 2 * cement"], ["water = cement", "water <= 1"], ['"age" = 28']):
        OptimizationProblem(context, anywhere(*rules))


def test_named_values_are_goals_and_columns(cube):
    rules = ("mass = a + b + c", "thin = mass <= 2", "chance = y / mass")
    goals = (Goal("cost = 1 + (a - 0.3)^2 + (b - 0.6)^2 + mass * c", "minimize"), Goal("mass", low=0.5))
    recipes = find_recipes(cube, anywhere(*rules, goals=goals))
    assert recipes.prediction.raw[0] == pytest.approx([0.3, 0.6, 0], abs=0.005)
    table = recipes.table()
    assert table.names[-8:-3] == ("mass", "thin", "chance (2)", "cost", "chance")
    a, b, c = cube.sample[recipes.nearest[0]]
    shown = comparison(cube, recipes)
    assert shown.columns[0].text(6) == "cost"
    assert float(shown.columns[-1].text(6)) == pytest.approx(
        1 + (a - 0.3) ** 2 + (b - 0.6) ** 2 + (a + b + c) * c, 1e-3
    )
    runs = next_experiments(cube, recipes.constraints, 3)
    assert runs["mass"].values == pytest.approx(sum(runs[name].values for name in "abc"))
    with pytest.raises(BpdeskError, match="can be computed: sqrt"):
        next_experiments(cube, anywhere(goals=(Goal("sqrt(-1 - a)", "minimize"),)), 1)


@pytest.mark.parametrize("rule", ["abs(y - 3) <= 1", "2 <= y <= 4", "log(2) <= log(y) <= log(4)", "2 / c <= y / c"])
def test_the_chance_of_a_curved_limit_is_that_of_its_plain_form(cube, rule):
    outputs, spread = np.array([[2.2], [3], [5]]), np.full((3, 1), 0.8)
    chance = np.exp(OptimizationProblem(cube, anywhere(rule)).log_chance(np.full((3, 3), 0.5), outputs, spread))
    top = np.inf if "c" in rule else 4
    assert chance == pytest.approx(norm.cdf(top, outputs[:, 0], 0.8) - norm.cdf(2, outputs[:, 0], 0.8), abs=0.005)


def test_a_missed_limit_on_a_name_is_told_in_its_own_terms(cube):
    recipes = find_recipes(cube, anywhere("worth = 10 * y + a + 5", goals=(Goal("worth", low=100),)))
    assert "“worth” reaches 56 against a limit of 100" in str(recipes.notes[0])


def test_dates_count_in_days(make_table, train):
    days = np.random.default_rng(0).integers(0, 100, (2, 40))
    dates = [Column(name, "date", (18_000.0 + each) * SECONDS_PER_DAY) for name, each in zip("ab", days, strict=True)]
    table = make_table(y=days[0] - days[1]).with_column(dates[0]).with_column(dates[1])
    context = AnalysisContext(train(table, "y", hidden=(), max_epochs=5))
    runs = next_experiments(context, anywhere("wait = a - b = 28", "(a - 18000)^2 <= 2500"), 3, "learn")
    assert (runs["a"].values - runs["b"].values) / SECONDS_PER_DAY == pytest.approx(28)
    assert runs["wait"].values == pytest.approx(28) and runs["a"].values.max() <= 18_050 * SECONDS_PER_DAY


@pytest.mark.parametrize("declared", [True, False])
def test_a_derived_input_is_fixed_exactly_and_a_cost_is_saved_edited_and_dropped(bpdesk_command, tmp_path, declared):
    water, cement = np.random.default_rng(0).uniform([150, 250], [220, 500], (120, 2)).round(1).T
    columns = {"water": water, "cement": cement, "r": (water / cement).round(4), "y": 90 - 70 * water / cement}
    names = [name for name in columns if not (declared and name == "r")]
    data, saved = tmp_path / "a.csv", tmp_path / "a.bpdesk"
    np.savetxt(data, np.column_stack([columns[n] for n in names]), "%.8g", ",", header=",".join(names), comments="")
    formula = ["--formula", "r = water / cement"] if declared else []
    bpdesk_command("train", data, *formula, "--target", "y", "--algorithm", "lm", "--hidden", "2", "-o", saved)

    def optimize(*words):
        result = bpdesk_command("optimize", saved, "--count", 1, *words)
        assert result.status == 0, result.err
        rows = list(csv.DictReader(io.StringIO(result.out)))
        return {
            name: np.array([float(row[name]) for row in rows])
            for name in rows[0]
            if name in (*columns, "cost") and rows[0][name]
        }

    best = optimize("--minimize", "cost = 2 * cement + water", "--fix", "r=0.4537", "--save")
    runs = optimize("--define", "cost = cement", "--range", "cost=400:", "--next", 3)
    for rows in (best, runs):
        assert rows["water"] / rows["cement"] == pytest.approx(0.4537, abs=1e-9)
    assert best["cost"] == pytest.approx(2 * best["cement"] + best["water"])
    # A run sheet gives what is computed to five digits, and the inputs in full.
    assert runs["cost"].tolist() == runs["cement"].round(2).tolist() and runs["cost"].min() >= 400
    assert bpdesk.load(saved).constraints.rules == ("cost = 2 * cement + water",)
    assert "cost" not in optimize("--drop", "cost", "--next", 1)
    for words, said in (
        (["--require", "cost = 3 * cement"], "has a formula already"),
        (["--define", "water = 2 * cement"], "is a column"),
        (["--fix", "r=5"], "r fixed at 5"),
    ):
        assert said in bpdesk_command("optimize", saved, *words).err

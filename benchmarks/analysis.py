"""Explore and Optimize: their speed on concrete.csv, and their answers where the truth is known."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from benchmarks import SHARED_DATA, best_time, duration, print_table
from bpdesk.analysis.constraints import Constraints, Goal, InputRange, Tolerance
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.contributions import contributions
from bpdesk.analysis.importance import importance
from bpdesk.analysis.interactions import interactions
from bpdesk.analysis.profiles import profile, surface
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.optimize import find_front, find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.robustness import robustness
from bpdesk.analysis.recipes.window import find_window
from bpdesk.analysis.typical import typical_case
from bpdesk.core.settings import Settings
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.samples import open_sample
from samples.simulate import CERAMIC_TARGETS, DOPANT_RANGES, ceramic_truth

BEST_BLEND = np.array([30.0, 25, 20, 15, 10])
_CURVATURE = np.array([3.6, 0.3, 1.9, 0.9, 0.05])


def blend_truth(parts: np.ndarray) -> np.ndarray:
    """A simulated five-part mixture: one peak, at `BEST_BLEND`, where the first two parts interact."""
    away = (parts - BEST_BLEND) / 50
    return 20 + 60 * np.exp(-(away**2 @ _CURVATURE + 0.8 * away[:, 0] * away[:, 1]))[:, None]


@dataclass(frozen=True)
class World:
    """A simulation whose truth is known. `draw(random, rows)` gives possible inputs."""

    name: str
    ranges: dict[str, tuple[float, float]]
    goals: tuple[Goal, ...]
    truth: Callable[[np.ndarray], np.ndarray]
    draw: Callable[[np.random.Generator, int], np.ndarray]
    noise: float

    def measure(self, inputs: np.ndarray, random: np.random.Generator) -> np.ndarray:
        true = self.truth(inputs)
        return np.hstack([inputs, true * random.normal(1, self.noise, true.shape)])

    def table(self, rows: np.ndarray) -> Table:
        names = (*self.ranges, *(goal.name for goal in self.goals))
        return Table(tuple(Column(name, "number", values) for name, values in zip(names, rows.T, strict=True)))

    def regret(self, inputs: np.ndarray, target: int) -> np.ndarray:
        """How far each row truly is from the best possible, as a share of the target's range."""
        sign = 1 if self.goals[target].aim == "minimize" else -1
        ends = np.array(list(self.ranges.values())).T
        many = self.draw(np.random.default_rng(0), 20_000)
        best = BEST_BLEND[None] if self.truth is blend_truth else _true_optimum(self.truth, target, sign, ends)
        usual = self.truth(many)[:, target]
        return sign * (self.truth(inputs)[:, target] - self.truth(best)[0, target]) / np.ptp(usual)


def _true_optimum(truth: Callable[[np.ndarray], np.ndarray], target: int, sign: int, ends: np.ndarray) -> np.ndarray:
    from scipy.optimize import minimize

    return minimize(lambda x: sign * truth(x[None])[0, target], ends.mean(axis=0), bounds=ends.T).x[None]


def _blends(random: np.random.Generator, rows: int) -> np.ndarray:
    return random.multinomial(1000, random.dirichlet(np.full(5, 1.5), rows)) / 10


def _dopants(random: np.random.Generator, rows: int) -> np.ndarray:
    return random.uniform(*np.array(list(DOPANT_RANGES.values())).T, (rows, 5)).round(3)


BLEND = World("mixture", dict.fromkeys("abcde", (0.0, 100.0)), (Goal("y", "maximize"),), blend_truth, _blends, 0.02)
CERAMIC = World(
    "ceramic",
    DOPANT_RANGES,
    tuple(Goal(name, "maximize" if name == "permittivity" else "minimize") for name in CERAMIC_TARGETS),
    ceramic_truth,
    _dopants,
    0.01,
)


def trained(table: Table, targets: Sequence[str], **settings: Any) -> AnalysisContext:
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
    return AnalysisContext(
        start_training(table, roles, Settings().changed(algorithm="auto", **settings)).finish().result()
    )


def true_shares(world: World) -> np.ndarray:
    """Targets x inputs: the mean squared change in the truth when an input is drawn anew, as shares."""
    random = np.random.default_rng(0)
    rows, others = world.draw(random, 50_000), world.draw(random, 50_000)
    changes = []
    for index in range(rows.shape[1]):
        moved = rows.copy()
        if world is BLEND:
            moved *= ((100 - others[:, index]) / (100 - rows[:, index]))[:, None]
        moved[:, index] = others[:, index]
        changes.append(((world.truth(moved) - world.truth(rows)) ** 2).mean(axis=0))
    return np.transpose(changes / np.sum(changes, axis=0))


class Finding(NamedTuple):
    """Of one target: its inputs' shares, and the regrets of the best recipe and of the best measured row."""

    name: str
    found_shares: np.ndarray
    true_shares: np.ndarray
    within_data: float
    anywhere: float
    measured: float
    remarks: list[str]  # The codes of the notes on the recipe within the data.


def against_truth(world: World, table: Table, **settings: Any) -> Iterator[Finding]:
    context = trained(table, [goal.name for goal in world.goals], **settings)
    found, true = importance(context).values, true_shares(world)
    for target, goal in enumerate(world.goals):
        within, anywhere = (find_recipes(context, Constraints((goal,), count=1, within_data=w)) for w in (True, False))
        tried = within.prediction.raw, anywhere.prediction.raw, context.sample
        inside, outside, measured = (world.regret(rows, target).min() for rows in tried)
        remarks = [note.code for note in within.notes]
        yield Finding(goal.name, found[target], true[target], inside, outside, measured, remarks)


def campaign(world: World, seed: int, **settings: Any) -> tuple[float, float]:
    """15 random runs, then 4 rounds of 5, for the first goal: the least regret if they are proposed, and if random."""
    random, goal, inputs = np.random.default_rng(seed), world.goals[0], len(world.ranges)
    constraints = Constraints((goal,), tuple(InputRange(name, *ends) for name, ends in world.ranges.items()))
    rows = world.measure(world.draw(random, 15), random)
    by_chance = np.vstack([rows[:, :inputs], world.draw(random, 20)])
    for _ in range(4):
        table = Table(world.table(rows).columns[: inputs + 1])
        proposed = next_experiments(trained(table, [goal.name], seed=seed, **settings), constraints, 5)
        runs = np.column_stack([proposed[name].values for name in world.ranges])
        rows = np.vstack([rows, world.measure(runs, random)])
    return world.regret(rows[:, :inputs], 0).min(), world.regret(by_chance, 0).min()


def _truth() -> None:
    random, lines = np.random.default_rng(0), []
    tables = [(CERAMIC, open_sample("ceramic").table), (BLEND, BLEND.table(BLEND.measure(_blends(random, 90), random)))]
    for world, table in tables:
        for name, found, true, *regrets, _ in against_truth(world, table):
            orders = [" ".join(list(world.ranges)[i].split("_")[0] for i in np.argsort(-s)) for s in (found, true)]
            figures = (f"{figure:.1%}" for figure in (np.abs(found - true).max(), *regrets))
            lines.append((f"{world.name}: {name}", *orders, *figures))
    of_shares = "Ranking found", "True ranking", "Largest error in a share"
    print_table(("Target", *of_shares, "Regret within the data", "Anywhere", "Best measured"), lines)


def _campaigns() -> None:
    lines = []
    for world in (BLEND, CERAMIC):
        proposed, by_chance = np.array([campaign(world, seed) for seed in range(20)]).T
        wins = f"{(proposed < by_chance).sum()} of {len(proposed)}"
        lines.append((world.name, wins, f"{np.median(proposed):.1%}", f"{np.median(by_chance):.1%}"))
    print_table(("Campaign", "Proposed runs end nearer", "Median regret", "With random runs"), lines)


def _speed() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from bpdesk.charts.base import Chart, Figure
    from bpdesk.charts.profiles import map_figure, profile_figure

    application = QApplication.instance() or QApplication([])
    table = read_table(SHARED_DATA / "clean" / "concrete.csv")
    cement, *_, age, strength = table.names
    context = trained(table, [strength])
    centre, chart = typical_case(context), Chart()
    points = cycle(context.with_values(centre, {0: value}) for value in np.linspace(200, 400, 50))
    chart.resize(1010, 480)
    chart.show()

    def draw(figure: Figure) -> None:
        chart.show_figure(figure)
        application.processEvents()
        chart.viewport().repaint()

    at_28_days = (InputRange(age, 28, 28),)
    cheapest = Constraints((Goal(cement, "minimize"), Goal(strength, low=60)), at_28_days)
    both = Constraints((Goal(cement, "minimize"), Goal(strength, "maximize")), at_28_days)
    ruled = Constraints(cheapest.goals, at_28_days, tuple(r.rule(context.names) for r in context.relations))
    water = table.names[3]
    ratio = replace(cheapest, rules=(f"{water} / {cement} <= 0.5",))
    curved = replace(cheapest, rules=(f"{water} / sqrt({cement}) = 9",))
    robust = replace(cheapest, tolerances=tuple(Tolerance(name, 2, percent=True) for name in table.names[:7]))
    problem, recipe = OptimizationProblem(context, robust), find_recipes(context, robust).prediction.raw[0]
    jobs: list[tuple[str, str, Callable[[], object]]] = [
        (
            "Profiler update, drawn",
            "33 ms",
            lambda: draw(profile_figure(context, profile(context, next(points), range(8)), [0])),
        ),
        ("Contour map, drawn", "200 ms", lambda: draw(map_figure(surface(context, next(points), 0, 3), 0))),
        ("Permutation importance with ranges", "1 s", lambda: importance(context)),
        ("Five recipes", "3 s", lambda: find_recipes(context, cheapest)),
        ("Five recipes under the proposed rule", "3 s", lambda: find_recipes(context, ruled)),
        ("Five recipes under a ratio", "3 s", lambda: find_recipes(context, ratio)),
        ("Five recipes on a curved equality", "3 s", lambda: find_recipes(context, curved)),
        ("Five recipes with seven tolerances", "3 s", lambda: find_recipes(context, robust)),
        ("A recipe's spread and tolerance costs", "", lambda: robustness(problem, recipe)),
        ("Operating window", "", lambda: find_window(problem, recipe)),
        ("Trade-off front", "", lambda: find_front(context, both)),
        ("Five next experiments", "", lambda: next_experiments(context, both, 5)),
        ("Interactions", "", lambda: interactions(context)),
        ("Shapley values of one row", "", lambda: contributions(context, centre)),
    ]
    print_table(("Work", "Time", "Goal"), [(name, duration(best_time(job)[0]), goal) for name, goal, job in jobs])
    _against_a_script(context, cheapest)


def _against_a_script(context: AnalysisContext, constraints: Constraints) -> None:
    """The same search as people script it: SciPy's defaults, one recipe a call, with the same model and limits."""
    from scipy.optimize import NonlinearConstraint, differential_evolution

    def margins(mix: np.ndarray) -> tuple[float, float]:
        outputs, _, distance = context.assess(np.append(mix, 28)[None])
        return outputs[0, 0] - 60, 1 - distance[0]

    ranges, limits = np.column_stack([context.low, context.high])[:-1], NonlinearConstraint(margins, 0, np.inf)
    script = partial(differential_evolution, lambda mix: mix[0], ranges, constraints=limits, polish=False, rng=0)
    theirs, result = best_time(script, repeats=1)
    ours, recipes = best_time(lambda: find_recipes(context, replace(constraints, count=1, chance=0)))
    lines = [("bpdesk", duration(ours), recipes.prediction.raw[0, 0]), ("SciPy script", duration(theirs), result.fun)]
    print_table(("Least cement for 60 MPa", "Time", "Cement"), lines)


def main(argv: Sequence[str]) -> None:
    parts = {"speed": _speed, "truth": _truth, "campaigns": _campaigns}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=list(parts), help="default: all")
    chosen = parser.parse_args(argv).part
    for name, part in parts.items():
        if chosen in (None, name):
            part()

"""Optimize: the chances stated for the recipes that the search returns, against the truth in simulations."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchmarks import SHARED_DATA, print_table
from benchmarks.analysis import BLEND, CERAMIC, trained
from bpdesk.analysis.constraints import Constraints, Goal, Tolerance
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.data.reading import read_table
from bpdesk.data.table import Column, Table

_BATCHES, _TYPICAL_ROWS = 20_000, 1000
_SMALL_PRICE, _PRICE_SPREAD = 0.1, 0.7


@dataclass(frozen=True)
class Plant:
    """A simulation. Its results scatter by `noise`, with this `correlation` between any two of them.

    The cheapest recipe is sought, at these `prices`, that keeps each result within its `limits`.
    """

    name: str
    rows: int
    draw: Callable[[np.random.Generator, int], np.ndarray]
    truth: Callable[[np.ndarray], np.ndarray]
    noise: tuple[float, ...]
    limits: tuple[tuple[float | None, float | None], ...]
    prices: tuple[float, ...]
    percent: float
    correlation: float = 0.0
    is_mixture: bool = False

    @property
    def inputs(self) -> list[str]:
        return [f"x{number}" for number in range(len(self.prices))]

    @property
    def targets(self) -> list[str]:
        return [f"y{number}" for number in range(len(self.noise))]

    def measure(self, inputs: np.ndarray, random: np.random.Generator) -> np.ndarray:
        own, shared = random.normal(size=(len(inputs), len(self.noise))), random.normal(size=(len(inputs), 1))
        return self.truth(inputs) + self.noise * (own * (1 - self.correlation) ** 0.5 + shared * self.correlation**0.5)

    def trained(self, seed: int) -> AnalysisContext:
        random = np.random.default_rng(seed)
        inputs = self.draw(random, self.rows)
        columns = zip([*self.inputs, *self.targets], np.hstack([inputs, self.measure(inputs, random)]).T, strict=True)
        table = Table(tuple(Column(name, "number", values) for name, values in columns))
        return trained(table, self.targets, seed=seed, workers=1)

    def varied(self, random: np.random.Generator) -> Plant:
        """With other prices and easier limits, so that the search meets other errors of the model."""
        inputs = self.draw(np.random.default_rng(0), _TYPICAL_ROWS)
        spans, deviations = np.ptp(inputs, axis=0), self.truth(inputs).std(axis=0)
        # About half of the inputs that cost nothing stay so: those are the ones that a search is freest to exploit.
        small = _SMALL_PRICE * np.max(self.prices * spans) / spans * random.integers(2, size=len(spans))
        prices = np.where(self.prices, self.prices, small) * random.lognormal(0, _PRICE_SPREAD, len(spans))
        limits = []
        for (low, high), ease in zip(self.limits, deviations * random.uniform(0, 1, len(deviations)), strict=True):
            move = ease if low is None else -ease
            limits.append(tuple(None if end is None else float(end + move) for end in (low, high)))
        return replace(self, prices=tuple(prices.round(4).tolist()), limits=tuple(limits))

    def constraints(self, percent: float) -> Constraints:
        cost = " + ".join(f"{price} * {name}" for price, name in zip(self.prices, self.inputs, strict=True) if price)
        limits = (Goal(name, low=low, high=high) for name, (low, high) in zip(self.targets, self.limits, strict=True))
        constraints = Constraints((Goal(cost, "minimize"), *limits))
        for name in self.inputs if percent else ():
            constraints = constraints.with_tolerance(Tolerance(name, percent, percent=True))
        return constraints

    def true_chance(self, recipe: np.ndarray, percent: float) -> float:
        random = np.random.default_rng(0)
        made = recipe * (1 + random.uniform(-percent, percent, (_BATCHES, len(recipe))) / 100)
        if self.is_mixture:
            made *= recipe.sum() / made.sum(axis=1, keepdims=True)
        low, high = np.array(self.limits, dtype=float).T
        results = self.measure(made, random)
        return float((~((results < low) | (results > high))).all(axis=1).mean())


def _real_mixes(random: np.random.Generator, rows: int) -> np.ndarray:
    """The inputs of concrete.csv, which lie in clumps and repeat each mix at several ages."""
    inputs = np.column_stack([c.values for c in read_table(SHARED_DATA / "clean" / "concrete.csv").columns[:-1]])
    mixes = np.unique(inputs[:, :-1], axis=0, return_inverse=True)[1]
    return inputs[np.argsort(random.permutation(mixes.max() + 1)[mixes], kind="stable")[:rows]]


def _abrams(x: np.ndarray) -> np.ndarray:
    """Abrams' law, with slag and ash that react late, and a gain from plasticiser that levels off."""
    cement, slag, ash, water, plasticiser, _, fine, age = x.T
    late = age / (age + 20)
    ratio = water / (cement + 1.1 * late * slag / (1 + slag / 600) + 0.8 * late * ash)
    packing = 1 + 0.12 * np.tanh(plasticiser / 6) - ((fine - 760) / 600) ** 2
    return (135 / 13**ratio * age / (4 + 0.85 * age) * packing)[:, None]


def _friedman(x: np.ndarray) -> np.ndarray:
    """Friedman's (1991) function of five inputs. Any others have no effect."""
    return (10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3] + 5 * x[:, 4])[:, None]


def _coating(x: np.ndarray) -> np.ndarray:
    a, b, c, d = x.T
    return np.column_stack([20 + 12 * a + 8 * b * c - 6 * (d - 1.5) ** 2, 30 + 10 * np.log(a * b) + 5 * c + 2 * d])


def _uniform(low: float, high: float, inputs: int) -> Callable[[np.random.Generator, int], np.ndarray]:
    return lambda random, rows: random.uniform(low, high, (rows, inputs)).round(3)


_DIELECTRIC = (None, 1.0), (3000, None), (None, 17)
_COATING = Plant("coating", 80, _uniform(1, 2, 4), _coating, (1.5, 1.0), ((56, None), (49, None)), (3, 2, 2, 1), 4, 0.8)
_WIDE = Plant("20 inputs", 150, _uniform(0, 1, 20), _friedman, (1.0,), ((18, None),), (1, 1, 1, 3, 2, *[0] * 15), 5)
PLANTS = (
    Plant("concrete", 400, _real_mixes, _abrams, (4.0,), ((68, None),), (1, 0, 0, 0, 0, 0, 0, 0), 2),
    Plant("Friedman", 60, _uniform(0, 1, 8), _friedman, (1.0,), ((18, None),), (1, 1, 1, 3, 2, 0, 0, 0), 5),
    Plant("mixture", 60, BLEND.draw, BLEND.truth, (1.5,), ((68, None),), (5, 1, 3, 2, 1), 8, is_mixture=True),
    Plant("ceramic", 60, CERAMIC.draw, CERAMIC.truth, (0.05, 60, 0.6), _DIELECTRIC, (1, 1, 1, 1, 1), 5),
    _COATING,
    replace(_COATING, name="noisy coating", rows=400, noise=(3.0, 2.0), limits=((54, None), (47, None))),
    _WIDE,
    replace(_WIDE, name="20 inputs, noisy", rows=400, noise=(2.0,)),
    replace(_COATING, name="precise coating", noise=(0.1, 0.1), limits=((54, 58), (49, None))),
)


def stated_and_true(plant: Plant, context: AnalysisContext, goals: int) -> np.ndarray:
    """For the best recipe of each goal: the plant's own, and then varied ones. Every other one has tolerances."""
    seed = context.run.settings.seed
    random, chances = np.random.default_rng((seed, 1)), []
    for goal in range(goals):
        posed, percent = plant.varied(random) if goal else plant, plant.percent * ((seed + goal) % 2)
        recipes = find_recipes(context, replace(posed.constraints(percent), count=1))
        chances.append((recipes.chance[0], posed.true_chance(recipes.prediction.raw[0], percent)))
    return np.array(chances)


def summary(name: str, chances: np.ndarray) -> tuple[str, ...]:
    """Of tables x goals x (stated, true). The goals of one table share its errors, so only tables count as cases."""

    def gap(gaps: np.ndarray) -> str:
        return f"{gaps.mean():+.0f} ± {gaps.std(ddof=1) / len(gaps) ** 0.5:.0f}"

    gaps = 100 * (chances[..., 1] - chances[..., 0])
    stated, true = chances.mean(axis=(0, 1))
    return name, f"{stated:.0%}", f"{true:.0%}", gap(gaps.mean(axis=1)), gap(gaps[:, 0]), f"{np.abs(gaps).mean():.0f}"


HEADINGS = "Simulation", "Stated", "True", "True less stated", "Hardest goal alone", "Usual gap of a recipe"


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="tables drawn from each simulation")
    parser.add_argument("--first", type=int, default=400, help="the first seed")
    parser.add_argument("--goals", type=int, default=4, help="searches in each table")
    parser.add_argument("--only", choices=[plant.name for plant in PLANTS], help="default: all")
    arguments, found = parser.parse_args(argv), {}
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    for plant in (plant for plant in PLANTS if arguments.only in (None, plant.name)):
        found[plant.name] = np.array([stated_and_true(plant, plant.trained(seed), arguments.goals) for seed in seeds])
    found["all"] = np.concatenate(list(found.values()))
    print_table(HEADINGS, [summary(name, chances) for name, chances in found.items()])

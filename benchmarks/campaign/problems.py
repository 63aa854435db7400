"""Three simulated laboratories, each with one result to maximise. None is a quadratic, and each has noise."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.analysis.plans.factors import Factor
from bpdesk.data.table import Table

NOISE = 0.02  # The standard deviation of a measurement, as a share of the result's range.


@dataclass(frozen=True)
class Laboratory:
    """`truth` takes rows x factors, with a category as the place of its level. A `mixture` sums to 100."""

    name: str
    factors: tuple[Factor, ...]
    truth: Callable[[np.ndarray], np.ndarray]
    mixture: bool = False

    @property
    def rules(self) -> tuple[str, ...]:
        return (" + ".join(factor.name for factor in self.factors) + " = 100",) if self.mixture else ()

    @cached_property
    def ends(self) -> np.ndarray:
        return np.array([(0, len(f.levels) - 1) if f.levels else (f.low, f.high) for f in self.factors], float).T

    def draw(self, random: np.random.Generator, count: int) -> np.ndarray:
        """Allowed settings, evenly at random."""
        low, high = self.ends
        if self.mixture:
            rows = low + (100 - low.sum()) * random.dirichlet(np.ones(len(low)), 4 * count)
            return rows[(rows <= high).all(axis=1)][:count]
        rows = random.uniform(low, high, (count, len(low)))
        for index, factor in enumerate(self.factors):
            if factor.levels:
                rows[:, index] = random.integers(len(factor.levels), size=count)
        return rows

    def near(self, random: np.random.Generator, centres: np.ndarray, count: int, scatter: float) -> np.ndarray:
        """Allowed settings round the centres, and the centres themselves."""
        low, high = self.ends
        steps = random.normal(0, scatter, (count, len(low))) * (high - low) * [not f.levels for f in self.factors]
        rows = np.clip(centres[random.integers(len(centres), size=count)] + steps, low, high)
        if self.mixture:
            rows = low + (rows - low) * (100 - low.sum()) / (rows - low).sum(axis=1, keepdims=True)
        return np.vstack([centres, rows[(rows <= high + 1e-9).all(axis=1)]])

    def maximum(self, function: Callable[[np.ndarray], np.ndarray], random: np.random.Generator) -> np.ndarray:
        """The allowed setting at which a function is greatest, by ever closer random search."""
        rows = self.draw(random, 2000)
        for scatter in (0.2, 0.08, 0.03, 0.01):
            rows = self.near(random, rows[np.argsort(-function(rows))[:10]], 500, scatter)
        return rows[function(rows).argmax()]

    @cached_property
    def best(self) -> float:
        return max(self.truth(self.maximum(self.truth, np.random.default_rng(seed))[None])[0] for seed in range(20))

    @cached_property
    def span(self) -> float:
        return self.best - self.truth(self.draw(np.random.default_rng(0), 20_000)).min()

    def settings(self, table: Table) -> np.ndarray:
        columns = [
            [f.levels.index(table[f.name].text(row)) for row in range(table.rows)] if f.levels else table[f.name].values
            for f in self.factors
        ]
        return np.array(columns, float).T

    def measure(self, rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        return (self.truth(rows) + random.normal(0, NOISE * self.span, len(rows))).round(2)

    def regret(self, setting: np.ndarray) -> float:
        """How far a setting truly falls short of the best, as a share of the result's range."""
        return float(self.best - self.truth(setting[None])[0]) / self.span


def _reaction(rows: np.ndarray) -> np.ndarray:
    """The yield of B in A -> B -> C. Heat speeds the loss more than the gain."""
    temperature, minutes, catalyst, ph, stirring = rows.T
    coldness = 1 / (temperature + 273) - 1 / 353
    forming = 0.11 * np.exp(-5000 * coldness) * catalyst / (1 + catalyst) * np.exp(-(((ph - 6.2) / 2.2) ** 2))
    forming *= 1 - 0.4 * np.exp(-stirring / 250)
    losing = 0.006 * np.exp(-9000 * coldness) * (1 + 0.3 * catalyst**2)
    return 100 * forming / (losing - forming) * (np.exp(-forming * minutes) - np.exp(-losing * minutes))


def _coating(rows: np.ndarray) -> np.ndarray:
    """Adhesion peaks at one ratio of hardener to resin and at some filler, and a little additive is enough."""
    resin, hardener, filler, solvent, additive = rows.T
    cure = np.exp(-((np.log(hardener / resin / 0.42) / 0.75) ** 2))
    body = np.exp(-(((filler - 22) / 20) ** 2)) * (1 - np.exp(-solvent / 7))
    return 5 + 45 * cure * body * (resin + hardener) / 70 + 9 * additive / (2 + additive) - 0.8 * additive


def _ceramic(rows: np.ndarray) -> np.ndarray:
    """Each powder sinters best at its own temperature. The strongest has the narrowest window."""
    temperature, hours, pressure, binder, powder = rows.T
    kind = powder.astype(int)
    heat = temperature + 45 * np.log(hours / 3) - np.array([1230, 1330, 1280])[kind]
    window = np.exp(-((heat / np.array([130, 90, 110])[kind]) ** 2))
    green = (1 - 0.5 * np.exp(-pressure / 70)) * np.exp(-(((binder - 2 - pressure / 150) / 3.2) ** 2))
    return 120 + np.array([230, 300, 255])[kind] * window * green - 4 * hours


REACTION = Laboratory(
    "reaction",
    (
        Factor("temperature", 50, 110),
        Factor("minutes", 10, 120),
        Factor("catalyst", 0.2, 3),
        Factor("pH", 4, 9),
        Factor("stirring", 100, 800),
    ),
    _reaction,
)
COATING = Laboratory(
    "coating (mixture)",
    (
        Factor("resin", 25, 70),
        Factor("hardener", 5, 40),
        Factor("filler", 0, 45),
        Factor("solvent", 2, 30),
        Factor("additive", 0, 10),
    ),
    _coating,
    mixture=True,
)
CERAMIC = Laboratory(
    "ceramic (category)",
    (
        Factor("temperature", 1150, 1450),
        Factor("hours", 1, 8),
        Factor("pressure", 50, 300),
        Factor("binder", 0.5, 6),
        Factor("powder", levels=("A", "B", "C")),
    ),
    _ceramic,
)
LABORATORIES = (REACTION, COATING, CERAMIC)

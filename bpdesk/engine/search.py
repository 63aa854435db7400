"""GA-BP and PSO-BP: a population searches for the weights that back-propagation starts from."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work
from bpdesk.engine.monotone import WeightBounds
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.objective import Objective
from bpdesk.engine.rows import Rows, StackedRows
from bpdesk.engine.starts import draw_weights

MOST_SEARCH_ROWS = 1000

# The loss of a member whose outputs overflow.
_WORST_FITNESS = 1e100

_BLEND_REACH = 0.25
_MUTATION_SPREAD = 0.3

_INERTIA = 0.729
_ACCELERATION = 1.494
_TOP_SPEED = 0.3


class Search(ABC):
    """A population of weight vectors, improved a generation at a time.

    A member's fitness is its loss on the training rows (a fixed sample of them, if they are many): lower is fitter.
    `best` is the fittest member so far, and `curve` holds each generation's best and mean loss, as for all the rows.
    """

    def __init__(
        self,
        architecture: Architecture,
        settings: Settings,
        rows: Rows,
        random: np.random.Generator,
        bounds: WeightBounds | None = None,
    ) -> None:
        self.settings = settings
        self.random = random
        self.members = np.array([draw_weights(architecture, settings, random) for _ in range(settings.population)])
        self._bounds = bounds
        if bounds:
            self.members = bounds.reflected(self.members)
        self.fitness = np.empty(settings.population)
        self.best, self.best_fitness = self.members[0].copy(), np.inf
        self.curve: list[tuple[float, float]] = []
        known = np.flatnonzero(rows.importance().any(axis=1))
        if len(known) > MOST_SEARCH_ROWS:
            known = random.choice(known, MOST_SEARCH_ROWS, replace=False)
        sample = rows.select(known)
        self._to_all_rows = rows.total / sample.total
        self._turns = math.ceil(settings.population / architecture.stack_size(len(sample)))
        together = math.ceil(settings.population / self._turns)
        stack = Stack(architecture, self.members[:together].copy(), np.full(together, settings.steepness))
        self._objective = Objective(stack, StackedRows([sample] * together, np.float64), settings)

    @property
    def finished(self) -> bool:
        return len(self.curve) == self.settings.generations

    def generation(self) -> Work:
        if self.curve:
            self.move()
            if self._bounds:
                self._bounds.project(self.members)
        for turn in range(self._turns):
            members = self.members[turn :: self._turns]
            self._objective.stack.weights[: len(members)] = members
            yield from self._objective.measure()
            self.fitness[turn :: self._turns] = self._objective.loss[: len(members)] * self._to_all_rows
            yield
        np.fmin(self.fitness, _WORST_FITNESS, self.fitness)
        fittest = self.fitness.argmin()
        if self.fitness[fittest] < self.best_fitness:
            self.best, self.best_fitness = self.members[fittest].copy(), self.fitness[fittest]
        self.curve.append((self.best_fitness, self.fitness.mean()))

    @abstractmethod
    def move(self) -> None:
        """Make the next generation's members from this one's."""


class Genetic(Search):
    """A real-coded genetic algorithm (Montana and Davis 1989, for networks).

    Parents win tournaments of two. A child is a random blend of two parents, weight by weight, or a copy of one.
    Mutation adds normal noise that narrows over the generations. The best member always survives.
    """

    def move(self) -> None:
        random, settings, shape = self.random, self.settings, self.members.shape
        first, second = random.integers(shape[0], size=(2, 2, shape[0]))
        children, mates = self.members[np.where(self.fitness[first] <= self.fitness[second], first, second)]
        crossing = random.random((shape[0], 1)) < settings.crossover
        children += crossing * random.uniform(-_BLEND_REACH, 1 + _BLEND_REACH, shape) * (mates - children)
        mutating = random.random(shape) < settings.mutation
        spread = _MUTATION_SPREAD * (1 - len(self.curve) / settings.generations)
        children[mutating] += random.normal(0, spread, np.count_nonzero(mutating))
        children[0] = self.best
        self.members = children.copy()


class Swarm(Search):
    """Particle swarm optimisation (Kennedy and Eberhart 1995), with the constants of Clerc and Kennedy (2002).

    v = 0.729 v + 1.494 r₁ (own best - x) + 1.494 r₂ (swarm's best - x), held to a top speed.
    """

    def move(self) -> None:
        if len(self.curve) == 1:
            self.velocity = np.zeros_like(self.members)
            self.own_best, self.own_fitness = self.members.copy(), self.fitness.copy()
        better = self.fitness < self.own_fitness
        self.own_best[better], self.own_fitness[better] = self.members[better], self.fitness[better]
        self.velocity *= _INERTIA
        for attractor in (self.own_best, self.best):
            self.velocity += _ACCELERATION * self.random.random(self.members.shape) * (attractor - self.members)
        self.velocity.clip(-_TOP_SPEED, _TOP_SPEED, self.velocity)
        self.members += self.velocity


SEARCHES: dict[str, type[Search]] = {"ga": Genetic, "pso": Swarm}

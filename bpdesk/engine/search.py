"""GA-BP, PSO-BP and their kin: a population searches for the weights that back-propagation starts from."""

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

# Wolves, whales and sparrows search a box: weights up to this size, or up to the largest of the first generation.
_LEAST_BOX = 3.0
_PACK_LEADERS = 3
_PRODUCER_SHARE, _SCOUT_SHARE, _SAFETY_THRESHOLD = 0.2, 0.1, 0.8


class Search(ABC):
    """A population of weight vectors, improved a generation at a time.

    A member's fitness is its loss on the training rows (a fixed sample of them, if they are many): lower is fitter.
    `best` is the fittest member so far, and `curve` holds each generation's best and mean loss, as for all the rows.
    `own_best` has the best place that each member has been. Every search measures each member once a generation.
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
        self.own_best, self.own_fitness = self.members.copy(), np.full(settings.population, np.inf)
        self._box = max(_LEAST_BOX, np.abs(self.members).max())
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

    @property
    def remaining(self) -> float:
        """The share of the generations that is still to come."""
        return 1 - len(self.curve) / self.settings.generations

    def boxed(self, members: np.ndarray) -> np.ndarray:
        return members.clip(-self._box, self._box)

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
        better = self.fitness < self.own_fitness
        self.own_best[better], self.own_fitness[better] = self.members[better], self.fitness[better]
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
        spread = _MUTATION_SPREAD * self.remaining
        children[mutating] += random.normal(0, spread, np.count_nonzero(mutating))
        children[0] = self.best
        self.members = children.copy()


class Swarm(Search):
    """Particle swarm optimisation (Kennedy and Eberhart 1995). The default constants are Clerc and Kennedy's (2002).

    v = w v + c₁ r₁ (own best - x) + c₂ r₂ (swarm's best - x), held to a top speed.
    """

    def move(self) -> None:
        settings = self.settings
        if len(self.curve) == 1:
            self.velocity = np.zeros_like(self.members)
        self.velocity *= settings.inertia
        for pull, attractor in ((settings.cognitive, self.own_best), (settings.social, self.best)):
            self.velocity += pull * self.random.random(self.members.shape) * (attractor - self.members)
        self.velocity.clip(-settings.top_speed, settings.top_speed, self.velocity)
        self.members += self.velocity


class GreyWolves(Search):
    """The grey wolf optimiser (Mirjalili, Mirjalili and Lewis 2014).

    The three best places so far lead. A wolf goes to the mean, over the leaders, of leader - A |C leader - x|.
    For each weight A is uniform in ±a and C in 0 to 2, and a falls from 2 to 0.
    """

    def move(self) -> None:
        random, shape = self.random, self.members.shape
        if len(self.curve) == 1:
            self.leaders, self.leader_fitness = self.members[:0], self.fitness[:0]
        places, fitness = np.vstack([self.leaders, self.members]), np.append(self.leader_fitness, self.fitness)
        fittest = fitness.argsort(kind="stable")[:_PACK_LEADERS]
        self.leaders, self.leader_fitness = places[fittest], fitness[fittest]
        a = 2 * self.remaining
        total = np.zeros(shape)
        for leader in self.leaders:
            distance = np.abs(random.uniform(0, 2, shape) * leader - self.members)
            total += leader - random.uniform(-a, a, shape) * distance
        self.members = self.boxed(total / len(self.leaders))


class Whales(Search):
    """The whale optimisation algorithm (Mirjalili and Lewis 2016).

    Half of the whales spiral in: best + |best - x| eˡ cos 2πl, with l uniform in ±1. The others go to
    prey - A |C prey - x|, where the prey is the best place if |A| < 1 and else a random whale. For each weight A is
    uniform in ±a and C in 0 to 2, and a falls from 2 to 0.
    """

    def move(self) -> None:
        random, whales = self.random, self.members
        each = (len(whales), 1)
        stride = 2 * self.remaining * random.uniform(-1, 1, whales.shape)
        prey = np.where(np.abs(stride) < 1, self.best, whales[random.integers(len(whales), size=len(whales))])
        encircling = prey - stride * np.abs(random.uniform(0, 2, whales.shape) * prey - whales)
        turn = random.uniform(-1, 1, each)
        spiralling = self.best + np.abs(self.best - whales) * np.exp(turn) * np.cos(2 * np.pi * turn)
        self.members = self.boxed(np.where(random.random(each) < 0.5, encircling, spiralling))


class Sparrows(Search):
    """The sparrow search algorithm (Xue and Shen 2020). Each sparrow moves from its own best place, by its rank i.

    The fittest fifth are producers: they draw in by exp(-i / (α generations)), or at an alarm all take a normal step.
    Scroungers land beside the best producer, but the worse half fly off to Q exp((worst - x) / i²). A random tenth
    are scouts instead, and go to best + β |x - best|; the best itself edges away from the worst.
    """

    def move(self) -> None:
        random, (count, width) = self.random, self.members.shape
        order = self.own_fitness.argsort(kind="stable")
        places, fitness = self.own_best[order], self.own_fitness[order]
        rank = np.arange(1.0, count + 1)[:, None]
        normal = random.normal(size=(count, 1))
        if random.random() < _SAFETY_THRESHOLD:
            producing = places * np.exp(-rank / ((1 - random.random((count, 1))) * self.settings.generations))
        else:
            producing = places + normal
        signs = random.choice((-1.0, 1.0), places.shape)
        following = producing[0] + (np.abs(places - producing[0]) * signs).mean(axis=1, keepdims=True)
        starving = normal * np.exp((places[-1] - places) / rank**2)
        producers = max(1, round(_PRODUCER_SHARE * count))
        moved = np.select([rank <= producers, rank <= count / 2], [producing, following], starving)
        for scout in random.choice(count, round(_SCOUT_SHARE * count), replace=False):
            if fitness[scout] > fitness[0]:
                moved[scout] = places[0] + random.normal(size=width) * np.abs(places[scout] - places[0])
            else:
                lead = fitness[-1] - fitness[scout] + np.finfo(float).eps
                moved[scout] = places[scout] + random.uniform(-1, 1) * np.abs(places[scout] - places[-1]) / lead
        self.members[order] = self.boxed(moved)


SEARCHES: dict[str, type[Search]] = {"ga": Genetic, "pso": Swarm, "gwo": GreyWolves, "woa": Whales, "ssa": Sparrows}

"""Kinds of simulated table that were written after the method was settled."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from benchmarks.honesty.layouts import NEW_CASES, Layout, members, shuffled, size, walks, with_later


def hourly_counts_with_weather(random: Generator, signal: bool) -> Layout:
    rows = 24 * size(random, 20, 60)
    hours = np.arange(with_later(rows))
    daily = np.sin(2 * np.pi * hours / 24)[:, None] * random.normal(size=3)
    x = (daily + walks(random, len(hours), 3, 0.93)) / 1.3
    return Layout(x, walks(random, len(hours), 1, 0.85)[:, 0], rows)


def plant_that_changes_regime(random: Generator, signal: bool) -> Layout:
    """Inputs and disturbance each jump to a new level now and then, at times of their own."""
    rows = size(random, 500 if signal else 150, 1200)
    total = with_later(rows)
    regimes = np.cumsum(random.random((total, 4)) < 1 / 12, axis=0)
    levels = np.take_along_axis(random.normal(size=(total + 1, 4)), regimes, axis=0)
    noisy = 0.95 * levels + random.normal(0, 0.3, levels.shape)
    return Layout(noisy[:, :3], noisy[:, 3], rows)


def results_gathered_from_papers(random: Generator, signal: bool) -> Layout:
    """Papers of very unequal length, each with its own usual inputs and its own bias."""
    papers = size(random, 40 if signal else 15, 70)
    paper = np.repeat(np.arange(papers + NEW_CASES), np.minimum(random.geometric(0.2, papers + NEW_CASES), 25))
    x = 0.8 * random.normal(size=(paper.max() + 1, 4))[paper] + random.normal(0, 0.6, (len(paper), 4))
    disturbance = 0.85 * random.normal(size=paper.max() + 1)[paper] + random.normal(0, 0.5, len(paper))
    names = {"reference": np.char.add("Paper ", paper.astype(str))}
    return Layout(x, disturbance, int(np.count_nonzero(paper < papers)), names, shuffled(random))


def rows_pasted_again_and_rounded(random: Generator, signal: bool) -> Layout:
    """Most rows come a second time further down, with fewer digits."""
    cases = size(random, 50, 250)
    again = np.flatnonzero(random.random(cases) < 0.7)
    x, disturbance = random.normal(size=(cases + NEW_CASES, 5)), random.normal(size=cases + NEW_CASES)
    x = np.vstack([x[:cases], x[again].round(1), x[cases:]])
    return Layout(x, np.concatenate([disturbance[:cases], disturbance[again], disturbance[cases:]]), cases + len(again))


def classes_of_machines(random: Generator, signal: bool) -> Layout:
    """Each machine is sound or worn, and is measured several times. Its number has a name that means nothing here."""
    machine, rows = members(random, size(random, 50 if signal else 20, 90), 3, 8)
    x = random.normal(size=(machine.max() + 1, 4))[machine] + random.normal(0, 0.15, (len(machine), 4))
    names = {"Aggregat": np.char.add("M-", machine.astype(str))}
    disturbance = random.normal(size=machine.max() + 1)[machine]
    return Layout(x, disturbance, rows, names, shuffled(random), lambda y: np.where(y > 0.2, "worn", "sound"))


def latin_hypercube_by_its_first_factor(random: Generator, signal: bool) -> Layout:
    """Independent runs in a planned order, with long-tailed noise."""
    rows = size(random, 40, 200)
    levels = np.linspace(-1.7, 1.7, rows)
    plan = np.column_stack([levels, *(random.permutation(levels) for _ in range(3))])
    x = np.vstack([plan, random.uniform(-1.7, 1.7, (NEW_CASES, 4))])
    return Layout(x, random.standard_t(4, len(x)) / 2**0.5, rows)


LAYOUTS = (
    hourly_counts_with_weather,
    plant_that_changes_regime,
    results_gathered_from_papers,
    rows_pasted_again_and_rounded,
    classes_of_machines,
    latin_hypercube_by_its_first_factor,
)

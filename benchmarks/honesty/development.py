"""The kinds of simulated table on which the method was worked out."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from benchmarks.honesty.layouts import NEW_CASES, Layout, members, shuffled, size, walks, with_later


def few_independent_rows(random: Generator, signal: bool) -> Layout:
    rows = size(random, 40 if signal else 20, 80)
    return Layout(random.normal(size=(rows + NEW_CASES, 4)), random.normal(size=rows + NEW_CASES), rows)


def drifting_sensors(random: Generator, signal: bool) -> Layout:
    """With a signal the disturbance forgets quickly, so that there are 40 independent cases or more."""
    rows = size(random, 200 if signal else 60, 1000)
    total = with_later(rows)
    x = walks(random, total, 4, 1 - 10 / rows if signal else 1.0)
    return Layout(x, walks(random, total, 1, 0.5 if signal else 1.0)[:, 0], rows)


def slow_noise_in_a_long_log(random: Generator, signal: bool) -> Layout:
    rows = size(random, 1500, 5000)
    total = with_later(rows)
    return Layout(walks(random, total, 3, 0.95), walks(random, total, 1, 0.9)[:, 0], rows)


def shuffled_log_with_dates(random: Generator, signal: bool) -> Layout:
    rows = size(random, 300, 800)
    total = with_later(rows)
    dates = np.datetime64("2024-01-01T00") + np.arange(total)
    x, disturbance = walks(random, total, 3, 0.9), walks(random, total, 1, 0.8)[:, 0]
    return Layout(x, disturbance, rows, {"taken": dates}, shuffled(random))


def near_copies(random: Generator, signal: bool) -> Layout:
    group, rows = members(random, size(random, 40, 120), 2, 5)
    x = random.normal(size=(group.max() + 1, 5))[group] + random.normal(0, 0.02, (len(group), 5))
    disturbance = random.normal(size=group.max() + 1)[group] + random.normal(0, 0.1, len(group))
    return Layout(x, disturbance, rows, arrange=shuffled(random))


def specimens_within_batches(random: Generator, signal: bool) -> Layout:
    batch, specimens = members(random, size(random, 40 if signal else 15, 60), 2, 4)
    specimen = np.arange(len(batch)).repeat(2)
    batch = batch[specimen]
    x = random.normal(size=(batch.max() + 1, 3))[batch] + random.normal(0, 0.3, (specimen.max() + 1, 3))[specimen]
    disturbance = 0.9 * random.normal(size=batch.max() + 1)[batch] + random.normal(0, 0.4, len(batch))
    names = {"batch": np.char.add("B", batch.astype(str)), "specimen_id": np.char.add("S", specimen.astype(str))}
    return Layout(x, disturbance, 2 * specimens, names)


def mixes_at_several_ages(random: Generator, signal: bool) -> Layout:
    group, rows = members(random, size(random, 40 if signal else 15, 80), 4, 4)
    ages = np.resize([-1.3, -0.6, 0.4, 1.5], len(group))
    x = np.column_stack([random.normal(size=(group.max() + 1, 4))[group], ages])
    disturbance = 0.95 * random.normal(size=group.max() + 1)[group] + random.normal(0, 0.3, len(group))
    return Layout(x, disturbance, rows, arrange=shuffled(random))


def unnamed_batches(random: Generator, signal: bool) -> Layout:
    """One input is measured once for each batch, and nothing else shows the batches."""
    group, rows = members(random, size(random, 40 if signal else 20, 70), 4, 10)
    x = np.column_stack([random.normal(size=group.max() + 1)[group], random.normal(size=(len(group), 3))])
    disturbance = 0.9 * random.normal(size=group.max() + 1)[group] + random.normal(0, 0.45, len(group))
    return Layout(x, disturbance, rows, arrange=shuffled(random))


def factorial_in_standard_order(random: Generator, signal: bool) -> Layout:
    levels = [(4, 4, 3), (3, 3, 3, 3), (5, 5, 4), (8, 6, 3)][random.integers(4)]
    grid = np.indices(levels).reshape(len(levels), -1).T / (np.array(levels) - 1) * 3 - 1.5
    x = np.vstack([grid, grid[random.integers(len(grid), size=NEW_CASES)]])
    return Layout(x, random.normal(size=len(x)), len(grid))


def sweep(random: Generator, signal: bool) -> Layout:
    rows = size(random, 40, 300)
    x = np.append(np.linspace(-2, 2, rows), random.uniform(-2, 2, NEW_CASES))[:, None]
    return Layout(x, random.normal(size=len(x)), rows)


def sorted_by_the_target(random: Generator, signal: bool) -> Layout:
    rows = size(random, 40, 400)
    total = rows + NEW_CASES
    return Layout(random.normal(size=(total, 4)), random.normal(size=total), rows, arrange=np.argsort)


def rare_class(random: Generator, signal: bool) -> Layout:
    rows = size(random, 600, 1500)
    x, disturbance = random.normal(size=(rows + 4000, 4)), random.normal(size=rows + 4000)
    return Layout(x, disturbance, rows, answer=lambda y: np.where(y > np.quantile(y, 0.96), "fault", "ok"))


LAYOUTS = (
    few_independent_rows,
    drifting_sensors,
    slow_noise_in_a_long_log,
    shuffled_log_with_dates,
    near_copies,
    specimens_within_batches,
    mixes_at_several_ages,
    unnamed_batches,
    factorial_in_standard_order,
    sweep,
    sorted_by_the_target,
    rare_class,
)

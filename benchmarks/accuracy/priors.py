"""What declared directions cost or gain, whether they hold, and whether a wrong one is noticed."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Callable, Mapping

import numpy as np

from benchmarks import SHARED_DATA, duration, print_table
from benchmarks.accuracy.scoring import as_table
from bpdesk.core.settings import Settings
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.model.predictor.model import Model
from bpdesk.model.priors import declared
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.readings import read_for

CONCRETE_SEEDS, CURVES = 3, 200
AGES = np.concatenate([[-1000, 0], np.geomspace(1, 100_000, 60)])
REPEATS, ROWS, FRESH_ROWS, INPUTS = 20, 30, 1000, 4
NOISE = 0.3  # Of the truth's standard deviation.
# Each rises with all four inputs, which lie between 0 and 1.
TRUTHS = {
    "Saturating": lambda x: 1 - np.exp(-4 * x[0]) + 0.5 * np.sqrt(x[1]) + 0.2 * x[2] + 0.1 * x[3],
    "Product": lambda x: (0.2 + x[0]) * (0.2 + x[1]) + 0.3 * x[2] ** 2 + 0.1 * x[3],
    "Threshold": lambda x: np.tanh(8 * (x[0] - 0.5)) + x[1] ** 3 + 0.3 * x[2] + 0.1 * x[3],
    "Weakest link": lambda x: np.minimum(x[0], x[1]) + 0.2 * x[2] + 0.1 * x[3],
    "Least of three": lambda x: np.minimum.reduce([x[0], 0.2 + 0.6 * x[1], 1.5 * x[2]]) + 0.1 * x[3],
    "Median of three": lambda x: np.median(x[:3], axis=0) + 0.1 * x[3],
    "In series": lambda x: 1 / (1 / (0.1 + x[0]) + 1 / (0.1 + x[1]) + 0.3 / (0.1 + x[2])) + 0.02 * x[3],
}
# No member was designed or tuned on these.
FRESH_TRUTHS = {
    "Strongest link": lambda x: np.maximum(x[0], x[1]) + 0.2 * x[2] + 0.1 * x[3],
    "Power law": lambda x: (0.1 + x[0]) ** 0.7 * (0.1 + x[1]) ** 0.4 * (0.5 + x[2]) * (1 + 0.1 * x[3]),
    "S-curve of a sum": lambda x: 1 / (1 + np.exp(7 - 6 * x[0] - 4 * x[1] - 3 * x[2] - x[3])),
    "Hinge": lambda x: np.maximum(x[0] + x[1] - 1, 0) + 0.2 * np.minimum(x[2], 0.5) + 0.05 * x[3],
    "Least of four": lambda x: np.minimum.reduce([x[0], np.sqrt(x[1]), 0.3 + 0.5 * x[2], 0.4 + x[3]]),
    "Two paths": lambda x: np.maximum(np.minimum(x[0], x[1]), 0.7 * np.minimum(x[2], 0.3 + x[3])),
    "Limited supply": lambda x: np.minimum(x[0] + 0.5 * x[1], 1.2 * x[2]) * (0.7 + 0.3 * x[3]),
    "Plane": lambda x: x[0] + 0.6 * x[1] + 0.3 * x[2] + 0.1 * x[3],
}
Truth = Callable[[np.ndarray], np.ndarray]


def falling_curves(model: Model, cases: np.ndarray, source: int) -> int:
    """Of how many cases the prediction falls anywhere as that input runs through `AGES`."""
    raw = np.repeat(cases, len(AGES), axis=0)
    raw[:, source] = np.tile(AGES, len(cases))
    curves = model.predict_raw(raw).reshape(len(cases), -1)
    return int((np.diff(curves) < -1e-9).any(axis=1).sum())


def concrete(effort: str) -> None:
    table = read_table(SHARED_DATA / "clean" / "concrete.csv")
    free = Roles(dict.fromkeys(table.names, "input")).assign("target", table.names[-1])
    lines = []
    for seed in range(CONCRETE_SEEDS):
        settings = Settings().changed(effort=effort, seed=seed, workers=1)
        errors, falling, seconds = [], [], []
        for roles in (free, declared(table, free, settings, rising=["age_days"])):
            started = time.process_time()
            run = start_training(table, roles, settings).finish().result()
            seconds.append(duration(time.process_time() - started))
            errors.append([read_for(run, mixes).verdict.targets[0].scores[0].error for mixes in ("new", "known")])
            cases = run.raw(np.random.default_rng(seed).choice(table.rows, CURVES, replace=False))
            falling.append(falling_curves(run.model, cases, roles.inputs.index("age_days")))
        new, known = ((before, after, f"{after / before - 1:+.1%}") for before, after in zip(*errors, strict=True))
        lines.append((seed, *new, *known, *falling, *seconds))
    scores = "New mixes, free", "Declared", "Change", "Known mixes, free", "Declared", "Change"
    print_table(("Seed", *scores, f"Of {CURVES} curves fall, free", "Declared", "Time, free", "Declared"), lines)


def contradicted(run: Run) -> bool:
    return any(finding.code == "contradicted" for finding in run.verdict.findings)


def trial(truth: Truth, settings: Settings) -> tuple[float, float, bool, bool]:
    """The RMSE against the truth, free and declared, and whether the true and a false declaration are contradicted."""
    random = np.random.default_rng(settings.seed)
    x = random.random((INPUTS, ROWS + FRESH_ROWS))
    y = truth(x)
    table, free = as_table(x[:, :ROWS], y[:ROWS] + random.normal(0, NOISE * y.std(), ROWS))
    right = declared(table, free, settings, rising=free.inputs)
    wrong = declared(table, right, settings, falling=free.inputs[:1])
    runs = [start_training(table, roles, settings).finish().result() for roles in (free, right, wrong)]
    errors = [np.sqrt(np.mean((run.model.predict_raw(x[:, ROWS:].T)[:, 0] - y[ROWS:]) ** 2)) for run in runs]
    return errors[0], errors[1], contradicted(runs[1]), contradicted(runs[2])


def simulated(truths: Mapping[str, Truth], effort: str) -> None:
    lines = []
    for name, truth in truths.items():
        seeded = [Settings().changed(effort=effort, seed=seed, workers=1) for seed in range(REPEATS)]
        free, bound, alarms, noticed = np.array([trial(truth, settings) for settings in seeded]).T
        change = f"{bound.mean() / free.mean() - 1:+.0%}"
        counts = (int(each.sum()) for each in (bound < free, alarms, noticed))
        lines.append((name, free.mean(), bound.mean(), change, *counts))
    counted = f"Lower, of {REPEATS}", "True one contradicted", "False one contradicted"
    print_table(("Truth", "RMSE, free", "Declared", "Change", *counted), lines)


def report(options: Namespace) -> None:
    concrete(options.effort)
    simulated(TRUTHS, options.effort)
    simulated(FRESH_TRUTHS, options.effort)

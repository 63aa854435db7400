"""How often the comparison's test calls a difference significant: `python -m benchmarks comparison`.

Every draw is a new simulated table of 300 rows, on the study's own folds.
"""

from __future__ import annotations

import argparse
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed

from benchmarks import print_table
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.engine.calls import finish
from bpdesk.model.problem import Problem
from bpdesk.model.studies.ranking import overlap_of
from bpdesk.model.studies.row_trials import RowTrial, fold_rounds
from bpdesk.model.validation.folds import Fold
from bpdesk.model.validation.significance import LEVEL, p_value
from bpdesk.model.validation.trials import manual_problem

ROWS = 300
SETTINGS = Settings().changed(algorithm="lm", hidden=5, test=0, workers=1)
# The weight of the last input. A network that is denied it has about 1.2 times the RMSE, as the output shows.
LAST_WEIGHT = 0.39
_NOISE = 0.3
_RMSE = 1


def simulated(draw: int) -> Table:
    random = np.random.default_rng((19, draw))
    a, b, c = random.uniform(-1, 1, (3, ROWS))
    y = np.sin(2 * a) + b**2 + LAST_WEIGHT * c + random.normal(0, _NOISE, ROWS)
    return Table(tuple(Column(name, "number", values) for name, values in zip("abcy", (a, b, c, y), strict=True)))


def fold_errors(problem: Problem, folds: list[Fold], first_seed: int) -> np.ndarray:
    errors = []
    for seed, fold in enumerate(folds, first_seed):
        seeded = replace(problem, settings=problem.settings.changed(seed=seed))
        outcome = finish(RowTrial(["bp"], seeded, problem.dependence, fold, SETTINGS).perform())
        errors.append(outcome.attempts["bp"].scores[0, _RMSE])
    return np.array(errors)


def one_draw(draw: int) -> list[float]:
    table = simulated(draw)
    roles = Roles(dict.fromkeys("abc", "input")).assign("target", "y")
    whole, denied = (manual_problem(table, own, SETTINGS) for own in (roles, roles.assign("ignored", "c")))
    folds = [fold for own in fold_rounds(whole, None)[0] for fold in own]
    denied = replace(denied, measured=whole.dependence)
    first, second, worse = (
        fold_errors(problem, folds, 1000 * draw + 100 * turn) for turn, problem in enumerate((whole, whole, denied))
    )
    overlap = overlap_of(folds)
    return [
        p_value(second - first, overlap) < 2 * LEVEL,
        p_value(worse - first, overlap) < 2 * LEVEL and worse.mean() > first.mean(),
        worse.mean(),
        first.mean(),
    ]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks comparison", description=__doc__)
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args(argv)
    draws = Parallel(arguments.workers)(delayed(one_draw)(draw) for draw in range(arguments.draws))
    false_alarms, found, worse, better = np.mean(draws, axis=0)
    gap = f"BP against BP denied an input (RMSE {worse / better - 1:.1%} higher)"
    lines = [
        ["BP against BP under other seeds", f"{false_alarms:.1%}", "at most 7%"],
        [gap, f"{found:.1%}", "most"],
    ]
    print_table([f"{arguments.draws} draws", "Significant", "Wanted"], lines)
    return int(false_alarms > 0.07 or found <= 0.5)

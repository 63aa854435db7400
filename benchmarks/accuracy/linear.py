"""What Auto pays for trying other shapes, on simulated tables whose truth is exactly linear or quadratic."""

from __future__ import annotations

from argparse import Namespace
from statistics import geometric_mean

import numpy as np
from joblib import Parallel, delayed
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

from benchmarks import print_table
from benchmarks.accuracy.scoring import as_table
from bpdesk.core.settings import Settings
from bpdesk.model.tasks.registry import start_training

_DRAWS, _NEW_ROWS = 30, 5000
# The degree of the truth, the rows and the inputs.
_SHAPES = ((1, 30, 3), (1, 100, 5), (1, 400, 8), (2, 40, 3))


def report(options: Namespace) -> None:
    lines = []
    for degree, rows, inputs in _SHAPES:
        draws = range(options.splits or _DRAWS)
        found = Parallel(n_jobs=-1)(delayed(_trial)(degree, rows, inputs, draw, options.effort) for draw in draws)
        ratios, codes = zip(*found, strict=True)
        counts = (f"{codes.count(code)} of {len(codes)}" for code in ("worse_than_simple", "better"))
        truth = f"{'Linear' if degree == 1 else 'Quadratic'}, {rows} rows x {inputs} inputs"
        lines.append((truth, f"{geometric_mean(ratios):.3f}", f"{max(ratios):.2f}", *counts))
    print_table(("Truth", "True error over least squares'", "Worst draw", "Called worse", "Called better"), lines)


def _trial(degree: int, rows: int, inputs: int, draw: int, effort: str) -> tuple[float, str]:
    random = np.random.default_rng((degree, rows, draw))
    x = random.normal(size=(rows + _NEW_ROWS, inputs))
    terms = PolynomialFeatures(degree).fit_transform(x)
    y = terms @ random.normal(size=terms.shape[1])
    y += random.normal(0, 0.3 * y.std(), len(y))
    table, roles = as_table(x.T.copy(), y)
    run = start_training(table.take(np.arange(rows)), roles, Settings(effort=effort, workers=1)).finish().result()
    own = run.model.predict(table.take(np.arange(rows, len(y)))).outputs[:, 0]
    peer = LinearRegression().fit(terms[:rows], y[:rows]).predict(terms[rows:])
    return float(np.linalg.norm(own - y[rows:]) / np.linalg.norm(peer - y[rows:])), run.verdict.targets[0].code

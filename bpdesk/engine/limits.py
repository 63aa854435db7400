"""Requests that are refused before any work is done."""

from collections.abc import Sequence

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.engine.network import Architecture
from bpdesk.engine.rows import Job

MOST_WEIGHTS = 2_000_000
MOST_WEIGHTS_IN_ALL = 50_000_000
# For lm and br: the side of the matrix that is factorised, and the values in all networks' matrices together.
MOST_UNKNOWNS = 4000
MOST_MATRIX_VALUES = 50_000_000


def check_request(architecture: Architecture, settings: Settings, jobs: Sequence[Job]) -> None:
    weights = architecture.weight_count
    if weights > MOST_WEIGHTS:
        raise BpdeskError(
            "too_many_weights",
            "This network has {weights} weights, and the limit is {limit}. Use fewer or smaller hidden layers.",
            weights=weights,
            limit=MOST_WEIGHTS,
        )
    networks = len(jobs) * (settings.population if settings.uses("population") else 1)
    if weights * networks > MOST_WEIGHTS_IN_ALL:
        raise BpdeskError(
            "too_many_weights",
            "These {networks} networks have {weights} weights in all, and the limit is {limit}. "
            "Use fewer or smaller networks.",
            networks=networks,
            weights=weights * networks,
            limit=MOST_WEIGHTS_IN_ALL,
        )
    if settings.init == "uniform" and not 0 < settings.init_high - settings.init_low < np.inf:
        raise BpdeskError(
            "bad_setting",
            "The minimum initial weight (init_low, {low}) must be below the maximum (init_high, {high}).",
            low=settings.init_low,
            high=settings.init_high,
        )
    if not jobs or any(np.isnan(rows.targets).all() for rows in {job.training for job in jobs}):
        raise BpdeskError("no_training_rows", "No row with a known target is left to train on.")
    values = max(job.training.targets.size for job in jobs)
    unknowns = min(weights, values)
    if settings.algorithm in ("lm", "br") and (
        unknowns > MOST_UNKNOWNS or unknowns * weights * len(jobs) > MOST_MATRIX_VALUES
    ):
        raise BpdeskError(
            "too_large_for_algorithm",
            "{algorithm} needs too much memory for {weights} weights and {values} target values. "
            "Use scg or adam instead, or a smaller network.",
            algorithm=settings.algorithm,
            weights=weights * len(jobs),
            values=values,
        )

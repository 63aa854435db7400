"""How far a model's parts disagree on held-out rows, which sets the limit for new ones."""

import math
from dataclasses import replace

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.run import Run

_MOST_ROWS_A_FOLD = 500
_FLAGGED_SHARE = 0.005  # Of ordinary rows, for all the targets together.
_MARGIN_ROWS = 20  # The largest of a few rows is still a fairly common size.
_LEAST_LIMIT = 0.01  # Of the target's range.
_ROUNDING = 1e-4  # Of that limit.


def with_disagreement_limits(run: Run) -> Run:
    """The run with a limit for each target, from its fold models on the rows that they held.

    Classes get none, since disagreement shows in their probabilities, and nor does a model of one part.
    """
    model = run.model
    if model.coding or len(model.parts) < 2 or not run.fold_models:
        return run
    held = [subsample(fold.held, _MOST_ROWS_A_FOLD) for fold in run.fold_models]
    passes = [
        fold.model.outputs_and_disagreement(run.raw(rows)) for fold, rows in zip(run.fold_models, held, strict=True)
    ]
    outputs, disagreement = map(np.vstack, zip(*passes, strict=True))
    count = len(outputs)
    rank = min(math.ceil((count + 1) * (1 - _FLAGGED_SHARE / len(model.targets))), count)
    usual = np.sort(disagreement, axis=0)[rank - 1]
    errors = on_scale(outputs, model.targets) - on_scale(run.answers[np.concatenate(held)], model.targets)
    rmse = np.sqrt(np.nansum(errors**2, axis=0) / np.maximum(np.isfinite(errors).sum(axis=0), 1))
    ends = np.array([[target.low, target.high] for target in model.targets]).T
    least = _LEAST_LIMIT * np.ptp(on_scale(ends, model.targets), axis=0)
    # The rows of a fold that used one part say nothing of disagreement. A gap within the usual error is no news.
    margin = 1 + _MARGIN_ROWS / ((disagreement > _ROUNDING * least).sum(axis=0) + _MARGIN_ROWS)
    limits = tuple(np.fmax(margin * np.fmax(usual, rmse), least).tolist())
    return replace(run, model=replace(model, safeguards=replace(model.safeguards, disagreement=limits)))

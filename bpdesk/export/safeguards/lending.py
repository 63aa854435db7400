"""What an exported model, which may be a simplified one, takes over from its run's safeguards."""

from dataclasses import replace

import numpy as np

from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Exported
from bpdesk.model.tasks.forecast.spec import by_column, transform
from bpdesk.model.uncertainty.intervals import Intervals


def with_safeguards(model: Model, run: Run) -> Model:
    """With the run's domain if it has the run's inputs, and its intervals and limits if it has the targets too.

    Known mixes are rows of the table and cannot be listed, so every row gets the bands that go with the verdict.
    """
    full = run.model
    if model.inputs != full.inputs:
        return model
    model = replace(model, domain=full.domain)
    if model.targets != full.targets:
        return model
    intervals = full.intervals
    if intervals and intervals.mixes:
        known = any(target.reading == "known" for target in run.verdict.targets)
        intervals = Intervals(intervals.bands if known else intervals.new_mix)
    safeguards = full.safeguards if len(model.parts) > 1 else replace(full.safeguards, disagreement=())
    return replace(model, intervals=intervals, safeguards=safeguards)


def added_errors(full: Exported, simple: Exported, training: np.ndarray | None) -> tuple[float, ...]:
    """The RMSE between the two models, on each target's scale."""
    if full.model.coding or training is None:
        return ()

    def outputs(exported: Exported) -> np.ndarray:
        if step := exported.single_step:
            return by_column(transform, step.predict_raw(step.raw), step.output_transforms)
        return on_scale(exported.model.predict_raw(training), exported.model.targets)

    return tuple(np.sqrt(np.nanmean((outputs(full) - outputs(simple)) ** 2, axis=0)).tolist())

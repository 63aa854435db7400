"""Runs that were saved before there were safeguards: they keep their numbers, and gain the flags and some advice."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split, subsample
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.bounds import Bounds, fit_bounds
from bpdesk.model.predictor.decision import Decision
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.transforms import REACH
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.limits import series_bounds, unusual_steps
from bpdesk.model.uncertainty.disagreement import with_disagreement_limits
from bpdesk.model.uncertainty.sums import find_relations
from bpdesk.model.uncertainty.target_domains import with_missing_regions, with_target_domains
from bpdesk.model.validation.deciding import decided

_MOST_ROWS = 1500
_TRIAL_CASES = 500
# A guessed bound matters if the target came within this share of its range of it.
_NEAR_BOUND = 0.5


def with_safeguards(run: Run) -> Run:
    """What training would add today, from the table and the fold models that the run keeps."""
    if isinstance(run.details, Forecast):
        return _guarded_forecast(run, run.details)
    model = run.model
    rows = run.rows(Split.TRAINING)
    some = subsample(rows, _MOST_ROWS)
    raw = run.raw(some)
    if model.domain:
        model = replace(model, domain=replace(model.domain, sums=find_relations(raw, model.inputs)))
    if model.coding:
        model = replace(model, decision=Decision(event=decided(run).model.event_class))
    if not run.model.usual_outputs:
        return replace(run, model=model)
    every = np.arange(len(some))
    model = with_target_domains(model, raw, run.answers[some], every, every)
    model = with_missing_regions(model, run.model_table, run.model_roles, run.split)
    guessed = []
    for target, bounds, values in zip(model.targets, model.bounds, run.answers[some].T, strict=True):
        shown, _ = fit_bounds(target.name, None, values, raw, every)
        guessed.append(_guessed(bounds, run.roles.bounds.get(target.name, shown)))
    advice = (*_about_bounds(model.targets, guessed), *_about_running_away(model))
    safeguards = replace(model.safeguards, guessed_bounds=tuple(guessed), advice=advice)
    return with_disagreement_limits(replace(run, model=replace(model, safeguards=safeguards)))


def _guarded_forecast(run: Run, forecast: Forecast) -> Run:
    series, result = forecast.series, forecast.result
    bounds = forecast.forecaster.network.bounds
    guessed = []
    for target, own, values in zip(series.targets, bounds, series.values[: series.length].T, strict=False):
        guessed.append(_guessed(own, run.roles.bounds.get(target.name) or series_bounds(target.name, None, values)[0]))
    # Under a root or a logarithm the floor is the transform's, and training again would keep it.
    for index, spec in enumerate(forecast.forecaster.layout.specs):
        if spec.signal.transform != "none":
            guessed[index] = None, guessed[index][1]
    flags = [result.extrapolation, *(steps for _, steps in unusual_steps(series, result.values, bounds))]
    details = replace(forecast, result=replace(result, extrapolation=np.any(flags, axis=0)))
    safeguards = replace(run.model.safeguards, advice=tuple(_about_bounds(series.targets, guessed)))
    return replace(run, model=replace(run.model, safeguards=safeguards), details=details)


def _guessed(bounds: Bounds, justified: Bounds) -> Bounds:
    """The ends of `bounds` that are open in `justified`."""
    return bounds[0] if justified[0] is None else None, bounds[1] if justified[1] is None else None


def _about_bounds(targets: tuple[Variable, ...], guessed: list[Bounds]) -> Iterator[Message]:
    for target, ends in zip(targets, guessed, strict=True):
        near = _NEAR_BOUND * (target.high - target.low)
        if limits := [end for end in ends if end is not None and target.low - near < end < target.high + near]:
            yield Message(
                "train_again.clipped",
                "An earlier version made this model. It clips “{name}” at {limits}, which the data do not show to be "
                "a limit. Train it again.",
                name=target.name,
                limits=limits,
            )


def _about_running_away(model: Model) -> Iterator[Message]:
    """Tries random cases inside the inputs' ranges."""
    low, high = np.array([(variable.low, variable.high) for variable in model.inputs]).T
    cases = np.random.default_rng(0).uniform(low, high, (_TRIAL_CASES, len(low)))
    cases = np.where([variable.kind == "category" for variable in model.inputs], cases.round(), cases)
    for target, outputs in zip(model.targets, model.predict_raw(cases).T, strict=True):
        if np.maximum(target.low - outputs, outputs - target.high).max() > REACH * (target.high - target.low):
            yield Message(
                "train_again.runs_away",
                "An earlier version made this model. It can give absurd values of “{name}” for inputs within their "
                "ranges. Train it again.",
                name=target.name,
            )

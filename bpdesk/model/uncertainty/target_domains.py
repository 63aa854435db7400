"""Where a target was measured, if that is not everywhere that the others were."""

from dataclasses import replace

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.model import Model
from bpdesk.model.uncertainty.empty_regions import find_empty_regions
from bpdesk.model.uncertainty.extrapolation import TrainingDomain, fit_domain

_USUALLY_FLAGGED, _SIGNIFICANCE = 0.04, 0.05
_CLEARLY_OUTSIDE = 2.0


def with_target_domains(
    model: Model, raw: np.ndarray, answers: np.ndarray, rows: np.ndarray, units: np.ndarray
) -> Model:
    """With a domain of its own for each target whose empty cells leave a part of the training `rows` unmeasured."""
    if model.domain is None or len(model.targets) == 1:
        return model
    domains = tuple(
        _own_domain(model.domain, model.inputs, raw, rows, units, own) for own in ~np.isnan(answers[rows].T)
    )
    return replace(model, safeguards=replace(model.safeguards, domains=domains if any(domains) else ()))


def _own_domain(
    shared: TrainingDomain,
    inputs: tuple[Variable, ...],
    raw: np.ndarray,
    rows: np.ndarray,
    units: np.ndarray,
    known: np.ndarray,
) -> TrainingDomain | None:
    """None where the rows with an empty cell are like the others, as they are if cells are missing by chance."""
    if known.all() or not known.any():
        return None
    from scipy.special import bdtrc

    measured = raw[rows[known]]
    ends = zip(inputs, np.fmin.reduce(measured).tolist(), np.fmax.reduce(measured).tolist(), strict=True)
    inputs = tuple(
        v if v.kind == "category" or np.isnan(low) else replace(v, low=low, high=high) for v, low, high in ends
    )
    domain = replace(fit_domain(raw, rows[known], inputs, units[known], shared.encoding), sums=())
    # Among many inputs a region can be near measured rows in all but one, so distances alone would miss it.
    some = subsample(np.arange(len(rows)))
    if empty := find_empty_regions(shared.encoding.apply(raw[rows[some]]), known[some]):
        return replace(domain, empty=empty)
    blank = raw[subsample(rows[~known])]
    distances = domain.measures_and_gaps(blank)[0].max(axis=0)
    # Some rows are wild for every target.
    distances /= np.maximum(shared.measures_and_gaps(blank)[0].max(axis=0), 1)
    by_chance = bdtrc((distances > 1).sum() - 1, len(distances), _USUALLY_FLAGGED)
    return domain if by_chance < _SIGNIFICANCE or distances.max() > _CLEARLY_OUTSIDE else None

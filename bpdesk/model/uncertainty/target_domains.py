"""Where a target was measured, if that is not everywhere that runs were made."""

from dataclasses import replace

import numpy as np

from bpdesk.data.result_texts import is_excuse, remarked
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Table
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.model import Model
from bpdesk.model.uncertainty.extrapolation import TrainingDomain, fit_domain
from bpdesk.model.uncertainty.missing_regions import find_missing_regions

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


def with_missing_regions(model: Model, table: Table, roles: Roles, split: np.ndarray) -> Model:
    """With the regions in which the table's rows have no number for a target. Test rows have no say."""
    if not (model.domain and model.usual_outputs):
        return model
    results = [table[target.name] for target in model.targets]
    if not any(column.missing for column in results):
        return model
    rows = np.setdiff1d(np.flatnonzero(split != Split.TEST), [*roles.excluded, *roles.pinned_test])

    def raw_of(rows: np.ndarray) -> np.ndarray:
        return model.derived.read(table.take(rows), read_cells=False).values

    explained = remarked(table, lambda text: not is_excuse(text), roles.inputs)
    regions = find_missing_regions(model.domain.encoding, raw_of, results, explained, rows)
    return replace(model, safeguards=replace(model.safeguards, missing=regions))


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
    domain = fit_domain(raw, rows[known], inputs, units[known], shared.encoding)
    blank = raw[subsample(rows[~known])]
    distances = domain.measures_and_gaps(blank)[0].max(axis=0)
    # Some rows are wild for every target.
    distances /= np.maximum(shared.measures_and_gaps(blank)[0].max(axis=0), 1)
    by_chance = bdtrc((distances > 1).sum() - 1, len(distances), _USUALLY_FLAGGED)
    return domain if by_chance < _SIGNIFICANCE or distances.max() > _CLEARLY_OUTSIDE else None

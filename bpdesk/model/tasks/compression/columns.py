"""The columns to compress, as a problem whose targets are its inputs, and the scale on which their errors count."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.formulas.columns import refuse_formula_inputs
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.data.variables import name_order
from bpdesk.engine.network import Architecture
from bpdesk.model.predictor.bounds import Bounds, fit_bounds
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform
from bpdesk.model.problem import Problem, build_problem

_FEWEST_SHARING_COLUMNS = 16
# Columns share a unit if the widest range is within this many times the median: any columns, and a numbered series.
_ALIKE_RANGES = 1.5
_SERIES_RANGES = 20
_NEIGHBOURS = 4  # On each side.


@dataclass(frozen=True, eq=False)
class Scaling:
    """An error counts in `units`. The network sees each column less its mean, in the order of the columns' names."""

    encoding: Encoding
    transform: TargetTransform
    units: np.ndarray
    shared: bool


def compressed_names(table: Table, roles: Roles) -> list[str]:
    refuse_formula_inputs(table, roles)
    names = [name for name in roles.inputs if table[name].kind == "number"]
    if len(names) < 2:
        raise BpdeskError("too_few_columns", "Compression needs at least 2 input columns that hold numbers.")
    return names


def code_size(columns: int, settings: Settings) -> int:
    size = settings.codes or min(max(round(columns / 8), 2), 16, columns - 1)
    if size >= columns:
        raise BpdeskError(
            "too_many_codes",
            "A code size of {codes} does not compress {columns} columns. Choose a smaller code size.",
            codes=size,
            columns=columns,
        )
    return size


def mirrored(columns: int, hidden: tuple[int, ...], activation: str, codes: int) -> Architecture:
    """An autoencoder, whose decoder mirrors its encoder. The code layer and the outputs are linear."""
    half = (*[activation] * len(hidden), "linear")
    return Architecture((columns, *hidden, codes, *hidden[::-1], columns), half + half)


def compression_problem(table: Table, roles: Roles, settings: Settings) -> Problem:
    """Rows are split as for a manual network, even under Auto, which chooses by the validation rows."""
    names = compressed_names(table, roles)
    empty = np.flatnonzero(np.all([np.isnan(table[name].values) for name in names], axis=0))
    others = [name for name in roles.inputs if name not in names]
    roles = roles.assign("label", *roles.targets, *others)
    # `build_problem` needs a target. With noise for one, only the columns themselves can show rows to be related.
    noise = np.random.default_rng(0).random(table.rows)
    stand_in = Column(distinct_names([*table.names, "noise"])[-1], "number", noise)
    splitting = settings.changed(algorithm="lm", validation=0.15) if settings.algorithm == "auto" else settings
    with_target = replace(roles.assign("target", stand_in.name), excluded=roles.excluded | set(empty.tolist()))
    problem = build_problem(table.with_column(stand_in), with_target, splitting, as_given=True)
    notes = [note for note in problem.notes if note.code not in ("constant_inputs", "wild_values", "bounded")]
    if others:
        notes.append(Message("not_compressed", "Only numbers are compressed. Left out: {names}.", names=others))
    if all(variable.low == variable.high for variable in problem.inputs):
        raise BpdeskError("constant_target", "Every column is constant, so there is nothing to compress.")
    bounds = _shown_bounds(problem)
    if clipped := [
        variable.name for variable, ends in zip(problem.inputs, bounds, strict=True) if ends != (None, None)
    ]:
        notes.append(
            Message(
                "bounded.rebuilt",
                "Reconstructed values are clipped at the limits found in the training rows, in: {names}.",
                names=clipped,
            )
        )
    return replace(
        problem,
        table=table,
        roles=roles,
        settings=settings,
        targets=problem.inputs,
        answers=problem.raw,
        notes=tuple(notes),
        bounds=bounds,
    )


def _shown_bounds(problem: Problem) -> tuple[Bounds, ...]:
    """As for a target. Errors are those of a fit from neighbouring columns, since there may be thousands in all."""
    training = problem.rows(Split.TRAINING)
    order = name_order(problem.inputs)
    bounds = {}
    for place, index in enumerate(order):
        near = [other for other in order[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1] if other != index]
        name, values = problem.inputs[index].name, problem.raw[:, index]
        bounds[index], _ = fit_bounds(name, None, values, problem.raw[:, near], training)
    return tuple(bounds[index] for index in range(len(order)))


def fit_scaling(problem: Problem) -> Scaling:
    """Many columns, none with a range far above the usual one, are taken to share a unit."""
    training = problem.raw[problem.rows(Split.TRAINING)]
    means, spreads = np.nanmean(training, axis=0), np.nanstd(training, axis=0)
    ranges = np.array([variable.high - variable.low for variable in problem.inputs])
    varying = ranges[ranges > 0]
    stems = {variable.name.translate(dict.fromkeys(map(ord, "0123456789._-"))) for variable in problem.inputs}
    widest = (_SERIES_RANGES if len(stems) == 1 else _ALIKE_RANGES) * np.median(varying)
    alike = len(ranges) >= _FEWEST_SHARING_COLUMNS and bool(varying.max() <= widest)
    shared = alike if problem.settings.units == "auto" else problem.settings.units == "shared"
    sizes = np.full(len(means), np.sqrt(np.mean(spreads**2))) if shared else np.where(ranges > 0, spreads, 1.0)
    order = name_order(problem.inputs)
    means = means.tolist()
    scales = (1 / sizes).tolist()
    encoding = Encoding(tuple(Feature(i, means[i], means[i], scales[i] if ranges[i] else 0.0) for i in order))
    transform = TargetTransform(tuple(OutputScale(i, means[i], scales[i]) for i in order))
    return Scaling(encoding, transform, np.ones(len(sizes)) if shared else sizes, shared)

"""Which targets belong on a log scale: those that span decades, and whose errors are a share of their size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing
from bpdesk.model.validation.dependence.probe import FOLDS, MOST_ROWS, Probe, held_out_errors, spans_decades

_FEWEST_ROWS = 12
# Errors are relative unless, as shares, those of the lowest quarter are this many times those of the higher half.
_MOST_RELATIVE_GROWTH = 2.0
_CHANCE = 2.0  # Standard errors, of the logarithm of that ratio, that a small table is given.
_EXACT = 0.01


def with_scales(
    targets: tuple[Variable, ...], inputs: Sequence[Column], answers: np.ndarray, rows: np.ndarray, choice: str
) -> tuple[Variable, ...]:
    """The targets, with those marked that the `choice` of target scale makes logarithmic, judged on these rows."""
    positive = [bool(np.nanmin(values, initial=np.inf) > 0) for values in answers[rows].T]
    if choice == "log" and not any(positive):
        raise BpdeskError(
            "log_of_nonpositive",
            "A log scale needs values above 0, and {names} has zero or negative values. Choose another target scale.",
            names=[target.name for target in targets],
        )
    chosen = []
    for index, target in enumerate(targets):
        logarithmic = positive[index] and choice == "log"
        if positive[index] and choice == "auto":
            logarithmic = _errs_by_factors(inputs, answers[:, [index]], rows[~np.isnan(answers[rows, index])])
        chosen.append(replace(target, logarithmic=logarithmic))
    return tuple(chosen)


def about_scales(targets: Sequence[Variable]) -> Iterator[Message]:
    if names := [target.name for target in targets if target.logarithmic]:
        yield Message(
            "log_scale",
            "Fitted and scored on a log scale, where errors are relative: {names}. To change that, use the setting "
            "“Target scale”.",
            names=names,
        )


def _errs_by_factors(inputs: Sequence[Column], answers: np.ndarray, rows: np.ndarray) -> bool:
    rows = subsample(rows, MOST_ROWS)
    if len(rows) < _FEWEST_ROWS or not spans_decades(answers[rows, 0]):
        return False
    with computing():
        logs = np.log(answers[rows])
        features = Probe.of(inputs, np.log(answers), False, rows).features(rows)
        folds = np.random.default_rng(0).permutation(len(rows)) % FOLDS
        errors = held_out_errors(features, logs - logs.mean(), folds)[:, 0]
        plain = held_out_errors(features, answers[rows] - answers[rows].mean(), folds)[:, 0]
    # Box and Cox's (1964) comparison: the errors on each scale, in the units of the geometric mean.
    if np.abs(errors).mean() * np.exp(logs.mean()) > np.abs(plain).mean():
        return False
    sizes = np.abs(errors[np.argsort(logs[:, 0] + errors)])
    lowest, higher = sizes[: len(sizes) // 4], sizes[len(sizes) // 2 :]
    allowed = max(_MOST_RELATIVE_GROWTH, np.exp(_CHANCE * np.sqrt(1 / len(lowest) + 1 / len(higher))))
    return bool(lowest.mean() < max(allowed * higher.mean(), _EXACT * logs.std()))

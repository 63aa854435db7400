"""Target values so wild that they must be mistyped, told apart from the far end of a long tail."""

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.engine.threads import computing
from bpdesk.model.validation.dependence.probe import FOLDS, MOST_ROWS, Probe, held_out_errors, standardised

_FEWEST_ROWS = 12
_MOST_SHARE = 0.02
_MOST_IN_A_SMALL_TABLE = 4
_ROWS_PER_TYPO = 15
_MOST_ALIKE = 2  # A wild value that recurs more often is a result, such as the 0 of a failed test.
# A typo is so many times the usual error, and so many deviations of the target itself.
_LEAST_IN_ERRORS, _LEAST_IN_DEVIATIONS = 15, 1.5
_LEAST_IN_LOG_ERRORS = 7  # The far end of a long tail is an ordinary error on a log scale, and a typo is not.
_LEAST_FACTOR_AT_AN_EDGE = 5  # At the end of an input's range a result may truly shoot up.
# It is this many times any other error, and the tail of the other errors reaches so far with less than this chance.
_LEAST_LEAP, _CHANCE = 3, 0.003
_TAIL_SHARE, _SHORTEST_TAIL = 0.15, 6
_FAR_FROM_A_LINE, _FAR_AMONG_MANY = 8, 10  # In median errors, and in median deviations.
_ROWS_PER_INPUT = 6
_FEWEST_LEVELS = 5
_MOST_INPUT_DEVIATIONS = 3.9


def mistyped(probe: Probe, rows: np.ndarray, output: int) -> np.ndarray:
    """Those of the rows whose answer neither the inputs nor a long tail can explain, on a plain or a log scale."""
    rows = rows[~np.isnan(probe.answers[rows, output])]
    values = probe.answers[rows, output]
    if len(rows) < _FEWEST_ROWS:
        return rows[:0]
    if len(rows) > MOST_ROWS:  # Among so many, only a value at either end can do harm.
        usual = subsample(values)
        middle = np.median(usual)
        if max(values.max() - middle, middle - values.min()) < _FAR_AMONG_MANY * np.median(np.abs(usual - middle)):
            return rows[:0]
        ends = np.argsort(values)[np.r_[: MOST_ROWS // 100, -(MOST_ROWS // 100) : 0]]
        rows = np.union1d(subsample(rows, MOST_ROWS), rows[ends])
        values = probe.answers[rows, output]
    if len(np.unique(values)) < _FEWEST_LEVELS:
        return rows[:0]
    with computing():
        if not _stands_out(probe.values(rows), values):
            return rows[:0]
        features = probe.features(rows)
        wild = _wild(features, values)
        usual = np.delete(values, wild)
        if len(wild) and usual.min() > 0:
            logs = np.log(np.maximum(values, usual.min() / 1000))
            sizes = _sizes(features, logs)
            inputs = probe.values(rows)
            at_edge = ((inputs == np.fmin.reduce(inputs)) | (inputs == np.fmax.reduce(inputs))).any(axis=1)
            least = np.maximum(_LEAST_IN_LOG_ERRORS * np.median(sizes), at_edge * np.log(_LEAST_FACTOR_AT_AN_EDGE))
            wild = wild[(sizes > least)[wild]]
        # A row whose inputs are extreme too may be right.
        ordinary = np.abs(standardised(probe.values(rows))[wild]).max(axis=1, initial=0) < _MOST_INPUT_DEVIATIONS
    # So may one with an empty input, unless no other row has such a value.
    ordinary &= (
        ~np.isnan(probe.values(rows[wild])).any(axis=1) | (values[wild] < usual.min()) | (values[wild] > usual.max())
    )
    rare = (values[wild, None] == values).sum(axis=1) <= _MOST_ALIKE
    return rows[wild[ordinary & rare]]


def _stands_out(inputs: np.ndarray, values: np.ndarray) -> bool:
    """Whether any value is far from a plain linear fit. In most tables none is, and the search ends there."""
    if inputs.shape[1] > len(values) / _ROWS_PER_INPUT:
        return True
    centred = np.nan_to_num(inputs - inputs[0], posinf=0, neginf=0)
    terms = np.column_stack([centred / (np.abs(centred).max(axis=0) + 1e-300), np.ones(len(values))])
    sizes = np.abs(terms @ np.linalg.lstsq(terms.T @ terms, terms.T @ values)[0] - values)
    return bool(sizes.max() > max(_LEAST_IN_DEVIATIONS * values.std(), _FAR_FROM_A_LINE * np.median(sizes)))


def _most(count: int) -> int:
    return max(min(_MOST_IN_A_SMALL_TABLE, count // _ROWS_PER_TYPO), int(_MOST_SHARE * count), 1)


def _sizes(features: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How far each value is from a held-out fit that the worst few did not pull."""
    most = _most(len(values))
    ascending = np.sort(values)
    tame = np.clip(values, ascending[most], ascending[-1 - most])
    folds = np.random.default_rng(0).permutation(len(values)) % FOLDS
    for _ in range(2):
        predicted = tame + held_out_errors(features, tame[:, None] - tame.mean(), folds)[:, 0]
        sizes = np.abs(predicted - values)
        worst = np.argsort(-sizes, kind="stable")[:most]
        if sizes[worst[0]] <= _LEAST_IN_LOG_ERRORS * np.median(sizes):
            break  # Nothing stands out, so a second fit would change nothing.
        tame = values.copy()
        tame[worst] = predicted[worst]
    return sizes


def _wild(features: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The places of the few errors that stand far above all the others."""
    most = _most(len(values))
    sizes = _sizes(features, values)
    worst = np.argsort(-sizes, kind="stable")
    sizes = np.maximum(sizes[worst], 1e-300)
    least = max(_LEAST_IN_ERRORS * np.median(sizes), _LEAST_IN_DEVIATIONS * values[worst[most:]].std())
    for count in range(most, 0, -1):
        tail = sizes[count : count + 1 + max(_SHORTEST_TAIL, int(_TAIL_SHARE * len(sizes)))]
        leap = sizes[count - 1] / sizes[count]
        length = max(np.log(tail[:-1] / tail[-1]).mean(), 1e-9)  # Hill's (1975) estimate of the tail's length.
        if sizes[count - 1] > least and leap > _LEAST_LEAP and leap ** (-count / length) < _CHANCE:
            return np.sort(worst[:count])
    return worst[:0]

"""Where runs give no number: batches fail, a result is off the scale, or a target was never measured."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.data.encoding import Encoding
from bpdesk.data.result_texts import censored_cells, failed_rows
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.engine.network import Stack
from bpdesk.engine.posterior import posterior_networks

_MOST_FEATURES, _MOST_OF_A_KIND, _MOST_SCREENED = 10, 250, 2000
# The p-value that shows a pattern. It eases a step if the row says what happened, and one if so few rows tell little.
_SIGNIFICANCE = (0.02, 0.2, math.inf)
_FEW_MISSING, _FEW_MEASURED = 8, 50
_USUAL_RISK, _MEASURED_FLAGGED = 0.2, 0.02
_HIGHEST_LIMIT = 0.95
_ROWS_PER_FEATURE = 4

_RawRows = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class MissingRegion:
    """The networks' mean is the probability that a run gives no number for these `outputs`.

    Of that, the `floor` is the same everywhere, as where samples were lost. A row whose `risk` is over the `limit` is
    flagged. If the runs `failed`, the risk also counts against a recipe's probability of meeting its limits.
    """

    outputs: tuple[int, ...]
    failed: bool
    encoding: Encoding
    stack: Stack
    floor: float
    limit: float

    def risk(self, raw: np.ndarray) -> np.ndarray:
        """Of raw rows along the last axis but one."""
        probability = self.stack.predict_mean(raw.reshape(-1, raw.shape[-1]), self.encoding.write)
        return np.fmax(probability.reshape(raw.shape[:-1]) - self.floor, 0) / (1 - self.floor)

    def measure(self, raw: np.ndarray) -> np.ndarray:
        """Over 1 is flagged."""
        return self.risk(raw) / self.limit


def find_missing_regions(
    encoding: Encoding, raw_of: _RawRows, results: Sequence[Column], remarked: np.ndarray, rows: np.ndarray
) -> tuple[MissingRegion, ...]:
    """From these `rows` of the targets' columns. Targets that lack the same cells share a region.

    `remarked` marks the rows that have a remark.
    """
    targets = defaultdict(list)
    for output, failed, stated, marks in _missing_cells(results, remarked):
        if (marks[rows] == 1).any() and (marks[rows] == 0).any():
            targets[failed, stated, marks[rows].tobytes()].append(output)
    regions = []
    for (failed, stated, key), outputs in targets.items():
        marks = np.frombuffer(key, np.int8)
        if fitted := _fit(encoding, raw_of, rows[marks == 0], rows[marks == 1], stated, failed and stated):
            regions.append(MissingRegion(tuple(outputs), failed, *fitted))
    return tuple(regions)


def _missing_cells(results: Sequence[Column], remarked: np.ndarray) -> Iterator[tuple[int, bool, bool, np.ndarray]]:
    """For each target, its failures and then its other gaps: whether a row says why, and a mark for each row.

    The mark is 1 for such a gap, 0 for a run without it, and -1 otherwise. An empty row among measured ones counts as
    failed, but those before the first and after the last await their results.
    """
    known = np.array([~np.isnan(column.values) for column in results])
    words, censored, texts = np.zeros((3, *known.shape), bool)
    for output, column in enumerate(results):
        words[output, failed_rows(column)] = censored[output, list(censored_cells(column))] = True
        texts[output, list(column.unread)] = True
    measured = (known | censored).any(axis=0)
    among = np.logical_or.accumulate(measured) & np.logical_or.accumulate(measured[::-1])[::-1]
    lost = ~measured & (words.any(axis=0) | (among & ~texts.any(axis=0)))
    # One result of several has failed if its empty cells mostly have a remark, such as “could not be cast”.
    gaps = measured & ~known & ~texts
    explained = gaps & remarked & (2 * (gaps & remarked).sum(axis=1) > gaps.sum(axis=1))[:, None]
    for output, failed in enumerate(words | lost | explained):
        marks = np.where(failed, 1, measured - 1)
        yield output, True, bool((failed & (words | remarked)).any()), marks.astype(np.int8)
        marks = np.where(measured & ~failed, ~known[output], -1)
        yield output, False, bool(censored[output].any()), marks.astype(np.int8)


def _fit(
    encoding: Encoding, raw_of: _RawRows, measured: np.ndarray, missing: np.ndarray, stated: bool, shunned: bool
) -> tuple[Encoding, Stack, float, float] | None:
    """None if the `missing` rows lie among the others as if by chance.

    A `shunned` region is flagged from a modest risk on. Any other only where hardly a row was measured.
    """
    raws = (raw_of(subsample(rows, _MOST_SCREENED)) for rows in (measured, missing))
    # A line with no inputs is a remark, and no run.
    kinds = [encoding.apply(raw[~np.isnan(raw).all(axis=1)]) for raw in raws]
    if not all(map(len, kinds)):
        return None
    chances = _chances_of_contrast(*kinds)
    few = len(missing) <= _FEW_MISSING and len(measured) <= _FEW_MEASURED
    if min(chances.min() * len(chances), _chance_of_slant(*kinds)) > _SIGNIFICANCE[stated + few]:
        return None
    chosen = np.sort(np.argsort(chances, kind="stable")[:_MOST_FEATURES])
    encoding = Encoding(tuple(encoding.features[index] for index in chosen))
    good, bad = (subsample(kind, _MOST_OF_A_KIND)[:, chosen] for kind in kinds)
    stack = posterior_networks(np.vstack([good, bad]), np.arange(len(good) + len(bad)) >= len(good))
    # Back from the odds in the sample to those in the table.
    stack.layers()[-1][:, -1] += math.log(len(missing) / len(bad) * len(good) / len(measured))
    floor, top = np.quantile(stack.predict_mean(kinds[0][:, chosen]), [0.25, 1 - _MEASURED_FLAGGED]).tolist()
    limit = _USUAL_RISK if shunned else float(np.clip((top - floor) / (1 - floor), _USUAL_RISK, _HIGHEST_LIMIT))
    return encoding, stack, floor, limit


def _chance_of_slant(first: np.ndarray, second: np.ndarray) -> float:
    """The p-value of Hotelling's test, doubled for the other test. It sees a border that no single input follows."""
    from scipy.special import fdtrc

    values = np.vstack([first, second])
    if len(values) < _ROWS_PER_FEATURE * values.shape[1]:
        return 1.0
    marks = (np.arange(len(values)) >= len(first)) - len(second) / len(values)
    values = values - values.mean(axis=0)
    weights, _, rank, _ = np.linalg.lstsq(values, marks, rcond=1e-6)
    explained = np.sum((values @ weights) ** 2)
    spare = len(values) - rank - 1
    ratio = explained * spare / max(rank * (marks @ marks - explained), 1e-300)
    return 2 * float(fdtrc(rank, spare, ratio)) if rank else 1.0


def _chances_of_contrast(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each feature, the p-value of the difference between two sets of rows, in their place or their spread."""
    from scipy.special import ndtr

    centred = np.vstack([first, second])
    centred -= centred.mean(axis=0)
    scores = []
    for values in (centred, np.abs(centred)):
        error = values.std(axis=0) * math.sqrt(1 / len(first) + 1 / len(second))
        scores.append(np.abs(values[: len(first)].mean(axis=0) - values[len(first) :].mean(axis=0)) / (error + 1e-9))
    return np.asarray(4 * ndtr(-np.max(scores, axis=0)))

"""Pairs of inputs where the effect of one depends on the other."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bpdesk.analysis.context import AnalysisContext, Progress, no_progress
from bpdesk.analysis.importance import Importance, importance
from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table

MOST_INPUTS = 10
_PREDICTIONS = 20_000
_MOST_ROWS = 1500


@dataclass(frozen=True, eq=False)
class Interactions:
    """`shares` is responses x pairs: the part of the prediction's variance that needs both inputs of the pair."""

    responses: tuple[str, ...]
    inputs: tuple[str, ...]
    pairs: tuple[tuple[int, int], ...]
    shares: np.ndarray

    def strongest(self, response: int, count: int = 10) -> list[tuple[tuple[int, int], float]]:
        order = np.argsort(-self.shares[response], kind="stable")[:count]
        return [(self.pairs[index], float(self.shares[response, index])) for index in order]

    def label(self, pair: tuple[int, int]) -> str:
        return f"{self.inputs[pair[0]]} × {self.inputs[pair[1]]}"

    def table(self, count: int | None = None) -> Table:
        order = np.argsort(-self.shares.max(axis=0), kind="stable")[:count]
        labels = Column.of_texts(tr("pair"), [self.label(self.pairs[index]) for index in order])
        columns = (Column(name, "number", row[order]) for name, row in zip(self.responses, self.shares, strict=True))
        return Table((labels, *columns))


def interactions(
    context: AnalysisContext, ranked: Importance | None = None, progress: Progress = no_progress
) -> Interactions:
    """Among the most important inputs: Liu and Owen's (2006) total interaction index.

    Two inputs take another row's values, singly and together. If their effects merely add, the four predictions cancel.
    """
    among = context.free
    if len(among) > MOST_INPUTS:
        among = sorted((ranked or importance(context, progress=progress)).ranking()[:MOST_INPUTS].tolist())
    pairs = tuple(combinations(among, 2))
    count = min(_MOST_ROWS, _PREDICTIONS // (len(pairs) + len(among)))
    random = np.random.default_rng(0)
    raw, other = (context.sample[np.resize(random.permutation(len(context.sample)), count)] for _ in range(2))
    other = random.permutation(other)

    def swapped(*indices: int) -> np.ndarray:
        return context.model.predict_raw(context.moved(raw, {index: other[:, index] for index in indices}))

    plain = context.model.predict_raw(raw)
    single = {index: swapped(index) for index in among}
    variances = np.empty((len(context.responses), len(pairs)))
    for number, (first, second) in enumerate(pairs):
        progress(number / len(pairs))
        variances[:, number] = ((plain - single[first] - single[second] + swapped(first, second)) ** 2).mean(axis=0) / 4
    shares = variances / np.maximum(plain.var(axis=0), 1e-300)[:, None]
    return Interactions(context.responses, context.names, pairs, shares)

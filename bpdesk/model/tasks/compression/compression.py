"""A trained compression, and how well it does beside principal components."""

from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message, tr
from bpdesk.data.splits import Split
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Details
from bpdesk.model.validation.significance import standard_error
from bpdesk.model.validation.verdict import Score, TargetVerdict, Verdict, grade_of, standing

_FEWEST_ROWS = 8
# Codes of unrelated columns keep about their share of the variance. A signal must keep this many times that.
_CHANCE_MARGIN = 1.25
_LEAST_LOST_BY_CHANCE = 0.5  # Codes that would keep more than the rest by chance cannot show a lack of signal.
_UNCHECKED = Message("unchecked.compression", "No rows were kept for testing, so these errors may be too optimistic.")


@dataclass(frozen=True, eq=False)
class Compression(Details):
    """What a compression adds to its run. `encoder` turns the columns into codes, and `decoder` turns those back.

    An error counts in each column's `unit`, which is 1 throughout where the columns share one. `codes`, and the mean
    squared `errors` by method, have a row for each of the table's. `pca_curve` is PCA's error by code size, from 0,
    on the rows that `scored` lists.
    """

    encoder: Model
    decoder: Model
    units: np.ndarray
    shared: bool
    codes: np.ndarray
    errors: dict[str, np.ndarray]
    pca_curve: np.ndarray
    scored: np.ndarray

    @property
    def size(self) -> int:
        return self.codes.shape[1]

    def error(self, method: str, rows: np.ndarray | None = None) -> float:
        """By default on the scored rows. The methods are network, pca and mean."""
        return float(np.nanmean(self.errors[method][self.scored if rows is None else rows]))


def judge(compression: Compression, held: Split) -> Verdict:
    """Whether the network compresses better than PCA. `held` is the split of the scored rows."""
    if held != Split.TEST:
        return Verdict(_UNCHECKED)
    rows = compression.scored
    errors = {method: values[rows] for method, values in compression.errors.items()}
    network, pca, mean = (float(errors[method].mean()) for method in ("network", "pca", "mean"))
    code = standing(errors["network"], errors["pca"], mean)
    lost_by_chance = 1 - _CHANCE_MARGIN * compression.size / len(compression.units)
    figures = Message(
        "part.compression_figures",
        "with code size {size}, its mean squared error on {rows} unseen rows is {network}, against {pca} for PCA",
        size=compression.size,
        rows=len(rows),
        network=network,
        pca=pca,
    )
    if len(rows) < _FEWEST_ROWS:
        sentence = Message("too_few_rows.compression", "Too few rows to judge the network: {figures}.", figures=figures)
    elif lost_by_chance > _LEAST_LOST_BY_CHANCE and min(network, pca) > lost_by_chance * mean > 0:
        sentence = Message(
            "no_signal.compression",
            "The columns are only weakly correlated, so the codes lose most of the information: {figures}.",
            figures=figures,
        )
    elif code == "better":
        sentence = Message("better.compression", "The network compresses better than PCA: {figures}.", figures=figures)
    elif code == "worse_than_simple":
        sentence = Message(
            "worse_than_simple.compression", "PCA compresses better than the network: {figures}.", figures=figures
        )
    else:
        sentence = Message(
            "same_as_simple.compression",
            "The network is not clearly better or worse than PCA: {figures}.",
            figures=figures,
        )
    scores = tuple(_score(method, values, mean) for method, values in errors.items())
    shared = Message("shared_units", "The columns are assumed to share one unit, and errors are in that unit, squared.")
    own = Message(
        "separate_units",
        "Each column's error is relative to its own spread: an error of 1 is no better than using the column's mean.",
    )
    target = TargetVerdict.graded(
        tr("All columns"), sentence.code, sentence, scores, grade_of(sentence.code, scores[0].r2)
    )
    return Verdict.of([target], shared if compression.shared else own)


def _score(method: str, errors: np.ndarray, baseline: float) -> Score:
    """As an RMSE, like the scores of every other task."""
    rmse = float(errors.mean()) ** 0.5
    spread = standard_error(errors) / (2 * rmse) if rmse else 0.0
    return Score(method, rmse, spread, 1 - rmse**2 / baseline if baseline else np.nan, ())

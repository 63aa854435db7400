"""How much each input matters: by permutation, and by the three measures that papers ask for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bpdesk.analysis.context import AnalysisContext, Progress, unwatched
from bpdesk.analysis.relations import inseparable
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Column, Table
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.uncertainty.intervals import DEVIATIONS

Method = Literal["permutation", "garson", "olden", "miv"]
METHOD_NAMES: dict[Method, Message] = {
    "permutation": phrase("Permutation"),
    "garson": phrase("Garson"),
    "olden": phrase("Olden"),
    "miv": phrase("Mean impact value (MIV)"),
}
MEASURE_NAMES: dict[Method, Message] = {
    "permutation": phrase("Share of the rise in error when shuffled"),
    "garson": phrase("Share of the connection weights"),
    "olden": phrase("Sum of the products of connection weights"),
    "miv": phrase("Mean change from −10% to +10% of the input"),
}

_PREDICTIONS = 24_000
_FEWEST_ROWS, _MOST_ROWS = 200, 1500
_FEWEST_HELD_ROWS = 5
_MOST_SHUFFLES = 40
_MOST_RECHECKED, _LEEWAY = 20, 4
_RESAMPLES = 300
_RANGE = (0.05, 0.95)


@dataclass(frozen=True, eq=False)
class Importance:
    """`values` and their 90% range are targets x inputs, with NaN where there is none. `basis` says how they arose."""

    method: Method
    targets: tuple[str, ...]
    inputs: tuple[str, ...]
    values: np.ndarray
    low: np.ndarray
    high: np.ndarray
    basis: Message

    @property
    def is_share(self) -> bool:
        return self.method in ("permutation", "garson")

    @property
    def shares(self) -> np.ndarray:
        """The sizes of the values, summing to 1 for each target."""
        return _shares(np.nan_to_num(np.abs(self.values)))

    def ranking(self, target: int | None = None) -> np.ndarray:
        """The inputs' indices, strongest first, for one target or for all together."""
        return np.argsort(-(self.shares.sum(axis=0) if target is None else self.shares[target]), kind="stable")

    def table(self) -> Table:
        """A row for each target and input, the strongest first."""
        targets = np.repeat(np.arange(len(self.targets)), len(self.inputs))
        inputs = np.concatenate([self.ranking(target) for target in range(len(self.targets))])
        numbers = {phrase("share") if self.is_share else phrase("effect"): self.values}
        if not np.isnan(self.low).all():
            numbers |= {phrase("low"): self.low, phrase("high"): self.high}
        return Table(
            (
                Column(tr("target"), "category", targets.astype(float), self.targets),
                Column(tr("input"), "category", inputs.astype(float), self.inputs),
                *(Column(str(name), "number", values[targets, inputs]) for name, values in numbers.items()),
            )
        )


def importance(context: AnalysisContext, method: Method = "permutation", progress: Progress = unwatched) -> Importance:
    """Raises a `BpdeskError` if the method is not defined for this model."""
    with computing():
        if method == "permutation":
            return _permutation(context, progress)
        return _mean_impact(context, progress) if method == "miv" else _by_weights(context, method)


def entanglements(context: AnalysisContext) -> list[Message]:
    """The inputs whose importance cannot be told apart, in words."""
    groups = inseparable(context.sample, context.inputs)
    said = [
        Message(
            "inseparable",
            "{names} are inseparable: they move together in the data, so how they share their importance is arbitrary.",
            names=[context.names[index] for index in group],
        )
        for group in groups
    ]
    sums = [set(r.columns) for r in context.relations if not any(set(r.columns) <= set(group) for group in groups)]
    if sums:
        said.append(
            Message(
                "tied",
                "{names} are tied by a sum that hardly changes, so the effect of one includes that of making room "
                "for it.",
                names=[context.names[index] for index in sorted(set.union(*sums))],
            )
        )
    return said


def _held_out(context: AnalysisContext) -> tuple[list[tuple[np.ndarray, Model]], Callable[[int], Message]]:
    """Rows, each lot with a model that never saw it where there is one."""
    run = context.run
    if run.fold_models:
        return [(fold.held, fold.model) for fold in run.fold_models], lambda rows: Message(
            "held_out.folds", "Measured on {rows} rows, each predicted by networks that never trained on it.", rows=rows
        )
    held = np.union1d(run.rows(Split.TEST), run.rows(Split.VALIDATION))
    if len(held) >= _FEWEST_HELD_ROWS:
        return [(held, run.model)], lambda rows: Message("held_out", "Measured on {rows} held-out rows.", rows=rows)
    if context.remark:
        return [(context.measured, run.model)], lambda rows: Message(
            "not_held_out.times",
            "Measured on {rows} times that the network trained on. It shows what the network uses, which may be noise.",
            rows=rows,
        )
    return [(context.measured, run.model)], lambda rows: Message(
        "not_held_out",
        "Too few rows were held out, so this is measured on {rows} rows that the network trained on. It shows what "
        "the network uses, which may be noise.",
        rows=rows,
    )


def _permutation(context: AnalysisContext, progress: Progress) -> Importance:
    """Breiman (2001): the rise in squared error when an input takes other rows' values. The range resamples rows."""
    lots, basis = _held_out(context)
    inputs, available = len(context.inputs), sum(len(rows) for rows, _ in lots)
    wanted = min(available, int(np.clip(_PREDICTIONS // inputs // 3, _FEWEST_ROWS, _MOST_ROWS)))
    shuffles = int(np.clip(_PREDICTIONS // inputs // wanted, 1, _MOST_SHUFFLES))
    random, ascending = np.random.default_rng(0), np.sort(context.sample, axis=0)
    by_lot = []
    for number, (held, model) in enumerate(lots):
        rows = subsample(held, -(-len(held) * wanted // available))
        raw, answers = context.raw(rows), context.run.answers[rows]
        before, repeated = (model.predict_raw(raw) - answers) ** 2, np.tile(raw, (shuffles, 1))
        rise = np.empty((len(rows), answers.shape[1], inputs))
        for index in range(inputs):
            progress((number + index / inputs) / len(lots))
            # Each row meets one value from each slice of the input's distribution, which steadies the estimate.
            places = (np.arange(shuffles)[:, None] + random.random((shuffles, len(rows)))) / shuffles
            values = ascending[(places.ravel() * len(ascending)).astype(int), index]
            after = model.predict_raw(context.moved(repeated, {index: values})).reshape(shuffles, *answers.shape)
            rise[:, :, index] = ((after - answers) ** 2).mean(axis=0) - before
        by_lot.append(rise.sum(axis=1, keepdims=True) if context.classifies else rise)
    rises = np.nan_to_num(np.concatenate(by_lot))
    if context.run.fold_models:
        rises *= _reliance(context, rises.mean(axis=0))
    drawn = random.multinomial(len(rises), np.full(len(rises), 1 / len(rises)), _RESAMPLES)
    # Each row also lends its values to the others. Where all do both, that doubles the scatter (Hoeffding 1948).
    counts = 1 + (drawn - 1) * np.sqrt(1 + 3 * len(rises) / len(ascending))
    shares = _shares(np.maximum(rises.sum(axis=0), 0))
    low, high = np.quantile(_shares(np.maximum(np.tensordot(counts, rises, 1), 0)), _RANGE, axis=0)
    targets = tuple(target.name for target in context.model.targets)
    low, high = np.minimum(low, shares), np.maximum(high, shares)
    return Importance("permutation", targets, context.names, shares, low, high, basis(len(rises)))


def _reliance(context: AnalysisContext, rises: np.ndarray) -> np.ndarray:
    """Factors, targets x inputs, that cut a rise down to what the final model could show.

    Among inseparable inputs, a fold's networks may lean on one that the final model ignores.
    """
    entangled = [index for group in inseparable(context.sample, context.inputs) for index in group]
    raw, factors = subsample(context.sample, _MOST_ROWS), np.ones_like(rises)
    order, shares = np.random.default_rng(0).permutation(len(raw)), _shares(np.maximum(rises, 0)).max(axis=0)
    before = context.model.predict_raw(raw) if entangled else 0
    for index in sorted(entangled, key=lambda index: -shares[index])[:_MOST_RECHECKED]:
        change = ((context.model.predict_raw(context.moved(raw, {index: raw[order, index]})) - before) ** 2).mean(0)
        most = _LEEWAY * (change.sum(keepdims=True) if context.classifies else change)
        np.divide(most, rises[:, index], out=factors[:, index], where=rises[:, index] > most)
    return factors


def _mean_impact(context: AnalysisContext, progress: Progress) -> Importance:
    """Dombi et al. (1995)."""
    numbers = [index for index, variable in enumerate(context.inputs) if variable.kind == "number"]
    if not numbers:
        raise BpdeskError("miv_undefined", "MIV raises and lowers an input by 10%, and no input here is a number.")
    raw = context.sample[
        subsample(np.arange(len(context.sample)), max(_FEWEST_ROWS, _PREDICTIONS // 2 // len(numbers)))
    ]
    values, margins = np.full((2, len(context.responses), len(context.inputs)), np.nan)
    for done, index in enumerate(numbers):
        progress(done / len(numbers))
        up, down = (context.model.predict_raw(context.moved(raw, {index: raw[:, index] * by})) for by in (1.1, 0.9))
        values[:, index] = (up - down).mean(axis=0)
        margins[:, index] = DEVIATIONS * (up - down).std(axis=0) / len(raw) ** 0.5
    basis = Message(
        "miv",
        "The mean over {rows} rows, in the target's units. It is defined for numbers only, depends on where an "
        "input's zero lies, and a rise and a fall can cancel.",
        rows=len(raw),
    )
    return Importance("miv", context.responses, context.names, values, values - margins, values + margins, basis)


def _by_weights(context: AnalysisContext, method: Method) -> Importance:
    parts = [part for part in context.model.parts if _is_plain(part, context)]
    values, low, high = np.full((3, len(context.responses), len(context.inputs)), np.nan)
    scores = [_weight_scores(part, context, method) for part in parts]
    for output in range(len(context.responses)):
        lots = [
            score[:, part.transform.outputs.index(output)]
            for part, score in zip(parts, scores, strict=True)
            if dict(zip(part.transform.outputs, part.weights, strict=True)).get(output)
        ]
        if lots:
            networks = np.concatenate(lots)
            values[output] = networks.mean(axis=0)
            if len(networks) > 1:
                low[output], high[output] = np.quantile(networks, _RANGE, axis=0)
    if np.isnan(values).all():
        raise BpdeskError(
            "weights_undefined",
            "Garson's and Olden's measures need one weight from each input to each neuron, and this model's networks "
            "take each input in several pieces. Use permutation, or train a manual network.",
        )
    count, total = (sum(part.stack.networks for part in among) for among in (parts, context.model.parts))
    basis = Message("one_network", "Read from one network's weights alone. Another seed can give another answer.")
    if total > 1:
        basis = Message(
            "networks",
            "Read from the weights of the {count} of {total} networks that take each input whole. The range is that "
            "between networks.",
            count=count,
            total=total,
        )
    return Importance(method, context.responses, context.names, values, low, high, basis)


def _is_plain(part: Part, context: AnalysisContext) -> bool:
    sources = [feature.source for feature in part.encoding.features if not context.is_category[feature.source]]
    return len(sources) == len(set(sources))


def _weight_scores(part: Part, context: AnalysisContext, method: Method) -> np.ndarray:
    """networks x outputs x inputs. Garson (1991), carried through any depth; Olden and Jackson (2002)."""
    layers = [layer[:, :-1] for layer in part.stack.layers()]
    scales = np.array([feature.scale for feature in part.encoding.features])
    # A constant input's weights never trained.
    layers[0] = layers[0] * np.sign(scales)[:, None]
    if method == "garson":
        layers = [np.abs(layer) / np.maximum(np.abs(layer).sum(axis=1, keepdims=True), 1e-300) for layer in layers]
    paths = layers[-1]
    for layer in layers[-2::-1]:
        paths = layer @ paths
    sources = np.array([feature.source for feature in part.encoding.features])
    scores = np.zeros((len(paths), paths.shape[2], len(context.inputs)))
    for source in np.unique(sources):
        own = paths[:, sources == source]
        # Levels have no direction, so Olden's measure of a category is the distance between its extremes.
        scores[:, :, source] = own.sum(axis=1) if method == "garson" or own.shape[1] == 1 else np.ptp(own, axis=1)
    return _shares(scores) if method == "garson" else scores


def _shares(sizes: np.ndarray) -> np.ndarray:
    """Along the last axis. Where nothing counts, all count alike."""
    sizes = np.where(sizes.sum(axis=-1, keepdims=True) > 0, sizes, 1.0)
    return sizes / sizes.sum(axis=-1, keepdims=True)

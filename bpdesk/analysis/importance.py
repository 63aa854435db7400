"""How much each input matters: by permutation, and by the three measures that papers ask for."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from bpdesk.analysis.context import AnalysisContext, Progress, no_progress
from bpdesk.analysis.relations import inseparable
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.formulas.inputs import formulas_in_words
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Column, Table
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.run import FoldModel
from bpdesk.model.uncertainty.intervals import DEVIATIONS

Method = Literal["permutation", "garson", "olden", "miv"]
METHOD_NAMES: dict[Method, Message] = {
    "permutation": phrase("Permutation"),
    "garson": phrase("Garson"),
    "olden": phrase("Olden"),
    "miv": phrase("Mean impact value (MIV)"),
}
MEASURE_NAMES: dict[Method, Message] = {
    "permutation": phrase("Share of the increase in error when the input is shuffled"),
    "garson": phrase("Share of the connection weights"),
    "olden": phrase("Sum of the products of connection weights"),
    "miv": phrase("Mean change from −10% to +10% of the input"),
}

_PREDICTIONS = 24_000
_FEWEST_ROWS, _MOST_ROWS = 200, 1500
_FEWEST_HELD_ROWS = 5
_MOST_SHUFFLES = 40
_MOST_RECHECKED = 20
_LEEWAY = 4  # A fold's rise in error may be this many times the final model's mean squared change.
_RESAMPLES = 300
_RANGE = (0.05, 0.95)


@dataclass(frozen=True, eq=False)
class Importance:
    """`values` and their 90% range are targets x inputs, with NaN where there is none. `basis` says how they arose.

    The method does not apply to the `unranked` inputs: one that is computed from others cannot be varied alone.
    """

    method: Method
    targets: tuple[str, ...]
    inputs: tuple[str, ...]
    values: np.ndarray
    low: np.ndarray
    high: np.ndarray
    basis: Message
    unranked: tuple[int, ...] = ()

    @property
    def is_share(self) -> bool:
        return self.method in ("permutation", "garson")

    @property
    def shares(self) -> np.ndarray:
        """The sizes of the values, summing to 1 for each target."""
        return _shares(np.nan_to_num(np.abs(self.values)))

    def ranking(self, target: int | None = None) -> np.ndarray:
        """The inputs' indices, strongest first, for one target or for all together."""
        order = np.argsort(-(self.shares.sum(axis=0) if target is None else self.shares[target]), kind="stable")
        return order[~np.isin(order, self.unranked)]

    def table(self) -> Table:
        """A row for each target and input, the strongest first."""
        targets = np.repeat(np.arange(len(self.targets)), len(self.inputs) - len(self.unranked))
        inputs = np.concatenate([self.ranking(target) for target in range(len(self.targets))])
        columns = [
            Column(tr("target"), "category", targets.astype(float), self.targets),
            Column(tr("input"), "category", inputs.astype(float), self.inputs),
            Column(tr("share") if self.is_share else tr("effect"), "number", self.values[targets, inputs]),
        ]
        if not np.isnan(self.low).all():
            columns.append(Column(tr("low"), "number", self.low[targets, inputs]))
            columns.append(Column(tr("high"), "number", self.high[targets, inputs]))
        return Table(tuple(columns))


def importance(
    context: AnalysisContext, method: Method = "permutation", progress: Progress = no_progress
) -> Importance:
    """Raises a `BpdeskError` if the method is not defined for this model."""
    with computing():
        if method == "permutation":
            return _permutation(context, progress)
        return _mean_impact(context, progress) if method == "miv" else _by_weights(context, method)


def collinearity_notes(context: AnalysisContext) -> list[Message]:
    """The inputs whose importance cannot be told apart, in words."""
    groups = inseparable(context.sample, context.inputs)
    notes = [
        Message(
            "inseparable",
            "{names} vary together in the data, so their effects cannot be separated, and the split of importance "
            "between them is arbitrary.",
            names=[context.names[index] for index in group],
        )
        for group in groups
    ]
    if formulas := formulas_in_words(context.inputs):
        notes.append(
            Message(
                "computed_inputs",
                "These are computed from other inputs: {formulas}. They change when one of those inputs is varied, so "
                "their effect is counted as part of that input's.",
                formulas=formulas,
            )
        )
    sums = [set(r.columns) for r in context.relations if not any(set(r.columns) <= set(group) for group in groups)]
    if sums:
        notes.append(
            Message(
                "tied",
                "{names} have an almost constant sum, so the effect of raising one includes the effect of lowering the "
                "others.",
                names=[context.names[index] for index in sorted(set.union(*sums))],
            )
        )
    return notes


def _permutation_basis(context: AnalysisContext, is_held_out: bool, rows: int) -> Message:
    if context.run.fold_models:
        return Message(
            "held_out.folds", "Measured on {rows} rows, each predicted by networks that never trained on it.", rows=rows
        )
    if is_held_out:
        return Message("held_out", "Measured on {rows} held-out rows.", rows=rows)
    if context.model_note:
        return Message(
            "not_held_out.times",
            "Measured on {rows} time steps that the network trained on. It shows what the network uses, which may be "
            "noise.",
            rows=rows,
        )
    return Message(
        "not_held_out",
        "Too few rows were held out, so this is measured on {rows} rows that the network trained on. It shows what "
        "the network uses, which may be noise.",
        rows=rows,
    )


def _permutation(context: AnalysisContext, progress: Progress) -> Importance:
    """Breiman (2001): the rise in squared error when an input takes other rows' values. The range resamples rows."""
    run, inputs = context.run, len(context.free)
    held = np.union1d(run.rows(Split.TEST), run.rows(Split.VALIDATION))
    is_held_out = len(held) >= _FEWEST_HELD_ROWS
    folds = run.fold_models or (FoldModel(held if is_held_out else context.measured, run.model),)
    available = sum(len(fold.held) for fold in folds)
    wanted = min(available, int(np.clip(_PREDICTIONS // inputs // 3, _FEWEST_ROWS, _MOST_ROWS)))
    shuffles = int(np.clip(_PREDICTIONS // inputs // wanted, 1, _MOST_SHUFFLES))
    random = np.random.default_rng(0)
    ascending = np.sort(context.sample, axis=0)
    by_fold = []
    for number, fold in enumerate(folds):
        rows = subsample(fold.held, -(-len(fold.held) * wanted // available))
        raw = context.raw(rows)
        answers = on_scale(run.answers[rows], run.model.targets)
        before = (_on_scale(fold.model, raw) - answers) ** 2
        repeated = np.tile(raw, (shuffles, 1))
        rise = np.empty((len(rows), answers.shape[1], inputs))
        for done, index in enumerate(context.free):
            progress((number + done / inputs) / len(folds))
            # Each row meets one value from each slice of the input's distribution, which steadies the estimate.
            places = (np.arange(shuffles)[:, None] + random.random((shuffles, len(rows)))) / shuffles
            values = ascending[(places.ravel() * len(ascending)).astype(int), index]
            after = _on_scale(fold.model, context.moved(repeated, {index: values})).reshape(shuffles, *answers.shape)
            rise[:, :, done] = ((after - answers) ** 2).mean(axis=0) - before
        by_fold.append(rise.sum(axis=1, keepdims=True) if context.classifies else rise)
    rises = np.nan_to_num(np.concatenate(by_fold))
    if run.fold_models:
        rises *= _reliance(context, rises.mean(axis=0))
    drawn = random.multinomial(len(rises), np.full(len(rises), 1 / len(rises)), _RESAMPLES)
    # Each row also lends its values to the others. Where all do both, that doubles the scatter (Hoeffding 1948).
    counts = 1 + (drawn - 1) * np.sqrt(1 + 3 * len(rises) / len(ascending))
    shares = _shares(np.maximum(rises.sum(axis=0), 0))
    low, high = np.quantile(_shares(np.maximum(np.tensordot(counts, rises, 1), 0)), _RANGE, axis=0)
    targets = tuple(target.name for target in context.model.targets)
    basis = _permutation_basis(context, is_held_out, len(rises))
    low, high = np.minimum(low, shares), np.maximum(high, shares)
    spread = np.zeros((3, len(shares), len(context.inputs)))
    spread[:, :, context.free] = shares, low, high
    shares, low, high = spread
    return Importance(
        "permutation", targets, context.names, shares, low, high, basis, tuple(context.model.derived.order)
    )


def _on_scale(model: Model, raw: np.ndarray) -> np.ndarray:
    return on_scale(model.undecided.predict_raw(raw), model.targets)


def _reliance(context: AnalysisContext, rises: np.ndarray) -> np.ndarray:
    """Factors, targets x free inputs, that cut a rise down to what the final model could show.

    Among inseparable inputs, a fold's networks may lean on one that the final model ignores.
    """
    entangled = [context.free.index(index) for group in inseparable(context.sample, context.inputs) for index in group]
    raw = subsample(context.sample, _MOST_ROWS)
    order = np.random.default_rng(0).permutation(len(raw))
    shares = _shares(np.maximum(rises, 0)).max(axis=0)
    factors = np.ones_like(rises)
    before = _on_scale(context.model, raw) if entangled else 0
    for place in sorted(entangled, key=lambda place: -shares[place])[:_MOST_RECHECKED]:
        index = context.free[place]
        change = ((_on_scale(context.model, context.moved(raw, {index: raw[order, index]})) - before) ** 2).mean(0)
        most = _LEEWAY * (change.sum(keepdims=True) if context.classifies else change)
        np.divide(most, rises[:, place], out=factors[:, place], where=rises[:, place] > most)
    return factors


def _mean_impact(context: AnalysisContext, progress: Progress) -> Importance:
    """Dombi et al. (1995): the mean change in the prediction as an input goes from 90% to 110% of its value."""
    numbers = [index for index in context.free if context.inputs[index].kind == "number"]
    if not numbers:
        raise BpdeskError(
            "miv_undefined", "MIV raises and lowers an input by 10%, and none of these inputs is numeric."
        )
    raw = subsample(context.sample, max(_FEWEST_ROWS, _PREDICTIONS // 2 // len(numbers)))
    values, margins = np.full((2, len(context.responses), len(context.inputs)), np.nan)
    for done, index in enumerate(numbers):
        progress(done / len(numbers))
        up, down = (context.model.predict_raw(context.moved(raw, {index: raw[:, index] * by})) for by in (1.1, 0.9))
        values[:, index] = (up - down).mean(axis=0)
        margins[:, index] = DEVIATIONS * (up - down).std(axis=0) / len(raw) ** 0.5
    basis = Message(
        "miv",
        "The mean over {rows} rows, in the target's units. MIV is defined only for numeric inputs and depends on where "
        "an input's zero lies. Positive and negative effects can cancel.",
        rows=len(raw),
    )
    low, high = values - margins, values + margins
    return Importance(
        "miv", context.responses, context.names, values, low, high, basis, tuple(context.model.derived.order)
    )


def _by_weights(context: AnalysisContext, method: Method) -> Importance:
    parts = [part for part in context.model.parts if _takes_inputs_whole(part, context)]
    by_output: dict[int, list[np.ndarray]] = {}
    for part in parts:
        scores = _weight_scores(part, context, method)
        for neuron in np.flatnonzero(part.weights):
            by_output.setdefault(part.transform.outputs[neuron], []).append(scores[:, neuron])
    values, low, high = np.full((3, len(context.responses), len(context.inputs)), np.nan)
    for output, scores_of_parts in by_output.items():
        networks = np.concatenate(scores_of_parts)
        values[output] = networks.mean(axis=0)
        if len(networks) > 1:
            low[output], high[output] = np.quantile(networks, _RANGE, axis=0)
    if np.isnan(values).all():
        raise BpdeskError(
            "weights_undefined",
            "Garson's and Olden's measures need one weight from each input to each neuron, and this model's networks "
            "split each input into several segments. Use permutation, or train a manual network.",
        )
    count, total = (sum(part.stack.networks for part in among) for among in (parts, context.model.parts))
    basis = Message(
        "one_network",
        "Calculated from the weights of a single network. Another random seed can give a different result.",
    )
    if total > 1:
        basis = Message(
            "networks",
            "Calculated from the weights of the {count} of {total} networks that do not split their inputs into "
            "segments. The range shows how those networks differ.",
            count=count,
            total=total,
        )
    # These measures read the networks' own inputs: a computed one has weights, and one that only feeds it has none.
    indirect = tuple(index for index, variable in enumerate(context.inputs) if variable.indirect)
    return Importance(method, context.responses, context.names, values, low, high, basis, indirect)


def _takes_inputs_whole(part: Part, context: AnalysisContext) -> bool:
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
    """Each size as a share of their sum along the last axis. If all are 0, the shares are equal."""
    sizes = np.where(sizes.sum(axis=-1, keepdims=True) > 0, sizes, 1.0)
    return sizes / sizes.sum(axis=-1, keepdims=True)

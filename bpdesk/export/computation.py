"""What a model computes, from raw inputs to raw outputs, as steps that any format can spell."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import groupby
from operator import add
from typing import TypeVar

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.variables import Variable
from bpdesk.engine.activations import ACTIVATIONS
from bpdesk.export.derived import ALL_INPUTS, Formulas
from bpdesk.export.expressions import (
    INPUTS,
    Block,
    Constants,
    Dot,
    Expression,
    Pick,
    Reduce,
    Span,
    Step,
    call,
    constants,
)
from bpdesk.model.predictor.bounds import Bounds
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import LARGEST_EXPONENT, OutputScale
from bpdesk.model.tasks.forecast.spec import SeriesTransform, Wave, inverse_transform
from bpdesk.model.tasks.forecast.step import SingleStep

OUTPUTS = "y"
OPEN_END = 1e300
_Item = TypeVar("_Item")


def describe(source: Model | SingleStep) -> tuple[Step, ...]:
    """The last step is `OUTPUTS`, and equals `source.predict_raw`."""
    return tuple(Description(source).steps)


class Description:
    """A model's `steps`, and what further steps may build on. `all_inputs` names the step that holds the `inputs`.

    An output is blended, and given its interval, on its one of the `scales`. Then it is clipped to its `bounds`.
    """

    def __init__(self, source: Model | SingleStep) -> None:
        model, single_step = (source, None) if isinstance(source, Model) else (source.model, source)
        self.model, self.single_step, self.inputs = model, single_step, source.inputs
        self.given_count = len(source.inputs if single_step else model.derived.given)
        self.bounds = source.bounds or ((None, None),) * len(model.output_names)
        self.scales: Sequence[SeriesTransform] = ["none"] * len(model.output_names)
        if single_step:
            self.scales = single_step.output_transforms
        elif not model.coding:
            self.scales = ["log" if target.logarithmic else "none" for target in model.targets]
        self.formulas = Formulas(model.derived)
        self.steps = list(self.formulas.steps)
        self.all_inputs = ALL_INPUTS if self.steps else INPUTS
        self._scaled: dict[Encoding, tuple[Span, list[int]]] = {}
        self._fill(single_step)
        self._answers = [self._answer(part, number) for number, part in enumerate(model.parts, 1)]
        self._combine()
        last = self.steps.pop()
        self._answers = [OUTPUTS if name == last.name else name for name in self._answers]
        self.steps.append(replace(last, name=OUTPUTS, title=phrase("Outputs"), labels=model.output_names))

    def answers(self, outputs: list[int]) -> Iterator[tuple[Pick, Expression]]:
        """The answers and the shares of the parts that give these outputs, which must be the same for them all."""
        for part, step in zip(self.model.parts, self._answers, strict=True):
            if outputs[0] in part.transform.outputs:
                neurons = tuple(map(part.transform.outputs.index, outputs))
                yield Pick(step, neurons), constants("share", (part.weights[n] for n in neurons))

    def unbounded(self, outputs: list[int]) -> Expression:
        """The blend of the parts for outputs of one kind, in the user's units."""
        scale = self.scales[outputs[0]]
        if self.single_step:  # Its parts answer on the scale already.
            return from_scale(reduce(add, (answer * share for answer, share in self.answers(outputs))), scale)
        scale = scale if len(self.model.parts) > 1 else "none"
        terms = (to_scale(answer, scale) * share for answer, share in self.answers(outputs))
        return from_scale(reduce(add, terms), scale)

    def _add(self, name: str, title: Message, blocks: Iterable[Block], labels: Iterable[str] = ()) -> list[Span]:
        """Append a step, unless it would only repeat the last. Gives the span of each block."""
        step = Step(name, title, tuple(blocks), tuple(labels))
        last = self.steps[-1] if self.steps else None
        if last and [block.formula for block in step.blocks] == [Span(last.name, 0, last.size).each()]:
            return [Span(last.name, 0, last.size)]
        self.steps.append(step)
        return [Span(name, start, start + block.size) for start, block in step.placed()]

    def _fill(self, single_step: SingleStep | None) -> None:
        """One step serves all the parts."""
        inputs = self.model.inputs
        straight: list[SeriesTransform] = ["none"] * len(inputs)
        transforms = single_step.input_transforms if single_step else straight
        waves = dict(enumerate(single_step.waves, len(inputs) - len(single_step.waves))) if single_step else {}
        distinct = {_filling(feature): feature for part in self.model.parts for feature in part.encoding.features}
        features = sorted(distinct.values(), key=lambda feature: (feature.source, feature.level or 0))
        self._filled = {_filling(feature): index for index, feature in enumerate(features)}

        def kind(feature: Feature) -> object:
            wave = waves.get(feature.source)
            return feature.level is None, transforms[feature.source], wave and wave.harmonic > 0

        def formula(alike: list[Feature]) -> Expression:
            if single_step and alike[0].source in waves:
                return _waves(single_step, [waves[feature.source] for feature in alike])
            raw = Pick(self.all_inputs, tuple(f.source for f in alike))
            transform = transforms[alike[0].source]
            if transform == "none":
                return filled(alike, raw, inputs)
            fill = constants("fill", inverse_transform(np.array([f.fill for f in alike]), transform))
            return call("ln_or" if transform == "log" else "sqrt_or", call("fill", raw, fill), fill)

        labels = Encoding(tuple(replace(feature, low=None) for feature in features)).names(inputs)
        blocks = _blocks(features, kind, formula)
        self._add("v", phrase("Inputs as numbers, with gaps filled"), blocks, labels)

    def _scale(self, encoding: Encoding, tag: str) -> tuple[Span, list[int]]:
        """The features, those of one kind together, and the order in which they now stand."""
        if encoding not in self._scaled:
            order = sorted(range(len(encoding.features)), key=lambda index: _clipping(encoding.features[index]))
            features = tuple(encoding.features[index] for index in order)
            blocks = _blocks(features, _clipping, self._feature)
            spans = self._add(f"u{tag}", phrase("Scaled inputs"), blocks, Encoding(features).names(self.model.inputs))
            self._scaled[encoding] = Span(spans[0].step, 0, len(features)), order
        return self._scaled[encoding]

    def _feature(self, alike: list[Feature]) -> Expression:
        return encoded(alike, Pick("v", tuple(self._filled[_filling(feature)] for feature in alike)))

    def _answer(self, part: Part, number: int) -> str:
        """Add the steps of one part, and name the one that holds its answers in the user's units."""
        several = len(self.model.parts) > 1
        tag = str(number) if several else ""
        first = len(self.steps)
        scaled, order = self._scale(part.encoding, tag)
        spans = [scaled] * part.stack.networks
        layers = part.stack.layers()
        layers[0] = layers[0][:, [*order, -1]]
        for depth, (layer, activation) in enumerate(zip(layers, part.stack.architecture.activations, strict=True), 1):
            steepness = part.stack.steepness if ACTIVATIONS[activation].sigmoid else np.ones(len(layer))
            nets = [
                Block(layer.shape[2], (Dot(span, weights[:-1].T) + constants("bias", weights[-1])) / float(divisor))
                for span, weights, divisor in zip(spans, layer, steepness, strict=True)
            ]
            if depth == len(layers):
                spans = self._activate(f"o{tag}", phrase("Output layer"), nets, activation)
            else:
                name = "h" + "_".join(filter(None, [tag, str(depth) if len(layers) > 2 else ""]))
                spans = self._activate(name, phrase("Hidden layer {number}", number=depth), nets, activation)
        neurons = list(enumerate(part.transform.neurons))
        blocks = _blocks(neurons, lambda pair: (pair[1].power, pair[1].low is None), partial(_unscaled, spans))
        labels = [self.model.output_names[output] for output in part.transform.outputs]
        answers = self._add(f"p{tag}", phrase("Outputs in their original units"), blocks, labels)
        if several:
            self.steps[first:] = [
                replace(step, title=phrase("Part {number}: {title}", number=number, title=step.title))
                for step in self.steps[first:]
            ]
        return answers[0].step

    def _activate(self, name: str, title: Message, nets: list[Block], activation: str) -> list[Span]:
        """A block for each network."""
        size = nets[0].size
        if activation == "linear":
            return self._add(name, title, nets)
        if activation in ("softmax", "square", "squareplus"):  # These use a net input more than once, so it is kept.
            spans = self._add(f"{name}_net", phrase("{title}, net inputs", title=title), nets)
            nets = [Block(size, span.each()) for span in spans]
        if activation != "softmax":
            return self._add(name, title, (Block(size, call(activation, net.formula)) for net in nets))
        raised = (Block(size, call("exp", span.each() - Reduce("max", span))) for span in spans)
        return self._share(name, title, self._add(f"{name}_exp", phrase("{title}, exponentials", title=title), raised))

    def _share(self, name: str, title: Message, spans: list[Span]) -> list[Span]:
        return self._add(name, title, (Block(s.stop - s.start, s.each() / Reduce("sum", s)) for s in spans))

    def _combine(self) -> None:
        model = self.model
        outputs = range(len(model.output_names))

        def kind(output: int) -> object:
            covered = [output in part.transform.outputs for part in model.parts]
            return covered, _open_ends(self.bounds[output]), self.scales[output]

        def formula(alike: list[int]) -> Expression:
            total = limited(self.unbounded(alike), [self.bounds[output] for output in alike])
            return total if model.temperature == 1 else call("power", total, 1 / model.temperature)

        spans = self._add("s", phrase("Parts combined"), _blocks(outputs, kind, formula), model.output_names)
        whole = Span(spans[0].step, 0, len(outputs))
        if model.decision.odds:
            raised = whole.each() * constants("odds", model.decision.odds)
            if model.coding == "binary":
                raised = raised / (raised + (constants("one", [1.0] * len(outputs)) - whole.each()))
            [whole] = self._add("q", phrase("Corrected to the true proportions"), [Block(len(outputs), raised)])
        if model.temperature != 1 or (model.decision.odds and model.coding == "softmax"):
            self._share(OUTPUTS, phrase("Outputs"), [whole])


def filled(alike: list[Feature], raw: Pick, inputs: Sequence[Variable]) -> Expression:
    """Features of one kind from their raw values, before they are clipped and scaled."""
    fill = constants("fill", (feature.fill for feature in alike))
    if alike[0].level is None:
        return call("fill", raw, fill)
    texts = tuple(inputs[f.source].levels[f.level or 0] for f in alike)
    return call("match", raw, Constants("level", np.array([f.level for f in alike], float), texts), fill)


def encoded(alike: list[Feature], value: Expression) -> Expression:
    """Features that are clipped alike, from their `filled` values."""
    clipped, tailed = _clipping(alike[0])
    if clipped:
        low = constants("low", (-OPEN_END if f.low is None else f.low for f in alike))
        high = constants("high", (OPEN_END if f.high is None else f.high for f in alike))
        tail = constants("tail", (f.tail for f in alike))
        value = call("soften", value, low, high, tail) if tailed else call("clip", value, low, high)
    return (value - constants("offset", (f.offset for f in alike))) * constants("scale", (f.scale for f in alike))


def to_scale(value: Expression, scale: SeriesTransform) -> Expression:
    if scale == "log":
        return call("log", call("max", value, 1 / OPEN_END))
    return call("sqrt", call("max", value, 0)) if scale == "sqrt" else value


def from_scale(value: Expression, scale: SeriesTransform) -> Expression:
    if scale == "log":
        return _exp(value)
    return call("max", value, 0) * call("max", value, 0) if scale == "sqrt" else value


def _waves(single_step: SingleStep, alike: list[Wave]) -> Expression:
    t = call("fill", Pick(INPUTS, (len(single_step.inputs) - 1,) * len(alike)), single_step.inputs[-1].typical)
    if not alike[0].harmonic:
        return t
    rates = constants("rate", (2 * np.pi * wave.harmonic / wave.period for wave in alike))
    return call("sin", t * rates + constants("phase", (np.pi / 2 * wave.cosine for wave in alike)))


def _exp(value: Expression) -> Expression:
    return call("exp", call("min", value, LARGEST_EXPONENT))


def _open_ends(bounds: Bounds) -> list[bool]:
    return [end is None for end in bounds]


def limited(value: Expression, bounds: list[Bounds]) -> Expression:
    """All the bounds have the same open ends."""
    for function, name, side in (("max", "low", 0), ("min", "high", 1)):
        if ends := [end for pair in bounds if (end := pair[side]) is not None]:
            value = call(function, value, constants(name, ends))
    return value


def _unscaled(networks: list[Span], alike: list[tuple[int, OutputScale]]) -> Expression:
    """The networks' mean, taken back to the user's units."""
    scales = [scale for _, scale in alike]
    total: Expression = reduce(add, (Pick(s.step, tuple(s.start + index for index, _ in alike)) for s in networks))
    value = total / len(networks) / constants("scale", (s.scale for s in scales))
    value += constants("offset", (s.offset for s in scales))
    if scales[0].power == 0:
        value = _exp(value)
    elif scales[0].power != 1:
        value = call("signed_power", value, 1 / scales[0].power)
    return limited(value, [(scale.low, scale.high) for scale in scales])


def _blocks(
    items: Sequence[_Item], kind: Callable[[_Item], object], formula: Callable[[list[_Item]], Expression]
) -> list[Block]:
    """A block for each run of items of one kind."""
    runs = [list(run) for _, run in groupby(items, kind)]
    return [Block(len(run), formula(run)) for run in runs]


def _filling(feature: Feature) -> Hashable:
    return feature.source, feature.level, feature.fill


def _clipping(feature: Feature) -> tuple[bool, bool]:
    """Whether it is clipped, and whether it then has a tail."""
    clipped = feature.low is not None or feature.high is not None
    return clipped, clipped and feature.tail != 0

"""The app's flags and 90% intervals (`Model.assess`), as steps that follow those of the model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.encoding import Feature
from bpdesk.data.variables import Variable
from bpdesk.engine.network import Stack
from bpdesk.export.computation import OPEN_END, OUTPUTS, Description, encoded, filled, from_scale, limited, to_scale
from bpdesk.export.derived import SLACK
from bpdesk.export.expressions import (
    INPUTS,
    Block,
    Dot,
    Expression,
    Number,
    Pick,
    Reduce,
    Span,
    Step,
    beyond,
    call,
    constants,
    merged,
)
from bpdesk.export.safeguards.axes import fit_axes
from bpdesk.export.safeguards.gaps import SHARPNESS, GapNetwork, fit_gaps
from bpdesk.model.uncertainty.extrapolation import TrainingDomain, broken_sum, outside_range
from bpdesk.model.uncertainty.intervals import DEVIATIONS, Band
from bpdesk.model.uncertainty.missing_regions import MissingRegion
from bpdesk.model.uncertainty.safeguards import UsualOutputs, beyond_targets, failing, unmeasured

# The steps that formats give out: 1 or 0 for each reason to flag a row, and the ends of each output's interval.
FLAGS, LOW, HIGH = "why", "low90", "high90"
_Flag = tuple[Message, Expression]


class Checks:
    """`steps` hold `FLAGS`, with a value for each of the `reasons`, and then `LOW` and `HIGH` if `has_intervals`.

    The first `range_reasons` are about single inputs. `raw` has the training rows, which only teach a network of these
    `gap_layers`. `added_errors` widen the intervals: a standard deviation on each target's scale, or none.
    """

    def __init__(
        self,
        description: Description,
        raw: np.ndarray | None,
        gap_layers: tuple[int, ...],
        added_errors: Sequence[float] = (),
    ) -> None:
        self.steps: list[Step] = []
        self._description, self._model = description, description.model
        # By the suffix of a domain's steps: the estimated gap, and the least that it can be.
        self._gaps: dict[str, tuple[Expression, float]] = {"": (Number(0.0), 0.0)}
        self._variances: list[Pick] = []
        domain = self._model.domain
        exact = [*self._cell_flags(), *self._range_flags(domain, description.inputs)]
        self.range_reasons = len(exact)
        if domain and raw is not None:
            exact += self._sum_flags(domain)
            picks = self._add("c_fault", phrase("Inputs outside their limits"), [flag for _, flag in exact])
            exact = [(reason, pick) for (reason, _), pick in zip(exact, picks, strict=True)]
            exact += self._domain_flags(domain, raw, gap_layers, Reduce("max", Span("c_fault", 0, len(picks))))
        flags = [*exact, *self._output_flags()]
        self.reasons = tuple(str(reason) for reason, _ in flags)
        self._add(FLAGS, phrase("Reasons for a flag"), [flag for _, flag in flags], self.reasons)
        variances = self._interval_variances()
        self.has_intervals = bool(variances)
        if variances:
            self._add_intervals(variances, added_errors or [0.0] * len(variances))

    def _add(self, name: str, title: Message, formulas: Sequence[Expression], labels: Sequence[str] = ()) -> list[Pick]:
        """Append a step with a formula for each value, and give those values."""
        if formulas:
            self.steps.append(Step(name, title, merged(formulas), tuple(labels)))
        return [Pick(name, (index,)) for index in range(len(formulas))]

    def _add_blocks(self, name: str, title: Message, *blocks: Block) -> Span:
        self.steps.append(Step(name, title, blocks))
        return Span(name, 0, self.steps[-1].size)

    def _input(self, index: int) -> Pick:
        return Pick(self._description.all_inputs, (index,))

    def _feature(self, feature: Feature) -> Expression:
        return encoded([feature], filled([feature], self._input(feature.source), self._model.inputs))

    def _cell_flags(self) -> Iterator[_Flag]:
        given = Span(INPUTS, 0, self._description.given_count)
        yield (
            phrase("an input cannot be read, or is a text that is not listed"),
            call("min", Reduce("unusable", given), 1),
        )
        yield (
            phrase("no input is given"),
            call("max", Number(1.0) - Reduce("known", given) - Reduce("unusable", given), 0),
        )
        yield from self._description.formulas.flags

    def _range_flags(self, domain: TrainingDomain | None, inputs: Sequence[Variable]) -> Iterator[_Flag]:
        # A forecast's step takes its inputs on other scales than its network does.
        floors = domain.floors.tolist() if domain and not self._description.single_step else []
        for index, variable in enumerate(inputs):
            if variable.kind != "category":
                room = domain.limits[0] * (variable.high - variable.low) if domain else 0.0
                room = room or SLACK * max(abs(variable.low), abs(variable.high))
                low = max(variable.low - room, floors[index]) if floors else variable.low - room
                yield outside_range(variable), _outside(self._input(index), low, variable.high + room)

    def _sum_flags(self, domain: TrainingDomain) -> Iterator[_Flag]:
        totals = []
        for relation in domain.sums:
            pairs = zip(relation.columns, relation.weights, strict=True)
            terms = (call("number", self._input(column)) * weight for column, weight in pairs)
            totals.append(call("or_missing", reduce(add, terms)))
        names = [variable.name for variable in self._model.inputs]
        for relation, total in zip(domain.sums, self._add("c_sum", phrase("Constant sums"), totals), strict=True):
            ends = relation.low - relation.slack, relation.high + relation.slack
            yield broken_sum(relation, names), _outside(total, *ends)

    def _domain_flags(
        self, domain: TrainingDomain, raw: np.ndarray, gap_layers: tuple[int, ...], explained: Expression
    ) -> Iterator[_Flag]:
        """A vague reason yields to an exact one, which `explained` counts."""
        unusual, in_hole = self._strangeness(domain, raw, gap_layers)
        unexplained = Number(1.0) - explained
        yield phrase("this combination of inputs is unlike those in the training data"), unusual * unexplained
        unexplained *= Number(1.0) - unusual
        yield phrase("no training row is near"), in_hole * unexplained
        unexplained *= Number(1.0) - in_hole
        safeguards, targets = self._model.safeguards, self._model.targets
        inside = {region: self._is_in(region, number) for number, region in enumerate(safeguards.missing)}
        yield from ((failing(region, targets), inside[region]) for region in safeguards.failures)
        for output, target in enumerate(targets):
            flags = [flag for region, flag in inside.items() if output in region.outputs and not region.failed]
            if own := safeguards.own_domains.get(output):
                ends = zip(self._model.inputs, own.low.tolist(), own.high.tolist(), strict=True)
                ranges = self._range_flags(own, [replace(variable, low=low, high=high) for variable, low, high in ends])
                flags += [*(flag for _, flag in ranges), *self._strangeness(own, raw, gap_layers, f"_{output}")]
            if self._add(f"c_fault_{output}", phrase("Inputs outside their limits"), flags):
                yield unmeasured(target), Reduce("max", Span(f"c_fault_{output}", 0, len(flags))) * unexplained

    def _is_in(self, region: MissingRegion, number: int) -> Expression:
        """The region's networks are written side by side, as one."""
        title, suffix = phrase("Probability of no result"), f"_{number}"
        features = self._add_blocks(f"c_run{suffix}", title, *merged([*map(self._feature, region.encoding.features)]))
        first, last = region.stack.layers()
        weights = np.hstack(list(first))
        net = Dot(features, weights[:-1].T) + constants("bias", weights[-1])
        hidden = self._add_blocks(f"c_sign{suffix}", title, Block(weights.shape[1], call("tanh", net)))
        size = first.shape[2]
        nets = (
            Dot(Span(hidden.step, at * size, (at + 1) * size), own[:-1].T) + float(own[-1, 0])
            for at, own in enumerate(last)
        )
        votes = self._add_blocks(f"c_vote{suffix}", title, *(Block(1, call("logsig", each)) for each in nets))
        mean = Dot(votes, np.full((1, len(last)), 1 / len(last)))
        [probability] = self._add(f"c_risk{suffix}", title, [mean])
        return _over(probability, region.floor + region.limit * (1 - region.floor))

    def _strangeness(
        self, domain: TrainingDomain, raw: np.ndarray, gap_layers: tuple[int, ...], suffix: str = ""
    ) -> tuple[Expression, Expression]:
        """Whether the combination of inputs is unusual, and whether it is in a hole."""
        axes = fit_axes(domain)
        pairs = zip(domain.encoding.features, axes.centre.tolist(), strict=True)
        values = [self._feature(feature) - centre for feature, centre in pairs]
        centred = self._add_blocks(f"c_centred{suffix}", phrase("Scaled inputs minus their means"), *merged(values))
        place = self._add_blocks(
            f"c_axis{suffix}",
            phrase("Distance from the means, and along each principal axis"),
            Block(1, call("sqrt", Reduce("squares", centred))),
            Block(len(axes.directions), Dot(centred, axes.directions)),
        )
        squares = self._add_blocks(
            f"c_square{suffix}", phrase("Their squares"), Block(place.stop, place.each() * place.each())
        )
        squared = Dot(squares, np.array([[axes.others, *axes.precisions]]))
        [distance] = self._add(
            f"c_distance{suffix}", phrase("Mahalanobis distance"), [call("sqrt", call("max", squared, 0))]
        )
        network = fit_gaps(self._model, domain, raw, axes, gap_layers)
        answer = self._add_network(network.stack, place, suffix)
        if self._model.intervals and (self._model.safeguards.widens or not suffix):
            self._add_gap(network, answer, Pick(place.step, (0,)), suffix)
        return _over(distance, domain.limits[1]), _over(answer, network.threshold)

    def _add_network(self, stack: Stack, place: Span, suffix: str) -> Pick:
        span = Span(place.step, 0, stack.architecture.sizes[0])
        layers = zip(stack.layers(), stack.architecture.activations, strict=True)
        for depth, ([weights], activation) in enumerate(layers, 1):
            net = Dot(span, weights[:-1].T) + constants("bias", weights[-1])
            block = Block(weights.shape[1], net if activation == "linear" else call(activation, net))
            span = self._add_blocks(
                f"c_layer{depth}{suffix}", phrase("Distance network, layer {number}", number=depth), block
            )
        return span.each()

    def _add_gap(self, network: GapNetwork, answer: Expression, from_centre: Pick, suffix: str) -> None:
        ends = np.arcsinh(SHARPNESS * (np.array([network.least, network.most]) - 1))
        answer = call("clip", answer, *ends)
        multiple = (call("exp", answer) - Number(1.0) / call("exp", answer)) / (2 * SHARPNESS) + 1
        gap = call("max", multiple * network.limit, from_centre - network.radius)
        [pick] = self._add(f"c_gap{suffix}", phrase("Estimated distance to the nearest training row"), [gap])
        self._gaps[suffix] = pick, network.least * network.limit

    def _output_flags(self) -> Iterator[_Flag]:
        description, model = self._description, self._model
        step = description.single_step
        usual = UsualOutputs.of(model.targets, step.bounds) if step else model.usual_outputs
        if usual is None:
            return
        outputs = range(len(model.targets))
        names = model.output_names
        values = [description.unbounded([output]) for output in outputs]
        unbounded = self._add("c_output", phrase("Outputs before clipping"), values, names)
        reasons = beyond_targets(model.targets, np.empty((0, len(names))))
        for (reason, _), value, *ends in zip(reasons, unbounded, usual.low.tolist(), usual.high.tolist(), strict=True):
            low, high = np.clip(ends, -OPEN_END, OPEN_END).tolist()
            yield reason, _outside(value, low - SLACK * abs(low), high + SLACK * abs(high))
        if model.safeguards.disagreement:
            values = [self._variance(output, unbounded[output]) for output in outputs]
            self._variances = self._add("c_variance", phrase("Variance between the parts"), values, names)
            for name, variance, limit in zip(names, self._variances, model.safeguards.disagreement, strict=True):
                yield phrase("the model's networks disagree on “{name}”", name=name), _over(variance, limit**2)

    def _variance(self, output: int, blend: Pick) -> Expression:
        scale, bounds = self._description.scales[output], [self._description.bounds[output]]
        terms = []
        for answer, share in self._description.answers([output]):
            difference = to_scale(limited(answer, bounds), scale) - to_scale(limited(blend, bounds), scale)
            terms.append(difference * difference * share)
        return reduce(add, terms)

    def _interval_variances(self) -> list[Expression]:
        """The square of each output's half width, on its scale. None if the model has no intervals."""
        description, model = self._description, self._model
        if step := description.single_step:
            known = np.isfinite(step.half_widths).all()
            return [_everywhere(width**2) for width in step.half_widths if known]
        if model.intervals is None:
            return []
        bands = model.intervals.bands
        levels = [to_scale(Pick(OUTPUTS, (output,)), scale) for output, scale in enumerate(description.scales)]
        formulas = [_interpolated(level, band) for level, band in zip(levels, bands, strict=True)]
        widths = self._add("c_width", phrase("Half widths near the data"), formulas, model.output_names)
        variances = []
        for output, (width, band) in enumerate(zip(widths, bands, strict=True)):
            gap, least_gap = self._gaps.get(f"_{output}", self._gaps[""])
            near = call("max", gap, band.nearest)
            # The least estimate stands for any smaller gap too, so it is never beyond what was tested.
            far = call("max", gap - max(band.reach, least_gap), 0)
            variances.append(
                width * width * (near * near * band.growth + 1) + far * far * (DEVIATIONS * band.deviation) ** 2
            )
        for output, between in enumerate(self._variances if model.safeguards.widens else ()):
            variances[output] += call("max", between - model.safeguards.disagreement[output] ** 2, 0) * DEVIATIONS**2
        return variances

    def _add_intervals(self, variances: list[Expression], added_errors: Sequence[float]) -> None:
        description, names = self._description, self._model.output_names
        pairs = zip(variances, added_errors, strict=True)
        formulas = [call("sqrt", variance + (DEVIATIONS * error) ** 2) for variance, error in pairs]
        halves = self._add("c_half", phrase("Half widths of the 90% intervals"), formulas, names)
        for name, title, sign in (
            (LOW, phrase("90% interval, lower"), "-"),
            (HIGH, phrase("90% interval, upper"), "+"),
        ):
            ends = []
            for output, (half, scale) in enumerate(zip(halves, description.scales, strict=True)):
                end = call(sign, to_scale(Pick(OUTPUTS, (output,)), scale), half)
                ends.append(limited(from_scale(end, scale), [description.bounds[output]]))
            self._add(name, title, ends, names)


def _outside(value: Expression, low: float, high: float) -> Expression:
    """A missing value is not judged."""
    return call("fill", beyond(value, low, high), 0)


def _over(value: Expression, limit: float) -> Expression:
    return call("fill", call("less", limit, value), 0)


def _everywhere(number: float) -> Expression:
    """Formats that work on arrays need a step to take its rows from an earlier one."""
    return Pick(FLAGS, (0,)) * 0 + number


def _interpolated(level: Expression, band: Band) -> Expression:
    """The band's width at this level, as a sum of ramps. Of levels that are equal, the last counts."""
    distinct = np.append(np.diff(band.levels) > 0, True)
    levels, widths = band.levels[distinct].tolist(), band.widths[distinct].tolist()
    total = Number(widths[0]) if len(levels) > 1 else _everywhere(widths[0])
    for start, stop, first, last in zip(levels, levels[1:], widths, widths[1:], strict=False):
        total += (call("clip", level, start, stop) - start) * ((last - first) / (stop - start))
    return total

"""The kinds of network that Auto tries. They depend on the table's size, ranges and declared directions alone."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split
from bpdesk.data.variables import Variable, name_order
from bpdesk.engine.radial import NEIGHBOURHOOD, Radial
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.auto.features import FeatureSpec
from bpdesk.model.priors import signs_of
from bpdesk.model.problem import Problem
from bpdesk.model.training.quadratic import MOST_QUADRATIC_FEATURES

_WIDE = 24  # With more inputs than this, some candidates see only the best of them.
_WIDE_SPAN = 3  # Highest over lowest value, from which a root or a logarithm is far from a straight line.
_FEWEST_RAMPS = 3
_MOST_RAMPS = 320
_MOST_EVIDENCE_WEIGHTS = 190
_TWO_PAIRED_LAYERS = (8, 4)
_MOST_TARGETS_ONE_BY_ONE = 24
_MOST_SHALLOW_CANDIDATES = 12
# Numbers of training rows at which the budget or the candidates change.
_ROWS_FOR_THREE_FOLDS = 60
_ROWS_FOR_FIVE_FOLDS = 120
_MEDIUM_TABLE = 200
_ROWS_FOR_FEWER_SHALLOW = 500
_ROWS_FOR_TWO_QUICK_DEEP = 1000
_LARGE_TABLE = 2000
_ROWS_FOR_FEWER_NETWORKS = 5000
_HUGE_TABLE = 20_000
_FEW_EVENTS = 1000
_NEURONS_FOR_FEW_EVENTS = 8
_MOST_USUAL_CLASSES = 26
# Text is thinly spread if it has more levels than this, and fewer rows than that for each.
_MOST_USUAL_LEVELS, _ROWS_FOR_A_LEVEL = 64, 25
_NARROWEST_LAYER = 16
_ROWS_FOR_RADIAL, _RADIAL_RAMPS = 15, 16
_CENTRES = {"quick": 600, "standard": 2000, "thorough": 3000}
_RADIAL_SHARE, _SHALLOW_SHARE = 0.3, 0.4
_STEPS_ON_MANY_ROWS = 0.6  # Many rows settle the decays sooner.
_THIN_STEPS = 2 / 3
_SMALL_BATCH = 128

MemberRule = Muon | Evidence


@dataclass(frozen=True)
class Candidate:
    """A kind of network for some `outputs`. With no `rule` it is a regularised fit, linear or `quadratic`."""

    outputs: tuple[int, ...]
    features: FeatureSpec
    rule: MemberRule | Radial | None = None
    hidden: tuple[int, ...] = ()
    activation: str = "linear"
    power: float = 1.0
    quadratic: bool = False

    @property
    def simple(self) -> bool:
        """Whether it is one of the simple fits that the verdict shows."""
        return self.rule is None and self.power == 1 and self.features == FeatureSpec("straight")

    def describe(self) -> Message:
        features = self.features
        if features.shape == "constant":
            return Message("candidate.constant", "the mean, regardless of the inputs")
        traits = [self._describe_rule()]
        if features.bins and self.hidden:
            traits.append(
                Message("candidate.ramps", "each input also split into {count} segments", count=features.bins)
            )
        elif features.bins:
            traits.append(Message("candidate.bent", "each input rescaled in {count} segments", count=features.bins))
        if features.selected:
            traits.append(Message("candidate.selected", "the most relevant inputs only"))
        if features.components:
            traits.append(Message("candidate.components", "principal components"))
        if features.shape == "log":
            traits.append(Message("candidate.log_inputs", "logarithms of the inputs"))
        if self.power == 0:
            traits.append(Message("candidate.log_target", "logarithm of the target"))
        elif self.power != 1:
            traits.append(Message("candidate.root_target", "square root of the target"))
        if isinstance(self.rule, Radial):
            return Message("candidate.radial", "radial basis neurons ({traits})", traits=traits)
        if self.quadratic:
            return Message("candidate.quadratic", "a quadratic fit ({traits})", traits=traits)
        if not self.hidden:
            return Message("candidate.linear", "no hidden layer ({traits})", traits=traits)
        shape = {"sizes": "-".join(map(str, self.hidden)), "activation": self.activation}
        return Message("candidate.network", "{sizes} {activation} neurons ({traits})", **shape, traits=traits)

    def _describe_rule(self) -> Message:
        if self.rule is None:
            return Message("candidate.ridge", "ridge penalty")
        if isinstance(self.rule, Radial):
            return Message("candidate.distance", "a learnt distance metric")
        if isinstance(self.rule, Muon):
            return Message("candidate.muon", "Muon with input noise {noise}", noise=self.rule.noise)
        if self.rule.per_input:
            return Message("candidate.decay_per_input", "Bayesian regularisation per input")
        return Message("candidate.decay_per_layer", "Bayesian regularisation per layer")


@dataclass(frozen=True)
class Budget:
    """`length` multiplies the training steps; `networks` is about how many are averaged in the end."""

    folds: int
    length: float
    networks: int


def budget_of(problem: Problem) -> Budget:
    rows = len(problem.rows(Split.TRAINING))
    if problem.settings.effort == "quick":
        return Budget(3 if rows >= _ROWS_FOR_THREE_FOLDS else 5, 0.5, 3)
    if problem.settings.effort == "thorough":
        return Budget(10, 2.5, 12 if rows >= _ROWS_FOR_FEWER_NETWORKS else 24)
    return Budget(5 if rows >= _ROWS_FOR_FIVE_FOLDS else 8, 1.0, 5 if rows >= _ROWS_FOR_FEWER_NETWORKS else 10)


def networks_of(problem: Problem, candidate: Candidate) -> float:
    """How many of its networks would be averaged if it had all the weight. The less they differ by luck, the fewer."""
    networks = budget_of(problem).networks
    if isinstance(candidate.rule, Muon):
        return networks
    if isinstance(candidate.rule, Radial):
        rows = len(problem.rows(Split.TRAINING))
        return networks * _RADIAL_SHARE if NEIGHBOURHOOD < rows < _LARGE_TABLE else 1
    if isinstance(candidate.rule, Evidence):
        return networks * (1 if len(problem.rows(Split.TRAINING)) < _ROWS_FOR_FEWER_SHALLOW else _SHALLOW_SHARE)
    return 1


def portfolio(problem: Problem) -> list[Candidate]:
    """The candidates to try. The linear fit comes first, so that there is a model from the first moment."""
    rows = len(problem.rows(Split.TRAINING))
    outputs = tuple(range(problem.answers.shape[1]) if problem.classifies else name_order(problem.targets))
    candidates = [Candidate(outputs, FeatureSpec("straight"))]
    # Neither a quadratic nor a radial network can be made to keep a direction.
    free = tuple(output for output in outputs if not signs_of(problem)[:, output].any())
    if free and problem.width <= MOST_QUADRATIC_FEATURES and (free == outputs or not problem.classifies):
        candidates.append(Candidate(free, FeatureSpec("straight"), quadratic=True))
    # Each target has its own noise level and its own inputs that matter, so it gets its own small networks.
    one_by_one = not problem.classifies and len(outputs) <= _MOST_TARGETS_ONE_BY_ONE
    most = max(1, _MOST_SHALLOW_CANDIDATES // len(outputs))
    radial = [candidate for output in free if one_by_one for candidate in _radial(problem, rows, output)[:most]]
    candidates += _deep(problem, rows, outputs, bool(radial) and free == outputs and problem.width <= _WIDE)
    if problem.width > _WIDE and not _thin_levels(problem):
        candidates.append(Candidate(outputs, FeatureSpec("straight", selected=_inputs_kept(rows))))
    if (sequence := problem.dependence.sequence) and sequence.drift:
        # Every fit explains some of a drift by its inputs, and so strays on later rows. The average holds them back.
        candidates.append(Candidate(outputs, FeatureSpec("constant")))
    if problem.classifies:
        return [*candidates, *_for_few_events(problem, outputs)]
    if positive := tuple(output for output in outputs if problem.targets[output].low > 0):
        candidates.append(Candidate(positive, FeatureSpec("log"), power=0.0))
    if spanning := tuple(output for output in outputs if _spans_widely(problem.targets[output])):
        candidates.append(Candidate(spanning, FeatureSpec("straight"), power=0.5))
    if one_by_one:
        candidates += [candidate for output in outputs for candidate in _shallow(problem, rows, output)[:most]]
    return [*candidates, *radial]


def _deep(problem: Problem, rows: int, outputs: tuple[int, ...], beside_radial: bool) -> list[Candidate]:
    """Two hidden layers, from sharp to heavily smoothed. They lead on large tables and on rough relations.

    A radial network smooths better, so `beside_radial` there is no need for the most smoothed.
    """
    effort = problem.settings.effort
    small = rows < _MEDIUM_TABLE
    size = 32 if small else 64
    if rows >= _HUGE_TABLE:
        size = 128
    many_classes = problem.classifies and len(outputs) > _MOST_USUAL_CLASSES
    if many_classes:
        # What can be learnt depends on the rows that a class has. Longer training costs much, and only memorises them.
        rows = max(rows * _MOST_USUAL_CLASSES // len(outputs), min(rows, _MEDIUM_TABLE))
    steps = np.interp(np.log(rows), np.log([20, 200, 1000, 10_000, 200_000]), [80, 250, 560, 2200, 4000])
    rule = Muon(round(steps * budget_of(problem).length), batch=256 if rows < _LARGE_TABLE else 512)
    numbers = sum(variable.kind != "category" for variable in problem.inputs)
    bins = min(rows // 6, 48, _MOST_RAMPS // max(numbers, 1))
    bins = bins if bins >= _FEWEST_RAMPS else 0

    def candidate(noise: float, activation: str = "relu", **features: Any) -> Candidate:
        return Candidate(outputs, FeatureSpec(**features), replace(rule, noise=noise), (size, size), activation)

    if thin := _thin_levels(problem):
        # A level's few rows can settle only a few weights, so the first layer is narrow, and that is quick too.
        # The noise is weak: on hundreds of indicators, more would drown the other inputs.
        first = int(np.clip(2 * (problem.width - thin + len(outputs)), _NARROWEST_LAYER, size))
        rule = replace(rule, steps=round(rule.steps * _THIN_STEPS), batch=_SMALL_BATCH)
        narrow = [candidate(0.0, "squareplus"), candidate(0.05, bins=min(bins, 12))]
        return [replace(each, hidden=(first, min(2 * first, size))) for each in narrow]
    coarse = candidate(0.3, bins=min(bins, 12))
    if problem.classifies:
        # Few steep ramps under strong noise make a network vote on ranks, much as a forest of trees does.
        ranks = candidate(0.9, shape="log", bins=min(bins, 5), bin_scale=1.5)
        steep = candidate(0.5, bins=min(bins, 8), bin_scale=2)
        fine = candidate(0.1, bins=bins, bin_scale=0.6)
        candidates = [coarse, candidate(0.0, "squareplus"), ranks, candidate(0.3)]
        if rows >= _LARGE_TABLE:
            candidates.append(fine)
        elif not many_classes:
            candidates.append(steep)
    elif rows >= _LARGE_TABLE:
        candidates = [candidate(0.03, bins=bins, bin_scale=0.6), candidate(0.0), coarse]
    else:
        rule = replace(rule, batch=_SMALL_BATCH)
        fine = candidate(0.07, bins=bins, bin_scale=1.2, logs=problem.width <= _WIDE)
        smooth = replace(candidate(0.03, "squareplus", shape="log", bins=min(bins, 16), bin_scale=1), hidden=(32, size))
        if all(map(_spans_widely, problem.targets)):
            smooth = replace(smooth, power=0.5)
        candidates = [fine, coarse] if small and effort != "thorough" else [fine, smooth, coarse]
    if effort == "quick":
        candidates = candidates[: 2 if problem.classifies or rows >= _ROWS_FOR_TWO_QUICK_DEEP else 1]
    elif effort == "standard" and beside_radial:
        candidates.remove(coarse)
    if problem.width > _WIDE and (problem.classifies or not small):
        candidates.append(candidate(0.1, bins=min(rows // 6, 12), selected=_inputs_kept(rows)))
    return list(dict.fromkeys(candidates))


def _thin_levels(problem: Problem) -> int:
    """How many of the features stand for levels that have few rows each. 0 unless they are most of the features."""
    most = max(_MOST_USUAL_LEVELS, len(problem.rows(Split.TRAINING)) // _ROWS_FOR_A_LEVEL)
    counts = (len(variable.levels) for variable in problem.inputs if not variable.indirect)
    thin = sum(count for count in counts if count > most)
    return thin if 2 * thin > problem.width else 0


def _shallow(problem: Problem, rows: int, output: int) -> list[Candidate]:
    """Small networks under Bayesian regularisation. They lead on small tables and on smooth relations."""
    effort = problem.settings.effort
    wide = problem.width > _WIDE
    width = _inputs_kept(rows) if wide else problem.width
    size = max(3, min(int(np.clip(rows**0.5, 6, 20)), _MOST_EVIDENCE_WEIGHTS // (width + 2)))
    # These see a few features, and so none of hundreds of levels. One is enough, for the case that those do not matter.
    brief = _thin_levels(problem) and effort != "thorough"
    steps = {"quick": 40, "standard": 70, "thorough": 120}["quick" if brief else effort]
    if rows >= _ROWS_FOR_FEWER_SHALLOW:
        steps = round(steps * _STEPS_ON_MANY_ROWS)
    features = FeatureSpec(components=width) if wide else FeatureSpec()
    signs = signs_of(problem)[:, output]
    directed = sum(bool(sign) and not variable.indirect for sign, variable in zip(signs, problem.inputs, strict=True))
    if wide and directed > width:
        features = FeatureSpec(selected=width)  # Inputs with a direction stay out of the components: too many here.
    smooth = Candidate((output,), features, Evidence(steps), (size,), "squareplus")
    selected = FeatureSpec(selected=width) if wide else features
    sparse = replace(smooth, features=selected, rule=Evidence(steps, per_input=True))
    saturating = replace(smooth, activation="tanh")
    candidates = [smooth, sparse, saturating]
    if _spans_widely(problem.targets[output]):
        # Not the logarithm: undoing it would turn a network's slight overshoot into an absurd prediction.
        candidates.append(replace(smooth, power=0.5))
    if any(variable.kind == "number" and variable.low > 0 and _spans_widely(variable) for variable in problem.inputs):
        candidates.append(replace(smooth, features=replace(features, shape="log")))
    # With signed weights it takes a layer of pairs to follow the lesser of two inputs, and two for the least of more.
    # A multiple of 4 neurons makes as many convex pairs as concave ones.
    shapes = [(4 * math.ceil(size / 4),), _TWO_PAIRED_LAYERS][: max(directed - 1, 0)]
    paired = [replace(sparse, hidden=hidden, activation="maxout") for hidden in shapes]
    if brief:
        few = [smooth]
    elif effort == "quick":
        few = candidates[:2] if wide else [smooth]
    elif effort == "standard" and rows >= _ROWS_FOR_FEWER_SHALLOW:
        few = candidates[:2] if wide else [sparse]
    else:
        return [*paired, *candidates]
    # With signed weights, one layer of squareplus neurons cannot level off at both ends.
    return [*paired, *few, saturating] if directed else few


def _radial(problem: Problem, rows: int, output: int) -> list[Candidate]:
    """Radial basis networks. They lead where there is little noise, and where near rows have like answers."""
    if not _ROWS_FOR_RADIAL <= rows < _HUGE_TABLE or _thin_levels(problem):
        return []
    effort = problem.settings.effort
    epochs = round(float(np.interp(np.log(rows), np.log([1000, 10_000]), [36, 80])))
    rule = Radial(epochs * (2 if effort == "thorough" else 1), _CENTRES[effort])
    bins = min(rows // 10, _RADIAL_RAMPS)
    bins = bins if bins >= _FEWEST_RAMPS else 0
    selected = _inputs_kept(rows) if problem.width > _WIDE else 0
    features = FeatureSpec(bins=bins, bin_scale=3 / max(bins, 1), selected=selected, logs=True)
    bent = Candidate((output,), features, rule, power=0.5 if _spans_widely(problem.targets[output]) else 1.0)
    smooth = Candidate((output,), replace(features, bins=0), rule)
    return list(dict.fromkeys([bent] if effort == "quick" or rows >= _LARGE_TABLE else [bent, smooth]))


def _for_few_events(problem: Problem, outputs: tuple[int, ...]) -> list[Candidate]:
    """A small Bayesian network for two classes. Where one has few rows, its probabilities are much the truest."""
    events = problem.answers[problem.rows(Split.TRAINING)].sum(axis=0).min()
    if len(outputs) != 2 or events > _FEW_EVENTS or problem.width > _WIDE:
        return []
    size = max(3, min(_NEURONS_FOR_FEW_EVENTS, _MOST_EVIDENCE_WEIGHTS // (problem.width + 3)))
    steps = {"quick": 30, "standard": 50, "thorough": 80}[problem.settings.effort]
    return [Candidate(outputs, FeatureSpec(), Evidence(steps), (size,), "squareplus")]


def _spans_widely(variable: Variable) -> bool:
    return not variable.logarithmic and variable.low >= 0 and variable.high > _WIDE_SPAN * variable.low


def _inputs_kept(rows: int) -> int:
    return int(np.clip(rows // 4, 2, 16))

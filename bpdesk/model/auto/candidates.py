"""The kinds of network that Auto tries. They depend on the table's size and its columns' ranges alone."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import Split
from bpdesk.data.variables import Variable, name_order
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.auto.features import FeatureSpec
from bpdesk.model.problem import Problem

_WIDE = 24
_MOST_RAMPS = 320
_MOST_EVIDENCE_WEIGHTS = 190
_MOST_TARGETS_ONE_BY_ONE = 24


@dataclass(frozen=True)
class Candidate:
    """With no `rule` it is a regularised linear fit: a network with no hidden layer."""

    outputs: tuple[int, ...]
    view: FeatureSpec
    rule: Muon | Evidence | None = None
    hidden: tuple[int, ...] = ()
    activation: str = "linear"
    power: float = 1.0

    def describe(self) -> Message:
        view = self.view
        traits = [self._describe_rule()]
        if view.bins:
            traits.append(phrase("each input also in {count} pieces", count=view.bins))
        if view.selected:
            traits.append(phrase("the most telling inputs only"))
        if view.components:
            traits.append(phrase("principal components"))
        if view.shape == "log":
            traits.append(phrase("logarithms of the inputs"))
        if self.power != 1:
            traits.append(phrase("square root of the target") if self.power else phrase("logarithm of the target"))
        if not self.hidden:
            return phrase("no hidden layer ({traits})", traits=traits)
        sizes = "-".join(map(str, self.hidden))
        return phrase("{sizes} {activation} neurons ({traits})", sizes=sizes, activation=self.activation, traits=traits)

    def _describe_rule(self) -> Message:
        if self.rule is None:
            return phrase("ridge penalty")
        if isinstance(self.rule, Evidence):
            return phrase("Bayesian decay per input") if self.rule.per_input else phrase("Bayesian decay per layer")
        return phrase("Muon with input noise {noise}", noise=self.rule.noise)


@dataclass(frozen=True)
class Budget:
    """`length` multiplies the training steps; `networks` is about how many are averaged in the end."""

    folds: int
    length: float
    networks: int


def budget_of(problem: Problem) -> Budget:
    rows, effort = len(problem.rows(Split.TRAINING)), problem.settings.effort
    if effort == "quick":
        return Budget(3 if rows >= 60 else 5, 0.5, 3)
    if effort == "thorough":
        return Budget(10, 2.5, 24 if rows < 5000 else 12)
    return Budget(8 if rows < 120 else 5, 1.0, 10 if rows < 5000 else 5)


def portfolio(problem: Problem) -> list[Candidate]:
    """The linear fit comes first, so that there is a model from the first moment."""
    rows = len(problem.rows(Split.TRAINING))
    outputs = tuple(range(problem.answers.shape[1]) if problem.classifies else name_order(problem.targets))
    recipes = [Candidate(outputs, FeatureSpec("straight")), *_deep(problem, rows, outputs)]
    if problem.width > _WIDE:
        recipes.append(Candidate(outputs, FeatureSpec("straight", selected=_inputs_kept(rows))))
    if problem.classifies:
        return recipes
    if positive := tuple(output for output in outputs if problem.targets[output].low > 0):
        recipes.append(Candidate(positive, FeatureSpec("log"), power=0.0))
    if spanning := tuple(output for output in outputs if _spans_widely(problem.targets[output])):
        recipes.append(Candidate(spanning, FeatureSpec("straight"), power=0.5))
    if len(outputs) <= _MOST_TARGETS_ONE_BY_ONE:
        # Each target has its own noise level and its own inputs that matter, so it gets its own small networks.
        most = max(1, 12 // len(outputs))
        recipes += [recipe for output in outputs for recipe in _shallow(problem, rows, output)[:most]]
    return recipes


def _deep(problem: Problem, rows: int, outputs: tuple[int, ...]) -> list[Candidate]:
    """Two hidden layers, from sharp to heavily smoothed. They lead on large tables and on rough relations."""
    size = 32 if rows < 200 else 64 if rows < 20_000 else 128
    steps = np.interp(np.log(rows), np.log([20, 200, 1000, 10_000, 200_000]), [80, 250, 560, 2200, 4000])
    rule = Muon(round(steps * budget_of(problem).length), batch=256 if rows < 2000 else 512)
    numbers = sum(variable.kind != "category" for variable in problem.inputs)
    bins = min(rows // 6, 48, _MOST_RAMPS // max(numbers, 1))
    fine, coarse = (
        FeatureSpec(bins=bins if bins > 2 else 0, bin_scale=0.6),
        FeatureSpec(bins=min(bins, 12) if bins > 2 else 0),
    )

    def recipe(view: FeatureSpec, noise: float, activation: str = "relu") -> Candidate:
        return Candidate(outputs, view, replace(rule, noise=noise), (size, size), activation)

    if problem.classifies:
        # Few steep ramps under strong noise make a network vote on ranks, much as a forest of trees does.
        ranks = FeatureSpec("log", bins=min(coarse.bins, 5), bin_scale=1.5)
        recipes = [
            recipe(coarse, 0.3),
            recipe(FeatureSpec(), 0.0, "squareplus"),
            recipe(ranks, 0.9),
            recipe(FeatureSpec(), 0.3),
        ]
        recipes.append(
            recipe(fine, 0.1) if rows >= 2000 else recipe(FeatureSpec(bins=min(coarse.bins, 8), bin_scale=2), 0.5)
        )
    else:
        recipes = [recipe(fine, 0.03), recipe(FeatureSpec(), 0.0), recipe(coarse, 0.3)]
    if problem.settings.effort == "quick":
        recipes = recipes[: 2 if problem.classifies or rows >= 1000 else 1]
    elif rows < 200 and not problem.classifies and problem.settings.effort == "standard":
        del recipes[1]
    if problem.width > _WIDE and (problem.classifies or rows >= 200):
        recipes.append(recipe(FeatureSpec(bins=min(rows // 6, 12), selected=_inputs_kept(rows)), 0.1))
    return list(dict.fromkeys(recipes))


def _shallow(problem: Problem, rows: int, output: int) -> list[Candidate]:
    """One small hidden layer under Bayesian regularisation. They lead on small tables and on smooth relations."""
    effort, wide = problem.settings.effort, problem.width > _WIDE
    width = _inputs_kept(rows) if wide else problem.width
    size = max(3, min(int(np.clip(rows**0.5, 6, 20)), _MOST_EVIDENCE_WEIGHTS // (width + 2)))
    steps = {"quick": 40, "standard": 70, "thorough": 120}[effort]
    view = FeatureSpec(components=width) if wide else FeatureSpec()
    smooth = Candidate((output,), view, Evidence(steps), (size,), "squareplus")
    choosy = replace(smooth, view=FeatureSpec(selected=width) if wide else view, rule=Evidence(steps, per_input=True))
    recipes = [smooth, choosy, replace(smooth, activation="tanh")]
    if _spans_widely(problem.targets[output]):
        # Not the logarithm: undoing it would turn a network's slight overshoot into an absurd prediction.
        recipes.append(replace(smooth, power=0.5))
    if any(variable.kind == "number" and variable.low > 0 and _spans_widely(variable) for variable in problem.inputs):
        recipes.append(replace(smooth, view=replace(view, shape="log")))
    if effort == "quick":
        return recipes[:2] if wide else [smooth]
    if effort == "standard" and rows >= 500:
        return recipes[:2] if wide else [choosy]
    return recipes


def _spans_widely(variable: Variable) -> bool:
    """Whether a root or a logarithm exists, and differs enough from a straight line to be worth trying."""
    return variable.low >= 0 and variable.high > 3 * variable.low


def _inputs_kept(rows: int) -> int:
    return int(np.clip(rows // 4, 2, 16))

"""The designs among which One network is chosen. They depend on the table's size alone."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split
from bpdesk.engine.network import Architecture
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.problem import Problem
from bpdesk.model.single.description import TAUGHT, UNTAUGHT
from bpdesk.model.single.student import FullBatch, InputScaling, StudentRule

MOST_WEIGHTS_PER_TARGET = 600
# Each class takes an output neuron, so every so many classes count as a target.
_CLASSES_PER_TARGET = 10
_MOST_WEIGHTS = 3000  # Or one neuron for each output, if that takes more.
_SMALL, _MEDIUM, _LARGE = 3, 8, 20
_SECOND_LAYER, _WIDEST_FIRST_LAYER = 8, 40
_ROWS_FOR_TWO_LAYERS = 100
_WIDE = 24  # With more inputs than this, some designs see only the most telling.
_FEWEST_SELECTED, _MOST_SELECTED = 2, 20
_LENGTHS = {"quick": 0.4, "standard": 1.0, "thorough": 2.5}
_LM_EPOCHS = 40
_LM_EXAMPLES = 1024
_MOST_BAYESIAN_ROWS = 2000
_MOST_MINI_BATCH_ROWS = 50_000
_FINAL_WORK, _FINAL_STARTS = 3, 2
# Weights² x outputs, past which a step of Levenberg-Marquardt costs more than it gains over mini-batches.
_MOST_LM_WORK = 60_000
# Mini-batch steps, by training rows.
_STEPS = {20: 800, 200: 5000, 1000: 15_000, 10_000: 20_000}
_RATE = 0.02
_TAUGHT_DECAY, _UNTAUGHT_DECAY = 0.002, 0.04
_SCALINGS = {
    "robust": Message("design.minmax", "scaled to [-1, 1]"),
    "zscore": Message("design.zscore", "standardised"),
}


@dataclass(frozen=True)
class Design:
    """A `taught` network learns the ensemble's answers, and any other the table's. `selected` limits its inputs.

    Of several `starts`, the one that comes closest to its examples is kept.
    """

    hidden: tuple[int, ...]
    activation: str
    scaling: InputScaling
    taught: bool
    rule: StudentRule
    selected: int
    most_examples: int
    starts: int = 1

    def weight_count(self, problem: Problem) -> int:
        """At most: a fold may lack a level of text, or select fewer inputs."""
        return _weight_count(self.selected or problem.width, self.hidden, problem.answers.shape[1])

    def final(self) -> Self:
        """A network cannot imitate its teacher too well, so the last one gets more work than a fold can afford."""
        if not self.taught:
            return self
        if isinstance(self.rule, Muon):
            # The decay acts at every step, so its whole effect stays the same.
            rule = replace(self.rule, steps=self.rule.steps * _FINAL_WORK, decay=self.rule.decay / _FINAL_WORK)
            return replace(self, rule=rule, starts=_FINAL_STARTS)
        longer = replace(self.rule, epochs=self.rule.epochs * _FINAL_WORK)
        return replace(self, rule=longer, most_examples=self.most_examples * _FINAL_WORK, starts=_FINAL_STARTS)

    def describe(self) -> Message:
        inputs = Message("design.inputs", "inputs {scaled}", scaled=_SCALINGS[self.scaling])
        if self.selected:
            inputs = Message("design.selected", "the most relevant inputs, {scaled}", scaled=_SCALINGS[self.scaling])
        if isinstance(self.rule, Muon):
            rule = Message("design.muon", "Muon in mini-batches, with weight decay")
        elif self.rule.algorithm == "br":
            rule = Message("design.br", "Levenberg-Marquardt with Bayesian regularisation")
        else:
            rule = Message("design.lm", "Levenberg-Marquardt with weight decay")
        return Message(
            "design",
            "{sizes} {activation} neurons ({inputs}; {source}; {rule})",
            sizes="-".join(map(str, self.hidden)),
            activation=self.activation,
            inputs=inputs,
            source=TAUGHT if self.taught else UNTAUGHT,
            rule=rule,
        )


def designs_for(problem: Problem) -> list[Design]:
    """The first is the one to take where no held-out rows can choose."""
    if problem.width <= _WIDE:
        return _designs(problem, 0)
    rows = len(problem.rows(Split.TRAINING))
    selected = int(np.clip(rows // 4, _FEWEST_SELECTED, _MOST_SELECTED))
    # In a spectrum or an image every input says a little, and a few neurons on them all may do best.
    whole = [design for design in _designs(problem, 0) if design.taught and design.scaling == "zscore"]
    whole = [design for design in whole if design.weight_count(problem) <= most_weights(problem)]
    few = [design for design in _designs(problem, selected) if not whole or design.scaling == "zscore"]
    return [*few, *whole]


def most_weights(problem: Problem) -> int:
    outputs = problem.answers.shape[1]
    targets = math.ceil(outputs / _CLASSES_PER_TARGET) if problem.classifies else outputs
    return MOST_WEIGHTS_PER_TARGET * targets


def _designs(problem: Problem, selected: int) -> list[Design]:
    rows = len(problem.rows(Split.TRAINING))
    effort = problem.settings.effort
    width, outputs = selected or problem.width, problem.answers.shape[1]
    allowed = min(most_weights(problem), max(_MOST_WEIGHTS, _weight_count(width, (_MEDIUM,), outputs)))
    steps = np.interp(np.log(rows), np.log(list(_STEPS)), list(_STEPS.values())) * _LENGTHS[effort]

    def design(hidden: tuple[int, ...], activation: str, scaling: InputScaling, taught: bool) -> Design:
        first, *later = hidden
        while first > 1 and _weight_count(width, (first, *later), outputs) > allowed:
            first -= 1
        hidden = (first, *later) if first > sum(later) else (first,)
        weights = _weight_count(width, hidden, outputs)
        rule: StudentRule
        if weights**2 * outputs <= _MOST_LM_WORK:
            rule = FullBatch("lm" if taught else "br", round(_LM_EPOCHS * max(_LENGTHS[effort], 1)))
            examples = _LM_EXAMPLES if taught else _MOST_BAYESIAN_ROWS
        else:
            share = min(1.0, weights / MOST_WEIGHTS_PER_TARGET) ** 0.5  # Fewer weights settle sooner.
            rule = Muon(round(steps * share), rate=_RATE, decay=_TAUGHT_DECAY if taught else _UNTAUGHT_DECAY)
            examples = _MOST_MINI_BATCH_ROWS
        return Design(hidden, activation, scaling, taught, rule, selected, examples)

    small, medium, large = ((round(size * outputs**0.5),) for size in (_SMALL, _MEDIUM, _LARGE))
    deep = (_WIDEST_FIRST_LAYER, _SECOND_LAYER)
    designs = [
        design(medium, "tanh", "zscore", True),
        design(small, "logsig", "robust", True),
        design(small, "tanh", "zscore", False),
        design(deep if rows >= _ROWS_FOR_TWO_LAYERS else large, "tanh", "zscore", True),
    ]
    if effort != "quick":
        designs += [design(medium, "logsig", "robust", False), design(large, "tanh", "zscore", True)]
    if effort == "thorough":
        designs += [
            design(small, "tanh", "zscore", True),
            design(medium, "logsig", "robust", True),
            design(medium, "tanh", "zscore", False),
            design(large, "tanh", "robust", True),
            design(deep, "tanh", "zscore", False),
        ]
    return list(dict.fromkeys(designs))


def _weight_count(inputs: int, hidden: tuple[int, ...], outputs: int) -> int:
    return Architecture((inputs, *hidden, outputs), ("linear",) * (len(hidden) + 1)).weight_count

"""The cross-validated candidates, their weights, and the models that can be made of them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.engine.network import Stack
from bpdesk.engine.threads import computing
from bpdesk.model.auto.candidates import Candidate, networks_of
from bpdesk.model.auto.members import Member
from bpdesk.model.auto.race import Hopefuls
from bpdesk.model.auto.stacking import preferring, stacking_weights
from bpdesk.model.predictor.bounds import bounded
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.scales import in_units, on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.uncertainty.calibration import fit_temperature, tempered
from bpdesk.model.validation.folds import Fold, Partition

MembersOf = dict[Candidate, list[Member]]
# A candidate's share of the final networks is rounded up only from this fraction on.
_ROUNDING = 0.2
# New groups are few and their errors erratic. With an equal say they cost known groups more than they gain themselves.
_NEW_GROUPS_WEIGHT = 0.15
_PRIOR_ROWS = 8
_GAIN_OVER_LINEAR, _GAIN_OVER_QUADRATIC = (2, 10), (0, 4)


@dataclass(frozen=True, eq=False)
class Blend:
    """Each candidate's weight for each output. An output's weights sum to 1."""

    weights: dict[Candidate, np.ndarray]
    temperature: float = 1.0

    def mix(self, held_outputs: dict[Candidate, np.ndarray], chosen: np.ndarray) -> np.ndarray:
        """The weighted and tempered outputs for the `chosen` of the rows that the members' folds held."""
        held = {candidate: outputs[chosen] for candidate, outputs in held_outputs.items()}
        outputs = np.zeros((len(next(iter(held.values()))), len(next(iter(self.weights.values())))))
        for candidate, predicted in held.items():
            covered = list(candidate.outputs)
            weights = self.weights[candidate][covered]
            outputs[:, covered] += np.where(weights > 0, predicted, 0) * weights
        return tempered(outputs, self.temperature)


class Ensemble:
    """`members` has a network of each candidate for each fold of each partition in turn, those of its warm-up first.

    With two partitions, for new groups and for known ones, the weights serve both. `hopefuls` has the candidates that
    each heat of the race kept.
    """

    def __init__(
        self, problem: Problem, partitions: Sequence[Partition], members: MembersOf, hopefuls: Mapping[Fold, Hopefuls]
    ) -> None:
        self._hopefuls = hopefuls
        self.problem = problem
        self.partitions = partitions
        self.members = members
        held = [np.concatenate([fold.held for fold in each.trial_folds]) for each in partitions]
        self._held = np.concatenate(held)
        self._source = np.repeat(np.arange(len(held)), list(map(len, held)))
        self._outputs = {candidate: self._on_scale(candidate) for candidate in members}
        self.blend = self._fit_blend(np.arange(len(self._held)))

    def wanted(self) -> dict[Candidate, int]:
        """How many networks of each candidate to train on all the rows: the more weight, the more its luck matters."""
        return {
            candidate: max(1, math.ceil(networks_of(self.problem, candidate) * weights.max() - _ROUNDING))
            for candidate, weights in self.blend.weights.items()
            if weights.any()
        }

    def model(self, final: MembersOf) -> Model:
        """Heaviest part first. A candidate with no `final` networks yet is stood in for by those of its folds."""
        parts = []
        for candidate, weights in self.blend.weights.items():
            if members := final.get(candidate):
                stacks = [member.part.stack for member in members]
                stack = Stack(stacks[0].architecture, np.vstack([s.weights for s in stacks]), np.ones(len(stacks)))
                parts.append(_weighted(replace(members[0].part, stack=stack), weights))
            else:
                members = self.members[candidate]
                parts += [_weighted(member.part, weights / len(members)) for member in members]
        return self._model_of(parts, self.blend)

    def held_outputs(self, partition: Partition) -> np.ndarray:
        """Each fold is blended with weights from the other folds, so its score is not one that was maximised."""
        outputs = np.full(self.problem.answers.shape, np.nan)
        own = self._source == self.partitions.index(partition)
        for fold, blend in zip(partition.sections(), self._section_blends[partition], strict=True):
            outputs[fold.held] = blend.mix(self._outputs, own & np.isin(self._held, fold.held))
        return bounded(in_units(outputs, self.problem.targets), self.problem.bounds)

    def fold_models(self, index: int = 0) -> tuple[Model, ...]:
        """Those of one partition, by default the first."""
        partition = self.partitions[index]
        first = sum(len(each.trial_folds) for each in self.partitions[:index]) + len(partition.warm_up)
        models = []
        for fold, blend in enumerate(self._section_blends[partition][: len(partition.folds)], first):
            parts = [_weighted(own[fold].part, blend.weights[candidate]) for candidate, own in self.members.items()]
            models.append(self._model_of(parts, blend))
        return tuple(models)

    def choices(self) -> tuple[Message, ...]:
        """What each target is made of, the heaviest first."""
        return tuple(
            Message(
                "choice",
                "“{name}”, {percent}%: {candidate}.",
                name=target.name,
                percent=round(100 * weights[output]),
                candidate=candidate.describe(),
            )
            for output, target in enumerate(self.problem.targets)
            for candidate, weights in sorted(self.blend.weights.items(), key=lambda item: -item[1][output])
            if weights[output]
        )

    @cached_property
    def _section_blends(self) -> dict[Partition, list[Blend]]:
        return {
            partition: [self._fit_blend(np.isin(self._held, section.training)) for section in partition.sections()]
            for partition in self.partitions
        }

    def _fit_blend(self, chosen: np.ndarray) -> Blend:
        """From the `chosen` of the held rows. Classes share one set of weights, so their probabilities sum to 1."""
        answers = on_scale(self.problem.answers[self._held[chosen]], self.problem.targets)
        errors = {c: outputs[chosen] - answers[:, c.outputs] for c, outputs in self._outputs.items()}
        blend = Blend({candidate: np.zeros(answers.shape[1]) for candidate in errors})
        source, rows = self._source[chosen], self._held[chosen]
        heats = [hopefuls for heat, hopefuls in self._hopefuls.items() if np.isin(heat.held, rows).all()]

        def able(output: int) -> list[Candidate]:
            kept = set().union(*(hopefuls[output] for hopefuls in heats)) if heats else errors
            return [candidate for candidate in errors if output in candidate.outputs and candidate in kept]

        if self.problem.classifies:
            shares = self._shares({candidate: errors[candidate] for candidate in able(0)}, rows, source)
            for candidate, share in shares.items():
                blend.weights[candidate][:] = share
            cautious = source == source.min(initial=0)
            outputs = blend.mix(self._outputs, chosen)
            return replace(blend, temperature=fit_temperature(outputs[cautious], answers[cautious]))
        for output, known in enumerate(~np.isnan(answers.T)):
            own = {
                candidate: errors[candidate][known, candidate.outputs.index(output), None] for candidate in able(output)
            }
            for candidate, share in self._shares(own, rows[known], source[known]).items():
                blend.weights[candidate][output] = share
        return blend

    def _shares(
        self, errors: dict[Candidate, np.ndarray], rows: np.ndarray, source: np.ndarray
    ) -> dict[Candidate, float]:
        """Each candidate's `errors` are rows x outputs. A row that both partitions held is still one row."""
        outputs = next(iter(errors.values())).shape[1]
        flat = _levelled(np.array([error.ravel() for error in errors.values()]), source.repeat(outputs))
        cases = len(np.unique(rows))
        shares = stacking_weights(flat, cases, firmness=_PRIOR_ROWS)
        # The linear fit comes first among the candidates, and so has the last word.
        for index, candidate in reversed(list(enumerate(errors))):
            if candidate.simple and cases:
                span = _GAIN_OVER_QUADRATIC if candidate.quadratic else _GAIN_OVER_LINEAR
                shares = preferring(shares, flat, cases, index, span)
        return dict(zip(errors, shares.tolist(), strict=True))

    def _on_scale(self, candidate: Candidate) -> np.ndarray:
        """The candidate's outputs for the held rows, as they are blended."""
        outputs = np.concatenate([member.held_outputs for member in self.members[candidate]])
        if self.problem.classifies:
            return outputs
        return on_scale(outputs, [self.problem.targets[output] for output in candidate.outputs])

    def _model_of(self, parts: list[Part], blend: Blend) -> Model:
        used = sorted((part for part in parts if any(part.weights)), key=lambda part: -sum(part.weights))
        return self.problem.model_of(tuple(part.in_table_order() for part in used), blend.temperature)


def _levelled(errors: np.ndarray, source: np.ndarray) -> np.ndarray:
    """candidates x held rows, each partition's as multiples of its least, so that neither drowns the other."""
    if not source.any():
        return errors
    levelled = errors.copy()
    for own in (source == each for each in np.unique(source)):
        with computing():
            levelled[:, own] /= np.sqrt(np.fmin.reduce(np.vecdot(errors[:, own], errors[:, own]))) + 1e-150
    return levelled * np.where(source == 0, _NEW_GROUPS_WEIGHT**0.5, 1)


def _weighted(part: Part, weights: np.ndarray) -> Part:
    return replace(part, weights=tuple(weights[part.transform.outputs].tolist()))

"""The cross-validated candidates, and the models that can be made of them."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.engine.history import History
from bpdesk.engine.network import Stack
from bpdesk.model.auto.candidates import Candidate, budget_of
from bpdesk.model.auto.members import Member
from bpdesk.model.auto.stacking import Blend, FittedCandidate, fit_blend
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.problem import Problem
from bpdesk.model.uncertainty.calibration import tempered
from bpdesk.model.validation.folds import Folding


class Ensemble:
    def __init__(self, problem: Problem, folding: Folding, candidates: list[FittedCandidate]) -> None:
        self.problem, self.folding, self.candidates = problem, folding, candidates
        self._held = np.concatenate([fold.held for fold in (*folding.lead_in, *folding.folds)])
        self.blend = fit_blend(problem, candidates, self._held, np.arange(len(self._held)))

    def wanted(self) -> dict[Candidate, int]:
        """How many networks of each recipe to train on all the rows: the more weight, the more its luck matters."""
        networks = budget_of(self.problem).networks
        return {
            candidate.recipe: math.ceil(networks * weight - 0.2) or 1 if candidate.recipe.rule else 1
            for candidate, weight in zip(self.candidates, self.blend.weights.max(axis=1), strict=True)
            if weight
        }

    def model(self, final: dict[Candidate, list[Member]]) -> Model:
        """Heaviest part first. A recipe with no `final` networks yet is stood in for by those of its folds."""
        parts = []
        for candidate, weights in zip(self.candidates, self.blend.weights, strict=True):
            if members := final.get(candidate.recipe):
                stacks = [member.part.stack for member in members]
                stack = Stack(stacks[0].architecture, np.vstack([s.weights for s in stacks]), np.ones(len(stacks)))
                parts.append(_weighted(replace(members[0].part, stack=stack), weights))
            else:
                parts += [_weighted(member.part, weights / len(candidate.members)) for member in candidate.members]
        return self._model_of(parts, self.blend)

    def held_outputs(self) -> np.ndarray:
        """Each fold is blended with weights from the other folds, so its score is not one that was maximised."""
        outputs = np.full(self.problem.answers.shape, np.nan)
        for fold, blend in zip(self.folding.sections(), self._section_blends, strict=True):
            mixed = blend.mix(self.candidates, np.isin(self._held, fold.held))
            outputs[fold.held] = self.problem.bounded(tempered(mixed, blend.temperature))
        return outputs

    def outputs_on(self, folding: Folding, members: dict[Candidate, list[Member]]) -> np.ndarray:
        """The final weights on other folds, for which the wanted recipes have `members`."""
        used = self.blend.weights.any(axis=1)
        candidates = [FittedCandidate(recipe, members[recipe]) for recipe in self.wanted()]
        outputs = np.full(self.problem.answers.shape, np.nan)
        mixed = Blend(self.blend.weights[used]).mix(candidates)
        outputs[folding.held] = self.problem.bounded(tempered(mixed, self.blend.temperature))
        return outputs

    def fold_models(self) -> tuple[Model, ...]:
        return tuple(
            self._model_of(
                [_weighted(c.members[fold].part, w) for c, w in zip(self.candidates, blend.weights, strict=True)], blend
            )
            for fold, blend in enumerate(self._section_blends[: len(self.folding.folds)], len(self.folding.lead_in))
        )

    def choices(self) -> tuple[Message, ...]:
        """What each target is made of, the heaviest first."""
        return tuple(
            Message(
                "choice",
                "“{name}”, {percent}%: {recipe}.",
                name=target.name,
                percent=round(100 * weights[index]),
                recipe=self.candidates[index].recipe.describe(),
            )
            for target, weights in zip(self.problem.targets, self.blend.weights.T, strict=False)
            for index in np.argsort(-weights, kind="stable")
            if weights[index]
        )

    def history(self) -> History:
        """The run's curves: those of the heaviest recipe with a hidden layer, averaged over its folds."""
        weights = self.blend.weights.sum(axis=1)
        ranks = [(bool(c.recipe.rule), weight) for c, weight in zip(self.candidates, weights, strict=True)]
        histories = [member.history for member in self.candidates[ranks.index(max(ranks))].members if member.history]
        shapes = [(len(history.training), len(history.validation)) for history in histories]
        whole = [history for history, shape in zip(histories, shapes, strict=True) if shape == max(shapes)]
        return replace(
            whole[0],
            training=np.mean([history.training for history in whole], axis=0),
            validation=np.mean([history.validation for history in whole], axis=0),
            state={key: np.mean([history.state[key] for history in whole], axis=0) for key in whole[0].state},
        )

    @cached_property
    def _section_blends(self) -> list[Blend]:
        guides = [np.isin(self._held, section.training) for section in self.folding.sections()]
        return [fit_blend(self.problem, self.candidates, self._held, chosen) for chosen in guides]

    def _model_of(self, parts: list[Part], blend: Blend) -> Model:
        used = sorted((part for part in parts if any(part.weights)), key=lambda part: -sum(part.weights))
        return self.problem.model_of(tuple(part.in_table_order() for part in used), blend.temperature)


def _weighted(part: Part, weights: np.ndarray) -> Part:
    return replace(part, weights=tuple(weights[part.transform.outputs].tolist()))

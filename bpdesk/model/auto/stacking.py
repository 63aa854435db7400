"""Weighting the recipes by their held-out errors: stacked regressions (Breiman 1996)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bpdesk.engine.threads import computing
from bpdesk.model.auto.candidates import Candidate
from bpdesk.model.auto.members import Member
from bpdesk.model.problem import Problem
from bpdesk.model.uncertainty.calibration import fit_temperature

# Pulls the weights towards each other as firmly as this many rows would, which matters only on a small table.
_PRIOR_ROWS = 20
_LEAST_WEIGHT = 0.04


@dataclass(frozen=True, eq=False)
class FittedCandidate:
    """A recipe with a member for each fold."""

    recipe: Candidate
    members: list[Member]

    @property
    def held_outputs(self) -> np.ndarray:
        return np.concatenate([member.held_outputs for member in self.members])


@dataclass(frozen=True, eq=False)
class Blend:
    """`weights` is candidates x outputs, and each column sums to 1."""

    weights: np.ndarray
    temperature: float = 1.0

    def mix(self, candidates: list[FittedCandidate], chosen: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The weighted outputs for the `chosen` of the held rows."""
        outputs = np.zeros((len(candidates[0].held_outputs[chosen]), self.weights.shape[1]))
        for candidate, weights in zip(candidates, self.weights, strict=True):
            covered = list(candidate.recipe.outputs)
            outputs[:, covered] += np.where(weights[covered] > 0, candidate.held_outputs[chosen], 0) * weights[covered]
        return outputs


def fit_blend(problem: Problem, candidates: list[FittedCandidate], held: np.ndarray, chosen: np.ndarray) -> Blend:
    """From the rows `held[chosen]`. Classes share one set of weights, so that their probabilities still sum to 1."""
    answers = problem.answers[held[chosen]]
    weights = np.zeros((len(candidates), answers.shape[1]))
    errors = [candidate.held_outputs[chosen] - answers[:, candidate.recipe.outputs] for candidate in candidates]
    if problem.classifies:
        weights[:] = _convex_weights(np.array([error.ravel() for error in errors]), len(answers))[:, None]
        return Blend(weights, fit_temperature(Blend(weights).mix(candidates, chosen), answers))
    for output, known in enumerate(~np.isnan(answers.T)):
        able = [index for index, candidate in enumerate(candidates) if output in candidate.recipe.outputs]
        own = [errors[index][known, candidates[index].recipe.outputs.index(output)] for index in able]
        weights[able, output] = _convex_weights(np.array(own), int(known.sum()))
    return Blend(weights)


def _convex_weights(errors: np.ndarray, rows: int) -> np.ndarray:
    """Non-negative weights that sum to 1 and give the least squared error. `errors` has a line for each candidate."""
    if not rows:
        return np.full(len(errors), 1 / len(errors))
    with computing():
        sizes = np.nan_to_num(np.vecdot(errors, errors), nan=np.inf)
        # One that is a hundred times worse than the best has nothing to add, and may have overflowed.
        active = np.flatnonzero(sizes <= 1e4 * sizes.min())
        products = errors[active] @ errors[active].T / (sizes.min() + 1e-300)
        products += _PRIOR_ROWS / rows * np.eye(len(active))
        while True:
            shares = np.linalg.solve(products, np.ones(len(active)))
            shares /= shares.sum()
            if shares.min() >= _LEAST_WEIGHT:
                break
            kept = np.arange(len(active)) != shares.argmin()
            active, products = active[kept], products[kept][:, kept]
    weights = np.zeros(len(errors))
    weights[active] = shares
    return weights

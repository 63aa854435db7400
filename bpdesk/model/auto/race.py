"""Dropping hopeless candidates after two folds, so that the time goes to those that may win."""

from collections.abc import Mapping, Sequence

import numpy as np

from bpdesk.engine.threads import computing
from bpdesk.model.auto.candidates import Candidate
from bpdesk.model.auto.members import Member
from bpdesk.model.auto.stacking import stacking_weights
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.validation.folds import Fold, Partition
from bpdesk.model.validation.significance import beats, gains_usefully

# Fewer rows seldom prove a candidate hopeless, and all of a small table's folds train together in little more time.
_FEWEST_HELD_ROWS = 40
_FEWEST_FOLDS = 4
_FAR_BEHIND = 1.1  # In squared error.

# For each output, the candidates that it may use.
Hopefuls = list[set[Candidate]]


def heats_of(partitions: Sequence[Partition]) -> dict[int, Fold]:
    """The first and last fold of each partition, by their numbers among all the trial folds.

    There are none unless each fold that is scored may be guided by one of them. So no row has a say in its own blend.
    """
    heats: dict[int, Fold] = {}
    first = 0
    for folds in (partition.trial_folds for partition in partitions):
        heats |= {first: folds[0], first + len(folds) - 1: folds[-1]}
        first += len(folds)
    worthwhile = first >= _FEWEST_FOLDS and min(len(heat.held) for heat in heats.values()) >= _FEWEST_HELD_ROWS
    sections = (section for partition in partitions for section in partition.sections())
    guided = all(any(np.isin(heat.held, each.training).all() for heat in heats.values()) for each in sections)
    return heats if worthwhile and guided else {}


def hopefuls_of(problem: Problem, heat: Fold, members: Mapping[Candidate, Member]) -> Hopefuls:
    """A network is hopeless if it trails the blend by more than chance, and the blend does as well without it."""
    answers = on_scale(problem.answers[heat.held], problem.targets)
    if problem.classifies:
        errors = {candidate: member.held_outputs - answers for candidate, member in members.items()}
        return [_hopeful(errors)] * answers.shape[1]
    outputs = {c: on_scale(m.held_outputs, [problem.targets[o] for o in c.outputs]) for c, m in members.items()}
    return [
        _hopeful(
            {
                candidate: (own[known, candidate.outputs.index(output)] - answers[known, output])[:, None]
                for candidate, own in outputs.items()
                if output in candidate.outputs
            }
        )
        for output, known in enumerate(~np.isnan(answers.T))
    ]


def _hopeful(errors: dict[Candidate, np.ndarray]) -> set[Candidate]:
    """Each candidate's errors are rows x outputs. The worst are judged first, so that of two alike the better stays."""
    kept = dict(errors)
    if not errors or len(next(iter(errors.values()))) < _FEWEST_HELD_ROWS // 2:
        return set(kept)
    with computing():
        squares = {candidate: np.square(own).sum(axis=1) for candidate, own in errors.items()}
        blend = _blended_squares(errors)
        for candidate in sorted(errors, key=lambda each: -squares[each].sum()):
            if candidate.rule and beats(_FAR_BEHIND * blend, squares[candidate]):
                others = {each: own for each, own in kept.items() if each != candidate}
                if others and not gains_usefully(blend, _blended_squares(others)):
                    kept = others
    return set(kept)


def _blended_squares(errors: dict[Candidate, np.ndarray]) -> np.ndarray:
    every = np.array(list(errors.values()))
    weights = stacking_weights(every.reshape(len(every), -1), every.shape[1])
    return np.square(np.tensordot(weights[weights > 0], every[weights > 0], 1)).sum(axis=1)

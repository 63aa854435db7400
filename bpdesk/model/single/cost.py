"""What one network costs in accuracy against the ensemble, on the same held-out rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.validation.scoring import HeldOut, judge
from bpdesk.model.validation.sentences import NEW_ROWS, describe_score
from bpdesk.model.validation.significance import beats
from bpdesk.model.validation.verdict import Verdict

COST = "single_cost"
_LEVEL_RATIO = 1.1


def with_cost(problem: Problem, run: Run, teacher: Model, held_outs: Sequence[HeldOut]) -> Run:
    """The run, read for new groups, with a finding for each target. `held_outs` are the ensemble's, cautious first."""
    sizes = {"weights": _weight_count(run.model), "all_weights": _weight_count(teacher)}

    def told(verdict: Verdict, outputs: np.ndarray | None, ensemble: HeldOut) -> Verdict:
        assert outputs is not None
        costs = (_cost(problem, verdict, index, outputs, ensemble, sizes) for index in range(len(verdict.targets)))
        return replace(verdict, findings=(*filter(None, costs), *verdict.findings))

    other = run.other_reading
    if other:
        other = replace(other, verdict=told(other.verdict, other.cross_validated, held_outs[-1]))
    return replace(run, verdict=told(run.verdict, run.cross_validated, held_outs[0]), other_reading=other)


def _cost(
    problem: Problem, verdict: Verdict, index: int, outputs: np.ndarray, ensemble: HeldOut, sizes: dict[str, int]
) -> Message | None:
    target, single = problem.targets[index], verdict.targets[index]
    full = judge(problem, ensemble, index, NEW_ROWS, False)
    if not single.scores or not full.scores:
        return None
    rows = ensemble.partition.held
    rows = rows[~np.isnan(problem.answers[rows, index])]
    columns = slice(None) if problem.classifies else [index]
    own, other = ((problem.errors(rows, o[rows])[:, columns] ** 2).sum(axis=1) for o in (outputs, ensemble.network))
    units = np.unique(ensemble.partition.units[rows], return_inverse=True)[1]
    # For classes the test is of the probabilities, and must not contradict the figures that are shown.
    shown = [each.scores[0].log_loss if single.is_rare_class else each.scores[0].error for each in (single, full)]
    if shown[0] > shown[1] and beats(other, own, units):
        effect = Message("part.single_costs", "so the single network is significantly less accurate")
    elif shown[0] < shown[1] and beats(own, other, units):
        effect = Message("part.single_gains", "so the single network is significantly more accurate")
    elif max(shown) > _LEVEL_RATIO * min(shown):
        effect = Message("part.single_unsure", "a difference that is not significant on these rows")
    else:
        effect = Message("part.single_level", "about the same")
    return Message(
        "single_cost",
        "On unseen rows of “{name}”, this network of {weights} weights scores {single} and the ensemble of "
        "{all_weights} weights scores {full}: {effect}.",
        name=target.name,
        single=describe_score(single.scores[0], target, single.is_rare_class),
        full=describe_score(full.scores[0], target, single.is_rare_class),
        effect=effect,
        **sizes,
    )


def _weight_count(model: Model) -> int:
    return sum(part.stack.weights.size for part in model.parts)

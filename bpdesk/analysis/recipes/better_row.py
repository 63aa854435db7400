"""Why a measured row can be better than the best recipe."""

import numpy as np

from bpdesk.analysis.recipes.caution import Caution
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.messages import Message
from bpdesk.model.predictor.bounds import held_at

_CLEAR_LEAD = 0.02  # a share of a goal's range in the data


def measured_better(problem: OptimizationProblem, row: int, raw: np.ndarray, outputs: np.ndarray) -> bool:
    """Whether a row of the table is no worse than this one recipe on any goal, and clearly better on one."""
    measured = problem.context.raw(np.array([row])), problem.context.run.answers[[row]]
    leads = [each.shortfall(raw, outputs)[0] - each.shortfall(*measured)[0] for each in problem.objectives]
    return bool(leads) and min(leads) >= 0 and max(leads) > _CLEAR_LEAD


def about_better_row(
    problem: OptimizationProblem, caution: Caution, row: int, raw: np.ndarray, outputs: np.ndarray
) -> Message:
    """For a row that `measured_better` than this recipe. It is scatter only if the model expects less of the row."""
    context = problem.context
    own, answers = context.raw(np.array([row])), context.run.answers[[row]]
    held = context.model.bounded(answers.copy())[0]
    aimed = sorted({index for each in problem.objectives for index in each.quantity.responses})
    if passed := [
        held_at(context.responses[index], held[index]) for index in aimed if held[index] != answers[0, index]
    ]:
        return Message(
            "measured_better.limit",
            "The measured result in row {row} is better than the model can predict for any recipe, because {clips}.",
            row=row + 1,
            clips=passed,
        )
    if problem.cost(own, context.run.predicted[[row]])[0] > problem.cost(raw, outputs)[0]:
        return Message(
            "measured_better",
            "The measured results in row {row} are better on every goal than those predicted for the best recipe. The "
            "model treats that as random scatter, so repeat the run to find out.",
            row=row + 1,
        )
    return Message(
        "measured_better.agreed",
        "The measured result in row {row} is better than the best recipe, and the model predicts it to be no worse. It "
        "is not among the recipes because {cause}.",
        row=row + 1,
        cause=_obstacle(problem, row) or _why_passed_over(problem, caution, own, raw),
    )


def _obstacle(problem: OptimizationProblem, row: int) -> Message | None:
    """What kept the search from a measured row, if anything did."""
    context, region = problem.context, problem.region
    raw = context.run.raw(np.array([row]))
    if np.isnan(raw).any():
        return Message("part.row_incomplete", "some of its inputs are empty")
    outputs, spread, distance = problem.assess(raw)
    if problem.constraints.within_data and distance[0] > 1:
        return Message("part.row_outside", "it counts as outside the data, and the search must stay within the data")
    expected = problem.in_plant.simulate(raw, outputs, spread)
    unsure = expected.spread.any() and np.exp(expected.log_chance[0]) < problem.constraints.chance
    if unsure or problem.miss(raw, outputs)[0]:
        return Message("part.row_unsure", "its probability of meeting the limits again is too low")
    if between := np.flatnonzero(region.between_steps(raw)[0]).tolist():
        steps = [region.ranges[index].describe_steps() for index in between]
        return Message("part.row_off_step", "it cannot be made with {steps}", steps=steps)
    beyond = (raw[0] < region.low) | (raw[0] > region.high)
    if beyond[context.free].any() or not region.allows(raw[0]):
        return Message("part.row_off_rules", "it does not exactly meet the ranges and constraints")
    return None


def _why_passed_over(problem: OptimizationProblem, caution: Caution, own: np.ndarray, best: np.ndarray) -> Message:
    """The search ranks by more than the prediction, so it may well have seen the row."""
    raw = np.vstack([own, best])
    outputs, spread, _ = problem.context.assess(raw)
    mean, total, _ = problem.in_plant.simulate(raw, outputs, spread)
    costs = problem.cost(raw, mean, total)
    if problem.in_plant.tolerances and costs[0] > costs[1]:
        return Message("part.row_sensitive", "it is more sensitive to the tolerances")
    if np.diff(costs + caution.cost(raw, outputs))[0] < 0:
        return Message("part.row_less_certain", "its result is less certain with so few runs")
    return Message("part.row_not_found", "the search did not converge to it")

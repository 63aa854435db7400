"""The window of good recipes: where every limit holds, over two inputs or three parts of a mixture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.profiles import is_on_log_axis
from bpdesk.analysis.recipes.measured import standing
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.tolerances import takes_tolerance
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing

_POINTS = 61
_SWEEP = np.linspace(0, 1, 7)
_MOST_INPUTS_SWEPT = 200
_MOST_RUNS = 600
_HEIGHT = 3**0.5 / 2
CORNERS = np.array([[0, 0], [1, 0], [0.5, _HEIGHT]])


@dataclass(frozen=True, eq=False)
class Boundary:
    """One end of a limit or, if it `is_rule`, of a rule or a range. `margins` are positive where it holds.

    The two ends of a limit share a `group`.
    """

    label: str
    margins: np.ndarray
    group: int
    is_rule: bool = False


@dataclass(frozen=True, eq=False)
class Window:
    """A grid of `values` of the `inputs`, drawn at `x` and `y`. Other grids are NaN where no recipe can be made.

    With two `inputs`, x and y are their values. With three, they lie in the triangle of `CORNERS`, at each of which
    one part is at the top of its `ends`. `chance` is None if there is none to give. `aim` names what `aimed` holds.
    `distance` over 1 is outside the data. The table's `rows` are drawn at `runs`; `runs_met` says which met the limits.
    """

    inputs: tuple[Variable, ...]
    ends: np.ndarray
    values: np.ndarray
    x: np.ndarray
    y: np.ndarray
    boundaries: tuple[Boundary, ...]
    chance: np.ndarray | None
    required: float
    distance: np.ndarray
    aim: str
    aimed: np.ndarray | None
    recipe: np.ndarray
    rows: np.ndarray
    runs: np.ndarray
    runs_met: np.ndarray
    is_guess: bool  # whether the model has no reliable signal

    @property
    def margins(self) -> np.ndarray:
        """Positive where every limit is predicted to hold, and every rule does."""
        return np.min([np.where(np.isnan(self.distance), np.nan, 1), *(b.margins for b in self.boundaries)], axis=0)

    def summary(self) -> str:
        met = (self.margins >= 0) & (self.distance <= 1)
        if not self.boundaries:
            return tr("Put a limit on a target to see where it is met.")
        if self.is_guess:
            return tr("The model is not reliable, so the green area is only a guess.")
        if not met.any():
            return tr("Within the data, almost nothing here meets every limit.")
        if self.chance is None or not self.required:
            return tr("Green meets every limit.")
        if not (self.chance[met] >= self.required).any():
            return tr("Green is predicted to meet every limit, but almost nowhere with the required probability.")
        return tr("Dark green is likely to meet every limit.")


def window_inputs(context: AnalysisContext) -> list[int]:
    """Those that a window can be drawn over."""
    return [
        i for i, variable in enumerate(context.inputs) if takes_tolerance(variable) and variable.low < variable.high
    ]


def usual_axes(problem: OptimizationProblem, recipe: np.ndarray) -> tuple[int, ...]:
    """The two inputs that move the results most, free ones first; or three, if those two are parts of a mixture."""
    context, region = problem.context, problem.region

    def rank(index: int) -> tuple[bool, float]:
        low, high = _ends(problem, recipe, index)
        raw = context.moved(recipe, {index: low + (high - low) * _SWEEP})
        outputs = context.model.predict_raw(raw)
        shares = (each.quantity.share(each.quantity.value(raw, outputs)) for each in problem.results)
        return index not in region.free, -sum(float(np.ptp(np.nan_to_num(share))) for share in shares)

    with computing():
        ranked = sorted(window_inputs(context)[:_MOST_INPUTS_SWEPT], key=rank)
    for parts in context.mixtures:
        own = [index for index in ranked if index in parts]
        if own[:2] == ranked[:2] and len(own) > 2 and recipe[own[:3]].sum() > 0:
            return tuple(sorted(own[:3]))
        if own == ranked[:2] and len(parts) == 2:  # The one is what the other leaves.
            del ranked[1]
    return tuple(sorted(ranked[:2]))


def find_window(problem: OptimizationProblem, recipe: np.ndarray, axes: Sequence[int] = ()) -> Window:
    """Through a raw row, over the inputs with these indices. The others stay as they are, but for a mixture's parts."""
    context = problem.context
    axes = list(axes or usual_axes(problem, recipe))
    _check(context, axes)
    ends = np.array([_ends(problem, recipe, index) for index in axes])
    some = slice(None, None, -(-len(context.sample_rows) // _MOST_RUNS))
    rows, measured = context.sample_rows[some], context.raw_sample[some]
    if len(axes) == 2:
        sweeps = (
            (np.geomspace if is_on_log_axis(context.inputs[index], low) else np.linspace)(low, high, _POINTS)
            for index, (low, high) in zip(axes, ends, strict=True)
        )
        values = np.stack(np.meshgrid(*sweeps), axis=-1).reshape(-1, 2)
    else:
        ends[:, 1] = ends[:, 0] + recipe[axes].sum() - ends[:, 0].sum()
        if not ends[0, 1] > ends[0, 0]:
            raise BpdeskError(
                "no_window.empty", "In this recipe all three components are at their minimum. Choose other components."
            )
        across, up = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, _POINTS)] * 2))
        values = ends[:, 0] + np.column_stack([(1 - up) * (1 - across), (1 - up) * across, up]) * np.ptp(ends[0])
    with computing():
        raw = context.moved(recipe, dict(zip(axes, values.T, strict=True)))
        outputs, spread, distance = problem.assess(raw)
        expected = problem.in_plant.estimate(raw, outputs, spread)
    possible = np.ones(len(raw), dtype=bool)
    for parts in context.mixtures:
        possible &= np.isclose(raw[:, parts].sum(axis=1), recipe[parts].sum())

    def grid(each: np.ndarray) -> np.ndarray:
        return np.where(possible, each, np.nan).reshape(_POINTS, _POINTS)

    x, y = _placed(values, ends).T.reshape(2, _POINTS, _POINTS)
    aim = max(problem.objectives, key=lambda objective: objective.goal.weight, default=None)
    return Window(
        inputs=tuple(context.inputs[index] for index in axes),
        ends=ends,
        values=values.reshape(_POINTS, _POINTS, -1),
        x=x,
        y=y,
        boundaries=tuple(
            Boundary(b.label, grid(b.margins), b.group, b.is_rule) for b in _boundaries(problem, raw, outputs)
        ),
        chance=grid(np.exp(expected.log_chance)) if problem.states_chance and expected.spread.any() else None,
        required=problem.constraints.chance,
        distance=grid(distance),
        aim=aim.goal.name if aim else "",
        aimed=grid(aim.quantity.value(raw, outputs)) if aim else None,
        recipe=_placed(recipe[None, axes], ends)[0],
        rows=rows,
        runs=_placed(measured[:, axes], ends),
        runs_met=standing(problem, context.table, context.run.answers, rows, measured)[1] == 0,
        is_guess=bool(problem.weak_targets),
    )


def _check(context: AnalysisContext, axes: list[int]) -> None:
    if len(set(axes) & set(window_inputs(context))) != len(axes) or len(axes) not in (2, 3):
        raise BpdeskError("no_window", "The operating window needs two different numeric inputs that can vary freely.")
    if len(axes) == 3 and not any(set(axes) <= set(parts) for parts in context.mixtures):
        raise BpdeskError("no_window.triangle", "A ternary plot needs three components of one mixture.")
    if any(set(axes) == set(parts) for parts in context.mixtures if len(parts) == 2):
        raise BpdeskError("no_window.tied", "These two have a fixed sum, so one determines the other.")


def _ends(problem: OptimizationProblem, recipe: np.ndarray, index: int) -> tuple[float, float]:
    """The bulk of the data, widened to reach the user's range and the recipe."""
    low, high = problem.context.bulk
    ends = [low[index], high[index], recipe[index], *filter(np.isfinite, problem.region.ranges[index].chosen)]
    return min(ends), max(ends)


def _placed(values: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Rows x 2. In a triangle, three parts are placed by their proportions above the least of each."""
    if len(ends) == 2:
        return values
    above = np.maximum(values - ends[:, 0], 0)
    totals = above.sum(axis=1, keepdims=True)
    return np.asarray(above / np.where(totals > 0, totals, np.nan) @ CORNERS)


def _boundaries(problem: OptimizationProblem, raw: np.ndarray, outputs: np.ndarray) -> Iterator[Boundary]:
    """An equality holds only along a line, and a fixed input at one value, so those are passed over."""
    for group, limit in enumerate(problem.limits.values()):
        share = limit.quantity.share(limit.quantity.value(raw, outputs))
        ends = ((end, sign) for end, sign in ((limit.low, 1), (limit.high, -1)) if np.isfinite(end))
        for (end, sign), label in zip(ends, limit.describe(), strict=True):
            yield Boundary(str(label), np.nan_to_num(sign * (share - limit.quantity.share(end)), nan=-1), group)
    for rule in problem.region.rules:
        margins = []
        for bound in (bound for bound in rule.bounds if bound.low < bound.high):
            sums = raw[:, bound.inputs] @ bound.weights[bound.inputs]
            size = np.linalg.norm(bound.weights * problem.context.spans)
            margins.append(np.minimum(sums - bound.low, bound.high - sums) / size)
        for curve in (curve for curve in rule.curves if curve.comparison.sign[0] in "<>"):
            gaps, sizes = curve.gaps(raw)
            margins.append(np.nan_to_num(gaps / sizes * (1 if curve.comparison.sign[0] == ">" else -1), nan=-1))
        yield from _if_broken(str(rule.label), margins)
    for index, given in enumerate(problem.region.ranges):
        low, high = given.chosen
        if low < high and not given.levels and np.isfinite(given.chosen).any():
            text = ", ".join(map(str, problem.constraints.input_range(given.name).describe()))
            values = raw[:, index]
            yield from _if_broken(text, [np.minimum(values - low, high - values) / problem.context.spans[index]])


def _if_broken(label: str, margins: list[np.ndarray]) -> Iterator[Boundary]:
    """A rule that is only just kept must neither blank the window nor draw a line along its edge."""
    if margins and (least := np.min(margins, axis=0) + 1e-9).min() < 0:
        yield Boundary(label, least, 0, is_rule=True)

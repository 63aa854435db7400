"""Each result's spread against its limits, and what each tolerance costs."""

from dataclasses import replace

import numpy as np

from bpdesk.analysis.recipes.results import chance_text
from bpdesk.analysis.recipes.robustness import Robustness, Spread
from bpdesk.charts.bare_axis import BareAxis
from bpdesk.charts.base import Axis, Band, Bars, Figure, Line, Mark, Panel, Rule
from bpdesk.charts.base.axis import with_unit
from bpdesk.core.messages import format_number, tr

_BINS, _SMOOTHING = 240, 7.0  # The second is in bins.
_SHOWN = (0.001, 0.999)
_MOST_RESULTS, _MOST_TOLERANCES = 6, 12


def spread_figure(robustness: Robustness) -> Figure:
    """The results that are likeliest to fail, if there are many."""
    likeliest = sorted(robustness.spreads, key=lambda each: np.nan_to_num(each.chance, nan=2))[:_MOST_RESULTS]
    panels = [_spread_panel(each) for each in robustness.spreads if each in likeliest]
    empty = tr("No goal depends on a prediction.")
    return Figure(tr("Variation of the results"), panels, empty=empty, numbers=robustness.spread_table())


def _spread_panel(spread: Spread) -> Panel:
    limit = spread.limit
    low, high = np.nanquantile(spread.values, _SHOWN)
    room = (high - low) / 8 or abs(high) / 100 or 1.0
    edges = np.linspace(low - room, high + room, _BINS + 1)
    centres = (edges[1:] + edges[:-1]) / 2
    ends = [end for end in (limit.low, limit.high) if np.isfinite(end)]
    x = np.union1d(centres, [end for end in ends if centres[0] < end < centres[-1]])
    y, floor = np.interp(x, centres, _density(spread.values, edges, _SMOOTHING)), np.zeros(len(x))
    name = tr("Within the limits") if ends else tr("Batches")
    marks: list[Mark] = [
        Band(
            x, floor, np.where(limit.holds(x), y, np.nan), name=name, colour="good" if ends else "accent", opacity=0.35
        )
    ]
    for beyond in (x <= limit.low, x >= limit.high):
        if beyond.any():
            marks.append(
                Band(x[beyond], floor[beyond], y[beyond], name=tr("Beyond a limit"), colour="danger", opacity=0.45)
            )
    if np.nanstd(spread.from_tolerances) > 1e-9 * room:
        alone = _density(spread.from_tolerances, edges, _SMOOTHING / 2)
        alone[alone < _SHOWN[0]] = np.nan
        marks.append(Line(centres, alone, width=1.3, name=tr("From the tolerances alone"), colour="actual"))
    marks.append(Rule(x=spread.predicted, name=tr("Predicted"), colour="predicted"))
    marks += [Rule(x=end, text=format_number(end), colour="danger", dashed=False) for end in ends]
    title = tr("{chance} within the limits", chance=chance_text(spread.chance)) if np.isfinite(spread.chance) else ""
    return Panel(Axis(with_unit(limit.name, spread.unit)), BareAxis(limits=(0, 1.15)), marks, title=title)


def _density(values: np.ndarray, edges: np.ndarray, smoothing: float) -> np.ndarray:
    """With a peak of 1."""
    from scipy.ndimage import gaussian_filter1d

    counts = gaussian_filter1d(np.histogram(values[np.isfinite(values)], edges)[0].astype(float), smoothing)
    return np.asarray(counts / (counts.max() or 1))


def cost_figure(robustness: Robustness) -> Figure:
    """The chance that each tolerance takes away or, if none takes any, its share of the scatter."""
    costs = robustness.costs[:_MOST_TOLERANCES]
    title = tr("Effect of each tolerance")
    if not costs:
        return Figure(title, empty=tr("Enter tolerances for the inputs under Goals, to see the effect of each."))
    by_chance = robustness.costs_chance
    values = np.array([max(cost.gain, 0) if by_chance else cost.share for cost in costs])
    across = Axis(
        tr("Gain in probability if it were exact") if by_chance else tr("Share of the variation from tolerances")
    )
    names = Axis(categories=tuple(str(cost.tolerance.describe()) for cost in costs), reverse=True)
    bars = Bars(np.arange(len(costs)), values, texts=[f"{value:.1%}" for value in values], horizontal=True)
    return Figure(title, [Panel(replace(across, percent=True), names, [bars])], numbers=robustness.cost_table())

"""What the inputs do: their importance, their interactions, and their parts in one prediction."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.analysis.contributions import Contributions
from bpdesk.analysis.importance import MEASURE_NAMES, Importance
from bpdesk.analysis.interactions import Interactions
from bpdesk.charts.base import Axis, Bars, Figure, Mark, Panel, Rule
from bpdesk.core.messages import format_number, tr

MOST_PANELS = 4
_MOST_BARS = 15
_MOST_STEPS = 12
_NEGLIGIBLE_SHARE = 1e-6


def importance_figure(importance: Importance, targets: Sequence[int] | None = None) -> Figure:
    """The strongest inputs, in one order for all targets. Its table holds every input."""
    shown = range(len(importance.targets))[:MOST_PANELS] if targets is None else targets
    order = importance.ranking(shown[0] if len(shown) == 1 else None)[:_MOST_BARS]
    names = Axis(categories=tuple(importance.inputs[index] for index in order), reverse=True)
    panels = []
    for target in shown:
        values, low, high = (array[target, order] for array in (importance.values, importance.low, importance.high))
        marks: list[Mark] = []
        for colour, chosen in _by_sign(values) if not importance.is_share else [("accent", values >= 0)]:
            texts = [f"{value:.0%}" if importance.is_share else format_number(value, 3) for value in values[chosen]]
            places = np.flatnonzero(chosen)
            bars = Bars(places, values[chosen], texts=texts, horizontal=True, colour=colour, opacity=0.7)
            marks.append(bars if np.isnan(low).all() else replace(bars, low=low[chosen], high=high[chosen]))
        across = Axis(tr("Relative importance") if importance.is_share else tr("Effect"), percent=importance.is_share)
        panels.append(Panel(across, names, marks, title=importance.targets[target]))
    title = str(MEASURE_NAMES[importance.method])
    if len(order) < (total := len(importance.ranking())):
        title = tr("{title}: the first {count} of {total}", title=title, count=len(order), total=total)
    return Figure(title, panels, columns=len(panels), share_y=True, numbers=importance.table())


def interaction_figure(interactions: Interactions, response: int) -> Figure:
    title = tr("Strongest interactions")
    strongest = interactions.strongest(response)
    if not strongest:
        return Figure(title, empty=tr("An interaction needs two inputs."))
    shares = np.array([share for _, share in strongest])
    if shares[0] < _NEGLIGIBLE_SHARE:
        return Figure(
            title, empty=tr("There are no interactions: in this model the effects of the inputs simply add up.")
        )
    names = Axis(categories=tuple(interactions.label(pair) for pair, _ in strongest), reverse=True)
    bars = Bars(np.arange(len(shares)), shares, texts=[f"{share:.1%}" for share in shares], horizontal=True)
    across = Axis(tr("Share of the prediction's variance due to the interaction"), percent=True)
    panel = Panel(across, names, [bars], title=interactions.responses[response])
    return Figure(title, [panel], numbers=interactions.table())


def contribution_figure(contributions: Contributions, response: int) -> Figure:
    """A waterfall from the average prediction to this one."""
    values, average = contributions.values[response], contributions.average[response]
    order = np.argsort(-np.abs(values), kind="stable")
    first, rest = order[:_MOST_STEPS], order[_MOST_STEPS:]
    labels = [contributions.label(index) for index in first]
    steps = values[first]
    if len(rest):
        labels = [*labels, tr("{count} [other|others]", count=len(rest))]
        steps = np.append(steps, values[rest].sum())
    starts = average + np.cumsum(steps) - steps
    predicted = contributions.predicted[response]
    marks: list[Mark] = [
        Rule(x=average, name=tr("Average prediction: {value}", value=average)),
        Rule(x=predicted, name=tr("This prediction: {value}", value=predicted), colour="predicted"),
    ]
    for colour, chosen in _by_sign(steps):
        texts = [("+" if step > 0 else "") + format_number(step, 3) for step in steps[chosen]]
        places = np.flatnonzero(chosen)
        marks.append(Bars(places, steps[chosen], starts[chosen], texts=texts, horizontal=True, colour=colour))
    ends = np.append(starts, predicted)
    margin = np.ptp(ends) / 9 or 1.0
    across = Axis(contributions.responses[response], limits=(ends.min() - margin, ends.max() + margin))
    panel = Panel(across, Axis(categories=tuple(labels), reverse=True), marks)
    return Figure(tr("Contribution of each input (Shapley values)"), [panel], numbers=contributions.table())


def _by_sign(values: np.ndarray) -> list[tuple[str, np.ndarray]]:
    masks = {"positive": values >= 0, "negative": values < 0}
    return [(colour, chosen) for colour, chosen in masks.items() if chosen.any()]

"""A plan of experiments, and how its rounds have gone."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from bpdesk.analysis.plans.batches import PLAN_ROUND
from bpdesk.analysis.plans.rounds import Progression, TargetRecord
from bpdesk.charts.base import Axis, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.charts.base.axis import with_unit
from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table

_MOST_PAIRED = 4  # With more factors, each is drawn beside the next.
_MOST_PANELS = 9
_MOST_TARGETS = 4
_MOST_ROUNDS_NAMED = 6
_SPREAD = 0.18  # of the runs of one round, sideways


def plan_figure(factors: Sequence[Column]) -> Figure:
    """The runs, seen along pairs of factors. A ring marks a setting that is run more than once."""
    count = len(factors)
    if not count:
        return Figure(tr("The plan"))
    _, groups, sizes = np.unique([c.values for c in factors], axis=1, return_inverse=True, return_counts=True)
    again = sizes[groups] > 1
    runs = np.arange(len(groups))
    pairs = list(combinations(factors, 2))
    if count > _MOST_PAIRED:
        pairs = [(factors[place], factors[(place + 1) % count]) for place in range(min(count, _MOST_PANELS))]
    panels = []
    for across, up in pairs or [(Column(tr("Run no."), "number", runs + 1.0), factors[0])]:
        marks = [Points(across.values, up.values, runs, size=7)]
        if again.any():
            ringed = across.values[again], up.values[again]
            marks.append(Points(*ringed, name=tr("Replicated"), colour="predicted", size=14, hollow=True))
        panels.append(Panel(Axis.of(across), Axis.of(up), marks))
    return Figure(tr("The plan"), panels, numbers=Table(tuple(factors)))


def promise_figure(comparisons: Sequence[TargetRecord]) -> Figure:
    """Each result against what was predicted before it was measured, with the last round's intervals as lines."""
    title = tr("Predicted against measured")
    if not comparisons:
        return Figure(title, empty=tr("This chart appears once you add the results of proposed experiments."))
    panels = []
    for each in comparisons[:_MOST_TARGETS]:
        last = each.rounds == each.rounds.max()
        ends = np.column_stack([each.low, each.high, np.full(len(last), np.nan)])[last].ravel()
        marks: list[Mark] = [
            Rule(),
            _Whiskers(np.repeat(each.measured[last], 3), ends, 1.0, colour="muted", opacity=0.6),
        ]
        numbers = np.unique(each.rounds)
        for number in numbers:
            own = each.rounds == number
            named = number in numbers[-_MOST_ROUNDS_NAMED:]
            look = (
                {"name": tr("Round {round}", round=number), "colour": int(number) - 1} if named else {"colour": "muted"}
            )
            marks.append(Points(each.measured[own], each.predicted[own], each.rows[own], size=8, **look))
        # The wide intervals of an early round may run off the panel. They must not shrink the points to a spot.
        low, high = Axis(log=each.logarithmic).range_for([each.measured, each.predicted])
        limits = (10**low, 10**high) if each.logarithmic else (low, high)
        axes = (Axis(label, log=each.logarithmic, limits=limits) for label in (tr("Measured"), tr("Predicted")))
        panels.append(Panel(next(axes), next(axes), marks, each.name))
    return Figure(title, panels)


class _Whiskers(Line):
    follows_x = False

    def hit_test(self, *_arguments: object) -> None:
        return None


def best_figure(progression: Progression | None) -> Figure:
    title = tr("Best result so far, by round")
    if progression is None:
        return Figure(title, empty=tr("Set a goal to see the best run of each round."))
    ends, values = progression.ends, progression.values
    places = np.searchsorted(ends, progression.rounds) + np.random.default_rng(0).uniform(
        -_SPREAD, _SPREAD, len(values)
    )
    marks: list[Mark] = []
    for chosen, name in ((progression.qualifies, tr("Measured")), (~progression.qualifies, tr("Outside a limit"))):
        if chosen.any():
            misses = chosen is not progression.qualifies
            rows = progression.rows[chosen]
            marks.append(Points(places[chosen], values[chosen], rows, name=name, colour="actual", hollow=misses))
    best = np.where(progression.qualifies[progression.best], values[progression.best], np.nan)
    marks.append(Line(np.arange(len(ends), dtype=float), best, name=tr("Best so far"), colour="good", symbol="o"))
    labels = tuple(tr("Initial") if end == PLAN_ROUND else str(end) for end in ends)
    up = Axis(with_unit(progression.name, progression.unit))
    return Figure(title, [Panel(Axis(tr("Round"), categories=labels), up, marks)])

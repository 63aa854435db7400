"""What the user has changed in a figure. `charts.base.editing` makes the keys and applies the changes."""

from dataclasses import dataclass, field
from typing import Literal

from bpdesk.core.records import Record

LegendPlace = Literal["above", "below", "right", "upper left", "upper right", "lower left", "lower right", "none"]
Limits = tuple[float | None, float | None]


@dataclass(frozen=True)
class FigureEdits:
    """`texts` and `ranges` are by the key of a title, an axis or a series. An empty text leaves that text out.

    `hidden` has the series that are not drawn, and `extras` the optional marks that are.
    """

    texts: dict[str, str] = field(default_factory=dict)
    ranges: dict[str, Limits] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()
    extras: frozenset[str] = frozenset()
    legend: LegendPlace = "above"
    lettered: bool = True


FIGURE_EDITS = Record(
    FigureEdits,
    texts=dict[str, str],
    ranges=dict[str, Limits],
    hidden=frozenset[str],
    extras=frozenset[str],
    legend=LegendPlace,
    lettered=bool,
)

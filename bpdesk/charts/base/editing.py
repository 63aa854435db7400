"""The parts of any drawing that the user can edit, the keys that they are remembered by, and the drawing as edited.

A key is made of the English that bpdesk itself would write, so it is the same in every language. It also says what
the part is about: a range that was set for one target is not applied to another.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, TypeVar, cast

from bpdesk.charts.base.axis import Axis
from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.base.figure import Figure
from bpdesk.charts.base.panels import Panel
from bpdesk.core.messages import in_english
from bpdesk.project.figure_edits import FigureEdits

D = TypeVar("D", bound=Drawing)
Side = Literal["x", "y"]
SIDES: tuple[Side, ...] = ("x", "y")


def figure_key(drawing: Drawing) -> str:
    return _subject(drawing.title)


def title_key(drawing: Drawing) -> str:
    """A title is kept for what the panels show, since the user's words may name it."""
    panels = drawing.panels if isinstance(drawing, Figure) else ()
    subjects = {_subject(text) for panel in panels for text in (panel.title, panel.x.label, panel.y.label)}
    return "|".join(["title", in_english(drawing.title), *sorted(subjects - {""})])


def panel_key(panel: Panel) -> str:
    return "|".join(["panel", in_english(panel.title), _subject(panel.x.label), _subject(panel.y.label)])


def axis_key(figure: Figure, panel: Panel, side: Side) -> str:
    """Panels that share a labelled axis share its key."""
    label = getattr(panel, side).label
    shared = (figure.share_x if side == "x" else figure.share_y) and label
    return "|".join([side, in_english(label), "" if shared else _subject(panel.title)])


def series_key(name: str) -> str:
    """With any score that the name holds, so that an old score is never written beside a new curve."""
    return "series|" + in_english(name)


def _subject(text: str) -> str:
    """What a text is about, which another training does not change."""
    return in_english(text, numbers=False)


def edited(drawing: D, figures: Mapping[str, FigureEdits]) -> D:
    """The drawing with the user's edits, which are a project's `figures`. Give it a drawing that has none yet."""
    edits = figures.get(figure_key(drawing))
    if edits is None:
        return drawing
    title = edits.texts.get(title_key(drawing), drawing.title)
    changed = cast(D, _edited_figure(drawing, edits)) if isinstance(drawing, Figure) else drawing
    return replace(changed, title=title)


def _edited_figure(figure: Figure, edits: FigureEdits) -> Figure:
    changed = replace(figure, panels=[_edited_panel(figure, panel, edits) for panel in figure.panels])
    keys = {name: series_key(name) for name in changed.series}
    changed = replace(
        changed,
        # A click in the legend reverses what the edits say, for as long as the chart is open.
        hidden=figure.hidden ^ {name for name, key in keys.items() if key in edits.hidden},
        legend_texts={name: edits.texts[key] for name, key in keys.items() if key in edits.texts},
        legend=edits.legend,
        lettered=edits.lettered,
    )
    if len(figure.panels) == 1 and edits.ranges.keys() & {axis_key(figure, figure.panels[0], side) for side in SIDES}:
        # As a zoom too, for a figure that would choose its own view, as a map does.
        return replace(changed, zoom=figure.zoom or {0: changed.home[0]})
    return changed


def _edited_panel(figure: Figure, panel: Panel, edits: FigureEdits) -> Panel:
    extras = [mark for name, marks in panel.extras.items() if in_english(name) in edits.extras for mark in marks]
    return replace(
        panel,
        title=edits.texts.get(panel_key(panel), panel.title),
        x=_edited_axis(panel.x, axis_key(figure, panel, "x"), edits),
        y=_edited_axis(panel.y, axis_key(figure, panel, "y"), edits),
        marks=[*panel.marks, *extras],
    )


def _edited_axis(axis: Axis, key: str, edits: FigureEdits) -> Axis:
    # A later run may have put the axis on a log scale, which cannot reach zero.
    wanted = [None if end is None or (axis.log and end <= 0) else end for end in edits.ranges.get(key, (None, None))]
    low, high = (own if end is None else end for end, own in zip(wanted, axis.limits, strict=True))
    return replace(axis, label=edits.texts.get(key, axis.label), limits=(low, high))

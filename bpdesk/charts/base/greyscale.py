"""Makes the series of a figure differ by more than colour: lines by dash, points by marker and areas by hatching."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bpdesk.charts.base.blocks import Bars
from bpdesk.charts.base.marks import Band, Mark, Points, Span
from bpdesk.charts.base.painter import DASHES, HATCHES
from bpdesk.charts.base.panels import Panel

_MARKERS = ("o", "s", "t1", "d", "t", "star", "+", "x", "t2", "t3")
# The fields that give a kind of mark its pattern, and the values to hand out, in order.
_Fields = tuple[str, ...]
_PATTERNS: Mapping[_Fields, Sequence[tuple[Any, ...]]] = {
    ("symbol", "hollow"): [(marker, hollow) for hollow in (False, True) for marker in _MARKERS],
    ("dashed",): [(dash,) for dash in range(len(DASHES))],
    ("hatch",): [(hatch,) for hatch in range(len(HATCHES))],
}


def with_patterns(panels: Sequence[Panel]) -> Sequence[Panel]:
    """A series keeps its own pattern unless another has it. Of lines that clash, the widest keeps it."""
    marks = [mark for panel in panels for mark in panel.marks if mark.name and _fields(mark)]
    used: dict[tuple[_Fields, str], set[tuple[Any, ...]]] = defaultdict(set)
    for mark in sorted(marks, key=lambda mark: -getattr(mark, "width", 0) if hasattr(mark, "dashed") else 0):
        used[_fields(mark), mark.name].add(tuple(getattr(mark, field) for field in _fields(mark)))
    taken: dict[_Fields, set[tuple[Any, ...]]] = defaultdict(set)
    clashing = []
    for (fields, name), patterns in used.items():
        if patterns & taken[fields]:
            clashing.append((fields, name))
        else:
            taken[fields] |= patterns
    if not clashing:
        return panels
    given = {}
    for fields, name in clashing:
        if taken[fields].issuperset(_PATTERNS[fields]):
            taken[fields].clear()
        pattern = next(each for each in _PATTERNS[fields] if each not in taken[fields])
        taken[fields].add(pattern)
        given[fields, name] = dict(zip(fields, pattern, strict=True))

    def patterned(mark: Mark) -> Mark:
        changes = given.get((_fields(mark), mark.name))
        return replace(mark, **changes) if changes else mark

    return [replace(panel, marks=[patterned(mark) for mark in panel.marks]) for panel in panels]


def _fields(mark: Mark) -> _Fields:
    if isinstance(mark, Points):
        return () if mark.size == 0 else ("symbol", "hollow")
    if isinstance(mark, Bars | Band | Span):
        return ("hatch",)
    return ("dashed",) if hasattr(mark, "dashed") else ()

"""Which column of a table of points says what happened there, if any does."""

import re
from dataclasses import replace

import numpy as np

from bpdesk.data import names
from bpdesk.data.classes import NO_EVENT
from bpdesk.data.proposals import propose_role, varies
from bpdesk.data.sparse_columns import UNTICKED, is_ticks
from bpdesk.data.table import Column, Table
from bpdesk.maps.area import require_coordinates

_EVENT = re.compile(
    r"slid|event|flood|fire|occur|presen|failure|collapse|sinkhole|^ls$|"
    r"滑坡|[塌沉]陷|灾|发生|崩塌|泥石流"
)
_AFTERMATH = re.compile(
    r"\b(active|activity|treated|repaired|controlled|monitored|verified|checked|reported)\b|治理|监测|搬迁|核查|活动|威胁"
)
_MAPPED_TEXT = re.compile(rf"{names.TARGET.pattern}|\b(class|grade|level|zone)$|等级")
_QUESTION = re.compile(r"^(是否|有无|is[ _]|has[ _])|[?？]$")
_MOST_KINDS = 8  # Of events, beside “none”.
_SIZE = re.compile(r"^((land)?slide |滑坡|滑体)?(volume|area|size|diameter|规模|体积|面积|方量|直径)")
_OF_EVENTS = re.compile(
    r"slide|event|\b(volume|area|size|type|trigger|length|width)\b|滑坡|灾害|规模|体积|面积|类型|治理"
)


def propose_target(points: Table) -> tuple[str, ...]:
    """What the points seem to record. Nothing if they may be an inventory of events, with their sizes and types."""
    points = with_blank_as_no(points)
    places = require_coordinates(points).names
    others = [column for column in points.columns if column.name not in places]
    flags = [column.name for column in others if _says_yes_or_no(column)]
    # If every point has a size, each is an event, and a yes or no is one more fact about it: active, or reported.
    sized = any(map(_sizes_every_point, others))
    plain = [] if sized else [name for name in flags if not _tells_aftermath(name)]
    flags = [name for name in flags if _marks_events(points[name])] or plain
    if flags or sized or any(map(_describes_events, points.names)):
        return tuple(flags[-1:])
    usable = [column.name for column in others if propose_role(column, first=False) == "input"]
    usable = [name for name in usable if not (names.YEAR_WITHIN.search(names.words(name)) or _tells_aftermath(name))]
    return tuple(name for name in usable[-1:] if _may_be_mapped(points[name]))


def _may_be_mapped(column: Column) -> bool:
    """A measurement, or a text that is named as a result. Any other, such as a fire's cause, describes an event."""
    return varies(column) and (not column.levels or bool(_MAPPED_TEXT.search(names.words(column.name))))


def _says_yes_or_no(column: Column) -> bool:
    levels = [names.words(level) for level in column.as_category().levels]
    most = _MOST_KINDS if _marks_events(column) else 2
    return 1 < len(levels) <= most and any(map(_says_no, levels))


def _sizes_every_point(column: Column) -> bool:
    if not _SIZE.search(names.words(column.name)) or column.missing:
        return False
    return not any(_says_no(names.words(level) or "no") for level in column.as_category().levels)


def _says_no(name: str) -> bool:
    return name == "0" or bool(NO_EVENT.match(name))


def with_blank_as_no(points: Table) -> Table:
    """A column such as “landslide” may have 1 or a tick for an event and nothing for the other points."""
    for column in points.columns:
        if not (_marks_events(column) or _asks_whether(column.name)):
            continue
        if column.kind == "number" and column.missing and set(column.known) == {1}:
            points = points.with_column(replace(column, values=np.nan_to_num(column.values), unread={}))
        elif is_ticks(column):
            ticked = [*(level != UNTICKED for level in column.levels), False]
            points = points.with_column(Column(column.name, "number", np.array(ticked, float)[column.codes]))
    return points


def _marks_events(column: Column) -> bool:
    if _tells_aftermath(column.name):
        return False
    name = names.words(column.name)
    return bool(names.TARGET.search(name)) or any(_EVENT.search(names.words(text)) for text in (name, *column.levels))


def _asks_whether(name: str) -> bool:
    return bool(_QUESTION.search(name.casefold())) and not _tells_aftermath(name)


def _tells_aftermath(name: str) -> bool:
    return bool(_AFTERMATH.search(names.words(name)))


def _describes_events(name: str) -> bool:
    return bool(_OF_EVENTS.search(names.words(name)))

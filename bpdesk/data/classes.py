"""A target's classes: which one the user is looking for, which one a name means, and which are typing slips."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from bpdesk.data.names import words
from bpdesk.data.table import fold

_AFFIRMING = {"true", "yes", "y", "positive", "是", "有", "阳性"}
_YES, _NO = {"yes", "y", "true", "1", "是", "有", "√", "✓"}, {"no", "n", "false", "0", "否", "无", "×"}
# How a name begins if it says that nothing happened, and if it says that all is well.
NO_EVENT = re.compile(
    r"n$|(no|non|not|none|false|negative|absent|absence|safe|stable|intact|random|control|background)\b"
    r"|non(land)?slid|[无非未否]|(基本|较)?[稳穩]定|随机|对照|背景|负样本|一般(调查|点)"
)
_PASSING = re.compile(r"(ok|good|pass|passed|normal|conforming|compliant)\b|正常|合格|安全|通过|达标|完好")
_FAILING = re.compile(
    r"fail|(land)?slid|unstable|collapse|flood|burn|damaged|event|已?(滑|崩塌|失稳|破坏|失效|故障|灾)"
)
_SOUND = re.compile(r"(is_?|是否)?(stable|safe|intact|稳定|安全|完好)\??")
_FEWEST_ROWS_OF_A_CLASS = 3
# A spelling is a slip if the usual one is this many times commoner. For a single cell less will do.
_SLIP_RATIO, _SINGLE_SLIP_RATIO = 20, 5
_CASELESS_WORDS = {"ok", "ng"}


def sought_class(levels: Sequence[str], shares: np.ndarray, target: str = "") -> int:
    """The `named_event`, or else the rarest. An inventory may well hold more landslides than stable places."""
    named = named_event(levels, target)
    return int(shares.argmin()) if named is None else named


def named_event(levels: Sequence[str], target: str = "") -> int | None:
    """Of two classes the one that says yes, or the other if one says no. Under a `target` named “stable”, the no."""
    if len(levels) != 2:
        return None
    yeses = _AFFIRMING | ({"1"} if {"0", "-1"} & set(levels) else set())
    affirming = [code for code, level in enumerate(levels) if level.casefold() in yeses]
    if affirming:
        return 1 - affirming[0] if _SOUND.fullmatch(fold(target)) else affirming[0]
    others = [
        code for code, name in enumerate(map(words, levels)) if not (NO_EVENT.match(name) or _PASSING.match(name))
    ]
    if len(others) == 1:
        return others[0]
    failing = [code for code, level in enumerate(levels) if _FAILING.match(fold(level))]
    return failing[0] if len(failing) == 1 else None


def proper_classes(counts: np.ndarray) -> np.ndarray:
    """The codes of all but stray classes of a row or two, as long as two are left."""
    kept = np.flatnonzero(counts >= _FEWEST_ROWS_OF_A_CLASS)
    return kept if len(kept) > 1 else np.arange(len(counts))


def default_event(levels: Sequence[str], counts: np.ndarray, shares: np.ndarray, target: str = "") -> int:
    """The sought class by its true share, among the proper ones."""
    kept = proper_classes(counts)
    return int(kept[sought_class([levels[code] for code in kept.tolist()], shares[kept], target)])


def find_class(levels: Sequence[str], name: str) -> int | None:
    """The class that a typed name means: as it is written, or else in another case, or as the same number."""
    for key in (str, fold, _as_number):
        keys = [key(level) for level in levels]
        if keys.count(key(name)) == 1:
            return keys.index(key(name))
    return None


def slips_of_case(texts: Sequence[str], counts: np.ndarray) -> dict[int, str]:
    """The usual spelling, by place, of each text that is a rare slip of it: one OK among many ok.

    A column in which two common texts differ only in case, as Aa and AA do, means its case everywhere.
    """
    alike = defaultdict(list)
    for place in np.argsort(-counts, kind="stable").tolist():
        alike[fold(texts[place])].append(place)
    slips = {}
    for key, (usual, *others) in alike.items():
        for place in (place for place in others if texts[place] != texts[usual]):
            ratio = _SINGLE_SLIP_RATIO if counts[place] == 1 else _SLIP_RATIO
            if key not in _CASELESS_WORDS and counts[usual] < ratio * counts[place]:
                return {}
            slips[place] = texts[usual]
    return slips


def yes_no_spellings(texts: Sequence[str], counts: np.ndarray) -> dict[int, str]:
    """The commonest spelling, by place, of each other one, if the texts all say yes or no."""
    words = {place: fold(text) for place, text in enumerate(texts) if text}
    if not set(words.values()) <= _YES | _NO:
        return {}
    spellings: dict[int, str] = {}
    for side in (_YES, _NO):
        places = sorted((place for place in words if words[place] in side), key=lambda place: -counts[place])
        spellings |= {place: texts[places[0]] for place in places if texts[place] != texts[places[0]]}
    return spellings


def _as_number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text

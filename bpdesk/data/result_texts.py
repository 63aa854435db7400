"""What it means when a result's cell holds text: a run that failed, or a value beyond what could be measured."""

import math
import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from dataclasses import replace

import numpy as np

from bpdesk.data.conversions import first_number
from bpdesk.data.table import Column, Table, fold

_NOT_YET = re.compile(
    r".{0,2}待.{1,3}|[还尚暂]?[未没](测|做|检测|送检|完成|记录|取样|出$|出结果|出来).?|.{2}中|"
    r"pending|a?waiting.*|inprogress|running|later|tb[adc]|n[/.]?[tm]\.?|todo|not?(yet)?(tested|measured|done|run)(yet)?"
)
_UNDETECTED = re.compile(r"[<≤]?(未检出|检?[出测]限|痕量|微量|b[dq]l|l[lo]o?[dq]|m?dl|trace|notdetected)")
_MISHAP = re.compile(r"lost|dropped|spil[lt]|丢|遗失|打翻")
_EXCUSE = re.compile(
    r"待|[未没不](测|做|检|到|出|送|取样)|pending|waiting|inprogress|notyet|not(tested|measured|done|due|run)"
)
_OUTAGE = re.compile(r"故障|损坏|坏了|缺测|漏测|缺失|fault|broken|outoforder|offline|missing|no(data|reading|record)")
_VOID = re.compile(r"作废|数据(无效|不可?用)|剔除|舍[弃去]|弃用|不予?采用|^无效$|^void(ed)?$|invalid|discard|donotuse")
_OVER_SCALE = re.compile(
    r"nb|no(t)?br(eak|oken)|[不未]断裂?|超出?量程|over(range|load)|offscale|ol|"
    r"runout|survived|nofailure|未(失效|破坏)"
)


def failed_rows(column: Column) -> np.ndarray:
    """Those with a word such as “cracked”. Text with a digit is a measurement, and “pending” is an empty cell."""
    failures = {text for text in set(column.unread.values()) if _is_failure(fold(text))}
    return np.array(sorted(row for row, text in column.unread.items() if text in failures), dtype=int)


def censored_cells(column: Column) -> dict[int, tuple[float, float]]:
    """By row, for text such as <0.01: the nearest and the furthest value that it may stand for."""
    ends = {text: _ends(unicodedata.normalize("NFKC", text).strip(), column) for text in set(column.unread.values())}
    return {row: own for row, text in column.unread.items() if (own := ends[text])}


def has_outcome(column: Column) -> np.ndarray:
    """Which rows have a value, or text that says how the run came out."""
    marks = ~np.isnan(column.values)
    marks[failed_rows(column)] = marks[list(censored_cells(column))] = True
    return marks


def without_placeholders(column: Column) -> Column:
    """With words such as “pending” taken out."""
    return replace(
        column, unread={row: text for row, text in column.unread.items() if not _NOT_YET.fullmatch(fold(text))}
    )


def awaits_result(results: Iterable[Column]) -> np.ndarray:
    return ~np.any([has_outcome(column) for column in results], axis=0)


def mistyped_rows(column: Column) -> set[int]:
    """Those with text such as 1..5, which was meant to be a number."""
    return {row for row, text in column.unread.items() if any(map(str.isdigit, text))} - censored_cells(column).keys()


def is_excuse(remark: str) -> bool:
    """Whether a remark on a row says that a result is yet to come, or was lost, and not how the run went."""
    return bool(_EXCUSE.search(fold(remark)) or _MISHAP.search(fold(remark)))


def is_void(remark: str) -> bool:
    return bool(_VOID.search(fold(remark)))


def remarked(table: Table, says: Callable[[str], object], inputs: Container[str] = ()) -> np.ndarray:
    """Marks the rows with a note that `says` so, or with such text in a column that is mostly empty and no input."""
    marks = np.isin(np.arange(table.rows), [row for row, text in table.comments.items() if says(text)])
    for column in table.columns:
        if column.levels and column.name not in inputs and 2 * column.missing > table.rows:
            marks |= np.array([*(bool(says(level)) for level in column.levels), False])[column.codes]
    return marks


def unmeasured_rows(table: Table, column: Column) -> np.ndarray:
    """Marks the empty cells whose own text, or a remark on the row, says that the gauge gave no reading."""
    marks = remarked(table, lambda text: _OUTAGE.search(fold(text)))
    marks[[row for row, text in column.unread.items() if _OUTAGE.search(fold(text))]] = True
    return marks & np.isnan(column.values)


def _is_failure(text: str) -> bool:
    if _MISHAP.search(text):
        return False
    return not (
        any(map(str.isdigit, text))
        or _NOT_YET.fullmatch(text)
        or _UNDETECTED.fullmatch(text)
        or _OVER_SCALE.fullmatch(text)
    )


def _ends(text: str, column: Column) -> tuple[float, float] | None:
    if _UNDETECTED.fullmatch(fold(text)):
        return 0.0, 0.0
    if _OVER_SCALE.fullmatch(fold(text)):
        return float(np.fmax.reduce(column.values, initial=0)), math.inf
    limit = first_number(text)
    if text.endswith(("+", "以上")) and math.isfinite(limit):
        return limit, math.inf
    if not text.startswith(("<", ">", "≤", "≥", "小于", "大于")) or not math.isfinite(limit):
        return None
    far = -math.inf if text[0] in "<≤小" else math.inf
    return limit if text[0] in "≤≥" or text[1] == "=" else math.nextafter(limit, far), far

"""A first guess at what each column is for, from its name and its values."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from bpdesk.core.settings.task import Task
from bpdesk.data.roles import Role, Roles
from bpdesk.data.table import Column, Table

_ROWS_SAMPLED = 2000
_MOST_CLASSES = 30

# Names are matched as lower-case words with single spaces between.
_ID = re.compile(
    r"^(unnamed \d+|index|idx|row|obs|observation|case|record|sample|specimen|run|trial|test|exp|experiment|order|"
    r"serial|s n|sn|number|num|std|pattern|样本|样品|试样)$|\b(id|no|nr|uuid)$|^id\b|^#$|#$|"
    r"^(row|sample|specimen|run|trial|test|exp|experiment|serial|case|record|mix|std|standard|customer|patient|user|"
    r"part|item) ?(id|no|number|num|order|index|code)$|序号|编号|[组验样本品行学流水]号|id号"
)
_SURE_ID = re.compile(r"\b(id|uuid)$|^id\b|序号|编号|[验样本品行]号")
_GROUP = re.compile(
    r"^(batch|lot|references?|refs?|source|paper|study|doi|citation|subject|(heat|melt|cast)(?= ?(id|no|number)))"
    r" ?(id|no|nr|number|code|#)?$|^(批次|批号|批次号|批次编号|炉号|炉次|文献|参考文献|文献编号|来源|数据来源)$"
)
_YEAR = re.compile(r"^(year|yr|years|jahr|tahun|année|año|ano|年|年份|年度|时间)( 年)?$")
_TARGET = re.compile(
    r"^(y|output|out|target|response|label|class|outcome|result)s? ?\d*$|^(target|output|actual|measured)\b|"
    r"^(输出|目标|标签|类别|分类|结果|因变量|实际|实测|期望输出)"
)
_PREDICTED = re.compile(r"\b(predicted|prediction|pred|fitted|residual error)$|^(predicted|pred)\b|^预测|预测值$")
_REMARK = re.compile(r"^(notes?|remarks?|comments?|description|备注|说明|注释)$")
_CLASS = re.compile(
    r"\b(class|label|type|category|species|cultivar|digit|kind|status|state|fault)$|类|标签|型$|状态|等级"
)


def propose_roles(table: Table, targets: Iterable[str] = (), ignored: Iterable[str] = ()) -> Roles:
    """The named targets and ignored columns stand as given; the rest, and the target if none is named, are guessed."""
    given: dict[str, Role] = {table[name].name: "ignored" for name in ignored}
    given |= {table[name].name: "target" for name in targets}
    roles = {
        column.name: given.get(column.name) or _role(column, first=index == 0)
        for index, column in enumerate(table.columns)
    }
    if "target" not in roles.values():
        usable = [column for column in table.columns if roles[column.name] == "input"]
        roles |= {column.name: "target" for column in _likely_targets(usable)}
    return Roles(roles)


def propose_task(table: Table, targets: Sequence[str]) -> Task:
    """Classification for one target that is text, 0 and 1, or a few whole-number codes under a name such as “type”."""
    columns = [table[name] for name in targets]
    if columns and all(column.kind == "category" for column in columns):
        return "classification"
    if len(columns) != 1 or columns[0].kind != "number":
        return "regression"
    known = _known(columns[0])
    distinct = np.unique(known)
    if not 2 <= len(distinct) <= min(_MOST_CLASSES, len(known) / 2) or not _whole(distinct):
        return "regression"
    name = _words(columns[0].name)
    counted = distinct[0] in (0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    unnamed = re.fullmatch(r"(column|x|y|target|output) ?\d*", name)
    coded = (counted or distinct.tolist() == [-1, 1]) and len(distinct) <= (10 if unnamed else 2)
    return "classification" if coded or _CLASS.search(name) else "regression"


def _role(column: Column, first: bool) -> Role:
    name, known = _words(column.name), _known(column)
    if not len(known):
        return "ignored"
    if column.kind == "date":
        return "label"
    if column.kind == "category":
        mostly_unique = len(column.levels) > max(len(known) / 2, 3)
        if _GROUP.search(name) or _SURE_ID.search(name):
            return _naming_role(known)
        return "label" if mostly_unique or _REMARK.search(name) else "input"
    if _PREDICTED.search(name):
        return "ignored"
    if len(known) < 3 or not _whole(known[:50]) or not _whole(known):
        return "input"
    if _GROUP.search(name) or _SURE_ID.search(name):
        return _naming_role(known)
    steps = np.diff(known)
    if _YEAR.search(name) and known.min() >= 1000 and ((steps > 0).all() or (steps < 0).all()):
        return "label"
    # NO is also a gas, so a weaker name needs values that count the rows.
    if _ID.search(name) and ((steps > 0).all() or (np.diff(np.sort(known)) == 1).all()):
        return "label"
    # Under a name of its own, 1..n may be a factor of an experiment; without one it is a row number or a year.
    nameless = re.fullmatch(r"column \d+", name)
    counts = first and nameless and (steps == 1).all() and (known[0] in (0, 1) or 1800 < known[0] < 2100)
    return "label" if counts else "input"


def _naming_role(known: np.ndarray) -> Role:
    """An identifier that repeats ties rows together, if there are enough such groups to hold some out."""
    return "group" if 3 <= len(np.unique(known)) <= 0.9 * len(known) else "label"


def _likely_targets(columns: list[Column]) -> list[Column]:
    named = [column for column in columns if _TARGET.search(_words(column.name))]
    # Beside x, a y that is not last is a coordinate.
    if columns and any(_words(column.name) == "x" for column in columns):
        named = [column for column in named if _words(column.name) != "y" or column is columns[-1]]
    if named and len(named) < len(columns):
        stem = _stem(named[-1].name)
        alike = [column for column in named if _stem(column.name) == stem and column.kind == "number"]
        return alike if named[-1] in alike else named[-1:]
    # The only column whose last cells are blank is waiting for predictions.
    waiting = [column for column in columns if np.isnan(column.values[-1])]
    if len(waiting) == 1 and not np.isnan(waiting[0].values[: -waiting[0].missing]).any():
        return waiting
    # One column ahead of a long numbered series, such as a spectrum, is what the series measures.
    series = [column for column in columns if _stem(column.name) == _stem(columns[-1].name)]
    if len(series) >= 8 and len(columns) == len(series) + 1 and columns[0] not in series:
        return columns[:1]
    varied = (column for column in reversed(columns) if np.ptp(_known(column)) > 0)
    return [next(varied, columns[-1])] if columns else []


def _known(column: Column) -> np.ndarray:
    """The values that are there; of a long column of fractions, just the first, which tell as much."""
    head = column.values[:_ROWS_SAMPLED]
    if column.kind == "number" and (head % 1 > 0).any() and np.nanmin(head) < np.nanmax(head):
        return head[~np.isnan(head)]
    return column.values[~np.isnan(column.values)]


def _whole(values: np.ndarray) -> bool:
    return bool((values == np.rint(values)).all())


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", name).casefold()))


def _stem(name: str) -> str:
    return re.sub(r"[\d ]+", "", _words(name))

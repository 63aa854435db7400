"""A first guess at what each column is for, from its name and its values."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings.task import TaskName
from bpdesk.data import names
from bpdesk.data.coordinates import about_coordinates, with_coordinates_as_labels
from bpdesk.data.counters import counts_rows, mere_counters, ranks_target
from bpdesk.data.earlier_predictions import earlier_predictions
from bpdesk.data.individuals import has_own_effect, is_named_individual, is_numbered_individual, names_recipes
from bpdesk.data.roles import Role, Roles
from bpdesk.data.several_results import trailing_results, without_computed_end
from bpdesk.data.sparse_columns import too_sparse
from bpdesk.data.specimens import other_readings
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.times.calendar import share_in_order
from bpdesk.data.times.hours import running_hours
from bpdesk.data.times.parts import clock_parts
from bpdesk.data.trends import ROWS_MEASURED, gain, has_room, terms_of

_ROWS_SAMPLED = 2000
_MOST_CLASSES = 30
_MOST_UNNAMED_CLASSES = 10  # As the digits 0 to 9 are.
_MOSTLY_EMPTY = 0.8
_MOST_TIMES_AS_LEVELS = 12  # A few times of day are shifts; more label the rows.
_LEAST_SHARE_IN_ORDER = 0.9
_HOURS_TO_SEE_A_CYCLE = 36
_FEWEST_GROUPS = 3
_MOST_GROUPS_PER_ROW = 0.9
_FEWEST_KNOWN_TARGETS = 5
_SHORTEST_SERIES = 8
_EARLIEST_NAMED_YEAR = 1000
_UNNAMED_YEARS = range(1801, 2100)
_MOST_RESULTS_COMPARED = 20
_TELLS = 0.01  # A p-value.
_RUN_LOGS = (("run", "round"), ("run no.", "round"), ("试验号", "轮次"))  # how a list of rounds begins
_HOLDS_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")
_BALANCE = re.compile(r"余量?|其余|补足.*|[加补]至.*|bal(ance|\.)?|rest|remainder|q\.?s\.?|(up )?to 100 ?%?", re.I)
_TIME_OF_DAY = re.compile(r"\d\d?([:.]\d\d){2}|\d\d?:\d\d")


def propose_roles(table: Table, targets: Iterable[str] = (), ignored: Iterable[str] = ()) -> Roles:
    """The named targets and ignored columns stand as given; the rest, and the target if none is named, are guessed."""
    given: dict[str, Role] = {table[name].name: "ignored" for name in ignored}
    given |= {table[name].name: "target" for name in targets}
    roles = {
        column.name: given.get(column.name) or propose_role(column, first=index == 0)
        for index, column in enumerate(table.columns)
    }
    roles = with_coordinates_as_labels(table, roles)
    parts = clock_parts(table)
    roles |= {name: "ignored" for name in parts if roles.get(name) == "input" and not varies(table[name])}
    if tuple(map(str.casefold, table.names[:2])) in _RUN_LOGS:
        roles |= {name: given.get(name, "label") for name in table.names[:2]}
    # Who signed for the results is neither one of them nor a setting.
    inputs = [column for column in table.columns if roles[column.name] == "input"]
    roles |= {column.name: "label" for column in takewhile(_is_signature, inputs[:1:-1])}
    predictions = earlier_predictions(table.columns)
    if "target" not in roles.values():
        usable = [column for column in table.columns if roles[column.name] == "input" and column.name not in parts]
        usable = [column for column in usable if not tells_time(column)] or usable
        marked = [column for column in usable if column.name in table.marked_targets]
        candidates = [column for column in usable if column not in predictions and not too_sparse(column)] or usable
        roles |= {column.name: "target" for column in marked or _likely_targets(table, candidates, predictions)}
    for prediction, actual in predictions.items():
        is_sure = roles[actual.name] == "target" or names.PREDICTION.search(names.words(prediction.name))
        if is_sure and roles[prediction.name] == "input":
            roles[prediction.name] = "ignored"
    roles |= {each.name: "ignored" for each in table.columns if roles[each.name] == "input" and is_verdict(each)}
    roles |= {each.name: "ignored" for each in table.columns if roles[each.name] == "input" and _is_balance(each)}
    results = [column for column in table.columns if roles[column.name] == "target"]
    readings = (each for result in results[:_MOST_RESULTS_COMPARED] for each in other_readings(result, table.columns))
    roles |= {each.name: "ignored" for each in readings if roles[each.name] == "input"}
    roles |= {
        each.name: "ignored" for each in table.columns if roles[each.name] == "input" and too_sparse(each, results)
    }
    # Only now, since numbered codes may be the classes to predict.
    inputs = [column for column in table.columns if roles[column.name] == "input"]
    if len(numbered := list(filter(is_numbered_individual, inputs))) < len(inputs):
        roles |= {column.name: "group" for column in numbered}
    inputs, results = ([each for each in table.columns if roles[each.name] == role] for role in ("input", "target"))
    roles |= {column.name: "label" for column in mere_counters(inputs, results)}
    inputs = [column for column in inputs if roles[column.name] == "input"]
    grouping = [column for column in table.columns if roles[column.name] == "group"]
    roles |= {column.name: "input" for column in grouping if has_own_effect(column, inputs, results)}
    roles |= {column.name: "group" for column in inputs if names_recipes(column, inputs)}
    roles |= {column.name: "label" for column in inputs if _only_divides(column, inputs, results)}
    return Roles(roles, pinned_test=table.test_rows)


def _only_divides(column: Column, inputs: Sequence[Column], results: Sequence[Column]) -> bool:
    """Whether these are headings from among the rows, such as “first batch”, that tell nothing of the results."""
    if column.source_column is not None or not column.levels or not names.SECTION.search(names.words(column.name)):
        return False
    others = [each for each in inputs if each is not column]
    if not others or all(map(_HOLDS_YEAR.search, column.levels)):  # The periods of a series are no input to it.
        return True
    for result in results[:_MOST_RESULTS_COMPARED]:
        rows = subsample(np.flatnonzero(~np.isnan(result.values)), ROWS_MEASURED)
        base = terms_of(others, rows) if len(rows) and not result.levels else None
        if base is not None and has_room(base) and gain(result.values[rows], terms_of([column], rows), base).p < _TELLS:
            return False
    return True


def is_verdict(column: Column) -> bool:
    """Whether it says if a sample passed, which is known only with the results."""
    return bool(column.levels and names.VERDICT.search(names.words(column.name)))


def _is_balance(column: Column) -> bool:
    """Whether it makes up the rest of a mixture, and so follows from the other parts."""
    return column.kind == "number" and any(map(_BALANCE.fullmatch, set(column.unread.values())))


def _is_signature(column: Column) -> bool:
    return bool(column.levels and names.SIGNATURE.search(names.words(column.name)))


def varies(column: Column) -> bool:
    return bool(np.fmin.reduce(column.values, initial=np.inf) < np.fmax.reduce(column.values, initial=-np.inf))


def tells_time(column: Column) -> bool:
    """Whether these are the times of day down a log, and not a duration that was set or measured."""
    if not column.clock or not (names.time_field(column.name) or names.NAMELESS.search(names.words(column.name))):
        return False
    return share_in_order(running_hours(column.values)) >= _LEAST_SHARE_IN_ORDER


def left_out(table: Table, roles: Roles) -> dict[str, Message]:
    """By name, why the counters and earlier predictions that might have passed for inputs are none."""
    notes = {}
    unused = [table[name] for name, role in roles.columns.items() if role in ("label", "ignored")]
    predictions = earlier_predictions(table.columns) if unused else {}
    targets = roles.targets[:_MOST_RESULTS_COMPARED] if unused else ()
    readings = {each.name for target in targets for each in other_readings(table[target], table.columns)}
    for column in unused:
        name = column.name
        if column in predictions:
            notes[name] = Message(
                "left_out.prediction",
                "“{name}” is not an input: it seems to come from an earlier prediction of “{actual}”.",
                name=name,
                actual=predictions[column].name,
            )
        elif names.PREDICTED.search(names.words(name)) and len(column.known):
            notes[name] = Message(
                "left_out.named_prediction", "“{name}” is not an input: it is named as a prediction.", name=name
            )
        elif name in readings:
            notes[name] = Message(
                "left_out.reading", "“{name}” is not an input: it seems to be another reading of a target.", name=name
            )
        elif _is_balance(column):
            notes[name] = Message(
                "left_out.balance", "“{name}” is not an input: it makes up the rest of the mixture.", name=name
            )
        elif is_verdict(column):
            notes[name] = Message(
                "left_out.verdict", "“{name}” is not an input: it seems to judge the results.", name=name
            )
        elif roles.columns[name] == "label" and counts_rows(column) and propose_role(column, first=True) == "input":
            notes[name] = Message("left_out.counter", "“{name}” is not an input: it only counts the rows.", name=name)
            if ranked := [target for target in roles.targets if ranks_target(column, table[target])]:
                notes[name] = Message(
                    "left_out.rank",
                    "“{name}” is not an input: it only counts the rows, which are sorted by “{target}”.",
                    name=name,
                    target=ranked[0],
                )
    return notes | about_coordinates(table, roles)


def propose_task(table: Table, targets: Sequence[str]) -> TaskName:
    """Classification for one target that is text, 0 and 1, or a few whole-number codes under a name such as “type”."""
    columns = [table[name] for name in targets]
    if columns and all(column.kind == "category" for column in columns):
        return "classification"
    if len(columns) != 1 or columns[0].kind != "number":
        return "regression"
    known = _known_sample(columns[0])
    distinct = np.unique(known)
    if not 2 <= len(distinct) <= min(_MOST_CLASSES, len(known) / 2) or not _are_whole(distinct):
        return "regression"
    name = names.words(columns[0].name)
    counted = distinct[0] in (0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    unnamed = re.fullmatch(
        r"(column|data|train|(x|y|t|target|output|label)s?( ?train)?|train ?(y|t|label|output)s?) ?\d*", name
    )
    coded = (counted or distinct.tolist() == [-1, 1]) and len(distinct) <= (_MOST_UNNAMED_CLASSES if unnamed else 2)
    return "classification" if coded or names.CLASS.search(name) else "regression"


def propose_role(column: Column, first: bool) -> Role:
    """The role of a column that is not a target."""
    name = names.words(column.name)
    known = _known_sample(column)
    nameless = re.fullmatch(r"column \d+", name)
    if not len(known) or (nameless and column.missing > _MOSTLY_EMPTY * len(column.values)):
        return "ignored"
    if column.kind == "date" or column.parts:
        return "label"
    if column.clock:  # Until the times come round again, they only name the rows.
        return (
            "label" if tells_time(column) and np.ptp(running_hours(column.known)) < _HOURS_TO_SEE_A_CYCLE else "input"
        )
    is_identifier = names.GROUP.search(name) or names.SURE_ID.search(name) or is_named_individual(column)
    if column.kind == "category" and is_identifier:
        return _identifier_role(known)
    if column.kind == "category":
        mostly_unique = len(column.levels) > max(len(known) / 2, 3)
        times = len(column.levels) > _MOST_TIMES_AS_LEVELS and all(map(_TIME_OF_DAY.fullmatch, column.levels[:20]))
        return "label" if mostly_unique or times or names.REMARK.search(name) else "input"
    if names.PREDICTED.search(name):
        return "ignored"
    if names.DATE.search(name) and np.isin(known // 1, _UNNAMED_YEARS).all() and not _are_whole(known):  # 2018.10
        return "label"
    if len(known) < 3 or not _are_whole(known[:50]) or not _are_whole(known):
        return "input"
    if is_identifier:
        return _identifier_role(known)
    steps = np.diff(known)
    if names.YEAR.search(name) and known.min() >= _EARLIEST_NAMED_YEAR and ((steps > 0).all() or (steps < 0).all()):
        return "label"
    # NO is also a gas, so a weaker name needs values that count the rows.
    if names.ID.search(name) and ((steps > 0).all() or (np.diff(np.sort(known)) == 1).all()):
        return "label"
    # Under a name of its own, 1..n may be a factor of an experiment; without one it is a row number or a year.
    counts = first and nameless and (steps == 1).all() and (known[0] in (0, 1) or known[0] in _UNNAMED_YEARS)
    return "label" if counts else "input"


def _identifier_role(known: np.ndarray) -> Role:
    """An identifier that repeats ties rows together, if there are enough such groups to hold some out."""
    return "group" if _FEWEST_GROUPS <= len(np.unique(known)) <= _MOST_GROUPS_PER_ROW * len(known) else "label"


def _likely_targets(table: Table, columns: list[Column], predictions: dict[Column, Column]) -> list[Column]:
    named = [column for column in columns if names.TARGET.search(names.words(column.name))]
    # Beside x, a y that is not last is a coordinate.
    if columns and any(names.words(column.name) == "x" for column in columns):
        named = [column for column in named if names.words(column.name) != "y" or column is columns[-1]]
    if named and len(named) < len(columns):
        stem = _stem(named[-1].name)
        alike = [column for column in named if _stem(column.name) == stem and column.kind == "number"]
        alike = [c for c in named if c.kind == "number" and names.RESULTS.search(names.words(c.name))] or alike
        return alike if named[-1] in alike else named[-1:]
    # What was predicted before is to be predicted again, unless it is a forecast of one of the inputs.
    predicted = _predicted_at_end(table, columns, predictions)
    if (again := [column for column in columns if column in predicted]) and len(again) < len(columns):
        return again if all(column.kind == "number" for column in again) else again[-1:]
    # The only column whose last cells are blank is waiting for predictions.
    waiting = [column for column in columns if np.isnan(column.values[-1])]
    only_at_end = len(waiting) == 1 and not np.isnan(waiting[0].values[: -waiting[0].missing]).any()
    # One gap in a text input is only a gap.
    only_at_end = only_at_end and (waiting[0].kind == "number" or waiting[0].missing > 1)
    if only_at_end and len(_known_sample(waiting[0])) >= _FEWEST_KNOWN_TARGETS:
        return waiting
    # One column ahead of a long numbered series, such as a spectrum, is what the series measures.
    series = [column for column in columns if _stem(column.name) == _stem(columns[-1].name)]
    if len(series) >= _SHORTEST_SERIES and len(columns) == len(series) + 1 and columns[0] not in series:
        return columns[:1]
    varying = [column for column in columns if varies(column)]
    # A counter at the end is no result, unless the table is a formula worked out along another one.
    if len(varying) > 2 and counts_rows(varying[-1]) and not any(map(counts_rows, varying[:-1])):
        varying.pop()
    varying = without_computed_end(varying)
    if varying and propose_task(table, [varying[-1].name]) == "regression":
        return trailing_results([column for column in varying[:-1] if not _is_row_number(column)] + varying[-1:])
    return (varying or columns)[-1:]


def _predicted_at_end(table: Table, columns: list[Column], predictions: dict[Column, Column]) -> set[Column]:
    """The columns whose predictions are among the table's last, where the results are."""
    predicted = set()
    for column in reversed(table.columns):
        if column in predictions:
            predicted.add(predictions[column])
        elif column in columns and column not in predictions.values():
            break
    return predicted


def _is_row_number(column: Column) -> bool:
    return column.values[0] in (0, 1) and counts_rows(column)


def _known_sample(column: Column) -> np.ndarray:
    """The values that are there; of a long column of fractions, just the first, which tell as much."""
    head = column.values[:_ROWS_SAMPLED]
    if column.kind == "number" and (head % 1 > 0).any() and np.nanmin(head) < np.nanmax(head):
        return head[~np.isnan(head)]
    return column.known


def _are_whole(values: np.ndarray) -> bool:
    return bool(((values == np.rint(values)) & (np.abs(values) < 1e18)).all())


def _stem(name: str) -> str:
    return re.sub(r"[\d ]+", "", names.words(name))

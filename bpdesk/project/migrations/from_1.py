"""From format 1, which mirrored the classes of the first release, to format 2."""

import json
import math
from pathlib import Path
from typing import Any

from bpdesk.data.formulas.definitions import with_names_changed
from bpdesk.data.formulas.vocabulary import Vocabulary
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.model.validation.verdict import grade_of
from bpdesk.project.migrations.times_1 import migrate_timeline, migrate_times

Json = dict[str, Any]
# Format 1 knew a message by its English. This has the key for each text that it could hold.
MESSAGE_KEYS = Path(__file__).with_name("messages_1.json")
ARGUMENT_NAMES = {"demands": "constraints", "recipe": "candidate"}
_SWARM_CONSTANTS = {"inertia": 0.729, "cognitive": 1.494, "social": 1.494, "top_speed": 0.3}


def migrate(index: Json) -> None:
    project = index["project"]
    for column in index["columns"]:
        _add(column, one_percent=None)
    for owner in filter(None, (project, project["recipes"])):
        _rename(owner, "demands", "constraints")
        _rename(owner["constraints"], "freedoms", "input_ranges")
        _add(owner["constraints"], tolerances=[], name="")
    _add(project, goal_sets=[])
    _count_dates_in_days(project, index["columns"])
    _add(project["settings"], predict_for="new", target_scale="plain")
    _add(project["roles"], directions=[], decisions={}, planned=[], rounds={})
    if project["source"]:
        _add(project["source"], additions=[], baseline=None)
        # A label alone made a row a total, and a formula had whatever value was saved.
        _add(project["source"]["options"], totals="skip", hidden_rows=None, hidden_columns=None, uncalculated="keep")
        _add(project["source"]["options"], struck="keep")
    _add(project, comparison=None, area=None, batches=[], figures={}, typed_weights="")
    _add(project, report={"title": "", "author": "", "comment": "", "style": "full", "sections": None})
    for owner in (project, *project["runs"]):
        _add(owner["settings"], **_SWARM_CONSTANTS)
        _add(owner["settings"], model="ensemble")
        was_forecast = owner["settings"]["task"] == "forecast"
        _add(owner["settings"], holidays="none" if was_forecast else "auto", blend=not was_forecast)
        if owner["settings"]["algorithm"] == "adam" and owner["settings"]["learning_rate"] is None:
            owner["settings"]["learning_rate"] = 0.01  # Its default then.
    for run in project["runs"]:
        _migrate_run(run)
    for column in index["columns"]:
        _add(column, formula="")
    _migrate_variables(project)
    _key_messages(project, json.loads(MESSAGE_KEYS.read_text(encoding="utf-8")))
    migrate_times(index)


def _count_dates_in_days(project: Json, columns: list[Json]) -> None:
    """In a rule or a cost a date counted in seconds. A goal on a date alone still does."""
    named = [columns[index] for owner in (project, *project["runs"]) for index in owner["table"]["columns"]]
    dates = {column["name"] for column in named if column["kind"] == "date"}
    if not dates:
        return
    vocabulary = Vocabulary({column["name"] for column in named})
    changes = {name: f"({SECONDS_PER_DAY} * {name})" for name in dates}
    for owner in filter(None, (project, project["recipes"])):
        constraints = owner["constraints"]
        constraints["rules"] = [with_names_changed(rule, vocabulary, changes) for rule in constraints["rules"]]
        for goal in [*constraints["goals"], *(columns[index] for index in owner.get("sums", ()))]:
            if vocabulary.find(goal["name"]) is None:
                goal["name"] = with_names_changed(goal["name"], vocabulary, changes)


def _migrate_run(run: Json) -> None:
    """A forecast or a compression kept the user's table in its details, and the model's in the run."""
    _add(run["roles"], directions=[], decisions={}, planned=[], rounds={})
    _add(run, model_table=run["table"], model_roles=run["roles"], details=None)
    models = [run["model"], *(fold["model"] for fold in run["fold_models"])]
    forecast, compression = run.pop("forecast"), run.pop("compression")
    if compression:
        run["details"] = {"compression": compression}
        models += [compression["coder"], compression["decoder"]]
    if forecast:
        run["details"] = {"forecast": forecast}
        _rename(forecast, "outlook", "result")
        _add(forecast, upper_widths=forecast["widths"])
        for owner in (forecast, forecast["result"]):
            migrate_timeline(owner["series"]["timeline"])
        _add(forecast["forecaster"], holidays=[], smoothers=[], shares=None)
        for backtest in forecast["backtests"]:
            _add(backtest, members=None)
        for stepper in filter(None, map(forecast["forecaster"].get, ("network", "linear", "drivers"))):
            models.append(stepper["model"])
            _migrate_layout(stepper["layout"])
            _add(stepper, damped_growth=[])
    if details := forecast or compression:
        _add(details["roles"], directions=[], decisions={}, planned=[], rounds={})
        run.update(table=details.pop("table"), roles=details.pop("roles"))
    for model in models:
        _rename(model, "support", "domain")
        rule: Json = {"costs": {}, "event": None, "catch": None, "threshold": None, "true_shares": {}}
        decision: Json = {"rule": rule, "event": None, "costs": [], "threshold": None, "odds": [], "row_weights": []}
        _add(model, decision=decision)
        if intervals := model["intervals"]:
            for band in (*intervals["bands"], *intervals["new_mix"]):
                _add(band, nearest=0.0)
        if any(neuron.pop("shift") for part in model["parts"] for neuron in part["transform"]["neurons"]):
            raise ValueError("a shift, which was always 0")
        empty = ("disagreement", "guessed_bounds", "advice", "domains", "missing")
        _add(model, safeguards={"widens": False, **{name: [] for name in empty}})
        for neuron in (neuron for part in model["parts"] for neuron in part["transform"]["neurons"]):
            _add(neuron, low=None, high=None)
        if model["domain"]:
            _add(model["domain"], sums=[])
    _add(run, other_reading=None, comment="")
    _add(run, member_histories=[])
    _add(run["settings"], predict_for="new", target_scale="plain")
    _add(run["verdict"], question=None, plain=None)
    doubtful = any(finding["code"] in ("giveaway", "sentinel") for finding in run["verdict"]["findings"])
    for target in run["verdict"]["targets"]:
        _migrate_verdict(target, doubtful, "known" if target["new_mix"] else None)


def _migrate_verdict(verdict: Json, doubtful: bool, reading: str | None) -> None:
    """The error to expect is the one that the sentence led with: that for a new mix, if it could be judged."""
    _rename(verdict, "new_mix", "other")
    code = verdict["sentence"]["code"]
    lead = verdict
    if other := verdict["other"]:
        _migrate_verdict(other, doubtful, "new")
        lead = other if other["scores"] and other["code"] == code else verdict
    for score in verdict["scores"]:
        _add(score, log_loss=math.nan, auc=math.nan)
        _add(score, **dict.fromkeys(("auc_low", "auc_high", "cost", "caught", "false_alarms"), math.nan))
    errors = {score["method"]: score["error"] for score in lead["scores"]}
    error = errors.get("network", math.nan)
    blind = errors.get("mean") or errors.get("commonest") or math.nan
    grade = grade_of(code, 1 - (error / blind) ** 2, doubtful)
    _add(verdict, code=code, grade=grade, expected_error=error, logarithmic=False, reading=reading, held=None)
    _add(verdict, shift=0.0)


def _migrate_layout(layout: Json) -> None:
    _rename(layout, "recipes", "specs")
    for spec in layout["specs"]:
        for owner in (spec, *spec["lags"], *spec["anchors"]):
            _rename(owner["signal"], "bend", "transform")


def _migrate_variables(value: Any) -> None:
    """No input was computed. Roles may have a column named typical, but give it no number."""
    if isinstance(value, dict) and isinstance(value.get("typical"), float | int) and "levels" in value:
        _add(value, derivation=None, indirect=False, logarithmic=False, fill=None)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _migrate_variables(item)


def _key_messages(value: Any, keys: dict[str, str]) -> None:
    """A table may have columns named like the keys of a message, but none of those holds a dictionary."""
    if isinstance(value, dict) and isinstance(value.get("arguments"), dict) and "key" not in value:
        _rename(value, "code", "key")
        if value["template"] in keys:
            value["key"] = keys[value.pop("template")]
            value["arguments"] = {ARGUMENT_NAMES.get(name, name): item for name, item in value["arguments"].items()}
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _key_messages(item, keys)


def _rename(record: Json, old: str, new: str) -> None:
    _add(record, **{new: record.pop(old)})


def _add(record: Json, **values: Any) -> None:
    if record.keys() & values.keys():
        raise ValueError("a key of a later format")
    record.update(values)

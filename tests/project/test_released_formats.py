"""Projects saved by a release open whole, and say what they said then. format_1/record.py made them."""

import io
import json
import re
import zipfile
from collections import defaultdict
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from bpdesk.charts.language import use_language
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.table import Column
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_named, task_of
from bpdesk.project import storing
from bpdesk.project.file import load_project, save_project
from bpdesk.project.migrations import from_1
from bpdesk.project.project import with_settings_of

KEPT = sorted(Path(__file__).with_name("format_1").glob("*.bpdesk"))
KEPT_TASKS = ("regression", "classification", "forecast", "compression")
ARGUMENTS = {"demands": "constraints", "recipe": "candidate"}
# Where a key of format 1 is now, if it has moved.
ATTRIBUTES = {
    "support": "domain",
    "demands": "constraints",
    "freedoms": "input_ranges",
    "outlook": "result",
    "bend": "transform",
    "coder": "encoder",
    "Layout.recipes": "specs",
    "TargetVerdict.new_mix": "other",
    "Run.table": "model_table",
    "Run.roles": "model_roles",
}


@pytest.fixture(params=KEPT, ids=lambda path: path.stem)
def kept(request):
    return request.param


@pytest.fixture(params=["as it is", "saved again"])
def project(request, kept, tmp_path):
    if request.param == "as it is":
        return load_project(kept)
    save_project(load_project(kept), tmp_path / "again.bpdesk")
    return load_project(tmp_path / "again.bpdesk")


@pytest.fixture
def recorded(kept):
    return json.loads(kept.with_suffix(".json").read_bytes())


class Format1:
    """Reads the file with no help from bpdesk, and checks each value in it against the project that bpdesk opened."""

    def __init__(self, path):
        self.archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        self.index = json.loads(self.archive.read("project.json"))

    def array(self, number):
        return np.load(io.BytesIO(self.archive.read(f"arrays/{number}.npy")))

    def check(self, stored, value, place="project"):
        if isinstance(value, np.ndarray):
            np.testing.assert_array_equal(value, self.array(stored), err_msg=place, strict=True)
        elif isinstance(value, Column) and isinstance(stored, int):
            self.check(self.index["columns"][stored], value, place)
        elif isinstance(value, Message):
            self.check(
                {ARGUMENTS.get(name, name): item for name, item in stored["arguments"].items()}, value.arguments, place
            )
            assert stored["code"] in ("", value.code) or "sentence" in value.arguments, place
        elif isinstance(value, Run):
            self.check_run(dict(stored), value, place)
        elif is_dataclass(value) or isinstance(value, Settings):
            self.check_record(stored, value, place)
        elif isinstance(value, dict):
            assert list(map(str, value)) == list(stored), place
            self.check(list(stored.values()), list(value.values()), place)
        elif isinstance(value, frozenset):
            assert value == set(stored), place
        elif isinstance(value, tuple | list):
            for number, pair in enumerate(zip(stored, value, strict=True)):
                self.check(*pair, f"{place}[{number}]")
        else:
            assert value == stored or (value != value and stored != stored), place

    def check_record(self, stored, value, place):
        for key, item in stored.items():
            if key == "shift":
                assert item == 0
                continue
            if key == "learning_rate" and stored["algorithm"] == "adam":
                item = item or 0.01  # Its default then.
            name = ATTRIBUTES.get(f"{type(value).__name__}.{key}") or ATTRIBUTES.get(key, key)
            if (type(value).__name__, key) == ("ForecastResult", "extrapolation"):
                assert (value.extrapolation >= self.array(item)).all(), place
                continue
            self.check(item, getattr(value, name), f"{place}.{key}")

    def check_run(self, stored, run, place):
        details = dict(stored.pop("forecast") or {}) | dict(stored.pop("compression") or {})
        self.check(details.pop("table", stored["table"]), run.table, place)
        self.check(details.pop("roles", stored["roles"]), run.roles, place)
        self.check(details or None, run.details, place)
        self.check_record(stored, run, place)
        assert [target.code for target in run.verdict.targets] == [
            target["sentence"]["code"] for target in stored["verdict"]["targets"]
        ]


def messages(value):
    if isinstance(value, Message):
        yield value
    elif is_dataclass(value):
        yield from messages([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from messages(item)


def assert_holds(now, then):
    """Later versions may say more, but must say all that was said. The wording is free."""
    if isinstance(then, dict):
        for key in then.keys() - {"text"}:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-9, abs=1e-12, nan_ok=True)
    else:
        assert now == then


def answers(run):
    """As format_1/record.py asks."""
    task = task_of(run.settings)
    if task.allows("forecast"):
        return run.details.ahead(15).table()
    rows = run.table.take(np.arange(0, run.table.rows, 7).repeat(2))
    stretch = np.tile([1, 1.6], rows.rows // 2)
    for name in run.model_roles.inputs:
        if rows[name].kind == "number":
            rows = rows.with_column(replace(rows[name], values=rows[name].values * stretch))
    return task.predict(run, rows, in_words=False).table


def test_the_kept_projects_have_every_task_and_vary_every_field():
    """Otherwise a constant could be saved in a field's place, unnoticed."""
    seen = defaultdict(set)

    def note(value):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str):
                seen[tuple(value), key].add(json.dumps(item))
            is_mapping = isinstance(item, dict) and key in ("arguments", "bounds", "columns", "state", "unread")
            if isinstance(item, dict | list) and not is_mapping:
                note(item)

    for path in KEPT:
        index = Format1(path).index
        note([index["project"], index["columns"]])
    assert {run.settings.task for path in KEPT for run in load_project(path).runs} == set(KEPT_TASKS)
    assert [key for (_, key), values in seen.items() if len(values) == 1] == ["shift"]


def test_every_stored_value_is_there(kept, project):
    file = Format1(kept)
    file.check(file.index["project"], project)


def test_it_predicts_and_scores_as_it_did(project, recorded):
    for run, then in zip(project.runs, recorded["runs"], strict=True):
        now = {column.name: column.values.tolist() for column in answers(run).columns}
        # The numbers stay, and so does every flag. Later safeguards may add flags.
        assert (np.array(now["extrapolation"]) >= then["answers"].pop("extrapolation")).all()
        assert_holds(now, then["answers"])
        assert_holds(task_of(run.settings).metrics(run), then["metrics"])
        assert_holds(run.verdict.summary(), then["verdict"] | {"method": run.verdict.summary()["method"]})


def test_it_speaks_english_and_chinese(project, recorded, qapp):
    found = list(messages(project))
    english = list(map(str, found))
    try:
        use_language("zh")
        chinese = list(map(str, found))
    finally:
        use_language("en")
    advice = {str(message) for run in project.runs for message in run.model.safeguards.advice}
    assert len(set(english) - advice) == len(recorded["texts"])
    for text, translated in zip(english, chinese, strict=True):
        assert re.search("[一-鿿]", translated) and translated != text
        assert not re.search(r"\{\w+\}", text + translated)


def test_a_reworded_message_follows_in_old_files(kept, monkeypatch):
    reworded = {key: f"Reworded: {text}" for key, text in storing.message_templates().items()}
    monkeypatch.setattr(storing, "message_templates", lambda: reworded)
    stored = [message for message in messages(load_project(kept)) if message.code != "train_again"]
    assert all(str(message).startswith("Reworded: ") for message in stored)


def test_no_message_asks_for_an_argument_that_old_files_lack():
    for template, key in json.loads(from_1.MESSAGE_KEYS.read_bytes()).items():
        stored = {from_1.ARGUMENT_NAMES.get(name, name) for name in re.findall(r"\{(\w+)\}", template)}
        assert set(re.findall(r"\{(\w+)\}", storing.message_templates()[key])) <= stored, key


@pytest.mark.parametrize("task", KEPT_TASKS)
def test_a_run_keeps_the_users_table_so_its_settings_can_be_restored(task):
    project = load_project(KEPT[0].with_stem(task))
    changed = replace(project, roles=project.roles.assign("ignored", *project.table.names), settings=Settings())
    restored = with_settings_of(changed, project.run)
    assert (restored.roles, restored.settings) == (project.roles, project.settings)
    assert not restored.is_stale
    again = task_named(task).start(restored.table, restored.roles, restored.settings).finish().result()
    assert (again.table, again.roles) == (restored.table, restored.roles)

import copy
import io
import json
import zipfile
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import get_type_hints

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.model.tasks.registry import TASKS, task_named
from bpdesk.project.file import load_project, save_project
from bpdesk.project.migrations import migrate
from bpdesk.project.schema import COLUMN, RECORDS
from bpdesk.project.storing import Store

FOLDER = Path(__file__).with_name("format_1")
# Their keys are the user's own words, or the names of methods and of an algorithm's numbers.
MAPPINGS = {"columns", "bounds", "unread", "arguments", "state", "forecasts", "errors", "details"}
MAPPINGS |= {"decisions", "costs", "true_shares", "outputs"}


def opened(path):
    with zipfile.ZipFile(path) as archive:
        index = json.loads(archive.read("project.json"))
        return index, [np.load(io.BytesIO(archive.read(f"arrays/{n}.npy"))) for n in range(index["arrays"])]


def records(value, path=()):
    """The path to each record, and its keys."""
    if isinstance(value, dict) and path and path[-1] not in MAPPINGS:
        yield path, tuple(value)
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from records(item, (*path, key))


def rebuild_with(change, index, arrays, path):
    index = record = copy.deepcopy(index)
    for key in path:
        record = record[key]
    change(record)
    migrate(index)
    return Store(arrays).rebuild(index)


@pytest.mark.parametrize(
    "record",
    [COLUMN, *RECORDS, *(each for name in TASKS for each in task_named(name).records)],
    ids=lambda record: record.cls.__name__,
)
def test_the_schema_stores_every_field_of_its_classes(record):
    types = get_type_hints(record.cls)
    assert {name: kind for kind, name in record.keys.values()} == {f.name: types[f.name] for f in fields(record.cls)}


@pytest.mark.parametrize("version", [1, 2])
def test_a_missing_or_unknown_key_is_refused_in_every_kind_of_record(version, tmp_path):
    tried = set()
    for path in [FOLDER / "compression.bpdesk", FOLDER / "every_task.bpdesk"]:
        if version == 2:
            save_project(load_project(path), path := tmp_path / "saved.bpdesk")
        index, arrays = opened(path)
        for run in index["project"]["runs"]:  # They repeat the model's records, and would only slow the test.
            del run["fold_models"][1:], run["model"]["parts"][1:]
        for place, keys in records(index):
            if keys in tried:
                continue
            tried.add(keys)
            rebuild_with(len, index, arrays, place)
            with pytest.raises(ValueError):
                rebuild_with(lambda record: record.update(colour=1), index, arrays, place)
            for key in keys:
                with pytest.raises((ValueError, KeyError)):
                    rebuild_with(lambda record, key=key: record.pop(key), index, arrays, place)
    assert len(tried) >= 47  # So many kinds of record had format 1.


def test_renamed_keys_are_refused_by_name(tmp_path):
    with zipfile.ZipFile(FOLDER / "every_task.bpdesk") as old, zipfile.ZipFile(tmp_path / "odd.bpdesk", "w") as new:
        for name in old.namelist():
            contents = old.read(name)
            new.writestr(name, contents.replace(b'"temperature"', b'"ranges"') if name == "project.json" else contents)
    with pytest.raises(BpdeskError, match=r"odd.bpdesk.*does not know: ranges"):
        load_project(tmp_path / "odd.bpdesk")


@pytest.mark.parametrize("algorithm", ["auto", "lm"])
@pytest.mark.parametrize("task", ["regression", "classification", "forecast", "compression"])
def test_a_new_run_is_stored_with_no_english_and_reads_the_same(task, algorithm, tmp_path):
    project = load_project(FOLDER / f"{task}.bpdesk")
    settings = project.settings.changed(algorithm=algorithm, max_epochs=5)
    project = project.with_run(task_named(task).start(project.table, project.roles, settings).finish().result())
    save_project(project, tmp_path / "new.bpdesk")
    assert '"template"' not in json.dumps(opened(tmp_path / "new.bpdesk")[0])
    run = load_project(tmp_path / "new.bpdesk").run
    assert (run.verdict.lines(), run.notes, run.outcome) == (
        project.run.verdict.lines(),
        project.run.notes,
        project.run.outcome,
    )


def test_a_text_with_no_key_is_kept_as_it_is(tmp_path):
    about = Message("not_listed", "{first} and {second}", first=phrase("Layer"), second=[1.5, "b"])
    save_project(replace(load_project(FOLDER / "compression.bpdesk"), about=about), tmp_path / "a.bpdesk")
    assert str(load_project(tmp_path / "a.bpdesk").about) == "Layer and 1.5, b"


def test_a_class_outside_the_schema_is_not_saved():
    @dataclass
    class Stranger:
        value: int

    with pytest.raises(TypeError, match="Stranger"):
        Store()._converter.unstructure(Stranger(1))

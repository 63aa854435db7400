import errno
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpdesk
from bpdesk.core.errors import BpdeskError
from bpdesk.model.tasks.registry import task_named
from bpdesk.project import file
from bpdesk.project.file import load_project, save_project
from bpdesk.project.migrations import VERSION
from bpdesk.project.project import Project

KEPT = Path(__file__).parent / "format_1" / "every_task.bpdesk"


@pytest.fixture
def project(make_table, train):
    x = np.linspace(0, 1, 30)
    table = make_table(**{"温度(℃)": x, "=1+1": list("abc") * 10, "y": np.where(x > 0.9, np.nan, x**2)})
    run = train(table, "y", hidden=2)
    return Project("mix", table, run.roles, run.settings).with_run(run).with_run(run)


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        index = json.loads(old.read("project.json"))
        change(index)
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "project.json" else old.read(name))
    return target


def test_a_project_reopens_whole_and_predicts_identically(project, tmp_path):
    save_project(project, tmp_path / "a.bpdesk")
    loaded = bpdesk.load(tmp_path / "a.bpdesk")
    assert np.array_equal(loaded.predict(project.table), project.run.predicted)
    assert (loaded.settings, loaded.roles, loaded.current) == (project.settings, project.roles, 1)
    assert [run.name for run in loaded.runs] == ["Run 1", "Run 2"]
    assert loaded.run.notes == project.run.notes
    assert task_named("regression").metrics(loaded.run) == task_named("regression").metrics(project.run)
    assert loaded.runs[0].table.columns == loaded.table.columns
    assert not loaded.is_stale


def test_python_callers_can_pass_columns_records_or_rows(project):
    expected = project.run.predicted[0]
    for rows in ({"温度(℃)": [0], "=1+1": ["a"]}, [{"=1+1": "a", "温度(℃)": 0}], [[0, "a"]]):
        assert np.asarray(project.predict(rows))[0] == pytest.approx(expected)


def test_a_newer_file_is_refused_by_name(tmp_path):
    with pytest.raises(BpdeskError, match=r"new.bpdesk.*newer version"):
        load_project(rewritten(KEPT, tmp_path / "new.bpdesk", lambda index: index.update(version=VERSION + 1)))


@pytest.mark.parametrize(
    "change",
    [
        lambda index: index["project"].update(current=99),
        lambda index: index["project"]["roles"]["columns"].update(ghost="input"),
        lambda index: index["project"]["runs"][0]["model"]["parts"][0]["stack"].update(weights=index["arrays"] - 1),
        lambda index: index["project"]["settings"].update(momentum=7),
        lambda index: index.update(arrays=10**9),
    ],
)
def test_pieces_that_do_not_fit_are_refused_at_once(tmp_path, change):
    with pytest.raises(BpdeskError, match=r"odd.bpdesk.*damaged"):
        load_project(rewritten(KEPT, tmp_path / "odd.bpdesk", change))


def test_a_file_past_the_size_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(file, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(BpdeskError, match="too large"):
        load_project(KEPT)


@given(place=st.floats(0, 1), junk=st.binary(max_size=30), truncated=st.booleans())
def test_any_damage_ends_in_the_same_project_or_a_clear_error(tmp_path_factory, place, junk, truncated):
    whole = KEPT.read_bytes()
    at = int(place * len(whole))
    path = tmp_path_factory.getbasetemp() / "hurt.bpdesk"
    path.write_bytes(whole[:at] + junk + (b"" if truncated else whole[at + len(junk) :]))
    try:
        outcome = load_project(path).run.predicted.tolist()
    except BpdeskError as error:
        assert "hurt.bpdesk" in str(error)
    else:
        assert outcome == load_project(KEPT).run.predicted.tolist()


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_leaves_the_earlier_file_whole(project, tmp_path, monkeypatch, number):
    path = tmp_path / "a.bpdesk"
    path.write_bytes(b"earlier")

    def fail(*_arguments, **_options):
        raise OSError(number, "the disk said no")

    monkeypatch.setattr(np, "save", fail)
    with pytest.raises(BpdeskError, match=r"a\.bpdesk"):
        save_project(project, path)
    assert [(other.name, other.read_bytes()) for other in tmp_path.iterdir()] == [("a.bpdesk", b"earlier")]


def test_a_kill_during_a_save_leaves_the_earlier_file_whole(tmp_path):
    path = tmp_path / "a.bpdesk"
    path.write_bytes(KEPT.read_bytes())
    program = (
        "import os, sys, numpy; from bpdesk.project.file import *; project = load_project(sys.argv[1]);"
        "numpy.save = lambda *_, **__: os._exit(9); save_project(project, sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 9
    assert path.read_bytes() == KEPT.read_bytes()

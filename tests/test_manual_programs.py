"""The manual's Python programs run as they are printed."""

import re
from pathlib import Path

import numpy as np
import pytest

from bpdesk.project.file import save_project
from bpdesk.project.project import Project

DOCS = Path(__file__).parents[1] / "docs"


def run_programs(page, **names):
    for program in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL):
        exec(program, names)
    return names


@pytest.fixture
def run(make_table, train):
    cement, water = np.random.default_rng(0).uniform((200, 140), (450, 220), (40, 2)).T
    return train(make_table(cement=cement, water=water, strength=20 * cement / water), "strength", hidden=2, workers=1)


def test_the_studies(run):
    names = run_programs("auto.md", run=run)
    assert names["checked"].verdict.targets[0].has_signal
    assert names["sweep"].suggested in names["sweep"].sizes
    assert len(names["starts"].contenders) == 4


def test_loading_predicting_and_the_estimators(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_project(Project("mixes", run.table, run.roles, run.settings).with_run(run), "mixes.bpdesk")
    rows = run.raw(np.arange(40))
    names = run_programs("scripting.md", X=rows, y=run.answers[:, 0], X_new=rows[:2])
    assert names["prediction"]["strength_predicted"] == pytest.approx([20 * 300 / 180, 20 * 350 / 170], rel=0.05)
    assert names["model"].score(rows, run.answers[:, 0]) > 0.9


def test_a_chart(qtbot):
    chart = run_programs("charts.md", days=np.array([1, 7, 28]), strength=np.array([10, 25, 40]))["chart"]
    qtbot.addWidget(chart)
    assert not chart.grab().isNull()

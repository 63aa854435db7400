import json
from dataclasses import replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project
from bpdesk.results.method_study import study_json


def test_a_study_is_printed_saved_and_outdated(bpdesk_command, make_table, tmp_path):
    x, noise = np.random.default_rng(0).uniform(-1, 1, (2, 60))
    settings = Settings().changed(algorithm="lm", hidden=3, workers=1)
    project = Project("curve", make_table(x=x, y=x**2 + noise / 20), Roles({"x": "input", "y": "target"}), settings)
    save_project(project, path := tmp_path / "curve.bpdesk")
    words = "compare", path, "--methods", "bp,linear", "--repeats", 1
    assert "BP has the best mean RMSE" in bpdesk_command(*words).out
    assert load_project(path).comparison is None
    printed = json.loads(bpdesk_command(*words, "--json", "--save").out)
    assert printed["targets"]["y"]["winner"] == "bp"
    saved = load_project(path)
    assert study_json(saved.comparison) == printed
    assert saved.comparison.matches(saved.table, saved.roles, settings.changed(hidden=9))
    assert not saved.comparison.matches(saved.table, replace(saved.roles, excluded=frozenset({1})), settings)
    assert bpdesk_command("compare", path, "--methods", "magic").status == 2

"""A short run of `python -m benchmarks random_use`. Errors in slots and workers fail it, as they do any test here."""

from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.random_use import visit
from benchmarks.random_use.starts import STARTS
from benchmarks.random_use.user import RandomUser


@pytest.mark.parametrize(
    ("start", "language", "pages"),
    [("campaign", "zh", ["data", "optimize"]), ("drivers", "en", ["predict"]), ("laboratory", "en", ["results"])],
)
def test_random_use_never_crashes_hangs_or_shows_a_stale_result(desk, tmp_path, start, language, pages):
    desk.window.choose("language", language)
    desk.settle()
    project = STARTS[start]()
    project = replace(project, settings=project.settings.changed(algorithm="lm", hidden=2, max_epochs=5, workers=1))
    (folder := tmp_path / "files").mkdir()
    user = RandomUser(desk.window, folder, start, Counter(), patience=0.05)
    visit(user, project, pages, steps=40)
    assert len(user.tried) >= 10

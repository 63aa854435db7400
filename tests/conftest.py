import os
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import settings

from bpdesk.__main__ import main
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.registry import start_training

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

NO_SHARED_DATA = "../shared/data is absent"
# The second is scikit-learn's check of SciPy's optional array API mode, which bpdesk does not use.
ALLOWED_SKIPS = (NO_SHARED_DATA, "SCIPY_ARRAY_API is not set")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips, unless it is in ALLOWED_SKIPS")


def fail_if_skipped(report, config):
    if config.getoption("--no-skips") and report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        if not any(allowed in reason for allowed in ALLOWED_SKIPS):
            report.outcome = "failed"
            report.longrepr = f"{reason} (--no-skips forbids this)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


@pytest.fixture(scope="session")
def shared_data():
    """Real tables that are kept outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(NO_SHARED_DATA)
    return folder


@pytest.fixture
def make_table():
    """make_table(x=[1, 2], mix=["a", "b"])"""

    def make(**columns):
        return Table(
            tuple(
                Column.of_texts(name, cells)
                if isinstance(cells[0], str)
                else Column(name, "number", np.array(cells, float))
                for name, cells in columns.items()
            )
        )

    return make


@pytest.fixture
def train():
    """train(table, "y", hidden=3) gives a Run. Every other column is an input, and the algorithm is lm unless given."""

    def run(table, *targets, roles=None, **settings):
        roles = roles or Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
        return start_training(table, roles, Settings().changed(**{"algorithm": "lm"} | settings)).finish().result()

    return run


@pytest.fixture
def bpdesk_command(monkeypatch, capsys):
    """Runs the command line in this process; gives its `status`, `out` and `err`."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["bpdesk", *map(str, words)])
        try:
            status = main()
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.registry import start_training


@pytest.fixture
def series_table():
    """series_table(y=..., t=...): "t" is the time, as dates if it is datetime64; any other column is a driver."""

    def column(name, values):
        values = np.asarray(values)
        if values.dtype.kind == "M":
            return Column(name, "date", values.astype("datetime64[s]").astype(float))
        return (
            Column.of_texts(name, values.tolist()) if values.dtype.kind == "U" else Column(name, "number", values * 1.0)
        )

    return lambda **columns: Table(tuple(column(name, values) for name, values in columns.items()))


@pytest.fixture
def forecast_run(series_table):
    def run(columns, excluded=(), **settings):
        table = series_table(**columns)
        roles = Roles({name: {"y": "target", "t": "label"}.get(name, "input") for name in table.names})
        chosen = Settings().changed(**{"task": "forecast", "effort": "quick", "backtests": 2} | settings)
        return start_training(table, replace(roles, excluded=frozenset(excluded)), chosen).finish().result()

    return run


@pytest.fixture
def monthly():
    """A simulated series that grows 1% a month, with a yearly swing and 1% noise: its truth is known for 144 months."""
    steps = np.arange(144)
    truth = 100 * 1.01**steps * (1 + 0.2 * np.sin(2 * np.pi * steps / 12))
    noisy = truth * (1 + 0.01 * np.random.default_rng(0).normal(size=144))
    return {"t": np.datetime64("2001-01") + steps[:120], "y": noisy[:120]}, truth[120:]


@pytest.fixture
def driven():
    """A simulated series that follows its driver two steps later."""
    random = np.random.default_rng(1)
    u = random.normal(size=150)
    return {"y": 20 + 3 * np.roll(u, 2) + 0.1 * random.normal(size=150), "u": u}

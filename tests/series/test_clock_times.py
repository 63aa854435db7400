"""Forecasts on joined clocks and times of day, and spikes that are real."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from bpdesk.data.reading import ReadOptions, read_table, read_text
from bpdesk.model.tasks.forecast.cleaning import find_spikes, spike_limits
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.file import load_project, save_project
from bpdesk.project.starting import new_project, with_settings


def trained(table, folder):
    project = new_project(table, None, ReadOptions())
    project = with_settings(project, project.settings.changed(task="forecast", effort="quick", backtests=0))
    run = start_training(project.table, project.roles, project.settings).finish().result()
    save_project(project.with_run(run), folder / "a.bpdesk")
    return load_project(folder / "a.bpdesk")


@pytest.mark.parametrize(
    ("header", "spelling", "first"),
    [
        ("date,time", "%Y-%m-%d,%H:%M", "2024-03-09"),
        ("年,月,日,时", "%Y,%m,%d,%H", "2024-03-09"),
        ("time", "%H:%M", "00:00"),
    ],
)
def test_future_drivers_are_matched_by_the_same_clock(tmp_path, header, spelling, first):
    driver = np.random.default_rng(0).normal(size=124).round(2)
    times = [(datetime(2024, 3, 4) + timedelta(hours=hour)).strftime(spelling) for hour in range(124)]
    lines = [f"{times[hour]},{driver[hour]},{50 + 3 * driver[hour] + hour % 5:.2f}" for hour in range(120)]
    project = trained(read_text("\n".join([f"{header},u,load", *lines])), tmp_path)
    assert project.roles.inputs == ("u",)
    (tmp_path / "u.csv").write_text(f"{header},u\n{times[123]},0.5\n{times[121]},1.5\n", encoding="utf-8")
    result = project.forecast(future=tmp_path / "u.csv")
    assert result.given[:, 1].tolist() == [False, True, False, True]
    assert (result.values[[1, 3], 1].tolist(), result.table().columns[0].text(0)) == ([1.5, 0.5], first)


def test_the_power_load_is_forecast_with_its_clock_times(shared_data, tmp_path):
    project = trained(read_table(shared_data / "wild" / "power_load_two_row_header.xlsx"), tmp_path)
    assert list(map(project.forecast(3).table().columns[0].text, range(3))) == ["00:00", "00:15", "00:30"]


@pytest.mark.parametrize(
    ("changes", "is_slip"),
    [
        ({(0, 0): 60}, True),
        ({(0, 0): -1000, (0, 1): -1000, (0, 2): -1000}, True),
        ({(0, 0): 60, (0, 2): 60}, True),
        ({(0, 0): 60, (0, 1): 55}, False),
        ({(0, 0): 60, (1, 2): 60, (2, 2): 45}, False),
        ({(0, 0): 90, (1, 0): 25, (2, 0): 8}, False),
    ],
)
def test_a_spike_stays_if_a_second_gauge_the_river_or_its_recession_confirms_it(changes, is_slip):
    values = np.random.default_rng(0).normal(size=(300, 3))
    values[:, 1] = values[:, 0] + 0.2 * values[:, 1]
    for (later, channel), value in changes.items():
        values[200 + later, channel] = value
    spikes = find_spikes(values, spike_limits(values))
    assert (spikes[200, 0], spikes.any()) == (is_slip, is_slip)

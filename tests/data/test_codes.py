"""Codes stay codes, readings stay numbers, and the roles proposed for them can be trained."""

import numpy as np
import pytest

from bpdesk.data.reading import ReadOptions, read_text
from bpdesk.data.variables import describe, raw_values
from bpdesk.model.problem import build_problem
from bpdesk.project.starting import new_project


def column(name, cells, expected=None):
    lines = (f"{row * 1.5},{cell}" for row, cell in enumerate(cells.split() * 6))
    return read_text("\n".join([f"x,{name}", *lines]), expected=expected)[name]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("m", "304 316 410 430 316L"),
        ("alloy", "1100 2024 3003 5052 7075 6061-T6"),
        ("k", "007 012 120"),
        ("k", "1.1 1.2 1.9 1.10 1.11"),
        ("version", "1.8 1.9 1.10"),
        ("k", "NA EU APAC"),
        ("region", "NA Europe Asia"),
    ],
)
def test_codes_stay_as_typed(name, cells):
    read = column(name, cells)
    assert (set(read.levels), read.missing) == (set(cells.split()), 0)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("k", "1.10 1.25 1.30 2.05"),
        ("k", "1.1 1.10 1.05 1.2"),
        ("month", "01 02 03"),
        ("wind direction", "005 090 270"),
        ("hhmm", "0000 0600 1200"),
        ("k", "10 20 30 40 50 <5"),
    ],
)
def test_readings_stay_numbers(name, cells):
    assert column(name, cells).kind != "category"


@pytest.mark.parametrize("cells", ["NA YES NO", "NA red blue", "NA NE SW", "NA M F"])
def test_na_is_missing_among_other_texts(cells):
    assert column("k", cells).missing == 6


def test_na_is_missing_where_the_file_writes_it_among_numbers():
    assert read_text("x,k\n1,EU\nNA,US\n3,NA\n")["k"].missing == 1


def test_na_in_new_rows_means_what_it_meant_in_training():
    new = column("k", "NA", {"k": "category"})
    learnt, unknown = (describe(column("k", cells), np.arange(6)) for cells in ("NA EU", "US EU"))
    assert learnt.levels[int(raw_values(new, learnt)[0][0])] == "NA"
    values, refused = raw_values(new, unknown)
    assert np.isnan(values).all() and not len(refused)


@pytest.mark.parametrize("events", [{40: "Logged"}, {0: "Started", 40: "Stopped"}, {7: "1.5", 8: "2"}])
def test_a_loggers_events_are_neither_input_nor_target(events):
    rows = [f"{row % 7},{row * 3 % 11},{row % 7 + row % 3 / 2},{events.get(row, '')}" for row in range(40)]
    table = read_text("\n".join(["a,b,level,event", *rows, f",,,{events.get(40, '')}"]))
    project = new_project(table, None, ReadOptions())
    assert (project.roles.inputs, project.roles.targets) == (("a", "b"), ("level",))
    build_problem(table, project.roles, project.settings)

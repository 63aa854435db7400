"""Proposed roles keep every real input, and nothing else."""

import json

import pytest

from bpdesk.data.proposals import propose_roles, propose_task
from bpdesk.data.reading import as_table

COUNT = list(range(1, 13))
NOISE = [3.1, 0.4, 2.2, 5.9, 1.5, 4.8, 2.7, 0.9, 3.3, 6.1, 1.2, 4.4]


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("No.", COUNT, "label"),
        ("样本ID", COUNT[::-1], "label"),
        ("SampleID", COUNT, "label"),
        ("Column 1", COUNT, "label"),
        ("days", COUNT, "input"),
        ("NO", [5, 9, 2, 40] * 3, "input"),
        ("acid", COUNT, "input"),
        ("Year", [1990 + step for step in COUNT], "label"),
        ("year", [1990, 1985, 1999] * 4, "input"),
        ("when", [f"2024-01-{day:02}" for day in COUNT], "label"),
        ("name", [f"mix {number}" for number in COUNT], "label"),
        ("supplier", list("ABC") * 4, "input"),
        ("Batch no", [1, 2, 3] * 4, "group"),
        ("批次", list("ABCD") * 3, "group"),
        ("batch size", [16, 32, 64] * 4, "input"),
        ("spare", [None] * 12, "ignored"),
    ],
)
def test_roles(name, cells, role):
    for spelling in (name, name.upper()):
        assert propose_roles(as_table({spelling: cells, "a": NOISE, "b": NOISE[::-1]})).columns[spelling] == role


@pytest.mark.parametrize(
    ("names", "targets"),
    [
        ("a b c", "c"),
        ("a target c", "target"),
        ("a y1 y2", "y1 y2"),
        ("x y depth", "depth"),
        ("a b b_predicted", "b"),
        ("ron w1 w2 w3 w4 w5 w6 w7 w8", "ron"),
    ],
)
def test_targets(names, targets):
    assert propose_roles(as_table(dict.fromkeys(names.split(), NOISE))).targets == tuple(targets.split())


def test_a_column_that_waits_for_predictions_is_the_target_unless_another_is_named():
    table = as_table({"a": NOISE, "b": [*NOISE[:9], None, None, None], "c": NOISE, "d": NOISE})
    assert propose_roles(table).targets == ("b",)
    assert list(propose_roles(table, ["A"], ["C "]).columns.values()) == ["target", "input", "ignored", "input"]


@pytest.mark.parametrize(
    ("name", "cells", "task"),
    [
        ("y", NOISE, "regression"),
        ("kind", list("ab") * 6, "classification"),
        ("failed", [0, 1] * 6, "classification"),
        ("glass type", [1, 2, 5, 7] * 3, "classification"),
        ("defects", [0, 1, 2, 3] * 3, "regression"),
    ],
)
def test_task(name, cells, task):
    assert propose_task(as_table({name: cells}), [name]) == task


def test_the_inspect_command(bpdesk_command, tmp_path):
    (tmp_path / "a.csv").write_text("Title\nx;温度\n1,5;2\n;3\n", "gbk")
    summary = json.loads(bpdesk_command("inspect", tmp_path / "a.csv", "--json").out)
    assert summary["rows"] == 2 and any("A1" in note for note in summary["notes"])
    assert summary["columns"][0] == {"name": "x", "kind": "number", "missing": 1, "role": "input"}
    assert bpdesk_command("inspect", tmp_path / "a.csv", "--csv").out == "x,温度\n1.5,2\n,3\n"
    assert bpdesk_command("inspect", tmp_path / "a.csv", "--csv", "--range", "B2:B4").out == "温度\n2\n3\n"
    assert "2 to 3" in bpdesk_command("inspect", tmp_path / "a.csv", "--separator", "semicolon").out
    assert bpdesk_command("inspect", tmp_path / "b.csv").status == 2


def test_who_signed_for_the_results_is_no_target():
    table = as_table({"load": NOISE, "speed": NOISE[::-1], "wear": COUNT[::2] * 2, "操作员": list("张李王") * 4})
    roles = propose_roles(table)
    assert (roles.targets, roles.columns["操作员"]) == (("wear",), "label")


def test_the_code_of_a_mix_is_a_group_and_a_year_with_its_month_is_a_label():
    mixes = [(f"GP-{mix}", mix * 7 % 11, mix % 4, mix**2 % 13, age) for mix in range(12) for age in (7, 28)]
    columns = dict(zip(("Mix", "ash", "slag", "water", "age"), map(list, zip(*mixes, strict=True)), strict=True))
    dates = [float(f"{2018 + row // 12}.{row % 12 + 1}") for row in range(24)]
    roles = propose_roles(as_table({"date": dates, **columns, "y": NOISE + NOISE[::-1]}))
    assert (roles.columns["Mix"], roles.columns["date"], len(roles.inputs)) == ("group", "label", 4)

"""Tables with a row for each result, or with a column of units."""

import numpy as np
import pytest

import bpdesk
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import ReadOptions, read_text

LISTED = """No.,Sample,Resin,Property,Method,Value,Unit,Remark
1,A,10,Strength,pull,50,MPa,
2,A,10,Gloss,meter,80,%,dull
3,B,12,Gloss,meter,>99,%,
4,B,12,Strength,pull,0.06,GPa,
5,B,12,Strength,pull,62,MPa,
6,C,14,Gloss,meter,85,%,haze
7,C,14,Strength,pull,70,MPa,late
"""


def test_a_list_of_results_becomes_a_row_for_each_sample():
    table = read_text(LISTED)
    assert table.names == ("Sample", "Resin", "Remark", "Strength", "Gloss")
    assert [[column.text(row) for column in table.columns] for row in range(table.rows)] == [
        ["A", "10", "dull", "50", "80"],
        ["B", "12", "", "60", ">99"],
        ["B", "12", "", "62", ""],
        ["C", "14", "haze; late", "70", "85"],
    ]
    assert table["Strength"].unit == "MPa" and table.marked_targets == ("Strength", "Gloss")
    assert "No., Method" in str(table.notes[-1])
    assert read_text(LISTED, ReadOptions(convert="no")).rows == 7


def test_properties_are_kept_apart_even_if_no_two_rows_share_a_sample():
    table = read_text("x,Property,Value\n" + "".join(f"{n}.5,{'Gloss' if n % 2 else 'Haze'},{n}\n" for n in range(6)))
    assert table["Gloss"].known.tolist() == [1, 3, 5] and table["Haze"].known.tolist() == [0, 2, 4]


def test_a_kind_of_test_that_shares_no_samples_stays_an_input():
    table = read_text(
        "x,Test,Result\n" + "".join(f"{n * 7 % 20}.5,{'wet' if n % 2 else 'dry'},{n}\n" for n in range(20))
    )
    assert propose_roles(table).inputs == ("x", "Test")


def test_a_unit_that_is_a_machine_converts_nothing():
    table = read_text("load,Unit,y\n" + "".join(f"{n},{'ABC'[n % 3]},{n}\n" for n in range(9)))
    assert table["load"].values.tolist() == list(range(9)) and not table["load"].unit and not table.notes


def test_a_column_of_units_converts_in_training_and_in_new_rows(bpdesk_command, tmp_path):
    metres = np.random.default_rng(0).uniform(1, 3, 40).round(2)
    lines = [f"{x},m,{2 * x}" if row % 4 else f"{100 * x:.0f},cm,{2 * x}" for row, x in enumerate(metres)]
    (tmp_path / "old.csv").write_text("\n".join(["span,Unit,y", *lines]), encoding="utf-8")
    (tmp_path / "new.csv").write_text("span,Unit\n150,cm\n250,cm\n", encoding="utf-8")
    assert bpdesk_command("train", tmp_path / "old.csv", "-o", tmp_path / "a.bpdesk").status == 0
    project = bpdesk.load(tmp_path / "a.bpdesk")
    assert project.table["span"].values == pytest.approx(metres)
    assert np.ravel(project.predict(tmp_path / "new.csv")) == pytest.approx([3, 5], abs=0.05)

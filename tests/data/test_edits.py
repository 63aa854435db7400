"""Edits, conversions, find and replace, and reloading."""

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data import edits
from bpdesk.data.conversions import conversions
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import ReadOptions, read_table, read_text, typed_column
from bpdesk.data.search import Search, next_match
from bpdesk.data.table import Column
from bpdesk.project.reloading import reloaded
from bpdesk.project.starting import new_project

TEXT = "mix,x,y\nSteel,5,1\nBrass,15,2\nSteel,~5,3\nIron,,5\n"


def cells(column):
    return [column.text(row) for row in range(len(column.values))]


def test_typing_changes_a_copy_and_keeps_what_is_no_number():
    table = read_text(TEXT)
    x = edits.with_texts(table["x"], np.array([2, 3]), ["1,5", "lost"])
    assert (cells(x), x.unread, cells(table["x"])) == (["5", "15", "1.5", "lost"], {3: "lost"}, ["5", "15", "~5", ""])
    mix = edits.with_texts(table["mix"], np.array([1, 3]), ["Zinc"])
    assert (cells(mix), mix.levels) == (["Steel", "Zinc", "Steel", "Zinc"], ("Steel", "Zinc"))


def test_filling_from_above():
    assert cells(edits.filled_down(typed_column("x", ["", "1", "", "2", "〃", "3"]))) == ["", "1", "1", "2", "2", "3"]
    assert edits.filled_down(Column.of_texts("x", ["A", "同上", "", "B"])).levels == ("A", "B")


def test_a_paste_grows_the_table_and_skips_a_copied_header():
    rows = np.array([3])
    table = edits.pasted(read_text(TEXT), "x\ty\r\n7\t8\r\n9\t\r\n", rows, rows, 1)
    assert [cells(column)[3:] for column in table.columns] == [["Iron", ""], ["7", "9"], ["8", ""]]
    assert str(table.address("x", 4)) == "row 5"
    with pytest.raises(BpdeskError, match="room for 1"):
        edits.pasted(table, "1\t2", rows, rows, 2)


def test_marks_and_roles_follow_deleted_rows_and_new_names():
    table = read_text(TEXT)
    roles = propose_roles(table).mark([1, 3], "excluded").mark([3], "pinned_test")
    table, roles = edits.renamed(*edits.without_rows(table, roles, np.array([1])), "y", "load")
    assert (roles.excluded, roles.pinned_test, roles.targets) == (set(), {2}, ("load",))
    assert (table["x"].unread, str(table.address("load", 2))) == ({1: "~5"}, "C5")
    with pytest.raises(BpdeskError):
        edits.renamed(table, roles, "x", "mix")


def test_a_change_of_kind_loses_no_text():
    for column in read_text(TEXT).columns:
        for kinds in (("number", "category"), ("category", "number"), ("date", "number")):
            assert cells(edits.with_kind(edits.with_kind(column, kinds[0]), kinds[1])) == cells(column)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["10k", "1M", "1kHz", "100", "2.5 GHz", "microwave"], [1e4, 1e6, 1e3, 100, 2.5e9, None]),
        (["0.6um", "2 µm", "1 um", "300nm", "2-3 um", "5 kg"], [0.6, 2, 1, 0.3, 2.5, None]),
        (["~5900", "~(-37)", "<0.01", "12 ± 2", "1,200*", "1400-2h", "10³"], [5900, -37, 0.01, 12, 1200, None, None]),
        (["2h", "3 h", "30 min"], [2, 3, 0.5]),
        (["1.5万", "约20"], [15000, 20]),
        (["08:30", "18.15.00"], [8.5, 18.25]),
        (["1500/4h", "T-20 C", "RT"], [1500, 20, None]),
    ],
)
def test_conversions(texts, numbers):
    conversion = conversions(Column.of_texts("x", texts))[0]
    np.testing.assert_array_equal(conversion.column.values, np.array(numbers, float))
    assert set(conversion.column.unread.values()) == {text for text, number, _ in conversion.preview if not number}


def test_a_conversion_leaves_the_numbers_alone():
    assert cells(conversions(typed_column("x", ["0.1234567890123456", "~5", "RT", "7"]))[0].column) == [
        "0.1234567890123456",
        "5",
        "RT",
        "7",
    ]


def test_find_and_replace():
    table = read_text(TEXT)
    assert [Search(text).rows(table["x"]).tolist() for text in ("5", "5.0", "", "~")] == [[0, 2], [0], [3], [2]]
    assert not len(Search("steel", match_case=True).rows(table["mix"])) + len(
        Search("Ste", whole_cell=True).rows(table["mix"])
    )
    changed, count = Search("~").replaced(table, table.names, "", np.arange(table.rows))
    assert (count, changed["x"].values[2], changed["mix"]) == (1, 5, table["mix"])
    assert cells(Search("STEEL").replaced(table, ["mix"], r"\1", np.arange(1))[0]["mix"])[0] == r"\1"
    matches, order = {0: np.array([1]), 2: np.array([1, 3])}, np.arange(4)[::-1]
    assert [next_match(matches, order, after) for after in ((-1, -1), (0, 2), (2, 0), (2, 2))] == [
        (0, 2),
        (2, 0),
        (2, 2),
        (0, 2),
    ]


def test_a_reload_keeps_names_kinds_conversions_roles_and_marks(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("grade,f,old,y\n1,10k,0,1\n2,1M,0,2\n1,2k,0,3\n2,3k,0,4\n1,4k,0,5\n")
    project = new_project(read_table(path), path, ReadOptions())
    table = project.table.with_column(edits.with_kind(project.table["grade"], "category"))
    table = table.with_column(conversions(table["f"])[0].column)
    roles = project.roles.assign("group", "grade").mark([1], "excluded").mark([2], "pinned_test")
    table, roles = edits.renamed(table, roles, "y", "load")
    path.write_text("Grade,f,old,y,new\n1,10k,0,1,7\n2,1M,0,2,8\n1,2k,0,3.5,9\n2,3k,0,4,1\n1,4k,0,5,2\n3,5k,0,6,3\n")
    project, notes, *_ = reloaded(replace(project, table=table, roles=roles))
    table, roles = project.table, project.roles
    assert roles.columns == {
        "grade": "group",
        "f": roles.columns["f"],
        "old": "input",
        "load": "target",
        "new": "ignored",
    }
    assert (table["grade"].kind, table["f"].values[5], roles.excluded, roles.pinned_test) == (
        "category",
        5000,
        {1},
        {2},
    )
    assert "new" in " ".join(map(str, notes))
    path.write_text("f,grade,load\n9k,1,9\n4k,1,5\n1M,2,2\n")
    project, notes, *_ = reloaded(replace(project, table=table, roles=roles))
    table, roles = project.table, project.roles
    assert (roles.excluded, roles.pinned_test, table["f"].values[0]) == ({2}, set(), 9000)
    assert {"lost_columns", "lost_rows"} <= {note.code for note in notes}

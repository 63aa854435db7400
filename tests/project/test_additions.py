"""Appending and joining files, and reloading a project that was edited."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data import edits
from bpdesk.data.combining.addition import Addition
from bpdesk.data.reading import ReadOptions, read_table, read_text
from bpdesk.project.additions import Assembly, propose_addition, with_addition, with_rows
from bpdesk.project.experiments import with_results
from bpdesk.project.file import load_project, save_project
from bpdesk.project.reloading import reloaded


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).write_text(text.replace(";", "\n") + "\n", encoding="utf-8")
    return Path(name)


def start(text):
    return Assembly.of_file(read_table(write("a.csv", text)), Path("a.csv"), ReadOptions()).start()


def add(project, text, use, name="b.csv", **choices):
    return with_addition(project, Addition(str(write(name, text).resolve()), ReadOptions(), use, **choices))


def lines(table):
    return [",".join(column.text(row) for column in table.columns) for row in range(table.rows)]


def typed(project, name, row, text):
    column = edits.with_texts(project.table[name], np.array([row]), [text])
    return replace(project, table=project.table.with_column(column))


def said(messages):
    return " ".join(map(str, messages))


def test_rows_are_appended_by_name_in_the_first_files_units_and_spellings():
    project = start("soil,depth (mm),y;clay,10,1;sand,20,2;clay,35,3")
    added = add(project, "Y,depth (cm),Soil,who;4,5,Clay,Li;5,6.5,silt,Wu;6,7,silt,Li", "rows")
    assert lines(added.project.table)[2:] == ["clay,35,3,", "clay,50,4,Li", "silt,65,5,Wu", "silt,70,6,Li"]
    assert "who" in said(added.mismatches) and added.project.roles.columns["who"] == "ignored"


def test_gaps_in_appended_rows_do_not_choose_the_target():
    first = Assembly.of_file(
        read_text("a,b,y\n" + "".join(f"{n % 4}.5,{n % 3}.5,{n * 7 % 5}.1\n" for n in range(9))), None, ReadOptions()
    )
    for text in ("a,y;1,2;3,4", "a,b,y,cost;1,2,3,4.5;4,5,6,7.5"):
        addition = Addition(str(write("b.csv", text)), ReadOptions(), "rows")
        assert first.with_all([addition]).start().roles.targets == ("y",)


def test_other_names_and_a_bare_matrix_in_another_order_are_asked_about():
    project = start("cement,ratio,y;300,0.4,31;350,0.5,42;420,0.6,38")
    with pytest.raises(BpdeskError, match=r"b\.csv.*cement.*水泥"):
        add(project, "水泥,ratio,y;310,0.45,33;330,0.5,35", "rows")
    with pytest.raises(BpdeskError, match="another order"):
        add(project, "0.45,310,33;0.5,330,35;0.55,340,36", "rows")
    matches = (("1", "ratio"), ("2", "cement"))
    assert (
        lines(add(project, "0.45,310,33;0.5,330,35;0.6,340,3", "rows", matches=matches).project.table)[3]
        == "310,0.45,33"
    )
    assert lines(add(project, "310,0.45,33;330,0.5,35;340,0.6,3", "rows").project.table)[3] == "310,0.45,33"
    with pytest.raises(BpdeskError, match="all these rows"):
        add(project, "cement,ratio,y;300,0.4,31;350,0.5,42", "rows")


@pytest.mark.parametrize(
    ("second", "expected", "named"),
    [
        ("id,y;s3,30;S1,10;S9,90;S2,20", ["10", "20", "30", ""], ["S4", "S9"]),
        ("specimen,y;S3,30;S1,10;S4,40;S2,20", ["10", "20", "30", "40"], []),
        ("id,y;S3,30;S1,10;S1,10;S4,40;S2,20", ["10", "20", "30", "40"], []),
        ("lot,y;B,2;A,1", ["1", "1", "2", "2"], ["several rows"]),
        ("y,z;10,1;20,1;30,2;40,3", ["10", "20", "30", "40"], []),
    ],
)
def test_a_join_pairs_the_right_rows_and_names_the_rest(second, expected, named):
    added = add(start("id,lot,x;S1,A,1.5;S2,A,2.5;S3,B,0.5;S4,B,7.5"), second, "columns")
    assert [added.project.table["y"].text(row) for row in range(4)] == expected
    assert all(word in said(added.mismatches) for word in named) and bool(added.mismatches) == bool(named)
    assert lines(reloaded(added.project).project.table) == lines(added.project.table)


@pytest.mark.parametrize(
    ("second", "choices", "cause"),
    [
        ("lot,y;A,1;A,2;B,3;B,4", {}, "more than once"),
        ("id,y;S1,1;S1,2;S2,3;S3,4", {"key": ("id",)}, "S1 occur more than once"),
        ("id,y;S2,1;S1,2;S3,3;S4,4", {"by_position": True}, "different orders"),
        ("name,y;S2,1;S1,2;S3,3;S4,4", {"by_position": True}, "different orders"),
        ("nr,y;12,1;11,2;13,3;14,4", {}, "different orders"),
        ("id,x;S1,1.5;S2,2.5;S3,0.5;S4,7.5", {}, "already has all these columns"),
        ("id,y;T1,1;T2,2;T3,3;T4,4", {}, "Only 0"),
        ("No.,id,y;11,S4,1;12,S3,2;13,S2,3;14,S1,4", {}, "Only 0"),
        ("y,z;1,5;2,6;3,8", {}, "4 and 3 rows"),
    ],
)
def test_a_doubtful_join_is_refused(second, choices, cause):
    with pytest.raises(BpdeskError, match=cause):
        add(start("No.,id,lot,x;11,S1,A,1.5;12,S2,A,2.5;13,S3,B,0.5;14,S4,B,7.5"), second, "columns", **choices)


def test_every_shared_column_is_part_of_the_key():
    project = start("site,day,x;N,2024-01-13,1;N,2024-01-14,2;S,2024-01-13,3;S,2024-01-14,4")
    added = add(project, "day,site,y;2024-01-14,N,20;2024-01-13,N,10", "columns")
    assert [line.split(",")[-1] for line in lines(added.project.table)] == ["10", "20", "", ""]


def test_empty_lines_do_not_shift_a_join_by_position():
    added = add(start("a,b;1.5,2;,;3.5,4;5.5,6;7.5,9"), "y,z;10,0;20,0;30,1;,;50,1", "columns")
    assert lines(added.project.table) == ["1.5,2,10,0", "3.5,4,30,1", "5.5,6,,", "7.5,9,50,1"]


def test_two_matrices_with_a_sample_in_each_column_are_turned():
    inputs, targets = np.split(np.random.default_rng(0).uniform(1, 99, (5, 8)).round(1), [3])
    text = [";".join(",".join(map(str, row)) for row in matrix) for matrix in (inputs, targets)]
    project = add(start(text[0]), text[1], "columns").project
    for each in (project, reloaded(project).project):
        assert [each.table[name].values.tolist() for name in each.roles.inputs] == inputs.tolist()
        assert [each.table[name].values.tolist() for name in each.roles.targets] == targets.tolist()


def test_a_test_file_stays_held_out_through_saving_and_reloading():
    project = add(start("x,y;1,2;2,4;3,7"), "x,y;8,15;3,7", "test").project
    assert project.roles.pinned_test == {2, 3, 4}  # Row 2 is in the test file too.
    save_project(project, "p.bpdesk")
    write("a.csv", "x,y;0,1;1,2;2,4;3,7;4,9")
    write("b.csv", "x,y;9,17;8,15;3,7")
    project = reloaded(load_project("p.bpdesk")).project
    assert sorted(lines(project.table)[row] for row in project.roles.pinned_test) == ["3,7", "3,7", "8,15", "9,17"]


def test_adding_keeps_edits_and_follows_a_renamed_column():
    project = typed(start("x,y;1,2;2,4;3,7"), "y", 1, "5")
    table, roles = edits.renamed(project.table, project.roles, "y", "load")
    project = add(replace(project, table=table, roles=roles), "x,load;4,8;5,9", "rows").project
    project = add(project, "x,y;6,1;7,3", "rows", "c.csv").project
    expected = ["1,2", "2,5", "3,7", "4,8", "5,9", "6,1", "7,3"]
    assert lines(project.table) == lines(reloaded(project).project.table) == expected


def test_a_reload_keeps_results_edits_and_deletions_and_names_conflicts():
    project = start("id,a,b,y;p,1,5,10;q,2,6,20;r,3,7,30;s,4,8,40;t,5,9,50")
    project = with_results(project, read_text("a,b,y\n7,7,77\n8,8,88\n"))[0]
    project = typed(typed(typed(project, "y", 0, "11"), "y", 1, "21"), "b", 4, "9.5")
    table, roles = edits.without_rows(project.table, project.roles, np.array([2]))
    write("a.csv", "id,a,b,y;s,4,8,41;n,9,9,90;q,2,6,22;p,1,5.5,10;r,3,7,30;u,8,8,88")
    result = reloaded(replace(project, table=table, roles=roles))
    assert lines(result.project.table) == [
        *("s,4,8,41", "n,9,9,90", "q,2,6,21", "p,1,5.5,11", "u,8,8,88", "t,5,9.5,50", ",7,7,77")
    ]
    assert "row 3: “21” here, “22” in the file" in said(result.conflicts) and "kept as row 6" in said(result.conflicts)
    assert lines(result.file_version.table) == [
        *("s,4,8,41", "n,9,9,90", "q,2,6,22", "p,1,5.5,11", "u,8,8,88", ",7,7,77")
    ]
    again = reloaded(result.project)
    assert lines(again.project.table) == lines(result.project.table) and not again.conflicts


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_on_both_sides_are_all_kept(seed):
    random = np.random.default_rng(seed)
    cells = random.permutation(400)[:150].reshape(30, 5) + 0.5

    def text(rows):
        return "a,b,c,d,y;" + ";".join(",".join(map(str, row)) for row in rows)

    project, expected = start(text(cells)), cells.copy()
    for row in random.choice(30, 8, replace=False):
        expected[row, 4] = 1000 + row
        project = typed(project, "y", row, str(1000 + row))
    for row in random.choice(30, 8, replace=False):
        place = random.choice(4, 2, replace=False)
        cells[row, place] = expected[row, place] = 2000.5 + 5 * row + place
    order = random.permutation(30)
    write("a.csv", text([*cells[order], range(5)]))
    result = reloaded(with_rows(project, read_text("a,b,c,d,y\n9,9,9,9,9\n")).project)
    found = np.column_stack([column.values for column in result.project.table.columns])
    assert found.tolist() == [*expected[order].tolist(), [0, 1, 2, 3, 4], [9] * 5] and not result.conflicts


def test_an_edit_never_lands_in_an_unrelated_row():
    project = typed(start("a,b,y;1,2,3;4,5,6;7,8,9"), "y", 1, "60")
    write("a.csv", "a,b,y;1,2,3;40,50,66;7,8,9")
    assert lines(reloaded(project).project.table) == ["1,2,3", "40,50,66", "7,8,9", "4,5,60"]


def test_one_corrected_cell_converts_no_other():
    project = typed(start("f,y;1,1;2,2;3,3;4,4;5,9;6,1;7,2;8,5;9,4;2k,5;3k,6"), "f", 9, "2000")
    write("a.csv", "f,y;1,1;2,2;3,3;4,4;5,9;6,1;7,2;8,5;9,4;2k,5;3k,6;4k,7")
    assert lines(reloaded(project).project.table)[9:] == ["2000,5", "3k,6", "4k,7"]


def test_a_project_that_kept_no_baseline_loses_nothing():
    project = with_rows(typed(start("a,b,y;1,2,3;4,5,6"), "y", 1, "60"), read_text("a,b,y\n7,8,9\n")).project
    project = add(replace(project, source=replace(project.source, baseline=None)), "a,b,y;2,2,2;3,3,3", "rows").project
    result = reloaded(project)
    assert lines(result.project.table) == ["1,2,3", "4,5,60", "2,2,2", "3,3,3", "7,8,9"]
    assert "“60” here, “6” in the file" in said(result.conflicts)


def test_rows_that_were_copied_into_the_first_file_do_not_stop_a_reload():
    project = add(start("x,y;1,2;2,4"), "x,y;3,5;4,9", "rows").project
    shutil.copy(write("c.csv", "x,y;1,2;2,4;3,5;4,9"), "a.csv")
    assert lines(reloaded(project).project.table) == ["1,2", "2,4", "3,5", "4,9"]


@pytest.mark.parametrize("gone", [["b.csv"], ["c.csv"], ["d.csv"], ["b.csv", "c.csv", "d.csv"]])
def test_a_missing_file_keeps_its_data_and_is_read_again_when_it_is_back(gone):
    project = add(start("id,x;A,1;B,2;C,3"), "id,x;D,4;A,5", "rows").project
    project = add(project, "id,x;F,6", "test", "c.csv").project
    project = add(project, "id,y;F,60;A,10;D,40;C,30", "columns", "d.csv").project
    save_project(typed(project, "x", 3, "44"), Path("p.bpdesk"))
    project = load_project(Path("p.bpdesk"))
    for name in gone:
        Path(name).rename(f"{name}.away")
    write("a.csv", "id,x;A,1;B,2;C,3;G,7")
    for _ in range(2):
        project, _, conflicts, _ = reloaded(project)
        assert lines(project.table) == ["A,1,10", "B,2,", "C,3,30", "G,7,", "D,44,40", "A,5,10", "F,6,60"]
        assert project.roles.pinned_test == {6} and all(name in said(conflicts) for name in gone)
    for name in gone:
        Path(f"{name}.away").rename(name)
    write("c.csv", "id,x;F,6;H,8")
    result = reloaded(project)
    assert not result.conflicts and result.project.roles.pinned_test == {6, 7}


def test_a_further_year_of_a_folded_table_continues_its_series():
    def years(*numbers):
        rows = (f"{2000 + year}," + ",".join(str(12 * year + month) for month in range(12)) for year in numbers)
        return "Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec;" + ";".join(rows)

    project = start(years(0, 1, 2, 3, 4))
    for more in ([5], [5, 6], [5, 6, 7, 8]):
        table = add(project, years(*more), "rows").project.table
        assert table["value"].values.tolist() == list(range(60 + 12 * len(more)))
        assert table["date"].text(60) == "2005-01-01" and propose_addition(project, Path("b.csv"))[0].use == "rows"

import csv
import io

from bpdesk.data.reading import read_table
from bpdesk.data.table import Column
from bpdesk.data.writing import write_table

FACTORS = ("--factor", "a=0:100", "--factor", "b=0:100", "--factor", "c=0:30", "--factor", "kind=P,Q")


def test_design_prints_a_column_for_each_factor(bpdesk_command):
    result = bpdesk_command("design", *FACTORS, "--require", "a + b + c = 100", "--runs", 12)
    header, *runs = csv.reader(io.StringIO(result.out))
    assert header == ["a", "b", "c", "kind"] and len(runs) == 12 and "12 runs" in result.err
    assert {round(sum(map(float, run[:3])), 9) for run in runs} == {100}
    assert bpdesk_command("design", *FACTORS, "--plan", "l9", "--result", "y").out.count(",\n") == 9
    assert bpdesk_command("design", "--factor", "a").status == bpdesk_command("design").status == 2


def test_a_campaign_from_the_command_line(bpdesk_command, tmp_path, qapp):
    project, sheet = tmp_path / "mix.bpdesk", tmp_path / "runs.xlsx"

    def measure():
        runs = read_table(sheet)
        write_table(runs.with_column(Column("y", "number", runs["a"].values - runs["c"].values)), sheet)
        assert "added to the data" in bpdesk_command("design", project, "--add-results", sheet).err
        assert not bpdesk_command("train", project, "--algorithm", "lm", "--hidden", 1, "-o", project).status

    assert not bpdesk_command("design", *FACTORS, "--maximize", "y", "-o", project, "--sheet", sheet).status
    assert "exists" in bpdesk_command("design", *FACTORS, "--result", "y", "-o", project).err
    assert bpdesk_command("train", project).status == 2
    bpdesk_command("design", project, "--sheet", tmp_path / "runs.pdf")
    assert (tmp_path / "runs.pdf").read_bytes().startswith(b"%PDF")
    measure()
    bpdesk_command("optimize", project, "--next", 3, "--save")
    bpdesk_command("design", project, "--sheet", sheet)
    measure()
    log = bpdesk_command("design", project)
    assert [run["round"] for run in csv.DictReader(io.StringIO(log.out))][-4:] == ["0", "1", "1", "1"]
    bpdesk_command("report", project, "-o", tmp_path / "report.html")
    for text in (log.err, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert "nother round" in text and "Round 1, “y”" in text and "The best so far" in text


def test_a_sheet_that_can_be_read_two_ways_names_no_option_that_the_command_lacks(bpdesk_command, tmp_path):
    project, sheet = tmp_path / "mix.bpdesk", tmp_path / "runs.csv"
    bpdesk_command("design", *FACTORS, "--maximize", "y", "-o", project)
    sheet.write_text("Run no.\ty\n1\t1,746\n2\t2,105\n", encoding="utf-8")
    result = bpdesk_command("design", project, "--add-results", sheet)
    assert result.status == 2 and "Correct the sheet" in result.err and "--decimal" not in result.err

"""The commands keep the user's columns and results, and end cleanly whatever happens."""

import csv
import datetime
import io
import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

import bpdesk
from bpdesk.data.reading import read_text
from bpdesk.data.splits import Split
from bpdesk.project.experiments import with_results
from bpdesk.project.file import save_project

ROWS = [f"S{row},{row % 7 + 0.5},{row % 5 + 0.25},{2 * (row % 7) + row % 5}" for row in range(30)]
OWN = [["007", "1.10", "3/1/24", "NA", "Wet, soft"], ["8", "-2.5e3", "4/1/24", "n/a", "wet, soft."]]
OWN += [["010", "114.123456789", "5/1/24", "", "Wet, soft"]]


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.fixture
def run(bpdesk_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("lab.csv", "id,a (mm),b,y", *ROWS)
    bpdesk_command("train", "lab.csv", "--hidden", "0", "-o", "p.bpdesk")
    return lambda words: bpdesk_command(*words.split())


@pytest.mark.parametrize("copies", [1, 9000], ids=["short", "long"])
def test_the_files_other_columns_follow_as_typed(run, copies):
    with Path("new.csv").open("w", newline="", encoding="utf-8") as file:
        lines = [[*own[:2], place + 1, *own[2:], 2] for place, own in enumerate(OWN)] * copies
        csv.writer(file).writerows([["well", "east", "a (mm)", "when", "region", "note", "b"], *lines])
    heading, *rows = rows_of(run("predict p.bpdesk new.csv").out)
    assert heading[:6] == ["a (mm)", "b", "y_predicted", "y_low", "y_high", "extrapolation"]
    assert heading[6:] == ["well", "east", "when", "region", "note"] and [row[6:] for row in rows] == OWN * copies
    assert [float(row[2]) for row in rows[-3:]] == pytest.approx([2.75, 4.75, 6.75], abs=0.01)
    if copies == 1:
        assert [row[0] for row in rows_of(run("predict p.bpdesk new.csv --keep well").out)] == [
            "well",
            "007",
            "8",
            "010",
        ]
        run("predict p.bpdesk new.csv -o out.xlsx")
        sheet = CalamineWorkbook.from_path("out.xlsx").get_sheet_by_index(0, load_merged_cells=False)
        assert [row[6:] for row in sheet.to_python()[1:]] == OWN


def test_columns_are_matched_by_hand_and_a_converted_one_comes_back_too(run, bpdesk_command):
    write("new.csv", "depth (cm),width,y_low", "0.1,2,k", "0.2,2,m")
    assert "--match" in run("predict p.bpdesk new.csv").err
    write("bare.csv", "k,2,1", "m,2,2", "n,2,3")
    first = rows_of(bpdesk_command("predict", "p.bpdesk", "bare.csv", "--match", "3=a (mm)", "--match", "2=b").out)[1]
    assert (first[:2], first[6:]) == (["1", "2"], ["k"])
    write("new.csv", "a (cm),width,y_low", "0.1,2,k", "0.2,2,m")
    heading, first, _ = rows_of(run("predict p.bpdesk new.csv --match width=b").out)
    assert (heading[6:], first[:2], first[6:]) == (["a (cm)", "y_low (2)"], ["1", "2"], ["0.1", "k"])


def test_a_workbooks_numbers_dates_and_texts_keep_their_types(run):
    own = [[114.5, datetime.date(2024, 3, 15), "007"], ["1.10", datetime.date(2024, 3, 16), 8.0]]
    with xlsxwriter.Workbook("new.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for place, line in enumerate([["a (mm)", "b", "east", "day", "well"], *([1, 2, *cells] for cells in own)]):
            sheet.write_row(place + 2, 1, line)
    run("predict p.bpdesk new.xlsx -o out.xlsx")
    sheet = CalamineWorkbook.from_path("out.xlsx").get_sheet_by_index(0, load_merged_cells=False)
    assert [row[6:] for row in sheet.to_python()[1:]] == own


def test_sheets_are_appended_joined_and_held_out(run):
    with xlsxwriter.Workbook("book.xlsx") as book:
        for name, rows in {"Jan": ROWS[:15], "Feb": ROWS[15:24], "Mar": ROWS[24:]}.items():
            sheet = book.add_worksheet(name)
            for place, line in enumerate(["id,a,b", *rows]):
                cells = line.split(",")[:3]
                sheet.write_row(place, 0, [cells[0], *map(float, cells[1:])] if place else cells)
    write("results.csv", "id,y", *(f"{line.split(',')[0]},{line.split(',')[3]}" for line in ROWS[:0:-1]))
    words = "train book.xlsx --sheet Jan --append book.xlsx#Feb --test book.xlsx#Mar --join results.csv"
    summary = json.loads(run(f"{words} --hidden 0 --json -o q.bpdesk").out)
    assert summary["metrics"]["y"]["test"]["r2"] > 0.999 and any(
        "its new cells stay empty: S0" in note for note in summary["notes"]
    )
    assert bpdesk.load("q.bpdesk").run.rows(Split.TEST).tolist() == list(range(24, 30))
    assert "holds this project's data" in run("explain q.bpdesk -o results.csv").err
    assert "must follow" in run("train lab.csv --key id --join results.csv").err


@pytest.mark.parametrize("waiting", [False, True])
def test_training_never_erases_results_that_only_the_project_holds(run, waiting):
    again = "train lab.csv --hidden 0 -o p.bpdesk"
    assert run(again).status == 0
    project, results = bpdesk.load("p.bpdesk"), read_text("a (mm),b,y\n9,9,26\n")
    save_project(replace(project, experiments=results) if waiting else with_results(project, results)[0], "p.bpdesk")
    assert run("train p.bpdesk -o p.bpdesk").status == 0
    before = Path("p.bpdesk").read_bytes()
    refused = run(again)
    assert (refused.status, Path("p.bpdesk").read_bytes()) == (2, before) and "--force" in refused.err
    assert run(f"{again} --force").status == 0
    Path("p.bpdesk").write_bytes(before)
    write("lab.csv", "id,a (mm),b,y", *ROWS, "S30,9,9,26")
    assert run(again).status == 0


def test_an_output_that_cannot_be_written_is_refused_before_training(run):
    Path("taken.bpdesk").mkdir()
    refused = run("train lab.csv -o taken.bpdesk")
    assert refused.status == 2 and "a folder has that name" in refused.err and "Target" not in refused.err


def python(program, *words, **options):
    environment = os.environ | {"PYTHONPATH": str(Path(bpdesk.__file__).parents[1])}
    command = [sys.executable, "-c", program, *words]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment, **options
    )


MAIN = "\nfrom bpdesk.__main__ import main\nsys.exit(main())"
# Files cannot grow past 3 kB, as on a disk that fills up.
FULL_DISK = (
    "import resource, sys; sys.dont_write_bytecode = True; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's files")
@pytest.mark.parametrize("words", ["predict p.bpdesk lab.csv -o out.xlsx", "report p.bpdesk -o out.docx"])
def test_a_full_disk_gives_a_message_and_leaves_nothing(run, words):
    child = python(FULL_DISK + MAIN, *words.split())
    errors = child.communicate()[1]
    assert child.returncode == 2 and "could not be written" in errors and "Traceback" not in errors
    assert sorted(path.name for path in Path().iterdir()) == ["lab.csv", "p.bpdesk"]


@pytest.mark.parametrize("module", ["argparse", "numpy._core.multiarray"])
def test_ctrl_c_during_an_import_gives_a_message(run, module):
    program = f"""import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, given: event == "import" and given[0] == "{module}" and signal.raise_signal(2))"""
    child = python(program + MAIN, "predict", "p.bpdesk", "lab.csv")
    assert (*child.communicate(), child.returncode) == ("", "bpdesk: interrupted.\n", 130)


def test_ctrl_c_in_a_finaliser_is_not_lost():
    program = """import signal
from bpdesk.cli.interrupts import Interrupts
signal.signal(signal.SIGINT, signal.default_int_handler)
class Doomed:
    def __del__(self):
        signal.raise_signal(2)
with Interrupts():
    Doomed()
    print("went on")"""
    child = python(program)
    assert (*child.communicate(), child.returncode) == ("", "bpdesk: interrupted.\n", 130)


def test_workers_end_when_their_parent_is_killed():
    program = """import os, time, types, numpy
from bpdesk.model.training.pool import WorkerPool
class Item:
    cost, progress = 9.0, 0.0
    def perform(self, parent=os.getpid()):
        if os.getpid() != parent:
            print(os.getpid(), flush=True)
        while True:
            yield time.sleep(0.02)
pool = WorkerPool(types.SimpleNamespace(settings=types.SimpleNamespace(workers=2), raw=numpy.zeros(1)))
list(pool.perform({1: Item(), 2: Item()}))"""
    child = python(program)
    worker = int(child.stdout.readline())
    child.kill()
    try:
        child.communicate(timeout=60)  # The pipes close only when the worker, which shares them, has gone.
    except subprocess.TimeoutExpired:
        os.kill(worker, signal.SIGTERM)
        raise


def without_console(program, *words):
    """As Windows starts a windowed program: it and its children have None for their streams."""
    command, flags = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", sys.executable], 0
    if sys.platform == "win32":
        command, flags = [Path(sys.executable).with_name("pythonw.exe")], subprocess.DETACHED_PROCESS
    checked = f"import sys\nassert sys.stdout is sys.stderr is None\n{program}"
    environment = os.environ | {"PYTHONPATH": str(Path(bpdesk.__file__).parents[1])}
    return subprocess.run(
        [*command, "-c", checked, *words], env=environment, creationflags=flags, check=False
    ).returncode


def test_a_command_needs_no_console(run):
    assert without_console(MAIN, "train", "lab.csv", "--algorithm", "lm", "-o", "quiet.bpdesk") == 0
    assert len(bpdesk.load("quiet.bpdesk").runs) == 1


def test_workers_need_no_console():
    program = """import os, types, numpy
from bpdesk.__main__ import main
from bpdesk.cli import main as commands
from bpdesk.model.training.pool import WorkerPool
class Item:
    cost, progress = 9.0, 0.0
    def perform(self):
        yield
        return os.getpid(), os.environ["VECLIB_MAXIMUM_THREADS"]
pool = WorkerPool(types.SimpleNamespace(settings=types.SimpleNamespace(workers=2), raw=numpy.zeros(1)))
commands.run_command = lambda *_: list(pool.perform({1: Item(), 2: Item()}))
main()
pool.shut_down()
processes, threads = map(set, zip(*pool.results.values()))
assert len(processes) == 2 and threads == {"1"}"""
    assert without_console(program, "train") == 0

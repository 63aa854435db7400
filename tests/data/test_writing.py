"""Tables survive writing and reading, text stays text, and a failed write harms nothing."""

import errno
import io
import itertools
import time
import zipfile
from contextlib import nullcontext, suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpdesk.core.errors import BpdeskError
from bpdesk.data.atomic import replacing
from bpdesk.data.reading import ReadOptions, Source, read_table, read_text
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import as_tsv, write_csv, write_table, write_workbook

# Reading trims a text, and takes some, such as “NA” and “12”, for something else: these start and end with a letter.
TEXTS = st.builds("{}q{}z".format, st.sampled_from(["", "=", "-", "@", '"']), st.text("ab温,;\"'<&=%|. ", max_size=6))
NUMBERS = st.floats(-1e15, 1e15).map(lambda value: float(f"{value:.15g}"))


@st.composite
def tables(draw):
    rows = draw(st.integers(1, 8))
    columns = []
    for index, name in enumerate(draw(st.lists(TEXTS, min_size=1, max_size=5, unique=True))):
        kind = draw(st.sampled_from(["number", "category", "date"]))
        cell = {
            "number": NUMBERS,
            "category": TEXTS.map(lambda text: text.replace(" ", "")),
            "date": st.integers(-(10**9), 3 * 10**9),
        }[kind]
        # The first row and column are full, for an empty row is no sample and an empty column has no kind.
        cells = [draw(cell | st.none() if row and index else cell) for row in range(rows)]
        if kind == "category":
            columns.append(Column.of_texts(f"{name}{index}", [cell or "" for cell in cells]))
        else:
            columns.append(Column(f"{name}{index}", kind, np.array(cells, float)))
    return Table(tuple(columns))


def content(table):
    return [
        (each.name, each.kind, [each.text(row).removeprefix("-0") for row in range(table.rows)])
        for each in table.columns
    ]


@given(tables())
def test_any_table_survives_writing_and_reading(tmp_path_factory, table):
    folder = tmp_path_factory.mktemp("written")
    for name in ("a.csv", "a.tsv", "a.xlsx"):
        write_table(table, folder / name)
        assert content(read_table(folder / name)) == content(table)
    assert content(read_text(as_tsv(table))) == content(table)


PIECES = [*b',;\t \n\r"#-.%\x00\xff', *(b"1", b"2,5", b"1.234", b"a", b"Total", b"NA", b"01/02/03", b"\n\n", b"kg")]
OPTIONS = st.builds(
    ReadOptions,
    header=st.none() | st.integers(0, 3),
    orientation=st.sampled_from([None, None, "columns"]),
    range=st.sampled_from([None, None, "B2:D9"]),
    ragged=st.sampled_from([None, "fill", "skip"]),
)
SCRAPS = st.lists(
    st.sampled_from([bytes([piece]) if isinstance(piece, int) else piece for piece in PIECES]), min_size=8, max_size=80
)


@given(st.binary() | SCRAPS.map(b"".join), OPTIONS)
def test_any_bytes_give_a_table_or_a_clear_error(data, options):
    with suppress(BpdeskError):
        table = Source(data).read(options).table
        assert {len(column.values) for column in table.columns} == {table.rows} != {0}


@given(st.lists(st.tuples(st.integers(0, 10**6), st.sampled_from(b'09AZ<>"/ ')), min_size=1, max_size=3))
def test_a_damaged_sheet_gives_a_table_or_a_clear_error(tmp_path_factory, changes):
    path = tmp_path_factory.mktemp("damaged") / "a.xlsx"
    write_table(read_text("a,b\n1,x\n2,y\n"), path)
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as whole, zipfile.ZipFile(packed, "w") as damaged:
        for name in whole.namelist():
            part = bytearray(whole.read(name))
            for place, byte in changes * ("sheet1" in name):
                part[-1 - place % len(part)] = byte
            damaged.writestr(name, bytes(part))
    with suppress(BpdeskError):
        assert Source(packed.getvalue()).read(ReadOptions()).table.rows


AWKWARD = Table(
    (
        Column.of_texts("=1+1", ["=2*3", "-", "+cmd"]),
        Column("温度", "number", np.array([-1, 1e-7, np.nan]), unread={2: "<0.01"}),
    )
)


def test_text_never_becomes_a_formula(tmp_path):
    write_table(AWKWARD, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().decode() == '\ufeff"\t=1+1",温度\n"\t=2*3",-1\n-,1e-7\n"\t+cmd",<0.01\n'
    write_workbook({"a/b": AWKWARD, "A b": AWKWARD}, tmp_path / "a.xlsx")
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet2.xml")
    assert content(read_table(tmp_path / "a.xlsx")) == content(AWKWARD)


def test_csv_for_programs_has_the_text_as_it_is():
    write_csv(AWKWARD, stream := io.StringIO())
    assert stream.getvalue().startswith("=1+1,温度\n=2*3,-1\n")


def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("earlier")
    with pytest.raises(BpdeskError, match="disk is full"), replacing(path) as temporary:
        temporary.write_text("half")
        raise OSError(errno.ENOSPC, "")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])
    with pytest.raises(BpdeskError, match="folder does not exist"):
        write_table(AWKWARD, tmp_path / "nowhere" / "a.xlsx")
    with pytest.raises(BpdeskError, match=r"\.xlsx"):
        write_table(AWKWARD, tmp_path / "a.pdf")


def test_neighbouring_numbers_keep_their_own_cells():
    values = [[1.0, np.nan, -0.5], [10.05, 2.0, np.nan], [np.inf, 1e-7, -np.inf], [100.0, 1e22, 0.1 + 0.2]]
    columns = (Column(name, "number", np.array(cells)) for name, cells in zip("abcd", values, strict=True))
    cells = [line.split("\t") for line in as_tsv(Table(tuple(columns))).splitlines()[1:]]
    assert cells[0] == ["1", "10.05", "Infinity", "100"]
    assert np.array_equal([[float(cell or "nan") for cell in row] for row in cells], np.transpose(values), True)


def test_long_runs_of_fractions_keep_their_places_among_whole_numbers():
    values = np.random.default_rng(0).normal(size=(90, 30)).round(2)
    values[[0, 41, 42, 50, 89]] = 7
    values[5, 25] = 3
    stream = io.StringIO()
    write_csv(Table(tuple(Column(f"x{at}", "number", own) for at, own in enumerate(values))), stream)
    assert stream.getvalue().splitlines()[1:] == [",".join(f"{value:g}" for value in row) for row in values.T]


@pytest.mark.parametrize(("refusals", "kept"), [(3, "later"), (100, "earlier")])
def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(refusals, kept, tmp_path, monkeypatch):
    path, tries, real = tmp_path / "a.csv", itertools.count(), Path.replace
    path.write_text("earlier")

    def held(source, target):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    refused = pytest.raises(BpdeskError, match="open in another program")
    with refused if kept == "earlier" else nullcontext(), replacing(path) as temporary:
        temporary.write_text("later")
    assert (path.read_text(), list(tmp_path.iterdir())) == (kept, [path])
